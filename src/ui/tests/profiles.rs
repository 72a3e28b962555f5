use egui::{Event, Key};

use super::driver::{CTRL, Driver};
use super::playtest::against_two_rats;

#[test]
fn a_rule_is_put_together_with_pickers_and_reads_as_a_sentence() {
    let mut driver = Driver::blank();
    driver
        .open_table("Profiles")
        .click("Add profile")
        .click("Add to rules")
        .expect("1. Attack.");
    driver
        .click("rules[0].do action")
        .click("cast")
        .click("rules[0].do.cast.spell")
        .click("bash");
    driver
        .click("rules[0].do.cast.target")
        .click("monster rat")
        .click("Only when: rules[0]");
    driver.expect("1. When its life is below 50%, use bash on rat.");
    driver
        .click("Add a test to rules[0].when")
        .click("rules[0].when 2 subject")
        .write("enemies.count")
        .press(Key::Enter)
        .click("Not rules[0].when 2");
    driver.click("Pass every turn").expect("2. End the turn.");
    assert_eq!(
        driver.cell("profiles", "new_profile", "rules"),
        "cast spell=bash target=monster:rat if self.life < 50% and not enemies.count >= 1; endTurn"
    );
    assert_eq!(driver.app().context.workspace.report().problems(), []);
}

#[test]
fn rules_are_edited_as_json_and_a_file_of_them_imports_as_a_profile() {
    let mut driver = Driver::blank();
    std::fs::write(
        driver.path("wary.json"),
        r#""rules": [{ "when": { "self.life": { "below": "30%" } }, "do": { "buff": {} } }]"#,
    )
    .unwrap();
    driver.drop_files(&["wary.json"], None).press(Key::Enter);
    assert_eq!(
        driver.cell("profiles", "wary", "rules"),
        "buff if self.life < 30%"
    );
    driver
        .click("Profiles tab")
        .click("Edit as JSON")
        .click("rules as JSON")
        .chord(CTRL, Key::A)
        .write("[{")
        .expect("Line 1, column");
    driver.event(Event::Text(r#""do":{"heal":{}}}]"#.into()));
    assert_eq!(driver.cell("profiles", "wary", "rules"), "heal");
}

#[test]
fn the_playtest_tells_why_a_profile_acts_and_keeps_to_its_delay() {
    let mut driver = against_two_rats();
    driver
        .open_table("Profiles")
        .click("Add profile")
        .click("new_profile rules")
        .write("attack target=fighter:1 if self.ap > 2; endTurn after=900")
        .press(Key::Enter);
    driver
        .click("Playtest tab")
        .click("Bot")
        .click("new_profile")
        .click("Step");
    driver
        .expect("Rule 1 applies: When its AP is above 2, attack fighter 1.")
        .expect("Scores: Strike at Rat")
        .expect("Rat 2, 16 of 22 HP");
    driver.app_mut().context.preferences.pace = 0.01;
    driver
        .click("Play on")
        .settle()
        .settle()
        .expect("You, 70 of 70 HP")
        .click("Step")
        .press(Key::Space)
        .expect("Rule 2 applies")
        .expect("Turn 2");
    assert!(driver.press(Key::F3).sees("Rule 1 applies") && !driver.sees("Rule 2 applies"));
}

#[test]
fn profiles_are_compared_side_by_side() {
    let mut driver = Driver::blank();
    driver.app_mut().balance.batch.games = 10;
    driver
        .open_table("Profiles")
        .click("Add profile")
        .click("Pass every turn")
        .command("side by side")
        .wait();
    driver
        .expect("new_profile, Win rate: 0.0%")
        .click("random")
        .wait()
        .expect("random, Turns: ");
}
