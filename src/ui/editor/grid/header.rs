//! The column headings: click to sort, drag an edge to resize.

use egui::{Align2, CursorIcon, Rect, Sense, Ui, vec2};

use super::geometry::{HEADER_HEIGHT, width_key};
use super::{Pass, grid_id};
use crate::table::Kind;
use crate::ui::commands::Command;
use crate::ui::editor::view::Spot;
use crate::view::theme::{self, Palette, SMALL};
use crate::view::widgets::{self, Icon};

impl Pass<'_> {
    pub(super) fn header(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let frame = self.geometry.frame;
        let strip = frame.with_max_y(frame.top() + HEADER_HEIGHT);
        ui.painter().rect_filled(strip, 0, palette.panel);
        let columns: Vec<_> = self.geometry.visible_columns().collect();
        let place = |pass: &Self, column| {
            let rect = Rect::from_x_y_ranges(
                pass.geometry.cell(Spot { line: 0, column }).x_range(),
                strip.y_range(),
            );
            (
                rect,
                Rect::from_x_y_ranges(pass.geometry.window(column).x_range(), strip.y_range()),
            )
        };
        for column in &columns {
            let (rect, clip) = place(self, *column);
            self.heading(ui, *column, rect, clip);
        }
        // After every heading, so that an edge is on top of both its neighbours.
        for column in columns {
            let (rect, clip) = place(self, column);
            let edge = Rect::from_center_size(rect.right_center(), vec2(9.0, HEADER_HEIGHT))
                .intersect(clip);
            let handle = ui
                .interact(
                    edge,
                    grid_id().with(("edge", column)),
                    Sense::CLICK | Sense::DRAG,
                )
                .on_hover_and_drag_cursor(CursorIcon::ResizeColumn);
            let key = width_key(self.rows().schema, &self.view.columns[column]);
            if handle.double_clicked() {
                self.context.preferences.column_widths.remove(&key);
            } else if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged())
            {
                self.context
                    .preferences
                    .column_widths
                    .insert(key, (pointer.x - rect.left()).round());
            }
        }
        ui.painter()
            .hline(strip.x_range(), strip.top() + 0.5, (1.0, palette.line));
        ui.painter()
            .hline(strip.x_range(), strip.bottom() - 0.5, (1.0, palette.line));
    }

    fn heading(&mut self, ui: &Ui, at: usize, rect: Rect, clip: Rect) {
        let palette = Palette::of(ui);
        let column = self.view.columns[at].clone();
        let schema = self.rows().schema;
        let painter = ui.painter().with_clip_rect(clip);
        let response = ui.interact(
            rect.intersect(clip),
            grid_id().with(("heading", at)),
            Sense::CLICK,
        );
        if response.hovered() {
            painter.rect_filled(rect, 0, palette.raised);
        }
        let sorted = self
            .view
            .query
            .sort
            .as_ref()
            .filter(|(sorted, _)| *sorted == column)
            .map(|(_, descending)| *descending);
        let mark = sorted.map(|descending| {
            if descending {
                Icon::ArrowDown
            } else {
                Icon::ArrowUp
            }
        });
        let mark = mark.or(self
            .view
            .query
            .filters
            .contains_key(&column.name)
            .then_some(Icon::Funnel));
        let (align, mark_at) = match column.kind(schema) {
            Kind::Int(_) => (Align2::RIGHT_CENTER, rect.left_center() + vec2(10.0, 0.0)),
            _ => (Align2::LEFT_CENTER, rect.right_center() - vec2(11.0, 0.0)),
        };
        if let Some(mark) = mark {
            widgets::paint_icon(&painter, mark_at, mark, 12.0, palette.accent);
        }
        let colour = if self.view.selected_columns().contains(&at) {
            palette.text
        } else {
            palette.muted
        };
        widgets::paint_line(
            &painter,
            rect.shrink2(vec2(8.0, 0.0)),
            align,
            &column.label(schema),
            theme::bold(SMALL + 0.5),
            colour,
        );
        painter.vline(rect.right() - 0.5, rect.y_range(), (1.0, palette.line));
        let help = column
            .field(schema)
            .map_or("A column of your own.", |field| field.help);
        let response =
            widgets::named(response, &format!("Sort by {}", column.name)).on_hover_text(help);
        if response.clicked() {
            self.grid.finish_typing(self.context);
            self.view.cycle_sort(&column);
        } else if response.secondary_clicked() {
            self.grid.finish_typing(self.context);
            self.view.go(
                Spot {
                    column: at,
                    ..self.view.cursor
                },
                false,
            );
        }
        response.context_menu(|ui| {
            let commands = [
                Command::AddColumn,
                Command::RenameColumn,
                Command::RemoveColumn,
            ];
            for command in commands
                .into_iter()
                .take(if column.field(schema).is_some() { 1 } else { 3 })
            {
                if widgets::button(ui, command.icon(), command.label()).clicked() {
                    self.context.run(command);
                }
            }
        });
    }
}
