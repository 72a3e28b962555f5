mod cells;
mod columns;
mod identity;
mod layout;
mod workbooks;

use serde_json::json;

use super::*;
use crate::table::{Document, Edit, TableId, diff, fixture};

fn plan(
    document: &Document,
    bytes: &[u8],
    choices: &[(&str, Option<&str>)],
) -> Result<Import, SheetError> {
    let choices = choices
        .iter()
        .map(|(header, field)| ((*header).into(), field.map(String::from)))
        .collect();
    let mut workbook = Workbook::from_bytes(bytes.to_vec())?;
    let pets = document.named("pets");
    let name = workbook.sheet_for(pets, document, &choices)?;
    Import::plan(&workbook.sheet(&name)?, pets, &choices)
}

fn changes(bytes: impl AsRef<[u8]>, choices: &[(&str, Option<&str>)]) -> Vec<String> {
    let document = fixture::document();
    let import = plan(&document, bytes.as_ref(), choices).unwrap();
    let differences = diff::of_rows("pets", document.named("pets").rows(), &import.rows);
    differences
        .iter()
        .map(|difference| difference.to_string().replace("pets › ", ""))
        .collect()
}

fn refusal(text: &str) -> String {
    plan(&fixture::document(), text.as_bytes(), &[])
        .err()
        .unwrap()
        .0
}

fn after_import(document: &Document, bytes: &[u8]) -> Document {
    let mut after = document.clone();
    Edit::rearrange(
        document,
        TableId(0),
        plan(document, bytes, &[]).unwrap().rows,
    )
    .apply(&mut after);
    after
}

fn ids_after(document: &Document, text: &str) -> Vec<String> {
    plan(document, text.as_bytes(), &[])
        .unwrap()
        .rows
        .iter()
        .map(|row| row.id().to_string())
        .collect()
}
