//! Where each cell is on the screen. The header, the row numbers and the id column stay put.

use std::ops::Range;

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::table::{Column, Kind, TableSchema, translations};
use crate::ui::editor::view::Spot;
use crate::ui::preferences::Preferences;

pub const LINE_HEIGHT: f32 = 26.0;
pub const HEADER_HEIGHT: f32 = 28.0;
pub const GUTTER: f32 = 46.0;

pub struct Geometry {
    /// Each column's left edge from the content's, and then the last one's right.
    edges: Vec<f32>,
    lines: usize,
    /// The part of the screen that the grid has.
    pub frame: Rect,
    pub scrolled: Vec2,
}

pub fn width_key(schema: &TableSchema, column: &Column) -> String {
    format!("{}.{}", schema.name, column.name)
}

fn usual_width(schema: &TableSchema, column: &Column) -> f32 {
    let for_heading = column.label(schema).chars().count().min(30) as f32 * 7.0 + 24.0;
    for_heading.max(match column.kind(schema) {
        Kind::Int(_)
            if column
                .field(schema)
                .is_some_and(|field| field.takes_formulas() && field.default.is_absent()) =>
        {
            68.0
        }
        Kind::Int(_) | Kind::Flag => 50.0,
        Kind::Keyword(options, _) => {
            options.iter().map(|word| word.len()).max().unwrap_or(0) as f32 * 8.0 + 34.0
        }
        Kind::Text if schema.name == translations::TABLE && column.is_id() => 170.0,
        _ if schema.name == translations::TABLE && column.field(schema).is_none() => 220.0,
        // With these, a card's effects are in view in the smallest window.
        Kind::Text if column.is_id() => 108.0,
        Kind::Text if column.name == "name" => 122.0,
        Kind::Prose => 220.0,
        Kind::List(item) if has_lists_in_it(item) => 460.0,
        Kind::List(item) if matches!(**item, Kind::Text) => 120.0,
        Kind::List(_) | Kind::Condition(_) | Kind::Order(_) => 256.0,
        _ => 144.0,
    })
}

impl Geometry {
    pub fn new(
        schema: &TableSchema,
        columns: &[Column],
        lines: usize,
        preferences: &Preferences,
    ) -> Self {
        let mut edges = vec![GUTTER];
        for column in columns {
            let chosen = preferences
                .column_widths
                .get(&width_key(schema, column))
                .copied();
            let widest = if column.is_id() { 300.0 } else { 1200.0 };
            edges.push(
                edges[edges.len() - 1]
                    + chosen
                        .unwrap_or_else(|| usual_width(schema, column))
                        .clamp(36.0, widest)
                        .round(),
            );
        }
        Self {
            edges,
            lines,
            frame: Rect::NOTHING,
            scrolled: Vec2::ZERO,
        }
    }

    pub fn content_size(&self) -> Vec2 {
        vec2(
            self.edges[self.edges.len() - 1],
            HEADER_HEIGHT + LINE_HEIGHT * (self.lines + 1) as f32,
        )
    }

    /// The part of the screen in which `column`'s cells show.
    pub fn window(&self, column: usize) -> Rect {
        let body = self.frame.with_min_y(self.frame.top() + HEADER_HEIGHT);
        if column == 0 {
            body
        } else {
            body.with_min_x(self.frame.left() + self.edges[1])
        }
    }

    pub fn cell(&self, Spot { line, column }: Spot) -> Rect {
        let left = self.frame.left() + self.edges[column]
            - if column == 0 { 0.0 } else { self.scrolled.x };
        Rect::from_min_size(
            pos2(left, self.line_top(line)),
            vec2(self.edges[column + 1] - self.edges[column], LINE_HEIGHT),
        )
    }

    pub fn line_top(&self, line: usize) -> f32 {
        self.frame.top() + HEADER_HEIGHT + LINE_HEIGHT * line as f32 - self.scrolled.y
    }

    pub fn visible_lines(&self) -> Range<usize> {
        let first = (self.scrolled.y.max(0.0) / LINE_HEIGHT) as usize;
        first.min(self.lines)..(first + self.page() + 2).min(self.lines)
    }

    pub fn visible_columns(&self) -> impl Iterator<Item = usize> + Clone {
        let shows = |column: &usize| {
            self.cell(Spot {
                line: 0,
                column: *column,
            })
            .x_range()
            .intersects(self.window(*column).x_range())
        };
        (0..self.edges.len() - 1).filter(shows)
    }

    /// How many lines fit.
    pub fn page(&self) -> usize {
        ((self.frame.height() - HEADER_HEIGHT) / LINE_HEIGHT).max(1.0) as usize
    }

    /// The nearest cell, even for a point outside the grid.
    pub fn spot_at(&self, point: Pos2) -> Spot {
        let x = point.x - self.frame.left();
        let x = if x < self.edges[1] {
            x
        } else {
            x + self.scrolled.x
        };
        Spot {
            line: self.line_at(point.y) as usize,
            column: self
                .edges
                .partition_point(|edge| *edge <= x)
                .saturating_sub(1),
        }
    }

    /// Returns the line at a height, with its fraction.
    pub fn line_at(&self, y: f32) -> f32 {
        ((y - self.line_top(0)) / LINE_HEIGHT).clamp(0.0, self.lines as f32)
    }

    /// The least scrolling that brings `spot` into view.
    pub fn scrolled_to_show(&self, spot: Spot) -> Vec2 {
        let cell = self.cell(spot);
        let window = self.window(spot.column);
        let shift =
            |from: f32, to: f32, least: f32, most: f32| (to - most).max(0.0).min(from - least);
        let x = if spot.column == 0 {
            0.0
        } else {
            shift(cell.left(), cell.right(), window.left(), window.right())
        };
        self.scrolled
            + vec2(
                x,
                shift(cell.top(), cell.bottom(), window.top(), window.bottom()),
            )
    }
}

fn has_lists_in_it(kind: &Kind) -> bool {
    let Kind::Record(shape) = kind else {
        return false;
    };
    shape
        .fields
        .iter()
        .any(|field| matches!(field.kind, Kind::List(_)))
}
