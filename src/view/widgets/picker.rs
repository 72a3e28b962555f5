//! A drop-down that can be searched, however many choices it has.

use egui::{
    Align2, Id, Key, Modifiers, Popup, PopupCloseBehavior, Rect, Response, Role, Sense, StrokeKind,
    Ui, WidgetInfo, vec2,
};

use super::{Icon, named, paint_icon, paint_line, text_field};
use crate::view::theme::{self, BODY, CONTROL_HEIGHT, Palette, SMALL};

/// With more choices than this there is a search field.
const SHORT_LIST: usize = 10;

#[derive(Clone)]
pub struct Choice {
    pub value: String,
    /// Shown beside it, and searched too.
    pub detail: String,
}

impl Choice {
    pub fn plain(value: &str) -> Self {
        Self {
            value: value.into(),
            detail: String::new(),
        }
    }

    pub fn rows(table: &crate::table::Table) -> Vec<Self> {
        let rows = table.rows().iter().filter(|row| !row.id().is_empty());
        rows.map(|row| Self {
            value: row.id().to_string(),
            detail: row.record().title().into(),
        })
        .collect()
    }

    pub fn matches(&self, lower_case: &str) -> bool {
        [&self.value, &self.detail]
            .iter()
            .any(|text| text.to_lowercase().contains(lower_case))
    }

    /// One line of a list of choices.
    pub fn show(&self, ui: &mut Ui, blank: &str, highlighted: bool) -> Response {
        let palette = Palette::of(ui);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::CLICK);
        if highlighted || response.hovered() {
            super::paint_highlight(ui, rect, highlighted);
        }
        let (text, colour) = if self.value.is_empty() {
            (blank, palette.muted)
        } else {
            (self.value.as_str(), palette.text)
        };
        let inner = rect.shrink2(vec2(7.0, 0.0));
        let (left, right) =
            inner.split_left_right_at_fraction(if self.detail.is_empty() { 1.0 } else { 0.55 });
        paint_line(
            ui.painter(),
            left,
            Align2::LEFT_CENTER,
            text,
            theme::regular(BODY),
            colour,
        );
        paint_line(
            ui.painter(),
            right,
            Align2::RIGHT_CENTER,
            &self.detail,
            theme::regular(SMALL),
            palette.muted,
        );
        named(response, text)
    }
}

pub struct Picker<'a> {
    pub id: Id,
    pub name: &'a str,
    pub current: &'a str,
    /// What stands for the empty value.
    pub blank: &'a str,
    pub width: f32,
    /// Whether whatever is typed can be chosen.
    pub free: bool,
}

#[derive(Clone, Default)]
struct Search {
    text: String,
    /// What has been typed into a list that has no field.
    start: String,
    highlighted: usize,
}

impl<'a> Picker<'a> {
    pub fn new(id: Id, name: &'a str, current: &'a str, width: f32) -> Self {
        Self {
            id,
            name,
            current,
            blank: "none",
            width,
            free: false,
        }
    }

    /// `choices` is only called while the list is open.
    pub fn show(
        self,
        ui: &mut Ui,
        choices: impl FnOnce() -> Vec<Choice>,
    ) -> (Response, Option<String>) {
        let (_, rect) = ui.allocate_space(vec2(self.width, CONTROL_HEIGHT));
        let response = ui.interact(rect, self.id, Sense::click());
        self.paint(ui, rect, &response);
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.current.into()),
            ..WidgetInfo::labeled(Role::ComboBox, true, self.name)
        });
        let just_opened = response.clicked();
        let popup = Popup::from_toggle_button_response(&response)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .gap(3.0);
        let chosen = popup
            .show(|ui| self.list(ui, choices(), just_opened))
            .and_then(|shown| shown.inner);
        if chosen.is_some() {
            response.request_focus();
        }
        (response, chosen)
    }

    fn paint(&self, ui: &Ui, rect: Rect, response: &Response) {
        let palette = Palette::of(ui);
        let visuals = ui.style().interact(response);
        ui.painter().rect(
            rect,
            theme::RADIUS,
            palette.field,
            visuals.bg_stroke,
            StrokeKind::Inside,
        );
        let (text, colour) = if self.current.is_empty() {
            (self.blank, palette.muted)
        } else {
            (self.current, palette.text)
        };
        let room = Rect::from_min_max(rect.min + vec2(7.0, 0.0), rect.max - vec2(19.0, 0.0));
        paint_line(
            ui.painter(),
            room,
            Align2::LEFT_CENTER,
            text,
            theme::regular(BODY),
            colour,
        );
        paint_icon(
            ui.painter(),
            rect.right_center() - vec2(11.0, 0.0),
            Icon::ChevronDown,
            13.0,
            palette.muted,
        );
    }

    fn list(&self, ui: &mut Ui, mut choices: Vec<Choice>, just_opened: bool) -> Option<String> {
        let detailed = choices.iter().any(|choice| !choice.detail.is_empty());
        ui.set_width((self.width - 12.0).max(
            if detailed || choices.iter().any(|choice| choice.value.len() > 18) {
                280.0
            } else {
                140.0
            },
        ));
        let at_current = || Search {
            highlighted: choices
                .iter()
                .position(|choice| choice.value == self.current)
                .unwrap_or(0),
            ..Search::default()
        };
        let mut search = ui
            .data(|data| data.get_temp::<Search>(self.id))
            .filter(|_| !just_opened)
            .unwrap_or_else(at_current);
        let pressed =
            |key| !just_opened && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let down = pressed(Key::ArrowDown);
        let up = pressed(Key::ArrowUp);
        let enter = pressed(Key::Enter);
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        let mut moved = just_opened || down || up;
        if self.free || choices.len() > SHORT_LIST {
            let field = ui.add(
                text_field(&mut search.text)
                    .hint_text("Type to search")
                    .desired_width(f32::INFINITY),
            );
            if !field.has_focus() {
                field.request_focus();
            }
            if field.changed() {
                search.highlighted = 0;
                moved = true;
            }
        } else {
            ui.memory_mut(|memory| memory.surrender_focus(self.id));
            // A short list has no field; typing goes to the first choice that starts so.
            let starting = |start: &str| {
                choices
                    .iter()
                    .position(|choice| choice.value.to_lowercase().starts_with(start))
            };
            for event in ui.input(|input| input.events.clone()) {
                let egui::Event::Text(letters) = event else {
                    continue;
                };
                search.start += &letters.to_lowercase();
                if starting(&search.start).is_none() {
                    search.start = letters.to_lowercase();
                }
                search.highlighted = starting(&search.start).unwrap_or(search.highlighted);
            }
        }
        let typed = search.text.trim();
        let lower = search.text.trim().to_lowercase();
        choices.retain(|choice| choice.matches(&lower));
        choices.sort_by_key(|choice| !lower.is_empty() && choice.value != typed);
        if self.free
            && !typed.is_empty()
            && choices.first().is_none_or(|first| first.value != typed)
        {
            choices.push(Choice {
                value: typed.into(),
                detail: "as typed".into(),
            });
        }
        search.highlighted = (search.highlighted + usize::from(down))
            .saturating_sub(up.into())
            .min(choices.len().saturating_sub(1));

        let mut chosen = choices.get(search.highlighted).filter(|_| enter);
        let height = CONTROL_HEIGHT * choices.len().min(SHORT_LIST + 1) as f32;
        let mut scroll = egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height);
        if moved {
            scroll = scroll.vertical_scroll_offset(
                search.highlighted.saturating_sub(SHORT_LIST - 2) as f32 * CONTROL_HEIGHT,
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        scroll.show_rows(ui, CONTROL_HEIGHT, choices.len(), |ui, shown| {
            for at in shown {
                if choices[at]
                    .show(ui, self.blank, at == search.highlighted)
                    .clicked()
                {
                    chosen = choices.get(at);
                }
            }
        });
        if choices.is_empty() {
            ui.weak("Nothing matches.");
        }
        if chosen.is_some() {
            ui.close();
        }
        ui.data_mut(|data| data.insert_temp(self.id, search));
        chosen.map(|choice| choice.value.clone())
    }
}
