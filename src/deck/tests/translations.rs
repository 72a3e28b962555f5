//! The game in other languages.

use serde_json::Value as Json;

use crate::deck::{DeckGame, translation};
use crate::engine::Seed;
use crate::game::session::{Script, Session, SessionOptions};
use crate::game::{FromTables, Setup};
use crate::rule_sets::kit::Tables;
use crate::table::sheet::{Sheet, delimited};
use crate::table::translations::TABLE;

fn key_of(tables: &Tables, source: &str) -> String {
    let mut rows = tables.0.named(TABLE).rows().iter();
    rows.find(|row| row.record().text("source") == source)
        .expect(source)
        .id()
        .to_string()
}

fn translate(mut tables: Tables, code: &str, texts: &[(&str, &str)]) -> Tables {
    for (source, translation) in texts {
        let key = key_of(&tables, source);
        tables = tables.row(TABLE, &key, &[(code, translation)]);
    }
    tables
}

/// Its name and its text.
fn card(tables: &Tables, code: &str, id: &str) -> String {
    let game =
        DeckGame::prepare_to_show(&tables.0, &tables.report(), &Setup::default(), Some(code))
            .unwrap();
    let face = game.face(game.card_named(id).unwrap());
    format!("{}: {}", face.name, face.plain_text())
}

/// Those of the row that has this key, or else of the table's rows whose key starts so.
fn problems(tables: &Tables, key: &str) -> Vec<String> {
    let mut all = tables.problems();
    all.retain(|problem| problem.contains(key));
    all
}

#[test]
fn one_phrase_serves_every_card_and_its_words_agree_with_the_numbers() {
    let tables = Tables::blank()
        .card("one", "draw 1; apply weak 2", &[])
        .card("three", "draw 3", &[])
        .card("five", "draw 5; gold 2", &[])
        .collected(&["ru"]);
    let texts = [
        ("Draw {1} cards.", "Возьмите {1} {1:карту|карты|карт}."),
        ("Apply {1} {2}.", "{2}: {1}."),
        ("Weak", "Слабость"),
        ("one", "Один"),
    ];
    let tables = translate(tables, "ru", &texts);
    assert_eq!(
        card(&tables, "ru", "one"),
        "Один: Возьмите 1 карту. Слабость: 2."
    );
    assert_eq!(card(&tables, "ru", "three"), "three: Возьмите 3 карты.");
    assert_eq!(
        card(&tables, "ru", "five"),
        "five: Возьмите 5 карт. Gain 2 gold."
    );
}

#[test]
fn a_translation_of_an_earlier_text_is_not_used_until_someone_has_looked_at_it() {
    let with_text = |tables: Tables, text| tables.row("cards", "jab", &[("text", text)]);
    let tables =
        with_text(Tables::blank().card("jab", "damage 3", &[]), "Hit for {d}.").collected(&["de"]);
    assert_eq!(
        problems(&tables, "jab.text"),
        ["missing-translation at translations › cards.jab.text › de"]
    );
    let tables = translate(tables, "de", &[("Hit for {d}.", "Triff für {d}.")]);
    assert_eq!(card(&tables, "de", "jab"), "jab: Triff für 3.");
    assert_eq!(problems(&tables, "jab.text"), [""; 0]);

    let changed = with_text(tables, "Strike for {d}.");
    for mut tables in [changed.clone(), changed.clone().collected(&[])] {
        assert_eq!(
            problems(&tables, "jab.text"),
            ["outdated-translation at translations › cards.jab.text › de"]
        );
        assert_eq!(card(&tables, "de", "jab"), "jab: Strike for 3.");
        let report = tables.report();
        let problem = report
            .problems()
            .iter()
            .find(|problem| problem.finding.code.name == "outdated-translation")
            .unwrap();
        let table = tables.0.id_of(TABLE);
        let at = tables.0[table].position(problem.row().unwrap()).unwrap();
        let fix = |row: &mut _| problem.finding.fixes[0].apply(&problem.finding.path, row);
        crate::table::Edit::update(&tables.0, table, at, fix).apply(&mut tables.0);
        assert_eq!(card(&tables, "de", "jab"), "jab: Triff für 3.");
    }
    let anew = translate(
        changed.collected(&[]),
        "de",
        &[("Strike for {d}.", "Schlag für {d}.")],
    );
    assert_eq!(card(&anew, "de", "jab"), "jab: Schlag für 3.");
    assert_eq!(problems(&anew, "jab.text"), [""; 0]);
}

#[test]
fn other_placeholders_and_too_few_forms_are_problems() {
    let tables = Tables::blank()
        .card("jab", "damage 3", &[("text", "Hit for {d}.")])
        .collected(&["ru"]);
    for faulty in [
        "Удар.",
        "Удар {d} {b}.",
        "Удар {d} {d:раз|раза}.",
        "Удар {d} {x:а|б|в}.",
    ] {
        let tables = translate(tables.clone(), "ru", &[("Hit for {d}.", faulty)]);
        assert_eq!(
            problems(&tables, "jab.text"),
            ["translation-placeholders at translations › cards.jab.text › ru"]
        );
        assert_eq!(card(&tables, "ru", "jab"), "jab: Hit for 3.");
    }
}

#[test]
fn collecting_loses_no_translation_and_a_new_text_is_reported_where_it_is_written() {
    let tables = Tables::blank().card(
        "jab",
        "damage 3",
        &[("name", "Jab"), ("text", "Hit for {d}.")],
    );
    let tables = translate(
        tables.collected(&["it"]),
        "it",
        &[("Jab", "Colpo"), ("Hit for {d}.", "Fa {d}.")],
    );
    let tables = tables.row("cards", "jab", &[("id", "poke"), ("text", "Poke for {d}.")]);
    assert_eq!(card(&tables, "it", "poke"), "Colpo: Poke for 3.");
    assert!(
        problems(&tables, "poke").contains(&"missing-translation at cards › poke › text".into())
    );
    let tables = tables.collected(&[]);
    assert_eq!(key_of(&tables, "Jab"), "cards.poke.name");
    assert_eq!(
        problems(&tables, "jab"),
        ["unused-row at translations › cards.jab.text › id"]
    );
    assert!(tables.clone().collected(&[]).0 == tables.0);
}

#[test]
fn translations_go_out_and_come_back_as_a_sheet() {
    let sent = Tables::blank().in_capitals("de").in_capitals("pt-BR");
    let sheet = String::from_utf8(delimited::write(&Sheet::of(sent.0.named(TABLE)))).unwrap();
    let rows = crate::table::sheet::Workbook::from_bytes(sheet.into())
        .unwrap()
        .sheet(TABLE)
        .unwrap();
    let mut import = crate::table::sheet::ProjectImport::into(&Tables::blank().0, false);
    import
        .add(sent.0.id_of(TABLE), &rows, &Default::default())
        .unwrap();
    let back = Tables(import.finish());
    assert_eq!(back.problems(), [""; 0]);
    assert_eq!(card(&back, "pt-BR", "strike"), "STRIKE: DEAL 6 DAMAGE.");
}

#[test]
fn jengines_string_table_has_finished_texts() {
    let tables = Tables::blank()
        .card("peek", "draw 1", &[("plus_effects", "draw 2")])
        .collected(&["de"]);
    let tables = translate(
        tables,
        "de",
        &[
            ("Draw {1} cards.", "Zieh {1} {1:Karte|Karten}."),
            ("English", "Deutsch"),
        ],
    );
    let rows: Vec<_> = translation::string_table(&tables.0)
        .iter()
        .map(ToString::to_string)
        .collect();
    for expected in [
        r#"{"id":"_name","en":"English","de":"Deutsch"}"#,
        r#"{"id":"cards.peek.text","en":"Draw {m} card.","de":"Zieh {m} Karte."}"#,
        r#"{"id":"cards.peek.plus_text","en":"Draw {m} cards.","de":"Zieh {m} Karten."}"#,
        r#"{"id":"cards.strike.name","en":"Strike","de":""}"#,
    ] {
        assert!(
            rows.iter()
                .any(|row| row.replace(": ", ":").replace(", \"", ",\"") == expected),
            "{expected} in {rows:?}"
        );
    }
}

fn untranslated(json: &Json, key: &str, found: &mut std::collections::BTreeSet<String>) {
    match json {
        Json::Array(items) => items.iter().for_each(|item| untranslated(item, key, found)),
        // A signal's name is for the game's code.
        Json::Object(_) if json["kind"] == "signal" => {}
        Json::Object(fields) => fields
            .iter()
            .for_each(|(key, value)| untranslated(value, key, found)),
        Json::String(text) if ["name", "text", "text_against", "prompt", "told"].contains(&key) => {
            found.extend(text.contains(char::is_lowercase).then(|| text.clone()));
        }
        _ => {}
    }
}

#[test]
fn all_that_a_run_shows_has_been_collected_and_the_language_changes_no_rule() {
    let spire = Tables::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/spire").as_ref());
    for tables in [Tables::of("advanced"), spire] {
        let tables = tables.in_capitals("de");
        let report = tables.report();
        let setup = Setup {
            hp: Some(3000),
            ..Setup::default()
        };
        let mut sessions = [None, Some("de".into())].map(|language| {
            let options = SessionOptions {
                language,
                ..SessionOptions::with_bot("random")
            };
            Session::<DeckGame>::start(&tables.0, &report, &setup, options, Seed::FIXED).unwrap()
        });
        let mut found = Default::default();
        for _ in 0..150 {
            sessions
                .iter_mut()
                .for_each(|session| session.send(r#"{"cmd":"auto","steps":5}"#));
            untranslated(&sessions[1].reply(), "", &mut found);
        }
        assert_eq!(Vec::from_iter(found), [""; 0]);
        assert_eq!(sessions[0].replay(), sessions[1].replay());
        assert_eq!(sessions[0].save(), sessions[1].save());
    }
}

#[test]
fn english_is_known_by_its_code_in_capitals_too() {
    let tables = Tables::of("blank");
    assert!(translation::dictionary(&tables.0, "EN").is_ok());
}
