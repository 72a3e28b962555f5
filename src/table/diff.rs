//! What differs between two versions of a document, in the words of the grid.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::cell::RowCells;
use super::check::Report;
use super::words::counted;
use super::{Column, Document, Problem, Row, RowKey, TableSchema};

#[derive(Clone)]
pub struct Difference {
    pub table: &'static str,
    /// This is the row as it is now, or as it was if it is gone.
    pub row: Row,
    pub what: What,
}

#[derive(Clone, Debug, PartialEq)]
pub enum What {
    Added,
    Removed,
    Cell {
        column: SmolStr,
        before: String,
        after: String,
    },
}

/// Rows are told apart by their keys, so a renamed one has a changed `id`.
pub fn between(before: &Document, after: &Document) -> Vec<Difference> {
    after
        .tables()
        .flat_map(|(id, table)| of_rows(table.schema.name, before[id].rows(), table.rows()))
        .collect()
}

/// For documents that were read apart, whose rows have only their ids in common. Tables for testing
/// are left out, and a setting that has no row counts as its default.
pub fn by_id(before: &Document, after: &Document) -> Vec<Difference> {
    let of_table = |(old, new): ((_, &super::Table), (_, &super::Table))| {
        let [old_rows, new_rows] = [old.1, new.1].map(|table| {
            let written = table.rows().iter().cloned();
            written.chain(table.implied_rows()).collect::<Vec<_>>()
        });
        let mut twins: FxHashMap<_, _> = old_rows.iter().map(|row| (row.id(), row)).collect();
        let rekeyed = |row: &Row| {
            twins
                .remove(row.id())
                .map_or_else(|| row.clone(), |twin| twin.with_value(row.value().clone()))
        };
        of_rows(
            new.1.schema.name,
            &old_rows,
            &new_rows.iter().map(rekeyed).collect::<Vec<_>>(),
        )
    };
    let tables = before
        .tables()
        .zip(after.tables())
        .filter(|(old, new)| std::ptr::eq(old.1.schema, new.1.schema) && !new.1.schema.for_testing);
    tables.flat_map(of_table).collect()
}

pub fn of_rows(table: &'static str, before: &[Row], after: &[Row]) -> Vec<Difference> {
    if std::ptr::eq(before, after) {
        return Vec::new();
    }
    let mut old: FxHashMap<RowKey, &Row> = before.iter().map(|row| (row.key(), row)).collect();
    let mut found = Vec::new();
    for row in after {
        let difference = |what| Difference {
            table,
            row: row.clone(),
            what,
        };
        match old.remove(&row.key()) {
            None => found.push(difference(What::Added)),
            Some(old) if old == row => {}
            Some(old) => {
                let old_cells = RowCells::of(old.record());
                let new_cells = RowCells::of(row.record());
                for column in columns_of([old, row]) {
                    let before = old_cells.text(&column.name);
                    let after = new_cells.text(&column.name);
                    if before != after && !column.is_bookkeeping(row) {
                        found.push(difference(What::Cell {
                            column: column.name,
                            before,
                            after,
                        }));
                    }
                }
            }
        }
    }
    let gone = before.iter().filter(|row| old.contains_key(&row.key()));
    found.extend(gone.map(|row| Difference {
        table,
        row: row.clone(),
        what: What::Removed,
    }));
    found
}

/// Each of `after`, with the version of it that `before` has.
pub fn with_earlier<'a>(
    before: &'a [Row],
    after: &'a [Row],
) -> impl Iterator<Item = (&'a Row, Option<&'a Row>)> {
    let [moved, _] = unshared(before, after);
    let moved: FxHashMap<_, _> = moved.iter().map(|row| (row.key(), row)).collect();
    let from_the_end = before.len() as isize - after.len() as isize;
    after.iter().enumerate().map(move |(at, row)| {
        let in_place = [Some(at), at.checked_add_signed(from_the_end)]
            .into_iter()
            .flatten()
            .filter_map(|at| before.get(at));
        (
            row,
            in_place
                .chain(moved.get(&row.key()).copied())
                .find(|old| old.key() == row.key()),
        )
    })
}

/// What is left of both without the rows that they start and end with alike.
pub fn unshared<'a>(before: &'a [Row], after: &'a [Row]) -> [&'a [Row]; 2] {
    let is_shared = |(old, new): &(&Row, &Row)| old.is(new);
    let head = before.iter().zip(after).take_while(is_shared).count();
    let [before, after] = [&before[head..], &after[head..]];
    let tail = before
        .iter()
        .rev()
        .zip(after.iter().rev())
        .take_while(is_shared)
        .count();
    [&before[..before.len() - tail], &after[..after.len() - tail]]
}

/// A row that has another id than it had.
pub struct Renaming {
    pub schema: &'static TableSchema,
    pub from: SmolStr,
    pub to: SmolStr,
}

pub fn renamings(before: &Document, after: &Document) -> Vec<Renaming> {
    let renaming = |difference: Difference| match difference.what {
        What::Cell {
            column,
            before,
            after: to,
        } if column == "id" => Some(Renaming {
            schema: after.named(difference.table).schema,
            from: before.into(),
            to: to.into(),
        }),
        _ => None,
    };
    between(before, after)
        .into_iter()
        .filter_map(renaming)
        .collect()
}

/// Every key that any of `rows` has, in their order.
pub(super) fn columns_of<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<Column> {
    let mut seen = FxHashSet::default();
    let keys = rows
        .into_iter()
        .flat_map(|row| row.value().pairs())
        .map(|(key, _)| key);
    keys.filter(|key| seen.insert(*key))
        .map(|key| Column::named(key))
        .collect()
}

/// The rows of `table` that were added or changed.
pub fn rows_in<'a>(differences: &'a [Difference], table: &'a str) -> impl Iterator<Item = &'a Row> {
    let firsts = differences
        .chunk_by(|a, b| a.row.key() == b.row.key())
        .map(|of_one_row| &of_one_row[0]);
    firsts
        .filter(move |first| first.table == table && first.what != What::Removed)
        .map(|first| &first.row)
}

/// The problems of the rows that were added or changed.
pub fn problems_in<'a>(differences: &[Difference], report: &'a Report) -> Vec<&'a Problem> {
    let rows = differences.chunk_by(|a, b| a.row.key() == b.row.key());
    rows.flat_map(|of_one_row| report.of_row(of_one_row[0].row.key()))
        .collect()
}

/// `2 rows added, 5 cells changed in 3 rows`
pub fn summary(differences: &[Difference]) -> String {
    let count = |what: What| {
        differences
            .iter()
            .filter(|difference| difference.what == what)
            .count()
    };
    let added = count(What::Added);
    let removed = count(What::Removed);
    let cells = differences
        .iter()
        .filter(|difference| matches!(difference.what, What::Cell { .. }));
    let rows: FxHashSet<_> = cells
        .clone()
        .map(|difference| difference.row.key())
        .collect();
    let parts = [
        (added, format!("{} added", counted(added, "row"))),
        (removed, format!("{} removed", counted(removed, "row"))),
        (
            rows.len(),
            format!(
                "{} changed in {}",
                counted(cells.count(), "cell"),
                counted(rows.len(), "row")
            ),
        ),
    ];
    let parts: Vec<_> = parts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(_, text)| text)
        .collect();
    if parts.is_empty() {
        "no changes".into()
    } else {
        parts.join(", ")
    }
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = |text: &str| {
            if text.is_empty() {
                "(blank)".into()
            } else {
                text.replace(char::is_control, " ")
            }
        };
        write!(f, "{} › {}", self.table, shown(self.row.id()))?;
        match &self.what {
            What::Added => write!(f, ": added"),
            What::Removed => write!(f, ": removed"),
            What::Cell {
                column,
                before,
                after,
            } => {
                write!(f, " › {column}: {} → {}", shown(before), shown(after))
            }
        }
    }
}
