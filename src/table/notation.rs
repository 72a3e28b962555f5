//! Cells that have a little language of their own.

use super::Value;

/// A one-line spelling of a structured cell, for the grid and for sheets.
pub trait Notation: Sync {
    fn parse(&self, text: &str) -> Result<Value, NotationError>;

    /// `None` when the line could not hold all of `value`; the cell then shows JSON.
    fn print(&self, value: &Value) -> Option<String>;

    /// A sample line, shown in an empty cell.
    fn example(&self) -> &'static str;
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause} (at character {})", at + 1)]
pub struct NotationError {
    /// How many characters come before the fault.
    pub at: usize,
    pub cause: String,
}
