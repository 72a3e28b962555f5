//! Keeps what was found in each text, since reading 10,000 of them takes longer than a frame.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::changed_words::ChangedWords;
use super::lexicon::Lexicon;
use super::{TABLES, compare};
use crate::deck::checks::CONTRADICTION;
use crate::table::check::DocumentIndex;
use crate::table::rules_text::TextChecker;
use crate::table::{Document, Finding, Path, Problem, Row, RowKey};

/// Fewer rows than this are not worth a thread.
const ROWS_FOR_A_THREAD: usize = 500;

#[derive(Default)]
pub struct RulesTextChecker {
    last: Option<Document>,
    known: FxHashMap<RowKey, Checked>,
}

/// A row as it was when it was checked.
struct Checked {
    row: Row,
    findings: Vec<Arc<Finding>>,
}

impl TextChecker for RulesTextChecker {
    fn check(&mut self, lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
        let document = lookup.document;
        let last = self.last.replace(document.clone());
        let changed_words = ChangedWords::between(last.as_ref().unwrap_or(document), document);
        let is_known = |row: &Row| {
            let known = self.known.get(&row.key());
            known.is_some_and(|known| known.row.is(row))
                && (changed_words.is_empty() || !changed_words.touch(*row.derived()))
        };
        let rows = TABLES
            .into_iter()
            .flat_map(|table| document.named(table).rows());
        let due: Vec<_> = rows.filter(|row| !is_known(row)).collect();
        self.known.extend(check_all(lookup, &due));
        let mut checked = 0;
        for table in TABLES {
            for row in document.named(table).rows() {
                let findings = &self.known[&row.key()].findings;
                let is_faulty = LazyCell::new(|| has_a_faulty_effect(row, lookup));
                problems.extend(
                    findings
                        .iter()
                        .filter(|finding| finding.code != &CONTRADICTION || !*is_faulty)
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

/// It has threads of its own, since those of the lab may be busy for seconds.
fn check_all(lookup: &DocumentIndex, rows: &[&Row]) -> Vec<(RowKey, Checked)> {
    let check = |rows: &[&Row]| -> Vec<_> {
        let lexicon = Lexicon::of(lookup);
        let checked = |row: &Row| Checked {
            row: row.clone(),
            findings: compare::findings(&lexicon, row)
                .into_iter()
                .map(Arc::new)
                .collect(),
        };
        rows.iter().map(|row| (row.key(), checked(row))).collect()
    };
    if rows.len() < 2 * ROWS_FOR_A_THREAD {
        return check(rows);
    }
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let shares = rows.chunks(rows.len().div_ceil(threads).max(ROWS_FOR_A_THREAD));
    std::thread::scope(|scope| {
        let workers: Vec<_> = shares
            .map(|rows| scope.spawn(move || check(rows)))
            .collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results
            .flat_map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// Such an effect has a problem of its own, and that the text differs from it would be noise.
fn has_a_faulty_effect(row: &Row, lookup: &DocumentIndex) -> bool {
    let is_in_an_effect = |path: &Path| {
        matches!(path.column(), Some("effects" | "plus_effects")) && path.steps().len() > 1
    };
    let analysis = row.analysis();
    let mut missing = analysis.references.iter().filter(|to| {
        let schema = lookup.document.named(to.table).schema;
        lookup.find(to.table, &to.id).is_none() && !schema.has_built_in(&to.id)
    });
    analysis
        .findings
        .iter()
        .any(|finding| is_in_an_effect(&finding.path))
        || missing.any(|to| is_in_an_effect(&to.path))
}
