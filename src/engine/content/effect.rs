//! Effects, the cards that they select, and the subjects of their formulas.

use super::{
    CardDef, CardId, ConditionId, EnemyId, FormulaId, Lasts, Name, Pick, Pile, Place, SelectorId,
    StatusId, Target,
};
use crate::engine::keywords::keywords;
use crate::engine::{FightSide, HookEvent, MenuId, PoolId, PotionId, RelicId, ResourceId, ZoneId};

/// An op's place in the list of all ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpId(pub(in crate::engine) u8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub op: OpId,
    pub arguments: Arguments,
    pub amount: Amount,
    pub times: Amount,
    pub target: Target,
    pub when: Option<ConditionId>,
    /// A later effect of its list may ask what this one came to.
    pub is_remembered: bool,
    pub shortcut: Shortcut,
}

/// An effect in brief, if it is among the commonest and has nothing to work out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Shortcut {
    None,
    /// These two reach the one aimed at.
    Hit {
        times: u8,
        amount: i32,
    },
    Inflict {
        status: StatusId,
        amount: i32,
    },
    /// It reaches everyone on the other side.
    HitAll {
        amount: i32,
    },
    /// These two reach the effect's own target. This is raw damage, of the stacks if it has no
    /// amount.
    Harm {
        amount: Option<i32>,
    },
    SetCounter {
        value: i32,
    },
    /// The others reach the doer.
    Block {
        amount: i32,
    },
    Draw {
        count: u8,
    },
    /// Nothing modifies it.
    BlockByStacks,
    /// With no amount, it gains as many as the status that does this has stacks.
    Gain {
        status: StatusId,
        amount: Option<i32>,
    },
}

impl Effect {
    pub fn remember(&mut self) {
        self.is_remembered = true;
        self.shortcut = Shortcut::None;
    }

    pub fn with_its_shortcut(self) -> Self {
        use Amount::{Fixed, Stacks};
        use Target::{All, Doer, Opponent, Player};
        let Arguments { status, raw, .. } = self.arguments;
        let times = self
            .times
            .fixed()
            .and_then(|times| u8::try_from(times).ok());
        let shortcut = match (self.op.def().name, self.target, self.amount, times) {
            _ if self.when.is_some() || self.is_remembered => Shortcut::None,
            ("damage", Opponent, Fixed(amount), Some(times)) if !raw => {
                Shortcut::Hit { times, amount }
            }
            ("damage", Doer | Opponent | Player, amount @ (Fixed(_) | Stacks), Some(1)) if raw => {
                let amount = amount.fixed();
                Shortcut::Harm { amount }
            }
            ("damage", All, Fixed(amount), Some(1)) if !raw => Shortcut::HitAll { amount },
            ("draw", Doer, Fixed(count), Some(1)) if let Ok(count) = count.try_into() => {
                Shortcut::Draw { count }
            }
            ("set_var", Doer | Player, Fixed(value), Some(1)) => Shortcut::SetCounter { value },
            ("apply", Opponent, Fixed(amount), Some(1)) => Shortcut::Inflict { status, amount },
            ("block", Doer, Fixed(amount), Some(1)) if !raw => Shortcut::Block { amount },
            ("block", Doer, Stacks, Some(1)) if raw => Shortcut::BlockByStacks,
            ("apply", Doer, amount @ (Fixed(_) | Stacks), Some(1)) => Shortcut::Gain {
                status,
                amount: amount.fixed(),
            },
            _ => Shortcut::None,
        };
        Self { shortcut, ..self }
    }
}

keywords! {
    /// The fields that only some ops have, by their names in a table.
    EffectField {
        Status = "status",
        Card = "card",
        Pile = "pile",
        Cards = "cards",
        Enemy = "enemy",
        Move = "move",
        Var = "var",
        Lasts = "lasts",
        Raw = "raw",
        Upgraded = "upgraded",
        Resource = "resource",
        Zone = "zone",
        Group = "group",
        Signal = "signal",
        Menu = "menu",
        Relic = "relic",
        Potion = "potion",
        From = "from",
        Rarity = "rarity",
        Pick = "pick",
        Among = "among",
        Side = "side",
        Event = "event",
        Holds = "holds",
Ahead = "ahead",
    }
}

/// The value of each [`EffectField`]. Those that an op does not have mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arguments {
    pub status: StatusId,
    pub card: CardId,
    pub pile: Pile,
    pub cards: SelectorId,
    pub enemy: EnemyId,
    /// This names a move, a counter, a group or a signal.
    pub name: Name,
    pub lasts: Lasts,
    pub raw: bool,
    pub upgraded: bool,
    pub resource: ResourceId,
    pub zone: ZoneId,
    pub menu: MenuId,
    pub relic: Option<RelicId>,
    pub potion: Option<PotionId>,
    pub from: PoolId,
    pub rarity: Option<Name>,
    pub pick: Option<Pick>,
    pub among: u16,
    pub side: Option<FightSide>,
    pub event: Option<HookEvent>,
    pub holds: bool,
    pub ahead: bool,
    /// The effect says whom it reaches, where it could have left that to its op.
    pub names_a_target: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Fixed(i32),
    /// The formula `stacks`, which nearly every status has, without the cost of being one.
    Stacks,
    Formula(FormulaId),
}

impl Amount {
    #[inline]
    pub fn fixed(self) -> Option<i32> {
        if let Self::Fixed(amount) = self {
            Some(amount)
        } else {
            None
        }
    }
}

#[derive(Clone)]
pub struct Selector {
    pub place: Place,
    /// The named pool that the place `pool` stands for.
    pub from: Option<PoolId>,
    /// If not 0, only so many cards from the top are looked at.
    pub depth: usize,
    pub filter: Filter,
    pub when: Option<ConditionId>,
    /// If not 0, only so many of those that fit are looked at, taken at random.
    pub among: usize,
    pub pick: Pick,
    pub count: Amount,
}

impl Selector {
    /// Whether it looks at every card of its place.
    #[inline]
    pub fn is_unfiltered(&self) -> bool {
        self.filter.is_empty() && self.when.is_none() && self.depth == 0 && self.among == 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Filter {
    pub kind: Option<Name>,
    pub rarity: Option<Name>,
    pub tag: Option<Name>,
    pub key: Option<Name>,
}

impl Filter {
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn admits(&self, card: &CardDef) -> bool {
        self.kind.is_none_or(|kind| kind == card.kind)
            && self.rarity.is_none_or(|rarity| rarity == card.rarity)
            && self.tag.is_none_or(|tag| card.tags.contains(&tag))
            && self.key.is_none_or(|key| key == card.key)
    }
}

/// A word of a formula, with whatever stood in its brackets. Its definition says which of the
/// fields after `whose` it uses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Subject {
    /// Its place in the list of all subjects.
    pub(in crate::engine) def: u8,
    pub whose: Whose,
    pub status: StatusId,
    pub name: Name,
    /// A keyword's place among its options.
    pub option: u8,
    pub place: Place,
    pub filter: Filter,
}

keywords! {
    /// Which fighters a subject speaks of.
    #[derive(Default)]
    Whose {
        #[default]
        Doer = "self",
        Target = "target",
        Player = "player",
        /// Any on the other side.
        Enemy = "enemy",
        /// Any of the others on the doer's side.
        Ally = "ally",
    }
}
