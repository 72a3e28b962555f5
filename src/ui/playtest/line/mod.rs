//! Setting up and cheating in the line game.

mod setup;

use egui::Ui;

use super::Playtested;
use crate::game::Setup;
use crate::line::LineGame;
use crate::line::action::Action;
use crate::line::battle::Battle;
use crate::table::Document;
use crate::ui::context::UiContext;
use crate::view::RowName;
use crate::view::line::Screen;

impl Playtested for LineGame {
    fn setup_form(ui: &mut Ui, context: &mut UiContext, setup: &mut Setup, _: u64) {
        setup::form(ui, context, setup);
    }

    fn batch_form(ui: &mut Ui, document: &Document, setup: &mut Setup) {
        ui.weak("Play");
        super::parts::row_or(
            ui,
            "Battle",
            "every battle",
            document.named("battles"),
            &mut setup.encounter,
            170.0,
        );
    }

    fn cheats(&self, ui: &mut Ui, screen: &mut Screen, battle: &Battle) -> Option<Action> {
        ui.horizontal(|ui| setup::cheats(ui, &self.content, screen, battle))
            .inner
    }

    fn rows_in_play(&self, battle: &Battle) -> Vec<RowName> {
        let content = &*self.content;
        let units = battle.cards().map(|card| &content[battle[card].unit]);
        let spells = units
            .clone()
            .flat_map(|unit| &unit.spells)
            .map(|spell| ("spells", &content[*spell].label));
        let classes = units
            .clone()
            .filter_map(|unit| Some(("classes", unit.class.as_ref()?)));
        let rows = units
            .map(|unit| ("units", &unit.label))
            .chain(spells)
            .chain(classes)
            .chain([("battles", &content[battle.lineup].label)]);
        rows.map(|(table, label)| (table, label.id.clone()))
            .collect()
    }
}
