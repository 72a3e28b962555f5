//! A fighter's steady modifiers of hits and block, kept summed up, since hits are many and the
//! statuses behind them change less often.

use crate::engine::content::{CounterSet, Interests, Quantity, StatusDef, Steady};
use crate::engine::pieces::NUMBER_LIMIT;

/// What a fighter's modifiers of one quantity come to, unless one of these counters is set.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Scale {
    add: i32,
    percent: u32,
    unless: CounterSet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scales([Scale; SCALED.len()]);

const SCALED: [Quantity; 3] = [
    Quantity::HitDealt,
    Quantity::HitTaken,
    Quantity::BlockGained,
];
const ANY_SCALED: Interests = Interests::of(&[], &SCALED);

/// With no percentage above this, no product overflows.
const MOST_PERCENT: i32 = 10_000;

impl Scale {
    const NEUTRAL: Self = Self {
        add: 0,
        percent: 100,
        unless: CounterSet::NONE,
    };
    /// Some modifier has to be worked out each time.
    const UNKNOWN: Self = Self {
        unless: CounterSet::ALWAYS,
        ..Self::NEUTRAL
    };

    #[inline(always)]
    fn with(self, steady: Steady, stacks: i32) -> Option<Self> {
        match steady {
            _ if self.unless == CounterSet::ALWAYS => None,
            Steady::AddsStacks => Some(Self {
                add: self.add.checked_add(stacks)?,
                ..self
            }),
            Steady::Percent(usual) if self.percent == 100 => Some(Self {
                add: self.add,
                percent: (0..=MOST_PERCENT)
                    .contains(&usual.value)
                    .then_some(usual.value as u32)?,
                unless: self.unless.union(usual.unless),
            }),
            Steady::Percent(_) | Steady::Not => None,
        }
    }
}

impl Default for Scales {
    fn default() -> Self {
        Self([Scale::NEUTRAL; SCALED.len()])
    }
}

impl Scales {
    /// Takes in a status that has just started.
    #[inline(always)]
    pub fn take_status(&mut self, status: &StatusDef, stacks: i32) {
        let interests = status.behaviour.interests;
        if !interests.meet(ANY_SCALED) {
            return;
        }
        for (scale, quantity) in self.0.iter_mut().zip(SCALED) {
            if interests.modifies(quantity) {
                *scale = scale.with(status.steady, stacks).unwrap_or(Scale::UNKNOWN);
            }
        }
    }

    /// Takes in a change in the stacks of a status that was there, and still is.
    #[inline(always)]
    pub fn take_change(&mut self, status: &StatusDef, change: i32) {
        if matches!(status.steady, Steady::AddsStacks) {
            self.take_status(status, change);
        }
    }

    /// Takes in modifiers that are no status's, and so are never steady.
    #[inline(always)]
    pub fn take_others(&mut self, interests: Interests) {
        if !interests.meet(ANY_SCALED) {
            return;
        }
        for (scale, quantity) in self.0.iter_mut().zip(SCALED) {
            if interests.modifies(quantity) {
                *scale = Scale::UNKNOWN;
            }
        }
    }

    /// `None` if it has to be worked out.
    #[inline(always)]
    pub fn block_size(&self, amount: i32, set: CounterSet) -> Option<i32> {
        let [_, _, gained] = &self.0;
        let total = (i64::from(amount) + i64::from(gained.add)).max(0) as u64;
        let size = total * u64::from(gained.percent) / 100;
        (!gained.unless.meets(set)).then_some(size.min(NUMBER_LIMIT as u64) as i32)
    }

    /// The size of a hit on a fighter with the scales `victim`. `None` if it has to be worked out.
    #[inline(always)]
    pub fn hit_size(&self, victim: &Self, amount: i32, set: CounterSet) -> Option<i32> {
        let ([dealt, _, _], [_, taken, _]) = (&self.0, &victim.0);
        if dealt.unless.union(taken.unless).meets(set) {
            return None;
        }
        let total = i64::from(amount) + i64::from(dealt.add) + i64::from(taken.add);
        let size = total.max(0) as u64 * u64::from(dealt.percent * taken.percent) / (100 * 100);
        Some(size.min(NUMBER_LIMIT as u64) as i32)
    }
}
