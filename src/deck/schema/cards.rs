//! The cards.

use std::sync::LazyLock;

use serde_json::json;

use super::language::{card_hooks, condition, effect, effects, number};
use super::notation::PLUS_LINE;
use super::{character_of, rarity};
use crate::deck::reading::CARD_NOUN;
use crate::deck::schema::language::{card_type, costs};
use crate::deck::vocabulary::CardType;
use crate::deck::{checks, rules_text};
use crate::engine::{Aim, Keyword};
use crate::game::label::{art_field as art, name_field as name};
use crate::table::{Field, Kind, REPEAT_LIMIT, Shape, Value};

/// What an upgrade may change, beside its cost, its text and its effects. Each is unset until it is
/// written.
pub static PLUS: LazyLock<Shape> = LazyLock::new(|| {
    let unset = |field: Field| Field {
        default: Value::Null,
        shorthand: None,
        extension: false,
        ..field.optional()
    };
    let [kind, rarity, target, exhaust, unplayable] = plain_traits();
    let fields = [name(""), kind, rarity, target, exhaust, unplayable]
        .into_iter()
        .chain(extra_traits())
        .chain([art()]);
    Shape::new("upgrade", fields.map(unset).collect())
});

fn plain_traits() -> [Field; 5] {
    [
        Field::new(
            "type",
            card_type(),
            "A power leaves play once played; a status or a curse is never offered. Add your own \
             under Card types.",
        )
        .also_called(&["kind", "category"])
        .extended_after(CardType::Status as usize + 1)
        .default("attack"),
        rarity(),
        Field::new(
            "target",
            Kind::keyword(Aim::NAMES),
            "What the player aims it at.",
        )
        .also_called(&["targets", "targeting", "target type"])
        .shorthand(rules_text::target_shorthand)
        .default("enemy"),
        Field::new(
            "exhaust",
            Kind::Flag,
            "Once played, it is gone for the rest of the fight.",
        )
        .also_called(&["exhausts"]),
        Field::new(
            "unplayable",
            Kind::Flag,
            "It only takes up room in the hand.",
        ),
    ]
}

fn extra_traits() -> [Field; 8] {
    [
        Field::new(
            "ethereal",
            Kind::Flag,
            "It is exhausted if it is still in the hand as the turn ends.",
        ),
        Field::new(
            "innate",
            Kind::Flag,
            "It starts each fight on top of the draw pile.",
        ),
        Field::new(
            "retain",
            Kind::Flag,
            "It stays in the hand as the turn ends.",
        ),
        Field::new(
            "tags",
            Kind::list_of(Kind::Text),
            "Words of your own, for selectors and conditions to find it by.",
        )
        .coins("tag"),
        Field::new(
            "keywords",
            Kind::list_of(Kind::Reference("keywords")),
            "Rows of the keywords, whose rules it has.",
        ),
        costs("other_costs", "What it costs beside energy."),
        condition("play_if", "It can be played only while this holds."),
        card_hooks(),
    ]
    .map(Field::extension)
}

// These are what sheets call the columns.
const TEXT_HEADERS: &[&str] = &[
    "description",
    "desc",
    "des",
    "rules",
    "rules text",
    "effect text",
    "ability",
    "ability text",
];
const PLUS_EFFECTS_HEADERS: &[&str] = &[
    "effects+",
    "effect+",
    "upgraded effects",
    "upgraded effect",
    "upgrade effects",
];
const PLUS_TEXT_HEADERS: &[&str] = &[
    "text+",
    "description+",
    "upgraded text",
    "upgrade text",
    "upgraded description",
    "description upgraded",
    "text upgraded",
    "upgrade description",
];

pub fn card() -> Shape {
    let [kind, rarity, target, exhaust, unplayable] = plain_traits();
    let fields = [
        name("New Card"),
        kind,
        rarity,
        number(
            "cost",
            Kind::at_least(0),
            "The energy that it takes to play: a number, a formula, or X for all there is.",
        )
        .also_called(&["mana", "mana cost", "energy", "energy cost"])
        .shorthand(cost_shorthand)
        .default(1),
        target,
        Field::new(
            "text",
            Kind::Prose,
            "{d} is its damage, {x} its hits, {b} its block and {m} its other number; {1}, {2}… \
             are its effects' in order.",
        )
        .also_called(TEXT_HEADERS)
        .shorthand(|text| Some(vec![("text", rules_text::line_breaks(text)?)]))
        .composed()
        .sample("Deal {d} damage."),
        effects("effects", "What it does, in order.")
            .also_called(&["effect"])
            .or_prose_for("text", rules_text::is_prose)
            .sample(json!([effect("damage", 6)])),
        effects(
            "plus_effects",
            "The upgraded card's effects. Empty keeps the base card's.",
        )
        .varies("effects")
        .also_called(PLUS_EFFECTS_HEADERS)
        .or_prose_for("plus_text", rules_text::is_prose),
        number(
            "plus_cost",
            Kind::at_least(-1),
            "The upgraded card's cost. Empty, or -1, keeps the base card's.",
        )
        .also_called(&["cost+", "upgraded cost", "upgrade cost"])
        .default(-1)
        .meaning("same"),
        Field::new(
            "plus_text",
            Kind::Prose,
            "The upgraded card's text. Empty keeps the base card's.",
        )
        .also_called(PLUS_TEXT_HEADERS)
        .shorthand(|text| Some(vec![("plus_text", rules_text::line_breaks(text)?)])),
        exhaust,
        unplayable,
        art(),
    ];
    let extensions = [
        Field::new(
            "plus",
            Kind::Record(PLUS.clone()),
            "Whatever else the upgrade changes.",
        )
        .notation(&PLUS_LINE)
        .labelled("Other upgrades")
        .extension(),
        Field::within(
            "max_upgrades",
            0..=REPEAT_LIMIT,
            1,
            "How often it can be upgraded; 0 for any number of times. A formula reads \
             `card.upgraded`.",
        )
        .extension(),
        character_of("Only this character is offered it. Left empty, all are."),
        rules_text::as_read_field("effects=damage 6\ntype=attack\ntarget=enemy"),
    ];
    Shape::new(
        CARD_NOUN,
        fields
            .into_iter()
            .chain(extra_traits())
            .chain(extensions)
            .collect(),
    )
    .checked_by(checks::card)
}

/// `1 (0)` is a cost with that of the upgrade, and `Unplayable` stands where there is none. Many
/// engines write X as -1, and unplayable as -2.
fn cost_shorthand(text: &str) -> Option<Vec<(&'static str, String)>> {
    if text == "-1" {
        return Some(vec![("cost", "X".into())]);
    }
    if text == "-2"
        || text
            .trim_end_matches('.')
            .eq_ignore_ascii_case("unplayable")
    {
        return Some(vec![("unplayable", "true".into())]);
    }
    let (base, upgraded) = text.strip_suffix(')')?.split_once('(')?;
    let number = |text: &str| {
        text.trim()
            .parse::<u32>()
            .ok()
            .map(|number| number.to_string())
    };
    Some(vec![
        ("cost", number(base)?),
        ("plus_cost", number(upgraded)?),
    ])
}
