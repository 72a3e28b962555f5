//! The one path that every effect takes: how often, to whom, whether, how much, and then its op.

use super::ops::{Landing, Op, Reach, Yields};
use super::resolver::{Flow, Focus, Resolver};
use super::source::Source;
use crate::engine::Amount;
use crate::engine::content::{Cause, Effect, Stage, Target};
use crate::engine::event::Event;
use crate::engine::fight::targets::Reached;
use crate::engine::pieces::{FightSide, FighterId, NUMBER_LIMIT};

/// What the landings of one effect have come to so far.
#[derive(Default)]
struct Total {
    amount: i32,
    kills: i32,
}

impl Resolver<'_> {
    /// Does the effects of a hook or a modifier.
    #[inline]
    pub(super) fn set_off(&mut self, effects: &[Effect], source: &mut Source) -> Flow {
        if self.dialogue.events.is_some() {
            match source.cause {
                Cause::Relic(relic) => self.emit(|| Event::Relic { relic }),
                cause @ (Cause::Card(_) | Cause::Enemy(_) | Cause::Potion(_) | Cause::Level(_)) => {
                    self.emit(|| Event::Hook {
                        who: source.doer,
                        cause,
                    })
                }
                Cause::Status(_) | Cause::Menu(_) | Cause::Act(_) | Cause::Rules => {}
            }
        }
        self.nested(|resolver| resolver.run_effects(effects, source))
    }

    pub(super) fn run_effects(&mut self, effects: &[Effect], source: &mut Source) -> Flow {
        // A hook may fire for the dead, as thorns do. It is dying on the way that cuts effects
        // short.
        let was_alive = self.fight[source.doer].is_alive();
        for effect in effects {
            match self.run_effect(effect, source, was_alive) {
                Ok(true) => {}
                Ok(false) => break,
                Err(halt) => return Err(self.blame(halt, source.cause)),
            }
        }
        Ok(())
    }

    /// Returns whether the doer can go on.
    #[inline]
    fn run_effect(&mut self, effect: &Effect, source: &mut Source, was_alive: bool) -> Flow<bool> {
        if self.dialogue.forecasts.is_some() {
            self.forecast(effect, source);
        }
        let to = if effect.target == Target::Doer {
            Some(source.doer)
        } else {
            source.aim
        };
        // Most effects happen once to one living fighter, so there is nothing to work out.
        if let (Some(amount), Some(to)) = (effect.plain_amount, to)
            && self.fight[to].is_alive()
            && self.fight.counters.stage != Stage::BetweenFights
        {
            self.spend_work(1)?;
            (effect.op.def().land)(
                self,
                &Landing {
                    effect,
                    source,
                    to,
                    amount,
                },
            )?;
            return Ok(self.fight[source.doer].is_alive() || !was_alive);
        }
        self.repeat_effect(effect, source, was_alive)
    }

    #[inline(never)]
    fn repeat_effect(
        &mut self,
        effect: &Effect,
        source: &mut Source,
        was_alive: bool,
    ) -> Flow<bool> {
        let op = effect.op.def();
        let mut total = Total::default();
        let mut concerned = Vec::new();
        let keeps_cards = self.content.uses.last_cards
            && matches!(op.yields, Yields::Cards)
            && effect.times != Amount::Fixed(1);
        for _ in 0..self.amount(effect.times, source, Focus::Nothing)? {
            self.spend_work(1)?;
            match self.reached_by(effect, source)? {
                Reached::One(to) => self.land(op, effect, source, to, &mut total)?,
                Reached::Side(side) => self.land_on_side(op, effect, source, side, &mut total)?,
                Reached::Nobody => {}
            }
            if keeps_cards {
                concerned.extend_from_slice(&self.fight.rare().last);
            }
            if !self.fight[source.doer].is_alive() && was_alive {
                return Ok(false);
            }
        }
        if !concerned.is_empty() {
            self.remember(&concerned);
        }
        if effect.is_remembered {
            source.last.amount = total.amount;
            match op.yields {
                Yields::HpTaken => {
                    source.last.damage = total.amount;
                    source.last.kills = total.kills;
                }
                Yields::Cards => source.last.count = total.amount,
                Yields::Other => {}
            }
        }
        Ok(true)
    }

    #[inline]
    fn reached_by(&mut self, effect: &Effect, source: &Source) -> Flow<Reached> {
        if effect.target == Target::Doer {
            return Ok(Reached::One(source.doer));
        }
        match source.aim {
            Some(aim) if effect.target == Target::Opponent => Ok(Reached::One(aim)),
            _ => self.look_for_targets(effect, source),
        }
    }

    #[inline(never)]
    fn land_on_side(
        &mut self,
        op: &Op,
        effect: &Effect,
        source: &Source,
        side: FightSide,
        total: &mut Total,
    ) -> Flow {
        let fighters = self.fight.fighters();
        self.spend_work(fighters.len() as u32 / 4)?;
        for to in fighters {
            if to != source.doer && self.fight[to].side == side {
                self.land(op, effect, source, to, total)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn land(
        &mut self,
        op: &Op,
        effect: &Effect,
        source: &Source,
        to: FighterId,
        total: &mut Total,
    ) -> Flow {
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
        let amount = match effect.amount.fixed() {
            Some(amount) => amount,
            // Such an op works its amount out for each card.
            None if matches!(op.reach, Reach::Cards { .. }) => 0,
            None => self.amount(effect.amount, source, Focus::Fighter(to))?,
        };
        let done = (op.land)(
            self,
            &Landing {
                effect,
                source,
                to,
                amount,
            },
        )?;
        if effect.is_remembered {
            total.amount = total.amount.saturating_add(done.abs()).min(NUMBER_LIMIT);
            total.kills += i32::from(done > 0 && !self.fight[to].is_alive());
        }
        Ok(())
    }
}
