//! The shop.

use egui::{Align, Align2, Layout, Sense, Ui, vec2};

use super::Table;
use super::piles::Browser;
use super::rooms::{card_width, centred_row, heading, tile, tile_width};
use crate::engine::say;
use crate::engine::{Action, ForSale, Shop};
use crate::view::theme::{self, BODY, Palette};
use crate::view::widgets::touch;
use crate::view::widgets::{self, Icon, card};

impl Table<'_, '_> {
    pub(super) fn shop(&mut self, ui: &mut Ui, shop: &Shop) {
        let gold = self.run.hero.gold;
        if heading(
            ui,
            Icon::Store,
            &say!(self, "Shop"),
            &say!(self, "You have {1} gold.", gold),
            Some(&say!(self, "Leave")),
        ) || self.is_entered(ui)
        {
            self.act(Action::Leave);
        }
        let width = card_width(
            ui,
            shop.cards.len(),
            if shop.potions.is_empty() {
                190.0
            } else {
                320.0
            },
        );
        centred_row(ui, shop.cards.len(), width, |ui| {
            for (index, offer) in (0..).zip(&shop.cards) {
                ui.allocate_ui_with_layout(
                    card::size(width) + vec2(0.0, 46.0),
                    Layout::top_down(Align::Center),
                    |ui| {
                        ui.set_opacity(if offer.sold { 0.3 } else { 1.0 });
                        let shown = card::show(
                            ui,
                            self.stage.gallery,
                            &self.game.face(offer.ware.def),
                            width,
                            Sense::click(),
                        );
                        ui.set_opacity(1.0);
                        let tag = self.price_tag(ui, offer);
                        if !offer.sold && self.has_key(ui, index as usize, tag.shrink(4.0))
                            || touch::is_chosen(&shown)
                        {
                            self.act(Action::BuyCard { index });
                        }
                    },
                );
            }
        });
        ui.add_space(18.0);
        let width = tile_width(ui, 2, 400.0);
        centred_row(ui, 1 + shop.relic.iter().len(), width, |ui| {
            if let Some(offer) = shop.relic {
                self.relic_tile(ui, offer.ware, width, 56.0, |table, ui| {
                    table.buy(ui, &offer, Action::BuyRelic)
                });
            }
            self.removal(ui, &shop.removal, width);
        });
        let across = shop.potions.len().clamp(1, 3);
        let width = tile_width(ui, across, 263.0);
        centred_row(ui, across, width, |ui| {
            for (index, offer) in (0..).zip(&shop.potions) {
                self.potion_tile(ui, offer.ware, width, |table, ui| {
                    table.buy(ui, offer, Action::BuyPotion { index })
                });
            }
        });
    }

    fn buy<T>(&mut self, ui: &mut Ui, offer: &ForSale<T>, action: Action) {
        let text = say!(self, "Buy for {1} gold", offer.price);
        if self.price_button(ui, text, offer, self.is_legal(action)) {
            self.act(action);
        }
    }

    fn removal(&mut self, ui: &mut Ui, offer: &ForSale<()>, width: f32) {
        let can_remove = self
            .legal
            .iter()
            .any(|action| matches!(action, Action::Remove { .. }));
        tile(ui, self.tile_size(ui, width), |ui| {
            ui.add_sized(
                [56.0, 56.0],
                egui::Label::new(widgets::icon(Icon::Scissors).size(28.0).weak()),
            );
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.label(widgets::strong(say!(self, "Thin your deck")));
                ui.label(say!(self, "One card a visit."));
                let text = say!(self, "Remove a card for {1} gold", offer.price);
                if self.price_button(ui, text, offer, can_remove) {
                    self.screen.browser = Some(Browser::Removal);
                }
            });
        });
    }

    /// Returns whether it was clicked.
    fn price_button<T>(
        &self,
        ui: &mut Ui,
        text: String,
        offer: &ForSale<T>,
        is_legal: bool,
    ) -> bool {
        let text = if offer.sold { say!(self, "Sold") } else { text };
        ui.add_enabled_ui(is_legal, |ui| widgets::button(ui, Icon::Coins, &text))
            .inner
            .clicked()
    }

    fn price_tag<T>(&self, ui: &mut Ui, offer: &ForSale<T>) -> egui::Rect {
        let palette = Palette::of(ui);
        let (text, colour) = match offer {
            ForSale { sold: true, .. } => (say!(self, "Sold"), palette.muted),
            ForSale { price, .. } if *price > self.run.hero.gold => {
                (say!(self, "{1} gold, too dear", price), palette.muted)
            }
            ForSale { price, .. } => (say!(self, "{1} gold", price), palette.gold),
        };
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 22.0));
        widgets::paint_line(
            ui.painter(),
            rect,
            Align2::CENTER_CENTER,
            &text,
            theme::bold(BODY - 0.5),
            colour,
        );
        rect
    }
}
