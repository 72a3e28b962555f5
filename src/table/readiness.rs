//! How much of an import can be played, and which of its sentences were not read.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::check::{Report, codes};
use super::words::{counted, grouped};
use super::{Document, Fix, Path, Problem, Row};

/// How far the rows of one table that an import has brought are from being played.
#[derive(Default)]
pub struct Readiness {
    pub rows: usize,
    /// Those that have no error and do something.
    pub playable: usize,
    /// Those of the playable ones that have no unread sentence.
    pub whole: usize,
}

impl Readiness {
    pub fn of<'a>(rows: impl Iterator<Item = &'a Row>, report: &Report) -> Self {
        let mut readiness = Self::default();
        for problems in rows.map(|row| report.of_row(row.key())) {
            let does_nothing = |problem: &Problem| {
                problem.finding.code == &codes::NO_EFFECT
                    && problem.finding.path == Path::field("effects")
            };
            let is_playable = !problems
                .iter()
                .any(|problem| problem.is_error() || does_nothing(problem));
            readiness.rows += 1;
            readiness.playable += usize::from(is_playable);
            readiness.whole += usize::from(
                is_playable
                    && problems
                        .iter()
                        .all(|problem| unread_shape(problem).is_none()),
            );
        }
        readiness
    }

    pub fn in_words(&self, noun: &str) -> String {
        let whole = match self.playable - self.whole {
            0 => String::new(),
            partly => format!(", {} of them only in part", grouped(partly as i64)),
        };
        format!(
            "Playable: {} of {}{whole}",
            grouped(self.playable as i64),
            counted(self.rows, noun)
        )
    }
}

pub fn unread_shape(problem: &Problem) -> Option<&SmolStr> {
    problem.finding.fixes.iter().find_map(|fix| match fix {
        Fix::Teach(shape) => Some(shape),
        _ => None,
    })
}

/// The name of the row that is all that an unread sentence lacks.
pub fn missing_name(problem: &Problem) -> Option<&str> {
    problem.finding.fixes.iter().find_map(|fix| match fix {
        Fix::Create { row, .. } => row.get("name")?.as_text(),
        _ => None,
    })
}

/// The unread sentences that differ only in their numbers.
pub struct UnreadShape {
    /// Such as `Scry N`.
    pub shape: SmolStr,
    pub problems: Vec<Problem>,
}

impl UnreadShape {
    /// The commonest comes first.
    pub fn among<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Vec<Self> {
        let mut shapes: Vec<Self> = Vec::new();
        let mut places = FxHashMap::default();
        for (problem, shape) in problems
            .into_iter()
            .filter_map(|problem| Some((problem, unread_shape(problem)?)))
        {
            let at = *places.entry(shape.to_lowercase()).or_insert_with(|| {
                shapes.push(Self {
                    shape: shape.clone(),
                    problems: Vec::new(),
                });
                shapes.len() - 1
            });
            shapes[at].problems.push(problem.clone());
        }
        shapes.sort_by_key(|shape| std::cmp::Reverse(shape.problems.len()));
        shapes
    }

    /// `23 cards`
    pub fn count(&self, document: &Document) -> String {
        let table = self
            .problems
            .first()
            .map(|first| first.table)
            .filter(|table| self.problems.iter().all(|problem| problem.table == *table));
        counted(
            self.problems.len(),
            table.map_or("row", |table| document.named(table).schema.shape.noun),
        )
    }
}
