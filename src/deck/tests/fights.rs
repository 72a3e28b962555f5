use super::kit::{Tables, words};
use crate::engine::{Action, Cap, Ending, FighterId};
use crate::game::{Narrated, Setup, SetupError};

const YOU: FighterId = FighterId::PLAYER;

fn giving(effects: &str) -> Tables {
    Tables::blank().card("give", effects, &[])
}

#[test]
fn a_hit_adds_then_scales_and_is_rounded_down_once() {
    let mut game = giving("apply strength 4; apply weak 1 @self; apply vulnerable 1")
        .fight("give strike", "dummy");
    assert_eq!(game.play("give strike").hp(), [70, 89]);
    let lines: Vec<_> = game
        .events
        .iter()
        .filter_map(|event| game.game.describe(&game.run, event))
        .collect();
    assert_eq!(
        lines[1].text,
        "dummy takes 11 damage\n(6 + 4 strength) × 0.75 weak × 1.5 vulnerable = 11"
    );
}

#[test]
fn only_strength_and_dexterity_go_below_zero() {
    let mut game =
        giving("apply strength -9; apply dexterity -9; apply thorns -9; energy -9; gold -999")
            .fight("strike defend give", "dummy");
    assert_eq!(game.play("give").statuses(YOU), "strength -9, dexterity -9");
    assert_eq!((game.fight().counters.energy, game.run.hero.gold), (0, 0));
    assert_eq!(
        (game.play("end strike defend").hp(), game.block()),
        (vec![70, 100], vec![0, 0])
    );
}

#[test]
fn block_takes_dexterity_then_frail_and_metallicize_takes_neither() {
    let tables = giving("apply dexterity 2; apply frail 2 @self; apply metallicize 4").enemy(
        "ogre",
        50,
        "Hit: damage 12",
        &[],
    );
    let mut game = tables.fight("give defend", "ogre");
    assert_eq!(game.play("give defend").block(), [5, 0]);
    assert_eq!((game.play("end").hp()[0], game.block()[0]), (67, 0));
}

#[test]
fn an_enemys_block_lasts_through_the_players_turn() {
    let mut game = Tables::blank()
        .enemy("crab", 50, "Curl: block 10 | Wait:", &[])
        .fight("strike", "crab");
    assert_eq!(
        (game.play("end strike").hp(), game.block()),
        (vec![70, 50], vec![0, 4])
    );
    assert_eq!(game.play("end").block(), [0, 0]);
}

#[test]
fn poison_goes_through_block_and_kills_before_the_move() {
    let tables = Tables::blank()
        .card("venom", "apply poison 3", &[("exhaust", "yes")])
        .enemy("crab", 5, "Hit: block 9; damage 4", &[]);
    let mut game = tables.fight("venom", "crab");
    assert_eq!(
        (game.play("venom end").hp(), game.enemy_statuses(0)),
        (vec![66, 2], "poison 2".into())
    );
    assert_eq!(
        (game.play("end").phase(), game.hp()),
        ("victory", vec![66, 0])
    );
}

#[test]
fn thorns_answer_every_hit_but_not_thorns() {
    let tables = giving("apply thorns 3; block 9").enemy(
        "urchin",
        7,
        "Pecks: damage 1 x5; gold -50",
        &[("starts_with", "thorns 2")],
    );
    let mut game = tables.fight("give", "urchin dummy");
    game.play("give@0 end");
    // Three pecks are blocked and answered; the third kills, so the rest of the move is lost.
    assert_eq!((game.hp(), game.run.hero.gold), (vec![70, 0, 100], 99));
}

#[test]
fn a_killing_hit_is_answered_and_falling_together_is_defeat() {
    let tables = Tables::blank().enemy("urchin", 6, "Wait:", &[("starts_with", "thorns 5")]);
    assert_eq!(
        tables
            .fight_with("strike", "urchin", |setup| setup.hp = Some(5))
            .play("strike")
            .phase(),
        "defeat"
    );
}

#[test]
fn ritual_pays_on_the_turn_that_it_is_gained() {
    let mut game = Tables::blank()
        .enemy("monk", 50, "Chant: apply ritual 3 | Hit: damage 6", &[])
        .fight("strike", "monk");
    assert_eq!(game.play("end").enemy_statuses(0), "strength 3, ritual 3");
    assert_eq!(game.play("end").hp()[0], 61);
}

#[test]
fn targets_reach_whom_they_name() {
    let tables = Tables::blank()
        .card("sweep", "damage 4; apply weak 1", &[("target", "all")])
        .card(
            "burst",
            "damage 1; damage 2 @all; lose_hp 3; heal 1; block 2 @opponent",
            &[],
        )
        .enemy(
            "leech",
            50,
            "Drain: apply strength -1 @opponent; apply strength 1; damage 2 @self",
            &[],
        );
    let mut game = tables.fight("sweep burst", "leech dummy");
    assert_eq!(
        (game.play("sweep burst@1").hp(), game.block()),
        (vec![68, 44, 93], vec![0, 0, 2])
    );
    assert_eq!(
        (game.play("end").statuses(YOU), game.hp()[1]),
        ("strength -1".into(), 42)
    );
}

#[test]
fn spare_hits_are_lost_unless_they_are_random() {
    let tables = Tables::blank()
        .card("flurry", "damage 5 x4", &[])
        .card("spray", "damage 5 x6 @random", &[])
        .enemy("gnat", 5, "Wait:", &[]);
    assert_eq!(
        tables
            .clone()
            .fight("flurry", "gnat dummy")
            .play("flurry@0")
            .hp(),
        [70, 0, 100]
    );
    assert_eq!(
        tables.fight("spray", "gnat dummy").play("spray@0").hp(),
        [70, 0, 75]
    );
}

#[test]
fn the_killing_card_and_its_relics_finish_before_the_fight_ends() {
    let tables = Tables::blank()
        .card("loot", "damage 100; gold 20", &[("type", "attack")])
        .relic("tithe", "attack_played", "gold 5; lose_hp 2");
    let mut game = tables.fight_with("loot", "dummy", |setup| {
        setup.relics = Some(words("ember_heart tithe"));
        setup.hp = Some(69);
    });
    assert_eq!(
        (
            game.play("loot").phase(),
            game.run.hero.gold,
            game.run.hero.hp
        ),
        ("victory", 124, 70)
    );
    assert_eq!(
        game.run
            .result()
            .map(|result| (result.hp_lost, result.turns)),
        Some((2, 1))
    );
}

#[test]
fn relics_fire_on_their_triggers_and_their_gifts_survive_turn_one() {
    let tables = (Tables::blank()
        .relic("wall", "combat_start", "block 10; energy 1")
        .relic("map", "first_turn", "draw 2"))
    .relic("pin", "turn_start", "damage 1")
    .row("relics", "cell", &[("energy", "1")]);
    let mut game = tables.fight_with(&"strike ".repeat(14), "dummy dummy", |setup| {
        setup.relics = Some(words("wall map pin cell"))
    });
    let seen = |game: &super::kit::Playing| {
        (
            game.block()[0],
            game.fight().hand().len(),
            game.hp()[2],
            game.fight().counters.energy,
        )
    };
    assert_eq!(seen(&game), (10, 7, 99, 5));
    assert_eq!(seen(game.play("end")), (0, 5, 98, 4));
}

#[test]
fn played_cards_go_to_their_piles() {
    let tables = Tables::blank()
        .card("once", "draw 3", &[("exhaust", "yes")])
        .card(
            "might",
            "apply strength 1",
            &[("type", "power"), ("exhaust", "yes")],
        );
    let mut game = tables.fight("once might strike", "dummy");
    assert_eq!(
        (game.play("once might strike").piles(), game.hand()),
        ([0, 1, 1], String::new())
    );
    assert_eq!(game.play("end").hand(), "strike");
}

#[test]
fn a_full_hand_draws_nothing_and_sends_new_cards_to_the_discard_pile() {
    let mut game = giving("draw 9; add_card defend 1 >hand; draw 1")
        .fight(&format!("give {}", "strike ".repeat(10)), "dummy");
    assert_eq!(
        (game.play("give").fight().hand().len(), game.piles()),
        (10, [0, 2, 0])
    );
}

#[test]
fn a_stacked_deck_keeps_every_order() {
    let mut game =
        giving("add_card bash 1 >draw").fight("strike give defend strike defend strike", "dummy");
    assert_eq!(
        game.play("give end").hand(),
        "bash strike give strike defend"
    );
}

#[test]
fn a_cycle_starts_at_its_first_move_by_name_or_index() {
    for first in ["B", "1"] {
        let mut game = Tables::blank()
            .enemy(
                "imp",
                9,
                "A (0): damage 1 | B (0): damage 10 | C: damage 20",
                &[("first_move", first)],
            )
            .fight("", "imp");
        assert_eq!([0; 3].map(|_| game.play("end").hp()[0]), [60, 40, 39]);
    }
}

#[test]
fn a_random_move_never_comes_three_times_unless_it_is_the_only_one() {
    let moves = |line: &str| {
        let mut game = Tables::blank()
            .enemy(
                "imp",
                9,
                line,
                &[("pattern", "random"), ("first_move", "o")],
            )
            .fight("", "imp");
        let mut next = |_| {
            let name = game
                .fight()
                .next_move(game.game.content(), game.enemy(0))
                .name
                .to_string();
            game.play("end");
            name
        };
        (0..200).map(&mut next).collect::<String>()
    };
    let seen = moves("o (0): | a (9): | b:");
    assert!(
        seen.rfind('o') == Some(0)
            && !seen.contains("aaa")
            && !seen.contains("bbb")
            && seen.matches('a').count() > 110,
        "{seen}"
    );
    assert_eq!(moves("o (0): | a:"), format!("o{}", "a".repeat(199)));
}

#[test]
fn each_illegal_play_is_refused_with_its_reason() {
    let tables = Tables::blank()
        .card("goo", "", &[("unplayable", "yes")])
        .enemy("gnat", 8, "Wait:", &[]);
    let mut game = tables.fight("bash bash strike goo", "gnat dummy dummy");
    let before = game.play("bash@0").run.clone();
    let play = |uid, target| Action::Play { uid, target };
    for (action, reason) in [
        (play(game.uid("bash"), Some(1)), "costs 2 energy"),
        (play(game.uid("goo"), None), "cannot be played"),
        (play(game.uid("strike"), Some(0)), "dead"),
        (play(game.uid("strike"), Some(300)), "no enemy 300"),
        (play(game.uid("strike"), None), "needs a target"),
        (play(999, Some(1)), "in the hand"),
        (Action::Leave, "combat phase"),
    ] {
        assert!(
            game.attempt(&action).unwrap_err().0.contains(reason),
            "{reason}"
        );
        assert!(game.run == before && game.events.is_empty());
    }
}

#[test]
fn no_content_can_go_on_for_ever() {
    for (effects, plays, cap) in [
        ("", "end", Cap::Turns),
        ("draw 1", "give", Cap::Plays),
        ("add_card strike 1000 x1000", "give", Cap::Cards),
        ("heal 1 x1000; heal 1 x1000; draw 1", "give", Cap::Work),
    ] {
        let mut game = giving(effects).fight("give give", "dummy");
        while game.run.result().is_none() {
            game.play(plays);
        }
        assert_eq!(game.fight().counters.ending, Some(Ending::Stall(cap)));
    }
}

#[test]
fn huge_numbers_stop_at_a_bound() {
    let mut game = giving("apply strength 1000000 x1000; block 1000000 x1000; apply vulnerable 1")
        .fight("give give give strike", "dummy");
    assert_eq!(
        (game.play("give give give").statuses(YOU), game.block()[0]),
        ("strength 1000000000".into(), 1_000_000_000)
    );
    assert_eq!(game.play("strike").phase(), "victory");
}

#[test]
fn a_large_fight_spills_past_the_inline_state() {
    let mut game = giving("damage 100 @all").fight(&"give ".repeat(2500), &"dummy ".repeat(20));
    assert_eq!(
        (game.piles()[0], game.play("give@19").phase()),
        (2495, "victory")
    );
}

#[test]
fn a_single_fight_needs_only_its_own_rows() {
    let tables = Tables::blank()
        .card("broken", "explode 1", &[])
        .card("maker", "add_card broken", &[])
        .card("idea", "draw 1", &[("draft", "yes")]);
    let fight = |deck| Setup {
        encounter: Some("stray_rat".into()),
        deck: Some(words(deck)),
        ..Setup::default()
    };
    assert!(tables.prepare(&fight("strike+ idea")).is_ok());
    for setup in [fight("maker"), Setup::default()] {
        assert!(
            matches!(tables.prepare(&setup), Err(SetupError::Content(errors)) if errors[0].location().contains("broken"))
        );
    }
    assert_eq!(
        tables.prepare(&fight("strik")).err().unwrap().to_string(),
        "no card `strik`; did you mean `strike`?"
    );
    assert_eq!(
        tables.prepare(&fight("idea+")).err().unwrap().to_string(),
        "the card `idea` has no upgrade"
    );
}
