//! The screens between fights.

use egui::{Align, CentralPanel, Frame, Layout, Sense, Ui, Vec2, vec2};

use super::Table;
use super::menus::reading_column;
use crate::engine::say;
use crate::engine::{Action, Ending, Phase, RelicId, Reward};
use crate::view::Move;
use crate::view::is_narrow;
use crate::view::theme::{self, Palette};
use crate::view::widgets::touch;
use crate::view::widgets::{self, Icon, card};

/// The title, a line under it, and a button at the right. Returns whether that was clicked.
pub(super) fn heading(
    ui: &mut Ui,
    symbol: Icon,
    title: &str,
    detail: &str,
    button: Option<&str>,
) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(
            widgets::icon(symbol)
                .size(22.0)
                .color(Palette::of(ui).accent),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // Where cards are on offer, taking one is the main thing to do.
            let is_main = !matches!(symbol, Icon::Trophy | Icon::FlameKindling);
            let is_clicked = button.is_some_and(|text| {
                if is_main {
                    widgets::primary(ui, None, text)
                } else {
                    ui.button(text)
                }
                .clicked()
            });
            let title = egui::RichText::new(title).font(theme::bold(20.0));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(title).truncate())
            });
            is_clicked
        })
        .inner
    });
    if !detail.is_empty() {
        ui.weak(detail);
    }
    ui.add_space(6.0);
    row.inner
}

/// The widest that `count` cards can be in one row, leaving `beneath` points under them.
pub(super) fn card_width(ui: &Ui, count: usize, beneath: f32) -> f32 {
    let across = |count: usize| (ui.available_width() + 12.0) / count.max(1) as f32 - 12.5;
    if is_narrow(ui) {
        return across(count.clamp(2, 3)).floor();
    }
    across(count)
        .min((ui.available_height() - beneath) / 1.4)
        .clamp(104.0, 250.0)
        .floor()
}

/// The width of each of `count` tiles, which on a phone stand under each other.
pub(super) fn tile_width(ui: &Ui, count: usize, most: f32) -> f32 {
    if is_narrow(ui) {
        ui.available_width() - 1.0
    } else {
        ((ui.available_width() + 12.0) / count.max(1) as f32 - 12.5).min(most)
    }
    .floor()
}

/// Lays out `count` things of one width in the middle, wrapping if they must.
pub(super) fn centred_row(ui: &mut Ui, count: usize, width: f32, contents: impl FnOnce(&mut Ui)) {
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
            .frame(Frame::new().inner_margin(vec2(if is_narrow(ui) { 10.0 } else { 20.0 }, 12.0)))
            .show(ui, |ui| match &self.run.phase {
                _ if let Some(choice) = self.run.choice() => {
                    ui.horizontal(|ui| self.prompt(ui, choice));
                    ui.add_space(
                        ui.available_height()
                            * if choice.cards().is_empty() {
                                0.06
                            } else {
                                0.15
                            },
                    );
                    self.candidates(ui, choice, 190.0);
                }
                Phase::Map | Phase::Combat => {
                    let act = &self.game.content()[self.run.act].label.name;
                    let hint = say!(self, "The ringed rooms are open to you.");
                    let detail = if act.is_empty() {
                        hint
                    } else {
                        format!("{act}. {hint}")
                    };
                    heading(ui, Icon::Map, &say!(self, "Choose a room"), &detail, None);
                    self.map(ui);
                }
                Phase::Reward(reward) => {
                    egui::ScrollArea::vertical().show(ui, |ui| self.reward(ui, reward));
                }
                Phase::Rest => self.rest(ui),
                Phase::Event(visit) => self.event(ui, visit),
                Phase::Shop(shop) => {
                    egui::ScrollArea::vertical().show(ui, |ui| self.shop(ui, shop));
                }
                Phase::Treasure { relic, gold } => self.treasure(ui, *relic, *gold),
                Phase::Over(ending) => self.summary(ui, *ending),
            });
    }

    pub(super) fn relic_tile(
        &mut self,
        ui: &mut Ui,
        id: RelicId,
        width: f32,
        side: f32,
        under: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let relic = &self.game.content()[id];
        tile(ui, self.tile_size(ui, width), |ui| {
            self.relic(ui, id, side);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.add(egui::Label::new(widgets::strong(relic.label.name.as_str())).truncate());
                ui.add(egui::Label::new(self.game.content().relic_text(id)).wrap());
                under(self, ui);
            });
        });
    }

    fn treasure(&mut self, ui: &mut Ui, relic: Option<RelicId>, gold: i32) {
        let detail = match relic {
            Some(_) => say!(self, "It is yours."),
            None => say!(self, "No relic is left, so you find {1} gold.", gold),
        };
        let [title, leave] = [say!(self, "Treasure"), say!(self, "Leave")];
        if heading(ui, Icon::Gem, &title, &detail, Some(&leave)) || self.is_entered(ui) {
            self.act(Action::Leave);
        }
        ui.add_space(ui.available_height() * 0.2);
        if let Some(relic) = relic {
            let width = tile_width(ui, 1, 420.0);
            centred_row(ui, 1, width, |ui| {
                self.relic_tile(ui, relic, width, 96.0, |_, _| {})
            });
        } else {
            let colour = Palette::of(ui).gold;
            let amount = egui::RichText::new(say!(self, "{1} gold", gold));
            ui.vertical_centered(|ui| {
                ui.label(widgets::icon(Icon::Coins).size(96.0).color(colour));
                ui.label(amount.font(theme::bold(20.0)).color(colour));
            });
        }
    }

    fn reward(&mut self, ui: &mut Ui, reward: &Reward) {
        let (detail, skip) = if reward.cards.is_empty() {
            (
                say!(self, "You find {1} gold. No card is on offer.", reward.gold),
                say!(self, "Go on"),
            )
        } else {
            (
                say!(
                    self,
                    "You find {1} gold. Take one card, or none.",
                    reward.gold
                ),
                say!(self, "Skip the cards"),
            )
        };
        if heading(
            ui,
            Icon::Trophy,
            &say!(self, "The fight is won"),
            &detail,
            Some(&skip),
        ) || self.is_entered(ui)
        {
            self.act(Action::Pick { index: None });
        }
        let found = reward.relic.iter().len() + reward.potion.iter().len();
        let width = tile_width(ui, found, 420.0);
        centred_row(ui, found, width, |ui| {
            if let Some(relic) = reward.relic {
                self.relic_tile(ui, relic, width, 48.0, |_, _| {});
            }
            if let Some(potion) = reward.potion {
                self.potion_tile(ui, potion, width, |table, ui| match reward.potion_waits {
                    false => {
                        ui.weak(say!(table, "It is yours."));
                    }
                    true if !table.is_legal(Action::TakePotion) => {
                        ui.colored_label(
                            Palette::of(ui).warning,
                            say!(table, "No slot is free. Discard a potion to take it."),
                        );
                    }
                    true if widgets::button(ui, Icon::FlaskRound, &say!(table, "Take it"))
                        .clicked() =>
                    {
                        table.act(Action::TakePotion)
                    }
                    true => {}
                });
            }
        });
        reading_column(ui, |ui| self.options(ui, reward.cards.len() as u32));
        let width = card_width(ui, reward.cards.len(), 24.0);
        ui.add_space(((ui.available_height() - card::size(width).y) * 0.3).max(6.0));
        centred_row(ui, reward.cards.len(), width, |ui| {
            for (index, offered) in (0..).zip(&reward.cards) {
                let shown = card::show(
                    ui,
                    self.stage.gallery,
                    &self.game.face(offered.def),
                    width,
                    Sense::click(),
                );
                if self.has_key(ui, index as usize, shown.rect) || touch::is_chosen(&shown) {
                    self.act(Action::Pick { index: Some(index) });
                }
            }
        });
    }

    fn rest(&mut self, ui: &mut Ui) {
        let hero = &self.run.hero;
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
        let can_heal = self.is_legal(Action::Rest);
        let detail = match (upgradable.is_empty(), can_heal) {
            (true, _) => say!(self, "No card can be upgraded."),
            (false, true) => say!(
                self,
                "Or upgrade a card instead: point at one to see what it becomes."
            ),
            (false, false) => {
                say!(
                    self,
                    "You cannot rest. Point at a card to see what an upgrade makes of it."
                )
            }
        };
        let main = [
            (Action::Rest, say!(self, "Rest and heal {1} HP", heal)),
            (Action::Leave, say!(self, "Go on")),
        ];
        let main = main.into_iter().find(|(action, _)| self.is_legal(*action));
        let is_asked = heading(
            ui,
            Icon::FlameKindling,
            &say!(self, "A place to rest"),
            &detail,
            main.as_ref().map(|(_, text)| text.as_str()),
        ) || self.is_entered(ui);
        if is_asked && let Some((action, _)) = main {
            self.act(action);
        }
        self.options(ui, 0);
        self.card_grid(ui, &upgradable, Sense::click(), |table, held, response| {
            touch::explain(&response, |ui| {
                ui.horizontal(|ui| {
                    let faces = [
                        Some(table.game.face_of(hero, held)),
                        table.game.upgraded_face(hero, held),
                    ];
                    for (at, face) in faces.into_iter().flatten().enumerate() {
                        if at > 0 {
                            ui.label(widgets::icon(Icon::ArrowRight));
                        }
                        card::show(ui, table.stage.gallery, &face, 148.0, Sense::hover());
                    }
                });
            });
            if touch::is_chosen(&response) {
                table.act(Action::Upgrade { uid: held.uid });
            }
        });
    }

    fn summary(&mut self, ui: &mut Ui, ending: Ending) {
        let run = self.run;
        let foe = run.encounter.filter(|_| run.fight.is_some());
        let foe = foe.map(|id| &self.game.content()[id].label.name);
        let (symbol, title, how) = match (ending, foe) {
            (Ending::Victory, _) => (
                Icon::Crown,
                say!(self, "Victory"),
                say!(self, "You won with {1} HP left.", run.hero.hp),
            ),
            (Ending::Defeat, Some(foe)) => (
                Icon::Skull,
                say!(self, "Defeat"),
                say!(
                    self,
                    "You fell on floor {1}, against {2}.",
                    run.floor(),
                    foe
                ),
            ),
            (Ending::Defeat, None) => (
                Icon::Skull,
                say!(self, "Defeat"),
                say!(self, "You fell on floor {1}.", run.floor()),
            ),
            (Ending::Stall(_), _) => {
                let why = run.why_stalled.as_deref().unwrap_or_default();
                (
                    Icon::TimerOff,
                    say!(self, "Stalled"),
                    format!("On floor {}, the run was {why}.", run.floor()),
                )
            }
        };
        let tally = say!(
            self,
            "{1} HP lost in {2} {2:turn|turns}; {3} {3:relic|relics} and this deck:",
            run.hp_lost,
            run.turns,
            run.hero.relics.len()
        );
        if heading(
            ui,
            symbol,
            &title,
            &format!("{how} {tally}"),
            Some(&self.stage.anew),
        ) || self.is_entered(ui)
        {
            self.asked = Some(Move::PlayAnew);
        }
        self.card_grid(ui, &run.hero.deck, Sense::hover(), |_, _, _| {});
    }
}

impl Table<'_, '_> {
    /// A shop has many side by side, which look best if all have room for two lines and a button.
    pub(super) fn tile_size(&self, ui: &Ui, width: f32) -> Vec2 {
        let is_a_row = matches!(self.run.phase, Phase::Shop(_)) && !is_narrow(ui);
        vec2(width, if is_a_row { 88.0 } else { 0.0 })
    }
}

pub(super) fn tile(ui: &mut Ui, size: Vec2, contents: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui);
    ui.allocate_ui_with_layout(vec2(size.x, 0.0), Layout::top_down(Align::Min), |ui| {
        Frame::new()
            .fill(palette.panel)
            .stroke((1.0, palette.line))
            .corner_radius(10)
            .inner_margin(12)
            .show(ui, |ui| {
                ui.set_width(size.x - 26.0);
                ui.set_min_height(size.y);
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = 12.0;
                    contents(ui);
                });
            });
    });
}
