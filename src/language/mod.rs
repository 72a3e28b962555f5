//! Formulas, conditions and profiles. Nothing here knows a game: one supplies a [`Vocabulary`] to
//! read them with, and [`Facts`] to work them out from.

mod clause;
mod complete;
pub mod grammar;
mod notation;
mod parse;
pub mod profile;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use clause::Clause;
pub use notation::{Conditions, Formulas};
pub use vocabulary::{Term, Vocabulary, Word};

pub use crate::engine::formula::{
    Comparison, Condition, Expression, Facts, Fault, Formula, LIMIT, Phrasing, Reading,
};
