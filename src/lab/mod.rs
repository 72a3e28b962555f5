//! Many games, and what they say of a design. Nothing here knows one game from another.

mod bookkeeping;
mod compare;
mod crosstable;
mod decks;
pub mod figures;
mod files;
mod html;
mod learning;
mod levels;
mod listing;
mod loops;
mod player;
mod power;
mod report;
mod rounds;
pub mod scenarios;
mod statistics;
mod summary;
pub mod testers;
#[cfg(test)]
mod tests;
pub mod tune;

use std::sync::Arc;

pub use compare::{BaselineGames, Comparison, Entrant};
pub use crosstable::Crosstable;
pub use decks::{Archetype, BestDecks, Synergy};
pub use levels::{AtLevel, Levels, level_names};
pub use listing::Listing;
pub use player::Example;
pub use power::{Power, RowPower};
pub use report::{Finding, Report};
pub use rounds::Progress;
pub use statistics::{Estimate, Spread};
pub use summary::Summary;

use crate::engine::Seed;
use crate::game::{FromTables, Setup, SetupError};
use crate::rule_sets::RuleSet;
use crate::table::Document;
use crate::table::check::{
    Checker, {self},
};

/// The tables at one time, with their problems.
#[derive(Clone)]
pub struct Version {
    pub document: Document,
    pub problems: Arc<check::Report>,
}

/// The games to play. Every study gives the same result for any number of threads.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub setup: Setup,
    pub bot: String,
    pub games: u64,
    pub seed: Seed,
}

/// A batch that is being played. A study that takes `show` calls it with the result so far, as
/// games come in.
#[derive(Clone, Copy)]
pub struct Lab<'a> {
    pub batch: &'a Batch,
    pub progress: &'a Progress,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("it was stopped")]
    Stopped,
}

impl Failure {
    fn request(reason: impl Into<String>) -> Self {
        Self::Setup(SetupError::Request(reason.into()))
    }
}

impl Version {
    pub fn checked(document: Document) -> Self {
        Self {
            problems: Arc::new(Checker::default().check(&document)),
            document,
        }
    }

    fn rule_set(&self) -> RuleSet {
        RuleSet::of(&self.document)
    }

    fn prepare<G: FromTables>(&self, setup: &Setup) -> Result<G, SetupError> {
        G::prepare(&self.document, &self.problems, setup)
    }
}
