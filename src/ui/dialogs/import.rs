//! Importing a sheet: where each column goes, and what that would change.

use egui::{Align2, Frame, Id, Ui, vec2};
use rustc_hash::FxHashMap;

use super::changes::Changes;
use super::{Dialog, DialogOutcome, Pressed, buttons};
use crate::table::sheet::{
    Choices, Destination, Headers, Import, Sheet, SheetError, Workbook, all_columns, encoding,
};
use crate::table::words::{counted, quoted};
use crate::table::{Document, Edit, Path, Table, TableId, diff};
use crate::ui::app::App;
use crate::ui::context::Location;
use crate::ui::theme::{self, BODY, CONTROL_HEIGHT, Palette, SMALL};
use crate::ui::widgets::{self, Choice, Icon, Picker};
use crate::ui::workspace::Workspace;

pub struct ImportDialog {
    source: String,
    workbook: Workbook,
    table: TableId,
    sheet_name: String,
    /// Whether the user chose the sheet, which then stays when they choose another table.
    is_sheet_chosen: bool,
    sheet: Result<Sheet, SheetError>,
    choices: Choices,
    /// `None` once a choice has outdated it.
    plan: Option<Plan>,
}

struct Plan {
    /// Each column of the sheet, with one of its values.
    columns: Vec<(Destination, String)>,
    edit: Edit,
    changes: Changes,
    verdict: Result<Reading, SheetError>,
}

struct Reading {
    /// How many of the sheet's rows are data.
    rows: usize,
    remarks: Vec<String>,
}

impl ImportDialog {
    pub fn new(source: String, workbook: Workbook, table: TableId, document: &Document) -> Self {
        let mut dialog = Self {
            source,
            workbook,
            table,
            sheet_name: String::new(),
            is_sheet_chosen: false,
            sheet: Ok(Sheet::default()),
            choices: Choices::new(),
            plan: None,
        };
        dialog.find_sheet(document);
        dialog
    }

    fn find_sheet(&mut self, document: &Document) {
        match self
            .workbook
            .sheet_for(&document[self.table], document, &Choices::new())
        {
            Ok(name) => {
                self.sheet_name = name;
                self.read_sheet();
            }
            Err(cause) => {
                self.sheet_name.clear();
                self.sheet = Err(SheetError(format!(
                    "{cause}. Choose a sheet or another table above"
                )));
                self.forget_plan();
            }
        }
    }

    fn read_sheet(&mut self) {
        self.sheet = self.workbook.sheet(&self.sheet_name);
        self.forget_plan();
    }

    fn forget_plan(&mut self) {
        self.choices.clear();
        self.plan = None;
    }

    fn make_plan(&self, workspace: &Workspace) -> Plan {
        let refused = |columns, cause| Plan {
            columns,
            edit: Edit::default(),
            changes: Changes::default(),
            verdict: Err(cause),
        };
        let sheet = match &self.sheet {
            Ok(sheet) => sheet,
            Err(cause) => return refused(Vec::new(), cause.clone()),
        };
        let table = &workspace.document()[self.table];
        let headers = Headers::find(sheet, table, &self.choices);
        let columns = with_samples(sheet, &headers);
        let import = match Import::plan(sheet, table, &self.choices) {
            Ok(import) => import,
            Err(cause) => return refused(columns, cause),
        };
        let differences = diff::of_rows(table.schema.name, table.rows(), &import.rows);
        let mut document = workspace.document().clone();
        let edit = Edit::rearrange(&document, self.table, import.rows);
        edit.clone().apply(&mut document);
        let problems = diff::problems_in(&differences, &workspace.report_on(&document))
            .into_iter()
            .cloned()
            .collect();
        let notes = import
            .skipped
            .iter()
            .map(|skipped| format!("Skipped {skipped}"))
            .collect();
        let mut remarks = import.remarks;
        if let Some(other) =
            headers.likelier_table(sheet, workspace.document(), table, &self.choices)
        {
            remarks.push(format!(
                "These headers fit the table {} better",
                quoted(other)
            ));
        }
        let verdict = Ok(Reading {
            rows: import.read,
            remarks,
        });
        Plan {
            columns,
            edit,
            changes: Changes {
                problems,
                differences,
                notes,
            },
            verdict,
        }
    }

    fn sheet_picker(&mut self, ui: &mut Ui) {
        let names = self.workbook.sheet_names();
        if names.is_empty() {
            return;
        }
        ui.label("From the sheet");
        let picker = Picker {
            blank: "choose one",
            ..Picker::new(Id::unique("sheet"), "Sheet", &self.sheet_name, 170.0)
        };
        if let (_, Some(name)) = picker.show(ui, || {
            names.iter().map(|name| Choice::plain(name)).collect()
        }) {
            self.sheet_name = name;
            self.is_sheet_chosen = true;
            self.read_sheet();
        }
    }

    fn table_picker(&mut self, ui: &mut Ui, document: &Document) {
        ui.label(if self.workbook.sheet_names().is_empty() {
            "Into the table"
        } else {
            "into the table"
        });
        let picker = Picker::new(
            Id::unique("into"),
            "Table",
            document[self.table].schema.name,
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
        let Some(table) = chosen.and_then(|name| document.schema.id_of(&name)) else {
            return;
        };
        self.table = table;
        if self.is_sheet_chosen {
            self.forget_plan();
        } else {
            self.find_sheet(document);
        }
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

/// Each column with its first value, or its first with letters that a wrong encoding would spoil. A
/// heading does not count as a value.
fn with_samples(sheet: &Sheet, headers: &Headers) -> Vec<(Destination, String)> {
    let mut samples = FxHashMap::default();
    for line in sheet.rows.iter().skip(headers.row + 1) {
        if headers.columns.len() == 1 || line.filled().nth(1).is_some() {
            for (at, text) in line.filled() {
                let sample = samples.entry(at).or_insert(text);
                if sample.is_ascii() && !text.is_ascii() {
                    *sample = text;
                }
            }
        }
    }
    let sample = |at: usize| {
        samples
            .get(&at)
            .copied()
            .unwrap_or_default()
            .replace(char::is_control, " ")
    };
    headers
        .columns
        .iter()
        .map(|found| (found.clone(), sample(found.at)))
        .collect()
}

/// Returns a header, and the field that the user has just chosen for it.
fn mapping(
    ui: &mut Ui,
    columns: &[(Destination, String)],
    table: &Table,
    height: f32,
) -> Option<(String, Option<String>)> {
    let palette = Palette::of(ui);
    let mut chosen = None;
    ui.label(widgets::strong("Where each column goes"));
    Frame::group(ui.style())
        .fill(palette.canvas)
        .inner_margin(vec2(8.0, 4.0))
        .show(ui, |ui| {
            let scroll = egui::ScrollArea::vertical()
                .id_salt("columns")
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            scroll.show_rows(ui, CONTROL_HEIGHT + 4.0, columns.len(), |ui, shown| {
                for (found, sample) in &columns[shown] {
                    ui.horizontal(|ui| {
                        let (_, rect) = ui.allocate_space(vec2(
                            ui.available_width() - 166.0,
                            CONTROL_HEIGHT + 4.0,
                        ));
                        widgets::paint_line(
                            ui.painter(),
                            rect,
                            Align2::LEFT_TOP,
                            &found.header,
                            theme::regular(BODY),
                            palette.text,
                        );
                        widgets::paint_line(
                            ui.painter(),
                            rect,
                            Align2::LEFT_BOTTOM,
                            sample,
                            theme::regular(SMALL - 0.5),
                            palette.muted,
                        );
                        ui.label(widgets::icon(Icon::ArrowRight).weak());
                        chosen = field_picker(ui, found, table)
                            .map(|field| {
                                (
                                    found.header.clone(),
                                    Some(field).filter(|field| !field.is_empty()),
                                )
                            })
                            .or(chosen.take());
                    });
                }
            });
        });
    chosen
}

fn field_picker(ui: &mut Ui, found: &Destination, table: &Table) -> Option<String> {
    let current = match &found.column {
        Some(column) if column.field(table.schema).is_none() && !table.schema.is_settings() => {
            format!("{} (extra)", column.name)
        }
        column => column
            .as_ref()
            .map(|column| column.name.to_string())
            .unwrap_or_default(),
    };
    let name = format!("Field for {}", found.header);
    let picker = Picker {
        blank: "leave it out",
        free: true,
        ..Picker::new(Id::unique(("field for", found.at)), &name, &current, 134.0)
    };
    picker
        .show(ui, || {
            [Choice::plain("")]
                .into_iter()
                .chain(
                    all_columns(table)
                        .iter()
                        .map(|column| Choice::plain(&column.name)),
                )
                .collect()
        })
        .1
}

impl Dialog for ImportDialog {
    fn title(&self) -> String {
        format!("Import {}", self.source)
    }

    fn width(&self) -> f32 {
        920.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let workspace = &app.context.workspace;
        ui.horizontal(|ui| {
            self.sheet_picker(ui);
            self.table_picker(ui, workspace.document());
            self.encoding_picker(ui);
        });
        ui.add_space(6.0);
        let plan = self
            .plan
            .take()
            .unwrap_or_else(|| self.make_plan(workspace));
        let height = (ui.ctx().content_rect().height() - 340.0).clamp(140.0, 400.0);
        let mut chosen = None;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(340.0);
                chosen = mapping(ui, &plan.columns, &workspace.document()[self.table], height);
            });
            ui.vertical(|ui| {
                plan.changes.show(
                    ui,
                    height,
                    if plan.verdict.is_ok() {
                        "The table says the same already."
                    } else {
                        ""
                    },
                )
            });
        });
        match &plan.verdict {
            Ok(reading) => {
                for remark in &reading.remarks {
                    ui.label(format!("{remark}."));
                }
                ui.weak(format!(
                    "Read {}. Rows merge by id or name, only these columns change, and one undo takes it back.",
                    counted(reading.rows, "row")
                ));
            }
            Err(cause) => {
                ui.colored_label(
                    Palette::of(ui).error,
                    format!("Nothing can be imported: {cause}."),
                );
            }
        }
        let pressed = buttons(ui, &["Import"], !plan.changes.differences.is_empty());
        if pressed == Pressed::Answer(0) {
            let row = plan
                .changes
                .differences
                .first()
                .map(|difference| difference.row.key());
            app.context.workspace.apply("Import", plan.edit, None);
            app.context.tell(format!(
                "Imported: {}",
                diff::summary(&plan.changes.differences)
            ));
            app.reveal(&Location {
                table: self.table,
                row,
                path: Path::field("id"),
            });
        } else if let Some((header, field)) = chosen {
            self.choices.insert(header, field);
            ui.ctx().request_repaint();
        } else {
            self.plan = Some(plan);
        }
        pressed.fate()
    }
}
