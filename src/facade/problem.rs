//! A problem as programs see it.

use crate::table::{self, Place, Severity};

/// Something wrong with a project. It serialises as `deckbench check --json` prints it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Problem(pub(crate) table::Problem);

impl Problem {
    /// Whatever is wrong with a draft is a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity()
    }

    /// Its kind, such as `missing-reference`. Codes never change.
    pub fn code(&self) -> &str {
        self.0.finding.code.name
    }

    /// The table's name, such as `cards`.
    pub fn table(&self) -> &str {
        self.0.table
    }

    /// The row's id, unless the problem is the whole table's.
    pub fn row(&self) -> Option<&str> {
        match &self.0.place {
            Place::Row { id, .. } => Some(id),
            _ => None,
        }
    }

    /// The place in the row, such as `effects[0].card`.
    pub fn path(&self) -> Option<String> {
        self.0.row().map(|_| self.0.finding.path.to_string())
    }

    /// The line and column, from 1, of a problem in a file's syntax.
    pub fn position(&self) -> Option<(usize, usize)> {
        match self.0.place {
            Place::Text { line, column } => Some((line, column)),
            _ => None,
        }
    }

    /// What is wrong, for people. The wording may change.
    pub fn message(&self) -> &str {
        &self.0.finding.message
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
