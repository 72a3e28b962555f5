//! Where each column of a sheet goes.

use egui::{Align2, Frame, Id, Ui, vec2};
use rustc_hash::FxHashMap;

use crate::table::Table;
use crate::table::sheet::{Destination, Headers, Sheet, all_columns};
use crate::view::theme::{self, BODY, CONTROL_HEIGHT, Palette, SMALL};
use crate::view::widgets::{self, Choice, Icon, Picker};

/// Each column with its first value, or its first with letters that a wrong encoding would spoil. A
/// heading does not count as a value.
pub fn with_samples(sheet: &Sheet, headers: &Headers) -> Vec<(Destination, String)> {
    let mut samples = FxHashMap::default();
    for line in sheet.rows.iter().skip(headers.row + 1) {
        if headers.columns.len() == 1 || line.filled().nth(1).is_some() {
            for (at, text) in line.filled() {
                let sample = samples.entry(at).or_insert(text);
                if sample.is_ascii() && !text.is_ascii() {
                    *sample = text;
                }
            }
        }
    }
    let sample = |at: usize| {
        samples
            .get(&at)
            .copied()
            .unwrap_or_default()
            .replace(char::is_control, " ")
    };
    headers
        .columns
        .iter()
        .map(|found| (found.clone(), sample(found.at)))
        .collect()
}

/// Returns a header, and the field that the user has just chosen for it.
pub fn mapping(
    ui: &mut Ui,
    columns: &[(Destination, String)],
    table: &Table,
    height: f32,
) -> Option<(String, Option<String>)> {
    let palette = Palette::of(ui);
    let mut chosen = None;
    ui.label(widgets::strong("Where each column goes"));
    Frame::group(ui.style())
        .fill(palette.canvas)
        .inner_margin(vec2(8.0, 4.0))
        .show(ui, |ui| {
            let scroll = egui::ScrollArea::vertical()
                .id_salt("columns")
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            scroll.show_rows(ui, CONTROL_HEIGHT + 4.0, columns.len(), |ui, shown| {
                for (found, sample) in &columns[shown] {
                    ui.horizontal(|ui| {
                        let (_, rect) = ui.allocate_space(vec2(
                            ui.available_width() - 166.0,
                            CONTROL_HEIGHT + 4.0,
                        ));
                        widgets::paint_line(
                            ui.painter(),
                            rect,
                            Align2::LEFT_TOP,
                            &found.header,
                            theme::regular(BODY),
                            palette.text,
                        );
                        widgets::paint_line(
                            ui.painter(),
                            rect,
                            Align2::LEFT_BOTTOM,
                            sample,
                            theme::regular(SMALL - 0.5),
                            palette.muted,
                        );
                        ui.label(widgets::icon(Icon::ArrowRight).weak());
                        chosen = field_picker(ui, found, table)
                            .map(|field| {
                                (
                                    found.header.clone(),
                                    Some(field).filter(|field| !field.is_empty()),
                                )
                            })
                            .or(chosen.take());
                    });
                }
            });
        });
    chosen
}

fn field_picker(ui: &mut Ui, found: &Destination, table: &Table) -> Option<String> {
    let current = match &found.column {
        Some(column) if column.field(table.schema).is_none() && !table.schema.is_settings() => {
            format!("{} (your own)", column.name)
        }
        column => column
            .as_ref()
            .map(|column| column.name.to_string())
            .unwrap_or_default(),
    };
    let name = format!("Field for {}", found.header);
    let picker = Picker {
        blank: "leave it out",
        free: true,
        ..Picker::new(Id::unique(("field for", found.at)), &name, &current, 134.0)
    };
    picker
        .show(ui, || {
            [Choice::plain("")]
                .into_iter()
                .chain(
                    all_columns(table)
                        .iter()
                        .map(|column| Choice::plain(&column.name)),
                )
                .collect()
        })
        .1
}
