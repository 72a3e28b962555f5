//! The tables beyond a first game, in the editor, the playtest and the lab.

use egui::Key;

use super::driver::Driver;
use crate::rule_sets::kit::Tables;

fn start_a_fight(tables: &Tables) -> Driver {
    let mut driver = Driver::on(&tables.0, |_| {});
    driver
        .click("Playtest tab")
        .click("One fight")
        .click("Encounter")
        .click("rat_pair")
        .click("Stacked")
        .click("Start the fight");
    driver
}

fn with_a_well() -> Tables {
    let options = "Drink: max_hp 5 | Pay (cost=(gold 900)): heal 1 | Climb down (next=bottom):";
    Tables::blank().row(
        "events",
        "well",
        &[
            ("name", "The Well"),
            ("text", "It is deep."),
            ("options", options),
            ("pages", "bottom (text=\"It is dark.\"): lose_hp 8"),
        ],
    )
}

#[test]
fn a_table_has_a_tab_only_while_it_is_open_or_has_rows() {
    let mut driver = Driver::blank();
    assert!(driver.find("Potions tab").is_none());
    driver.open_table("Potions").click("Cards tab");
    assert!(driver.find("Potions tab").is_none());
    driver
        .open_table("Potions")
        .click("Add potion")
        .click("Cards tab")
        .click("Potions tab*");
    assert_eq!(driver.ids("potions"), "new_potion");
}

#[test]
fn an_event_previews_as_its_pages_and_branches() {
    let mut driver = Driver::on(&with_a_well().0, |_| {});
    driver
        .click("Events tab")
        .expect("It is deep.")
        .expect("Climb down")
        .expect("It is dark.");
}

#[test]
fn an_event_is_played_page_by_page_and_a_dear_option_is_closed() {
    let mut driver = Driver::on(&with_a_well().0, |_| {});
    driver
        .click("Events tab")
        .click("Try it")
        .expect("It is deep.")
        .expect("Costs 900 gold")
        .press(Key::Num2)
        .expect("It is deep.")
        .click("Choose Climb down")
        .expect("It is dark.")
        .expect("62/70 HP")
        .click("Go on");
    assert!(!driver.sees("Go on"));
}

#[test]
fn a_potion_is_thrown_at_the_enemy_that_is_picked() {
    let potion = [
        ("name", "Firebomb"),
        ("target", "enemy"),
        ("effects", "damage 3 raw"),
    ];
    let tables = Tables::blank()
        .row("enemies", "rat", &[("hp_min", "22"), ("hp_max", "22")])
        .row("potions", "firebomb", &potion)
        .row(
            "relics",
            "belt",
            &[("hooks", "combat_start: gain_potion firebomb")],
        )
        .setting("starting_relics", "belt");
    let mut driver = start_a_fight(&tables);
    driver
        .click("Firebomb, slot 1")
        .click("Use Firebomb*")
        .expect("Rat 2, 19 of 22 HP")
        .expect("Rat 1, 22 of 22 HP");
    assert!(driver.find("Firebomb, slot 1").is_none());
}

#[test]
fn allies_orbs_stances_and_resources_show_in_a_fight() {
    let tables = Tables::blank()
        .enemy("hound", 30, "Bite (attack): damage 1", &[("name", "Hound")])
        .row("zones", "orbs", &[("slots", "3")])
        .row("statuses", "spark", &[("name", "Spark"), ("zone", "orbs")])
        .row("statuses", "calm", &[("name", "Calm"), ("group", "stance")])
        .row("resources", "steam", &[("name", "Steam"), ("refill", "2")])
        .card(
            "call",
            "summon hound; apply spark @self; apply calm @self",
            &[("name", "Call"), ("target", "self")],
        )
        .setting("starting_deck", "call");
    let mut driver = start_a_fight(&tables);
    driver
        .expect("2 steam")
        .click("Play Call*")
        .expect("Hound, 30 of 30 HP")
        .expect("Spark 1")
        .expect("Calm")
        .expect("Your allies take the hits")
        .press(Key::E)
        .expect("Hound, 18 of 30 HP")
        .expect("You, 70 of 70 HP");
}

#[test]
fn the_lab_plays_every_level() {
    let level = [("name", "Doomed"), ("modifiers", "hit_taken add 999")];
    let tables = Tables::blank().row("levels", "doomed", &level);
    let mut driver = Driver::on(&tables.0, |_| {});
    driver.app_mut().balance.batch.games = 10;
    driver.app_mut().balance.batch.bot = "random".into();
    driver
        .click("Balance tab")
        .click("Levels page")
        .click("Play every level")
        .wait()
        .expect("1  Doomed, Win rate: 0.0%");
}
