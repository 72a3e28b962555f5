//! Merging two people's changes to one table, by row and by field.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::diff::columns_of;
use super::{Column, Row, RowKey, Table, Value};

/// A cell that both sides changed differently, or a row that one changed and the other deleted.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub table: &'static str,
    pub id: SmolStr,
    pub site: ConflictSite,
    pub ours: String,
    pub theirs: String,
}

impl Conflict {
    /// `cards › bash › cost`
    pub fn location(&self) -> String {
        let column = self.site.1.as_ref().map(|column| format!(" › {column}"));
        format!("{} › {}{}", self.table, self.id, column.unwrap_or_default())
    }
}

/// A row, and a column unless the whole row is meant.
pub type ConflictSite = (RowKey, Option<SmolStr>);

pub struct Merged {
    pub table: Table,
    pub conflicts: Vec<Conflict>,
}

impl Table {
    /// Returns the same rows, as later versions of those in `known` that have their ids. A table
    /// that has just been read shares no keys with any other.
    pub fn recognising(&self, known: &[&Table]) -> Self {
        let mut by_id = FxHashMap::<&str, std::collections::VecDeque<&Row>>::default();
        let mut listed = FxHashSet::default();
        for row in known
            .iter()
            .flat_map(|table| table.rows())
            .filter(|row| listed.insert(row.key()))
        {
            by_id.entry(row.id()).or_default().push_back(row);
        }
        let recognise = |row: &Row| match by_id
            .get_mut(row.id().as_str())
            .and_then(|twins| twins.pop_front())
        {
            Some(earlier) if earlier == row => earlier.clone(),
            Some(earlier) => earlier.with_value(row.value().clone()),
            None => row.clone(),
        };
        self.with_rows(self.rows().iter().map(recognise).collect())
    }

    pub fn with_rows(&self, rows: Vec<Row>) -> Self {
        Self {
            rows: Arc::new(rows),
            ..self.clone()
        }
    }
}

/// `ours` and `theirs` both started as `base`, and share its keys. Conflicts go our way, except at
/// `yielded`.
pub fn merge(
    base: &Table,
    ours: &Table,
    theirs: &Table,
    yielded: &FxHashSet<ConflictSite>,
) -> Merged {
    if ours.unreadable.is_some() || theirs.unreadable.is_some() {
        return Merged {
            table: theirs.clone(),
            conflicts: Vec::new(),
        };
    }
    let mut merger = Merger {
        table: ours.schema.name,
        yielded,
        conflicts: Vec::new(),
    };
    let [was, mine, yours] = [base, ours, theirs].map(|table| {
        table
            .rows()
            .iter()
            .map(|row| (row.key(), row))
            .collect::<FxHashMap<_, _>>()
    });
    let shared = |table: &Table| {
        table
            .rows()
            .iter()
            .map(Row::key)
            .filter(|key| was.contains_key(key) && mine.contains_key(key))
            .collect::<Vec<_>>()
    };
    let order = if shared(ours) == shared(base) {
        interleaved(theirs, ours)
    } else {
        interleaved(ours, theirs)
    };
    let rows = order
        .into_iter()
        .filter_map(|key| merger.row([&was, &mine, &yours].map(|rows| rows.get(&key).copied())));
    Merged {
        table: if theirs.header == base.header {
            ours
        } else {
            theirs
        }
        .with_rows(rows.collect()),
        conflicts: merger.conflicts,
    }
}

/// The keys of `leader` in its order, with those that only `other` has after the rows that they
/// follow there.
fn interleaved(leader: &Table, other: &Table) -> Vec<RowKey> {
    let led: FxHashSet<_> = leader.rows().iter().map(Row::key).collect();
    let mut followers = FxHashMap::<_, Vec<_>>::default();
    let mut last = None;
    for key in other.rows().iter().map(Row::key) {
        if led.contains(&key) {
            last = Some(key)
        } else {
            followers.entry(last).or_default().push(key)
        }
    }
    let keys = [None]
        .into_iter()
        .chain(leader.rows().iter().map(|row| Some(row.key())));
    keys.flat_map(|key| {
        key.into_iter()
            .chain(followers.remove(&key).unwrap_or_default())
    })
    .collect()
}

struct Merger<'a> {
    table: &'static str,
    yielded: &'a FxHashSet<ConflictSite>,
    conflicts: Vec<Conflict>,
}

/// Whether a cell means the same in both, however it is spelt.
pub(super) fn agree(column: &Column, a: &Row, b: &Row) -> bool {
    a.value().get(&column.name) == b.value().get(&column.name) || column.text(a) == column.text(b)
}

impl Merger<'_> {
    /// Returns whether their side is taken.
    fn conflict(
        &mut self,
        row: &Row,
        column: Option<&Column>,
        [ours, theirs]: [String; 2],
    ) -> bool {
        let site = (row.key(), column.map(|column| column.name.clone()));
        let yields = self.yielded.contains(&site);
        self.conflicts.push(Conflict {
            table: self.table,
            id: row.id().clone(),
            site,
            ours,
            theirs,
        });
        yields
    }

    fn row(&mut self, [base, ours, theirs]: [Option<&Row>; 3]) -> Option<Row> {
        let untouched = |row: &Row| {
            base.is_some_and(|base| {
                columns_of([base, row])
                    .iter()
                    .all(|column| agree(column, base, row))
            })
        };
        let fate = |row: Option<&Row>| {
            if row.is_some() {
                "the row, changed"
            } else {
                "the row deleted"
            }
            .to_owned()
        };
        match (ours, theirs) {
            _ if ours == base => theirs.cloned(),
            _ if theirs == base || theirs == ours => ours.cloned(),
            (Some(ours), Some(theirs)) => Some(self.cells(base, ours, theirs)),
            _ => {
                let kept = ours.or(theirs).filter(|kept| !untouched(kept))?;
                if self.conflict(kept, None, [ours, theirs].map(fate)) {
                    theirs.cloned()
                } else {
                    ours.cloned()
                }
            }
        }
    }

    /// Starts from their row, so that saving leaves their layout as it is.
    fn cells(&mut self, base: Option<&Row>, ours: &Row, theirs: &Row) -> Row {
        // Two rows that were both added differ from a row with nothing but its id.
        let bare = ours.with_value(Value::object([("id", ours.id().as_str().into())]));
        let base = base.unwrap_or(&bare);
        let mut value = theirs.value().clone();
        for column in columns_of([ours, base])
            .iter()
            .filter(|column| !agree(column, ours, base) && !agree(column, ours, theirs))
        {
            if agree(column, theirs, base)
                || column.is_bookkeeping(ours)
                || !self.conflict(ours, Some(column), [column.text(ours), column.text(theirs)])
            {
                column.copy(ours.value(), &mut value);
            }
        }
        ours.with_value(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::fixture::SCHEMA;

    /// Makes a table from `a:age=1,name=A b`.
    fn table(rows: &str) -> Table {
        let row = |row: &str| {
            let cells = row.replacen(':', ",", 1);
            Value::object(
                cells
                    .split(',')
                    .map(|cell| cell.split_once('=').unwrap_or(("id", cell)))
                    .map(|(key, text)| (key, text.into())),
            )
        };
        Table::of(&SCHEMA.tables[0], rows.split_whitespace().map(row))
    }

    /// Merges once with the conflicts going our way and once going theirs, and lists them.
    fn merged(base: &str, ours: &str, theirs: &str) -> ([Table; 2], Vec<String>) {
        let base = table(base);
        let ours = table(ours).recognising(&[&base]);
        let theirs = table(theirs).recognising(&[&base, &ours]);
        let Merged { table, conflicts } = merge(&base, &ours, &theirs, &FxHashSet::default());
        let yielding = merge(
            &base,
            &ours,
            &theirs,
            &conflicts
                .iter()
                .map(|conflict| conflict.site.clone())
                .collect(),
        )
        .table;
        (
            [table, yielding],
            conflicts
                .iter()
                .map(|conflict| format!("{}: {} / {}", conflict.id, conflict.ours, conflict.theirs))
                .collect(),
        )
    }

    #[test]
    fn changes_to_different_cells_and_rows_all_arrive() {
        for (base, ours, theirs, expected) in [
            (
                "a:age=1,name=A",
                "a:age=2,name=A",
                "a:name=B,age=1",
                "a:name=B,age=2",
            ),
            ("a b c", "a mine b c", "a c yours", "a mine c yours"),
            ("a b c", "c a b", "a b:age=5 c", "c a b:age=5"),
            ("a b c", "a:age=5 b", "c b a", "b a:age=5"),
            ("a:age=2", "a:age=3", "a:age=3,name=A", "a:age=3,name=A"),
            (
                "a:age=2 b:species=cat",
                "a:age=3",
                "a:age=2.0 b:species=CAT",
                "a:age=3",
            ),
            ("", "new:age=3", "new:name=N", "new:name=N,age=3"),
        ] {
            let ([result, _], conflicts) = merged(base, ours, theirs);
            assert_eq!(
                (result.to_text(), conflicts),
                (table(expected).to_text(), Vec::new()),
                "{ours} / {theirs}"
            );
        }
    }

    #[test]
    fn only_the_same_cell_or_a_deleted_row_is_a_conflict() {
        let (results, conflicts) =
            merged("a:age=1 b c", "a:age=2,name=A b:age=7", "a:age=3 c:age=8");
        assert_eq!(
            conflicts,
            [
                "a: 2 / 3",
                "b: the row, changed / the row deleted",
                "c: the row deleted / the row, changed"
            ]
        );
        assert!(
            results
                == [
                    table("a:age=2,name=A b:age=7"),
                    table("a:age=3,name=A c:age=8")
                ]
        );
    }

    #[test]
    fn their_change_follows_a_row_that_we_renamed() {
        let base = table("a:age=1");
        let ours = base.with_rows(vec![
            base.rows()[0].with_value(table("z:age=1").rows()[0].value().clone()),
        ]);
        let theirs = table("a:age=9").recognising(&[&base, &ours]);
        assert!(merge(&base, &ours, &theirs, &FxHashSet::default()).table == table("z:age=9"));
    }
}
