//! Tests on a game's subjects, and groups of them.

use super::Formula;

#[derive(Clone)]
pub enum Condition<S> {
    All(Vec<Condition<S>>),
    Any(Vec<Condition<S>>),
    Not(Box<Condition<S>>),
    /// The subject is not 0.
    Is(S),
    /// One value is within all the bounds.
    Test(Formula<S>, Vec<(Comparison, Bound<S>)>),
}

#[derive(Clone)]
pub enum Bound<S> {
    Amount(Formula<S>),
    Percent(i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Below,
    Above,
    Is,
    AtLeast,
    AtMost,
    /// No comparison, but the distance that a count of what is nearby reaches.
    Cells,
}

impl Comparison {
    pub const ALL: [Self; 6] = [
        Self::Below,
        Self::Above,
        Self::Is,
        Self::AtLeast,
        Self::AtMost,
        Self::Cells,
    ];

    pub fn key(self) -> &'static str {
        ["below", "above", "is", "atLeast", "atMost", "cells"][self as usize]
    }

    pub fn sign(self) -> &'static str {
        ["<", ">", "is", ">=", "<=", "cells"][self as usize]
    }

    pub fn in_words(self) -> &'static str {
        ["below", "above", "is", "at least", "at most", "cells"][self as usize]
    }

    /// The least and the most that a value may be, before any comparison.
    pub(super) const ANYTHING: (i64, i64) = (i64::MIN, i64::MAX);

    /// What is left of those once the value must compare so with `bound`.
    #[inline]
    pub(super) fn narrow(self, (least, most): (i64, i64), bound: i64) -> (i64, i64) {
        match self {
            Self::Below => (least, most.min(bound - 1)),
            Self::Above => (least.max(bound + 1), most),
            Self::Is => (least.max(bound), most.min(bound)),
            Self::AtLeast => (least.max(bound), most),
            Self::AtMost => (least, most.min(bound)),
            Self::Cells => (least, most),
        }
    }
}

impl<S> Condition<S> {
    /// Returns this condition with each subject turned into another kind. `None` if any cannot be.
    pub fn resolve<T>(&self, resolve: &mut impl FnMut(&S) -> Option<T>) -> Option<Condition<T>> {
        Some(match self {
            Self::All(parts) => Condition::All(
                parts
                    .iter()
                    .map(|part| part.resolve(resolve))
                    .collect::<Option<_>>()?,
            ),
            Self::Any(parts) => Condition::Any(
                parts
                    .iter()
                    .map(|part| part.resolve(resolve))
                    .collect::<Option<_>>()?,
            ),
            Self::Not(inner) => Condition::Not(Box::new(inner.resolve(resolve)?)),
            Self::Is(subject) => Condition::Is(resolve(subject)?),
            Self::Test(tested, bounds) => {
                let tested = tested.resolve(resolve)?;
                let bounds = bounds.iter().map(|(comparison, bound)| match bound {
                    Bound::Amount(amount) => {
                        Some((*comparison, Bound::Amount(amount.resolve(resolve)?)))
                    }
                    Bound::Percent(percent) => Some((*comparison, Bound::Percent(*percent))),
                });
                Condition::Test(tested, bounds.collect::<Option<_>>()?)
            }
        })
    }
}
