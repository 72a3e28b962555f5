//! The nine statuses, as data: the engine knows none of them by name.

use super::content::{
    Amount, Change, Does, Effect, Hook, Interests, Label, Modifier, Moment, Quantity, StatusDef, StatusId,
};
use super::vocabulary::Target;
use crate::game::{Keyword, keywords};
use crate::table::words::label;

keywords! {
    /// Hooks fire in this order.
    Status {
        Strength = "strength",
        Dexterity = "dexterity",
        Vulnerable = "vulnerable",
        Weak = "weak",
        Frail = "frail",
        Poison = "poison",
        Thorns = "thorns",
        Metallicize = "metallicize",
        Ritual = "ritual",
    }
}

impl Status {
    pub fn id(self) -> StatusId {
        StatusId(self as u16)
    }

    pub fn is_debuff(self) -> bool {
        matches!(self, Self::Vulnerable | Self::Weak | Self::Frail | Self::Poison)
    }

    fn help(self) -> &'static str {
        match self {
            Self::Strength => "Adds to every hit.",
            Self::Dexterity => "Adds to every block gained.",
            Self::Vulnerable => "Takes 50% more from hits. Loses 1 at the end of its owner's turn.",
            Self::Weak => "Hits for 25% less. Loses 1 at the end of its owner's turn.",
            Self::Frail => "Gains 25% less block. Loses 1 at the end of its owner's turn.",
            Self::Poison => "Costs this much HP at the start of its owner's turn, then loses 1.",
            Self::Thorns => "Whoever hits its owner takes this much damage.",
            Self::Metallicize => "Gives this much block at the end of its owner's turn.",
            Self::Ritual => "Gives this much strength at the end of its owner's turn.",
        }
    }

    fn modifier(self) -> Option<Modifier> {
        let (of, change) = match self {
            Self::Strength => (Quantity::HitDealt, Change::Add(Amount::Stacks)),
            Self::Dexterity => (Quantity::BlockGained, Change::Add(Amount::Stacks)),
            Self::Vulnerable => (Quantity::HitTaken, Change::Percent(150)),
            Self::Weak => (Quantity::HitDealt, Change::Percent(75)),
            Self::Frail => (Quantity::BlockGained, Change::Percent(75)),
            _ => return None,
        };
        Some(Modifier { of, change })
    }

    fn hook(self) -> Option<Hook> {
        let (on, does, target) = match self {
            Self::Poison => (Moment::Upkeep, Does::LoseHp, Target::Doer),
            Self::Thorns => (Moment::Attacked, Does::RawDamage, Target::Opponent),
            Self::Metallicize => (Moment::TurnEnd, Does::RawBlock, Target::Doer),
            Self::Ritual => (Moment::TurnEnd, Does::Apply(Self::Strength.id()), Target::Doer),
            _ => return None,
        };
        Some(Hook { on, effects: vec![Effect { does, amount: Amount::Stacks, times: 1, target }] })
    }

    pub fn definition(self) -> StatusDef {
        let runs_down = match self {
            Self::Vulnerable | Self::Weak | Self::Frail => Some(Moment::TurnEnd),
            Self::Poison => Some(Moment::Upkeep),
            _ => None,
        };
        let (modifiers, hooks) = (Vec::from_iter(self.modifier()), Vec::from_iter(self.hook()));
        let interests = (modifiers.iter().map(|modifier| Interests::modifier(modifier.of)))
            .chain(hooks.iter().map(|hook| Interests::hook(hook.on)))
            .chain(runs_down.map(|_| Interests::RUNS_DOWN))
            .collect();
        StatusDef {
            label: Label { id: self.name().into(), name: label(self.name()).into(), ..Label::default() },
            help: self.help().into(),
            debuff: self.is_debuff(),
            signed: matches!(self, Self::Strength | Self::Dexterity),
            runs_down,
            modifiers,
            hooks,
            interests,
        }
    }
}
