//! Commands on the selected rows.

use rustc_hash::FxHashSet;

use super::Editor;
use crate::table::sheet::id_from_name;
use crate::table::store::table_file::ROW_LIMIT;
use crate::table::words::counted;
use crate::table::{Document, Edit, History, Path, Row, RowKey, TableId, references, rows};
use crate::ui::context::{Location, UiContext};

impl Editor {
    fn selected_keys(&self, context: &UiContext, table: TableId) -> FxHashSet<RowKey> {
        self.selected_rows(context.workspace.document(), table)
            .iter()
            .map(|row| row.key())
            .collect()
    }

    /// Puts `new` under the selection, and selects it.
    fn insert(&mut self, context: &mut UiContext, table: TableId, label: &str, new: Vec<Row>) {
        let view = &self.views[table.0];
        let rows = context.workspace.document()[table].rows();
        if rows.len() + new.len() > ROW_LIMIT {
            return context.refuse(format!("A table holds up to {}", counted(ROW_LIMIT, "row")));
        }
        let at = view
            .selected_lines()
            .filter_map(|line| view.position(line))
            .max()
            .map_or(rows.len(), |last| last + 1);
        let first = new.first().map(Row::key);
        let count = new.len();
        context
            .workspace
            .apply(label, Edit::insert(table, at, new), None);
        self.reveal(
            context,
            &Location {
                table,
                row: first,
                path: Path::field("id"),
            },
        );
        let view = &mut self.views[table.0];
        if count > 1 && view.query == super::Query::default() {
            view.select_lines(at + count - 1, at);
        }
    }

    pub fn add_row(&mut self, context: &mut UiContext, table: TableId) {
        let row = rows::fresh(context.workspace.document(), table);
        let name = Location {
            table,
            row: Some(row.key()),
            path: Path::field("name"),
        };
        self.newborn = Some((table, row.clone()));
        self.insert(
            context,
            table,
            &format!("Add {}", row.record().shape.noun),
            vec![row],
        );
        self.reveal(context, &name);
        self.grid.take_focus = true;
    }

    pub(super) fn christen(&mut self, context: &mut UiContext) {
        let document = context.workspace.document();
        let Some((table, born)) = &self.newborn else {
            return;
        };
        let table = *table;
        let now = document[table]
            .row(born.key())
            .filter(|now| now.id() == born.id());
        match now {
            Some(now) if now.record().title() == born.record().title() => return,
            Some(now) => {
                let key = now.key();
                let id = id_from_name(now.record().title());
                if id != *now.id() && references::check_id(&document[table], now, &id).is_ok() {
                    rename(context, table, key, &id);
                    context.workspace.change_history(History::join_last_two);
                }
            }
            None => {}
        }
        self.newborn = None;
    }

    pub fn duplicate_rows(&mut self, context: &mut UiContext, table: TableId) {
        let document = context.workspace.document();
        let copies = rows::copies(document, table, self.selected_rows(document, table));
        self.insert(
            context,
            table,
            &format!("Duplicate {}", counted(copies.len(), "row")),
            copies,
        );
        self.grid.take_focus = true;
    }

    pub fn delete_rows(&mut self, context: &mut UiContext, table: TableId) {
        let doomed = self.selected_keys(context, table);
        let edit = rows::delete(context.workspace.document(), table, &doomed);
        context.workspace.apply(
            &format!("Delete {}", counted(doomed.len(), "row")),
            edit,
            None,
        );
    }

    pub fn move_rows(&mut self, context: &mut UiContext, table: TableId, down: bool) {
        let view = &self.views[table.0];
        let lines = view.selected_lines();
        let neighbour = if down {
            Some(lines.end() + 1)
        } else {
            lines.start().checked_sub(1)
        };
        if let Some(position) = neighbour.and_then(|line| view.position(line)) {
            move_selection(context, table, view, position + usize::from(down));
        }
    }
}

/// Moves the selected rows to just before the row at `before` in the file.
pub fn move_selection(
    context: &mut UiContext,
    table: TableId,
    view: &super::TableView,
    before: usize,
) {
    if view.query.sort.is_some() {
        return context.refuse(
            "Rows cannot be moved while the grid is sorted. Click the sorted heading until its \
             arrow goes.",
        );
    }
    let moved = view
        .selected_lines()
        .filter_map(|line| view.key(line))
        .collect();
    context.workspace.apply(
        "Move rows",
        rows::move_to(context.workspace.document(), table, &moved, before),
        None,
    );
}

/// Gives a row a new id, with every use following, or says why not.
pub fn rename(context: &mut UiContext, table: TableId, row: RowKey, id: &str) {
    let document = context.workspace.document();
    let Some(at) = document[table].position(row) else {
        return;
    };
    let count_uses =
        |document: &Document| references::uses(document, table, |used| used == id.trim()).len();
    let uses_before = count_uses(document);
    match references::rename(document, table, at, id) {
        Ok(edit) => {
            context.workspace.apply("Rename", edit, None);
            if let followed @ 1.. =
                count_uses(context.workspace.document()).saturating_sub(uses_before)
            {
                context.tell(format!(
                    "Renamed, and {} followed",
                    counted(followed, "use")
                ));
            }
        }
        Err(reason) => context.refuse(format!("Not renamed. {reason}")),
    }
}
