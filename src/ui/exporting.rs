//! Exporting, with the questions that it asks on the way.

use std::path::PathBuf;

use egui::Ui;

use super::app::App;
use super::dialogs::{Answer, Dialog, DialogOutcome, ExportDialog, Question};
use super::job::Job;
use crate::ExportOptions;
use crate::table::Value;
use crate::table::export::{Delivery, Export, ExportError, Format, Overwrite};
use crate::table::store::{Store, layout};
use crate::table::words::counted;

#[derive(Clone)]
pub struct ExportRequest {
    pub format: Format,
    pub folder: PathBuf,
    pub options: ExportOptions,
}

impl ExportRequest {
    pub fn remembered_by(store: &Store) -> Option<Self> {
        let export = store.manifest()?.last_export()?;
        let word = |key| export.get(key).and_then(Value::to_id).map(String::from);
        Some(Self {
            format: Format::named(&word("format")?)?,
            folder: layout::absolute(&store.layout().folder.join(word("folder")?)),
            options: ExportOptions {
                language: word("language"),
                title: word("title"),
                bleed: word("bleed")
                    .and_then(|bleed| bleed.parse().ok())
                    .unwrap_or_default(),
                ..ExportOptions::default()
            },
        })
    }

    fn as_remembered(&self, store: &Store) -> Value {
        let options = &self.options;
        let fields = [
            ("format", Some(self.format.name().to_owned())),
            (
                "folder",
                Some(layout::relative(&self.folder, &store.layout().folder)),
            ),
            ("language", options.language.clone()),
            ("title", options.title.clone()),
            (
                "bleed",
                (options.bleed > 0.0).then(|| options.bleed.to_string()),
            ),
        ];
        Value::object(
            fields
                .into_iter()
                .filter_map(|(key, text)| Some((key, text?.as_str().into()))),
        )
    }
}

/// Drawing every card, or shrinking every picture, takes a while.
struct Exporting {
    how: ExportRequest,
    job: Option<Job<Result<Delivery, ExportError>>>,
    overwrite: Overwrite,
}

impl Dialog for Exporting {
    fn title(&self) -> String {
        "Exporting".into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let job = self.job.get_or_insert_with(|| {
            let work = app.export_work(&self.how, self.overwrite);
            Job::start(ui.ctx(), move |_, _| Ok(work()))
        });
        job.poll(ui.ctx());
        ui.horizontal(|ui| {
            ui.spinner();
            ui.label(format!(
                "The files are being written to {}",
                self.how.folder.display()
            ));
        });
        if job.is_running() {
            return DialogOutcome::Stay;
        }
        match (job.result.take(), &job.failure) {
            (Some(outcome), _) => app.after_export(self.how.clone(), outcome),
            (None, failure) => {
                if let Some(failure) = failure {
                    app.report_failure("Not exported", failure);
                }
            }
        }
        DialogOutcome::Close
    }
}

impl App {
    pub fn ask_how_to_export(&mut self) {
        let usual = Format::usual(&self.context.workspace.surroundings());
        self.dialogs
            .open(ExportDialog::new(self.last_export.as_ref(), usual));
    }

    pub fn export_again(&mut self) {
        match self.last_export.clone() {
            Some(last) => self.export(last, Overwrite::Refuse),
            None => self.ask_how_to_export(),
        }
    }

    pub fn export(&mut self, how: ExportRequest, overwrite: Overwrite) {
        if how.format == Format::Png || how.format.is_playable_build() {
            return self.dialogs.open(Exporting {
                how,
                job: None,
                overwrite,
            });
        }
        let outcome = self.export_work(&how, overwrite)();
        self.after_export(how, outcome);
    }

    fn export_work(
        &self,
        how: &ExportRequest,
        overwrite: Overwrite,
    ) -> impl FnOnce() -> Result<Delivery, ExportError> + Send + use<> {
        let document = self.context.workspace.document().clone();
        let store = self.context.workspace.store().cloned();
        let home = self.home.clone();
        let how = how.clone();
        move || {
            let export = Export {
                document: &document,
                store: store.as_ref(),
                format: how.format,
                folder: &how.folder,
                game: &how.options,
            };
            export.write(&home, overwrite)
        }
    }

    fn after_export(&mut self, how: ExportRequest, outcome: Result<Delivery, ExportError>) {
        match outcome {
            Ok(delivery) => self.exported(how, &delivery),
            Err(ExportError::Problems(errors)) => {
                let first = errors.first().cloned();
                self.dialogs.open(Question {
                    title: "Not exported".into(),
                    body: format!(
                        "The game could not play this content. Mend {} first:",
                        counted(errors.len(), "error")
                    ),
                    details: errors.iter().map(ToString::to_string).collect(),
                    answers: vec![Answer::new("Show the first", move |app| {
                        if let Some(error) = &first {
                            app.context.reveal(error);
                        }
                    })],
                });
            }
            Err(ExportError::WouldOverwrite(files)) => self.dialogs.open(Question {
                title: "Replace someone's files?".into(),
                body: format!(
                    "These files in {} are not as an export left them. They are backed up first.",
                    how.folder.display()
                ),
                details: files,
                answers: vec![Answer::new("Back up and replace", move |app| {
                    app.export(how, Overwrite::AfterBackup)
                })],
            }),
            Err(error) => self.report_failure("Not exported", &error),
        }
    }

    fn exported(&mut self, how: ExportRequest, delivery: &Delivery) {
        let kept = delivery
            .backup
            .as_ref()
            .map(|backup| format!(". The old ones are in {}", backup.display()))
            .unwrap_or_default();
        self.context.tell(format!(
            "Exported {} to {}{kept}",
            counted(delivery.files.len(), "file"),
            how.folder.display()
        ));
        if let Some(export) = self
            .context
            .workspace
            .store()
            .map(|store| how.as_remembered(store))
        {
            // A project that cannot be written to still exports; it only forgets where when it is
            // closed.
            let remembered = self
                .context
                .workspace
                .update_manifest(|manifest| manifest.set_last_export(export.clone()));
            if let Err(error) = remembered {
                log::warn!("The export's folder is not remembered: {error}");
            }
        }
        self.last_export = Some(how);
        if !delivery.warnings.is_empty() {
            self.dialogs.open(Question {
                title: "Some cards need a look".into(),
                body: "Their pictures were written all the same.".into(),
                details: delivery.warnings.clone(),
                answers: Vec::new(),
            });
        }
        if !delivery.left_out.is_empty() {
            self.report_failure("Some files were left out", &delivery.left_out.join("\n"));
        }
    }
}
