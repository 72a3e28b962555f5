//! What a run starts with: a character's kit, or with no characters that of the settings.

use super::loadouts;
use crate::game::Setup;
use crate::table::check::DocumentIndex;
use crate::table::{Record, Row, Setting};

pub struct Start<'a> {
    lookup: &'a DocumentIndex<'a>,
    character: Option<&'a Row>,
}

impl<'a> Start<'a> {
    pub fn of(lookup: &'a DocumentIndex<'a>, character: Option<&'a Row>) -> Self {
        Self { lookup, character }
    }

    pub fn for_setup(lookup: &'a DocumentIndex<'a>, setup: &Setup) -> Self {
        let named = setup
            .character
            .as_ref()
            .and_then(|id| lookup.find("characters", id));
        Self::of(
            lookup,
            named.or(lookup.document.named("characters").live().next()),
        )
    }

    pub fn character(&self) -> Option<&'a Row> {
        self.character
    }

    /// The rows that give its HP, its deck and its relics.
    pub fn rows(&self) -> [Option<&'a Row>; 3] {
        let has_hp = self.character.filter(|row| row.record().int("max_hp") > 0);
        [
            (has_hp, "max_hp"),
            (self.character, "starting_deck"),
            (self.character, "starting_relics"),
        ]
        .map(|(row, setting)| row.or(self.lookup.setting(setting)))
    }

    fn source(&self, part: usize, field: &'static str) -> Option<(Record<'a>, &'static str)> {
        let record = self.rows()[part]?.record();
        Some((
            record,
            if record.shape.field(field).is_some() {
                field
            } else {
                Setting::VALUE
            },
        ))
    }

    pub fn max_hp(&self) -> i32 {
        self.source(0, "max_hp")
            .map_or(1, |(record, field)| record.int(field))
    }

    pub fn entries(&self) -> impl Iterator<Item = Record<'a>> + use<'a> {
        self.source(1, "deck")
            .into_iter()
            .flat_map(|(record, field)| record.records(field))
    }

    /// Lists the deck as a set-up spells it.
    pub fn deck(&self) -> Vec<String> {
        loadouts::deck_names(self.entries())
    }

    pub fn companions(&self) -> Vec<String> {
        self.character
            .into_iter()
            .flat_map(|row| row.record().ids("companions"))
            .map(String::from)
            .collect()
    }

    pub fn relics(&self) -> Vec<String> {
        self.source(2, "relics")
            .into_iter()
            .flat_map(|(record, field)| record.ids(field))
            .map(String::from)
            .collect()
    }
}
