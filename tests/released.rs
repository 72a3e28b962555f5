//! What each release stored, in a folder of its own under `released`. Those files are never
//! changed: a later release must open them whole, and play them the same.

#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use deckbench::internals::ExportedGame;
use serde_json::{Value, json};

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
        .collect()
}

/// Each in a copy, with the folder that it came from.
fn each_project(test: impl Fn(&Path, &Path)) {
    let releases = folders_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"));
    let projects: Vec<_> = releases
        .iter()
        .flat_map(|release| folders_in(release))
        .collect();
    assert!(projects.len() >= 3);
    for project in projects {
        let copy = tempfile::tempdir().unwrap();
        for file in fs::read_dir(&project).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
        }
        test(copy.path(), &project);
    }
}

fn run(folder: &Path, arguments: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_deckbench"));
    command
        .current_dir(folder)
        .env("DECKBENCH_HOME", folder.join("home"))
        .args(arguments.split(' '));
    serde_json::from_slice(&command.assert().success().get_output().stdout).unwrap_or_default()
}

fn read(file: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

/// A later release may add fields, and word a text that was left blank.
fn assert_kept(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(_)) => {
            then.iter()
                .for_each(|(key, then)| assert_kept(then, &now[key], &format!("{place}.{key}")));
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            then.iter()
                .zip(now)
                .zip(0..)
                .for_each(|((then, now), at)| assert_kept(then, now, &format!("{place}[{at}]")));
        }
        _ if then == "" && place.ends_with("text") => {}
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[test]
fn projects_open_whole_and_pass_their_scenarios() {
    each_project(|copy, origin| {
        // A later release may have more texts to translate, and a draft is unfinished on purpose.
        for problem in run(copy, "check . --json")["problems"].as_array().unwrap() {
            let is_expected = problem["code"] == "missing-translation" || problem["draft"] == true;
            assert!(is_expected, "{problem}");
        }
        run(copy, "export . --out out --format json");
        assert_kept(
            &read(copy.join("exported.expected")),
            &read(copy.join("out/content.json")),
            &origin.to_string_lossy(),
        );
        assert_eq!(run(copy, "test . --json")["passed"], 1);
    });
}

#[test]
fn replays_play_the_same() {
    each_project(|copy, origin| {
        assert_kept(
            &read(copy.join("replayed.expected")),
            &run(copy, "replay . game.replay --json"),
            &origin.to_string_lossy(),
        );
    });
}

#[test]
fn standings_are_resumed_and_players_brought_in() {
    each_project(|copy, origin| {
        if copy.join("season.standings").exists() {
            let stored = read(copy.join("season.standings"));
            let place = origin.to_string_lossy();
            assert_kept(
                &stored,
                &run(
                    copy,
                    "ladder . --standings season.standings --rounds 0 --json",
                ),
                &place,
            );
            let later = run(
                copy,
                "ladder . --standings season.standings --rounds 1 --json",
            );
            assert!(later["round"].as_u64() > stored["round"].as_u64());
            let entered = run(copy, "ladder . --bring guest.player --rounds 0 --json");
            assert_eq!(
                entered["players"][2]["templates"],
                read(copy.join("guest.player"))["player"]["templates"]
            );
        }
    });
}

/// Each project that was stored with a save and with a tester's runs.
fn each_shipped_project(test: impl Fn(&Path, &str)) {
    let count = std::cell::Cell::new(0);
    each_project(|copy, origin| {
        if copy.join("game.save").exists() {
            count.set(count.get() + 1);
            test(copy, &origin.to_string_lossy());
        }
    });
    assert!(count.get() > 0);
}

/// Sends a command that must be accepted, and returns the state.
fn accept(game: &mut ExportedGame, command: &Value) -> Value {
    let reply = game.send(command.to_string().as_bytes());
    let state = serde_json::from_str::<Value>(&reply).unwrap()["state"].take();
    assert_eq!(state["load_error"], "");
    assert_eq!(state["error"], "", "{command}");
    state
}

/// `exported.expected` is the `content.json` of its release.
fn open_export(copy: &Path, setup: &Value) -> ExportedGame {
    let content = fs::read(copy.join("exported.expected")).unwrap();
    ExportedGame::open(&content, setup.to_string().as_bytes())
}

#[test]
fn an_export_plays_in_the_runtime_and_speaks_its_language() {
    each_shipped_project(|copy, _| {
        let replay = read(copy.join("game.replay"));
        let level = &replay["setup"]["level"];
        let setup = json!({ "seed": replay["seed"], "level": level, "language": "de" });
        assert!(open_export(copy, &setup).reply().contains("Schlag"));
        let mut game = open_export(copy, &json!({ "seed": replay["seed"], "level": level }));
        let mut state = Value::Null;
        for action in replay["actions"].as_array().unwrap() {
            state = accept(&mut game, action);
        }
        let expected = &read(copy.join("replayed.expected"))["state"];
        for field in ["phase", "floor", "hp", "gold"] {
            assert_eq!(state[field], expected[field], "{field}");
        }
    });
}

#[test]
fn a_save_goes_on_where_it_was() {
    each_shipped_project(|copy, place| {
        let mut game = open_export(copy, &json!({ "seed": 1, "bot": "random" }));
        let save = read(copy.join("game.save"));
        let state = accept(&mut game, &json!({ "cmd": "load", "save": save }));
        assert_kept(&read(copy.join("loaded.expected")), &state, place);
        assert!(state["choice"].is_object(), "it was saved in mid-choice");
        accept(&mut game, &json!({ "cmd": "auto", "steps": 20 }));
    });
}

#[test]
fn a_testers_runs_are_counted() {
    each_shipped_project(|copy, place| {
        assert_kept(
            &read(copy.join("testers.expected")),
            &run(copy, "testers . kim.runs --bot random --games 1 --json"),
            place,
        );
    });
}
