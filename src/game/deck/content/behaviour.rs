//! What a row does by being there: its hooks and its modifiers.

use super::{Amount, ConditionId, Effect};
use crate::game::deck::vocabulary::{How, Moment, Quantity, Scope};

#[derive(Clone, Default)]
pub struct Behaviour {
    pub hooks: Vec<Hook>,
    pub modifiers: Vec<Modifier>,
    pub interests: Interests,
    /// What its modifiers do to each of [`Scale::QUANTITIES`], whatever its stacks, and what each stack adds.
    pub scales: [Scale; 3],
    pub per_stack: [i32; 3],
}

/// Modifiers that only add and take percentages, summed up, so that a hit need not go through them one by one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub add: i32,
    /// In parts of [`Self::ONE`], or below zero if the modifiers cannot be summed up so.
    pub factor: i32,
}

impl Default for Scale {
    fn default() -> Self {
        Self { add: 0, factor: Self::ONE }
    }
}

impl Scale {
    pub const QUANTITIES: [Quantity; 3] = [Quantity::HitDealt, Quantity::HitTaken, Quantity::BlockGained];
    pub const ONE: i32 = 10_000;
    const INTRICATE: Self = Self { add: 0, factor: -1 };

    /// Only where that is exact, and small enough that applying two cannot overflow.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        let (add, product) =
            (self.add.checked_add(other.add), i64::from(self.factor) * i64::from(other.factor));
        let one = i64::from(Self::ONE);
        match add {
            Some(add)
                if self.factor | other.factor >= 0 && product % one == 0 && product <= 3 * one * one =>
            {
                Self { add, factor: (product / one) as i32 }
            }
            _ => Self::INTRICATE,
        }
    }

    #[inline(always)]
    pub fn plus(self, per_stack: i32, stacks: i32) -> Self {
        per_stack
            .checked_mul(stacks)
            .and_then(|more| self.add.checked_add(more))
            .map_or(Self::INTRICATE, |add| Self { add, ..self })
    }

    fn of(modifier: &Modifier) -> Self {
        match (modifier.how, modifier.amount) {
            _ if modifier.when.is_some() || !modifier.effects.is_empty() => Self::INTRICATE,
            (How::Add, Amount::Stacks) => Self::default(),
            (How::Add, Amount::Fixed(add)) => Self { add, ..Self::default() },
            (How::Percent, Amount::Fixed(percent @ 0..=300)) => Self { add: 0, factor: percent * 100 },
            _ => Self::INTRICATE,
        }
    }
}

impl Behaviour {
    pub fn new(hooks: Vec<Hook>, modifiers: Vec<Modifier>) -> Self {
        let moments = hooks.iter().map(|hook| Interests::hook(hook.on));
        let interests =
            moments.chain(modifiers.iter().map(|modifier| Interests::modifier(modifier.of))).collect();
        let of = |quantity| modifiers.iter().filter(move |modifier| modifier.of == quantity);
        let scales =
            Scale::QUANTITIES.map(|quantity| of(quantity).map(Scale::of).fold(Scale::default(), Scale::and));
        let per_stack = Scale::QUANTITIES.map(|quantity| {
            of(quantity).filter(|each| (each.how, each.amount) == (How::Add, Amount::Stacks)).count() as i32
        });
        Self { hooks, modifiers, interests, scales, per_stack }
    }

    /// Counts a status in, or more of it, as it goes from `before` stacks to `stacks`. Other rows have 0 of
    /// both.
    #[inline(always)]
    pub fn scale(&self, scales: &mut [Scale; 3], before: i32, stacks: i32) {
        for (at, scale) in scales.iter_mut().enumerate() {
            if before == 0 && self.scales[at] != Scale::default() {
                *scale = scale.and(self.scales[at]);
            }
            if self.per_stack[at] != 0 {
                *scale = scale.plus(self.per_stack[at], stacks - before);
            }
        }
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

    pub const fn of(mut moments: &[Moment], mut quantities: &[Quantity]) -> Self {
        let mut bits = 0;
        while let [moment, rest @ ..] = moments {
            (bits, moments) = (bits | Self::hook(*moment).0, rest);
        }
        while let [quantity, rest @ ..] = quantities {
            (bits, quantities) = (bits | Self::modifier(*quantity).0, rest);
        }
        Self(bits)
    }

    /// Whatever makes the cost of a card, or whether it can be played, worth a second look.
    pub const PRICING: Self = Self::of(&[], &[Quantity::CardCost, Quantity::CardPlayable]);
    pub const SCALING: Self = Self::of(&[], &Scale::QUANTITIES);

    #[inline(always)]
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
