//! The deck game in the lab.

mod loops;
mod observer;
mod scenarios;
mod sections;

use observer::Observer;

use super::game::{DeckGame, Extra};
use super::loadouts;
use super::reading::is_for;
use super::start::Start;
use crate::engine::{CardId, Event, RelicId, Run};
use crate::game::Setup;
use crate::game::study::{Ledger, Oddity, RowLabel, Section, Studied};
use crate::table::check::DocumentIndex;
use crate::table::{Document, Record, Value};

impl Studied for DeckGame {
    type Observer = Observer;

    const EXPECTED: &'static [&'static str] = &[
        "phase",
        "floor",
        "hp",
        "gold",
        "combat.energy",
        "combat.player.block",
        "combat.player.statuses.*",
        "combat.enemies.*.hp",
        "combat.enemies.*.statuses.*",
    ];

    fn sections(&self) -> Vec<Section> {
        sections::of(self)
    }

    #[inline]
    fn observe(&self, observer: &mut Observer, event: Event, ledger: &mut Ledger) {
        observer.hear(self.content(), event, ledger);
    }

    fn inspect(&self, observer: &mut Observer, run: &Run, ledger: &mut Ledger) {
        observer.look(self.content(), run, ledger);
    }

    fn possible_loops(&self, setup: &Setup, stop: &dyn Fn() -> bool) -> Vec<(Oddity, Setup)> {
        loops::possible(self, setup, stop)
    }

    fn extras(document: &Document, setup: &Setup) -> Vec<RowLabel> {
        let lookup = DocumentIndex::of(document);
        let loadout = setup
            .loadout
            .as_ref()
            .and_then(|id| lookup.find("loadouts", id));
        let setup = loadout.map_or(setup.clone(), |row| {
            loadouts::filled_from(setup, loadouts::read(row.record()))
        });
        let character = Start::for_setup(&lookup, &setup).character();
        let labels = |table| {
            let rows = document
                .named(table)
                .live()
                .filter(move |row| is_for(row, character));
            rows.map(move |row| RowLabel {
                table,
                id: row.id().clone(),
                name: row.record().title().into(),
            })
        };
        labels("cards").chain(labels("relics")).collect()
    }

    fn with_extra(&self, extra: &RowLabel) -> Option<Self> {
        let content = self.content();
        let extra = match extra.table {
            "cards" => Extra::Card(CardId(
                content
                    .cards
                    .iter()
                    .position(|card| card.label.id == extra.id)? as u32,
            )),
            _ => Extra::Relic(RelicId(
                content
                    .relics
                    .iter()
                    .position(|relic| relic.label.id == extra.id)? as u32,
            )),
        };
        Some(Self {
            extras: [&self.extras[..], &[extra]].concat(),
            ..self.clone()
        })
    }

    fn read_setup(scenario: Record) -> Setup {
        scenarios::read(scenario)
    }

    fn write_setup(document: &Document, setup: &Setup) -> Value {
        scenarios::write(document, setup)
    }
}
