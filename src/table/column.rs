//! A table seen as a sheet: one column for each field, and one for each key of the user's own.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::{
    Field, Kind, Path, Presence, Record, Row, Setting, Table, TableSchema, Value, cell, json,
};

/// No grid or sheet has more. Further keys stay in the table, which then cannot be exported as a
/// sheet.
pub const COLUMN_LIMIT: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    pub name: SmolStr,
}

impl Table {
    pub fn columns(&self) -> Vec<Column> {
        self.column_names()
            .take(COLUMN_LIMIT)
            .map(Column::named)
            .collect()
    }

    pub fn has_too_many_columns(&self) -> bool {
        self.column_names().nth(COLUMN_LIMIT).is_some()
    }

    fn column_names(&self) -> impl Iterator<Item = &str> {
        let shape = self
            .schema
            .settings
            .first()
            .map_or(&self.schema.shape, |setting| &setting.shape);
        let fields = shape
            .fields
            .iter()
            .filter(|field| field.presence.is_shown())
            .map(|field| -> &str { field.name });
        let trails = |name: &&str| self.schema.trailing.contains(name);
        let own = self
            .rows()
            .iter()
            .flat_map(|row| &row.analysis().extra_keys)
            .map(SmolStr::as_str);
        let mut seen = FxHashSet::default();
        (fields.clone().filter(move |name| !trails(name)))
            .chain(own)
            .chain(fields.filter(trails))
            .filter(move |name| seen.insert(*name))
    }
}

impl Column {
    pub fn named(name: &str) -> Self {
        Self { name: name.into() }
    }

    pub fn path(&self) -> Path {
        Path::field(&self.name)
    }

    /// What the window calls it.
    pub fn label(&self, schema: &TableSchema) -> String {
        self.field(schema)
            .map_or_else(|| self.name.to_string(), Field::label)
    }

    pub fn is_bookkeeping(&self, row: &Row) -> bool {
        row.record()
            .shape
            .field(&self.name)
            .is_some_and(|field| field.presence == Presence::Bookkeeping)
    }

    pub fn is_id(&self) -> bool {
        self.name == "id"
    }

    /// `None` for a key of the user's own, and for a setting's value, whose kind depends on its
    /// row.
    pub fn field<'a>(&self, schema: &'a TableSchema) -> Option<&'a Field> {
        schema.shape.field(&self.name)
    }

    pub fn kind<'a>(&self, schema: &'a TableSchema) -> &'a Kind {
        self.field(schema).map_or(&Kind::Text, |field| &field.kind)
    }

    pub fn text(&self, row: &Row) -> String {
        self.text_of(row.record())
    }

    /// Returns the cell's text for a row that is still being put together.
    pub fn text_in(&self, schema: &TableSchema, row: &Value) -> String {
        self.text_of(schema.record(row))
    }

    /// Makes this cell of `to` exactly what it is in `from`.
    pub fn copy(&self, from: &Value, to: &mut Value) {
        match from.get(&self.name) {
            Some(value) => *to.slot(&self.name) = value.clone(),
            None => to.remove(&self.name),
        }
    }

    fn text_of(&self, record: Record) -> String {
        match record.shape.field(&self.name) {
            Some(field) => cell::print(record, field),
            None => record
                .value
                .get(&self.name)
                .map(cell::print_plain)
                .unwrap_or_default(),
        }
    }

    /// Puts typed `text` in this column of `row`. Text that says what the cell says already changes
    /// nothing.
    pub fn write(&self, schema: &TableSchema, row: &mut Value, text: &str) {
        let record = schema.record(row);
        let old = row.get(&self.name).unwrap_or(&Value::Null);
        let new = match record.shape.field(&self.name) {
            Some(field) => cell::parse(field, text, old),
            None if text.is_empty() && self.name != Setting::VALUE => {
                if !old.is_absent() {
                    row.remove(&self.name);
                }
                return;
            }
            None => own_value(text, old),
        };
        // A number in a text field prints like the text; typing it again is how it is mended.
        let is_text = record
            .shape
            .field(&self.name)
            .is_some_and(|field| matches!(field.kind, Kind::Text | Kind::Prose));
        let mends = is_text && !old.is_absent() && old.as_text().is_none();
        let mut changed = row.clone();
        *changed.slot(&self.name) = new;
        if mends
            || self.text_of(record)
                != self.text_of(Record {
                    value: &changed,
                    ..record
                })
        {
            *row = changed;
        }
    }
}

/// In a field of the user's own a number stays a number and text stays text. A new value is what it
/// looks like.
fn own_value(text: &str, old: &Value) -> Value {
    // Text such as `2.50` or `1e5` is more likely a version or a code than a number.
    let is_plain_json = || {
        text.parse::<serde_json::Value>()
            .is_ok_and(|json| Value::from(json).to_string() == text)
    };
    let fits = |parsed: &Value| match old {
        _ if old.is_absent() => !matches!(parsed, Value::Text(_) | Value::Null) && is_plain_json(),
        Value::Text(_) => false,
        _ => true,
    };
    json::parse_cell(text)
        .ok()
        .filter(fits)
        .unwrap_or_else(|| text.into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::table::fixture;

    fn written(row: serde_json::Value, column: &str, text: &str) -> Value {
        let mut row = row.into();
        Column::named(column).write(&fixture::SCHEMA.tables[0], &mut row, text);
        row
    }

    #[test]
    fn the_users_own_keys_get_columns_after_ours() {
        let document = fixture::with(
            json!({ "pets": [{ "id": "a", "mood": 1 }, { "id": "b", "mood": 2, "size": 3 }] }),
        );
        let names: Vec<_> = document
            .named("pets")
            .columns()
            .into_iter()
            .map(|column| column.name)
            .collect();
        assert_eq!(names[names.len() - 4..], ["notes", "draft", "mood", "size"]);
    }

    #[test]
    fn saying_the_same_again_changes_nothing() {
        let row = json!({ "id": "a", "age": "3", "species": "CAT", "mood": null });
        for (column, text) in [
            ("age", "3"),
            ("species", "cat"),
            ("tame", "no"),
            ("name", ""),
            ("mood", ""),
        ] {
            assert_eq!(
                written(row.clone(), column, text),
                row.clone().into(),
                "{column}"
            );
        }
        assert_eq!(
            written(json!({ "name": 7 }), "name", "7"),
            json!({ "name": "7" }).into()
        );
    }

    #[test]
    fn the_users_own_values_keep_their_type() {
        assert_eq!(
            written(json!({ "mood": 1 }), "mood", "2"),
            json!({ "mood": 2 }).into()
        );
        assert_eq!(
            written(json!({ "mood": "1" }), "mood", "2"),
            json!({ "mood": "2" }).into()
        );
        assert_eq!(written(json!({ "mood": 1 }), "mood", ""), json!({}).into());
        assert_eq!(
            ["2", "2.50"].map(|text| written(json!({}), "mood", text)),
            [
                json!({ "mood": 2 }).into(),
                json!({ "mood": "2.50" }).into()
            ]
        );
    }
}
