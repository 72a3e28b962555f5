//! The fields that say how a scenario's game starts.

use super::notation::DeckLine;
use super::{DECK_ENTRY, counters, status};
use crate::game::scenario::{self, ActionsLine};
use crate::table::{Field, Kind, TableSchema};

pub fn table() -> TableSchema {
    let rows = |table| Kind::list_of(Kind::Reference(table));
    let fields = [
        Field::new(
            "encounter",
            Kind::Reference("encounters"),
            "The one fight that is played. Left empty, a run.",
        ),
        Field::new(
            "character",
            Kind::Reference("characters"),
            "Who plays. Left empty, the first.",
        ),
        Field::new(
            "loadout",
            Kind::Reference("loadouts"),
            "Gives whatever of the deck, the relics and the HP is left out.",
        ),
        Field::new(
            "floor",
            Kind::at_least(0),
            "A bot plays up to this floor, and hands over what is still left out.",
        ),
        Field::new(
            "deck",
            Kind::list_of(Kind::Record(DECK_ENTRY.clone())),
            "The deck. Left empty, as a run starts.",
        )
        .notation(&DeckLine),
        Field::new(
            "relics",
            rows("relics"),
            "The relics. Left empty, as a run starts.",
        ),
        Field::new("no_relics", Kind::Flag, "It starts with no relic at all."),
        Field::new(
            "new_relic",
            Kind::Flag,
            "The last relic is picked up at the start, even of one fight.",
        ),
        Field::new(
            "hp",
            Kind::at_least(0),
            "HP at the start; 0 for the maximum.",
        ),
        Field::new(
            "max_hp",
            Kind::at_least(0),
            "The maximum HP; 0 for the usual.",
        ),
        Field::new(
            "gold",
            Kind::at_least(-1),
            "Gold at the start; -1 for the usual.",
        )
        .default(-1)
        .meaning("usual"),
        Field::new("stacked", Kind::Flag, "Nothing is shuffled."),
        Field::new(
            "from_floor",
            Kind::at_least(0),
            "The floor on which the run starts.",
        ),
        Field::new(
            "enemies",
            rows("enemies"),
            "Enemies to fight in place of an encounter's.",
        ),
        Field::new(
            "on_top",
            rows("cards"),
            "Cards beyond the deck that are drawn first.",
        ),
        Field::new(
            "statuses",
            Kind::list_of(status("").kind),
            "Statuses that the fight opens with, three of each.",
        ),
        Field::new("level", Kind::at_least(0), "The level of difficulty."),
        Field::new(
            "unlocks",
            Kind::at_least(-1),
            "How many unlocks have been earned; -1 for all.",
        )
        .default(-1)
        .meaning("all"),
        Field::new(
            "event",
            Kind::Reference("events"),
            "An event that the run opens with.",
        ),
        super::potions(),
        super::companions(),
        counters(),
    ];
    scenario::table(
        fields.map(Field::optional).into(),
        &ActionsLine(&[
            ("card", "cards"),
            ("relic", "relics"),
            ("status", "statuses"),
            ("potion", "potions"),
            ("event", "events"),
        ]),
    )
}
