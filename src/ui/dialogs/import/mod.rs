//! Importing sheets: where each column goes, and what would come of it.

mod mapping;
mod overview;
mod plan;

use egui::{Id, Ui};
use mapping::mapping;
use overview::Overview;
use plan::{Outcome, Plan, Source};

use crate::rule_sets::templates::Template;
use crate::table::check::CheckContext;
use crate::table::sheet::{Choices, SheetError, Workbook, encoding, is_called};
use crate::table::store::table_file::file_name;
use crate::table::words::counted;
use crate::table::{Document, Edit, Path, TableId, diff};
use crate::ui::app::{App, Tab};
use crate::ui::context::Location;
use crate::ui::dialogs::changes::Changes;
use crate::ui::dialogs::{Dialog, DialogOutcome, Pressed, buttons};
use crate::ui::workspace::Workspace;
use crate::view::theme::Palette;
use crate::view::widgets::{self, Choice, Picker};

/// What the list of sheets has for all that are called after a table.
const EVERY_SHEET: &str = "every table's sheet";

pub struct ImportDialog {
    file: String,
    workbook: Workbook,
    /// There are several when a workbook has a sheet for each table, and never none.
    sources: Vec<Source>,
    /// The place of the one whose columns are on show.
    shown: usize,
    /// Whether the user chose the sheet, which then stays when they choose another table.
    is_sheet_chosen: bool,
    /// Set if the sheets are to make a new project: its template, and that template's tables.
    new_project: Option<(&'static Template, Document)>,
    /// `None` once a choice has outdated it.
    plan: Option<Plan>,
    overview: Overview,
}

impl ImportDialog {
    pub fn new(file: String, workbook: Workbook, table: TableId, document: &Document) -> Self {
        let mut dialog = Self {
            file,
            workbook,
            sources: Vec::new(),
            shown: 0,
            is_sheet_chosen: false,
            new_project: None,
            plan: None,
            overview: Overview::default(),
        };
        if dialog.named_sheets(document).len() > 1 {
            dialog.take_every_sheet(document);
        } else {
            dialog.find_sheet(table, document);
        }
        dialog
    }

    pub fn for_a_new_project(file: &std::path::Path, workbook: Workbook) -> Self {
        let template = Template::blank();
        let document = template.document();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let table = document
            .tables()
            .find(|(_, table)| is_called(table, &stem))
            .map_or(TableId(0), |(id, _)| id);
        let dialog = Self::new(file_name(file), workbook, table, &document);
        Self {
            new_project: Some((template, document)),
            ..dialog
        }
    }

    fn named_sheets(&self, document: &Document) -> Vec<(String, TableId)> {
        let sheets = self.workbook.sheets_by_table(document).into_iter();
        sheets
            .filter_map(|(name, table)| Some((name, table?)))
            .collect()
    }

    fn take_every_sheet(&mut self, document: &Document) {
        self.take_sheets(self.named_sheets(document));
    }

    fn take_sheets(&mut self, sheets: Vec<(String, TableId)>) {
        let source = |(name, table): (String, TableId)| Source {
            sheet: self.workbook.sheet(&name),
            name,
            table,
            choices: Choices::new(),
        };
        self.sources = sheets.into_iter().map(source).collect();
        self.shown = 0;
        self.plan = None;
    }

    fn find_sheet(&mut self, table: TableId, document: &Document) {
        match self
            .workbook
            .sheet_for(&document[table], document, &Choices::new())
        {
            Ok(name) => self.take_sheets(vec![(name, table)]),
            Err(cause) => {
                let sheet = Err(SheetError(format!(
                    "{cause}. Choose a sheet or another table above"
                )));
                self.take_sheets(Vec::new());
                self.sources.push(Source {
                    name: String::new(),
                    table,
                    sheet,
                    choices: Choices::new(),
                });
            }
        }
    }

    fn read_sheet(&mut self) {
        self.take_sheets(vec![(self.sources[0].name.clone(), self.sources[0].table)]);
    }

    fn sheet_picker(&mut self, ui: &mut Ui, document: &Document) {
        let names = self.workbook.sheet_names();
        if names.is_empty() {
            return;
        }
        ui.label("From");
        let current = if self.sources.len() > 1 {
            EVERY_SHEET
        } else {
            &self.sources[0].name
        };
        let picker = Picker {
            blank: "choose a sheet",
            ..Picker::new(Id::unique("sheet"), "Sheet", current, 170.0)
        };
        let every = || (self.named_sheets(document).len() > 1).then_some(EVERY_SHEET);
        let (_, chosen) = picker.show(ui, || {
            every()
                .into_iter()
                .chain(names.iter().map(String::as_str))
                .map(Choice::plain)
                .collect()
        });
        match chosen {
            Some(name) if names.contains(&name) => {
                let own_table = self
                    .sources
                    .iter()
                    .find(|source| source.name == name)
                    .unwrap_or(&self.sources[0])
                    .table;
                self.is_sheet_chosen = true;
                self.take_sheets(vec![(name, own_table)]);
            }
            Some(_) => self.take_every_sheet(document),
            None => {}
        }
    }

    /// With several sheets, it chooses whose columns are on show.
    fn table_picker(&mut self, ui: &mut Ui, document: &Document) {
        if self.sources.len() > 1 {
            ui.label("Show the columns of");
            let picker = Picker::new(
                Id::unique("shown"),
                "Sheet on show",
                &self.sources[self.shown].name,
                150.0,
            );
            let (_, chosen) = picker.show(ui, || {
                self.sources
                    .iter()
                    .map(|source| Choice::plain(&source.name))
                    .collect()
            });
            self.shown = self
                .sources
                .iter()
                .position(|source| Some(&source.name) == chosen.as_ref())
                .unwrap_or(self.shown);
            return;
        }
        ui.label(if self.workbook.sheet_names().is_empty() {
            "Into the table"
        } else {
            "into the table"
        });
        let picker = Picker::new(
            Id::unique("into"),
            "Table",
            document[self.sources[0].table].schema.name,
            150.0,
        );
        let (_, chosen) = picker.show(ui, || {
            document
                .schema
                .tables
                .iter()
                .map(|table| Choice::plain(table.name))
                .collect()
        });
        match chosen.and_then(|name| document.schema.id_of(&name)) {
            Some(table) if self.is_sheet_chosen => {
                self.take_sheets(vec![(self.sources[0].name.clone(), table)])
            }
            Some(table) => self.find_sheet(table, document),
            None => {}
        }
    }

    fn import(&self, app: &mut App, outcome: Outcome) {
        let Outcome {
            document,
            changes,
            first_fight,
            ..
        } = outcome;
        let summary = format!("Imported: {}", diff::summary(&changes.differences));
        if let (Some((template, _)), Some(setup)) = (&self.new_project, first_fight) {
            let template = *template;
            return app.after_unsaved_work(move |app| {
                app.adopt(Workspace::of_template(template));
                let edit = Edit::between(app.context.workspace.document(), &document);
                app.context.workspace.apply_as_it_is("Import", edit);
                app.context.tell(&summary);
                app.playtest.play(&app.context, setup.clone());
                app.switch_to(Tab::Playtest);
            });
        }
        let edit = Edit::between(app.context.workspace.document(), &document);
        app.context.workspace.apply_as_it_is("Import", edit);
        app.context.tell(summary);
        let table = self.sources[0].table;
        let row = diff::rows_in(&changes.differences, document[table].schema.name)
            .next()
            .map(|row| row.key());
        app.reveal(&Location {
            table,
            row,
            path: Path::field("id"),
        });
    }

    fn encoding_picker(&mut self, ui: &mut Ui) {
        let Workbook::Delimited(file) = &mut self.workbook else {
            return;
        };
        ui.add_space(12.0);
        ui.label("Encoding");
        let choice = |(name, languages): &(&str, &str)| Choice {
            value: (*name).into(),
            detail: (*languages).into(),
        };
        let picker = Picker::new(
            Id::unique("encoding"),
            "Encoding of the file",
            file.encoding().name(),
            150.0,
        );
        let (_, chosen) = picker.show(ui, || encoding::COMMON.iter().map(choice).collect());
        ui.label(widgets::caption("Choose another if letters look wrong."));
        if let Some(chosen) = chosen.and_then(|name| encoding::named(&name)) {
            file.set_encoding(chosen);
            self.read_sheet();
        }
    }
}

impl Dialog for ImportDialog {
    fn title(&self) -> String {
        format!(
            "{} {}",
            if self.new_project.is_some() {
                "New from"
            } else {
                "Import"
            },
            self.file
        )
    }

    fn width(&self) -> f32 {
        1060.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let workspace = &app.context.workspace;
        let is_new = self.new_project.is_some();
        let document = &self
            .new_project
            .as_ref()
            .map_or(workspace.document(), |(_, document)| document)
            .clone();
        ui.horizontal(|ui| {
            self.sheet_picker(ui, document);
            self.table_picker(ui, document);
            self.encoding_picker(ui);
        });
        ui.add_space(6.0);
        let plan = self.plan.take().unwrap_or_else(|| {
            self.overview.forget_the_cards();
            let surroundings = if is_new {
                CheckContext::default()
            } else {
                workspace.surroundings()
            };
            Plan::of(&self.sources, document, surroundings, is_new)
        });
        let height = (ui.ctx().content_rect().height() - 300.0).clamp(140.0, 720.0);
        let mut chosen = None;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(340.0);
                chosen = mapping(
                    ui,
                    &plan.columns[self.shown],
                    &document[self.sources[self.shown].table],
                    height,
                );
            });
            ui.vertical(|ui| match &plan.outcome {
                Ok(outcome) => self
                    .overview
                    .show(ui, outcome, &mut app.context.gallery, height),
                Err(_) => Changes::default().show(ui, height, ""),
            });
        });
        match &plan.outcome {
            Ok(outcome) => {
                for remark in outcome.remarks.iter().take(3) {
                    ui.label(format!("{remark}."));
                }
                let sequel = if is_new {
                    "They become a new project, and you try the cards in a fight."
                } else {
                    "Rows merge by id or name, only these columns change, and one undo takes it \
                     back."
                };
                ui.weak(format!(
                    "Read {}. {sequel}",
                    counted(outcome.rows_read, "row")
                ));
            }
            Err(cause) => {
                ui.colored_label(
                    Palette::of(ui).error,
                    format!("Nothing can be imported: {cause}."),
                );
            }
        }
        let has_changes = plan
            .outcome
            .as_ref()
            .is_ok_and(|outcome| !outcome.changes.differences.is_empty());
        let pressed = buttons(
            ui,
            &[if is_new { "Create and fight" } else { "Import" }],
            has_changes,
        );
        match (pressed, chosen) {
            (Pressed::Answer(_), _) => {
                if let Ok(outcome) = plan.outcome {
                    self.import(app, outcome);
                }
            }
            (_, Some((header, field))) => {
                self.sources[self.shown].choices.insert(header, field);
                ui.ctx().request_repaint();
            }
            _ => self.plan = Some(plan),
        }
        pressed.fate()
    }
}
