//! The tables that shape a run: acts, potions, pools, levels and unlocks.

use std::sync::LazyLock;

use super::language::{card_type, condition, effect, effects, hooks, modifiers, rarity_kind};
use super::notation::{ACT_SETTINGS_LINE, LEVEL_SETTINGS_LINE, WeightedLine};
use super::settings::{ACT_SETTINGS, LEVEL_SETTINGS};
use super::{character_of, rarity};
use crate::deck::offers::{UNLOCKABLE, WEIGHTED};
use crate::deck::vocabulary::Characters;
use crate::deck::{checks, rules_text};
use crate::engine::{Aim, Keyword, Usable};
use crate::game::label::{art_field as art, name_field as name};
use crate::table::{Field, Kind, Shape, TableSchema};

const SECTION: &str = "The run";

/// What a row of an act's map can be made of.
const ROWS: &[&str] = &[
    "any", "fight", "elite", "rest", "shop", "treasure", "event", "boss",
];

fn rows(table: &'static str, help: &'static str) -> Field {
    Field::new(table, Kind::list_of(Kind::Reference(table)), help)
}

fn text(help: &'static str) -> Field {
    Field::new("text", Kind::Prose, help).also_called(&["description", "desc"])
}

pub fn potions() -> TableSchema {
    let fields = vec![
        name("New Potion"),
        text("What the player is told.").composed(),
        rarity(),
        Field::new(
            "target",
            Kind::keyword(Aim::NAMES),
            "What the player aims it at.",
        )
        .default("none"),
        effects("effects", "What using it does, in order.")
            .also_called(&["effect"])
            .or_prose_for("text", rules_text::is_prose)
            .sample(serde_json::json!([effect("block", 12)])),
        Field::new(
            "usable",
            Kind::keyword(Usable::NAMES),
            "When it can be used. One that is `never` used works by its hooks.",
        )
        .default("fight"),
        art(),
        hooks().optional(),
        modifiers().optional(),
        character_of("Only this character is offered it. Left empty, all are."),
        rules_text::as_read_field("effects=block 12\ntarget=none"),
    ];
    TableSchema::new(
        "potions",
        "Potion",
        Shape::new("potion", fields).checked_by(checks::potion),
    )
    .in_section("Fights")
    .led_by(&["id", "name", "rarity", "target", "effects"])
    .about(
        "Something that is used once. With one row here, the player gets slots, and fights and \
         shops offer potions.",
    )
}

pub fn acts() -> TableSchema {
    let fields = vec![
        name("New Act"),
        rows(
            "encounters",
            "Its fights, each in its own pool. Left empty, those that no act lists.",
        ),
        rows("events", "Its events. Left empty, those that no act lists."),
        Field::new(
            "settings",
            Kind::Record(ACT_SETTINGS.clone()),
            "Its map, room odds, rewards and prices, where they differ from the settings.",
        )
        .notation(&ACT_SETTINGS_LINE),
        effects("effects", "What happens on entering it."),
        condition(
            "when",
            "It is entered only if this holds. Otherwise the run goes on to the next act, or is \
             won.",
        )
        .optional(),
        Field::new(
            "rooms",
            Kind::list_of(Kind::keyword(ROWS)),
            "The room on each floor, where `any` is left to chance. It ends with `boss`, and takes \
             the place of `floors`.",
        )
        .optional(),
    ];
    TableSchema::new(
        "acts",
        "Act",
        Shape::new("act", fields).checked_by(checks::act),
    )
    .in_section(SECTION)
    .about(
        "A map with a boss at its end. A run goes through these rows in order; with none, it is \
         one act.",
    )
}

pub static POOL_ENTRIES: LazyLock<[Shape; 4]> = LazyLock::new(|| {
    WEIGHTED.map(|(table, field)| {
        let fields = vec![
            Field::new(field, Kind::Reference(table), "The row.").required(),
            Field::new("weight", Kind::at_least(0), "Its share of the draws.").default(1),
        ];
        Shape::new("pool entry", fields)
    })
});

pub fn pools() -> TableSchema {
    static LINES: [WeightedLine; 4] = [
        WeightedLine(0),
        WeightedLine(1),
        WeightedLine(2),
        WeightedLine(3),
    ];
    let listed = |at: usize| {
        let kind = Kind::list_of(Kind::Record(POOL_ENTRIES[at].clone()));
        Field::new(
            WEIGHTED[at].0,
            kind,
            "Those that it has by name, each with its weight.",
        )
        .notation(&LINES[at])
    };
    let fields = vec![
        name("New Pool"),
        listed(0),
        listed(1),
        listed(2),
        Field {
            name: "odds",
            help: "It also has every row of these rarities, which it draws by these weights.",
            ..listed(3).optional()
        },
        Field::new(
            "rarity",
            rarity_kind(),
            "It also has every row of this rarity.",
        ),
        Field::new(
            "type",
            card_type(),
            "It also has every card of this type, and of the rarity and tag if those are given.",
        )
        .optional(),
        Field::new(
            "tag",
            Kind::Text,
            "It also has every card with this tag, and of the rarity and type if those are given.",
        )
        .names_a("tag")
        .optional(),
        Field::new(
            "usual",
            Kind::Flag,
            "It also has every row whose rarity is offered.",
        )
        .optional(),
        Field::new(
            "characters",
            Kind::keyword(Characters::NAMES),
            "Whether it has other characters' rows too.",
        )
        .default("own")
        .optional(),
        Field::new(
            "exclusive",
            Kind::Flag,
            "Its rows are kept out of ordinary rewards and shops.",
        )
        .optional(),
    ];
    TableSchema::new("pools", "Pool", Shape::new("pool", fields))
        .in_section(SECTION)
        .about(
            "Cards, relics or potions with their odds, for a reward, a shop or an effect to draw \
             from.",
        )
}

pub fn levels() -> TableSchema {
    let fields = vec![
        name("New Level"),
        text("What the player is told.").composed(),
        modifiers(),
        hooks(),
        effects("effects", "What happens as a run starts."),
        Field::new(
            "settings",
            Kind::Record(LEVEL_SETTINGS.clone()),
            "The settings that it changes, in every act.",
        )
        .notation(&LEVEL_SETTINGS_LINE),
    ];
    TableSchema::new(
        "levels",
        "Level",
        Shape::new("level", fields).checked_by(checks::level),
    )
    .in_section(SECTION)
    .about(
        "Steps of difficulty that add up: level 3 is the first three rows together, and level 0 \
         none.",
    )
}

pub fn unlocks() -> TableSchema {
    let mut fields = vec![name("New Unlock")];
    fields.extend(UNLOCKABLE.map(|table| rows(table, "Those that come into play with it.")));
    TableSchema::new("unlocks", "Unlock", Shape::new("unlock", fields))
        .in_section(SECTION)
        .about(
            "Stages of progress, in order. What a row lists is kept out of runs that have earned \
             fewer.",
        )
}
