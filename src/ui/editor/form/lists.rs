//! Lists in the form: items that can be added, reordered and removed, with lists inside them.

use egui::{Align, Align2, Frame, Layout, Ui, vec2};

use super::fields::{Form, ICON_WIDTH};
use crate::table::words::label;
use crate::table::{Field, Kind, Path, Presence, Record, Value};
use crate::ui::theme::{self, CONTROL_HEIGHT, Palette};
use crate::ui::widgets::{self, Icon};

/// A longer list is edited as a line; that many controls would make every frame slow.
const ITEMS_SHOWN: usize = 100;
const CAPTION_HEIGHT: f32 = 14.0;

impl Form<'_> {
    pub fn list(&mut self, ui: &mut Ui, record: Record, field: &Field, path: &Path) {
        let Kind::List(item) = &field.kind else { return };
        let items = match record.get(field.name) {
            // A line that was not understood stays a line until the user leaves it.
            Value::List(items)
                if items.len() <= ITEMS_SHOWN && !ui.memory(|memory| memory.has_focus(self.id(path))) =>
            {
                Some(items)
            }
            _ => None,
        };
        let heading = ui.horizontal(|ui| {
            let is_setting = field.name == crate::table::Setting::VALUE;
            if !is_setting {
                ui.label(if path.steps().len() == 1 {
                    widgets::strong(label(field.name))
                } else {
                    widgets::caption(label(field.name))
                });
            }
            let layout = if is_setting {
                Layout::left_to_right(Align::Center)
            } else {
                Layout::right_to_left(Align::Center)
            };
            ui.with_layout(layout, |ui| {
                items.iter().for_each(|items| self.add_buttons(ui, record, field, path, item, items.len()))
            });
        });
        self.offer_help(ui, heading.response.rect, field.name, field.help);
        let Some(items) = items else {
            self.control(ui, record, field, path, ui.available_width());
            return self.problems_at(ui, path, false);
        };
        for (index, value) in items.iter().enumerate() {
            ui.push_id((field.name, index), |ui| self.item(ui, item, value, path, index, items.len()));
        }
        self.problems_at(ui, path, true);
    }

    fn add_buttons(
        &mut self,
        ui: &mut Ui,
        record: Record,
        field: &Field,
        path: &Path,
        item: &Kind,
        count: usize,
    ) {
        let noun = match item {
            Kind::Record(shape) => shape.noun,
            Kind::Reference(table) => self.document.named(table).schema.shape.noun,
            _ => "item",
        };
        let quiet = |ui: &mut Ui, symbol, text: String, name: String| {
            let accent = Palette::of(ui).accent;
            let button = egui::Button::new((
                widgets::icon(symbol).color(accent),
                egui::RichText::new(text).color(accent),
            ));
            ui.add(button.frame_when_inactive(false)).accessible_name(name).clicked()
        };
        if quiet(ui, Icon::Plus, format!("Add {noun}"), format!("Add to {path}")) {
            let fresh = self.document.fresh(item);
            self.change(path, None, |row| *path.index(count).slot(row) = fresh);
            self.state.added = Some(path.index(count));
        }
        let model = field.varies.filter(|model| count == 0 && !record.get(model).items().is_empty());
        if let Some(model) = model
            && quiet(ui, Icon::Copy, format!("Copy {model}"), format!("Copy {model}"))
        {
            self.change(path, None, |row| *path.slot(row) = record.get(model).clone());
        }
    }

    fn item(&mut self, ui: &mut Ui, kind: &Kind, value: &Value, list: &Path, index: usize, count: usize) {
        let (path, palette) = (list.index(index), Palette::of(ui));
        let record = match (kind, value) {
            (Kind::Record(shape), Value::Object(_)) => Some(Record { shape, value }),
            _ => None,
        };
        let fill = if list.steps().len() == 1 { palette.canvas } else { palette.panel };
        let frame = if record.is_some() {
            Frame::new().fill(fill).stroke((1.0, palette.line)).corner_radius(7).inner_margin(6)
        } else {
            Frame::new()
        };
        let inner_lists: Vec<_> = record
            .iter()
            .flat_map(|record| &record.shape.fields)
            .filter(|field| matches!(field.kind, Kind::List(_)))
            .collect();
        let shown = frame.show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
                let width = ui.available_width() - 2.0 * ICON_WIDTH - 4.0;
                let layout = Layout::left_to_right(Align::Min).with_main_wrap(true);
                ui.allocate_ui_with_layout(vec2(width, 0.0), layout, |ui| {
                    ui.set_width(width);
                    match (record, kind) {
                        (Some(record), _) => self.short_fields(ui, record, &path),
                        (None, Kind::Reference(table)) => {
                            self.reference(ui, table, value, &path, width - 1.0)
                        }
                        (None, _) => drop(ui.add(egui::Label::new(value.to_string()).truncate())),
                    }
                });
                self.item_buttons(
                    ui,
                    list,
                    index,
                    count,
                    if record.is_some() { CAPTION_HEIGHT } else { 0.0 },
                );
            });
            self.problems_where(ui, |at| {
                at.starts_with(&path)
                    && !inner_lists.iter().any(|inner| at.starts_with(&path.key(inner.name)))
            });
            for (record, field) in
                record.into_iter().flat_map(|record| inner_lists.iter().map(move |field| (record, field)))
            {
                self.list(ui, record, field, &path.key(field.name));
            }
        });
        if self.state.added.take_if(|added| *added == path).is_some() {
            shown.response.scroll_to_me(None);
        }
    }

    /// Side by side under small captions: only those that mean something here, or that have a problem.
    fn short_fields(&mut self, ui: &mut Ui, record: Record, path: &Path) {
        for field in record.shape.fields.iter().filter(|field| !matches!(field.kind, Kind::List(_))) {
            let path = path.key(field.name);
            let in_use = field.presence != Presence::Tolerated && field.applies_to(record);
            if !in_use && self.problems_under(&path).next().is_none() {
                continue;
            }
            let width = match field.kind {
                Kind::Int(_) => 46.0,
                Kind::Flag => 56.0,
                Kind::Reference(_) => 160.0,
                Kind::Keyword(options, _) => {
                    options.iter().map(|word| word.len()).max().unwrap_or(0).max(7) as f32 * 6.9 + 34.0
                }
                _ => 104.0,
            };
            let (_, rect) = ui.allocate_space(vec2(width, CAPTION_HEIGHT + CONTROL_HEIGHT));
            let (caption, control) = rect.split_top_bottom_at_y(rect.top() + CAPTION_HEIGHT);
            widgets::paint_line(
                ui.painter(),
                caption.translate(vec2(2.0, -1.0)),
                Align2::LEFT_CENTER,
                field.name,
                theme::regular(10.5),
                Palette::of(ui).muted,
            );
            let mut inner = ui.new_child(
                egui::UiBuilder::new()
                    .id_salt(field.name)
                    .max_rect(control)
                    .layout(Layout::left_to_right(Align::Min)),
            );
            self.control(&mut inner, record, field, &path, width);
            self.offer_help(ui, rect, field.name, field.help);
        }
    }

    fn item_buttons(&mut self, ui: &mut Ui, list: &Path, index: usize, count: usize, drop_by: f32) {
        let path = list.index(index);
        let (_, rect) = ui.allocate_space(vec2(2.0 * ICON_WIDTH, drop_by + CONTROL_HEIGHT));
        let ui = &mut ui.new_child(
            egui::UiBuilder::new()
                .max_rect(rect.with_min_y(rect.top() + drop_by))
                .layout(Layout::left_to_right(Align::Min)),
        );
        ui.spacing_mut().item_spacing.x = 0.0;
        let (_, arrows) = ui.allocate_space(vec2(ICON_WIDTH, CONTROL_HEIGHT));
        let (upper, lower) = arrows.expand2(vec2(0.0, 2.0)).split_top_bottom_at_fraction(0.5);
        let moves = [
            (upper, Icon::ChevronUp, "up", index.checked_sub(1)),
            (lower, Icon::ChevronDown, "down", Some(index + 1).filter(|next| *next < count)),
        ];
        for (rect, symbol, way, other) in moves {
            let Some(other) = other else { continue };
            let response = ui.interact(rect, self.id(&path).with(way), egui::Sense::click());
            if widgets::icon_control(ui, response, symbol, &format!("Move {path} {way}"))
                .on_hover_text(format!("Move {way}"))
                .clicked()
            {
                self.change(list, None, |row| {
                    if let Value::List(items) = list.slot(row)
                        && index.max(other) < items.len()
                    {
                        items.swap(index, other);
                    }
                });
            }
        }
        let response = ui.allocate_response(vec2(ICON_WIDTH, CONTROL_HEIGHT), egui::Sense::click());
        if widgets::icon_control(ui, response, Icon::X, &format!("Remove {path}"))
            .on_hover_text("Remove")
            .clicked()
        {
            self.change(list, None, |row| path.remove(row));
        }
    }
}
