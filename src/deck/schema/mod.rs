//! The deck game's tables.

mod kinds;
mod language;
mod menus;
pub(super) mod notation;
mod profiles;
mod run;
mod scenarios;
mod settings;

use std::sync::LazyLock;

pub use language::{CARD_HOOK, COST, EFFECT, HOOK, MODIFIER, SELECTOR, status};
use language::{card_hooks, condition, effect, effects, hooks, modifiers, number, signed};
use notation::{DeckLine, MovesLine, PLUS_LINE, StatusesLine};
use serde_json::json;

use super::checks;
use super::vocabulary::{ICONS, INTENTS, Trigger};
use crate::deck::schema::language::{card_type, costs, rarity_kind};
use crate::deck::schema::notation::RollsLine;
use crate::deck::vocabulary::{CardType, FIRST_PAGE};
use crate::engine::{Aim, ENEMY_LIMIT, EncounterPool, HookEvent, Keyword, Pattern, Pile};
use crate::game::label::{art_field as art, name_field as name};
use crate::table::{
    Field, Kind, Presence, REPEAT_LIMIT, Record, Schema, Shape, Strictness, TableSchema, Value,
};

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    Schema {
    game: "deck",
    tables: vec![
        TableSchema::new("cards", "Card", card())
            .read_by_jengine()
            .led_by(&["id", "name", "type", "rarity", "cost", "target", "effects"]),
        TableSchema::new("enemies", "Enemy", enemy()).read_by_jengine(),
        TableSchema::new("relics", "Relic", relic())
            .read_by_jengine()
            .led_by(&["id", "name", "trigger", "effects"]),
        TableSchema::new("encounters", "Encounter", encounter()).read_by_jengine(),
        TableSchema::new("statuses", "Status", status_row()).in_section("Fights").with_built_in(built_in(include_str!("../../../data/built-in/statuses.data")))
            .led_by(&["id", "name", "hooks", "modifiers", "debuff", "decay"])
            .about("Nine are built in. Add your own, or change one of those with “Built-in…”."),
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
        TableSchema::new("characters", "Character", character()).in_section("The run").about(
            "Each has its own start, cards and relics. With none, the start is in the settings.",
        ),
        TableSchema::new("loadouts", "Loadout", loadout())
            .only_for_testing()
            .named_by_set_ups()
            .about("A deck, relics and HP to start playtests with. One can be kept from any game."),
        crate::language::profile::table(&profiles::DIALECT, crate::game::profiles::check),
        scenarios::table(),
        settings::table().superseded_by("characters", &["starting_deck", "starting_relics"]),
    ],
    check: checks::project,
    coined: &[("page", FIRST_PAGE), ("option", "heal"), ("option", "upgrade")],
    is_default: true,
    waived: checks::waived,
}
});

fn built_in(file: &str) -> Vec<Value> {
    let table = crate::table::json::parse(file).expect("a built-in table is valid");
    table
        .get("rows")
        .map(|rows| rows.items().to_vec())
        .unwrap_or_default()
}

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

pub use settings::DECK_ENTRY;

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
            card_type(), "A power leaves play once played; a status or a curse is never offered. Add your own under Card types.",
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
        .also_called(&["targets", "targeting"])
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

fn card() -> Shape {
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
            "{d} is its damage, {x} its hits, {b} its block and {m} its other number; {1}, {2}… are its \
             effects' in order.",
        )
        .also_called(&["description", "desc", "rules", "rules text"])
        .composed()
        .sample("Deal {d} damage."),
        effects("effects", "What it does, in order.")
            .also_called(&["effect"])
            .sample(json!([effect("damage", 6)])),
        effects("plus_effects", "The upgraded card's effects. Empty keeps the base card's.")
            .varies("effects")
            .also_called(&["effects+", "upgraded effects", "upgrade effects"]),
        number(
            "plus_cost",
            Kind::at_least(-1),
            "The upgraded card's cost. Empty, or -1, keeps the base card's.",
        )
        .also_called(&["cost+", "upgraded cost", "upgrade cost"])
        .default(-1)
        .meaning("same"),
        Field::new("plus_text", Kind::Prose, "The upgraded card's text. Empty keeps the base card's.")
            .also_called(&["text+", "description+", "upgraded text", "upgrade text", "upgraded description"]),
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
        .extension(),
        Field::within("max_upgrades", 0..=REPEAT_LIMIT, 1, "How often it can be upgraded; 0 for any number of times. A formula reads `card.upgraded`.").extension(),
        character_of("Only this character is offered it. Left empty, all are."),
    ];
    Shape::new(
        "card",
        fields
            .into_iter()
            .chain(extra_traits())
            .chain(extensions)
            .collect(),
    )
    .checked_by(checks::card)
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
            "`random` picks by weight, but no move three times running; `cycle` goes in order; `first` \
             takes the first that it may.",
        )
        .extended_after(Pattern::Cycle as usize + 1)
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
        Field::new("race", Kind::Text, "A word of your own, for conditions to know it by.")
            .coins("race")
            .extension(),
        Field::new("aim", Kind::keyword(AIMS), "Whom its moves go for. The player stands behind any allies.").default("front").extension(), hooks().extension(),
        modifiers().extension(),
    ];
    Shape::new("enemy", fields).checked_by(checks::enemy)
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
    ];
    Shape::new("relic", fields).checked_by(checks::relic)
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

fn encounter() -> Shape {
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

/// `1 (0)` is a cost with that of the upgrade, and `Unplayable` stands where there is none.
fn cost_shorthand(text: &str) -> Option<Vec<(&'static str, String)>> {
    if text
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

fn rarity() -> Field {
    Field::new(
        "rarity",
        rarity_kind(),
        "Rewards and shops offer common, uncommon and rare. Add your own under Rarities.",
    )
    .default("common")
}

fn character_of(help: &'static str) -> Field {
    Field::new("character", Kind::Reference("characters"), help)
        .also_called(&["class"])
        .extension()
}
