//! A game in progress: a climb through the map, or a single fight.

mod actions;
mod acts;
mod asking;
mod cheats;
mod map;
mod menus;
mod potions;
mod rewards;
mod rooms;
mod rules;
mod save;
mod shop;
mod triggers;

pub use map::{Map, Room, generate_map};
pub use menus::EventVisit;
pub use rewards::Reward;
pub use rules::{ActRules, MapRules, Plan, RewardRules, Rules, RunRules, ShopRules};
pub use save::rename_in_save;
use serde::{Deserialize, Serialize};
pub use shop::{ForSale, Shop};
use smallvec::SmallVec;

use super::chance::{Rng, Seed};
use super::content::{EncounterId, RelicId};
use super::fight::{Fight, Hero};
use super::outcome::{GameResult, Outcome};
use super::pieces::Ending;
use crate::engine::{ActId, MenuId, Quantity, RoomKind};

/// The number of any floor fits in so many bits.
pub const FLOOR_BITS: u32 = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub seed: Seed,
    pub hero: Hero,
    #[serde(default, skip_serializing_if = "ActId::is_first")]
    pub act: ActId,
    /// The floors below this act's first.
    #[serde(default)]
    pub floors_before: u32,
    /// This act's. It is empty in a single fight.
    pub map: Map,
    /// The rows of the map that lay behind the player at the start.
    pub rows_skipped: usize,
    /// The rooms entered, in order.
    pub trail: Vec<u32>,
    pub phase: Phase,
    /// The fight of the room that the player is in, until its reward has been taken.
    pub fight: Option<Fight>,
    pub encounter: Option<EncounterId>,
    /// This counts the HP lost in finished fights and outside fights.
    pub hp_lost: u64,
    pub turns: u32,
    /// For a stall, this ends the sentence "The game was …".
    pub why_stalled: Option<String>,
    /// How many of the last relics are picked up as the game starts.
    new_relics: u32,
    /// How many things have happened outside a fight on this floor, so that each has its own luck.
    triggers: u32,
    #[serde(default)]
    history: History,
    #[serde(skip)]
    pending: Option<Box<asking::Pending>>,
}

/// What earlier rooms have left for later ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct History {
    events_met: Vec<MenuId>,
    /// The event that the fight under way belongs to, as it stands once that is won.
    interrupted: Option<Box<EventVisit>>,
    /// The fights that gave no potion, less those that gave one.
    potion_drought: i16,
    removals: u16,
    /// What the event room that the player is in has turned out to be, if it is no event.
    surprise: Option<RoomKind>,
}

/// What one game starts with.
#[derive(Clone)]
pub struct Departure {
    pub hero: Hero,
    /// The floors that lie behind the player.
    pub rows_skipped: usize,
    /// How many of the last relics are picked up now. The others are old.
    pub new_relics: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    Event(EventVisit),
    Over(Ending),
}

/// Each floor has its own stream of each of these, so a change to one leaves the others as they
/// were.
#[derive(Clone, Copy)]
pub enum Stream {
    Map = 1,
    Encounter = 2,
    Cards = 3,
    Enemies = 4,
    Offers = 5,
    Relic = 6,
    /// This stream is for whoever plays.
    Player = 7,
    /// This stream is for the games that lead up to this one.
    Arrival = 8,
    Triggers = 9,
    LineUp = 10,
    Potion = 11,
    Event = 12,
    Restock = 13,
}

impl Phase {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Combat => "combat",
            Self::Reward(_) => "reward",
            Self::Rest => "rest",
            Self::Event(_) => "event",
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

    /// What the room really holds, which for an event room may be something else.
    pub fn room_kind(&self) -> Option<RoomKind> {
        self.room()
            .map(|room| self.history.surprise.unwrap_or(room.kind))
    }

    /// 0 before the first room.
    pub fn floor(&self) -> u32 {
        self.floors_before + self.room().map_or(self.rows_skipped, |room| room.row + 1) as u32
    }

    /// The rooms that come next, whether or not the player is free to go yet.
    pub fn next_rooms(&self) -> impl Iterator<Item = u32> + Clone {
        let start_of = |row| self.map.partition_point(|room| room.row < row) as u32;
        let starts = if self.trail.is_empty() {
            start_of(self.rows_skipped)..start_of(self.rows_skipped + 1)
        } else {
            0..0
        };
        starts.chain(
            self.room()
                .into_iter()
                .flat_map(|room| room.next.iter().copied()),
        )
    }

    /// The same, and the rest of their row if a modifier frees the player from the paths.
    pub fn open_rooms(&self, rules: &Rules) -> SmallVec<[u32; 8]> {
        let Some(first) = self
            .next_rooms()
            .next()
            .filter(|_| self.ask(rules, Quantity::AnyRoom, 0) > 0)
        else {
            return self.next_rooms().collect();
        };
        let row = self.map[first as usize].row;
        (0..)
            .zip(self.map.iter())
            .filter(|(_, room)| room.row == row)
            .map(|(id, _)| id)
            .collect()
    }

    /// The fight, while it is being fought.
    #[inline]
    pub fn combat(&self) -> Option<&Fight> {
        self.fight
            .as_ref()
            .filter(|_| matches!(self.phase, Phase::Combat))
    }

    #[inline]
    pub fn result(&self) -> Option<GameResult> {
        let Phase::Over(ending) = self.phase else {
            return None;
        };
        let outcome = match ending {
            Ending::Victory => Outcome::Win,
            Ending::Defeat => Outcome::Loss,
            Ending::Stall(_) => Outcome::Stall,
        };
        Some(GameResult {
            outcome,
            hp_lost: self.hp_lost,
            turns: self.turns,
        })
    }

    fn luck(&self, stream: Stream) -> Rng {
        // An event can hold several fights and offers, each of which is to have luck of its own.
        let nth = if self.history.interrupted.is_some() {
            self.triggers
        } else {
            0
        };
        self.nth_luck(stream, nth)
    }

    /// For something that can happen more than once on a floor.
    fn nth_luck(&self, stream: Stream, nth: u32) -> Rng {
        self.seed
            .stream(stream as u32, nth << FLOOR_BITS | self.floor())
    }
}
