//! Tests on a game's subjects, and groups of them.

use smallvec::SmallVec;

use super::{Facts, Fault, Formula};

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

    fn holds(self, value: i64, bound: i64) -> bool {
        match self {
            Self::Below => value < bound,
            Self::Above => value > bound,
            Self::Is => value == bound,
            Self::AtLeast => value >= bound,
            Self::AtMost => value <= bound,
            Self::Cells => true,
        }
    }
}

/// A subject's value for one fighter.
#[derive(Clone, Copy)]
pub struct Reading {
    pub value: i32,
    /// What 100% of it is.
    pub whole: i32,
}

impl From<i32> for Reading {
    fn from(value: i32) -> Self {
        Self { value, whole: 0 }
    }
}

impl<S> Condition<S> {
    pub fn holds(&self, facts: &mut impl Facts<S>) -> Result<bool, Fault> {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                let decisive = matches!(self, Self::Any(_));
                for part in parts {
                    if part.holds(facts)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
            Self::Not(inner) => Ok(!inner.holds(facts)?),
            Self::Is(subject) => Ok(facts.any(subject, |reading| reading.value != 0)),
            Self::Test(tested, bounds) => Self::test(tested, bounds, facts),
        }
    }

    fn test(
        tested: &Formula<S>,
        bounds: &[(Comparison, Bound<S>)],
        facts: &mut impl Facts<S>,
    ) -> Result<bool, Fault> {
        let mut limits = SmallVec::<[i64; 2]>::new();
        for (_, bound) in bounds {
            limits.push(match bound {
                Bound::Amount(amount) => amount.evaluate(facts)?.into(),
                Bound::Percent(percent) => (*percent).into(),
            });
        }
        let within = |Reading { value, whole }| {
            bounds
                .iter()
                .zip(&limits)
                .all(|((comparison, bound), limit)| match bound {
                    Bound::Amount(_) => comparison.holds(value.into(), *limit),
                    Bound::Percent(_) => {
                        comparison.holds(100 * i64::from(value), limit * i64::from(whole))
                    }
                })
        };
        Ok(match tested {
            Formula::Subject(subject) => facts.any(subject, within),
            formula => within(formula.evaluate(facts)?.into()),
        })
    }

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
