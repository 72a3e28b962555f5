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

// In a browser there is only the runtime or the player, and so no file, sheet or lab.
mod board;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod deck;
mod engine;
#[cfg(not(target_family = "wasm"))]
mod facade;
#[cfg(test)]
mod fuzz;
mod game;
#[cfg(not(target_family = "wasm"))]
mod lab;
mod language;
#[cfg(test)]
mod layers;
mod line;
#[cfg(not(target_family = "wasm"))]
mod logging;
#[cfg(test)]
mod manual;
#[cfg(feature = "player")]
mod player;
mod rule_sets;
mod table;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "player")]
mod view;

#[cfg(not(target_family = "wasm"))]
pub use facade::{
    Error, ErrorKind, ExportOptions, Exported, Problem, Project, Session, Simulation,
};
pub use game::Setup;
#[cfg(not(target_family = "wasm"))]
pub use lab::{Spread, Summary};
pub use table::Severity;
#[cfg(not(target_family = "wasm"))]
pub use table::export::Format;

/// These are for this package's own binaries, benchmarks and runtime. Nothing in here is promised
/// to keep working.
#[doc(hidden)]
pub mod internals {
    #[cfg(not(target_family = "wasm"))]
    pub use crate::cli::main;
    #[cfg(not(target_family = "wasm"))]
    pub use crate::logging::start_log;
    #[cfg(feature = "player")]
    pub use crate::player::run_player;
    pub use crate::rule_sets::exported::ExportedGame;
    #[cfg(feature = "gui")]
    pub use crate::ui::headless::Headless;
}
