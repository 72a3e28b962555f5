//! Lists in the form: items that can be added, reordered and removed, with lists inside them.

use egui::{Align, Frame, Layout, Ui, vec2};

use super::fields::{Form, ICON_WIDTH};
use super::parts::{CAPTION_HEIGHT, inset};
use crate::table::{Field, Kind, Path, Record, Value};
use crate::view::theme::CONTROL_HEIGHT;
use crate::view::widgets::{self, Choice, Icon, Picker};

/// A longer list is edited as a line; that many controls would make every frame slow.
const ITEMS_SHOWN: usize = 100;

impl Form<'_> {
    pub fn list(&mut self, ui: &mut Ui, record: Record, field: &Field, path: &Path) {
        let Kind::List(item) = &field.kind else {
            return;
        };
        let items = match record.get(field.name) {
            // A line that was not understood stays a line until the user leaves it.
            Value::List(items)
                if items.len() <= ITEMS_SHOWN
                    && !ui.memory(|memory| memory.has_focus(self.id(path))) =>
            {
                Some(items)
            }
            _ => None,
        };
        let is_json = self.state.as_text.contains(&self.id(path));
        let heading = ui.horizontal(|ui| {
            let is_setting = field.name == crate::table::Setting::VALUE;
            if !is_setting {
                ui.label(if path.steps().len() == 1 {
                    widgets::strong(field.label())
                } else {
                    widgets::caption(field.label())
                });
            }
            let layout = if is_setting {
                Layout::left_to_right(Align::Center)
            } else {
                Layout::right_to_left(Align::Center)
            };
            ui.with_layout(layout, |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if field.optional {
                    self.remove_button(ui, path);
                }
                if !field.presets.is_empty() {
                    let (symbol, name) = if is_json {
                        (Icon::ListChecks, "Edit with pickers")
                    } else {
                        (Icon::Braces, "Edit as JSON")
                    };
                    if widgets::icon_button(ui, symbol, name).clicked()
                        && !self.state.as_text.remove(&self.id(path))
                    {
                        self.state.as_text.insert(self.id(path));
                    }
                }
                if let Some(items) = &items {
                    self.add_buttons(ui, record, field, path, item, items.len());
                }
            });
        });
        self.offer_help(ui, heading.response.rect, &field.label(), field.help);
        if is_json && items.is_some() {
            return self.json(ui, record.get(field.name), path);
        }
        let Some(items) = items else {
            self.control(ui, record, field, path, ui.available_width());
            return self.problems_at(ui, path, false);
        };
        for (index, value) in items.iter().enumerate() {
            ui.push_id((field.name, index), |ui| {
                self.item(ui, item, value, path, index, items.len())
            });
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
            widgets::quiet(ui, symbol, &text)
                .accessible_name(name)
                .clicked()
        };
        if quiet(
            ui,
            Icon::Plus,
            format!("Add {noun}"),
            format!("Add to {path}"),
        ) {
            let fresh = self.document.fresh(item);
            self.change(path, None, |row| *path.index(count).slot(row) = fresh);
            self.state.added = Some(path.index(count));
        }
        for (button, item) in &field.presets {
            if quiet(ui, Icon::Plus, (*button).into(), (*button).into()) {
                self.change(path, None, |row| {
                    *path.index(count).slot(row) = item.clone()
                });
            }
        }
        let model = field
            .varies
            .filter(|model| count == 0 && !record.get(model).items().is_empty());
        if let Some(model) = model
            && quiet(
                ui,
                Icon::Copy,
                format!("Copy {model}"),
                format!("Copy {model}"),
            )
        {
            self.change(path, None, |row| {
                *path.slot(row) = record.get(model).clone()
            });
        }
    }

    fn item(
        &mut self,
        ui: &mut Ui,
        kind: &Kind,
        value: &Value,
        list: &Path,
        index: usize,
        count: usize,
    ) {
        let path = list.index(index);
        let record = match (kind, value) {
            (Kind::Record(shape), Value::Object(_)) => Some(Record { shape, value }),
            _ => None,
        };
        let frame = if record.is_some() {
            inset(ui, &path)
        } else {
            Frame::new()
        };
        let shown = frame.show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
                let width = ui.available_width() - 2.0 * ICON_WIDTH - 4.0;
                match (record, kind) {
                    (Some(record), _) if let Some(sentence) = record.shape.sentence => {
                        ui.vertical(|ui| {
                            ui.set_width(width);
                            ui.add(
                                egui::Label::new(widgets::strong(format!(
                                    "{}. {:.400}",
                                    index + 1,
                                    sentence(record)
                                )))
                                .wrap(),
                            );
                        });
                    }
                    (Some(record), _) => self.short_fields(ui, record, &path, width),
                    (None, Kind::Reference(table)) => {
                        ui.horizontal(|ui| self.reference(ui, table, value, &path, width - 1.0));
                    }
                    (None, Kind::Keyword(options, _)) => {
                        let word = value.as_text().unwrap_or_default();
                        let name = path.to_string();
                        let picker = Picker::new(self.id(&path), &name, word, width - 1.0);
                        let (_, chosen) = picker
                            .show(ui, || options.iter().copied().map(Choice::plain).collect());
                        if let Some(word) = chosen {
                            self.change(&path, None, |row| *path.slot(row) = word.as_str().into());
                        }
                    }
                    (None, _) => {
                        ui.add_sized(
                            [width, CONTROL_HEIGHT],
                            egui::Label::new(value.to_string()).truncate(),
                        );
                    }
                }
                self.item_buttons(
                    ui,
                    list,
                    index,
                    count,
                    if record.is_some_and(|record| record.shape.sentence.is_none()) {
                        CAPTION_HEIGHT
                    } else {
                        0.0
                    },
                );
            });
            match record {
                Some(record) => self.blocks(ui, record, &path),
                None => self.problems_at(ui, &path, false),
            }
        });
        if self.state.added.take_if(|added| *added == path).is_some() {
            shown.response.scroll_to_me(None);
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
        let (upper, lower) = arrows
            .expand2(vec2(0.0, 2.0))
            .split_top_bottom_at_fraction(0.5);
        let moves = [
            (upper, Icon::ChevronUp, "up", index.checked_sub(1)),
            (
                lower,
                Icon::ChevronDown,
                "down",
                Some(index + 1).filter(|next| *next < count),
            ),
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
