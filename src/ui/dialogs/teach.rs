//! The sentences that were not understood, by their shapes, and giving one of them its effects.

use egui::{Button, Frame, Id, Ui, vec2};
use smol_str::SmolStr;

use super::{Dialog, DialogOutcome, Pressed, buttons};
use crate::table::readiness::{UnreadShape, missing_name};
use crate::table::rules_text::PHRASES;
use crate::table::sheet::id_from_name;
use crate::table::{Column, Document, Edit, Fix, Place, Problem, Row, Severity, rows};
use crate::ui::app::App;
use crate::ui::context::UiContext;
use crate::ui::editor::{self, Input, Suggestions};
use crate::view::theme::{CONTROL_HEIGHT, Palette};
use crate::view::widgets::{self, Icon};

const LIST_HEIGHT: f32 = 300.0;

#[derive(Default)]
pub struct Teach {
    chosen: SmolStr,
    effects: String,
    keywords: String,
    /// With the revision that they were listed at.
    shapes: Option<(u64, Vec<UnreadShape>)>,
    /// Whether the keyboard has been put into the field since the shape was chosen.
    is_focused: bool,
}

impl Teach {
    pub fn starting_with(shape: SmolStr) -> Self {
        Self {
            chosen: shape,
            ..Self::default()
        }
    }

    fn choose(&mut self, shape: &SmolStr) {
        *self = Self {
            shapes: self.shapes.take(),
            ..Self::starting_with(shape.clone())
        };
    }

    /// The row of the phrases that it would add.
    fn phrase(&self, document: &Document) -> Row {
        let table = document.named(PHRASES);
        let id: String = id_from_name(&self.chosen).chars().take(40).collect();
        let mut row = rows::blank(table.schema, &table.id_source().take(&id));
        for (column, text) in [
            ("text", self.chosen.as_str()),
            ("effects", self.effects.trim()),
            ("keywords", &self.keywords),
        ] {
            Column::named(column).write(table.schema, &mut row, text);
        }
        Row::new(table.schema, row)
    }

    fn list(&mut self, ui: &mut Ui, shapes: &[UnreadShape], document: &Document) {
        Frame::group(ui.style())
            .fill(Palette::of(ui).canvas)
            .inner_margin(4)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let scroll = egui::ScrollArea::vertical()
                    .max_height(LIST_HEIGHT)
                    .min_scrolled_height(LIST_HEIGHT)
                    .auto_shrink(false);
                scroll.show_rows(ui, CONTROL_HEIGHT, shapes.len(), |ui, shown| {
                    for shape in &shapes[shown] {
                        let count = shape.count(document);
                        let button = Button::selectable(
                            shape.shape == self.chosen,
                            format!("{:.200}", shape.shape),
                        )
                        .right_text(widgets::caption(&count))
                        .truncate();
                        if ui
                            .add(button.min_size(vec2(ui.available_width(), CONTROL_HEIGHT)))
                            .accessible_name(format!("{}: {count}", shape.shape))
                            .clicked()
                        {
                            self.choose(&shape.shape);
                        }
                    }
                });
            });
    }

    /// Returns whether the phrase can be added.
    fn form(&mut self, ui: &mut Ui, shape: &UnreadShape, document: &Document) -> bool {
        ui.add(egui::Label::new(widgets::strong(format!("{:.300}", shape.shape))).wrap());
        let ids = shape
            .problems
            .iter()
            .take(4)
            .filter_map(|problem| match &problem.place {
                Place::Row { id, .. } => Some(id.as_str()),
                _ => None,
            });
        ui.label(widgets::caption(format!(
            "In {}{}",
            ids.collect::<Vec<_>>().join(", "),
            if shape.problems.len() > 4 {
                " and others"
            } else {
                ""
            }
        )));
        ui.add_space(6.0);
        let phrase = self.phrase(document);
        let fields = [
            (
                "effects",
                "What it does, with the same letters for its numbers",
                &mut self.effects,
            ),
            (
                "keywords",
                "The keywords that it gives a card, if any",
                &mut self.keywords,
            ),
        ];
        for (name, heading, text) in fields {
            let Some(field) = phrase.record().shape.field(name) else {
                continue;
            };
            ui.label(heading);
            let suggest =
                |typed: &str| Suggestions::of_field(document, phrase.record(), field, typed, true);
            let label = format!("{} of the phrase", field.label());
            let input = Input {
                hint: field
                    .notation
                    .map_or("exhaust", |notation| notation.example()),
                suggest: Some(&suggest),
                ..Input::line(
                    Id::unique(("phrase", name)),
                    &label,
                    text,
                    ui.available_width(),
                )
            };
            let (response, typed) = input.show(ui);
            if !std::mem::replace(&mut self.is_focused, true) {
                response.request_focus();
            }
            if let Some(typed) = typed {
                *text = typed;
            }
        }
        let analysis = phrase.analysis();
        let is_missing = |table: &str, id: &str| {
            let table = document.named(table);
            table.find(id).is_none() && !table.schema.has_built_in(id)
        };
        let missing = analysis
            .references
            .iter()
            .find(|to| is_missing(to.table, &to.id))
            .map(|to| {
                format!(
                    "no {} `{}`",
                    document.named(to.table).schema.shape.noun,
                    to.id
                )
            });
        let fault = analysis
            .findings
            .first()
            .map(|finding| finding.message.to_string())
            .or(missing);
        match &fault {
            Some(fault) => editor::message(ui, Severity::Error, fault, |_| {}),
            None => {
                ui.label(widgets::caption(
                    "Leave both empty for a sentence that is only flavour.",
                ));
            }
        }
        fault.is_none() && document.named(PHRASES).unreadable.is_none()
    }
}

/// Where the sentence only names a row that is missing. Returns whether that was created.
fn offer_to_create(ui: &mut Ui, context: &mut UiContext, problem: &Problem) -> bool {
    let Some(name) = missing_name(problem) else {
        return false;
    };
    ui.add_space(8.0);
    ui.label(format!(
        "Or add {name:.40} to the project, and this needs no teaching:"
    ));
    let creations = (problem.finding.fixes.iter()).filter(|fix| matches!(fix, Fix::Create { .. }));
    let mut has_created = false;
    ui.horizontal_wrapped(|ui| {
        for fix in creations {
            if widgets::button(ui, Icon::Plus, &fix.label()).clicked() {
                context.fix(problem, fix);
                has_created = true;
            }
        }
    });
    has_created
}

impl Dialog for Teach {
    fn title(&self) -> String {
        "Sentences that were not understood".into()
    }

    fn width(&self) -> f32 {
        860.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let workspace = &app.context.workspace;
        let document = workspace.document().clone();
        let revision = workspace.history().revision();
        let listed = self
            .shapes
            .take()
            .filter(|(listed_at, _)| *listed_at == revision);
        let (_, shapes) =
            listed.unwrap_or_else(|| (revision, UnreadShape::among(workspace.report().problems())));
        let chosen = shapes
            .iter()
            .find(|shape| shape.shape.to_lowercase() == self.chosen.to_lowercase());
        let Some(shape) = chosen.or(shapes.first()) else {
            widgets::fact(
                ui,
                Icon::CircleCheck,
                "Every sentence is understood.",
                Palette::of(ui).good,
            );
            return buttons(ui, &[], true).fate();
        };
        if shape.shape != self.chosen {
            self.choose(&shape.shape);
        }
        ui.weak(
            "Say once what a sentence does, and every row that has it gets those effects. It is \
             kept under More › Phrases.",
        );
        let mut is_ready = false;
        let mut has_created = false;
        ui.columns_const(|[left, right]| {
            is_ready = self.form(right, shape, &document);
            has_created = offer_to_create(right, &mut app.context, &shape.problems[0]);
            self.list(left, &shapes, &document);
        });
        let is_blank = self.effects.trim().is_empty() && self.keywords.trim().is_empty();
        // Enter is not to take a sentence for flavour that the designer has not even read.
        let is_only_enter = is_blank
            && ui.input(|input| input.key_pressed(egui::Key::Enter))
            && ui.memory(|memory| memory.focused().is_none());
        let pressed = buttons(
            ui,
            &[if is_blank {
                "It is only flavour"
            } else {
                "Teach"
            }],
            is_ready && !is_only_enter,
        );
        if pressed == Pressed::Answer(0) {
            let table = document.id_of(PHRASES);
            let edit = Edit::insert(
                table,
                document[table].rows().len(),
                vec![self.phrase(&document)],
            );
            app.context.workspace.apply("Teach a phrase", edit, None);
            app.context
                .tell(format!("Read again: {}", shape.count(&document)));
        }
        self.shapes = Some((revision, shapes));
        if pressed == Pressed::Cancel || has_created {
            DialogOutcome::Close
        } else {
            DialogOutcome::Stay
        }
    }
}
