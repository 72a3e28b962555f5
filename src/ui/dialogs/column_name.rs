//! Naming a column of the designer's own.

use egui::Ui;

use super::{Dialog, DialogOutcome, Pressed, buttons, focus_if_free};
use crate::table::{Column, Path, TableId, own_columns};
use crate::ui::app::App;
use crate::ui::context::Location;
use crate::view::widgets;

pub struct ColumnName {
    table: TableId,
    /// `None` for a column that is to be added.
    renamed: Option<Column>,
    name: String,
}

impl ColumnName {
    pub fn new(table: TableId, renamed: Option<Column>) -> Self {
        Self {
            table,
            renamed,
            name: String::new(),
        }
    }
}

impl Dialog for ColumnName {
    fn title(&self) -> String {
        self.renamed
            .as_ref()
            .map_or("Add a column".into(), |column| {
                format!("Rename the column {:.40}", column.name)
            })
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let document = app.context.workspace.document();
        let field = widgets::text_field(&mut self.name)
            .hint_text("Its name")
            .desired_width(f32::INFINITY)
            .return_key(None);
        let field = ui.add(field).accessible_name("Name");
        focus_if_free(ui, &field);
        let objection = own_columns::objection(&document[self.table], &self.name);
        ui.label(widgets::caption(objection.as_deref().unwrap_or(
            "Whatever you type there is saved and exported with each row.",
        )));
        let row = app
            .editor
            .current_row(document, self.table)
            .map(|row| row.key());
        let at = row.and_then(|key| document[self.table].position(key));
        let pressed = buttons(
            ui,
            &[if self.renamed.is_some() {
                "Rename"
            } else {
                "Add"
            }],
            objection.is_none(),
        );
        if let (Pressed::Answer(_), Some(at)) = (pressed, at) {
            let (label, edit) = match &self.renamed {
                Some(column) => (
                    "Rename a column",
                    own_columns::rename(document, self.table, column, &self.name),
                ),
                None => (
                    "Add a column",
                    own_columns::add(document, self.table, at, &self.name),
                ),
            };
            app.context.workspace.apply_as_it_is(label, edit);
            app.reveal(&Location {
                table: self.table,
                row,
                path: Path::field(self.name.trim()),
            });
        }
        pressed.fate()
    }
}
