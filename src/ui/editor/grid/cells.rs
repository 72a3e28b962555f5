//! The cells: how they look, and what the pointer does to them.

use egui::{
    Align2, Painter, Rect, Response, Role, Sense, Shape, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::geometry::{GUTTER, LINE_HEIGHT};
use super::{Pass, grid_id};
use crate::table::{Column, Kind, Path, Problem, Row, Severity};
use crate::ui::bars::menu_item;
use crate::ui::commands::Command;
use crate::ui::context::{Location, Request};
use crate::ui::editor::view::Spot;
use crate::ui::editor::{problems, row_commands};
use crate::view::theme::{self, BODY, Palette, SMALL};
use crate::view::widgets::{self, Icon};

const ROWS_REMEMBERED: usize = 400;

fn in_column(problem: &Problem, column: &Column) -> bool {
    problem.finding.path.column().unwrap_or("id") == column.name
}

impl Pass<'_> {
    pub(super) fn cells(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let report = self.context.workspace.report().clone();
        let body = ui.painter().with_clip_rect(self.geometry.window(0));
        let columns: Vec<_> = self.geometry.visible_columns().collect();
        if self.grid.printed.len() > ROWS_REMEMBERED
            || self.grid.printed_columns != self.view.columns
        {
            self.grid.printed.clear();
            self.grid.printed_columns.clone_from(&self.view.columns);
        }
        for (line, row) in self
            .geometry
            .visible_lines()
            .filter_map(|line| Some((line, self.row(line)?)))
            .collect::<Vec<_>>()
        {
            let strip = Rect::from_min_size(
                pos2(self.geometry.frame.left(), self.geometry.line_top(line)),
                vec2(self.geometry.frame.width(), LINE_HEIGHT),
            );
            if self.view.selected_lines().contains(&line) {
                body.rect_filled(strip, 0, palette.canvas.lerp_to_gamma(palette.accent, 0.09));
            }
            body.hline(
                strip.x_range(),
                strip.bottom() - 0.5,
                (1.0, palette.line.gamma_multiply(0.5)),
            );
            let printed = self
                .grid
                .printed
                .remove(&row.key())
                .filter(|(known, _)| known.is(&row));
            let texts = printed.map_or_else(
                || {
                    self.view
                        .columns
                        .iter()
                        .map(|column| column.text(&row))
                        .collect()
                },
                |(_, texts)| texts,
            );
            let problems = report.of_row(row.key());
            self.gutter(
                ui,
                &body,
                line,
                &row,
                strip.with_max_x(strip.left() + GUTTER),
                problems,
            );
            for column in columns.iter().copied() {
                self.cell(ui, Spot { line, column }, &row, &texts[column], problems);
            }
            self.grid.printed.insert(row.key(), (row, texts));
        }
        let frozen_edge = self.geometry.window(1).left() - 0.5;
        body.vline(
            frozen_edge,
            self.geometry.frame.top()..=self.geometry.line_top(self.view.len()),
            (1.0, palette.line),
        );
        if self.view.len() > 0 {
            let colour = if ui.memory(|memory| memory.has_focus(grid_id())) {
                palette.accent
            } else {
                palette.muted.gamma_multiply(0.6)
            };
            let painter = ui
                .painter()
                .with_clip_rect(self.geometry.window(self.view.cursor.column));
            painter.rect_stroke(
                self.geometry.cell(self.view.cursor),
                2,
                (2.0, colour),
                StrokeKind::Inside,
            );
        }
    }

    fn gutter(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        line: usize,
        row: &Row,
        rect: Rect,
        problems: &[Problem],
    ) {
        let palette = Palette::of(ui);
        let number = self.view.position(line).unwrap_or_default() + 1;
        match problems.iter().map(Problem::severity).max() {
            Some(worst) => widgets::paint_icon(
                painter,
                rect.right_center() - vec2(14.0, 0.0),
                widgets::severity_icon(worst),
                14.0,
                palette.of_severity(worst),
            ),
            None => {
                widgets::paint_line(
                    painter,
                    rect.shrink2(vec2(4.0, 0.0)).translate(vec2(-3.0, 0.0)),
                    Align2::RIGHT_CENTER,
                    &number.to_string(),
                    theme::regular(SMALL - 0.5),
                    palette.muted,
                );
            }
        }
        if self.context.workspace.is_changed(row) {
            painter.rect_filled(rect.with_max_x(rect.left() + 3.0), 0, palette.accent);
        }
        let response = ui.interact(
            rect.intersect(painter.clip_rect()),
            grid_id().with(("gutter", row.key())),
            Sense::CLICK | Sense::DRAG,
        );
        let response = widgets::named(response, &format!("Row {number}"))
            .on_hover_cursor(egui::CursorIcon::Grab);
        let inside = self.view.selected_lines().contains(&line);
        if response.clicked()
            || (response.drag_started() || response.secondary_clicked()) && !inside
        {
            self.grab_keyboard(ui);
            let from = if ui.input(|input| input.modifiers.shift) {
                self.view.anchor.line
            } else {
                line
            };
            self.view.select_lines(from, line);
        }
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.dragged() || response.drag_stopped())
        {
            let gap = self.geometry.line_at(pointer.y).round() as usize;
            let marker = ui
                .ctx()
                .layer_painter(egui::LayerId::new(egui::Order::Foreground, grid_id()))
                .with_clip_rect(painter.clip_rect());
            marker.hline(
                painter.clip_rect().x_range(),
                self.geometry.line_top(gap),
                (2.0, palette.accent),
            );
            if response.drag_stopped() {
                let before = self.view.position(gap).unwrap_or(self.rows().rows().len());
                row_commands::move_selection(self.context, self.table, self.view, before);
            }
        }
        self.context_menu(&response, None);
    }

    fn cell(&mut self, ui: &Ui, spot: Spot, row: &Row, text: &str, problems: &[Problem]) {
        let palette = Palette::of(ui);
        let column = self.view.columns[spot.column].clone();
        let rect = self.geometry.cell(spot);
        let painter = ui
            .painter()
            .with_clip_rect(self.geometry.window(spot.column));
        if self.view.is_selected(spot) && self.view.cursor != self.view.anchor {
            painter.rect_filled(rect, 0, palette.accent.gamma_multiply(0.16));
        }
        let here: Vec<_> = problems
            .iter()
            .filter(|problem| in_column(problem, &column))
            .collect();
        let severity = here.iter().map(|problem| problem.severity()).max();
        if let Some(severity) = severity {
            painter.rect_filled(
                rect.shrink(1.0),
                2,
                palette.of_severity(severity).gamma_multiply(0.14),
            );
            painter.hline(
                rect.x_range().shrink(1.0),
                rect.bottom() - 1.5,
                (1.5, palette.of_severity(severity)),
            );
        }
        let saved = self
            .context
            .workspace
            .saved_row(row.key())
            .filter(|saved| saved.value().get(&column.name) != row.value().get(&column.name));
        let was = saved
            .map(|saved| column.text(saved))
            .filter(|was| was != text);
        if was.is_some() {
            let corner = rect.left_top();
            painter.add(Shape::convex_polygon(
                vec![corner, corner + vec2(8.0, 0.0), corner + vec2(0.0, 8.0)],
                palette.accent,
                egui::Stroke::NONE,
            ));
        }
        let cut = self.paint_text(&painter, rect, row, &column, text, severity);

        let mut response = ui.interact(
            rect.intersect(painter.clip_rect()),
            grid_id().with((row.key(), spot.column)),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(text.into()),
            ..WidgetInfo::labeled(Role::Cell, true, format!("{} {}", row.id(), column.name))
        });
        if response.hovered()
            && !self.grid.is_typing()
            && (cut || was.is_some() || !here.is_empty() && spot != self.view.cursor)
        {
            response = response.on_hover_ui(|ui| {
                ui.label(text.chars().take(1000).collect::<String>());
                if let Some(was) = &was {
                    ui.weak(format!(
                        "Was: {:.1000}",
                        if was.is_empty() { "(blank)" } else { was }
                    ));
                }
                for problem in here.iter().take(4) {
                    problems::message(ui, problem.severity(), &problem.finding.message, |_| {});
                }
            });
        }
        self.point(ui, &response, spot);
        self.context_menu(&response, Some((row, &column)));
    }

    /// Returns whether the text was cut short.
    fn paint_text(
        &self,
        painter: &Painter,
        rect: Rect,
        row: &Row,
        column: &Column,
        text: &str,
        severity: Option<Severity>,
    ) -> bool {
        let palette = Palette::in_context(painter.ctx());
        let field = column.field(self.rows().schema);
        let says_nothing = field.is_some_and(|field| {
            field
                .default
                .to_int()
                .is_some_and(|default| default <= 0 && text == default.to_string())
        });
        let text = field
            .and_then(|field| field.words_for(text))
            .unwrap_or(text);
        let mut room = rect.shrink2(vec2(8.0, 0.0));
        let mut align = Align2::LEFT_CENTER;
        let mut colour = if row.is_draft() || says_nothing {
            palette.muted
        } else {
            palette.text
        };
        match column.kind(self.rows().schema) {
            Kind::Flag if severity.is_none() => {
                let (symbol, colour) = if text == "true" {
                    (Icon::SquareCheck, palette.accent)
                } else {
                    (Icon::Square, palette.line)
                };
                widgets::paint_icon(painter, rect.center(), symbol, 16.0, colour);
                return false;
            }
            Kind::Int(_) => align = Align2::RIGHT_CENTER,
            Kind::Keyword(options, _)
                if options
                    .iter()
                    .filter(|word| palette.of_word(word).is_some())
                    .count()
                    > 1
                    && !text.is_empty() =>
            {
                painter.circle_filled(
                    room.left_center() + vec2(3.5, 0.0),
                    3.5,
                    palette
                        .of_word(text)
                        .unwrap_or(palette.muted.gamma_multiply(0.6)),
                );
                room.min.x += 13.0;
                room.max.x += 5.0;
            }
            _ => {}
        }
        if let Some(severity) = severity {
            colour = palette.of_severity(severity);
        }
        !text.is_empty()
            && widgets::paint_line(painter, room, align, text, theme::regular(BODY), colour)
    }

    fn grab_keyboard(&mut self, ui: &Ui) {
        self.grid.finish_typing(self.context);
        self.grid.take_focus = true;
        ui.ctx().request_repaint();
    }

    fn point(&mut self, ui: &Ui, response: &Response, spot: Spot) {
        let (pressed, shift) =
            ui.input(|input| (input.pointer.primary_pressed(), input.modifiers.shift));
        let pressed_here = pressed && response.is_pointer_button_down_on();
        if pressed_here
            || response.clicked()
            || response.secondary_clicked() && !self.view.is_selected(spot)
        {
            self.grab_keyboard(ui);
            self.view.go(spot, shift);
            // Scrolling under a pressed button would drag a range out.
            self.view.scroll_to_cursor = !pressed_here;
        }
        let pointer = response.interact_pointer_pos();
        if let Some(pointer) = pointer.filter(|_| response.dragged_by(egui::PointerButton::Primary))
        {
            self.view.go(self.geometry.spot_at(pointer), true);
            self.view.scroll_to_cursor = !self.geometry.window(0).contains(pointer);
        }
        if matches!(
            self.view.columns[spot.column].kind(self.rows().schema),
            Kind::Flag
        ) {
            let on_the_box = pointer.is_none_or(|pointer| {
                (pointer.x - self.geometry.cell(spot).center().x).abs() < 12.0
            });
            if response.clicked() && on_the_box && !shift {
                self.toggle_flags();
            }
        } else if response.double_clicked() {
            self.start_typing(ui, None);
        }
    }

    fn context_menu(&mut self, response: &Response, cell: Option<(&Row, &Column)>) {
        response.context_menu(|ui| {
            ui.set_min_width(230.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            let references = cell.iter().flat_map(|(row, column)| {
                row.analysis()
                    .references
                    .iter()
                    .filter(|to| to.path.column() == Some(&column.name))
            });
            let mut offered = Vec::new();
            for to in references.take(32) {
                let table = self.document.id_of(to.table);
                let Some(row) = self.document[table]
                    .find(&to.id)
                    .filter(|row| !offered.contains(&row.key()))
                else {
                    continue;
                };
                offered.push(row.key());
                if widgets::button(ui, Icon::ArrowUpRight, &format!("Go to {}", to.id)).clicked() {
                    self.context.requests.push(Request::Reveal(Location {
                        table,
                        row: Some(row.key()),
                        path: Path::field("id"),
                    }));
                }
            }
            for (at, group) in Command::ON_ROWS.iter().enumerate() {
                if at > 0 || !offered.is_empty() {
                    ui.separator();
                }
                for command in group
                    .iter()
                    .copied()
                    .filter(|command| menu_item(ui, *command, command.icon(), command.label()))
                {
                    self.context.run(command);
                }
            }
        });
    }

    /// Says under the cursor's cell what is wrong with it.
    pub(super) fn note_on_cursor(&mut self, ui: &mut Ui) {
        let spot = self.view.cursor;
        let report = self.context.workspace.report().clone();
        let Some((key, column)) = self
            .view
            .key(spot.line)
            .zip(self.view.columns.get(spot.column))
        else {
            return;
        };
        let refusal = self
            .grid
            .typing
            .as_ref()
            .and_then(|typing| typing.refusal(&self.document));
        let problem = report
            .of_row(key)
            .iter()
            .filter(|problem| in_column(problem, column))
            .max_by_key(|problem| problem.severity());
        let cell = self
            .grid
            .typing
            .as_ref()
            .map_or(self.geometry.cell(spot), |typing| typing.covers);
        let too_early = self
            .grid
            .typing
            .as_ref()
            .is_some_and(|typing| typing.suggesting);
        if too_early
            || refusal.is_none() && problem.is_none()
            || !self.geometry.window(spot.column).intersects(cell)
        {
            return;
        }
        let below = cell.bottom() + 60.0 < self.geometry.frame.bottom();
        let (pivot, at) = if below {
            (Align2::LEFT_TOP, cell.left_bottom() + vec2(0.0, 2.0))
        } else {
            (Align2::LEFT_BOTTOM, cell.left_top() - vec2(0.0, 2.0))
        };
        let area = egui::Area::new(grid_id().with("note"))
            .order(egui::Order::Middle)
            .pivot(pivot)
            .fixed_pos(at)
            .constrain_to(self.geometry.frame);
        area.show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width(self.geometry.frame.width().min(460.0) - 20.0);
                match refusal {
                    Some(reason) => problems::message(ui, Severity::Error, &reason, |_| {}),
                    None => {
                        if let Some(problem) = problem {
                            problems::inline(ui, self.context, problem);
                        }
                    }
                }
            });
        });
    }
}
