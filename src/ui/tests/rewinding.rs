//! The playtest loop: rewind, edit, cheat, and keep.

use egui::Key;

use super::driver::{CTRL, Driver};
use super::playtest::against_two_rats;

fn after_two_strikes() -> Driver {
    let mut driver = against_two_rats();
    for _ in 0..2 {
        driver.press(Key::Num1).press(Key::Num1);
    }
    driver.expect("Rat 1, 10 of 22 HP");
    driver
}

#[test]
fn a_game_is_rewound_and_goes_forward_until_another_action_is_taken() {
    let mut driver = after_two_strikes();
    driver
        .press(Key::F3)
        .expect("Rat 1, 16 of 22 HP")
        .press(Key::F4)
        .expect("Rat 1, 10 of 22 HP");
    driver
        .click("Rewind to")
        .click("0. The start")
        .expect("Rat 1, 22 of 22 HP")
        .press(Key::F4);
    driver
        .press(Key::Num1)
        .press(Key::Num2)
        .press(Key::F4)
        .expect("Rat 1, 16 of 22 HP")
        .expect("Rat 2, 16 of 22 HP");
    driver
        .click("You play Strike at Rat 2")
        .expect("Rat 2, 22 of 22 HP")
        .expect("Rat 1, 16 of 22 HP");
}

#[test]
fn an_edit_in_mid_fight_plays_the_same_game_on_the_new_numbers() {
    let mut driver = after_two_strikes();
    driver
        .right_click("Play Strike*")
        .fill("effects[0].amount", "9")
        .expect("Rat 1, 4 of 22 HP");
    driver
        .expect("effects: damage 6 → damage 9")
        .expect("Rat 1's HP 10 → 4");
    driver
        .fill("cost", "two")
        .expect("cannot be played yet")
        .fill("cost", "2")
        .expect("Action 2 is no longer possible")
        .expect("Rat 1, 13 of 22 HP");
    driver
        .fill("cost", "1")
        .expect("Rat 1, 4 of 22 HP")
        .click("Close the form");
    driver
        .click("Edit a row")
        .click("enemies › rat")
        .fill("moves[0].effects[0].amount", "1")
        .expect("Incoming 12 → 2");
}

#[test]
fn cheats_are_actions() {
    let mut driver = against_two_rats();
    driver
        .press(Key::F9)
        .fill("Set Energy", "9")
        .press(Key::Enter)
        .expect("9/3 energy")
        .click("Add a card")
        .click("bash+")
        .expect("Play Bash+");
    driver
        .click("Whose")
        .click("Rat 2")
        .fill("Set stacks", "3")
        .press(Key::Enter)
        .expect("Strength 3");
    assert!(!driver.press(Key::F3).sees("Strength 3"));
    driver
        .chord(CTRL, Key::R)
        .click("Jump to")
        .write("boss")
        .press(Key::Enter)
        .expect("Floor 12 of 12");
}

#[test]
fn a_bots_deck_is_kept_as_a_loadout_and_used_again() {
    let mut driver = Driver::sample();
    driver
        .click("Playtest tab")
        .fill("Seed", "3")
        .click("Arrive at floor")
        .wait_out("The bot is climbing")
        .expect("From floor 6")
        .click("Keep as a loadout")
        .write("Mid Climb")
        .press(Key::Enter);
    driver
        .click("Start the run")
        .expect("Floor 5 of 12")
        .command("keep the deck")
        .write("Again")
        .press(Key::Enter);
    let deck = driver.cell("loadouts", "mid_climb", "deck");
    let hp = driver.cell("loadouts", "mid_climb", "hp");
    assert!(
        deck != "strike x5, defend x4, bash" && deck == driver.cell("loadouts", "again", "deck")
    );
    driver
        .click("Set up")
        .click("Loadout")
        .click("again")
        .click("Start the run")
        .expect("Floor 0 of 12")
        .expect(&format!("{hp}/70 HP"));
}

#[test]
fn a_saved_replay_opens_where_it_stood_and_says_so_on_other_content() {
    let mut driver = after_two_strikes();
    driver
        .command("save the replay")
        .give_path("rats")
        .chord(CTRL, Key::R)
        .command("open a replay")
        .give_path("rats.replay");
    assert!(
        !driver
            .expect("Rat 1, 10 of 22 HP")
            .sees("different content")
    );
    driver
        .click("Cards tab")
        .fill("effects[0].amount", "1")
        .drop_files(&["rats.replay"], None)
        .expect("different content")
        .expect("Rat 1, 20 of 22 HP");
}

#[test]
fn the_game_outlasts_a_rename() {
    let mut driver = after_two_strikes();
    driver
        .click("Edit a row")
        .click("cards › strike")
        .fill("id", "jab")
        .press(Key::Enter);
    driver.expect("Rat 1, 10 of 22 HP").click("Close the form");
    assert!(!driver.sees("cannot be played yet"));
}

#[test]
fn a_typo_in_a_card_that_a_cheat_added_leaves_the_game_where_it_was() {
    let mut driver = Driver::sample();
    driver
        .chord(CTRL, Key::T)
        .press(Key::F9)
        .click("Add a card");
    let row = driver.document().named("cards").rows()[20].clone();
    driver
        .write(row.id())
        .press(Key::Enter)
        .right_click(&format!("Play {}*", row.record().title()));
    driver
        .fill("cost", "two")
        .expect("cannot be played yet")
        .expect(&format!("Play {}", row.record().title()));
}

#[test]
fn the_set_up_follows_a_renamed_row() {
    let mut driver = Driver::blank();
    driver
        .click("Playtest tab")
        .click("One fight")
        .click("Encounters tab");
    let id = driver.column("encounters", "id").remove(0);
    driver
        .click(&format!("{id} id"))
        .write("renamed")
        .press(Key::Enter);
    driver
        .click("Playtest tab")
        .click("Start the fight")
        .expect("End turn");
}

#[test]
fn a_run_outlasts_trying_a_card_and_a_restart() {
    let mut driver = Driver::blank();
    driver
        .chord(CTRL, Key::R)
        .click("Enter the fight*")
        .press(Key::E)
        .expect("Turn 2");
    driver.click("Cards tab").click("Try it").expect("Turn 1");
    assert!(!driver.sees("Turn 2"));
    driver
        .click("Back to the run")
        .expect("Turn 2")
        .press(Key::E)
        .expect("Turn 3");
    driver
        .restart()
        .click("Playtest tab")
        .click("Back to the run")
        .expect("Turn 3");
}

#[test]
fn a_run_that_was_left_for_another_can_be_taken_up_again() {
    let mut driver = Driver::blank();
    driver
        .chord(CTRL, Key::R)
        .click("Enter the fight*")
        .press(Key::E)
        .expect("Turn 2");
    driver
        .chord(CTRL, Key::R)
        .click("Enter the fight*")
        .expect("Turn 1");
    let mut driver = driver.restart();
    driver
        .click("Playtest tab")
        .click("Earlier runs")
        .click("1. Seed*")
        .expect("Turn 2");
    driver
        .click("Set up")
        .click("Earlier runs")
        .click("1. Seed*");
    assert!(!driver.expect("Turn 1").sees("Turn 2"));
}
