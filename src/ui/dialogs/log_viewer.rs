//! Showing the log, so that it can be read or sent with a report of a fault.

use egui::Ui;

use super::{Dialog, DialogOutcome};
use crate::logging::LogFile;
use crate::table::store::Home;
use crate::ui::app::App;
use crate::view::theme::Palette;
use crate::view::widgets::{self, Icon};

/// Only the newest lines are laid out. Copying takes them all.
const MOST_SHOWN: usize = 300;

pub struct LogViewer {
    file: LogFile,
    lines: std::io::Result<Vec<String>>,
}

impl LogViewer {
    pub fn new(home: &Home) -> Self {
        let file = LogFile::of(home);
        Self {
            lines: file.lines(),
            file,
        }
    }
}

impl Dialog for LogViewer {
    fn title(&self) -> String {
        "Log".into()
    }

    fn width(&self) -> f32 {
        860.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        ui.label(
            "What has gone wrong in the window and on the command line. The newest is at the \
             bottom.",
        );
        match &self.lines {
            Ok(lines) if lines.is_empty() => {
                widgets::fact(
                    ui,
                    Icon::CircleCheck,
                    "Nothing has been logged.",
                    Palette::of(ui).good,
                );
            }
            Ok(lines) => {
                show_lines(ui, lines);
                if widgets::button(ui, Icon::ClipboardCopy, "Copy the log").clicked() {
                    ui.copy_text(format!(
                        "Deckbench {}\n{}\n",
                        env!("CARGO_PKG_VERSION"),
                        lines.join("\n")
                    ));
                    app.context.tell("Copied the log");
                }
            }
            Err(error) => {
                ui.colored_label(
                    Palette::of(ui).error,
                    format!("The log cannot be read: {error}"),
                );
            }
        }
        ui.label(widgets::caption(format!(
            "It is kept in {}",
            self.file.path.display()
        )));
        super::buttons(ui, &[], true).fate()
    }
}

fn show_lines(ui: &mut Ui, lines: &[String]) {
    let (earlier, newest) = lines.split_at(lines.len().saturating_sub(MOST_SHOWN));
    let height = (ui.ctx().content_rect().height() - 300.0).clamp(120.0, 420.0);
    egui::Frame::group(ui.style())
        .fill(Palette::of(ui).canvas)
        .inner_margin(8)
        .show(ui, |ui| {
            let scroll = egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height);
            scroll
                .auto_shrink(false)
                .stick_to_bottom(true)
                .show(ui, |ui| {
                    if !earlier.is_empty() {
                        ui.weak("Earlier lines are not shown here, but they are copied too.");
                    }
                    for line in newest {
                        let text = egui::RichText::new(format!("{line:.1000}")).monospace();
                        ui.add(egui::Label::new(text).wrap().selectable(true));
                    }
                });
        });
}
