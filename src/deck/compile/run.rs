//! Acts and levels, and the settings as they leave them.

use super::Compiler;
use crate::deck::offers::rows_of_act;
use crate::deck::reading::{ACT_LIMIT, FLOOR_LIMIT};
use crate::engine::{
    ActDef, ActId, ActRules, ConditionId, Effect, EncounterPool, HookEvent, Interests, Keyword,
    Label, LevelDef, MapRules, PoolId, Quantity, RarityTerms, RewardRules, RoomKind, RunRules,
    ShopRules,
};
use crate::table::{Document, Row};

impl<'a> Compiler<'a> {
    /// Puts the first `level` rows of the levels in force.
    pub fn raise_to(&mut self, level: usize) {
        for row in self.lookup.document.named("levels").live().take(level) {
            self.add_level(row);
        }
        self.read_settings();
    }

    pub fn add_level(&mut self, row: &'a Row) {
        let level = row.record();
        self.read.push(row.key());
        self.levels.push(level);
        let def = LevelDef {
            label: Label::of(level),
            effects: self.effects(level, "effects"),
            behaviour: self.behaviour(level, None),
        };
        self.content.levels.push(def);
    }

    /// With no acts there is one all the same, which has no row.
    fn act_rows(&self) -> Vec<Option<&'a Row>> {
        let rows: Vec<_> = self
            .lookup
            .document
            .named("acts")
            .live()
            .take(ACT_LIMIT)
            .map(Some)
            .collect();
        if rows.is_empty() { vec![None] } else { rows }
    }

    pub(super) fn act_that_lists(&self, encounter: &str) -> ActId {
        let lists = |act: &Option<&Row>| {
            act.is_some_and(|act| act.record().ids("encounters").any(|id| id == encounter))
        };
        ActId(self.act_rows().iter().position(lists).unwrap_or(0) as u8)
    }

    /// Gives each act what a single fight needs of it.
    pub(super) fn place_acts(&mut self) {
        self.content.acts.clear();
        for act in self.act_rows() {
            self.act = act.map(Row::record);
            let rarities = (0..self.offers.rarities.len())
                .map(|rarity| self.rarity_terms(rarity))
                .collect();
            self.content.acts.push(ActDef {
                label: self.act.map(Label::of).unwrap_or_default(),
                rarities,
                ..ActDef::default()
            });
        }
        self.act = None;
    }

    fn rarity_terms(&self, rarity: usize) -> RarityTerms {
        let row = self.offers.rarities[rarity].record;
        let own_or = |field, setting: Option<&&'static str>| {
            Some(row.int(field))
                .filter(|own| *own >= 0)
                .or(setting.map(|setting| self.glance_at(setting)))
                .unwrap_or(0)
        };
        let prices = ["common_price", "uncommon_price", "rare_price"];
        RarityTerms {
            weight: own_or(
                "weight",
                ["common_weight", "uncommon_weight", "rare_weight"].get(rarity),
            ) as u32,
            card_price: own_or("card_price", prices.get(rarity).or(prices.last())),
            relic_price: own_or("relic_price", Some(&"relic_price")),
            potion_price: own_or("potion_price", Some(&"potion_price")),
        }
    }

    /// The number of the last floor.
    pub fn floors(&mut self) -> usize {
        self.floors_before(ACT_LIMIT)
    }

    /// The floors of the acts before the one at this place in the table.
    pub fn floors_before(&mut self, act: usize) -> usize {
        self.act_rows()
            .into_iter()
            .take(act)
            .map(|act| self.map_of(act).floors)
            .sum()
    }

    pub fn run_rules(&mut self) -> RunRules {
        self.usual_pool();
        // The offered rows come first in the content, in the order of their tables.
        self.rows_read();
        let mut acts = Vec::<ActRules>::new();
        for (at, act) in self.act_rows().into_iter().enumerate() {
            let floors_before = acts
                .last()
                .map_or(0, |act| act.floors_before + act.map.floors);
            acts.push(self.act_rules(act, floors_before));
            if let Some(act) = act {
                let (when, effects) = self.entry_of(act);
                self.content.acts[at].when = when;
                self.content.acts[at].effects = effects;
            }
        }
        let [rest_menu, reward_menu] =
            ["rest", "reward"].map(|id| self.named_menu(id).expect("these menus are built in"));
        RunRules {
            acts,
            rest_menu,
            reward_menu,
            triggers: run_triggers(self.lookup.document),
        }
    }

    /// The condition for entering an act, and what happens then.
    pub fn entry_of(&mut self, act: &'a Row) -> (Option<ConditionId>, Vec<Effect>) {
        (
            self.condition(act.record(), "when"),
            self.effects(act.record(), "effects"),
        )
    }

    fn events_of(&self, act: Option<&Row>) -> Vec<&'a Row> {
        let mut events = rows_of_act(self.lookup.document, act.map(Row::record), "events");
        events.retain(|event| !self.locked.contains(&event.key()));
        events
    }

    pub fn map_of(&mut self, act: Option<&'a Row>) -> MapRules {
        self.act = act.map(Row::record);
        let words = self
            .act
            .into_iter()
            .flat_map(|act| act.ids("rooms"))
            .take(FLOOR_LIMIT);
        let mut rooms: Vec<_> = words
            .map(|word| RoomKind::named(&word.trim().to_lowercase()))
            .collect();
        // A boss ends an act, and nothing else does.
        rooms.truncate(
            rooms
                .iter()
                .position(|room| *room == Some(RoomKind::Boss))
                .map_or(0, |boss| boss + 1),
        );
        let has_events = !self.events_of(act).is_empty();
        let mut number = |setting| self.number(setting) as usize;
        let weights = [
            (RoomKind::Fight, "fight_weight"),
            (RoomKind::Elite, "elite_weight"),
            (RoomKind::Rest, "rest_weight"),
            (RoomKind::Shop, "shop_weight"),
            (RoomKind::Treasure, "treasure_weight"),
            (RoomKind::Event, "event_weight"),
        ];
        let map = MapRules {
            floors: if rooms.is_empty() {
                number("floors")
            } else {
                rooms.len()
            },
            lanes: number("lanes"),
            paths: number("paths"),
            treasure_row: number("treasure_row"),
            first_elite_row: number("first_elite_row"),
            first_rest_row: number("first_rest_row"),
            room_weights: weights.map(|(room, setting)| {
                (
                    room,
                    if room != RoomKind::Event || has_events {
                        number(setting) as u32
                    } else {
                        0
                    },
                )
            }),
            rooms,
        };
        self.act = None;
        map
    }

    fn act_rules(&mut self, act: Option<&'a Row>, floors_before: usize) -> ActRules {
        let map = self.map_of(act);
        self.act = act.map(Row::record);
        let mut encounters = <[Vec<_>; 4]>::default();
        for row in rows_of_act(self.lookup.document, self.act, "encounters") {
            let pool = row
                .record()
                .keyword::<EncounterPool>("pool")
                .and_then(|pool| encounters.get_mut(pool as usize));
            pool.into_iter()
                .for_each(|pool| pool.push(self.encounter(row)));
        }
        let reward_pool = self.pool_set_by("reward_pool", PoolId::USUAL);
        let surprises = [
            (RoomKind::Treasure, "event_treasure_percent"),
            (RoomKind::Shop, "event_shop_percent"),
            (RoomKind::Fight, "event_fight_percent"),
        ];
        let rules = ActRules {
            floors_before,
            map,
            easy_rows: self.number("easy_rows") as usize,
            rest_heal_percent: self.number("rest_heal_percent"),
            fight_reward: self.reward_rules(
                ["fight_gold_min", "fight_gold_max"],
                "reward_pool",
                reward_pool,
            ),
            elite_reward: self.reward_rules(
                ["elite_gold_min", "elite_gold_max"],
                "elite_pool",
                reward_pool,
            ),
            boss_reward: self.reward_rules(
                ["boss_gold_min", "boss_gold_max"],
                "boss_pool",
                reward_pool,
            ),
            no_relic_gold: self.number("no_relic_gold"),
            reward_cards: self.number("reward_cards"),
            upgraded_percent: self.number("upgraded_percent"),
            potion_percent: self.number("potion_percent"),
            potion_percent_step: self.number("potion_percent_step"),
            treasure_pool: self.pool_set_by("treasure_pool", PoolId::USUAL),
            shop: ShopRules {
                pool: self.pool_set_by("shop_pool", PoolId::USUAL),
                cards: self.number("shop_cards") as usize,
                potions: self.number("shop_potions") as usize,
                remove_price: self.number("remove_price"),
                remove_price_step: self.number("remove_price_step"),
            },
            event_surprises: surprises.map(|(room, setting)| (room, self.number(setting))),
            encounters,
            events: self
                .events_of(act)
                .into_iter()
                .map(|event| self.menu(event))
                .collect(),
        };
        self.act = None;
        rules
    }

    fn reward_rules(
        &mut self,
        gold: [&'static str; 2],
        pool: &'static str,
        usual: PoolId,
    ) -> RewardRules {
        let [least, most] = gold.map(|setting| self.number(setting));
        RewardRules {
            gold: (least, most.max(least)),
            pool: self.pool_set_by(pool, usual),
        }
    }

    fn pool_set_by(&mut self, setting: &'static str, usual: PoolId) -> PoolId {
        let (record, field) = self.source_of(setting);
        self.pool(&record.id(field)).unwrap_or(usual)
    }
}

fn run_triggers(document: &Document) -> Interests {
    let mut interests = Interests::default();
    for row in ["cards", "relics", "potions", "levels", "keywords"]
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
