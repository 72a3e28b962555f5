use egui::Key;

use super::driver::{CTRL, Driver};

#[test]
fn closing_with_unsaved_work_asks_first() {
    let mut driver = Driver::blank();
    driver
        .click("strike name")
        .write("Slash")
        .close_window()
        .expect("Save the changes to game?")
        .click("Cancel");
    assert!(!driver.app().quitting);
    driver.close_window().click("Save");
    assert!(driver.app().quitting && driver.read("game/cards.data").contains("Slash"));
}

#[test]
fn a_new_project_is_saved_and_is_open_at_the_next_start() {
    let mut driver = Driver::blank();
    driver
        .click("strike name")
        .write("Slash")
        .chord(CTRL, Key::N)
        .click("Deck")
        .click("Don't save")
        .expect("Sample game");
    driver
        .chord(CTRL, Key::S)
        .give_path("game")
        .expect("already holds cards.data")
        .give_path("mine")
        .expect("Saved in");
    assert!(!driver.read("game/cards.data").contains("Slash"));
    let mut driver = driver.restart();
    driver
        .expect("mine")
        .chord(CTRL, Key::O)
        .give_path("nowhere")
        .expect("no project at")
        .give_path("game/cards.data");
    assert_eq!(driver.ids("cards"), "strike defend bash");
}

#[test]
fn a_failed_save_keeps_the_edits_and_can_be_tried_again() {
    let mut driver = Driver::blank();
    let enemies = driver.path("game/enemies.data");
    let before = driver.read("game/cards.data");
    let writable = enemies.metadata().unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    std::fs::set_permissions(&enemies, locked).unwrap();
    driver
        .click("strike name")
        .write("Slash")
        .click("Enemies tab")
        .click("rat name")
        .write("Mouse")
        .chord(CTRL, Key::S)
        .expect("read-only");
    assert_eq!(
        (
            driver.read("game/cards.data"),
            driver.cell("cards", "strike", "name")
        ),
        (before, "Slash".into())
    );
    std::fs::set_permissions(&enemies, writable).unwrap();
    driver.click("Try again");
    assert!(
        driver.read("game/cards.data").contains("Slash")
            && driver.read("game/enemies.data").contains("Mouse")
    );
}

#[test]
fn an_export_asks_before_replacing_work_and_is_remembered() {
    let mut driver = Driver::blank();
    driver
        .chord(CTRL, Key::E)
        .click("data")
        .click("Folder")
        .give_path("out");
    assert!(
        driver
            .read("game/deckbench.json")
            .contains("\"folder\": \"../out\"")
    );
    std::fs::write(driver.path("out/cards.data"), "theirs").unwrap();
    let mut driver = driver.restart();
    driver
        .chord(CTRL, Key::E)
        .expect("cards.data")
        .click("Cancel");
    assert_eq!(driver.read("out/cards.data"), "theirs");
    driver.chord(CTRL, Key::E).click("Back up and replace");
    assert_eq!(
        driver.read("out/cards.data"),
        driver.read("game/cards.data")
    );
    driver
        .click("strike cost")
        .write("cheap")
        .chord(CTRL, Key::E)
        .expect("Not exported")
        .expect("cards › strike › cost");
}

#[test]
fn saving_errors_into_a_jengine_game_asks_first() {
    let mut driver = Driver::sample();
    driver
        .chord(CTRL, Key::S)
        .give_path("arcade/assets/data")
        .expect("jengine");
    driver
        .click("strike cost")
        .write("cheap")
        .chord(CTRL, Key::S)
        .expect("The project has 1 error");
    assert!(
        !driver
            .read("arcade/assets/data/cards.data")
            .contains("\"cheap\"")
    );
    assert!(
        driver
            .click("Save anyway")
            .read("arcade/assets/data/cards.data")
            .contains("\"cheap\"")
    );
    driver
        .click("Settings tab")
        .fill("max_hp", "80")
        .expect("a jengine game reads no settings");
}

#[test]
fn a_chosen_picture_is_copied_into_the_project() {
    let mut driver = Driver::blank();
    image::RgbImage::new(4, 2)
        .save(driver.path("Slash.png"))
        .unwrap();
    driver
        .click("Choose a picture")
        .give_path("game/cards.data")
        .expect("not a PNG")
        .give_path("Slash.png")
        .expect("No problems");
    assert!(
        driver.cell("cards", "strike", "art") == "art/Slash.png"
            && driver.path("game/art/Slash.png").is_file()
    );
}
