//! Adding to, or scaling, the selected numbers.

use std::collections::BTreeSet;

use egui::Ui;

use super::changes::Changes;
use super::{Dialog, DialogOutcome, Pressed, buttons, focus_if_free};
use crate::table::bulk::{Adjustment, Range, Rewrite, Rewritten, amounts_in};
use crate::table::{Document, diff};
use crate::ui::app::App;
use crate::view::widgets;

pub struct Adjust {
    range: Range,
    typed: String,
    /// What the amounts inside the selected lists are of, and those that are to change.
    offered: BTreeSet<String>,
    chosen: BTreeSet<String>,
    changes: Changes,
}

impl Adjust {
    pub fn new(document: &Document, range: Range) -> Self {
        let offered = amounts_in(document, &range);
        Self {
            range,
            typed: String::new(),
            chosen: offered.clone(),
            offered,
            changes: Changes::default(),
        }
    }

    fn rewritten(&self, document: &Document) -> Option<Rewritten> {
        Some(
            Rewrite::of(document)
                .adjust(&self.range, Adjustment::parse(&self.typed)?, &self.chosen)
                .finish(),
        )
    }
}

impl Dialog for Adjust {
    fn title(&self) -> String {
        "Add to or scale".into()
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let before = (self.typed.clone(), self.chosen.len());
        ui.horizontal(|ui| {
            let field = ui
                .add(
                    widgets::text_field(&mut self.typed)
                        .desired_width(110.0)
                        .return_key(None),
                )
                .accessible_name("Change by");
            focus_if_free(ui, &field);
            ui.weak("As in +2, -1, *1.5, /2, +10% or 80%. Results are rounded.");
        });
        if !self.offered.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.label("Amounts of");
                for word in self.offered.iter().take(40) {
                    let mut on = self.chosen.remove(word);
                    ui.checkbox(&mut on, word);
                    self.chosen.extend(on.then(|| word.clone()));
                }
            });
        }
        let document = app.context.workspace.document();
        if before != (self.typed.clone(), self.chosen.len()) {
            self.changes = Changes::of(
                self.rewritten(document)
                    .map(|after| diff::between(document, &after.document))
                    .unwrap_or_default(),
            );
        }
        let advice = if Adjustment::parse(&self.typed).is_some() {
            "That changes no number in the selection."
        } else {
            "Type a change to see what it does."
        };
        self.changes.show(ui, 210.0, advice);
        let pressed = buttons(ui, &["Apply"], !self.changes.differences.is_empty());
        if pressed == Pressed::Answer(0)
            && let Some(rewritten) = self.rewritten(document)
        {
            app.context
                .rewrite(&format!("Change by {}", self.typed.trim()), rewritten);
        }
        pressed.fate()
    }
}
