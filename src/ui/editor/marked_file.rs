//! A table whose file has git's conflict markers, shown as a choice for each cell.

use std::sync::Arc;

use egui::{Frame, Ui};
use rustc_hash::FxHashSet;

use crate::table::check::codes;
use crate::table::conflict_markers::MarkedFile;
use crate::table::merge::{Conflict, ConflictSite};
use crate::table::words::counted;
use crate::table::{Edit, TableId, TableSchema, Unreadable};
use crate::ui::context::UiContext;
use crate::ui::dialogs::choice_table;
use crate::view::widgets::{self, Icon};

pub struct Choices {
    fault: Arc<Unreadable>,
    /// `None` if the file has other faults too, and has to be mended as text.
    file: Option<MarkedFile>,
    conflicts: Vec<Conflict>,
    yielded: FxHashSet<ConflictSite>,
}

impl Choices {
    fn of(schema: &'static TableSchema, fault: &Arc<Unreadable>) -> Self {
        let text = fault
            .text
            .as_ref()
            .filter(|_| fault.code == &codes::CONFLICT);
        let file = text.and_then(|text| MarkedFile::read(schema, text));
        let yielded = file
            .as_ref()
            .map(MarkedFile::usual_choices)
            .unwrap_or_default();
        let conflicts = file
            .as_ref()
            .map(|file| file.resolved(&yielded).conflicts)
            .unwrap_or_default();
        Self {
            fault: fault.clone(),
            file,
            conflicts,
            yielded,
        }
    }
}

/// Returns whether the table is one that can be shown so. `all` has the choices so far in each.
pub fn show(
    ui: &mut Ui,
    context: &mut UiContext,
    all: &mut rustc_hash::FxHashMap<TableId, Choices>,
    table: TableId,
    fault: &Arc<Unreadable>,
) -> bool {
    let schema = context.workspace.document()[table].schema;
    all.retain(|of, choices| *of != table || Arc::ptr_eq(&choices.fault, fault));
    let Choices {
        file: Some(file),
        conflicts,
        yielded,
        ..
    } = all
        .entry(table)
        .or_insert_with(|| Choices::of(schema, fault))
    else {
        return false;
    };
    Frame::new().inner_margin(14).show(ui, |ui| {
        ui.heading("Two versions of this table met in git");
        ui.label(format!(
            "They differ in {}. Choose what stays.",
            counted(conflicts.len(), "place")
        ));
        ui.horizontal(|ui| {
            if widgets::primary(ui, Some(Icon::GitMerge), "Use these").clicked() {
                context.workspace.apply_as_it_is(
                    "Settle the conflicts",
                    Edit::replace_table(table, file.resolved(yielded).table),
                );
            }
            ui.weak("The file changes only when you save. Then commit it as usual.");
        });
        let sides = [
            ["Ours", "Keep all of ours"],
            ["Theirs", "Take all of theirs"],
        ];
        choice_table(ui, conflicts, yielded, sides, ui.available_height() - 50.0);
    });
    true
}
