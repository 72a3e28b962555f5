//! A row's note of what was read into it. A cell that still says the same may be read again, and
//! any other is the designer's own.

use crate::table::{Column, Field, Kind, Presence, Record, Row, TableSchema, Value, cell};

pub const FIELD: &str = "as_read";

/// `sample` is the note of a new row, whose effects are only there until its text is typed.
pub fn field(sample: &str) -> Field {
    let field = Field::new(FIELD, Kind::Text, "").presence(Presence::Bookkeeping);
    if sample.is_empty() {
        field
    } else {
        field.sample(sample)
    }
}

pub fn was_read(row: &Row) -> bool {
    row.value().get(FIELD).is_some()
}

/// Notes anew each cell of `after` that was as it had been read in `before`.
pub fn follow_rename(before: Record, after: &mut Value) {
    let mut note = AsRead::of(before);
    let renamed = Record {
        shape: before.shape,
        value: after,
    };
    let mut has_changed = false;
    for (name, text) in &mut note.0 {
        let now = text_of(renamed, name);
        if *text == text_of(before, name) && *text != now {
            *text = now;
            has_changed = true;
        }
    }
    if has_changed {
        note.store(after);
    }
}

/// Each cell by its name, which is `plus.exhaust` for one inside the upgrade.
#[derive(Default)]
pub struct AsRead(Vec<(String, String)>);

impl AsRead {
    pub fn of(row: Record) -> Self {
        let lines = (row.value.get(FIELD).and_then(Value::as_text))
            .unwrap_or_default()
            .lines()
            .filter_map(|line| line.split_once('='));
        Self(
            lines
                .map(|(name, text)| (name.into(), text.into()))
                .collect(),
        )
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(known, _)| known == name)
            .map(|(_, text)| text.as_str())
    }

    /// Whether this cell has something that no reading put there.
    pub fn is_typed(&self, row: Record, name: &str) -> bool {
        let text = text_of(row, name);
        !text.is_empty() && self.get(name) != Some(&text)
    }

    /// Takes out of `row` all that is still as it was read. What the designer has changed since
    /// stays in the note, so that it is known to be theirs.
    pub fn take_back(&mut self, schema: &TableSchema, row: &mut Value) {
        self.0.retain(|(name, text)| {
            let is_as_read = text_of(schema.record(row), name) == *text;
            if is_as_read {
                clear(schema, row, name);
            }
            !is_as_read
        });
    }

    pub fn write(&mut self, schema: &TableSchema, row: &mut Value, name: &str, value: Value) {
        *name
            .split('.')
            .fold(&mut *row, |inner, key| inner.slot(key)) = value;
        self.0.retain(|(known, _)| known != name);
        self.0
            .push((name.into(), text_of(schema.record(row), name)));
    }

    pub fn store(&self, row: &mut Value) {
        let lines: Vec<_> = self
            .0
            .iter()
            .map(|(name, text)| format!("{name}={text}"))
            .collect();
        // It always comes last, so that reading a row again leaves its file as it is.
        row.remove(FIELD);
        *row.slot(FIELD) = lines.join("\n").as_str().into();
    }
}

fn text_of(row: Record, name: &str) -> String {
    let (owner, name) = match name.split_once('.') {
        Some((outer, name)) => (row.shape.field(outer).and_then(|_| row.inner(outer)), name),
        None => (Some(row), name),
    };
    let text = owner.and_then(|owner| Some(cell::print(owner, owner.shape.field(name)?)));
    text.unwrap_or_default().replace('\n', " ")
}

fn clear(schema: &TableSchema, row: &mut Value, name: &str) {
    match (name.split_once('.'), schema.shape.field(name)) {
        (Some((outer, name)), _) if row.get(outer).is_some() => {
            row.slot(outer).remove(name);
            if row.slot(outer).pairs().is_empty() {
                row.remove(outer);
            }
        }
        (None, Some(field)) if field.presence == Presence::Always => {
            Column::named(name).write(schema, row, "")
        }
        _ => row.remove(name),
    }
}
