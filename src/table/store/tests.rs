use std::fs;

use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::table::fixture::{self, SCHEMA};
use crate::table::{Path as CellPath, Value};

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
        Edit::set(&document, *table, 0, &CellPath::field("name"), "Changed".into()).apply(&mut document);
    }
    document
}

#[test]
fn a_project_opens_from_its_folder_a_file_or_a_games_root() {
    let (root, folder) = project_in("game/assets/data");
    for path in [folder.clone(), folder.join("pets.data"), root.path().join("game"), folder.join("../data/.")]
    {
        let store = open(&path);
        assert!(*store.saved() == fixture::document() && store.surroundings().for_jengine, "{path:?}");
        assert_eq!(store.layout().art_root(), root.path().join("game/assets"));
    }
    for path in [root.path().to_owned(), folder.join("nothing")] {
        assert!(matches!(Store::open(&path, &[&SCHEMA]), Err(OpenError::NoProject(_))));
    }
}

#[test]
fn the_manifest_says_where_tables_are() {
    let (_root, folder) = project_in("game");
    fs::create_dir(folder.join("my")).unwrap();
    fs::rename(folder.join("pets.data"), folder.join("my/zoo.json")).unwrap();
    fs::write(folder.join(MANIFEST), r#"{ "version": 1, "tables": { "pets": "my/zoo" }, "later": 1 }"#)
        .unwrap();
    let mut store = open(&folder.join("my/zoo.json"));
    assert!(*store.saved() == fixture::document());
    store.update_manifest(|manifest| manifest.set_targets_jengine(true)).unwrap();
    assert!(open(&folder).surroundings().for_jengine);
    assert!(fs::read_to_string(folder.join(MANIFEST)).unwrap().contains("later"));
}

#[test]
fn a_broken_manifest_is_a_problem_and_is_left_alone() {
    let (_root, folder) = project_in("game");
    fs::write(folder.join(MANIFEST), "{ \"version\": 1, }").unwrap();
    let mut store = open(&folder);
    assert_eq!(store.surroundings().manifest.unwrap().position, Some((1, 15)));
    assert!(store.update_manifest(|manifest| manifest.set_targets_jengine(true)).is_err());
    assert_eq!(fs::read_to_string(folder.join(MANIFEST)).unwrap(), "{ \"version\": 1, }");
}

#[test]
fn a_save_changes_one_line_of_one_file() {
    let (root, folder) = project_in("game");
    fs::write(folder.join("homes.data"), "[]").unwrap();
    let before = fs::read_to_string(folder.join("pets.data")).unwrap();
    let mut store = open(&folder);
    store.save(&edited(&store, &[PETS]), &Home::at(root.path())).unwrap();
    assert_eq!(
        fs::read_to_string(folder.join("pets.data")).unwrap(),
        before.replace("\"Rex\"", "\"Changed\"")
    );
    assert_eq!(fs::read_to_string(folder.join("homes.data")).unwrap(), "[]");
}

#[test]
fn a_save_that_fails_at_the_second_table_can_be_tried_again() {
    let (root, folder) = project_in("game");
    let (mut store, home) = (open(&folder), Home::at(root.path()));
    let document = edited(&store, &[PETS, HOMES]);
    let writable = folder.join("homes.data").metadata().unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(folder.join("homes.data"), locked).unwrap();
    assert!(store.save(&document, &home).unwrap_err().to_string().contains("homes.data"));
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
    assert!(matches!(outcome, Err(SaveError::ChangedOnDisk(_))));
    assert_eq!(fs::read_to_string(folder.join("pets.data")).unwrap(), "[]");
}

#[test]
fn save_as_takes_pictures_other_tables_and_broken_files_along() {
    let (root, folder) = project_in("game");
    fs::create_dir(folder.join("art")).unwrap();
    for (name, text) in [("art/rex.png", "picture"), ("quests.data", "theirs"), ("homes.data", "{ oops")] {
        fs::write(folder.join(name), text).unwrap();
    }
    let store = open(&folder);
    let mut document = store.saved().clone();
    Edit::set(&document, PETS, 0, &CellPath::field("photo"), Value::from(json!("art/rex.png")))
        .apply(&mut document);
    let copy = root.path().join("copy");
    Store::create(&copy, &document, Some(&store)).unwrap();
    for name in ["art/rex.png", "quests.data", "homes.data"] {
        assert_eq!(fs::read(copy.join(name)).unwrap(), fs::read(folder.join(name)).unwrap());
    }
    assert!(matches!(Store::create(&copy, &document, None), Err(SaveError::Occupied { .. })));
}

#[test]
fn restoring_a_backup_leaves_alone_a_table_that_was_broken_then() {
    let (root, folder) = project_in("game");
    let (home, whole) = (Home::at(root.path().join("home")), open(&folder).saved().clone());
    std::fs::write(open(&folder).file(TableId(0)), "{").unwrap();
    let store = open(&folder);
    store.back_up_saved(&home).unwrap();
    assert!(!whole[TableId(0)].rows().is_empty() && store.backups(&home)[0].restored_over(&whole) == whole);
}
