use egui::Key;

use super::driver::Driver;
use crate::rule_sets::kit::Tables;

/// The party has the first round to itself.
fn ambush() -> Driver {
    let tables = Tables::of("line").with(
        "battles mill_cellar: party=thief | foes=ogre, barrow_ghoul | surprised=foes
         units ogre: hp=20
         units barrow_ghoul: hp=9
         units thief: missile=4",
    );
    let mut driver = Driver::on(&tables.0, |_| {});
    driver.click("Battles tab").click("Try it");
    driver
}

#[test]
fn a_person_lays_and_shoots_and_the_bot_answers() {
    let mut driver = ambush();
    driver
        .expect("Party: a free round")
        .click("Thief, 10 of 10 HP")
        .expect("The foes lay Ogre")
        .expect("Thief may act in the missile pass");
    assert!(driver.sees("40% against Ogre") != driver.sees("30% against Ogre"));
    driver
        .press(Key::F9)
        .fill("The next dice", "20")
        .press(Key::Enter)
        .click("Ogre, 20 of 20 HP");
    driver
        .expect("d20: 20")
        .expect("Ogre takes 4 (4)")
        .expect("Round 2, at 0 feet");
}

#[test]
fn two_people_play_and_the_defender_is_asked() {
    let tables = Tables::of("line").with("battles mill_cellar: party=thief | foes=ogre | surprised=neither\nsettings initiative_die: value=2\nclasses thief: cost=2");
    let mut driver = Driver::on(&tables.0, |_| {});
    driver
        .click("Playtest tab")
        .click("Who plays Foes")
        .click("a person")
        .click("Battle")
        .click("mill_cellar")
        .click("Start");
    driver
        .press(Key::Num1)
        .press(Key::Num1)
        .press(Key::Num1)
        .expect("defend?")
        .expect("if defended");
    driver.click("Defend").expect("defends").expect("d20: ");
}

#[test]
fn an_edit_plays_the_battle_again_and_a_rewind_pauses_the_bot() {
    let mut driver = ambush();
    driver
        .click("Thief, 10 of 10 HP")
        .right_click("Ogre, 20 of 20 HP")
        .fill("hp", "30")
        .expect("Ogre's HP 20 → 30");
    driver
        .click("Close the form")
        .press(Key::F3)
        .settle()
        .expect("Foes: lay a card")
        .click("Let the bot move")
        .expect("Thief may act");
}

#[test]
fn dice_show_their_range_and_their_mistakes_and_the_lab_reports_on_units() {
    let mut driver = Driver::on(&Tables::of("line").0, |_| {});
    driver
        .fill("melee", "2d6+1")
        .expect("Melee  ·  3–13  ·  8.0")
        .write("x")
        .expect("expected a number to add")
        .press(Key::Backspace);
    driver.app_mut().balance.batch.games = 16;
    driver
        .click("Balance tab")
        .click("Opponent")
        .click("random")
        .wait()
        .expect("16 games by the greedy bot against random");
}

#[test]
fn the_set_up_lists_the_battles() {
    let mut driver = Driver::on(&Tables::of("line").0, |_| {});
    driver
        .click("Playtest tab")
        .expect("against Giant Rats ×3")
        .click("The Mill Cellar")
        .click("Start")
        .expect("Round 1");
}
