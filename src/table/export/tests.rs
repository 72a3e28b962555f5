use std::fs;
use std::path::PathBuf;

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

    fn export(
        &self,
        more: Json,
        format: Format,
        overwrite: Overwrite,
    ) -> Result<Delivery, ExportError> {
        let export = Export {
            document: &fixture::with(more),
            store: None,
            format,
            folder: &self.path("out"),
            game: &NoGame,
        };
        export.write(&Home::at(self.path("home")), overwrite)
    }

    fn export_project(&self, from: &str, to: &str) -> Result<Delivery, ExportError> {
        self.export_project_as(Format::Data, from, to)
    }

    fn export_project_as(
        &self,
        format: Format,
        from: &str,
        to: &str,
    ) -> Result<Delivery, ExportError> {
        let store = Store::open(&self.path(from), &[&SCHEMA]).unwrap();
        let export = Export {
            document: store.saved(),
            store: Some(&store),
            format,
            folder: &self.path(to),
            game: &NoGame,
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
        .export(
            json!({ "pets": [{ "id": "rex", "draft": true }] }),
            Format::Data,
            Overwrite::Refuse,
        )
        .unwrap();
    assert_eq!(
        bench.read("out/pets.data")["rows"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn every_row_has_every_field_of_its_schema() {
    let bench = Bench::new();
    bench
        .export(json!({}), Format::Jengine, Overwrite::Refuse)
        .unwrap();
    let table = bench.read("out/pets.data");
    let schema = bench.read("out/pets.dataschema");
    assert_eq!(table["schema"], schema["name"]);
    let names: Vec<_> = schema["fields"]
        .as_array()
        .unwrap()
        .iter()
        .map(|field| field["name"].as_str().unwrap())
        .collect();
    assert_eq!(
        table["rows"][0]
            .as_object()
            .unwrap()
            .keys()
            .skip(1)
            .collect::<Vec<_>>(),
        names
    );
    assert_eq!(
        bench.read("out/homes.data")["rows"][0]["pets"],
        json!(["rex", "tom"])
    );
}

#[test]
fn our_own_export_is_replaced_and_other_work_only_when_forced() {
    let bench = Bench::new();
    bench
        .export(with_a_pet("a"), Format::Data, Overwrite::Refuse)
        .unwrap();
    bench
        .export(with_a_pet("b"), Format::Data, Overwrite::Refuse)
        .unwrap();
    fs::write(bench.path("out/pets.data"), "theirs").unwrap();
    let refused = bench.export(with_a_pet("c"), Format::Data, Overwrite::Refuse);
    assert!(matches!(refused, Err(ExportError::WouldOverwrite(files)) if files == ["pets.data"]));
    let backup = bench
        .export(with_a_pet("c"), Format::Data, Overwrite::AfterBackup)
        .unwrap()
        .backup
        .unwrap();
    assert_eq!(
        fs::read_to_string(backup.join("pets.data")).unwrap(),
        "theirs"
    );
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
    bench
        .export(changed, Format::Data, Overwrite::Refuse)
        .unwrap();
    assert_eq!(
        bench.read("out/settings.data")["rows"],
        json!([{ "id": "walks", "value": 5 }])
    );
    bench
        .export(json!({}), Format::Data, Overwrite::Refuse)
        .unwrap();
    assert!(!bench.path("out/settings.data").exists());
}

#[test]
fn one_json_file_holds_every_table_and_setting() {
    let bench = Bench::new();
    bench
        .export(
            json!({ "settings": [{ "id": "walks", "value": 5 }] }),
            Format::Json,
            Overwrite::Refuse,
        )
        .unwrap();
    let content = bench.read("out/content.json");
    let schema = bench.read("out/content.schema.json");
    assert_eq!(content["settings"], json!({ "mascot": "rex", "walks": 5 }));
    assert_eq!(
        schema["required"],
        json!(["version", "game", "pets", "homes", "settings"])
    );
    let pet = &schema["properties"]["pets"]["items"];
    assert_eq!(
        pet["required"],
        json!(
            content["pets"][0]
                .as_object()
                .unwrap()
                .keys()
                .collect::<Vec<_>>()
        )
    );
    assert_eq!(pet["properties"]["species"]["enum"], json!(["dog", "cat"]));
}

#[test]
fn an_export_with_pictures_is_a_fixed_point() {
    let bench = Bench::new();
    let document =
        fixture::with(json!({ "pets": [{ "id": "a", "photo": "art/a.png", "mine": 1 }] }));
    Store::create(&bench.path("project"), &document, None).unwrap();
    crate::table::store::atomic::write(&bench.path("project/art/a.png"), b"picture").unwrap();
    let first = bench
        .export_project("project", "game/assets/data")
        .unwrap()
        .files;
    assert!(bench.path("game/assets/art/a.png").is_file());
    let second = bench.export_project("game", "again").unwrap().files;
    for (first, second) in first.iter().zip(&second) {
        let first = bench.path("game/assets/data").join(first);
        assert_eq!(
            fs::read(first).unwrap(),
            fs::read(bench.path("again").join(second)).unwrap()
        );
    }
    assert_eq!((first.len(), second.len()), (5, 5));
}

#[test]
fn a_projects_own_tables_are_never_taken_for_an_export() {
    let bench = Bench::new();
    Store::create(&bench.path("project"), &fixture::document(), None).unwrap();
    assert!(matches!(
        bench.export_project("project", "project"),
        Err(ExportError::WouldOverwrite(_))
    ));
}

#[test]
fn sheets_take_drafts_and_errors_and_are_the_same_every_time() {
    let bench = Bench::new();
    let unfinished =
        json!({ "pets": [{ "id": "a", "age": "old", "draft": true }, { "id": "rex" }] });
    assert_eq!(
        bench
            .export(unfinished.clone(), Format::Csv, Overwrite::Refuse)
            .unwrap()
            .files,
        ["pets.csv", "homes.csv"]
    );
    assert!(
        fs::read_to_string(bench.path("out/pets.csv"))
            .unwrap()
            .contains("a,,dog,old,false,,,,,true\r\n")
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
    assert!(
        too_long
            .unwrap_err()
            .to_string()
            .contains("pets › a › name")
    );
}

const FOR_GAMES: [(Format, &str); 3] = [
    (Format::Jengine, "out/pets.data"),
    (Format::Data, "out/pets.data"),
    (Format::Json, "out/content.json"),
];

#[test]
fn notes_go_into_sheets_and_not_into_games() {
    let noted =
        json!({ "pets": [{ "id": "a", "notes": "PRIVATE", "tricks": [{ "notes": "PRIVATE" }] }] });
    for (format, file) in FOR_GAMES.into_iter().chain([(Format::Csv, "out/pets.csv")]) {
        let bench = Bench::new();
        bench
            .export(noted.clone(), format, Overwrite::Refuse)
            .unwrap();
        let text = fs::read_to_string(bench.path(file)).unwrap();
        assert_eq!(
            text.contains("PRIVATE"),
            format == Format::Csv,
            "{format:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_brings_nothing_from_outside_into_an_export() {
    let bench = Bench::new();
    let pets = ["link.png", "linked/secret.png", "table.png", "alias.png"]
        .map(|art| json!({ "id": art, "photo": art }));
    Store::create(
        &bench.path("project"),
        &fixture::with(json!({ "pets": pets })),
        None,
    )
    .unwrap();
    fs::write(bench.path("secret.png"), "secret").unwrap();
    fs::write(bench.path("project/own.png"), "picture").unwrap();
    for (target, link) in [
        ("../secret.png", "link.png"),
        ("..", "linked"),
        ("pets.data", "table.png"),
        ("own.png", "alias.png"),
    ] {
        std::os::unix::fs::symlink(target, bench.path("project").join(link)).unwrap();
    }
    let delivery = bench.export_project("project", "out").unwrap();
    assert_eq!(delivery.files[4..], ["alias.png"]);
    assert_eq!(delivery.left_out.len(), 3);
    let store = Store::open(&bench.path("project"), &[&SCHEMA]).unwrap();
    assert_eq!(
        Checker::new(store.surroundings())
            .check(store.saved())
            .problems()
            .len(),
        3
    );
}

#[test]
fn items_get_ids_that_lead_to_them_alone() {
    let tricks = json!([{ "name": "Sit" }, { "name": "sit" }, { "id": "own" }, { "name": "Roll Over" }, { "name": "7" }]);
    let pets = json!({ "pets": [{ "id": "a", "tricks": tricks, "best_trick": "Sit" }, { "id": "b", "tricks": tricks, "best_trick": "own" }] });
    for (format, best) in [(Format::Jengine, "sit_2"), (Format::Data, "Sit")] {
        let bench = Bench::new();
        bench
            .export(pets.clone(), format, Overwrite::Refuse)
            .unwrap();
        let rows = &bench.read("out/pets.data")["rows"];
        let ids: Vec<_> = rows[2]["tricks"]
            .as_array()
            .unwrap()
            .iter()
            .map(|trick| &trick["id"])
            .collect();
        assert_eq!(ids, ["sit_2", "sit", "own", "roll_over", "trick"]);
        assert_eq!(
            [&rows[2]["best_trick"], &rows[3]["best_trick"]],
            [best, "own"]
        );
    }
}

#[test]
fn a_jengine_export_keeps_the_games_file_names_and_opens_again() {
    let bench = Bench::new();
    Store::create(&bench.path("game/assets/data"), &fixture::document(), None).unwrap();
    fs::rename(
        bench.path("game/assets/data/pets.data"),
        bench.path("game/assets/data/zoo.v2.data"),
    )
    .unwrap();
    let files = bench
        .export_project_as(Format::Jengine, "game", "out")
        .unwrap()
        .files;
    assert_eq!(
        files,
        [
            "zoo.v2.data",
            "zoo.v2.dataschema",
            "homes.data",
            "homes.dataschema",
            MANIFEST
        ]
    );
    assert_eq!(
        bench
            .export_project_as(Format::Jengine, "out", "again")
            .unwrap()
            .files,
        files
    );
}

#[test]
fn a_sheet_has_every_column_or_is_refused() {
    let bench = Bench::new();
    let wide = |columns: usize| {
        let mut pet = json!({ "id": "a" });
        (0..columns).for_each(|column| pet[format!("own_{column}")] = json!(column));
        json!({ "pets": [pet] })
    };
    let refused = bench.export(wide(COLUMN_LIMIT), Format::Csv, Overwrite::Refuse);
    assert!(refused.unwrap_err().to_string().contains("1,000"));
    bench
        .export(wide(300), Format::Csv, Overwrite::Refuse)
        .unwrap();
    assert!(
        fs::read_to_string(bench.path("out/pets.csv"))
            .unwrap()
            .ends_with(",298,299\r\n")
    );
}

#[test]
fn an_export_past_the_size_limit_can_be_repeated() {
    let bench = Bench::new();
    let home = Home::at(bench.path("home"));
    for size in [crate::table::store::table_file::SIZE_LIMIT as usize + 1, 1] {
        Bundle::of("page.html", vec![b'x'; size])
            .deliver(&bench.path("out"), &home, Overwrite::Refuse)
            .unwrap();
    }
    assert_eq!(fs::read(bench.path("out/page.html")).unwrap(), b"x");
}

#[test]
fn a_failed_export_leaves_no_folder() {
    let bench = Bench::new();
    let mut bundle = Bundle::of("art/a.png", Vec::new());
    bundle.files.push(("x".repeat(300), Vec::new()));
    bundle.files.reverse();
    assert!(
        bundle
            .deliver(
                &bench.path("new/out"),
                &Home::at(bench.path("home")),
                Overwrite::Refuse
            )
            .is_err()
    );
    assert!(!bench.path("new").exists());
}

struct NoGame;

impl GameExports for NoGame {
    fn generated_text(&self, _: &Document) -> Vec<GeneratedText> {
        Vec::new()
    }

    fn string_table(&self, _: &Document) -> Vec<Value> {
        Vec::new()
    }

    fn files(&self, _: &Export) -> Result<Bundle, ExportError> {
        Ok(Bundle::of("print-and-play.html", Vec::new()))
    }
}
