//! The right control for each kind of field.

use std::sync::Arc;

use egui::{Align2, Id, Rect, Response, Sense, StrokeKind, Ui, vec2};

use super::input::{Input, Style};
use super::parts::{holds_a_long_formula, is_a_block};
use super::{FormState, Rename};
use crate::table::check::Report;
use crate::table::{
    Column, Document, Field, Gesture, History, Kind, Names, Notation, Path, Problem, Record, Row,
    Severity, Strictness, TableId, Value, cell, references,
};
use crate::ui::context::{Location, Request, UiContext};
use crate::ui::editor::problems;
use crate::ui::editor::suggest::Suggestions;
use crate::view::theme::{self, BODY, CONTROL_HEIGHT, Palette};
use crate::view::widgets::{self, Choice, Icon, Picker};

const LABEL_WIDTH: f32 = 104.0;
pub(super) const ICON_WIDTH: f32 = CONTROL_HEIGHT - 2.0;

/// Shows and edits one row, as it was at the start of the frame.
pub struct Form<'a> {
    pub(super) context: &'a mut UiContext,
    pub(super) state: &'a mut FormState,
    pub(super) document: Document,
    report: Arc<Report>,
    table: TableId,
    pub(super) row: &'a Row,
}
impl<'a> Form<'a> {
    pub fn new(
        context: &'a mut UiContext,
        state: &'a mut FormState,
        table: TableId,
        row: &'a Row,
    ) -> Self {
        Self {
            document: context.workspace.document().clone(),
            report: context.workspace.report().clone(),
            context,
            state,
            table,
            row,
        }
    }

    pub fn all_fields(&mut self, ui: &mut Ui) {
        let last = self.document[self.table].schema.trailing;
        let record = self.row.record();
        self.problems_at(ui, &Path::default(), true);
        let (trailing, leading): (Vec<_>, Vec<_>) = (record.shape.fields.iter())
            .filter(|field| self.shows(record, field, &Path::default()))
            .partition(|field| last.contains(&field.name));
        self.fields(ui, record, &leading);
        self.own_columns(ui);
        self.fields(ui, record, &trailing);
    }

    fn fields(&mut self, ui: &mut Ui, record: Record, fields: &[&Field]) {
        for field in fields {
            let path = Path::field(field.name);
            if field.name == "notes" {
                self.offer_optional_fields(ui, record);
            }
            if is_a_block(field) {
                self.block(ui, record, field, &path);
            } else {
                self.labelled(ui, &field.label(), field.help, |form, ui| {
                    form.line(ui, record, field, &path)
                });
                self.problems_at(ui, &path, false);
            }
        }
    }

    fn own_columns(&mut self, ui: &mut Ui) {
        for key in &self.row.analysis().extra_keys {
            let column = Column::named(key);
            self.labelled(
                ui,
                key,
                "A column of your own. It is kept and exported as it is.",
                |form, ui| form.extra(ui, &column),
            );
            self.problems_at(ui, &column.path(), false);
        }
    }

    /// A row's own field, with the buttons that go beside it.
    fn line(&mut self, ui: &mut Ui, record: Record, field: &Field, path: &Path) {
        let has_button = field.composed || field.optional;
        ui.spacing_mut().item_spacing.x = 2.0;
        self.control(
            ui,
            record,
            field,
            path,
            ui.available_width() - if has_button { ICON_WIDTH + 2.0 } else { 0.0 },
        );
        if field.optional {
            self.remove_button(ui, path);
        } else if field.composed
            && widgets::icon_button(ui, Icon::WandSparkles, "Write the text for me").clicked()
        {
            self.context.requests.push(Request::Compose {
                table: self.table,
                row: self.row.key(),
                asks_first: true,
            });
        }
    }

    fn labelled(
        &mut self,
        ui: &mut Ui,
        text: &str,
        help: &'static str,
        control: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let line = ui.horizontal_top(|ui| {
            let (_, rect) = ui.allocate_space(vec2(LABEL_WIDTH, CONTROL_HEIGHT));
            widgets::paint_line(
                ui.painter(),
                rect,
                Align2::LEFT_CENTER,
                text,
                theme::regular(BODY),
                Palette::of(ui).muted,
            );
            control(self, ui);
        });
        self.offer_help(ui, line.response.rect, text, help);
    }

    pub(super) fn offer_help(&mut self, ui: &Ui, rect: Rect, name: &str, help: &'static str) {
        if ui.rect_contains_pointer(rect)
            && self
                .state
                .help
                .as_ref()
                .is_none_or(|(_, shown)| *shown != help)
        {
            self.state.help = Some((name.into(), help));
            ui.ctx().request_repaint();
        }
    }

    /// A setting keeps its controls when it first gets a row, so it goes by its id.
    pub(super) fn id(&self, path: &Path) -> Id {
        let is_setting = self.document[self.table].schema.is_settings();
        if is_setting {
            Id::unique((self.row.id(), path))
        } else {
            Id::unique((self.row.key(), path))
        }
    }

    fn name(&self, path: &Path) -> String {
        if self.document[self.table].schema.is_settings() {
            path.to_string().replacen("value", self.row.id(), 1)
        } else {
            path.to_string()
        }
    }

    pub(super) fn change(
        &mut self,
        path: &Path,
        gesture: Option<Id>,
        change: impl FnOnce(&mut Value),
    ) {
        let record = self.row.record();
        let column = path.column().unwrap_or_default();
        // Editing inside a default list starts from that list.
        let default = record
            .shape
            .field(column)
            .filter(|_| record.written(column).is_none())
            .map(|field| field.default.clone());
        let label = format!("Edit {column}");
        let gesture = gesture.map(|id| Gesture(id.value()));
        self.context
            .workspace
            .update(self.table, self.row, &label, gesture, |row| {
                if let Some(default) = default {
                    *row.slot(column) = default;
                }
                change(row);
            });
    }

    pub(super) fn problems_under(&self, path: &Path) -> impl Iterator<Item = &Problem> {
        self.report
            .of_row(self.row.key())
            .iter()
            .filter(move |problem| problem.finding.path.starts_with(path))
    }

    /// Shows the problems at `path`, and unless `exactly`, those inside it.
    pub fn problems_at(&mut self, ui: &mut Ui, path: &Path, exactly: bool) {
        self.problems_where(ui, |at| {
            if exactly {
                at == path
            } else {
                at.starts_with(path)
            }
        });
    }

    pub fn problems_where(&mut self, ui: &mut Ui, here: impl Fn(&Path) -> bool) {
        let report = self.report.clone();
        for problem in report
            .of_row(self.row.key())
            .iter()
            .filter(|problem| here(&problem.finding.path))
            .take(8)
        {
            problems::inline(ui, self.context, problem);
        }
    }

    /// What every control gets: a ring if it has a problem, and a new undo step each time it is
    /// entered.
    fn finish(&mut self, ui: &Ui, response: &Response, path: &Path) {
        if let Some(severity) = self.problems_under(path).map(Problem::severity).max() {
            ui.painter().rect_stroke(
                response.rect,
                theme::RADIUS,
                (1.5, Palette::of(ui).of_severity(severity)),
                StrokeKind::Inside,
            );
        }
        if self
            .state
            .focus
            .take_if(|wanted| path.starts_with(wanted))
            .is_some()
        {
            response.request_focus();
            response.scroll_to_me(Some(egui::Align::Center));
        }
        if response.gained_focus() {
            self.context.workspace.change_history(History::seal);
            response.scroll_to_me(None);
        }
        if self
            .state
            .scroll_to
            .as_ref()
            .is_some_and(|wanted| wanted.row == Some(self.row.key()) && wanted.path == *path)
        {
            response.scroll_to_me(Some(egui::Align::Center));
        }
    }

    /// The control for `field` of `record`, which lies at `path`.
    pub fn control(&mut self, ui: &mut Ui, record: Record, field: &Field, path: &Path, width: f32) {
        let id = self.id(path);
        let name = self.name(path);
        let text = cell::print(record, field);
        let response = match &field.kind {
            _ if *path == Path::field("id") => self.id_field(ui, &text, width),
            Kind::Flag => {
                let mut on = record.flag(field.name);
                let response = ui
                    .add(egui::Checkbox::without_text(&mut on))
                    .accessible_name(&name);
                if response.changed() {
                    self.change(path, None, |row| *path.slot(row) = on.into());
                }
                response
            }
            Kind::Keyword(..) | Kind::ItemOf(_) => self.choice(
                ui,
                record,
                field,
                path,
                Picker::new(id, &name, &text, width.min(190.0)),
            ),
            Kind::Reference(table) => {
                return self.reference(ui, table, record.get(field.name), path, width);
            }
            Kind::Picture => {
                ui.spacing_mut().item_spacing.x = 2.0;
                let response = self.typed(ui, record, field, path, width - ICON_WIDTH - 2.0);
                if widgets::icon_button(ui, Icon::ImagePlus, "Choose a picture").clicked() {
                    self.context.requests.push(Request::ChooseArt(Location {
                        table: self.table,
                        row: Some(self.row.key()),
                        path: path.clone(),
                    }));
                }
                response
            }
            Kind::Int(_) if !holds_a_long_formula(record, field) => {
                self.typed(ui, record, field, path, width.min(84.0))
            }
            Kind::Int(_)
            | Kind::Text
            | Kind::Prose
            | Kind::List(_)
            | Kind::Record(_)
            | Kind::Condition(_)
            | Kind::Order(_) => self.typed(ui, record, field, path, width),
        };
        if response.gained_focus() {
            self.state.help = Some((field.label(), field.help));
        }
        self.finish(ui, &response, path);
    }

    fn typed(
        &mut self,
        ui: &mut Ui,
        record: Record,
        field: &Field,
        path: &Path,
        width: f32,
    ) -> Response {
        let style = match &field.kind {
            Kind::Int(_) if !holds_a_long_formula(record, field) => Style::Number,
            Kind::List(item) if matches!(**item, Kind::Text) => Style::Line,
            Kind::Prose | Kind::List(_) | Kind::Record(_) | Kind::Condition(_) | Kind::Order(_) => {
                Style::Paragraph
            }
            _ => Style::Line,
        };
        let id = self.id(path);
        let name = self.name(path);
        let value = cell::print(record, field);
        let value = if field.words_for(&value).is_some() {
            String::new()
        } else {
            value
        };
        let is_checked =
            |_: &&dyn Notation| !field.takes_formulas() || record.formula(field.name).is_some();
        let fault = field.notation.filter(is_checked).and_then(|notation| {
            notation
                .mentions(&value)
                .err()
                .or(notation.parse(&value).err())
        });
        let input = Input {
            style,
            hint: field
                .default_in_words
                .or(field.notation.map(|notation| notation.example()))
                .unwrap_or_default(),
            suggest: Some(&|typed| {
                Suggestions::of_field(&self.document, record, field, typed, true)
            }),
            fault: fault.map(|fault| fault.at),
            ..Input::line(id, &name, &value, width)
        };
        let (response, typed) = input.show(ui);
        if let Some(text) = typed {
            self.change(path, Some(id), |row| {
                *path.slot(row) = cell::parse(field, &text, record.get(field.name))
            });
        }
        response
    }

    fn choice(
        &mut self,
        ui: &mut Ui,
        record: Record,
        field: &Field,
        path: &Path,
        picker: Picker,
    ) -> Response {
        let document = self.document.clone();
        let choices = || {
            let words: Vec<&str> = match field.kind {
                Kind::Keyword(_, Strictness::OrRow(table)) => document
                    .spell_out(Names::Rows(table))
                    .into_iter()
                    .map(|(id, _)| id)
                    .collect(),
                Kind::Keyword(options, _) => options.to_vec(),
                Kind::ItemOf(list) => record
                    .records(list)
                    .map(|item| item.text("name"))
                    .filter(|name| !name.is_empty())
                    .collect(),
                _ => Vec::new(),
            };
            (!field.required && field.default.is_absent())
                .then_some("")
                .into_iter()
                .chain(words)
                .map(Choice::plain)
                .collect()
        };
        let free = matches!(field.kind, Kind::Keyword(_, Strictness::Free));
        let blank = self.blank_choice(record, field, path);
        let (response, chosen) = Picker {
            free,
            blank,
            ..picker
        }
        .show(ui, choices);
        if let Some(word) = chosen {
            let mut owner = path.clone();
            owner.pop();
            self.change(path, None, |row| {
                *path.slot(row) = word.as_str().into();
                document.reconcile(record.shape, owner.slot(row));
            });
        }
        response
    }

    /// What a drop-down shows while nothing is chosen.
    pub(super) fn blank_choice(&self, record: Record, field: &Field, path: &Path) -> &'static str {
        match field.blank_means {
            Some(meaning) => meaning(&self.document, self.row.record(), record),
            None if field.required => "choose…",
            None if path.steps().len() > 1 => "default",
            None => "none",
        }
    }

    pub(super) fn reference(
        &mut self,
        ui: &mut Ui,
        table: &str,
        value: &Value,
        path: &Path,
        width: f32,
    ) {
        let target = self.document.id_of(table);
        let document = self.document.clone();
        let name = self.name(path);
        let current = value
            .to_id()
            .map_or_else(|| cell::print_plain(value), String::from);
        ui.spacing_mut().item_spacing.x = 2.0;
        let picker = Picker {
            blank: "choose…",
            ..Picker::new(self.id(path), &name, &current, width - ICON_WIDTH - 2.0)
        };
        let (response, chosen) = picker.show(ui, || Choice::rows(&document[target]));
        if let Some(id) = chosen {
            self.change(path, None, |row| *path.slot(row) = value.pointed_at(&id));
        }
        self.finish(ui, &response, path);
        match document[target].find(&current) {
            Some(row)
                if widgets::icon_button(ui, Icon::ArrowUpRight, &format!("Go to {current}"))
                    .clicked() =>
            {
                self.context.requests.push(Request::Reveal(Location {
                    table: target,
                    row: Some(row.key()),
                    path: Path::field("id"),
                }));
            }
            Some(_) => {}
            None => {
                ui.allocate_exact_size(vec2(ICON_WIDTH, CONTROL_HEIGHT), Sense::hover());
            }
        }
    }

    fn id_field(&mut self, ui: &mut Ui, id: &str, width: f32) -> Response {
        let field = self.id(&Path::field("id"));
        let column = ui.vertical(|ui| {
            let (response, typed) = Input::line(field, "id", id, width).show(ui);
            if let Some(id) = typed {
                self.state.rename = Some(Rename {
                    table: self.table,
                    row: self.row.key(),
                    id,
                    field,
                });
            }
            let pending = self
                .state
                .rename
                .as_ref()
                .filter(|rename| rename.field == field);
            if let Some(Err(reason)) = pending.map(|rename| {
                references::check_id(&self.document[self.table], self.row, &rename.id)
            }) {
                problems::message(ui, Severity::Error, &reason.to_string(), |_| {});
            }
            if response.lost_focus() {
                ui.ctx().request_repaint();
            }
            response
        });
        column.inner
    }

    fn extra(&mut self, ui: &mut Ui, column: &Column) {
        let path = column.path();
        let schema = self.document[self.table].schema;
        let id = self.id(&path);
        let value = &column.text(self.row);
        let (response, typed) = Input::line(id, &column.name, value, ui.available_width()).show(ui);
        if !response.has_focus() {
            self.state.extra_before.take_if(|(known, _)| *known == id);
        } else if self
            .state
            .extra_before
            .as_ref()
            .is_none_or(|(known, _)| *known != id)
        {
            self.state.extra_before = Some((id, self.row.value().clone()));
        }
        match typed.as_deref() {
            // Its key stays, or the field would go from under the cursor.
            Some("") => self.change(&path, Some(id), |row| *path.slot(row) = Value::Null),
            Some(text) => {
                let mut fresh = self
                    .state
                    .extra_before
                    .as_ref()
                    .map_or(self.row.value(), |(_, row)| row)
                    .clone();
                column.write(schema, &mut fresh, text);
                self.change(&path, Some(id), |row| column.copy(&fresh, row));
            }
            None => {}
        }
        self.finish(ui, &response, &path);
    }
}
