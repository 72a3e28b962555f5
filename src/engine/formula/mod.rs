//! Formulas and conditions: whole-number arithmetic over a game's subjects, and tests on them.

mod compile;
mod condition;
mod english;
mod expression;

pub use compile::Known;
pub use condition::{Bound, Comparison, Condition};
pub use english::{Phrasing, denied};
pub use expression::{Expression, Facts, Reading, Span};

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

impl<S> Formula<S> {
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
