//! Writing a row's text from its effects, and showing the change where it has words of its own.

use egui::Ui;

use super::{Dialog, DialogOutcome, Pressed, buttons};
use crate::game::Previews;
use crate::rule_sets::{RuleSet, with_game};
use crate::table::{Column, Edit, RowKey, TableId};
use crate::ui::app::App;
use crate::view::theme::Palette;
use crate::view::widgets;

struct Compose {
    /// Each text that changes: its label, what it is, and what it becomes.
    changes: Vec<[String; 3]>,
    edit: Edit,
}

impl App {
    pub fn compose_text(&mut self, table: TableId, key: RowKey, asks_first: bool) {
        self.editor.settle(&mut self.context);
        let document = self.context.workspace.document();
        let Some(at) = document[table].position(key) else {
            return;
        };
        let row = &document[table].rows()[at];
        let texts = with_game!(RuleSet::of(document), G => G::compose(document, table, row));
        let edit = Edit::update(document, table, at, |value| {
            for (field, text) in texts.iter() {
                Column::named(field).write(document[table].schema, value, text);
            }
        });
        let changes: Vec<_> = texts
            .into_iter()
            .filter_map(|(name, text)| {
                let field = row.record().shape.field(name)?;
                let old = row.record().text(name);
                let is_the_designers =
                    !old.trim().is_empty() && field.sample.as_ref() != row.value().get(name);
                (is_the_designers && old != text).then(|| [field.label(), old.into(), text])
            })
            .collect();
        if asks_first && !changes.is_empty() {
            self.dialogs.open(Compose { changes, edit });
        } else {
            self.context
                .workspace
                .apply_as_it_is("Write the text", edit);
        }
    }
}

impl Dialog for Compose {
    fn title(&self) -> String {
        "Replace your words?".into()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let palette = Palette::of(ui);
        for [label, old, new] in &self.changes {
            ui.columns_const(|[left, right]| {
                for (ui, heading, text, colour) in [
                    (left, format!("{label} now"), old, palette.text),
                    (right, "Written from the effects".into(), new, palette.good),
                ] {
                    ui.label(widgets::caption(heading));
                    let text = if text.is_empty() {
                        "(blank)".into()
                    } else {
                        format!("{text:.800}")
                    };
                    widgets::boxed(ui, |ui| {
                        ui.vertical(|ui| ui.colored_label(colour, text));
                    });
                }
            });
        }
        let pressed = buttons(ui, &["Replace"], true);
        if pressed == Pressed::Answer(0) {
            app.context
                .workspace
                .apply_as_it_is("Write the text", std::mem::take(&mut self.edit));
        }
        pressed.fate()
    }
}
