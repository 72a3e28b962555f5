//! Languages, pictures, builds and testers' runs in the window.

use egui::Key;

use super::driver::Driver;
use crate::deck::DeckGame;
use crate::engine::Seed;
use crate::game::playable::{Recap, RunsFile, TesterRun};
use crate::game::replay::Replay;
use crate::game::{HasBots, Setup};
use crate::rule_sets::kit::Tables;

#[test]
fn adding_a_language_collects_the_texts_as_one_step() {
    let mut driver = Driver::blank();
    driver
        .command("Add a language")
        .write("german")
        .expect("is not the code of a language");
    driver.fill("Code", "de").press(Key::Enter);
    assert_eq!(
        driver.cell("translations", "cards.strike.name", "source"),
        "Strike"
    );
    driver.command("Undo");
    assert!(!driver.is_modified());
}

#[test]
fn the_preview_and_the_playtest_take_a_language() {
    let mut driver = Driver::on(&Tables::of("blank").in_capitals("de").0, |_| {});
    driver
        .click("Language")
        .click("de")
        .expect("STRIKE: DEAL 6 DAMAGE.");
    driver
        .click("Try it")
        .expect("Play STRIKE")
        .expect("END TURN");
    driver
        .click("Language")
        .click("as written")
        .expect("Play Strike");
}

#[test]
fn pictures_are_exported_beside_the_window_and_their_options_are_remembered() {
    let mut driver = Driver::blank();
    driver
        .command("Export…")
        .click("png")
        .fill("Title", "Rats")
        .click("Export")
        .wait_out("The files are being written");
    assert!(driver.path("game/export/cards/strike.png").is_file());
    assert_eq!(
        driver
            .restart()
            .app()
            .last_export
            .as_ref()
            .unwrap()
            .options
            .title
            .as_deref(),
        Some("Rats")
    );
}

#[test]
fn without_the_web_player_sharing_says_how_to_get_it() {
    let mut driver = Driver::blank();
    driver
        .command("Share a playable build")
        .expect("run `scripts/build-web-player`");
}

#[test]
fn dropped_runs_show_beside_the_bot_and_open_as_replays() {
    let tables = Tables::of("blank");
    let game: DeckGame = tables.game(&Setup::default()).unwrap();
    let mut replay = Replay::begin::<DeckGame>(&tables.0, Setup::default(), Seed::FIXED);
    replay.play_out(&game, game.bot("random").unwrap());
    let run = TesterRun {
        remark: "<b>Hard</b>".into(),
        recap: Recap::default(),
        replay,
    };
    let mut driver = Driver::on(&tables.0, |_| {});
    driver.app_mut().balance.batch.bot = "random".into();
    driver.app_mut().balance.batch.games = 10;
    let file = serde_json::to_string(&RunsFile::new("deck", "A tester", vec![run])).unwrap();
    std::fs::write(driver.path("a.runs"), file).unwrap();
    std::fs::write(driver.path("b.runs"), "{").unwrap();
    driver.drop_files(&["a.runs", "b.runs"], None).wait();
    driver
        .expect("Skipped b.runs")
        .expect("1 run, on the tables as they are now")
        .expect("of 10;")
        .expect("<b>Hard</b>");
    driver.click("A tester, run 1").expect("Choose a room");
}
