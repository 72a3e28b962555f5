//! The list of a game's actions, with the steps back and forward.

use egui::{Id, Ui};

use crate::game::timeline::Timeline;
use crate::ui::commands::Command;
use crate::view::widgets::{self, Choice, Picker};

/// Returns how many actions the user now wants taken.
pub fn show(ui: &mut Ui, timeline: &Timeline) -> Option<usize> {
    let taken = timeline.taken();
    let last = timeline.recorded();
    let step = |ui: &mut Ui, command: Command, to: Option<usize>| {
        let button =
            |ui: &mut Ui| widgets::icon_button(ui, command.icon(), &command.hint(ui.ctx()));
        let is_clicked = ui.add_enabled_ui(to.is_some(), button).inner.clicked();
        to.filter(|_| is_clicked)
    };
    let choices = || {
        let numbered = timeline
            .captions()
            .zip(1..)
            .map(|(caption, nth)| format!("{nth}. {caption}"));
        let mut choices: Vec<_> = ["0. The start".into()]
            .into_iter()
            .chain(numbered)
            .map(|text| Choice::plain(&text))
            .collect();
        choices.reverse();
        choices
    };
    ui.add_space(6.0);
    let controls = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let back = step(ui, Command::Rewind, taken.checked_sub(1));
        let current = if last == 0 {
            "The start".into()
        } else {
            format!("Action {taken} of {last}")
        };
        let picker = Picker::new(
            Id::unique("timeline"),
            "Rewind to",
            &current,
            ui.available_width() - 34.0,
        );
        let (_, chosen) = picker.show(ui, choices);
        let forward = step(ui, Command::Advance, timeline.next());
        back.or(forward)
            .or(chosen.and_then(|text| text.split_once('.')?.0.parse().ok()))
    });
    controls.inner
}
