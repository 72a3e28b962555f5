//! What a player can do, and what then happens. Pieces go by their squares.

use super::content::{CardId, GodId, Resources};
use super::squares::Square;
use super::vocabulary::{TriggerEvent, Watch};
use crate::engine::keywords;
use crate::game::Side;

keywords! {
    /// Nobody decides anything in the harvest or in the battle, so a game never rests in those.
    Phase {
        Harvest = "harvest", Setup = "setup", Defence = "defence", Battle = "battle", Movement = "movement",
        Wiring = "wiring", Firing = "firing",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Play(Play),
    Merge(GodId),
    Dismiss(Square),
    Attack {
        piece: Square,
        target: Square,
    },
    /// Moves its attack to this place in the battle, from 0.
    Order {
        piece: Square,
        position: u32,
    },
    Block {
        piece: Square,
        attacker: Square,
    },
    /// Takes back its attack, or its block.
    Hold(Square),
    Move {
        piece: Square,
        to: Square,
    },
    Connect {
        trigger: TriggerOf,
        on: TriggerEvent,
        source: Source<Square>,
    },
    Point {
        trigger: TriggerOf,
        at: Option<Square>,
    },
    Fire {
        trigger: TriggerOf,
        at: Option<Square>,
    },
    Switch {
        piece: Square,
        card: CardId,
    },
    Give {
        piece: Square,
        card: CardId,
        to: Square,
    },
    /// Ends the phase.
    Next,
    Cheat(Cheat),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    pub card: CardId,
    /// Where it is called. With none it comes from the hand.
    pub temple: Option<Square>,
    pub at: Option<Square>,
    pub boxed: bool,
}

/// One of a piece's triggers, by its place among them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TriggerOf {
    pub piece: Square,
    pub number: u32,
}

/// Whose events a trigger answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source<P> {
    Any(Watch),
    Piece(P),
}

/// A cheat applies to the side that is to act.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cheat {
    AddCard(CardId),
    Resources(Resources),
    Life(Side, i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Won(Side),
    Draw,
    TurnLimit,
    EndlessTurn,
    /// The triggers would not stop; this card's was the last.
    Runaway(CardId),
    /// A formula on this card could not be worked out.
    Fault(CardId),
}

/// A piece as both players saw it then. A box has the stand-in for its card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub card: CardId,
    pub side: Side,
    pub square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Hand,
    Temple,
    Effect,
}

/// None tells what is in a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Turn {
        turn: u32,
        side: Side,
    },
    Gain {
        side: Side,
        gained: Resources,
        by: CardId,
    },
    Placed {
        piece: Seen,
        origin: Origin,
    },
    Cast {
        card: CardId,
        side: Side,
        at: Option<Seen>,
        origin: Origin,
    },
    Fails {
        card: CardId,
        at: Seen,
    },
    Reflected {
        by: Seen,
    },
    Attacks {
        piece: Seen,
        target: Seen,
    },
    CalledOff {
        piece: Seen,
    },
    Blocks {
        piece: Seen,
    },
    /// The attacker's and the defender's attack and defence. A box that fights shows nothing but
    /// the outcome.
    Clash {
        pieces: [Seen; 2],
        powers: [Option<[i32; 2]>; 2],
        destroyed: [bool; 2],
    },
    Life {
        side: Side,
        change: i32,
        life: i32,
        by: CardId,
    },
    /// It tells what the piece was, whether or not that was in a box.
    Destroyed {
        piece: Seen,
    },
    /// Unpaid, dismissed, merged or expired.
    Left {
        piece: Seen,
    },
    Moved {
        piece: Seen,
        from: Square,
    },
    Triggered {
        piece: Seen,
        card: CardId,
        by_hand: bool,
    },
    Upkeep {
        piece: Seen,
        cost: Resources,
    },
    Connected {
        piece: Seen,
    },
    Detached {
        piece: Seen,
        card: CardId,
    },
    Switched {
        piece: Seen,
        card: CardId,
        on: bool,
    },
    Given {
        to: Seen,
        card: CardId,
    },
    Boxed {
        piece: Seen,
    },
    Opened {
        piece: Seen,
    },
    Became {
        was: Seen,
        card: CardId,
    },
    Leak {
        piece: Option<Seen>,
        leak: i32,
    },
    Cheat(Side, Cheat),
    End(Ending),
}

impl<P> Default for Source<P> {
    fn default() -> Self {
        Self::Any(Watch::Itself)
    }
}
