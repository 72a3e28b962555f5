//! Working out formulas and conditions against a fight.

use super::Reads;
use super::list::READS;
use crate::engine::chance::Rng;
use crate::engine::content::{Amount, Calculation, ConditionId, Content, Subject, Whose};
use crate::engine::fight::rare::FormulaFault;
use crate::engine::fight::resolver::Focus;
use crate::engine::fight::source::Source;
use crate::engine::fight::{Fate, Fight, Fighter};
use crate::engine::formula::{Facts, Reading};
use crate::engine::pieces::{Card, FightSide, FighterId, bounded};

pub(in crate::engine::fight) struct Reader<'a> {
    pub content: &'a Content,
    pub fight: &'a Fight,
    pub source: &'a Source<'a>,
    pub focus: Focus,
    /// A cost is being worked out, so asking for one gives the printed number.
    pub is_costing: bool,
    /// Without it a roll is its middle, so that merely looking changes nothing.
    pub luck: Option<&'a mut Rng>,
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn new(content: &'a Content, fight: &'a Fight, source: &'a Source<'a>) -> Self {
        Self {
            content,
            fight,
            source,
            focus: Focus::Nothing,
            is_costing: false,
            luck: None,
        }
    }

    #[inline]
    pub fn amount(&mut self, amount: Amount) -> Result<i32, FormulaFault> {
        match amount {
            Amount::Fixed(amount) => Ok(amount),
            Amount::Stacks => Ok(self.source.stacks),
            Amount::Formula(id) => {
                let formula = &self.content[id].calculation;
                let usual = formula.usual.given(self.fight.counters.counters_set);
                usual.map_or_else(|| self.work_out(formula), Ok)
            }
        }
    }

    #[inline(always)]
    pub fn holds(&mut self, when: Option<ConditionId>) -> Result<bool, FormulaFault> {
        match when {
            Some(id) => self.test(&self.content[id].calculation),
            None => Ok(true),
        }
    }

    #[inline(always)]
    pub fn work_out(&mut self, formula: &Calculation) -> Result<i32, FormulaFault> {
        let outcome = formula.expression.evaluate(self);
        outcome.map_err(|fault| FormulaFault(formula.line, fault))
    }

    #[inline(always)]
    pub fn test(&mut self, condition: &Calculation) -> Result<bool, FormulaFault> {
        let outcome = condition.expression.holds(self);
        outcome.map_err(|fault| FormulaFault(condition.line, fault))
    }

    /// The living on `side`, apart from the doer.
    fn others_on(&self, side: FightSide) -> impl Iterator<Item = FighterId> {
        let counts =
            |who: &_| *who != self.source.doer && Some(*who) != self.fight.counters.phantom;
        self.fight.living_on(side).filter(counts)
    }

    pub(super) fn count_on(&self, side: FightSide) -> i32 {
        let counters = &self.fight.counters;
        let counts = |(who, fighter): &(FighterId, &Fighter)| {
            fighter.is_alive()
                && fighter.side == side
                && *who != self.source.doer
                && Some(*who) != counters.phantom
        };
        self.fight.fighters.iter().filter(counts).count() as i32
    }

    /// The one that `whose` speaks of, if there is one and it is no side.
    #[inline(always)]
    fn the_one(&self, whose: Whose) -> Option<FighterId> {
        match whose {
            Whose::Doer => Some(self.source.doer),
            Whose::Player => Some(FighterId::PLAYER),
            Whose::Target => self.target(),
            Whose::Enemy | Whose::Ally => None,
        }
    }

    /// Visits the fighters that `whose` speaks of, until `visit` returns true.
    #[inline(never)]
    fn find(&self, whose: Whose, visit: impl FnMut(FighterId) -> bool) -> bool {
        let side = self.fight[self.source.doer].side;
        match whose {
            Whose::Enemy => self.others_on(side.other()).any(visit),
            Whose::Ally => self.others_on(side).any(visit),
            Whose::Doer | Whose::Player | Whose::Target => self.the_one(whose).is_some_and(visit),
        }
    }

    /// Whom the effect lands on, else whom it is aimed at or the event concerns, else the only one
    /// on the other side.
    #[inline]
    fn target(&self) -> Option<FighterId> {
        let Source {
            doer, aim, event, ..
        } = *self.source;
        // Nothing lands on the dead, so a hook that hears of a death can only mean them by `target`.
        if let Some(fallen) = event
            .other
            .filter(|who| self.fight[*who].fate == Fate::Dead)
        {
            return Some(fallen);
        }
        if let Focus::Fighter(who) = self.focus
            && who != doer
        {
            return Some(who);
        }
        aim.or(event.other).or_else(|| self.only_opponent())
    }

    #[inline(never)]
    fn only_opponent(&self) -> Option<FighterId> {
        if self.fight[self.source.doer].side == FightSide::Enemies && self.fight.player().is_alive()
        {
            return Some(FighterId::PLAYER);
        }
        let mut others = self
            .fight
            .living_on(self.fight[self.source.doer].side.other());
        others
            .next()
            .filter(|first| *first == FighterId::PLAYER || others.next().is_none())
    }

    /// The card that a selector is looking at, else that of the event, else the source's own.
    pub(super) fn card(&self) -> Option<Card> {
        match self.focus {
            Focus::Card(card) => Some(card),
            Focus::Nothing | Focus::Fighter(_) => self.source.event.card.or(self.source.own_card()),
        }
    }
}

impl Facts<Subject> for Reader<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn read(&mut self, subject: &Subject) -> i32 {
        match READS[usize::from(subject.def)] {
            Reads::Fight(read) => read(self, subject),
            Reads::Fighter(read) if let Some(who) = self.the_one(subject.whose) => {
                read(self, subject, who)
            }
            Reads::Fighter(read) => {
                let mut sum = 0;
                self.find(subject.whose, |who| {
                    sum = bounded(sum, read(self, subject, who));
                    false
                });
                sum
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn any(&mut self, subject: &Subject, test: impl Fn(Reading) -> bool) -> bool {
        match READS[usize::from(subject.def)] {
            Reads::Fight(read) => test(read(self, subject).into()),
            Reads::Fighter(read) => {
                let reader = &*self;
                let passes = move |who| {
                    test(Reading {
                        value: read(reader, subject, who),
                        whole: reader.fight[who].max_hp,
                    })
                };
                match self.the_one(subject.whose) {
                    Some(who) => passes(who),
                    None => self.find(subject.whose, passes),
                }
            }
        }
    }

    fn roll(&mut self, least: i32, most: i32) -> i32 {
        self.luck
            .as_mut()
            .map_or(least.midpoint(most), |luck| luck.between(least, most))
    }
}
