//! A run's settings and pools, compiled.

use crate::game::Keyword;
use crate::game::deck::compile::Compiler;
use crate::game::deck::content::{CardId, EncounterId, RelicId};
use crate::game::deck::vocabulary::{Pool, RoomKind};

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
    /// By [`Pool`]; the checks see to it that none is empty.
    pub encounters: [Vec<EncounterId>; 4],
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
    pub fn compile(compiler: &mut Compiler) -> Self {
        let document = compiler.survey().document;
        let (mut cards, mut relics, mut encounters) =
            <(ByTier<Vec<_>>, ByTier<Vec<_>>, [Vec<_>; 4])>::default();
        for (tier, row) in compiler.offered("cards") {
            cards[tier].push(compiler.card(row));
        }
        for (tier, row) in compiler.offered("relics") {
            relics[tier].push(compiler.relic(row));
        }
        for (pool, row) in document
            .named("encounters")
            .live()
            .filter_map(|row| Some((Pool::read(row.record(), "pool")?, row)))
        {
            encounters[pool as usize].push(compiler.encounter(row));
        }
        let mut number = |setting: &str| compiler.number(setting);
        let rooms = [RoomKind::Fight, RoomKind::Elite, RoomKind::Rest, RoomKind::Shop, RoomKind::Treasure];
        Self {
            map: MapRules {
                floors: number("floors") as usize,
                lanes: number("lanes") as usize,
                paths: number("paths") as usize,
                treasure_row: number("treasure_row") as usize,
                first_elite_row: number("first_elite_row") as usize,
                first_rest_row: number("first_rest_row") as usize,
                room_weights: rooms.map(|room| (room, number(&format!("{}_weight", room.name())) as u32)),
            },
            easy_rows: number("easy_rows") as usize,
            rest_heal_percent: number("rest_heal_percent"),
            fight_gold: (number("fight_gold_min"), number("fight_gold_max")),
            elite_gold: (number("elite_gold_min"), number("elite_gold_max")),
            no_relic_gold: number("no_relic_gold"),
            reward_cards: number("reward_cards") as usize,
            rarity_weights: ["common_weight", "uncommon_weight", "rare_weight"]
                .map(|setting| number(setting) as u32),
            shop_cards: number("shop_cards") as usize,
            card_prices: ["common_price", "uncommon_price", "rare_price"].map(&mut number),
            relic_price: number("relic_price"),
            remove_price: number("remove_price"),
            cards,
            relics,
            encounters,
        }
    }

    /// What a rest heals, before it stops at the maximum.
    pub fn rest_heal(&self, max_hp: i32) -> i32 {
        (i64::from(max_hp) * i64::from(self.rest_heal_percent) / 100) as i32
    }
}
