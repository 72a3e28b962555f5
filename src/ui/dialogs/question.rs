//! A question with a few answers, or a message with none.

use egui::Ui;

use super::{Dialog, DialogOutcome, Pressed, buttons, listing};
use crate::ui::app::App;

pub struct Question {
    pub title: String,
    pub body: String,
    pub details: Vec<String>,
    /// The main one first. Cancel is always there too.
    pub answers: Vec<Answer>,
}

pub struct Answer {
    label: &'static str,
    then: Box<dyn FnOnce(&mut App)>,
}

impl Answer {
    pub fn new(label: &'static str, then: impl FnOnce(&mut App) + 'static) -> Self {
        Self {
            label,
            then: Box::new(then),
        }
    }
}

impl Dialog for Question {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        ui.label(&self.body);
        listing(ui, &self.details);
        let pressed = buttons(
            ui,
            &self
                .answers
                .iter()
                .map(|answer| answer.label)
                .collect::<Vec<_>>(),
            true,
        );
        if let Pressed::Answer(at) = pressed {
            (self.answers.swap_remove(at).then)(app);
        }
        pressed.fate()
    }
}
