//! A game in progress: a climb through the map, or a single fight.

mod asking;
mod cheats;
mod choices;
mod map;
mod offers;
mod rooms;
mod rules;

pub use map::{Map, Room};
pub use offers::{ForSale, Reward, Shop};
pub use rules::{ByTier, MapRules, RunRules};

use super::content::{EncounterId, RelicId};
use super::fight::{Ending, Fight, Hero};
use crate::game::{GameResult, Outcome, Rng, Seed};

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub seed: Seed,
    pub hero: Hero,
    /// Empty in a single fight.
    pub map: Map,
    /// The rows of the map that lay behind the player at the start.
    pub rows_skipped: usize,
    /// The rooms entered, in order.
    pub trail: Vec<u32>,
    pub phase: Phase,
    /// The fight of the room that the player is in, even when it is over.
    pub fight: Option<Fight>,
    pub encounter: Option<EncounterId>,
    /// In finished fights and outside fights.
    pub hp_lost: u64,
    pub turns: u32,
    /// For a stall, the end of the sentence "The game was …".
    pub why_stalled: Option<String>,
    /// How many things have happened outside a fight on this floor, so that each has its own luck.
    errands: u32,
    pending: Option<Box<asking::Pending>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    Map,
    Combat,
    Reward(Reward),
    Rest,
    Shop(Shop),
    /// What was found has been given already.
    Treasure {
        relic: Option<RelicId>,
        gold: i32,
    },
    Over(Ending),
}

/// Each floor has its own stream of each of these, so a change to one leaves the others as they were.
#[derive(Clone, Copy)]
pub enum Stream {
    Map = 1,
    Encounter = 2,
    Cards = 3,
    Enemies = 4,
    Offers = 5,
    Relic = 6,
    Bot = 7,
    Arrival = 8,
    Errands = 9,
}

impl Phase {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Combat => "combat",
            Self::Reward(_) => "reward",
            Self::Rest => "rest",
            Self::Shop(_) => "shop",
            Self::Treasure { .. } => "treasure",
            Self::Over(Ending::Victory) => "victory",
            Self::Over(_) => "defeat",
        }
    }
}

impl Run {
    pub fn room(&self) -> Option<&Room> {
        self.trail.last().map(|id| &self.map[*id as usize])
    }

    /// 0 before the first room.
    pub fn floor(&self) -> u32 {
        self.room().map_or(self.rows_skipped, |room| room.row + 1) as u32
    }

    /// The rooms that come next, whether or not the player is free to go yet.
    pub fn next_rooms(&self) -> impl Iterator<Item = u32> + Clone {
        let start_of = |row| self.map.partition_point(|room| room.row < row) as u32;
        let starts = if self.trail.is_empty() {
            start_of(self.rows_skipped)..start_of(self.rows_skipped + 1)
        } else {
            0..0
        };
        starts.chain(self.room().into_iter().flat_map(|room| room.next.iter().copied()))
    }

    pub fn can_enter(&self, node: u32) -> bool {
        self.phase == Phase::Map && self.next_rooms().any(|next| next == node)
    }

    /// The fight, while it is being fought.
    #[inline(always)]
    pub fn combat(&self) -> Option<&Fight> {
        self.fight.as_ref().filter(|_| matches!(self.phase, Phase::Combat))
    }

    #[inline(always)]
    pub fn result(&self) -> Option<GameResult> {
        let outcome = match self.phase {
            Phase::Over(Ending::Victory) => Outcome::Win,
            Phase::Over(Ending::Defeat) => Outcome::Loss,
            Phase::Over(Ending::Stall(_)) => Outcome::Stall,
            _ => return None,
        };
        Some(GameResult { outcome, hp_lost: self.hp_lost, turns: self.turns })
    }

    fn luck(&self, stream: Stream) -> Rng {
        self.seed.stream(stream as u32, self.floor())
    }
}
