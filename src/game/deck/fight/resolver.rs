//! A fight being changed by one action: its budget of work, and the ways in which it is cut short.

use smallvec::SmallVec;

use super::ending::{DEPTH_LIMIT, WORK_LIMIT};
use super::facts::Reader;
use super::numbers::Query;
use super::source::Source;
use super::{Cap, Card, Ending, Fight, Misfire, Who};
use crate::game::Sink;
use crate::game::deck::content::{Amount, Cause, ConditionId, Content, Effect, Interests};
use crate::game::deck::event::Event;

pub(super) struct Resolver<'a, S> {
    pub content: &'a Content,
    pub fight: &'a mut Fight,
    pub events: &'a mut S,
    depth: u32,
    pub choices: u32,
}

/// Why an action unwinds at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Halt {
    Over(Ending),
    /// The player has a choice to make.
    Asks,
}

pub(super) type Flow<T = ()> = Result<T, Halt>;

impl From<Cap> for Halt {
    fn from(cap: Cap) -> Self {
        Self::Over(Ending::Stall(cap))
    }
}

impl Fight {
    #[inline(always)]
    pub(super) fn resolve<S: Sink<Event>>(
        &mut self,
        content: &Content,
        events: &mut S,
        work: impl FnOnce(&mut Resolver<S>) -> Flow,
    ) {
        if let Err(Halt::Over(ending)) = work(&mut Resolver::new(content, self, events)) {
            self.counters.ending = Some(ending);
            if !self.counters.between_fights {
                events.emit(|| if ending == Ending::Victory { Event::Victory } else { Event::Defeat });
            }
        }
    }
}

impl<'a, S: Sink<Event>> Resolver<'a, S> {
    #[inline(always)]
    pub fn new(content: &'a Content, fight: &'a mut Fight, events: &'a mut S) -> Self {
        Self { content, fight, events, depth: 0, choices: 0 }
    }

    #[inline(always)]
    pub fn spend_work(&mut self, work: u32) -> Flow {
        self.fight.counters.work += work;
        if self.fight.counters.work > WORK_LIMIT { Err(Cap::Work.into()) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn or_stall<T>(&mut self, outcome: Result<T, Misfire>) -> Flow<T> {
        outcome.map_err(|misfire| self.misfired(misfire))
    }

    #[cold]
    fn misfired(&mut self, misfire: Misfire) -> Halt {
        self.fight.extra_mut().misfire = Some(misfire);
        Cap::Misfire.into()
    }

    /// Something for a later event to tell, which costs nothing if nobody listens.
    #[inline(always)]
    pub fn note<T>(&self, look: impl FnOnce(&Fight, &Content) -> T) -> Option<T> {
        self.events.is_listening().then(|| look(self.fight, self.content))
    }

    /// Names `cause` as being under way, if `halt` is a stall.
    #[cold]
    pub fn blame(&mut self, halt: Halt, cause: Cause) -> Halt {
        if matches!(halt, Halt::Over(Ending::Stall(_))) && cause != Cause::Rules {
            self.fight.extra_mut().blamed.push(cause);
        }
        halt
    }

    /// Does something that another effect has set off, leaving that one's `last` cards as they are.
    #[inline(always)]
    pub fn nested(&mut self, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        if self.depth >= DEPTH_LIMIT {
            return Err(Cap::Depth.into());
        }
        self.spend_work(1)?;
        self.depth += 1;
        if self.content.uses.last_cards {
            std::hint::cold_path();
            let last = std::mem::take(&mut self.fight.extra_mut().last);
            work(self)?;
            self.fight.extra_mut().last = last;
        } else {
            work(self)?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// Works something out for real, so that its rolls are the fight's own.
    #[inline(never)]
    fn read<T>(
        &mut self,
        source: &Source,
        target: Option<Who>,
        candidate: Option<Card>,
        read: impl FnOnce(&mut Reader) -> Result<T, Misfire>,
    ) -> Flow<T> {
        // A formula may count every card.
        self.spend_work(1 + self.fight.counters.cards / 64)?;
        let mut luck = self.fight.luck_of(source.doer).clone();
        let outcome = read(&mut Reader {
            target,
            candidate,
            luck: Some(&mut luck),
            ..Reader::new(self.content, self.fight, source)
        });
        *self.fight.luck_of(source.doer) = luck;
        self.or_stall(outcome)
    }

    #[inline(always)]
    pub fn amount(
        &mut self,
        amount: Amount,
        source: &Source,
        target: Option<Who>,
        candidate: Option<Card>,
    ) -> Flow<i32> {
        match amount {
            Amount::Fixed(amount) => Ok(amount),
            Amount::Stacks => Ok(source.stacks),
            Amount::Formula(_) => self.read(source, target, candidate, |reader| reader.amount(amount)),
        }
    }

    #[inline(always)]
    pub fn holds(
        &mut self,
        when: Option<ConditionId>,
        source: &Source,
        target: Option<Who>,
        candidate: Option<Card>,
    ) -> Flow<bool> {
        if when.is_none() {
            Ok(true)
        } else {
            self.read(source, target, candidate, |reader| reader.holds(when))
        }
    }

    /// The number as modifiers leave it, for real: those that have effects set them off.
    #[inline(always)]
    pub fn modify(&mut self, query: Query) -> Flow<i32> {
        if self.fight.is_modified(&query) {
            self.apply_modifiers(&Query { ..query })
        } else {
            Ok(query.occasion.amount)
        }
    }

    #[cold]
    #[inline(never)]
    fn apply_modifiers(&mut self, query: &Query) -> Flow<i32> {
        let content = self.content;
        let number = self.fight.modified(content, query);
        let number = self.or_stall(number)?;
        if query.parts().any(|(of, _)| content.uses.modifiers_with_effects.meets(Interests::modifier(of))) {
            let mut acting = SmallVec::<[(&[Effect], Source); 2]>::new();
            let found = self.fight.each_modifier(content, query, |applying| {
                if !applying.modifier.effects.is_empty() {
                    acting.push((
                        &applying.modifier.effects,
                        query.source_for(applying.who, applying.term.cause, applying.stacks),
                    ));
                }
            });
            self.or_stall(found)?;
            acting.into_iter().try_for_each(|(effects, source)| self.set_off(effects, &source))?;
        }
        Ok(number)
    }

    #[inline(always)]
    pub fn set_off(&mut self, effects: &[Effect], source: &Source) -> Flow {
        match source.cause {
            Cause::Relic(relic) => self.events.emit(|| Event::Relic { relic }),
            Cause::Card(_) | Cause::Enemy(_) => {
                self.events.emit(|| Event::Hook { who: source.doer, cause: source.cause })
            }
            Cause::Status(_) | Cause::Rules => {}
        }
        self.nested(
            #[inline(always)]
            |resolver| resolver.deeds(effects, || *source),
        )
    }
}
