//! Formulas and conditions, as they were written and as they are worked out.

use std::cell::Cell;

use smol_str::SmolStr;

use super::{ConditionId, Content, FormulaId, Name, Subject};
use crate::engine::formula::{Expression, Known};

#[derive(Clone)]
pub struct Written<T> {
    pub line: SmolStr,
    pub parsed: T,
    pub calculation: Calculation,
}

#[derive(Clone)]
pub struct Calculation {
    pub expression: Expression<Subject>,
    pub usual: Usual,
    pub rolls: bool,
    /// What a fault in it is blamed on.
    pub line: LineId,
}

/// Many formulas read nothing but counters, which mostly are not set. This is what one comes to then.
#[derive(Clone, Copy)]
pub struct Usual {
    pub value: i32,
    pub unless: CounterSet,
}

/// Counters by their names. Names share bits, so a set may seem to have more than it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CounterSet(u32);

impl CounterSet {
    /// Every fight has this bit, so that one test also tells whether there is a usual value.
    pub const ALWAYS: Self = Self(1 << 31);
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn insert(&mut self, counter: Name) {
        self.0 |= 1 << (counter.0 % 31);
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Default for CounterSet {
    /// That of a fight in which no counter is set.
    fn default() -> Self {
        Self::ALWAYS
    }
}

impl Usual {
    pub const NONE: Self = Self {
        value: 0,
        unless: CounterSet::ALWAYS,
    };

    pub const fn always(value: i32) -> Self {
        Self {
            value,
            unless: CounterSet::NONE,
        }
    }

    pub fn map(self, change: impl FnOnce(i32) -> i32) -> Self {
        Self {
            value: change(self.value),
            ..self
        }
    }

    #[inline(always)]
    pub fn given(&self, set: CounterSet) -> Option<i32> {
        (!self.unless.meets(set)).then_some(self.value)
    }
}

impl Calculation {
    pub fn new(line: LineId, compile: impl Fn(Known<Subject>) -> Expression<Subject>) -> Self {
        let counters = Cell::new(CounterSet::NONE);
        let while_unset = compile(&|subject| {
            let mut read = counters.get();
            read.insert(subject.counter()?);
            counters.set(read);
            Some(0)
        });
        let expression = compile(&|_| None);
        Self {
            usual: while_unset.constant().map_or(Usual::NONE, |value| Usual {
                value,
                unless: counters.get(),
            }),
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
