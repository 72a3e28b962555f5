//! The deck game's tables.

mod settings;

use std::sync::LazyLock;

use serde_json::json;

use super::checks;
use super::notation::{DeckLine, EffectsLine, MovesLine, StatusesLine};
use super::statuses::Status;
use super::vocabulary::{Aim, CardType, INTENTS, Op, Pattern, Pile, Pool, Rarity, Target, Trigger};
use crate::game::Keyword;
use crate::table::{
    Field, Kind, Presence, QUANTITY_LIMIT, REPEAT_LIMIT, Record, Schema, Shape, Strictness, TableSchema,
};

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| Schema {
    game: "deck",
    tables: vec![
        TableSchema::new("cards", "Card", card()).read_by_jengine(),
        TableSchema::new("enemies", "Enemy", enemy()).read_by_jengine(),
        TableSchema::new("relics", "Relic", relic()).read_by_jengine(),
        TableSchema::new("encounters", "Encounter", encounter()).read_by_jengine(),
        TableSchema::new("loadouts", "Loadout", loadout()).only_for_testing(),
        settings::table(),
    ],
    check: checks::project,
});

pub static EFFECT: LazyLock<Shape> = LazyLock::new(|| {
    // With an unknown op there is no telling what it uses, and one error is enough.
    fn op_is(effect: Record, test: fn(Op) -> bool) -> bool {
        Op::read(effect, "op").is_some_and(test)
    }
    let fields = vec![
        Field::new("op", Kind::keyword(Op::NAMES), "What it does.").required(),
        Field::new("amount", signed(), "How much; for `add_card`, how many copies.").sample(6),
        Field::new("times", Kind::Int(0..=REPEAT_LIMIT), "How often it happens; 0 also means once.")
            .default(1),
        Field::new("status", Kind::keyword(Status::NAMES), "The status that `apply` adds.")
            .required()
            .only_if(|effect| op_is(effect, |op| op == Op::Apply)),
        Field::new(
            "target",
            Kind::keyword(Target::NAMES),
            "Whom it reaches. Left empty, damage and debuffs go to the other side, and all else to the doer.",
        )
        .only_if(|effect| !op_is(effect, |op| !op.has_target())),
        Field::new("card", Kind::Reference("cards"), "The card that `add_card` adds.")
            .required()
            .only_if(|effect| op_is(effect, |op| op == Op::AddCard)),
        Field::new(
            "pile",
            Kind::keyword(Pile::NAMES),
            "Where `add_card` puts it. Left empty, the discard pile.",
        )
        .only_if(|effect| op_is(effect, |op| op == Op::AddCard)),
    ];
    Shape::new("effect", fields).checked_by(checks::effect)
});

pub static MOVE: LazyLock<Shape> = LazyLock::new(|| {
    let fields = vec![
        Field::new("name", Kind::Text, "What the move is called.").sample("Attack"),
        Field::new(
            "intent",
            Kind::Keyword(INTENTS, Strictness::Free),
            "The label that warns the player of it.",
        )
        .sample("attack"),
        Field::new(
            "weight",
            Kind::at_least(0),
            "Its share of a `random` pattern's picks; 0 is never picked.",
        )
        .default(1),
        effects("effects", "What the move does, in order.").sample(json!([damage(6)])),
    ];
    Shape::new("move", fields)
});

pub static STARTING_STATUS: LazyLock<Shape> = LazyLock::new(|| {
    // jengine games may write these as whole `apply` effects.
    let neutral = |name, kind| Field::new(name, kind, "").presence(Presence::Tolerated);
    let fields = vec![
        Field::new("status", Kind::keyword(Status::NAMES), "The status.").required(),
        Field::new("amount", signed(), "How many stacks.").sample(1),
        neutral("op", Kind::keyword(&["apply"])),
        neutral("times", Kind::Int(0..=1)),
        neutral("target", Kind::keyword(&["self"])),
        neutral("card", Kind::Reference("cards")).only_if(|_| false),
        neutral("pile", Kind::keyword(Pile::NAMES)).only_if(|_| false),
    ];
    Shape::new("starting status", fields)
});

pub use settings::DECK_ENTRY;

fn card() -> Shape {
    let fields = vec![
        name("New Card"),
        Field::new(
            "type",
            Kind::keyword(CardType::NAMES),
            "A power leaves play once played; a status is never offered.",
        )
        .also_called(&["kind", "category"])
        .default("attack"),
        rarity(),
        Field::new("cost", Kind::at_least(0), "The energy that it takes to play.")
            .also_called(&["mana", "mana cost", "energy", "energy cost"])
            .shorthand(cost_shorthand)
            .default(1),
        Field::new("target", Kind::keyword(Aim::NAMES), "What the player aims it at.")
            .also_called(&["targets", "targeting"])
            .default("enemy"),
        Field::new(
            "text",
            Kind::Prose,
            "{d} is its damage, {x} its hits, {b} its block and {m} its other number.",
        )
        .also_called(&["description", "desc", "rules", "rules text"])
        .sample("Deal {d} damage."),
        effects("effects", "What it does, in order.").also_called(&["effect"]).sample(json!([damage(6)])),
        effects("plus_effects", "The upgraded card's effects. Empty keeps the base card's.")
            .varies("effects")
            .also_called(&["effects+", "upgraded effects", "upgrade effects"]),
        Field::new("plus_cost", Kind::at_least(-1), "The upgraded card's cost; -1 keeps the base card's.")
            .also_called(&["cost+", "upgraded cost", "upgrade cost"])
            .default(-1),
        Field::new("plus_text", Kind::Prose, "The upgraded card's text. Empty keeps the base card's.")
            .also_called(&["text+", "description+", "upgraded text", "upgrade text", "upgraded description"]),
        Field::new("exhaust", Kind::Flag, "Once played, it is gone for the rest of the fight.")
            .also_called(&["exhausts"]),
        Field::new("unplayable", Kind::Flag, "It only takes up room in the hand."),
        art(),
    ];
    Shape::new("card", fields).checked_by(checks::card)
}

fn enemy() -> Shape {
    let fields = vec![
        name("New Enemy"),
        Field::new("hp_min", Kind::at_least(1), "The least HP that it can roll.")
            .also_called(&["min hp", "min health", "health min"])
            .required()
            .sample(20),
        Field::new("hp_max", Kind::at_least(1), "The most HP that it can roll.")
            .also_called(&["max hp", "max health", "health max"])
            .required()
            .sample(24),
        Field::new("moves", Kind::list_of(Kind::Record(MOVE.clone())), "What it can do on its turn.")
            .also_called(&["moveset", "actions"])
            .required()
            .notation(&MovesLine),
        Field::new(
            "pattern",
            Kind::keyword(Pattern::NAMES),
            "`random` picks by weight, but no move three times running; `cycle` goes in order.",
        )
        .default("random"),
        Field::new("first_move", Kind::ItemOf("moves"), "The move that it opens with, if any.")
            .also_called(&["opener", "opening move"]),
        Field::new(
            "starts_with",
            Kind::list_of(Kind::Record(STARTING_STATUS.clone())),
            "The statuses that it enters with.",
        )
        .notation(&StatusesLine),
        art(),
    ];
    Shape::new("enemy", fields).checked_by(checks::enemy)
}

fn relic() -> Shape {
    let fields = vec![
        name("New Relic"),
        Field::new("text", Kind::Prose, "What the player is told.").also_called(&["description", "desc"]),
        rarity(),
        Field::new("trigger", Kind::keyword(Trigger::NAMES), "When its effects happen.")
            .sample("combat_start"),
        effects("effects", "What it does when it fires, in order.")
            .also_called(&["effect"])
            .sample(json!([damage(3)])),
        Field::new("energy", signed(), "Extra energy on every turn."),
        art(),
    ];
    Shape::new("relic", fields).checked_by(checks::relic)
}

fn encounter() -> Shape {
    let fields = vec![
        name("New Encounter"),
        Field::new("pool", Kind::keyword(Pool::NAMES), "Which rooms it can turn up in.")
            .also_called(&["tier", "difficulty"])
            .required(),
        Field::new(
            "enemies",
            Kind::list_of(Kind::Reference("enemies")),
            "Its line-up; an enemy may stand in it twice.",
        )
        .also_called(&["monsters", "line-up"])
        .required(),
    ];
    Shape::new("encounter", fields).checked_by(checks::encounter)
}

fn loadout() -> Shape {
    let fields = vec![
        Field::new("name", Kind::Text, "What you call it.").sample("New Loadout"),
        Field::new(
            "deck",
            Kind::list_of(Kind::Record(DECK_ENTRY.clone())),
            "The cards that a playtest starts with.",
        )
        .required()
        .notation(&DeckLine),
        Field::new("relics", Kind::list_of(Kind::Reference("relics")), "Its relics, in the order owned."),
        Field::new("hp", Kind::at_least(0), "HP at the start; 0 for the maximum."),
        Field::new("max_hp", Kind::at_least(0), "The maximum HP; 0 for that of the settings."),
    ];
    Shape::new("loadout", fields).checked_by(checks::loadout)
}

/// `1 (0)` is a cost with that of the upgrade, and `Unplayable` stands where there is none.
fn cost_shorthand(text: &str) -> Option<Vec<(&'static str, String)>> {
    if text.trim_end_matches('.').eq_ignore_ascii_case("unplayable") {
        return Some(vec![("unplayable", "true".into())]);
    }
    let (base, upgraded) = text.strip_suffix(')')?.split_once('(')?;
    let number = |text: &str| text.trim().parse::<u32>().ok().map(|number| number.to_string());
    Some(vec![("cost", number(base)?), ("plus_cost", number(upgraded)?)])
}

fn name(sample: &str) -> Field {
    Field::new("name", Kind::Text, "What the player sees it called.")
        .also_called(&["title", "display name"])
        .sample(sample)
}

fn rarity() -> Field {
    let kind = Kind::Keyword(Rarity::NAMES, Strictness::Warning("it is never offered"));
    Field::new("rarity", kind, "Rewards and shops offer only common, uncommon and rare.").default("common")
}

fn art() -> Field {
    Field::new("art", Kind::Picture, "A PNG or JPEG, by its path from the project's folder.")
        .also_called(&["image", "picture", "artwork", "sprite", "icon"])
}

fn effects(name: &'static str, help: &'static str) -> Field {
    Field::new(name, Kind::list_of(Kind::Record(EFFECT.clone())), help).notation(&EffectsLine)
}

fn signed() -> Kind {
    Kind::at_least(-QUANTITY_LIMIT)
}

fn damage(amount: i32) -> serde_json::Value {
    json!({ "op": "damage", "amount": amount, "times": 1, "status": "", "target": "", "card": "", "pile": "" })
}
