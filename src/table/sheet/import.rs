//! Merging a sheet's rows into a table.

use rustc_hash::FxHashMap;

use super::delimited::with_plain_line_ends;
use super::headers::plain;
use super::{Choices, Headers, Sheet, SheetError, id_from_name, letters, write_cells};
use crate::table::store::table_file::ROW_LIMIT;
use crate::table::words::quoted;
use crate::table::{Column, Row, Table, rows};

/// What people write in a row that gives each column's type.
const TYPE_NAMES: &[&str] = &[
    "array", "asset", "bool", "boolean", "double", "enum", "flag", "float", "id", "int", "integer", "json",
    "key", "list", "long", "number", "object", "ref", "str", "string", "text", "uint",
];

const HEADERS_AGAIN: &str = "the headers again";
const TOTALS: &[&str] = &["total", "totals", "subtotal", "grandtotal", "sum", "average"];

/// What importing a sheet would do. Nothing has been changed yet.
pub struct Import {
    /// The table's rows afterwards: those that it had, in their order, and then the new ones.
    pub rows: Vec<Row>,
    pub skipped: Vec<Skipped>,
    /// How many of the sheet's rows are data.
    pub read: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    /// As a spreadsheet numbers it.
    pub row: usize,
    pub why: &'static str,
    /// Its first filled cell.
    pub text: String,
}

impl std::fmt::Display for Skipped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "row {}: {}", self.row, self.why)?;
        if self.text.is_empty() { Ok(()) } else { write!(f, ", {}", quoted(&self.text)) }
    }
}

struct Merger<'a> {
    sheet: &'a Sheet,
    headers: &'a Headers,
    table: &'a Table,
    /// The positions in the table of the rows with each id, and with each name.
    by_id: FxHashMap<&'a str, Vec<usize>>,
    by_name: FxHashMap<String, Vec<usize>>,
    /// The rows of the sheet that have given each id so far.
    seen: FxHashMap<String, Vec<usize>>,
}

impl Import {
    pub fn plan(sheet: &Sheet, table: &Table, choices: &Choices) -> Result<Self, SheetError> {
        if let Some(fault) = &table.unreadable {
            return Err(SheetError(format!("the table must be mended first: {fault}")));
        }
        let headers = &Headers::find(sheet, table, choices);
        headers.check(table, choices)?;
        let mut merger = Merger::new(sheet, headers, table);
        let mut import = Self { rows: table.rows().to_vec(), skipped: Vec::new(), read: 0 };
        let end = (0..sheet.rows.len())
            .rfind(|line| merger.filled(*line).next().is_some())
            .map_or(0, |last| last + 1);
        let mut is_near_headers = true;
        for line in (0..end).filter(|line| *line != headers.row) {
            let skipped = match merger.why_not_data(line, is_near_headers) {
                None => merger.merge(line, &mut import.rows)?,
                why => why,
            };
            let text = || merger.filled(line).next().map_or_else(String::new, |(_, text)| text.into());
            import.skipped.extend(skipped.map(|why| Skipped { row: line + 1, why, text: text() }));
            import.read += usize::from(skipped.is_none());
            is_near_headers = skipped == Some(HEADERS_AGAIN) || is_near_headers && skipped.is_some();
        }
        if import.rows.len() > ROW_LIMIT { Err(SheetError::too_large()) } else { Ok(import) }
    }
}

impl<'a> Merger<'a> {
    fn new(sheet: &'a Sheet, headers: &'a Headers, table: &'a Table) -> Self {
        let (mut by_id, mut by_name) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
        for (at, row) in table.rows().iter().enumerate() {
            by_id.entry(row.id().as_str()).or_default().push(at);
            by_name.entry(Column::named("name").text(row).to_lowercase()).or_default().push(at);
        }
        Self { sheet, headers, table, by_id, by_name, seen: FxHashMap::default() }
    }

    fn filled(&self, line: usize) -> impl Iterator<Item = (usize, &'a str)> + Clone + use<'a> {
        self.sheet.rows[line].iter().map(|cell| cell.trim()).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    fn under(&self, field: &str, line: usize) -> &'a str {
        self.headers.of(field).map_or("", |at| self.sheet.cell(line, at))
    }

    fn why_not_data(&self, line: usize, is_near_headers: bool) -> Option<&'static str> {
        let (mut filled, count) = (self.filled(line), self.filled(line).count());
        let is_type = |cell: &str| {
            let word = cell.split(['[', '<', '(', ':', '?']).next().unwrap_or_default();
            TYPE_NAMES
                .contains(&word.trim().trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase().as_str())
        };
        Some(match count {
            0 => "an empty row",
            _ if line < self.headers.row => "a title",
            _ if self.filled(line).all(|(at, cell)| {
                plain(cell) == plain(self.sheet.cell(self.headers.row, at)) && !plain(cell).is_empty()
            }) =>
            {
                HEADERS_AGAIN
            }
            // A known id with its other cells left blank is a row whose fields are at their defaults.
            1 if self.headers.columns.len() > 1
                && (self.under("id", line).is_empty()
                    || !self.by_id.contains_key(self.under("id", line))) =>
            {
                "a section heading"
            }
            _ if self.is_a_total(line) => "a row of totals",
            2.. if is_near_headers
                && !self.by_id.contains_key(self.under("id", line))
                && filled.all(|(_, cell)| is_type(cell)) =>
            {
                "a row of type names"
            }
            _ => return None,
        })
    }

    /// `Total`, with nothing after it but numbers. A card of that name has more to say, or is in the table.
    fn is_a_total(&self, line: usize) -> bool {
        let mut cells = self.filled(line).map(|(_, cell)| cell);
        let word = cells.next().map(plain).unwrap_or_default();
        let is_number = |cell: &str| cell.chars().all(|c| c.is_ascii_digit() || ".,-% ".contains(c));
        TOTALS.contains(&word.as_str())
            && !self.by_id.contains_key(word.as_str())
            && !self.by_name.contains_key(&word)
            && cells.all(is_number)
    }

    fn cells(&self, line: usize) -> Vec<(&'a Column, &'a str)> {
        let columns = self.headers.columns.iter();
        columns.filter_map(|found| Some((found.column.as_ref()?, self.sheet.cell(line, found.at)))).collect()
    }

    /// Returns why the row was skipped, if it was.
    fn merge(&mut self, line: usize, rows: &mut Vec<Row>) -> Result<Option<&'static str>, SheetError> {
        self.check_length(line)?;
        let mut cells = self.cells(line);
        let says_the_same = |at: &usize| {
            cells.iter().all(|(column, text)| with_plain_line_ends(&column.text(&rows[*at])) == *text)
        };
        // A row of the table that has no id yet can only be known by all that it says.
        if self.under("id", line).is_empty()
            && self.by_id.get("").is_some_and(|idless| idless.iter().take(100).any(says_the_same))
        {
            return Ok(None);
        }
        let Some(id) = self.id_of(line) else { return Ok(Some("no id or name")) };
        let (earlier, twins) = (self.seen.entry(id.clone()).or_default(), self.by_id.get(id.as_str()));
        let position = twins.and_then(|twins| twins.get(earlier.len())).copied();
        if let (None, Some(first)) = (position, earlier.first().copied()) {
            return match self.filled(first).eq(self.filled(line)) {
                true => Ok(Some("the same as an earlier row")),
                false => Err(SheetError(format!(
                    "rows {} and {} are both {}; give one of them another name or id",
                    first + 1,
                    line + 1,
                    quoted(&id)
                ))),
            };
        }
        earlier.push(line);
        cells.retain(|(column, _)| !column.is_id());
        let mut value =
            position.map_or_else(|| rows::blank(self.table.schema, &id), |at| rows[at].value().clone());
        write_cells(self.table.schema, &mut value, &cells, self.sheet.separator);
        match position {
            Some(at) if value != *rows[at].value() => rows[at] = rows[at].with_value(value),
            Some(_) => {}
            None => rows.push(Row::new(self.table.schema, value)),
        }
        Ok(None)
    }

    fn id_of(&self, line: usize) -> Option<String> {
        let (written, name) = (self.under("id", line), self.under("name", line).trim());
        let id = match written.trim() {
            "" => id_from_name(name),
            _ if self.by_id.contains_key(written) => return Some(written.into()),
            trimmed => return Some(trimmed.into()),
        };
        // The one row of that name is meant if no row has the id, or if two names give it, as `Strike+` does too.
        let gives_it_too =
            |at: &usize| id_from_name(&Column::named("name").text(&self.table.rows()[*at])) == id;
        let is_unclear = || self.by_id.get(id.as_str()).is_none_or(|rows| rows.iter().all(gives_it_too));
        match self.by_name.get(&name.to_lowercase()).map(Vec::as_slice) {
            _ if name.is_empty() => None,
            Some([only]) if is_unclear() && !self.table.rows()[*only].id().is_empty() => {
                Some(self.table.rows()[*only].id().to_string())
            }
            _ => Some(if id.is_empty() { name.into() } else { id }),
        }
    }

    /// A spreadsheet makes every line equally long, so a longer one has a separator in a cell, and all after
    /// it is shifted.
    fn check_length(&self, line: usize) -> Result<(), SheetError> {
        let width = self.sheet.rows[self.headers.row].len();
        match (self.sheet.separator, self.filled(line).find(|(at, _)| *at >= width)) {
            (Some(separator), Some((at, text))) => Err(SheetError(format!(
                "row {} has more cells than there are headers ({} in column {}); a cell that holds {:?} \
                 must stand in double quotes",
                line + 1,
                quoted(text),
                letters(at),
                char::from(separator)
            ))),
            _ => Ok(()),
        }
    }
}
