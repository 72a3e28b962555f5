//! Loadouts: a deck, relics and HP that are kept under a name.

use super::fight::CARD_LIMIT;
use crate::game::Setup;
use crate::table::{Document, REPEAT_LIMIT, Record, Table, Value};

/// The entries of a deck's list as a set-up spells them: a name for each copy.
pub fn deck_names<'a>(entries: impl Iterator<Item = Record<'a>>) -> Vec<String> {
    let copies = entries.flat_map(|entry| {
        let name = format!("{}{}", entry.id("card"), if entry.flag("upgraded") { "+" } else { "" });
        std::iter::repeat_n(name, entry.int("count") as usize)
    });
    // One past the limit, so that a game still refuses it.
    copies.take(CARD_LIMIT + 1).collect()
}

/// The id in `bash+`, unless a card is called just that.
pub fn upgraded_in<'a>(name: &'a str, cards: &Table) -> Option<&'a str> {
    name.strip_suffix('+').filter(|_| cards.find(name).is_none())
}

pub fn read(loadout: Record) -> Setup {
    let unless_zero = |field| Some(loadout.int(field)).filter(|number| *number > 0);
    Setup {
        deck: Some(deck_names(loadout.records("deck"))),
        relics: Some(loadout.ids("relics").map(String::from).collect()),
        hp: unless_zero("hp"),
        max_hp: unless_zero("max_hp"),
        character: loadout.written("character").map(|_| loadout.id("character").into()),
        ..Setup::default()
    }
}

/// The fields of a row that [`read`] gives `setup`'s deck, relics and HP from.
pub fn write(document: &Document, setup: &Setup) -> Value {
    let deck = setup.deck.as_deref().unwrap_or_default();
    let entry = |copies: &[String]| {
        let base = upgraded_in(&copies[0], document.named("cards"));
        Value::object([
            ("card", base.unwrap_or(&copies[0]).into()),
            ("count", (copies.len() as i64).into()),
            ("upgraded", base.is_some().into()),
        ])
    };
    let character = setup.character.as_deref().map(|id| ("character", id.into()));
    Value::object(
        [
            (
                "deck",
                deck.chunk_by(|a, b| a == b)
                    .flat_map(|copies| copies.chunks(REPEAT_LIMIT as usize))
                    .map(entry)
                    .collect(),
            ),
            ("relics", setup.relics.iter().flatten().map(|id| id.as_str().into()).collect()),
            ("hp", setup.hp.unwrap_or_default().into()),
            ("max_hp", setup.max_hp.unwrap_or_default().into()),
        ]
        .into_iter()
        .chain(character),
    )
}

impl Setup {
    /// With the deck, the relics and the HP that it leaves out taken from `other`.
    pub(super) fn or(self, other: Setup) -> Setup {
        let max_hp = self.max_hp.or(other.max_hp.map(|most| most.max(self.hp.unwrap_or_default())));
        let hp = self.hp.or(other.hp.map(|hp| hp.min(self.max_hp.unwrap_or(hp))));
        Setup {
            deck: self.deck.or(other.deck),
            relics: self.relics.or(other.relics),
            hp,
            max_hp,
            character: self.character.or(other.character),
            ..self
        }
    }
}
