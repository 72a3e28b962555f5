//! The commonest effects, done in one step when nothing would answer or modify them one by one.
//!
//! A shortcut declines whatever is not simple, and the rules in `effects` take over. None is taken while
//! someone listens for how numbers came about, so playing the same game both ways tests that they agree.

use super::effects::gain;
use super::ending::WORK_LIMIT;
use super::resolver::{Flow, Resolver};
use super::source::Source;
use super::{Mode, Who};
use crate::game::Sink;
use crate::game::deck::content::{Cause, Effect, Interests, Shortcut, StatusId};
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::{Moment, Quantity};

const OF_HITTING: Interests = Interests::of(&[Moment::DamageDealt], &[Quantity::HitUnblocked]);
const OF_BEING_HIT: Interests = Interests::of(&[Moment::Attacked, Moment::HpLost], &[Quantity::HpLost]);
const OF_BLOCKING: Interests = Interests::of(&[Moment::BlockGained], &[]);
const OF_GIVING: Interests = Interests::of(&[], &[Quantity::StatusGiven]);
const OF_RECEIVING: Interests = Interests::of(&[Moment::StatusGained], &[Quantity::StatusReceived]);

impl<S: Sink<Event>> Resolver<'_, S> {
    /// As [`Self::effects`].
    #[inline(always)]
    pub(super) fn deeds(&mut self, mut effects: &[Effect], source: impl Fn() -> Source) -> Flow {
        while let [effect, later @ ..] = effects {
            let Source { doer, aim, cause, stacks, .. } = source();
            if !self.shortcut(effect, doer, aim, cause, stacks) {
                return self.effects(effects, &mut source());
            }
            effects = later;
        }
        Ok(())
    }

    /// Returns whether the effect is done. If not, nothing has changed.
    #[inline(always)]
    fn shortcut(&mut self, effect: &Effect, doer: Who, aim: Option<Who>, cause: Cause, stacks: i32) -> bool {
        let counters = &self.fight.counters;
        if self.events.is_listening() || counters.between_fights || counters.work >= WORK_LIMIT {
            return false;
        }
        let opponent = aim.or((doer != Who::PLAYER).then_some(Who::PLAYER));
        let amount = effect.amount.fixed().unwrap_or(stacks);
        let is_done = match (effect.shortcut, opponent) {
            (Shortcut::Hit, Some(to)) => self.plain_hit(doer, to, amount, cause),
            (Shortcut::Block, _) => self.plain_block(doer, amount, cause),
            (Shortcut::Gain(status), _) => self.plain_status(doer, doer, status, amount),
            (Shortcut::Inflict(status), Some(to)) => self.plain_status(doer, to, status, amount),
            _ => false,
        };
        self.fight.counters.work += u32::from(is_done);
        is_done
    }

    #[inline(always)]
    fn plain_hit(&mut self, from: Who, to: Who, base: i32, cause: Cause) -> bool {
        let fight = &mut *self.fight;
        let is_answered = fight[from].interests.meets(OF_HITTING) || fight[to].interests.meets(OF_BEING_HIT);
        let Some(size) = fight.scaled_hit(from, to, base) else { return false };
        let is_harmless = fight.counters.mode == Mode::Harmless;
        let victim = &mut fight[to];
        let blocked = size.min(victim.block);
        let amount = size - blocked;
        if is_answered || is_harmless || amount >= victim.hp {
            return false;
        }
        (victim.block, victim.hp) = (victim.block - blocked, victim.hp - amount);
        if to == Who::PLAYER {
            fight.counters.hp_lost += amount as u64;
        }
        self.events.emit(|| Event::Damage { from, to, amount, blocked, size, cause, working: None });
        true
    }

    #[inline(always)]
    fn plain_block(&mut self, to: Who, base: i32, cause: Cause) -> bool {
        let (size, fighter) = (self.fight.scaled_block(to, base), &mut self.fight[to]);
        let Some(size) = size.filter(|_| fighter.is_alive() && !fighter.interests.meets(OF_BLOCKING)) else {
            return false;
        };
        let amount = gain(&mut fighter.block, size);
        self.events.emit(|| Event::Block { to, amount, cause, working: None });
        true
    }

    #[inline(always)]
    fn plain_status(&mut self, from: Who, to: Who, status: StatusId, amount: i32) -> bool {
        let (giver, taker) = (&self.fight[from], &self.fight[to]);
        let is_plain =
            taker.is_alive() && !giver.interests.meets(OF_GIVING) && !taker.interests.meets(OF_RECEIVING);
        if is_plain {
            self.add_status(to, status, amount);
        }
        is_plain
    }
}
