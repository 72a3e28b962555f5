//! The real games' exports, which the tests of `table` cannot see.

#[cfg(feature = "gui")]
mod drawn;
mod runtime;

use std::fs;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::*;
use crate::rule_sets::kit::Tables;

fn exported(document: &Document, format: Format) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let export = Export {
        document,
        store: None,
        format,
        folder: folder.path(),
        game: &ExportOptions::default(),
    };
    export
        .write(&Home::at(folder.path().join("home")), Overwrite::Refuse)
        .unwrap();
    folder
}

fn read(file: PathBuf) -> Json {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

fn content_of(document: &Document) -> Json {
    read(exported(document, Format::Json).path().join("content.json"))
}

#[test]
fn blank_text_is_exported_as_the_player_reads_it() {
    let tables = Tables::of("blank")
        .with("cards slash: effects=damage 7 | plus_effects=damage 7; draw 1")
        .with("relics shell: trigger=first_turn | effects=block 4");
    let content = content_of(&tables.0);
    assert_eq!(content["cards"][3]["text"], "Deal {d} damage.");
    assert_eq!(
        content["cards"][3]["plus_text"],
        "Deal {d} damage. Draw {m} card."
    );
    assert_eq!(
        content["relics"][1]["text"],
        "On the first turn of each fight, gain 4 block."
    );

    let board = Tables::of("board").with("cards zap: type=spell | target=piece | effects=destroy");
    let content = content_of(&board.0);
    assert_ne!(
        content["cards"].as_array().unwrap().last().unwrap()["text"],
        ""
    );
}

fn assert_fits(value: &Json, kind: &Json, place: &str) {
    match kind["kind"].as_str().unwrap() {
        "int" => assert!(value.is_i64(), "{place}: {value}"),
        "bool" => assert!(value.is_boolean(), "{place}: {value}"),
        "string" => assert!(value.is_string(), "{place}: {value}"),
        "enum" => assert!(
            kind["options"].as_array().unwrap().contains(value),
            "{place}: {value}"
        ),
        "array" => value
            .as_array()
            .expect(place)
            .iter()
            .for_each(|item| assert_fits(item, &kind["element"], place)),
        _ => assert_fields_fit(value, kind, place),
    }
}

fn assert_fields_fit(record: &Json, schema: &Json, place: &str) {
    for field in schema["fields"].as_array().unwrap() {
        let name = field["name"].as_str().unwrap();
        assert_fits(
            &field["default"],
            &field["type"],
            &format!("the default of {place}.{name}"),
        );
        assert_fits(&record[name], &field["type"], &format!("{place}.{name}"));
    }
}

#[test]
fn every_default_and_value_fits_its_dataschema() {
    for template in TEMPLATES {
        let folder = exported(&template.document(), Format::Data);
        for table in &template.document().schema.tables {
            let file = folder.path().join(table.name).with_extension("data");
            if file.exists() {
                let schema = read(file.with_extension("dataschema"));
                for row in read(file)["rows"].as_array().unwrap() {
                    assert_fields_fit(row, &schema, table.name);
                }
            }
        }
    }
}

#[test]
fn no_export_for_a_game_tells_of_a_draft_through_its_translations() {
    let tables = Tables::of("blank")
        .with(
            "cards strike: text=Hit for {d}.
             cards secret: name=Secret | text=Hit for {d}. | effects=damage 1",
        )
        .collected(&["de"])
        .with(
            "cards secret: draft=true
             translations cards.secret.name: de=Secretum
             translations cards.secret.text: de=Mache {d} Schaden.",
        );
    let files = [
        (Format::Json, "content.json"),
        (Format::Data, "translations.data"),
    ];
    for (format, file) in files {
        let text = fs::read_to_string(exported(&tables.0, format).path().join(file)).unwrap();
        assert!(!text.to_lowercase().contains("secret"), "{file}");
        assert!(
            text.contains("Mache {d} Schaden."),
            "Strike has the same text"
        );
    }
}

#[test]
fn a_build_has_no_column_of_the_designers_that_starts_like_a_language() {
    let tables = Tables::of("blank").collected(&["de", "zh-Hant", "pt-BR", "es-419"]).with(
        "translations cards.strike.name: de=Schlag | de_notes=SECRET | de-todo=SECRET | comment=SECRET",
    );
    let export = Export {
        document: &tables.0,
        store: None,
        format: Format::Web,
        folder: "".as_ref(),
        game: &ExportOptions::default(),
    };
    let content = export.content().to_string();
    assert!(content.contains("Schlag") && !content.contains("SECRET"));
    assert_eq!(crate::table::translations::languages(&tables.0).len(), 4);
}
