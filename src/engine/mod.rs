//! The rules of the deck game, and the few tools that the other rule sets share with it.
//!
//! The engine takes compiled [`Content`] and plays it: a [`Run`] lists its legal actions, applies
//! one, reports [`Event`]s and can be saved. It does no I/O, uses no threads and imports nothing
//! from the rest of the program.

mod action;
mod chance;
mod content;
mod event;
mod fight;
pub mod formula;
mod inline_vec;
mod keywords;
mod outcome;
mod pieces;
mod rows;
mod run;
mod sink;
mod translation;
pub mod words;

pub use action::{Action, Cheat};
pub use chance::{Rng, Seed, mix};
pub use content::*;
pub use event::{Breakdown, Event, ModifierTerm, Ware};
pub use fight::*;
pub use inline_vec::InlineVec;
pub use keywords::Keyword;
pub(crate) use keywords::keywords;
pub use outcome::{GameResult, Outcome, Refusal};
pub use pieces::*;
pub use rows::Label;
pub(crate) use rows::row_numbers;
pub use run::*;
pub use sink::{Silent, Sink};
pub(crate) use translation::say;
pub use translation::{
    Dictionary, GeneratedSentence, Plurals, Translation, name_mark, placeholders, plural_choices,
};
