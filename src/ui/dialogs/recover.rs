//! Offering back the work that a window left unsaved when it ended.

use egui::Ui;

use super::{Dialog, DialogOutcome};
use crate::table::store::now_in_millis;
use crate::table::store::recovery::AbandonedWork;
use crate::table::words::ago;
use crate::ui::app::App;
use crate::view::widgets;

/// Never empty; the newest first.
pub struct Recover(pub Vec<AbandonedWork>);

impl Dialog for Recover {
    fn title(&self) -> String {
        "Bring back unsaved work?".into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let Some(stash) = self.0.first().map(|orphan| &orphan.stash) else {
            return DialogOutcome::Close;
        };
        let tables = stash.changed_tables().join(", ");
        let when = ago(now_in_millis().saturating_sub(stash.millis));
        ui.label(format!(
            "Deckbench ended before it could ask about your changes to {}. They are in: {tables}. \
             The last was made {when}.",
            stash.name
        ));
        if let Some(folder) = &stash.folder {
            ui.label(widgets::caption(folder.display().to_string()));
        }
        ui.label(widgets::caption(
            "Cancel keeps them, and asks again at the next start.",
        ));
        match super::buttons(ui, &["Bring it back", "Discard it"], true) {
            super::Pressed::Nothing => return DialogOutcome::Stay,
            super::Pressed::Answer(0) => {
                app.recover(self.0.remove(0));
                return DialogOutcome::Close;
            }
            super::Pressed::Answer(_) => self.0.remove(0).discard(),
            super::Pressed::Cancel => {
                self.0.remove(0);
            }
        }
        if self.0.is_empty() {
            DialogOutcome::Close
        } else {
            DialogOutcome::Stay
        }
    }
}
