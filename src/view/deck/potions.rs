//! The potion slots, and a potion on offer.

use egui::{Popup, Response, Sense, StrokeKind, Ui, vec2};

use super::Table;
use super::rooms::tile;
use crate::deck::log::name_of;
use crate::engine::say;
use crate::engine::{Action, PotionId, Usable};
use crate::view::theme::Palette;
use crate::view::widgets::{self, Icon};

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
                    None => {
                        empty_slot(ui).on_hover_text(say!(self, "An empty potion slot"));
                    }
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
            self.potion_actions(ui, slot, id);
        });
        if menu.is_none() {
            response.on_hover_ui(describe);
        }
    }

    fn potion_actions(&mut self, ui: &mut Ui, slot: u32, id: PotionId) {
        let content = self.game.content();
        let name = &content[id].label.name;
        match content[id].usable {
            Usable::Never => {
                ui.weak(say!(self, "It works by itself."));
            }
            Usable::Fight if self.run.combat().is_none() => {
                ui.weak(say!(self, "It can only be used in a fight."));
            }
            Usable::Fight | Usable::Anywhere => {}
        }
        let enemy_name = |index: u32| {
            let fight = self.run.combat()?;
            Some(name_of(content, fight, fight.enemy(index as usize)?))
        };
        let button = |action: &Action| match *action {
            Action::UsePotion { slot: used, target } if used == slot => {
                let text = match target.and_then(enemy_name) {
                    Some(enemy) => say!(content, "Use {1} at {2}", name, enemy),
                    None => say!(content, "Use {1}", name),
                };
                Some((Icon::FlaskRound, text, *action))
            }
            Action::DiscardPotion { slot: discarded } if discarded == slot => {
                Some((Icon::Trash2, say!(content, "Discard {1}", name), *action))
            }
            _ => None,
        };
        let mut buttons: Vec<_> = self.legal.iter().filter_map(button).collect();
        buttons.sort_by_key(|(.., action)| matches!(action, Action::DiscardPotion { .. }));
        for (symbol, text, action) in buttons {
            if widgets::button(ui, symbol, &text).clicked() && !self.stage.busy {
                self.act(action);
            }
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
        tile(ui, self.tile_size(ui, width), |ui| {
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

fn empty_slot(ui: &mut Ui) -> Response {
    let line = Palette::of(ui).line;
    let (rect, response) = ui.allocate_exact_size(vec2(SLOT, SLOT), Sense::hover());
    ui.painter()
        .rect_stroke(rect, SLOT / 2.0, (1.0, line), StrokeKind::Inside);
    widgets::paint_icon(ui.painter(), rect.center(), Icon::FlaskRound, 14.0, line);
    response
}
