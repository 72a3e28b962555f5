use serde_json::json;

use super::{Playing, board, board_in, board_with, cast};
use crate::engine::Seed;
use crate::game::script::Scripted;
use crate::game::{BOTS, Bot, Game, HasBots, Narrated, Side};

#[test]
fn a_boxed_piece_does_nothing_and_is_attacked_as_itself() {
    let mut game = board("?ogre c4, ?well a0, pawn a1, *pawn c5, *pawn b1");
    game.refuses("attack c4 c5", "in a box")
        .play("fight")
        .refuses("move c4 c3", "in a box");
    game.play("pass; attack c5 c4; attack b1 a0; fight");
    assert_eq!(game.pieces(), "?ogre c4, pawn a1, *pawn b1");
    assert_eq!(board("?well a0").play("pass; pass").purse(), [20, 20]);
}

#[test]
fn opening_is_construction_so_the_attack_delay_starts_then() {
    let mut game = board("");
    game.play("play recruit e3 boxed=true; connect e3 on=turn_start; pass; pass");
    assert_eq!(game.refuses("attack e3 e9", "delay").pieces(), "recruit e3");
    game.play("pass; pass; attack e3 e9");
}

#[test]
fn a_trap_opens_and_strikes_in_one_go() {
    let mut game = board_with(
        "cards pit: type=artifact | triggers=attacked: destroy @other",
        "*ogre c4",
    );
    game.play(
        "play pit c3 boxed=true; connect c3 trigger=1 on=attacked; pass; attack c4 c3; fight",
    );
    assert_eq!(game.pieces(), "pit c3");
}

#[test]
fn the_leak_narrows_with_the_global_factor_and_with_the_boxs_own() {
    let rows = "cards glass: type=spell | effects=leak 40\ncards peek: type=spell | target=piece | effects=leak 100 @target";
    let mut game = board_with(rows, "*?ogre a9, *?archer b9");
    let leaks = |game: &Playing| json!([0, 1].map(|at| game.state()["pieces"][at]["leak"].clone()));
    assert_eq!(leaks(&game), json!([[0, 5], [0, 5]]));
    assert_eq!(leaks(game.play("play glass")), json!([[3, 5], [3, 5]]));
    assert_eq!(leaks(game.play("play peek a9")), json!([[5, 5], [3, 5]]));
}

#[test]
fn a_piece_that_is_boxed_gives_up_its_attack_and_changes_unseen() {
    let rows = "cards fog: type=spell | target=own_piece | effects=box; become ogre @target";
    let mut game = board_with(rows, "hawk e8, *wall d9");
    game.play("attack e8 e9; play fog e8");
    assert!(game.duel.attacks.is_empty() && game.pieces() == "?ogre e8, *wall d9");
    assert!(
        game.log().iter().all(|line| !line.contains("ogre")),
        "{:?}",
        game.log()
    );
}

/// Four pieces that differ in all but their leak, each played by black in a box.
#[test]
fn neither_a_view_nor_a_bot_can_tell_what_is_in_a_box() {
    let tables = cast().with("cards kettle: triggers=attacked: destroy @other\nprofiles p: rules=attack target=lowestLifeEnemy; retreat to=outOfReach if enemy.race is steam");
    let known_of = |card: &str| {
        let mut game = board_in(&tables, "ogre c5, pawn d5, archer b3");
        game.play(&format!("pass; play {card} c6 boxed=true"));
        let told = (
            game.log(),
            game.events
                .iter()
                .map(|event| game.game.event_json(&game.duel, event))
                .collect::<Vec<_>>(),
        );
        game.play("pass");
        let Playing {
            game: rules, duel, ..
        } = &game;
        let decide = |name: &&str| {
            let mut bot = rules.bot(name).unwrap();
            bot.begin(Seed::given_or_fresh(5));
            // Up to the battle, which may well show it.
            let mut duel = duel.clone();
            let mut actions = Vec::new();
            while let Some(action) = bot.decide(rules, &duel).filter(|action| {
                matches!(
                    action,
                    crate::board::action::Action::Attack { .. }
                        | crate::board::action::Action::Play(_)
                ) && duel.piece_at("c6".parse().unwrap()).is_some()
            }) {
                actions.push(action);
                if rules.caption(&duel, &action).contains("bolt") || actions.len() > 30 {
                    break;
                }
                rules.act(&mut duel, &action, &mut Vec::new()).unwrap();
            }
            actions
        };
        let decisions: Vec<_> = BOTS.iter().chain(&["p"]).map(decide).collect();
        assert!(decisions[0].len() > 3);
        (
            told,
            game.state(),
            duel.seen_by(&rules.content, Side::First),
            rules.facts(duel),
            rules.legal_actions(duel),
            decisions,
        )
    };
    let first = known_of("ogre");
    for card in ["well", "hawk", "kettle"] {
        assert_eq!(known_of(card), first, "{card}");
    }
}
