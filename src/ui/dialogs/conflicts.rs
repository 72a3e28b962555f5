//! The cells that were changed both here and on disk.

use egui::{Button, Frame, Ui, vec2};
use rustc_hash::FxHashSet;

use super::{Dialog, Fate, Pressed, buttons};
use crate::table::merge::{Conflict, Site};
use crate::table::store::DiskChange;
use crate::table::words::counted;
use crate::ui::app::App;
use crate::ui::theme::{CONTROL_HEIGHT, Palette};
use crate::ui::widgets::{self, Icon};

pub struct Conflicts {
    changes: Vec<DiskChange>,
    conflicts: Vec<Conflict>,
    /// Where the disk's side is taken.
    yielded: FxHashSet<Site>,
}

impl Conflicts {
    pub fn new(changes: Vec<DiskChange>, conflicts: Vec<Conflict>) -> Self {
        Self { changes, conflicts, yielded: FxHashSet::default() }
    }

    fn line(&mut self, ui: &mut Ui, at: usize) {
        let Conflict { table, id, site, ours, theirs } = &self.conflicts[at];
        let place = format!(
            "{table} › {id}{}",
            site.1.as_ref().map(|column| format!(" › {column}")).unwrap_or_default()
        );
        ui.columns_const(|[left, mine, disk]| {
            left.add_space(4.0);
            left.add(egui::Label::new(&place).truncate());
            for (ui, side, text, yields) in [(mine, "Mine", ours, false), (disk, "On disk", theirs, true)] {
                let (on, text) = (
                    self.yielded.contains(site) == yields,
                    if text.is_empty() { "(blank)".into() } else { format!("{text:.600}") },
                );
                let symbol = widgets::icon(if on { Icon::CircleDot } else { Icon::Circle });
                let button = Button::new((symbol, text.replace(char::is_control, " "), egui::Atom::grow()))
                    .selected(on)
                    .truncate();
                if ui
                    .add(button.min_size(vec2(ui.available_width(), 0.0)))
                    .accessible_name(format!("{side}: {text}"))
                    .on_hover_text(text)
                    .clicked()
                {
                    self.yielded.remove(site);
                    self.yielded.extend(yields.then(|| site.clone()));
                }
            }
        });
    }
}

impl Dialog for Conflicts {
    fn title(&self) -> String {
        "Changed here and on disk".into()
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Fate {
        ui.label(format!(
            "Someone has changed the project's files. All of it merges with your unsaved edits, except in \
             {}. Choose what stays:",
            counted(self.conflicts.len(), "place")
        ));
        Frame::group(ui.style()).fill(Palette::of(ui).canvas).inner_margin(8).show(ui, |ui| {
            ui.columns_const(|[_, mine, disk]| {
                if mine.link("Keep all of mine").clicked() {
                    self.yielded.clear();
                }
                if disk.link("Take all from the disk").clicked() {
                    self.yielded = self.conflicts.iter().map(|conflict| conflict.site.clone()).collect();
                }
            });
            let scroll = egui::ScrollArea::vertical().max_height(280.0).auto_shrink([false, true]);
            scroll.show_rows(ui, CONTROL_HEIGHT, self.conflicts.len(), |ui, shown| {
                shown.for_each(|at| drop(ui.push_id(at, |ui| self.line(ui, at))))
            });
        });
        ui.label(widgets::caption("Nothing is written until you save. Cancel puts the question off."));
        let pressed = buttons(ui, &["Merge"], true);
        if pressed == Pressed::Answer(0) {
            app.take_in(std::mem::take(&mut self.changes), &self.yielded);
        }
        pressed.fate()
    }
}
