//! The keyboard, while no cell is being typed in.

use egui::{Event, ImeEvent, Key, Modifiers, Ui};

use super::Pass;
use crate::table::Kind;
use crate::table::bulk::{Range, Rewrite};
use crate::ui::commands::Command;
use crate::ui::context::Request;
use crate::ui::editor::view::Spot;
use crate::ui::keyboard::is_composition;

/// What the space bar types under a Chinese or Japanese input method.
const WIDE_SPACE: &str = "\u{3000}";

impl Pass<'_> {
    pub(super) fn take_keys(&mut self, ui: &Ui) {
        let mut typed = String::new();
        let mut left = Vec::new();
        // What an input method is composing is left for the cell's field, which opens in this
        // frame.
        let is_composing = ui.input(|input| input.events.iter().any(is_composition));
        for event in ui.input_mut(|input| std::mem::take(&mut input.events)) {
            match &event {
                Event::Text(text) => typed += text,
                Event::Ime(ImeEvent::Commit(text)) if !is_composing => typed += text,
                Event::Copy => self.context.run(Command::Copy),
                Event::Cut => self.context.run(Command::Cut),
                Event::Paste(text) => self.context.requests.push(Request::Paste(text.clone())),
                Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } if self.key(ui, *key, *modifiers) => {
                    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                }
                _ => left.push(event),
            }
        }
        ui.input_mut(|input| input.events = left);
        match typed.as_str() {
            _ if is_composing => self.start_typing(ui, Some(typed)),
            "" => {}
            " " | WIDE_SPACE if self.is_on_flag() => self.toggle_flags(),
            " " | WIDE_SPACE => self.start_typing(ui, None),
            _ => self.start_typing(ui, Some(typed)),
        }
    }

    /// An input method is off until it is told where text goes, and would miss the key that starts
    /// a cell.
    pub(super) fn invite_input_method(&self, ui: &Ui) {
        if self.grid.is_typing() || self.view.len() == 0 {
            return;
        }
        let cell = self.geometry.cell(self.view.cursor);
        let place = egui::output::IMEOutput {
            purpose: egui::IMEPurpose::Normal,
            rect: cell,
            cursor_rect: cell.with_max_x(cell.left() + 1.0),
            should_interrupt_composition: false,
        };
        ui.output_mut(|output| output.ime = Some(place));
    }

    /// Returns whether the key was the grid's.
    fn key(&mut self, ui: &Ui, key: Key, modifiers: Modifiers) -> bool {
        let far = isize::MAX;
        let page = self.geometry.page() as isize;
        let extend = modifiers.shift;
        let reach = if modifiers.command { far } else { 1 };
        match key {
            _ if modifiers.alt => return false,
            Key::ArrowUp => self.view.step(-reach, 0, extend),
            Key::ArrowDown => self.view.step(reach, 0, extend),
            Key::ArrowLeft => self.view.step(0, -reach, extend),
            Key::ArrowRight => self.view.step(0, reach, extend),
            Key::PageUp => self.view.step(-page, 0, extend),
            Key::PageDown => self.view.step(page, 0, extend),
            Key::Home => self
                .view
                .step(if modifiers.command { -far } else { 0 }, -far, extend),
            Key::End => self
                .view
                .step(if modifiers.command { far } else { 0 }, far, extend),
            Key::Tab => self.tab(modifiers.shift),
            Key::Escape => self.view.anchor = self.view.cursor,
            Key::A if modifiers.command => self.view.select_lines(usize::MAX, 0),
            Key::Enter if modifiers.shift => self.view.step(-1, 0, false),
            Key::Enter if self.is_on_flag() => self.toggle_flags(),
            Key::Enter | Key::F2 => self.start_typing(ui, None),
            Key::Delete | Key::Backspace => {
                self.fill("Clear", &self.view.selection(self.table), "")
            }
            _ => return false,
        }
        true
    }

    /// To the next cell, or past the end of a line to the start of the next.
    pub(super) fn tab(&mut self, back: bool) {
        let Spot { line, column } = self.view.cursor;
        let width = self.view.columns.len();
        let next = (line * width + column).saturating_add_signed(if back { -1 } else { 1 });
        if next < self.view.len() * width {
            self.view.go(
                Spot {
                    line: next / width,
                    column: next % width,
                },
                false,
            );
        }
    }

    fn is_on_flag(&self) -> bool {
        matches!(
            self.view.columns[self.view.cursor.column].kind(self.rows().schema),
            Kind::Flag
        )
    }

    /// Every selected flag becomes the opposite of the cursor's.
    pub(super) fn toggle_flags(&mut self) {
        let Some(row) = self.row(self.view.cursor.line) else {
            return;
        };
        let schema = self.rows().schema;
        let on = self.view.columns[self.view.cursor.column].text(&row) == "true";
        let mut flags = self.view.selection(self.table);
        flags
            .columns
            .retain(|column| matches!(column.kind(schema), Kind::Flag));
        self.fill("Tick", &flags, if on { "false" } else { "true" });
    }

    fn fill(&mut self, label: &str, range: &Range, text: &str) {
        let edit = Rewrite::of(self.context.workspace.document())
            .fill(range, text)
            .finish()
            .edit;
        self.context.workspace.apply(label, edit, None);
    }
}
