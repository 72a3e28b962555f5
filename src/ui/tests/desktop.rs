//! What the desktop brings: its own shortcuts, input methods and dropped files. Also the log.

use std::io::Write;

use egui::os::OperatingSystem;
use egui::{Event, ImeEvent, Key, Modifiers};

use super::driver::Driver;
use crate::logging::LogFile;

/// Returns a key press as the system sends it: the key, and then its text.
fn with_alt(key: Key, text: &str) -> Vec<Event> {
    let event = |pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::ALT,
    };
    vec![
        Event::ModifiersChanged(Modifiers::ALT),
        event(true),
        Event::Text(text.into()),
        event(false),
        Event::ModifiersChanged(Modifiers::NONE),
    ]
}

fn composing(text: &str) -> Event {
    Event::Ime(ImeEvent::Preedit {
        text: text.into(),
        active_range_chars: None,
    })
}

fn composed(text: &str) -> Event {
    Event::Ime(ImeEvent::Commit(text.into()))
}

#[test]
fn a_key_with_alt_changes_no_cell_and_no_field() {
    let mut driver = Driver::blank();
    driver.on_system(OperatingSystem::Nix).click("strike name");
    driver
        .at_once(with_alt(Key::F, "f"))
        .chord(Modifiers::ALT, Key::Backspace)
        .chord(Modifiers::ALT, Key::Tab);
    assert!(!driver.is_modified());
    driver
        .write("Sla")
        .at_once(with_alt(Key::F, "f"))
        .write("sh");
    assert_eq!(driver.cell("cards", "strike", "name"), "Slash");
}

#[test]
fn option_types_a_character_on_a_mac() {
    let mut driver = Driver::blank();
    driver
        .on_system(OperatingSystem::Mac)
        .click("strike name")
        .at_once(with_alt(Key::O, "ø"));
    assert_eq!(driver.cell("cards", "strike", "name"), "ø");
}

#[test]
fn an_input_method_is_on_before_the_first_key_and_is_not_interrupted_by_it() {
    let mut driver = Driver::blank();
    let cell = driver
        .click("strike name")
        .get("strike name")
        .rect()
        .center();
    assert!(
        driver
            .input_method_after(vec![composing("")])
            .unwrap()
            .rect
            .contains(cell)
    );
    assert!(!driver.is_modified());
    assert!(
        !driver
            .input_method_after(vec![composing("k")])
            .unwrap()
            .should_interrupt_composition
    );
    driver
        .event(composing("kiê"))
        .at_once([composing(""), composed("kiếm")])
        .press(Key::Enter);
    // Some characters are given whole, with no composing.
    driver.event(composed("đao")).press(Key::Enter);
    assert_eq!(driver.column("cards", "name"), ["kiếm", "đao", "Bash"]);
}

#[test]
fn a_dropped_picture_goes_to_the_row_under_it_and_not_to_the_selected_one() {
    let mut driver = Driver::blank();
    image::RgbImage::new(4, 2)
        .save_with_format(driver.path("Axe.WEBP"), image::ImageFormat::WebP)
        .unwrap();
    driver
        .click("strike name")
        .drop_files(&["Axe.WEBP"], None)
        .press(Key::Escape)
        .click("defend name");
    assert!(!driver.is_modified());
    driver
        .drop_files(&["Axe.WEBP"], Some("bash name"))
        .expect("No problems");
    assert_eq!(driver.column("cards", "art"), ["", "", "art/Axe.WEBP"]);
}

#[test]
fn help_shows_the_log() {
    let mut driver = Driver::blank();
    driver
        .click("Help")
        .click("Show the log")
        .expect("Nothing has been logged")
        .click("Close");
    LogFile::of(&driver.app().home)
        .write_all(b"The disk is full\n")
        .unwrap();
    driver
        .click("Help")
        .click("Show the log")
        .expect("The disk is full")
        .expect("deckbench.log");
}

#[test]
fn a_last_project_that_is_gone_is_told_of() {
    let mut driver = Driver::blank();
    std::fs::remove_dir_all(driver.settle().path("game")).unwrap();
    driver.restart().expect("Your last project was not opened");
}
