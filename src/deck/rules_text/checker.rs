//! Keeps what was found in each text, since reading 10,000 of them takes longer than a frame.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::changed_words::{ChangedWords, WordBits};
use super::lexicon::Lexicon;
use super::{TABLES, compare};
use crate::deck::checks::CONTRADICTION;
use crate::table::check::DocumentIndex;
use crate::table::rules_text::TextChecker;
use crate::table::{Document, Finding, Path, Problem, Row, RowKey};

#[derive(Default)]
pub struct Checker {
    last: Option<Document>,
    known: FxHashMap<RowKey, Checked>,
}

/// A row as it was when it was checked.
struct Checked {
    row: Row,
    words: WordBits,
    findings: Vec<Arc<Finding>>,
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
                    .is_some_and(|known| known.row.is(row) && !changed_words.touch(known.words));
                if !is_known {
                    let findings = compare::findings(&lexicon, row).into_iter().map(Arc::new);
                    self.known.insert(
                        row.key(),
                        Checked {
                            row: row.clone(),
                            words: WordBits::of_texts(row),
                            findings: findings.collect(),
                        },
                    );
                }
                let findings = &self.known[&row.key()].findings;
                problems.extend(
                    findings
                        .iter()
                        .filter(|finding| {
                            finding.code != &CONTRADICTION || !has_a_faulty_effect(row, lookup)
                        })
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

/// Such an effect has a problem of its own, and that the text differs from it would be noise.
fn has_a_faulty_effect(row: &Row, lookup: &DocumentIndex) -> bool {
    let is_in_an_effect = |path: &Path| {
        matches!(path.column(), Some("effects" | "plus_effects")) && path.steps().len() > 1
    };
    let analysis = row.analysis();
    let mut missing = analysis.references.iter().filter(|to| {
        let mut built_in = lookup.document.named(to.table).schema.built_in_ids();
        lookup.find(to.table, &to.id).is_none() && !built_in.any(|id| id == to.id)
    });
    analysis
        .findings
        .iter()
        .any(|finding| is_in_an_effect(&finding.path))
        || missing.any(|to| is_in_an_effect(&to.path))
}
