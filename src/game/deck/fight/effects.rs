//! What each effect does, and to whom.

use super::numbers::Query;
use super::resolver::{Flow, Resolver};
use super::source::{Occasion, Source};
use super::{Bearer, Mark, Marking, NUMBER_LIMIT, Who, bounded};
use crate::game::Sink;
use crate::game::deck::content::{Does, Effect, StatusId, VarChange};
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::{Lasts, Moment, Quantity, Target};

/// What the landings of one effect have come to so far.
#[derive(Default)]
struct Yield {
    amount: i32,
    kills: i32,
}

impl<S: Sink<Event>> Resolver<'_, S> {
    #[inline(never)]
    pub(super) fn effects(&mut self, effects: &[Effect], source: &mut Source) -> Flow {
        // A hook may fire for the dead, as thorns do. It is dying on the way that cuts effects short.
        let was_alive = self.fight[source.doer].is_alive();
        for effect in effects {
            let outcome = if effect.plain && !self.fight.counters.between_fights {
                self.effect::<true>(effect, source, was_alive)
            } else {
                self.intricate_effect(effect, source, was_alive)
            };
            match outcome {
                Ok(true) => {}
                Ok(false) => break,
                Err(halt) => return Err(self.blame(halt, source.cause)),
            }
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn intricate_effect(&mut self, effect: &Effect, source: &mut Source, was_alive: bool) -> Flow<bool> {
        self.effect::<false>(effect, source, was_alive)
    }

    /// Returns whether the doer can go on. With `PLAIN` the same code is compiled without what such an effect
    /// never needs.
    #[inline(always)]
    fn effect<const PLAIN: bool>(
        &mut self,
        effect: &Effect,
        source: &mut Source,
        was_alive: bool,
    ) -> Flow<bool> {
        let mut total = Yield::default();
        let times = if PLAIN {
            effect.times.fixed().unwrap_or(1)
        } else {
            self.amount(effect.times, source, None, None)?
        };
        for _ in 0..times {
            self.spend_work(1)?;
            self.aim::<PLAIN>(effect, source, &mut total)?;
            if !self.fight[source.doer].is_alive() && was_alive {
                return Ok(false);
            }
        }
        if !PLAIN {
            let last = &mut source.last;
            last.amount = total.amount;
            match effect.does {
                Does::Hit | Does::RawDamage | Does::LoseHp => {
                    (last.damage, last.kills) = (total.amount, total.kills)
                }
                Does::Draw | Does::AddCard(..) | Does::ToCards(..) => last.count = total.amount,
                _ => {}
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn aim<const PLAIN: bool>(&mut self, effect: &Effect, source: &Source, total: &mut Yield) -> Flow {
        let to = match (effect.target, source.aim) {
            (Target::Doer, _) => source.doer,
            (Target::Opponent, Some(aim)) => aim,
            (Target::Opponent, None) if source.doer != Who::PLAYER => Who::PLAYER,
            _ => return self.aim_widely::<PLAIN>(effect, source, total),
        };
        self.land::<PLAIN>(effect, source, to, total)
    }

    #[inline(never)]
    fn aim_widely<const PLAIN: bool>(&mut self, effect: &Effect, source: &Source, total: &mut Yield) -> Flow {
        let (doer, is_player) = (source.doer, source.doer == Who::PLAYER);
        let (one, everyone) = match effect.target {
            Target::Doer => (Some(doer), false),
            Target::Attacker => (source.event.other, false),
            Target::Ally | Target::Allies if is_player => (None, false),
            Target::Player => (Some(Who::PLAYER), false),
            Target::Opponent | Target::All | Target::Random if !is_player => (Some(Who::PLAYER), false),
            Target::Random | Target::Ally => (self.fight.random_enemy(doer), false),
            Target::Opponent | Target::All | Target::Allies => (None, true),
        };
        let places =
            if everyone { 1..self.fight.fighters.len() } else { one.map_or(0..0, |Who(at)| at..at + 1) };
        self.spend_work(places.len() as u32 / 4)?;
        for to in places.map(Who).filter(|to| !everyone || *to != doer) {
            self.land::<PLAIN>(effect, source, to, total)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn land<const PLAIN: bool>(
        &mut self,
        effect: &Effect,
        source: &Source,
        to: Who,
        total: &mut Yield,
    ) -> Flow {
        if !self.fight[to].is_alive()
            && !reaches_the_fallen(effect.does, source, to, self.fight[to].is_gone())
        {
            return Ok(());
        }
        let other = Some(to).filter(|to| *to != source.doer);
        if !PLAIN
            && (self.fight.counters.between_fights && !works_between_fights(effect.does)
                || !self.holds(effect.when, source, other, None)?)
        {
            return Ok(());
        }
        let amount = match effect.does {
            _ if PLAIN => effect.amount.fixed().unwrap_or(source.stacks),
            // It works its amount out for each card.
            Does::ToCards(..) => 0,
            _ => self.amount(effect.amount, source, other, None)?,
        };
        let done = match effect.does {
            Does::Hit => self.hit(source, to, amount)?,
            Does::Block => self.gain_block(source, to, amount, false)?,
            Does::Apply(status) => self.apply(source, to, status, amount)?,
            _ => self.land_rarer(effect, source, to, amount)?,
        };
        if !PLAIN {
            total.amount = total.amount.saturating_add(done.abs()).min(NUMBER_LIMIT);
            total.kills += i32::from(done > 0 && !self.fight[to].is_alive());
        }
        Ok(())
    }

    /// Apart from the rest, so that the common effects are not slowed by its size.
    #[inline(never)]
    fn land_rarer(&mut self, effect: &Effect, source: &Source, to: Who, amount: i32) -> Flow<i32> {
        Ok(match effect.does {
            Does::Hit | Does::Block | Does::Apply(_) => unreachable!("`land` has taken these"),
            Does::RawDamage => self.raw_damage(source, to, amount)?,
            Does::LoseHp => self.lose_hp(source, to, amount)?,
            Does::RawBlock => self.gain_block(source, to, amount, true)?,
            Does::Heal => self.heal(source, to, amount)?,
            Does::MaxHp => self.change_max_hp(to, amount),
            Does::Draw => self.draw(amount, source.cause)?,
            Does::AddCard(card, pile) => self.add_cards(card, pile, amount)?,
            Does::ToCards(selector, op) => self.do_to_cards(selector, op, effect.amount, source)?,
            Does::Energy => {
                let amount = gain(&mut self.fight.counters.energy, amount);
                self.events.emit(|| Event::Energy { amount });
                amount
            }
            Does::Gold => {
                let amount = gain(&mut self.fight.counters.gold, amount);
                self.events.emit(|| Event::Gold { amount });
                amount
            }
            Does::Var(change) => self.change_var(
                change,
                if change.own { source.bearer() } else { Bearer::Fighter(to) },
                amount,
                source,
            ),
            Does::Summon(enemy) => self.summon(enemy, amount)?,
            Does::Flee => self.flee(to),
            Does::SetMove(name) => self.set_move(to, name),
        })
    }

    #[inline(always)]
    fn gain_block(&mut self, source: &Source, to: Who, base: i32, raw: bool) -> Flow<i32> {
        let query = Query::block(source, to, base);
        let working = self.note(|fight, content| (!raw).then(|| fight.working(content, &query)));
        let size = match self.fight.scaled_block(to, base) {
            _ if raw => base,
            Some(size) => {
                debug_assert_eq!(Ok(size), self.fight.modified(self.content, &query).map(|size| size.max(0)));
                size
            }
            None => self.modify(query)?,
        };
        let amount = gain(&mut self.fight[to].block, size.max(0));
        self.events.emit(|| Event::Block { to, amount, cause: source.cause, working: working.flatten() });
        if amount > 0 {
            self.tell(Moment::BlockGained, to, || source.occasion(amount, source.doer))?;
        }
        Ok(amount)
    }

    #[inline(always)]
    fn apply(&mut self, source: &Source, to: Who, status: StatusId, amount: i32) -> Flow<i32> {
        let occasion = |amount, other| Occasion { status: Some(status), ..source.occasion(amount, other) };
        let given = Query {
            of_other: Some(Quantity::StatusReceived),
            ..Query::new(Quantity::StatusGiven, source.doer, occasion(amount, to))
        };
        let amount = self.modify(given)?;
        let gained = if self.fight[to].is_alive() { self.add_status(to, status, amount) } else { 0 };
        if gained > 0 {
            self.tell(Moment::StatusGained, to, || occasion(gained, source.doer))?;
        }
        Ok(gained)
    }

    fn change_var(&mut self, change: VarChange, on: Bearer, amount: i32, source: &Source) -> i32 {
        let what = Marking::Var(change.var);
        let before = self.fight.mark(on, what).unwrap_or(0);
        let value = if change.adds { bounded(before, amount) } else { amount };
        // Between fights there is no fight for it to last.
        let lasts = if self.fight.counters.between_fights && change.lasts == Lasts::Fight {
            Lasts::Run
        } else {
            change.lasts
        };
        self.fight.set_mark(Mark { on, what, value, lasts });
        self.events.emit(|| Event::Var { on, cause: source.cause, var: change.var, value });
        value - before
    }
}

/// A dying fighter's hooks can still save it, and can do whatever does not happen to it.
#[cold]
fn reaches_the_fallen(does: Does, source: &Source, to: Who, is_gone: bool) -> bool {
    let needs_the_living = matches!(
        does,
        Does::Hit
            | Does::RawDamage
            | Does::LoseHp
            | Does::Block
            | Does::RawBlock
            | Does::Apply(_)
            | Does::MaxHp
            | Does::Flee
    );
    to == source.doer && !is_gone && !needs_the_living
}

fn works_between_fights(does: Does) -> bool {
    matches!(
        does,
        Does::Heal
            | Does::LoseHp
            | Does::Gold
            | Does::MaxHp
            | Does::AddCard(..)
            | Does::ToCards(..)
            | Does::Var(_)
    )
}

/// Adds to a quantity that stops at zero, and returns by how much it really changed.
#[inline(always)]
pub fn gain(quantity: &mut i32, amount: i32) -> i32 {
    let before = std::mem::replace(quantity, bounded(*quantity, amount).max(0));
    *quantity - before
}
