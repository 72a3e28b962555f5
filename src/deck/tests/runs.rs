use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::kit::{Playing, Tables};
use crate::deck::DeckGame;
use crate::engine::{Action, Phase, RoomKind, Seed};
use crate::game::script::Scripted;
use crate::game::session::{Script, Session, SessionOptions};
use crate::game::{Game, Setup};

/// An easy game with something of everything.
fn varied() -> Tables {
    let mut tables = Tables::blank()
        .enemy(
            "rat",
            9,
            "Bite (attack): damage 3; apply poison 1 | Spit (debuff): add_card goo; block 2",
            &[("hp_max", "14"), ("pattern", "random")],
        )
        .card("goo", "", &[("type", "status"), ("unplayable", "yes")])
        .card(
            "surge",
            "energy 1; draw 1",
            &[("exhaust", "yes"), ("target", "self")],
        )
        .card(
            "spray",
            "damage 3 x3 @random; add_card strike 1 >draw",
            &[("rarity", "uncommon"), ("cost", "1"), ("plus_cost", "0")],
        )
        .card(
            "might",
            "apply strength 2",
            &[("rarity", "rare"), ("type", "power"), ("target", "self")],
        );
    for id in ["a", "b", "c"] {
        tables = tables.card(&format!("jab_{id}"), "damage 4", &[]).relic(
            &format!("charm_{id}"),
            "first_turn",
            "block 1",
        );
    }
    tables
}

/// Plays by a fixed rule that no later bot can change, calling `watch` after each action.
fn play_through(game: &mut Playing, mut watch: impl FnMut(&Playing, &Action)) {
    for step in 0.. {
        let legal = game.game.legal_actions(&game.run);
        let action = match game.run.phase {
            Phase::Combat => legal.first(),
            Phase::Rest if step % 2 == 0 => legal.last(),
            _ => legal.get(step % legal.len().max(1)),
        };
        let Some(action) = action else { break };
        watch(game.act(action), action);
    }
}

#[test]
fn every_map_is_well_formed_whatever_its_shape() {
    let shapes = [
        varied(),
        varied().setting("floors", "3").setting("lanes", "1"),
        varied().setting("floors", "40").setting("paths", "12"),
    ];
    for (shape, tables) in shapes.iter().enumerate() {
        let game = tables.prepare(&Setup::default()).unwrap();
        for seed in 1..100 {
            let map = game.start(Seed::given_or_fresh(seed), &mut Vec::new()).map;
            let top = map[map.len() - 1].row;
            let edges: Vec<_> = map
                .iter()
                .flat_map(|room| {
                    std::iter::repeat(room).zip(room.next.iter().map(|next| &map[*next as usize]))
                })
                .collect();
            for room in map.iter() {
                assert_eq!(
                    (
                        edges.iter().any(|(_, to)| *to == room),
                        !room.next.is_empty()
                    ),
                    (room.row > 0, room.row < top)
                );
                let fixed = [
                    (0, RoomKind::Fight),
                    (top, RoomKind::Boss),
                    (top - 1, RoomKind::Rest),
                    (6, RoomKind::Treasure),
                ];
                match fixed.iter().find(|(row, _)| *row == room.row) {
                    Some((_, kind)) => assert_eq!(room.kind, *kind),
                    None => assert!(
                        room.row >= 4 || !matches!(room.kind, RoomKind::Elite | RoomKind::Rest)
                    ),
                }
            }
            for (from, to) in &edges {
                assert!(
                    to.row == from.row + 1 && (to.row == top || to.col.abs_diff(from.col) <= 1),
                    "{shape} {seed}"
                );
                assert!(
                    !edges
                        .iter()
                        .any(|(a, b)| a.row == from.row && a.col < from.col && b.col > to.col),
                    "{shape} {seed}"
                );
            }
        }
    }
}

#[test]
fn runs_by_commands_meet_every_room_and_every_event() {
    let mut rooms = BTreeSet::new();
    let mut kinds = BTreeSet::new();
    for (seed, hp) in (1..9).zip([70, 70, 70, 1].into_iter().cycle()) {
        let tables = if hp == 1 {
            varied().enemy("rat", 99, "Bite: damage 99", &[])
        } else {
            varied()
        };
        let setup = Setup {
            hp: Some(hp),
            ..Setup::default()
        };
        let mut session = Session::<DeckGame>::start(
            &tables.0,
            &tables.report(),
            &setup,
            SessionOptions::with_bot("greedy"),
            Seed::given_or_fresh(seed),
        )
        .unwrap();
        let mut game = tables.start(&setup, seed);
        play_through(&mut game, |game, action| {
            session.send(&command(action).to_string());
            let reply = session.reply();
            assert_eq!(
                (&reply["state"]["error"], &reply["state"]["deck"]),
                (&json!(""), &game.game.state_json(&game.run)["deck"])
            );
            for event in reply["events"].as_array().unwrap() {
                kinds.insert(event["kind"].as_str().unwrap().to_owned());
                rooms.extend(event["room"].as_str().map(String::from));
            }
        });
    }
    assert_eq!((rooms.len(), kinds.len()), (6, 25), "{rooms:?} {kinds:?}");
}

fn command(action: &Action) -> Json {
    match *action {
        Action::Choose { node } => json!({ "cmd": "choose", "node": node }),
        Action::Play { uid, target } => {
            json!({ "cmd": "play", "uid": uid, "target": target.map_or(-1, i64::from) })
        }
        Action::EndTurn => json!({ "cmd": "end_turn" }),
        Action::Pick { index } => json!({ "cmd": "pick", "index": index.map_or(-1, i64::from) }),
        Action::Rest => json!({ "cmd": "rest", "choice": "heal" }),
        Action::Upgrade { uid } => json!({ "cmd": "rest", "choice": "upgrade", "uid": uid }),
        Action::BuyCard { index } => json!({ "cmd": "buy", "kind": "card", "index": index }),
        Action::BuyRelic => json!({ "cmd": "buy", "kind": "relic" }),
        Action::Remove { uid } => json!({ "cmd": "buy", "kind": "remove", "index": uid }),
        Action::Leave => json!({ "cmd": "leave" }),
        _ => unreachable!("no bot cheats, nothing here asks, and there are no events or potions"),
    }
}

/// If this changes, every replay that a user has stored plays differently. Do not accept a new
/// snapshot.
#[test]
fn a_seed_plays_the_same_run_in_every_release() {
    let mut game = varied().start(&Setup::default(), 2026);
    let mut story = vec![
        game.run
            .map
            .iter()
            .map(|room| format!("{}{:?}{:?}", room.col, room.kind, room.next))
            .collect::<String>(),
    ];
    play_through(&mut game, |game, _| match &game.run.phase {
        Phase::Combat if game.fight().counters.plays == 0 => {
            story.push(format!("{:?} {}", game.hp(), game.hand()))
        }
        Phase::Combat => {}
        phase => {
            let state = game.game.state_json(&game.run);
            let offers = state[phase.name()]["cards"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|card| card["id"].to_string());
            let relic = &state[phase.name()]["relic"]["id"];
            story.push(format!(
                "{} {} gold {} {relic}",
                phase.name(),
                game.run.hero.gold,
                offers.collect::<String>()
            ));
        }
    });
    insta::assert_snapshot!(story.join("\n"));
}

#[test]
fn a_changed_card_leaves_the_map_the_enemies_and_the_rewards_alone() {
    let story = |tables: Tables| {
        let mut game = tables.start(&Setup::default(), 5);
        let mut seen = Vec::new();
        while seen.len() < 2 {
            match &game.run.phase {
                Phase::Reward(reward) => seen.push(format!(
                    "{reward:?} {:?}",
                    game.fight()
                        .enemies()
                        .map(|enemy| game.fight()[enemy].max_hp)
                        .collect::<Vec<_>>()
                )),
                Phase::Shop(_) => drop(game.act(&Action::Leave)),
                _ => {}
            }
            game.act(&game.game.legal_actions(&game.run)[0]);
        }
        (game.run.map, seen)
    };
    assert_eq!(
        story(varied()),
        story(varied().row("cards", "strike", &[("effects", "damage 2 x2 @random")]))
    );
}

#[test]
fn no_relic_comes_twice_and_gold_stands_in() {
    let tables = varied()
        .setting("treasure_weight", "1000")
        .setting("fight_weight", "0")
        .setting("floors", "30");
    let mut game = tables.start(&Setup::default(), 3);
    let mut stand_ins = 0;
    play_through(&mut game, |game, _| {
        stand_ins += i32::from(
            game.run.phase
                == Phase::Treasure {
                    relic: None,
                    gold: 50,
                },
        )
    });
    assert_eq!(
        (
            game.run.hero.relics.iter().collect::<BTreeSet<_>>().len(),
            game.run.hero.relics.len()
        ),
        (4, 4)
    );
    assert!(stand_ins > 0);
}

#[test]
fn a_starting_relic_is_picked_up() {
    let tables = varied().relic(
        "ember_heart",
        "pickup",
        "lose_hp 5 x2; heal 3; gold 1; add_card goo 2; block 9",
    );
    let hero = tables.start(&Setup::default(), 1).run.hero;
    assert_eq!((hero.hp, hero.gold, hero.deck.len()), (63, 100, 12));
    assert_eq!(
        varied()
            .relic("ember_heart", "pickup", "lose_hp 70; heal 9")
            .start(&Setup::default(), 1)
            .phase(),
        "defeat"
    );
}

#[test]
fn rests_and_shops_keep_their_terms() {
    let tables = varied()
        .setting("max_hp", "75")
        .setting("starting_gold", "140")
        .setting("floors", "4")
        .setting("fight_weight", "0");
    let mut game = tables
        .relic("ember_heart", "pickup", "lose_hp 40")
        .start(&Setup::default(), 1);
    while game.phase() != "shop" {
        game.act(&game.game.legal_actions(&game.run)[0]);
    }
    let gold = game.run.hero.gold;
    assert_eq!(
        game.act(&Action::Remove { uid: 1 }).run.hero.gold,
        gold - 75
    );
    assert!(
        game.attempt(&Action::Remove { uid: 2 })
            .unwrap_err()
            .0
            .contains("one card a visit")
    );
    assert!(
        game.attempt(&Action::BuyRelic)
            .unwrap_err()
            .0
            .contains("150 gold")
    );
    let node = game.act(&Action::Leave).run.next_rooms().next().unwrap();
    let hp = game.act(&Action::Choose { node }).run.hero.hp;
    assert_eq!(game.act(&Action::Rest).run.hero.hp, hp + 22);
}

#[test]
fn a_bad_command_sets_the_error_and_changes_nothing_else() {
    let tables = varied();
    let mut session = Session::<DeckGame>::start(
        &tables.0,
        &tables.report(),
        &Setup::default(),
        SessionOptions::with_bot("greedy"),
        Seed::FIXED,
    )
    .unwrap();
    let mut expected = session.reply();
    for (line, error) in [
        ("{oops", "not a JSON command"),
        ("[]", "`cmd`"),
        (r#"{"cmd":"chose"}"#, "did you mean `choose`"),
        (r#"{"cmd":"choose"}"#, "needs `node`"),
        (r#"{"cmd":"choose","node":"x"}"#, "whole number"),
        (r#"{"cmd":"choose","node":1e30}"#, "no node"),
        (r#"{"cmd":"choose","node":30}"#, "cannot be reached"),
        (r#"{"cmd":"new_run","seed":-2}"#, "negative"),
    ] {
        session.send(line);
        let reply = session.reply();
        assert!(
            reply["state"]["error"].as_str().unwrap().contains(error),
            "{line}: {}",
            reply["state"]["error"]
        );
        expected["state"]["version"] = (expected["state"]["version"].as_u64().unwrap() + 1).into();
        expected["state"]["error"] = reply["state"]["error"].clone();
        assert_eq!(reply, expected);
    }
    session.send(r#"{"cmd":"auto","steps":100000}"#);
    assert_eq!(
        (
            &session.reply()["state"]["error"],
            &session.reply()["state"]["phase"]
        ),
        (&json!(""), &json!("victory"))
    );
}
