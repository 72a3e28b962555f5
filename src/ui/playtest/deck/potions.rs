//! The potion slots, and a potion on offer.

use egui::{Popup, Response, Sense, StrokeKind, Ui, vec2};

use super::Table;
use super::rooms::tile;
use crate::engine::{Action, PotionId, Usable};
use crate::game::script::Scripted;
use crate::ui::theme::Palette;
use crate::ui::widgets::{self, Icon};

const SLOT: f32 = 26.0;

impl Table<'_, '_> {
    pub(super) fn potion_slots(&mut self, ui: &mut Ui) {
        if self.run.hero.potions.is_empty() {
            return;
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (slot, potion) in (0..).zip(&self.run.hero.potions) {
                match potion {
                    Some(potion) => self.held_potion(ui, slot, *potion),
                    None => empty_slot(ui),
                }
            }
        });
    }

    fn potion(&mut self, ui: &mut Ui, id: PotionId, side: f32) -> Response {
        let label = &self.game.content()[id].label;
        let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
        self.stage
            .gallery
            .paint(ui.painter(), rect, (side / 2.0) as u8, &label.art("potion"));
        self.edit_on_right_click(&response, "potions", label);
        response
    }

    /// A click lists what can be done with it.
    fn held_potion(&mut self, ui: &mut Ui, slot: u32, id: PotionId) {
        let content = self.game.content();
        let name = content[id].label.name.as_str();
        let describe = |ui: &mut Ui| {
            ui.set_max_width(280.0);
            ui.label(widgets::strong(name));
            ui.label(content.potion_text(id));
        };
        let response = widgets::named(
            self.potion(ui, id, SLOT),
            &format!("{name}, slot {}", slot + 1),
        );
        let menu = Popup::menu(&response).show(|ui| {
            describe(ui);
            ui.separator();
            let is_a_use = |action: &&Action| matches!(action, Action::UsePotion { slot: used, .. } if *used == slot);
            let uses: Vec<_> = self.legal.iter().filter(is_a_use).copied().collect();
            match content[id].usable {
                Usable::Never => drop(ui.weak("It works by itself.")),
                Usable::Fight if self.run.combat().is_none() => drop(ui.weak("It can only be used in a fight.")),
                Usable::Fight | Usable::Anywhere => {}
            }
            let discard = Some(Action::DiscardPotion { slot }).filter(|action| self.is_legal(*action));
            for (symbol, action) in uses.into_iter().map(|action| (Icon::FlaskRound, action)).chain(discard.map(|action| (Icon::Trash2, action))) {
                if widgets::button(ui, symbol, &self.game.caption(self.run, &action)).clicked() && !self.stage.busy {
                    self.act(action);
                }
            }
        });
        if menu.is_none() {
            response.on_hover_ui(describe);
        }
    }

    pub(super) fn potion_tile(
        &mut self,
        ui: &mut Ui,
        id: PotionId,
        width: f32,
        under: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let content = self.game.content();
        tile(ui, width, |ui| {
            self.potion(ui, id, 40.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.add(
                    egui::Label::new(widgets::strong(content[id].label.name.as_str())).truncate(),
                );
                ui.add(egui::Label::new(content.potion_text(id)).wrap());
                under(self, ui);
            });
        });
    }
}

fn empty_slot(ui: &mut Ui) {
    let line = Palette::of(ui).line;
    let (rect, response) = ui.allocate_exact_size(vec2(SLOT, SLOT), Sense::hover());
    ui.painter()
        .rect_stroke(rect, SLOT / 2.0, (1.0, line), StrokeKind::Inside);
    widgets::paint_icon(ui.painter(), rect.center(), Icon::FlaskRound, 14.0, line);
    response.on_hover_text("An empty potion slot");
}
