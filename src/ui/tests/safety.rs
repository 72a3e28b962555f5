//! Crashes, teammates and backups.

use egui::{Event, Key};

use super::driver::{CTRL, Driver};

#[test]
fn unsaved_work_comes_back_after_a_crash_with_what_the_files_have_gained() {
    let mut driver = Driver::blank();
    driver.click("strike name").write("Slash");
    std::fs::write(
        driver.path("game/cards.data"),
        driver
            .read("game/cards.data")
            .replace("\"Bash\"", "\"Smash\""),
    )
    .unwrap();
    let mut driver = driver.restart();
    driver.expect("They are in: cards").click("Cancel");
    let mut driver = driver.restart();
    assert_eq!(
        driver.click("Bring it back").column("cards", "name"),
        ["Slash", "Defend", "Smash"]
    );
    driver.chord(CTRL, Key::S);
    assert!(!driver.restart().sees("Bring back"));
}

#[test]
fn work_that_never_had_a_folder_or_has_lost_it_comes_back_too() {
    for (mut driver, cards) in [(Driver::sample(), 70), (Driver::blank(), 3)] {
        driver.click("strike name").write("Slash");
        if driver.path("game").exists() {
            std::fs::remove_dir_all(driver.path("game")).unwrap();
        }
        let mut driver = driver.restart();
        driver
            .click("Bring it back")
            .expect("Unsaved changes")
            .expect("No problems");
        assert_eq!(
            (
                driver.cell("cards", "strike", "name"),
                driver.column("cards", "id").len()
            ),
            ("Slash".into(), cards)
        );
    }
}

#[test]
fn work_that_was_given_up_is_not_offered() {
    let mut driver = Driver::blank();
    driver
        .click("strike name")
        .write("Slash")
        .close_window()
        .click("Don't save");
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
    driver
        .click("strike name")
        .write("Slash")
        .press(Key::Enter)
        .change_file("game/cards.data", "\"cost\": 1", "\"cost\": 5");
    driver.expect("cards.data changed on disk: 1 cell changed");
    assert_eq!(
        [
            driver.cell("cards", "strike", "name"),
            driver.cell("cards", "strike", "cost")
        ],
        ["Slash", "5"]
    );
    driver.chord(CTRL, Key::Z);
    assert_eq!(
        [
            driver.cell("cards", "strike", "name"),
            driver.cell("cards", "strike", "cost")
        ],
        ["Strike", "5"]
    );
    assert!(!driver.is_modified());
}

#[test]
fn only_a_cell_that_both_changed_is_asked_about_and_a_save_waits_for_the_answer() {
    let mut driver = Driver::blank();
    driver
        .click("strike name")
        .write("Slash")
        .click("bash name")
        .write("Smash")
        .change_file("game/cards.data", "\"Strike\"", "\"Stab\"");
    driver
        .change_file("game/cards.data", "\"Bash\"", "\"Bonk\"")
        .write("!")
        .press(Key::Enter)
        .expect("except in 2 places")
        .click("Cancel");
    driver
        .chord(CTRL, Key::S)
        .click("On disk: Stab")
        .click("Merge")
        .chord(CTRL, Key::S);
    assert_eq!(driver.column("cards", "name"), ["Stab", "Defend", "Smash!"]);
    assert!(driver.read("game/cards.data").contains("Smash!"));
}

#[test]
fn a_file_that_breaks_or_goes_takes_no_rows_with_it() {
    let mut driver = Driver::blank();
    driver
        .click("strike name")
        .write("Slash")
        .press(Key::Enter)
        .change_file("game/cards.data", "{", "<<<<<<< HEAD");
    let backups = driver.path("home/backups");
    std::fs::write(&backups, "in the way").unwrap();
    driver
        .chord(CTRL, Key::S)
        .expect("cannot be merged")
        .click("Back up and replace")
        .expect("and so not replaced");
    assert!(
        driver
            .press(Key::Escape)
            .read("game/cards.data")
            .starts_with("<<<")
    );
    std::fs::remove_file(backups).unwrap();
    driver.chord(CTRL, Key::S).click("Back up and replace");
    assert!(driver.read("game/cards.data").contains("Slash"));
    std::fs::remove_file(driver.path("game/relics.data")).unwrap();
    driver
        .event(Event::WindowFocused(true))
        .expect("relics.data is gone")
        .chord(CTRL, Key::S);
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
        driver.cell("cards", "strike", "name") == "Strike"
            && driver.read("game/cards.data").contains("Stab")
    );
    assert!(!driver.chord(CTRL, Key::Z).is_modified());
}

#[test]
fn saving_takes_in_the_text_that_is_being_mended() {
    let mut driver = Driver::blank_with(|game| {
        std::fs::write(game.join("cards.data"), "[{\"id\": \"a\"}").unwrap()
    });
    driver
        .chord(CTRL, Key::S)
        .expect("not mended yet")
        .write("]")
        .chord(CTRL, Key::S);
    assert!(driver.ids("cards") == "a" && driver.read("game/cards.data").contains("\"rows\""));
}

#[test]
fn undo_takes_back_nothing_of_a_teammates_even_in_a_cell_that_was_saved_before() {
    let mut driver = Driver::blank();
    driver
        .click("strike name")
        .write("Mine")
        .press(Key::Enter)
        .chord(CTRL, Key::S);
    driver
        .change_file("game/cards.data", "Mine", "Theirs")
        .chord(CTRL, Key::Z);
    assert_eq!(driver.cell("cards", "strike", "name"), "Theirs");
}

#[test]
fn a_conflict_waits_until_the_form_is_left() {
    let mut driver = Driver::blank();
    driver
        .fill("name", "Mine")
        .change_file("game/cards.data", "\"Strike\"", "\"Theirs\"");
    assert!(!driver.sees("Changed here and on disk"));
    driver.press(Key::Enter).expect("Changed here and on disk");
}

#[test]
fn a_mended_text_has_its_own_undo_and_stays_mended_once_saved() {
    let mut driver = Driver::blank_with(|game| {
        std::fs::write(game.join("enemies.data"), "[{\"id\": \"a\"}").unwrap()
    });
    driver
        .click("strike name")
        .write("Slash")
        .press(Key::Enter)
        .click("Enemies tab*")
        .chord(CTRL, Key::Z);
    assert_eq!(driver.cell("cards", "strike", "name"), "Slash");
    driver.write("]").chord(CTRL, Key::S).chord(CTRL, Key::Z);
    assert!(driver.ids("enemies") == "a" && !driver.is_modified());
}

#[test]
fn a_minimised_window_with_unsaved_work_comes_back_to_ask() {
    let stays_open = |driver: &Driver| {
        let mut input = egui::RawInput::default();
        input
            .viewports
            .entry(egui::ViewportId::ROOT)
            .or_default()
            .events
            .push(egui::ViewportEvent::Close);
        let output =
            egui::Context::default().run_logic(&input, |ctx| driver.app().hear_while_hidden(ctx));
        output
            .viewport_commands
            .values()
            .flatten()
            .any(|command| *command == egui::ViewportCommand::CancelClose)
    };
    let mut driver = Driver::blank();
    assert!(!stays_open(&driver));
    assert!(stays_open(driver.click("strike name").write("Slash")));
}

#[test]
fn a_text_that_is_half_mended_outlasts_the_window() {
    let mut driver = Driver::blank_with(|game| {
        std::fs::write(game.join("cards.data"), "[{\"id\": \"a\"").unwrap()
    });
    driver.write(", \"name\": \"Kept\"}");
    let mut driver = driver.restart();
    driver
        .expect("Start again from the file")
        .write("]")
        .chord(CTRL, Key::S);
    assert_eq!(driver.cell("cards", "a", "name"), "Kept");
}
