//! Drawing, shuffling, adding and moving cards.

use super::numbers::Query;
use super::resolver::{Flow, Resolver};
use super::source::{Occasion, Source};
use super::{CARD_LIMIT, Cap, Card, Fight, Mode, Who};
use crate::game::Sink;
use crate::game::deck::content::{CardId, Cause, Content, Interests};
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::{Moment, Pile, Place, Quantity};

impl Fight {
    /// Piles from the top, and the hand from the left.
    pub(super) fn cards_in<'a>(
        &'a self,
        content: &'a Content,
        place: Place,
        source: &Source,
    ) -> impl Iterator<Item = Card> + use<'a> {
        let none: &[Card] = &[];
        let (one, hand, piles) = match place {
            Place::This => (source.own_card(), none, [none; 2]),
            Place::Event => (source.event.card, none, [none; 2]),
            Place::Last => (None, &self.extra().last[..], [none; 2]),
            Place::Pool => (None, none, [none; 2]),
            // Between fights the deck lies in the draw pile, and there is no other.
            _ if self.counters.between_fights => (None, &self.draw[..], [none; 2]),
            Place::Hand => (None, &self.hand[..], [none; 2]),
            Place::Draw => (None, none, [&self.draw[..], none]),
            Place::Discard => (None, none, [&self.discard[..], none]),
            Place::Exhaust => (None, none, [&self.exhausted[..], none]),
            Place::Aside => (None, &self.extra().aside[..], [none; 2]),
            Place::Deck => (self.counters.playing, &self.hand[..], [&self.draw[..], &self.discard[..]]),
        };
        // A card of the pool is no copy yet, so it gets a uid that none will have.
        let pool = content
            .pool
            .iter()
            .take(if place == Place::Pool { usize::MAX } else { 0 })
            .map(|def| Card { uid: u32::MAX - 1 - def.0, def: *def });
        one.into_iter()
            .chain(hand.iter().chain(piles.into_iter().flat_map(|pile| pile.iter().rev())).copied())
            .chain(pool)
    }

    pub(super) fn find_mut(&mut self, uid: u32) -> Option<&mut Card> {
        let aside = self.extra.iter_mut().flat_map(|extra| &mut extra.aside);
        let piles =
            [&mut *self.hand, &mut self.draw, &mut self.discard, &mut self.exhausted].into_iter().flatten();
        self.counters.playing.iter_mut().chain(piles).chain(aside).find(|card| card.uid == uid)
    }

    /// Out of wherever it is. Also says whether that was the hand or the draw pile.
    pub(super) fn take(&mut self, uid: u32) -> Option<(Card, bool)> {
        let at = |pile: &[Card]| pile.iter().position(|card| card.uid == uid);
        Some(if let Some(card) = self.counters.playing.take_if(|card| card.uid == uid) {
            (card, false)
        } else if let Some(at) = at(&self.hand) {
            (self.hand.remove(at), true)
        } else if let Some(at) = at(&self.draw) {
            (self.draw.remove(at), true)
        } else if let Some(at) = at(&self.discard) {
            (self.discard.remove(at), false)
        } else if let Some(at) = at(&self.exhausted) {
            (self.exhausted.remove(at), false)
        } else {
            let at = at(&self.extra().aside)?;
            (self.extra_mut().aside.remove(at), false)
        })
    }

    pub(super) fn shuffle_draw_pile(&mut self) {
        if self.counters.stacked {
            // The top is the end, and the first card in is to be the first out.
            self.draw.reverse();
        } else {
            self.counters.card_luck.shuffle(&mut self.draw);
        }
    }

    #[inline(always)]
    pub(super) fn mint(&mut self, def: CardId) -> Card {
        self.counters.next_uid += 1;
        Card { uid: self.counters.next_uid - 1, def }
    }
}

impl<S: Sink<Event>> Resolver<'_, S> {
    #[inline(always)]
    fn room_in_hand(&self) -> usize {
        self.content
            .rules
            .hand_limit
            .saturating_sub(self.fight.hand.len() + self.fight.counters.unseen as usize)
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, cards: impl FnOnce(&Fight) -> Vec<Card>) {
        if self.content.uses.last_cards {
            self.fight.extra_mut().last = cards(self.fight);
        }
    }

    /// Returns how many were drawn.
    #[inline(always)]
    pub(super) fn draw(&mut self, count: i32, cause: Cause) -> Flow<i32> {
        const OF_DRAWING: Interests =
            Interests::of(&[Moment::CardDrawn, Moment::Shuffle], &[Quantity::CardsDrawn]);
        let is_watched = self.content.uses.anything.meets(OF_DRAWING) || self.content.uses.last_cards;
        let wanted = count.max(0) as usize;
        if is_watched || self.fight.counters.mode == Mode::Blind || wanted > self.room_in_hand() {
            return self.draw_singly(count, cause);
        }
        if self.fight.draw.is_empty() && wanted > 0 {
            self.reshuffle()?;
        }
        // With no further shuffle on the way and nothing that answers a draw, all are taken in one go.
        if wanted > self.fight.draw.len() {
            return self.draw_singly(count, cause);
        }
        let Fight { draw, hand, .. } = &mut *self.fight;
        draw.iter().rev().take(wanted).for_each(|card| self.events.emit(|| Event::Draw { card: *card }));
        draw.deal(wanted, hand);
        Ok(wanted as i32)
    }

    #[inline(never)]
    fn draw_singly(&mut self, count: i32, cause: Cause) -> Flow<i32> {
        let count = self.modify(Query::new(
            Quantity::CardsDrawn,
            Who::PLAYER,
            Occasion { amount: count, cause, ..Occasion::default() },
        ))?;
        self.remember(|_| Vec::new());
        if self.fight.counters.mode == Mode::Blind {
            let left = (self.fight.draw.len() + self.fight.discard.len())
                .saturating_sub(self.fight.counters.unseen as usize);
            let count = self.room_in_hand().min(left).min(count.max(0) as usize);
            self.fight.counters.unseen += count as u32;
            return Ok(count as i32);
        }
        let mut drawn = 0;
        while drawn < count && self.room_in_hand() > 0 {
            if self.fight.draw.is_empty() {
                self.reshuffle()?;
            }
            let Some(card) = self.fight.draw.pop() else { break };
            self.fight.hand.push(card);
            drawn += 1;
            self.events.emit(|| Event::Draw { card });
            if self.content.uses.last_cards {
                self.fight.extra_mut().last.push(card);
            }
            self.announce_card(Moment::CardDrawn, card, cause)?;
        }
        Ok(drawn)
    }

    pub(super) fn reshuffle(&mut self) -> Flow {
        if self.fight.discard.is_empty() {
            return Ok(());
        }
        self.fight.draw.extend_from_slice(&self.fight.discard);
        self.fight.discard.truncate(0);
        self.fight.shuffle_draw_pile();
        self.events.emit(|| Event::Shuffle);
        self.announce(Moment::Shuffle, Occasion::default)
    }

    /// Returns where it really went, since a full hand takes no more.
    #[inline(always)]
    pub(super) fn put(&mut self, card: Card, pile: Pile) -> Pile {
        let pile = if pile == Pile::Hand && self.room_in_hand() == 0 { Pile::Discard } else { pile };
        match pile {
            Pile::Hand => self.fight.hand.push(card),
            Pile::Discard => self.fight.discard.push(card),
            Pile::Draw if !self.fight.counters.stacked => {
                let at = self.fight.counters.card_luck.index(self.fight.draw.len() + 1);
                self.fight.draw.insert(at, card);
            }
            Pile::Draw | Pile::Top => self.fight.draw.push(card),
            Pile::Exhaust => self.fight.exhausted.push(card),
            Pile::Aside => self.fight.extra_mut().aside.push(card),
            Pile::Gone => self.fight.counters.cards -= 1,
        }
        pile
    }

    pub(super) fn exhaust(&mut self, card: Card, cause: Cause) -> Flow {
        self.fight.exhausted.push(card);
        self.events.emit(|| Event::Exhaust { card });
        self.announce_card(Moment::CardExhausted, card, cause)
    }

    /// Returns how many were added.
    pub(super) fn add_cards(&mut self, def: CardId, pile: Pile, copies: i32) -> Flow<i32> {
        let first = self.fight.counters.next_uid;
        for _ in 0..copies {
            let card = self.fight.mint(def);
            self.add_card(card, pile)?;
        }
        self.remember(|_| (first..).take(copies.max(0) as usize).map(|uid| Card { uid, def }).collect());
        Ok(copies.max(0))
    }

    /// A new one. Between fights it joins the deck, unless something wards it off.
    #[inline(always)]
    pub(super) fn add_card(&mut self, card: Card, pile: Pile) -> Flow {
        self.spend_work(1)?;
        if self.fight.counters.cards as usize >= CARD_LIMIT {
            return Err(Cap::Cards.into());
        }
        if !self.fight.counters.between_fights {
            self.fight.counters.cards += 1;
            let pile = self.put(card, pile);
            self.events.emit(|| Event::AddCard { card, pile });
        } else if self.modify(Query::new(
            Quantity::CardsGained,
            Who::PLAYER,
            Occasion { amount: 1, card: Some(card), ..Occasion::default() },
        ))? > 0
        {
            self.fight.counters.cards += 1;
            self.fight.draw.push(card);
            self.events.emit(|| Event::CardGained { card });
            self.announce_card(Moment::CardGained, card, Cause::Rules)?;
        }
        Ok(())
    }
}
