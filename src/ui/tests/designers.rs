//! A designer's first hour: their sheet, their words, their keyboard and their team.

use egui::{Event, Key, Modifiers};

use super::driver::{CTRL, Driver};
use crate::rule_sets::kit::Tables;

const SHEET: &str =
    "Name,Description\nHew,Deal 7 damage.\nPeek,Foresee 2.\nOmen,Gain 3 Block. Foresee 1.\n";

#[test]
fn a_sheet_becomes_a_new_project_and_a_fight() {
    let mut driver = Driver::sample();
    std::fs::write(driver.path("mine.csv"), SHEET).unwrap();
    driver
        .chord(CTRL, Key::N)
        .click("From a spreadsheet…")
        .give_path("mine.csv")
        .expect("Playable: 2 of 3 cards, 1 of them only in part")
        .expect("Hew: Deal 7 damage.")
        .click("Show what is left to do")
        .expect("Foresee N: 2 cards")
        .press(Key::Enter)
        .click("Play Hew*")
        .expect("You play Hew");
    assert_eq!(driver.ids("cards"), "hew peek omen");
}

#[test]
fn a_shape_is_taught_once_for_all_its_cards() {
    let mut driver = Driver::blank();
    driver
        .event(Event::Paste(SHEET.replace(',', "\t")))
        .press(Key::Enter)
        .click("Unread sentences…")
        .expect("Foresee N: 2 cards")
        .write("scyr N")
        .expect("did you mean `scry`?")
        .fill("Effects of the phrase", "scry N")
        .click("Teach")
        .expect("Every sentence is understood.");
    assert_eq!(driver.cell("cards", "omen", "effects"), "block 3; scry 1");
}

#[test]
fn a_new_cards_effects_follow_its_text_as_it_is_typed_and_one_undo_takes_both_back() {
    let mut driver = Driver::blank();
    driver
        .click("Add card")
        .fill("text", "Exhaust a card. Gain 4 Block")
        .expect("Gain 4 Block");
    let cells = |driver: &Driver| {
        ["effects", "text", "exhaust", "type"]
            .map(|column| driver.cell("cards", "new_card", column))
    };
    assert_eq!(
        cells(&driver),
        [
            "move_cards [hand choose 1] >exhaust; block 4",
            "Exhaust a card. Gain {b} Block",
            "false",
            "skill"
        ]
    );
    driver.chord(CTRL, Key::Z);
    assert_eq!(
        cells(&driver),
        ["damage 6", "Deal {d} damage.", "false", "attack"]
    );
}

#[test]
fn text_and_effects_are_mended_in_either_direction_and_the_wand_shows_its_change() {
    let mut driver = Driver::blank();
    driver
        .fill("text", "Deal {d} damage. Draw 1 card.")
        .click("Rewrite the text");
    assert_eq!(driver.cell("cards", "strike", "text"), "Deal {d} damage.");
    driver
        .fill("text", "Deal {d} damage to ALL enemies.")
        .click("Change the effects");
    assert_eq!(driver.cell("cards", "strike", "effects"), "damage 6 @all");
    driver
        .fill("text", "Smash!")
        .click("Write the text for me")
        .expect("Replace your words?")
        .press(Key::Escape);
    assert_eq!(driver.cell("cards", "strike", "text"), "Smash!");
}

#[test]
fn a_missing_row_is_created_from_its_problem() {
    let tables = Tables::blank().row("encounters", "rat_pair", &[("enemies", "cave_imp x2")]);
    let mut driver = Driver::on(&tables.0, |_| {});
    driver.click("Create it").expect("No problems");
    assert_eq!(driver.cell("enemies", "cave_imp", "name"), "Cave imp");
}

#[test]
fn errors_are_listed_and_visited_before_warnings() {
    let mut tables = Tables::blank().row("encounters", "rat_pair", &[("enemies", "cave_imp")]);
    for number in 0..9 {
        tables = tables.card(&format!("idle_{number}"), "", &[("rarity", "common")]);
    }
    let mut driver = Driver::on(&tables.0, |_| {});
    driver
        .expect("no enemy `cave_imp`")
        .press(Key::F8)
        .press(Key::F8);
    driver.expect("rat_pair enemies");
}

#[test]
fn a_column_of_ones_own_is_added_renamed_and_removed() {
    let mut driver = Driver::blank();
    driver
        .command("add a column")
        .write("cost")
        .expect("There is a column `cost` already.")
        .fill("Name", "Artist")
        .press(Key::Enter)
        .write("Mo")
        .press(Key::Enter)
        .right_click("Sort by Artist")
        .click("Rename the column…")
        .write("Painter")
        .press(Key::Enter);
    assert_eq!(driver.column("cards", "Painter"), ["Mo", "", ""]);
    assert!(!driver.command("remove the column").is_modified());
}

#[test]
fn the_keyboard_goes_between_grid_and_form_and_into_a_moves_effect() {
    let moves = "A: block 1 | B: block 1 | C: block 1 | D: block 1 | E: block 1; block 2; block 3";
    let tables = Tables::blank().row("enemies", "rat", &[("moves", moves)]);
    let mut driver = Driver::on(&tables.0, |_| {});
    driver
        .chord(CTRL, Key::PageDown)
        .chord(CTRL, Key::G)
        .write("move 5 effect 3")
        .press(Key::Enter)
        .press(Key::Tab)
        .write("9");
    assert!(
        driver
            .cell("enemies", "rat", "moves")
            .ends_with("block 2; block 9")
    );
    driver
        .press(Key::F10)
        .press(Key::Home)
        .press(Key::ArrowRight)
        .press(Key::F10)
        .chord(CTRL, Key::A)
        .write("Mouse");
    assert!(driver.get("name").is_focused());
    assert_eq!(driver.cell("enemies", "rat", "name"), "Mouse");
}

#[test]
fn the_keyboard_goes_through_the_map_a_reward_and_a_shop() {
    let tables = Tables::blank()
        .card(
            "axe",
            "damage 99",
            &[("target", "all"), ("rarity", "common")],
        )
        .setting("starting_deck", "axe")
        .row("acts", "one", &[("rooms", "fight, shop, rest, boss")]);
    let mut driver = Driver::on(&tables.0, |_| {});
    driver
        .chord(CTRL, Key::R)
        .press(Key::Num1)
        .press(Key::Num1)
        .expect("The fight is won")
        .press(Key::Num1)
        .expect("Deck 2")
        .press(Key::Num1)
        .expect("Thin your deck")
        .press(Key::Num1)
        .expect("Deck 3")
        .press(Key::Enter)
        .press(Key::Num1)
        .expect("A place to rest")
        .press(Key::Enter)
        .expect("Choose a room");
}

#[test]
fn conflict_markers_open_as_a_choice_for_each_cell() {
    let mut driver = Driver::blank_with(|folder| {
        let text = std::fs::read_to_string(folder.join("cards.data")).unwrap();
        let marked = "<<<<<<< HEAD\n\"cost\": 3,\n=======\n\"cost\": 4,\n>>>>>>> other\n";
        std::fs::write(
            folder.join("cards.data"),
            text.replace("      \"cost\": 2,\n", marked),
        )
        .unwrap();
    });
    driver
        .expect("cards › bash › cost")
        .click("Theirs: 4")
        .click("Use these")
        .chord(CTRL, Key::S);
    assert!(driver.read("game/cards.data").contains("\"cost\": 4,") && driver.sees("No problems"));
}

#[test]
fn the_manual_opens_at_the_page_for_the_screen() {
    let mut driver = Driver::blank();
    driver
        .click("Playtest tab")
        .chord(Modifiers::SHIFT, Key::F1)
        .expect("Rewinding and editing")
        .click("Page Rules text")
        .expect("Teaching it your own sentences");
}
