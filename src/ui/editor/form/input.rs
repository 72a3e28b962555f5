//! A text field over a value in the document.

use egui::{Id, Key, Modifiers, Response, TextEdit, Ui, vec2};

use crate::ui::widgets;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Line,
    /// Right-aligned; the up and down keys count.
    Number,
    Paragraph,
}

pub struct Input<'a> {
    pub id: Id,
    pub name: &'a str,
    /// The value as it prints now.
    pub value: &'a str,
    pub width: f32,
    pub style: Style,
    pub hint: &'a str,
}

/// What is in the field while it has the focus. It may print otherwise: an emptied cost prints as its default.
#[derive(Clone, Default)]
struct Typed {
    text: String,
    /// How the value printed after the last key; `None` until that is known.
    prints_as: Option<String>,
}

impl Input<'_> {
    /// Returns the text, if a key changed it.
    pub fn show(self, ui: &mut Ui) -> (Response, Option<String>) {
        let focused = ui.memory(|memory| memory.has_focus(self.id));
        // If the value no longer prints as it did, something else has changed it, as undo does.
        let still_ours =
            |typed: &Typed| focused && typed.prints_as.as_ref().is_none_or(|printed| printed == self.value);
        let typed = ui.data_mut(|data| data.remove_temp::<Typed>(self.id)).filter(still_ours);
        let mut text = typed.map_or_else(|| self.value.into(), |typed| typed.text);
        let counted = focused && self.style == Style::Number && count(ui, &mut text);

        let field = match self.style {
            Style::Line => widgets::text_field(&mut text),
            Style::Number => widgets::text_field(&mut text).align(egui::Align2::RIGHT_CENTER),
            Style::Paragraph => TextEdit::multiline(&mut text).desired_rows(1).margin(vec2(7.0, 5.0)),
        };
        let response = ui
            .add(field.id(self.id).hint_text(self.hint).desired_width(self.width))
            .accessible_name(self.name);
        let by_keyboard = !response.contains_pointer() || ui.input(|input| input.key_pressed(Key::Tab));
        if response.gained_focus()
            && (self.style == Style::Number || self.style == Style::Line && by_keyboard)
        {
            widgets::place_cursor(ui.ctx(), self.id, &text, true);
        }
        let changed = counted || response.changed();
        if response.has_focus() {
            ui.data_mut(|data| {
                data.insert_temp(
                    self.id,
                    Typed { text: text.clone(), prints_as: (!changed).then(|| self.value.into()) },
                )
            });
        }
        (response, changed.then_some(text))
    }
}

fn count(ui: &Ui, text: &mut String) -> bool {
    let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as i64;
    let by = presses(Key::ArrowUp) - presses(Key::ArrowDown);
    let next = text.trim().parse::<i64>().ok().filter(|_| by != 0).map(|number| number.saturating_add(by));
    next.map(|next| *text = next.to_string()).is_some()
}
