//! The enemies, their moves, and the encounters that they stand in.

use std::sync::LazyLock;

use serde_json::json;

use super::language::{condition, effect, effects, hooks, modifiers, number, signed, status};
use super::notation::{MovesLine, StatusesLine};
use crate::deck::schema::notation::RollsLine;
use crate::deck::vocabulary::INTENTS;
use crate::deck::{checks, rules_text};
use crate::engine::{ENEMY_LIMIT, EncounterPool, Keyword, Pattern, Pile};
use crate::game::label::{art_field as art, name_field as name};
use crate::table::{Field, Kind, Presence, REPEAT_LIMIT, Shape, Strictness};

/// Whom an enemy or an ally can be told to go for.
const AIMS: &[&str] = &["front", "back", "weakest", "random", "player"];

pub static MOVE: LazyLock<Shape> = LazyLock::new(|| {
    let fields = vec![
        Field::new(
            "id",
            Kind::Text,
            "What your game's code calls it. Rows can name a move by this or by its name.",
        )
        .coins("move")
        .optional(),
        Field::new("name", Kind::Text, "What the move is called.")
            .coins("move")
            .sample("Attack"),
        Field::new(
            "intent",
            Kind::Keyword(INTENTS, Strictness::Free),
            "The label that warns the player of it.",
        )
        .sample("attack"),
        number(
            "weight",
            Kind::at_least(0),
            "Its share of a `random` pattern's picks; 0 is never picked.",
        )
        .default(1),
        Field::new(
            "max_repeat",
            Kind::Int(0..=REPEAT_LIMIT),
            "How often running it may be picked; 0 for any number of times.",
        )
        .default(2)
        .sample(1)
        .extension(),
        Field::new("next", Kind::Text, "The move that always follows it.")
            .names_a("move")
            .extension(),
        Field::new(
            "aim",
            Kind::keyword(AIMS),
            "Whom it goes for. Left empty, as its enemy does.",
        )
        .extension(),
        condition("when", "It is chosen only if this holds.").extension(),
        effects("effects", "What the move does, in order.").sample(json!([effect("damage", 6)])),
    ];
    Shape::new("move", fields)
});

pub static STARTING_STATUS: LazyLock<Shape> = LazyLock::new(|| {
    // jengine games may write these as whole `apply` effects.
    let neutral = |name, kind| Field::new(name, kind, "").presence(Presence::Tolerated);
    let fields = vec![
        status("The status."),
        Field::new("amount", signed(), "How many stacks.").sample(1),
        neutral("op", Kind::keyword(&["apply"])),
        neutral("times", Kind::Int(0..=1)),
        neutral("target", Kind::keyword(&["self"])),
        neutral("card", Kind::Reference("cards")).only_if(|_| false),
        neutral("pile", Kind::keyword(Pile::NAMES)).only_if(|_| false),
    ];
    Shape::new("starting status", fields)
});

pub fn enemy() -> Shape {
    let fields = vec![
        name("New Enemy"),
        Field::new(
            "hp_min",
            Kind::at_least(1),
            "The least HP that it can roll.",
        )
        .also_called(&["min hp", "min health", "health min"])
        .required()
        .sample(20),
        Field::new("hp_max", Kind::at_least(1), "The most HP that it can roll.")
            .also_called(&["max hp", "max health", "health max"])
            .required()
            .sample(24),
        Field::new(
            "moves",
            Kind::list_of(Kind::Record(MOVE.clone())),
            "What it can do on its turn.",
        )
        .also_called(&["moveset", "actions"])
        .required()
        .notation(&MovesLine),
        Field::new(
            "pattern",
            Kind::keyword(Pattern::NAMES),
            "`random` picks by weight, but no move three times running; `cycle` goes in order; \
             `first` takes the first that it may.",
        )
        .extended_after(Pattern::Cycle as usize + 1)
        .default("random"),
        Field::new(
            "first_move",
            Kind::ItemOf("moves"),
            "The move that it opens with, if any.",
        )
        .also_called(&["opener", "opening move"]),
        Field::new(
            "starts_with",
            Kind::list_of(Kind::Record(STARTING_STATUS.clone())),
            "The statuses that it enters with.",
        )
        .notation(&StatusesLine),
        art(),
        Field::new(
            "race",
            Kind::Text,
            "A word of your own, for conditions to know it by.",
        )
        .coins("race")
        .extension(),
        Field::new(
            "aim",
            Kind::keyword(AIMS),
            "Whom its moves go for. The player stands behind any allies.",
        )
        .default("front")
        .extension(),
        hooks().extension(),
        modifiers().extension(),
        rules_text::as_read_field(""),
    ];
    Shape::new("enemy", fields).checked_by(checks::enemy)
}

pub static LINE_UP_ROLL: LazyLock<Shape> = LazyLock::new(|| {
    let entry = Field::new(
        "enemies",
        Kind::list_of(Kind::Reference("enemies")),
        "Those who come together.",
    )
    .required();
    let fields = vec![
        Field::within(
            "count",
            1..=ENEMY_LIMIT as i32,
            1,
            "How many entries are picked.",
        ),
        Field::new("different", Kind::Flag, "No entry is picked twice."),
        Field::new(
            "among",
            Kind::list_of(Kind::Record(Shape::new("entry", vec![entry]))),
            "Each is as likely as any other.",
        )
        .required(),
    ];
    Shape::new("roll", fields)
});

pub fn encounter() -> Shape {
    let fields = vec![
        name("New Encounter"),
        Field::new(
            "pool",
            Kind::keyword(EncounterPool::NAMES),
            "Which rooms it can turn up in. Only an event starts one of the `event` pool.",
        )
        .extended_after(EncounterPool::Event as usize)
        .also_called(&["tier", "difficulty"])
        .required(),
        Field::new(
            "enemies",
            Kind::list_of(Kind::Reference("enemies")),
            "Its line-up; an enemy may stand in it twice.",
        )
        .also_called(&["monsters", "line-up"]),
        Field::new(
            "rolls",
            Kind::list_of(Kind::Record(LINE_UP_ROLL.clone())),
            "Further enemies, who are picked by chance for each fight.",
        )
        .notation(&RollsLine)
        .extension(),
        Field::new(
            "allies",
            Kind::list_of(Kind::Reference("enemies")),
            "Rows of the enemies who fight on the player's side in it.",
        )
        .extension(),
        Field::new(
            "weight",
            Kind::at_least(0),
            "Its share of its pool's fights.",
        )
        .default(1)
        .extension(),
        effects(
            "on_win",
            "What winning it in a run gives, beyond what its room does.",
        )
        .extension(),
    ];
    Shape::new("encounter", fields).checked_by(checks::encounter)
}
