//! A fight being changed by one action: its budget of work, and the ways in which it is cut short.

use super::rare::FormulaFault;
use super::source::Source;
use super::subjects::Reader;
use super::{Fight, Forecast};
use crate::engine::action::Answer;
use crate::engine::chance::Rng;
use crate::engine::content::{Amount, Calculation, Cause, ConditionId, Content, Stage};
use crate::engine::event::Event;
use crate::engine::pieces::{Cap, Card, DEPTH_LIMIT, Ending, FighterId, WORK_LIMIT};

pub(super) struct Resolver<'a> {
    pub content: &'a Content,
    pub fight: &'a mut Fight,
    pub dialogue: &'a mut Dialogue,
    /// How many hooks and played cards are under way inside each other.
    pub depth: u32,
    /// The dialogue keeps events.
    pub is_listening: bool,
    /// Nobody listens, nothing is being forecast, and there is a fight for effects to land in.
    pub takes_shortcuts: bool,
}

/// What passes between the rules and the player in one action.
#[derive(Default)]
pub(in crate::engine) struct Dialogue {
    /// `None` while nobody listens.
    pub events: Option<Vec<Event>>,
    /// The answers that the player has given so far, and how many questions have come up.
    pub answers: Vec<Answer>,
    pub questions: usize,
    /// If it is there, all that follows the last answer is only imagined, with this luck.
    pub imagined: Option<Box<Rng>>,
    /// In a look ahead, the candidate to take first, and how many the first question had.
    pub preferred: usize,
    pub alternatives: usize,
    /// If it is there, it gets what each effect of a card or a move is about to land.
    pub forecasts: Option<Vec<Forecast>>,
    /// Whom forecasts take for the other side.
    pub shown_against: FighterId,
}

impl Dialogue {
    #[inline]
    pub fn new(is_listening: bool) -> Self {
        Self {
            events: is_listening.then(Vec::new),
            ..Self::default()
        }
    }

    /// The event is only made if someone is listening.
    #[inline]
    pub fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.events {
            std::hint::cold_path();
            record(events, event());
        }
    }
}

#[inline(never)]
fn record(events: &mut Vec<Event>, event: Event) {
    events.push(event);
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
    /// Lets `work` change the fight, and notes whether that has ended it.
    #[inline]
    pub(super) fn resolve(
        &mut self,
        content: &Content,
        dialogue: &mut Dialogue,
        work: impl FnOnce(&mut Resolver) -> Flow,
    ) {
        let outcome = work(&mut Resolver {
            content,
            is_listening: dialogue.events.is_some(),
            takes_shortcuts: dialogue.events.is_none()
                && dialogue.forecasts.is_none()
                && self.counters.stage != Stage::BetweenFights,
            fight: self,
            dialogue,
            depth: 0,
        });
        if let Err(Halt::Over(ending)) = outcome {
            self.counters.ending = Some(ending);
            if self.counters.stage != Stage::BetweenFights {
                dialogue.emit(|| {
                    if ending == Ending::Victory {
                        Event::Victory
                    } else {
                        Event::Defeat
                    }
                });
            }
        }
    }
}

impl Resolver<'_> {
    #[inline(always)]
    pub fn emit(&mut self, event: impl FnOnce() -> Event) {
        if self.is_listening {
            std::hint::cold_path();
            self.dialogue.emit(event);
        }
    }

    #[inline]
    pub fn spend_work(&mut self, work: u32) -> Flow {
        self.fight.counters.work += work;
        if self.fight.counters.work > WORK_LIMIT {
            std::hint::cold_path();
            Err(Cap::Work.into())
        } else {
            Ok(())
        }
    }

    /// Pays for something that may look at every card.
    #[inline]
    pub fn spend_work_on_cards(&mut self) -> Flow {
        self.spend_work(1 + u32::from(self.fight.counters.crowding))
    }

    #[inline]
    pub fn or_stall<T>(&mut self, outcome: Result<T, FormulaFault>) -> Flow<T> {
        outcome.map_err(|fault| self.stall_for(fault))
    }

    #[cold]
    fn stall_for(&mut self, fault: FormulaFault) -> Halt {
        self.fight.rare_mut().fault = Some(fault);
        Cap::Formula.into()
    }

    /// Names `cause` as being under way, if `halt` is a stall.
    #[cold]
    pub fn blame(&mut self, halt: Halt, cause: Cause) -> Halt {
        if matches!(halt, Halt::Over(Ending::Stall(_))) && cause != Cause::Rules {
            self.fight.rare_mut().blamed.push(cause);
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
            self.keeping_last_cards(work)?;
        } else {
            work(self)?;
        }
        self.depth -= 1;
        Ok(())
    }

    #[inline(always)]
    fn keeping_last_cards(&mut self, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let last = std::mem::take(&mut self.fight.rare_mut().last);
        work(self)?;
        self.fight.rare_mut().last = last;
        Ok(())
    }

    /// Works something out for real, so that its rolls are the fight's own.
    #[inline(always)]
    fn read<T>(
        &mut self,
        calculation: &Calculation,
        source: &Source,
        focus: Focus,
        read: impl FnOnce(&mut Reader) -> Result<T, FormulaFault>,
    ) -> Flow<T> {
        self.spend_work_on_cards()?;
        if calculation.rolls {
            return self.read_with_luck(source, focus, read);
        }
        let mut reader = Reader::new(self.content, self.fight, source);
        reader.focus = focus;
        let outcome = read(&mut reader);
        self.or_stall(outcome)
    }

    #[inline(never)]
    fn read_with_luck<T>(
        &mut self,
        source: &Source,
        focus: Focus,
        read: impl FnOnce(&mut Reader) -> Result<T, FormulaFault>,
    ) -> Flow<T> {
        let mut luck = self.fight.luck_of(source.doer).clone();
        let mut reader = Reader::new(self.content, self.fight, source);
        reader.focus = focus;
        reader.luck = Some(&mut luck);
        let outcome = read(&mut reader);
        *self.fight.luck_of(source.doer) = luck;
        self.or_stall(outcome)
    }

    #[inline(always)]
    pub fn work_out(&mut self, formula: &Calculation, source: &Source, focus: Focus) -> Flow<i32> {
        match formula.usual.given(self.fight.counters.counters_set) {
            Some(value) => Ok(value),
            None => self.read_formula(formula, source, focus),
        }
    }

    #[inline(always)]
    pub fn test(&mut self, condition: &Calculation, source: &Source, focus: Focus) -> Flow<bool> {
        match condition.usual.given(self.fight.counters.counters_set) {
            Some(value) => Ok(value != 0),
            None => self.read_condition(condition, source, focus),
        }
    }

    #[inline(never)]
    fn read_formula(&mut self, formula: &Calculation, source: &Source, focus: Focus) -> Flow<i32> {
        if let Some((least, most)) = formula.expression.plain_roll() {
            self.spend_work_on_cards()?;
            return Ok(self.fight.luck_of(source.doer).between(least, most));
        }
        self.read(
            formula,
            source,
            focus,
            #[inline(always)]
            move |reader| reader.work_out(formula),
        )
    }

    #[inline(never)]
    fn read_condition(
        &mut self,
        condition: &Calculation,
        source: &Source,
        focus: Focus,
    ) -> Flow<bool> {
        self.read(
            condition,
            source,
            focus,
            #[inline(always)]
            move |reader| reader.test(condition),
        )
    }

    #[inline(always)]
    pub fn amount(&mut self, amount: Amount, source: &Source, focus: Focus) -> Flow<i32> {
        match amount {
            Amount::Fixed(amount) => Ok(amount),
            Amount::Stacks => Ok(source.stacks),
            Amount::Formula(id) => self.work_out(&self.content[id].calculation, source, focus),
        }
    }

    #[inline(always)]
    pub fn holds(
        &mut self,
        when: Option<ConditionId>,
        source: &Source,
        focus: Focus,
    ) -> Flow<bool> {
        match when {
            Some(id) => self.test(&self.content[id].calculation, source, focus),
            None => Ok(true),
        }
    }
}

/// What a formula is being worked out for, beside its source.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Focus {
    Nothing,
    /// The fighter that an effect is landing on.
    Fighter(FighterId),
    /// The card that a selector is looking at.
    Card(Card),
}
