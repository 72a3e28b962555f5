//! The one path that every effect takes: how often, to whom, whether, how much, and then its op.

use super::Fight;
use super::ops::{Landing, Reach, Yields};
use super::resolver::{Flow, Focus, Resolver};
use super::source::Source;
use crate::engine::Amount;
use crate::engine::content::{Cause, Effect, Shortcut, Stage};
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

/// Whatever keeps count of an effect's landings. Mostly nothing does.
trait Tally {
    fn add(&mut self, _: &Fight, _to: FighterId, _done: i32) {}

    fn end_repeat(&mut self, _: &Fight) {}
}

impl Tally for () {}

impl Tally for Total {
    fn add(&mut self, fight: &Fight, to: FighterId, done: i32) {
        self.amount = self.amount.saturating_add(done.abs()).min(NUMBER_LIMIT);
        self.kills += i32::from(done > 0 && !fight[to].is_alive());
    }

    fn end_repeat(&mut self, fight: &Fight) {
        if let Some(cards) = &mut self.cards {
            cards.extend_from_slice(&fight.rare().last);
        }
    }
}

impl Resolver<'_> {
    /// Does the effects of a hook or a modifier.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn set_off(&mut self, effects: &[Effect], source: &mut Source) -> Flow {
        if self.is_listening {
            self.name_what_is_set_off(source);
        }
        self.nested(
            #[inline(always)]
            move |resolver| resolver.run_effects(effects, source),
        )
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn run_effects(&mut self, effects: &[Effect], source: &mut Source) -> Flow {
        for effect in effects {
            let is_done = !matches!(effect.shortcut, Shortcut::None)
                && self.takes_shortcuts
                && self.fight.take_shortcut(self.content, effect, source);
            if !is_done && !self.run_effect(effect, source)? {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether the doer can go on.
    #[inline(never)]
    fn run_effect(&mut self, effect: &Effect, source: &mut Source) -> Flow<bool> {
        let outcome = if effect.is_remembered || !self.takes_shortcuts {
            self.run_and_record(effect, source)
        } else if effect.times == Amount::Fixed(1) {
            self.run_once(effect, source, &mut ())
        } else {
            self.repeat(effect, source, &mut ())
        };
        outcome.map_err(|halt| self.blame(halt, source.cause))
    }

    /// Notes what the effect is about to land for a forecast, and what it came to for later effects.
    #[inline(never)]
    fn run_and_record(&mut self, effect: &Effect, source: &mut Source) -> Flow<bool> {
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
        if !self.repeat(effect, source, &mut total)? {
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
    #[inline(never)]
    fn repeat(&mut self, effect: &Effect, source: &Source, tally: &mut impl Tally) -> Flow<bool> {
        let mut left = self.amount(effect.times, source, Focus::Nothing)?;
        while left > 0 {
            if !self.run_once(effect, source, tally)? {
                return Ok(false);
            }
            left -= 1;
        }
        Ok(true)
    }

    #[inline(always)]
    fn run_once(&mut self, effect: &Effect, source: &Source, tally: &mut impl Tally) -> Flow<bool> {
        // A hook may fire for the dead, as thorns do. It is dying on the way that cuts effects
        // short.
        let was_alive = self.fight[source.doer].is_alive();
        self.spend_work(1)?;
        match source.evident_target(effect.target) {
            Some(to) => self.land(effect, source, to, tally)?,
            None => self.find_and_land(effect, source, tally)?,
        }
        tally.end_repeat(self.fight);
        Ok(self.fight[source.doer].is_alive() || !was_alive)
    }

    #[inline(never)]
    fn find_and_land(&mut self, effect: &Effect, source: &Source, tally: &mut impl Tally) -> Flow {
        match self.look_for_targets(effect, source)? {
            Reached::Nobody => {}
            Reached::One(to) => self.land(effect, source, to, tally)?,
            Reached::Side(side) => {
                let fighters = self.fight.fighters();
                self.spend_work(fighters.len() as u32 / 4)?;
                for to in fighters {
                    if to != source.doer && self.fight[to].side == side {
                        self.land(effect, source, to, tally)?;
                    }
                }
            }
        }
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn land(
        &mut self,
        effect: &Effect,
        source: &Source,
        to: FighterId,
        tally: &mut impl Tally,
    ) -> Flow {
        let op = effect.op.def();
        if !self.fight[to].is_alive() {
            // A dying fighter's hooks can still save it, and can do whatever does not happen to it.
            if to != source.doer || self.fight[to].is_gone() || op.needs_the_living {
                return Ok(());
            }
        }
        if self.fight.counters.stage == Stage::BetweenFights && !op.outlasts_fights {
            return Ok(());
        }
        if !self.holds(effect.when, source, Focus::Fighter(to))? {
            return Ok(());
        }
        let amount = match effect.amount {
            Amount::Fixed(amount) => amount,
            // Such an op works its amount out for each card.
            _ if matches!(op.reach, Reach::Cards { .. }) => 0,
            amount => self.amount(amount, source, Focus::Fighter(to))?,
        };
        let landing = Landing {
            effect,
            source,
            to,
            amount,
        };
        let done = (op.land)(self, &landing)?;
        tally.add(self.fight, to, done);
        Ok(())
    }
}
