//! Legal actions, saved games, and replays from other rules.

use serde_json::{Value as Json, json};

use super::kit::{Tables, words};
use crate::deck::DeckGame;
use crate::engine::Seed;
use crate::game::Setup;
use crate::game::replay::{Replay, ReplayResult};
use crate::game::session::{Script, Session, SessionOptions};

fn session(tables: &Tables, setup: &Setup, seed: u64) -> Session<DeckGame> {
    Session::start(
        &tables.0,
        &tables.report(),
        setup,
        SessionOptions::with_bot("random"),
        Seed::given_or_fresh(seed),
    )
    .unwrap()
}

fn send(session: &mut impl Script, command: Json) -> Json {
    session.send(&command.to_string());
    session.reply()
}

fn state(session: &impl Script) -> Json {
    let mut state = session.reply()["state"].take();
    state["version"].take();
    state["error"].take();
    state
}

/// Takes the first legal action so many times.
fn go_on(session: &mut impl Script, actions: usize) {
    for _ in 0..actions {
        let Some(command) = session.legal().into_iter().next() else {
            return;
        };
        assert_eq!(send(session, json!(command))["state"]["error"], "");
    }
}

fn choosing() -> (Tables, Session<DeckGame>) {
    let tables = Tables::blank().card(
        "sift",
        "damage 1; move_cards [hand choose 2] >exhaust; damage 2",
        &[],
    );
    let setup = Setup {
        encounter: Some("rat_pair".into()),
        deck: Some(words("sift strike defend bash")),
        stacked: true,
        ..Setup::default()
    };
    let mut game = session(&tables, &setup, 1);
    go_on(&mut game, 2);
    assert_eq!(game.legal().len(), 2);
    (tables, game)
}

#[test]
fn a_save_goes_on_exactly_from_any_point_of_a_run() {
    let tables = Tables::of("advanced");
    let mut original = session(&tables, &Setup::default(), 3);
    let mut other = session(&tables, &Setup::default(), 99);
    while !original.legal().is_empty() {
        let save = send(&mut original, json!({ "cmd": "save" }))["save"].take();
        send(&mut other, json!({ "cmd": "load", "save": save }));
        go_on(&mut original, 7);
        go_on(&mut other, 7);
        assert_eq!(state(&other), state(&original));
    }
    assert_eq!(
        send(&mut original, json!({ "cmd": "legal" }))["legal"],
        json!([])
    );
}

#[test]
fn a_save_in_mid_choice_outlives_new_rows_and_new_numbers() {
    let (tables, mut original) = choosing();
    let edited = tables
        .import("cards", "id\teffects\nfirst\tblock 1")
        .with("cards bash: effects=damage 30");
    let mut rows = edited.0.named("cards").rows().to_vec();
    rows.reverse();
    let mut edited = edited;
    crate::table::Edit::rearrange(&edited.0, edited.0.id_of("cards"), rows).apply(&mut edited.0);
    let mut loaded = session(&edited, &Setup::default(), 5);
    loaded.load(original.save().unwrap()).unwrap();
    assert_eq!(loaded.legal(), original.legal());
    go_on(&mut original, 1);
    go_on(&mut loaded, 1);
    assert_eq!(
        state(&loaded)["combat"]["enemies"],
        state(&original)["combat"]["enemies"]
    );
    assert_eq!(state(&loaded)["combat"]["hand"][0]["id"], "bash");
}

#[test]
fn a_save_that_needs_a_missing_row_names_it_and_changes_nothing() {
    let save = choosing().1.save().unwrap();
    let mut game = session(&Tables::blank(), &Setup::default(), 5);
    let before = state(&game);
    let reply = send(&mut game, json!({ "cmd": "load", "save": save }));
    assert!(
        reply["state"]["error"].as_str().unwrap().contains("sift"),
        "{reply}"
    );
    assert_eq!(state(&game), before);
}

fn pointers(json: &Json, path: &str, found: &mut Vec<String>) {
    found.push(path.into());
    match json {
        Json::Array(items) => {
            for (at, item) in items.iter().enumerate().take(2) {
                pointers(item, &format!("{path}/{at}"), found);
            }
        }
        Json::Object(fields) => {
            for (key, value) in fields {
                pointers(value, &format!("{path}/{key}"), found);
            }
        }
        _ => {}
    }
}

#[test]
fn a_damaged_save_is_refused_or_plays_on() {
    let mut in_a_run = session(&Tables::blank(), &Setup::default(), 2);
    go_on(&mut in_a_run, 3);
    let mut refused = 0;
    for mut game in [choosing().1, in_a_run] {
        let save = game.save().unwrap();
        let mut places = Vec::new();
        pointers(&save["state"], "/state", &mut places);
        for place in places {
            for junk in [
                json!(null),
                json!(0),
                json!(-1),
                json!(200),
                json!(4_294_967_295_u32),
                json!([]),
            ] {
                let mut damaged = save.clone();
                *damaged.pointer_mut(&place).unwrap() = junk;
                let before = state(&game);
                if game.load(damaged).is_err() {
                    assert_eq!(state(&game), before, "{place}");
                    refused += 1;
                } else {
                    go_on(&mut game, 5);
                }
            }
        }
    }
    assert!(refused > 500);
}

#[test]
fn a_replay_from_other_rules_plays_as_far_as_it_can_and_says_so() {
    let (tables, game) = choosing();
    let mut stored = json!(game.replay());
    let result = |stored: &Json| {
        let replay: Replay = serde_json::from_value(stored.clone()).unwrap();
        ReplayResult::of::<DeckGame>(&replay, &tables.0, &tables.report()).unwrap()
    };
    assert!(result(&stored).same_rules);
    stored.as_object_mut().unwrap().remove("rules");
    stored["actions"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "cmd": "end_turn" }));
    let older = result(&stored);
    assert_eq!(
        (
            older.same_rules,
            older.played,
            older.actions,
            older.differs()
        ),
        (false, 2, 3, true)
    );
}
