//! What serves a tester: cheats, loadouts, late floors, replays and the printed sheet.

use serde_json::{Value as Json, json};

use super::kit::{Tables, words};
use crate::deck::DeckGame;
use crate::engine::Seed;
use crate::game::Setup;
use crate::game::replay::{Replay, ReplayResult};
use crate::game::session::{Script, Session, SessionOptions};
use crate::game::timeline::Timeline;

fn session(tables: &Tables, setup: &Setup, seed: u64) -> Session<DeckGame> {
    Session::start(
        &tables.0,
        &tables.report(),
        setup,
        SessionOptions::with_bot("greedy"),
        Seed::given_or_fresh(seed),
    )
    .unwrap()
}

fn send(session: &mut impl Script, command: Json) -> Json {
    session.send(&command.to_string());
    session.reply()["state"].take()
}

fn two_rats() -> Setup {
    Setup {
        encounter: Some("rat_pair".into()),
        stacked: true,
        ..Setup::default()
    }
}

fn verdict(replay: &Replay, tables: &Tables) -> ReplayResult {
    let reread = crate::game::stored::parse::<Replay>(
        "a.replay".as_ref(),
        replay.to_text().as_bytes(),
        "a replay",
    )
    .unwrap();
    ReplayResult::of::<DeckGame>(&reread, &tables.0, &tables.report()).unwrap()
}

#[test]
fn cheats_set_what_they_say_and_replay_like_any_action() {
    let tables = Tables::blank().card("nuke", "damage 99", &[("draft", "true")]);
    let mut game = session(&tables, &Setup::default(), 3);
    let mut cheat = |mut fields: Json| {
        fields["cmd"] = "cheat".into();
        send(&mut game, fields)
    };
    assert_eq!(
        cheat(json!({ "kind": "energy", "amount": 9 }))["error"],
        "that can only be set in a fight"
    );
    assert_eq!(
        cheat(json!({ "kind": "card", "card": "bash+" }))["deck"][10]["name"],
        "Bash+"
    );
    assert_eq!(cheat(json!({ "kind": "gold", "amount": 500 }))["gold"], 500);
    let boss = cheat(json!({ "kind": "hp", "amount": 200 }))["map"]
        .as_array()
        .unwrap()
        .len()
        - 1;
    assert_eq!(cheat(json!({ "kind": "jump", "node": boss }))["floor"], 12);
    cheat(json!({ "kind": "status", "status": "weak", "amount": 4, "target": 0 }));
    cheat(json!({ "kind": "energy", "amount": 9 }));
    assert_eq!(
        cheat(json!({ "kind": "hp", "amount": 0 }))["error"],
        "that must be from 1 to 1,000,000"
    );
    assert_eq!(
        cheat(json!({ "kind": "card", "card": "nuk" }))["error"],
        "no valid card `nuk`; did you mean `nuke`?"
    );
    let combat = &cheat(json!({ "kind": "card", "card": "nuke" }))["combat"];
    assert_eq!(
        json!([
            combat["energy"],
            combat["player"]["hp"],
            combat["hand"][5]["id"],
            combat["enemies"][0]["statuses"]
        ]),
        json!([9, 200, "nuke", { "weak": 4 }])
    );
    assert_eq!(verdict(&game.replay(), &tables).state["combat"], *combat);
}

#[test]
fn a_loadout_gives_what_the_set_up_leaves_out() {
    let tables = Tables::blank().row(
        "loadouts",
        "late",
        &[("deck", "bash+ x2"), ("hp", "30"), ("max_hp", "80")],
    );
    let late = Setup {
        loadout: Some("late".into()),
        ..two_rats()
    };
    let hero = |setup: &Setup| {
        let playing = tables.start(setup, 1);
        playing.game.belongings(&playing.run.hero)
    };
    let expected = Setup {
        deck: Some(words("bash+ bash+")),
        relics: Some(Vec::new()),
        hp: Some(30),
        max_hp: Some(80),
        ..Setup::default()
    };
    assert_eq!(hero(&late), expected);
    assert_eq!(
        hero(&Setup {
            max_hp: Some(20),
            ..late
        }),
        Setup {
            hp: Some(20),
            max_hp: Some(20),
            ..expected
        }
    );
    assert!(
        tables
            .prepare(&Setup {
                loadout: Some("lat".into()),
                ..two_rats()
            })
            .err()
            .unwrap()
            .to_string()
            .contains("did you mean `late`")
    );
}

#[test]
fn each_game_arrives_at_its_floor_with_a_deck_of_its_own() {
    let tables = Tables::of("deck");
    let setup = Setup {
        floor: Some(8),
        ..Setup::default()
    };
    let mut games = [1, 2].map(|seed| session(&tables, &setup, seed));
    let [first, second] = games.each_ref().map(|game| game.reply()["state"].take());
    assert!(
        first["floor"] == 7
            && first["deck"] != second["deck"]
            && first["relics"].as_array().unwrap().len() > 1
    );
    let end = send(&mut games[0], json!({ "cmd": "auto", "steps": 30 }));
    assert_eq!(
        verdict(&games[0].replay(), &tables).state["deck"],
        end["deck"]
    );
    let hopeless = Tables::blank().enemy("rat", 999, "Bite: damage 999", &[]);
    assert!(
        hopeless
            .prepare(&setup)
            .err()
            .unwrap()
            .to_string()
            .contains("did not reach floor 8")
    );
}

#[test]
fn a_replay_follows_edits_up_to_the_first_action_that_they_rule_out() {
    let tables = Tables::blank();
    let mut game = session(&tables, &two_rats(), 7);
    for uid in 1..=3 {
        send(&mut game, json!({ "cmd": "play", "uid": uid, "target": 0 }));
    }
    let replay = game.replay();
    let rat = |verdict: &ReplayResult| {
        let rat = &verdict.state["combat"]["enemies"][0];
        rat["max_hp"].as_i64().unwrap() - rat["hp"].as_i64().unwrap()
    };
    let same = verdict(
        &replay,
        &tables.clone().row("cards", "strike", &[("notes", "dull")]),
    );
    assert_eq!((same.same_content, same.played, rat(&same)), (true, 3, 18));
    let weaker = verdict(
        &replay,
        &tables
            .clone()
            .row("cards", "strike", &[("effects", "damage 2")]),
    );
    assert_eq!(
        (weaker.same_content, weaker.played, rat(&weaker)),
        (false, 3, 6)
    );
    let renumbered = verdict(
        &replay,
        &tables
            .clone()
            .setting("starting_deck", "defend x2, strike x3"),
    );
    assert_eq!((renumbered.played, rat(&renumbered)), (3, 18));
    let dearer = verdict(&replay, &tables.row("cards", "strike", &[("cost", "2")]));
    assert_eq!(
        (dearer.played, dearer.refusal.as_deref()),
        (1, Some("Strike costs 2 energy, and 1 is left"))
    );
}

#[test]
fn the_printed_sheet_has_every_live_card_and_keeps_text_as_text() {
    let tables = Tables::blank()
        .card(
            "sly",
            "damage 3",
            &[("name", "<script>"), ("text", "{d} & \"more\"")],
        )
        .card("unready", "", &[("draft", "true")]);
    let page = tables.print_page();
    assert!(
        page.contains("&lt;script&gt;")
            && page.contains("<b>3</b> &amp; &quot;more&quot;")
            && !page.contains("<script")
            && !page.contains("unready")
    );
    // The starting deck, four cards, three upgrades, a relic and an enemy.
    assert_eq!(page.matches("<article").count(), 10 + 4 + 3 + 1 + 1);
}

#[test]
fn an_edit_plays_only_the_current_room_again() {
    let setup = Setup::default().allowing_cheats();
    let tables = Tables::blank();
    let mut played = session(&tables, &setup, 4);
    while send(&mut played, json!({ "cmd": "auto" }))["floor"] != 3 {}
    let actions = played.replay().actions;
    let mut timeline = Timeline::new(
        Seed::given_or_fresh(4),
        None,
        actions.clone(),
        actions.len(),
    );
    let before = timeline.play_all(&tables.prepare(&setup).unwrap()).unwrap();

    let weakened = tables
        .with("cards strike: effects=damage 1")
        .prepare(&setup)
        .unwrap();
    let after = timeline.play_again(&weakened).unwrap();
    assert_eq!((after.floor(), &after.hero), (3, &before.hero));
    timeline.join_rooms();
    assert_eq!(timeline.play_all(&weakened).unwrap().floor(), 1);
    assert!(timeline.is_cut_short());
}
