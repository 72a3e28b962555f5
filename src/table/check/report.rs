//! The outcome of a check.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::table::words::counted;
use crate::table::{Problem, RowKey, Severity};

/// Every problem, by table and then by row.
#[derive(Default)]
pub struct Report {
    problems: Vec<Problem>,
    by_row: FxHashMap<RowKey, Range<usize>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub errors: usize,
    pub warnings: usize,
}

impl Report {
    /// A row's problems must be next to each other.
    pub(super) fn new(problems: Vec<Problem>) -> Self {
        let mut by_row = FxHashMap::default();
        for (at, problem) in problems.iter().enumerate() {
            if let Some(row) = problem.row() {
                by_row.entry(row).or_insert(at..at).end = at + 1;
            }
        }
        Self { problems, by_row }
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error())
    }

    pub fn errors_first(&self) -> impl Iterator<Item = &Problem> {
        let warnings = self.problems.iter().filter(|problem| !problem.is_error());
        self.errors().chain(warnings)
    }

    pub fn of_row(&self, row: RowKey) -> &[Problem] {
        self.by_row
            .get(&row)
            .map_or(&[], |range| &self.problems[range.clone()])
    }
}

impl Tally {
    pub fn of<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Self {
        problems
            .into_iter()
            .fold(Self::default(), |tally, problem| match problem.severity() {
                Severity::Error => Self {
                    errors: tally.errors + 1,
                    ..tally
                },
                Severity::Warning => Self {
                    warnings: tally.warnings + 1,
                    ..tally
                },
            })
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.errors, self.warnings) {
            (0, 0) => write!(f, "no problems"),
            (errors, 0) => write!(f, "{}", counted(errors, "error")),
            (0, warnings) => write!(f, "{}", counted(warnings, "warning")),
            (errors, warnings) => {
                write!(
                    f,
                    "{} and {}",
                    counted(errors, "error"),
                    counted(warnings, "warning")
                )
            }
        }
    }
}
