//! Decks built around a few rows, to find those that need each other.
//!
//! A bot that takes one card at a time never takes the first half of a pair. So practice also
//! hands it decks with several copies of rows picked at random, of the rows of one tag, and of the
//! pairs that have done well so far.

use smallvec::SmallVec;

use super::super::rows::RowNumbers;
use super::super::run::Pair;
use crate::engine::{CardId, Content, Hero, Name, RelicId, Rng, RunRules};

/// The shares of themes that are a promising pair, and that are cards of one tag.
const RETRIED: f32 = 0.4;
const BY_TAG: f32 = 0.15;

pub struct Themes {
    rows: RowNumbers,
    /// All that a run offers.
    cards: Vec<CardId>,
    relics: Vec<RelicId>,
    /// The offered cards of each tag.
    tags: Vec<Vec<CardId>>,
}

impl Themes {
    pub fn of(content: &Content, rules: &RunRules) -> Self {
        let cards = rules.offered(content, |pool| &pool.cards);
        let mut places = rustc_hash::FxHashMap::<Name, usize>::default();
        let mut tags: Vec<Vec<CardId>> = Vec::new();
        for card in &cards {
            for tag in &content[*card].tags {
                let place = *places.entry(*tag).or_insert(tags.len());
                tags.resize(tags.len().max(place + 1), Vec::new());
                tags[place].push(*card);
            }
        }
        tags.retain(|cards| cards.len() > 1);
        let drawn: rustc_hash::FxHashSet<_> = content
            .pools
            .iter()
            .flat_map(|pool| pool.relics.rows())
            .collect();
        Self {
            rows: RowNumbers::of(content),
            cards,
            // Those that only an event or a boss gives are worth knowing too.
            relics: (0..content.relics.len() as u32)
                .map(RelicId)
                .filter(|relic| drawn.contains(relic))
                .collect(),
            tags,
        }
    }

    pub fn row_count(&self) -> usize {
        self.cards.len() + self.relics.len()
    }

    /// `hero` with a theme added, and a card or two upgraded or removed.
    pub fn with_theme(
        &self,
        content: &Content,
        hero: &Hero,
        promising: &[Pair],
        luck: &mut Rng,
    ) -> Hero {
        let mut hero = hero.clone();
        for _ in 0..luck.index(3) {
            let place = luck.index(hero.deck.len());
            match hero.deck.get(place).map(|card| content[card.def].upgrade) {
                Some(Some(upgrade)) if luck.index(2) == 0 => hero.deck[place].def = upgrade,
                Some(_) if hero.deck.len() > 5 => {
                    hero.deck.remove(place);
                }
                _ => {}
            }
        }
        let (rows, fewest) = self.theme(promising, luck);
        for row in rows {
            match self.rows.relic_at(row) {
                Some(relic) if hero.relics.contains(&relic) => {}
                Some(relic) => hero.relics.push(relic),
                None => {
                    for _ in 0..luck.between(fewest, fewest + 2) {
                        hero.add_card(CardId(row as u32));
                    }
                }
            }
        }
        hero
    }

    /// Some rows, and the fewest copies to add of each card.
    fn theme(&self, promising: &[Pair], luck: &mut Rng) -> (SmallVec<[usize; 4]>, i32) {
        let roll = luck.fraction();
        // The better a pair has done, the more it is tried, by the square.
        let odds = promising
            .iter()
            .map(|pair| (pair.rows, (pair.strength * pair.strength * 1e6) as u32));
        if let Some(pair) = luck.weighted(odds).filter(|_| roll < RETRIED) {
            return (pair.into_iter().collect(), 2);
        }
        let tag = luck.pick(self.tags.iter()).filter(|_| roll > 1.0 - BY_TAG);
        let cards = tag.unwrap_or(&self.cards);
        let mut rows: SmallVec<_> = (0..3)
            .filter_map(|_| luck.pick(cards.iter()))
            .map(|card| self.rows.card(*card))
            .collect();
        rows.extend(
            luck.pick(self.relics.iter())
                .map(|relic| self.rows.relic(*relic)),
        );
        (rows, 1)
    }
}
