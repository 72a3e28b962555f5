//! Statuses, relics, enemies and cards answering what happens.

use smallvec::SmallVec;

use super::resolver::{Flow, Focus, Resolver};
use super::scales::Scales;
use super::select::Cards;
use super::source::{EventInfo, Source};
use super::{ActiveStatus, Fight};
use crate::engine::content::{
    About, Behaviour, Cause, Content, Decay, Hook, HookEvent, Lasts, Place, RelicId, Scope, Stage,
    StatusDef, StatusId,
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
        if self.fight.counters.interests.hears(event) {
            self.fire_everyone(event, &info())
        } else {
            Ok(())
        }
    }

    /// The card that it is about hears of it first.
    #[inline(always)]
    pub(super) fn announce_about(
        &mut self,
        event: HookEvent,
        card: Card,
        info: impl Fn() -> EventInfo,
    ) -> Flow {
        if !self.content.uses.anything.hears(event) {
            return Ok(());
        }
        if self.content[card.def].behaviour.interests.hears(event) {
            self.fire_card(event, card, None, &info())?;
        }
        self.announce(event, info)
    }

    #[inline(always)]
    pub(super) fn announce_card(&mut self, event: HookEvent, card: Card, cause: Cause) -> Flow {
        self.announce_about(event, card, move || EventInfo {
            card: Some(card),
            cause,
            ..EventInfo::NONE
        })
    }

    #[inline(always)]
    fn fire_everyone(&mut self, event: HookEvent, info: &EventInfo) -> Flow {
        for who in self.fight.fighters() {
            if self.fight[who].interests.hears(event) {
                self.fire(event, who, info)?;
            }
        }
        Ok(())
    }

    /// First its statuses answer, then its own row or its belongings, then its cards; and then its
    /// statuses decay. Stacks that are gained on the way wait for the next such event to decay.
    #[inline(never)]
    fn fire(&mut self, event: HookEvent, who: FighterId, info: &EventInfo) -> Flow {
        let defs = &self.content.statuses[..];
        let held = self.fight.statuses.of(who).iter();
        let mut hearing = (held.map(|held| (held, &defs[usize::from(held.status.0)])))
            .filter(|(_, def)| def.behaviour.interests.hears(event));
        // Mostly there is only one thing that hears of it, and so no order to keep.
        match hearing.next() {
            _ if self.fight.has_slotted() => self.fire_in_order(event, who, info),
            None => self.fire_own(event, who, info),
            Some((&only, def))
                if hearing.next().is_none() && !self.fight[who].own_interests.hears(event) =>
            {
                match &def.decay {
                    Some(decay) if !def.hooked.hears(event) => self.decay(only, decay, info),
                    Some(decay) if decay.on == event => self.fire_in_order(event, who, info),
                    _ => self.fire_status(event, only, def, info),
                }
            }
            Some(_) => self.fire_in_order(event, who, info),
        }
    }

    #[inline(never)]
    fn fire_in_order(&mut self, event: HookEvent, who: FighterId, info: &EventInfo) -> Flow {
        let content = self.content;
        let has_own = self.fight[who].own_interests.hears(event);
        if has_own {
            self.fight.tally(content, event, who);
        }
        let before = self.fight.statuses.list_of(who);
        for &held in before.iter() {
            let def = &content[held.status];
            if def.hooked.hears(event) {
                // The hooks before this one may have changed it.
                let stacks = self.fight.stacks_in_force(who, held.status);
                if stacks != 0 {
                    self.fire_status(event, ActiveStatus { stacks, ..held }, def, info)?;
                }
            }
        }
        if self.fight.has_slotted() {
            self.fire_slotted(event, who, info)?;
        }
        if has_own && !self.fight[who].is_gone() {
            self.fire_own_hooks(event, who, info)?;
        }
        for &held in before.iter() {
            if let Some(decay) = &content[held.status].decay
                && decay.on == event
            {
                self.decay(held, decay, info)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn fire_status(
        &mut self,
        event: HookEvent,
        held: ActiveStatus,
        def: &StatusDef,
        info: &EventInfo,
    ) -> Flow {
        let cause = Cause::Status(held.status);
        self.fire_hooks(&def.behaviour, event, held.owner, cause, held.stacks, info)
    }

    #[inline(always)]
    fn fire_own(&mut self, event: HookEvent, who: FighterId, info: &EventInfo) -> Flow {
        self.fight.tally(self.content, event, who);
        self.fire_own_hooks(event, who, info)
    }

    #[inline(never)]
    fn fire_own_hooks(&mut self, event: HookEvent, who: FighterId, info: &EventInfo) -> Flow {
        if who == FighterId::PLAYER {
            return self.fire_belongings(event, info);
        }
        let def = self.fight[who].def;
        let behaviour = &self.content[def].behaviour;
        self.fire_hooks(behaviour, event, who, Cause::Enemy(def), 0, info)
    }

    #[inline(never)]
    fn fire_belongings(&mut self, event: HookEvent, info: &EventInfo) -> Flow {
        let content = self.content;
        let who = FighterId::PLAYER;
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
    #[inline(never)]
    fn decay(&mut self, before: ActiveStatus, decay: &Decay, info: &EventInfo) -> Flow {
        match decay.usual.given(self.fight.counters.counters_set) {
            Some(by) if self.takes_shortcuts && !self.fight[before.owner].is_gone() => {
                let most = by.min(before.stacks.abs());
                self.fight.wear_off(self.content, &before, most);
                Ok(())
            }
            _ => self.work_out_decay(before, decay, info),
        }
    }

    #[inline(never)]
    fn work_out_decay(&mut self, before: ActiveStatus, decay: &Decay, info: &EventInfo) -> Flow {
        let ActiveStatus { owner, status, .. } = before;
        let stacks = self.fight.stacks_in_force(owner, status);
        let source = Source {
            stacks,
            event: info,
            ..Source::new(owner, Cause::Status(status))
        };
        let mut lose = || {
            if stacks != 0 && self.holds(decay.when, &source, Focus::Nothing)? {
                let by = self.amount(decay.by, &source, Focus::Nothing)?;
                // It goes towards zero, from whichever side.
                let most = by.abs().min(before.stacks.abs());
                self.change_status(owner, status, -stacks.clamp(-most, most))?;
            }
            Ok(())
        };
        lose().map_err(|halt| self.blame(halt, source.cause))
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
        if self.has_slotted() {
            for slotted in self.slotted(who) {
                interests |= content[slotted.status].behaviour.interests;
            }
        }
        let mut scales = Scales::default();
        scales.take_others(interests);
        for active in self.statuses.of(who) {
            interests |= content[active.status].behaviour.interests;
            scales.take_status(&content[active.status], active.stacks);
        }
        self[who].interests = interests;
        self[who].scales = scales;
        self.count_all_interests();
    }

    /// Counts an event that the player hears of, if some formula asks how often it has happened.
    #[inline(always)]
    fn tally(&mut self, content: &Content, event: HookEvent, who: FighterId) {
        if who == FighterId::PLAYER && content.uses.tallies.hears(event) {
            self.count_event(event);
        }
    }

    #[inline(never)]
    fn count_event(&mut self, event: HookEvent) {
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
