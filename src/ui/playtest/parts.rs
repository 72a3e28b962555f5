//! Pieces that every game's set-up form has.

use egui::{Id, Ui};

use crate::table::Table;
use crate::view::theme;
use crate::view::widgets::{self, Choice, Picker};

/// A box on the set-up page.
pub fn section(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    widgets::boxed(ui, |ui| {
        ui.vertical(contents);
    });
}

pub fn section_title(ui: &mut Ui, title: &str) {
    ui.label(egui::RichText::new(title).font(theme::bold(15.0)));
}

/// A row of `table`, or none, which `blank` stands for.
pub fn row_or(
    ui: &mut Ui,
    name: &str,
    blank: &str,
    table: &Table,
    chosen: &mut Option<String>,
    width: f32,
) {
    let picker = Picker {
        blank,
        ..Picker::new(
            Id::unique(("row", name)),
            name,
            chosen.as_deref().unwrap_or_default(),
            width,
        )
    };
    if let (_, Some(id)) = picker.show(ui, || {
        [Choice::plain("")]
            .into_iter()
            .chain(Choice::rows(table))
            .collect()
    }) {
        *chosen = Some(id).filter(|id| !id.is_empty());
    }
}
