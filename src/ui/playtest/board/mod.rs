//! Setting up and cheating in the board game.

mod setup;

use egui::Ui;

use super::Playtested;
use crate::board::BoardGame;
use crate::board::action::Action;
use crate::board::duel::Duel;
use crate::game::Setup;
use crate::table::Document;
use crate::ui::context::UiContext;
use crate::view::RowName;
use crate::view::board::Screen;

impl Playtested for BoardGame {
    fn setup_form(ui: &mut Ui, context: &mut UiContext, setup: &mut Setup, _: u64) {
        setup::form(ui, context, setup);
    }

    fn batch_form(ui: &mut Ui, document: &Document, setup: &mut Setup) {
        setup::pairing_line(ui, document, setup, 120.0);
    }

    fn cheats(&self, ui: &mut Ui, _: &mut Screen, duel: &Duel) -> Option<Action> {
        ui.horizontal(|ui| setup::cheats(ui, self, duel))
            .inner
            .map(Action::Cheat)
    }

    fn rows_in_play(&self, duel: &Duel) -> Vec<RowName> {
        let content = &*self.content;
        let shown = duel
            .everyone()
            .filter(|(id, piece)| !id.is_seat() && !piece.boxed)
            .map(|(_, piece)| piece.card);
        let decks = duel.players.iter().map(|player| &content[player.deck]);
        let cards = shown.chain(
            decks
                .clone()
                .flat_map(|deck| &deck.cards)
                .map(|holding| holding.card),
        );
        let rows = cards
            .map(|card| ("cards", &content[card].label))
            .chain(decks.map(|deck| ("decks", &deck.label)));
        rows.map(|(table, label)| (table, label.id.clone()))
            .collect()
    }
}
