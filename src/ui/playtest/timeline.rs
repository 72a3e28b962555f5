//! The actions of a game, and the place in them that is on show.

use egui::{Id, Ui};

use crate::game::Refusal;
use crate::game::script::Command as Recorded;
use crate::ui::commands::Command;
use crate::ui::widgets::{self, Choice, Picker};

/// Rewinding keeps the later actions, until another is taken in their place.
#[derive(Default)]
pub struct Timeline {
    pub commands: Vec<Recorded>,
    /// For as many of them as are possible on the tables as they are now.
    pub captions: Vec<String>,
    /// Why the next after those is not.
    pub refusal: Option<Refusal>,
    /// How many the user wants taken. An edit may cut the game shorter, and undoing it brings the rest back.
    pub wanted: usize,
}

impl Timeline {
    pub fn taken(&self) -> usize {
        self.wanted.min(self.captions.len())
    }

    pub fn record(&mut self, command: Recorded, caption: String) {
        let taken = self.taken();
        self.commands.splice(taken.., [command]);
        self.captions.splice(taken.., [caption]);
        (self.wanted, self.refusal) = (taken + 1, None);
    }

    /// Returns how many actions the user now wants taken.
    pub fn show(&self, ui: &mut Ui) -> Option<usize> {
        let (taken, last, mut wanted) = (self.taken(), self.captions.len(), None);
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let step = |ui: &mut Ui, command: Command, to: Option<usize>| {
                let clicked = ui
                    .add_enabled_ui(to.is_some(), |ui| {
                        widgets::icon_button(ui, command.icon(), &command.hint(ui.ctx()))
                    })
                    .inner
                    .clicked();
                to.filter(|_| clicked)
            };
            let back = step(ui, Command::Rewind, taken.checked_sub(1));
            let current = if taken == 0 && last == 0 {
                "The start".into()
            } else {
                format!("Action {taken} of {last}")
            };
            let choices = || {
                let actions = self
                    .captions
                    .iter()
                    .zip(1..last + 1)
                    .rev()
                    .map(|(caption, nth)| format!("{nth}. {caption}"));
                actions.chain(["0. The start".into()]).map(|text| Choice::plain(&text)).collect()
            };
            let (_, chosen) =
                Picker::new(Id::unique("timeline"), "Rewind to", &current, ui.available_width() - 34.0)
                    .show(ui, choices);
            let forward = step(ui, Command::Advance, (taken < last).then_some(taken + 1));
            wanted = back.or(forward).or(chosen.and_then(|text| text.split_once('.')?.0.parse().ok()));
        });
        wanted
    }
}
