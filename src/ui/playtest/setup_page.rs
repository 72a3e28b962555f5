//! The page that starts a game: its seed, the game's own form, and why the last try failed.

use egui::Ui;

use super::parts::section;
use super::{Playtested, Playtester};
use crate::ui::context::UiContext;
use crate::ui::failure;
use crate::view::widgets::{self, Icon};

impl<G: Playtested> Playtester<G> {
    pub(super) fn setup_page(&mut self, ui: &mut Ui, context: &mut UiContext, keyboard: bool) {
        let margin = ((ui.available_width() - 820.0) / 2.0).max(16.0);
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.scope_builder(
                    egui::UiBuilder::new().max_rect(ui.max_rect().shrink2(egui::vec2(margin, 0.0))),
                    |ui| {
                        ui.add_space(18.0);
                        ui.horizontal(|ui| self.setup_heading(ui, context, keyboard));
                        ui.weak(
                            "It plays the tables as they are now, saved or not. “Try it” on a row \
                             skips this page.",
                        );
                        self.earlier_runs_picker(ui, context);
                        if let Some(error) = &self.failure {
                            failure::show(ui, context, error);
                        }
                        ui.add_space(6.0);
                        if G::is_two_sided() {
                            section(ui, |ui| self.seats_line(ui, context));
                        }
                        G::setup_form(ui, context, &mut self.setup, self.seed);
                        ui.add_space(18.0);
                    },
                );
            });
    }

    fn seats_line(&mut self, ui: &mut Ui, context: &UiContext) {
        ui.horizontal(|ui| {
            for (side, name) in G::SIDES.iter().enumerate() {
                ui.label(*name);
                self.seat_picker(ui, context, side, 150.0);
                ui.add_space(16.0);
            }
        });
    }

    fn setup_heading(&mut self, ui: &mut Ui, context: &mut UiContext, keyboard: bool) {
        ui.heading("Set up a game");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let name = if G::is_two_sided() {
                "Start"
            } else if G::is_one_fight(&self.setup) {
                "Start the fight"
            } else {
                "Start the run"
            };
            let is_entered = keyboard
                && ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if widgets::primary(ui, Some(Icon::Play), name).clicked() || is_entered {
                self.start(context, self.setup.clone(), self.seed);
            }
            if self.session.is_some() && ui.button("Back to the game").clicked() {
                self.setting_up = false;
            }
            self.back_to_the_run_button(ui, context);
            let mut text = if self.seed == 0 {
                String::new()
            } else {
                self.seed.to_string()
            };
            ui.add(
                widgets::text_field(&mut text)
                    .hint_text("a new one")
                    .desired_width(150.0),
            )
            .accessible_name("Seed");
            self.seed = if text.trim().is_empty() {
                0
            } else {
                text.trim().parse().unwrap_or(self.seed)
            };
            ui.weak("Seed");
        });
    }
}
