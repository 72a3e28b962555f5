//! Everything that a player can do.

use serde::{Deserialize, Serialize};

use super::content::{CardId, RelicId, StatusId};
use crate::engine::{MenuId, PotionId};

/// Indices count from 0. Any of these may be refused, so they can hold whatever a script sent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Go to a room of the map.
    Choose {
        node: u32,
    },
    Play {
        uid: u32,
        target: Option<u32>,
    },
    EndTurn,
    /// Answer the choice that is waiting.
    Select {
        answer: Answer,
    },
    /// Take a card of the reward, or none.
    Pick {
        index: Option<u32>,
    },
    Rest,
    Upgrade {
        uid: u32,
    },
    BuyCard {
        index: u32,
    },
    BuyRelic,
    Remove {
        uid: u32,
    },
    Leave,
    /// Take an option of the event, the rest site or the reward.
    Option {
        index: u32,
    },
    UsePotion {
        slot: u32,
        target: Option<u32>,
    },
    DiscardPotion {
        slot: u32,
    },
    /// Take the reward's potion, for which there was no slot.
    TakePotion,
    BuyPotion {
        index: u32,
    },
    Cheat(Cheat),
}

/// The number of one of a choice's candidates, or `None` to take no more of them.
pub type Answer = Option<u32>;

/// What only a tester can do. A `target` is an enemy's index, or `None` for the player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cheat {
    /// The card goes to the hand in a fight, and otherwise to the deck.
    AddCard(CardId),
    AddRelic(RelicId),
    AddPotion(PotionId),
    /// Meet this event here and now.
    Event(MenuId),
    Hp {
        target: Option<u32>,
        amount: i32,
    },
    Status {
        target: Option<u32>,
        status: StatusId,
        amount: i32,
    },
    Energy(i32),
    Gold(i32),
    /// Go to any room of the map, leaving whatever is going on.
    Jump {
        node: u32,
    },
}
