//! What the commonest effects come to while nobody has a say in them.
//!
//! A shortcut decides nothing. It looks whether anything could answer, and if so it changes nothing
//! and leaves the effect to its op. A game that someone listens to takes none, which is how the tests
//! hold them to the rules.

use super::Fight;
use super::modifiers::Sum;
use super::source::Source;
use crate::engine::content::{
    Amount, Content, Effect, HookEvent, Interests, Quantity, Shortcut, ShortcutKind, StatusId,
    Target,
};
use crate::engine::pieces::{FighterId, WORK_LIMIT, gain};

impl Fight {
    /// Returns whether that has done all of the effect.
    #[inline(always)]
    pub(super) fn take_shortcut(
        &mut self,
        content: &Content,
        effect: &Effect,
        source: &Source,
    ) -> bool {
        let Some(Shortcut { kind, times }) = effect.shortcut else {
            return false;
        };
        let work = self.counters.work + u32::from(times);
        let to = if effect.target == Target::Doer {
            Some(source.doer)
        } else {
            source.aim
        };
        let Some(to) = to.filter(|_| work <= WORK_LIMIT) else {
            return false;
        };
        let amount = match effect.amount {
            Amount::Fixed(amount) => amount,
            _ => source.stacks,
        };
        let is_raw = effect.arguments.raw;
        let done = match kind {
            ShortcutKind::Damage => {
                self.damage_unanswered(content, source.doer, to, amount, times, is_raw)
            }
            ShortcutKind::Block => self.block_unanswered(content, to, amount, is_raw),
            ShortcutKind::Apply => {
                self.apply_unanswered(content, source.doer, to, effect.arguments.status, amount)
            }
        };
        if done.is_some() {
            self.counters.work = work;
        }
        done.is_some()
    }

    /// Returns the HP that it took. A death is always answered.
    #[inline(always)]
    pub(super) fn damage_unanswered(
        &mut self,
        content: &Content,
        from: FighterId,
        to: FighterId,
        amount: i32,
        times: u16,
        is_raw: bool,
    ) -> Option<i32> {
        const OF_THE_DEALER: Interests = Interests::of(
            &[HookEvent::DamageDealt, HookEvent::BlockBroken],
            &[Quantity::HitUnblocked],
        );
        const OF_THE_VICTIM: Interests = Interests::of(
            &[HookEvent::Attacked, HookEvent::HpLost],
            &[Quantity::DamageTaken, Quantity::HpLost],
        );
        let (dealer, victim) = (&self[from], &self[to]);
        if victim.interests.meet(OF_THE_VICTIM) {
            return None;
        }
        let mut size = amount;
        if !is_raw {
            let mut sum = Sum::of(amount);
            self.add_steady(content, Quantity::HitDealt, from, dealer, &mut sum)?;
            self.add_steady(content, Quantity::HitTaken, to, victim, &mut sum)?;
            size = sum.result();
        }
        if dealer.interests.meet(OF_THE_DEALER) {
            return None;
        }
        let total = size.max(0).checked_mul(times.into())?;
        let victim = &mut self.fighters[to];
        let taken = (total - victim.block).max(0);
        if taken >= victim.hp {
            return None;
        }
        victim.block -= total - taken;
        victim.hp -= taken;
        if to == FighterId::PLAYER {
            self.counters.hp_lost += taken as u64;
        }
        Some(taken)
    }

    #[inline(always)]
    fn block_unanswered(
        &mut self,
        content: &Content,
        to: FighterId,
        amount: i32,
        is_raw: bool,
    ) -> Option<i32> {
        let fighter = &self[to];
        if !fighter.is_alive() || fighter.interests.hears(HookEvent::BlockGained) {
            return None;
        }
        let mut size = amount;
        if fighter.interests.modifies(Quantity::BlockGained) && !is_raw {
            let mut sum = Sum::of(amount);
            self.add_steady(content, Quantity::BlockGained, to, fighter, &mut sum)?;
            size = sum.result();
        }
        Some(gain(&mut self[to].block, size.max(0)))
    }

    #[inline(always)]
    fn apply_unanswered(
        &mut self,
        content: &Content,
        from: FighterId,
        to: FighterId,
        status: StatusId,
        amount: i32,
    ) -> Option<i32> {
        const OF_THE_GIVER: Interests =
            Interests::of(&[HookEvent::StatusGiven], &[Quantity::StatusGiven]);
        let def = &content[status];
        let receiver = &self[to];
        let is_answered = !def.is_plain
            || !receiver.is_alive()
            || receiver.interests.modifies(Quantity::StatusReceived)
            || self[from].interests.meet(OF_THE_GIVER)
            || self.gain_may_be_heard(def) && {
                let hears = |interests: Interests| interests.hears(HookEvent::StatusGained);
                hears(receiver.interests) || hears(def.behaviour.interests)
            };
        (!is_answered).then(
            #[inline(always)]
            || self.add_stacks(content, to, status, amount),
        )
    }
}
