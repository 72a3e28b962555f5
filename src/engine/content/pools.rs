//! Pools: the cards, relics and potions that something offers, with their odds.

use smallvec::SmallVec;

use super::{CardId, PotionId, RelicId};
use crate::engine::chance::Rng;
use crate::engine::rows::Label;

#[derive(Clone, Default)]
pub struct PoolDef {
    pub label: Label,
    pub cards: Shelves<CardId>,
    pub relics: Shelves<RelicId>,
    pub potions: Shelves<PotionId>,
}

/// A draw picks a shelf by weight, and then any row of it. No row is on two shelves.
#[derive(Clone, Default)]
pub struct Shelves<T>(pub Vec<Shelf<T>>);

#[derive(Clone)]
pub struct Shelf<T> {
    /// The place of its rows' rarity among all rarities, if there is such a rarity.
    pub rarity: Option<usize>,
    /// Without one it has that of its rarity.
    pub weight: Option<u32>,
    pub rows: Vec<T>,
}

/// How often one act offers a rarity, and for how much.
#[derive(Clone, Copy, Default)]
pub struct RarityTerms {
    pub weight: u32,
    pub card_price: i32,
    pub relic_price: i32,
    pub potion_price: i32,
}

impl<T> Shelf<T> {
    /// The terms of its rarity, with its own weight. A row of no known rarity is priced as the
    /// first.
    fn terms(&self, rarities: &[RarityTerms]) -> RarityTerms {
        let terms = rarities[self.rarity.unwrap_or(0)];
        RarityTerms {
            weight: self.weight.unwrap_or(terms.weight),
            ..terms
        }
    }
}

impl<T: Copy + PartialEq> Shelves<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn rows(&self) -> impl Iterator<Item = T> {
        self.0.iter().flat_map(|shelf| shelf.rows.iter().copied())
    }

    /// Each row with its chance of being drawn.
    pub fn chances(&self, rarities: &[RarityTerms]) -> impl Iterator<Item = (T, f32)> {
        let weight = |shelf: &Shelf<T>| shelf.terms(rarities).weight as f32;
        let total = self.0.iter().map(weight).sum::<f32>().max(1.0);
        self.0.iter().flat_map(move |shelf| {
            let chance = weight(shelf) / total / shelf.rows.len() as f32;
            shelf.rows.iter().map(move |row| (*row, chance))
        })
    }

    /// Every row, the likelier ones likely to come first.
    pub fn shuffled(&self, rarities: &[RarityTerms], luck: &mut Rng) -> Vec<T> {
        // Each waits for a random time at the rate of its chance, which is the same as drawing
        // them one after the other.
        let wait =
            |(row, chance): (T, f32)| (row, -libm::logf(1.0 - luck.fraction()) / (chance + 1e-12));
        let mut waits: Vec<_> = self.chances(rarities).map(wait).collect();
        waits.sort_by(|a, b| a.1.total_cmp(&b.1));
        waits.into_iter().map(|(row, _)| row).collect()
    }

    /// Draws different rows. There are fewer than `count` only if fewer can be drawn.
    pub fn draw_different(
        &self,
        count: usize,
        rarities: &[RarityTerms],
        luck: &mut Rng,
    ) -> SmallVec<[(T, RarityTerms); 8]> {
        let mut drawn = SmallVec::<[(T, usize); 8]>::new();
        while drawn.len() < count {
            let taken = |at| drawn.iter().filter(|(_, from)| *from == at).count();
            let stocked = self
                .0
                .iter()
                .enumerate()
                .filter(|(at, shelf)| shelf.rows.len() > taken(*at));
            let Some(at) =
                luck.weighted(stocked.map(|(at, shelf)| (at, shelf.terms(rarities).weight)))
            else {
                break;
            };
            let rows = &self.0[at].rows;
            let mut rolls = std::iter::repeat_with(|| (rows[luck.index(rows.len())], at));
            let fresh = rolls.find(|roll| !drawn.contains(roll));
            drawn.extend(fresh);
        }
        drawn
            .into_iter()
            .map(|(row, at)| (row, self.0[at].terms(rarities)))
            .collect()
    }

    /// Draws one row that is not `barred`.
    pub fn draw(
        &self,
        barred: &[T],
        rarities: &[RarityTerms],
        luck: &mut Rng,
    ) -> Option<(T, RarityTerms)> {
        let is_free = |row: &&T| !barred.contains(row);
        let stocked = self
            .0
            .iter()
            .filter(|shelf| shelf.rows.iter().any(|row| is_free(&row)));
        let shelf = luck.weighted(stocked.map(|shelf| (shelf, shelf.terms(rarities).weight)))?;
        Some((
            *luck.pick(shelf.rows.iter().filter(is_free))?,
            shelf.terms(rarities),
        ))
    }
}
