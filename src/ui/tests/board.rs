use egui::Key;

use super::driver::Driver;
use crate::rule_sets::kit::Tables;

/// Two people, or a person against the bot, with a few cards and plenty to pay with.
fn duel(has_a_bot: bool) -> Driver {
    let tables = Tables::of("board").with(
        "settings starting_energy: value=30
         cards hound: attack_delay=0 | attack_range=6 | attack=3 | defence=2
         decks pack: cards=hound x2, ballista, pike
         decks clockwork: cards=shield_bearer, powder_keg",
    );
    let mut driver = Driver::on(&tables.0, |_| {});
    driver
        .click("Playtest tab")
        .click("White's deck")
        .click("pack");
    if !has_a_bot {
        driver.click("Who plays Black").click("a person");
    }
    driver.click("Start");
    driver
}

#[test]
fn two_people_place_attack_block_and_move() {
    let mut driver = duel(false);
    driver
        .expect("White: play cards")
        .click("Play Hound")
        .click("e5")
        .expect("own four rows")
        .click("e3");
    driver
        .click("Hound (e3)")
        .click("Black's seat")
        .click("Attack")
        .expect("Black loses 3 life");
    driver
        .expect("White: move your pieces")
        .click("Hound (e3)")
        .click("e5")
        .expect("moves from e3 to e5")
        .press(Key::E);
    driver
        .click("Play Shield Bearer")
        .click("d9")
        .press(Key::E)
        .press(Key::E);
    driver
        .click("Hound (e5)")
        .click("Black's seat")
        .press(Key::E)
        .expect("Black: set your blocks");
    driver
        .click("Shield Bearer (d9)")
        .click("Hound (e5)")
        .click("To battle")
        .expect("the defender wins");
}

#[test]
fn a_box_shows_its_card_to_its_owner_and_only_its_leak_to_the_other() {
    let mut driver = duel(false);
    driver
        .click("In a box")
        .click("Play Ballista")
        .click("c3")
        .click("Ballista (c3)")
        .expect("sees only");
    driver
        .click("Back to the hand")
        .press(Key::E)
        .press(Key::E)
        .press(Key::E)
        .expect("Black: play cards");
    driver
        .click("Box (c3)")
        .expect("from 0 to 5")
        .expect("? energy");
    assert!(!driver.sees("Ballista"));
}

#[test]
fn a_trigger_is_connected_and_equipment_is_switched_in_the_details() {
    let mut driver = duel(false);
    driver
        .click("Play Ballista")
        .click("c3")
        .click("Play Pike")
        .click("Ballista (c3)")
        .click("Ballista (c3)");
    driver
        .click("Event")
        .click("moved")
        .click("Watch")
        .click("enemy")
        .expect("When an enemy moves");
    driver.click("Switch off").expect("Pike, off");
}

#[test]
fn the_bot_answers_and_an_edit_plays_the_duel_again() {
    let mut driver = duel(true);
    driver
        .click("Play Hound")
        .click("e3")
        .click("Hound (e3)")
        .click("Black's seat")
        .click("Attack")
        .press(Key::E);
    driver
        .expect("Black places")
        .right_click("Hound (e3)")
        .fill("attack", "9")
        .expect("Black's life 97 → 91");
}

/// A ladder of two, in which the person's first card wins.
fn seated_in_a_tournament() -> Driver {
    let tables = Tables::of("board").with(
        "settings life: value=3
         settings starting_mana: value=2
         decks pack: cards=spark
         decks tempest: cards=pike
         tournaments ladder: decks=tempest | copies=1 | adapt=false",
    );
    let mut driver = Driver::on(&tables.0, |_| {});
    driver
        .click("Tournaments tab")
        .click("Try it")
        .click("Start")
        .click("Take a seat")
        .click("pack");
    driver
}

#[test]
fn a_tournament_game_with_a_cheat_is_refused_once_and_can_be_played_again() {
    let mut driver = seated_in_a_tournament();
    driver
        .click("One round")
        .wait()
        .click("Play your game")
        .settle();
    driver
        .press(Key::F9)
        .fill("Energy", "9")
        .press(Key::Enter)
        .click("Play Spark")
        .wait();
    driver
        .expect("is a cheat, and a game with cheats does not count")
        .click("Cancel");
    assert!(!driver.app().dialogs.any_open());
    driver
        .command("Tournaments")
        .click("Play your game")
        .settle()
        .click("Play Spark")
        .wait();
    driver.expect("The result is in the standings");
}

#[test]
fn a_tournament_is_played_saved_and_resumed_with_a_person_in_it() {
    let mut driver = seated_in_a_tournament();
    driver
        .click("One round")
        .wait()
        .command("Quit")
        .expect("Its standings are not saved")
        .click("Cancel");
    driver
        .click("Play your game")
        .settle()
        .expect("The result goes into the standings")
        .click("Play Spark")
        .wait();
    driver
        .expect("Round 1: ")
        .click("To the standings")
        .wait()
        .expect("Plot: Mean wins")
        .expect("0:1");
    driver
        .command("Quit")
        .expect("Its standings are not saved")
        .click("Cancel");
    driver
        .click("Save…")
        .give_path("mine")
        .click("Leave")
        .expect("Which decks rise?");
    driver
        .click("Resume…")
        .give_path("mine.standings")
        .expect("Round 2: you are");
}

#[test]
fn the_lab_sets_deck_against_deck_only_in_this_game() {
    let mut driver = Driver::on(&Tables::of("board").setting("life", "5").0, |_| {});
    driver.app_mut().balance.batch.games = 16;
    driver
        .click("Balance tab")
        .click("Decks page")
        .wait()
        .expect("Both colours")
        .expect("for each pairing");
    assert!(
        Driver::blank()
            .click("Balance tab")
            .find("Decks page")
            .is_none()
    );
}

#[test]
fn a_game_between_bots_is_watched_from_the_standings() {
    let mut driver = Driver::on(
        &Tables::of("board")
            .with("settings life: value=3\ntournaments ladder: decks=tempest | copies=2")
            .0,
        |_| {},
    );
    driver
        .command("Tournaments")
        .click("Start")
        .click("One round")
        .wait();
    let game = driver
        .texts()
        .into_iter()
        .find(|text| text.contains(" won against ") || text.contains(" lost to "))
        .unwrap();
    driver.click(&game).wait().expect("Turn 1, White");
}

#[test]
fn a_bots_hand_and_purse_stay_hidden_even_from_the_cheats() {
    let mut driver = duel(false);
    driver
        .click("Who plays White")
        .click("greedy")
        .press(Key::F9)
        .press(Key::F3)
        .settle();
    driver.expect("Let the bot move").expect("Black's hand");
    assert!(!driver.sees("Energy") && !driver.sees("White's hand"));
}

#[test]
fn an_attack_that_is_not_allowed_says_why() {
    let mut driver = duel(false);
    driver
        .click("Play Hound")
        .click("a0")
        .click("Hound (a0)")
        .click("Black's seat")
        .expect("range");
}
