//! The panel for the selected row: its preview, its fields, and who uses it.

mod condition;
mod fields;
pub mod input;
mod json;
mod lists;
mod order;
mod parts;

use egui::{Align, Frame, Id, Layout, Panel, Ui, vec2};
pub use fields::Form;

use super::preview::Previewer;
use crate::table::references::{self, Use};
use crate::table::{Row, RowKey, TableId, translations};
use crate::ui::balance;
use crate::ui::commands::Command;
use crate::ui::context::{Location, Request, UiContext};
use crate::view::theme::Palette;
use crate::view::widgets::{self, Icon};

const USES_SHOWN: usize = 30;

#[derive(Default)]
pub struct FormState {
    /// An id is only changed when the user has finished typing it.
    pub rename: Option<Rename>,
    pub scroll_to: Option<Location>,
    /// The keyboard is to go to the first control at or inside this path.
    pub focus: Option<crate::table::Path>,
    /// The name and help of the field last pointed at or typed in.
    help: Option<(String, &'static str)>,
    /// The row that `help` was offered in.
    row: Option<RowKey>,
    /// The list item just added, until it has been scrolled to.
    added: Option<crate::table::Path>,
    /// The conditions that are being edited as a line, and the lists that are as JSON.
    as_text: rustc_hash::FxHashSet<Id>,
    /// The row before a field of the user's own was typed in, which tells whether that holds a
    /// number.
    extra_before: Option<(Id, crate::table::Value)>,
    previewer: Previewer,
    uses: Option<((u64, RowKey), Vec<Use>)>,
}

pub struct Rename {
    pub table: TableId,
    pub row: RowKey,
    pub id: String,
    pub field: Id,
}

pub fn show(
    ui: &mut Ui,
    context: &mut UiContext,
    state: &mut FormState,
    table: TableId,
    row: Option<&Row>,
) {
    ui.take_available_width();
    let Some(row) = row else {
        return widgets::empty_state(
            ui,
            Icon::MousePointerClick,
            "No row is selected",
            "Its preview and its fields show here.",
            |_| {},
        );
    };
    let padded = Frame::new().inner_margin(vec2(12.0, 7.0));
    Panel::bottom("help")
        .resizable(false)
        .exact_size(42.0)
        .frame(padded)
        .show(ui, |ui| help(ui, state, row));
    let height = (ui.available_height() * 0.42).max(176.0);
    padded.show(ui, |ui| {
        heading(ui, context, table, row);
        if !context.preferences.preview_open {
            return;
        }
        let scroll = egui::ScrollArea::vertical()
            .id_salt("preview")
            .max_height(height)
            .auto_shrink([false, true]);
        scroll.show(ui, |ui| {
            state.previewer.show(ui, context, table, row, height - 4.0)
        });
    });
    ui.add_space(-4.0);
    ui.painter().hline(
        ui.max_rect().x_range(),
        ui.cursor().top(),
        (1.0, Palette::of(ui).line),
    );
    ui.add_space(1.0);
    egui::ScrollArea::vertical()
        .id_salt(("fields", table.0))
        .auto_shrink(false)
        .show(ui, |ui| {
            padded.show(ui, |ui| {
                Form::new(context, state, table, row).all_fields(ui);
                used_by(ui, context, state, table, row);
            });
        });
    state.scroll_to = None;
    // A field that the form does not show gives way to the first that it does.
    state.focus = state
        .focus
        .take()
        .filter(|path| !path.steps().is_empty())
        .map(|_| Default::default());
    if state.focus.is_some() {
        ui.ctx().request_repaint();
    }
}

/// The fields alone, since the game beside them is the preview. Returns whether it is to stay.
pub fn show_beside(
    ui: &mut Ui,
    context: &mut UiContext,
    state: &mut FormState,
    table: TableId,
    row: &Row,
) -> bool {
    let padded = Frame::new().inner_margin(vec2(12.0, 7.0));
    Panel::bottom("help beside")
        .resizable(false)
        .exact_size(42.0)
        .frame(padded)
        .show(ui, |ui| help(ui, state, row));
    let mut stays = true;
    padded.show(ui, |ui| {
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.heading(row.record().title()),
            |ui| {
                stays = !widgets::icon_button(ui, Icon::X, "Close the form").clicked();
            },
        );
        ui.label(widgets::caption("The game is played again on each change."));
    });
    egui::ScrollArea::vertical()
        .id_salt(("fields beside", table.0))
        .auto_shrink(false)
        .show(ui, |ui| {
            padded.show(ui, |ui| {
                Form::new(context, state, table, row).all_fields(ui)
            });
        });
    stays
}

fn heading(ui: &mut Ui, context: &mut UiContext, table: TableId, row: &Row) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if context.workspace.document()[table].schema.name != translations::TABLE
                && widgets::primary(ui, Some(Icon::Play), "Try it")
                    .on_hover_text(Command::TryRow.hint(ui.ctx()))
                    .clicked()
            {
                context.run(Command::TryRow);
            }
            let measure = Command::MeasureRow;
            if balance::can_measure(context.workspace.document(), table)
                && widgets::icon_button(ui, measure.icon(), &measure.hint(ui.ctx())).clicked()
            {
                context.run(measure);
            }
            let open = &mut context.preferences.preview_open;
            let (symbol, name) = if *open {
                (Icon::ChevronsDownUp, "Hide the preview")
            } else {
                (Icon::ChevronsUpDown, "Show the preview")
            };
            *open ^= widgets::icon_button(ui, symbol, name).clicked();
            if context.preferences.preview_open {
                crate::ui::languages::picker(ui, context, "preview");
            }
            if row.is_draft() {
                widgets::fact(ui, Icon::PencilRuler, "Draft", Palette::of(ui).muted);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(
                    egui::Label::new(egui::RichText::new(row.record().title()).heading())
                        .truncate(),
                );
            });
        });
    });
}

fn help(ui: &mut Ui, state: &mut FormState, row: &Row) {
    if state.row.replace(row.key()) != Some(row.key()) {
        state.help = None;
    }
    let text = state.help.as_ref().map_or(
        "Point at a field to read what it does.".into(),
        |(name, help)| format!("{name}: {help}"),
    );
    ui.label(widgets::caption(text));
}

fn used_by(ui: &mut Ui, context: &mut UiContext, state: &mut FormState, table: TableId, row: &Row) {
    let document = context.workspace.document().clone();
    let now = (context.workspace.history().revision(), row.key());
    state.uses.take_if(|(made_for, _)| *made_for != now);
    let (_, uses) = state.uses.get_or_insert_with(|| {
        let mut uses = references::uses(&document, table, |id| id == row.id());
        uses.dedup_by_key(|found| found.row.key());
        (now, uses)
    });
    if uses.is_empty() {
        return;
    }
    ui.add_space(6.0);
    ui.label(widgets::strong("Used by"));
    ui.spacing_mut().item_spacing.y = 3.0;
    for found in uses.iter().take(USES_SHOWN) {
        if ui
            .link(format!(
                "{} › {}",
                document[found.table].schema.name,
                found.row.id()
            ))
            .clicked()
        {
            context.requests.push(Request::Reveal(Location {
                table: found.table,
                row: Some(found.row.key()),
                path: found.path.clone(),
            }));
        }
    }
    if uses.len() > USES_SHOWN {
        ui.weak(format!("and {} more", uses.len() - USES_SHOWN));
    }
}
