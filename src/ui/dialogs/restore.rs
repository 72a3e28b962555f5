//! Going back to the tables as they were saved, or as a backup has them.

use egui::{Button, Ui};

use super::changes::Changes;
use super::{Dialog, DialogOutcome, Pressed, buttons};
use crate::table::store::{Backup, now_in_millis};
use crate::table::words::ago;
use crate::table::{Document, Edit, diff};
use crate::ui::app::App;
use crate::view::widgets;

const HEIGHT: f32 = 270.0;

pub struct Restore {
    /// Each with its name. `None` is the project as it was last saved.
    versions: Vec<(String, Option<Backup>)>,
    chosen: usize,
    restored: Document,
    changes: Changes,
}

impl Restore {
    pub fn new(app: &App) -> Self {
        let workspace = &app.context.workspace;
        let backups = workspace
            .store()
            .into_iter()
            .flat_map(|store| store.backups(&app.home));
        let named = backups.zip(1..).map(|(backup, nth)| {
            (
                format!(
                    "Backup {nth}, {}",
                    ago(now_in_millis().saturating_sub(backup.millis))
                ),
                Some(backup),
            )
        });
        let versions: Vec<_> = [("As last saved".into(), None)]
            .into_iter()
            .chain(named)
            .collect();
        let first = usize::from(!workspace.is_modified() && versions.len() > 1);
        let mut dialog = Self {
            versions,
            chosen: 0,
            restored: workspace.document().clone(),
            changes: Changes::default(),
        };
        dialog.choose(app, first);
        dialog
    }

    fn choose(&mut self, app: &App, version: usize) {
        let now = app.context.workspace.document();
        let saved = app.context.workspace.saved();
        self.restored = self.versions[version]
            .1
            .as_ref()
            .map_or_else(|| saved.clone(), |backup| backup.restored_over(now));
        self.chosen = version;
        self.changes = Changes::of(diff::between(now, &self.restored));
    }
}

impl Dialog for Restore {
    fn title(&self) -> String {
        "Restore a backup".into()
    }

    fn width(&self) -> f32 {
        920.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        ui.weak(
            "A backup holds the tables as they were just before a save, or before a change on \
             disk.",
        );
        ui.add_space(6.0);
        ui.horizontal_top(|ui| {
            let mut clicked = None;
            ui.vertical(|ui| {
                ui.set_width(200.0);
                ui.spacing_mut().item_spacing.y = 1.0;
                egui::ScrollArea::vertical()
                    .max_height(HEIGHT + 32.0)
                    .min_scrolled_height(HEIGHT + 32.0)
                    .show(ui, |ui| {
                        for (at, (name, _)) in self.versions.iter().enumerate() {
                            let button = Button::selectable(
                                at == self.chosen,
                                (name.as_str(), egui::Atom::grow()),
                            )
                            .min_size(egui::vec2(ui.available_width(), 0.0));
                            clicked = ui.add(button).clicked().then_some(at).or(clicked);
                        }
                    });
            });
            if let Some(at) = clicked {
                self.choose(app, at);
            }
            ui.vertical(|ui| {
                self.changes
                    .show(ui, HEIGHT, "Every cell is as it was then.")
            });
        });
        ui.label(widgets::caption(
            "Restoring is one undo step, and nothing is written until you save.",
        ));
        let now = app.context.workspace.document();
        let pressed = buttons(ui, &["Restore"], self.restored != *now);
        if pressed == Pressed::Answer(0) {
            app.context
                .workspace
                .apply_as_it_is("Restore", Edit::between(now, &self.restored));
            app.context.tell(format!(
                "Restored: {}",
                diff::summary(&self.changes.differences)
            ));
        }
        pressed.fate()
    }
}
