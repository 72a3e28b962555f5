//! An export, played as the runtime plays it.

use super::*;
use crate::rule_sets::exported::ExportedGame;

fn content_bytes(document: &Document) -> Vec<u8> {
    fs::read(exported(document, Format::Json).path().join("content.json")).unwrap()
}

fn json_of(reply: &str) -> Json {
    serde_json::from_str(reply).unwrap()
}

fn play_both(project: &Project, language: Option<&str>) {
    let content = content_bytes(project.document());
    let is_deck = project.document().schema.game == "deck";
    let setup = Setup {
        hp: is_deck.then_some(400),
        ..Setup::default()
    };
    let opening = json!({ "seed": 5, "hp": setup.hp, "language": language });
    let options = SessionOptions {
        language: language.map(String::from),
        ..SessionOptions::default()
    };
    let mut ours = project.play_with(&setup, 5, options).unwrap();
    let mut theirs = ExportedGame::open(&content, opening.to_string().as_bytes());
    assert_eq!(theirs.reply(), ours.reply());
    let mut luck = Seed::FIXED.stream(0, 0);
    for step in 0..400 {
        let Some(command) = luck.pick(ours.legal().into_iter()) else {
            break;
        };
        assert_eq!(theirs.send(command.as_bytes()), ours.send(&command));
        if is_deck && step % 40 == 7 {
            let save = ours.send(r#"{"cmd":"save"}"#);
            assert_eq!(theirs.send(br#"{"cmd":"save"}"#), save);
            let load = json!({ "cmd": "load", "save": json_of(&save)["save"] }).to_string();
            assert_eq!(theirs.send(load.as_bytes()), ours.send(&load));
        }
    }
}

#[test]
fn an_export_gives_the_replies_that_its_project_gives() {
    for template in TEMPLATES {
        let folder = tempfile::tempdir().unwrap();
        play_both(
            &Project::create(folder.path(), template.name).unwrap(),
            None,
        );
    }
    play_both(
        &Project::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/spire")).unwrap(),
        None,
    );
}

#[test]
fn an_export_speaks_a_language_as_its_project_does() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::of("advanced").in_capitals("de");
    let project = Project::checked(Store::create(folder.path(), &tables.0, None).unwrap());
    play_both(&project, Some("de"));
}

#[test]
fn whatever_is_wrong_with_the_content_or_the_set_up_is_a_load_error() {
    let content = content_bytes(&Tables::of("blank").0);
    let text = String::from_utf8(content.clone()).unwrap();
    let exploded = text.replace("\"damage\"", "\"explode\"");
    let later = text.replacen("\"version\": 1", "\"version\": 2", 1);
    let cases: [(&[u8], &str, &str); 10] = [
        (b"", "", "content.json, line 1, column 1: the file is empty"),
        (b"[]", "", "has no `game`"),
        (b"{\xff", "", "column 2: these bytes are not UTF-8"),
        (br#"{"game":"deck","cards":3}"#, "", "`cards` cannot be"),
        (exploded.as_bytes(), "", "cards › strike › effects[0].op"),
        (later.as_bytes(), "", "get a newer one"),
        (&content, r#"{"sead":3}"#, "did you mean `seed`?"),
        (&content, r#"{"seed":-3}"#, "`seed`: invalid value"),
        (&content, r#"{"language":"de"}"#, "no language `de`"),
        (&content, r#"{"encounter":"none"}"#, "no encounter `none`"),
    ];
    for (content, setup, cause) in cases {
        let reply =
            json_of(&ExportedGame::open(content, setup.as_bytes()).send(br#"{"cmd":"legal"}"#));
        let error = reply["state"]["load_error"].as_str().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn cheats_are_off_unless_the_set_up_asks() {
    let content = content_bytes(&Tables::of("blank").0);
    let gold_after_cheating = |setup: &str| {
        let reply = ExportedGame::open(&content, setup.as_bytes())
            .send(br#"{"cmd":"cheat","kind":"gold","amount":777}"#);
        json_of(&reply)["state"]["gold"] == 777
    };
    assert_eq!(
        ["", r#"{"cheats":true}"#].map(gold_after_cheating),
        [false, true]
    );
}

#[test]
fn a_card_in_the_hand_has_its_text_against_each_enemy() {
    let content = content_bytes(&Tables::of("blank").0);
    let setup = br#"{"cheats":true,"encounter":"rat_pair","deck":["strike"]}"#;
    let cheat = br#"{"cmd":"cheat","kind":"status","status":"vulnerable","amount":1,"target":1}"#;
    let combat = &json_of(&ExportedGame::open(&content, setup).send(cheat))["state"]["combat"];
    assert_eq!(
        combat["hand"][0]["text_against"],
        json!(["Deal 6 damage.", "Deal 9 damage."])
    );
    assert_eq!(
        combat["enemies"][1]["status_details"][0]["name"],
        "Vulnerable"
    );
}
