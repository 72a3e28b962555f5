//! Reading `content.json`: all of a game's tables in one file, which is what the runtime plays.

use super::check::codes;
use super::store::table_file::{ROW_LIMIT, SIZE_LIMIT, check_version};
use super::words::{grouped, quoted};
use super::{Document, Kind, Schema, Setting, Shape, Table, TableSchema, Unreadable, Value, json};

pub const NAME: &str = "content.json";

pub fn parse(bytes: &[u8]) -> Result<Value, Unreadable> {
    if bytes.len() as u64 > SIZE_LIMIT {
        let cause = format!("it is larger than the limit of {} MiB", SIZE_LIMIT >> 20);
        return Err(Unreadable::new(&codes::LIMIT, NAME, cause));
    }
    let unread = |error| Unreadable::syntax(NAME, error);
    json::parse(json::utf8(bytes).map_err(unread)?).map_err(unread)
}

/// The tables in `content`, by whichever of `schemas` it names.
pub fn read(mut content: Value, schemas: &[&'static Schema]) -> Result<Document, Unreadable> {
    check_version(NAME, &content)?;
    let Some(game) = content.get("game").and_then(Value::as_text) else {
        return Err(refusal(
            "it has no `game`, so it is not what the `json` export writes".into(),
        ));
    };
    let Some(schema) = schemas.iter().find(|schema| schema.game == game) else {
        return Err(refusal(format!("there is no rule set {}", quoted(game))));
    };
    let mut tables = Vec::new();
    for table in &schema.tables {
        let written = std::mem::take(content.slot(table.name));
        tables.push(Table::of(table, rows_in(written, table)?));
    }
    Ok(Document { schema, tables })
}

fn rows_in(written: Value, table: &TableSchema) -> Result<Vec<Value>, Unreadable> {
    let name = table.name;
    let setting = |(id, value)| Value::object([("id", Value::Text(id)), (Setting::VALUE, value)]);
    let rows: Vec<_> = match written {
        Value::Null => Vec::new(),
        Value::Object(settings) if table.is_settings() => {
            settings.into_iter().map(setting).collect()
        }
        Value::List(mut rows) if !table.is_settings() => {
            for row in &mut rows {
                drop_blanks(row, &table.shape);
            }
            rows
        }
        other => return Err(refusal(format!("`{name}` cannot be {}", other.describe()))),
    };
    if rows.len() > ROW_LIMIT {
        let limit = grouped(ROW_LIMIT as i64);
        return Err(refusal(format!(
            "`{name}` has more rows than the limit of {limit}"
        )));
    }
    Ok(rows)
}

/// The export spells every field out. Most are blank, and would slow down each look-up of another.
fn drop_blanks(record: &mut Value, shape: &Shape) {
    let Value::Object(pairs) = record else { return };
    pairs.retain_mut(|(key, value)| {
        let Some(field) = shape.field(key) else {
            return true;
        };
        match (&field.kind, &mut *value) {
            (Kind::Record(shape), inner) => drop_blanks(inner, shape),
            (Kind::List(item), Value::List(items)) if let Kind::Record(shape) = &**item => {
                items.iter_mut().for_each(|item| drop_blanks(item, shape));
            }
            _ => {}
        }
        !value.is_absent()
    });
}

fn refusal(cause: String) -> Unreadable {
    Unreadable::new(&codes::UNREADABLE, NAME, cause)
}
