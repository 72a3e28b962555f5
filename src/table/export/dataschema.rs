//! A table's schema in the form that jengine's editor reads. There every default and value must fit
//! its field.

use serde_json::{Value as Json, json};

use crate::table::check::codes::BEYOND_JENGINE;
use crate::table::store::table_file::VERSION;
use crate::table::{Field, Kind, Presence, Strictness, Table, canonical};

pub fn describe(table: &Table) -> Json {
    let mut findings = table.live().flat_map(|row| &row.analysis().findings);
    let extended =
        !table.schema.in_jengine || findings.any(|finding| *finding.code == BEYOND_JENGINE);
    // The engine keeps a row's id apart from its fields.
    let own = table
        .schema
        .shape
        .exported()
        .filter(|field| field.name != "id");
    json!({ "name": table.title(), "version": VERSION, "fields": fields(own, extended) })
}

/// Unless the rows are `extended`, it allows no more than a jengine game can play.
fn fields<'a>(fields: impl Iterator<Item = &'a Field>, extended: bool) -> Vec<Json> {
    let describe = |field: &Field| {
        // The format has no way to say that a number or an object may be left blank.
        if matches!(field.kind, Kind::Int(_) | Kind::Record(_)) && field.default.is_absent() {
            return None;
        }
        let kind = kind(&field.kind, field, extended)?;
        Some(json!({ "name": field.name, "type": kind, "default": default(field, &kind) }))
    };
    fields.filter_map(describe).collect()
}

/// What the engine's editor puts in a new row.
fn default(field: &Field, kind: &Json) -> Json {
    let sample = field
        .sample
        .as_ref()
        .filter(|_| field.required && field.applies.is_none());
    let wanted = json!(canonical::value(
        &field.kind,
        sample.unwrap_or(&field.default)
    ));
    match kind["options"].as_array() {
        Some(options) if !options.contains(&wanted) => options.first().cloned().unwrap_or_default(),
        _ => wanted,
    }
}

/// `None` for what the format cannot describe.
fn kind(described: &Kind, field: &Field, extended: bool) -> Option<Json> {
    Some(match described {
        Kind::Int(_) if extended && field.takes_formulas() => return None,
        Kind::Int(_) => json!({ "kind": "int" }),
        Kind::Flag => json!({ "kind": "bool" }),
        Kind::Keyword(_, Strictness::OrRow(_)) if extended || field.extended_after.is_none() => {
            json!({ "kind": "string" })
        }
        Kind::Keyword(options, Strictness::Error | Strictness::OrRow(_)) => {
            let known = &options[..field
                .extended_after
                .filter(|_| !extended)
                .unwrap_or(options.len())];
            json!({
                "kind": "enum",
                "options": field.may_be_blank().then_some(&"").into_iter().chain(known).collect::<Vec<_>>(),
            })
        }
        // The game reads ids and picture keys as plain strings.
        Kind::Text
        | Kind::Prose
        | Kind::Keyword(..)
        | Kind::Reference(_)
        | Kind::ItemOf(_)
        | Kind::Picture => json!({ "kind": "string" }),
        Kind::List(item) if matches!(**item, Kind::List(_)) => return None,
        Kind::List(item) => json!({ "kind": "array", "element": kind(item, field, extended)? }),
        Kind::Record(shape) => {
            // An export gives an id to every item that can have one.
            let written = shape
                .fields
                .iter()
                .filter(|field| field.presence == Presence::Always || field.name == "id");
            json!({ "kind": "object", "fields": fields(written, extended) })
        }
        Kind::Condition(_) | Kind::Order(_) => return None,
    })
}
