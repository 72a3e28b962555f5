//! Finding the cards that an effect is done to.

use smallvec::SmallVec;

use super::ops::Landing;
use super::resolver::{Flow, Focus, Resolver};
use super::{Candidate, Choice};
use crate::engine::content::{CardDef, Pick, Place};
use crate::engine::pieces::Card;

pub(super) type Cards = SmallVec<[Card; 16]>;

impl Resolver<'_> {
    /// Calls `change` for each selected card that `can_take` it, with the amount for that card and
    /// a list for the cards that it concerned. Returns how many those were.
    pub(super) fn for_each_selected(
        &mut self,
        landing: &Landing,
        can_take: fn(&CardDef) -> bool,
        mut change: impl FnMut(&mut Self, Card, i32, &mut Cards) -> Flow,
    ) -> Flow<i32> {
        let mut concerned = Cards::new();
        for card in self.select(landing, can_take)? {
            self.spend_work_on_cards()?;
            let amount = self.amount(landing.effect.amount, landing.source, Focus::Card(card))?;
            change(self, card, amount, &mut concerned)?;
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

    fn select(&mut self, landing: &Landing, can_take: fn(&CardDef) -> bool) -> Flow<Cards> {
        let Landing { effect, source, .. } = *landing;
        let content = self.content;
        let selector = &content[effect.arguments.cards];
        let count = self.amount(selector.count, source, Focus::Nothing)?.max(0) as usize;
        let is_hidden = matches!(selector.place, Place::Draw | Place::Deck);
        let is_from_the_top = is_hidden && selector.pick == Pick::Top;

        if is_from_the_top && self.fight.draw.is_empty() {
            self.reshuffle()?;
        }
        let place = if is_from_the_top {
            Place::Draw
        } else {
            selector.place
        };
        let mut fitting = Cards::new();
        self.fight.for_each_card(content, place, source, |card| {
            if selector.filter.admits(&content[card.def]) && can_take(&content[card.def]) {
                fitting.push(card);
            }
        });
        self.spend_work((self.fight.card_count() + content.pool.len()) as u32 / 64)?;
        if is_hidden && !is_from_the_top {
            // The order of the draw pile is not to show in what happens, nor in what is offered.
            fitting.sort_unstable_by_key(|card| card.uid);
        }
        let mut cards = Cards::new();
        for card in fitting {
            if self.holds(selector.when, source, Focus::Card(card))? {
                cards.push(card);
            }
        }
        if selector.among > 0 {
            self.keep_at_random(&mut cards, selector.among);
        }
        match selector.pick {
            Pick::All => {}
            Pick::Random => self.keep_at_random(&mut cards, count),
            Pick::Top => cards.truncate(count),
            Pick::Choose | Pick::UpTo => {
                let chosen = self.ask(Choice {
                    left: count.min(cards.len()) as u32,
                    candidates: cards.iter().copied().map(Candidate::Card).collect(),
                    effect: *effect,
                    cause: source.cause,
                    optional: selector.pick == Pick::UpTo,
                })?;
                cards = chosen.into_iter().filter_map(Candidate::card).collect();
            }
        }
        Ok(cards)
    }

    /// A stacked fight keeps the first.
    fn keep_at_random(&mut self, cards: &mut Cards, count: usize) {
        if !self.fight.counters.stacked {
            for at in 0..count.min(cards.len()) {
                let other = at + self.fight.counters.card_luck.index(cards.len() - at);
                cards.swap(at, other);
            }
        }
        cards.truncate(count);
    }
}
