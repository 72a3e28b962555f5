//! For a game that compiles its tables whole: each row's number, and whether the rows that a game
//! needs are sound.

use rustc_hash::{FxHashMap, FxHashSet};

use super::SetupError;
use crate::table::check::{DocumentIndex, Report};
use crate::table::{Document, Problem, Record, Row, RowKey, Setting, Severity};

pub struct Catalogue<'a> {
    pub lookup: DocumentIndex<'a>,
    places: FxHashMap<RowKey, u32>,
}

impl<'a> Catalogue<'a> {
    pub fn of(document: &'a Document) -> Self {
        let places = document
            .tables()
            .flat_map(|(_, table)| table.rows().iter().map(Row::key).zip(0..));
        Self {
            lookup: DocumentIndex::of(document),
            places: places.collect(),
        }
    }

    /// Drafts too, so that a row's number is its place in the table.
    pub fn compile<T>(&self, table: &str, compile: impl FnMut(Record<'a>) -> T) -> Vec<T> {
        self.lookup
            .document
            .named(table)
            .rows()
            .iter()
            .map(Row::record)
            .map(compile)
            .collect()
    }

    pub fn place(&self, row: &Row) -> u32 {
        self.places[&row.key()]
    }

    pub fn number(&self, table: &str, id: &str) -> Option<u32> {
        self.lookup
            .find(table, id)
            .filter(|_| !id.is_empty())
            .map(|row| self.place(row))
    }

    pub fn setting(&self, id: &str) -> Record<'_> {
        self.lookup
            .setting(id)
            .unwrap_or_else(|| panic!("the schema has no setting `{id}`"))
            .record()
    }

    pub fn amount(&self, setting: &str) -> i32 {
        self.setting(setting).int(Setting::VALUE)
    }

    pub fn is_on(&self, setting: &str) -> bool {
        self.setting(setting).flag(Setting::VALUE)
    }

    /// The errors in `rows` and in all that they lead to. A draft's count too, once it is played.
    pub fn errors_from<'r>(
        &self,
        report: &'r Report,
        rows: impl IntoIterator<Item = &'a Row>,
    ) -> Vec<&'r Problem> {
        let mut pending = Vec::from_iter(rows);
        let mut seen = FxHashSet::default();
        let mut errors = Vec::new();
        while let Some(row) = pending.pop() {
            if seen.insert(row.key()) {
                let own = report.of_row(row.key()).iter();
                errors
                    .extend(own.filter(|problem| problem.finding.code.severity == Severity::Error));
                let references = row.analysis().references.iter();
                pending.extend(references.filter_map(|to| self.lookup.find(to.table, &to.id)));
            }
        }
        errors
    }

    /// A game needs its settings and `rows`, and cannot tell what an unread file holds.
    pub fn require_sound(
        &self,
        report: &Report,
        rows: impl IntoIterator<Item = &'a Row>,
    ) -> Result<(), SetupError> {
        let mut errors = Vec::from_iter(report.errors().filter(|problem| problem.row().is_none()));
        errors.extend(self.errors_from(
            report,
            self.lookup.document.named("settings").live().chain(rows),
        ));
        if errors.is_empty() {
            Ok(())
        } else {
            Err(SetupError::Content(errors.into_iter().cloned().collect()))
        }
    }
}

/// The row that a set-up names.
pub fn find<'a>(lookup: &DocumentIndex<'a>, table: &str, id: &str) -> Result<&'a Row, SetupError> {
    let rows = lookup.document.named(table);
    let unknown = || {
        SetupError::unknown(
            rows.schema.shape.noun,
            id,
            rows.rows().iter().map(|row| row.id().as_str()),
        )
    };
    lookup.find(table, id).ok_or_else(unknown)
}
