//! The small values that states, actions and events are made of.

use serde::{Deserialize, Serialize};

use super::content::{CardId, HookEvent, Lasts, Name, RelicId};
use super::keywords;

/// How many can live on one side at a time.
pub const ENEMY_LIMIT: usize = 32;
/// How many can enter one fight, the dead included.
pub const ARRIVAL_LIMIT: usize = 250;
pub const CARD_LIMIT: usize = 10_000;
/// How many relics the player can own.
pub const RELIC_LIMIT: usize = 1_000;
/// How many slots a zone can have.
pub const SLOT_LIMIT: i32 = 100;
pub const POTION_LIMIT: usize = 12;
pub const TURN_LIMIT: u32 = 500;
/// How many cards can be played in one turn.
pub const PLAY_LIMIT: u32 = 1_000;
/// How many times an effect may land in one fight.
pub const WORK_LIMIT: u32 = 1_000_000;
/// How many hooks and played cards may be under way inside each other.
pub const DEPTH_LIMIT: u32 = 40;
/// How many questions one action may ask the player.
pub const CHOICE_LIMIT: u32 = 200;
/// HP, block, stacks, energy and gold stop here, far from overflowing.
pub const NUMBER_LIMIT: i32 = super::formula::LIMIT;

/// One copy of a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub uid: u32,
    pub def: CardId,
}

impl Card {
    /// A card of a pool is no copy yet, so it gets a uid that none will have.
    pub(super) fn of_a_pool(def: CardId) -> Self {
        Self {
            uid: u32::MAX - 1 - def.0,
            def,
        }
    }
}

/// A fighter, by the order in which they entered the fight. The dead keep their number.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct FighterId(pub(super) u8);

impl FighterId {
    pub const PLAYER: Self = Self(0);

    pub fn number(self) -> usize {
        self.0.into()
    }
}

keywords! {
    FightSide { Player = "player", Enemies = "enemies" }
}

impl FightSide {
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Enemies,
            Self::Enemies => Self::Player,
        }
    }
}

/// A number that is kept on a card, a fighter or a relic until its time is up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedState {
    pub owner: StateOwner,
    pub kind: StateKind,
    pub value: i32,
    pub lasts: Lasts,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StateOwner {
    /// The card with this uid.
    Card(u32),
    Fighter(FighterId),
    Relic(RelicId),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StateKind {
    Counter(Name),
    Cost,
    Retained,
    /// The card is upgraded only for as long as this lasts.
    Upgraded,
    /// How many times the card has been upgraded beyond the first.
    FurtherUpgrades,
    /// How many slots the zone of this name has beyond its usual ones.
    Slots(Name),
    /// How often the player has heard of the event in this turn.
    TurnTally(HookEvent),
    /// How often the player has heard of the event in this fight.
    FightTally(HookEvent),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Victory,
    Defeat,
    Stall(Cap),
}

/// The limit at which a game was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cap {
    Turns,
    Plays,
    Cards,
    Work,
    Depth,
    Enemies,
    Arrivals,
    Choices,
    /// A formula or a condition had no answer.
    Formula,
}

/// `a + b`, kept within [`NUMBER_LIMIT`].
#[inline]
pub fn bounded(a: i32, b: i32) -> i32 {
    a.saturating_add(b).clamp(-NUMBER_LIMIT, NUMBER_LIMIT)
}

/// Adds to a quantity that stops at zero, and returns by how much it really changed.
#[inline]
pub(super) fn gain(quantity: &mut i32, amount: i32) -> i32 {
    let before = *quantity;
    *quantity = (i64::from(before) + i64::from(amount)).clamp(0, NUMBER_LIMIT.into()) as i32;
    *quantity - before
}
