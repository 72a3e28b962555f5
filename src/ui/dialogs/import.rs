//! Importing a sheet: where each column goes, and what that would change.

use egui::{Align2, Frame, Id, Ui, vec2};

use super::changes::Changes;
use super::{Dialog, Fate, Pressed, buttons};
use crate::table::sheet::{Choices, Destination, Headers, Import, Sheet, SheetError, Workbook};
use crate::table::words::counted;
use crate::table::{Document, Edit, Path, Table, TableId, diff};
use crate::ui::app::App;
use crate::ui::desk::Location;
use crate::ui::theme::{self, BODY, CONTROL_HEIGHT, Palette, SMALL};
use crate::ui::widgets::{self, Choice, Icon, Picker};
use crate::ui::workspace::Workspace;

pub struct ImportDialog {
    source: String,
    workbook: Workbook,
    table: TableId,
    sheet_name: String,
    sheet: Result<Sheet, SheetError>,
    choices: Choices,
    /// `None` once a choice has outdated it.
    plan: Option<Plan>,
}

struct Plan {
    /// Each column of the sheet, with its first value.
    columns: Vec<(Destination, String)>,
    edit: Edit,
    changes: Changes,
    /// How many rows were read, or why none can be.
    verdict: Result<usize, SheetError>,
}

impl ImportDialog {
    pub fn new(source: String, mut workbook: Workbook, table: TableId, document: &Document) -> Self {
        let sheet_name = workbook.usual_sheet(&document[table]).to_owned();
        Self {
            source,
            sheet: workbook.sheet(&sheet_name),
            workbook,
            table,
            sheet_name,
            choices: Choices::new(),
            plan: None,
        }
    }

    fn turn_to(&mut self, sheet_name: String) {
        (self.sheet, self.sheet_name) = (self.workbook.sheet(&sheet_name), sheet_name);
        (self.choices, self.plan) = (Choices::new(), None);
    }

    fn make_plan(&self, workspace: &Workspace) -> Plan {
        let (mut document, table) = (workspace.document().clone(), &workspace.document()[self.table]);
        let columns = self.sheet.iter().flat_map(|sheet| {
            let Headers { row, columns } = Headers::find(sheet, table, &self.choices);
            columns.into_iter().map(move |found| {
                let sample = (row + 1..sheet.rows.len())
                    .filter(|row| sheet.rows[*row].iter().filter(|cell| !cell.is_empty()).count() > 1)
                    .map(|row| sheet.cell(row, found.at).trim())
                    .find(|text| !text.is_empty());
                (found, sample.unwrap_or_default().to_owned())
            })
        });
        let columns = columns.collect();
        let import = match self
            .sheet
            .as_ref()
            .map_err(Clone::clone)
            .and_then(|sheet| Import::plan(sheet, table, &self.choices))
        {
            Ok(import) => import,
            Err(cause) => {
                return Plan {
                    columns,
                    edit: Edit::default(),
                    changes: Changes::default(),
                    verdict: Err(cause),
                };
            }
        };
        let differences = diff::of_rows(table.schema.name, table.rows(), &import.rows);
        let edit = Edit::rearrange(&document, self.table, import.rows);
        edit.clone().apply(&mut document);
        let problems =
            diff::problems_in(&differences, &workspace.report_on(&document)).into_iter().cloned().collect();
        let notes = import.skipped.iter().map(|skipped| format!("Skipped {skipped}")).collect();
        Plan { columns, edit, changes: Changes { problems, differences, notes }, verdict: Ok(import.read) }
    }

    fn ends(&mut self, ui: &mut Ui, document: &Document) {
        let names = self.workbook.sheet_names().to_vec();
        if !names.is_empty() {
            ui.label("From the sheet");
            let picker = Picker::new(Id::unique("sheet"), "Sheet", &self.sheet_name, 170.0);
            let (_, chosen) = picker.show(ui, || names.iter().map(|name| Choice::plain(name)).collect());
            chosen.into_iter().for_each(|name| self.turn_to(name));
        }
        ui.label(if names.is_empty() { "Into the table" } else { "into the table" });
        let picker = Picker::new(Id::unique("into"), "Table", document[self.table].schema.name, 150.0);
        let (_, chosen) = picker
            .show(ui, || document.schema.tables.iter().map(|table| Choice::plain(table.name)).collect());
        if let Some(table) = chosen.and_then(|name| document.schema.id_of(&name)) {
            let usual = self.workbook.usual_sheet(&document[table]).to_owned();
            self.table = table;
            self.turn_to(if crate::table::sheet::is_called(&document[table], &usual) {
                usual
            } else {
                self.sheet_name.clone()
            });
        }
    }
}

/// Returns a header, and the field that the user has just chosen for it.
fn mapping(
    ui: &mut Ui,
    columns: &[(Destination, String)],
    table: &Table,
    height: f32,
) -> Option<(String, Option<String>)> {
    let (palette, mut chosen) = (Palette::of(ui), None);
    ui.label(widgets::strong("Where each column goes"));
    Frame::group(ui.style()).fill(palette.canvas).inner_margin(vec2(8.0, 4.0)).show(ui, |ui| {
        let scroll = egui::ScrollArea::vertical()
            .id_salt("columns")
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        scroll.show_rows(ui, CONTROL_HEIGHT + 4.0, columns.len(), |ui, shown| {
            for (found, sample) in &columns[shown] {
                ui.horizontal(|ui| {
                    let (_, rect) =
                        ui.allocate_space(vec2(ui.available_width() - 166.0, CONTROL_HEIGHT + 4.0));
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
                        .map(|field| (found.header.clone(), Some(field).filter(|field| !field.is_empty())))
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
        column => column.as_ref().map(|column| column.name.to_string()).unwrap_or_default(),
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
                .chain(table.columns().iter().map(|column| Choice::plain(&column.name)))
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

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Fate {
        let workspace = &app.desk.workspace;
        ui.horizontal(|ui| self.ends(ui, workspace.document()));
        let plan = self.plan.take().unwrap_or_else(|| self.make_plan(workspace));
        let (height, mut chosen) = ((ui.ctx().content_rect().height() - 330.0).clamp(140.0, 400.0), None);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(340.0);
                chosen = mapping(ui, &plan.columns, &workspace.document()[self.table], height);
            });
            ui.vertical(|ui| {
                plan.changes.show(
                    ui,
                    height,
                    if plan.verdict.is_ok() { "The table says the same already." } else { "" },
                )
            });
        });
        match &plan.verdict {
            Ok(read) => ui.weak(format!(
                "Read {}. Rows merge by id or name, only these columns change, and one undo takes it back.",
                counted(*read, "row")
            )),
            Err(cause) => {
                ui.colored_label(Palette::of(ui).error, format!("Nothing can be imported: {cause}"))
            }
        };
        let pressed = buttons(ui, &["Import"], !plan.changes.differences.is_empty());
        if pressed == Pressed::Answer(0) {
            let row = plan.changes.differences.first().map(|difference| difference.row.key());
            app.desk.workspace.apply("Import", plan.edit, None);
            app.desk.tell(format!("Imported: {}", diff::summary(&plan.changes.differences)));
            app.reveal(&Location { table: self.table, row, path: Path::field("id") });
        } else if let Some((header, field)) = chosen {
            self.choices.insert(header, field);
            ui.ctx().request_repaint();
        } else {
            self.plan = Some(plan);
        }
        pressed.fate()
    }
}
