//! Gaining and losing HP, and dying of it.

use super::resolver::{Flow, Halt, Resolver};
use super::source::Source;
use super::{Fate, Mode};
use crate::engine::bounded;
use crate::engine::content::{HookEvent, Quantity, Stage};
use crate::engine::event::Event;
use crate::engine::pieces::{Ending, FightSide, FighterId};

/// A loss of HP.
#[derive(Default)]
pub(super) struct Loss {
    /// This is the loss as modifiers leave it.
    pub amount: i32,
    /// This is as much of the loss as there was HP for.
    pub taken: i32,
}

impl Resolver<'_> {
    #[inline(always)]
    pub(super) fn take_hp(&mut self, source: &Source, from: FighterId, amount: i32) -> Flow<Loss> {
        if amount <= 0 {
            return Ok(Loss::default());
        }
        let amount = self
            .modify_own(Quantity::HpLost, (from, source.doer), amount, source)?
            .max(0);
        let mode = self.fight.counters.mode;
        let victim = &mut self.fight[from];
        let taken = amount.min(victim.hp);
        victim.hp -= taken;
        if victim.hp == 0 && taken > 0 {
            std::hint::cold_path();
            let is_spared =
                mode == Mode::CardText || mode == Mode::Intents && from == FighterId::PLAYER;
            victim.hp = i32::from(is_spared);
        }
        if from == FighterId::PLAYER {
            self.fight.counters.hp_lost += taken as u64;
        }
        Ok(Loss { amount, taken })
    }

    /// Lets `who` answer a loss of `taken` HP, or die of it.
    #[inline(always)]
    pub(super) fn after_loss(&mut self, source: &Source, who: FighterId, taken: i32) -> Flow {
        if !self.fight[who].is_alive() {
            self.die(source, who)
        } else if taken > 0 {
            self.tell(HookEvent::HpLost, who, || {
                source.event_info(taken, source.doer)
            })
        } else {
            Ok(())
        }
    }

    /// Returns the HP that it took.
    pub(super) fn lose_hp(&mut self, source: &Source, to: FighterId, amount: i32) -> Flow<i32> {
        let loss = self.take_hp(source, to, amount)?;
        self.emit(|| Event::HpLoss {
            from: source.doer,
            to,
            amount: loss.amount,
            cause: source.cause,
        });
        self.after_loss(source, to, loss.taken)?;
        Ok(loss.taken)
    }

    /// A fighter that has collapsed gets up.
    pub(super) fn heal(&mut self, source: &Source, to: FighterId, amount: i32) -> Flow<i32> {
        let amount = self.modify_own(Quantity::Healing, (to, source.doer), amount, source)?;
        let fighter = &mut self.fight[to];
        let amount = if fighter.is_gone() {
            0
        } else {
            amount.min(fighter.max_hp - fighter.hp).max(0)
        };
        fighter.hp += amount;
        if amount > 0 && fighter.is_down() {
            fighter.fate = Fate::Standing;
            let side = fighter.side;
            *self.fight.living_count(side) += 1;
        }
        self.emit(|| Event::Heal { to, amount });
        if amount > 0 {
            self.tell(HookEvent::Healed, to, || {
                source.event_info(amount, source.doer)
            })?;
        }
        Ok(amount)
    }

    /// A gain adds as much HP. A loss never kills.
    pub(super) fn gain_max_hp(&mut self, to: FighterId, amount: i32) -> i32 {
        let fighter = &mut self.fight[to];
        let amount = bounded(fighter.max_hp, amount).max(1) - fighter.max_hp;
        fighter.max_hp += amount;
        fighter.hp = (fighter.hp + amount.max(0)).min(fighter.max_hp);
        self.emit(|| Event::MaxHp { to, amount });
        amount
    }

    #[inline(never)]
    fn die(&mut self, source: &Source, who: FighterId) -> Flow {
        if self.fight[who].fate != Fate::Standing {
            return Ok(());
        }
        self.fight[who].fate = Fate::Dying;
        self.tell(HookEvent::Death, who, || source.event_info(0, source.doer))?;
        if self.fight[who].is_alive() {
            self.fight[who].fate = Fate::Standing;
        }
        // Its hooks may have saved it, or made it collapse.
        if self.fight[who].fate != Fate::Dying {
            return Ok(());
        }
        if self.fight.counters.stage != Stage::BetweenFights {
            self.emit(|| Event::Death { who });
        }
        if who == FighterId::PLAYER {
            return Err(Halt::Over(Ending::Defeat));
        }
        self.fight.take_off(who, Fate::Dead);
        let event = match self.fight[who].side {
            FightSide::Enemies => HookEvent::EnemyDied,
            FightSide::Player => HookEvent::AllyDied,
        };
        self.announce(event, || source.event_info(0, who))
    }
}
