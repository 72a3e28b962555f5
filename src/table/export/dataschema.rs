//! A table's schema in the form that jengine's editor reads.

use serde_json::{Value as Json, json};

use crate::table::store::table_file::VERSION;
use crate::table::{Kind, Shape, Strictness, Table};

pub fn describe(table: &Table) -> Json {
    json!({ "name": table.title(), "version": VERSION, "fields": fields(&table.schema.shape) })
}

fn fields(shape: &Shape) -> Vec<Json> {
    // The engine keeps a row's id apart from its fields.
    let described = shape.exported().filter(|field| field.name != "id").filter_map(|field| {
        let default = if field.required { field.sample.as_ref().unwrap_or(&field.default) } else { &field.default };
        Some(json!({ "name": field.name, "type": kind(&field.kind, field.may_be_blank())?, "default": default }))
    });
    described.collect()
}

/// `None` for what the format cannot describe.
fn kind(described: &Kind, may_be_blank: bool) -> Option<Json> {
    Some(match described {
        Kind::Int(_) => json!({ "kind": "int" }),
        Kind::Flag => json!({ "kind": "bool" }),
        Kind::Keyword(options, Strictness::Error) => {
            let options: Vec<_> =
                may_be_blank.then_some("").into_iter().chain(options.iter().copied()).collect();
            json!({ "kind": "enum", "options": options })
        }
        // The game reads ids and picture paths as plain strings.
        Kind::Text
        | Kind::Prose
        | Kind::Keyword(..)
        | Kind::Reference(_)
        | Kind::ItemOf(_)
        | Kind::Picture => {
            json!({ "kind": "string" })
        }
        Kind::List(item) if matches!(**item, Kind::List(_)) => return None,
        Kind::List(item) => json!({ "kind": "array", "element": kind(item, false)? }),
        Kind::Record(shape) => json!({ "kind": "object", "fields": fields(shape) }),
    })
}
