//! What the tables of the lab and of the dialogs have in common.

use egui::{Align, Align2, Color32, FontId, Layout, Response, Sense, Ui};
use egui_extras::TableBuilder;

use crate::view::theme::{self, Palette, SMALL};

pub const ROW_HEIGHT: f32 = 26.0;

pub fn builder<'a>(ui: &'a mut Ui, name: &str) -> TableBuilder<'a> {
    TableBuilder::new(ui)
        .id_salt(name)
        .cell_layout(Layout::left_to_right(Align::Center))
}

/// Fills the rest of a cell with one line of text. What does not fit is shown when it is pointed
/// at.
pub fn line(ui: &mut Ui, text: &str, align: Align2, font: FontId, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(ui.available_size_before_wrap(), Sense::hover());
    if crate::view::widgets::paint_line(ui.painter(), rect, align, text, font, colour) {
        return response.on_hover_text(format!("{text:.1000}"));
    }
    response
}

pub fn heading(ui: &mut Ui, title: &str, align: Align2) -> Response {
    line(ui, title, align, theme::bold(SMALL), Palette::of(ui).muted)
}
