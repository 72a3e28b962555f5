use std::fs;

use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::table::check::Checker;
use crate::table::fixture::{self, SCHEMA};
use crate::table::{Edit, Path as CellPath, Row, Value};

const PETS: TableId = TableId(0);
const HOMES: TableId = TableId(1);

fn project_in(place: &str) -> (TempDir, PathBuf) {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join(place);
    Store::create(&folder, &fixture::document(), None).unwrap();
    (root, folder)
}

fn open(path: &Path) -> Store {
    Store::open(path, &[&SCHEMA]).unwrap()
}

fn edited(store: &Store, tables: &[TableId]) -> Document {
    let mut document = store.saved().clone();
    for table in tables {
        Edit::set(
            &document,
            *table,
            0,
            &CellPath::field("name"),
            "Changed".into(),
        )
        .apply(&mut document);
    }
    document
}

#[test]
fn a_project_opens_from_its_folder_a_file_or_a_games_root() {
    let (root, folder) = project_in("game/assets/data");
    for path in [
        folder.clone(),
        folder.join("pets.data"),
        root.path().join("game"),
        folder.join("../data/."),
    ] {
        let store = open(&path);
        assert!(
            *store.saved() == fixture::document() && store.surroundings().for_jengine,
            "{path:?}"
        );
        assert_eq!(store.layout().art_root(), root.path().join("game/assets"));
    }
    for path in [root.path().to_owned(), folder.join("nothing")] {
        assert!(matches!(
            Store::open(&path, &[&SCHEMA]),
            Err(OpenError::NoProject(_))
        ));
    }
}

#[test]
fn the_manifest_says_where_tables_are() {
    let (_root, folder) = project_in("game");
    fs::create_dir(folder.join("my")).unwrap();
    fs::rename(folder.join("pets.data"), folder.join("my/zoo.json")).unwrap();
    fs::write(
        folder.join(MANIFEST),
        r#"{ "version": 1, "tables": { "pets": "my/zoo" }, "later": 1 }"#,
    )
    .unwrap();
    let mut store = open(&folder.join("my/zoo.json"));
    assert!(*store.saved() == fixture::document());
    store
        .update_manifest(|manifest| manifest.set_targets_jengine(true))
        .unwrap();
    assert!(open(&folder).surroundings().for_jengine);
    assert!(
        fs::read_to_string(folder.join(MANIFEST))
            .unwrap()
            .contains("later")
    );
}

#[test]
fn a_broken_manifest_stops_opening_from_any_path() {
    let (_root, folder) = project_in("game");
    fs::create_dir(folder.join("my")).unwrap();
    fs::rename(folder.join("pets.data"), folder.join("my/pets.data")).unwrap();
    for (text, cause) in [
        (r#"{"tables":{"pets":"my/pets"},}"#, "trailing comma"),
        (r#"{"version":2}"#, "get a newer one"),
        (r#"{"tables":{"pest":"my/pets"}}"#, "no table `pest`"),
        (r#"{"Tables":{"pets":"my/pets"}}"#, "did you mean `tables`"),
        (r#"{"tables":{"pets":"a","pets":"my/pets"}}"#, "twice"),
        (
            r#"{"tables":{"pets":"my/pets","homes":"my/pets"}}"#,
            "share one file",
        ),
    ] {
        fs::write(folder.join(MANIFEST), text).unwrap();
        for path in [folder.clone(), folder.join("my/pets.data")] {
            let Err(OpenError::Manifest(fault)) = Store::open(&path, &[&SCHEMA]) else {
                panic!("{text} opened")
            };
            assert!(fault.cause.contains(cause), "{fault}");
        }
    }
}

#[test]
fn a_manifest_that_breaks_or_moves_a_table_stops_a_project_that_is_open() {
    let (root, folder) = project_in("game");
    let mut store = open(&folder);
    for text in ["{,", r#"{"tables":{"pets":"my/pets"}}"#] {
        fs::write(folder.join(MANIFEST), text).unwrap();
        let error = store
            .save(&edited(&store, &[PETS]), &Home::at(root.path()))
            .unwrap_err();
        assert!(error.to_string().contains(MANIFEST));
        assert!(
            !fs::read_to_string(folder.join("pets.data"))
                .unwrap()
                .contains("Changed")
        );
    }
}

#[test]
fn writing_outside_the_project_or_without_a_backup_needs_consent() {
    let (root, folder) = project_in("game");
    let outside = root.path().join("theirs.data");
    fs::rename(folder.join("pets.data"), &outside).unwrap();
    fs::write(folder.join(MANIFEST), r#"{"tables":{"pets":"../theirs"}}"#).unwrap();
    fs::write(root.path().join("backups"), "in the way").unwrap();
    let mut store = open(&folder);
    let document = edited(&store, &[PETS]);
    let home = Home::at(root.path());
    for expected in [Risk::OutsideProject, Risk::NoBackup] {
        let outcome = store.save(&document, &home);
        assert!(
            matches!(outcome, Err(SaveError::NeedsConsent { risk, .. }) if risk == expected),
            "{outcome:?}"
        );
        assert!(!fs::read_to_string(&outside).unwrap().contains("Changed"));
        store.consent_to(expected);
    }
    store.save(&document, &home).unwrap();
    assert!(fs::read_to_string(&outside).unwrap().contains("Changed"));
}

fn with_pets(store: &Store, pets: impl IntoIterator<Item = Value>) -> Document {
    let mut document = store.saved().clone();
    let rows = pets
        .into_iter()
        .map(|pet| Row::new(document[PETS].schema, pet))
        .collect();
    Edit::insert(PETS, 0, rows).apply(&mut document);
    document
}

#[test]
fn writers_at_once_lose_no_row() {
    let (root, folder) = project_in("game");
    let home = Home::at(root.path());
    let stores: Vec<_> = (0..6).map(|_| open(&folder)).collect();
    std::thread::scope(|scope| {
        for (number, mut store) in stores.into_iter().enumerate() {
            let home = &home;
            scope.spawn(move || {
                // The second save must not take back what the first one merged in.
                for round in 0..2 {
                    let pet = json!({ "id": format!("pet_{number}_{round}") });
                    store.save(&with_pets(&store, [pet.into()]), home).unwrap();
                }
            });
        }
    });
    assert_eq!(open(&folder).saved()[PETS].rows().len(), 2 + 12);
}

#[test]
fn a_table_that_would_not_open_is_not_written() {
    let (root, folder) = project_in("game");
    let mut store = open(&folder);
    let deep = (0..70).fold(Value::Null, |inner, _| Value::List(vec![inner]));
    let huge = Value::from("x".repeat(table_file::SIZE_LIMIT as usize).as_str());
    for (pets, cause) in [
        (vec![Value::Null; table_file::ROW_LIMIT], "100,000"),
        (vec![deep], "64 levels"),
        (vec![huge], "64 MiB"),
    ] {
        let document = with_pets(&store, pets);
        let error = store.save(&document, &Home::at(root.path())).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(*open(&folder).saved() == fixture::document());
}

#[test]
fn a_save_keeps_line_endings_indentation_and_digits() {
    let (root, folder) = project_in("game");
    let file = folder.join("pets.data");
    let before = fs::read_to_string(&file)
        .unwrap()
        .replace("\"name\"", "\"guid\": 123456789012345678901234, \"name\"")
        .replace("  ", "\t")
        .replace('\n', "\r\n");
    fs::write(&file, &before).unwrap();
    let mut store = open(&folder);
    store
        .save(&edited(&store, &[PETS]), &Home::at(root.path()))
        .unwrap();
    assert_eq!(
        fs::read_to_string(file).unwrap(),
        before.replace("Rex", "Changed")
    );
    assert!(store.changes_on_disk().is_empty());
}

#[test]
fn a_file_that_jengine_would_skip_is_reported_until_it_is_saved() {
    let (root, folder) = project_in("game/assets/data");
    let file = folder.join("pets.data");
    let clean = fs::read_to_string(&file).unwrap();
    for bytes in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean
            .replace("\"version\": 1", "\"version\": \"1\"")
            .into_bytes(),
        clean.replace("  \"schema\": \"Pet\",\n", "").into_bytes(),
    ] {
        fs::write(&file, bytes).unwrap();
        let mut store = open(&folder);
        let report = Checker::new(store.surroundings()).check(store.saved());
        assert_eq!(
            *report.problems()[0].finding.code,
            codes::SKIPPED_BY_JENGINE
        );
        store
            .save(&store.saved().clone(), &Home::at(root.path()))
            .unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), clean);
        assert!(store.surroundings().skipped_by_jengine.is_empty());
    }
    fs::rename(&file, folder.join("pets.json")).unwrap();
    assert!(
        open(&folder).surroundings().skipped_by_jengine[0]
            .1
            .contains("rename it")
    );
}

#[test]
fn a_jengine_games_tables_are_found_by_their_schema_and_its_art_is_a_key() {
    let (root, folder) = project_in("game/assets/data");
    let pets = fixture::with(json!({ "pets": [{ "id": "a", "photo": "sword" }] }))[PETS].to_text();
    fs::remove_file(folder.join("pets.data")).unwrap();
    fs::write(folder.join("zoo_pets.data"), &pets).unwrap();
    fs::rename(folder.join("homes.data"), folder.join("zoo_homes.data")).unwrap();
    let store = open(&root.path().join("game"));
    assert_eq!(store.file(PETS), folder.join("zoo_pets.data"));
    assert_eq!(
        Checker::new(store.surroundings())
            .check(store.saved())
            .problems(),
        []
    );
    fs::write(folder.join("more_pets.data"), pets).unwrap();
    assert!(matches!(
        Store::open(&folder, &[&SCHEMA]),
        Err(OpenError::Manifest(_))
    ));
}

#[test]
fn outside_a_game_a_spare_copy_is_not_taken_for_a_deleted_table() {
    let (_root, folder) = project_in("game");
    fs::rename(folder.join("pets.data"), folder.join("pets_old.data")).unwrap();
    assert_eq!(open(&folder).file(PETS), folder.join("pets.data"));
}

#[test]
fn a_save_changes_one_line_of_one_file() {
    let (root, folder) = project_in("game");
    fs::write(folder.join("homes.data"), "[]").unwrap();
    let before = fs::read_to_string(folder.join("pets.data")).unwrap();
    let mut store = open(&folder);
    store
        .save(&edited(&store, &[PETS]), &Home::at(root.path()))
        .unwrap();
    assert_eq!(
        fs::read_to_string(folder.join("pets.data")).unwrap(),
        before.replace("\"Rex\"", "\"Changed\"")
    );
    assert_eq!(fs::read_to_string(folder.join("homes.data")).unwrap(), "[]");
}

#[test]
fn a_save_that_fails_at_the_second_table_can_be_tried_again() {
    let (root, folder) = project_in("game");
    let mut store = open(&folder);
    let home = Home::at(root.path());
    let document = edited(&store, &[PETS, HOMES]);
    let writable = folder.join("homes.data").metadata().unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(folder.join("homes.data"), locked).unwrap();
    assert!(
        store
            .save(&document, &home)
            .unwrap_err()
            .to_string()
            .contains("homes.data")
    );
    assert!(*open(&folder).saved() == fixture::document());
    fs::set_permissions(folder.join("homes.data"), writable).unwrap();
    store.save(&document, &home).unwrap();
    assert!(*open(&folder).saved() == document && *store.saved() == document);
}

#[test]
fn a_save_does_not_write_over_someone_elses() {
    let (root, folder) = project_in("game");
    let mut store = open(&folder);
    fs::write(folder.join("pets.data"), "[]").unwrap();
    let outcome = store.save(&edited(&store, &[PETS]), &Home::at(root.path()));
    assert!(matches!(outcome, Err(SaveError::Conflict { .. })));
    assert_eq!(fs::read_to_string(folder.join("pets.data")).unwrap(), "[]");
}

#[test]
fn save_as_takes_pictures_other_tables_and_broken_files_along() {
    let (root, folder) = project_in("game");
    fs::create_dir(folder.join("art")).unwrap();
    for (name, text) in [
        ("art/rex.png", "picture"),
        ("quests.data", "theirs"),
        ("homes.data", "{ oops"),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let store = open(&folder);
    let mut document = store.saved().clone();
    Edit::set(
        &document,
        PETS,
        0,
        &CellPath::field("photo"),
        Value::from(json!("art/rex.png")),
    )
    .apply(&mut document);
    let copy = root.path().join("copy");
    Store::create(&copy, &document, Some(&store)).unwrap();
    for name in ["art/rex.png", "quests.data", "homes.data"] {
        assert_eq!(
            fs::read(copy.join(name)).unwrap(),
            fs::read(folder.join(name)).unwrap()
        );
    }
    assert!(matches!(
        Store::create(&copy, &document, None),
        Err(SaveError::Occupied { .. })
    ));
}

#[test]
fn restoring_a_backup_leaves_alone_a_table_that_was_broken_then() {
    let (root, folder) = project_in("game");
    let home = Home::at(root.path().join("home"));
    let whole = open(&folder).saved().clone();
    std::fs::write(open(&folder).file(TableId(0)), "{").unwrap();
    let store = open(&folder);
    store.back_up_saved(&home).unwrap();
    assert!(
        !whole[TableId(0)].rows().is_empty()
            && store.backups(&home)[0].restored_over(&whole) == whole
    );
}
