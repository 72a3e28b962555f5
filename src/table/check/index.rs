//! A document with its ids indexed, for whatever looks across rows.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::table::{Code, Document, Path, Problem, Row, TableId};

pub struct DocumentIndex<'a> {
    pub document: &'a Document,
    by_id: Vec<FxHashMap<&'a str, &'a Row>>,
    /// The settings left at their defaults.
    implied: Vec<(TableId, Row)>,
}

impl<'a> DocumentIndex<'a> {
    pub fn of(document: &'a Document) -> Self {
        let index = |rows: &'a [Row]| {
            let mut by_id = FxHashMap::with_capacity_and_hasher(rows.len(), Default::default());
            for row in rows {
                let holder = by_id.entry(row.id().as_str()).or_insert(row);
                if holder.is_draft() && !row.is_draft() {
                    *holder = row;
                }
            }
            by_id
        };
        Self {
            document,
            by_id: document
                .tables()
                .map(|(_, table)| index(table.rows()))
                .collect(),
            implied: document
                .tables()
                .flat_map(|(id, table)| table.implied_rows().map(move |row| (id, row)))
                .collect(),
        }
    }

    /// The row that owns this id: the first live one, else the first draft.
    pub fn find(&self, table: &str, id: &str) -> Option<&'a Row> {
        self.by_id[self.document.id_of(table).0].get(id).copied()
    }

    /// The row that gives a setting its value, written or implied.
    pub fn setting(&self, id: &str) -> Option<&Row> {
        let implied = self
            .implied
            .iter()
            .map(|(_, row)| row)
            .find(|row| row.id() == id);
        implied.or_else(|| self.find("settings", id))
    }

    pub fn defaults_in_force(&self) -> impl Iterator<Item = &(TableId, Row)> {
        self.implied
            .iter()
            .filter(|(table, row)| self.document.heeds_row(*table, row))
    }

    /// Whether every file was read, so that "nothing uses this" can be trusted.
    pub fn is_complete(&self) -> bool {
        self.document
            .tables()
            .all(|(_, table)| table.unreadable.is_none())
    }

    /// A problem for each live row of `table` that none of `users` refers to.
    pub fn unused(
        &self,
        table: &'static str,
        users: &[&str],
        code: &'static Code,
        message: &str,
    ) -> Vec<Problem> {
        let rows = self.document.named(table);
        let message = Arc::<str>::from(message);
        let used = if rows.rows().is_empty() {
            FxHashSet::default()
        } else {
            self.used(table, users)
        };
        let is_used = |row: &Row| {
            row.id().is_empty() || used.contains(row.id()) || rows.schema.has_built_in(row.id())
        };
        rows.live()
            .filter(|row| !is_used(row))
            .map(|row| {
                code.at(Path::field("id"), message.clone())
                    .in_row(table, row)
            })
            .collect()
    }

    /// The ids in `table` that live rows of the `users` tables refer to. A row's use of itself does
    /// not count.
    pub fn used(&self, table: &str, users: &[&str]) -> FxHashSet<&SmolStr> {
        let written = users.iter().flat_map(|user| {
            self.document
                .named(user)
                .live()
                .map(move |row| (*user, row))
        });
        let implied = self
            .defaults_in_force()
            .map(|(id, row)| (self.document[*id].schema.name, row));
        let rows = written.chain(implied.filter(|(user, _)| users.contains(user)));
        let mut used = FxHashSet::default();
        for (user, row) in rows {
            let references = row
                .analysis()
                .references
                .iter()
                .filter(|to| to.table == table);
            used.extend(
                references
                    .map(|to| &to.id)
                    .filter(|id| user != table || *id != row.id()),
            );
        }
        used
    }
}
