//! The deck game in the workbench: its tables and their checks, the compiler that turns them into
//! the engine's content, its wording, its bots and its studies.
//!
//! A module uses only those that are declared before it.

pub mod vocabulary;

pub mod statuses;

mod subjects;

mod text;

mod markup;

mod reading;

mod offers;

pub mod checks;

pub mod rules_text;

mod schema;

pub mod setup;

pub mod loadouts;

pub mod start;

mod compile;

pub mod wording;

mod faces;

pub mod translation;

pub mod log;

mod game;

mod bot;

mod arrival;

mod plan;

mod commands;

mod script;

mod preview;

mod generated_text;

mod printable;

mod study;

pub mod first_fight;

#[cfg(test)]
pub mod tests;

pub use game::DeckGame;
