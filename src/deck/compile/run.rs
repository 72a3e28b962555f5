//! A run's settings and pools.

use super::Compiler;
use crate::engine::{
    ByTier, HookEvent, Interests, Keyword, MapRules, Pool, Quantity, RoomKind, RunRules,
};
use crate::table::Document;

impl Compiler<'_> {
    pub fn run_rules(&mut self) -> RunRules {
        let document = self.lookup().document;
        let mut cards = ByTier::<Vec<_>>::default();
        let mut relics = ByTier::<Vec<_>>::default();
        let mut encounters = <[Vec<_>; 4]>::default();
        for (tier, row) in self.offered("cards") {
            cards[tier].push(self.card(row));
        }
        for (tier, row) in self.offered("relics") {
            relics[tier].push(self.relic(row));
        }
        for (pool, row) in document
            .named("encounters")
            .live()
            .filter_map(|row| Some((row.record().keyword::<Pool>("pool")?, row)))
        {
            encounters[pool as usize].push(self.encounter(row));
        }
        let mut number = |setting: &str| self.number(setting);
        let rooms = [
            RoomKind::Fight,
            RoomKind::Elite,
            RoomKind::Rest,
            RoomKind::Shop,
            RoomKind::Treasure,
        ];
        RunRules {
            map: MapRules {
                floors: number("floors") as usize,
                lanes: number("lanes") as usize,
                paths: number("paths") as usize,
                treasure_row: number("treasure_row") as usize,
                first_elite_row: number("first_elite_row") as usize,
                first_rest_row: number("first_rest_row") as usize,
                room_weights: rooms
                    .map(|room| (room, number(&format!("{}_weight", room.name())) as u32)),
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
            triggers: run_triggers(document),
        }
    }
}

fn run_triggers(document: &Document) -> Interests {
    let mut interests = Interests::default();
    for row in ["cards", "relics"]
        .into_iter()
        .flat_map(|table| document.named(table).live())
    {
        let row = row.record();
        let plus = row.shape.field("plus").and_then(|_| row.inner("plus"));
        for hook in [Some(row), plus]
            .into_iter()
            .flatten()
            .flat_map(|part| part.records("hooks"))
        {
            interests |= hook
                .keyword::<HookEvent>("on")
                .map(Interests::from)
                .unwrap_or_default();
        }
        for modifier in row
            .shape
            .field("modifiers")
            .into_iter()
            .flat_map(|_| row.records("modifiers"))
        {
            interests |= modifier
                .keyword::<Quantity>("of")
                .map(Interests::from)
                .unwrap_or_default();
        }
    }
    interests
}
