//! A table's schema in the form that jengine's editor reads.

use serde_json::{Value as Json, json};

use crate::table::check::codes::BEYOND_JENGINE;
use crate::table::store::table_file::VERSION;
use crate::table::{Field, Kind, Shape, Strictness, Table};

pub fn describe(table: &Table) -> Json {
    let mut findings = table.live().flat_map(|row| &row.analysis().findings);
    let extended = findings.any(|finding| *finding.code == BEYOND_JENGINE);
    json!({ "name": table.title(), "version": VERSION, "fields": fields(&table.schema.shape, extended) })
}

/// Unless the rows are `extended`, it allows no more than a jengine game can play.
fn fields(shape: &Shape, extended: bool) -> Vec<Json> {
    // The engine keeps a row's id apart from its fields.
    let described = shape.exported().filter(|field| field.name != "id").filter_map(|field| {
        let default =
            if field.required { field.sample.as_ref().unwrap_or(&field.default) } else { &field.default };
        Some(json!({ "name": field.name, "type": kind(&field.kind, field, extended)?, "default": default }))
    });
    described.collect()
}

/// `None` for what the format cannot describe.
fn kind(described: &Kind, field: &Field, extended: bool) -> Option<Json> {
    Some(match described {
        Kind::Int(_) if extended && field.takes_formulas() => return None,
        Kind::Int(_) => json!({ "kind": "int" }),
        Kind::Flag => json!({ "kind": "bool" }),
        Kind::Keyword(_, Strictness::OrRow(_)) if extended => json!({ "kind": "string" }),
        Kind::Keyword(options, Strictness::Error | Strictness::OrRow(_)) => {
            let known = &options[..field.extended_after.filter(|_| !extended).unwrap_or(options.len())];
            json!({
                "kind": "enum",
                "options": field.may_be_blank().then_some(&"").into_iter().chain(known).collect::<Vec<_>>(),
            })
        }
        // The game reads ids and picture paths as plain strings.
        Kind::Text
        | Kind::Prose
        | Kind::Keyword(..)
        | Kind::Reference(_)
        | Kind::ItemOf(_)
        | Kind::Picture => json!({ "kind": "string" }),
        Kind::List(item) if matches!(**item, Kind::List(_)) => return None,
        Kind::List(item) => json!({ "kind": "array", "element": kind(item, field, extended)? }),
        Kind::Record(shape) => json!({ "kind": "object", "fields": fields(shape, extended) }),
        Kind::Condition(_) | Kind::Order(_) => return None,
    })
}
