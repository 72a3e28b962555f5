//! A bot learns the tables beside the window, so that nothing freezes before its first move.

use egui::{Frame, Panel, Ui};

use super::{Playtested, Playtester};
use crate::game::BOTS;
use crate::ui::context::UiContext;
use crate::ui::job::Job;
use crate::view::Control;
use crate::view::theme::Palette;
use crate::view::widgets::{self, Icon};

pub struct Learning {
    job: Job<()>,
    /// The revision of the tables, the seed and the bot that it is for.
    subject: (u64, u64, String),
}

impl<G: Playtested> Playtester<G> {
    /// Returns whether a bot is still learning, and so cannot move.
    pub(super) fn let_the_bot_learn(&mut self, ui: &Ui, context: &mut UiContext) -> bool {
        let name = &self.seats[0].bot;
        // A profile explains a person's moves too, so it is needed as soon as it is chosen.
        let is_a_profile = !BOTS.contains(&name.as_str());
        let Some(session) = &mut self.session else {
            return false;
        };
        let is_needed = is_a_profile
            || self.owes_a_step
            || self.bot_due.is_some()
            || session.control() == Control::Bot;
        let Some(bot) = is_needed.then(|| session.untaught_bot()).flatten() else {
            if self.learning.take().is_some() && is_a_profile {
                session.redraw();
            }
            return false;
        };
        let subject = (
            context.workspace.history().revision(),
            session.seed().get(),
            name.clone(),
        );
        self.learning
            .take_if(|learning| learning.subject != subject);
        let learning = self.learning.get_or_insert_with(|| Learning {
            job: Job::start(ui.ctx(), move |progress, _| {
                progress.teach::<G>(&[(&bot, 0)])
            }),
            subject,
        });
        learning.job.poll(ui.ctx());
        if let Some(failure) = &learning.job.failure {
            context.refuse(failure);
            self.stop_learning();
        }
        true
    }

    fn stop_learning(&mut self) {
        self.learning = None;
        self.bot_due = None;
        self.owes_a_step = false;
        self.seats[0].is_bot = false;
        if !BOTS.contains(&self.seats[0].bot.as_str()) {
            self.seats[0].bot = BOTS[0].into();
        }
    }

    pub(super) fn learning_strip(&mut self, ui: &mut Ui) {
        let Some(learning) = &self.learning else {
            return;
        };
        let palette = Palette::of(ui);
        let done = learning.job.progress.learning().unwrap_or(0.0);
        let frame = Frame::new()
            .fill(palette.panel)
            .inner_margin(egui::vec2(10.0, 5.0));
        let strip = |ui: &mut Ui| {
            ui.label("The bot is learning your game by playing it");
            ui.visuals_mut().extreme_bg_color = palette.line;
            let bar = egui::ProgressBar::new(done)
                .desired_width(150.0)
                .desired_height(6.0);
            ui.add(bar.fill(palette.accent)).accessible_name("Progress");
            widgets::button(ui, Icon::Square, "Stop").clicked()
        };
        if Panel::top("learning")
            .frame(frame)
            .show(ui, |ui| ui.horizontal(strip).inner)
            .inner
        {
            self.stop_learning();
        }
    }

    /// Takes the step that was asked for, as soon as the bot knows how.
    pub(super) fn take_the_owed_step(&mut self, context: &mut UiContext) {
        let Some(session) = self.session.as_mut().filter(|_| self.owes_a_step) else {
            return;
        };
        if session.untaught_bot().is_some() {
            return;
        }
        self.owes_a_step = false;
        // Watching a bot must not replace a run that a person has played.
        session.is_played_by_hand |= !self.keeper.is_waiting();
        if let Err(error) = session.bot_step(None) {
            context.refuse(error);
        }
    }
}
