//! The deck game in the lab.

mod builds;
mod endless;
mod loop_hunt;
mod loops;
mod observer;
mod scenarios;
mod sections;

use std::collections::BTreeSet;

use observer::Observer;

use super::bot::DeckBot;
use super::game::DeckGame;
use super::loadouts;
use super::reading::is_for;
use super::start::Start;
use crate::engine::{Action, Event, Run, Seed};
use crate::game::Setup;
use crate::game::playable::Recap;
use crate::game::study::{DeckBuilding, Ledger, PossibleLoops, RowLabel, Section, Studied, Unused};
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

    const EXTRAS: &'static [&'static str] = &["cards", "relics"];

    fn sections(&self) -> Vec<Section> {
        sections::of(self)
    }

    #[inline]
    fn observe(&self, observer: &mut Observer, event: Event, ledger: &mut Ledger) {
        observer.hear(self.content(), event, ledger);
    }

    fn inspect(&self, observer: &mut Observer, run: &Run, ledger: &mut Ledger) {
        observer.look(&self.rules, run, ledger);
    }

    fn possible_loops(&self, setup: &Setup, stop: &(dyn Fn() -> bool + Sync)) -> PossibleLoops {
        loop_hunt::possible(self, setup, stop)
    }

    fn show_loop(&self, seed: Seed) -> Vec<Action> {
        loop_hunt::demonstrate(self, seed)
    }

    fn unused(&self, ledger: &Ledger) -> Vec<Unused> {
        sections::unused(self.content(), ledger)
    }

    fn recap(&self, ledger: &Ledger) -> Recap {
        sections::recap(self.content(), ledger)
    }

    fn deck_building(&self, bot: &DeckBot) -> Option<Box<dyn DeckBuilding>> {
        Some(Box::new(builds::DeckSuggestions::of(self, bot)?))
    }

    fn cards_owned(&self, run: &Run) -> Vec<RowLabel> {
        let content = self.content();
        let kinds: BTreeSet<_> = run
            .hero
            .deck
            .iter()
            .map(|card| content.base_of(card.def))
            .collect();
        kinds
            .into_iter()
            .map(|card| content[card].label.in_table("cards"))
            .collect()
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
        let extra = self.extra_named(extra)?;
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
