//! What a game reports as it goes.

use super::action::Cheat;
use super::content::{Cause, EncounterId, EnemyId, Name, RelicId, StatusId};
use super::fight::{Bearer, Card, Ending, Who, Working};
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
    /// A hook of a card's or an enemy's fires.
    Hook {
        who: Who,
        cause: Cause,
    },
    /// Of `size`, block took `blocked`, and `amount` is what modifiers left of the rest.
    Damage {
        from: Who,
        to: Who,
        amount: i32,
        blocked: i32,
        size: i32,
        cause: Cause,
        /// `None` if it is raw.
        working: Option<Working>,
    },
    Block {
        to: Who,
        amount: i32,
        cause: Cause,
        working: Option<Working>,
    },
    /// As a turn starts.
    BlockGone {
        who: Who,
        kept: i32,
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
        cause: Cause,
    },
    MaxHp {
        to: Who,
        amount: i32,
    },
    Death {
        who: Who,
    },
    Summon {
        who: Who,
        enemy: EnemyId,
        hp: i32,
    },
    Flee {
        who: Who,
    },
    SetMove {
        who: Who,
        enemy: EnemyId,
        index: usize,
    },
    Var {
        on: Bearer,
        cause: Cause,
        var: Name,
        value: i32,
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
    MoveCard {
        card: Card,
        pile: Pile,
    },
    Cost {
        card: Card,
        cost: i32,
    },
    Repeat {
        card: Card,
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
