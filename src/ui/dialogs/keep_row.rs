//! Naming something from the playtest, such as a deck, that is to be kept as a row.

use egui::Ui;

use super::{Dialog, DialogOutcome, Pressed, buttons, focus_if_free};
use crate::table::sheet::id_from_name;
use crate::table::words::quoted;
use crate::table::{Document, TableId, TableSchema, Value};
use crate::ui::app::App;
use crate::view::widgets;

pub struct KeepRow {
    table: TableId,
    schema: &'static TableSchema,
    fields: Value,
    name: String,
}

impl KeepRow {
    pub fn new(document: &Document, table: TableId, fields: Value) -> Self {
        Self {
            table,
            schema: document[table].schema,
            fields,
            name: String::new(),
        }
    }
}

impl Dialog for KeepRow {
    fn title(&self) -> String {
        format!("Keep it as a {}", self.schema.shape.noun)
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let table = &app.context.workspace.document()[self.table];
        let field = widgets::text_field(&mut self.name);
        let field = ui
            .add(
                field
                    .hint_text("Its name")
                    .desired_width(f32::INFINITY)
                    .return_key(None),
            )
            .accessible_name("Name");
        focus_if_free(ui, &field);
        let id = Some(id_from_name(&self.name))
            .filter(|id| !id.is_empty())
            .map(|id| table.id_source().take(&id));
        ui.label(widgets::caption(match (&table.unreadable, &id) {
            (Some(fault), _) => format!("The table must be mended first: {fault}"),
            (None, Some(id)) => format!(
                "It becomes the row {} of {}, and is saved with the project.",
                quoted(id),
                self.schema.name
            ),
            (None, None) => {
                format!(
                    "It becomes a row of {}, and is saved with the project.",
                    self.schema.name
                )
            }
        }));
        let pressed = buttons(ui, &["Keep"], id.is_some() && table.unreadable.is_none());
        if pressed == Pressed::Answer(0) {
            app.context.keep_row(self.table, &self.name, &self.fields);
        }
        pressed.fate()
    }
}
