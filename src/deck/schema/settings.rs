//! The run's numbers, with the values that a jengine game has built in.

use std::sync::LazyLock;

use serde_json::json;

use super::notation::DeckLine;
use crate::engine::{ENEMY_LIMIT, POTION_LIMIT};
use crate::table::{Field, Kind, REPEAT_LIMIT, Shape, TableSchema, Value};

pub static DECK_ENTRY: LazyLock<Shape> = LazyLock::new(|| {
    let fields = vec![
        Field::new("card", Kind::Reference("cards"), "The card.").required(),
        Field::new("count", Kind::Int(1..=REPEAT_LIMIT), "How many copies.").default(1),
        Field::new("upgraded", Kind::Flag, "Whether they start upgraded."),
    ];
    Shape::new("deck entry", fields)
});

pub fn table() -> TableSchema {
    TableSchema::settings(groups())
}

/// The settings that an act can change. Each is unset until it is written.
pub static ACT_SETTINGS: LazyLock<Shape> = LazyLock::new(|| {
    let is_of_an_act = |group: &str, field: &Field| {
        !matches!(group, "Start" | "Fights") && field.name != "potion_slots"
    };
    changes(is_of_an_act)
});

/// The same for a level. A character may have its own HP, deck and relics, so a level changes
/// those by its effects.
pub static LEVEL_SETTINGS: LazyLock<Shape> =
    LazyLock::new(|| changes(|group, field| group != "Start" || field.name == "starting_gold"));

fn changes(is_open: fn(&str, &Field) -> bool) -> Shape {
    let fields = groups().into_iter().flat_map(|(group, fields)| {
        fields
            .into_iter()
            .filter(move |field| is_open(group, field))
    });
    let unset = |field: Field| Field {
        sample: Some(field.default.clone()),
        default: Value::Null,
        ..field.optional()
    };
    Shape::new("change of settings", fields.map(unset).collect())
}

fn groups() -> Vec<(&'static str, Vec<Field>)> {
    let percent = |id, default, help| Field::within(id, 0..=100, default, help);
    let pool = |id, help| Field::new(id, Kind::Reference("pools"), help);
    let number = |id, default: i32, help| Field::new(id, Kind::at_least(0), help).default(default);

    let copies = |card, count| json!({ "card": card, "count": count, "upgraded": false });
    let start = vec![
        Field::new(
            "max_hp",
            Kind::at_least(1),
            "The player's HP at the start, and its maximum.",
        )
        .default(70),
        number("starting_gold", 99, "The player's gold at the start."),
        Field::new(
            "starting_deck",
            Kind::list_of(Kind::Record(DECK_ENTRY.clone())),
            "The cards that a run starts with.",
        )
        .default(json!([
            copies("strike", 5),
            copies("defend", 4),
            copies("bash", 1)
        ]))
        .notation(&DeckLine),
        Field::new(
            "starting_relics",
            Kind::list_of(Kind::Reference("relics")),
            "The relics that a run starts with.",
        )
        .default(json!(["ember_heart"])),
    ];
    let fights = vec![
        number("energy", 3, "Energy at the start of each turn."),
        Field::within("draw", 0..=100, 5, "Cards drawn at the start of each turn."),
        Field::within(
            "hand_limit",
            1..=100,
            10,
            "The most cards that the hand holds.",
        ),
        Field::within(
            "ally_limit",
            0..=ENEMY_LIMIT as i32,
            4,
            "The most allies that can stand beside the player.",
        ),
    ];
    let map = vec![
        Field::within(
            "floors",
            3..=100,
            12,
            "Rows of the map. The first is fights, the last but one rests, the last the boss.",
        ),
        Field::within("lanes", 1..=12, 7, "Columns of the map."),
        Field::within(
            "paths",
            1..=12,
            4,
            "Paths drawn from the bottom to the boss; they merge where they meet.",
        ),
        Field::within(
            "treasure_row",
            0..=100,
            6,
            "The row, from 0, that is all treasure; 0 for none.",
        ),
        Field::within(
            "first_elite_row",
            1..=100,
            4,
            "No elite stands below this row.",
        ),
        Field::within(
            "first_rest_row",
            1..=100,
            4,
            "No rest site stands below this row.",
        ),
        Field::within(
            "easy_rows",
            0..=100,
            3,
            "How many rows take their fights from the easy pool.",
        ),
    ];
    let rooms = vec![
        number(
            "fight_weight",
            55,
            "The share of the other rooms that are fights.",
        ),
        number("elite_weight", 18, "The share that are elites."),
        number("rest_weight", 14, "The share that are rest sites."),
        number("shop_weight", 13, "The share that are shops."),
        number("treasure_weight", 0, "The share that are treasure."),
        number(
            "event_weight",
            22,
            "The share that are events, if there are any.",
        ),
        percent(
            "event_fight_percent",
            0,
            "The chance that an event room turns out to be a fight.",
        ),
        percent("event_shop_percent", 0, "The chance that it is a shop."),
        percent(
            "event_treasure_percent",
            0,
            "The chance that it is treasure.",
        ),
        Field::within(
            "rest_heal_percent",
            0..=100,
            30,
            "How much of the maximum HP a rest heals.",
        ),
    ];
    let rewards = vec![
        number("fight_gold_min", 10, "The least gold after a fight."),
        number("fight_gold_max", 20, "The most gold after a fight."),
        number("elite_gold_min", 25, "The least gold after an elite."),
        number("elite_gold_max", 35, "The most gold after an elite."),
        number(
            "boss_gold_min",
            75,
            "The least gold after a boss, when another act follows.",
        ),
        number("boss_gold_max", 100, "The most gold after such a boss."),
        number(
            "no_relic_gold",
            50,
            "Gold in place of a relic, when none is left.",
        ),
        Field::within(
            "reward_cards",
            0..=10,
            3,
            "Cards to choose from after a fight.",
        ),
        number(
            "common_weight",
            60,
            "The share of offered cards and relics that are common.",
        ),
        number("uncommon_weight", 30, "The share that are uncommon."),
        number("rare_weight", 10, "The share that are rare."),
        percent(
            "upgraded_percent",
            0,
            "The chance that a card of a reward is upgraded.",
        ),
        pool(
            "reward_pool",
            "What a fight's reward is drawn from. Left empty, all that is offered.",
        ),
        pool(
            "elite_pool",
            "The same for an elite's. Left empty, as after a fight.",
        ),
        pool(
            "boss_pool",
            "The same for a boss's. Left empty, as after a fight.",
        ),
        pool(
            "treasure_pool",
            "What treasure is drawn from. Left empty, all that is offered.",
        ),
    ];
    let shops = vec![
        Field::within("shop_cards", 0..=10, 5, "Cards on sale in a shop."),
        number("common_price", 50, "The price of a common card."),
        number("uncommon_price", 75, "The price of an uncommon card."),
        number("rare_price", 130, "The price of a rare card."),
        number("relic_price", 150, "The price of a relic."),
        number("remove_price", 75, "The price of removing a card."),
        number(
            "remove_price_step",
            0,
            "What each removal adds to the price of the next.",
        ),
        pool(
            "shop_pool",
            "What a shop's wares are drawn from. Left empty, all that is offered.",
        ),
    ];
    let potions = vec![
        Field::within(
            "potion_slots",
            0..=POTION_LIMIT as i32,
            3,
            "How many potions the player can hold.",
        ),
        percent(
            "potion_percent",
            40,
            "The chance of a potion after a fight, as an act starts.",
        ),
        percent(
            "potion_percent_step",
            10,
            "That chance falls by this after a potion, and else rises by it.",
        ),
        Field::within("shop_potions", 0..=10, 3, "Potions on sale in a shop."),
        number("potion_price", 50, "The price of a potion."),
    ];
    vec![
        ("Start", start),
        ("Fights", fights),
        ("Map", map),
        ("Rooms", rooms),
        ("Rewards", rewards),
        ("Shops", shops),
        ("Potions", potions),
    ]
}
