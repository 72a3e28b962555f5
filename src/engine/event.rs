//! What a game reports as it goes.

use super::action::Cheat;
use super::content::{
    Cause, EncounterId, EnemyId, How, MoveId, Name, Pile, RelicId, RoomKind, StatusId,
};
use super::pieces::{Card, Ending, FighterId, StateOwner};
use crate::engine::{ActId, MenuId, OptionId, PotionId, ResourceId, ZoneId};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Turn {
        turn: u32,
    },
    EnemiesTurn,
    Play {
        card: Card,
        target: Option<FighterId>,
    },
    EnemyMove {
        who: FighterId,
        made: MoveId,
    },
    Relic {
        relic: RelicId,
    },
    /// A hook of a card's or an enemy's fires.
    Hook {
        who: FighterId,
        cause: Cause,
    },
    /// Of `size`, block took `blocked`, and `amount` is what modifiers left of the rest.
    Damage {
        from: FighterId,
        to: FighterId,
        amount: i32,
        blocked: i32,
        size: i32,
        cause: Cause,
        breakdown: Option<Box<Breakdown>>,
    },
    Block {
        to: FighterId,
        amount: i32,
        cause: Cause,
        breakdown: Option<Box<Breakdown>>,
    },
    /// Block runs out as its owner's turn starts.
    BlockGone {
        who: FighterId,
        kept: i32,
    },
    /// `amount` is the change, and `stacks` the result.
    Status {
        to: FighterId,
        status: StatusId,
        amount: i32,
        stacks: i32,
    },
    Heal {
        to: FighterId,
        amount: i32,
    },
    HpLoss {
        from: FighterId,
        to: FighterId,
        amount: i32,
        cause: Cause,
    },
    MaxHp {
        to: FighterId,
        amount: i32,
    },
    Death {
        who: FighterId,
    },
    Summon {
        who: FighterId,
        enemy: EnemyId,
        hp: i32,
    },
    Flee {
        who: FighterId,
    },
    SetMove {
        who: FighterId,
        next: MoveId,
    },
    Var {
        on: StateOwner,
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
    /// A fighter is at 0 HP and stays in the fight.
    Collapse {
        who: FighterId,
    },
    /// A status takes a slot of its zone, changes there, or with no stacks leaves it.
    Slot {
        to: FighterId,
        status: StatusId,
        amount: i32,
        stacks: i32,
    },
    Release {
        who: FighterId,
        status: StatusId,
    },
    Slots {
        to: FighterId,
        zone: ZoneId,
        slots: i32,
    },
    Resource {
        resource: ResourceId,
        amount: i32,
    },
    Signal {
        name: Name,
        amount: i32,
    },
    ExtraTurn,
    Recruited {
        ally: EnemyId,
    },
    RelicLost {
        relic: RelicId,
    },
    PotionGained {
        potion: PotionId,
    },
    PotionUsed {
        potion: PotionId,
        target: Option<FighterId>,
    },
    PotionLost {
        potion: PotionId,
    },
    ActEntered {
        act: ActId,
    },
    Met {
        event: MenuId,
    },
    /// `outcome` is the place of the one that followed, if the option has any.
    OptionTaken {
        option: OptionId,
        outcome: Option<usize>,
    },
    Cheat(Cheat),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ware {
    Card(Card),
    Relic(RelicId),
    Potion(PotionId),
    Removal,
}

/// How modifiers made a number what it is, for the log.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakdown {
    pub base: i32,
    pub terms: Vec<ModifierTerm>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModifierTerm {
    pub cause: Cause,
    pub how: How,
    pub amount: i32,
}
