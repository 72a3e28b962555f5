//! Statuses, relics, enemies and cards answering what happens.

use smallvec::SmallVec;

use super::resolver::{Flow, Focus, Resolver};
use super::scales::Scales;
use super::select::Cards;
use super::source::{EventInfo, Source};
use super::{ActiveStatus, Fight};
use crate::engine::content::{
    About, Behaviour, Cause, Content, Decay, EventSet, Hook, HookEvent, Lasts, Place, RelicId,
    Scope, Stage, StatusDef, StatusId,
};
use crate::engine::pieces::{Card, FighterId, StateKind, StateOwner, TimedState, bounded};

/// Whose hook it is, and with how many stacks if it is a status's.
#[derive(Clone, Copy)]
struct Holder {
    who: FighterId,
    stacks: i32,
}

impl Hook {
    #[inline(always)]
    fn admits(&self, event: &EventInfo) -> bool {
        self.test.admits(event.amount, event.status)
    }
}

impl Resolver<'_> {
    /// Tells `who`, and nobody else, of something that happens to it.
    #[inline(always)]
    pub(super) fn tell(
        &mut self,
        event: HookEvent,
        who: FighterId,
        info: impl FnOnce() -> EventInfo,
    ) -> Flow {
        if self.fight.hears(who, event) {
            self.fire(event, who, &info())
        } else {
            Ok(())
        }
    }

    /// Tells everyone of something.
    #[inline(always)]
    pub(super) fn announce(&mut self, event: HookEvent, info: impl FnOnce() -> EventInfo) -> Flow {
        if self.fight.counters.seen.0.hears(event) {
            self.fire_everyone(event, &info())
        } else {
            Ok(())
        }
    }

    /// The card that it is about hears of it first.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn announce_about(
        &mut self,
        event: HookEvent,
        card: Card,
        info: impl Fn() -> EventInfo,
    ) -> Flow {
        if self.content.uses.of_cards.hears(event)
            && self.content[card.def].behaviour.interests.hears(event)
        {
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
        // Mostly only one thing hears of it, and so there is no order to keep.
        let fighter = &self.fight[who];
        if fighter.shared.contains(event) {
            return self.fire_in_order(event, who, info);
        }
        if fighter.own_interests.hears(event) {
            return self.fire_own(event, who, info);
        }
        let defs = &self.content.statuses[..];
        for &held in self.fight.statuses.of(who) {
            let def = &defs[usize::from(held.status.0)];
            if def.behaviour.interests.hears(event) {
                return match &def.decay {
                    Some(decay) if !def.hooked.hears(event) => self.decay(held, decay, info),
                    Some(decay) if decay.on == event => self.fire_in_order(event, who, info),
                    _ => self.fire_status(event, held, def, info),
                };
            }
        }
        self.fire_slotted(event, who, info)
    }

    #[inline(never)]
    fn fire_in_order(&mut self, event: HookEvent, who: FighterId, info: &EventInfo) -> Flow {
        let content = self.content;
        let has_own = self.fight[who].own_interests.hears(event);
        if has_own {
            self.fight.tally(content, event, who);
        }
        let before = self.fight.statuses.list_of(who);
        let mut some_decay = false;
        for &held in before.iter() {
            let def = &content[held.status];
            if !def.behaviour.interests.hears(event) {
                continue;
            }
            some_decay |= def.decay.is_some_and(|decay| decay.on == event);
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
        if !some_decay {
            return Ok(());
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

    #[inline(always)]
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

    #[inline(always)]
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
        if content.uses.of_belongings.hears(event) {
            // A hook may change what the player has.
            let mut hearing = SmallVec::<[_; 8]>::new();
            self.fight
                .for_each_belonging(content, event.into(), |cause, behaviour| {
                    hearing.push((cause, behaviour))
                });
            for &(cause, behaviour) in &hearing {
                self.fire_hooks(behaviour, event, FighterId::PLAYER, cause, 0, info)?;
            }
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
        let hears = |card: &Card| content[card.def].behaviour.interests.hears(event);
        let mut hearing = Cards::new();
        if scope == Scope::Hand && self.fight.counters.stage != Stage::BetweenFights {
            for card in self.fight.hand.iter().filter(|card| hears(card)) {
                hearing.push(*card);
            }
        } else {
            let source = Source::new(FighterId::PLAYER, Cause::Rules);
            self.fight
                .for_each_card(content, Place::Deck, &source, |card| {
                    if hears(&card) {
                        hearing.push(card);
                    }
                });
        }
        if scope == Scope::Anywhere {
            hearing.sort_unstable_by_key(|card| card.uid);
        }
        self.spend_work(self.fight.counters.crowding.into())?;
        for &card in &hearing {
            self.fire_card(event, card, Some(scope), info)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn fire_cards_own(&mut self, hook: &Hook, card: Card, info: &EventInfo) -> Flow {
        let mut source = Source {
            event: info,
            ..Source::of_card(card, None, 0)
        };
        self.answer(hook, &mut source)
    }

    #[inline(always)]
    pub(super) fn fire_card(
        &mut self,
        event: HookEvent,
        card: Card,
        scope: Option<Scope>,
        info: &EventInfo,
    ) -> Flow {
        for hook in self.content[card.def].behaviour.hooks_on(event) {
            if hook.scope == scope && hook.admits(info) {
                self.fire_cards_own(hook, card, info)?;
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
        let hooks = behaviour.hooks_on(event);
        let holder = Holder { who, stacks };
        match hooks {
            [only] if !only.admits(info) => Ok(()),
            [only] => self.fire_held(only, holder, cause, info),
            _ => self.fire_each(hooks, holder, cause, info),
        }
    }

    #[inline(never)]
    fn fire_each(
        &mut self,
        hooks: &[Hook],
        holder: Holder,
        cause: Cause,
        info: &EventInfo,
    ) -> Flow {
        for hook in hooks.iter().filter(|hook| hook.admits(info)) {
            self.fire_held(hook, holder, cause, info)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn fire_held(&mut self, hook: &Hook, holder: Holder, cause: Cause, info: &EventInfo) -> Flow {
        let mut source = Source {
            stacks: holder.stacks,
            event: info,
            ..Source::new(holder.who, cause)
        };
        self.answer(hook, &mut source)
    }

    pub(super) fn fire_hook(&mut self, hook: &Hook, source: &mut Source) -> Flow {
        if hook.admits(source.event) {
            self.answer(hook, source)?;
        }
        Ok(())
    }

    /// The hook admits the source's event.
    #[inline(always)]
    fn answer(&mut self, hook: &Hook, source: &mut Source) -> Flow {
        if hook.on.def().about == About::Hit {
            source.aim = source.event.other;
        }
        let rest = hook.test.rest.as_deref();
        match rest.map_or(
            Ok(true),
            #[inline(always)]
            |rest| self.test(rest, source, Focus::Nothing),
        ) {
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
        let fighter = &mut self.fighters[who];
        fighter.interests = fighter.own_interests;
        fighter.shared = EventSet::default();
        fighter.scales = Scales::default();
        fighter.scales.take_others(fighter.own_interests);
        for active in self.statuses.of(who) {
            let status = &content[active.status];
            fighter.take_interests(status.behaviour.interests);
            fighter.scales.take_status(status, active.stacks);
        }
        self.counters.seen.0 |= fighter.interests;
        if self.has_slotted() {
            self.count_slotted_interests(content, who);
        }
    }

    #[inline(never)]
    fn count_slotted_interests(&mut self, content: &Content, who: FighterId) {
        for slotted in self.slotted(who).collect::<SmallVec<[_; 8]>>() {
            self.add_interests(who, content[slotted.status].behaviour.interests);
        }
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
