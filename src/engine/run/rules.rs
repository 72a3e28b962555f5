//! What is played: the content, and one fight or a run with its settings and pools.

use std::sync::Arc;

use crate::engine::content::{
    CardId, Content, EncounterId, Interests, RelicId, RoomKind, StatusId,
};

/// All that stays the same from one action to the next.
#[derive(Clone)]
pub struct Rules {
    pub content: Arc<Content>,
    pub plan: Plan,
    /// Nothing is shuffled.
    pub stacked: bool,
    /// Cards beyond the deck that each fight draws first.
    pub on_top: Vec<CardId>,
    /// Statuses that each fight opens with, to try them.
    pub statuses: Vec<StatusId>,
}

#[derive(Clone)]
pub enum Plan {
    Fight(EncounterId),
    Run(Arc<RunRules>),
}

/// One for each rarity that is offered.
pub type ByTier<T> = [T; 3];

pub struct RunRules {
    pub map: MapRules,
    pub easy_rows: usize,
    pub rest_heal_percent: i32,
    /// The least and the most.
    pub fight_gold: (i32, i32),
    pub elite_gold: (i32, i32),
    pub no_relic_gold: i32,
    pub reward_cards: usize,
    pub rarity_weights: ByTier<u32>,
    pub shop_cards: usize,
    pub card_prices: ByTier<i32>,
    pub relic_price: i32,
    pub remove_price: i32,
    pub cards: ByTier<Vec<CardId>>,
    pub relics: ByTier<Vec<RelicId>>,
    /// There is one list for each pool; the checks see to it that none is empty.
    pub encounters: [Vec<EncounterId>; 4],
    /// What any row answers between fights, whether or not this game has compiled it. Only such
    /// triggers take a turn at the floor's luck, so a seed plays the same with cheats and without.
    pub triggers: Interests,
}

pub struct MapRules {
    pub floors: usize,
    pub lanes: usize,
    pub paths: usize,
    pub treasure_row: usize,
    pub first_elite_row: usize,
    pub first_rest_row: usize,
    pub room_weights: [(RoomKind, u32); 5],
}

impl RunRules {
    /// What a rest heals, before it stops at the maximum.
    pub fn rest_heal(&self, max_hp: i32) -> i32 {
        (i64::from(max_hp) * i64::from(self.rest_heal_percent) / 100) as i32
    }
}
