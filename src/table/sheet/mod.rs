//! Spreadsheets, in and out: CSV, TSV, XLSX and the clipboard.

mod broken_rows;
mod cells;
pub mod delimited;
pub mod encoding;
mod guard;
mod headers;
mod identity;
mod import;
pub mod numbers;
mod project_import;
mod raw_cells;
#[cfg(test)]
mod tests;
mod type_rows;
mod upgrades;
#[cfg(not(target_family = "wasm"))]
mod workbook;
#[cfg(not(target_family = "wasm"))]
pub mod xlsx;

pub use cells::{id_from_name, is_failed_formula, write_cells};
pub use headers::{Choices, Destination, Headers};
pub use import::Import;
pub use project_import::ProjectImport;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;
#[cfg(not(target_family = "wasm"))]
pub use workbook::{Workbook, is_called};

use super::cell::RowCells;
use super::store::table_file::ROW_LIMIT;
use super::words::{grouped, quoted};
use super::{Column, Table};

/// A sheet may have as many columns as Excel has.
const SHEET_WIDTH_LIMIT: usize = 16_384;
/// A table's rows, and room for a title and some headings. Empty rows do not count.
const LINE_LIMIT: usize = ROW_LIMIT + 1_000;
/// More than this would not fit in a table's file.
const FILLED_CELL_LIMIT: usize = 5_000_000;
/// A cell's words and effects take a hundred times its bytes in memory.
const CELL_BYTE_LIMIT: usize = 1_000_000;

/// Cells as text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// A file's empty rows are left out. The clipboard's are kept, since pasting them clears cells.
    pub rows: Vec<Line>,
    /// What stood between the cells, if the sheet came from text.
    pub separator: Option<u8>,
}

/// One row of a sheet. Its empty cells take no memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// This is the line's number in a spreadsheet.
    pub number: usize,
    /// How many cells it has, with the empty ones.
    pub length: usize,
    /// Each after its column, from left to right.
    cells: Vec<(usize, SmolStr)>,
}

/// Why a sheet cannot be read, or cannot be merged into a table.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct SheetError(pub String);

impl SheetError {
    fn too_many(limit: usize, things: &str) -> Self {
        Self(format!(
            "it has more than the limit of {} {things}",
            grouped(limit as i64)
        ))
    }
}

/// Refuses a sheet that has grown too large, while it is still being read.
fn check_size(rows: usize, columns: usize, filled_cells: usize) -> Result<(), SheetError> {
    if rows > LINE_LIMIT {
        return Err(SheetError::too_many(ROW_LIMIT, "rows"));
    }
    if columns > SHEET_WIDTH_LIMIT {
        return Err(SheetError::too_many(SHEET_WIDTH_LIMIT, "columns"));
    }
    if filled_cells > FILLED_CELL_LIMIT {
        return Err(SheetError::too_many(FILLED_CELL_LIMIT, "filled cells"));
    }
    Ok(())
}

/// Refuses a cell that is too long. Rows are counted from 1, and columns from 0.
fn check_cell(row: usize, column: usize, text: &str) -> Result<(), SheetError> {
    if text.len() <= CELL_BYTE_LIMIT {
        return Ok(());
    }
    Err(SheetError(format!(
        "cell {}{row} is longer than the limit of {} bytes",
        letters(column),
        grouped(CELL_BYTE_LIMIT as i64)
    )))
}

impl Sheet {
    pub fn new(rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let mut sheet = Self::default();
        for cells in rows {
            let mut line = Line::numbered(sheet.rows.len() + 1);
            for text in cells {
                line.push(&text);
            }
            sheet.rows.push(line);
        }
        sheet
    }

    /// A row of headers, and then every row of `table`.
    pub fn of(table: &Table) -> Self {
        let columns = all_columns(table);
        let headers = columns
            .iter()
            .map(|column| column.name.to_string())
            .collect();
        let rows = table.rows().iter().map(|row| {
            let cells = RowCells::of(row.record());
            columns
                .iter()
                .map(|column| cells.text(&column.name))
                .collect()
        });
        Self::new(std::iter::once(headers).chain(rows))
    }

    /// Refuses a sheet that has a cell which an import would refuse.
    pub fn check_cells(&self) -> Result<(), SheetError> {
        for line in &self.rows {
            for (column, text) in &line.cells {
                check_cell(line.number, *column, text)?;
            }
        }
        Ok(())
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows.get(row).map_or("", |line| line.cell(column))
    }

    pub fn width(&self) -> usize {
        self.rows
            .iter()
            .map(|line| line.length)
            .max()
            .unwrap_or_default()
    }

    /// A line of text can end early, and then says nothing of the columns after it, not even that
    /// they are blank.
    fn reaches(&self, line: &Line, column: usize) -> bool {
        self.separator.is_none() || column < line.length
    }
}

impl Line {
    fn numbered(number: usize) -> Self {
        Self {
            number,
            ..Self::default()
        }
    }

    fn push(&mut self, text: &str) {
        if !text.is_empty() {
            self.cells.push((self.length, text.into()));
        }
        self.length += 1;
    }

    pub fn cell(&self, column: usize) -> &str {
        let found = self.cells.binary_search_by_key(&column, |(at, _)| *at);
        found.map_or("", |index| self.cells[index].1.as_str())
    }

    /// Every cell, with the empty ones.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.length).map(|column| self.cell(column))
    }

    /// The cells that hold more than spaces, trimmed, each after its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells
            .iter()
            .map(|(at, text)| (*at, text.trim()))
            .filter(|(_, text)| !text.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }
}

/// The grid shows only so many columns of the user's own. A sheet has them all, and in the grid's
/// order, so that its rows can be pasted there without their headers.
pub fn all_columns(table: &Table) -> Vec<Column> {
    let mut columns = table.columns();
    let leading = table.schema.leading;
    columns.sort_by_key(|column| {
        let place = leading.iter().position(|name| column.name == *name);
        place.unwrap_or(leading.len())
    });
    let mut seen: FxHashSet<SmolStr> = columns.iter().map(|column| column.name.clone()).collect();
    for key in table
        .rows()
        .iter()
        .flat_map(|row| &row.analysis().extra_keys)
    {
        if seen.insert(key.clone()) {
            columns.push(Column::named(key));
        }
    }
    columns
}

/// `A` for 0 and `AA` for 26, as a spreadsheet heads its columns.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 {
        last.into()
    } else {
        format!("{}{last}", letters(column / 26 - 1))
    }
}

fn listed(names: &[String]) -> String {
    const SHOWN: usize = 20;
    let shown: Vec<_> = names.iter().take(SHOWN).map(|name| quoted(name)).collect();
    format!(
        "{}{}",
        shown.join(", "),
        if names.len() > SHOWN { ", …" } else { "" }
    )
}
