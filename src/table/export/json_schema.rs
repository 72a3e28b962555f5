//! The JSON Schema of `content.json`.

use serde_json::{Map, Value as Json, json};

use crate::table::store::table_file::VERSION;
use crate::table::{Field, Kind, Schema, Shape, Strictness, TableSchema, Value};

pub const FILE: &str = "content.schema.json";

pub fn describe(schema: &Schema) -> Json {
    let header = [
        ("version", json!({ "const": VERSION })),
        ("game", json!({ "const": schema.game })),
    ];
    let tables = schema
        .tables
        .iter()
        .filter(|table| table.is_needed_to_play())
        .map(|described| (described.name, table(described)));
    let mut whole =
        json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Content" });
    merge(&mut whole, all_required(header.into_iter().chain(tables)));
    whole
}

fn table(table: &TableSchema) -> Json {
    if table.is_settings() {
        let mut settings = all_required(
            table
                .settings
                .iter()
                .map(|setting| (setting.id, field(setting.field()))),
        );
        let always = table
            .settings
            .iter()
            .filter(|setting| setting.superseded_by.is_none());
        settings["required"] = always.map(|setting| setting.id).collect();
        return settings;
    }
    let mut row = json!({ "title": table.title });
    merge(&mut row, record(&table.shape));
    json!({ "type": "array", "items": row })
}

fn all_required<'a>(properties: impl Iterator<Item = (&'a str, Json)>) -> Json {
    let properties: Map<_, _> = properties
        .map(|(name, schema)| (name.to_owned(), schema))
        .collect();
    json!({ "type": "object", "required": properties.keys().collect::<Vec<_>>(), "properties": properties })
}

fn record(shape: &Shape) -> Json {
    all_required(shape.game_fields().map(|each| (each.name, field(each))))
}

fn field(field: &Field) -> Json {
    let mut allowed = kind(&field.kind, field.may_be_blank() && !field.takes_formulas());
    if field.takes_formulas() {
        allowed["type"] = json!(["integer", "string"]);
    }
    if field.default == Value::Null {
        allowed = json!({ "anyOf": [allowed, { "type": "null" }] });
    }
    let mut schema = json!({ "description": field.help });
    merge(&mut schema, allowed);
    schema
}

fn kind(described: &Kind, may_be_blank: bool) -> Json {
    match described {
        Kind::Int(_) if may_be_blank => {
            json!({ "anyOf": [kind(described, false), { "const": "" }] })
        }
        Kind::Int(range) => {
            json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
        }
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Keyword(options, Strictness::Error) => {
            let blank = may_be_blank.then_some(&"");
            json!({ "enum": blank.into_iter().chain(options.iter()).collect::<Vec<_>>() })
        }
        Kind::Text
        | Kind::Prose
        | Kind::Keyword(..)
        | Kind::Reference(_)
        | Kind::ItemOf(_)
        | Kind::Picture => {
            json!({ "type": "string" })
        }
        Kind::List(item) => json!({ "type": "array", "items": kind(item, false) }),
        Kind::Record(shape) => record(shape),
        Kind::Condition(_) => json!({ "type": "object" }),
        Kind::Order(_) => json!({ "type": ["string", "object"] }),
    }
}

fn merge(into: &mut Json, from: Json) {
    if let (Json::Object(into), Json::Object(from)) = (into, from) {
        into.extend(from);
    }
}
