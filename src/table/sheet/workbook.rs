//! Opening a file of sheets, and choosing the one that is meant for a table.

use std::path::Path;

use super::encoding::TextFile;
use super::headers::plain;
use super::{Choices, Headers, Sheet, SheetError, delimited, listed, xlsx};
use crate::table::store::MANIFEST;
use crate::table::store::table_file::{file_name, read_bytes};
use crate::table::words::quoted;
use crate::table::{Document, Table, TableId, cell, json};

/// A file of sheets, of which only the one that is asked for is read.
pub enum Workbook {
    /// Cells that need no more reading, such as the clipboard's.
    Text(Sheet),
    Delimited(TextFile),
    Xlsx(Box<xlsx::Reader>),
}

impl Workbook {
    pub const ENDINGS: &[&str] = &["xlsx", "xlsm", "csv", "tsv", "txt", "json"];

    /// A JSON object that has the key `telltale` is a sheet of one row.
    pub fn open(file: &Path, telltale: &str) -> Result<Self, SheetError> {
        let bytes = read_bytes(file).map_err(|fault| SheetError(fault.cause))?;
        let bytes = bytes.ok_or_else(|| SheetError("there is no such file".into()))?;
        match sheet_of_object(
            &bytes,
            telltale,
            &file.file_stem().unwrap_or_default().to_string_lossy(),
        ) {
            Some(sheet) => sheet.map(Self::Text),
            None => Self::from_bytes(bytes),
        }
    }

    /// Tells the format by what the bytes are, since a file's ending is often wrong.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, SheetError> {
        match bytes.as_slice() {
            [b'P', b'K', 3, 4, ..] => Ok(Self::Xlsx(Box::new(xlsx::Reader::new(bytes)?))),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(SheetError(
                "it is an old .xls file, or has a password; save it as plain XLSX or CSV".into(),
            )),
            _ => Ok(Self::Delimited(TextFile::new(bytes))),
        }
    }

    pub fn is_named_like_one(file: &Path) -> bool {
        let name = file_name(file).to_lowercase();
        name != MANIFEST
            && name
                .rsplit_once('.')
                .is_some_and(|(_, ending)| Self::ENDINGS.contains(&ending))
    }

    /// None for a CSV file, whose one sheet has no name.
    pub fn sheet_names(&self) -> &[String] {
        match self {
            Self::Text(_) | Self::Delimited(_) => &[],
            Self::Xlsx(reader) => reader.names(),
        }
    }

    /// The name of the sheet that is called after `table`, or else of the only one that could be
    /// meant for it.
    pub fn sheet_for(
        &mut self,
        table: &Table,
        document: &Document,
        choices: &Choices,
    ) -> Result<String, SheetError> {
        let names = self.sheet_names().to_vec();
        if names.is_empty() {
            return Ok(String::new());
        }
        if let Some(name) = names.iter().find(|name| is_called(table, name)) {
            return Ok(name.clone());
        }
        let mut called_after_it = self.sheets_by_table(document);
        called_after_it
            .retain(|(_, of)| of.is_some_and(|of| document[of].schema.name == table.schema.name));
        if let [(only, _)] = &called_after_it[..] {
            return Ok(only.clone());
        }
        let mut fitting = Vec::new();
        for name in &names {
            if document.tables().any(|(_, other)| is_called(other, name)) {
                continue;
            }
            let sheet = self.sheet(name)?;
            let headers = Headers::find(&sheet, table, choices);
            // A lone sheet is meant even if its headers will not do, and the import then says what
            // they lack.
            let is_usable = names.len() == 1 || headers.identify_rows(table);
            if is_usable
                && headers
                    .likelier_table(&sheet, document, table, choices)
                    .is_none()
            {
                fitting.push(name.clone());
            }
        }
        let table = quoted(table.schema.name);
        match fitting.as_slice() {
            [only] => Ok(only.clone()),
            [] => Err(SheetError(format!(
                "none of its sheets is for {table}; it has {}",
                listed(&names)
            ))),
            _ => Err(SheetError(format!(
                "any of the sheets {} could be for {table}",
                listed(&fitting)
            ))),
        }
    }

    /// Each sheet with the table that it is called after, as `Enemies` and `Starter cards` are.
    pub fn sheets_by_table(&self, document: &Document) -> Vec<(String, Option<TableId>)> {
        let table_of = |name: &str| {
            let names = [Some(name), name.rsplit([' ', '_', '-']).next()]
                .into_iter()
                .flatten();
            names
                .filter_map(|name| document.tables().find(|(_, table)| is_called(table, name)))
                .map(|(id, _)| id)
                .next()
        };
        self.sheet_names()
            .iter()
            .map(|name| (name.clone(), table_of(name)))
            .collect()
    }

    pub fn sheet(&mut self, name: &str) -> Result<Sheet, SheetError> {
        match self {
            Self::Text(sheet) => Ok(sheet.clone()),
            Self::Delimited(file) => delimited::read(&file.text()?),
            Self::Xlsx(reader) => {
                let names = reader.names();
                let alike = names
                    .iter()
                    .filter(|known| known.to_lowercase() == name.to_lowercase());
                let Some(found) = alike.min_by_key(|known| *known != name).cloned() else {
                    return Err(SheetError(format!(
                        "it has no sheet {}, only {}",
                        quoted(name),
                        listed(names)
                    )));
                };
                reader.sheet(&found)
            }
        }
    }
}

/// Whether a sheet or a file of this name is meant for `table`.
pub fn is_called(table: &Table, name: &str) -> bool {
    [table.schema.name, table.schema.shape.noun]
        .into_iter()
        .any(|own| plain(own) == plain(name))
}

/// Reads an object as a sheet, with or without its braces. `None` unless it has that key.
fn sheet_of_object(bytes: &[u8], key: &str, name: &str) -> Option<Result<Sheet, SheetError>> {
    let text = json::decode(bytes).ok()?;
    let key = format!("\"{key}\"");
    let text = match text.trim_start() {
        text if text.starts_with(['{', '/', '`']) && text.contains(&key) => text.to_owned(),
        text if text.strip_prefix(&key)?.trim_start().starts_with(':') => format!("{{{text}}}"),
        _ => return None,
    };
    let mut object = match json::parse(&text) {
        Ok(object) => object,
        Err(error) => {
            let cause = format!(
                "line {}, column {}: {}",
                error.line, error.column, error.cause
            );
            return Some(Err(SheetError(cause)));
        }
    };
    if object.get("name").is_none() {
        *object.slot("name") = name.into();
    }
    let headers = object
        .pairs()
        .iter()
        .map(|(key, _)| key.to_string())
        .collect();
    let cells = object
        .pairs()
        .iter()
        .map(|(_, value)| cell::print_plain(value))
        .collect();
    Some(Ok(Sheet::new([headers, cells])))
}
