//! Why a game or a study did not start, with a link to each error.

use egui::{Frame, Ui};

use super::context::UiContext;
use crate::game::SetupError;
use crate::table::words::counted;
use crate::view::theme::Palette;
use crate::view::widgets::{self, Icon};

pub fn show(ui: &mut Ui, context: &mut UiContext, failure: &SetupError) {
    let palette = Palette::of(ui);
    Frame::new()
        .fill(palette.error.gamma_multiply(0.1))
        .stroke((1.0, palette.error))
        .corner_radius(8)
        .inner_margin(12)
        .show(ui, |ui| {
            ui.take_available_width();
            match failure {
                SetupError::Request(reason) => {
                    widgets::fact(
                        ui,
                        Icon::OctagonX,
                        &format!("It did not start: {reason}."),
                        palette.error,
                    );
                }
                SetupError::Content(errors) => {
                    widgets::fact(
                        ui,
                        Icon::OctagonX,
                        &format!(
                            "It did not start, because of {}:",
                            counted(errors.len(), "error")
                        ),
                        palette.error,
                    );
                    for error in errors
                        .iter()
                        .take(6)
                        .filter(|error| ui.link(error.to_string()).clicked())
                    {
                        context.reveal(error);
                    }
                }
            }
        });
}
