//! A designer's first ten minutes, and a walk past every panel.

use egui::{Key, Modifiers};

use super::driver::{CTRL, Driver};
use crate::ui::commands::{Command, MENUS};

/// Plays by the controls alone: every card that will go, then the end of the turn.
pub fn play_on(driver: &mut Driver, until: impl Fn(&Driver) -> bool) {
    for _ in 0..600 {
        if until(driver) {
            return;
        }
        let onward = [
            "Enter the *",
            "Skip the cards",
            "Go on",
            "Rest and heal *",
            "Leave",
        ]
        .into_iter()
        .find(|name| driver.find(name).is_some());
        match onward {
            Some(name) => driver.click(name),
            None if driver.find("Play Strike*").is_some() && !driver.sees("0/3 energy") => {
                driver.click("Play Strike*")
            }
            None => driver.click("End turn"),
        };
    }
    panic!("the game did not end");
}

#[test]
fn edit_mistype_fix_play_and_export() {
    let mut driver = Driver::sample();
    driver
        .expect("Sample game")
        .expect("Strike: Deal 6 damage.");
    driver
        .fill("effects[0].amount", "400")
        .expect("Strike: Deal 400 damage.");
    driver.click("effects[0].target").click("all");

    let encounter = driver.document().named("encounters").rows()[0].id().clone();
    let enemy = driver.document().named("enemies").rows()[0].id().clone();
    driver
        .click("Encounters tab")
        .click(&format!("{encounter} enemies"))
        .write(&format!("{enemy}q"));
    driver
        .expect(&format!("no enemy `{enemy}q`; did you mean `{enemy}`?"))
        .expect("Encounters tab, 1 error");
    driver.click(&format!("Use {enemy}"));
    assert_eq!(driver.cell("encounters", &encounter, "enemies"), enemy);

    driver
        .click("Cards tab*")
        .click("strike target")
        .write("all")
        .press(Key::Enter)
        .click("Encounters tab*")
        .click("Try it");
    play_on(&mut driver, |driver| driver.sees("Victory"));
    driver.expect("takes 400 damage");

    driver.chord(CTRL, Key::R).expect("Choose a room");
    play_on(&mut driver, |driver| driver.sees("Start another run"));
    driver.expect("Floor 12 of 12").expect("Victory");

    driver
        .click("File")
        .click("Export…")
        .click("jengine")
        .click("Folder")
        .give_path("out")
        .expect("Exported 8 files");
    assert!(driver.read("out/cards.data").contains("\"amount\": 400"));
    driver
        .click("Cards tab*")
        .click("strike cost")
        .write("0")
        .chord(CTRL, Key::E);
    assert_eq!(
        crate::Project::open(driver.path("out"))
            .unwrap()
            .store
            .saved()
            .named("cards")
            .rows()[0]
            .record()
            .int("cost"),
        0
    );
}

/// The harness fails on a control with no name and on a missing glyph.
#[test]
fn every_panel_menu_and_dialog_can_be_shown_in_both_themes() {
    let mut driver = Driver::sample();
    for _ in 0..2 {
        for (tab, landmark) in [
            ("Enemies", "Add move"),
            ("Relics", "trigger"),
            ("Encounters", "HP in all"),
            ("Settings", "max_hp"),
            ("Playtest", "Set up a game"),
            ("Cards", "Seen with"),
        ] {
            driver.click(&format!("{tab} tab"));
            assert!(
                driver.sees(landmark) || driver.sees("Add to moves"),
                "{tab}"
            );
            assert!(driver.comes_to_rest(), "{tab}");
        }
        for (menu, groups) in MENUS {
            driver
                .click(menu)
                .expect(groups[0][0].label())
                .press(Key::Escape);
        }
        for (command, title) in [
            (Command::New, "New project"),
            (Command::Open, "Open a project"),
            (Command::Shortcuts, "In the grid"),
            (Command::About, "Lucide"),
        ] {
            driver.app_mut().context.run(command);
            assert!(
                !driver
                    .settle()
                    .expect(title)
                    .chord(Modifiers::NONE, Key::Escape)
                    .sees(title)
            );
        }
        driver
            .click("Filter")
            .expect("with problems")
            .press(Key::Escape)
            .click("View")
            .click("Light or dark theme");
    }
    assert!(!driver.is_modified());
}
