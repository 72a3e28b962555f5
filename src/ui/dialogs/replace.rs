//! Find and replace, with every change listed before it is made.

use egui::Ui;

use super::changes::Changes;
use super::{Dialog, DialogOutcome, Pressed, buttons, focus_if_free};
use crate::table::bulk::{Pattern, Range, Rewrite, Rewritten};
use crate::table::words::counted;
use crate::table::{Document, TableId, diff};
use crate::ui::app::App;
use crate::view::widgets;

pub struct Replace {
    pattern: Pattern,
    /// The places that can be searched, each with its name.
    scopes: Vec<(String, Vec<Range>)>,
    scope: usize,
    changes: Changes,
    fault: Option<String>,
}

impl Replace {
    /// `table` is the one whose grid is on show.
    pub fn new(app: &App, table: Option<TableId>) -> Self {
        let document = app.context.workspace.document();
        let mut scopes = Vec::new();
        if let Some(table) = table {
            let selection = app.editor.selection(table);
            let shown = app.editor.shown(table);
            if selection.positions.len() * selection.columns.len() > 1 {
                scopes.push(("The selection".into(), vec![selection]));
            }
            let name = document[table].schema.name;
            let narrowed = shown.positions.len() < document[table].rows().len();
            scopes.push((
                if narrowed {
                    format!("The {name} shown")
                } else {
                    format!("All {name}")
                },
                vec![shown],
            ));
        }
        scopes.push((
            "Every table".into(),
            document
                .tables()
                .map(|(id, _)| Range::whole(document, id))
                .collect(),
        ));
        Self {
            pattern: Pattern::default(),
            scopes,
            scope: 0,
            changes: Changes::default(),
            fault: None,
        }
    }

    fn rewritten(&self, document: &Document) -> Result<Rewritten, String> {
        let replacement = self.pattern.compile()?;
        let (_, ranges) = &self.scopes[self.scope];
        Ok(ranges
            .iter()
            .fold(Rewrite::of(document), |rewrite, range| {
                rewrite.replace(range, &replacement)
            })
            .finish())
    }

    fn look_ahead(&mut self, document: &Document) {
        match self.rewritten(document) {
            Ok(Rewritten {
                document: after,
                ids_refused,
                ..
            }) => {
                let note = format!(
                    "{} would keep the old id, since the new one is empty or taken",
                    counted(ids_refused, "row")
                );
                self.changes = Changes {
                    notes: Vec::from_iter((ids_refused > 0).then_some(note)),
                    ..Changes::of(diff::between(document, &after))
                };
                self.fault = None;
            }
            Err(cause) => {
                self.changes = Changes::default();
                self.fault = Some(format!("That is no regular expression: {cause}."));
            }
        }
    }
}

impl Dialog for Replace {
    fn title(&self) -> String {
        "Find and replace".into()
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let before = (self.pattern.clone(), self.scope);
        let Pattern {
            find,
            with,
            match_case,
            whole_words,
            is_regex,
        } = &mut self.pattern;
        ui.columns_const(|[left, right]| {
            let [find, _] = [(&mut *left, "Find", find), (right, "Replace with", with)].map(
                |(ui, name, text)| {
                    ui.label(widgets::caption(name));
                    ui.add(
                        widgets::text_field(text)
                            .desired_width(f32::INFINITY)
                            .return_key(None),
                    )
                    .accessible_name(name)
                },
            );
            focus_if_free(left, &find);
        });
        ui.horizontal(|ui| {
            ui.checkbox(match_case, "Match case");
            ui.checkbox(whole_words, "Whole words");
            ui.checkbox(is_regex, "Regular expression")
                .on_hover_text("$1 in the replacement is its first group.");
        });
        ui.horizontal(|ui| {
            for (at, (name, _)) in self.scopes.iter().enumerate() {
                ui.radio_value(&mut self.scope, at, name);
            }
        });
        let document = app.context.workspace.document();
        if before != (self.pattern.clone(), self.scope) {
            self.look_ahead(document);
        }
        let advice = if self.pattern.find.is_empty() {
            "Each change is listed here first. The uses of a changed id follow it."
        } else {
            "No cell would change."
        };
        self.changes
            .show(ui, 230.0, self.fault.as_deref().unwrap_or(advice));
        let pressed = buttons(ui, &["Replace all"], !self.changes.differences.is_empty());
        if pressed == Pressed::Answer(0)
            && let Ok(rewritten) = self.rewritten(document)
        {
            app.context.tell(format!(
                "Replaced: {}",
                diff::summary(&self.changes.differences)
            ));
            app.context.rewrite("Replace", rewritten);
        }
        pressed.fate()
    }
}
