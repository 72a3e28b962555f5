//! The subcommands that play batches of games.

use std::fs;

use serde_json::json;

use crate::shell::Shell;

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
