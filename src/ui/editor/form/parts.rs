//! The objects inside a row, and the optional fields that a form shows only once they are asked
//! for.

use egui::{Align, Align2, Frame, Layout, Popup, Rect, Response, Sense, Ui, vec2};

use super::fields::{Form, ICON_WIDTH};
use crate::table::{Field, Kind, Path, Record, Step, Value};
use crate::view::theme::{self, CONTROL_HEIGHT, Palette};
use crate::view::widgets::{self, Icon};

pub(super) const CAPTION_HEIGHT: f32 = 14.0;

/// Whether it needs lines of its own.
pub(super) fn is_a_block(field: &Field) -> bool {
    match &field.kind {
        Kind::List(item) => !matches!(**item, Kind::Text),
        kind => matches!(kind, Kind::Record(_) | Kind::Condition(_) | Kind::Order(_)),
    }
}

pub(super) fn holds_a_long_formula(record: Record, field: &Field) -> bool {
    field.takes_formulas()
        && record
            .formula(field.name)
            .is_some_and(|formula| formula.len() > 4)
}

/// A box that stands out from the one around it.
pub(super) fn inset(ui: &Ui, path: &Path) -> Frame {
    let palette = Palette::of(ui);
    let depth = path
        .steps()
        .iter()
        .filter(|step| matches!(step, Step::Key(_)))
        .count();
    Frame::new()
        .fill(if depth % 2 == 1 {
            palette.canvas
        } else {
            palette.panel
        })
        .stroke((1.0, palette.line))
        .corner_radius(7)
        .inner_margin(6)
}

/// After the last field, or in the line of captions where it would have a line to itself.
fn room_for_more(ui: &mut Ui) -> Rect {
    if ui.available_size_before_wrap().x < ICON_WIDTH {
        let corner = egui::pos2(ui.max_rect().right() - ICON_WIDTH, ui.cursor().top());
        return Rect::from_min_size(corner, vec2(ICON_WIDTH, CAPTION_HEIGHT));
    }
    let (_, rect) = ui.allocate_space(vec2(ICON_WIDTH, CAPTION_HEIGHT + CONTROL_HEIGHT));
    rect.with_min_y(rect.top() + CAPTION_HEIGHT)
}

fn may_be_left_out<'a>(record: Record<'a>) -> impl Iterator<Item = &'a Field> {
    record
        .shape
        .fields
        .iter()
        .filter(move |field| field.optional && !field.required && field.applies_to(record))
}

/// Lays controls out side by side, and goes on in a new line beyond `width`.
pub(super) fn wrapping_row(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let layout = Layout::left_to_right(Align::Min).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(width, 0.0), layout, |ui| {
        ui.set_width(width);
        contents(ui);
    });
}

impl Form<'_> {
    /// A field shows only if it means something here, or has a problem. `path` is the record's.
    pub(super) fn shows(&self, record: Record, field: &Field, path: &Path) -> bool {
        let is_wanted = !field.optional || field.required || record.value.get(field.name).is_some();
        field.presence.is_shown() && field.applies_to(record) && is_wanted
            || self.problems_under(&path.key(field.name)).next().is_some()
    }

    pub(super) fn block(&mut self, ui: &mut Ui, record: Record, field: &Field, path: &Path) {
        match (&field.kind, record.inner(field.name)) {
            (Kind::List(_), _) => self.list(ui, record, field, path),
            (Kind::Condition(notation), _) => self.condition(ui, record, field, path, *notation),
            (Kind::Order(notation), _) => self.order(ui, record, field, path, *notation),
            (_, inner) => {
                self.block_heading(ui, field, path, |_, _| {});
                match inner.filter(|_| !ui.memory(|memory| memory.has_focus(self.id(path)))) {
                    Some(inner) => {
                        inset(ui, path).show(ui, |ui| {
                            self.short_fields(ui, inner, path, ui.available_width());
                            self.blocks(ui, inner, path);
                        });
                    }
                    None => {
                        self.control(ui, record, field, path, ui.available_width());
                        self.problems_at(ui, path, false);
                    }
                }
            }
        }
    }

    /// `buttons` go in from the right.
    pub(super) fn block_heading(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        path: &Path,
        buttons: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let heading = ui.horizontal(|ui| {
            ui.label(if path.steps().len() == 1 {
                widgets::strong(field.label())
            } else {
                widgets::caption(field.label())
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if field.optional && !field.required {
                    self.remove_button(ui, path);
                }
                buttons(self, ui);
            });
        });
        self.offer_help(ui, heading.response.rect, &field.label(), field.help);
    }

    /// The record's own problems, and then its fields that need lines of their own.
    pub(super) fn blocks(&mut self, ui: &mut Ui, record: Record, path: &Path) {
        let blocks: Vec<_> = record
            .shape
            .fields
            .iter()
            .filter(|field| is_a_block(field) && self.shows(record, field, path))
            .collect();
        self.problems_where(ui, |at| {
            at.starts_with(path)
                && !blocks
                    .iter()
                    .any(|inner| at.starts_with(&path.key(inner.name)))
        });
        ui.spacing_mut().item_spacing.y = 3.0;
        for field in blocks {
            ui.push_id(field.name, |ui| {
                self.block(ui, record, field, &path.key(field.name))
            });
        }
        for field in may_be_left_out(record).filter(|field| record.value.get(field.name).is_none())
        {
            let invite = |button| {
                widgets::quiet(ui, Icon::Plus, button)
                    .accessible_name(format!("{button}: {path}"))
                    .clicked()
            };
            if field.invitation.is_some_and(invite) {
                self.add_field(field, &path.key(field.name));
            }
        }
    }

    /// Side by side under small captions, in at most `room`.
    pub(super) fn short_fields(&mut self, ui: &mut Ui, record: Record, path: &Path, room: f32) {
        wrapping_row(ui, room, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
            for field in record
                .shape
                .fields
                .iter()
                .filter(|field| !is_a_block(field) && self.shows(record, field, path))
                .collect::<Vec<_>>()
            {
                self.short_field(ui, record, field, &path.key(field.name), room);
            }
            if may_be_left_out(record).next().is_some() {
                let rect = room_for_more(ui);
                let response = ui.interact(rect, self.id(path).with("more"), Sense::click());
                let button = widgets::icon_control(
                    ui,
                    response,
                    Icon::Ellipsis,
                    &format!("More fields of {path}"),
                )
                .on_hover_text("More fields");
                self.optional_fields(&button, record, path);
            }
        });
    }

    fn short_field(&mut self, ui: &mut Ui, record: Record, field: &Field, path: &Path, room: f32) {
        let text = record.text(field.name);
        let width = match field.kind {
            Kind::Int(_) if holds_a_long_formula(record, field) => {
                (widgets::width_for(ui, text, 20.0) / 48.0).ceil() * 48.0
            }
            Kind::Int(_) => 46.0,
            Kind::Flag => 26.0,
            Kind::Reference(_) => 150.0,
            // A sentence gets a line of its own.
            Kind::Text | Kind::Prose if field.name == "text" => room - ICON_WIDTH - 6.0,
            Kind::Keyword(..) => widgets::width_for(
                ui,
                if text.is_empty() {
                    self.blank_choice(record, field, path)
                } else {
                    text
                },
                28.0,
            ),
            _ => 104.0,
        };
        let width = width
            .max(field.label().len() as f32 * 6.0 + 4.0)
            .min(room - 1.0);
        let (_, rect) = ui.allocate_space(vec2(width, CAPTION_HEIGHT + CONTROL_HEIGHT));
        let (caption, control) = rect.split_top_bottom_at_y(rect.top() + CAPTION_HEIGHT);
        widgets::paint_line(
            ui.painter(),
            caption.translate(vec2(2.0, -1.0)),
            Align2::LEFT_CENTER,
            &field.label(),
            theme::regular(10.5),
            Palette::of(ui).muted,
        );
        let mut inner = ui.new_child(
            egui::UiBuilder::new()
                .id_salt(field.name)
                .max_rect(control)
                .layout(Layout::left_to_right(Align::Min)),
        );
        self.control(&mut inner, record, field, path, width);
        self.offer_help(ui, rect, &field.label(), field.help);
    }

    /// The row's own.
    pub(super) fn offer_optional_fields(&mut self, ui: &mut Ui, record: Record) {
        let absent: Vec<_> = may_be_left_out(record)
            .filter(|field| record.value.get(field.name).is_none())
            .collect();
        if absent.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            ui.spacing_mut().button_padding.x = 5.0;
            for field in absent {
                let button = widgets::quiet(ui, Icon::Plus, &field.label())
                    .accessible_name(format!("Add the field {}", field.name));
                self.offer_help(ui, button.rect, &field.label(), field.help);
                if button.clicked() {
                    self.add_field(field, &Path::field(field.name));
                }
            }
        });
    }

    fn optional_fields(&mut self, button: &Response, record: Record, path: &Path) {
        Popup::menu(button).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for field in may_be_left_out(record) {
                let path = path.key(field.name);
                let mut on = record.value.get(field.name).is_some();
                match (
                    ui.checkbox(&mut on, field.label())
                        .accessible_name(format!("Use {}", field.name))
                        .on_hover_text(field.help)
                        .changed(),
                    on,
                ) {
                    (true, true) => self.add_field(field, &path),
                    (true, false) => self.change(&path, None, |row| path.remove(row)),
                    (false, _) => {}
                }
            }
        });
    }

    /// With a value that makes a difference, since that is why it is wanted.
    fn add_field(&mut self, field: &Field, path: &Path) {
        let value = field.sample.clone().unwrap_or_else(|| match &field.kind {
            Kind::Flag => true.into(),
            Kind::Record(_) => Value::Object(Vec::new()),
            Kind::Keyword(options, _) => options
                .iter()
                .map(|word| Value::from(*word))
                .find(|word| *word != field.default)
                .unwrap_or_default(),
            _ if !is_a_block(field) && !matches!(field.kind, Kind::Reference(_)) => {
                field.kind.blank()
            }
            kind => self.document.fresh(kind),
        });
        self.change(path, None, |row| *path.slot(row) = value);
    }

    pub(super) fn remove_button(&mut self, ui: &mut Ui, path: &Path) {
        let response = ui.allocate_response(vec2(ICON_WIDTH, CONTROL_HEIGHT), Sense::click());
        if widgets::icon_control(ui, response, Icon::X, &format!("Remove {path}"))
            .on_hover_text("Remove")
            .clicked()
        {
            self.change(path, None, |row| path.remove(row));
        }
    }
}
