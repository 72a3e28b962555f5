//! Changing many cells in one step: paste, fill, revert, add or scale, and replace.

mod adjust;
mod replace;
#[cfg(test)]
mod tests;

pub use adjust::{Adjustment, amounts_in};
pub use replace::Pattern;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::document::IdSource;
use super::sheet::{Sheet, all_columns, id_from_name, write_cells};
use super::store::table_file::ROW_LIMIT;
use super::{Column, Document, Edit, Row, Table, TableId, Value, references, rows};

/// Some columns of some rows. The rows need not be neighbours in their table.
#[derive(Clone)]
pub struct Range {
    pub table: TableId,
    pub positions: Vec<usize>,
    pub columns: Vec<Column>,
}

/// Changes that are being gathered. Ids are written like any cell, and put right at the end.
pub struct Rewrite<'a> {
    document: &'a Document,
    /// Each table's rows as they now stand: the old ones in their places, and then any new ones.
    rows: FxHashMap<TableId, Vec<Row>>,
}

pub struct Rewritten {
    pub edit: Edit,
    /// What the document will be.
    pub document: Document,
    /// How many rows could not have the id that they were given, since it was empty or another
    /// row's.
    pub ids_refused: usize,
}

impl Range {
    pub fn whole(document: &Document, table: TableId) -> Self {
        Self {
            table,
            positions: (0..document[table].rows().len()).collect(),
            columns: all_columns(&document[table]),
        }
    }

    pub fn to_sheet(&self, document: &Document) -> Sheet {
        let cells = |at: &usize| {
            self.columns
                .iter()
                .map(|column| column.text(&document[self.table].rows()[*at]))
                .collect()
        };
        Sheet::new(self.positions.iter().map(cells))
    }

    fn without_id(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| !column.is_id())
    }
}

impl<'a> Rewrite<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self {
            document,
            rows: FxHashMap::default(),
        }
    }

    fn rows(&mut self, table: TableId) -> &mut Vec<Row> {
        self.rows
            .entry(table)
            .or_insert_with(|| self.document[table].rows().to_vec())
    }

    /// `change` is given each row as it was, and its value to change.
    fn each(mut self, range: &Range, mut change: impl FnMut(&Row, &mut Value)) -> Self {
        let rows = self.rows(range.table);
        for at in &range.positions {
            let mut value = rows[*at].value().clone();
            change(&rows[*at], &mut value);
            if value != *rows[*at].value() {
                rows[*at] = rows[*at].with_value(value);
            }
        }
        self
    }

    /// Types `text` into every cell but the ids.
    pub fn fill(self, range: &Range, text: &str) -> Self {
        let schema = self.document[range.table].schema;
        self.each(range, |_, value| {
            range
                .without_id()
                .for_each(|column| column.write(schema, value, text))
        })
    }

    /// Gives every row the cells of `model`, but not its id.
    pub fn fill_from(self, range: &Range, model: &Row) -> Self {
        self.each(range, |row, value| {
            range
                .without_id()
                .filter(|column| column.text(row) != column.text(model))
                .for_each(|column| column.copy(model.value(), value));
        })
    }

    /// Puts back the cells of each row that has an `earlier` version.
    pub fn revert<'r>(self, range: &Range, earlier: impl Fn(&Row) -> Option<&'r Row>) -> Self {
        self.each(range, |row, value| {
            let Some(earlier) = earlier(row) else { return };
            range
                .columns
                .iter()
                .for_each(|column| column.copy(earlier.value(), value));
            // A key that comes back goes to the end, and the file would differ in nothing but that.
            let same = |(key, old): &(SmolStr, Value)| value.get(key) == Some(old);
            if value.pairs().len() == earlier.value().pairs().len()
                && earlier.value().pairs().iter().all(same)
            {
                *value = earlier.value().clone();
            }
        })
    }

    /// Repeats `sheet` over `range`. If it has more rows than that, the rest become new rows.
    pub fn paste(mut self, range: &Range, sheet: &Sheet) -> Self {
        let schema = self.document[range.table].schema;
        let width = sheet.width().max(1);
        let mut range = range.clone();
        let rows = self.rows(range.table);
        while range.positions.len() < sheet.rows.len() && rows.len() < ROW_LIMIT {
            range.positions.push(rows.len());
            rows.push(Row::new(schema, rows::blank(schema, "")));
        }
        let mut lines = (0..sheet.rows.len()).cycle();
        self.each(&range, |_, value| {
            let Some(line) = lines.next() else { return };
            let cells: Vec<_> = range
                .columns
                .iter()
                .enumerate()
                .map(|(at, column)| (column, sheet.cell(line, at % width)))
                .collect();
            write_cells(schema, value, &cells, sheet.separator);
        })
    }

    /// Where a row's id has changed, every use of the old one follows.
    pub fn finish(self) -> Rewritten {
        let mut document = self.document.clone();
        let mut edit = Edit::default();
        let mut ids_refused = 0;
        let mut apply = |document: &mut Document, step: Edit| {
            step.clone().apply(document);
            edit = std::mem::take(&mut edit).then(step);
        };
        let mut tables: Vec<_> = self.rows.into_iter().collect();
        tables.sort_by_key(|(table, _)| *table);
        let mut renames = Vec::new();
        for (table, mut rows) in tables {
            ids_refused += make_ids_unique(&self.document[table], &mut rows);
            renames.push((table, renamed(self.document[table].rows(), &rows)));
            apply(&mut document, Edit::rearrange(self.document, table, rows));
        }
        for (table, renamed) in renames.iter().filter(|(_, renamed)| !renamed.is_empty()) {
            let step = references::follow(&document, *table, renamed);
            apply(&mut document, step);
        }
        Rewritten {
            edit,
            document,
            ids_refused,
        }
    }
}

/// Returns how many of the old rows did not get the id that they were given.
fn make_ids_unique(before: &Table, rows: &mut [Row]) -> usize {
    let old_id = |at: usize| before.rows().get(at).map(Row::id);
    let changed: Vec<_> = (0..rows.len())
        .filter(|at| old_id(*at) != Some(rows[*at].id()))
        .collect();
    let mut taken: FxHashSet<_> = (0..rows.len())
        .filter(|at| changed.binary_search(at).is_err())
        .map(|at| rows[at].id().to_string())
        .collect();
    let refused: Vec<_> = changed
        .into_iter()
        .filter(|at| rows[*at].id().is_empty() || !taken.insert(rows[*at].id().to_string()))
        .collect();
    let mut ids = IdSource::avoiding(taken);
    for at in refused.iter().copied() {
        let row = &rows[at];
        let wishes = [
            old_id(at).unwrap_or(row.id()).to_string(),
            id_from_name(&Column::named("name").text(row)),
        ];
        let wish = wishes
            .into_iter()
            .find(|id| !id.is_empty())
            .unwrap_or_else(|| format!("new_{}", before.schema.shape.noun));
        let mut value = row.value().clone();
        *value.slot("id") = ids.take(&wish).as_str().into();
        rows[at] = row.with_value(value);
    }
    refused
        .into_iter()
        .filter(|at| old_id(*at).is_some())
        .count()
}

/// The ids that were renamed, each with the new one in its place.
///
/// An id that only moves to another line is no renaming: not when rows are pasted over others, nor
/// when the same ids come in another order. But `a` may become `b` while `b` becomes `c`, in rows
/// that stay as they were.
fn renamed(before: &[Row], after: &[Row]) -> FxHashMap<SmolStr, SmolStr> {
    let [old, new] = [before, after].map(|rows| rows.iter().map(Row::id).collect::<FxHashSet<_>>());
    let changed = || {
        before
            .iter()
            .zip(after)
            .filter(|(from, to)| !from.id().is_empty() && from.id() != to.id())
    };
    fn rest(row: &Row) -> impl Iterator<Item = &(SmolStr, Value)> {
        row.value().pairs().iter().filter(|(key, _)| key != "id")
    }
    let is_a_chain = old != new
        && old.len() == before.len()
        && changed().all(|(from, to)| rest(from).eq(rest(to)));
    changed()
        .filter(|(from, to)| is_a_chain || !new.contains(from.id()) && !old.contains(to.id()))
        .map(|(from, to)| (from.id().clone(), to.id().clone()))
        .collect()
}
