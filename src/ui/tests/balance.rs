use egui::Key;

use super::driver::{CTRL, Driver};
use super::playtest::against_two_rats;
use crate::deck::tests::kit::Tables;

/// The lab, set to a few fights against two rats.
fn lab() -> Driver {
    let mut driver = Driver::blank();
    driver.app_mut().balance.batch.games = 40;
    driver
        .click("Balance tab")
        .click("Encounter")
        .click("rat_pair")
        .wait();
    driver
}

#[test]
fn the_estimate_follows_an_edit_and_leads_to_the_comparison() {
    let mut driver = lab();
    driver
        .command("live estimate")
        .click("Cards tab")
        .wait()
        .expect("HP lost ");
    driver
        .click("strike effects")
        .write("damage 99")
        .press(Key::Enter)
        .wait()
        .click("HP lost 0.0 -*")
        .wait();
    driver
        .expect("Down ")
        .expect("damage 6 → damage 99")
        .click("Watch a game that went better")
        .wait()
        .expect("Play Strike: Deal 99");
    driver
        .click("Cards tab")
        .click("strike cost")
        .write("dear")
        .press(Key::Enter)
        .wait()
        .expect("No estimate");
    assert!(driver.comes_to_rest());
}

#[test]
fn the_report_drills_down_to_a_replay_and_to_the_row_and_is_saved() {
    let mut driver = lab();
    driver
        .expect("40 games of rat_pair by the greedy bot, seed 1")
        .click("Cards")
        .click("Bash, Played*")
        .wait()
        .expect("You play Bash");
    driver
        .click("Balance tab")
        .click("Save as a page…")
        .give_path("report")
        .click("Save as CSV…")
        .give_path("sheets");
    assert!(
        driver.read("report.html").contains("Bash")
            && driver.read("sheets/report_cards.csv").contains("bash,Bash")
    );
    driver.click("Bash").expect("bash cost");
}

#[test]
fn a_comparison_takes_a_snapshot_or_a_folder_as_its_baseline() {
    let mut driver = lab();
    driver
        .click("Cards tab")
        .click("strike effects")
        .write("damage 1")
        .press(Key::Enter)
        .command("compare with")
        .wait()
        .expect("Up ");
    driver
        .click("Pin the tables as they are")
        .wait()
        .expect("The two are the same")
        .expect("No detectable change");
    driver
        .click("Another folder…")
        .give_path("game")
        .wait()
        .expect("the project game")
        .expect("1 cell changed");
}

#[test]
fn a_comparison_gives_the_default_that_a_setting_had() {
    lab()
        .click("Settings tab")
        .fill("max_hp", "61")
        .command("compare with")
        .wait()
        .expect("max_hp › value: 70 → 61");
}

#[test]
fn power_ranks_the_rows_and_a_long_study_can_be_stopped() {
    let mut driver = lab();
    driver
        .click("Power page")
        .click("Measure every row")
        .wait()
        .expect("Bash, Rarity: starter")
        .expect("Bash, Cost: 2")
        .expect("Ember Heart, Type: relic");
    driver
        .fill("Games", "900000000")
        .press(Key::Enter)
        .expect("Things have changed")
        .click("Measure every row");
    driver.click("Stop").wait().expect("Stopped before the end");
    // An edit stops it too, or this would wait for ever.
    driver
        .click("Measure every row")
        .click("Cards tab")
        .click("strike cost")
        .write("2")
        .press(Key::Enter);
    driver
        .click("Balance tab")
        .wait()
        .expect("Measure every row");
}

#[test]
fn a_hunt_that_was_stopped_gives_no_all_clear() {
    let mut driver = lab();
    driver.app_mut().balance.batch.games = 900_000_000;
    driver
        .click("Loops page")
        .wait_out("Getting ready")
        .click("Stop")
        .wait()
        .expect("Stopped before the end");
    assert!(!driver.sees("No loops or stalls"));
}

#[test]
fn a_tuned_value_is_watched_on_tables_that_have_it() {
    let mut driver = lab();
    driver
        .click("Enemies tab")
        .command("tune a number")
        .fill("From", "1")
        .press(Key::Enter)
        .click("Sweep")
        .wait();
    driver.click("1, Game: *").wait().expect("Rat 1, ");
    assert!(driver.cell("enemies", "rat", "hp_min") == "1" && !driver.sees("different content"));
}

#[test]
fn tuning_to_a_target_is_applied_as_one_edit() {
    let mut driver = lab();
    let before = driver.cell("enemies", "rat", "hp_min");
    driver
        .click("Enemies tab")
        .command("tune a number")
        .expect("with HP max following");
    driver
        .fill("Target", "30")
        .press(Key::Enter)
        .click("Find the value")
        .wait()
        .expect("on fresh seeds")
        .click("Apply *");
    assert!(
        driver
            .cell("enemies", "rat", "hp_min")
            .parse::<i32>()
            .unwrap()
            > before.parse().unwrap()
    );
    assert_eq!(
        driver.chord(CTRL, Key::Z).cell("enemies", "rat", "hp_min"),
        before
    );
}

#[test]
fn an_aim_that_no_value_reaches_offers_none() {
    let mut driver = lab();
    driver
        .click("Enemies tab")
        .command("tune a number")
        .fill("Target", "5000")
        .press(Key::Enter)
        .click("Find the value")
        .wait()
        .expect("No value that was tried reaches");
    assert!((1..=9).all(|digit| !driver.sees(&format!("Apply {digit}"))));
}

#[test]
fn a_planted_loop_is_listed_with_its_card_and_a_game() {
    let mut driver = lab();
    driver
        .click("Loops page")
        .wait()
        .expect("No loops or stalls");
    driver
        .click("Cards tab")
        .click("defend effects")
        .write("draw 1; energy 1")
        .press(Key::Enter)
        .click("Balance tab")
        .wait();
    driver
        .expect("Defend can be played without end.")
        .click("Watch")
        .wait()
        .expect("Play Defend");
}

#[test]
fn one_click_keeps_a_playtest_as_a_scenario_that_an_edit_breaks() {
    let mut driver = against_two_rats();
    driver
        .click("Play Strike*")
        .click("Rat 2, *")
        .click("Keep as a scenario");
    assert_eq!(
        driver.column("scenarios", "actions"),
        ["play uid=5 card=strike target=1"]
    );
    assert_eq!(driver.app().context.workspace.report().errors().count(), 0);
    driver
        .command("run the scenarios")
        .wait()
        .expect("1 passed, 0 failed");
    driver
        .click("Cards tab")
        .click("strike effects")
        .write("damage 7")
        .press(Key::Enter)
        .click("Balance tab")
        .wait();
    driver
        .expect("Expected combat.enemies[1].hp = 16, found 15")
        .click("Accept")
        .wait()
        .expect("1 passed, 0 failed");
    driver
        .click("Scenarios tab")
        .click("Try it")
        .expect("Rat 2, 15 of 22 HP");
}

#[test]
fn a_report_is_kept_as_a_band() {
    let mut driver = lab();
    let revision = driver.app().context.workspace.rules_revision();
    driver.click("Keep as a scenario");
    // The report would be played anew if the rules counted as changed.
    assert_eq!(driver.app().context.workspace.rules_revision(), revision);
    driver
        .click("Scenarios page")
        .wait()
        .expect("1 passed, 0 failed")
        .expect("Expected hp_lost = ");
}

#[test]
fn one_card_is_measured_from_its_row_with_one_click() {
    let mut driver = lab();
    driver
        .click("Cards tab")
        .click("Power of this row")
        .wait()
        .expect("Strike, Cost: 1");
    assert!(!driver.sees("Bash, Cost"));
    driver
        .click("Measure every row")
        .wait()
        .expect("Bash, Cost")
        .click("Chart")
        .expect("Plot: HP lost with one more");
}

#[test]
fn the_best_decks_show_their_cores_and_lead_to_a_game() {
    let offered = [("rarity", "common"), ("cost", "1")];
    let tables = Tables::blank()
        .card("axe", "damage 12", &offered)
        .card("wall", "block 12", &offered);
    let mut driver = Driver::on(&tables.0, |_| {});
    driver
        .click("Balance tab")
        .fill("Games", "20")
        .press(Key::Enter);
    driver
        .click("Best decks page")
        .click("Find the best decks")
        .wait()
        .expect("Comes together");
    let watch = driver
        .texts()
        .into_iter()
        .find(|text| text.starts_with("Watch "))
        .unwrap();
    driver.click(&watch).wait().expect("Choose a room");
}
