//! The real binary, as scripts use it.

#![cfg(test)]

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with the `blank` template in `game`.
struct Shell(TempDir);

struct CommandOutput {
    out: String,
    err: String,
}

impl Shell {
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.run("new game --template blank", 0);
        shell
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn replace(&self, name: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(from), "{from}");
        fs::write(self.path(name), text.replacen(from, to, 1)).unwrap();
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> CommandOutput {
        self.feed(arguments, b"", status)
    }

    #[track_caller]
    fn feed(&self, arguments: &str, input: &[u8], status: i32) -> CommandOutput {
        let mut command = Command::new(env!("CARGO_BIN_EXE_deckbench"));
        command
            .current_dir(self.0.path())
            .env("DECKBENCH_HOME", self.path("home"))
            .args(arguments.split(' '));
        let output = command
            .write_stdin(input)
            .assert()
            .code(status)
            .get_output()
            .clone();
        CommandOutput {
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl CommandOutput {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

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
fn sim_gives_the_same_on_any_number_of_threads_and_its_stalls_can_be_repeated() {
    let shell = Shell::new();
    let outputs = [1, 3].map(|threads| {
        shell
            .run(
                &format!("sim game --games 100 --seed 5 --threads {threads} --json"),
                0,
            )
            .out
    });
    assert_eq!(outputs[0], outputs[1]);
    shell.replace("game/enemies.data", "\"amount\": 6", "\"amount\": 0");
    let summary = shell
        .run(
            "sim game --encounter stray_rat --deck defend --games 40 --json",
            0,
        )
        .json();
    assert_eq!(
        (
            &summary["stalls"],
            summary["stall_seeds"].as_array().unwrap().len()
        ),
        (&json!(40), 10)
    );
    let again = shell.run(
        &format!(
            "sim game --encounter stray_rat --deck defend --games 1 --seed {}",
            summary["stall_seeds"][3]
        ),
        0,
    );
    assert!(again.out.contains(&format!(
        "Stalled with --seed {}",
        summary["stall_seeds"][3]
    )));
    assert!(shell.run("sim game --bot clever", 2).err.contains("greedy"));
}

#[test]
fn import_says_what_changes_and_keeps_nonsense_as_a_problem() {
    let shell = Shell::new();
    fs::write(
        shell.path("sheet.csv"),
        "My cards\nTitle;Price;Mood\nStrike;2;grim\nTwin Fang;lots;\n",
    )
    .unwrap();
    let before = fs::read(shell.path("game/cards.data")).unwrap();
    let said = shell
        .run("import game cards sheet.csv --map Price=cost --dry-run", 1)
        .out;
    for line in [
        "Skipped row 1: a title",
        "cards › strike › cost: 1 → 2",
        "cards › twin_fang: added",
        "error[bad-formula] cards › twin_fang › cost",
    ] {
        assert!(said.contains(line), "{said}");
    }
    assert_eq!(fs::read(shell.path("game/cards.data")).unwrap(), before);
    shell.run("import game cards sheet.csv --map Price=cost", 1);
    assert_eq!(
        shell.run("check game --json", 1).json()["problems"][0]["row"],
        "twin_fang"
    );
    shell.run("export game --out sheets --format xlsx", 0);
    assert!(
        shell
            .run("import game cards sheets/tables.xlsx", 0)
            .out
            .contains("no changes")
    );
    assert!(
        shell
            .run("import game crads sheet.csv", 2)
            .err
            .contains("did you mean `cards`")
    );
}

/// The row of `game/cards.data` that has this id.
fn card(shell: &Shell, id: &str) -> Value {
    let table: Value =
        serde_json::from_slice(&fs::read(shell.path("game/cards.data")).unwrap()).unwrap();
    table["rows"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["id"] == id)
        .unwrap()
        .clone()
}

#[test]
fn an_imported_row_with_a_plus_is_the_upgrade_of_its_base() {
    let shell = Shell::new();
    let sheet = "name,cost,effects,exhaust,Power\nStrike+,0,damage 11,,\nZap+,1,block 4,,5\nZap,1,block 2,x,3\n\
                 Lone+,1,block 1,,\n";
    fs::write(shell.path("sheet.csv"), sheet).unwrap();
    assert!(
        shell
            .run("import game cards sheet.csv", 0)
            .out
            .contains("Row 2 and 1 other: read as the upgrade")
    );
    let strike = card(&shell, "strike");
    assert_eq!(
        json!([
            strike["name"],
            strike["cost"],
            strike["effects"][0]["amount"]
        ]),
        json!(["Strike", 1, 6])
    );
    assert_eq!(
        json!([strike["plus_cost"], strike["plus_effects"][0]["amount"]]),
        json!([0, 11])
    );
    let zap = card(&shell, "zap");
    assert_eq!(
        json!([
            zap["exhaust"],
            zap["plus"],
            zap["plus_cost"],
            zap["Power"],
            zap["Power+"]
        ]),
        json!([true, { "exhaust": false }, -1, 3, 5])
    );
    assert_eq!(card(&shell, "lone_plus")["name"], "Lone+");
    assert!(
        shell
            .run("import game cards sheet.csv", 0)
            .out
            .contains("no changes")
    );

    for (sheet, cost) in [
        ("id,cost\nstrike+,2\n", 2),
        ("id,name,cost\nstrike,Strike+,3\n", 3),
    ] {
        fs::write(shell.path("sheet.csv"), sheet).unwrap();
        shell.run("import game cards sheet.csv", 0);
        let strike = card(&shell, "strike");
        assert_eq!(
            json!([strike["name"], strike["cost"], strike["plus_cost"]]),
            json!(["Strike", 1, cost])
        );
    }
}

#[test]
fn an_imported_pair_or_range_is_not_worked_out_as_a_formula() {
    let shell = Shell::new();
    fs::write(
        shell.path("sheet.csv"),
        "id,cost,effects\nstrike,3/2,damage 6\nbash,1,damage (6-10)\n",
    )
    .unwrap();
    let said = shell.run("import game cards sheet.csv", 1).out;
    assert!(
        said.contains("strike › cost: `3/2` could be a pair"),
        "{said}"
    );
    assert!(said.contains("amount: `6-10` could be a pair"), "{said}");
}

#[test]
fn import_says_the_encoding_and_takes_another() {
    let shell = Shell::new();
    fs::write(shell.path("sheet.csv"), b"id,name\nstrike,Me\xe8\n").unwrap();
    assert!(
        shell
            .run("import game cards sheet.csv --encoding cp1250", 0)
            .err
            .contains("as windows-1250")
    );
    assert_eq!(card(&shell, "strike")["name"], "Meč");
    assert!(
        shell
            .run("import game cards sheet.csv --encoding utf-8", 1)
            .err
            .contains("line 2 is not text")
    );
    assert!(
        shell
            .run("import game cards sheet.csv --encoding czech", 2)
            .err
            .contains("windows-1250")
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
fn a_stall_or_a_broken_scenario_fails_a_check() {
    let shell = Shell::new();
    shell.replace(
        "game/enemies.data",
        "\"op\": \"damage\"",
        "\"op\": \"block\"",
    );
    let stalls =
        "loops game --encounter rat_pair --deck defend --relics= --games 2 --replays found";
    shell.run("loops game --games 2", 0);
    let scenario = json!({
        "rows": [{ "id": "opening", "encounter": "rat_pair", "actions": "end_turn", "expect": "combat.turn = 2" }],
    });
    fs::write(shell.path("game/scenarios.data"), scenario.to_string()).unwrap();
    assert!(
        shell
            .run("test game", 0)
            .out
            .ends_with("1 scenario: 1 passed, 0 failed\n")
    );
    shell.replace("game/scenarios.data", "= 2", "= 3");
    assert_eq!(
        shell.run("test game --json", 1).json()["scenarios"][0]["checks"][0]["found"],
        "2"
    );
    assert!(shell.run(stalls, 1).out.contains("Nobody wins against"));
    assert!(
        shell
            .run("replay game found/finding_1.replay", 0)
            .out
            .contains("The game is stalled")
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
fn a_ladder_is_saved_and_resumed_and_a_player_moves_to_another() {
    let shell = Shell::new();
    shell.run("new duel --template board", 0);
    fs::write(shell.path("life.csv"), "id,value\nlife,6\n").unwrap();
    shell.run("import duel settings life.csv", 0);
    let whole = shell
        .run("ladder duel hydrogen --seed 1 --rounds 2 --json", 0)
        .json();
    shell.run(
        "ladder duel hydrogen --seed 1 --rounds 1 --standings s.standings",
        0,
    );
    assert_eq!(
        shell
            .run("ladder duel --rounds 1 --standings s.standings --json", 0)
            .json(),
        whole
    );
    assert!(
        shell
            .run("ladder duel cup --standings s.standings", 2)
            .err
            .contains("standings of `hydrogen`")
    );

    let seated = shell.run(
        "ladder duel --rounds 0 --standings s.standings --seat pack --keep You me.player",
        0,
    );
    assert!(seated.out.contains("Hydrogen") && seated.out.contains("Mean wins"));
    let quest = shell
        .run(
            "ladder duel practice --rounds 0 --bring me.player --json",
            0,
        )
        .json();
    assert_eq!(quest["players"][8]["name"], "You");
    assert!(
        shell
            .run("ladder duel --table --games 16 --seed 1", 0)
            .out
            .contains("Both colours")
    );
    assert!(
        shell
            .run("ladder game", 2)
            .err
            .contains("has no tournaments")
    );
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
fn tune_takes_one_end_of_a_range_far_from_the_usual() {
    let tuning = Shell::new()
        .run(
            "tune game enemies rat hp_min --from 500 --points 2 --games 1 --json",
            0,
        )
        .json();
    assert_eq!(tuning["points"][0]["value"], 500);
}

#[test]
fn ladder_plays_no_round_if_it_cannot_keep_the_player() {
    let shell = Shell::new();
    shell.run("new duel --template board", 0);
    shell.run(
        "ladder duel --rounds 1 --standings s.standings --keep nobody n.player",
        2,
    );
    assert!(!shell.path("s.standings").exists());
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
fn decks_are_found_for_whole_runs_and_refused_for_one_fight() {
    let shell = Shell::new();
    shell.run("new small --template blank", 0);
    let sheet = "id,rarity,cost,effects\naxe,common,1,damage 12\nsaw,common,1,damage 9\n";
    std::fs::write(shell.path("more.csv"), sheet).unwrap();
    shell.run("import small cards more.csv", 0);
    let decks = shell.run("decks small --games 8 --seed 1 --json", 0).json();
    assert_eq!(decks["archetypes"][0]["core"].as_array().unwrap().len(), 2);
    assert_eq!(decks["archetypes"][0]["win_rate"]["value"], 1.0);
    shell.run("decks small --games 8 --encounter rat_pair", 2);
}

#[test]
fn levels_add_up_and_each_is_played() {
    let shell = Shell::new();
    shell.run("levels game", 2);
    let sheet = "id,modifiers\nfrail,enemy_hp set 1\nnumb,card_playable set 0\n";
    std::fs::write(shell.path("levels.csv"), sheet).unwrap();
    shell.run("import game levels levels.csv", 0);
    let fights = "game --encounter rat_pair --bot random --games 20 --seed 1 --json";
    let found = shell.run(&format!("levels {fights}"), 0).json();
    let last = shell.run(&format!("sim {fights} --level 2"), 0).json();
    assert_eq!(found["levels"].as_array().unwrap().len(), 3);
    assert_eq!(found["levels"][1]["win_rate"], 1.0);
    assert_eq!(found["levels"][2]["win_rate"], last["win_rate"]);
    assert_eq!(last["win_rate"], 0.0);
    shell.run(&format!("sim {fights} --level 3"), 2);
}

#[test]
fn a_workbook_imports_in_one_step_and_says_what_is_left() {
    let shell = Shell::new();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, rows) in [
        (
            "Starter cards",
            [["Name", "Text"], ["Singe", "Apply 2 Burn. Foresee 1."]],
        ),
        ("Statuses", [["Name", "Debuff"], ["Burn", "yes"]]),
        ("Ideas", [["Name", "Text"], ["Later", "Maybe"]]),
    ] {
        workbook
            .add_worksheet()
            .set_name(name)
            .unwrap()
            .write_row_matrix(0, 0, rows)
            .unwrap();
    }
    workbook.save(shell.path("all.xlsx")).unwrap();
    let said = shell.run("import game all.xlsx", 0).out;
    for part in [
        "Skipped the sheet `Ideas`",
        "Foresee N: 1 card",
        "Playable: 1 of 1 card, 1 of them only in part",
    ] {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!(card(&shell, "singe")["effects"][0]["status"], "burn");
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
