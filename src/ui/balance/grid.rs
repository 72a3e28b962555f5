//! A table of results. Only the rows in view are drawn.

use std::borrow::Cow;

use egui::{Align, Align2, Color32, Layout, Sense, Ui, UiBuilder};
use egui_extras::{Column, TableBuilder};

use crate::ui::table::{
    ROW_HEIGHT, {self},
};
use crate::view::theme::{
    BODY, Palette, SMALL, {self},
};
use crate::view::widgets::{
    Icon, {self},
};

const NAME_WIDTH: f32 = 130.0;
/// A column of figures is between these, and a table that needs more room scrolls sideways.
const NARROWEST: f32 = 32.0;
const WIDEST: f32 = 128.0;
const ROWS_MEASURED: usize = 120;

pub struct Grid<'a> {
    /// Each with what it means. The first column is of names, and the others are to the right.
    pub headers: Vec<(String, &'a str)>,
    pub rows: usize,
    /// The column that the rows are sorted by, if they can be sorted.
    pub sorted: Option<&'a mut Sorting>,
}

#[derive(Clone, Copy, Default)]
pub struct Sorting {
    /// `None` keeps the order that they come in.
    pub column: Option<usize>,
    pub reversed: bool,
}

pub struct Entry {
    pub text: String,
    pub colour: Option<Color32>,
    /// What a click on it does, if anything.
    pub link: Option<Cow<'static, str>>,
}

impl Entry {
    pub fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            colour: None,
            link: None,
        }
    }

    pub fn linked(text: impl Into<String>, link: impl Into<Option<&'static str>>) -> Self {
        Self {
            link: link.into().map(Cow::Borrowed),
            ..Self::plain(text)
        }
    }

    pub fn coloured(self, colour: Color32) -> Self {
        Self {
            colour: Some(colour),
            ..self
        }
    }

    /// Returns whether its link was clicked.
    fn show(&self, ui: &mut Ui, align: Align2, spoken: &str) -> bool {
        let palette = Palette::of(ui);
        let sense = if self.link.is_some() {
            Sense::click()
        } else {
            Sense::hover()
        };
        let mut response = widgets::named(
            ui.interact(ui.max_rect(), ui.scope_id().with("entry"), sense),
            spoken,
        );
        let mut ink = self.colour.unwrap_or(palette.text);
        if let Some(link) = self.link.as_deref() {
            response = response
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .on_hover_text(link);
            if response.hovered() || response.has_focus() {
                ink = palette.accent;
            }
        }
        table::line(ui, &self.text, align, theme::regular(BODY), ink);
        response.clicked()
    }
}

impl Grid<'_> {
    /// Returns the row and the column of a link that was clicked.
    pub fn show(
        mut self,
        ui: &mut Ui,
        entry: impl Fn(usize, usize) -> Entry,
    ) -> Option<(usize, usize)> {
        let widths = self.widths(ui, &entry);
        let sideways = egui::ScrollArea::horizontal()
            .id_salt("results")
            .auto_shrink([false, true]);
        let shown = sideways.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let (_, place) = ui.allocate_space(egui::vec2(ui.available_width(), ROW_HEIGHT));
            let clicked = self.body(ui, &widths, entry);
            // It is the page that scrolls, so the headers are a table of their own, laid over the
            // top rows.
            let lowest = ui.min_rect().bottom() - ROW_HEIGHT;
            let top = ui.clip_rect().top().min(lowest).max(place.top());
            let place = place.translate(egui::vec2(0.0, top - place.top()));
            self.header(&mut ui.new_child(UiBuilder::new().max_rect(place)), &widths);
            clicked
        });
        shown.inner
    }

    /// The figures share the room evenly, unless a title or an entry needs more. The names have the
    /// rest.
    fn widths(&self, ui: &Ui, entry: impl Fn(usize, usize) -> Entry) -> Vec<f32> {
        let margins = ui.visuals().table.cell_margin.sum().x * self.headers.len() as f32;
        let room = ui.available_width().floor() - margins;
        let arrow = if self.sorted.is_some() { 14.0 } else { 0.0 };
        let measured = |text: &str, font| {
            widgets::fitted(ui.painter(), text, font, theme::CLEAR, WIDEST, 1)
                .size()
                .x
                .ceil()
        };
        let needed = |column: usize| {
            let entries = (0..self.rows.min(ROWS_MEASURED))
                .map(|row| measured(&entry(row, column).text, theme::regular(BODY)));
            let title = measured(&self.headers[column].0, theme::bold(SMALL)) + arrow;
            // In steps, so that a column stays put while its figures sharpen.
            (entries.fold(title, f32::max).max(NARROWEST) / 8.0).ceil() * 8.0
        };
        let mut widths: Vec<f32> = (1..self.headers.len()).map(needed).collect();
        let spare = room - NAME_WIDTH - widths.iter().sum::<f32>();
        let share = (spare / widths.len() as f32).floor().max(0.0);
        for width in &mut widths {
            *width = (*width + share).min(WIDEST).max(*width);
        }
        widths.insert(0, (room - widths.iter().sum::<f32>()).max(NAME_WIDTH));
        widths
    }

    fn body(
        &self,
        ui: &mut Ui,
        widths: &[f32],
        entry: impl Fn(usize, usize) -> Entry,
    ) -> Option<(usize, usize)> {
        let mut clicked = None;
        with_columns(ui, "rows", widths).body(|body| {
            body.rows(ROW_HEIGHT, self.rows, |mut cells| {
                let row = cells.index();
                let name = entry(row, 0).text;
                for (column, (title, _)) in self.headers.iter().enumerate() {
                    let entry = entry(row, column);
                    let spoken = if column == 0 {
                        name.clone()
                    } else {
                        format!("{name}, {title}: {}", entry.text)
                    };
                    cells.col(|ui| {
                        if entry.show(ui, alignment(column), &spoken) {
                            clicked = Some((row, column));
                        }
                    });
                }
            });
        });
        clicked
    }

    fn header(&mut self, ui: &mut Ui, widths: &[f32]) {
        let headers = with_columns(ui, "headers", widths).header(ROW_HEIGHT, |mut cells| {
            for column in 0..self.headers.len() {
                cells.col(|ui| self.heading(ui, column));
            }
        });
        headers.body(|_| {});
    }

    fn heading(&mut self, ui: &mut Ui, column: usize) {
        let (title, help) = &self.headers[column];
        let response = widgets::named(
            ui.interact(ui.max_rect(), ui.scope_id().with("title"), Sense::click()),
            title,
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(sorting) = &mut self.sorted {
                if response.clicked() {
                    sorting.reversed = sorting.column == Some(column) && !sorting.reversed;
                    sorting.column = Some(column);
                }
                if sorting.column == Some(column) {
                    let arrow = if sorting.reversed {
                        Icon::ChevronUp
                    } else {
                        Icon::ChevronDown
                    };
                    let centre = ui.max_rect().right_center() - egui::vec2(5.0, 0.0);
                    widgets::paint_icon(ui.painter(), centre, arrow, 12.0, Palette::of(ui).accent);
                    ui.add_space(14.0);
                }
            }
            table::heading(ui, title, alignment(column));
        });
        if !help.is_empty() {
            response.on_hover_text(format!("{title}: {help}"));
        }
    }
}

fn with_columns<'a>(ui: &'a mut Ui, name: &str, widths: &[f32]) -> TableBuilder<'a> {
    let mut builder = table::builder(ui, name).vscroll(false);
    for width in widths {
        builder = builder.column(Column::exact(*width));
    }
    builder
}

fn alignment(column: usize) -> Align2 {
    if column == 0 {
        Align2::LEFT_CENTER
    } else {
        Align2::RIGHT_CENTER
    }
}
