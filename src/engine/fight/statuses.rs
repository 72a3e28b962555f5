//! Gaining and losing stacks, and what follows when a status starts, ends or pushes out another of
//! its group.

use super::ActiveStatus;
use super::resolver::{Flow, Resolver};
use super::source::EventInfo;
use crate::engine::Content;
use crate::engine::content::{Cause, HookEvent, Name, StatusId};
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
        let def = &self.content[status];
        let list = self.fight.statuses.of_mut(to);
        let mut at = 0;
        let mut before = 0;
        for held in list.iter() {
            if held.status >= status {
                before = if held.status == status {
                    held.stacks
                } else {
                    0
                };
                break;
            }
            at += 1;
        }
        let stacks = before.saturating_add(amount).max(def.least).min(def.most);
        if stacks == before {
            return 0;
        }
        if before == 0 {
            list.insert(
                at,
                ActiveStatus {
                    owner: to,
                    status,
                    stacks,
                },
            );
            self.fight[to].interests |= def.behaviour.interests;
        } else if stacks == 0 {
            list.remove(at);
            self.fight.count_interests(self.content, to);
        } else {
            list[at].stacks = stacks;
        }
        self.emit(|| Event::Status {
            to,
            status,
            amount: stacks - before,
            stacks,
        });
        stacks - before
    }
}

impl super::Fight {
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
