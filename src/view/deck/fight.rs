//! The fight: who stands where, and how a card gets from the hand to its target.

use egui::{Align, CentralPanel, Frame, Key, Layout, Modifiers, Panel, Rect, Ui, vec2};

use super::belongings::resource_fact;
use super::piles::Browser;
use super::{Table, has_keys};
use crate::engine::say;
use crate::engine::{
    Action, Aim, Card, Choice, Ending, Fight, FightSide, FighterId, Intent, ResourceId,
};
use crate::view::parts::{DIGITS, is_narrow};
use crate::view::theme::{self, Palette};
use crate::view::widgets::{self, Icon, card};

const NARROWEST_FIGHTER: f32 = 108.0;

/// Where things were drawn, for the hand to aim at.
pub struct Arena {
    pub rect: Rect,
    pub pointed_at: Option<FighterId>,
}

impl Table<'_, '_> {
    pub(super) fn fight(&mut self, ui: &mut Ui, fight: &Fight) {
        let palette = Palette::of(ui);
        let intents = fight.intents(self.game.content());
        let card_width = (ui.available_height() * 0.245).clamp(112.0, 168.0).floor();
        let height = if is_narrow(ui) {
            (ui.available_height() * 0.6).round()
        } else {
            card::size(card_width).y.max(176.0) + 62.0
        };
        // The hand is drawn last, so that its text can follow the enemy pointed at.
        let bottom = Panel::bottom("hand").resizable(false).exact_size(height);
        let hand_room = bottom
            .frame(
                Frame::new()
                    .fill(palette.panel)
                    .inner_margin(vec2(10.0, 6.0)),
            )
            .show(ui, |ui| {
                // The state is already past the enemies' turn, and would give away how it ends.
                match self.run.choice() {
                    _ if self.stage.busy => {
                        ui.horizontal(|_| {});
                    }
                    Some(choice) => {
                        ui.horizontal(|ui| self.prompt(ui, choice));
                    }
                    None => self.controls(ui, fight, &intents),
                }
                ui.allocate_space(ui.available_size()).1
            });
        let mut hand_ui = ui.new_child(egui::UiBuilder::new().max_rect(hand_room.inner));
        hand_ui.set_clip_rect(hand_room.response.rect);
        self.stage.log_panel(ui);
        let arena = CentralPanel::no_frame()
            .show(ui, |ui| self.arena(ui, fight, &intents))
            .inner;
        match fight.counters.ending {
            _ if self.stage.busy => {
                let hint = if has_keys(ui) {
                    say!(self, "Space skips to your turn.")
                } else {
                    String::new()
                };
                notice(&mut hand_ui, &say!(self, "The enemies act"), &hint, |_| {})
            }
            Some(ending) => self.ending(&mut hand_ui, fight, ending),
            None if let Some(choice) = self.run.choice().filter(|_| self.is_aiming()) => {
                let question = choice.question(self.game.content());
                notice(
                    &mut hand_ui,
                    &question,
                    &say!(self, "Click it, or press its number."),
                    |_| {},
                )
            }
            None if let Some(choice) = self.run.choice() => {
                self.candidates(&mut hand_ui, choice, card_width)
            }
            None => self.hand(&mut hand_ui, fight, card_width, &arena),
        }
        if self.stage.keyboard
            && !self.stage.busy
            && self.screen.browser.is_none()
            && fight.counters.ending.is_none()
            && (self.run.choice().is_none() || self.is_aiming())
        {
            self.keys(ui, fight);
        }
    }

    fn controls(&mut self, ui: &mut Ui, fight: &Fight, intents: &[Intent]) {
        let from_the_right = Layout::right_to_left(Align::Center);
        if is_narrow(ui) {
            ui.horizontal(|ui| {
                self.resources(ui, fight);
                ui.with_layout(from_the_right, |ui| self.end_turn_button(ui, fight));
            });
            ui.horizontal(|ui| {
                self.pile_buttons(ui, fight, false);
                ui.with_layout(from_the_right, |ui| self.threat(ui, fight, intents));
            });
            return;
        }
        let resources = fight.own_resources(self.game.content()).count();
        let roomy = ui.available_width() > 820.0 + 110.0 * resources as f32;
        ui.horizontal(|ui| {
            self.resources(ui, fight);
            self.pile_buttons(ui, fight, roomy);
            ui.with_layout(from_the_right, |ui| {
                self.end_turn_button(ui, fight);
                ui.weak(say!(self, "Turn {1}", fight.counters.turn));
                ui.add_space(6.0);
                self.threat(ui, fight, intents);
            });
        });
    }

    fn resources(&self, ui: &mut Ui, fight: &Fight) {
        let accent = Palette::of(ui).accent;
        let content = self.game.content();
        let noun = content.resource_noun(ResourceId::default());
        let energy = format!(
            "{}/{} {noun:.16}",
            fight.counters.energy, fight.counters.max_energy
        );
        Frame::new()
            .fill(accent.gamma_multiply(0.15))
            .corner_radius(13)
            .inner_margin(vec2(10.0, 0.0))
            .show(ui, |ui| widgets::fact(ui, Icon::Zap, &energy, accent));
        for (resource, amount) in fight.own_resources(content).take(4) {
            resource_fact(ui, content, resource, amount);
        }
    }

    fn pile_buttons(&mut self, ui: &mut Ui, fight: &Fight, roomy: bool) {
        let piles = [
            (
                Icon::Layers2,
                say!(self, "Draw"),
                fight.draw_count(),
                Browser::Draw,
            ),
            (
                Icon::Recycle,
                say!(self, "Discard"),
                fight.discard_pile().len(),
                Browser::Discard,
            ),
            (
                Icon::FlameKindling,
                say!(self, "Exhausted"),
                fight.exhaust_pile().len(),
                Browser::Exhausted,
            ),
            (
                Icon::Bookmark,
                say!(self, "Aside"),
                fight.set_aside().len(),
                Browser::Aside,
            ),
        ];
        for (symbol, name, count, browser) in piles {
            if count == 0 && browser == Browser::Aside {
                continue;
            }
            let button = if roomy {
                widgets::button(ui, symbol, &format!("{name} {count}"))
            } else {
                widgets::button(ui, symbol, &count.to_string()).on_hover_text(name)
            };
            if button.clicked() {
                self.screen.browser = Some(browser);
            }
        }
    }

    fn end_turn_button(&mut self, ui: &mut Ui, fight: &Fight) {
        let text = say!(self, "End turn");
        let button = |ui: &mut Ui| widgets::primary(ui, Some(Icon::SkipForward), &text);
        let end = ui
            .add_enabled_ui(fight.counters.ending.is_none(), button)
            .inner;
        if end.on_hover_text(format!("{text} (E)")).clicked() {
            self.act(Action::EndTurn);
        }
    }

    fn threat(&self, ui: &mut Ui, fight: &Fight, intents: &[Intent]) {
        let palette = Palette::of(ui);
        let incoming = Intent::total(intents);
        let through: i64 = intents.iter().map(|intent| intent.gets_through).sum();
        let (symbol, text, colour) = match (incoming, through) {
            _ if fight.counters.ending.is_some() => return,
            _ if !fight.shows_intents(self.game.content()) => (
                Icon::EyeOff,
                say!(self, "Intents are hidden"),
                palette.muted,
            ),
            (0, _) if intents.iter().any(|intent| intent.other_target.is_some()) => (
                Icon::ShieldCheck,
                say!(self, "Your allies take the hits"),
                palette.muted,
            ),
            (0, _) => (
                Icon::ShieldCheck,
                say!(self, "No attack incoming"),
                palette.muted,
            ),
            (_, 0) => (
                Icon::ShieldCheck,
                say!(self, "{1} incoming, all blocked", incoming),
                palette.good,
            ),
            _ if through == incoming => (
                Icon::Sword,
                say!(self, "{1} incoming", incoming),
                palette.error,
            ),
            _ => (
                Icon::Sword,
                say!(self, "{1} incoming, {2} gets through", incoming, through),
                palette.error,
            ),
        };
        widgets::fact(ui, symbol, &text, colour);
    }

    /// Those on show of one side, each with its index. The fallen keep their places until the room
    /// is needed.
    fn line_up(&self, fight: &Fight, side: FightSide) -> Vec<(FighterId, u32)> {
        let hp = |who| {
            if self.stage.busy {
                self.screen.scene.vitals(who).map(|vitals| vitals.hp)
            } else {
                Some(fight[who].hp)
            }
        };
        let arrived = fight
            .fighters()
            .skip(1)
            .filter(|who| fight[*who].side == side)
            .zip(0..)
            .filter(|(who, _)| hp(*who).is_some());
        let is_crowded = arrived.clone().count() > 5 || fight.allies().next().is_some();
        let mut shown: Vec<_> = arrived
            .filter(|(who, _)| !is_crowded || hp(*who) > Some(0) || fight[*who].is_down())
            .collect();
        shown.sort_by_key(|(who, _)| !fight[*who].is_ahead);
        shown
    }

    /// The side at which the player is to point, for a card or for a choice.
    pub(super) fn side_aimed_at(&self) -> Option<FightSide> {
        self.screen
            .picked
            .map(|_| FightSide::Enemies)
            .or(self.run.choice().and_then(Choice::side))
    }

    fn is_aiming(&self) -> bool {
        self.side_aimed_at().is_some()
    }

    fn aim_at(&mut self, index: u32) {
        match self.screen.picked {
            Some(uid) => self.act(Action::Play {
                uid,
                target: Some(index),
            }),
            None => self.act(Action::Select {
                answer: Some(index),
            }),
        }
    }

    fn arena(&mut self, ui: &mut Ui, fight: &Fight, intents: &[Intent]) -> Arena {
        let mut arena = Arena {
            rect: ui.max_rect(),
            pointed_at: None,
        };
        let allies = self.line_up(fight, FightSide::Player);
        let enemies = self.line_up(fight, FightSide::Enemies);
        let ally_intents = fight.ally_intents(self.game.content());
        let places = (1 + allies.len() + enemies.len()) as f32;
        let narrowest = if is_narrow(ui) { 0.6 } else { 1.0 } * NARROWEST_FIGHTER;
        let width = ((arena.rect.width() - 44.0) / places)
            .clamp(narrowest, 200.0)
            .floor();
        egui::ScrollArea::horizontal()
            .auto_shrink(false)
            .show(ui, |ui| {
                let spare = (arena.rect.width() - width * places).max(30.0);
                let (_, line) =
                    ui.allocate_space(vec2(width * places + spare - 1.0, ui.available_height()));
                let gap = (spare * 0.45).min(260.0);
                let place = |index: usize, gap: f32| {
                    Rect::from_min_size(
                        line.min
                            + vec2(
                                (spare - (spare * 0.45).min(260.0)) / 2.0
                                    + gap
                                    + width * index as f32,
                                0.0,
                            ),
                        vec2(width, line.height()),
                    )
                };
                self.fighter(ui, fight, FighterId::PLAYER, place(0, 0.0), None);
                // The front of each side is nearest to the other.
                let ours = (1..).zip(&allies).map(|(key, ally)| {
                    (
                        key,
                        ally,
                        place(allies.len() + 1 - key, 0.0),
                        &ally_intents[..],
                    )
                });
                let theirs = (1..)
                    .zip(&enemies)
                    .map(|(key, enemy)| (key, enemy, place(allies.len() + key, gap), intents));
                for (key, &(who, index), place, intents) in ours.chain(theirs) {
                    let response =
                        self.fighter(ui, fight, who, place, Some((&intents[index as usize], key)));
                    self.edit_on_right_click(
                        &response,
                        "enemies",
                        &self.game.content()[fight[who].def].label,
                    );
                    let side = fight[who].side;
                    if side == FightSide::Enemies
                        && fight[who].is_alive()
                        && response.contains_pointer()
                    {
                        arena.pointed_at = Some(who);
                    }
                    if self.side_aimed_at() == Some(side) && response.clicked() {
                        self.aim_at(index);
                    }
                }
            });
        arena
    }

    pub(super) fn needs_aiming(&self, fight: &Fight, card: Card) -> bool {
        let content = self.game.content();
        self.can_play(card)
            && content[card.def].aim == Aim::Enemy
            && fight.living_enemies().count() > 1
    }

    /// Plays it, or picks it up if it needs aiming. One that cannot be played is tried, so that the
    /// refusal says why.
    pub(super) fn choose_card(&mut self, fight: &Fight, card: Card) {
        if self.needs_aiming(fight, card) {
            self.screen.picked = Some(card.uid).filter(|uid| self.screen.picked != Some(*uid));
        } else {
            self.act(Action::Play {
                uid: card.uid,
                target: None,
            });
        }
    }

    fn keys(&mut self, ui: &Ui, fight: &Fight) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        match (DIGITS.into_iter().position(pressed), self.screen.picked) {
            (Some(nth), _) if let Some(side) = self.side_aimed_at() => {
                match self.line_up(fight, side).get(nth) {
                    Some(&(who, index)) if fight[who].is_alive() => self.aim_at(index),
                    _ => return,
                }
            }
            (Some(slot), None) if let Some(card) = fight.hand().get(slot) => {
                self.choose_card(fight, *card)
            }
            _ if pressed(Key::E) => self.act(Action::EndTurn),
            (_, Some(_))
                if pressed(Key::Escape) || ui.input(|input| input.pointer.secondary_clicked()) =>
            {
                self.screen.picked = None
            }
            _ => return,
        }
        ui.ctx().request_repaint();
    }

    fn ending(&mut self, ui: &mut Ui, fight: &Fight, ending: Ending) {
        let counters = &fight.counters;
        let tally = say!(
            self,
            "{1} HP lost in {2} {2:turn|turns}",
            counters.hp_lost,
            counters.turn
        );
        let (title, detail) = match ending {
            Ending::Victory => (say!(self, "Victory"), tally),
            Ending::Defeat => (say!(self, "Defeat"), tally),
            Ending::Stall(_) => {
                let why = self.run.why_stalled.as_deref().unwrap_or_default();
                (say!(self, "Stalled"), format!("The fight was {why}."))
            }
        };
        notice(ui, &title, &detail, |ui| {
            self.asked = self.stage.play_anew(ui).or(self.asked.take());
        });
    }
}

/// Words in the place of the hand.
pub fn notice(ui: &mut Ui, title: &str, detail: &str, more: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() / 2.0 - 48.0);
        ui.label(egui::RichText::new(title).font(theme::bold(22.0)));
        ui.weak(detail);
        ui.add_space(4.0);
        more(ui);
    });
}
