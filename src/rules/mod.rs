//! Formulas, conditions and profiles. Nothing here knows a game: one supplies a [`Vocabulary`] to read them
//! with, and [`Facts`] to work them out from.

mod clause;
mod complete;
mod condition;
mod english;
mod formula;
pub mod grammar;
mod notation;
mod parse;
pub mod profile;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use clause::{Clause, Comparison};
pub use condition::{Condition, Reading};
pub use english::Phrasing;
pub use formula::{Facts, Fault, Formula, LIMIT};
pub use notation::{Conditions, Formulas};
pub use vocabulary::{Term, Vocabulary, Word};
