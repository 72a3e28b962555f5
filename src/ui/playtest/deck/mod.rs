//! Setting up and cheating in the deck game.

mod cheats;
mod setup;

use egui::Ui;

use super::Playtested;
use crate::deck::statuses::Status;
use crate::deck::{DeckGame, loadouts};
use crate::engine::{Action, Keyword, Phase, Run};
use crate::game::Setup;
use crate::table::{Document, TableId, Value};
use crate::ui::context::UiContext;
use crate::view::RowName;
use crate::view::deck::Screen;

impl Playtested for DeckGame {
    fn setup_form(ui: &mut Ui, context: &mut UiContext, setup: &mut Setup, seed: u64) {
        setup::form(ui, context, setup, seed);
    }

    fn batch_form(ui: &mut Ui, document: &Document, setup: &mut Setup) {
        setup::line(ui, document, setup);
    }

    fn cheats(&self, ui: &mut Ui, _: &mut Screen, run: &Run) -> Option<Action> {
        cheats::strip(ui, self, run).map(Action::Cheat)
    }

    fn rows_in_play(&self, run: &Run) -> Vec<RowName> {
        let content = self.content();
        let fight = run.fight.as_ref();
        let enemies = fight
            .into_iter()
            .flat_map(|fight| fight.fighters().skip(1).map(|who| &fight[who]))
            .map(|enemy| ("enemies", &content[enemy.def].label));
        let cards = fight
            .into_iter()
            .flat_map(|fight| {
                [
                    fight.hand(),
                    fight.discard_pile(),
                    fight.exhaust_pile(),
                    &fight.draw_pile(),
                ]
                .concat()
            })
            .chain(run.hero.deck.iter().copied())
            .map(|card| ("cards", &content[card.def].label));
        let relics = run
            .hero
            .relics
            .iter()
            .map(|relic| ("relics", &content[*relic].label));

        let event = match &run.phase {
            Phase::Event(visit) => Some(("events", &content[visit.event].label)),
            _ => None,
        };
        enemies
            .chain(cards)
            .chain(relics)
            .chain(
                run.hero
                    .potions
                    .iter()
                    .flatten()
                    .map(|potion| ("potions", &content[*potion].label)),
            )
            .chain(event)
            .chain(
                fight
                    .into_iter()
                    .flat_map(|fight| fight.all_statuses())
                    .filter(|held| usize::from(held.status.0) >= Status::ALL.len())
                    .map(|held| ("statuses", &content[held.status].label)),
            )
            .map(|(table, label)| (table, label.id.clone()))
            .collect()
    }

    fn loadout(&self, document: &Document, run: &Run) -> Option<(TableId, Value)> {
        Some((
            document.id_of("loadouts"),
            loadouts::write(document, &self.belongings(&run.hero)),
        ))
    }
}
