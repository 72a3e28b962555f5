#[test]
fn the_lab_compares_ranks_tunes_and_writes_reports() {
    let shell = Shell::new();
    shell.run("new old --template blank", 0);
    let fight = "--encounter rat_pair --games 60 --seed 1";
    let same = shell.run(&format!("compare old game {fight} --json"), 0).json();
    assert_eq!(
        (&same["win_rate_diff"], &same["hp_lost_diff_ci"], &same["before"]),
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
            .run(&format!("tune game enemies rat hp_min --to 20 --target 500 --apply {fight}"), 1)
            .out
            .contains("No value")
    );
    let tuned =
        shell.run(&format!("tune game enemies rat hp_min --target 30 --apply {fight} --json"), 0).json();
    assert!(
        fs::read_to_string(shell.path("game/enemies.data"))
            .unwrap()
            .contains(&format!("\"hp_min\": {}", tuned["answer"]["value"]))
    );
    assert!(shell.run(&format!("compare old game {fight}"), 0).out.contains("HP lost   up "));

    let power = shell.run(&format!("power game --only cards {fight} --json"), 0).json();
    assert_eq!((&power["measure"], power["ranking"].as_array().unwrap().len()), (&json!("hp_lost"), 4));
    assert!(shell.run("power game --only bsh", 2).err.contains("did you mean `bash`?"));

    assert!(
        shell
            .run(&format!("sim game {fight} --report --csv out --html out/a.html"), 0)
            .out
            .contains("Death rate")
    );
    assert!(shell.path("out/a.html").is_file() && shell.path("out/report_encounters.csv").is_file());
}

#[test]
fn a_stall_or_a_broken_scenario_fails_a_check() {
    let shell = Shell::new();
    shell.replace("game/enemies.data", "\"op\": \"damage\"", "\"op\": \"block\"");
    let stalls = "loops game --encounter rat_pair --deck defend --relics= --games 2 --replays found";
    shell.run("loops game --games 2", 0);
    let scenario = json!({ "rows": [{ "id": "opening", "encounter": "rat_pair", "actions": "end_turn", "expect": "combat.turn = 2" }] });
    fs::write(shell.path("game/scenarios.data"), scenario.to_string()).unwrap();
    assert!(shell.run("test game", 0).out.ends_with("1 scenario: 1 passed, 0 failed\n"));
    shell.replace("game/scenarios.data", "= 2", "= 3");
    assert_eq!(shell.run("test game --json", 1).json()["scenarios"][0]["checks"][0]["found"], "2");
    assert!(shell.run(stalls, 1).out.contains("Nobody wins against"));
    assert!(shell.run("replay game found/finding_1.replay", 0).out.contains("The game is stalled"));
}
