//! What each release stored, in a folder of its own under `released`. Those files are never
//! changed: a later release must open them whole, and play them the same.

#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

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
        run(copy, "check . --deny-warnings");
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
