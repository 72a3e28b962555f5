//! A list edited as JSON.

use egui::Ui;

use super::fields::Form;
use crate::table::{Path, Value, json};
use crate::view::theme::Palette;

impl Form<'_> {
    /// The row gets whatever can be read. What cannot stays here, with the reason, while the field
    /// has the keyboard.
    pub(super) fn json(&mut self, ui: &mut Ui, value: &Value, path: &Path) {
        let id = self.id(path).with("json");
        let typed = ui
            .data(|data| data.get_temp::<String>(id))
            .filter(|_| ui.memory(|memory| memory.has_focus(id)));
        let items: Vec<_> = value
            .items()
            .iter()
            .map(|item| format!("  {item}"))
            .collect();
        let mut text = typed.unwrap_or_else(|| format!("[\n{}\n]", items.join(",\n")));
        let field = egui::TextEdit::multiline(&mut text)
            .id(id)
            .code_editor()
            .desired_width(f32::INFINITY)
            .desired_rows(3);
        let changed = ui
            .add(field)
            .accessible_name(format!("{path} as JSON"))
            .changed();
        match json::parse_cell(&text) {
            Ok(new) if changed => {
                let new = path.get(&new).unwrap_or(&new).clone();
                self.change(path, Some(id), |row| {
                    *path.slot(row) = if new.pairs().is_empty() {
                        new
                    } else {
                        Value::List(vec![new])
                    }
                });
            }
            Ok(_) => {}
            Err(error) => {
                ui.colored_label(
                    Palette::of(ui).error,
                    format!(
                        "Line {}, column {}: {}",
                        error.line, error.column, error.cause
                    ),
                );
            }
        }
        ui.data_mut(|data| data.insert_temp(id, text));
        self.problems_at(ui, path, false);
    }
}
