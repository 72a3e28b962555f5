//! The tables of a designer's own kinds: card types, rarities, keywords, resources and zones.

use super::built_in;
use super::language::{card_hooks, effects, signed};
use crate::deck::checks;
use crate::deck::rules_text::phrases::{self, PhraseLine};
use crate::deck::schema::ICONS;
use crate::deck::vocabulary::UsualResource;
use crate::engine::{Keyword, Pile, SLOT_LIMIT};
use crate::game::label::name_field as name;
use crate::table::{Field, Kind, Record, Shape, Strictness, TableSchema};

const SECTION: &str = "Your own kinds";

fn colour() -> Field {
    Field::new(
        "colour",
        Kind::Text,
        "Such as `#c05030`. Left empty, the theme's.",
    )
    .also_called(&["color"])
}

pub fn card_types() -> TableSchema {
    let fields = vec![
        name("New Type"),
        colour(),
        Field::new(
            "after_play",
            Kind::keyword(Pile::NAMES),
            "Where a card goes once it has been played.",
        )
        .default("discard"),
        Field::new(
            "attack",
            Kind::Flag,
            "Its cards count as attacks for `attack_played`.",
        ),
        Field::new("offered", Kind::Flag, "Rewards and shops offer its cards.").default(true),
    ];
    TableSchema::new(
        "card_types",
        "CardType",
        Shape::new("type", fields).checked_by(checks::coloured),
    )
    .in_section(SECTION)
    .of_kinds(Strictness::Error)
    .with_built_in(built_in(include_str!(
        "../../../data/built-in/card_types.data"
    )))
    .about(
        "Attack, skill, power, status and curse are built in. Add your own, such as a trap or a \
         song.",
    )
}

pub fn rarities() -> TableSchema {
    let term = |name, help| {
        Field::new(name, Kind::at_least(-1), help)
            .default(-1)
            .meaning("usual")
    };
    let fields = vec![
        name("New Rarity"),
        colour(),
        term(
            "weight",
            "Its share of what is offered; 0 for never. Left empty, the first three take theirs \
             from the settings, and any other is never offered.",
        )
        .sample(5),
        term(
            "card_price",
            "The price of such a card. Left empty, as in the settings, where one of your own \
             counts as rare.",
        ),
        term(
            "relic_price",
            "The price of such a relic. Left empty, as in the settings.",
        ),
        term(
            "potion_price",
            "The price of such a potion. Left empty, as in the settings.",
        ),
    ];
    TableSchema::new(
        "rarities",
        "Rarity",
        Shape::new("rarity", fields).checked_by(checks::coloured),
    )
    .in_section(SECTION)
    .of_kinds(Strictness::Warning("it is never offered"))
    .with_built_in(built_in(include_str!(
        "../../../data/built-in/rarities.data"
    )))
    .about("Six are built in. Add your own, with its odds, its prices and its colour.")
}

pub fn keywords() -> TableSchema {
    let flag = |name, help| Field::new(name, Kind::Flag, help).optional();
    let fields = vec![
        name("New Keyword"),
        Field::new(
            "text",
            Kind::Prose,
            "What the player is told that it means.",
        )
        .also_called(&["description", "desc", "explanation"])
        .composed(),
        effects(
            "effects",
            "What a card that has it does after its own effects.",
        ),
        card_hooks(),
        flag(
            "exhaust",
            "Once played, the card is gone for the rest of the fight.",
        ),
        flag(
            "ethereal",
            "The card is exhausted if it is still in the hand as the turn ends.",
        ),
        flag(
            "innate",
            "The card starts each fight on top of the draw pile.",
        ),
        flag("retain", "The card stays in the hand as the turn ends."),
        flag("unplayable", "The card only takes up room in the hand."),
        flag("unremovable", "Nothing removes the card from the deck."),
    ];
    TableSchema::new(
        "keywords",
        "Keyword",
        Shape::new("keyword", fields).checked_by(checks::keyword),
    )
    .in_section(SECTION)
    .with_built_in(built_in(include_str!(
        "../../../data/built-in/keywords.data"
    )))
    .about(
        "A word on a card that stands for rules. Exhaust, ethereal, innate, retain and unplayable \
         are built in.",
    )
}

pub fn resources() -> TableSchema {
    let is_own = |row: Record| UsualResource::named(&row.id("id")).is_none();
    let fields = vec![
        name("New Resource"),
        Field::new(
            "icon",
            Kind::Keyword(ICONS, Strictness::Free),
            "The name of one of Lucide's icons.",
        ),
        colour(),
        Field::new(
            "lasts",
            Kind::keyword(&["turn", "fight", "run"]),
            "How long what is left of it carries over.",
        )
        .default("fight"),
        Field::new(
            "start",
            Kind::at_least(0),
            "How much there is at first, and again when that time is up.",
        )
        .only_if(is_own),
        Field::new(
            "refill",
            signed(),
            "How much comes as each turn starts. Energy's is in the settings.",
        )
        .only_if(is_own),
        Field::new(
            "max",
            Kind::at_least(0),
            "The most that there can be; 0 for no limit.",
        )
        .only_if(is_own),
    ];
    TableSchema::new(
        "resources",
        "Resource",
        Shape::new("resource", fields).checked_by(checks::resource),
    )
    .in_section(SECTION)
    .with_built_in(built_in(include_str!(
        "../../../data/built-in/resources.data"
    )))
    .about("What cards and options can cost. Energy, gold, HP and maximum HP are built in.")
}

pub fn zones() -> TableSchema {
    let fields = vec![
        name("New Zone"),
        Field::within(
            "slots",
            0..=SLOT_LIMIT,
            3,
            "How many slots each fighter has there.",
        ),
        Field::within(
            "max_slots",
            1..=SLOT_LIMIT,
            SLOT_LIMIT,
            "The most that `slots` effects can make them.",
        ),
    ];
    TableSchema::new("zones", "Zone", Shape::new("zone", fields))
        .in_section("Fights")
        .about(
            "A row of slots, for orbs, a queue or delayed effects. A status that names a zone \
             takes a slot there.",
        )
}

pub fn phrases() -> TableSchema {
    static LINE: PhraseLine = PhraseLine {
        effects: &super::notation::GRAMMAR,
        effect: &super::EFFECT,
    };
    let fields = vec![
        Field::new(
            "text",
            Kind::Text,
            "A sentence of your rules text, with N for its first number, and M, K and L for any \
             others.",
        )
        .required()
        .sample("Foresee N"),
        Field::new(
            "effects",
            Kind::Prose,
            "What it does, as a line of effects with the same letters. Left empty, nothing.",
        )
        .notation(&LINE)
        .sample("scry N"),
        Field::new(
            "keywords",
            Kind::list_of(Kind::Reference("keywords")),
            "The keywords that it gives a card.",
        ),
    ];
    TableSchema::new(phrases::TABLE, "Phrase", Shape::new(phrases::NOUN, fields))
        .only_for_testing()
        .in_section(SECTION)
        .about(
            "Your own ways of saying things in rules text. Each is understood wherever a card, a \
             relic or a potion has it.",
        )
}
