use std::fs;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::*;
use crate::table::fixture::{self, SCHEMA};

struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn export(&self, more: Json, format: Format, overwrite: Overwrite) -> Result<Delivery, ExportError> {
        let export = Export {
            document: &fixture::with(more),
            store: None,
            format,
            folder: &self.path("out"),
            printer: |_, _| String::new(),
        };
        export.write(&Home::at(self.path("home")), overwrite)
    }

    fn export_project(&self, from: &str, to: &str) -> Result<Delivery, ExportError> {
        let store = Store::open(&self.path(from), &[&SCHEMA]).unwrap();
        let export = Export {
            document: store.saved(),
            store: Some(&store),
            format: Format::Data,
            folder: &self.path(to),
            printer: |_, _| String::new(),
        };
        export.write(&Home::at(self.path("home")), Overwrite::Refuse)
    }

    fn read(&self, name: &str) -> Json {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }
}

fn with_a_pet(id: &str) -> Json {
    json!({ "pets": [{ "id": id }] })
}

#[test]
fn an_error_stops_the_export_and_a_draft_does_not() {
    let bench = Bench::new();
    let refused = bench.export(with_a_pet("rex"), Format::Data, Overwrite::Refuse);
    assert!(matches!(refused, Err(ExportError::Problems(_))) && !bench.path("out").exists());
    bench
        .export(json!({ "pets": [{ "id": "rex", "draft": true }] }), Format::Data, Overwrite::Refuse)
        .unwrap();
    assert_eq!(bench.read("out/pets.data")["rows"].as_array().unwrap().len(), 2);
}

#[test]
fn every_row_has_every_field_of_its_schema() {
    let bench = Bench::new();
    bench.export(json!({}), Format::Jengine, Overwrite::Refuse).unwrap();
    let (table, schema) = (bench.read("out/pets.data"), bench.read("out/pets.dataschema"));
    assert_eq!(table["schema"], schema["name"]);
    let names: Vec<_> =
        schema["fields"].as_array().unwrap().iter().map(|field| field["name"].as_str().unwrap()).collect();
    assert_eq!(table["rows"][0].as_object().unwrap().keys().skip(1).collect::<Vec<_>>(), names);
    assert_eq!(bench.read("out/homes.data")["rows"][0]["pets"], json!(["rex", "tom"]));
}

#[test]
fn our_own_export_is_replaced_and_other_work_only_when_forced() {
    let bench = Bench::new();
    bench.export(with_a_pet("a"), Format::Data, Overwrite::Refuse).unwrap();
    bench.export(with_a_pet("b"), Format::Data, Overwrite::Refuse).unwrap();
    fs::write(bench.path("out/pets.data"), "theirs").unwrap();
    let refused = bench.export(with_a_pet("c"), Format::Data, Overwrite::Refuse);
    assert!(matches!(refused, Err(ExportError::WouldOverwrite(files)) if files == ["pets.data"]));
    let backup = bench.export(with_a_pet("c"), Format::Data, Overwrite::AfterBackup).unwrap().backup.unwrap();
    assert_eq!(fs::read_to_string(backup.join("pets.data")).unwrap(), "theirs");
    assert_eq!(bench.read("out/pets.data")["rows"][2]["id"], "c");
}

#[test]
fn settings_are_refused_for_jengine_and_do_not_linger() {
    let bench = Bench::new();
    let changed = json!({ "settings": [{ "id": "walks", "value": "5" }] });
    assert!(matches!(
        bench.export(changed.clone(), Format::Jengine, Overwrite::Refuse),
        Err(ExportError::Problems(_))
    ));
    bench.export(changed, Format::Data, Overwrite::Refuse).unwrap();
    assert_eq!(bench.read("out/settings.data")["rows"], json!([{ "id": "walks", "value": 5 }]));
    bench.export(json!({}), Format::Data, Overwrite::Refuse).unwrap();
    assert!(!bench.path("out/settings.data").exists());
}

#[test]
fn one_json_file_holds_every_table_and_setting() {
    let bench = Bench::new();
    bench
        .export(json!({ "settings": [{ "id": "walks", "value": 5 }] }), Format::Json, Overwrite::Refuse)
        .unwrap();
    let (content, schema) = (bench.read("out/content.json"), bench.read("out/content.schema.json"));
    assert_eq!(content["settings"], json!({ "mascot": "rex", "walks": 5 }));
    assert_eq!(schema["required"], json!(["version", "game", "pets", "homes", "settings"]));
    let pet = &schema["properties"]["pets"]["items"];
    assert_eq!(pet["required"], json!(content["pets"][0].as_object().unwrap().keys().collect::<Vec<_>>()));
    assert_eq!(pet["properties"]["species"]["enum"], json!(["dog", "cat"]));
}

#[test]
fn an_export_with_pictures_is_a_fixed_point() {
    let bench = Bench::new();
    let document = fixture::with(json!({ "pets": [{ "id": "a", "photo": "art/a.png", "mine": 1 }] }));
    Store::create(&bench.path("project"), &document, None).unwrap();
    crate::table::store::atomic::write(&bench.path("project/art/a.png"), b"picture").unwrap();
    let first = bench.export_project("project", "game/assets/data").unwrap().files;
    assert!(bench.path("game/assets/art/a.png").is_file());
    let second = bench.export_project("game", "again").unwrap().files;
    for (first, second) in first.iter().zip(&second) {
        let first = bench.path("game/assets/data").join(first);
        assert_eq!(fs::read(first).unwrap(), fs::read(bench.path("again").join(second)).unwrap());
    }
    assert_eq!((first.len(), second.len()), (5, 5));
}

#[test]
fn a_projects_own_tables_are_never_taken_for_an_export() {
    let bench = Bench::new();
    Store::create(&bench.path("project"), &fixture::document(), None).unwrap();
    assert!(matches!(bench.export_project("project", "project"), Err(ExportError::WouldOverwrite(_))));
}

#[test]
fn sheets_take_drafts_and_errors_and_are_the_same_every_time() {
    let (bench, unfinished) =
        (Bench::new(), json!({ "pets": [{ "id": "a", "age": "old", "draft": true }, { "id": "rex" }] }));
    assert_eq!(
        bench.export(unfinished.clone(), Format::Csv, Overwrite::Refuse).unwrap().files,
        ["pets.csv", "homes.csv"]
    );
    assert!(
        fs::read_to_string(bench.path("out/pets.csv")).unwrap().contains("a,,dog,old,false,,,,,true\r\n")
    );
    let workbook = || {
        bench
            .export(unfinished.clone(), Format::Xlsx, Overwrite::Refuse)
            .map(|_| fs::read(bench.path("out/tables.xlsx")).unwrap())
    };
    assert!(workbook().unwrap() == workbook().unwrap());
    let too_long = bench.export(
        json!({ "pets": [{ "id": "a", "name": "x".repeat(40_000) }] }),
        Format::Xlsx,
        Overwrite::Refuse,
    );
    assert!(too_long.unwrap_err().to_string().contains("pets › a › name"));
}
