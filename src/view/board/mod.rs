//! The board game's table.

mod details;
mod hand;
mod picking;
mod squares;

use egui::{CentralPanel, Frame, Key, Panel, Ui, vec2};
use picking::Pick;

use super::parts::{question, steps};
use super::{Move, Stage, View};
use crate::board::action::{Action, Ending, Event, Phase};
use crate::board::content::Content;
use crate::board::duel::Duel;
use crate::board::squares::Square;
use crate::board::{BoardGame, log};
use crate::engine::Keyword;
use crate::game::Side;
use crate::table::words::{counted, label};
use crate::view::theme::Palette;
use crate::view::widgets::floaters::{FloaterKind, Floaters};
use crate::view::widgets::{self, Icon};

#[derive(Default)]
pub struct Screen {
    pick: Option<Pick>,
    /// Whether a piece from the hand goes in a box.
    boxing: bool,
    /// The attacks and the move of the last action.
    traces: Vec<([Square; 2], bool)>,
    floaters: Floaters<Square>,
}

/// The board game at work on the screen for one frame.
struct Table<'a, 'b> {
    content: &'a Content,
    /// This is the duel as `viewer` sees it.
    duel: &'a Duel,
    viewer: Side,
    screen: &'a mut Screen,
    stage: &'a mut Stage<'b>,
    asked: Option<Move<BoardGame>>,
}

impl View for BoardGame {
    type Screen = Screen;

    fn anticipate(&self, screen: &mut Screen, duel: &Duel, action: &Action) -> bool {
        // After a slip, what was picked up is still in hand.
        if duel.check(&self.content, action).is_err() {
            return false;
        }
        screen.traces.clear();
        screen.pick = match *action {
            Action::Connect { trigger, .. } | Action::Point { trigger, .. } => {
                screen.pick.map(|_| Pick::Piece(trigger.piece))
            }
            Action::Order { .. } | Action::Switch { .. } => screen.pick,
            _ => None,
        };
        false
    }

    fn witness(&self, screen: &mut Screen, event: &Event, now: f64) -> bool {
        let (square, text, mood) = match *event {
            Event::Attacks { piece, target } => {
                screen.traces.push(([piece.square, target.square], true));
                return false;
            }
            Event::Moved { piece, from } => {
                screen.traces.push(([from, piece.square], false));
                return false;
            }
            Event::Life { side, change, .. } => (
                Square::seat(side),
                format!("{change:+}").replace('-', "−"),
                if change < 0 {
                    FloaterKind::Hurt
                } else {
                    FloaterKind::Healed
                },
            ),
            Event::Destroyed { piece } => (piece.square, "Destroyed".into(), FloaterKind::Changed),
            Event::Cast {
                card,
                at: Some(piece),
                ..
            } => (
                piece.square,
                self.content[card].label.name.to_string(),
                FloaterKind::Changed,
            ),
            Event::Reflected { by } => (by.square, "Reflected".into(), FloaterKind::Shielded),
            _ => return false,
        };
        screen.floaters.add(square, text, mood, now);
        false
    }

    fn show(
        &self,
        ui: &mut Ui,
        screen: &mut Screen,
        duel: &Duel,
        stage: &mut Stage,
    ) -> Option<Move<Self>> {
        let palette = Palette::of(ui);
        let viewer = stage.person.unwrap_or(duel.side_to_act());
        let duel = &duel.seen_by(&self.content, viewer);
        let mut table = Table {
            content: &self.content,
            duel,
            viewer,
            screen,
            stage,
            asked: None,
        };
        table.stage.log_panel(ui);
        let strip = |fill, margin| Frame::new().fill(fill).inner_margin(vec2(12.0, margin));
        Panel::bottom("prompt")
            .resizable(false)
            .exact_size(62.0)
            .frame(strip(palette.panel, 8.0))
            .show(ui, |ui| table.prompt(ui));
        let width = (ui.available_width() * 0.28).clamp(236.0, 300.0).round();
        Panel::left("hand")
            .resizable(false)
            .exact_size(width)
            .frame(strip(palette.panel, 8.0))
            .show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| match table.inspected() {
                        Some(piece) => table.details(ui, piece),
                        None => table.hand(ui),
                    });
            });
        Panel::top("course")
            .frame(strip(palette.canvas, 4.0))
            .show(ui, |ui| ui.horizontal(|ui| table.course(ui)));
        CentralPanel::no_frame().show(ui, |ui| table.board(ui));
        if table.stage.keyboard && ui.input(|input| input.key_pressed(Key::Escape)) {
            table.screen.pick = None;
        }
        table.asked
    }
}

impl Table<'_, '_> {
    fn act(&mut self, action: Action) {
        self.asked = Some(Move::Act(action));
    }

    /// Whether the viewer is a person who has something to decide.
    fn is_deciding(&self) -> bool {
        self.stage.awaits_a_person() && self.duel.ending.is_none()
    }

    fn allows(&self, action: &Action) -> bool {
        self.is_deciding() && self.duel.check(self.content, action).is_ok()
    }

    fn course(&self, ui: &mut Ui) {
        if ui.available_width() > 640.0 {
            widgets::fact(
                ui,
                Icon::RefreshCw,
                &format!(
                    "Turn {}, {}",
                    self.duel.turn(),
                    log::colour(self.duel.side())
                ),
                Palette::of(ui).text,
            );
        }
        let names: Vec<_> = Phase::NAMES.iter().map(|name| label(name)).collect();
        let now = self
            .duel
            .ending
            .is_none()
            .then_some(self.duel.phase as usize);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            steps(ui, &names, now)
        });
    }

    fn prompt(&mut self, ui: &mut Ui) {
        let duel = self.duel;
        if let Some(ending) = duel.ending {
            let lives = duel.players.each_ref().map(|player| player.life);
            let detail = format!(
                "After {}. White has {} life, and Black {}.",
                counted(duel.turn() as usize, "turn"),
                lives[0],
                lives[1]
            );
            let title = if matches!(ending, Ending::Won(_) | Ending::Draw) {
                String::new()
            } else {
                "Stalled. ".into()
            } + &log::ending(self.content, ending);
            return question(ui, &title, &detail, |ui| {
                self.asked = self.stage.play_anew(ui)
            });
        }
        let (task, advice, next) = match duel.phase {
            Phase::Defence => (
                "set your blocks",
                "Click a piece, and then the attacker that it is to block.",
                "To battle",
            ),
            Phase::Movement => (
                "move your pieces",
                "Click a piece, and then where it goes.",
                "Done moving",
            ),
            Phase::Wiring => (
                "change your triggers",
                "Click a piece to connect its open triggers, or the lid of its box.",
                "Done wiring",
            ),
            Phase::Firing => (
                "fire your triggers",
                "Click a piece to fire its triggers, open its box or handle its equipment.",
                "End the turn",
            ),
            _ => (
                "play cards and set attacks",
                "Click a card and then a square, or a piece and then its target.",
                if duel.attacks.is_empty() {
                    "No attack"
                } else {
                    "Attack"
                },
            ),
        };
        let who = log::colour(duel.side_to_act());
        let (title, advice) = if self.is_deciding() {
            (
                format!("{who}: {task}"),
                self.advice().unwrap_or_else(|| advice.into()),
            )
        } else {
            (
                format!("{who} is in the {} phase", duel.phase.name()),
                String::new(),
            )
        };
        question(ui, &title, &advice, |ui| {
            if !self.is_deciding() {
                self.asked = self.stage.while_the_bot_acts(ui);
            } else if widgets::primary(ui, Some(Icon::SkipForward), next)
                .on_hover_text("End this phase (E)")
                .clicked()
                || self.stage.pressed(ui, Key::E)
            {
                self.act(Action::Next);
            }
        });
    }
}
