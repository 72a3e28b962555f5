//! The menu, and saving one's runs for the designer.

use egui::{Align, Layout, Ui};

use super::memory::Memory;
use super::title::{BUTTON, wide_button};
use super::{Playable, Player};
use crate::engine::{Outcome, say};
use crate::game::playable::{RUNS_ENDING, RunsFile, TesterRun};
use crate::table::store::safe_stem;
use crate::view::theme::Palette;
use crate::view::{is_narrow, widgets};

const LONGEST_REMARK: usize = 2000;

pub enum Dialog {
    Menu,
    GiveUp,
    Runs {
        runs: Vec<TesterRun>,
        /// Where the file went, or why it did not.
        saved: Option<Result<String, String>>,
    },
}

impl Dialog {
    pub fn runs(memory: &Memory) -> Self {
        Self::Runs {
            runs: memory.runs(),
            saved: None,
        }
    }
}

impl<G: Playable> Player<G> {
    pub(super) fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let id = egui::Id::unique(("dialog", std::mem::discriminant(&dialog)));
        let modal = egui::Modal::new(id).frame(egui::Frame::window(&ctx.global_style()));
        let shown = modal.show(ctx, |ui| {
            let width = if matches!(dialog, Dialog::Runs { .. }) {
                460.0
            } else {
                BUTTON.x
            };
            ui.set_width(width.min(ctx.content_rect().width() - 60.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            match &mut dialog {
                Dialog::Menu => self.menu(ui),
                Dialog::GiveUp => self.give_up(ui),
                Dialog::Runs { runs, saved } => self.runs(ui, runs, saved),
            }
        });
        if !shown.should_close() {
            self.dialog.get_or_insert(dialog);
        }
    }

    fn menu(&mut self, ui: &mut Ui) {
        if wide_button(ui, &say!(self, "Back to the game"), true) {
            ui.close();
        }
        if wide_button(ui, &say!(self, "Save my runs"), false) {
            self.dialog = Some(Dialog::runs(&self.memory));
        }
        if wide_button(ui, &say!(self, "Title screen"), false) {
            self.is_at_the_table = false;
            ui.close();
        }
        let [fast, log] = [say!(self, "Quick enemy turns"), say!(self, "Show the log")];
        ui.checkbox(&mut self.settings.is_fast, fast);
        if !is_narrow(ui) {
            ui.checkbox(&mut self.settings.shows_log, log);
            ui.label(widgets::caption(say!(
                self,
                "A number chooses a card, a target or a room. E ends the turn, D shows the deck and M the map. Tab goes to anything else."
            )));
        }
        self.language_buttons(ui);
    }

    fn give_up(&mut self, ui: &mut Ui) {
        ui.heading(say!(self, "Give up your run?"));
        if wide_button(ui, &say!(self, "Start a new one"), true) {
            self.start_a_run();
            ui.close();
        }
        if wide_button(ui, &say!(self, "Cancel"), false) {
            ui.close();
        }
    }

    fn ending(&self, run: &TesterRun) -> String {
        match (run.replay.outcome, run.recap.floor) {
            (Some(Outcome::Win), _) => say!(self, "Victory"),
            (Some(_), 0) => say!(self, "Defeat"),
            (Some(_), floor) => say!(self, "You fell on floor {1}.", floor),
            (None, _) => say!(self, "Not finished"),
        }
    }

    fn runs(
        &mut self,
        ui: &mut Ui,
        runs: &mut Vec<TesterRun>,
        saved: &mut Option<Result<String, String>>,
    ) {
        ui.heading(say!(self, "Save my runs"));
        ui.weak(say!(
            self,
            "You get a file to pass on to the designer. Nothing is sent anywhere."
        ));
        let hint = say!(self, "Your name, if you like");
        let name = widgets::text_field(&mut self.settings.tester)
            .hint_text(hint)
            .char_limit(60);
        ui.add(name.desired_width(f32::INFINITY))
            .accessible_name("Name");
        if runs.is_empty() {
            ui.label(say!(self, "You have not played yet."));
        }
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(90.0, 320.0);
        egui::ScrollArea::vertical()
            .max_height(height)
            .show(ui, |ui| {
                for (at, run) in runs.iter_mut().enumerate().rev() {
                    ui.label(widgets::strong(say!(
                        self,
                        "Run {1}: {2}",
                        at + 1,
                        self.ending(run)
                    )));
                    let remark = egui::TextEdit::multiline(&mut run.remark)
                        .hint_text(say!(self, "How was it?"))
                        .char_limit(LONGEST_REMARK)
                        .margin(6)
                        .desired_rows(2)
                        .desired_width(f32::INFINITY);
                    if ui
                        .add(remark)
                        .accessible_name(format!("Remark {}", at + 1))
                        .changed()
                    {
                        *saved = None;
                        let kept = self.memory.keep_remark(run);
                        self.report_unkept(kept);
                    }
                }
            });
        match saved {
            Some(Ok(place)) => {
                ui.colored_label(Palette::of(ui).good, say!(self, "Saved as {1}", place));
            }
            Some(Err(error)) => {
                ui.colored_label(Palette::of(ui).error, error.as_str());
            }
            None => {}
        }
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), 30.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                let save = ui.add_enabled_ui(!runs.is_empty(), |ui| {
                    widgets::primary(ui, None, &say!(self, "Save the file"))
                });
                if save.inner.clicked() {
                    *saved = Some(self.save_file(runs).map_err(|error| format!("{error:#}")));
                }
                if ui.button(say!(self, "Close")).clicked() {
                    ui.close();
                }
                let is_safe = matches!(saved, Some(Ok(_))) && runs.len() > 1;
                if is_safe && ui.button(say!(self, "Forget the earlier runs")).clicked() {
                    let forgotten = self.memory.forget_earlier_runs();
                    self.report_unkept(forgotten);
                    *runs = self.memory.runs();
                }
            },
        );
    }

    fn save_file(&self, runs: &[TesterRun]) -> anyhow::Result<String> {
        let tester = self.settings.tester.trim();
        let file = RunsFile::new(self.document.schema.game, tester, runs.to_vec());
        let name = format!(
            "{}.{RUNS_ENDING}",
            safe_stem(&format!("{} {tester}", self.title))
        );
        self.memory
            .host
            .save_file(&name, &serde_json::to_string(&file)?)
    }
}
