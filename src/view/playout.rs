//! An action's events, shown one after another.

use std::collections::VecDeque;

use egui::Ui;

use super::View;
use super::log::Log;
use crate::engine::Refusal;
use crate::game::Line;

/// An action with more events than this is shown at once.
const MOST_EVENTS_PLAYED_OUT: usize = 150;

/// A time before any that the clock shows.
const AT_ONCE: f64 = f64::MIN;

pub struct Playout<G: View> {
    pub screen: G::Screen,
    pub log: Log,
    /// The events that have yet to play out, each with its line of the log.
    waiting: VecDeque<(G::Event, Option<Line>)>,
    /// The number that the log has for their action.
    action: usize,
    /// When the next event is shown, if they are playing out one by one.
    next_beat: Option<f64>,
}

impl<G: View> Default for Playout<G> {
    fn default() -> Self {
        Self {
            screen: G::Screen::default(),
            log: Log::default(),
            waiting: VecDeque::new(),
            action: 0,
            next_beat: None,
        }
    }
}

impl<G: View> Playout<G> {
    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Takes an action, and returns its lines of the log. A click on one of them rewinds to before
    /// action `number`, unless that is 0.
    pub fn act(
        &mut self,
        game: &G,
        state: &mut G::State,
        action: &G::Action,
        number: usize,
    ) -> Result<Vec<Line>, Refusal> {
        self.advance(game, AT_ONCE, 0.0);
        let in_steps = game.anticipate(&mut self.screen, state, action);
        let mut events = Vec::new();
        game.act(state, action, &mut events)?;
        let lines: Vec<_> = events
            .iter()
            .map(|event| game.describe(state, event))
            .collect();
        let told = lines.iter().flatten().cloned().collect();
        self.action = number;
        self.next_beat = (in_steps && events.len() <= MOST_EVENTS_PLAYED_OUT).then_some(AT_ONCE);
        self.waiting = events.into_iter().zip(lines).collect();
        Ok(told)
    }

    /// Once a frame. `pace` is the seconds between two events, and Space skips them all.
    pub fn keep_pace(&mut self, ui: &Ui, game: &G, pace: f32, keyboard: bool) {
        let now = ui.input(|input| input.time);
        let skips = keyboard && ui.input(|input| input.key_pressed(egui::Key::Space));
        self.advance(game, now, if skips { 0.0 } else { pace.into() });
        if let Some(due) = self.next_beat.filter(|_| self.is_busy()) {
            ui.ctx().request_repaint_after_secs((due - now) as f32);
        }
    }

    /// Shows the events that are due, leaving `pause` seconds after each that the view dwells on.
    fn advance(&mut self, game: &G, now: f64, pause: f64) {
        while (pause == 0.0 || self.next_beat.is_none_or(|due| now >= due))
            && let Some((event, line)) = self.waiting.pop_front()
        {
            if let Some(line) = line {
                self.log.push(self.action, line);
            }
            if game.witness(&mut self.screen, &event, now) {
                self.next_beat = self.next_beat.map(|_| now + pause);
            }
        }
    }
}
