//! Small pieces that several pages have.

use egui::{Color32, Frame, Id, RichText, Ui};

use crate::engine::Keyword;
use crate::game::Measure;
use crate::lab::Estimate;
use crate::view::theme::{
    Palette, {self},
};
use crate::view::widgets::{
    Choice, Picker, {self},
};

pub fn panel<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = Palette::of(ui);
    let frame = Frame::new()
        .fill(palette.panel)
        .stroke((1.0, palette.line))
        .corner_radius(8)
        .inner_margin(12);
    frame
        .show(ui, |ui| {
            ui.take_available_width();
            ui.vertical(contents).inner
        })
        .inner
}

/// One large figure, with a line under it.
pub fn tile(ui: &mut Ui, title: &str, figure: &str, note: RichText) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(widgets::caption(title));
    ui.add(egui::Label::new(RichText::new(figure).font(theme::bold(23.0))).truncate());
    ui.add(egui::Label::new(note).truncate());
}

/// Whether a change is good for the player is all that the colour says; it may be just what the
/// designer wanted.
pub fn colour_of(palette: &Palette, measure: Measure, shift: Estimate) -> Color32 {
    match (
        shift.is_detectable(),
        shift.value * measure.direction() > 0.0,
    ) {
        (false, _) => palette.muted,
        (true, _) if measure == Measure::Turns => palette.accent,
        (true, true) => palette.good,
        (true, false) => palette.error,
    }
}

pub fn measure_picker(ui: &mut Ui, current: Measure) -> Option<Measure> {
    let title = current.title();
    let choices = || {
        Measure::ALL
            .iter()
            .map(|measure| Choice::plain(&measure.title()))
            .collect()
    };
    let (_, chosen) =
        Picker::new(Id::unique("measure"), "Measure", &title, 100.0).show(ui, choices);
    Measure::ALL
        .iter()
        .copied()
        .find(|measure| Some(measure.title()) == chosen)
}
