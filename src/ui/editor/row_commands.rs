//! Commands on the selected rows.

use rustc_hash::FxHashSet;

use super::Editor;
use crate::table::words::counted;
use crate::table::{Edit, Path, Row, RowKey, TableId, references, rows};
use crate::ui::desk::{Desk, Location};

impl Editor {
    fn selected_keys(&self, desk: &Desk, table: TableId) -> FxHashSet<RowKey> {
        self.selected_rows(desk.workspace.document(), table).iter().map(|row| row.key()).collect()
    }

    /// Puts `new` under the selection, and selects it.
    fn insert(&mut self, desk: &mut Desk, table: TableId, label: &str, new: Vec<Row>) {
        let (view, rows) = (&self.views[table.0], desk.workspace.document()[table].rows());
        let at = view
            .selected_lines()
            .filter_map(|line| view.position(line))
            .max()
            .map_or(rows.len(), |last| last + 1);
        let (first, count) = (new.first().map(Row::key), new.len());
        desk.workspace.apply(label, Edit::insert(table, at, new), None);
        self.reveal(desk, &Location { table, row: first, path: Path::field("id") });
        let view = &mut self.views[table.0];
        if count > 1 && view.query == super::Query::default() {
            view.select_lines(at + count - 1, at);
        }
    }

    pub fn add_row(&mut self, desk: &mut Desk, table: TableId) {
        let row = rows::fresh(desk.workspace.document(), table);
        self.insert(desk, table, &format!("Add {}", row.record().shape.noun), vec![row]);
        self.grid.take_focus = true;
    }

    pub fn duplicate_rows(&mut self, desk: &mut Desk, table: TableId) {
        let document = desk.workspace.document();
        let copies = rows::copies(document, table, self.selected_rows(document, table));
        self.insert(desk, table, &format!("Duplicate {}", counted(copies.len(), "row")), copies);
        self.grid.take_focus = true;
    }

    pub fn delete_rows(&mut self, desk: &mut Desk, table: TableId) {
        let doomed = self.selected_keys(desk, table);
        let edit = rows::delete(desk.workspace.document(), table, &doomed);
        desk.workspace.apply(&format!("Delete {}", counted(doomed.len(), "row")), edit, None);
    }

    pub fn move_rows(&mut self, desk: &mut Desk, table: TableId, down: bool) {
        let view = &self.views[table.0];
        let lines = view.selected_lines();
        let neighbour = if down { Some(lines.end() + 1) } else { lines.start().checked_sub(1) };
        if let Some(position) = neighbour.and_then(|line| view.position(line)) {
            move_selection(desk, table, view, position + usize::from(down));
        }
    }
}

/// Moves the selected rows to just before the row at `before` in the file.
pub fn move_selection(desk: &mut Desk, table: TableId, view: &super::TableView, before: usize) {
    if view.query.sort.is_some() {
        return desk.refuse(
            "Rows cannot be moved while the grid is sorted. Click the sorted heading until its arrow goes.",
        );
    }
    let moved = view.selected_lines().filter_map(|line| view.key(line)).collect();
    desk.workspace.apply("Move rows", rows::move_to(desk.workspace.document(), table, &moved, before), None);
}

/// Gives a row a new id, with every use following, or says why not.
pub fn rename(desk: &mut Desk, table: TableId, row: RowKey, id: &str) {
    let document = desk.workspace.document();
    let Some(at) = document[table].position(row) else { return };
    match references::rename(document, table, at, id) {
        Ok(edit) => desk.workspace.apply("Rename", edit, None),
        Err(reason) => desk.refuse(format!("Not renamed. {reason}")),
    }
}
