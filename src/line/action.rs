//! What a side can do, and what then happens.

use super::battle::CardId;
use super::content::SpellId;
use super::dice::Dice;
use crate::engine::keywords;
use crate::game::Side;

keywords! {
    #[derive(PartialOrd, Ord)]
    Pass { Missile = "missile", Magic = "magic", Melee = "melee" }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ActionKind {
    Missile,
    Spell(SpellId),
    Melee,
}

/// A card's one action of the round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardAction {
    pub means: ActionKind,
    pub target: CardId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Lay(CardId),
    /// Spends no more initiative points.
    Done,
    Use(CardAction),
    Wait,
    Defend,
    Decline,
    /// A cheat: the next dice show these faces.
    Fix(Vec<i32>),
    /// A cheat, on the member of a card that damage falls on.
    SetHp(CardId, i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Slain(Side),
    Fled(Side),
    Stall,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// This holds the dice, if surprise was rolled for.
    Surprise {
        rolls: Option<[i32; 2]>,
        surprised: Option<Side>,
    },
    Round {
        round: u32,
        distance: i32,
    },
    /// Equal rolls are followed by others.
    Initiative {
        rolls: [i32; 2],
    },
    /// This holds the points that the card took, if it was laid ahead.
    Lay {
        card: CardId,
        cost: Option<i32>,
    },
    CardAction {
        card: CardId,
        card_action: CardAction,
    },
    Defend {
        card: CardId,
    },
    Attack {
        card: CardId,
        roll: i32,
        modifier: i32,
        ac: i32,
        needed: i32,
        hit: bool,
    },
    /// It is hit in melee without a roll.
    Helpless {
        card: CardId,
    },
    Save {
        card: CardId,
        roll: i32,
        modifier: i32,
        needed: i32,
        saved: bool,
    },
    /// `lost` is as much of `amount` as the member had left.
    Damage {
        from: CardId,
        to: CardId,
        dice: Dice,
        amount: i32,
        lost: i32,
    },
    Heal {
        from: CardId,
        to: CardId,
        dice: Dice,
        amount: i32,
    },
    Condition {
        card: CardId,
        spell: SpellId,
    },
    WearsOff {
        card: CardId,
        spell: SpellId,
    },
    /// One member of a card has died, and `left` remain.
    Death {
        card: CardId,
        left: u8,
    },
    Morale {
        side: Side,
        roll: i32,
        score: i32,
    },
    /// The cheats.
    DiceFixed,
    HpSet {
        card: CardId,
        hp: i32,
    },
    End(Ending),
}

impl ActionKind {
    pub fn pass(self) -> Pass {
        match self {
            Self::Missile => Pass::Missile,
            Self::Spell(_) => Pass::Magic,
            Self::Melee => Pass::Melee,
        }
    }
}
