//! What rewards, shops and treasure hold.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::rules::{ByTier, RunRules};
use crate::engine::chance::Rng;
use crate::engine::content::{CardId, RelicId};
use crate::engine::pieces::Card;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reward {
    /// The gold and the relic have been given already.
    pub gold: i32,
    pub relic: Option<RelicId>,
    pub cards: SmallVec<[Card; 4]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shop {
    pub cards: Vec<ForSale<Card>>,
    pub relic: Option<ForSale<RelicId>>,
    pub removal: ForSale<()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForSale<T> {
    pub ware: T,
    pub price: i32,
    pub sold: bool,
}

impl<T> ForSale<T> {
    pub fn new(ware: T, price: i32) -> Self {
        Self {
            ware,
            price,
            sold: false,
        }
    }

    pub fn within_reach(&self, gold: i32) -> bool {
        !self.sold && self.price <= gold
    }
}

impl RunRules {
    /// Picks different cards, each with its tier. There are fewer than `count` only if fewer exist.
    pub(super) fn offer_cards(
        &self,
        count: usize,
        luck: &mut Rng,
    ) -> SmallVec<[(CardId, usize); 8]> {
        let mut offered = SmallVec::<[(CardId, usize); 8]>::new();
        while offered.len() < count {
            let taken = |tier| offered.iter().filter(|(_, of)| *of == tier).count();
            let Some(tier) = self.roll_tier(
                [0, 1, 2].map(|tier| self.cards[tier].len() > taken(tier)),
                luck,
            ) else {
                break;
            };
            let mut rolls = std::iter::repeat_with(|| {
                (self.cards[tier][luck.index(self.cards[tier].len())], tier)
            });
            let fresh = rolls.find(|roll| !offered.contains(roll));
            offered.extend(fresh);
        }
        offered
    }

    pub(super) fn offer_relic(&self, owned: &[RelicId], luck: &mut Rng) -> Option<RelicId> {
        let left = |tier: usize| {
            self.relics[tier]
                .iter()
                .copied()
                .filter(|relic| !owned.contains(relic))
        };
        let tier = self.roll_tier([0, 1, 2].map(|tier| left(tier).next().is_some()), luck)?;
        luck.pick(left(tier))
    }

    fn roll_tier(&self, stocked: ByTier<bool>, luck: &mut Rng) -> Option<usize> {
        luck.weighted(
            self.rarity_weights
                .into_iter()
                .enumerate()
                .filter(|(tier, _)| stocked[*tier]),
        )
    }
}
