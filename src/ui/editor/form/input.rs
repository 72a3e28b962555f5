//! A text field over a value in the document, with suggestions and a mark at its fault where it has
//! a language.

use egui::text::{CCursor, CCursorRange, LayoutJob, TextFormat};
use egui::text_edit::TextEditState;
use egui::{EventFilter, Id, Key, Modifiers, Pos2, Response, TextEdit, Ui, vec2};

use crate::ui::editor::suggest::Suggestions;
use crate::view::theme::{self, BODY, Palette};
use crate::view::widgets;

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
    /// Given the text up to the cursor.
    pub suggest: Option<&'a dyn Fn(&str) -> Suggestions>,
    /// The character at which the text goes wrong.
    pub fault: Option<usize>,
}

/// What is in the field while it has the focus. It may print otherwise: an emptied cost prints as
/// its default.
#[derive(Clone, Default)]
struct Typed {
    text: String,
    /// How the value printed after the last key; `None` until that is known.
    prints_as: Option<String>,
    offer: Offer,
}

#[derive(Clone, Default)]
struct Offer {
    suggestions: Suggestions,
    /// The byte at which the word ends.
    end: usize,
    under: Pos2,
    highlighted: Option<usize>,
}

impl<'a> Input<'a> {
    pub fn line(id: Id, name: &'a str, value: &'a str, width: f32) -> Self {
        Self {
            id,
            name,
            value,
            width,
            style: Style::Line,
            hint: "",
            suggest: None,
            fault: None,
        }
    }

    /// Returns the text, if a key changed it.
    pub fn show(self, ui: &mut Ui) -> (Response, Option<String>) {
        let focused = ui.memory(|memory| memory.has_focus(self.id));
        // If the value no longer prints as it did, something else has changed it, as undo does.
        let still_ours = |typed: &Typed| {
            focused
                && typed
                    .prints_as
                    .as_ref()
                    .is_none_or(|printed| printed == self.value)
        };
        let typed = ui
            .data_mut(|data| data.remove_temp::<Typed>(self.id))
            .filter(still_ours);
        let (mut text, mut offer) = typed.map_or_else(
            || (self.value.into(), Offer::default()),
            |typed| (typed.text, typed.offer),
        );
        let completed = offer.take_up(ui, self.id, &mut text);
        let counted = focused && self.style == Style::Number && count(ui, &mut text);

        let response = self.field(ui, &mut text, !offer.suggestions.choices.is_empty());
        let by_keyboard =
            !response.contains_pointer() || ui.input(|input| input.key_pressed(Key::Tab));
        if completed {
            response.request_focus();
        } else if response.gained_focus()
            && (self.style == Style::Number || self.style == Style::Line && by_keyboard)
        {
            widgets::place_cursor(ui.ctx(), self.id, &text, true);
        }
        let changed = counted || completed || response.changed();
        if let Some(suggest) = self.suggest.filter(|_| changed) {
            let cursor =
                TextEditState::load(ui.ctx(), self.id).and_then(|state| state.cursor.char_range());
            let end = cursor
                .and_then(|cursor| text.char_indices().nth(cursor.primary.index.into()))
                .map_or(text.len(), |(at, _)| at);
            let goes_on = !completed || text[..end].ends_with(['(', ' ']);
            offer = Offer {
                suggestions: if goes_on {
                    suggest(&text[..end])
                } else {
                    Suggestions::default()
                },
                end,
                ..Offer::default()
            };
        }
        if response.has_focus() {
            offer.under = response.rect.left_bottom();
            ui.data_mut(|data| {
                data.insert_temp(
                    self.id,
                    Typed {
                        text: text.clone(),
                        prints_as: (!changed).then(|| self.value.into()),
                        offer,
                    },
                )
            });
        }
        (response, changed.then_some(text))
    }

    fn field(&self, ui: &mut Ui, text: &mut String, is_suggesting: bool) -> Response {
        let palette = Palette::of(ui);
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let text = text.as_str();
            let plain = TextFormat::simple(theme::regular(BODY), palette.text);
            let start = self
                .fault
                .and_then(|at| text.char_indices().take(at + 1).last())
                .map_or(0, |(at, _)| at);
            let end = start
                + text[start..]
                    .split_inclusive([' ', '(', ')', ','])
                    .next()
                    .unwrap_or_default()
                    .trim_end()
                    .len();
            let mut job = LayoutJob::default();
            job.wrap.max_width = if self.style == Style::Paragraph {
                width
            } else {
                f32::INFINITY
            };
            job.append(&text[..start], 0.0, plain.clone());
            job.append(
                &text[start..end],
                0.0,
                TextFormat {
                    color: palette.error,
                    underline: (1.5, palette.error).into(),
                    ..plain.clone()
                },
            );
            job.append(&text[end..], 0.0, plain);
            ui.painter().layout_job(job)
        };
        let mut field = match self.style {
            Style::Line => widgets::text_field(text),
            Style::Number => widgets::text_field(text).align(egui::Align2::RIGHT_CENTER),
            Style::Paragraph => TextEdit::multiline(text)
                .desired_rows(1)
                .margin(vec2(7.0, 5.0)),
        };
        if self.fault.is_some() {
            field = field.layouter(&mut layouter);
        }
        let keys = EventFilter {
            tab: is_suggesting,
            escape: is_suggesting,
            horizontal_arrows: true,
            vertical_arrows: true,
        };
        ui.add(
            field
                .id(self.id)
                .hint_text(self.hint)
                .desired_width(self.width)
                .event_filter(keys),
        )
        .accessible_name(self.name)
    }
}

impl Offer {
    /// Shows the list, and puts what is chosen from it into `text`. Returns whether it did.
    fn take_up(&mut self, ui: &Ui, id: Id, text: &mut String) -> bool {
        let count = self.suggestions.choices.len();
        let pressed =
            |key| count > 0 && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if pressed(Key::Escape) {
            *self = Self::default();
        } else if pressed(Key::ArrowDown) {
            self.highlighted = Some(self.highlighted.map_or(0, |at| (at + 1).min(count - 1)));
        } else if pressed(Key::ArrowUp) {
            self.highlighted = self.highlighted.and_then(|at| at.checked_sub(1));
        }
        let by_key = if pressed(Key::Tab) {
            self.highlighted.or(Some(0))
        } else {
            self.highlighted.filter(|_| pressed(Key::Enter))
        };
        let chosen = self
            .suggestions
            .show(ui, id, self.under, self.highlighted)
            .1
            .or(by_key);
        let Some(choice) = chosen.and_then(|at| self.suggestions.choices.get(at)) else {
            return false;
        };
        text.replace_range(self.suggestions.start..self.end, &choice.value);
        let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
        let cursor = CCursor::new(
            text[..self.suggestions.start + choice.value.len()]
                .chars()
                .count(),
        );
        state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
        state.store(ui.ctx(), id);
        true
    }
}

fn count(ui: &Ui, text: &mut String) -> bool {
    let presses =
        |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as i64;
    let by = presses(Key::ArrowUp) - presses(Key::ArrowDown);
    let next = text
        .trim()
        .parse::<i64>()
        .ok()
        .filter(|_| by != 0)
        .map(|number| number.saturating_add(by));
    next.map(|next| *text = next.to_string()).is_some()
}
