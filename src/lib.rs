//! A workbench for card game designers, as a library: open a project, check it, export it, play it
//! and simulate it.
//!
//! ```
//! use deckbench::{Project, Setup, Simulation};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path().join("my-game");
//! Project::create(&folder, "blank")?;
//! let project = Project::open(&folder)?;
//! assert!(project.problems().is_empty());
//!
//! let mut game = project.play(&Setup::default(), 7)?;
//! let reply = game.send(r#"{"cmd":"choose","node":0}"#);
//! assert!(reply.contains(r#""phase":"combat""#));
//!
//! let save = game.save()?;
//! game.send(&game.legal()[0]);
//! game.load(&save)?;
//! assert_eq!(game.save()?, save);
//!
//! let mut simulation = Simulation::default();
//! simulation.games = 20;
//! assert_eq!(project.simulate(&simulation)?.games, 20);
//! # Ok(())
//! # }
//! ```
//!
//! What is documented here keeps working in later releases.

// Much of `table` and `game` is there for the editor.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod board;
mod cli;
mod deck;
mod engine;
mod facade;
#[cfg(test)]
mod fuzz;
mod game;
mod lab;
mod language;
#[cfg(test)]
mod layers;
mod line;
mod logging;
#[cfg(test)]
mod manual;
mod rule_sets;
mod table;
#[cfg(feature = "gui")]
mod ui;

pub use facade::{
    Error, ErrorKind, ExportOptions, Exported, Problem, Project, Session, Simulation,
};
pub use game::Setup;
pub use lab::{Spread, Summary};
pub use table::Severity;
pub use table::export::Format;

/// These are for this package's own binary and benchmarks. Nothing in here is promised to keep
/// working.
#[doc(hidden)]
pub mod internals {
    pub use crate::cli::main;
    pub use crate::logging::start_log;
    #[cfg(feature = "gui")]
    pub use crate::ui::headless::Headless;
}
