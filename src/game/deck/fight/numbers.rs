//! The size of a hit and of block. This is the only place where either is worked out.

use super::{Fight, Held, NUMBER_LIMIT, Who};
use crate::game::deck::content::{Change, Content, Interests, Moment, Quantity, StatusId};

/// How a number came about, for the log.
#[derive(Clone, Debug, PartialEq)]
pub struct Working {
    pub base: i32,
    pub terms: Vec<(StatusId, Term)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Plus(i32),
    Percent(i32),
}

impl Working {
    pub fn plain(base: i32) -> Self {
        Self { base, terms: Vec::new() }
    }
}

/// Every addition first, then every percentage, rounded down once.
struct Sum {
    total: i64,
    numerator: i64,
    denominator: i64,
}

impl Sum {
    #[inline]
    fn of(base: i32) -> Self {
        Self { total: base.into(), numerator: 1, denominator: 1 }
    }

    #[inline]
    fn take(&mut self, term: Term) {
        match term {
            Term::Plus(amount) => self.total += i64::from(amount),
            Term::Percent(percent) => {
                self.numerator = self.numerator.saturating_mul(percent.into());
                self.denominator = self.denominator.saturating_mul(100);
            }
        }
    }

    #[inline]
    fn result(&self) -> i32 {
        let total = self.total.max(0);
        let scaled = if self.denominator == 1 {
            total
        } else {
            total.saturating_mul(self.numerator) / self.denominator
        };
        scaled.min(NUMBER_LIMIT.into()) as i32
    }
}

impl Fight {
    #[inline]
    fn terms(&self, content: &Content, who: Who, of: Quantity, mut visit: impl FnMut(&Held, Term)) {
        if !self[who].interests.meets(Interests::modifier(of)) {
            return;
        }
        for held in self.statuses(who) {
            for modifier in content[held.status].modifiers.iter().filter(|modifier| modifier.of == of) {
                visit(
                    held,
                    match modifier.change {
                        Change::Add(amount) => Term::Plus(amount.with(held.stacks)),
                        Change::Percent(percent) => Term::Percent(percent),
                    },
                );
            }
        }
    }

    #[inline]
    fn hit_terms(&self, content: &Content, from: Who, to: Who, mut visit: impl FnMut(&Held, Term)) {
        self.terms(content, from, Quantity::HitDealt, &mut visit);
        self.terms(content, to, Quantity::HitTaken, visit);
    }

    #[inline]
    pub fn hit_size(&self, content: &Content, from: Who, to: Who, base: i32) -> i32 {
        let mut sum = Sum::of(base);
        self.hit_terms(content, from, to, |_, term| sum.take(term));
        sum.result()
    }

    /// An enemy's hit on the player, without the player's statuses that end with this turn.
    #[inline]
    pub(super) fn coming_hit_size(&self, content: &Content, from: Who, base: i32) -> i32 {
        let ends = |held: &Held| held.stacks == 1 && content[held.status].runs_down == Some(Moment::TurnEnd);
        let mut sum = Sum::of(base);
        self.hit_terms(content, from, Who::PLAYER, |held, term| {
            if held.who == from || !ends(held) {
                sum.take(term);
            }
        });
        sum.result()
    }

    #[inline]
    pub fn block_size(&self, content: &Content, who: Who, base: i32) -> i32 {
        let mut sum = Sum::of(base);
        self.terms(content, who, Quantity::BlockGained, |_, term| sum.take(term));
        sum.result()
    }

    pub(super) fn hit_working(&self, content: &Content, from: Who, to: Who, base: i32) -> Working {
        let mut working = Working::plain(base);
        self.hit_terms(content, from, to, |held, term| working.terms.push((held.status, term)));
        working
    }

    pub(super) fn block_working(&self, content: &Content, who: Who, base: i32) -> Working {
        let mut working = Working::plain(base);
        self.terms(content, who, Quantity::BlockGained, |held, term| working.terms.push((held.status, term)));
        working
    }
}
