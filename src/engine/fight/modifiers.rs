//! Numbers as modifiers leave them. This is the only place where a hit, block or a cost is worked
//! out.

use smallvec::SmallVec;

use super::Fight;
use super::rare::FormulaFault;
use super::resolver::{Flow, Resolver};
use super::source::{EventInfo, Source};
use super::subjects::Reader;
use crate::engine::content::{Amount, Behaviour, Cause, Content, How, Modifier, Quantity};
use crate::engine::event::{Breakdown, ModifierTerm};
use crate::engine::pieces::{FighterId, NUMBER_LIMIT};

/// A number on its way through the modifiers of one fighter, or of both ends of a hit.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub of: Quantity,
    pub who: FighterId,
    /// The quantity that the event's `other` fighter has a say in.
    pub of_other: Option<Quantity>,
    /// Its amount is the number before any modifier.
    pub info: EventInfo,
}

/// A modifier that applies.
#[derive(Clone, Copy)]
pub(super) struct ApplicableModifier<'c> {
    pub modifier: &'c Modifier,
    pub owner: FighterId,
    pub stacks: i32,
    pub term: ModifierTerm,
}

impl Query {
    #[inline]
    pub fn new(of: Quantity, who: FighterId, info: EventInfo) -> Self {
        Self {
            of,
            who,
            of_other: None,
            info,
        }
    }

    #[inline]
    pub fn plain(of: Quantity, who: FighterId, amount: i32) -> Self {
        Self::new(
            of,
            who,
            EventInfo {
                amount,
                ..EventInfo::NONE
            },
        )
    }

    /// The query as a modifier of `owner`'s is told of it.
    fn seen_by(&self, owner: FighterId) -> EventInfo {
        let other = if owner == self.who {
            self.info.other
        } else {
            Some(self.who)
        };
        EventInfo { other, ..self.info }
    }
}

/// Every addition, then every percentage, rounded down once; then what sets it, and its bounds.
pub(super) struct Sum {
    total: i64,
    numerator: i64,
    denominator: i64,
    set: Option<i32>,
    least: i32,
    most: i32,
}

impl Sum {
    #[inline]
    pub fn of(base: i32) -> Self {
        Self {
            total: base.into(),
            numerator: 1,
            denominator: 1,
            set: None,
            least: -NUMBER_LIMIT,
            most: NUMBER_LIMIT,
        }
    }

    #[inline(always)]
    pub fn take(&mut self, how: How, amount: i32) {
        match how {
            How::Add => self.total += i64::from(amount),
            How::Percent => {
                self.numerator = self.numerator.saturating_mul(amount.max(0).into());
                // Past four percentages, more digits would only overflow.
                if self.denominator >= 100_000_000 {
                    self.numerator /= 100;
                } else {
                    self.denominator *= 100;
                }
            }
            How::Set => self.set = Some(amount),
            How::AtLeast => self.least = self.least.max(amount),
            How::AtMost => self.most = self.most.min(amount),
        }
    }

    #[inline(always)]
    pub fn result(&self) -> i32 {
        let scaled = match self.denominator {
            1 => self.total,
            denominator => self.total.saturating_mul(self.numerator) / denominator,
        };
        self.set
            .map_or(scaled, i64::from)
            .max(self.least.into())
            .min(self.most.into()) as i32
    }
}

impl Fight {
    #[inline(always)]
    pub(super) fn is_modified(&self, query: &Query) -> bool {
        let other = query.of_other.zip(query.info.other);
        self.modifies(query.who, query.of) || other.is_some_and(|(of, who)| self.modifies(who, of))
    }

    /// The number as modifiers would leave it, which may be below zero. Nothing is set off.
    #[inline(always)]
    pub(super) fn modified(&self, content: &Content, query: &Query) -> Result<i32, FormulaFault> {
        if self.is_modified(query) {
            self.sum_apart(content, query)
        } else {
            Ok(query.info.amount)
        }
    }

    /// One of the player's numbers as modifiers would leave it, or as it is if one is faulty.
    pub fn quantity(&self, content: &Content, of: Quantity, usual: i32) -> i32 {
        self.modified(content, &Query::plain(of, FighterId::PLAYER, usual))
            .unwrap_or(usual)
    }

    #[inline(never)]
    fn sum_apart(&self, content: &Content, query: &Query) -> Result<i32, FormulaFault> {
        self.sum(content, query)
    }

    #[inline(always)]
    fn sum(&self, content: &Content, query: &Query) -> Result<i32, FormulaFault> {
        let mut sum = Sum::of(query.info.amount);
        self.for_each_modifier(
            content,
            query,
            #[inline(always)]
            |applying| sum.take(applying.term.how, applying.term.amount),
        )?;
        Ok(sum.result())
    }

    #[inline(always)]
    pub(super) fn for_each_modifier<'c>(
        &self,
        content: &'c Content,
        query: &Query,
        mut visit: impl FnMut(ApplicableModifier<'c>),
    ) -> Result<(), FormulaFault> {
        self.visit_modifiers_of(content, query, query.of, query.who, &mut visit)?;
        match query.of_other.zip(query.info.other) {
            Some((of, other)) => self.visit_modifiers_of(content, query, of, other, &mut visit),
            None => Ok(()),
        }
    }

    /// Its statuses come first, and then its own row or its belongings.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn visit_modifiers_of<'c>(
        &self,
        content: &'c Content,
        query: &Query,
        of: Quantity,
        owner: FighterId,
        visit: &mut impl FnMut(ApplicableModifier<'c>),
    ) -> Result<(), FormulaFault> {
        if !self[owner].interests.modifies(of) {
            return Ok(());
        }
        for active in self.statuses.of(owner) {
            let behaviour = &content[active.status].behaviour;
            if behaviour.interests.modifies(of) {
                let holder = (owner, Cause::Status(active.status), active.stacks);
                self.look_into(content, query, of, behaviour, holder, visit)?;
            }
        }
        let fighter = &self[owner];
        if self.has_slotted() || owner == FighterId::PLAYER && fighter.own_interests.modifies(of) {
            self.visit_slots_and_belongings(content, query, of, owner, visit)?;
        }
        if owner != FighterId::PLAYER && fighter.own_interests.modifies(of) {
            let holder = (owner, Cause::Enemy(fighter.def), 0);
            self.look_into(
                content,
                query,
                of,
                &content[fighter.def].behaviour,
                holder,
                visit,
            )?;
        }
        Ok(())
    }

    #[inline(never)]
    fn visit_slots_and_belongings<'c>(
        &self,
        content: &'c Content,
        query: &Query,
        of: Quantity,
        owner: FighterId,
        visit: &mut impl FnMut(ApplicableModifier<'c>),
    ) -> Result<(), FormulaFault> {
        let mut look_into = |behaviour, cause, stacks| {
            self.look_into(content, query, of, behaviour, (owner, cause, stacks), visit)
        };
        for slotted in self.slotted(owner) {
            let behaviour = &content[slotted.status].behaviour;
            look_into(behaviour, Cause::Status(slotted.status), slotted.stacks)?;
        }
        if owner != FighterId::PLAYER || !self[owner].own_interests.modifies(of) {
            return Ok(());
        }
        let mut outcome = Ok(());
        self.for_each_belonging(content, of.into(), |cause, behaviour| {
            outcome = outcome.and_then(|()| look_into(behaviour, cause, 0));
        });
        outcome
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn look_into<'c>(
        &self,
        content: &Content,
        query: &Query,
        of: Quantity,
        behaviour: &'c Behaviour,
        (owner, cause, stacks): (FighterId, Cause, i32),
        visit: &mut impl FnMut(ApplicableModifier<'c>),
    ) -> Result<(), FormulaFault> {
        for modifier in &behaviour.modifiers {
            if modifier.of != of {
                continue;
            }
            let amount = match (modifier.when, modifier.amount) {
                (None, Amount::Fixed(amount)) => amount,
                (None, Amount::Stacks) => stacks,
                _ => match self.weigh(content, modifier, query, owner, cause, stacks)? {
                    Some(amount) => amount,
                    None => continue,
                },
            };
            let term = ModifierTerm {
                cause,
                how: modifier.how,
                amount,
            };
            visit(ApplicableModifier {
                modifier,
                owner,
                stacks,
                term,
            });
        }
        Ok(())
    }

    /// A modifier's amount, if its condition holds.
    #[inline(never)]
    fn weigh(
        &self,
        content: &Content,
        modifier: &Modifier,
        query: &Query,
        owner: FighterId,
        cause: Cause,
        stacks: i32,
    ) -> Result<Option<i32>, FormulaFault> {
        let source = Source {
            stacks,
            event: &query.seen_by(owner),
            ..Source::new(owner, cause)
        };
        let mut reader = Reader::new(content, self, &source);
        reader.is_costing = modifier.of == Quantity::CardCost;
        reader
            .holds(modifier.when)?
            .then(|| reader.amount(modifier.amount))
            .transpose()
    }
}

impl Resolver<'_> {
    /// The number as modifiers leave it, for real: those that have effects set them off.
    #[inline(always)]
    pub(super) fn modify(&mut self, query: Query) -> Flow<i32> {
        // The copy lets the compiler build the query only where it is needed.
        if self.fight.is_modified(&query) {
            self.apply_modifiers(&Query { ..query })
        } else {
            Ok(query.info.amount)
        }
    }

    /// The same for a number that only the modifiers of `who` change. `other` is the fighter at its
    /// other end.
    #[inline(always)]
    pub(super) fn modify_own(
        &mut self,
        of: Quantity,
        (who, other): (FighterId, FighterId),
        amount: i32,
        source: &Source,
    ) -> Flow<i32> {
        if self.fight.modifies(who, of) {
            self.apply_modifiers(&Query::new(of, who, source.event_info(amount, other)))
        } else {
            Ok(amount)
        }
    }

    #[inline(never)]
    fn apply_modifiers(&mut self, query: &Query) -> Flow<i32> {
        let number = self.fight.sum(self.content, query);
        let number = self.or_stall(number)?;
        let acting = &self.content.uses.modifiers_with_effects;
        if acting.modifies(query.of) || query.of_other.is_some_and(|of| acting.modifies(of)) {
            self.set_off_modifiers(query)?;
        }
        Ok(number)
    }

    #[inline(never)]
    fn set_off_modifiers(&mut self, query: &Query) -> Flow {
        let mut acting = SmallVec::<[ApplicableModifier; 2]>::new();
        let found = self
            .fight
            .for_each_modifier(self.content, query, |applying| {
                if !applying.modifier.effects.is_empty() {
                    acting.push(applying);
                }
            });
        self.or_stall(found)?;
        for ApplicableModifier {
            modifier,
            owner,
            stacks,
            term,
        } in acting
        {
            let mut source = Source {
                stacks,
                event: &query.seen_by(owner),
                ..Source::new(owner, term.cause)
            };
            self.set_off(&modifier.effects, &mut source)?;
        }
        Ok(())
    }

    /// How modifiers are about to change a number, if they are and someone is listening.
    #[inline]
    pub(super) fn explain(&self, query: impl FnOnce() -> Query) -> Option<Box<Breakdown>> {
        if self.is_listening {
            self.breakdown(&query())
        } else {
            None
        }
    }

    #[cold]
    fn breakdown(&self, query: &Query) -> Option<Box<Breakdown>> {
        let mut terms = Vec::new();
        let found = self
            .fight
            .for_each_modifier(self.content, query, |applying| terms.push(applying.term));
        // A faulty formula stops the fight where the number is worked out.
        (found.is_ok() && !terms.is_empty()).then(|| {
            Box::new(Breakdown {
                base: query.info.amount,
                terms,
            })
        })
    }
}
