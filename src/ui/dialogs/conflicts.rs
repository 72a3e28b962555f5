//! The cells that were changed both here and on disk.

use egui::{Align2, Button, Frame, Ui, vec2};
use egui_extras::Column;
use rustc_hash::FxHashSet;

use super::{Dialog, DialogOutcome, Pressed, buttons};
use crate::table::merge::{Conflict, ConflictSite};
use crate::table::store::DiskChange;
use crate::table::words::counted;
use crate::ui::app::App;
use crate::ui::table;
use crate::view::theme::{self, BODY, CONTROL_HEIGHT, Palette};
use crate::view::widgets::{self, Icon};

pub struct Conflicts {
    changes: Vec<DiskChange>,
    conflicts: Vec<Conflict>,
    /// Where the disk's side is taken.
    yielded: FxHashSet<ConflictSite>,
}

impl Conflicts {
    pub fn new(changes: Vec<DiskChange>, conflicts: Vec<Conflict>) -> Self {
        Self {
            changes,
            conflicts,
            yielded: FxHashSet::default(),
        }
    }
}

/// A choice for each conflict. `sides` has what each side is called, and its link that takes all
/// of it.
pub fn choice_table(
    ui: &mut Ui,
    conflicts: &[Conflict],
    yielded: &mut FxHashSet<ConflictSite>,
    sides: [[&str; 2]; 2],
    height: f32,
) {
    let line = CONTROL_HEIGHT + 6.0;
    let builder = table::builder(ui, "conflicts")
        .columns(Column::remainder().clip(true), 3)
        .max_scroll_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    let headed = builder.header(line, |mut cells| {
        cells.col(|ui| {
            table::heading(ui, "Where", Align2::LEFT_CENTER);
        });
        for ([_, take_all], yields) in sides.into_iter().zip([false, true]) {
            cells.col(|ui| {
                if ui.link(take_all).clicked() {
                    *yielded = conflicts
                        .iter()
                        .filter(|_| yields)
                        .map(|conflict| conflict.site.clone())
                        .collect();
                }
            });
        }
    });
    headed.body(|body| {
        body.rows(line, conflicts.len(), |mut cells| {
            let conflict = &conflicts[cells.index()];
            let site = &conflict.site;
            cells.col(|ui| {
                ui.add(egui::Label::new(conflict.location()).truncate());
            });
            for ([side, _], (text, yields)) in sides
                .into_iter()
                .zip([(&conflict.ours, false), (&conflict.theirs, true)])
            {
                cells.col(|ui| {
                    if choice(ui, side, text, yielded.contains(site) == yields) {
                        yielded.remove(site);
                        yielded.extend(yields.then(|| site.clone()));
                    }
                });
            }
        })
    });
}

/// One side's text for a cell. Returns whether it was clicked.
fn choice(ui: &mut Ui, side: &str, text: &str, is_chosen: bool) -> bool {
    let text = if text.is_empty() {
        "(blank)".into()
    } else {
        format!("{text:.600}")
    };
    let symbol = widgets::icon(if is_chosen {
        Icon::CircleDot
    } else {
        Icon::Circle
    });
    let room = ui.available_width();
    let shown = widgets::fitted(
        ui.painter(),
        &text,
        theme::regular(BODY),
        Palette::of(ui).text,
        room - 50.0,
        1,
    );
    let button = Button::new((symbol, shown, egui::Atom::grow()))
        .selected(is_chosen)
        .min_size(vec2(room, 0.0));
    ui.add(button)
        .accessible_name(format!("{side}: {text}"))
        .on_hover_text(text)
        .clicked()
}

impl Dialog for Conflicts {
    fn title(&self) -> String {
        "Changed here and on disk".into()
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        ui.label(format!(
            "Someone has changed the project's files. All of it merges with your unsaved edits, \
             except in {}. Choose what stays:",
            counted(self.conflicts.len(), "place")
        ));
        Frame::group(ui.style())
            .fill(Palette::of(ui).canvas)
            .inner_margin(4)
            .show(ui, |ui| {
                let sides = [
                    ["Mine", "Keep all of mine"],
                    ["On disk", "Take all from the disk"],
                ];
                choice_table(ui, &self.conflicts, &mut self.yielded, sides, 280.0)
            });
        ui.label(widgets::caption(
            "Nothing is written until you save. Cancel puts the question off.",
        ));
        let pressed = buttons(ui, &["Merge"], true);
        if pressed == Pressed::Answer(0) {
            app.take_in(std::mem::take(&mut self.changes), &self.yielded);
        }
        pressed.fate()
    }
}
