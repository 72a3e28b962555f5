//! The tab bar. A game's main tables always have tabs, and the others while they are in use and
//! there is room. **More** lists all of those others.

use egui::{Align2, Button, Role, Sense, Ui, WidgetInfo, vec2};

use super::app::{App, Tab};
use crate::table::check::Tally;
use crate::table::words::{grouped, label};
use crate::table::{Document, Severity, Table, TableId};
use crate::view::theme::{self, BODY, Palette, SMALL};
use crate::view::widgets::{self, Icon};

const TAB_HEIGHT: f32 = 34.0;
const DIVIDER_WIDTH: f32 = 13.0;
const GAP: f32 = 2.0;
const TESTING: &str = "Testing";

/// The heading that a table has under **More**, if it is listed there.
fn section(table: &Table) -> Option<&'static str> {
    let section = if table.schema.for_testing && table.schema.section.is_empty() {
        TESTING
    } else {
        table.schema.section
    };
    Some(section).filter(|section| !section.is_empty())
}

/// Whether it has a tab, given room.
pub fn is_wanted(table: &Table) -> bool {
    section(table).is_none() || !table.rows().is_empty() || table.unreadable.is_some()
}

pub fn show(ui: &mut Ui, app: &mut App) {
    ui.spacing_mut().item_spacing.x = GAP;
    let document = app.context.workspace.document().clone();
    let report = app.context.workspace.report().clone();
    let tally = |tables: &[TableId]| {
        let names: Vec<_> = tables.iter().map(|id| document[*id].schema.name).collect();
        Tally::of(
            report
                .problems()
                .iter()
                .filter(|problem| names.contains(&problem.table)),
        )
    };
    let is_roomy = ui.available_width() > 1220.0;
    let face = |tab: Tab| match tab {
        Tab::Playtest => TabFace::new(ui, Some(Icon::Play), "Playtest", None, Tally::default()),
        Tab::Balance => TabFace::new(
            ui,
            Some(Icon::ChartColumn),
            "Balance",
            None,
            Tally::default(),
        ),
        Tab::Table(id) => {
            let table = &document[id];
            let count = (is_roomy && !table.schema.is_settings() && table.unreadable.is_none())
                .then(|| table.rows().len());
            TabFace::new(ui, None, &label(table.schema.name), count, tally(&[id]))
        }
    };
    let mut tabs: Vec<_> = app.tabs().into_iter().map(|tab| (tab, face(tab))).collect();
    let further: Vec<_> = document
        .tables()
        .filter(|(_, table)| section(table).is_some())
        .map(|(id, _)| id)
        .collect();
    // Room is kept for the widest that the button can be, so that no tab comes and goes with a
    // problem.
    let more = |tally| TabFace::new(ui, Some(Icon::ChevronDown), "More", None, tally);
    let room = ui.available_width()
        - 2.0 * (DIVIDER_WIDTH + GAP)
        - more(Tally {
            errors: 99,
            warnings: 0,
        })
        .width;
    while tabs.iter().map(|(_, face)| face.width + GAP).sum::<f32>() > room {
        let can_go = |(tab, _): &(Tab, _)| {
            *tab != app.tab && matches!(tab, Tab::Table(id) if further.contains(id))
        };
        let Some(last) = tabs.iter().rposition(can_go) else {
            break;
        };
        tabs.remove(last);
    }
    let hidden: Vec<_> = further
        .iter()
        .copied()
        .filter(|id| tabs.iter().all(|(tab, _)| *tab != Tab::Table(*id)))
        .collect();
    let more = more(tally(&hidden));
    let has_testing_tabs = tabs.last().is_some_and(|(tab, _)| *tab != Tab::Balance);
    for (tab, face) in tabs {
        if tab == Tab::Playtest {
            if let Some(id) = more_tables(ui, &more, &document, &further, |id| tally(&[id])) {
                app.switch_to(Tab::Table(id));
            }
            divider(ui);
        }
        let is_open = app.tab == tab;
        let response = face.show(ui, is_open);
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_open, face.spoken("tab")));
        if response.clicked() {
            app.switch_to(tab);
        }
        if tab == Tab::Balance && has_testing_tabs {
            divider(ui);
        }
    }
}

/// The button and its list, with a column for each section. Returns the table that was picked.
fn more_tables(
    ui: &mut Ui,
    button: &TabFace,
    document: &Document,
    tables: &[TableId],
    tally: impl Fn(TableId) -> Tally,
) -> Option<TableId> {
    let button = widgets::named(button.show(ui, false), &button.spoken("tables"));
    let mut sections = Vec::new();
    for heading in tables.iter().filter_map(|id| section(&document[*id])) {
        if !sections.contains(&heading) {
            sections.push(heading);
        }
    }
    let mut picked = None;
    egui::Popup::menu(&button).show(|ui| {
        ui.set_width(158.0 * sections.len() as f32);
        ui.columns(sections.len(), |columns| {
            for (ui, heading) in columns.iter_mut().zip(&sections) {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(widgets::caption(*heading));
                for id in tables
                    .iter()
                    .filter(|id| section(&document[**id]) == Some(heading))
                {
                    picked = table_entry(ui, &document[*id], tally(*id))
                        .then_some(*id)
                        .or(picked);
                }
            }
        });
    });
    picked
}

/// Returns whether it was clicked.
fn table_entry(ui: &mut Ui, table: &Table, tally: Tally) -> bool {
    let name = label(table.schema.name);
    let right = match (badge(tally), table.rows().len()) {
        (Some((severity, _)), _) => widgets::icon(widgets::severity_icon(severity))
            .color(Palette::of(ui).of_severity(severity)),
        (None, 0) => widgets::icon(Icon::Plus).weak(),
        (None, rows) => widgets::caption(grouped(rows as i64)),
    };
    let text = if is_wanted(table) {
        widgets::strong(&name)
    } else {
        egui::RichText::new(&name).weak()
    };
    let entry = ui
        .add(Button::new(text).right_text(right))
        .accessible_name(format!("Open {name}"));
    if table.schema.about.is_empty() {
        entry
    } else {
        entry.on_hover_text(table.schema.about)
    }
    .clicked()
}

fn badge(tally: Tally) -> Option<(Severity, usize)> {
    [
        (Severity::Error, tally.errors),
        (Severity::Warning, tally.warnings),
    ]
    .into_iter()
    .find(|(_, count)| *count > 0)
}

fn divider(ui: &mut Ui) {
    let (_, divider) = ui.allocate_space(vec2(DIVIDER_WIDTH, TAB_HEIGHT));
    ui.painter().vline(
        divider.center().x,
        divider.y_range().shrink(9.0),
        (1.0, Palette::of(ui).line),
    );
}

/// A tab that has been measured.
struct TabFace {
    name: String,
    tally: Tally,
    /// Each with the gap before it.
    parts: Vec<(f32, std::sync::Arc<egui::Galley>)>,
    padding: f32,
    width: f32,
}

impl TabFace {
    fn new(ui: &Ui, symbol: Option<Icon>, name: &str, count: Option<usize>, tally: Tally) -> Self {
        let palette = Palette::of(ui);
        let mut parts = Vec::new();
        let mut add = |gap, text: String, font, colour| {
            parts.push((gap, ui.painter().layout_no_wrap(text, font, colour)))
        };
        if let Some(symbol) = symbol {
            add(
                0.0,
                symbol.unicode().into(),
                theme::icons(14.0),
                palette.accent,
            );
        }
        add(
            if symbol.is_some() { 6.0 } else { 0.0 },
            name.into(),
            theme::bold(BODY),
            egui::Color32::PLACEHOLDER,
        );
        if let Some(count) = count {
            add(
                6.0,
                grouped(count as i64),
                theme::regular(SMALL),
                palette.muted,
            );
        }
        if let Some((severity, count)) = badge(tally) {
            let colour = palette.of_severity(severity);
            add(
                8.0,
                widgets::severity_icon(severity).unicode().into(),
                theme::icons(13.0),
                colour,
            );
            add(2.0, grouped(count as i64), theme::bold(SMALL), colour);
        }
        let padding = if ui.ctx().content_rect().width() > 1040.0 {
            11.0
        } else {
            8.0
        };
        let width = parts
            .iter()
            .map(|(gap, galley)| gap + galley.size().x)
            .sum::<f32>()
            + 2.0 * padding;
        Self {
            name: name.into(),
            tally,
            parts,
            padding,
            width,
        }
    }

    fn spoken(&self, noun: &str) -> String {
        match badge(self.tally) {
            Some(_) => format!("{} {noun}, {}", self.name, self.tally),
            None => format!("{} {noun}", self.name),
        }
    }

    fn show(&self, ui: &mut Ui, is_open: bool) -> egui::Response {
        let palette = Palette::of(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(self.width, TAB_HEIGHT), Sense::click());
        if response.hovered() || response.has_focus() {
            ui.painter()
                .rect_filled(rect.shrink2(vec2(0.0, 4.0)), theme::RADIUS, palette.raised);
        }
        if is_open {
            ui.painter().rect_filled(
                rect.with_min_y(rect.bottom() - 2.5).shrink2(vec2(6.0, 0.0)),
                1,
                palette.accent,
            );
        }
        let mut x = rect.left() + self.padding;
        for (gap, galley) in &self.parts {
            let place = Align2::LEFT_CENTER
                .anchor_size(egui::pos2(x + gap, rect.center().y), galley.size());
            x = place.right();
            ui.painter().galley(
                place.min,
                galley.clone(),
                if is_open { palette.text } else { palette.muted },
            );
        }
        response
    }
}
