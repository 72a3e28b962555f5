//! Keeps what was found in each text, since reading 10,000 of them takes longer than a frame.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lexicon::{ChangedWords, Lexicon};
use super::{TABLES, compare};
use crate::table::check::DocumentIndex;
use crate::table::rules_text::TextChecker;
use crate::table::{Document, Finding, Problem, Row, RowKey};

#[derive(Default)]
pub struct Checker {
    last: Option<Document>,
    /// Each row as it was when it was checked, with its findings.
    known: FxHashMap<RowKey, (Row, Vec<Arc<Finding>>)>,
}

impl TextChecker for Checker {
    fn check(&mut self, lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
        let document = lookup.document;
        let last = self.last.replace(document.clone());
        let changed_words = ChangedWords::between(last.as_ref().unwrap_or(document), document);
        let lexicon = Lexicon::of(lookup);
        let mut checked = 0;
        for table in TABLES {
            for row in document.named(table).rows() {
                let is_known = self
                    .known
                    .get(&row.key())
                    .is_some_and(|(known, _)| known.is(row));
                if !is_known || changed_words.touch(row) {
                    let findings = compare::findings(&lexicon, row).into_iter().map(Arc::new);
                    self.known
                        .insert(row.key(), (row.clone(), findings.collect()));
                }
                let (_, findings) = &self.known[&row.key()];
                problems.extend(
                    findings
                        .iter()
                        .map(|finding| Problem::in_row(table, row, finding.clone())),
                );
                checked += 1;
            }
        }
        // A row that comes back must not find what was known before the words changed.
        if self.known.len() > checked {
            let mut known = std::mem::take(&mut self.known);
            let rows = TABLES
                .into_iter()
                .flat_map(|table| document.named(table).rows());
            self.known = rows
                .filter_map(|row| known.remove_entry(&row.key()))
                .collect();
        }
    }
}
