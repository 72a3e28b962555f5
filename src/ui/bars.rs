//! The menus and the tabs.

use egui::{
    Align, Align2, Button, Frame, Layout, Margin, Panel, Role, Sense, Ui, WidgetInfo, vec2,
};

use super::app::{App, Tab};
use super::commands::{Command, MENUS};
use super::theme::{self, BODY, Palette, SMALL};
use super::widgets::{self, Icon};
use crate::table::Severity;
use crate::table::check::Tally;
use crate::table::words::{grouped, label};

const TAB_HEIGHT: f32 = 34.0;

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
        ui.horizontal(|ui| tabs(ui, app));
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

fn tabs(ui: &mut Ui, app: &mut App) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let document = app.context.workspace.document().clone();
    let report = app.context.workspace.report().clone();
    let is_roomy = ui.available_width() > 1220.0;
    for each in app.tabs() {
        let (symbol, name, count, tally) = match each {
            Tab::Playtest => (Some(Icon::Play), "Playtest".into(), None, Tally::default()),
            Tab::Balance => (
                Some(Icon::ChartColumn),
                "Balance".into(),
                None,
                Tally::default(),
            ),
            Tab::Table(id) => {
                let table = &document[id];
                let count = (is_roomy && !table.schema.is_settings() && table.unreadable.is_none())
                    .then(|| table.rows().len());
                let tally = Tally::of(
                    report
                        .problems()
                        .iter()
                        .filter(|problem| problem.table == table.schema.name),
                );
                (None, label(table.schema.name), count, tally)
            }
        };
        if each == Tab::Playtest {
            divider(ui);
        }
        if tab(ui, symbol, &name, count, tally, app.tab == each) {
            app.switch_to(each);
        }
        if each == Tab::Balance {
            divider(ui);
        }
    }
}

fn divider(ui: &mut Ui) {
    let (_, divider) = ui.allocate_space(vec2(13.0, TAB_HEIGHT));
    ui.painter().vline(
        divider.center().x,
        divider.y_range().shrink(9.0),
        (1.0, Palette::of(ui).line),
    );
}

/// Whether it was clicked.
fn tab(
    ui: &mut Ui,
    symbol: Option<Icon>,
    name: &str,
    count: Option<usize>,
    tally: Tally,
    selected: bool,
) -> bool {
    let palette = Palette::of(ui);
    let ink = if selected {
        palette.text
    } else {
        palette.muted
    };
    let badge = [
        (Severity::Error, tally.errors),
        (Severity::Warning, tally.warnings),
    ]
    .into_iter()
    .find(|(_, count)| *count > 0);
    // Each part with the gap before it.
    let mut parts = Vec::from_iter(symbol.map(|symbol| {
        (
            0.0,
            symbol.unicode().to_string(),
            theme::icons(14.0),
            palette.accent,
        )
    }));
    parts.push((
        if parts.is_empty() { 0.0 } else { 6.0 },
        name.into(),
        theme::bold(BODY),
        ink,
    ));
    parts.extend(count.map(|count| {
        (
            6.0,
            grouped(count as i64),
            theme::regular(SMALL),
            palette.muted,
        )
    }));
    if let Some((severity, count)) = badge {
        let colour = palette.of_severity(severity);
        parts.push((
            8.0,
            widgets::severity_icon(severity).unicode().into(),
            theme::icons(13.0),
            colour,
        ));
        parts.push((2.0, grouped(count as i64), theme::bold(SMALL), colour));
    }
    let parts: Vec<_> = parts
        .into_iter()
        .map(|(gap, text, font, colour)| (gap, ui.painter().layout_no_wrap(text, font, colour)))
        .collect();
    let padding = if ui.ctx().content_rect().width() > 1040.0 {
        11.0
    } else {
        6.0
    };
    let width = parts
        .iter()
        .map(|(gap, galley)| gap + galley.size().x)
        .sum::<f32>()
        + 2.0 * padding;
    let (rect, response) = ui.allocate_exact_size(vec2(width, TAB_HEIGHT), Sense::click());
    if response.hovered() || response.has_focus() {
        ui.painter()
            .rect_filled(rect.shrink2(vec2(0.0, 4.0)), theme::RADIUS, palette.raised);
    }
    if selected {
        ui.painter().rect_filled(
            rect.with_min_y(rect.bottom() - 2.5).shrink2(vec2(6.0, 0.0)),
            1,
            palette.accent,
        );
    }
    let mut x = rect.left() + padding;
    for (gap, galley) in parts {
        let place =
            Align2::LEFT_CENTER.anchor_size(egui::pos2(x + gap, rect.center().y), galley.size());
        x = place.right();
        ui.painter().galley(place.min, galley, ink);
    }
    let spoken = if badge.is_some() {
        format!("{name} tab, {tally}")
    } else {
        format!("{name} tab")
    };
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, selected, &spoken));
    response.clicked()
}
