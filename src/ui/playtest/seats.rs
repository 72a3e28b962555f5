//! Who plays each side: a person, or a bot that moves unasked.

use egui::{Id, Ui};

use super::{Playtested, Playtester};
use crate::engine::Keyword;
use crate::game::{Style, profiles};
use crate::ui::context::UiContext;
use crate::view::Control;
use crate::view::widgets::{Choice, Picker};

/// With no pause between them, a bot makes up to so many moves in one frame.
const MOVES_AT_ONCE: usize = 40;

#[derive(Clone, Default, PartialEq)]
pub struct Seat {
    /// This bot also makes the steps that a person asks for.
    pub bot: String,
    pub is_bot: bool,
}

impl<G: Playtested> Playtester<G> {
    pub(super) fn let_a_seated_bot_move(&mut self, ui: &Ui, context: &mut UiContext) {
        let now = ui.input(|input| input.time);
        let pace = f64::from(context.preferences.pace);
        let is_slow = self
            .seats
            .iter()
            .any(|seat| seat.is_bot && seat.bot == Style::Search.name());
        for _ in 0..if is_slow { 1 } else { MOVES_AT_ONCE } {
            let session = self
                .session
                .as_mut()
                .filter(|session| session.control() == Control::Bot && !session.is_over());
            let Some(session) = session
                .filter(|session| self.bot_due.is_none() && (pace == 0.0 || !session.is_busy()))
            else {
                return self.seat_due = None;
            };
            let due = *self.seat_due.get_or_insert(now + pace);
            ui.ctx()
                .request_repaint_after_secs((due - now).max(0.0) as f32);
            if now < due {
                return;
            }
            match session.bot_step((pace > 0.0).then_some(now)) {
                Ok(wait) => self.seat_due = wait.map(|wait| now + wait),
                Err(error) => {
                    self.seats[G::side_to_act(&session.state)].is_bot = false;
                    return context.refuse(error);
                }
            }
        }
    }

    pub(super) fn seat_picker(
        &mut self,
        ui: &mut Ui,
        context: &UiContext,
        side: usize,
        width: f32,
    ) {
        let seat = &mut self.seats[side];
        let name = format!("Who plays {}", G::SIDES[side]);
        let picker = Picker {
            blank: "a person",
            ..Picker::new(
                Id::unique(("seat", side)),
                &name,
                if seat.is_bot { &seat.bot } else { "" },
                width,
            )
        };
        let choices = || {
            [""].into_iter()
                .chain(profiles::bots(context.workspace.document()))
                .map(Choice::plain)
                .collect()
        };
        match picker.show(ui, choices).1 {
            Some(bot) if bot.is_empty() => seat.is_bot = false,
            Some(bot) => *seat = Seat { bot, is_bot: true },
            None => {}
        }
    }
}
