//! Drawing, shuffling, adding and moving cards.

use super::Fight;
use super::modifiers::Query;
use super::rare::DeckChange;
use super::resolver::{Flow, Resolver};
use super::source::{EventInfo, Source};
use crate::engine::content::{
    CardId, Cause, Content, HookEvent, Interests, Pile, Place, Quantity, Stage,
};
use crate::engine::event::Event;
use crate::engine::pieces::{CARD_LIMIT, Cap, Card, FighterId};

/// A card that has been taken out of its pile.
pub(super) struct Taken {
    pub card: Card,
    /// It lay in the hand or the draw pile.
    pub was_unplayed: bool,
}

impl Fight {
    #[inline]
    pub fn hand(&self) -> &[Card] {
        &self.hand
    }

    pub fn discard_pile(&self) -> &[Card] {
        &self.discard
    }

    pub fn exhaust_pile(&self) -> &[Card] {
        &self.exhausted
    }

    pub fn set_aside(&self) -> &[Card] {
        &self.rare().aside
    }

    pub fn draw_count(&self) -> usize {
        self.draw.len()
    }

    /// What is in the draw pile, in an order that gives nothing away.
    pub fn draw_pile(&self) -> Vec<Card> {
        let mut cards = self.draw.to_vec();
        cards.sort_by_key(|card| (card.def, card.uid));
        cards
    }

    /// The draw pile as it lies. Its order is a secret, so a bot may only add its cards up.
    #[inline]
    pub fn cards_to_draw(&self) -> &[Card] {
        &self.draw
    }

    /// The draw pile from the top, which the player sees only if [`Self::shows_draw_order`].
    pub fn draw_order(&self) -> Vec<Card> {
        self.draw.iter().rev().copied().collect()
    }

    /// Swaps cards between the hand and the draw pile, until the hand is `wanted`.
    #[cfg(test)]
    pub fn redeal(&mut self, wanted: &[CardId]) {
        self.draw.extend_from_slice(&self.hand);
        self.hand.truncate(0);
        for def in wanted {
            let place = self.draw.iter().position(|card| card.def == *def).unwrap();
            self.hand.push(self.draw.remove(place));
        }
    }

    /// The card with this uid, if it is in the hand or may be drawn again.
    pub fn card_in_circulation(&self, uid: u32) -> Option<Card> {
        let cards = self
            .hand
            .iter()
            .chain(self.draw.iter())
            .chain(self.discard.iter());
        cards.copied().find(|card| card.uid == uid)
    }

    /// How many cards there are in all piles.
    pub fn card_count(&self) -> usize {
        let in_play = self.hand.len() + self.draw.len() + self.discard.len();
        in_play
            + usize::from(self.counters.playing.is_some())
            + self.exhausted.len()
            + self.set_aside().len()
    }

    /// Visits piles from the top, and the hand from the left.
    #[inline]
    pub(super) fn for_each_card(
        &self,
        content: &Content,
        place: Place,
        source: &Source,
        visit: impl FnMut(Card),
    ) {
        fn from_the_top(pile: &[Card]) -> impl Iterator<Item = Card> {
            pile.iter().rev().copied()
        }
        match place {
            Place::This => source.own_card().into_iter().for_each(visit),
            Place::Event => source.event.card.into_iter().for_each(visit),
            Place::Last => self.rare().last.iter().copied().for_each(visit),
            Place::Pool => content
                .offered_cards
                .iter()
                .copied()
                .map(Card::of_a_pool)
                .for_each(visit),
            Place::Previous => self.rare().previous.into_iter().for_each(visit),
            // Between fights the deck lies in the draw pile, and there is no other.
            _ if self.counters.stage == Stage::BetweenFights => {
                self.draw.iter().copied().for_each(visit)
            }
            Place::Hand => self.hand.iter().copied().for_each(visit),
            Place::Draw => from_the_top(&self.draw).for_each(visit),
            Place::Discard => from_the_top(&self.discard).for_each(visit),
            Place::Exhaust => from_the_top(&self.exhausted).for_each(visit),
            Place::Aside => self.set_aside().iter().copied().for_each(visit),
            Place::Owned => self.rare().owned.iter().copied().for_each(visit),
            Place::Deck => {
                let held = self
                    .counters
                    .playing
                    .iter()
                    .chain(self.hand.iter())
                    .copied();
                held.chain(from_the_top(&self.draw))
                    .chain(from_the_top(&self.discard))
                    .for_each(visit);
            }
        }
    }

    pub(super) fn find_mut(&mut self, uid: u32) -> Option<&mut Card> {
        let aside = self.rare.iter_mut().flat_map(|rare| &mut rare.aside);
        let piles = [
            &mut *self.hand,
            &mut self.draw,
            &mut self.discard,
            &mut self.exhausted,
        ];
        let mut cards = self
            .counters
            .playing
            .iter_mut()
            .chain(piles.into_iter().flatten())
            .chain(aside);
        cards.find(|card| card.uid == uid)
    }

    /// Takes a card out of wherever it is.
    pub(super) fn take(&mut self, uid: u32) -> Option<Taken> {
        let place_in = |pile: &[Card]| pile.iter().position(|card| card.uid == uid);
        if let Some(at) = place_in(&self.hand) {
            return Some(Taken {
                card: self.hand.remove(at),
                was_unplayed: true,
            });
        }
        if let Some(at) = self.draw.iter().rposition(|card| card.uid == uid) {
            return Some(Taken {
                card: self.draw.remove(at),
                was_unplayed: true,
            });
        }
        let card = if let Some(card) = self.counters.playing.take_if(|card| card.uid == uid) {
            card
        } else if let Some(at) = place_in(&self.discard) {
            self.discard.remove(at)
        } else if let Some(at) = place_in(&self.exhausted) {
            self.exhausted.remove(at)
        } else {
            let at = place_in(self.set_aside())?;
            self.rare_mut().aside.remove(at)
        };
        Some(Taken {
            card,
            was_unplayed: false,
        })
    }

    #[inline]
    pub(super) fn shuffle_draw_pile(&mut self) {
        if self.counters.stacked {
            // The top is the end, and the first card in is to be the first out.
            self.draw.reverse();
        } else {
            self.counters.card_luck.shuffle(&mut self.draw);
        }
    }

    /// Whether anything looks at the single cards that are drawn.
    #[inline(always)]
    pub(super) fn draws_are_watched(&self, content: &Content) -> bool {
        const OF_DRAWING: Interests =
            Interests::of(&[HookEvent::CardDrawn, HookEvent::Shuffle], &[]);
        let uses = &content.uses;
        uses.of_cards.meet(OF_DRAWING) || self.counters.seen.0.meet(OF_DRAWING) || uses.last_cards
    }

    #[inline]
    pub(super) fn mint(&mut self, def: CardId) -> Card {
        self.counters.next_uid += 1;
        Card {
            uid: self.counters.next_uid - 1,
            def,
        }
    }
}

impl Resolver<'_> {
    #[inline]
    fn room_in_hand(&self) -> usize {
        let held = self.fight.hand.len();
        self.content.settings.hand_limit.saturating_sub(held)
    }

    /// Returns how many were drawn.
    #[inline(always)]
    pub(super) fn draw(&mut self, count: i32, cause: Cause) -> Flow<i32> {
        let info = EventInfo {
            amount: count,
            cause,
            ..EventInfo::NONE
        };
        let wanted = self
            .modify(Query::new(Quantity::CardsDrawn, FighterId::PLAYER, info))?
            .max(0) as usize;
        if self.fight.draws_are_watched(self.content) || self.is_listening {
            return self.draw_one_by_one(wanted, cause);
        }
        // While nobody looks at single cards, as many as can be are dealt in one go.
        let count = wanted.min(self.room_in_hand());
        let mut drawn = self.fight.draw.deal(count, &mut self.fight.hand);
        if drawn < count {
            self.reshuffle()?;
            drawn += self.fight.draw.deal(count - drawn, &mut self.fight.hand);
        }
        Ok(drawn as i32)
    }

    #[inline(never)]
    fn draw_one_by_one(&mut self, wanted: usize, cause: Cause) -> Flow<i32> {
        self.remember(&[]);
        let mut drawn = 0;
        while drawn < wanted && self.room_in_hand() > 0 {
            if self.fight.draw.is_empty() {
                self.reshuffle()?;
            }
            let Some(card) = self.fight.draw.pop() else {
                break;
            };
            self.fight.hand.push(card);
            drawn += 1;
            self.emit(move || Event::Draw { card });
            if self.content.uses.last_cards {
                self.fight.rare_mut().last.push(card);
            }
            self.announce_card(HookEvent::CardDrawn, card, cause)?;
        }
        Ok(drawn as i32)
    }

    #[inline(always)]
    pub(super) fn reshuffle(&mut self) -> Flow {
        if self.fight.discard.is_empty() {
            Ok(())
        } else {
            self.shuffle()
        }
    }

    /// Shuffles the discard pile and the draw pile together.
    pub(super) fn shuffle(&mut self) -> Flow {
        if self.fight.counters.stacked {
            // A stacked shuffle turns the pile over, and what lay in it is to keep its order.
            self.fight.draw.reverse();
        }
        self.fight.draw.extend_from_slice(&self.fight.discard);
        self.fight.discard.truncate(0);
        self.fight.shuffle_draw_pile();
        self.emit(|| Event::Shuffle);
        self.announce(HookEvent::Shuffle, EventInfo::none)
    }

    /// Returns where it really went, since a full hand takes no more.
    #[inline]
    pub(super) fn put(&mut self, card: Card, pile: Pile) -> Pile {
        let pile = if pile == Pile::Hand && self.room_in_hand() == 0 {
            Pile::Discard
        } else {
            pile
        };
        match pile {
            Pile::Hand => self.fight.hand.push(card),
            Pile::Discard => self.fight.discard.push(card),
            Pile::Draw if !self.fight.counters.stacked => {
                let at = self
                    .fight
                    .counters
                    .card_luck
                    .index(self.fight.draw.len() + 1);
                self.fight.draw.insert(at, card);
            }
            Pile::Draw | Pile::Top => self.fight.draw.push(card),
            Pile::Exhaust => self.fight.exhausted.push(card),
            Pile::Aside => self.fight.rare_mut().aside.push(card),
            Pile::Bottom => self.fight.draw.insert(0, card),
            Pile::Gone => {}
        }
        pile
    }

    /// `card` is in no pile.
    pub(super) fn exhaust(&mut self, card: Card, cause: Cause) -> Flow {
        self.fight.exhausted.push(card);
        self.emit(|| Event::Exhaust { card });
        self.announce_card(HookEvent::CardExhausted, card, cause)
    }

    pub(super) fn move_card(&mut self, uid: u32, pile: Pile, cause: Cause) -> Flow {
        if pile == Pile::Exhaust && self.fight.exhausted.iter().any(|card| card.uid == uid) {
            return Ok(());
        }
        let is_for_good = pile == Pile::Gone && self.fight.counters.stage != Stage::Fighting;
        let owned = self
            .fight
            .rare()
            .owned
            .iter()
            .find(|card| is_for_good && card.uid == uid);
        let owned = owned.map(|card| Taken {
            card: *card,
            was_unplayed: false,
        });
        let Some(Taken { card, was_unplayed }) = self.fight.take(uid).or(owned) else {
            return Ok(());
        };
        if pile == Pile::Exhaust {
            return self.exhaust(card, cause);
        }
        if is_for_good {
            self.fight.rare_mut().owned.retain(|owned| owned.uid != uid);
            self.fight
                .rare_mut()
                .deck_changes
                .push(DeckChange::Lost(card));
            self.emit(|| Event::Removed { card });
            return self.announce_card(HookEvent::CardRemoved, card, cause);
        }
        let landed = self.put(card, pile);
        self.emit(|| Event::MoveCard { card, pile: landed });
        if pile == Pile::Discard && was_unplayed {
            self.announce_card(HookEvent::CardDiscarded, card, cause)?;
        }
        Ok(())
    }

    /// Makes a new copy of `def`, and adds it.
    #[inline]
    pub(super) fn add_new(&mut self, def: CardId, pile: Pile) -> Flow<Card> {
        let card = self.fight.mint(def);
        self.spend_work(1)?;
        let count = self.fight.card_count();
        if count >= CARD_LIMIT {
            return Err(Cap::Cards.into());
        }
        self.fight.counters.crowding = super::crowding(count);
        if self.fight.counters.stage == Stage::Fighting {
            let pile = self.put(card, pile);
            self.emit(|| Event::AddCard { card, pile });
        } else {
            self.gain_card(card)?;
        }
        Ok(card)
    }

    /// The card joins the deck, unless something wards it off.
    pub(super) fn gain_card(&mut self, card: Card) -> Flow {
        let info = EventInfo {
            amount: 1,
            card: Some(card),
            ..EventInfo::NONE
        };
        if self.modify(Query::new(Quantity::CardsGained, FighterId::PLAYER, info))? <= 0 {
            return Ok(());
        }
        self.fight.draw.push(card);
        self.fight
            .rare_mut()
            .deck_changes
            .push(DeckChange::Gained(card));
        self.emit(|| Event::CardGained { card });
        self.announce_card(HookEvent::CardGained, card, Cause::Rules)
    }
}
