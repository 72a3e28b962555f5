//! Statuses and relics answering what happens.

use super::effects::Source;
use super::{Flow, Held, Resolver, Who, bounded};
use crate::game::Sink;
use crate::game::deck::content::{Interests, Moment, StatusId};
use crate::game::deck::event::Event;

impl<S: Sink<Event>> Resolver<'_, S> {
    /// A moment of `who`'s turn: its hooks fire, and then its statuses run down.
    #[inline]
    pub(super) fn pass(&mut self, moment: Moment, who: Who) -> Flow {
        self.fire(moment, who, None)?;
        if self.fight[who].interests.meets(Interests::RUNS_DOWN) {
            self.run_down(moment, who);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn fire(&mut self, moment: Moment, who: Who, aim: Option<Who>) -> Flow {
        let interest = Interests::hook(moment);
        if self.fight[who].interests.meets(interest) {
            self.fire_statuses(moment, who, aim)?;
        }
        if who == Who::PLAYER && self.fight.counters.relic_interests.meets(interest) {
            self.fire_relics(moment, aim)?;
        }
        Ok(())
    }

    fn fire_statuses(&mut self, moment: Moment, who: Who, aim: Option<Who>) -> Flow {
        let mut last = None;
        while let Some(Held { status, stacks, .. }) = self.status_after(who, &mut last) {
            for hook in self.content[status].hooks.iter().filter(|hook| hook.on == moment) {
                self.effects(&hook.effects, Source { doer: who, aim, status: Some(status), stacks })?;
            }
        }
        Ok(())
    }

    fn fire_relics(&mut self, moment: Moment, aim: Option<Who>) -> Flow {
        for index in 0..self.fight.relics.len() {
            let relic = self.fight.relics[index];
            for hook in self.content[relic].hooks.iter().filter(|hook| hook.on == moment) {
                self.spend_work(1)?;
                self.events.emit(|| Event::Relic { relic });
                self.effects(&hook.effects, Source::of(Who::PLAYER, aim))?;
            }
        }
        Ok(())
    }

    fn run_down(&mut self, moment: Moment, who: Who) {
        let mut last = None;
        while let Some(Held { status, .. }) = self.status_after(who, &mut last) {
            if self.content[status].runs_down == Some(moment) {
                self.add_status(who, status, -1);
            }
        }
    }

    /// Steps through `who`'s statuses by id, since the list may change between steps.
    #[inline]
    fn status_after(&self, who: Who, last: &mut Option<StatusId>) -> Option<Held> {
        let next = *self.fight.statuses(who).find(|held| Some(held.status) > *last)?;
        *last = Some(next.status);
        Some(next)
    }

    pub(super) fn add_status(&mut self, to: Who, status: StatusId, amount: i32) {
        let (def, list) = (&self.content[status], &mut self.fight.held);
        let at = list.iter().position(|held| (held.who, held.status) >= (to, status)).unwrap_or(list.len());
        let before =
            list.get(at).filter(|held| (held.who, held.status) == (to, status)).map_or(0, |held| held.stacks);
        let stacks = if def.signed { bounded(before, amount) } else { bounded(before, amount).max(0) };
        match (before, stacks) {
            _ if before == stacks => return,
            (0, _) => {
                list.insert(at, Held { who: to, status, stacks });
                self.fight[to].interests = self.fight[to].interests | def.interests;
            }
            (_, 0) => {
                list.remove(at);
                self.fight[to].interests =
                    self.fight.statuses(to).map(|held| self.content[held.status].interests).collect();
            }
            _ => list[at].stacks = stacks,
        }
        self.events.emit(|| Event::Status { to, status, amount: stacks - before, stacks });
    }
}
