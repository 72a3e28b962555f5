//! What happens to the player between fights. It is played as a fight with no enemies, so that
//! hooks, modifiers and formulas are the same there as anywhere.

use super::modifiers::Query;
use super::rare::DeckChange;
use super::resolver::{Dialogue, Flow, Resolver};
use super::source::EventInfo;
use super::{Fight, Hero, Opening};
use crate::engine::content::{
    Content, HookEvent, Interests, Lasts, Quantity, RelicId, Stage, WareKind,
};
use crate::engine::pieces::{CARD_LIMIT, Cap, Card, FighterId, StateKind, StateOwner};

/// Something in a run that hooks or modifiers may answer.
#[derive(Clone, Copy)]
pub(in crate::engine) enum RunTrigger {
    PickUp(RelicId),
    Gain(Card),
    EnterRoom,
    /// This holds the HP that the rest healed.
    Rested(i32),
    Bought(WareKind, i32),
    /// It asks what a ware of this price really costs.
    Price(WareKind, i32),
    /// It asks what a rest of this much would really heal.
    Healing(i32),
}

impl RunTrigger {
    /// Whether anything with these interests answers it. Gaining something is always played.
    pub fn concerns(self, interests: Interests) -> bool {
        match self {
            Self::PickUp(_) | Self::Gain(_) => true,
            Self::EnterRoom => interests.hears(HookEvent::RoomEntered),
            Self::Rested(_) => interests.hears(HookEvent::Rested),
            Self::Bought(..) => interests.hears(HookEvent::Bought),
            Self::Price(..) => interests.modifies(Quantity::Price),
            Self::Healing(_) => interests.modifies(Quantity::Healing),
        }
    }

    /// The number that it asks about, before any modifier.
    pub fn usual(self) -> i32 {
        if let Self::Price(_, usual) | Self::Healing(usual) = self {
            usual
        } else {
            0
        }
    }
}

impl Fight {
    /// Plays `trigger` in `place`. Returns that fight as it ends, and the number asked about.
    pub(in crate::engine) fn play_trigger<'f>(
        place: &'f mut Option<Self>,
        content: &Content,
        opening: &Opening,
        trigger: RunTrigger,
        dialogue: &mut Dialogue,
    ) -> (&'f mut Self, i32) {
        let fight = Self::set_up(place, content, opening);
        fight.counters.stage = Stage::BetweenFights;
        let mut answer = 0;
        fight.resolve(content, dialogue, |resolver| {
            answer = resolver.trigger(trigger)?.max(0);
            Ok(())
        });
        (fight, answer)
    }

    /// Gives the hero the HP and the gold that the player has now.
    #[inline]
    pub(in crate::engine) fn update(&self, hero: &mut Hero) {
        hero.hp = self.player().hp;
        hero.max_hp = self.player().max_hp;
        hero.gold = self.counters.gold;
    }

    /// Gives the hero whatever else outlasts this fight.
    pub(in crate::engine) fn hand_back(&self, content: &Content, hero: &mut Hero) {
        hero.states.clear();
        let Some(rare) = &self.rare else { return };
        for change in &rare.deck_changes {
            match *change {
                DeckChange::Gained(card) => hero.deck.push(card),
                DeckChange::Lost(lost) => hero.deck.retain(|card| card.uid != lost.uid),
            }
            hero.next_uid = self.counters.next_uid;
        }
        for state in rare.states.iter().filter(|state| state.lasts == Lasts::Run) {
            match state.owner {
                StateOwner::Card(uid) => match hero.deck.iter_mut().find(|card| card.uid == uid) {
                    Some(card) if state.kind == StateKind::Upgraded => {
                        card.def = content[card.def].upgrade.unwrap_or(card.def);
                    }
                    Some(_) => hero.states.push(*state),
                    None => {}
                },
                StateOwner::Fighter(FighterId::PLAYER) | StateOwner::Relic(_) => {
                    hero.states.push(*state)
                }
                StateOwner::Fighter(_) => {}
            }
        }
    }
}

impl Resolver<'_> {
    fn trigger(&mut self, trigger: RunTrigger) -> Flow<i32> {
        let about = |amount, ware| EventInfo {
            amount,
            ware,
            ..EventInfo::NONE
        };
        let ask = |of, info| Query::new(of, FighterId::PLAYER, info);
        match trigger {
            RunTrigger::PickUp(relic) => {
                self.fire_relic(HookEvent::Pickup, relic, &EventInfo::NONE)?
            }
            RunTrigger::Gain(_) if self.fight.card_count() >= CARD_LIMIT => {
                return Err(Cap::Cards.into());
            }
            RunTrigger::Gain(card) => self.gain_card(card)?,
            RunTrigger::EnterRoom => self.announce(HookEvent::RoomEntered, EventInfo::none)?,
            RunTrigger::Rested(healed) => {
                self.announce(HookEvent::Rested, || about(healed, None))?
            }
            RunTrigger::Bought(ware, price) => {
                self.announce(HookEvent::Bought, || about(price, Some(ware)))?
            }
            RunTrigger::Healing(usual) => {
                return self.modify(ask(Quantity::Healing, about(usual, None)));
            }
            RunTrigger::Price(ware, price) => {
                return self.modify(ask(Quantity::Price, about(price, Some(ware))));
            }
        }
        Ok(0)
    }
}
