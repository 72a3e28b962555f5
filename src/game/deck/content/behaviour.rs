//! What a row does by being there: its hooks and its modifiers.

use super::{Amount, ConditionId, Effect};
use crate::game::deck::vocabulary::{How, Moment, Quantity, Scope};

#[derive(Clone, Default)]
pub struct Behaviour {
    pub hooks: Vec<Hook>,
    pub modifiers: Vec<Modifier>,
    pub interests: Interests,
}

impl Behaviour {
    pub fn new(hooks: Vec<Hook>, modifiers: Vec<Modifier>) -> Self {
        let moments = hooks.iter().map(|hook| Interests::hook(hook.on));
        let interests =
            moments.chain(modifiers.iter().map(|modifier| Interests::modifier(modifier.of))).collect();
        Self { hooks, modifiers, interests }
    }
}

#[derive(Clone)]
pub struct Hook {
    pub on: Moment,
    /// Only a card's hook has one, and not if it answers what happens to that card itself.
    pub scope: Option<Scope>,
    pub when: Option<ConditionId>,
    pub effects: Vec<Effect>,
}

#[derive(Clone)]
pub struct Modifier {
    pub of: Quantity,
    pub how: How,
    pub amount: Amount,
    pub when: Option<ConditionId>,
    /// What happens each time that it really applies.
    pub effects: Vec<Effect>,
}

/// The moments and quantities that something has a say in, so that the engine can skip the rest in one test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interests(u64);

impl Interests {
    const fn bit(group: u32, index: u32) -> Self {
        Self(1 << (group + index))
    }

    pub const fn hook(moment: Moment) -> Self {
        Self::bit(0, moment as u32)
    }

    pub const fn modifier(quantity: Quantity) -> Self {
        Self::bit(32, quantity as u32)
    }

    /// Whatever makes the cost of a card, or whether it can be played, worth a second look.
    pub const PRICING: Self =
        Self(Self::modifier(Quantity::CardCost).0 | Self::modifier(Quantity::CardPlayable).0);

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl std::ops::BitOr for Interests {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Interests> for Interests {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::default(), std::ops::BitOr::bitor)
    }
}
