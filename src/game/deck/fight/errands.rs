//! What happens to the player between fights. It is played as a fight with no enemies, so that hooks,
//! modifiers and formulas are the same there as anywhere.

use super::numbers::Query;
use super::resolver::{Flow, Resolver};
use super::source::Occasion;
use super::{Bearer, Card, Fight, Hero, Marking, Opening, Who};
use crate::game::Sink;
use crate::game::deck::content::{Content, Interests, RelicId};
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::{Lasts, Moment, Pile, Quantity, WareKind};

#[derive(Clone, Copy)]
pub enum Errand {
    PickUp(RelicId),
    Gain(Card),
    EnterRoom,
    /// With the HP that it healed.
    Rested(i32),
    Bought(WareKind, i32),
    /// What this really costs.
    Price(WareKind, i32),
    /// What a rest would really heal.
    Healing(i32),
}

impl Errand {
    /// What answers it; `None` if something always does.
    fn interest(self) -> Option<Interests> {
        Some(match self {
            Self::PickUp(_) | Self::Gain(_) => return None,
            Self::EnterRoom => Interests::hook(Moment::RoomEntered),
            Self::Rested(_) => Interests::hook(Moment::Rested),
            Self::Bought(..) => Interests::hook(Moment::Bought),
            Self::Price(..) => Interests::modifier(Quantity::Price),
            Self::Healing(_) => Interests::modifier(Quantity::Healing),
        })
    }

    pub fn concerns(self, interests: Interests) -> bool {
        self.interest().is_none_or(|own| interests.meets(own))
    }

    /// The number that it asks about, before any modifier.
    pub fn usual(self) -> i32 {
        if let Self::Price(_, usual) | Self::Healing(usual) = self { usual } else { 0 }
    }
}

impl Fight {
    /// Returns the fight as it ends, and the number that the errand asks about.
    pub fn run_errand(
        content: &Content,
        opening: &Opening,
        errand: Errand,
        events: &mut impl Sink<Event>,
    ) -> (Self, i32) {
        let (mut fight, mut price) = (Self::before(content, opening), 0);
        fight.counters.between_fights = true;
        fight.resolve(content, events, |resolver| resolver.errand(errand).map(|result| price = result));
        (fight, price)
    }

    /// Gives the player what outlasts this fight.
    pub fn hand_back(&self, content: &Content, hero: &mut Hero) {
        if self.counters.between_fights {
            (hero.deck, hero.next_uid) = (self.draw.to_vec(), self.counters.next_uid);
        }
        hero.marks.clear();
        for mark in self.marks().iter().filter(|mark| mark.lasts == Lasts::Run) {
            match (mark.on, mark.what) {
                (Bearer::Card(uid), what) => match hero.deck.iter_mut().find(|card| card.uid == uid) {
                    Some(card) if what == Marking::Upgraded => {
                        card.def = content[card.def].upgrade.unwrap_or(card.def)
                    }
                    Some(_) => hero.marks.push(*mark),
                    None => {}
                },
                (Bearer::Fighter(who), _) if who != Who::PLAYER => {}
                _ => hero.marks.push(*mark),
            }
        }
    }
}

impl<S: Sink<Event>> Resolver<'_, S> {
    fn errand(&mut self, errand: Errand) -> Flow<i32> {
        let about = |amount, ware| Occasion { amount, ware, ..Occasion::default() };
        match errand {
            Errand::PickUp(relic) => self.fire_relic(Moment::Pickup, relic, &Occasion::default())?,
            Errand::Gain(card) => self.add_card(card, Pile::Draw)?,
            Errand::EnterRoom => self.announce(Moment::RoomEntered, Occasion::default)?,
            Errand::Rested(healed) => self.announce(Moment::Rested, || about(healed, None))?,
            Errand::Bought(ware, price) => self.announce(Moment::Bought, || about(price, Some(ware)))?,
            Errand::Healing(usual) => {
                return Ok(self.modify(Query::plain(Quantity::Healing, Who::PLAYER, usual))?.max(0));
            }
            Errand::Price(ware, price) => {
                return Ok(self
                    .modify(Query::new(Quantity::Price, Who::PLAYER, about(price, Some(ware))))?
                    .max(0));
            }
        }
        Ok(0)
    }
}
