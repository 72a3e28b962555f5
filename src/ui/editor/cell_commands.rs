//! Commands on the selected cells.

use egui::{Context, ViewportCommand};

use super::Editor;
use super::view::Spot;
use crate::table::bulk::{Range, Rewrite, Rewritten};
use crate::table::sheet::{Sheet, delimited};
use crate::table::words::counted;
use crate::table::{Path, TableId};
use crate::ui::context::{Location, Request, UiContext};

impl UiContext {
    /// Applies it as one step, and says so if some ids could not be given.
    pub fn rewrite(&mut self, label: &str, rewritten: Rewritten) {
        self.workspace.apply(label, rewritten.edit, None);
        if rewritten.ids_refused > 0 {
            self.refuse(format!(
                "{} kept the old id, since the new one was empty or another row's.",
                counted(rewritten.ids_refused, "row")
            ));
        }
    }
}

impl Editor {
    pub fn selection(&self, table: TableId) -> Range {
        self.views[table.0].selection(table)
    }

    /// Every column of the rows that the search and the filters let through.
    pub fn shown(&self, table: TableId) -> Range {
        let view = &self.views[table.0];
        view.range(table, 0..view.len(), 0..view.columns.len())
    }

    pub fn copy(&self, ctx: &Context, context: &UiContext, table: TableId) {
        ctx.copy_text(delimited::to_clipboard(
            &self.selection(table).to_sheet(context.workspace.document()),
        ));
    }

    /// Its text arrives in a later frame, as if the keys had been pressed.
    pub fn ask_for_clipboard(&mut self, ctx: &Context) {
        self.grid.take_focus = true;
        ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    pub fn clear(&self, context: &mut UiContext, table: TableId) {
        context.rewrite(
            "Cut",
            Rewrite::of(context.workspace.document())
                .fill(&self.selection(table), "")
                .finish(),
        );
    }

    /// From the selection's corner, and repeated if the selection holds it a whole number of times.
    pub fn paste(&mut self, context: &mut UiContext, table: TableId, sheet: &Sheet) {
        if let Err(error) = sheet.check_rectangular() {
            return context.refuse(format!("Nothing was pasted: {error}."));
        }
        let view = &self.views[table.0];
        let reach = |selected: std::ops::RangeInclusive<usize>, length: usize| {
            let start = *selected.start();
            let room = selected.count();
            start
                ..start
                    + if room.is_multiple_of(length.max(1)) {
                        room
                    } else {
                        length
                    }
        };
        let lines = reach(view.selected_lines(), sheet.rows.len());
        let columns = reach(view.selected_columns(), sheet.width());
        let range = view.range(table, lines.clone(), columns.clone());
        context.rewrite(
            "Paste",
            Rewrite::of(context.workspace.document())
                .paste(&range, sheet)
                .finish(),
        );
        if let beyond @ 1.. = columns.len() - range.columns.len() {
            context.refuse(format!(
                "{} fell beyond the last one. Copy the headers too, and each finds its place.",
                counted(beyond, "column")
            ));
        }
        let view = self.refresh(context, table, false);
        if view.query == super::Query::default() {
            view.go(
                Spot {
                    line: lines.end - 1,
                    column: columns.end - 1,
                },
                false,
            );
            view.go(
                Spot {
                    line: lines.start,
                    column: columns.start,
                },
                true,
            );
        }
    }

    /// From the selection's first row; for a single row, from the one above.
    pub fn fill_down(&self, context: &mut UiContext, table: TableId) {
        let view = &self.views[table.0];
        let document = context.workspace.document();
        let (first, last) = view.selected_lines().into_inner();
        let source = if first == last {
            first.checked_sub(1)
        } else {
            Some(first)
        };
        if let Some(model) = source.and_then(|line| view.row(&document[table], line)) {
            context.rewrite(
                "Fill down",
                Rewrite::of(document)
                    .fill_from(&view.selection(table), model)
                    .finish(),
            );
        }
    }

    pub fn revert(&self, context: &mut UiContext, table: TableId) {
        let workspace = &context.workspace;
        let rewritten = Rewrite::of(workspace.document())
            .revert(&self.selection(table), |row| workspace.saved_row(row.key()))
            .finish();
        if rewritten.edit.is_empty() && rewritten.ids_refused == 0 {
            context.tell("No cell here has a saved value to go back to");
        }
        context.rewrite("Revert", rewritten);
    }

    /// The first in the cursor's cell, or else the first in its row.
    pub fn go_to_reference(&self, context: &mut UiContext, table: TableId) {
        let view = &self.views[table.0];
        let document = context.workspace.document();
        let column = view
            .columns
            .get(view.cursor.column)
            .map(|column| column.name.as_str());
        let references = self
            .current_row(document, table)
            .into_iter()
            .flat_map(|row| &row.analysis().references);
        let found = references
            .filter_map(|to| Some((to, document.named(to.table).find(&to.id)?)))
            .min_by_key(|(to, _)| to.path.column() != column);
        match found.map(|(to, row)| Location {
            table: document.id_of(to.table),
            row: Some(row.key()),
            path: Path::field("id"),
        }) {
            Some(location) => context.requests.push(Request::Reveal(location)),
            None => context.refuse("This row refers to no other."),
        }
    }
}
