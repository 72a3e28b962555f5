//! What a game reports as it goes.

use super::action::Cheat;
use super::content::{EncounterId, EnemyId, RelicId, StatusId};
use super::fight::{Card, Ending, Who, Working};
use super::vocabulary::{Pile, RoomKind};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Turn {
        turn: u32,
    },
    EnemiesTurn,
    Play {
        card: Card,
        target: Option<Who>,
    },
    EnemyMove {
        who: Who,
        enemy: EnemyId,
        index: usize,
    },
    Relic {
        relic: RelicId,
    },
    /// `blocked` is what block took, and `amount` the rest.
    Damage {
        from: Who,
        to: Who,
        amount: i32,
        blocked: i32,
        cause: Option<StatusId>,
        working: Working,
    },
    Block {
        to: Who,
        amount: i32,
        cause: Option<StatusId>,
        working: Working,
    },
    /// `amount` is the change, and `stacks` the result.
    Status {
        to: Who,
        status: StatusId,
        amount: i32,
        stacks: i32,
    },
    Heal {
        to: Who,
        amount: i32,
    },
    HpLoss {
        to: Who,
        amount: i32,
        cause: Option<StatusId>,
    },
    Death {
        who: Who,
    },
    Draw {
        card: Card,
    },
    Shuffle,
    Exhaust {
        card: Card,
    },
    AddCard {
        card: Card,
        pile: Pile,
    },
    Energy {
        amount: i32,
    },
    Gold {
        amount: i32,
    },
    Victory,
    Defeat,

    Enter {
        node: u32,
        room: RoomKind,
        floor: u32,
        encounter: Option<EncounterId>,
    },
    RelicGained {
        relic: RelicId,
    },
    CardGained {
        card: Card,
    },
    /// `card` is as it is now.
    Upgraded {
        card: Card,
    },
    Bought {
        ware: Ware,
        price: i32,
    },
    Removed {
        card: Card,
    },
    Rested {
        healed: i32,
    },
    RunOver {
        ending: Ending,
    },
    Cheat(Cheat),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ware {
    Card(Card),
    Relic(RelicId),
    Removal,
}
