//! A small schema that belongs to no game, for this folder's tests.

use std::sync::LazyLock;

use serde_json::json;

use super::check::{Checker, Report};
use super::{Document, Field, Kind, Schema, Shape, Table, TableSchema, Value};

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let trick = Shape::new(
        "trick",
        vec![
            Field::new("id", Kind::Text, "").optional(),
            Field::new("name", Kind::Text, ""),
            Field::new("treats", Kind::Int(0..=9), "")
                .only_if(|trick| trick.text("name") != "sleep"),
        ],
    );
    let pet = Shape::new(
        "pet",
        vec![
            Field::new("name", Kind::Text, ""),
            Field::new("species", Kind::keyword(&["dog", "cat"]), "").default("dog"),
            Field::new("age", Kind::at_least(0), "").default(1),
            Field::new("tame", Kind::Flag, ""),
            Field::new("tricks", Kind::list_of(Kind::Record(trick)), ""),
            Field::new("best_trick", Kind::ItemOf("tricks"), ""),
            Field::new("photo", Kind::Picture, ""),
        ],
    );
    let home = Shape::new(
        "home",
        vec![Field::new("pets", Kind::list_of(Kind::Reference("pets")), "").required()],
    );
    let settings = vec![
        Field::new("mascot", Kind::Reference("pets"), "").default("rex"),
        Field::new("walks", Kind::at_least(0), "").default(2),
    ];
    Schema {
        game: "pets",
        tables: vec![
            TableSchema::new("pets", "Pet", pet).read_by_jengine(),
            TableSchema::new("homes", "Home", home).read_by_jengine(),
            TableSchema::settings(vec![("All", settings)]),
        ],
        check: |_, _| {},
        rules_text: None,
        source_texts: None,
        coined: &[],
        is_default: true,
        waived: |_| Vec::new(),
    }
});

pub fn document() -> Document {
    with(json!({}))
}

/// Two pets and a home, followed by the rows given under each table's name.
pub fn with(more: serde_json::Value) -> Document {
    let base = Value::from(json!({
        "pets": [{ "id": "rex", "name": "Rex" }, { "id": "tom", "name": "Tom", "species": "cat" }],
        "homes": [{ "id": "farm", "pets": ["rex", { "table": "data/pets.data", "id": "tom" }] }],
    }));
    let more = Value::from(more);
    Document::build(&SCHEMA, |schema| {
        let lists = [&base, &more]
            .into_iter()
            .filter_map(|rows| rows.get(schema.name));
        Table::of(schema, lists.flat_map(Value::items).cloned())
    })
}

pub fn check(document: &Document) -> Report {
    Checker::default().check(document)
}

/// A property test's settings: the same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2026);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
