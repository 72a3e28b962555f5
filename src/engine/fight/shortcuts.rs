//! What the commonest effects come to while nobody has a say in them.
//!
//! A shortcut looks whether anything could answer, and if so it changes nothing and leaves the effect
//! to its op. A game that someone listens to takes none, which is how the tests hold them to the rules.

use super::Fight;
use super::fighters::INLINE;
use super::source::Source;
use crate::engine::content::{Content, Effect, HookEvent, Interests, Quantity, Shortcut, StatusId};
use crate::engine::pieces::{FighterId, WORK_LIMIT, gain};

impl Fight {
    /// Returns whether that has done all of the effect. Each kind is a function of its own, which
    /// then needs few registers.
    #[inline(always)]
    pub(super) fn take_shortcut(
        &mut self,
        content: &Content,
        effect: &Effect,
        source: &Source,
    ) -> bool {
        // So near the cap, it takes the op to tell where the fight is stopped.
        if self.counters.work > WORK_LIMIT - u32::from(u8::MAX) {
            return false;
        }
        let done = match effect.shortcut {
            Shortcut::None => None,
            Shortcut::Hit { amount, times } => self.hit_unanswered(source, amount, times),
            Shortcut::HitAll { amount } => self.hit_all_unanswered(source.doer, amount),
            Shortcut::Draw { count } => self.draw_unanswered(content, source.doer, count),
            Shortcut::Harm { amount } => self.harm_unanswered(effect, source, amount),
            Shortcut::SetCounter { value } => self.set_counter(effect, source, value),
            Shortcut::Block { amount } => self.block_unanswered(source.doer, amount, false),
            Shortcut::BlockByStacks => self.block_unanswered(source.doer, source.stacks, true),
            Shortcut::Inflict { status, amount } => (source.aim)
                .and_then(|to| self.apply_unanswered(content, source.doer, to, status, amount)),
            Shortcut::Gain { status, amount } => {
                let amount = amount.unwrap_or(source.stacks);
                self.apply_unanswered(content, source.doer, source.doer, status, amount)
            }
        };
        done.is_some()
    }

    #[inline(never)]
    fn hit_unanswered(&mut self, source: &Source, amount: i32, times: u8) -> Option<()> {
        let to = source.aim?;
        let size = self.size_unanswered(source.doer, to, amount)?;
        self.take_unanswered(to, size, times)
    }

    #[inline(never)]
    fn hit_all_unanswered(&mut self, from: FighterId, amount: i32) -> Option<()> {
        let side = self[from].side.other();
        let mut sizes = [0; INLINE];
        let sizes = sizes.get_mut(..self.fighters().len())?;
        for (to, size) in self.fighters().zip(&mut *sizes) {
            let victim = &self[to];
            if victim.is_alive() && victim.side == side {
                *size = self.size_unanswered(from, to, amount)?;
                if *size - victim.block >= victim.hp {
                    return None;
                }
            }
        }
        let work = self.counters.work + 1 + sizes.len() as u32 / 4;
        for (to, size) in self.fighters().zip(sizes).filter(|(_, size)| **size > 0) {
            self.take_unanswered(to, *size, 1);
        }
        self.counters.work = work;
        Some(())
    }

    /// The size of a hit that nothing would answer.
    #[inline(always)]
    fn size_unanswered(&self, from: FighterId, to: FighterId, amount: i32) -> Option<i32> {
        const OF_THE_DEALER: Interests = Interests::of(
            &[HookEvent::DamageDealt, HookEvent::BlockBroken],
            &[Quantity::HitUnblocked],
        );
        const OF_THE_VICTIM: Interests = Interests::of(
            &[HookEvent::Attacked, HookEvent::HpLost],
            &[Quantity::DamageTaken, Quantity::HpLost],
        );
        let (dealer, victim) = self.fighters.near(from, to)?;
        if dealer.interests.meet(OF_THE_DEALER) || victim.interests.meet(OF_THE_VICTIM) {
            return None;
        }
        (dealer.scales).hit_size(&victim.scales, amount, self.counters.counters_set)
    }

    #[inline(never)]
    fn harm_unanswered(
        &mut self,
        effect: &Effect,
        source: &Source,
        amount: Option<i32>,
    ) -> Option<()> {
        const OF_THE_VICTIM: Interests = Interests::of(
            &[HookEvent::HpLost],
            &[Quantity::DamageTaken, Quantity::HpLost],
        );
        let to = source.evident_target(effect.target)?;
        let (dealer, victim) = self.fighters.near(source.doer, to)?;
        if dealer.interests.hears(HookEvent::BlockBroken) || victim.interests.meet(OF_THE_VICTIM) {
            return None;
        }
        self.take_unanswered(to, amount.unwrap_or(source.stacks).max(0), 1)
    }

    /// A death is always answered.
    #[inline(always)]
    fn take_unanswered(&mut self, to: FighterId, size: i32, times: u8) -> Option<()> {
        let victim = &mut self.fighters[to];
        let past_block = i64::from(size) * i64::from(times) - i64::from(victim.block);
        let lost = past_block.max(0);
        if lost >= victim.hp.into() {
            return None;
        }
        self.counters.work += u32::from(times);
        victim.block = (lost - past_block) as i32;
        victim.hp -= lost as i32;
        if to == FighterId::PLAYER {
            self.counters.hp_lost += lost as u64;
        }
        Some(())
    }

    /// A shuffle is left to the op.
    #[inline(never)]
    fn draw_unanswered(&mut self, content: &Content, doer: FighterId, count: u8) -> Option<()> {
        let count = usize::from(count);
        let fits =
            count <= self.draw.len() && self.hand.len() + count <= content.settings.hand_limit;
        if !fits
            || !self[doer].is_alive()
            || self.player().interests.modifies(Quantity::CardsDrawn)
            || self.draws_are_watched(content)
        {
            return None;
        }
        self.counters.work += 1;
        self.draw.deal(count, &mut self.hand);
        Some(())
    }

    /// Nothing ever answers that.
    #[inline(never)]
    fn set_counter(&mut self, effect: &Effect, source: &Source, value: i32) -> Option<()> {
        let to = (source.evident_target(effect.target)).filter(|to| self[*to].is_alive())?;
        let (name, lasts) = (effect.arguments.name, effect.arguments.lasts);
        self.counters.work += 1;
        self.change_counter(source.counter_owner(effect, to), name, lasts, |_| value);
        Some(())
    }

    #[inline(never)]
    fn block_unanswered(&mut self, to: FighterId, amount: i32, is_raw: bool) -> Option<()> {
        let fighter = &mut self.fighters[to];
        if !fighter.is_alive() || fighter.interests.hears(HookEvent::BlockGained) {
            return None;
        }
        let size = if fighter.interests.modifies(Quantity::BlockGained) && !is_raw {
            fighter
                .scales
                .block_size(amount, self.counters.counters_set)?
        } else {
            amount.max(0)
        };
        gain(&mut fighter.block, size);
        self.counters.work += 1;
        Some(())
    }

    #[inline(never)]
    fn apply_unanswered(
        &mut self,
        content: &Content,
        from: FighterId,
        to: FighterId,
        status: StatusId,
        amount: i32,
    ) -> Option<()> {
        const OF_EITHER: Interests = Interests::of(
            &[HookEvent::StatusGiven],
            &[Quantity::StatusGiven, Quantity::StatusReceived],
        );
        let def = &content[status];
        if !def.is_plain || !self[to].is_alive() {
            return None;
        }
        if self.counters.seen.0.meet(OF_EITHER) {
            let giver = self[from].interests;
            if giver.hears(HookEvent::StatusGiven)
                || giver.modifies(Quantity::StatusGiven)
                || self[to].interests.modifies(Quantity::StatusReceived)
            {
                return None;
            }
        }
        let hears_of_gains = |interests: Interests| interests.hears(HookEvent::StatusGained);
        if self.gain_may_be_heard(def)
            && (hears_of_gains(self[to].interests) || hears_of_gains(def.behaviour.interests))
        {
            return None;
        }
        self.counters.work += 1;
        self.add_stacks(content, to, status, amount);
        Some(())
    }
}
