use egui::Key;

use super::driver::{CTRL, Driver};

/// A stacked fight against two rats, with five Strikes in hand.
pub fn against_two_rats() -> Driver {
    let mut driver = Driver::blank();
    driver
        .click("Enemies tab")
        .fill("hp_min", "22")
        .click("Playtest tab")
        .click("One fight")
        .click("Encounter")
        .click("rat_pair");
    driver
        .click("Stacked")
        .fill("Seed", "7")
        .click("Start the fight");
    driver
}

#[test]
fn cards_are_played_by_click_by_drag_and_by_key() {
    let mut driver = against_two_rats();
    driver
        .expect("12 incoming")
        .click("Play Strike*")
        .click("Rat 2, *")
        .expect("Rat 2, 16 of 22 HP");
    driver
        .drag("Play Strike*", "Rat 1, *")
        .expect("Rat 1, 16 of 22 HP");
    driver
        .press(Key::Num1)
        .press(Key::Num2)
        .expect("Rat 2, 10 of 22 HP")
        .press(Key::Num1)
        .expect("costs 1 energy, and 0 is left");
    driver
        .press(Key::E)
        .expect("You, 58 of 70 HP")
        .click("Discard 5")
        .expect("Strike: Deal 6 damage.")
        .press(Key::Escape);
    driver
        .click("Play Bash*")
        .click("Rat 1, *")
        .expect("Vulnerable 2")
        .click("Fight again")
        .expect("Rat 1, 22 of 22 HP");
}

#[test]
fn an_enemy_turn_plays_out_step_by_step() {
    let mut driver = against_two_rats();
    driver.app_mut().context.preferences.pace = 2.0;
    driver
        .press(Key::E)
        .expect("Rat 1 uses Bite")
        .expect("You, 70 of 70 HP");
    while !driver.sees("You, 64 of 70 HP") {
        driver.settle();
    }
    assert!(!driver.sees("Rat 2 uses Bite"));
    driver
        .press(Key::Space)
        .expect("You, 58 of 70 HP")
        .expect("Turn 2");
}

#[test]
fn try_it_puts_the_row_in_front_of_the_player_even_as_a_draft() {
    let mut driver = Driver::blank();
    driver
        .click("Add card")
        .click("draft")
        .click("Try it")
        .expect("Play New Card: Deal 6 damage.");
    driver
        .click("Relics tab")
        .click("Add relic")
        .click("Try it")
        .expect("New Relic fires");
    driver
        .click("Enemies tab")
        .click("Add enemy")
        .click("Try it")
        .expect("New Enemy, ");
}

#[test]
fn a_run_needs_a_project_without_errors() {
    let mut driver = Driver::blank();
    driver
        .click("Add card")
        .click("new_card cost")
        .write("dear")
        .chord(CTRL, Key::R)
        .expect("did not start, because of 1 error");
    driver
        .click("cards › new_card › cost*")
        .write("1")
        .chord(CTRL, Key::R)
        .expect("Choose a room");
}

#[test]
fn the_bot_steps_plays_on_into_a_new_game_and_hands_back() {
    let mut driver = against_two_rats();
    driver
        .click("Step")
        .expect("You play Strike")
        .click("Play on");
    for _ in 0..100 {
        if driver.settle().find("Seed 7").is_none() {
            break;
        }
    }
    assert!(driver.find("Seed 7").is_none());
    assert!(driver.click("Take over").comes_to_rest());
}
