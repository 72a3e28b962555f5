//! Crashes, teammates and backups.

use egui::{Event, Key};

use super::driver::{CTRL, Driver};

#[test]
fn unsaved_work_comes_back_after_a_crash_with_what_the_files_have_gained() {
    let mut driver = Driver::blank();
    driver.click("strike name").write("Slash");
    std::fs::write(
        driver.path("game/cards.data"),
        driver.read("game/cards.data").replace("\"Bash\"", "\"Smash\""),
    )
    .unwrap();
    let mut driver = driver.restart();
    driver.expect("They are in: cards").click("Cancel");
    let mut driver = driver.restart();
    assert_eq!(driver.click("Bring it back").column("cards", "name"), ["Slash", "Defend", "Smash"]);
    driver.chord(CTRL, Key::S);
    assert!(!driver.restart().sees("Bring back"));
}

#[test]
fn work_that_never_had_a_folder_or_has_lost_it_comes_back_too() {
    for (mut driver, cards) in [(Driver::sample(), 70), (Driver::blank(), 3)] {
        driver.click("strike name").write("Slash");
        std::fs::remove_dir_all(driver.path("game")).ok();
        let mut driver = driver.restart();
        driver.click("Bring it back").expect("Unsaved changes").expect("No problems");
        assert_eq!(
            (driver.cell("cards", "strike", "name"), driver.column("cards", "id").len()),
            ("Slash".into(), cards)
        );
    }
}

#[test]
fn work_that_was_given_up_is_not_offered() {
    let mut driver = Driver::blank();
    driver.click("strike name").write("Slash").close_window().click("Don't save");
    let mut driver = driver.restart();
    assert!(!driver.sees("Bring back"));
    driver.click("strike name").write("Slash");
    let mut driver = driver.restart();
    driver.click("Discard it");
    assert!(!driver.restart().sees("Bring back"));
}

#[test]
fn a_teammates_change_merges_and_no_undo_takes_it_back() {
    let mut driver = Driver::blank();
    driver.click("strike name").write("Slash").press(Key::Enter).change_file(
        "game/cards.data",
        "\"cost\": 1",
        "\"cost\": 5",
    );
    driver.expect("cards.data changed on disk: 1 cell changed");
    assert_eq!(
        [driver.cell("cards", "strike", "name"), driver.cell("cards", "strike", "cost")],
        ["Slash", "5"]
    );
    driver.chord(CTRL, Key::Z);
    assert_eq!(
        [driver.cell("cards", "strike", "name"), driver.cell("cards", "strike", "cost")],
        ["Strike", "5"]
    );
    assert!(!driver.app().desk.workspace.is_modified());
}

#[test]
fn only_a_cell_that_both_changed_is_asked_about_and_a_save_waits_for_the_answer() {
    let mut driver = Driver::blank();
    driver.click("strike name").write("Slash").click("bash name").write("Smash").change_file(
        "game/cards.data",
        "\"Strike\"",
        "\"Stab\"",
    );
    driver
        .change_file("game/cards.data", "\"Bash\"", "\"Bonk\"")
        .write("!")
        .press(Key::Enter)
        .expect("except in 2 places")
        .click("Cancel");
    driver.chord(CTRL, Key::S).click("On disk: Stab").click("Merge").chord(CTRL, Key::S);
    assert_eq!(driver.column("cards", "name"), ["Stab", "Defend", "Smash!"]);
    assert!(driver.read("game/cards.data").contains("Smash!"));
}

#[test]
fn a_file_that_breaks_or_goes_takes_no_rows_with_it() {
    let mut driver = Driver::blank();
    driver.click("strike name").write("Slash").press(Key::Enter).change_file(
        "game/cards.data",
        "{",
        "<<<<<<< HEAD",
    );
    let backups = driver.path("home/backups");
    std::fs::write(&backups, "in the way").unwrap();
    driver
        .chord(CTRL, Key::S)
        .expect("cannot be merged")
        .click("Back up and replace")
        .expect("and so not replaced");
    assert!(driver.press(Key::Escape).read("game/cards.data").starts_with("<<<"));
    std::fs::remove_file(backups).unwrap();
    driver.chord(CTRL, Key::S).click("Back up and replace");
    assert!(driver.read("game/cards.data").contains("Slash"));
    std::fs::remove_file(driver.path("game/relics.data")).unwrap();
    driver.event(Event::WindowFocused(true)).expect("relics.data is gone").chord(CTRL, Key::S);
    assert!(driver.read("game/relics.data").contains("ember_heart"));
    driver
        .change_file("game/enemies.data", "{", "{,")
        .expect("Enemies tab, 1 error")
        .change_file("game/enemies.data", "{,", "{")
        .expect("No problems");
}

#[test]
fn a_backup_is_restored_as_one_step() {
    let mut driver = Driver::blank();
    for name in ["Slash", "Stab"] {
        driver.click("strike name").write(name).chord(CTRL, Key::S);
    }
    driver
        .command("restore")
        .expect("name: Stab → Slash")
        .click("Backup 2*")
        .expect("name: Stab → Strike")
        .click("Restore");
    assert!(
        driver.cell("cards", "strike", "name") == "Strike" && driver.read("game/cards.data").contains("Stab")
    );
    assert!(!driver.chord(CTRL, Key::Z).app().desk.workspace.is_modified());
}

#[test]
fn saving_takes_in_the_text_that_is_being_mended() {
    let mut driver =
        Driver::blank_with(|game| std::fs::write(game.join("cards.data"), "[{\"id\": \"a\"}").unwrap());
    driver.chord(CTRL, Key::S).expect("not mended yet").write("]").chord(CTRL, Key::S);
    assert!(driver.ids("cards") == "a" && driver.read("game/cards.data").contains("\"rows\""));
}
