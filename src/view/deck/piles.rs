//! Many cards laid out to look through: the deck, or a pile.

use egui::{Align, Layout, Response, Sense, Ui};

use super::Table;
use crate::engine::say;
use crate::engine::{Card, Fight};
use crate::view::widgets::touch;
use crate::view::widgets::{self, Icon, card};

/// What is open over the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Browser {
    Deck,
    Draw,
    Discard,
    Exhausted,
    Aside,
    Removal,
    Map,
}

const CARD_WIDTH: f32 = 128.0;

impl Table<'_, '_> {
    /// Rows of cards that scroll. `each` is given every card in view.
    pub(super) fn card_grid(
        &mut self,
        ui: &mut Ui,
        cards: &[Card],
        sense: Sense,
        mut each: impl FnMut(&mut Self, Card, Response),
    ) {
        let least = (ui.available_width() / 9.0).max(CARD_WIDTH);
        let per_row = (((ui.available_width() - 6.0) / (least + 8.0)) as usize).max(3);
        let width = ((ui.available_width() - 6.0) / per_row as f32 - 8.0).floor();
        let rows: Vec<_> = cards.chunks(per_row).collect();
        egui::ScrollArea::vertical()
            .auto_shrink([false, true])
            .show_rows(ui, card::size(width).y, rows.len(), |ui, shown| {
                for row in &rows[shown] {
                    ui.horizontal(|ui| {
                        for card in *row {
                            let response = card::show(
                                ui,
                                self.stage.gallery,
                                &self.game.face_of(&self.run.hero, *card),
                                width,
                                sense,
                            );
                            each(self, *card, response);
                        }
                    });
                }
            });
    }

    pub(super) fn browse(&mut self, ui: &Ui) {
        let Some(browser) = self.screen.browser else {
            return;
        };
        let pile =
            |cards: fn(&Fight) -> Vec<Card>| self.run.fight.as_ref().map(cards).unwrap_or_default();
        let (title, cards) = match browser {
            Browser::Deck => (say!(self, "Your deck"), self.run.hero.deck.clone()),
            Browser::Removal => (
                say!(self, "Choose a card to remove"),
                self.run.hero.deck.clone(),
            ),
            Browser::Draw
                if self
                    .run
                    .combat()
                    .is_some_and(|fight| fight.shows_draw_order(self.game.content())) =>
            {
                (
                    say!(self, "The draw pile, from the top"),
                    pile(Fight::draw_order),
                )
            }
            Browser::Draw => (
                say!(self, "The draw pile, in no order"),
                pile(Fight::draw_pile),
            ),
            Browser::Discard => (
                say!(self, "The discard pile"),
                pile(|fight| fight.discard_pile().to_vec()),
            ),
            Browser::Exhausted => (
                say!(self, "Exhausted cards"),
                pile(|fight| fight.exhaust_pile().to_vec()),
            ),
            Browser::Aside => (
                say!(self, "Cards set aside"),
                pile(|fight| fight.set_aside().to_vec()),
            ),
            Browser::Map => (say!(self, "The map"), Vec::new()),
        };
        let room = ui.ctx().content_rect().size()
            - egui::vec2(
                if crate::view::is_narrow(ui) {
                    44.0
                } else {
                    120.0
                },
                120.0,
            );
        let width = if browser == Browser::Map {
            1000.0
        } else {
            (CARD_WIDTH + 8.0) * cards.len().clamp(3, 7) as f32 + 8.0
        };
        let modal = egui::Modal::new(egui::Id::unique(("browser", &title, cards.len())))
            .frame(egui::Frame::window(ui.style()));
        let modal = modal.show(ui.ctx(), |ui| {
            ui.set_width(width.min(room.x));
            ui.set_max_height(room.y.min(640.0));
            ui.horizontal(|ui| {
                ui.heading(title);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    widgets::icon_button(ui, Icon::X, "Close")
                        .clicked()
                        .then(|| ui.close())
                });
            });
            match browser {
                Browser::Map => self.map(ui),
                _ if cards.is_empty() => {
                    ui.weak(say!(self, "There are no cards here."));
                }
                Browser::Removal => {
                    self.card_grid(ui, &cards, Sense::click(), |table, card, response| {
                        if touch::is_chosen(&response) {
                            table.act(crate::engine::Action::Remove { uid: card.uid });
                        }
                    })
                }
                _ => self.card_grid(ui, &cards, Sense::hover(), |_, _, _| {}),
            }
        });
        if modal.should_close() {
            self.screen.browser = None;
        }
    }
}
