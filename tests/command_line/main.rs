//! The real binary, as scripts use it.

#![cfg(test)]

mod import;
mod lab;
mod manual;
mod shell;
mod shipping;

use std::fs;

use serde_json::{Value, json};

use crate::shell::{Shell, card};

#[test]
fn new_refuses_a_folder_that_has_tables() {
    let shell = Shell::new();
    assert!(
        shell
            .run("new game", 1)
            .err
            .contains("already holds cards.data")
    );
    shell.run("new other --template nothing", 2);
    shell.run("new other", 0);
    assert_eq!(
        shell.run("check other --deny-warnings", 0).out,
        "Found no problems.\n"
    );
}

#[test]
fn check_says_where_and_its_status_says_how_bad() {
    let shell = Shell::new();
    assert!(
        shell
            .run("check nowhere", 2)
            .err
            .contains("no project at nowhere")
    );
    shell.replace("game/cards.data", "\"exhaust\"", "\"exhuast\"");
    shell.run("check game", 0);
    assert!(
        shell
            .run("check game --deny-warnings", 1)
            .out
            .contains("warning[misspelt-field] cards › strike › exhuast")
    );
    shell.replace("game/encounters.data", "\"rat\"", "\"rta\"");
    shell.replace("game/relics.data", "\"rows\"", "rows");
    let problems = shell.run("check game --json", 1).json()["problems"].clone();
    assert_eq!(
        (
            &problems[1]["code"],
            &problems[1]["line"],
            &problems[1]["column"]
        ),
        (&json!("syntax"), &json!(4), &json!(3))
    );
    let expected = json!({ "severity": "error", "code": "missing-reference", "table": "encounters", "row": "stray_rat",
        "path": "enemies[0]", "message": "no enemy `rta`; did you mean `rat`?" });
    assert_eq!(problems[2], expected);
}

#[test]
fn export_replaces_other_work_only_with_force() {
    let shell = Shell::new();
    shell.run("export game --out out --format json", 0);
    fs::write(shell.path("out/content.json"), "theirs").unwrap();
    assert!(
        shell
            .run("export game --out out --format json", 1)
            .err
            .contains("--force")
    );
    assert!(
        shell
            .run("export game --out out --format json --force", 0)
            .out
            .contains("replaced are in")
    );
    shell.replace("game/cards.data", "\"cost\": 1", "\"cost\": -4");
    assert!(
        shell
            .run("export game --out fresh", 1)
            .err
            .contains("cards › strike › cost")
            && !shell.path("fresh").exists()
    );
}

#[test]
fn play_answers_every_line_whatever_is_in_it() {
    let shell = Shell::new();
    let input = [
        &b"{\"cmd\":\"play\",\"uid\":1}\r\n\xff\xfe\n\n"[..],
        &vec![b'['; 3 << 20],
        b"\n{\"cmd\":\"new_run\",\"seed\":3}",
    ]
    .concat();
    let replies = shell
        .feed(
            "play game --encounter stray_rat --deck bash+ --relics= --hp 9 --stacked",
            &input,
            0,
        )
        .lines();
    let errors: Vec<_> = replies
        .iter()
        .map(|reply| reply["state"]["error"] != "")
        .collect();
    assert_eq!(errors, [false, false, true, true, true, false]);
    assert_eq!(
        replies[1]["events"][1],
        json!({ "kind": "damage", "from": "player", "to": 0, "amount": 10, "blocked": 0 })
    );
    assert_eq!(
        (
            &replies[0]["state"]["hp"],
            &replies[5]["state"]["phase"],
            &replies[5]["state"]["seed"]
        ),
        (&json!(9), &json!("map"), &json!(3))
    );
}

#[test]
fn play_tells_bad_content_from_bad_usage() {
    let shell = Shell::new();
    assert!(
        shell
            .run("play game --encounter stray_rta", 2)
            .err
            .contains("did you mean `stray_rat`")
    );
    shell.run("play game --hp 80 --max-hp 70", 2);
    shell.replace("game/encounters.data", "\"rat\"", "\"nobody\"");
    let state = &shell.run("play game", 1).lines()[0]["state"];
    assert!(
        state["phase"] == "loading" && state["load_error"].as_str().unwrap().contains("nobody")
    );
}

#[test]
fn a_recorded_game_replays_and_says_where_an_edit_stops_it() {
    let shell = Shell::new();
    shell.feed(
        "play game --encounter rat_pair --stacked --seed 4 --record won.replay",
        br#"{"cmd":"auto","steps":999}"#,
        0,
    );
    let verdict = shell.run("replay game won.replay --json", 0).json();
    assert_eq!(
        (&verdict["same_content"], &verdict["outcome"]),
        (&json!(true), &json!("win"))
    );
    shell.replace("game/cards.data", "\"cost\": 1", "\"cost\": 3");
    let said = shell.run("replay game won.replay", 1).out;
    assert!(
        said.contains("different content")
            && said.contains("Action 2, ")
            && said.contains("Strike costs 3 energy"),
        "{said}"
    );
    assert!(
        shell
            .feed("play game --record game/cards.data", b"", 1)
            .err
            .contains("not a replay")
    );
}
#[test]
fn the_lab_compares_ranks_tunes_and_writes_reports() {
    let shell = Shell::new();
    shell.run("new old --template blank", 0);
    let fight = "--encounter rat_pair --games 60 --seed 1";
    let same = shell
        .run(&format!("compare old game {fight} --json"), 0)
        .json();
    assert_eq!(
        (
            &same["win_rate_diff"],
            &same["hp_lost_diff_ci"],
            &same["before"]
        ),
        (&json!(0.0), &json!([0.0, 0.0]), &same["after"])
    );

    assert!(
        shell
            .run(&format!("tune game enemies rat {fight}"), 2)
            .err
            .contains("say which number of `rat`: hp_min, hp_max")
    );
    assert!(
        shell
            .run(
                &format!("tune game enemies rat hp_min --to 20 --target 500 --apply {fight}"),
                1
            )
            .out
            .contains("No value")
    );
    let tuned = shell
        .run(
            &format!("tune game enemies rat hp_min --target 30 --apply {fight} --json"),
            0,
        )
        .json();
    assert!(
        fs::read_to_string(shell.path("game/enemies.data"))
            .unwrap()
            .contains(&format!("\"hp_min\": {}", tuned["answer"]["value"]))
    );
    assert!(
        shell
            .run(&format!("compare old game {fight}"), 0)
            .out
            .contains("HP lost   up ")
    );

    let power = shell
        .run(&format!("power game --only cards {fight} --json"), 0)
        .json();
    assert_eq!(
        (
            &power["measure"],
            power["ranking"].as_array().unwrap().len()
        ),
        (&json!("hp_lost"), 3)
    );
    assert!(
        shell
            .run("power game --only bsh", 2)
            .err
            .contains("did you mean `bash`?")
    );

    assert!(
        shell
            .run(
                &format!("sim game {fight} --report --csv out --html out/a.html"),
                0
            )
            .out
            .contains("Death rate")
    );
    assert!(
        shell.path("out/a.html").is_file() && shell.path("out/report_encounters.csv").is_file()
    );
}

#[test]
fn the_line_game_goes_through_every_subcommand() {
    let shell = Shell::new();
    shell.run("new line --template line", 0);
    shell.run("export line --out data", 0);
    assert_eq!(
        shell.run("check data --deny-warnings --json", 0).json()["problems"],
        json!([])
    );
    for format in ["json", "xlsx", "print"] {
        shell.run(&format!("export line --out {format} --format {format}"), 0);
    }
    assert!(
        shell
            .run("import data units xlsx/tables.xlsx --dry-run", 0)
            .out
            .contains("othing")
    );
    let batch = "--encounter bog --games 40 --seed 1 --opponent random";
    assert_eq!(
        shell.run(&format!("sim line {batch} --json"), 0).json()["opponent"],
        "random"
    );
    shell.replace("data/units.data", r#""hp": "6d8+3""#, r#""hp": 900"#);
    assert!(
        shell
            .run(&format!("compare line data {batch}"), 0)
            .out
            .contains("Win rate  down ")
    );
    assert_eq!(
        shell
            .run(&format!("power data {batch} --only ogre --json"), 0)
            .json()["measure"],
        "win_rate"
    );
    assert!(
        shell
            .run(
                &format!("tune line settings monster_cost {batch} --points 2"),
                0
            )
            .out
            .contains("now")
    );
    assert!(
        shell
            .run("sim line --deck a", 2)
            .err
            .contains("has no `deck`")
    );
    assert!(
        shell
            .run("sim game --opponent random", 2)
            .err
            .contains("one player")
    );
    shell.feed(
        "play line --seed 4 --record a.replay",
        br#"{"cmd":"auto","steps":9999}"#,
        0,
    );
    assert!(shell.run("replay line a.replay", 0).out.contains("d20: "));
}

#[test]
fn a_broken_manifest_is_the_one_error_of_any_game() {
    let shell = Shell::new();
    shell.run("new duel --template board", 0);
    shell.replace("duel/deckbench.json", "{", "<<<<<<< ours\n{");
    assert_eq!(
        shell.run("check duel --json", 1).json()["problems"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn a_mistyped_subcommand_is_not_taken_for_a_project() {
    assert!(Shell::new().run("chek game", 2).err.contains("`check`"));
}

#[test]
fn an_export_is_of_the_game_that_was_exported_last_and_fits_its_schema() {
    let shell = Shell::new();
    for command in [
        "new dungeon --template line",
        "export dungeon --out o",
        "export game --out o",
        "export dungeon --out j --format json",
    ] {
        shell.run(command, 0);
    }
    assert!(!shell.path("o/deckbench.json").exists());
    let read =
        |name| serde_json::from_slice::<Value>(&fs::read(shell.path(name)).unwrap()).unwrap();
    let cost = &read("j/content.schema.json")["properties"]["units"]["items"]["properties"]["cost"];
    assert_eq!(
        cost["anyOf"][1]["const"],
        read("j/content.json")["units"][0]["cost"]
    );
}

#[test]
fn no_subcommand_lets_an_id_steer_the_terminal() {
    let shell = Shell::new();
    shell.replace("game/enemies.data", "\"Rat\"", "\"Rat\\u001b[31m\\u009b\"");
    let played = shell.run("play game --encounter stray_rat --record a.replay", 0);
    let mut outputs = vec![
        played,
        shell.run("replay game a.replay", 0),
        shell.run("check game --\u{9b}", 2),
    ];
    fs::write(shell.path("a.csv"), "id,cost\nred\u{1b}[31m,lots\n").unwrap();
    for command in ["import game cards a.csv", "check game", "sim game"] {
        outputs.push(shell.run(command, 1));
    }
    for said in outputs {
        assert!(!(said.out + &said.err).contains(['\u{1b}', '\u{9b}']));
    }
}

#[test]
fn merge_joins_cells_and_marks_a_conflict_that_check_names() {
    let shell = Shell::new();
    for side in ["base", "theirs"] {
        fs::copy(shell.path("game/cards.data"), shell.path(side)).unwrap();
    }
    shell.replace("game/cards.data", "\"cost\": 2", "\"cost\": 3");
    shell.replace("theirs", "\"Bash\"", "\"Smash\"");
    shell.run("merge base game/cards.data theirs", 0);
    let bash = card(&shell, "bash");
    assert_eq!((&bash["name"], &bash["cost"]), (&json!("Smash"), &json!(3)));
    shell.replace("theirs", "\"cost\": 2", "\"cost\": 4");
    assert!(
        shell
            .run("merge base game/cards.data theirs", 1)
            .out
            .contains("cards › bash › cost: 3 or 4")
    );
    assert!(shell.run("check game", 1).out.contains("merge-conflict"));
}
