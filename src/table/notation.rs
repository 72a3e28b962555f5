//! Cells that have a little language of their own.

use std::ops::Range;

use smol_str::SmolStr;

use super::Value;

/// A one-line spelling of a cell, for the grid and for sheets.
pub trait Notation: Sync {
    fn parse(&self, text: &str) -> Result<Value, NotationError>;

    /// `None` when the line could not hold all of `value`; the cell then shows JSON.
    fn print(&self, value: &Value) -> Option<String>;

    /// A sample line, shown in an empty cell.
    fn example(&self) -> &'static str;

    /// What a number's field can hold in the place of a number.
    fn noun(&self) -> &'static str {
        "a formula"
    }

    /// The names inside a formula or a condition. Those of a list are found through its shape
    /// instead.
    fn mentions(&self, _line: &str) -> Result<Vec<Mention>, NotationError> {
        Ok(Vec::new())
    }

    /// What is allowed in a line, but will have no effect.
    fn cautions(&self, _line: &str) -> Vec<String> {
        Vec::new()
    }

    /// The message for JSON that has no line.
    fn expectation(&self) -> &'static str {
        "expected what a line here would give"
    }

    /// What could come where `typed` ends.
    fn complete(&self, _typed: &str) -> Completions {
        Completions::default()
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause} (at character {})", at + 1)]
pub struct NotationError {
    /// How many characters come before the fault.
    pub at: usize,
    pub cause: String,
}

/// Where a name is taken from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Names {
    Words(&'static [&'static str]),
    /// The ids of this table.
    Rows(&'static str),
    /// What rows have coined under this noun, such as `tag`.
    Coined(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub among: Names,
    pub name: SmolStr,
    /// Its bytes in the line.
    pub span: Range<usize>,
}

#[derive(Default)]
pub struct Completions {
    /// The byte at which the unfinished word starts.
    pub start: usize,
    /// Each with a few words about it.
    pub words: Vec<(String, String)>,
    pub names: Option<Names>,
}

impl Completions {
    /// Starts the completions of the last word in `typed`, with nothing on offer yet.
    pub fn at_end_of(typed: &str) -> Self {
        let start = typed
            .trim_end_matches(|c: char| c.is_alphanumeric() || "_.".contains(c))
            .len();
        Self {
            start,
            ..Self::default()
        }
    }

    pub fn among(self, names: Names) -> Self {
        Self {
            names: Some(names),
            ..self
        }
    }
}
