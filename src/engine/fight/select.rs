//! Finding the cards that an effect is done to.

use smallvec::SmallVec;

use super::ops::Landing;
use super::resolver::{Flow, Focus, Resolver};
use super::{Candidate, Choice};
use crate::engine::Shelves;
use crate::engine::content::{Pick, Place};
use crate::engine::pieces::Card;

pub(super) type Cards = SmallVec<[Card; 16]>;

/// Whether an op can be done to a card.
pub(super) type CardTest = fn(&Resolver, Card) -> bool;

impl Resolver<'_> {
    /// Calls `change` for each selected card that `can_take` it, with the amount for that card and
    /// a list for the cards that it concerned. Returns how many those were.
    pub(super) fn for_each_selected(
        &mut self,
        landing: &Landing,
        can_take: CardTest,
        mut change: impl FnMut(&mut Self, Card, i32, &mut Cards) -> Flow,
    ) -> Flow<i32> {
        let mut concerned = Cards::new();
        let mut change_one = |resolver: &mut Self, card| {
            resolver.spend_work_on_cards()?;
            let amount =
                resolver.amount(landing.effect.amount, landing.source, Focus::Card(card))?;
            change(resolver, card, amount, &mut concerned)
        };
        let selector = &self.content[landing.effect.arguments.cards];
        if selector.place == Place::Event && selector.pick == Pick::All && selector.is_unfiltered()
        {
            if let Some(card) = landing
                .source
                .event
                .card
                .filter(|card| can_take(self, *card))
            {
                change_one(self, card)?;
            }
        } else {
            let mut selected = Cards::new();
            self.select(landing, can_take, &mut selected)?;
            for &card in &selected {
                change_one(self, card)?;
            }
        }
        self.remember(&concerned);
        Ok(concerned.len() as i32)
    }

    /// Makes these the cards that the pile `last` holds.
    #[inline]
    pub(super) fn remember(&mut self, cards: &[Card]) {
        if self.content.uses.last_cards {
            cards.clone_into(&mut self.fight.rare_mut().last);
        }
    }

    fn select(&mut self, landing: &Landing, can_take: CardTest, cards: &mut Cards) -> Flow {
        let Landing { effect, source, .. } = *landing;
        let content = self.content;
        let selector = &content[effect.arguments.cards];
        let count = self.amount(selector.count, source, Focus::Nothing)?.max(0) as usize;
        let is_hidden = matches!(selector.place, Place::Draw | Place::Deck);
        let is_from_the_top = is_hidden && (selector.pick == Pick::Top || selector.depth > 0);

        if is_from_the_top && self.fight.draw.is_empty() {
            self.reshuffle()?;
        }
        let place = if is_from_the_top {
            Place::Draw
        } else {
            selector.place
        };
        let named_pool = selector.from.filter(|_| place == Place::Pool);
        match named_pool {
            Some(pool) => cards.extend(
                self.in_drawing_order(&content[pool].cards)
                    .into_iter()
                    .map(Card::of_a_pool),
            ),
            None if place == Place::Draw
                && selector.pick == Pick::Top
                && selector.is_unfiltered() =>
            {
                let takeable = self
                    .fight
                    .draw
                    .iter()
                    .rev()
                    .filter(|card| can_take(self, **card));
                cards.extend(takeable.take(count).copied());
                return Ok(());
            }
            None => self
                .fight
                .for_each_card(content, place, source, |card| cards.push(card)),
        }
        let from_pools = content.offered_cards.len().max(cards.len()) as u32 / 64;
        self.spend_work(u32::from(self.fight.counters.crowding) + from_pools)?;
        if selector.depth > 0 {
            cards.truncate(selector.depth);
        }
        cards.retain(|card| selector.filter.admits(&content[card.def]) && can_take(self, *card));
        if is_hidden && !is_from_the_top {
            // The order of the draw pile is not to show in what happens, nor in what is offered.
            cards.sort_unstable_by_key(|card| card.uid);
        }
        if selector.when.is_some() {
            for card in std::mem::take(cards) {
                if self.holds(selector.when, source, Focus::Card(card))? {
                    cards.push(card);
                }
            }
        }
        let is_shuffled = named_pool.is_some();
        if selector.among > 0 {
            self.keep_at_random(cards, selector.among, is_shuffled);
        }
        match selector.pick {
            Pick::All => {}
            Pick::Random => self.keep_at_random(cards, count, is_shuffled),
            Pick::Top => cards.truncate(count),
            Pick::Choose | Pick::UpTo => {
                let chosen = self.ask(Choice {
                    left: count.min(cards.len()) as u32,
                    candidates: cards.iter().copied().map(Candidate::Card).collect(),
                    effect: *effect,
                    cause: source.cause,
                    optional: selector.pick == Pick::UpTo,
                    page: None,
                })?;
                *cards = chosen.into_iter().filter_map(Candidate::card).collect();
            }
        }
        Ok(())
    }

    /// A pool's rows as they would be drawn by their odds. A stacked fight has them as they lie.
    pub(super) fn in_drawing_order<T: Copy + PartialEq>(&mut self, shelves: &Shelves<T>) -> Vec<T> {
        let counters = &mut self.fight.counters;
        if counters.stacked {
            return shelves.rows().collect();
        }
        shelves.shuffled(
            &self.content[counters.act].rarities,
            &mut counters.card_luck,
        )
    }

    /// A stacked fight keeps the first.
    fn keep_at_random(&mut self, cards: &mut Cards, count: usize, is_shuffled: bool) {
        if !self.fight.counters.stacked && !is_shuffled {
            for at in 0..count.min(cards.len()) {
                let other = at + self.fight.counters.card_luck.index(cards.len() - at);
                cards.swap(at, other);
            }
        }
        cards.truncate(count);
    }
}
