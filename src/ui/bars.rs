//! The menus, and the state of the project.

use egui::{Align, Button, Frame, Layout, Margin, Panel, Ui};

use super::app::App;
use super::commands::{Command, MENUS};
use crate::view::theme::Palette;
use crate::view::widgets::{self, Icon};

pub fn show(ui: &mut Ui, app: &mut App) {
    let frame = Frame::new()
        .fill(Palette::of(ui).panel)
        .inner_margin(Margin {
            left: 8,
            right: 10,
            top: 4,
            bottom: 0,
        });
    Panel::top("bars").frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for (name, groups) in MENUS {
                ui.menu_button(*name, |ui| menu(ui, app, groups));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                project_state(ui, app);
                if app.balance.estimate.show(ui, &mut app.context) {
                    app.balance.compare_with_saved();
                }
            });
        });
        ui.horizontal(|ui| super::tabs::show(ui, app));
    });
}

fn menu(ui: &mut Ui, app: &mut App, groups: &[&[Command]]) {
    ui.set_min_width(250.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 8.0;
    for (at, group) in groups.iter().enumerate() {
        if at > 0 {
            ui.separator();
        }
        for command in group.iter().copied() {
            let history = app.context.workspace.history();
            let text = match command {
                Command::Undo if let Some(step) = history.undo_label() => format!("Undo: {step}"),
                Command::Redo if let Some(step) = history.redo_label() => format!("Redo: {step}"),
                _ => command.label().into(),
            };
            let symbol = match app.is_on(command) {
                Some(on) => {
                    if on {
                        Icon::SquareCheck
                    } else {
                        Icon::Square
                    }
                }
                None => command.icon(),
            };
            if ui
                .add_enabled_ui(app.can_run(command), |ui| {
                    menu_item(ui, command, symbol, &text)
                })
                .inner
            {
                app.context.run(command);
            }
            if command == Command::Open {
                recent_projects(ui, app);
            }
        }
    }
}

fn recent_projects(ui: &mut Ui, app: &mut App) {
    let recent = app.context.preferences.recent.clone();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        let button = Button::new((widgets::icon(Icon::FolderClock).weak(), "Open recent"))
            .right_text(widgets::icon(Icon::ChevronRight).weak())
            .gap(8.0);
        let (response, _) =
            egui::containers::menu::SubMenuButton::from_button(button).ui(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let chosen = recent
                    .into_iter()
                    .filter(|folder| ui.button(folder.display().to_string()).clicked());
                app.context
                    .requests
                    .extend(chosen.map(super::context::Request::Open));
            });
        response.accessible_name("Open recent");
    });
}

/// Whether it was clicked.
pub fn menu_item(ui: &mut Ui, command: Command, symbol: Icon, text: &str) -> bool {
    let keys = command
        .shortcut()
        .map(|keys| ui.ctx().format_shortcut(&keys))
        .unwrap_or_default();
    ui.add(
        Button::new((widgets::icon(symbol).weak(), text))
            .shortcut_text(keys)
            .gap(8.0),
    )
    .accessible_name(text)
    .clicked()
}

fn project_state(ui: &mut Ui, app: &mut App) {
    let workspace = &app.context.workspace;
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing.x = 10.0;
    match (workspace.is_modified(), workspace.store()) {
        (true, _) => widgets::fact(ui, Icon::Pencil, "Unsaved changes", palette.warning),
        (false, Some(_)) => widgets::fact(ui, Icon::Check, "Saved", palette.muted),
        (false, None) => ui.weak("Not saved yet"),
    };
    if workspace.surroundings().for_jengine {
        widgets::fact(ui, Icon::Target, "jengine", palette.muted)
            .on_hover_text("Whatever a jengine game would misplay is an error.");
    }
    let name =
        ui.add(egui::Label::new(widgets::strong(format!("{:.28}", workspace.name()))).truncate());
    if let Some(store) = workspace.store() {
        name.on_hover_text(store.layout().folder.display().to_string());
    }
}
