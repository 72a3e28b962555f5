//! The line game's table.

mod cards;
mod prompt;

use egui::{CentralPanel, Frame, Panel, Ui, vec2};

use super::{Move, Stage, View};
use crate::engine::{InlineVec, Keyword};
use crate::line::LineGame;
use crate::line::action::{Action, ActionKind, CardAction, Event, Pass};
use crate::line::battle::{Battle, CardId, Step};
use crate::line::content::Content;
use crate::table::words::label;
use crate::view::theme::Palette;
use crate::view::widgets::floaters::{FloaterKind, Floaters};
use crate::view::widgets::{self, Icon};

#[derive(Default)]
pub struct Screen {
    /// The spell that targets are shown for, where the caster has several.
    means: Option<ActionKind>,
    /// The last action with who did it, until the next action.
    shown: Option<(CardId, CardAction)>,
    floaters: Floaters<CardId>,
    /// The round and its row before the last action, which stay on show while that plays out.
    before: (u32, InlineVec<CardId, 16>),
    /// What the cheats are about.
    pub cheated: CardId,
    pub faces: String,
}

/// The line game at work on the screen for one frame.
struct Table<'a, 'b> {
    content: &'a Content,
    battle: &'a Battle,
    screen: &'a mut Screen,
    stage: &'a mut Stage<'b>,
    asked: Option<Move<LineGame>>,
}

impl View for LineGame {
    type Screen = Screen;

    fn anticipate(&self, screen: &mut Screen, battle: &Battle, action: &Action) -> bool {
        screen.means = None;
        screen.before = (battle.round, battle.row.clone());
        screen
            .shown
            .take_if(|_| !matches!(action, Action::Defend | Action::Decline));
        !matches!(battle.step, Step::Laying(..))
    }

    fn witness(&self, screen: &mut Screen, event: &Event, now: f64) -> bool {
        let target = screen.shown.map(|(_, card_action)| card_action.target);
        let (card, text, mood) = match *event {
            Event::CardAction { card, card_action } => {
                screen.shown = Some((card, card_action));
                return false;
            }
            Event::Round { .. } => return true,
            Event::Initiative { .. } => {
                screen.shown = None;
                return false;
            }
            Event::Attack { hit: false, .. } if let Some(target) = target => {
                (target, "Miss".into(), FloaterKind::Shielded)
            }
            Event::Save {
                card, saved: true, ..
            } => (card, "Saved".into(), FloaterKind::Shielded),
            Event::Defend { card } => (card, "Defends".into(), FloaterKind::Shielded),
            Event::Damage { to, amount, .. } => (to, format!("−{amount}"), FloaterKind::Hurt),
            Event::Heal { to, amount, .. } => (to, format!("+{amount}"), FloaterKind::Healed),
            Event::Condition { card, spell }
                if let Some(condition) = &self.content[spell].condition =>
            {
                (card, label(&condition.name), FloaterKind::Changed)
            }
            _ => return false,
        };
        screen.floaters.add(card, text, mood, now);
        false
    }

    fn show(
        &self,
        ui: &mut Ui,
        screen: &mut Screen,
        battle: &Battle,
        stage: &mut Stage,
    ) -> Option<Move<Self>> {
        let ending_round = (stage.busy && screen.before.0 != battle.round)
            .then(|| battle.as_round_ended(screen.before.0, &screen.before.1));
        let battle = ending_round.as_ref().unwrap_or(battle);
        let palette = Palette::of(ui);
        let mut table = Table {
            content: &self.content,
            battle,
            screen,
            stage,
            asked: None,
        };
        table.stage.log_panel(ui);
        let strip = |fill, margin| Frame::new().fill(fill).inner_margin(vec2(12.0, margin));
        Panel::top("course")
            .frame(strip(palette.canvas, 4.0))
            .show(ui, |ui| ui.horizontal(|ui| table.course(ui)));
        Panel::bottom("prompt")
            .resizable(false)
            .exact_size(62.0)
            .frame(strip(palette.panel, 8.0))
            .show(ui, |ui| table.prompt(ui));
        CentralPanel::no_frame().show(ui, |ui| table.cards(ui));
        table.asked
    }
}

impl Table<'_, '_> {
    fn act(&mut self, action: Action) {
        self.asked = Some(Move::Act(action));
    }

    /// The battle, the round, and how far that has come.
    fn course(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let battle = self.battle;
        ui.spacing_mut().item_spacing.x = 16.0;
        if ui.available_width() > 760.0 {
            widgets::fact(
                ui,
                Icon::Swords,
                &format!("{:.32}", self.content[battle.lineup].label.name.as_str()),
                palette.text,
            );
        }
        widgets::fact(
            ui,
            Icon::RefreshCw,
            &format!("Round {}", battle.round),
            palette.text,
        );
        let distance = battle.distance;
        let is_close = battle.distance <= self.content.rules.melee_distance;
        widgets::fact(
            ui,
            Icon::Ruler,
            &format!(
                "{distance} feet{}",
                if is_close { "" } else { ", too far for melee" }
            ),
            if is_close {
                palette.text
            } else {
                palette.warning
            },
        );
        let now = match battle.step {
            Step::Laying(..) => Some(0),
            Step::Acting(turn) | Step::Asking { turn, .. } => Some(1 + turn.pass as usize),
            Step::Laid | Step::Over(_) => None,
        };
        let steps: Vec<_> = ["laying"]
            .iter()
            .chain(Pass::NAMES)
            .map(|name| label(name))
            .collect();
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            super::parts::steps(ui, &steps, now)
        });
    }
}
