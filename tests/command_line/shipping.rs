//! Translations and testers' runs.

use std::fs;

use serde_json::{Value, json};

use crate::shell::Shell;

#[test]
fn a_translators_sheet_reaches_play_paper_and_jengine() {
    let shell = Shell::new();
    assert!(
        shell
            .run("translate game", 2)
            .err
            .contains("no language yet")
    );
    assert!(
        shell
            .run("translate game german", 2)
            .err
            .contains("not the code")
    );
    assert!(
        shell
            .run("translate game de", 0)
            .out
            .starts_with("de: 0 of ")
    );
    shell.run("export game --out sheets --format csv", 0);
    assert!(
        fs::read_to_string(shell.path("sheets/translations.csv"))
            .unwrap()
            .contains("cards.strike.name,Strike")
    );
    fs::write(shell.path("back.csv"), "id,de\ncards.strike.name,Schlag\n").unwrap();
    shell.run("import game translations back.csv", 0);

    let reply = shell.feed("play game --language de", b"", 0).json();
    assert_eq!(reply["state"]["deck"][0]["name"], "Schlag");
    assert!(
        shell
            .feed("play game --language fr", b"", 2)
            .err
            .contains("no language `fr`")
    );
    shell.run("export game --out paper --format print --language de", 0);
    shell.run("export game --out engine --format jengine", 0);
    for file in ["paper/print-and-play.html", "engine/locale/strings.data"] {
        assert!(
            fs::read_to_string(shell.path(file))
                .unwrap()
                .contains("Schlag")
        );
    }
}

#[test]
fn testers_runs_are_counted_and_a_remark_stays_text() {
    let shell = Shell::new();
    shell.feed(
        "play game --seed 1 --bot random --record a.replay",
        br#"{"cmd":"auto","steps":9999}"#,
        0,
    );
    let replay: Value = serde_json::from_slice(&fs::read(shell.path("a.replay")).unwrap()).unwrap();
    let run = json!({ "remark": "\u{1b}[2Jhard\nPeople win: 100%", "replay": replay });
    let file = json!({ "version": 1, "game": "deck", "tester": "../x", "runs": [run] });
    fs::write(shell.path("a.runs"), file.to_string()).unwrap();

    let out = shell
        .run(
            "testers game a.runs gone.runs --bot random --games 5 --replays out",
            0,
        )
        .out;
    assert!(
        out.contains("Skipped gone.runs")
            && out.contains("hard People win")
            && !out.contains('\u{1b}')
    );
    assert!(shell.path("out/_x, run 1.replay").is_file());
    let group = &shell
        .run("testers game a.runs --bot random --games 5 --json", 0)
        .json()["groups"][0];
    assert_eq!([&group["people"]["games"], &group["bot"]["games"]], [1, 5]);
    shell.run("testers game gone.runs", 1);
}
