//! The one way to change a document. Applying an edit gives back the edit that undoes it.

use std::sync::Arc;

use super::{Document, Row, Table, TableId, Value};

/// Changes made together. Positions are those of the document that the edit was built on, so an
/// edit that both replaces and inserts or removes rows does the replacing first.
#[derive(Clone, Default)]
pub struct Edit(Vec<Change>);

#[derive(Clone)]
enum Change {
    Splice {
        table: TableId,
        at: usize,
        remove: usize,
        insert: Vec<Row>,
    },
    Whole {
        table: TableId,
        contents: Table,
    },
}

impl Edit {
    fn splice(table: TableId, at: usize, remove: usize, insert: Vec<Row>) -> Self {
        Self(vec![Change::Splice {
            table,
            at,
            remove,
            insert,
        }])
    }

    /// Rewrites the row at `at`; an edit of nothing if `change` leaves it as it was.
    pub fn update(
        document: &Document,
        table: TableId,
        at: usize,
        change: impl FnOnce(&mut Value),
    ) -> Self {
        let row = &document[table].rows()[at];
        let mut value = row.value().clone();
        change(&mut value);
        super::rows::follow_items(row.record(), &mut value);
        if value == *row.value() {
            Self::default()
        } else {
            Self::splice(table, at, 1, vec![row.with_value(value)])
        }
    }

    #[cfg(test)]
    pub fn set(
        document: &Document,
        table: TableId,
        at: usize,
        path: &super::Path,
        value: Value,
    ) -> Self {
        Self::update(document, table, at, |row| *path.slot(row) = value)
    }

    pub fn insert(table: TableId, at: usize, rows: Vec<Row>) -> Self {
        if rows.is_empty() {
            Self::default()
        } else {
            Self::splice(table, at, 0, rows)
        }
    }

    /// Gives the table these rows, recording only the stretch that differs.
    pub fn rearrange(document: &Document, table: TableId, rows: Vec<Row>) -> Self {
        let old = document[table].rows();
        let same = |(a, b): &(&Row, &Row)| a.key() == b.key() && a == b;
        let head = old.iter().zip(&rows).take_while(same).count();
        let tail = old[head..]
            .iter()
            .rev()
            .zip(rows[head..].iter().rev())
            .take_while(same)
            .count();
        let remove = old.len() - head - tail;
        let insert = rows[head..rows.len() - tail].to_vec();
        if remove == 0 && insert.is_empty() {
            Self::default()
        } else {
            Self::splice(table, head, remove, insert)
        }
    }

    /// The edit that turns `before` into `after`.
    pub fn between(before: &Document, after: &Document) -> Self {
        let change = |(id, table): (TableId, &Table)| {
            if before[id].header == table.header && before[id].unreadable == table.unreadable {
                Self::rearrange(before, id, table.rows().to_vec())
            } else {
                Self::replace_table(id, table.clone())
            }
        };
        after
            .tables()
            .filter(|(id, table)| !Arc::ptr_eq(&before[*id].rows, &table.rows))
            .map(change)
            .collect()
    }

    pub fn replace_table(table: TableId, contents: Table) -> Self {
        Self(vec![Change::Whole { table, contents }])
    }

    pub fn then(mut self, next: Edit) -> Self {
        self.0.extend(next.0);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The table and position of its last change, which is where the user will want to look.
    pub fn site(&self) -> Option<(TableId, usize)> {
        self.0.last().map(|change| match change {
            Change::Splice { table, at, .. } => (*table, *at),
            Change::Whole { table, .. } => (*table, 0),
        })
    }

    /// Whether both rewrite the same single row, so that undoing the earlier one undoes both.
    pub(super) fn overwrites(&self, other: &Edit) -> bool {
        let single = |edit: &Edit| match edit.0.as_slice() {
            [
                Change::Splice {
                    table,
                    at,
                    remove: 1,
                    insert,
                },
            ] if insert.len() == 1 => Some((*table, *at)),
            _ => None,
        };
        single(self).is_some() && single(self) == single(other)
    }

    pub fn apply(self, document: &mut Document) -> Edit {
        let mut undo: Vec<_> = self
            .0
            .into_iter()
            .map(|change| change.apply(document))
            .collect();
        undo.reverse();
        Self(undo)
    }
}

impl FromIterator<Edit> for Edit {
    fn from_iter<I: IntoIterator<Item = Edit>>(edits: I) -> Self {
        Self(edits.into_iter().flat_map(|edit| edit.0).collect())
    }
}

impl Change {
    fn apply(self, document: &mut Document) -> Change {
        match self {
            Self::Splice {
                table,
                at,
                remove,
                insert,
            } => {
                let rows = Arc::make_mut(&mut document.tables[table.0].rows);
                let inserted = insert.len();
                let removed = rows.splice(at..at + remove, insert).collect();
                Self::Splice {
                    table,
                    at,
                    remove: inserted,
                    insert: removed,
                }
            }
            Self::Whole { table, contents } => Self::Whole {
                table,
                contents: std::mem::replace(&mut document.tables[table.0], contents),
            },
        }
    }
}
