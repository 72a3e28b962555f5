//! All of a game's tables as one JSON object.

use super::game_rows::GameRows;
use super::json_schema;
use crate::table::store::table_file::VERSION;
use crate::table::{Document, Setting, Table, Value};

pub(super) fn write(document: &Document, rows: &GameRows) -> Value {
    let mut content = Value::object([
        ("$schema", json_schema::FILE.into()),
        ("version", VERSION.into()),
        ("game", document.schema.game.into()),
    ]);
    for (_, table) in document
        .tables()
        .filter(|(_, table)| table.schema.is_needed_to_play())
    {
        *content.slot(table.schema.name) = if table.schema.is_settings() {
            every_setting(document, table, rows)
        } else {
            with_built_in(table, rows)
        };
    }
    content
}

/// A game outside jengine knows no built-in rows, so it gets those that the table leaves as they
/// are.
fn with_built_in(table: &Table, rows: &GameRows) -> Value {
    let is_replaced = |row: &Value| {
        table
            .live()
            .any(|own| *own.id() == table.schema.record(row).id("id"))
    };
    let built_in = table.schema.built_in.iter().filter(|row| !is_replaced(row));
    built_in
        .chain(table.live().map(|row| row.value()))
        .map(|row| rows.row(table.schema, row))
        .collect()
}

/// A game outside jengine knows no defaults, so it gets every setting, by name. One whose place a
/// table has taken is left out, since its default may name rows that are not there.
fn every_setting(document: &Document, table: &Table, rows: &GameRows) -> Value {
    Value::object(
        table
            .schema
            .settings
            .iter()
            .filter(|setting| document.heeds(setting))
            .map(|setting| {
                let written = table.live().find(|row| row.id() == setting.id);
                let row = rows.row(
                    table.schema,
                    written.map_or(&setting.default_row(), |row| row.value()),
                );
                (
                    setting.id,
                    row.get(Setting::VALUE).cloned().unwrap_or_default(),
                )
            }),
    )
}
