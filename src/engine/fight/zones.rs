//! Zones: ordered slots, each of which holds one gain of a status. Orbs, queues and delayed effects
//! are all this.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Fight;
use super::resolver::{Flow, Focus, Resolver};
use super::source::{EventInfo, Source};
use crate::engine::content::{Cause, Content, HookEvent, StatusId, ZoneId};
use crate::engine::event::Event;
use crate::engine::pieces::{FighterId, StateKind, StateOwner};

/// A status in a slot. `stacks` is above 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slotted {
    pub uid: u32,
    pub owner: FighterId,
    pub status: StatusId,
    pub stacks: i32,
}

impl Slotted {
    fn source(self, event: &EventInfo) -> Source<'_> {
        Source {
            uid: self.uid,
            stacks: self.stacks,
            event,
            ..Source::new(self.owner, Cause::Status(self.status))
        }
    }
}

impl Fight {
    /// What `who` has in all zones, the oldest first.
    pub fn slotted(&self, who: FighterId) -> impl Iterator<Item = Slotted> + Clone {
        self.rare()
            .slotted
            .iter()
            .copied()
            .filter(move |slotted| slotted.owner == who)
    }

    pub fn in_zone(
        &self,
        content: &Content,
        who: FighterId,
        zone: ZoneId,
    ) -> impl Iterator<Item = Slotted> + Clone {
        self.slotted(who)
            .filter(move |slotted| content[slotted.status].zone == Some(zone))
    }

    pub fn slots(&self, content: &Content, who: FighterId, zone: ZoneId) -> i32 {
        let def = &content[zone];
        let further = self
            .state(StateOwner::Fighter(who), StateKind::Slots(def.key))
            .unwrap_or(0);
        def.slots.saturating_add(further).clamp(0, def.most_slots)
    }

    #[inline]
    pub(super) fn has_slotted(&self) -> bool {
        self.rare
            .as_ref()
            .is_some_and(|rare| !rare.slotted.is_empty())
    }

    fn slotted_now(&self, uid: u32) -> Option<Slotted> {
        let mut all = self.rare().slotted.iter().copied();
        all.find(|slotted| slotted.uid == uid && !self[slotted.owner].is_gone())
    }
}

impl Resolver<'_> {
    /// Puts a status in the next slot. If all are taken, the first is released to make room.
    /// Returns its stacks, or 0 if it found no slot.
    pub(super) fn enter_zone(
        &mut self,
        to: FighterId,
        zone: ZoneId,
        status: StatusId,
        stacks: i32,
    ) -> Flow<i32> {
        let content = self.content;
        let is_full = |fight: &Fight| {
            fight.in_zone(content, to, zone).count() as i32 >= fight.slots(content, to, zone)
        };
        let stacks = stacks.min(content[status].most);
        if stacks <= 0 {
            return Ok(0);
        }
        let first = self.fight.in_zone(content, to, zone).next();
        if let Some(first) = first.filter(|_| is_full(self.fight)) {
            self.leave_zone(first, true)?;
        }
        if is_full(self.fight) || self.fight[to].is_gone() {
            return Ok(0);
        }
        let slotted = Slotted {
            uid: self.fight.counters.next_uid,
            owner: to,
            status,
            stacks,
        };
        self.fight.counters.next_uid += 1;
        self.fight.rare_mut().slotted.push(slotted);
        self.fight
            .add_interests(to, content[status].behaviour.interests);
        self.emit(|| Event::Slot {
            to,
            status,
            amount: stacks,
            stacks,
        });
        self.tell_slotted(HookEvent::Started, slotted, &EventInfo::NONE)?;
        Ok(stacks)
    }

    pub(super) fn leave_zone(&mut self, slotted: Slotted, is_released: bool) -> Flow {
        let Slotted {
            uid,
            owner,
            status,
            stacks,
        } = slotted;
        self.fight
            .rare_mut()
            .slotted
            .retain(|other| other.uid != uid);
        self.fight.count_interests(self.content, owner);
        self.emit(|| Event::Slot {
            to: owner,
            status,
            amount: -stacks,
            stacks: 0,
        });
        if is_released {
            self.tell_slotted(HookEvent::Released, slotted, &EventInfo::NONE)?;
        }
        self.tell_slotted(HookEvent::Ended, slotted, &EventInfo::NONE)
    }

    /// Changes the stacks in one slot, and releases it if none are left. Returns the change.
    pub(super) fn charge_slot(&mut self, uid: u32, amount: i32) -> Flow<i32> {
        let Some(before) = self.fight.slotted_now(uid) else {
            return Ok(0);
        };
        let stacks = before
            .stacks
            .saturating_add(amount)
            .clamp(0, self.content[before.status].most);
        let amount = stacks - before.stacks;
        if stacks == 0 {
            self.leave_zone(before, true)?;
        } else if let Some(slotted) = self
            .fight
            .rare_mut()
            .slotted
            .iter_mut()
            .find(|each| each.uid == uid)
        {
            slotted.stacks = stacks;
            self.emit(|| Event::Slot {
                to: before.owner,
                status: before.status,
                amount,
                stacks,
            });
        }
        Ok(amount)
    }

    /// Fires the hooks that one slot has for `event`.
    pub(super) fn tell_slotted(
        &mut self,
        event: HookEvent,
        slotted: Slotted,
        info: &EventInfo,
    ) -> Flow {
        if event == HookEvent::Released {
            self.emit(|| Event::Release {
                who: slotted.owner,
                status: slotted.status,
            });
        }
        let hooks = &self.content[slotted.status].behaviour.hooks;
        for hook in hooks.iter().filter(|hook| hook.on == event) {
            self.fire_hook(hook, &mut slotted.source(info))?;
        }
        Ok(())
    }

    /// Each slot answers and then decays, from the oldest.
    #[inline(never)]
    pub(super) fn fire_slotted(
        &mut self,
        event: HookEvent,
        who: FighterId,
        info: &EventInfo,
    ) -> Flow {
        let content = self.content;
        let hearing = self
            .fight
            .slotted(who)
            .filter(|slotted| content[slotted.status].behaviour.interests.hears(event));
        for Slotted { uid, status, .. } in hearing.collect::<SmallVec<[_; 8]>>() {
            if let Some(slotted) = self.fight.slotted_now(uid) {
                self.tell_slotted(event, slotted, info)?;
            }
            if let Some(decay) = content[status].decay.filter(|decay| decay.on == event)
                && let Some(slotted) = self.fight.slotted_now(uid)
                && self.holds(decay.when, &slotted.source(info), Focus::Nothing)?
            {
                let by = self.amount(decay.by, &slotted.source(info), Focus::Nothing)?;
                self.charge_slot(uid, -by.abs())?;
            }
        }
        Ok(())
    }
}
