//! Typing in a cell. Every key goes into the document at once, so problems and previews follow as
//! one types.

use egui::{
    EventFilter, Id, Key, KeyboardShortcut, Modifiers, Rect, TextEdit, Ui, UiBuilder, vec2,
};

use super::{Grid, Pass};
use crate::table::{Column, Document, Field, Gesture, History, Kind, Row, TableId, references};
use crate::ui::context::UiContext;
use crate::ui::editor::row_commands;
use crate::ui::editor::suggest::Suggestions;
use crate::ui::editor::view::Spot;
use crate::view::theme::Palette;
use crate::view::widgets::{self, Choice};

pub struct Typing {
    table: TableId,
    /// This is the row as it was before the first key.
    row: Row,
    column: Column,
    text: String,
    gesture: Gesture,
    /// Begun by typing over the cell, so that the arrow keys leave it, as in a spreadsheet.
    replacing: bool,
    touched: bool,
    suggestion: Option<usize>,
    /// The word is half typed, so it is too early to call it wrong.
    pub suggesting: bool,
    /// The field and its suggestions, on the screen.
    pub covers: Rect,
}

pub(super) fn field_id() -> Id {
    Id::unique("cell")
}

impl Typing {
    /// Why the id being typed could not be given.
    pub fn refusal(&self, document: &Document) -> Option<String> {
        let verdict = self
            .column
            .is_id()
            .then(|| references::check_id(&document[self.table], &self.row, &self.text))?;
        verdict.err().map(|reason| reason.to_string())
    }

    fn write(&mut self, context: &mut UiContext) {
        self.touched = true;
        // An id waits for the end: renaming at each key would pass through other rows' ids.
        if self.column.is_id() {
            return;
        }
        let schema = context.workspace.document()[self.table].schema;
        let name = &self.column.name;
        // From the row as it was, so that nothing is lost to the half-typed states on the way.
        let mut fresh = self.row.value().clone();
        self.column.write(schema, &mut fresh, &self.text);
        context.workspace.update(
            self.table,
            &self.row,
            &format!("Edit {name}"),
            Some(self.gesture),
            |row| self.column.copy(&fresh, row),
        );
    }

    /// Suggestions are made for the end of the text, where the cursor nearly always is.
    fn suggestions(&self, document: &Document) -> Suggestions {
        let field = self.column.field(document[self.table].schema);
        field
            .map(|field| {
                Suggestions::of_field(document, self.row.record(), field, &self.text, self.touched)
            })
            .unwrap_or_default()
    }

    fn complete(&mut self, context: &mut UiContext, start: usize, choice: &Choice) {
        self.text.replace_range(start.., &choice.value);
        self.write(context);
    }
}

impl Grid {
    pub fn finish_typing(&mut self, context: &mut UiContext) {
        let Some(typing) = self.typing.take() else {
            return;
        };
        context.workspace.change_history(History::seal);
        if typing.column.is_id() && typing.touched {
            row_commands::rename(context, typing.table, typing.row.key(), &typing.text);
        }
    }
}

impl Pass<'_> {
    /// With `replacement`, the cell's text is replaced; without, it is kept to be edited.
    pub(super) fn start_typing(&mut self, ui: &Ui, replacement: Option<String>) {
        let Some(row) = self.row(self.view.cursor.line) else {
            return;
        };
        self.view.go(self.view.cursor, false);
        self.grid.edits += 1;
        let column = self.view.columns[self.view.cursor.column].clone();
        let mut typing = Typing {
            table: self.table,
            replacing: replacement.is_some(),
            text: replacement.unwrap_or_else(|| column.text(&row)),
            row,
            column,
            gesture: Gesture(self.grid.edits),
            touched: false,
            suggestion: None,
            suggesting: false,
            covers: self.geometry.cell(self.view.cursor),
        };
        if typing.replacing {
            typing.write(self.context);
        }
        widgets::place_cursor(ui.ctx(), field_id(), &typing.text, false);
        ui.memory_mut(|memory| memory.request_focus(field_id()));
        self.grid.typing = Some(typing);
        self.grid.take_focus = false;
    }

    pub(super) fn typing_field(&mut self, ui: &mut Ui) {
        let Some(mut typing) = self.grid.typing.take() else {
            return;
        };
        let spot = self.view.line_of(typing.row.key()).map(|line| Spot {
            line,
            ..self.view.cursor
        });
        let cell = spot
            .map(|spot| self.geometry.cell(spot))
            .filter(|cell| self.geometry.frame.expand(30.0).intersects(*cell));
        let suggestions = typing.suggestions(&self.document);
        let start = suggestions.start;
        let choices = &suggestions.choices;
        let pressed = |modifiers, key| {
            ui.input_mut(|input| !input.modifiers.alt && input.consume_key(modifiers, key))
        };
        if pressed(Modifiers::NONE, Key::Escape) {
            self.context
                .workspace
                .change_history(|history| history.cancel(typing.gesture));
            self.grid.take_focus = true;
            return;
        }
        if !choices.is_empty() {
            let down = pressed(Modifiers::NONE, Key::ArrowDown);
            let up = pressed(Modifiers::NONE, Key::ArrowUp);
            let next = if down {
                Some(typing.suggestion.map_or(0, |at| at + 1))
            } else {
                typing.suggestion.and_then(|at| at.checked_sub(up.into()))
            };
            typing.suggestion = next.map(|at| at.min(choices.len() - 1));
        }
        let leaving = [
            (Modifiers::SHIFT, Key::Enter, (-1, 0)),
            (Modifiers::NONE, Key::Enter, (1, 0)),
            (Modifiers::SHIFT, Key::Tab, (0, -1)),
            (Modifiers::NONE, Key::Tab, (0, 1)),
            (Modifiers::NONE, Key::ArrowUp, (-1, 0)),
            (Modifiers::NONE, Key::ArrowDown, (1, 0)),
        ];
        let mut step = leaving[..if typing.replacing { 6 } else { 4 }]
            .iter()
            .find(|(modifiers, key, _)| pressed(*modifiers, *key))
            .map(|(.., step)| *step);
        let is_short = matches!(
            typing.column.kind(self.rows().schema),
            Kind::Int(_) | Kind::Flag | Kind::Keyword(..)
        );
        let sideways = [(Key::ArrowLeft, (0, -1)), (Key::ArrowRight, (0, 1))]
            .into_iter()
            .filter(|_| typing.replacing && is_short && !typing.text.contains([' ', '(']));
        let is_sideways = step.is_none();
        step = step.or_else(|| {
            sideways
                .into_iter()
                .find(|(key, _)| pressed(Modifiers::NONE, *key))
                .map(|(_, step)| step)
        });
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));

        typing.suggesting = typing.touched && !choices.is_empty();
        let begun = !typing.text[start..].trim().is_empty();
        let sole = suggestions
            .sole(&typing.text[start..])
            .filter(|_| typing.suggesting && begun);
        let mut chosen = typing
            .suggestion
            .or(sole)
            .and_then(|at| choices.get(at))
            .filter(|_| step.is_some());
        // In a line with more to come, Tab finishes the word and not the cell.
        let has_more = typing
            .column
            .field(self.rows().schema)
            .is_some_and(|field| field.notation.is_some());
        chosen = chosen.or(choices
            .first()
            .filter(|_| has_more && begun && step == Some((0, 1))));
        let mut stays = false;
        if let Some(cell) = cell {
            let before = typing.text.clone();
            stays = self.field(ui, &mut typing, cell);
            // The suggestions were for the text as it was.
            chosen.take_if(|_| typing.text != before);
            let (list, pressed) = suggestions.show(
                ui,
                field_id(),
                typing.covers.left_bottom(),
                typing.suggestion,
            );
            typing.covers = typing.covers.union(list);
            if let Some(pressed) = pressed.filter(|_| typing.text == before) {
                chosen = choices.get(pressed);
                step = Some((0, 0));
            }
            stays |= ui
                .ctx()
                .pointer_interact_pos()
                .is_some_and(|pointer| typing.covers.contains(pointer) && step.is_none());
        }
        if let Some(choice) = chosen.take_if(|_| has_more) {
            typing.complete(self.context, start, choice);
            widgets::place_cursor(ui.ctx(), field_id(), &typing.text, false);
            ui.memory_mut(|memory| memory.request_focus(field_id()));
            step = None;
            stays = true;
            typing.suggestion = None;
        }
        if let Some(choice) = chosen {
            typing.complete(self.context, start, choice);
        }
        step = step.filter(|_| !typing.touched || typing.refusal(&self.document).is_none());
        self.grid.typing = Some(typing);
        if step.is_some() || !stays {
            self.grid.finish_typing(self.context);
            self.grid.take_focus = step.is_some();
            match step {
                Some((0, way @ (-1 | 1))) if !is_sideways => self.tab(way < 0),
                Some((lines, columns)) => self.view.step(lines, columns, false),
                None => {}
            }
            ui.ctx().request_repaint();
        }
    }

    /// Returns whether it still has the focus.
    fn field(&mut self, ui: &mut Ui, typing: &mut Typing, cell: Rect) -> bool {
        let palette = Palette::of(ui);
        let frame = self.geometry.frame;
        let schema = self.rows().schema;
        let is_long = matches!(
            typing.column.kind(schema),
            Kind::Prose | Kind::List(_) | Kind::Record(_) | Kind::Condition(_) | Kind::Order(_)
        );
        let is_formula = typing.text.len() > 6
            && typing
                .column
                .field(schema)
                .is_some_and(Field::takes_formulas);
        let wanted =
            (frame.right() - cell.left()).min(if is_long || is_formula { 380.0 } else { 64.0 });
        let width = cell.width().max(wanted).min(frame.width());
        let left = cell.left().min(frame.right() - width).max(frame.left());
        let mut inner = ui.new_child(UiBuilder::new().max_rect(Rect::from_min_size(
            egui::pos2(left, cell.top()),
            vec2(width, cell.height()),
        )));
        let field = if is_long {
            TextEdit::multiline(&mut typing.text)
                .desired_rows(1)
                .return_key(KeyboardShortcut::new(Modifiers::ALT, Key::Enter))
        } else {
            TextEdit::singleline(&mut typing.text).return_key(None)
        };
        let hint = typing
            .column
            .field(schema)
            .and_then(|field| field.notation)
            .map_or("", |notation| notation.example());
        let outline = egui::Frame::new()
            .fill(palette.field)
            .stroke((2.0, palette.accent))
            .corner_radius(2)
            .inner_margin(vec2(6.0, 3.0));
        let keys = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: true,
        };
        let field = field
            .id(field_id())
            .frame(outline)
            .hint_text(hint)
            .desired_width(width)
            .event_filter(keys);
        let response = inner.add(field).accessible_name("Cell");
        typing.covers = response.rect;
        if response.changed() {
            typing.suggestion = None;
            typing.write(self.context);
        }
        ui.memory(|memory| memory.has_focus(field_id()))
    }
}
