//! A question that a card or a relic asks: which of these cards?

use egui::{Align, Align2, Frame, Key, Layout, Modifiers, Sense, Ui, vec2};

use super::Table;
use crate::engine::say;
use crate::engine::{Action, Cause, Choice, Place};
use crate::view::is_narrow;
use crate::view::parts::DIGITS;
use crate::view::theme::{self, Palette, SMALL};
use crate::view::widgets::touch;
use crate::view::widgets::{self, Icon, card};

impl Table<'_, '_> {
    /// One line.
    pub(super) fn prompt(&mut self, ui: &mut Ui, choice: &Choice) {
        let accent = Palette::of(ui).accent;
        Frame::new()
            .fill(accent.gamma_multiply(0.15))
            .corner_radius(13)
            .inner_margin(vec2(10.0, 0.0))
            .show(ui, |ui| {
                widgets::fact(
                    ui,
                    Icon::MousePointerClick,
                    &choice.question(self.game.content()),
                    accent,
                )
            });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let entered = self.stage.keyboard && ui.input(|input| input.key_pressed(Key::Enter));
            if choice.optional
                && (widgets::primary(ui, None, &say!(self, "No more"))
                    .on_hover_text("Enter")
                    .clicked()
                    || entered)
            {
                self.act(Action::Select { answer: None });
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if choice.cause == Cause::Rules || is_narrow(ui) {
                    return;
                }
                ui.add(
                    egui::Label::new(
                        egui::RichText::new(say!(
                            self,
                            "for {1}",
                            self.game.content().name_of(choice.cause)
                        ))
                        .weak(),
                    )
                    .truncate(),
                );
            });
        });
    }

    /// Shows the candidates in a row that scrolls.
    pub(super) fn candidates(&mut self, ui: &mut Ui, choice: &Choice, widest: f32) {
        let cards = choice.cards();
        if cards.is_empty() {
            return self.listed_choice(ui, choice);
        }
        let count = cards.len() as f32;
        let width = (ui.available_width() / count - 5.0)
            .clamp(if is_narrow(ui) { 112.0 } else { 96.0 }, widest)
            .min((ui.available_height() - 22.0) / 1.4)
            .floor();
        let pressed = |key| {
            self.stage.keyboard && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
        };
        let mut chosen = DIGITS
            .into_iter()
            .position(pressed)
            .and_then(|nth| cards.get(nth));
        egui::ScrollArea::horizontal()
            .id_salt("candidates")
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = 5.0;
                    ui.add_space(
                        ((ui.clip_rect().width() - count * (width + 5.0)) / 2.0 - 10.0).max(0.0),
                    );
                    for (nth, held) in (1..).zip(&cards).take(500) {
                        let response = ui.allocate_response(card::size(width), Sense::click());
                        if !ui.is_rect_visible(response.rect) {
                            continue;
                        }
                        // Pointing at a card that is to be upgraded shows what it becomes.
                        let upgrade = self.game.content()[held.def].upgrade.filter(|_| {
                            choice.effect.op.def().name == "upgrade"
                                && touch::is_pointed_at(&response)
                        });
                        let face = match (
                            upgrade,
                            self.run
                                .combat()
                                .filter(|_| choice.place(self.game.content()) == Some(Place::Hand)),
                        ) {
                            (None, Some(fight)) => self.game.face_in(fight, *held, None),
                            _ => self.game.face(upgrade.unwrap_or(held.def)),
                        };
                        card::paint(
                            ui.painter(),
                            Palette::of(ui),
                            self.stage.gallery,
                            response.rect,
                            &face,
                            touch::is_pointed_at(&response) || response.has_focus(),
                        );
                        if nth <= 10 && super::has_keys(ui) {
                            ui.painter().text(
                                response.rect.center_bottom() + vec2(0.0, 1.0),
                                Align2::CENTER_TOP,
                                nth % 10,
                                theme::regular(SMALL - 1.0),
                                Palette::of(ui).muted,
                            );
                        }
                        let response =
                            widgets::named(response, &format!("Choose {}", card::spoken(&face)));
                        chosen = touch::is_chosen(&response).then_some(held).or(chosen);
                    }
                });
            });
        if let Some(card) = chosen {
            self.act(Action::Select {
                answer: Some(card.uid),
            });
        }
    }
}
