//! Ops: what an effect can do. Each is one [`Op`] in the file of its family, which says all there
//! is to say of it: its fields, its one-line form, its checks, its behaviour and its wording.
//! `docs/architecture.md` shows how to add one.

mod belongings;
mod cards;
mod counters;
mod fighters;
mod flow;
mod health;
mod phrase;
mod piles;
mod resources;
mod statuses;
mod zones;

pub use phrase::{Phrase, without_minus};

use super::modifiers::Query;
use super::resolver::{Flow, Resolver};
use super::source::Source;
use crate::engine::content::{Arguments, Effect, EffectField, OpId, Pile, Place, Stage, Target};
use crate::engine::pieces::FighterId;
use crate::engine::{FightSide, HookEvent, Origin};

const FAMILIES: &[&[Op]] = &[
    health::OPS,
    resources::OPS,
    cards::OPS,
    counters::OPS,
    fighters::OPS,
    piles::OPS,
    statuses::OPS,
    zones::OPS,
    flow::OPS,
    belongings::OPS,
];

pub struct Op {
    pub name: &'static str,
    /// Whether a jengine game knows it.
    pub in_jengine: bool,
    /// Its fields beside `amount`, `times`, `target` and `when`. In a line, the first that holds a
    /// name is written as a bare word, as `weak` is in `apply weak 2`.
    pub fields: &'static [EffectField],
    pub amount: AmountUse,
    /// The amount that a line may leave out.
    pub tacit_amount: Option<i32>,
    pub reach: Reach,
    pub role: Role,
    /// Whether it makes a difference once a fight is won, and between fights.
    pub outlasts_fights: bool,
    /// Says why it does not do what its designer would think, where that depends on more than the
    /// fields above.
    pub check: fn(&Usage) -> Option<&'static str>,
    /// Such as `deal 6 damage to all enemies`.
    pub words: fn(&Phrase) -> String,
    /// The ways in which rules text says it, those of `words` among them, each with its line. Their
    /// notation is explained in `deck/rules_text/grammar.rs`.
    pub reads: &'static [(&'static str, &'static str)],
    /// A dying fighter's hooks cannot do this to that fighter.
    pub(super) needs_the_living: bool,
    pub(super) yields: Yields,
    /// The modifiers that text is to count into its amount.
    pub(super) shown: fn(&Landing) -> Option<Query>,
    /// Does it once, and returns what it really came to.
    pub(super) land: fn(&mut Resolver, &Landing) -> Flow<i32>,
}

/// Which amounts have a use.
#[derive(Clone, Copy, PartialEq)]
pub enum AmountUse {
    None,
    AtLeastZero,
    Positive,
    /// A gain or a loss.
    NotZero,
    Any,
    /// A number of new cards, where 0 means one.
    Copies,
}

impl AmountUse {
    pub fn is_signed(self) -> bool {
        matches!(self, Self::NotZero | Self::Any)
    }
}

/// What an op is done to.
#[derive(Clone, Copy)]
pub enum Reach {
    /// The player or the fight as a whole, so it has no target.
    Nobody,
    /// A fighter: the doer, unless the effect has a target.
    Doer,
    /// A fighter: the other side, unless the effect has a target.
    Opponent,
    /// A fighter: the other side for a debuff and else the doer, unless the effect has a target.
    ByStatus,
    /// The cards that its field `cards` selects. `purpose` ends the question "Choose a card to …".
    Cards {
        purpose: fn(&Arguments, Place) -> String,
    },
    /// Nobody, but it may put the question "Choose a `noun`", which `purpose` ends.
    Asks {
        noun: &'static str,
        purpose: &'static str,
    },
}

/// Which placeholder of a card's text an op's amount fills.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Damage,
    Block,
    Other,
}

/// What the next effect reads of this one, beside `last.amount`.
#[derive(Clone, Copy)]
pub(super) enum Yields {
    HpTaken,
    Cards,
    Other,
}

/// An effect as it stands in a row, for its op to check.
pub struct Usage {
    /// Whether it is the player who does it, as far as the row can tell.
    pub by_player: bool,
    pub stage: Stage,
    pub target: Target,
    pub pile: Pile,
    /// Where it looks for cards.
    pub place: Option<Place>,
    pub side: Option<FightSide>,
    /// The kind of row that it stands in, and the event that it answers.
    pub row: Origin,
    pub event: Option<HookEvent>,
}

/// One repeat of an effect, reaching one fighter.
#[derive(Clone, Copy)]
pub(super) struct Landing<'a> {
    pub effect: &'a Effect,
    pub source: &'a Source<'a>,
    pub to: FighterId,
    pub amount: i32,
}

const COUNT: usize = {
    let mut count = 0;
    let mut family = 0;
    while family < FAMILIES.len() {
        count += FAMILIES[family].len();
        family += 1;
    }
    assert!(count <= u8::MAX as usize, "widen `OpId`");
    count
};

/// The families in one list, so that finding an op is one step.
static ALL: [&Op; COUNT] = {
    let mut all = [&FAMILIES[0][0]; COUNT];
    let mut filled = 0;
    let mut family = 0;
    while family < FAMILIES.len() {
        let mut at = 0;
        while at < FAMILIES[family].len() {
            all[filled + at] = &FAMILIES[family][at];
            at += 1;
        }
        filled += at;
        family += 1;
    }
    all
};

impl OpId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COUNT as u8).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|op| op.def().name == name)
    }

    #[inline]
    pub fn def(self) -> &'static Op {
        ALL[usize::from(self.0)]
    }
}

impl Op {
    pub fn has(&self, field: EffectField) -> bool {
        self.fields.contains(&field)
    }

    /// Whether the next effect can speak of its cards.
    pub fn yields_cards(&self) -> bool {
        matches!(self.yields, Yields::Cards)
    }

    /// Whether the next effect can speak of the HP that it took, and of whom it killed.
    pub fn yields_hp(&self) -> bool {
        matches!(self.yields, Yields::HpTaken)
    }

    pub fn has_target(&self) -> bool {
        matches!(self.reach, Reach::Doer | Reach::Opponent | Reach::ByStatus)
    }

    /// Whom it reaches when the effect has no target.
    pub fn usual_target(&self, gives_a_debuff: bool) -> Target {
        match self.reach {
            Reach::Opponent => Target::Opponent,
            Reach::ByStatus if gives_a_debuff => Target::Opponent,
            Reach::Nobody
            | Reach::Doer
            | Reach::ByStatus
            | Reach::Cards { .. }
            | Reach::Asks { .. } => Target::Doer,
        }
    }
}
