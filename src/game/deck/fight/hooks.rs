//! Statuses, relics, enemies and cards answering what happens.

use super::resolver::{Flow, Resolver};
use super::select::Cards;
use super::source::{Occasion, Source};
use super::{Card, Held, Who};
use crate::game::Sink;
use crate::game::deck::content::{Amount, Behaviour, Cause, Decay, Hook, Interests, RelicId, StatusId};
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::{Moment, Place, Scope};

/// The status that was visited last, and where in the list it was.
#[derive(Default)]
struct Cursor {
    at: usize,
    last: Option<StatusId>,
}

impl<S: Sink<Event>> Resolver<'_, S> {
    /// Of something that happens to `who`, and that only it hears of.
    #[inline(always)]
    pub(super) fn tell(&mut self, moment: Moment, who: Who, occasion: impl FnOnce() -> Occasion) -> Flow {
        if self.fight[who].interests.meets(Interests::hook(moment)) {
            self.fire(moment, who, &occasion())
        } else {
            Ok(())
        }
    }

    /// Of something that everyone hears of.
    #[inline(always)]
    pub(super) fn announce(&mut self, moment: Moment, occasion: impl FnOnce() -> Occasion) -> Flow {
        if self.content.uses.anything.meets(Interests::hook(moment)) {
            self.fire_everyone(moment, &occasion())
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(super) fn announce_card(&mut self, moment: Moment, card: Card, cause: Cause) -> Flow {
        self.announce(moment, || Occasion { card: Some(card), cause, ..Occasion::default() })
    }

    #[inline(never)]
    fn fire_everyone(&mut self, moment: Moment, occasion: &Occasion) -> Flow {
        if let Some(card) = occasion.card.filter(|_| moment.is_about_a_card()) {
            self.fire_card(moment, card, None, occasion)?;
        }
        for who in (0..self.fight.fighters.len()).map(Who) {
            if self.fight[who].interests.meets(Interests::hook(moment)) {
                self.fire(moment, who, occasion)?;
            }
        }
        Ok(())
    }

    /// Its statuses, then its own row or its relics, then its cards; and then its statuses decay.
    #[inline(never)]
    fn fire(&mut self, moment: Moment, who: Who, occasion: &Occasion) -> Flow {
        let (content, interest) = (self.content, Interests::hook(moment));
        let has_own = self.fight.own_interests(content, who).meets(interest);
        if has_own && who == Who::PLAYER {
            self.fire_hooks(&content.rules.tallies, moment, who, Cause::Rules, 0, occasion)?;
        }
        let (mut cursor, mut decays) = (Cursor::default(), false);
        while let Some(Held { status, stacks, .. }) = self.status_after(who, interest, &mut cursor) {
            decays |= content[status].decay.is_some_and(|decay| decay.on == moment);
            self.fire_hooks(
                &content[status].behaviour,
                moment,
                who,
                Cause::Status(status),
                stacks,
                occasion,
            )?;
        }
        if has_own && !self.fight[who].is_gone() {
            self.fire_own(moment, who, occasion)?;
        }
        if decays { self.decay(moment, who, occasion) } else { Ok(()) }
    }

    #[inline(never)]
    fn fire_own(&mut self, moment: Moment, who: Who, occasion: &Occasion) -> Flow {
        let (content, def) = (self.content, self.fight[who].def);
        if who != Who::PLAYER {
            return self.fire_hooks(&content[def].behaviour, moment, who, Cause::Enemy(def), 0, occasion);
        }
        (0..self.fight.relics.len())
            .try_for_each(|at| self.fire_relic(moment, self.fight.relics[at], occasion))?;
        for (scope, place, interests) in [
            (Scope::Hand, Place::Hand, content.uses.from_hand),
            (Scope::Anywhere, Place::Deck, content.uses.from_anywhere),
        ] {
            if interests.meets(Interests::hook(moment)) {
                let cards = self.fight.cards_in(content, place, &Source::new(who, Cause::Rules));
                let mut hearing: Cards = cards
                    .filter(|card| content[card.def].behaviour.interests.meets(Interests::hook(moment)))
                    .collect();
                if scope == Scope::Anywhere {
                    hearing.sort_unstable_by_key(|card| card.uid);
                }
                self.spend_work(self.fight.counters.cards / 64)?;
                hearing
                    .into_iter()
                    .try_for_each(|card| self.fire_card(moment, card, Some(scope), occasion))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn fire_relic(&mut self, moment: Moment, relic: RelicId, occasion: &Occasion) -> Flow {
        self.fire_hooks(&self.content[relic].behaviour, moment, Who::PLAYER, Cause::Relic(relic), 0, occasion)
    }

    fn fire_card(&mut self, moment: Moment, card: Card, scope: Option<Scope>, occasion: &Occasion) -> Flow {
        for hook in self.content[card.def]
            .behaviour
            .hooks
            .iter()
            .filter(|hook| (hook.on, hook.scope) == (moment, scope))
        {
            self.fire_hook(hook, &mut Source { event: *occasion, ..Source::of_card(card, None, 0) })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn fire_hooks(
        &mut self,
        behaviour: &Behaviour,
        moment: Moment,
        who: Who,
        cause: Cause,
        stacks: i32,
        occasion: &Occasion,
    ) -> Flow {
        for hook in behaviour.hooks.iter().filter(|hook| hook.on == moment) {
            self.fire_hook(hook, &mut Source { stacks, event: *occasion, ..Source::new(who, cause) })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn fire_hook(&mut self, hook: &Hook, source: &mut Source) -> Flow {
        source.aim = source.event.other.filter(|_| matches!(hook.on, Moment::Attacked | Moment::DamageDealt));
        match self.holds(hook.when, source, None, None) {
            Ok(true) => self.set_off(&hook.effects, source),
            Ok(false) => Ok(()),
            Err(halt) => Err(self.blame(halt, source.cause)),
        }
    }

    #[inline(never)]
    fn decay(&mut self, moment: Moment, who: Who, occasion: &Occasion) -> Flow {
        let mut cursor = Cursor::default();
        while let Some(Held { status, stacks, .. }) =
            self.status_after(who, Interests::hook(moment), &mut cursor)
        {
            let Some(decay) = self.content[status].decay.filter(|decay| decay.on == moment) else { continue };
            let by = match (decay.when, decay.by) {
                (None, Amount::Fixed(by)) => by,
                _ => self.work_out_decay(
                    decay,
                    &Source { stacks, event: *occasion, ..Source::new(who, Cause::Status(status)) },
                )?,
            };
            // Towards zero, from whichever side.
            self.add_status(who, status, -stacks.signum() * by.abs().min(stacks.abs()));
        }
        Ok(())
    }

    #[inline(never)]
    fn work_out_decay(&mut self, decay: Decay, source: &Source) -> Flow<i32> {
        let by = self
            .holds(decay.when, source, None, None)
            .and_then(|holds| if holds { self.amount(decay.by, source, None, None) } else { Ok(0) });
        by.map_err(|halt| self.blame(halt, source.cause))
    }

    /// The next of `who`'s statuses by id. The list may change between steps, but seldom does.
    #[inline(always)]
    fn status_after(&self, who: Who, interest: Interests, cursor: &mut Cursor) -> Option<Held> {
        let list = self.fight.held();
        let key = |held: &Held| (held.who, held.status);
        let mut at = match cursor.last {
            None => 0,
            Some(last) if list.get(cursor.at).is_some_and(|held| key(held) == (who, last)) => cursor.at + 1,
            Some(last) => list.partition_point(|held| key(held) <= (who, last)),
        };
        while let Some(held) = list.get(at) {
            if held.who == who && self.content[held.status].behaviour.interests.meets(interest) {
                *cursor = Cursor { at, last: Some(held.status) };
                return Some(*held);
            }
            at += 1;
        }
        None
    }

    /// Returns by how much it really changed. Nothing modifies it, and nothing hears of it.
    pub(super) fn add_status(&mut self, to: Who, status: StatusId, amount: i32) -> i32 {
        let (def, list) = (&self.content[status], &mut self.fight.held);
        let at = list.iter().position(|held| (held.who, held.status) >= (to, status)).unwrap_or(list.len());
        let before =
            list.get(at).filter(|held| (held.who, held.status) == (to, status)).map_or(0, |held| held.stacks);
        let stacks = before.saturating_add(amount).max(def.least).min(def.most);
        match (before, stacks) {
            _ if before == stacks => return 0,
            (0, _) => list.insert(at, Held { who: to, status, stacks }),
            (_, 0) => _ = list.remove(at),
            _ => list[at].stacks = stacks,
        }
        let (behaviour, owner) = (&def.behaviour, &mut self.fight[to]);
        if stacks == 0 {
            self.fight.take_stock(self.content, to);
        } else {
            owner.interests = owner.interests | behaviour.interests;
            if behaviour.interests.meets(Interests::SCALING) {
                behaviour.scale(&mut owner.scales, before, stacks);
            }
        }
        self.events.emit(|| Event::Status { to, status, amount: stacks - before, stacks });
        stacks - before
    }
}
