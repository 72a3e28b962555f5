//! Reading a table's file in which git has marked conflicts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::check::codes;
use super::diff::columns_of;
use super::merge::{ConflictSite, Merged, agree, merge};
use super::{Row, Table, TableSchema, Unreadable, Value};

/// The fault of a text that has conflict markers.
pub fn conflict_in(file: &str, text: &str) -> Option<Unreadable> {
    let line = text.lines().position(|line| line.starts_with("<<<<<<<"))?;
    let cause =
        "git has marked a conflict here; open the project in Deckbench to choose what stays";
    Some(Unreadable {
        position: Some((line + 1, 1)),
        ..Unreadable::new(&codes::CONFLICT, file, cause)
    })
}

/// The two tables that a file with conflict markers holds.
pub struct MarkedFile {
    /// It differs from both sides wherever they differ, so that each of those places is a conflict.
    base: Table,
    ours: Table,
    theirs: Table,
}

impl MarkedFile {
    /// `None` if either side is no table.
    pub fn read(schema: &'static TableSchema, text: &str) -> Option<Self> {
        let mut sides = [String::new(), String::new()];
        let mut goes_to = [true, true];
        for line in text.split_inclusive('\n') {
            match line.get(..7) {
                Some("<<<<<<<") => goes_to = [true, false],
                Some("|||||||") => goes_to = [false, false],
                Some("=======") => goes_to = [false, true],
                Some(">>>>>>>") => goes_to = [true, true],
                _ => sides
                    .iter_mut()
                    .zip(goes_to)
                    .filter(|(_, goes)| *goes)
                    .for_each(|(side, _)| *side += line),
            }
        }
        let ours = Table::from_text(schema, "", &sides[0]).ok()?;
        let theirs = Table::from_text(schema, "", &sides[1])
            .ok()?
            .recognising(&[&ours]);
        let mut others: FxHashMap<_, _> =
            theirs.rows().iter().map(|row| (row.key(), row)).collect();
        let mut base: Vec<_> = ours
            .rows()
            .iter()
            .map(|row| unlike(row, others.remove(&row.key())))
            .collect();
        base.extend(
            theirs
                .rows()
                .iter()
                .filter(|row| others.contains_key(&row.key()))
                .map(|row| unlike(row, None)),
        );
        Some(Self {
            base: ours.with_rows(base),
            ours,
            theirs,
        })
    }

    /// The choices to start from: our cells, and every row that either side has.
    pub fn usual_choices(&self) -> FxHashSet<ConflictSite> {
        let ours: FxHashSet<_> = self.ours.rows().iter().map(Row::key).collect();
        self.theirs
            .rows()
            .iter()
            .filter(|row| !ours.contains(&row.key()))
            .map(|row| (row.key(), None))
            .collect()
    }

    /// Each conflict goes our way, except at `yielded`.
    pub fn resolved(&self, yielded: &FxHashSet<ConflictSite>) -> Merged {
        let mut merged = merge(&self.base, &self.ours, &self.theirs, yielded);
        // The markers do not tell whether one side has added a row or the other has deleted it.
        for conflict in merged
            .conflicts
            .iter_mut()
            .filter(|conflict| conflict.site.1.is_none())
        {
            let mut fates = ["the row".into(), "no such row".into()];
            if self.ours.row(conflict.site.0).is_none() {
                fates.reverse();
            }
            [conflict.ours, conflict.theirs] = fates;
        }
        merged
    }
}

/// `row`, with something that neither side has in each cell where `other` differs from it.
fn unlike(row: &Row, other: Option<&Row>) -> Row {
    let mut value = row.value().clone();
    for column in columns_of([row].into_iter().chain(other)) {
        if other.is_none_or(|other| !agree(&column, row, other)) {
            *value.slot(&column.name) = Value::from("\0");
        }
    }
    row.with_value(value)
}
