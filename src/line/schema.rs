//! The line game's tables.

use std::sync::LazyLock;

use super::content::{Ambush, Save, SpellTarget};
use super::dice::DiceLine;
use super::{bot, checks, study};
use crate::engine::Keyword;
use crate::game::label::{art_field, name_field};
use crate::game::profiles;
use crate::language::profile;
use crate::table::{Field, Kind, Record, Schema, Shape, TableSchema};

pub const DEFENDING: &str = "defending";

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| Schema {
    game: "line",
    is_default: false,
    tables: vec![
        TableSchema::new("units", "Unit", unit())
            .essential()
            .about("Characters and monsters. Each is one card in the row."),
        TableSchema::new("spells", "Spell", spell())
            .essential()
            .about("What units can cast in the magic pass."),
        TableSchema::new("classes", "Class", class())
            .essential()
            .about("What it costs a character to be laid ahead of the other side."),
        TableSchema::new("battles", "Battle", battle())
            .essential()
            .about("A party and its foes."),
        profile::table(&bot::DIALECT, profiles::check),
        study::scenarios(),
        settings(),
    ],
    check: checks::project,
    rules_text: None,
    source_texts: None,
    waived: |_| Vec::new(),
    coined: &[("condition", DEFENDING)],
});

fn dice(name: &'static str, help: &'static str) -> Field {
    Field::new(name, Kind::at_least(0), help)
        .notation(&DiceLine)
        .default("")
}

fn class() -> Shape {
    let cost = Field::within(
        "cost",
        0..=100,
        2,
        "The initiative points that it takes to lay one ahead of the other side.",
    );
    Shape::new(
        "class",
        vec![name_field("New Class"), cost.also_called(&["points"])],
    )
}

fn unit() -> Shape {
    let save = |name, default, other_names| {
        Field::within(name, 1..=21, default, "It saves on this or more on a d20.")
            .also_called(other_names)
    };
    let fields = vec![
        name_field("New Unit"),
        Field::new(
            "class",
            Kind::Reference("classes"),
            "A character's class. Left empty, it is a monster.",
        ),
        Field::within(
            "level",
            0..=100,
            1,
            "Its level, or its hit dice; 0 for less than one.",
        )
        .also_called(&["hd", "hit dice", "lvl"]),
        Field::within(
            "count",
            1..=100,
            1,
            "How many there are on the card. Each has its own HP and its own attack.",
        )
        .also_called(&["number", "no. appearing", "mob"]),
        dice(
            "hp",
            "A number, or dice that each of them rolls. Left empty, a d8 for each level, or a d4.",
        )
        .also_called(&["hit points", "health"])
        .sample("1d8"),
        Field::within("ac", -20..=20, 9, "Armour class. Lower is harder to hit.")
            .also_called(&["armour class", "armor class"]),
        Field::within("thac0", 1..=30, 19, "What it must roll to hit AC 0.")
            .also_called(&["thaco"]),
        dice(
            "melee",
            "The damage of its melee attack, such as 1d8+1. Left empty, it has none.",
        )
        .also_called(&["damage", "dmg", "melee damage"])
        .sample("1d6"),
        Field::within(
            "attacks",
            1..=10,
            1,
            "How many melee attacks each of them makes.",
        )
        .also_called(&["att", "no. of attacks"]),
        dice(
            "missile",
            "The damage of its missile attack. Left empty, it has none.",
        )
        .also_called(&["ranged", "missile damage"]),
        Field::new(
            "shield",
            Kind::Flag,
            "When it defends, it covers the friends behind it.",
        ),
        Field::new(
            "spells",
            Kind::list_of(Kind::Reference("spells")),
            "One entry for each casting.",
        ),
        Field::within(
            "morale",
            2..=12,
            12,
            "A side flees on 2d6 above the best morale among those who can act; 12 never does.",
        )
        .also_called(&["ml"]),
        Field::new(
            "cost",
            Kind::Int(0..=100),
            "Its initiative cost. Left empty, its class's, or what the settings give a monster.",
        )
        .default(""),
        save("vs_death", 12, &["death", "poison", "death/poison"]),
        save("vs_wands", 13, &["wands"]),
        save("vs_paralysis", 14, &["paralysis", "petrify", "stone"]),
        save("vs_breath", 15, &["breath"]),
        save("vs_spells", 16, &["save vs spells"]),
        art_field(),
    ];
    Shape::new("unit", fields).checked_by(checks::unit)
}

fn spell() -> Shape {
    let is_hostile =
        |spell: Record| spell.keyword::<SpellTarget>("target") != Some(SpellTarget::Friend);
    let is_friendly =
        |spell: Record| spell.keyword::<SpellTarget>("target") == Some(SpellTarget::Friend);
    let lasts = |spell: Record| spell.written("condition").is_some();
    let change = |name, help| Field::within(name, -20..=20, 0, help).only_if(lasts);
    let fields = vec![
        name_field("New Spell"),
        Field::new(
            "target",
            Kind::keyword(SpellTarget::NAMES),
            "An enemy is reached as by a missile; a friend by touch.",
        )
        .default("enemy"),
        dice("damage", "What it deals, such as 3d6.")
            .only_if(is_hostile)
            .sample("1d6"),
        dice("heal", "What it heals.")
            .also_called(&["healing"])
            .only_if(is_friendly),
        Field::new(
            "area",
            Kind::Flag,
            "It reaches every member of a mob, and not only one.",
        ),
        Field::new(
            "save",
            Kind::keyword(Save::NAMES),
            "The save that resists it. Left empty, the caster rolls to hit.",
        )
        .also_called(&["saving throw"])
        .only_if(is_hostile),
        Field::new(
            "half",
            Kind::Flag,
            "A save halves the damage, and does not stop it.",
        )
        .only_if(|spell| spell.written("save").is_some()),
        Field::new(
            "unerring",
            Kind::Flag,
            "It needs no roll, but reaches only the nearest enemy on either side.",
        )
        .only_if(|spell| {
            spell.written("save").is_none()
                && spell.keyword::<SpellTarget>("target") != Some(SpellTarget::Friend)
        }),
        Field::new("on_caster", Kind::Flag, "The caster can be its target.").only_if(is_friendly),
        Field::new(
            "max_level",
            Kind::Int(0..=100),
            "It has no hold on a unit above this level. Left empty, on all.",
        )
        .default(""),
        Field::new(
            "condition",
            Kind::Text,
            "A word of your own for what it leaves on the card, such as asleep.",
        )
        .coins("condition"),
        Field::within(
            "rounds",
            0..=100,
            0,
            "How long that lasts, this round included; 0 for the whole battle.",
        )
        .also_called(&["duration"])
        .only_if(lasts),
        Field::new(
            "disables",
            Kind::Flag,
            "The card is helpless: it cannot act or defend, melee hits it without a roll, and it \
             counts as down for morale.",
        )
        .only_if(lasts),
        change("armour", "How much better the card's AC is."),
        change("to_hit", "What the card adds to its attack rolls."),
        change("to_damage", "What the card adds to its weapons' damage."),
        art_field(),
    ];
    Shape::new("spell", fields).checked_by(checks::spell)
}

fn battle() -> Shape {
    let side =
        |name, help| Field::new(name, Kind::list_of(Kind::Reference("units")), help).required();
    let fields = vec![
        name_field("New Battle"),
        side(
            "party",
            "The first side, whose wins are counted. A unit may be in it twice.",
        )
        .also_called(&["first", "heroes"]),
        side("foes", "The second side.").also_called(&["second", "monsters", "enemies"]),
        Field::new(
            "distance",
            Kind::Int(0..=10_000),
            "In feet, at the start. Left empty, 2d6 × 10.",
        )
        .default(""),
        Field::new(
            "surprised",
            Kind::keyword(Ambush::NAMES),
            "Who is surprised.",
        )
        .default("rolled"),
    ];
    Shape::new("battle", fields).checked_by(checks::battle)
}

fn settings() -> TableSchema {
    let switch = |id, help| Field::new(id, Kind::Flag, help).default(true);
    let opening = vec![
        Field::within(
            "surprise_on",
            0..=6,
            2,
            "A side is surprised on this or less on a d6.",
        ),
        Field::within(
            "closing",
            0..=10_000,
            40,
            "The feet by which the distance closes after each round.",
        ),
        Field::within(
            "melee_distance",
            0..=10_000,
            40,
            "Melee needs this distance or less.",
        ),
    ];
    let laying = vec![
        Field::within(
            "initiative_die",
            2..=100,
            10,
            "The sides of the die that each side rolls.",
        ),
        Field::within(
            "monster_cost",
            0..=100,
            2,
            "The cost of a monster that has none of its own.",
        ),
        Field::within(
            "cost_per_hit_die",
            0..=100,
            0,
            "What such a monster costs on top for each of its hit dice.",
        ),
        switch(
            "lay_each_round",
            "The row is laid anew each round, and not only once.",
        ),
    ];
    let fighting = vec![
        Field::within(
            "range_penalty",
            0..=20,
            2,
            "For each living enemy card that a missile or a spell passes over.",
        ),
        Field::within(
            "defence_bonus",
            0..=20,
            2,
            "How much better defending makes a card's AC, and a shield its friends'.",
        ),
        switch(
            "defending_is_action",
            "A card that defends does nothing else in that round.",
        ),
        switch(
            "cover_needs_shield",
            "Only a defender with a shield covers the friends behind it.",
        ),
        switch(
            "cover_adds_up",
            "Each defender in between gives its cover, and not only one.",
        ),
        Field::within(
            "round_limit",
            1..=1000,
            100,
            "A battle that is not over after so many rounds is a stall.",
        ),
    ];
    TableSchema::settings(vec![
        ("Opening", opening),
        ("Laying", laying),
        ("Fighting", fighting),
    ])
}
