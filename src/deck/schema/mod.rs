//! The deck game's tables.

mod cards;
mod enemies;
mod kinds;
mod language;
mod menus;
pub(super) mod notation;
mod profiles;
mod run;
mod scenarios;
mod settings;

pub use cards::PLUS;
pub use enemies::{LINE_UP_ROLL, MOVE, STARTING_STATUS};
pub use language::{CARD_HOOK, COST, EFFECT, HOOK, MODIFIER, SELECTOR, status};
use language::{condition, effect, effects, hooks, modifiers, number, signed};
use notation::DeckLine;
use serde_json::json;
pub use settings::DECK_ENTRY;

use super::checks;
use super::vocabulary::{ICONS, Trigger};
use crate::deck::reading::RELIC_NOUN;
use crate::deck::rules_text;
use crate::deck::schema::language::rarity_kind;
use crate::deck::vocabulary::FIRST_PAGE;
use crate::engine::{HookEvent, Keyword};
use crate::game::label::{art_field as art, name_field as name};
use crate::table::{Field, Kind, Record, Schema, Shape, Strictness, TableSchema, Value};

const BUILT_IN_STATUSES: &str = include_str!("../../../data/built-in/statuses.data");

pub fn tables() -> Schema {
    Schema {
        game: "deck",
        tables: vec![
            TableSchema::new("cards", "Card", cards::card())
                .read_by_jengine()
                .led_by(&[
                    "id", "name", "cost", "effects", "text", "type", "rarity", "target",
                ]),
            TableSchema::new("enemies", "Enemy", enemies::enemy()).read_by_jengine(),
            TableSchema::new("relics", "Relic", relic())
                .read_by_jengine()
                .led_by(&["id", "name", "trigger", "effects"]),
            TableSchema::new("encounters", "Encounter", enemies::encounter()).read_by_jengine(),
            TableSchema::new("statuses", "Status", status_row())
                .in_section("Fights")
                .with_built_in(built_in(BUILT_IN_STATUSES))
                .led_by(&["id", "name", "hooks", "modifiers", "debuff", "decay"])
                .about(
                    "Nine are built in. Add your own, or change one of those with \
                     “Built-in…”.",
                ),
            run::potions(),
            kinds::zones(),
            run::acts(),
            menus::events(),
            menus::menus(),
            run::pools(),
            run::levels(),
            run::unlocks(),
            kinds::card_types(),
            kinds::rarities(),
            kinds::keywords(),
            kinds::resources(),
            kinds::phrases(),
            crate::table::translations::table(),
            TableSchema::new("characters", "Character", character())
                .in_section("The run")
                .about(
                    "Each has its own start, cards and relics. With none, the start is in the \
                     settings.",
                ),
            TableSchema::new("loadouts", "Loadout", loadout())
                .only_for_testing()
                .named_by_set_ups()
                .about(
                    "A deck, relics and HP to start playtests with. One can be kept from any \
                     game.",
                ),
            crate::language::profile::table(&profiles::DIALECT, crate::game::profiles::check),
            scenarios::table(),
            settings::table().superseded_by("characters", &["starting_deck", "starting_relics"]),
        ],
        check: checks::project,
        rules_text: None,
        source_texts: None,
        coined: &[
            ("page", FIRST_PAGE),
            ("option", "heal"),
            ("option", "upgrade"),
        ],
        is_default: true,
        waived: checks::waived,
    }
}

fn built_in(file: &str) -> Vec<Value> {
    let table = crate::table::json::parse(file).expect("a built-in table is valid");
    table
        .get("rows")
        .map(|rows| rows.items().to_vec())
        .unwrap_or_default()
}

fn relic() -> Shape {
    let fields = vec![
        name("New Relic"),
        Field::new("text", Kind::Prose, "What the player is told.")
            .also_called(&["description", "desc"])
            .composed(),
        rarity(),
        Field::new(
            "trigger",
            Kind::keyword(Trigger::NAMES),
            "When its effects happen.",
        )
        .sample("combat_start"),
        effects("effects", "What it does when it fires, in order.")
            .also_called(&["effect"])
            .or_prose_for("text", rules_text::is_prose)
            .sample(json!([effect("damage", 3)])),
        Field::new("energy", signed(), "Extra energy on every turn."),
        art(),
        hooks().extension(),
        modifiers().extension(),
        menus::added_options().extension(),
        Field::new(
            "reward_pool",
            Kind::Reference("pools"),
            "While it is owned, the cards of every reward but a boss's come from this pool.",
        )
        .extension(),
        character_of("Only this character is offered it. Left empty, all are."),
        rules_text::as_read_field("trigger=combat_start\neffects=damage 3"),
    ];
    Shape::new(RELIC_NOUN, fields).checked_by(checks::relic)
}

fn status_row() -> Shape {
    let decays = |status: Record| status.written("decay").is_some();
    let fields = vec![
        name("New Status"),
        Field::new(
            "text",
            Kind::Prose,
            "What its tooltip says; {n} is its stacks.",
        )
        .also_called(&["description", "desc"])
        .composed(),
        Field::new(
            "icon",
            Kind::Keyword(ICONS, Strictness::Free),
            "The name of one of Lucide's icons.",
        ),
        Field::new(
            "debuff",
            Kind::Flag,
            "It goes to the other side unless an effect says otherwise.",
        ),
        Field::new(
            "decay",
            Kind::keyword(HookEvent::NAMES),
            "The event at which it loses stacks, after its owner's hooks have fired.",
        ),
        number(
            "decay_by",
            Kind::at_least(0),
            "How many it then loses; `stacks` for all.",
        )
        .default(1)
        .sample("stacks")
        .optional()
        .only_if(decays),
        condition("decay_if", "It decays only if this holds.")
            .optional()
            .only_if(decays),
        Field::new("signed", Kind::Flag, "It can go below zero.").optional(),
        Field::new(
            "max",
            Kind::at_least(0),
            "The most stacks that one fighter can have; 0 for no limit.",
        )
        .sample(1)
        .optional(),
        Field::new(
            "group",
            Kind::Text,
            "A word of your own, such as `stance`. Gaining one status of a group ends any other.",
        )
        .coins("group")
        .optional(),
        Field::new(
            "zone",
            Kind::Reference("zones"),
            "Each gain of it takes a slot there, with stacks of its own.",
        )
        .optional(),
        modifiers(),
        hooks(),
        rules_text::as_read_field(""),
    ];
    Shape::new("status", fields).checked_by(checks::status)
}

fn character() -> Shape {
    let fields = vec![
        name("New Character"),
        Field::new("text", Kind::Prose, "What the player is told.")
            .also_called(&["description", "desc"]),
        Field::new(
            "max_hp",
            Kind::at_least(0),
            "HP at the start, and its maximum; 0 for that of the settings.",
        ),
        Field::new(
            "deck",
            Kind::list_of(Kind::Record(DECK_ENTRY.clone())),
            "The cards that its runs start with.",
        )
        .required()
        .notation(&DeckLine),
        Field::new(
            "relics",
            Kind::list_of(Kind::Reference("relics")),
            "The relics that its runs start with.",
        ),
        companions(),
        art(),
    ];
    Shape::new("character", fields).checked_by(checks::character)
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
        Field::new(
            "relics",
            Kind::list_of(Kind::Reference("relics")),
            "Its relics, in the order owned.",
        ),
        Field::new(
            "hp",
            Kind::at_least(0),
            "HP at the start; 0 for the maximum.",
        ),
        Field::new(
            "max_hp",
            Kind::at_least(0),
            "The maximum HP; 0 for that of the settings.",
        ),
        Field::new(
            "character",
            Kind::Reference("characters"),
            "Whose rewards a run offers. Left empty, the first's.",
        )
        .optional(),
        potions(),
        companions(),
        counters(),
    ];
    Shape::new("loadout", fields).checked_by(checks::loadout)
}

fn potions() -> Field {
    Field::new(
        "potions",
        Kind::list_of(Kind::Reference("potions")),
        "The potions that it starts with.",
    )
    .optional()
}

fn companions() -> Field {
    Field::new(
        "companions",
        Kind::list_of(Kind::Reference("enemies")),
        "Rows of the enemies who start each fight on the player's side.",
    )
    .optional()
}

fn counters() -> Field {
    let fields = vec![
        Field::new(
            "card",
            Kind::Reference("cards"),
            "The card that has it, if any.",
        )
        .optional(),
        Field::new(
            "copy",
            Kind::at_least(1),
            "Which of the deck's copies of that card.",
        )
        .default(1),
        Field::new(
            "relic",
            Kind::Reference("relics"),
            "The relic that has it, if any.",
        )
        .optional(),
        Field::new(
            "counter",
            Kind::Text,
            "Its name. Left empty, it is the card's cost; `+` is its upgrades beyond the first.",
        ),
        Field::new("value", signed(), "Where it stands."),
    ];
    let help = "The counters and changed costs that have come along from earlier floors.";
    Field::new(
        "counters",
        Kind::list_of(Kind::Record(Shape::new("counter", fields))),
        help,
    )
    .optional()
}

fn rarity() -> Field {
    Field::new(
        "rarity",
        rarity_kind(),
        "Rewards and shops offer common, uncommon and rare. Add your own under Rarities.",
    )
    .default("common")
}

fn character_of(help: &'static str) -> Field {
    Field::new("character", Kind::Reference("characters"), help).extension()
}
