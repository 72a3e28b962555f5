//! Gaining and losing stacks, and what follows when a status starts, ends or pushes out another of
//! its group.

use super::ActiveStatus;
use super::resolver::{Flow, Resolver};
use super::source::EventInfo;
use crate::engine::Content;
use crate::engine::content::{Cause, HookEvent, Name, StatusDef, StatusId};
use crate::engine::event::Event;
use crate::engine::pieces::FighterId;

impl Resolver<'_> {
    /// Returns by how much it really changed. Nothing modifies it.
    #[inline(always)]
    pub(super) fn change_status(
        &mut self,
        to: FighterId,
        status: StatusId,
        amount: i32,
    ) -> Flow<i32> {
        if self.content[status].is_plain {
            Ok(self.add_status(to, status, amount))
        } else {
            self.change_eventful_status(to, status, amount)
        }
    }

    #[inline(never)]
    fn change_eventful_status(
        &mut self,
        to: FighterId,
        status: StatusId,
        amount: i32,
    ) -> Flow<i32> {
        let def = &self.content[status];
        if let Some(zone) = def.zone {
            return self.enter_zone(to, zone, status, amount);
        }
        let before = self.fight.stacks(to, status);
        if before == 0 && amount.max(def.least) != 0 {
            self.end_group(to, def.group)?;
        }
        // The end of its rival may have set off anything.
        let before = self.fight.stacks(to, status);
        if self.fight[to].is_gone() {
            return Ok(0);
        }
        let change = self.add_status(to, status, amount);
        let after = before + change;
        if (before == 0) != (after == 0) {
            let (event, stacks) = if before == 0 {
                (HookEvent::Started, after)
            } else {
                (HookEvent::Ended, before)
            };
            self.tell_status(event, to, status, stacks)?;
            self.tell_of_group(to, def.group, (after != 0).then_some(status))?;
        }
        Ok(change)
    }

    /// Ends the status that `who` has of a group. Returns whether there was one.
    pub(super) fn end_group(&mut self, who: FighterId, group: Name) -> Flow<bool> {
        let Some(ActiveStatus { status, stacks, .. }) =
            self.fight.status_in_group(self.content, who, group)
        else {
            return Ok(false);
        };
        self.add_status(who, status, -stacks);
        self.tell_status(HookEvent::Ended, who, status, stacks)?;
        // Its own hooks cannot keep the group's place taken.
        while let Some(rival) = self.fight.status_in_group(self.content, who, group) {
            if self.add_status(who, rival.status, -rival.stacks) == 0 {
                break;
            }
        }
        Ok(true)
    }

    /// `status` is the one that `who` now has of the group.
    pub(super) fn tell_of_group(
        &mut self,
        who: FighterId,
        group: Name,
        status: Option<StatusId>,
    ) -> Flow {
        if group == Name::NONE {
            return Ok(());
        }
        self.tell(HookEvent::GroupChanged, who, || EventInfo {
            status,
            name: group,
            ..EventInfo::NONE
        })
    }

    fn tell_status(
        &mut self,
        event: HookEvent,
        who: FighterId,
        status: StatusId,
        stacks: i32,
    ) -> Flow {
        let info = EventInfo {
            amount: stacks,
            status: Some(status),
            ..EventInfo::NONE
        };
        self.fire_hooks(
            &self.content[status].behaviour,
            event,
            who,
            Cause::Status(status),
            stacks,
            &info,
        )
    }

    /// Returns by how much it really changed. Nothing modifies it, and nothing hears of it.
    #[inline(always)]
    pub(super) fn add_status(&mut self, to: FighterId, status: StatusId, amount: i32) -> i32 {
        let amount = self.fight.add_stacks(self.content, to, status, amount);
        if self.is_listening && amount != 0 {
            self.tell_of_stacks(to, status, amount);
        }
        amount
    }

    #[cold]
    fn tell_of_stacks(&mut self, to: FighterId, status: StatusId, amount: i32) {
        let stacks = self.fight.stacks(to, status);
        self.emit(|| Event::Status {
            to,
            status,
            amount,
            stacks,
        });
    }
}

impl super::Fight {
    /// Returns by how much it really changed.
    #[inline(always)]
    pub(super) fn add_stacks(
        &mut self,
        content: &Content,
        to: FighterId,
        status: StatusId,
        amount: i32,
    ) -> i32 {
        let def = &content[status];
        let allowed = |stacks: i64| stacks.max(def.least.into()).min(def.most.into()) as i32;
        let list = self.statuses.of_mut(to);
        let Some((at, held)) = list
            .iter_mut()
            .enumerate()
            .find(|(_, held)| held.status == status)
        else {
            let stacks = allowed(amount.into());
            if stacks != 0 {
                let started = ActiveStatus {
                    owner: to,
                    status,
                    stacks,
                };
                list.insert_sorted(started, |held| held.status);
                let fighter = &mut self.fighters[to];
                fighter.take_interests(def.behaviour.interests);
                fighter.scales.take_status(def, stacks);
                self.counters.seen.0 |= def.behaviour.interests;
            }
            return stacks;
        };
        let before = held.stacks;
        let stacks = allowed(i64::from(before) + i64::from(amount));
        held.stacks = stacks;
        if stacks == 0 {
            self.drop_status(content, to, at);
        } else {
            self[to].scales.take_change(def, stacks - before);
        }
        stacks - before
    }

    /// Takes up to `most` stacks of a plain status towards zero. Returns by how much it changed.
    #[inline(always)]
    pub(super) fn wear_off(&mut self, content: &Content, before: &ActiveStatus, most: i32) -> i32 {
        let list = self.statuses.of_mut(before.owner);
        let Some((at, held)) = list
            .iter_mut()
            .enumerate()
            .find(|(_, held)| held.status == before.status)
        else {
            return 0;
        };
        let change = -held.stacks.clamp(-most, most);
        held.stacks += change;
        if held.stacks == 0 {
            self.drop_status(content, before.owner, at);
        } else {
            self[before.owner]
                .scales
                .take_change(&content[before.status], change);
        }
        change
    }

    #[inline(never)]
    fn drop_status(&mut self, content: &Content, who: FighterId, at: usize) {
        self.statuses.of_mut(who).remove(at);
        self.count_interests(content, who);
    }

    #[inline(always)]
    pub(super) fn gain_may_be_heard(&self, status: &StatusDef) -> bool {
        status.gain_is_heard[usize::from(self.counters.enemies_act)]
    }

    pub(super) fn status_in_group(
        &self,
        content: &Content,
        who: FighterId,
        group: Name,
    ) -> Option<ActiveStatus> {
        let is_of_it =
            |active: &&ActiveStatus| group != Name::NONE && content[active.status].group == group;
        self.statuses(who).find(is_of_it).copied()
    }
}
