//! Everything that a player can do.

use super::content::{CardId, RelicId, StatusId};
use super::fight::{Fight, Play};

/// Indices count from 0. Any of these may be refused, so they can hold whatever a script sent.
#[derive(Clone, Debug, PartialEq)]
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
    /// Answer a pending choice with one of its cards, or with no more.
    Select {
        uid: Option<u32>,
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
    Cheat(Cheat),
}

/// What only a tester can do. A `target` is an enemy's index, or `None` for the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cheat {
    /// To the hand in a fight, and otherwise to the deck.
    AddCard(CardId),
    AddRelic(RelicId),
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
    /// Into any room of the map, leaving whatever is going on.
    Jump {
        node: u32,
    },
}

impl Action {
    #[inline(always)]
    pub fn play(fight: &Fight, play: Play) -> Self {
        let target = play.aim.and_then(|who| who.enemy_index()).map(|index| index as u32);
        Self::Play { uid: fight.hand()[play.slot].uid, target }
    }
}
