//! What a dialog is about to do to the tables, shown before it does.

use egui::{Align2, Color32, Frame, Response, Ui};
use egui_extras::{Column, TableRow};

use crate::table::Problem;
use crate::table::diff::{self, Difference, What};
use crate::ui::table;
use crate::view::theme::{self, Palette, SMALL};
use crate::view::widgets::{self, Icon};

const LINE_HEIGHT: f32 = 22.0;
/// A problem or a note is a sentence, which gets two lines.
const SENTENCE_HEIGHT: f32 = 38.0;
const TEXT_SIZE: f32 = SMALL + 1.0;

#[derive(Default)]
pub struct Changes {
    pub problems: Vec<Problem>,
    pub differences: Vec<Difference>,
    /// What was passed over, and why.
    pub notes: Vec<String>,
}

impl Changes {
    pub fn of(differences: Vec<Difference>) -> Self {
        Self {
            differences,
            ..Self::default()
        }
    }

    /// In a box of a fixed height, so that the dialog keeps still as it changes. `if_none` fills an
    /// empty one.
    pub fn show(&self, ui: &mut Ui, height: f32, if_none: &str) {
        ui.label(widgets::strong(crate::table::words::label(&diff::summary(
            &self.differences,
        ))));
        Frame::group(ui.style())
            .fill(Palette::of(ui).canvas)
            .inner_margin(4)
            .show(ui, |ui| {
                ui.take_available_width();
                ui.set_height(height);
                if self.problems.is_empty() && self.differences.is_empty() && self.notes.is_empty()
                {
                    ui.centered_and_justified(|ui| ui.weak(if_none));
                } else {
                    self.table(ui, height - LINE_HEIGHT);
                }
            });
    }

    fn table(&self, ui: &mut Ui, height: f32) {
        let places =
            Column::initial(0.34 * ui.available_width()).range(120.0..=0.6 * ui.available_width());
        let builder = table::builder(ui, "changes")
            .column(places.clip(true).resizable(true))
            .column(Column::remainder().clip(true))
            .max_scroll_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        let headed = builder.header(LINE_HEIGHT, |mut cells| {
            cells.col(|ui| {
                table::heading(ui, "Where", Align2::LEFT_CENTER);
            });
            cells.col(|ui| {
                ui.columns_const(|[before, after]| {
                    table::heading(before, "Before", Align2::LEFT_CENTER);
                    table::heading(after, "After", Align2::LEFT_CENTER);
                });
            });
        });
        let heights = std::iter::repeat_n(SENTENCE_HEIGHT, self.problems.len())
            .chain(std::iter::repeat_n(LINE_HEIGHT, self.differences.len()))
            .chain(std::iter::repeat_n(SENTENCE_HEIGHT, self.notes.len()));
        headed.body(|mut body| {
            let palette = Palette::of(body.ui_mut());
            body.heterogeneous_rows(heights, |mut cells| self.row(&mut cells, palette));
        });
    }

    /// The problems come first, then the differences, then the notes.
    fn row(&self, cells: &mut TableRow, palette: &Palette) {
        let at = cells.index();
        if let Some(problem) = self.problems.get(at) {
            let colour = palette.of_severity(problem.severity());
            let symbol = widgets::severity_icon(problem.severity());
            cells.col(|ui| {
                place(
                    ui,
                    symbol,
                    colour,
                    &problem.location(),
                    &problem.to_string(),
                )
            });
            cells.col(|ui| sentence(ui, &problem.finding.message, colour));
        } else if let Some(difference) = self.differences.get(at - self.problems.len()) {
            show_difference(cells, difference, palette);
        } else {
            let note = &self.notes[at - self.problems.len() - self.differences.len()];
            cells.col(|ui| place(ui, Icon::CircleSlash, palette.muted, "Note", note));
            cells.col(|ui| sentence(ui, note, palette.muted));
        }
    }
}

fn show_difference(cells: &mut TableRow, difference: &Difference, palette: &Palette) {
    let mut location = format!("{} › {}", difference.table, or_blank(difference.row.id()));
    let (symbol, colour, before, after) = match &difference.what {
        What::Added => (Icon::Plus, palette.good, "", "added"),
        What::Removed => (Icon::Minus, palette.error, "", "removed"),
        What::Cell {
            column,
            before,
            after,
        } => {
            location += &format!(" › {column}");
            (
                Icon::Pencil,
                palette.accent,
                or_blank(before),
                or_blank(after),
            )
        }
    };
    cells.col(|ui| place(ui, symbol, colour, &location, &difference.to_string()));
    cells.col(|ui| {
        ui.columns_const(|[left, right]| {
            line(left, before, palette.muted);
            line(right, after, colour);
        });
    });
}

fn or_blank(text: &str) -> &str {
    if text.is_empty() { "(blank)" } else { text }
}

/// The first cell, which speaks for its whole row to a screen reader.
fn place(ui: &mut Ui, symbol: Icon, colour: Color32, location: &str, spoken: &str) {
    widgets::paint_icon(
        ui.painter(),
        ui.max_rect().left_center() + egui::vec2(6.0, 0.0),
        symbol,
        13.0,
        colour,
    );
    ui.add_space(20.0);
    line(ui, location, Palette::of(ui).text)
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, spoken));
}

fn line(ui: &mut Ui, text: &str, colour: Color32) -> Response {
    table::line(
        ui,
        text,
        Align2::LEFT_CENTER,
        theme::regular(TEXT_SIZE),
        colour,
    )
}

fn sentence(ui: &mut Ui, text: &str, colour: Color32) {
    let galley = widgets::fitted(
        ui.painter(),
        text,
        theme::regular(TEXT_SIZE),
        colour,
        ui.available_width(),
        2,
    );
    // A label shows the whole of a text that is cut when it is pointed at.
    ui.label(galley);
}
