//! The board game's tables.

use std::sync::LazyLock;

use serde_json::json;

use super::notation::{DeckLine, GRAMMAR, TriggersLine};
use super::vocabulary::{
    Aim, CONDITIONS, CardType, FORMULAS, Op, Rank, Reach, TriggerEvent, Watch,
};
use super::{bot, checks, study, tournament};
use crate::engine::Keyword;
use crate::game::label::{art_field, name_field};
use crate::game::profiles;
use crate::language::profile;
use crate::table::{Field, Kind, QUANTITY_LIMIT, Record, Schema, Shape, TableSchema, Value};

/// The alignment that every card has, and that all others come down from.
pub const NEUTRAL: &str = "neutral";
pub const STANDARD: &str = "standard";
pub const BOXED: &str = "boxed";

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    Schema {
    game: "board",
    is_default: false,
    tables: vec![
        TableSchema::new("cards", "Card", card())
            .essential()
            .about("Pieces, spells, powerups and equipment."),
        TableSchema::new("alignments", "Alignment", alignment())
            .with_built_in(vec![Value::from(json!({ "id": NEUTRAL, "name": "Neutral" }))])
            .about("Groups of cards. A card of one is also of all its parents, and every card is neutral."),
        TableSchema::new("gods", "God", god())
            .about("Whom temples reach, with their avatars and interferences."),
        TableSchema::new("decks", "Deck", deck())
            .essential()
            .about("All that a player holds as a game starts."),
        tournament::table(),
        profile::table(&bot::DIALECT, profiles::check),
        study::scenarios(),
        settings(),
    ],
    check: checks::project, rules_text: None,
        source_texts: None,
    waived: |_| Vec::new(),
    coined: &[("set", STANDARD)],
}
});

fn type_is(card: Record, test: fn(CardType) -> bool) -> bool {
    card.keyword::<CardType>("type").is_none_or(test)
}

/// With an unknown op there is no telling what it uses, and one error is enough.
fn op_is(effect: Record, test: fn(Op) -> bool) -> bool {
    effect.keyword::<Op>("op").is_none_or(test)
}

fn condition(help: &'static str) -> Field {
    Field::new("when", Kind::Condition(&CONDITIONS), help)
        .sample(json!({ "life": { "below": "50%" } }))
        .optional()
}

fn effects(name: &'static str, help: &'static str) -> Field {
    Field::new(name, Kind::list_of(Kind::Record(EFFECT.clone())), help).notation(&GRAMMAR)
}

fn rows(name: &'static str, table: &'static str, help: &'static str) -> Field {
    Field::new(name, Kind::list_of(Kind::Reference(table)), help)
}

fn amount(name: &'static str, help: &'static str) -> Field {
    Field::new(name, Kind::at_least(0), help)
}

pub static EFFECT: LazyLock<Shape> =
    LazyLock::new(|| {
        let fields =
            vec![
        Field::new("op", Kind::keyword(Op::NAMES), "What it does.").required(),
        Field::new("amount", Kind::at_least(-QUANTITY_LIMIT), "How much: a number or a formula.")
            .notation(&FORMULAS)
            .sample(1)
            .only_if(|effect| op_is(effect, Op::has_amount)),
        Field::new("card", Kind::Reference("cards"), "The card that is cast, created or become.")
            .required()
            .only_if(|effect| effect.keyword::<Op>("op").is_some_and(Op::has_card)),
        Field::new(
            "target",
            Kind::keyword(Reach::NAMES),
            "Whom it reaches. Left empty, harm goes to the target, and gains to its own side.",
        )
        .only_if(|effect| op_is(effect, |op| !matches!(op, Op::Reflect | Op::Expire))),
        Field::new(
            "within",
            Kind::Int(0..=9),
            "Only those so near to the doer, or to a spell's target; 0 for any.",
        )
        .sample(1)
        .optional(),
        condition("It happens only if this holds; `target` is each of those reached."),
    ];
        Shape::new("effect", fields)
    });

pub static TRIGGER: LazyLock<Shape> = LazyLock::new(|| {
    let fields = vec![
        Field::new(
            "on",
            Kind::keyword(TriggerEvent::NAMES),
            "The event that it answers; `fired` is the player's own word.",
        )
        .required(),
        Field::new(
            "watch",
            Kind::keyword(Watch::NAMES),
            "Whom the event must be about.",
        )
        .default("self")
        .optional(),
        amount(
            "energy",
            "What it costs each time. Without that it does not go off.",
        )
        .sample(1)
        .optional(),
        amount("mana", "Likewise.").sample(1).optional(),
        Field::new(
            "target",
            Kind::keyword(Aim::NAMES),
            "What the player points it at.",
        )
        .default("none")
        .optional(),
        Field::new(
            "range",
            Kind::Int(0..=9),
            "How near its target must be, or else whom it watches; 0 for any.",
        )
        .sample(2)
        .optional(),
        Field::new(
            "limit",
            Kind::Int(0..=100),
            "How often it goes off in one turn; 0 for any number of times.",
        )
        .default(1)
        .sample(0)
        .optional(),
        Field::new(
            "open",
            Kind::Flag,
            "Its player may connect it to another event and piece.",
        )
        .optional(),
        condition("It goes off only if this holds."),
        effects("do", "What it does, in order.")
            .required()
            .sample(json!([{ "op": "energy", "amount": 1 }])),
    ];
    Shape::new("trigger", fields)
});

pub static DECK_ENTRY: LazyLock<Shape> = LazyLock::new(|| {
    let count = Field::new("count", Kind::Int(1..=100), "How many copies.").default(1);
    Shape::new(
        "deck entry",
        vec![
            Field::new("card", Kind::Reference("cards"), "The card.").required(),
            count,
        ],
    )
});

pub fn deck_field(name: &'static str, help: &'static str) -> Field {
    Field::new(name, Kind::list_of(Kind::Record(DECK_ENTRY.clone())), help).notation(&DeckLine)
}

fn card() -> Shape {
    let stays = |card: Record| type_is(card, |kind| kind != CardType::Spell);
    let is_piece = |card: Record| type_is(card, CardType::is_piece);
    let is_cast = |card: Record| type_is(card, |kind| !kind.is_piece());
    let stat =
        |name, most: i32, help| Field::new(name, Kind::Int(-most..=most), help).only_if(stays);
    let rare = |name, help| Field::new(name, Kind::Flag, help).optional().only_if(stays);
    let fields = vec![
        name_field("New Card"),
        Field::new(
            "type",
            Kind::keyword(CardType::NAMES),
            "The first four are pieces. A powerup or equipment adds its numbers to its bearer's.",
        )
        .also_called(&["kind"])
        .default("creature"),
        amount("energy", "What it costs to play or to call.")
            .also_called(&["cost", "energy cost"])
            .sample(2),
        amount("mana", "Likewise.").also_called(&["mana cost"]),
        stat(
            "attack",
            QUANTITY_LIMIT,
            "It destroys a piece whose defence is no higher.",
        )
        .also_called(&["attack power", "power"])
        .sample(2),
        stat("defence", QUANTITY_LIMIT, "A piece always has at least 1.")
            .also_called(&["defense", "defense power"])
            .sample(2),
        stat("move", 99, "King's steps over empty squares, once a turn.")
            .also_called(&["move range", "speed"])
            .sample(2),
        stat("attack_range", 99, "Likewise, to what it attacks.")
            .also_called(&["range"])
            .sample(1),
        stat(
            "defence_range",
            99,
            "It can block for whatever is this near.",
        )
        .also_called(&["defense range"])
        .sample(1),
        Field::new(
            "attack_delay",
            Kind::Int(0..=100),
            "The turns until it can attack.",
        )
        .also_called(&["delay"])
        .sample(1)
        .only_if(is_piece),
        Field::new(
            "evaders",
            Kind::list_of(Kind::Text),
            "Words of your own, such as flying. Its blocker needs them all.",
        )
        .coins("evader")
        .only_if(stays),
        rows("alignments", "alignments", "It is also of their parents.")
            .also_called(&["alignment"]),
        Field::new(
            "target",
            Kind::keyword(Aim::NAMES),
            "What it is cast on. A powerup or equipment with none goes on an own piece.",
        )
        .default("none")
        .only_if(is_cast),
        effects("effects", "What casting it does, in order.").only_if(is_cast),
        Field::new(
            "triggers",
            Kind::list_of(Kind::Record(TRIGGER.clone())),
            "What it does when something happens.",
        )
        .notation(&TriggersLine)
        .only_if(stays),
        Field::new(
            "duration",
            Kind::Int(0..=1000),
            "The turns that it lasts; 0 for good.",
        )
        .only_if(|card| type_is(card, CardType::attaches)),
        Field::new("god", Kind::Reference("gods"), "Whose temple it is.")
            .required()
            .only_if(|card| card.keyword::<CardType>("type") == Some(CardType::Temple)),
        Field::new(
            "level",
            Kind::Int(0..=50),
            "The major level from which a ladder gives its template.",
        ),
        Field::new(
            "set",
            Kind::Text,
            "Any but `standard` must be opened by a quest.",
        )
        .coins("set")
        .default(STANDARD),
        Field::new(
            "text",
            Kind::Prose,
            "What the player is told. Left empty, it is written from the row.",
        )
        .also_called(&["description", "rules"])
        .composed(),
        art_field(),
        rows(
            "fails_against",
            "alignments",
            "It does nothing to a piece of these.",
        )
        .optional()
        .only_if(is_cast),
        amount(
            "upkeep_energy",
            "Paid as each of its turns starts, or it leaves.",
        )
        .sample(1)
        .optional()
        .only_if(is_piece),
        amount("upkeep_mana", "Likewise.")
            .sample(1)
            .optional()
            .only_if(is_piece),
        rare("indestructible", "Nothing destroys it."),
        rare("unblockable", "Nothing blocks it."),
        rare(
            "unbounded",
            "It attacks any piece, wherever that stands, but never a seat.",
        ),
    ];
    Shape::new("card", fields).checked_by(checks::card)
}

fn alignment() -> Shape {
    Shape::new(
        "alignment",
        vec![
            name_field("New Alignment"),
            rows("parents", "alignments", "Those that it inherits from.")
                .also_called(&["parent", "inherits"]),
        ],
    )
}

fn god() -> Shape {
    let is_half = |god: Record| god.keyword::<Rank>("rank") == Some(Rank::Half);
    let is_full = |god: Record| god.keyword::<Rank>("rank") != Some(Rank::Half);
    let fields = vec![
        name_field("New God"),
        Field::new(
            "rank",
            Kind::keyword(Rank::NAMES),
            "Root is the god of `neutral`, a major god of a child of it, and a minor god of one below.",
        )
        .default("minor"),
        Field::new(
            "alignment",
            Kind::Reference("alignments"),
            "The temples of this alignment's children merge into this god's.",
        )
        .required()
        .only_if(|god| !matches!(god.keyword::<Rank>("rank"), Some(Rank::Half | Rank::Root))),
        Field::new("serves", Kind::Reference("gods"), "The god in whose temple a half god is found.")
            .required()
            .only_if(is_half),
        Field::new(
            "avatar",
            Kind::Reference("cards"),
            "The creature that can be called, at its cost and upkeep. A half god is that creature.",
        ),
        rows("interferences", "cards", "The spells that can be called for, at their cost.").only_if(is_full),
        art_field(),
    ];
    Shape::new("god", fields)
}

fn deck() -> Shape {
    let fields = vec![
        name_field("New Deck"),
        deck_field("cards", "All are in hand from the start.").required(),
        Field::new(
            "profile",
            Kind::Reference(profile::TABLE),
            "Who plays it in tournaments. Left empty, `greedy`.",
        ),
    ];
    Shape::new("deck", fields).checked_by(checks::deck)
}

fn settings() -> TableSchema {
    let start = vec![
        Field::within(
            "life",
            1..=QUANTITY_LIMIT,
            100,
            "Each player's life points.",
        ),
        amount(
            "starting_energy",
            "Each player's, before the first harvest.",
        )
        .default(2),
        amount("starting_mana", "Likewise."),
        amount(
            "black_bonus",
            "The energy that black gets on top, for moving second.",
        )
        .default(1),
        amount("seat_energy", "What a Seat of Power yields each turn.").default(2),
        amount("seat_mana", "Likewise.").default(1),
    ];
    let boxes = vec![
        amount(
            "box_cost",
            "The energy that it costs to place a piece in a box.",
        ),
        Field::within(
            "box_width",
            0..=1000,
            7,
            "How far apart the ends of a box's range are when it leaks nothing.",
        ),
        Field::within(
            "leak",
            0..=100,
            25,
            "The global leak factor at the start, in percent. At 100 a box's attack power shows.",
        ),
    ];
    let caps = vec![
        Field::within(
            "turn_limit",
            1..=1000,
            80,
            "A game that is not over after so many turns of each side is a stall.",
        ),
        Field::within("deck_limit", 1..=1000, 40, "The most cards in a deck."),
    ];
    TableSchema::settings(vec![("Start", start), ("Boxes", boxes), ("Limits", caps)])
}
