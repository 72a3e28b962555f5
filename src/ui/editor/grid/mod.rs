//! The grid. It paints only the cells in view, and has a text field only for the one being typed
//! in.

mod cells;
mod geometry;
mod header;
mod keys;
mod typing;

use egui::{EventFilter, Id, Rect, Sense, Ui, Vec2};
use geometry::Geometry;
use rustc_hash::FxHashMap;
use typing::Typing;

use super::view::{Spot, TableView};
use crate::table::{Column, Document, Row, RowKey, Table, TableId};
use crate::ui::commands::Command;
use crate::ui::context::UiContext;
use crate::view::theme::{self, Palette};
use crate::view::widgets::{self, Icon};

#[derive(Default)]
pub struct Grid {
    typing: Option<Typing>,
    /// Tells one stay in a cell from the next, for undo.
    edits: u64,
    /// The cells' text, by column, for rows shown lately.
    printed: FxHashMap<RowKey, (Row, Vec<String>)>,
    printed_columns: Vec<Column>,
    /// Where each table's grid was last frame, and how far it was scrolled.
    places: FxHashMap<TableId, (Rect, Vec2)>,
    pub take_focus: bool,
    /// How many lines there were in the last frame.
    lines: usize,
}

/// The grid at work for one frame.
struct Pass<'a> {
    grid: &'a mut Grid,
    context: &'a mut UiContext,
    view: &'a mut TableView,
    /// This is the document as the frame found it.
    document: Document,
    table: TableId,
    geometry: Geometry,
}

fn grid_id() -> Id {
    Id::unique("grid")
}

impl Grid {
    pub fn has_focus(ctx: &egui::Context) -> bool {
        ctx.memory(|memory| {
            memory
                .focused()
                .is_none_or(|id| id == grid_id() || id == typing::field_id())
        })
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// The line that `point` lay on in the last frame.
    pub fn line_at(&self, table: TableId, point: egui::Pos2) -> Option<usize> {
        let (frame, scrolled) = self
            .places
            .get(&table)
            .filter(|(frame, _)| frame.contains(point))?;
        let below_header = point.y - frame.top() - geometry::HEADER_HEIGHT;
        (below_header >= 0.0)
            .then(|| ((below_header + scrolled.y) / geometry::LINE_HEIGHT) as usize)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut UiContext,
        table: TableId,
        view: &mut TableView,
        keyboard: bool,
    ) {
        let document = context.workspace.document().clone();
        let mut geometry = Geometry::new(
            document[table].schema,
            &view.columns,
            view.len(),
            &context.preferences,
        );
        (geometry.frame, geometry.scrolled) = self
            .places
            .get(&table)
            .copied()
            .unwrap_or((ui.available_rect_before_wrap(), Vec2::ZERO));
        let before = (view.cursor, view.query.clone());
        let mut pass = Pass {
            grid: self,
            context,
            view,
            document,
            table,
            geometry,
        };
        let has_keys = pass.hold_focus(ui, keyboard);
        if has_keys {
            pass.take_keys(ui);
        }
        pass.scroll_area(ui);
        if has_keys {
            pass.invite_input_method(ui);
        }
        if (view.cursor, view.query.clone()) != before {
            ui.ctx().request_repaint();
        }
    }
}

impl Pass<'_> {
    fn rows(&self) -> &Table {
        &self.document[self.table]
    }

    fn row(&self, line: usize) -> Option<Row> {
        self.view.row(self.rows(), line).cloned()
    }

    /// Keys that nothing else wants go to the grid. Returns whether it has them.
    fn hold_focus(&mut self, ui: &Ui, keyboard: bool) -> bool {
        let whole = ui.interact(
            ui.available_rect_before_wrap(),
            grid_id(),
            Sense::focusable_noninteractive(),
        );
        whole.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Grid, true, self.rows().schema.name)
        });
        if !keyboard || egui::Popup::is_any_open(ui.ctx()) || self.grid.is_typing() {
            return false;
        }
        if std::mem::take(&mut self.grid.take_focus)
            || ui.memory(|memory| memory.focused().is_none())
        {
            // The key that made another control let go is not the grid's to act on.
            let pressed = ui.input(|input| input.key_pressed(egui::Key::Enter));
            whole.request_focus();
            if pressed {
                return false;
            }
        }
        let all = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: true,
        };
        ui.memory_mut(|memory| {
            memory.set_focus_lock_filter(grid_id(), all);
            memory.has_focus(grid_id())
        })
    }

    fn scroll_area(&mut self, ui: &mut Ui) {
        let mut area = egui::ScrollArea::both()
            .id_salt(("grid", self.table.0))
            .auto_shrink(false)
            .animated(false);
        if !self.grid.places.contains_key(&self.table) {
            // It would be where the last project's was.
            area = area.scroll_offset(Vec2::ZERO);
        }
        // The area goes no further than its last frame's content reached, so new rows take a second
        // try.
        let grown = std::mem::replace(&mut self.grid.lines, self.view.len()) < self.view.len();
        if self.view.scroll_to_cursor && self.view.len() > 0 {
            self.view.scroll_to_cursor = grown;
            ui.ctx().request_repaint();
            area = area.scroll_offset(
                self.geometry
                    .scrolled_to_show(self.view.cursor)
                    .max(Vec2::ZERO),
            );
        }
        area.show_viewport(ui, |ui, viewport| {
            self.geometry.frame = viewport.translate(ui.max_rect().min.to_vec2());
            self.geometry.scrolled = viewport.min.to_vec2();
            self.grid
                .places
                .insert(self.table, (self.geometry.frame, self.geometry.scrolled));
            ui.set_min_size(self.geometry.content_size());
            self.cells(ui);
            self.line_to_add(ui);
            self.header(ui);
            self.typing_field(ui);
            self.note_on_cursor(ui);
            if self.view.len() == 0 {
                self.say_it_is_empty(
                    &mut ui.new_child(egui::UiBuilder::new().max_rect(self.geometry.window(0))),
                );
            }
        });
    }

    /// Under the last row, where a spreadsheet has its empty ones.
    fn line_to_add(&mut self, ui: &Ui) {
        let lines = self.view.len();
        let palette = Palette::of(ui);
        let rect = self
            .geometry
            .cell(Spot {
                line: lines,
                column: 0,
            })
            .intersect(self.geometry.window(0));
        if lines == 0 || !rect.is_positive() {
            return;
        }
        let response = widgets::named(
            ui.interact(rect, grid_id().with("add"), Sense::CLICK),
            "Add a row at the end",
        );
        let painter = ui.painter().with_clip_rect(rect);
        let colour = if response.hovered() {
            palette.accent
        } else {
            palette.muted
        };
        let middle = egui::pos2(rect.left(), rect.top() + geometry::LINE_HEIGHT / 2.0);
        widgets::paint_icon(&painter, middle + Vec2::X * 14.0, Icon::Plus, 13.0, colour);
        painter.text(
            middle + Vec2::X * 25.0,
            egui::Align2::LEFT_CENTER,
            "New row",
            theme::regular(theme::BODY),
            colour,
        );
        if response.clicked() {
            self.view.go(
                Spot {
                    line: lines - 1,
                    column: 0,
                },
                false,
            );
            self.context.run(Command::AddRow);
        }
    }

    fn say_it_is_empty(&mut self, ui: &mut Ui) {
        let schema = self.rows().schema;
        if !self.rows().rows().is_empty() {
            return widgets::empty_state(
                ui,
                Icon::SearchX,
                "No row matches",
                "Try fewer words, or lift the filter.",
                |_| {},
            );
        }
        widgets::empty_state(
            ui,
            Icon::Table,
            &format!("No {} yet", schema.name),
            if schema.about.is_empty() {
                "Add one, or paste rows from a spreadsheet."
            } else {
                schema.about
            },
            |ui| {
                let (text, command) = match schema.name {
                    crate::table::translations::TABLE => {
                        ("Add the first language".into(), Command::AddLanguage)
                    }
                    _ => (
                        format!("Add the first {}", schema.shape.noun),
                        Command::AddRow,
                    ),
                };
                if widgets::primary(ui, None, &text).clicked() {
                    self.context.run(command);
                }
            },
        );
    }
}
