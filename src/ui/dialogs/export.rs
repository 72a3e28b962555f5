//! Choosing the format and the folder of an export, or of a playable build.

use egui::{Id, Ui};

use super::path::path_field;
use super::{Dialog, DialogOutcome, FileDialogs, PathRequest, Pressed, Wanted, buttons};
use crate::ExportOptions;
use crate::facade::MOST_BLEED;
use crate::table::export::{Format, Overwrite};
use crate::table::translations;
use crate::ui::app::App;
use crate::ui::commands::Command;
use crate::ui::exporting::ExportRequest;
use crate::view::theme::Palette;
use crate::view::widgets::{self, Choice, Picker};

type Groups = &'static [(&'static str, &'static [Format])];

/// XLSX comes before CSV, which can only keep text such as `+1 Strength` from being a formula by an
/// apostrophe that shows.
const EXPORTS: Groups = &[
    ("To edit in a spreadsheet", &[Format::Xlsx, Format::Csv]),
    (
        "For your game",
        &[Format::Data, Format::Json, Format::Jengine],
    ),
    ("For the table", &[Format::Print, Format::Png]),
];

const BUILDS: Groups = &[(
    "Testers get your game and its pictures, with no editor, cheats, notes or drafts",
    &[Format::Web, Format::Desktop],
)];

const NAME_WIDTH: f32 = 90.0;

pub struct ExportDialog {
    format: Format,
    folder: String,
    options: ExportOptions,
}

impl ExportDialog {
    /// `usual` is what the command line would write.
    pub fn new(last: Option<&ExportRequest>, usual: Format) -> Self {
        let first = if usual == Format::Jengine {
            usual
        } else {
            Format::Xlsx
        };
        Self::after(last, first, "export")
    }

    pub fn of_a_build(app: &App) -> Self {
        Self::after(app.last_export.as_ref(), Format::Web, "playable")
    }

    /// A build must not go into the folder of an export, whose sheets would be shared along with
    /// it.
    fn after(last: Option<&ExportRequest>, first: Format, folder: &str) -> Self {
        let alike =
            last.filter(|last| last.format.is_playable_build() == first.is_playable_build());
        Self {
            format: alike.map_or(first, |last| last.format),
            folder: alike.map_or(folder.into(), |last| last.folder.display().to_string()),
            options: last.map(|last| last.options.clone()).unwrap_or_default(),
        }
    }

    fn formats(&mut self, ui: &mut Ui) {
        for (purpose, formats) in if self.format.is_playable_build() {
            BUILDS
        } else {
            EXPORTS
        } {
            ui.label(*purpose);
            egui::Grid::new(purpose)
                .min_col_width(NAME_WIDTH)
                .spacing([8.0, 0.0])
                .show(ui, |ui| {
                    for &format in *formats {
                        ui.radio_value(&mut self.format, format, widgets::strong(format.name()));
                        ui.label(widgets::caption(format.summary()));
                        ui.end_row();
                    }
                });
            ui.add_space(2.0);
        }
    }

    fn options(&mut self, ui: &mut Ui, app: &App) {
        let workspace = &app.context.workspace;
        let is_drawn = self.format == Format::Png || self.format.is_playable_build();
        let languages = translations::languages(workspace.document());
        self.options
            .language
            .take_if(|code| languages.iter().all(|language| language.code != *code));
        if is_drawn {
            let folder = workspace
                .store()
                .map(|store| store.layout().folder.as_path());
            let mut title = self.options.title.take().unwrap_or_default();
            ui.weak("Title");
            let field = widgets::text_field(&mut title).hint_text(self.options.title_of(folder));
            ui.add(field.desired_width(200.0)).accessible_name("Title");
            self.options.title = Some(title).filter(|title| !title.is_empty());
        }
        if !languages.is_empty() && (is_drawn || self.format == Format::Print) {
            ui.weak("Language");
            let current = self.options.language.as_deref().unwrap_or_default();
            let picker = Picker {
                blank: if self.format.is_playable_build() {
                    "the tester's"
                } else {
                    "as written"
                },
                ..Picker::new(
                    Id::unique("export language"),
                    "Language of the export",
                    current,
                    110.0,
                )
            };
            let codes = languages.iter().map(|language| language.code.as_str());
            let choices = || {
                [""].into_iter()
                    .chain(codes.clone())
                    .map(Choice::plain)
                    .collect()
            };
            if let (_, Some(code)) = picker.show(ui, choices) {
                self.options.language = Some(code).filter(|code| !code.is_empty());
            }
        }
        if self.format == Format::Png {
            ui.weak("Bleed");
            let bleed = egui::DragValue::new(&mut self.options.bleed).range(0.0..=MOST_BLEED);
            ui.add(bleed.speed(0.05).suffix(" mm"))
                .accessible_name("Bleed");
        }
    }
}

impl Dialog for ExportDialog {
    fn title(&self) -> String {
        if self.format.is_playable_build() {
            "Share a playable build"
        } else {
            "Export"
        }
        .into()
    }

    fn width(&self) -> f32 {
        660.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        self.formats(ui);
        ui.horizontal(|ui| self.options(ui, app));
        ui.label("Into the folder");
        let folder = path_field(ui, app, &mut self.folder, "Folder");
        let format = self.format;
        let missing = format
            .is_playable_build()
            .then(|| self.options.player_for(format).err())
            .flatten();
        match &missing {
            Some(advice) => ui.colored_label(Palette::of(ui).warning, advice),
            None => ui.label(widgets::caption(format!(
                "{} repeats it.",
                Command::ExportAgain.hint(ui.ctx())
            ))),
        };
        let labels: &[&str] = if app.dialogs.files == FileDialogs::Native {
            &["Export", "Browse…"]
        } else {
            &["Export"]
        };
        let pressed = buttons(ui, labels, folder.is_some() && missing.is_none());
        let options = self.options.clone();
        let export = move |app: &mut App, folder| {
            app.export(
                ExportRequest {
                    format,
                    folder,
                    options: options.clone(),
                },
                Overwrite::Refuse,
            )
        };
        match (pressed, folder) {
            (Pressed::Answer(0), Some(folder)) => export(app, folder),
            (Pressed::Answer(_), _) => app.ask_for_path(PathRequest::new(
                "Export into a folder",
                Wanted::Folder,
                move |app, folder| {
                    export(app, folder.into());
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
        let offered: Vec<_> = EXPORTS
            .iter()
            .chain(BUILDS)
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
