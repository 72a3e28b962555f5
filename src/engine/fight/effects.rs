//! The one path that every effect takes: how often, to whom, whether, how much, and then its op.

use super::ops::{Landing, Reach, Yields};
use super::resolver::{Flow, Focus, Resolver};
use super::source::Source;
use crate::engine::Amount;
use crate::engine::content::{Cause, Effect, Stage, Target};
use crate::engine::event::Event;
use crate::engine::fight::targets::Reached;
use crate::engine::pieces::{Card, FighterId, NUMBER_LIMIT};

/// What the landings of one effect have come to so far.
#[derive(Default)]
struct Total {
    amount: i32,
    kills: i32,
    /// The cards that its repeats concerned, if a later effect may ask for them.
    cards: Option<Vec<Card>>,
}

impl Resolver<'_> {
    /// Does the effects of a hook or a modifier.
    #[inline(always)]
    pub(super) fn set_off(&mut self, effects: &[Effect], source: &mut Source) -> Flow {
        if self.is_listening {
            self.name_what_is_set_off(source);
        }
        self.nested(|resolver| resolver.run_effects(effects, source))
    }

    #[cold]
    fn name_what_is_set_off(&mut self, source: &Source) {
        match source.cause {
            Cause::Relic(relic) => self.emit(|| Event::Relic { relic }),
            cause @ (Cause::Card(_) | Cause::Enemy(_) | Cause::Potion(_) | Cause::Level(_)) => self
                .emit(|| Event::Hook {
                    who: source.doer,
                    cause,
                }),
            Cause::Status(_) | Cause::Menu(_) | Cause::Act(_) | Cause::Rules => {}
        }
    }

    #[inline(never)]
    pub(super) fn run_effects(&mut self, effects: &[Effect], source: &mut Source) -> Flow {
        // A hook may fire for the dead, as thorns do. It is dying on the way that cuts effects
        // short.
        let was_alive = self.fight[source.doer].is_alive();
        for effect in effects {
            let outcome = if effect.is_remembered || self.is_unusual {
                self.run_and_record(effect, source, was_alive)
            } else {
                self.repeat(effect, source, was_alive, None)
            };
            match outcome {
                Ok(true) => {}
                Ok(false) => break,
                Err(halt) => return Err(self.blame(halt, source.cause)),
            }
        }
        Ok(())
    }

    /// Notes what the effect is about to land for a forecast, and what it came to for later effects.
    #[inline(never)]
    fn run_and_record(
        &mut self,
        effect: &Effect,
        source: &mut Source,
        was_alive: bool,
    ) -> Flow<bool> {
        if self.dialogue.forecasts.is_some() {
            self.forecast(effect, source);
        }
        let op = effect.op.def();
        let keeps_cards =
            self.content.uses.last_cards && op.yields_cards() && effect.times != Amount::Fixed(1);
        let mut total = Total {
            cards: keeps_cards.then(Vec::new),
            ..Total::default()
        };
        if !self.repeat(effect, source, was_alive, Some(&mut total))? {
            return Ok(false);
        }
        if let Some(cards) = total.cards.filter(|cards| !cards.is_empty()) {
            self.remember(&cards);
        }
        source.last.amount = total.amount;
        match op.yields {
            Yields::HpTaken => {
                source.last.damage = total.amount;
                source.last.kills = total.kills;
            }
            Yields::Cards => source.last.count = total.amount,
            Yields::Other => {}
        }
        Ok(true)
    }

    /// Returns whether the doer can go on.
    #[inline(always)]
    fn repeat(
        &mut self,
        effect: &Effect,
        source: &Source,
        was_alive: bool,
        mut total: Option<&mut Total>,
    ) -> Flow<bool> {
        for _ in 0..self.amount(effect.times, source, Focus::Nothing)? {
            self.spend_work(1)?;
            let evident = match effect.target {
                Target::Doer => Some(source.doer),
                Target::Opponent => source.aim,
                _ => None,
            };
            match evident.filter(|to| total.is_none() && self.fight[*to].is_alive()) {
                Some(to) => drop(self.land(effect, source, to)?),
                None => self.land_on_each(effect, source, evident, total.as_deref_mut())?,
            }
            if let Some(cards) = total.as_mut().and_then(|total| total.cards.as_mut()) {
                cards.extend_from_slice(&self.fight.rare().last);
            }
            if !self.fight[source.doer].is_alive() && was_alive {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Finds whom the effect reaches, and lands on those of them that it can.
    #[inline(never)]
    fn land_on_each(
        &mut self,
        effect: &Effect,
        source: &Source,
        evident: Option<FighterId>,
        mut total: Option<&mut Total>,
    ) -> Flow {
        let reached = match evident {
            Some(to) => Reached::One(to),
            None => self.look_for_targets(effect, source)?,
        };
        let (numbers, side) = match reached {
            Reached::Nobody => return Ok(()),
            Reached::One(FighterId(to)) => (to..to + 1, None),
            Reached::Side(side) => {
                let present = self.fight.fighters().len() as u8;
                self.spend_work(u32::from(present) / 4)?;
                (0..present, Some(side))
            }
        };
        let op = effect.op.def();
        if self.fight.counters.stage == Stage::BetweenFights && !op.outlasts_fights {
            return Ok(());
        }
        for to in numbers.map(FighterId) {
            let fighter = &self.fight[to];
            if side.is_some_and(|side| fighter.side != side || to == source.doer) {
                continue;
            }
            // A dying fighter's hooks can still save it, and can do whatever does not happen to it.
            if fighter.is_alive() || to == source.doer && !fighter.is_gone() && !op.needs_the_living
            {
                let done = self.land(effect, source, to)?;
                if let Some(total) = &mut total {
                    total.amount = total.amount.saturating_add(done.abs()).min(NUMBER_LIMIT);
                    total.kills += i32::from(done > 0 && !self.fight[to].is_alive());
                }
            }
        }
        Ok(())
    }

    /// Returns what it came to.
    #[inline(always)]
    fn land(&mut self, effect: &Effect, source: &Source, to: FighterId) -> Flow<i32> {
        if !self.holds(effect.when, source, Focus::Fighter(to))? {
            return Ok(0);
        }
        let amount = match effect.amount {
            Amount::Fixed(amount) => amount,
            // Such an op works its amount out for each card.
            Amount::Formula(_) if matches!(effect.op.def().reach, Reach::Cards { .. }) => 0,
            amount => self.amount(amount, source, Focus::Fighter(to))?,
        };
        let landing = Landing {
            effect,
            source,
            to,
            amount,
        };
        effect.op.land(self, landing)
    }
}
