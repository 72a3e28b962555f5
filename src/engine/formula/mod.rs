//! Formulas and conditions: whole-number arithmetic over a game's subjects, and tests on them.

mod condition;
mod english;

pub use condition::{Bound, Comparison, Condition, Reading};
pub use english::{Phrasing, denied};

/// No step of a formula may go beyond this, either way.
pub const LIMIT: i32 = 1_000_000_000;

#[derive(Clone)]
pub enum Formula<S> {
    Number(i32),
    Subject(S),
    Apply(Operator, Box<[Formula<S>; 2]>),
    If(Box<Condition<S>>, Box<[Formula<S>; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Remainder,
    Min,
    Max,
    Roll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("divides by zero")]
    DivisionByZero,
    #[error("goes beyond the limit of 1,000,000,000")]
    Overflow,
}

/// What a game knows at the moment that something is worked out.
pub trait Facts<S> {
    fn read(&mut self, subject: &S) -> i32;

    /// Whether any of the fighters that `subject` speaks of passes `test`. It may speak of none.
    fn any(&mut self, subject: &S, test: impl Fn(Reading) -> bool) -> bool;

    /// Both ends included, and `least` is not above `most`.
    fn roll(&mut self, least: i32, most: i32) -> i32;
}

impl<S> Formula<S> {
    pub fn evaluate(&self, facts: &mut impl Facts<S>) -> Result<i32, Fault> {
        let (operator, a, b) = match self {
            Self::Number(number) => return Ok(*number),
            Self::Subject(subject) => return Ok(facts.read(subject)),
            Self::If(condition, branches) => {
                return branches[usize::from(!condition.holds(facts)?)].evaluate(facts);
            }
            Self::Apply(operator, operands) => (
                operator,
                operands[0].evaluate(facts)?,
                operands[1].evaluate(facts)?,
            ),
        };
        let x = i64::from(a);
        let y = i64::from(b);
        let quotient = || (x * y.signum()).div_euclid(y.abs());
        let result = match operator {
            Operator::Divide | Operator::Remainder if y == 0 => return Err(Fault::DivisionByZero),
            Operator::Add => x + y,
            Operator::Subtract => x - y,
            Operator::Multiply => x * y,
            Operator::Divide => quotient(),
            Operator::Remainder => x - y * quotient(),
            Operator::Min => x.min(y),
            Operator::Max => x.max(y),
            Operator::Roll => facts.roll(a.min(b), a.max(b)).into(),
        };
        if result.abs() > LIMIT.into() {
            Err(Fault::Overflow)
        } else {
            Ok(result as i32)
        }
    }

    /// Returns this formula with each subject turned into another kind. `None` if any cannot be.
    pub fn resolve<T>(&self, resolve: &mut impl FnMut(&S) -> Option<T>) -> Option<Formula<T>> {
        Some(match self {
            Self::Number(number) => Formula::Number(*number),
            Self::Subject(subject) => Formula::Subject(resolve(subject)?),
            Self::Apply(operator, both) => Formula::Apply(
                *operator,
                Box::new([both[0].resolve(resolve)?, both[1].resolve(resolve)?]),
            ),
            Self::If(condition, both) => Formula::If(
                Box::new(condition.resolve(resolve)?),
                Box::new([both[0].resolve(resolve)?, both[1].resolve(resolve)?]),
            ),
        })
    }
}
