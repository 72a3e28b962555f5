//! Statuses, relics, enemies and cards answering what happens.

use smallvec::SmallVec;

use super::resolver::{Flow, Focus, Resolver};
use super::select::Cards;
use super::source::{EventInfo, Source};
use super::{ActiveStatus, Fight};
use crate::engine::content::{
    About, Behaviour, Cause, Content, Decay, Hook, HookEvent, Lasts, Place, RelicId, Scope, Stage,
    StatusId,
};
use crate::engine::pieces::{Card, FighterId, StateKind, StateOwner, TimedState, bounded};

impl Resolver<'_> {
    /// Tells `who`, and nobody else, of something that happens to it.
    #[inline(always)]
    pub(super) fn tell(
        &mut self,
        event: HookEvent,
        who: FighterId,
        info: impl FnOnce() -> EventInfo,
    ) -> Flow {
        if self.fight[who].interests.hears(event) {
            self.fire(event, who, &info())
        } else {
            Ok(())
        }
    }

    /// Tells everyone of something.
    #[inline(always)]
    pub(super) fn announce(&mut self, event: HookEvent, info: impl FnOnce() -> EventInfo) -> Flow {
        if !self.content.uses.anything.hears(event) {
            return Ok(());
        }
        let info = info();
        if let Some(card) = info.card
            && event.is_about_a_card()
            && self.content[card.def].behaviour.interests.hears(event)
        {
            self.fire_card(event, card, None, &info)?;
        }
        for who in self.fight.fighters() {
            if self.fight[who].interests.hears(event) {
                self.fire(event, who, &info)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn announce_card(&mut self, event: HookEvent, card: Card, cause: Cause) -> Flow {
        self.announce(event, || EventInfo {
            card: Some(card),
            cause,
            ..EventInfo::NONE
        })
    }

    /// First its statuses answer, then its own row or its belongings, then its cards; and then its
    /// statuses decay. Stacks that are gained on the way wait for the next such event to decay.
    #[inline(never)]
    fn fire(&mut self, event: HookEvent, who: FighterId, info: &EventInfo) -> Flow {
        let content = self.content;
        let has_own = self.fight[who].own_interests.hears(event);
        if has_own && who == FighterId::PLAYER && content.uses.tallies.hears(event) {
            self.fight.tally(event);
        }
        let held = self.fight.statuses.list_of(who);
        let mut is_first = true;
        let mut some_decay = false;
        for &ActiveStatus { status, stacks, .. } in held.iter() {
            let def = &content[status];
            if !def.behaviour.interests.hears(event) {
                continue;
            }
            some_decay |= def.decay.is_some_and(|decay| decay.on == event);
            if !def.hooked.hears(event) {
                continue;
            }
            // The hooks before this one may have changed it.
            let stacks = if std::mem::take(&mut is_first) {
                stacks
            } else {
                self.fight.stacks_in_force(who, status)
            };
            if stacks != 0 {
                self.fire_hooks(
                    &def.behaviour,
                    event,
                    who,
                    Cause::Status(status),
                    stacks,
                    info,
                )?;
            }
        }
        if self.fight.has_slotted() {
            self.fire_slotted(event, who, info)?;
        }
        if has_own && !self.fight[who].is_gone() {
            self.fire_own(event, who, info)?;
        }
        if some_decay {
            self.decay_all(event, &held, info)?;
        }
        Ok(())
    }

    /// `held` are the statuses as they were when the event began.
    #[inline(never)]
    fn decay_all(&mut self, event: HookEvent, held: &[ActiveStatus], info: &EventInfo) -> Flow {
        let content = self.content;
        for before in held {
            if let Some(decay) = &content[before.status].decay
                && decay.on == event
            {
                self.decay(before, decay, info)
                    .map_err(|halt| self.blame(halt, Cause::Status(before.status)))?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn fire_own(&mut self, event: HookEvent, who: FighterId, info: &EventInfo) -> Flow {
        let content = self.content;
        if who != FighterId::PLAYER {
            let def = self.fight[who].def;
            return self.fire_hooks(
                &content[def].behaviour,
                event,
                who,
                Cause::Enemy(def),
                0,
                info,
            );
        }
        // A hook may change what the player has.
        let mut hearing = SmallVec::<[_; 8]>::new();
        self.fight
            .for_each_belonging(content, event.into(), |cause, behaviour| {
                hearing.push((cause, behaviour))
            });
        for &(cause, behaviour) in &hearing {
            self.fire_hooks(behaviour, event, who, cause, 0, info)?;
        }
        if content.uses.from_hand.hears(event) {
            self.fire_cards(event, Scope::Hand, info)?;
        }
        if content.uses.from_anywhere.hears(event) {
            self.fire_cards(event, Scope::Anywhere, info)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn fire_relic(
        &mut self,
        event: HookEvent,
        relic: RelicId,
        info: &EventInfo,
    ) -> Flow {
        let behaviour = &self.content[relic].behaviour;
        self.fire_hooks(
            behaviour,
            event,
            FighterId::PLAYER,
            Cause::Relic(relic),
            0,
            info,
        )
    }

    fn fire_cards(&mut self, event: HookEvent, scope: Scope, info: &EventInfo) -> Flow {
        let content = self.content;
        let place = if scope == Scope::Hand {
            Place::Hand
        } else {
            Place::Deck
        };
        let mut hearing = Cards::new();
        self.fight.for_each_card(
            content,
            place,
            &Source::new(FighterId::PLAYER, Cause::Rules),
            |card| {
                if content[card.def].behaviour.interests.hears(event) {
                    hearing.push(card);
                }
            },
        );
        if scope == Scope::Anywhere {
            hearing.sort_unstable_by_key(|card| card.uid);
        }
        self.spend_work(self.fight.card_count() as u32 / 64)?;
        hearing
            .into_iter()
            .try_for_each(|card| self.fire_card(event, card, Some(scope), info))
    }

    #[inline(never)]
    pub(super) fn fire_card(
        &mut self,
        event: HookEvent,
        card: Card,
        scope: Option<Scope>,
        info: &EventInfo,
    ) -> Flow {
        for hook in &self.content[card.def].behaviour.hooks {
            if hook.on == event && hook.scope == scope {
                self.fire_hook(
                    hook,
                    &mut Source {
                        event: info,
                        ..Source::of_card(card, None, 0)
                    },
                )?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn fire_hooks(
        &mut self,
        behaviour: &Behaviour,
        event: HookEvent,
        who: FighterId,
        cause: Cause,
        stacks: i32,
        info: &EventInfo,
    ) -> Flow {
        for hook in &behaviour.hooks {
            if hook.on == event {
                self.fire_hook(
                    hook,
                    &mut Source {
                        stacks,
                        event: info,
                        ..Source::new(who, cause)
                    },
                )?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn fire_hook(&mut self, hook: &Hook, source: &mut Source) -> Flow {
        if hook.on.def().about == About::Hit {
            source.aim = source.event.other;
        }
        match self.holds(hook.when, source, Focus::Nothing) {
            Ok(true) => self.set_off(&hook.effects, source),
            Ok(false) => Ok(()),
            Err(halt) => Err(self.blame(halt, source.cause)),
        }
    }

    /// `before` is the status as it was when the event began.
    #[inline(always)]
    fn decay(&mut self, before: &ActiveStatus, decay: &Decay, info: &EventInfo) -> Flow {
        let ActiveStatus { owner, status, .. } = *before;
        let stacks = self.fight.stacks_in_force(owner, status);
        let source = Source {
            stacks,
            event: info,
            ..Source::new(owner, Cause::Status(status))
        };
        if stacks != 0 && self.holds(decay.when, &source, Focus::Nothing)? {
            let by = self.amount(decay.by, &source, Focus::Nothing)?;
            // It goes towards zero, from whichever side.
            let loss = by.abs().min(stacks.abs()).min(before.stacks.abs());
            self.change_status(owner, status, -stacks.signum() * loss)?;
        }
        Ok(())
    }
}

impl Fight {
    #[inline]
    fn stacks_in_force(&self, who: FighterId, status: StatusId) -> i32 {
        if self[who].is_gone() {
            0
        } else {
            self.stacks(who, status)
        }
    }

    /// Sums up the interests of `who` anew, after a status has gone.
    #[inline(always)]
    pub(super) fn count_interests(&mut self, content: &Content, who: FighterId) {
        let mut interests = self[who].own_interests;
        for active in self.statuses.of(who) {
            interests |= content[active.status].behaviour.interests;
        }
        if self.has_slotted() {
            for slotted in self.slotted(who) {
                interests |= content[slotted.status].behaviour.interests;
            }
        }
        self[who].interests = interests;
    }

    fn tally(&mut self, event: HookEvent) {
        let owner = StateOwner::Fighter(FighterId::PLAYER);
        let whole = if self.counters.stage == Stage::BetweenFights {
            Lasts::Run
        } else {
            Lasts::Fight
        };
        for (kind, lasts) in [
            (StateKind::TurnTally(event), Lasts::Turn),
            (StateKind::FightTally(event), whole),
        ] {
            let states = &mut self.rare_mut().states;
            match states.iter_mut().rfind(|state| state.kind == kind) {
                Some(state) => {
                    state.value = bounded(state.value, 1);
                    state.lasts = lasts;
                }
                None => states.push(TimedState {
                    owner,
                    kind,
                    value: 1,
                    lasts,
                }),
            }
        }
    }
}
