//! What is played: the content, and one fight or a run with its acts.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use crate::engine::content::{
    ActId, CardId, Content, EncounterId, Interests, MenuId, PoolId, RoomKind, StatusId,
};
use crate::engine::{PoolDef, Shelves};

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
    /// The event that a run opens with, to try it.
    pub event: Option<MenuId>,
}

#[derive(Clone)]
pub enum Plan {
    Fight(EncounterId),
    Run(Arc<RunRules>),
}

pub struct RunRules {
    /// One for each of the content's acts.
    pub acts: Vec<ActRules>,
    pub rest_menu: MenuId,
    /// Its options stand beside the cards of a reward.
    pub reward_menu: MenuId,
    /// What any row answers between fights, whether or not this game has compiled it. Only such
    /// triggers take a turn at the floor's luck, so a seed plays the same with cheats and without.
    pub triggers: Interests,
}

/// The settings as they stand in one act, and what its rooms can hold.
pub struct ActRules {
    /// The floors of the acts above it in the table, whether or not a run has entered those.
    pub floors_before: usize,
    pub map: MapRules,
    pub easy_rows: usize,
    pub rest_heal_percent: i32,
    pub fight_reward: RewardRules,
    pub elite_reward: RewardRules,
    pub boss_reward: RewardRules,
    pub no_relic_gold: i32,
    pub reward_cards: i32,
    pub upgraded_percent: i32,
    pub potion_percent: i32,
    pub potion_percent_step: i32,
    pub treasure_pool: PoolId,
    pub shop: ShopRules,
    /// What else an event room may turn out to be, each with its chance in 100.
    pub event_surprises: [(RoomKind, i32); 3],
    /// There is one list for each pool; the checks see to it that none is empty which the map needs.
    pub encounters: [Vec<EncounterId>; 4],
    pub events: Vec<MenuId>,
}

pub struct RewardRules {
    /// The least and the most.
    pub gold: (i32, i32),
    pub pool: PoolId,
}

pub struct ShopRules {
    pub pool: PoolId,
    pub cards: usize,
    pub potions: usize,
    pub remove_price: i32,
    /// What each removal adds to the price of the next.
    pub remove_price_step: i32,
}

pub struct MapRules {
    pub floors: usize,
    pub lanes: usize,
    pub paths: usize,
    pub treasure_row: usize,
    pub first_elite_row: usize,
    pub first_rest_row: usize,
    pub room_weights: [(RoomKind, u32); 6],
    /// If there are any, these are the rows' rooms, with `None` for a row that is left to chance.
    pub rooms: Vec<Option<RoomKind>>,
}

impl std::ops::Index<ActId> for RunRules {
    type Output = ActRules;

    fn index(&self, act: ActId) -> &ActRules {
        &self.acts[usize::from(act.0)]
    }
}

impl RunRules {
    /// The number of the last floor.
    pub fn floors(&self) -> usize {
        self.acts
            .last()
            .map_or(0, |act| act.floors_before + act.map.floors)
    }

    /// The act of a floor, which is counted from 1.
    pub fn act_of(&self, floor: usize) -> ActId {
        let begun = self.acts.partition_point(|act| act.floors_before < floor);
        ActId(begun.saturating_sub(1) as u8)
    }

    /// Every row of one kind that a reward, a shop or treasure can hold, once.
    pub fn offered<T: Copy + Eq + Hash>(
        &self,
        content: &Content,
        kind: fn(&PoolDef) -> &Shelves<T>,
    ) -> Vec<T> {
        let of_act = |act: &ActRules| {
            [
                act.fight_reward.pool,
                act.elite_reward.pool,
                act.boss_reward.pool,
                act.treasure_pool,
                act.shop.pool,
            ]
        };
        let pools: BTreeSet<_> = self.acts.iter().flat_map(of_act).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        pools
            .into_iter()
            .flat_map(|pool| content.shelves(pool, kind).rows())
            .filter(|row| seen.insert(*row))
            .collect()
    }
}

impl ActRules {
    /// What a rest heals, before it stops at the maximum.
    pub fn rest_heal(&self, max_hp: i32) -> i32 {
        (i64::from(max_hp) * i64::from(self.rest_heal_percent) / 100) as i32
    }
}
