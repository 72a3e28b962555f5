//! The list of shortcuts, and what the program is.

use egui::Ui;

use super::{Dialog, DialogOutcome, Question, buttons};
use crate::ui::app::App;
use crate::ui::commands::MENUS;
use crate::view::widgets;

/// Keys that are not commands. `Ctrl` is shown as this system's own.
const KEYS: &[(&str, &[(&str, &str)])] = &[
    (
        "In the grid",
        &[
            ("Move", "Arrows, Tab, Page keys"),
            ("To the edge", "Ctrl+Arrow, Home, End"),
            ("Select a range", "Shift+Arrow, or drag"),
            ("Select all", "Ctrl+A"),
            ("Replace the cell", "Just type"),
            ("Edit the cell", "F2, Enter, or double-click"),
            ("Finish, and move on", "Enter, Tab"),
            ("New line in a cell", "Alt+Enter"),
            ("Cancel the edit", "Esc"),
            ("Clear", "Delete"),
            ("Tick or untick", "Space"),
        ],
    ),
    (
        "In a fight",
        &[
            ("Play a card, then aim it", "1 to 9, 0"),
            ("Put the card back", "Esc"),
            ("End the turn", "E"),
            ("Skip the enemies' turn", "Space"),
            ("Edit a card, enemy or relic", "Right-click"),
        ],
    ),
    (
        "Between fights",
        &[
            ("Take a room, card, ware or option", "1 to 9, 0"),
            ("Go on, rest, or leave", "Enter"),
            ("Reach anything else", "Tab, then Enter"),
        ],
    ),
];

pub struct Shortcuts;

impl Dialog for Shortcuts {
    fn title(&self) -> String {
        "Keyboard shortcuts".into()
    }

    fn width(&self) -> f32 {
        1040.0
    }

    fn show(&mut self, ui: &mut Ui, _: &mut App) -> DialogOutcome {
        let line = |ui: &mut Ui, what: &str, keys: String| {
            egui::Sides::new()
                .height(18.0)
                .show(ui, |ui| ui.label(what), |ui| ui.weak(keys));
        };
        let height = ui.ctx().content_rect().height() - 190.0;
        egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing = egui::vec2(24.0, 3.0);
                ui.columns_const(|[left, middle, right]| {
                    for (at, (menu, groups)) in MENUS.iter().enumerate() {
                        let ui = if at < 2 { &mut *left } else { &mut *middle };
                        ui.label(widgets::strong(*menu));
                        for (command, keys) in groups
                            .concat()
                            .into_iter()
                            .filter_map(|command| Some((command, command.shortcut()?)))
                        {
                            line(
                                ui,
                                command.label().trim_end_matches('…'),
                                ui.ctx().format_shortcut(&keys),
                            );
                        }
                        ui.add_space(12.0);
                    }
                    let ctrl = if right.ctx().os().is_mac() {
                        "Cmd"
                    } else {
                        "Ctrl"
                    };
                    for (heading, keys) in KEYS {
                        right.label(widgets::strong(*heading));
                        for (what, keys) in keys.iter() {
                            line(right, what, keys.replace("Ctrl", ctrl));
                        }
                        right.add_space(12.0);
                    }
                });
            });
        buttons(ui, &[], true).fate()
    }
}

pub fn about() -> Question {
    Question {
        title: format!("Deckbench {}", env!("CARGO_PKG_VERSION")),
        body: format!(
            "{}\n\nLicensed under {}. The text is set in Inter (SIL Open Font License), and the \
             icons are Lucide's (ISC).",
            env!("CARGO_PKG_DESCRIPTION"),
            env!("CARGO_PKG_LICENSE")
        ),
        details: Vec::new(),
        answers: Vec::new(),
    }
}
