//! Adding, renaming and removing a column of the designer's own.

use super::sheet::all_columns;
use super::words::quoted;
use super::{Column, Document, Edit, Row, Table, TableId, Value};

/// Why a column cannot be called `name`.
pub fn objection(table: &Table, name: &str) -> Option<String> {
    let name = name.trim();
    let fields = table
        .schema
        .shape
        .fields
        .iter()
        .map(|field| Column::named(field.name));
    let taken = fields
        .chain(all_columns(table))
        .find(|column| column.name.to_lowercase() == name.to_lowercase());
    match taken {
        _ if name.is_empty() => Some("A column needs a name.".into()),
        Some(column) => Some(format!(
            "There is a column {} already.",
            quoted(&column.name)
        )),
        None => None,
    }
}

fn each_row(
    document: &Document,
    table: TableId,
    change: impl Fn(&mut Vec<(smol_str::SmolStr, Value)>),
) -> Edit {
    let changed = |row: &Row| {
        let mut value = row.value().clone();
        if let Value::Object(pairs) = &mut value {
            change(pairs);
        }
        if value == *row.value() {
            row.clone()
        } else {
            row.with_value(value)
        }
    };
    Edit::rearrange(
        document,
        table,
        document[table].rows().iter().map(changed).collect(),
    )
}

/// A column is there for as long as some row has its key, so the row at `at` gets an empty one.
pub fn add(document: &Document, table: TableId, at: usize, name: &str) -> Edit {
    Edit::update(document, table, at, |row| {
        *row.slot(name.trim()) = Value::Null
    })
}

pub fn rename(document: &Document, table: TableId, column: &Column, name: &str) -> Edit {
    each_row(document, table, |pairs| {
        for (key, _) in pairs.iter_mut().filter(|(key, _)| *key == column.name) {
            *key = name.trim().into();
        }
    })
}

pub fn remove(document: &Document, table: TableId, column: &Column) -> Edit {
    each_row(document, table, |pairs| {
        pairs.retain(|(key, _)| *key != column.name)
    })
}
