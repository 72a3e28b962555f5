//! A table of results. Only the rows in view are drawn.

use egui::{Align2, Color32, Rect, Sense, Ui, vec2};

use crate::ui::theme::{self, BODY, Palette, SMALL};
use crate::ui::widgets::{self, Icon};

const ROW_HEIGHT: f32 = 26.0;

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
    pub link: Option<&'static str>,
}

impl Entry {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), colour: None, link: None }
    }

    pub fn linked(text: impl Into<String>, link: impl Into<Option<&'static str>>) -> Self {
        Self { link: link.into(), ..Self::plain(text) }
    }

    pub fn coloured(self, colour: Color32) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

impl Grid<'_> {
    /// Returns the row and the column of a link that was clicked.
    pub fn show(mut self, ui: &mut Ui, entry: impl Fn(usize, usize) -> Entry) -> Option<(usize, usize)> {
        let (palette, columns) = (Palette::of(ui), self.headers.len());
        let (id, area) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT * (self.rows + 1) as f32));
        let names = (area.width() - 140.0 * (columns - 1) as f32).max(150.0);
        let width = (area.width() - names) / (columns - 1) as f32;
        let place = |line: usize, column: usize| {
            let (left, width) =
                if column == 0 { (0.0, names) } else { (names + width * (column - 1) as f32, width) };
            Rect::from_min_size(area.min + vec2(left, ROW_HEIGHT * line as f32), vec2(width, ROW_HEIGHT))
        };
        let align = |column| if column == 0 { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
        let line_at = |y: f32| ((y - area.top()) / ROW_HEIGHT).max(0.0) as usize;
        let mut clicked = None;
        for row in
            line_at(ui.clip_rect().top()).saturating_sub(1)..line_at(ui.clip_rect().bottom()).min(self.rows)
        {
            let band = place(row + 1, 0).union(place(row + 1, columns - 1));
            if ui.rect_contains_pointer(band) {
                ui.painter().rect_filled(band, 0, palette.panel);
            }
            ui.painter().hline(band.x_range(), band.bottom(), (1.0, palette.line.gamma_multiply(0.5)));
            let name = entry(row, 0).text;
            for column in 0..columns {
                let (Entry { text, colour, link }, rect) = (entry(row, column), place(row + 1, column));
                let response = ui.interact(
                    rect,
                    id.with((row, column)),
                    if link.is_some() { Sense::click() } else { Sense::hover() },
                );
                let mut response = widgets::named(
                    response,
                    &if column == 0 {
                        name.clone()
                    } else {
                        format!("{name}, {}: {text}", self.headers[column].0)
                    },
                );
                let is_lit = link.is_some() && (response.hovered() || response.has_focus());
                let ink = if is_lit { palette.accent } else { colour.unwrap_or(palette.text) };
                if widgets::paint_line(
                    ui.painter(),
                    rect.shrink2(vec2(8.0, 0.0)),
                    align(column),
                    &text,
                    theme::regular(BODY),
                    ink,
                ) {
                    response = response.on_hover_text(&text);
                }
                if let Some(link) = link {
                    response = response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(link);
                }
                clicked = clicked.or(response.clicked().then_some((row, column)));
            }
        }
        // The headers stay in view while any of the rows are.
        let drop = vec2(0.0, (ui.clip_rect().top() - area.top()).clamp(0.0, area.height() - ROW_HEIGHT));
        ui.painter().rect_filled(
            place(0, 0).union(place(0, columns - 1)).translate(drop),
            theme::RADIUS,
            palette.raised,
        );
        for (column, (title, help)) in self.headers.iter().enumerate() {
            let rect = place(0, column).translate(drop);
            let response = widgets::named(ui.interact(rect, id.with(column), Sense::click()), title);
            let mut room = rect.shrink2(vec2(8.0, 0.0));
            if let Some(sorting) = &mut self.sorted {
                if response.clicked() {
                    **sorting = Sorting {
                        column: Some(column),
                        reversed: sorting.column == Some(column) && !sorting.reversed,
                    };
                }
                if sorting.column == Some(column) {
                    room.max.x -= 14.0;
                    let arrow = if sorting.reversed { Icon::ChevronUp } else { Icon::ChevronDown };
                    widgets::paint_icon(
                        ui.painter(),
                        room.right_center() + vec2(9.0, 0.0),
                        arrow,
                        12.0,
                        palette.accent,
                    );
                }
            }
            widgets::paint_line(ui.painter(), room, align(column), title, theme::bold(SMALL), palette.muted);
            if !help.is_empty() {
                response.on_hover_text(format!("{title}: {help}"));
            }
        }
        clicked
    }
}
