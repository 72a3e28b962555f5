//! One game at the table, with the events that have yet to play out.

use std::collections::VecDeque;

use egui::Ui;

use super::log::Log;
use super::{Move, Stage, View};
use crate::game::{Bot, Refusal, Seed, Setup, SetupError};
use crate::ui::desk::Desk;
use crate::ui::workspace::Workspace;

/// An action with more events than this is shown at once.
const MOST_EVENTS_PLAYED_OUT: usize = 150;

pub struct Sitting<G: View> {
    pub setup: Setup,
    pub seed: Seed,
    game: G,
    state: G::State,
    taken: usize,
    screen: G::Screen,
    log: Log,
    waiting: VecDeque<G::Event>,
    /// When the next event is shown, if they are playing out one by one.
    next_beat: Option<f64>,
}

impl<G: View> Sitting<G> {
    pub fn start(workspace: &Workspace, setup: Setup, seed: Seed) -> Result<Self, SetupError> {
        let game = G::prepare(workspace.document(), workspace.report(), &setup)?;
        let mut events = Vec::new();
        let state = game.start(seed, &mut events);
        Ok(Self {
            setup,
            seed,
            game,
            state,
            taken: 0,
            screen: G::Screen::default(),
            log: Log::default(),
            waiting: events.into(),
            next_beat: None,
        })
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn is_over(&self) -> bool {
        G::result(&self.state).is_some()
    }

    pub fn bot_step(&mut self, name: &str) {
        let Ok(mut bot) = self.game.bot(name) else { return };
        bot.begin(self.seed.of_game(self.taken as u64));
        if let Some(action) = bot.decide(&self.game, &self.state) {
            self.act(&action).expect("a bot's actions are legal");
        }
    }

    fn act(&mut self, action: &G::Action) -> Result<(), Refusal> {
        self.play_out(f64::MIN, 0.0);
        let (in_steps, mut events) =
            (self.game.anticipate(&mut self.screen, &self.state, action), Vec::new());
        self.game.act(&mut self.state, action, &mut events)?;
        self.taken += 1;
        self.next_beat = (in_steps && events.len() <= MOST_EVENTS_PLAYED_OUT).then_some(f64::MIN);
        self.waiting = events.into();
        Ok(())
    }

    /// Shows the events that are due, leaving `pause` seconds after each that the view dwells on.
    fn play_out(&mut self, now: f64, pause: f64) {
        while (pause == 0.0 || self.next_beat.is_none_or(|due| now >= due))
            && let Some(event) = self.waiting.pop_front()
        {
            self.game.describe(&self.state, &event).into_iter().for_each(|line| self.log.push(line));
            if self.game.witness(&mut self.screen, &event, now) {
                self.next_beat = self.next_beat.map(|_| now + pause);
            }
        }
    }

    /// Returns whether the user acted.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, keyboard: bool) -> bool {
        let now = ui.input(|input| input.time);
        let skips = ui.input(|input| keyboard && input.key_pressed(egui::Key::Space));
        self.play_out(now, if skips { 0.0 } else { desk.preferences.pace.into() });
        if let Some(due) = self.next_beat.filter(|_| self.is_busy()) {
            ui.ctx().request_repaint_after_secs((due - now) as f32);
        }
        let keyboard = keyboard && !ui.ctx().text_edit_focused() && !egui::Popup::is_any_open(ui.ctx());
        let mut stage = Stage {
            busy: self.is_busy(),
            gallery: &mut desk.gallery,
            log: &mut |ui| self.log.show(ui),
            keyboard,
        };
        let Some(asked) = self.game.show(ui, &mut self.screen, &self.state, &mut stage) else { return false };
        match asked {
            Move::Act(action) => self.act(&action).unwrap_or_else(|refusal| desk.refuse(refusal)),
            Move::Run(command) => desk.run(command),
        }
        ui.ctx().request_repaint();
        true
    }
}
