use serde_json::json;

use super::*;
use crate::table::{Edit, TableId, fixture};

fn found(more: serde_json::Value) -> Vec<String> {
    let report = fixture::check(&fixture::with(more));
    report
        .problems()
        .iter()
        .map(|problem| format!("{} {}", problem.finding.code.name, problem.location()))
        .collect()
}

#[test]
fn a_clean_document_has_no_problems() {
    assert_eq!(found(json!({})), [""; 0]);
    assert_eq!(
        found(
            json!({ "pets": [{ "id": "a", "age": "3", "species": " DOG", "tame": null, "mine": 1 }] })
        ),
        [""; 0]
    );
}

#[test]
fn each_mistake_has_its_code_and_path() {
    for (row, expected) in [
        (
            json!({ "id": "a", "age": "old" }),
            "wrong-type pets › a › age",
        ),
        (
            json!({ "id": "a", "age": 1.5 }),
            "wrong-type pets › a › age",
        ),
        (
            json!({ "id": "a", "age": 1_000_001 }),
            "out-of-range pets › a › age",
        ),
        (
            json!({ "id": "a", "name": 7 }),
            "wrong-type pets › a › name",
        ),
        (
            json!({ "id": "a", "species": "fox" }),
            "unknown-keyword pets › a › species",
        ),
        (
            json!({ "id": "a", "tricks": [{ "treats": -1 }] }),
            "out-of-range pets › a › tricks[0].treats",
        ),
        (
            json!({ "id": "a", "tricks": [3] }),
            "wrong-type pets › a › tricks[0]",
        ),
        (
            json!({ "id": "a", "tricks": "[{" }),
            "wrong-type pets › a › tricks",
        ),
        (
            json!({ "id": "a", "tricks": [{ "name": "sleep", "treats": 2 }] }),
            "ignored-field pets › a › tricks[0].treats",
        ),
        (
            json!({ "id": "a", "best_trick": "sit" }),
            "missing-reference pets › a › best_trick",
        ),
        (
            json!({ "id": "a", "speceis": "cat" }),
            "misspelt-field pets › a › speceis",
        ),
        (
            json!({ "id": "a", "name": "#REF!" }),
            "failed-formula pets › a › name",
        ),
        (
            json!({ "id": "a", "mine": "#N/A" }),
            "failed-formula pets › a › mine",
        ),
        (
            json!({ "id": "a", "photo": "../a.png" }),
            "missing-picture pets › a › photo",
        ),
        (json!({ "id": "rex" }), "duplicate-id pets › rex › id"),
        (
            json!({ "name": "Nobody" }),
            "missing-value pets › (no id) › id",
        ),
        (json!("rex"), "wrong-type pets › (no id)"),
    ] {
        assert_eq!(found(json!({ "pets": [row] })), [expected]);
    }
}

#[test]
fn every_fix_mends_its_problem() {
    let mut document = fixture::with(json!({
        "pets": [{ "id": "a", "species": "dgo", "Age": 3, "name": 7, "tricks": [{ "name": "sleep", "treats": 2 }],
                   "best_trick": "slep" }],
        "homes": [{ "id": "flat", "pets": [{ "table": "t", "id": "tmo" }, null] }],
        "settings": [{ "id": "wakls", "value": 2 }],
    }));
    let mut fixed = 0;
    while let Some(problem) = fixture::check(&document).problems().first().cloned() {
        let table = document.id_of(problem.table);
        let at = document[table].position(problem.row().unwrap()).unwrap();
        let Finding { fixes, path, .. } = &*problem.finding;

        let edit = Edit::update(&document, table, at, |row| fixes[0].apply(path, row));
        assert!(!edit.is_empty(), "{problem}");
        edit.apply(&mut document);
        fixed += 1;
    }
    assert_eq!(fixed, 8);
}

#[test]
fn a_draft_blocks_nothing_until_a_live_row_needs_it() {
    let draft =
        json!([{ "id": "pup", "draft": true, "age": "young" }, { "id": "rex", "draft": true }]);
    let alone = fixture::check(&fixture::with(json!({ "pets": draft })));
    assert_eq!(
        Tally::of(alone.problems()),
        Tally {
            errors: 0,
            warnings: 2
        }
    );
    let needed = found(json!({ "pets": draft, "homes": [{ "id": "flat", "pets": ["pup"] }] }));
    assert!(
        needed.contains(&"draft-reference homes › flat › pets[0]".into()),
        "{needed:?}"
    );
}

#[test]
fn a_default_setting_needs_its_row() {
    let mut document = fixture::document();
    Edit::set(&document, TableId(0), 0, &Path::field("id"), "max".into()).apply(&mut document);
    let report = fixture::check(&document);
    let starter = report
        .problems()
        .iter()
        .find(|problem| *problem.finding.code == codes::MISSING_STARTER)
        .unwrap();
    assert!(
        starter.finding.message.contains("`rex`") && starter.finding.message.contains("mascot")
    );
}

#[test]
fn changed_settings_matter_only_to_jengine() {
    let document = fixture::with(
        json!({ "settings": [{ "id": "walks", "value": 5 }, { "id": "mascot", "value": "rex" }] }),
    );
    assert_eq!(fixture::check(&document).problems(), []);
    let report = Checker::new(CheckContext {
        for_jengine: true,
        ..Default::default()
    })
    .check(&document);
    assert_eq!(
        report.errors().map(Problem::location).collect::<Vec<_>>(),
        ["settings › walks › value"]
    );
}

#[test]
fn a_pictures_letter_case_is_corrected() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("Art")).unwrap();
    std::fs::write(folder.path().join("Art/rex.png"), "").unwrap();
    let document = fixture::with(
        json!({ "pets": [{ "id": "a", "photo": "art/Rex.png" }, { "id": "b", "photo": "Art/rex.png" }] }),
    );
    let report = Checker::new(CheckContext {
        art_root: Some(folder.path().into()),
        ..Default::default()
    })
    .check(&document);
    let fixes: Vec<_> = report
        .problems()
        .iter()
        .map(|problem| problem.finding.fixes.first().cloned())
        .collect();
    assert_eq!(fixes, [Some(Fix::Set("Art/rex.png".into()))]);
}

#[test]
fn suggestions_follow_the_ids() {
    let mut document = fixture::with(json!({ "homes": [{ "id": "flat", "pets": ["fidoo"] }] }));
    let mut checker = Checker::default();
    assert!(matches!(
        checker.check(&document).problems()[0].finding.fixes[..],
        [Fix::Create { .. }]
    ));
    let fido = Row::new(document[TableId(0)].schema, json!({ "id": "fido" }).into());
    Edit::insert(TableId(0), 0, vec![fido]).apply(&mut document);
    assert_eq!(
        checker.check(&document).problems()[0].finding.fixes[0],
        Fix::Set("fido".into())
    );
}
