//! A formula or a condition in the form that is worked out. A condition comes to 1 or 0.

use super::{Comparison, Fault, LIMIT, Operator};

/// What a game knows at the moment that something is worked out.
pub trait Facts<S> {
    fn read(&mut self, subject: &S) -> i32;

    /// Whether any of the fighters that `subject` speaks of passes `test`. It may speak of none.
    fn any(&mut self, subject: &S, test: impl Fn(Reading) -> bool) -> bool;

    /// Both ends included, and `least` is not above `most`.
    fn roll(&mut self, least: i32, most: i32) -> i32;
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

// A tag of its own is read in one step, which one hidden among the fields is not.
#[derive(Clone)]
#[repr(u8)]
pub enum Expression<S> {
    Number(i32),
    Read(S),
    /// The subject is within the span, for any fighter that it speaks of. With `false`, for none.
    Has(S, Span, bool),
    Within(Box<Self>, Span),
    Apply(Operator, Box<[Self; 2]>),
    If(Box<[Self; 3]>),
    All(Vec<Self>),
    Any(Vec<Self>),
    Test(Box<Test<S>>),
}

/// A test whose bounds are not known beforehand.
#[derive(Clone)]
pub struct Test<S> {
    pub(super) tested: Tested<S>,
    pub(super) bounds: Vec<(Comparison, Expression<S>)>,
    pub(super) percentages: Vec<(Comparison, i32)>,
}

#[derive(Clone)]
pub(super) enum Tested<S> {
    AnyOf(S),
    Value(Expression<S>),
}

/// A run of numbers. It may wrap around, and so be everything but one.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    first: i32,
    width: u32,
}

impl Span {
    pub const ANYTHING: Self = Self {
        first: 0,
        width: u32::MAX,
    };
    pub(super) const ZERO: Self = Self { first: 0, width: 0 };
    pub(super) const NOT_ZERO: Self = Self {
        first: 1,
        width: u32::MAX - 1,
    };

    /// `None` if nothing lies between them.
    pub(super) fn between(least: i64, most: i64) -> Option<Self> {
        let first = i32::try_from(least.max(i32::MIN.into())).ok()?;
        let width = u32::try_from(most.min(i32::MAX.into()) - i64::from(first)).ok()?;
        Some(Self { first, width })
    }

    /// All other numbers. `None` if there are none.
    pub(super) fn outside(self) -> Option<Self> {
        Some(Self {
            first: self.first.wrapping_add_unsigned(self.width).wrapping_add(1),
            width: (u32::MAX - 1).checked_sub(self.width)?,
        })
    }

    #[inline]
    pub fn contains(self, value: i32) -> bool {
        value.wrapping_sub(self.first).cast_unsigned() <= self.width
    }
}

impl<S> Expression<S> {
    /// The leaves are worked out in place, since a call would cost more than they do.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn evaluate(&self, facts: &mut impl Facts<S>) -> Result<i32, Fault> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Read(subject) => Ok(facts.read(subject)),
            Self::Apply(operator, operands) => operator.join_apart(operands, facts),
            _ => self.combine(facts),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn holds(&self, facts: &mut impl Facts<S>) -> Result<bool, Fault> {
        match self {
            Self::Has(subject, span, wanted) => Ok(has(subject, *span, facts) == *wanted),
            Self::Within(value, span) => value.is_within(*span, facts),
            Self::All(parts) => all_hold(parts, facts),
            Self::Test(test) => test.holds(facts),
            _ => Ok(self.combine(facts)? != 0),
        }
    }

    #[inline(never)]
    fn is_within(&self, span: Span, facts: &mut impl Facts<S>) -> Result<bool, Fault> {
        Ok(span.contains(match self {
            Self::Apply(operator, operands) => operator.join(operands, facts)?,
            Self::Test(test) => test.holds(facts)?.into(),
            _ => self.combine(facts)?,
        }))
    }

    #[inline(never)]
    fn combine(&self, facts: &mut impl Facts<S>) -> Result<i32, Fault> {
        Ok(match self {
            Self::Number(number) => *number,
            Self::Read(subject) => facts.read(subject),
            Self::Has(subject, span, wanted) => (has(subject, *span, facts) == *wanted).into(),
            Self::Within(value, span) => value.is_within(*span, facts)?.into(),
            Self::Apply(operator, operands) => operator.join_apart(operands, facts)?,
            Self::If(parts) => parts[if parts[0].holds(facts)? { 1 } else { 2 }].evaluate(facts)?,
            Self::All(parts) => all_hold(parts, facts)?.into(),
            Self::Any(parts) => {
                for part in parts {
                    if part.holds(facts)? {
                        return Ok(1);
                    }
                }
                0
            }
            Self::Test(test) => test.holds(facts)?.into(),
        })
    }

    /// Its value, if nothing that happens can change it.
    #[inline]
    pub fn constant(&self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Both ends, if it is nothing but a roll between two numbers.
    #[inline]
    pub fn plain_roll(&self) -> Option<(i32, i32)> {
        let Self::Apply(Operator::Roll, ends) = self else {
            return None;
        };
        let (a, b) = (ends[0].constant()?, ends[1].constant()?);
        Some((a.min(b), a.max(b)))
    }

    pub fn rolls(&self) -> bool {
        self.has_an_operator(|operator| operator == Operator::Roll)
    }

    pub(super) fn calculates(&self) -> bool {
        self.has_an_operator(|_| true)
    }

    fn has_an_operator(&self, is_it: fn(Operator) -> bool) -> bool {
        let has_one = |part: &Self| part.has_an_operator(is_it);
        match self {
            Self::Number(_) | Self::Read(_) | Self::Has(..) => false,
            Self::Within(value, _) => has_one(value),
            Self::Apply(operator, parts) => is_it(*operator) || parts.iter().any(has_one),
            Self::If(parts) => parts.iter().any(has_one),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(has_one),
            Self::Test(test) => {
                test.bounds.iter().any(|(_, bound)| has_one(bound))
                    || matches!(&test.tested, Tested::Value(value) if has_one(value))
            }
        }
    }
}

#[inline(never)]
fn all_hold<S>(parts: &[Expression<S>], facts: &mut impl Facts<S>) -> Result<bool, Fault> {
    for part in parts {
        if !part.holds(facts)? {
            return Ok(false);
        }
    }
    Ok(true)
}

#[inline(always)]
fn has<S>(subject: &S, span: Span, facts: &mut impl Facts<S>) -> bool {
    facts.any(subject, move |reading| span.contains(reading.value))
}

impl<S> Test<S> {
    #[inline(never)]
    fn holds(&self, facts: &mut impl Facts<S>) -> Result<bool, Fault> {
        let mut allowed = Comparison::ANYTHING;
        for (comparison, bound) in &self.bounds {
            allowed = comparison.narrow(allowed, bound.evaluate(facts)?.into());
        }
        if let (Tested::AnyOf(subject), []) = (&self.tested, &self.percentages[..]) {
            let span = Span::between(allowed.0, allowed.1);
            return Ok(span.is_some_and(|span| has(subject, span, facts)));
        }
        let passes = |Reading { value, whole }| {
            let is_a_fitting_part = |(comparison, percent): &(Comparison, i32)| {
                let bound = i64::from(*percent) * i64::from(whole);
                let (least, most) = comparison.narrow(Comparison::ANYTHING, bound);
                (least..=most).contains(&(100 * i64::from(value)))
            };
            (allowed.0..=allowed.1).contains(&value.into())
                && self.percentages.iter().all(is_a_fitting_part)
        };
        Ok(match &self.tested {
            Tested::AnyOf(subject) => facts.any(subject, passes),
            Tested::Value(value) => passes(value.evaluate(facts)?.into()),
        })
    }
}

impl Operator {
    #[inline(never)]
    fn join_apart<S>(
        self,
        operands: &[Expression<S>; 2],
        facts: &mut impl Facts<S>,
    ) -> Result<i32, Fault> {
        self.join(operands, facts)
    }

    #[inline(always)]
    fn join<S>(self, [a, b]: &[Expression<S>; 2], facts: &mut impl Facts<S>) -> Result<i32, Fault> {
        let (a, b) = (a.evaluate(facts)?, b.evaluate(facts)?);
        self.apply(a, b, |least, most| facts.roll(least, most))
    }

    #[inline(always)]
    pub(super) fn apply(
        self,
        a: i32,
        b: i32,
        roll: impl FnOnce(i32, i32) -> i32,
    ) -> Result<i32, Fault> {
        let x = i64::from(a);
        let y = i64::from(b);
        let quotient = || (x * y.signum()).div_euclid(y.abs());
        let result = match self {
            Self::Remainder if b > 0 => return Ok(a.rem_euclid(b)),
            Self::Divide | Self::Remainder if y == 0 => return Err(Fault::DivisionByZero),
            Self::Add => x + y,
            Self::Subtract => x - y,
            Self::Multiply => x * y,
            Self::Divide => quotient(),
            Self::Remainder => x - y * quotient(),
            Self::Min => x.min(y),
            Self::Max => x.max(y),
            Self::Roll => roll(a.min(b), a.max(b)).into(),
        };
        if (-i64::from(LIMIT)..=LIMIT.into()).contains(&result) {
            Ok(result as i32)
        } else {
            Err(Fault::Overflow)
        }
    }
}
