//! Quick fingers, and fields of the user's own.

use egui::{Event, Key, Modifiers};

use super::driver::{CTRL, Driver};
use crate::rule_sets::kit::Tables;
use crate::table::{Edit, Path, Value};

fn with(lines: &str) -> Driver {
    Driver::on(&Tables::of("blank").with(lines).0, |_| {})
}

#[test]
fn columns_of_ones_own_keep_their_places() {
    let mut driver = with("cards defend: artist=Ann\ncards bash: weight=5");
    driver
        .click("strike name")
        .press(Key::End)
        .write("x")
        .press(Key::Enter)
        .write("y")
        .press(Key::Enter);
    assert_eq!(driver.column("cards", "weight"), ["x", "y", "5"]);
    assert_eq!(driver.column("cards", "artist"), ["", "Ann", ""]);
}

#[test]
fn a_number_of_ones_own_stays_a_number_in_the_form() {
    let mut driver = with("cards strike: mass=5");
    driver.get("mass").focus();
    driver.settle().chord(CTRL, Key::A).write("1.5");
    assert_eq!(
        driver.document().named("cards").rows()[0]
            .value()
            .get("mass"),
        Some(&serde_json::json!(1.5).into())
    );
}

#[test]
fn a_command_right_after_the_rows_have_changed_finds_them() {
    let mut driver = Driver::blank();
    driver.click("bash name");
    let context = &mut driver.app_mut().context;
    let document = context.workspace.document();
    let cards = context.workspace.document().id_of("cards");
    let edit = Edit::rearrange(document, cards, document[cards].rows()[1..].to_vec());
    context.workspace.apply("Merge", edit, None);
    driver.app_mut().run(
        &egui::Context::default(),
        crate::ui::commands::Command::FillDown,
    );
    assert_eq!(driver.column("cards", "name"), ["Defend", "Defend"]);
}

#[test]
fn keys_that_shorten_a_word_and_end_it_in_one_frame_take_no_suggestion() {
    let mut driver = Driver::blank();
    driver
        .click("Encounters tab")
        .click("rat_pair enemies")
        .write("rat, ra");
    let key = |key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    driver.at_once(
        [
            Key::Backspace,
            Key::Backspace,
            Key::Backspace,
            Key::Backspace,
            Key::Enter,
        ]
        .map(key),
    );
    assert_eq!(driver.cell("encounters", "rat_pair", "enemies"), "rat");
}

#[test]
fn looking_at_an_empty_group_changes_nothing() {
    let mut driver =
        with(r#"cards strike: play_if={"all":[{"any":[]},{"self.life":{"above":1}}]}"#);
    assert!(!driver.settle().is_modified());
}

#[test]
fn naming_a_new_row_is_one_step() {
    let mut driver = Driver::blank();
    driver
        .click("bash name")
        .command("add a row")
        .write("Twin Fang")
        .press(Key::Enter);
    assert_eq!(driver.ids("cards"), "strike defend bash twin_fang");
    assert_eq!(
        driver.chord(CTRL, Key::Z).cell("cards", "new_card", "name"),
        "New Card"
    );
}

#[test]
fn a_misspelt_field_is_not_renamed_over_the_real_one() {
    let mut tables = Tables::of("blank");
    Edit::set(
        &tables.0,
        tables.0.id_of("cards"),
        0,
        &Path::field("test"),
        Value::Bool(true),
    )
    .apply(&mut tables.0);
    let report = tables.report();
    assert!(matches!(report.problems(), [only] if only.finding.fixes.is_empty()));
}

#[test]
fn a_cost_that_the_upgrade_keeps_shows_as_none() {
    let mut driver = Driver::blank();
    assert_eq!(driver.get("plus_cost").value().as_deref(), Some(""));
    assert_eq!(
        driver
            .fill("plus_cost", "0")
            .cell("cards", "strike", "plus_cost"),
        "0"
    );
    assert_eq!(
        driver
            .fill("plus_cost", "")
            .cell("cards", "strike", "plus_cost"),
        "-1"
    );
}
