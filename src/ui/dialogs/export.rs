//! Choosing an export's format and folder.

use egui::Ui;

use super::path::path_field;
use super::{Dialog, Fate, FileDialogs, PathRequest, Pressed, Wanted, buttons};
use crate::table::export::{Format, Overwrite};
use crate::ui::app::App;
use crate::ui::commands::Command;
use crate::ui::files::LastExport;
use crate::ui::widgets;

pub struct ExportDialog {
    format: Format,
    folder: String,
}

impl ExportDialog {
    pub fn new(last: Option<&LastExport>, usual: Format) -> Self {
        Self {
            format: last.map_or(usual, |last| last.format),
            folder: last.map_or("export".into(), |last| last.folder.display().to_string()),
        }
    }
}

impl Dialog for ExportDialog {
    fn title(&self) -> String {
        "Export".into()
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Fate {
        egui::Grid::new("formats").spacing([14.0, 2.0]).show(ui, |ui| {
            for format in Format::ALL {
                ui.radio_value(&mut self.format, format, widgets::strong(format.name()));
                ui.label(widgets::caption(format.summary()));
                ui.end_row();
            }
        });
        ui.add_space(6.0);
        ui.label("Into the folder");
        let folder = path_field(ui, app, &mut self.folder, "Folder");
        ui.label(widgets::caption(format!("{} repeats it.", Command::ExportAgain.hint(ui.ctx()))));
        let labels: &[&str] =
            if app.dialogs.files == FileDialogs::Native { &["Export", "Browse…"] } else { &["Export"] };
        let (pressed, format) = (buttons(ui, labels, folder.is_some()), self.format);
        match (pressed, folder) {
            (Pressed::Answer(0), Some(folder)) => {
                app.export(LastExport { format, folder }, Overwrite::Refuse)
            }
            (Pressed::Answer(_), _) => app.ask_for_path(PathRequest::new(
                "Export into a folder",
                Wanted::Folder,
                move |app, folder| {
                    app.export(LastExport { format, folder: folder.into() }, Overwrite::Refuse);
                    Ok(())
                },
            )),
            _ => {}
        }
        pressed.fate()
    }
}
