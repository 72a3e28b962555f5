//! The screens between fights.

use egui::{Align, Align2, CentralPanel, Frame, Layout, Sense, Ui, vec2};

use super::Table;
use super::piles::Browser;
use crate::engine::{Action, Ending, ForSale, Phase, RelicId, Reward, Shop};
use crate::table::words::counted;
use crate::ui::commands::Command;
use crate::ui::playtest::Move;
use crate::ui::theme::{self, BODY, Palette};
use crate::ui::widgets::{self, Icon, card};

/// The title, a line under it, and a button at the right. Returns whether that was clicked.
fn heading(ui: &mut Ui, symbol: Icon, title: &str, detail: &str, button: Option<&str>) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(
            widgets::icon(symbol)
                .size(22.0)
                .color(Palette::of(ui).accent),
        );
        ui.label(egui::RichText::new(title).font(theme::bold(20.0)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // Where cards are on offer, taking one is the main thing to do.
            let is_main = !matches!(symbol, Icon::Trophy | Icon::FlameKindling);
            button.is_some_and(|text| {
                if is_main {
                    widgets::primary(ui, None, text)
                } else {
                    ui.button(text)
                }
                .clicked()
            })
        })
        .inner
    });
    ui.weak(detail);
    ui.add_space(6.0);
    row.inner
}

/// The widest that `count` cards can be in one row, leaving `beneath` points under them.
fn card_width(ui: &Ui, count: usize, beneath: f32) -> f32 {
    let across = (ui.available_width() + 12.0) / count.max(1) as f32 - 12.5;
    across
        .min((ui.available_height() - beneath) / 1.4)
        .clamp(104.0, 200.0)
        .floor()
}

/// Lays out `count` things of one width in the middle, wrapping if they must.
fn centred_row(ui: &mut Ui, count: usize, width: f32, contents: impl FnOnce(&mut Ui)) {
    let spare = (ui.available_width() - count as f32 * (width + 12.0) + 12.0).max(0.0);
    ui.with_layout(
        Layout::left_to_right(Align::Min).with_main_wrap(true),
        |ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            ui.add_space((spare / 2.0).floor());
            contents(ui);
        },
    );
}

impl Table<'_, '_> {
    pub(super) fn room(&mut self, ui: &mut Ui) {
        CentralPanel::no_frame()
            .frame(Frame::new().inner_margin(vec2(20.0, 12.0)))
            .show(ui, |ui| match &self.run.phase {
                _ if let Some(choice) = self.run.choice() => {
                    ui.horizontal(|ui| self.prompt(ui, choice));
                    ui.add_space(ui.available_height() * 0.15);
                    self.candidates(ui, choice, 190.0);
                }
                Phase::Map | Phase::Combat => {
                    heading(
                        ui,
                        Icon::Map,
                        "Choose a room",
                        "The ringed rooms are open to you.",
                        None,
                    );
                    self.map(ui);
                }
                Phase::Reward(reward) => {
                    egui::ScrollArea::vertical().show(ui, |ui| self.reward(ui, reward));
                }
                Phase::Rest => self.rest(ui),
                Phase::Shop(shop) => {
                    egui::ScrollArea::vertical().show(ui, |ui| self.shop(ui, shop));
                }
                Phase::Treasure { relic, gold } => {
                    let detail = if relic.is_some() {
                        "It is yours.".into()
                    } else {
                        format!("No relic is left, so you find {gold} gold.")
                    };
                    if heading(ui, Icon::Gem, "Treasure", &detail, Some("Leave")) {
                        self.act(Action::Leave);
                    }
                    ui.add_space(ui.available_height() * 0.2);
                    relic.iter().for_each(|relic| {
                        centred_row(ui, 1, 420.0, |ui| {
                            self.relic_tile(ui, *relic, 420.0, 96.0, |_, _| {})
                        })
                    });
                }
                Phase::Over(ending) => self.summary(ui, *ending),
            });
    }

    fn relic_tile(
        &mut self,
        ui: &mut Ui,
        id: RelicId,
        width: f32,
        side: f32,
        under: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let relic = &self.game.content()[id];
        tile(ui, width, |ui| {
            self.relic(ui, id, side);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.add(egui::Label::new(widgets::strong(relic.label.name.as_str())).truncate());
                ui.add(egui::Label::new(self.game.content().relic_text(id)).wrap());
                under(self, ui);
            });
        });
    }

    fn reward(&mut self, ui: &mut Ui, reward: &Reward) {
        let choice = if reward.cards.is_empty() {
            "No card is on offer."
        } else {
            "Take one card, or none."
        };
        let skip = if reward.cards.is_empty() {
            "Go on"
        } else {
            "Skip the cards"
        };
        if heading(
            ui,
            Icon::Trophy,
            "The fight is won",
            &format!("You find {} gold. {choice}", reward.gold),
            Some(skip),
        ) {
            self.act(Action::Pick { index: None });
        }
        reward.relic.iter().for_each(|relic| {
            centred_row(ui, 1, 420.0, |ui| {
                self.relic_tile(ui, *relic, 420.0, 48.0, |_, _| {})
            })
        });
        let width = card_width(ui, reward.cards.len(), 24.0);
        ui.add_space(((ui.available_height() - card::size(width).y) * 0.3).max(6.0));
        centred_row(ui, reward.cards.len(), width, |ui| {
            for (index, offered) in (0..).zip(&reward.cards) {
                if card::show(
                    ui,
                    self.stage.gallery,
                    &self.game.face(offered.def),
                    width,
                    Sense::click(),
                )
                .clicked()
                {
                    self.act(Action::Pick { index: Some(index) });
                }
            }
        });
    }

    fn rest(&mut self, ui: &mut Ui) {
        let hero = &self.run.hero;
        let content = self.game.content();
        let heal = self
            .run
            .rest_heal(&self.game.rules)
            .min(hero.max_hp - hero.hp);
        let upgradable: Vec<_> = hero
            .deck
            .iter()
            .copied()
            .filter(|card| self.is_legal(Action::Upgrade { uid: card.uid }))
            .collect();
        let detail = if upgradable.is_empty() {
            "No card can be upgraded."
        } else {
            "Or upgrade a card instead: point at one to see what it becomes."
        };
        if heading(
            ui,
            Icon::FlameKindling,
            "A place to rest",
            detail,
            Some(&format!("Rest and heal {heal} HP")),
        ) {
            self.act(Action::Rest);
        }
        self.card_grid(ui, &upgradable, Sense::click(), |table, held, response| {
            let response = response.on_hover_ui(|ui| {
                ui.horizontal(|ui| {
                    for (at, def) in [Some(held.def), content[held.def].upgrade]
                        .into_iter()
                        .flatten()
                        .enumerate()
                    {
                        if at > 0 {
                            ui.label(widgets::icon(Icon::ArrowRight));
                        }
                        card::show(
                            ui,
                            table.stage.gallery,
                            &table.game.face(def),
                            148.0,
                            Sense::hover(),
                        );
                    }
                });
            });
            if response.clicked() {
                table.act(Action::Upgrade { uid: held.uid });
            }
        });
    }

    fn shop(&mut self, ui: &mut Ui, shop: &Shop) {
        let gold = self.run.hero.gold;
        if heading(
            ui,
            Icon::Store,
            "Shop",
            &format!("You have {gold} gold."),
            Some("Leave"),
        ) {
            self.act(Action::Leave);
        }
        let width = card_width(ui, shop.cards.len(), 170.0);
        centred_row(ui, shop.cards.len(), width, |ui| {
            for (index, offer) in (0..).zip(&shop.cards) {
                ui.allocate_ui_with_layout(
                    card::size(width) + vec2(0.0, 32.0),
                    Layout::top_down(Align::Center),
                    |ui| {
                        ui.set_opacity(if offer.sold { 0.3 } else { 1.0 });
                        if card::show(
                            ui,
                            self.stage.gallery,
                            &self.game.face(offer.ware.def),
                            width,
                            Sense::click(),
                        )
                        .clicked()
                        {
                            self.act(Action::BuyCard { index });
                        }
                        ui.set_opacity(1.0);
                        price_tag(ui, offer, gold);
                    },
                );
            }
        });
        ui.add_space(6.0);
        let width = (ui.available_width() / 2.0 - 8.0).min(400.0).floor();
        let can_buy_relic = self.is_legal(Action::BuyRelic);
        let can_remove = self
            .legal
            .iter()
            .any(|action| matches!(action, Action::Remove { .. }));
        let buy = |ui: &mut Ui, verb: &str, price: i32, sold: bool, is_legal: bool| {
            let text = if sold {
                "Sold".into()
            } else {
                format!("{verb} for {price} gold")
            };
            ui.add_enabled_ui(is_legal, |ui| widgets::button(ui, Icon::Coins, &text))
                .inner
                .clicked()
        };
        centred_row(ui, 1 + shop.relic.iter().len(), width, |ui| {
            if let Some(offer) = shop.relic {
                self.relic_tile(ui, offer.ware, width, 56.0, |table, ui| {
                    if buy(ui, "Buy", offer.price, offer.sold, can_buy_relic) {
                        table.act(Action::BuyRelic);
                    }
                });
            }
            tile(ui, width, |ui| {
                ui.add_sized(
                    [56.0, 56.0],
                    egui::Label::new(widgets::icon(Icon::Scissors).size(28.0).weak()),
                );
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    ui.label(widgets::strong("Thin your deck"));
                    ui.label("One card a visit.");
                    if buy(
                        ui,
                        "Remove a card",
                        shop.removal.price,
                        shop.removal.sold,
                        can_remove,
                    ) {
                        self.screen.browser = Some(Browser::Removal);
                    }
                });
            });
        });
    }

    fn summary(&mut self, ui: &mut Ui, ending: Ending) {
        let run = self.run;
        let foe = run
            .encounter
            .filter(|_| run.fight.is_some())
            .map(|id| format!(", against {}", self.game.content()[id].label.name))
            .unwrap_or_default();
        let (symbol, title, how) = match ending {
            Ending::Victory => (
                Icon::Crown,
                "Victory",
                format!("You won with {} HP left{foe}", run.hero.hp),
            ),
            Ending::Defeat => (
                Icon::Skull,
                "Defeat",
                format!("You fell on floor {}{foe}", run.floor()),
            ),
            Ending::Stall(_) => (
                Icon::TimerOff,
                "Stalled",
                format!(
                    "On floor {}{foe}, the run was {}",
                    run.floor(),
                    run.why_stalled.as_deref().unwrap_or_default()
                ),
            ),
        };
        let turns = counted(run.turns as usize, "turn");
        let relics = counted(run.hero.relics.len(), "relic");
        let detail = format!(
            "{how}. {} HP lost in {turns}; {relics} and this deck:",
            run.hp_lost
        );
        if heading(ui, symbol, title, &detail, Some("Start another run")) {
            self.asked = Some(Move::Run(Command::PlayAnew));
        }
        self.card_grid(ui, &run.hero.deck, Sense::hover(), |_, _, _| {});
    }
}

fn tile(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui);
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        Frame::new()
            .fill(palette.panel)
            .stroke((1.0, palette.line))
            .corner_radius(10)
            .inner_margin(12)
            .show(ui, |ui| {
                ui.set_width(width - 26.0);
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = 12.0;
                    contents(ui);
                });
            });
    });
}

fn price_tag<T>(ui: &mut Ui, offer: &ForSale<T>, gold: i32) {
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
}
