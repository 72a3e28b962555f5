//! The effect language, through the forms and at the table.

use egui::Key;

use super::driver::{CTRL, Driver};

#[test]
fn a_formula_is_completed_and_its_fault_is_placed() {
    let mut driver = Driver::blank();
    driver
        .fill("effects[0].amount", "2 + self.blcok")
        .expect("did you mean `block`?");
    driver
        .fill("effects[0].amount", "2 + self.stre")
        .press(Key::Tab);
    assert_eq!(
        driver.cell("cards", "strike", "effects"),
        "damage (2 + self.strength)"
    );
    driver
        .click("defend effects")
        .write("app")
        .press(Key::Tab)
        .write(" met")
        .press(Key::Tab)
        .write(" 2")
        .press(Key::Enter);
    assert_eq!(
        driver.cell("cards", "defend", "effects"),
        "apply metallicize 2"
    );
}

#[test]
fn a_condition_is_built_with_pickers() {
    let mut driver = Driver::blank();
    driver
        .click("More fields of effects[0]")
        .click("Use when")
        .click("Add a test to effects[0].when");
    driver
        .click("effects[0].when 2 subject")
        .write("target.state")
        .press(Key::Enter)
        .click("effects[0].when 2 value")
        .click("weak");
    driver
        .click("Not effects[0].when 2")
        .click("effects[0].when needs")
        .click("any of")
        .fill("effects[0].when 1 value", "25%");
    assert_eq!(
        driver.cell("cards", "strike", "effects"),
        "damage 6 if self.hp < 25% or target.state is not weak"
    );
    driver
        .click("Write the text for me")
        .expect("If your HP is below 25% or the target has no Weak, deal 6 damage.");
    assert_eq!(
        driver
            .click("Remove effects[0].when 1")
            .click("Remove effects[0].when 1")
            .cell("cards", "strike", "effects"),
        "damage 6"
    );
}

#[test]
fn a_new_status_gets_a_hook_and_shows_in_the_fight() {
    let mut driver = Driver::blank();
    driver
        .open_table("Statuses")
        .click("Add the first status")
        .fill("name", "Shell")
        .press(Key::Enter);
    driver
        .click("Add to hooks")
        .fill("hooks[0].do[0].amount", "stacks")
        .expect("At the end of your turn, gain 3 block.");
    driver
        .click("Try it")
        .expect("Shell 3")
        .press(Key::E)
        .expect("You gain 3 block from shell");
    driver
        .click("Statuses tab*")
        .click("Change a built-in row")
        .click("weak");
    assert_eq!(
        driver.cell("statuses", "weak", "modifiers"),
        "hit_dealt percent 75"
    );
}

#[test]
fn a_selector_asks_the_player_and_a_summon_joins_the_fight() {
    let mut driver = Driver::blank();
    driver
        .click("effects[0].op")
        .write("move_c")
        .press(Key::Enter)
        .click("effects[0].pile")
        .write("ex")
        .press(Key::Enter)
        .click("Add to effects");
    driver
        .click("effects[1].op")
        .write("summon")
        .press(Key::Enter)
        .fill("text", "Burn.");
    assert_eq!(
        driver.cell("cards", "strike", "effects"),
        "move_cards [hand choose 1] >exhaust; summon rat 6"
    );
    driver
        .chord(CTRL, Key::T)
        .press(Key::Num1)
        .expect("Choose 1 card to exhaust");
    assert!(!driver.sees("6 of 6 HP"));
    driver
        .press(Key::Num1)
        .expect("Exhausted 1")
        .expect("6 of 6 HP")
        .press(Key::F3)
        .expect("Choose 1 card to exhaust");
}

#[test]
fn a_jengine_target_objects_to_an_extension_as_it_is_typed() {
    let mut driver = Driver::blank();
    driver
        .command("check for jengine")
        .click("Add the field innate")
        .expect("a jengine game has no field `innate`");
    driver.click("Remove innate").expect("No problems");
}
