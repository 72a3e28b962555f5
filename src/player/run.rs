//! The run that a tester is playing.

use egui::{Align2, Ui};

use super::Playable;
use super::memory::Settings;
use crate::engine::Refusal;
use crate::game::playable::{Recap, TesterRun};
use crate::game::replay::{Playback, Replay};
use crate::game::{BOTS, Bot, SetupError, Side};
use crate::table::words::capitalised;
use crate::view::widgets::art::Gallery;
use crate::view::{Control, Move, Playout, Stage};

/// For how many seconds the reason for a refusal shows.
const NOTICE_SECONDS: f64 = 2.5;

pub struct RunInProgress<G: Playable> {
    game: G,
    pub state: G::State,
    pub replay: Replay,
    playout: Playout<G>,
    /// It plays the second side, in a game that has one.
    opponent: Option<G::Bot>,
    opponent_due: Option<f64>,
    notice: Option<(String, f64)>,
}

pub enum FrameOutcome {
    None,
    Acted,
    WantsAnother,
}

impl<G: Playable> RunInProgress<G> {
    /// Goes on from the end of `replay`.
    pub fn resume(game: G, replay: Replay) -> Result<Self, SetupError> {
        let played = Playback::of(&game, replay.seed, &replay.actions);
        if let Some(refusal) = played.refusal {
            return Err(refusal.into());
        }
        let mut playout = Playout::default();
        for (_, line) in played.log {
            playout.log.push(0, line);
        }
        let mut opponent = G::is_two_sided().then(|| game.bot(BOTS[0])).transpose()?;
        if let Some(bot) = &mut opponent {
            bot.begin(replay.seed.apart());
        }
        Ok(Self {
            game,
            state: played.state,
            replay,
            playout,
            opponent,
            opponent_due: None,
            notice: None,
        })
    }

    pub fn is_over(&self) -> bool {
        G::result(&self.state).is_some()
    }

    pub fn as_it_stands(&mut self) -> TesterRun {
        let recap = Recap::of(&self.game, &mut self.replay).unwrap_or_else(|refusal| {
            log::warn!("a run is kept without its recap: {refusal}");
            Recap::default()
        });
        TesterRun {
            remark: String::new(),
            recap,
            replay: self.replay.clone(),
        }
    }

    fn act(&mut self, action: &G::Action) -> Result<FrameOutcome, Refusal> {
        let command = self.game.write_action(&self.state, action);
        self.playout.act(&self.game, &mut self.state, action, 0)?;
        self.replay.actions.push(command);
        self.notice = None;
        Ok(FrameOutcome::Acted)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        gallery: &mut Gallery,
        settings: &Settings,
        anew: String,
        keyboard: bool,
    ) -> Result<FrameOutcome, Refusal> {
        self.playout
            .keep_pace(ui, &self.game, settings.pace(), keyboard);
        let is_the_bots = G::side_to_act(&self.state) == Side::Second && !self.is_over();
        let busy = self.playout.is_busy();
        let mut log = |ui: &mut Ui| {
            self.playout.log.show(ui);
        };
        let mut stage = Stage {
            gallery,
            log: settings.shows_log.then_some(&mut log),
            anew,
            keyboard,
            busy,
            control: if is_the_bots {
                Control::Bot
            } else {
                Control::Person
            },
            person: Some(Side::First),
        };
        let asked = self
            .game
            .show(ui, &mut self.playout.screen, &self.state, &mut stage);
        self.show_notice(ui);
        let action = match asked {
            Some(Move::PlayAnew) => return Ok(FrameOutcome::WantsAnother),
            Some(Move::Act(action)) => Some(action),
            Some(Move::BotStep | Move::Edit(_)) | None => (is_the_bots && !busy)
                .then(|| self.opponents_move(ui, settings.pace()))
                .flatten(),
        };
        let Some(action) = action else {
            return Ok(FrameOutcome::None);
        };
        ui.ctx().request_repaint();
        self.act(&action)
    }

    fn opponents_move(&mut self, ui: &Ui, pace: f32) -> Option<G::Action> {
        let now = ui.input(|input| input.time);
        let due = *self.opponent_due.get_or_insert(now + f64::from(pace));
        if now < due {
            ui.ctx().request_repaint_after_secs((due - now) as f32);
            return None;
        }
        self.opponent_due = None;
        self.opponent.as_mut()?.decide(&self.game, &self.state)
    }

    pub fn tell(&mut self, ui: &Ui, Refusal(reason): Refusal) {
        self.notice = Some((
            capitalised(&reason),
            ui.input(|input| input.time) + NOTICE_SECONDS,
        ));
    }

    fn show_notice(&mut self, ui: &Ui) {
        let now = ui.input(|input| input.time);
        self.notice.take_if(|(_, until)| *until <= now);
        let Some((text, until)) = &self.notice else {
            return;
        };
        ui.ctx().request_repaint_after_secs((until - now) as f32);
        let area =
            egui::Area::new(egui::Id::unique("notice")).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
        area.order(egui::Order::Tooltip)
            .interactable(false)
            .show(ui.ctx(), |ui| {
                egui::Frame::popup(ui.style())
                    .inner_margin(12)
                    .show(ui, |ui| {
                        ui.set_max_width(360.0);
                        ui.label(text);
                    });
            });
    }
}
