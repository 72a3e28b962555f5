//! The shop.

use egui::{Align, Align2, Layout, Sense, Ui, vec2};

use super::Table;
use super::piles::Browser;
use super::rooms::{card_width, centred_row, heading, tile};
use crate::engine::{Action, ForSale, Shop};
use crate::ui::theme::{self, BODY, Palette};
use crate::ui::widgets::{self, Icon, card};

impl Table<'_, '_> {
    pub(super) fn shop(&mut self, ui: &mut Ui, shop: &Shop) {
        let gold = self.run.hero.gold;
        if heading(
            ui,
            Icon::Store,
            "Shop",
            &format!("You have {gold} gold."),
            Some("Leave"),
        ) || self.is_entered(ui)
        {
            self.act(Action::Leave);
        }
        let width = card_width(
            ui,
            shop.cards.len(),
            if shop.potions.is_empty() {
                170.0
            } else {
                290.0
            },
        );
        centred_row(ui, shop.cards.len(), width, |ui| {
            for (index, offer) in (0..).zip(&shop.cards) {
                ui.allocate_ui_with_layout(
                    card::size(width) + vec2(0.0, 42.0),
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
                        let tag = price_tag(ui, offer, gold);
                        if !offer.sold && self.has_key(ui, index as usize, tag.shrink(4.0))
                            || shown.clicked()
                        {
                            self.act(Action::BuyCard { index });
                        }
                    },
                );
            }
        });
        let width = (ui.available_width() / 2.0 - 8.0).min(400.0).floor();
        centred_row(ui, 1 + shop.relic.iter().len(), width, |ui| {
            if let Some(offer) = shop.relic {
                self.relic_tile(ui, offer.ware, width, 56.0, |table, ui| {
                    table.buy(ui, "Buy", &offer, Action::BuyRelic)
                });
            }
            self.removal(ui, &shop.removal, width);
        });
        let across = shop.potions.len().clamp(1, 3);
        let width = ((ui.available_width() + 12.0) / across as f32 - 12.5)
            .min(263.0)
            .floor();
        centred_row(ui, across, width, |ui| {
            for (index, offer) in (0..).zip(&shop.potions) {
                self.potion_tile(ui, offer.ware, width, |table, ui| {
                    table.buy(ui, "Buy", offer, Action::BuyPotion { index })
                });
            }
        });
    }

    fn buy<T>(&mut self, ui: &mut Ui, verb: &str, offer: &ForSale<T>, action: Action) {
        if price_button(ui, verb, offer, self.is_legal(action)) {
            self.act(action);
        }
    }

    fn removal(&mut self, ui: &mut Ui, offer: &ForSale<()>, width: f32) {
        let can_remove = self
            .legal
            .iter()
            .any(|action| matches!(action, Action::Remove { .. }));
        tile(ui, width, |ui| {
            ui.add_sized(
                [56.0, 56.0],
                egui::Label::new(widgets::icon(Icon::Scissors).size(28.0).weak()),
            );
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.label(widgets::strong("Thin your deck"));
                ui.label("One card a visit.");
                if price_button(ui, "Remove a card", offer, can_remove) {
                    self.screen.browser = Some(Browser::Removal);
                }
            });
        });
    }
}

/// Returns whether it was clicked.
fn price_button<T>(ui: &mut Ui, verb: &str, offer: &ForSale<T>, is_legal: bool) -> bool {
    let text = if offer.sold {
        "Sold".into()
    } else {
        format!("{verb} for {} gold", offer.price)
    };
    ui.add_enabled_ui(is_legal, |ui| widgets::button(ui, Icon::Coins, &text))
        .inner
        .clicked()
}

fn price_tag<T>(ui: &mut Ui, offer: &ForSale<T>, gold: i32) -> egui::Rect {
    let palette = Palette::of(ui);
    let (text, colour) = match offer {
        ForSale { sold: true, .. } => ("Sold".into(), palette.muted),
        ForSale { price, .. } if *price > gold => {
            (format!("{price} gold, too dear"), palette.muted)
        }
        ForSale { price, .. } => (format!("{price} gold"), palette.gold),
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
