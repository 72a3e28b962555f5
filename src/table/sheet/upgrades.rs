//! A row such as `Strike+`, which gives the upgrade of another row.
//!
//! Each of its cells goes where it would under the same header with a `+`: its cost is the other
//! row's `Cost+`.

use super::write_cells;
use crate::table::cell::{self, RowCells};
use crate::table::{Column, Field, Kind, TableSchema, Value};

/// The object that holds what an upgrade changes in fields that have no `+` field of their own.
const OTHER_CHANGES: &str = "plus";

pub fn has_upgrades(schema: &TableSchema) -> bool {
    schema
        .shape
        .fields
        .iter()
        .any(|field| upgraded_field(schema, field.name).is_some())
}

fn upgraded_field<'a>(schema: &'a TableSchema, name: &str) -> Option<&'a Field> {
    let is_it = |other: &&str| other.strip_suffix('+') == Some(name);
    schema
        .shape
        .fields
        .iter()
        .find(|field| field.other_names.iter().any(is_it))
}

/// Writes into `base` where the upgrade's cells differ from it. Its other cells stay as they are.
pub fn write_upgrade(
    schema: &TableSchema,
    base: &mut Value,
    cells: &[(&Column, &str)],
    separator: Option<u8>,
) {
    // A blank cell changes nothing, but a blank is also how a sheet shows that there is no tick.
    let has_a_say = |(column, text): &(&Column, &str)| {
        column.name != "name"
            && (!text.trim().is_empty() || matches!(column.kind(schema), Kind::Flag))
    };
    let cells: Vec<_> = cells.iter().copied().filter(has_a_say).collect();
    let original = base.clone();
    let mut upgraded = base.clone();
    write_cells(schema, &mut upgraded, &cells, separator);
    let before = RowCells::of(schema.record(&original));
    let after = RowCells::of(schema.record(&upgraded));

    let mut plus_cells = Vec::new();
    for (name, _) in upgraded.pairs() {
        let change = Some(after.text(name)).filter(|text| *text != before.text(name));
        if change.is_none() && !cells.iter().any(|(column, _)| column.name == *name) {
            continue;
        }
        if let Some(field) = upgraded_field(schema, name) {
            plus_cells.push((Column::named(field.name), change.unwrap_or_default()));
        } else if let Some(field) = field_among_other_changes(schema, name) {
            write_other_change(base, field, change);
        } else if let Some(text) = change {
            plus_cells.push((Column::named(&format!("{name}+")), text));
        }
    }
    let plus_cells: Vec<_> = plus_cells
        .iter()
        .map(|(column, text)| (column, text.as_str()))
        .collect();
    write_cells(schema, base, &plus_cells, None);
}

fn field_among_other_changes<'a>(schema: &'a TableSchema, name: &str) -> Option<&'a Field> {
    match &schema.shape.field(OTHER_CHANGES)?.kind {
        Kind::Record(shape) => shape.field(name),
        _ => None,
    }
}

fn write_other_change(base: &mut Value, field: &Field, change: Option<String>) {
    let is_set = base
        .get(OTHER_CHANGES)
        .is_some_and(|changes| changes.get(field.name).is_some());
    match change {
        Some(text) => {
            *base.slot(OTHER_CHANGES).slot(field.name) = cell::parse(field, &text, &Value::Null)
        }
        None if is_set => base.slot(OTHER_CHANGES).remove(field.name),
        None => {}
    }
}
