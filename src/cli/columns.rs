//! Tables in a terminal.

use comfy_table::{CellAlignment, Table, presets};

/// The first `texts` columns are to the left, and the rest to the right.
pub fn table(
    texts: usize,
    headers: impl IntoIterator<Item = impl ToString>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(headers.into_iter().map(|header| header.to_string()));
    // A line break or a tab would tear the row apart.
    table.add_rows(rows.into_iter().map(|cells| {
        cells
            .into_iter()
            .map(|cell| cell.replace(['\n', '\t'], " "))
    }));
    for (at, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if at == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if at < texts {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt() + "\n"
}
