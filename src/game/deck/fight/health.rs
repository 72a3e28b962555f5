//! Damage, healing and death. Each of these returns the HP that it really took or gave.

use super::numbers::Query;
use super::resolver::{Flow, Halt, Resolver};
use super::source::Source;
use super::{Ending, Fate, Mode, Who, Working, bounded};
use crate::game::Sink;
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::{Moment, Quantity};

impl<S: Sink<Event>> Resolver<'_, S> {
    #[inline(always)]
    pub(super) fn hit(&mut self, source: &Source, to: Who, base: i32) -> Flow<i32> {
        let (from, query) = (source.doer, Query::hit(source, to, base));
        let working = self.note(|fight, content| fight.working(content, &query));
        let size = match self.fight.scaled_hit(from, to, base) {
            Some(size) => {
                debug_assert_eq!(Ok(size), self.fight.modified(self.content, &query).map(|size| size.max(0)));
                size
            }
            None => self.modify(query)?.max(0),
        };
        let lost = self.damage(source, to, size, true, working)?;
        // Even a killing hit is answered, so the dead are buried afterwards.
        if from != to {
            self.tell(Moment::DamageDealt, from, || source.occasion(lost, to))?;
            self.tell(Moment::Attacked, to, || source.occasion(lost, from))?;
        }
        self.after_loss(source, to, lost)
    }

    pub(super) fn raw_damage(&mut self, source: &Source, to: Who, amount: i32) -> Flow<i32> {
        let lost = self.damage(source, to, amount.max(0), false, None)?;
        self.after_loss(source, to, lost)
    }

    #[inline(always)]
    fn damage(
        &mut self,
        source: &Source,
        to: Who,
        size: i32,
        is_hit: bool,
        working: Option<Working>,
    ) -> Flow<i32> {
        let blocked = size.min(self.fight[to].block);
        self.fight[to].block -= blocked;
        let mut amount = size - blocked;
        if is_hit && amount > 0 {
            amount =
                self.modify(Query::new(Quantity::HitUnblocked, source.doer, source.occasion(amount, to)))?;
        }
        let (amount, lost) = self.take_hp(source, to, amount)?;
        self.events.emit(|| Event::Damage {
            from: source.doer,
            to,
            amount,
            blocked,
            size,
            cause: source.cause,
            working,
        });
        Ok(lost)
    }

    pub(super) fn lose_hp(&mut self, source: &Source, to: Who, amount: i32) -> Flow<i32> {
        let (amount, lost) = self.take_hp(source, to, amount)?;
        self.events.emit(|| Event::HpLoss { to, amount, cause: source.cause });
        self.after_loss(source, to, lost)
    }

    /// Returns the loss as modifiers leave it, and as much of that as there was HP for.
    #[inline(always)]
    fn take_hp(&mut self, source: &Source, from: Who, amount: i32) -> Flow<(i32, i32)> {
        if amount <= 0 {
            return Ok((0, 0));
        }
        let amount =
            self.modify(Query::new(Quantity::HpLost, from, source.occasion(amount, source.doer)))?.max(0);
        let lost = amount.min(self.fight[from].hp);
        if self.fight.counters.mode == Mode::Harmless {
            self.fight[from].hp -= lost.min(self.fight[from].hp - 1).max(0);
        } else {
            self.fight[from].hp -= lost;
            self.fight.counters.hp_lost += if from == Who::PLAYER { lost as u64 } else { 0 };
        }
        Ok((amount, lost))
    }

    #[inline(always)]
    fn after_loss(&mut self, source: &Source, who: Who, lost: i32) -> Flow<i32> {
        if !self.fight[who].is_alive() {
            self.die(source, who)?;
        } else if lost > 0 {
            self.tell(Moment::HpLost, who, || source.occasion(lost, source.doer))?;
        }
        Ok(lost)
    }

    #[inline(never)]
    fn die(&mut self, source: &Source, who: Who) -> Flow {
        if self.fight[who].fate != Fate::Standing {
            return Ok(());
        }
        self.fight[who].fate = Fate::Dying;
        self.tell(Moment::Death, who, || source.occasion(0, source.doer))?;
        if self.fight[who].is_alive() {
            self.fight[who].fate = Fate::Standing;
            return Ok(());
        }
        if !self.fight.counters.between_fights {
            self.events.emit(|| Event::Death { who });
        }
        if who == Who::PLAYER {
            return Err(Halt::Over(Ending::Defeat));
        }
        self.fight.take_off(who, Fate::Dead);
        self.announce(Moment::EnemyDied, || source.occasion(0, who))
    }

    pub(super) fn heal(&mut self, source: &Source, to: Who, amount: i32) -> Flow<i32> {
        let amount = self.modify(Query::new(Quantity::Healing, to, source.occasion(amount, source.doer)))?;
        let fighter = &mut self.fight[to];
        let amount = if fighter.is_gone() { 0 } else { amount.min(fighter.max_hp - fighter.hp).max(0) };
        fighter.hp += amount;
        self.events.emit(|| Event::Heal { to, amount });
        if amount > 0 {
            self.tell(Moment::Healed, to, || source.occasion(amount, source.doer))?;
        }
        Ok(amount)
    }

    /// A gain heals as much. A loss never kills.
    pub(super) fn change_max_hp(&mut self, to: Who, amount: i32) -> i32 {
        let fighter = &mut self.fight[to];
        let amount = bounded(fighter.max_hp, amount).max(1) - fighter.max_hp;
        fighter.max_hp += amount;
        fighter.hp = (fighter.hp + amount.max(0)).min(fighter.max_hp);
        self.events.emit(|| Event::MaxHp { to, amount });
        amount
    }
}
