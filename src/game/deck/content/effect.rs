//! Effects, and the cards that they select.

use super::{CardId, ConditionId, EnemyId, FormulaId, Name, SelectorId, StatusId};
use crate::game::deck::vocabulary::{CardType, Lasts, Pick, Pile, Place, Rarity, Target};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub does: Does,
    pub amount: Amount,
    pub times: Amount,
    pub target: Target,
    pub when: Option<ConditionId>,
    /// Nothing in its list has a formula or a condition, so nothing has to be worked out or remembered.
    pub plain: bool,
    pub shortcut: Shortcut,
}

/// The commonest effects, which land once on one fighter with a plain amount.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    None,
    Hit,
    Block,
    Gain(StatusId),
    Inflict(StatusId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Does {
    Hit,
    /// Damage that block absorbs, but that nothing modifies or answers as a hit.
    RawDamage,
    Block,
    /// Block that nothing modifies.
    RawBlock,
    Apply(StatusId),
    Draw,
    Energy,
    Heal,
    LoseHp,
    AddCard(CardId, Pile),
    Gold,
    MaxHp,
    ToCards(SelectorId, CardOp),
    Var(VarChange),
    Summon(EnemyId),
    Flee,
    SetMove(Name),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CardOp {
    Move(Pile),
    Copy { pile: Pile, upgraded: bool },
    Upgrade(Lasts),
    SetCost(Lasts),
    Retain,
    Play,
    Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VarChange {
    pub var: Name,
    pub adds: bool,
    pub lasts: Lasts,
    /// It is kept on the card or the relic that does it, and not on a fighter.
    pub own: bool,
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
        if let Self::Fixed(amount) = self { Some(amount) } else { None }
    }
}

impl Effect {
    pub fn new(does: Does, amount: i32, target: Target) -> Self {
        let (amount, times) = (Amount::Fixed(amount), Amount::Fixed(1));
        Self { does, amount, times, target, when: None, plain: false, shortcut: Shortcut::None }.made_plain()
    }

    /// For one whose whole list has no formula and no condition.
    pub fn made_plain(self) -> Self {
        let shortcut = match (self.does, self.target) {
            _ if self.times != Amount::Fixed(1) => Shortcut::None,
            (Does::Hit, Target::Opponent) => Shortcut::Hit,
            (Does::Block, Target::Doer) => Shortcut::Block,
            (Does::Apply(status), Target::Doer) => Shortcut::Gain(status),
            (Does::Apply(status), Target::Opponent) => Shortcut::Inflict(status),
            _ => Shortcut::None,
        };
        Self { plain: true, shortcut, ..self }
    }
}

pub struct Selector {
    pub place: Place,
    pub filter: Filter,
    pub when: Option<ConditionId>,
    /// If not 0, only so many of those that fit are looked at, taken at random.
    pub among: usize,
    pub pick: Pick,
    pub count: Amount,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Filter {
    pub kind: Option<CardType>,
    pub rarity: Option<Rarity>,
    pub tag: Option<Name>,
    pub family: Option<Name>,
}

impl Filter {
    pub fn admits(&self, card: &super::CardDef) -> bool {
        self.kind.is_none_or(|kind| kind == card.kind)
            && self.rarity.is_none_or(|rarity| Some(rarity) == card.known_rarity)
            && self.tag.is_none_or(|tag| card.tags.contains(&tag))
            && self.family.is_none_or(|family| family == card.family)
    }
}

/// The kinds of effect that text and intents tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Damage,
    Block,
    Other,
}

impl Does {
    pub fn family(self) -> Family {
        match self {
            Self::Hit | Self::RawDamage => Family::Damage,
            Self::Block | Self::RawBlock => Family::Block,
            _ => Family::Other,
        }
    }
}
