//! Choosing an export's format and folder.

use egui::Ui;

use super::path::path_field;
use super::{Dialog, DialogOutcome, FileDialogs, PathRequest, Pressed, Wanted, buttons};
use crate::table::export::{Format, Overwrite};
use crate::ui::app::App;
use crate::ui::commands::Command;
use crate::ui::files::LastExport;
use crate::ui::widgets;

/// XLSX comes before CSV, which can only keep text such as `+1 Strength` from being a formula by an
/// apostrophe that shows.
const GROUPS: [(&str, &[Format]); 3] = [
    ("To edit in a spreadsheet", &[Format::Xlsx, Format::Csv]),
    (
        "For your game",
        &[Format::Data, Format::Json, Format::Jengine],
    ),
    ("For paper", &[Format::Print]),
];
const NAME_WIDTH: f32 = 90.0;

pub struct ExportDialog {
    format: Format,
    folder: String,
}

impl ExportDialog {
    /// `usual` is what the command line would write.
    pub fn new(last: Option<&LastExport>, usual: Format) -> Self {
        let first = if usual == Format::Jengine {
            usual
        } else {
            Format::Xlsx
        };
        Self {
            format: last.map_or(first, |last| last.format),
            folder: last.map_or("export".into(), |last| last.folder.display().to_string()),
        }
    }
}

impl Dialog for ExportDialog {
    fn title(&self) -> String {
        "Export".into()
    }

    fn width(&self) -> f32 {
        660.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        for (purpose, formats) in GROUPS {
            ui.label(purpose);
            egui::Grid::new(purpose)
                .min_col_width(NAME_WIDTH)
                .spacing([8.0, 2.0])
                .show(ui, |ui| {
                    for &format in formats {
                        ui.radio_value(&mut self.format, format, widgets::strong(format.name()));
                        ui.label(widgets::caption(format.summary()));
                        ui.end_row();
                    }
                });
            ui.add_space(6.0);
        }
        ui.label("Into the folder");
        let folder = path_field(ui, app, &mut self.folder, "Folder");
        ui.label(widgets::caption(format!(
            "{} repeats it.",
            Command::ExportAgain.hint(ui.ctx())
        )));
        let labels: &[&str] = if app.dialogs.files == FileDialogs::Native {
            &["Export", "Browse…"]
        } else {
            &["Export"]
        };
        let pressed = buttons(ui, labels, folder.is_some());
        let format = self.format;
        match (pressed, folder) {
            (Pressed::Answer(0), Some(folder)) => {
                app.export(LastExport { format, folder }, Overwrite::Refuse)
            }
            (Pressed::Answer(_), _) => app.ask_for_path(PathRequest::new(
                "Export into a folder",
                Wanted::Folder,
                move |app, folder| {
                    app.export(
                        LastExport {
                            format,
                            folder: folder.into(),
                        },
                        Overwrite::Refuse,
                    );
                    Ok(())
                },
            )),
            _ => {}
        }
        pressed.fate()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_is_offered_and_a_workbook_first() {
        let offered: Vec<_> = GROUPS
            .iter()
            .flat_map(|(_, formats)| formats.iter().copied())
            .collect();
        assert!(Format::ALL.iter().all(|format| offered.contains(format)));
        assert_eq!(
            [offered[0], ExportDialog::new(None, Format::Data).format],
            [Format::Xlsx; 2]
        );
        assert_eq!(
            ExportDialog::new(None, Format::Jengine).format,
            Format::Jengine
        );
    }
}
