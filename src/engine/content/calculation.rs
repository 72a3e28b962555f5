//! Formulas and conditions, as they were written and as they are worked out.

use smol_str::SmolStr;

use super::{ConditionId, Content, FormulaId, Subject};
use crate::engine::formula::Expression;

#[derive(Clone)]
pub struct Written<T> {
    pub line: SmolStr,
    pub parsed: T,
    pub calculation: Calculation,
}

#[derive(Clone)]
pub struct Calculation {
    pub expression: Expression<Subject>,
    pub rolls: bool,
    /// What a fault in it is blamed on.
    pub line: LineId,
}

impl Calculation {
    pub fn new(expression: Expression<Subject>, line: LineId) -> Self {
        Self {
            rolls: expression.rolls(),
            expression,
            line,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineId {
    Formula(FormulaId),
    Condition(ConditionId),
}

impl Content {
    pub fn line(&self, id: LineId) -> &str {
        match id {
            LineId::Formula(id) => &self[id].line,
            LineId::Condition(id) => &self[id].line,
        }
    }
}
