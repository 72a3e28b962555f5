//! Loadouts: a deck, relics and HP that are kept under a name.

use super::setup::{DeckDetails, RunCounter};
use crate::engine::CARD_LIMIT;
use crate::game::Setup;
use crate::table::{Document, REPEAT_LIMIT, Record, Table, Value};

/// The entries of a deck's list as a set-up spells them: a name for each copy.
pub fn deck_names<'a>(entries: impl Iterator<Item = Record<'a>>) -> Vec<String> {
    let copies = entries.flat_map(|entry| {
        let name = format!(
            "{}{}",
            entry.id("card"),
            if entry.flag("upgraded") { "+" } else { "" }
        );
        std::iter::repeat_n(name, entry.int("count") as usize)
    });
    // One past the limit, so that a game still refuses it.
    copies.take(CARD_LIMIT + 1).collect()
}

/// The id in `bash+`, unless a card is called just that.
pub fn upgraded_in<'a>(name: &'a str, cards: &Table) -> Option<&'a str> {
    name.strip_suffix('+')
        .filter(|_| cards.find(name).is_none())
}

pub fn read(loadout: Record) -> Setup {
    let unless_zero = |field| Some(loadout.int(field)).filter(|number| *number > 0);
    let listed = |field| {
        loadout
            .sets(field)
            .then(|| loadout.ids(field).map(String::from).collect())
    };
    let mut setup = Setup {
        deck: Some(deck_names(loadout.records("deck"))),
        relics: Some(loadout.ids("relics").map(String::from).collect()),
        potions: listed("potions"),
        hp: unless_zero("hp"),
        max_hp: unless_zero("max_hp"),
        character: loadout
            .written("character")
            .map(|_| loadout.id("character").into()),
        ..Setup::default()
    };
    let counter = |each: Record| RunCounter {
        card: each.id("card").into(),
        copy: each.int("copy") as usize,
        relic: each.id("relic").into(),
        counter: each.text("counter").into(),
        value: each.int("value"),
    };
    let counters = loadout.records("counters").map(counter).collect();
    setup.set_details(&DeckDetails {
        counters,
        companions: listed("companions"),
        ..DeckDetails::default()
    });
    setup
}

/// The fields of a row that [`read`] gives `setup`'s deck, relics, HP and counters from.
pub fn write(document: &Document, setup: &Setup) -> Value {
    let entry = |copies: &[String]| {
        let base = upgraded_in(&copies[0], document.named("cards"));
        Value::object([
            ("card", base.unwrap_or(&copies[0]).into()),
            ("count", (copies.len() as i64).into()),
            ("upgraded", base.is_some().into()),
        ])
    };
    let runs = setup
        .deck
        .as_deref()
        .unwrap_or_default()
        .chunk_by(|a, b| a == b);
    let mut row = Value::object([
        (
            "deck",
            runs.flat_map(|copies| copies.chunks(REPEAT_LIMIT as usize))
                .map(entry)
                .collect(),
        ),
        (
            "relics",
            setup
                .relics
                .iter()
                .flatten()
                .map(|id| id.as_str().into())
                .collect(),
        ),
        ("hp", setup.hp.unwrap_or_default().into()),
        ("max_hp", setup.max_hp.unwrap_or_default().into()),
    ]);
    if let Some(id) = &setup.character {
        *row.slot("character") = id.as_str().into();
    }
    let DeckDetails {
        counters,
        companions,
        ..
    } = setup.deck_details();
    for (field, ids) in [("potions", &setup.potions), ("companions", &companions)] {
        if let Some(ids) = ids.as_ref().filter(|ids| !ids.is_empty()) {
            *row.slot(field) = ids.iter().map(|id| id.as_str().into()).collect();
        }
    }
    if !counters.is_empty() {
        *row.slot("counters") = serde_json::json!(counters).into();
    }
    row
}

/// `setup`, with the deck, the relics, the HP and the counters that it leaves out taken from `kit`.
pub fn filled_from(setup: &Setup, kit: Setup) -> Setup {
    let mut filled = setup.clone();
    let mut details = setup.deck_details();
    if details.counters.is_empty() {
        details.counters = kit.deck_details().counters;
    }
    details.companions = details.companions.or(kit.deck_details().companions);
    filled.set_details(&details);
    filled.max_hp = setup.max_hp.or(kit
        .max_hp
        .map(|most| most.max(setup.hp.unwrap_or_default())));
    filled.hp = setup
        .hp
        .or(kit.hp.map(|hp| hp.min(setup.max_hp.unwrap_or(hp))));
    filled.deck = filled.deck.or(kit.deck);
    filled.relics = filled.relics.or(kit.relics);
    filled.potions = filled.potions.or(kit.potions);
    filled.character = filled.character.or(kit.character);
    filled
}
