//! Spreadsheets, in and out: CSV, TSV, XLSX and the clipboard.

mod cells;
pub mod delimited;
mod guard;
mod headers;
mod import;
#[cfg(test)]
mod tests;
pub mod xlsx;

use std::path::Path;

pub use cells::{id_from_name, is_failed_formula, write_cells};
pub use headers::{Choices, Destination, Headers};
pub use import::Import;

use super::Table;
use super::store::table_file::{ROW_LIMIT, file_name, read_bytes};
use super::words::{grouped, quoted};

const COLUMN_LIMIT: usize = 1_000;
/// A table's rows, and room for a title and some headings.
const LINE_LIMIT: usize = ROW_LIMIT + 1_000;

/// Cells as text. Rows keep their places, and may differ in length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub rows: Vec<Vec<String>>,
    /// What stood between the cells, if the sheet came from text.
    pub separator: Option<u8>,
}

/// Why a sheet cannot be read, or cannot be merged into a table.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct SheetError(pub String);

impl SheetError {
    fn too_large() -> Self {
        let (rows, columns) = (grouped(ROW_LIMIT as i64), grouped(COLUMN_LIMIT as i64));
        Self(format!("it is larger than the limit of {rows} rows and {columns} columns"))
    }
}

/// A file of sheets, of which only the one that is asked for is read.
pub enum Workbook {
    Text(Sheet),
    Xlsx(Box<xlsx::Reader>),
}

impl Workbook {
    pub const ENDINGS: &[&str] = &["csv", "tsv", "txt", "xlsx", "xlsm", "json"];

    /// A JSON object that has the key `telltale` is a sheet of one row.
    pub fn open(file: &Path, telltale: &str) -> Result<Self, SheetError> {
        let bytes = read_bytes(file).map_err(|fault| SheetError(fault.cause))?;
        let bytes = bytes.ok_or_else(|| SheetError("there is no such file".into()))?;
        match Sheet::of_object(&bytes, telltale, &file.file_stem().unwrap_or_default().to_string_lossy()) {
            Some(sheet) => sheet.map(Self::Text),
            None => Self::from_bytes(bytes),
        }
    }

    /// By what the bytes are, since a file's ending is often wrong.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, SheetError> {
        match bytes.as_slice() {
            [b'P', b'K', 3, 4, ..] => Ok(Self::Xlsx(Box::new(xlsx::Reader::new(bytes)?))),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(SheetError(
                "it is an old .xls file, or has a password; save it as plain XLSX or CSV".into(),
            )),
            _ => delimited::read(&bytes).map(Self::Text),
        }
    }

    pub fn is_named_like_one(file: &Path) -> bool {
        let name = file_name(file).to_lowercase();
        name != super::store::MANIFEST
            && name.rsplit_once('.').is_some_and(|(_, ending)| Self::ENDINGS.contains(&ending))
    }

    /// None for a CSV file, whose one sheet has no name.
    pub fn sheet_names(&self) -> &[String] {
        match self {
            Self::Text(_) => &[],
            Self::Xlsx(reader) => reader.names(),
        }
    }

    /// The sheet named after `table`, else the first.
    pub fn usual_sheet(&self, table: &Table) -> &str {
        let names = self.sheet_names();
        let named = names.iter().find(|name| is_called(table, name));
        named.or(names.first()).map_or("", String::as_str)
    }

    pub fn sheet(&mut self, name: &str) -> Result<Sheet, SheetError> {
        let names = self.sheet_names().to_vec();
        let found = names
            .iter()
            .filter(|known| known.to_lowercase() == name.to_lowercase())
            .min_by_key(|known| *known != name);
        match (self, found) {
            (Self::Text(sheet), _) => Ok(sheet.clone()),
            (Self::Xlsx(reader), Some(name)) => reader.sheet(name),
            (Self::Xlsx(_), None) => {
                Err(SheetError(format!("it has no sheet {}, only {}", quoted(name), listed(&names))))
            }
        }
    }
}

/// Whether a sheet or a file of this name is meant for `table`.
pub fn is_called(table: &Table, name: &str) -> bool {
    [table.schema.name, table.schema.shape.noun]
        .into_iter()
        .any(|own| headers::plain(own) == headers::plain(name))
}

impl Sheet {
    /// With or without its braces. `None` unless it has that key.
    fn of_object(bytes: &[u8], key: &str, name: &str) -> Option<Result<Self, SheetError>> {
        let (text, key) = (super::json::decode(bytes).ok()?, format!("\"{key}\""));
        let text = match text.trim_start() {
            text if text.starts_with(['{', '/', '`']) && text.contains(&key) => text.to_owned(),
            text if text.strip_prefix(&key)?.trim_start().starts_with(':') => format!("{{{text}}}"),
            _ => return None,
        };
        let sheet = |mut object: super::Value| {
            if object.get("name").is_none() {
                *object.slot("name") = name.into();
            }
            let (headers, cells) = object
                .pairs()
                .iter()
                .map(|(key, value)| (key.to_string(), super::cell::print_plain(value)))
                .unzip();
            Self { rows: vec![headers, cells], separator: None }
        };
        let fault = |error: super::json::SyntaxError| {
            SheetError(format!("line {}, column {}: {}", error.line, error.column, error.cause))
        };
        Some(super::json::parse(&text).map(sheet).map_err(fault))
    }

    /// A row of headers, and then every row of `table`.
    pub fn of(table: &Table) -> Self {
        let columns = table.columns();
        let headers = columns.iter().map(|column| column.name.to_string()).collect();
        let rows = table.rows().iter().map(|row| columns.iter().map(|column| column.text(row)).collect());
        Self { rows: std::iter::once(headers).chain(rows).collect(), separator: None }
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows.get(row).and_then(|cells| cells.get(column)).map_or("", String::as_str)
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or_default()
    }
}

/// `A` for 0 and `AA` for 26, as a spreadsheet heads its columns.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

fn listed(names: &[String]) -> String {
    const SHOWN: usize = 20;
    let shown: Vec<_> = names.iter().take(SHOWN).map(|name| quoted(name)).collect();
    format!("{}{}", shown.join(", "), if names.len() > SHOWN { ", …" } else { "" })
}
