//! The title screen.

use egui::{Align, Align2, Button, Key, Layout, Rect, RichText, Sense, StrokeKind, Ui, vec2};

use super::dialogs::Dialog;
use super::{Playable, Player};
use crate::engine::{Label, say};
use crate::game::preview::CardFace;
use crate::game::print::Stack;
use crate::table::translations::{source_language, text_key};
use crate::table::{Row, Table};
use crate::view::theme::{self, BODY, Palette};
use crate::view::widgets::{self, Icon, card};
use crate::view::{DIGITS, is_narrow};

const WIDEST: f32 = 640.0;
pub const BUTTON: egui::Vec2 = vec2(260.0, 38.0);

/// Three cards from different parts of the fullest stack.
pub fn showpieces(stacks: Vec<Stack>) -> Vec<CardFace> {
    let of_cards = stacks
        .into_iter()
        .filter(|stack| stack.pictures_folder == Some("cards"));
    let cards = of_cards
        .rev()
        .map(|stack| stack.cards)
        .max_by_key(Vec::len)
        .unwrap_or_default();
    let step = cards.len().div_ceil(3).max(1);
    cards.into_iter().step_by(step).collect()
}

pub fn wide_button(ui: &mut Ui, text: &str, is_main: bool) -> bool {
    let palette = Palette::of(ui);
    let label = RichText::new(text).font(theme::bold(15.0));
    let button = if is_main {
        Button::new(label.color(palette.on_accent)).fill(palette.accent)
    } else {
        Button::new(label)
    };
    ui.add_sized(BUTTON, button.corner_radius(10)).clicked()
}

impl<G: Playable> Player<G> {
    fn rows(&self, table: &str) -> impl Iterator<Item = &Row> {
        self.document.table(table).into_iter().flat_map(Table::live)
    }

    pub(super) fn level_count(&self) -> u32 {
        self.rows("levels").count() as u32
    }

    pub(super) fn chosen_character(&self) -> Option<&Row> {
        let is_chosen = |row: &&Row| Some(row.id().as_str()) == self.settings.character.as_deref();
        self.rows("characters")
            .find(is_chosen)
            .or(self.rows("characters").next())
    }

    fn translated(&self, table: &str, row: &Row, field: &str) -> String {
        let source = if field == "name" {
            row.title()
        } else {
            row.record().text(field)
        };
        self.dictionary
            .translate(&text_key(table, row.id(), field), source)
            .into()
    }

    pub(super) fn title_screen(&mut self, ui: &mut Ui) {
        // It is centred by the height that it had in the last frame.
        let id = egui::Id::unique("title height");
        let height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let above = ((ui.available_height() - height) / 2.0 - 8.0).max(12.0);
        let margin = ((ui.available_width() - WIDEST) / 2.0).max(14.0);
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.add_space(above);
                let column = egui::UiBuilder::new()
                    .max_rect(ui.available_rect_before_wrap().shrink2(vec2(margin, 0.0)))
                    .layout(Layout::top_down(Align::Center));
                let shown = ui
                    .scope_builder(column, |ui| self.title_column(ui))
                    .response
                    .rect
                    .height();
                if (shown - height).abs() > 1.0 {
                    ui.data_mut(|data| data.insert_temp(id, shown));
                    ui.ctx().request_repaint();
                }
            });
    }

    fn title_column(&mut self, ui: &mut Ui) {
        let size = if is_narrow(ui) { 34.0 } else { 46.0 };
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.label(
            RichText::new(format!("{:.80}", self.title))
                .font(theme::bold(size))
                .color(Palette::of(ui).gold),
        );
        ui.add_space(6.0);
        if self.rows("characters").count() > 1 {
            self.characters(ui);
        } else {
            self.cards_on_show(ui);
        }
        self.level(ui);
        ui.add_space(8.0);

        let is_free = self.dialog.is_none() && ui.memory(|memory| memory.focused().is_none());
        let is_entered = is_free && ui.input(|input| input.key_pressed(Key::Enter));
        let can_go_on = self.run.as_ref().is_some_and(|run| !run.is_over());
        if can_go_on && (wide_button(ui, &say!(self, "Continue"), true) || is_entered) {
            self.is_at_the_table = true;
        }
        if wide_button(ui, &say!(self, "New run"), !can_go_on) || is_entered && !can_go_on {
            if can_go_on {
                self.dialog = Some(Dialog::GiveUp);
            } else {
                self.start_a_run();
            }
        }
        if wide_button(ui, &say!(self, "Save my runs"), false) {
            self.dialog = Some(Dialog::runs(&self.memory));
        }
        self.language_buttons(ui);
    }

    fn cards_on_show(&mut self, ui: &mut Ui) {
        let size = card::size((ui.available_width() / 3.0 - 8.0).min(card::WIDTH).floor());
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), size.y + 20.0));
        let middle = (self.showpieces.len() as f32 - 1.0) / 2.0;
        for (at, face) in self.showpieces.iter().enumerate() {
            let aside = at as f32 - middle;
            let centre = area.center() + vec2(aside * (size.x + 8.0), 16.0 * aside.abs() - 8.0);
            let rect = Rect::from_min_size((centre - size / 2.0).round(), size);
            card::paint(
                ui.painter(),
                Palette::of(ui),
                &mut self.gallery,
                rect,
                face,
                false,
            );
        }
    }

    fn characters(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let characters: Vec<_> = self.rows("characters").cloned().collect();
        let chosen = self.chosen_character().cloned();
        let across = characters.len().min(if is_narrow(ui) { 3 } else { 4 });
        let side = (ui.available_width() / across as f32 - 16.0)
            .min(150.0)
            .floor();
        for (line, row) in characters.chunks(across).enumerate() {
            let (_, area) =
                ui.allocate_space(vec2(row.len() as f32 * (side + 16.0) - 16.0, side + 28.0));
            for (at, character) in row.iter().enumerate() {
                let portrait = Rect::from_min_size(
                    area.min + vec2(at as f32 * (side + 16.0), 0.0),
                    vec2(side, side),
                );
                let name = self.translated("characters", character, "name");
                let is_chosen = Some(character) == chosen.as_ref();
                let response = widgets::named(
                    ui.interact(portrait, ui.scope_id().with(character.id()), Sense::click()),
                    &name,
                );
                self.gallery.paint(
                    ui.painter(),
                    portrait,
                    12,
                    &Label::of(character.record()).art("player"),
                );
                if is_chosen || response.hovered() || response.has_focus() {
                    let colour = if is_chosen {
                        palette.gold
                    } else {
                        palette.accent
                    };
                    ui.painter()
                        .rect_stroke(portrait, 12, (3.0, colour), StrokeKind::Outside);
                }
                let under = portrait
                    .with_min_y(portrait.bottom() + 4.0)
                    .with_max_y(area.bottom());
                let ink = if is_chosen {
                    palette.gold
                } else {
                    palette.text
                };
                widgets::paint_line(
                    ui.painter(),
                    under,
                    Align2::CENTER_CENTER,
                    &name,
                    theme::bold(BODY + 1.5),
                    ink,
                );
                let key = DIGITS
                    .get(line * across + at)
                    .filter(|_| self.dialog.is_none());
                if response.clicked()
                    || key.is_some_and(|key| ui.input(|input| input.key_pressed(*key)))
                {
                    self.settings.character = Some(character.id().to_string());
                }
            }
        }
        let about = chosen
            .map(|row| self.translated("characters", &row, "text"))
            .unwrap_or_default();
        ui.allocate_ui_with_layout(
            vec2(ui.available_width().min(440.0), 40.0),
            Layout::top_down(Align::Center),
            |ui| {
                ui.set_min_height(40.0);
                ui.label(format!("{about:.400}"));
            },
        );
    }

    fn level(&mut self, ui: &mut Ui) {
        let highest = self.level_count();
        if highest == 0 {
            return;
        }
        let level = self.settings.level.min(highest);
        let row = level
            .checked_sub(1)
            .and_then(|at| self.rows("levels").nth(at as usize));
        let text = match row {
            Some(row) => say!(
                self,
                "Level {1}: {2}",
                level,
                self.translated("levels", row, "name")
            ),
            None => say!(self, "The usual difficulty"),
        };
        ui.allocate_ui_with_layout(
            vec2(BUTTON.x + 60.0, 30.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                let easier = ui.add_enabled_ui(level > 0, |ui| {
                    widgets::icon_button(ui, Icon::ChevronLeft, &say!(self, "Easier"))
                });
                ui.add_sized([BUTTON.x - 4.0, 30.0], egui::Label::new(text).truncate());
                let harder = ui.add_enabled_ui(level < highest, |ui| {
                    widgets::icon_button(ui, Icon::ChevronRight, &say!(self, "Harder"))
                });
                if easier.inner.clicked() {
                    self.settings.level = level - 1;
                } else if harder.inner.clicked() {
                    self.settings.level = level + 1;
                }
            },
        );
    }

    pub(super) fn language_buttons(&mut self, ui: &mut Ui) {
        if self.languages.is_empty() {
            return;
        }
        let original = source_language(&self.document);
        let own = self
            .languages
            .iter()
            .map(|language| (Some(language.code.to_string()), language.name.clone()));
        let all: Vec<_> = [(None, original)].into_iter().chain(own).collect();
        let current = self.language().map(|language| language.code.to_string());
        for row in all.chunks(3) {
            ui.allocate_ui_with_layout(
                vec2(BUTTON.x, 30.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    let width = (BUTTON.x + 8.0) / row.len() as f32 - 8.0;
                    for (code, name) in row {
                        if ui
                            .add_sized(
                                [width, 30.0],
                                Button::selectable(*code == current, name.as_str()).truncate(),
                            )
                            .clicked()
                        {
                            self.settings.language = code.clone();
                        }
                    }
                },
            );
        }
    }
}
