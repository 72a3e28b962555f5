//! Physical attack and blocking.

use super::{board, board_with};

#[test]
fn an_attack_has_four_outcomes_and_a_survivor_is_back_on_its_square() {
    let after = |pieces: &str| board(pieces).play("attack c4 c5; fight").pieces();
    assert_eq!(after("ogre c4, *pawn c5"), "ogre c4");
    assert_eq!(after("pawn c4, *ogre c5"), "*ogre c5");
    assert_eq!(after("pawn c4, *pawn c5"), "");
    assert_eq!(after("ogre c4, *wall c5"), "ogre c4, *wall c5");
}

#[test]
fn an_attack_needs_a_path_of_empty_squares_within_its_range() {
    board("archer a0, *pawn a3, *pawn e1")
        .refuses("attack a0 e1", "attack range")
        .play("attack a0 a3");
    board("archer a0, wall a1, wall b1, wall c1, *pawn a3").refuses("attack a0 a3", "attack range");
    board("archer a0, pawn a1")
        .refuses("attack a0 a1", "no enemy")
        .refuses("attack b5 a1", "no piece");
    board("wall c4, *pawn c5")
        .refuses("attack c4 c5", "cannot attack")
        .refuses("attack c5 c4", "other side's");
}

#[test]
fn an_attack_delay_holds_a_new_creature_back_for_its_first_turn() {
    let mut game = board("");
    game.play("play recruit e3")
        .refuses("attack e3 e9", "delay")
        .play("pass; pass; attack e3 e9; fight");
    assert_eq!(game.life(), [100, 96]);
}

#[test]
fn attacks_happen_in_the_order_set_and_one_at_nothing_is_called_off() {
    let after = |more: &str| {
        board("pawn b4, ogre d4, *pawn c5")
            .play(&format!("attack b4 c5; attack d4 c5; {more}fight"))
            .pieces()
    };
    assert_eq!(after(""), "ogre d4");
    assert_eq!(after("order d4 position=0; "), "pawn b4, ogre d4");
    assert_eq!(after("hold b4; hold d4; "), "pawn b4, ogre d4, *pawn c5");
}

#[test]
fn an_attacker_must_destroy_each_blocker_and_survive() {
    let after = |pieces: &str, blocks: &str| {
        board(&format!("ogre c4, *well c5, {pieces}"))
            .play(&format!("attack c4 c5; next; {blocks}; fight"))
            .pieces()
    };
    assert_eq!(
        after("*pawn c6, *pawn d6", "block c6 c4; block d6 c4"),
        "ogre c4"
    );
    assert_eq!(
        after("*pawn c6, *wall d6", "block c6 c4; block d6 c4"),
        "ogre c4, *well c5, *wall d6"
    );
    assert_eq!(after("*ogre c6", "block c6 c4"), "*well c5");
    assert_eq!(
        after("*wall c6", "block c6 c4; hold c6"),
        "ogre c4, *wall c6"
    );
}

#[test]
fn a_blocker_needs_the_target_in_its_defence_range_whatever_stands_between() {
    let mut game = board("ogre e8, *wall h9, *pawn g9, *pawn c9, *wall i9");
    game.play("attack e8 e9; next")
        .refuses("block c9 e8", "defence range")
        .refuses("block i9 e8", "defence range");
    assert_eq!(game.play("block h9 e8; fight").life(), [100, 100]);
}

#[test]
fn a_blocker_needs_every_evader_of_the_attacker_and_may_have_more() {
    let rows = "cards ghost: attack=1 | attack_range=1 | defence_range=1 | evaders=flying, phasing";
    let mut game = board_with(
        rows,
        "hawk d8, ghost e8, pawn f8, *hawk d9, *ghost g9, *pawn g8",
    );
    game.play("attack d8 e9; attack e8 e9; attack f8 e9; next");
    game.refuses("block g8 d8", "evaders")
        .refuses("block d9 e8", "evaders")
        .play("block g9 d8; block d9 f8");
}

#[test]
fn a_piece_blocks_one_attacker() {
    let mut game = board("pawn d8, ogre e8, *wall g9");
    assert_eq!(
        game.play("attack d8 e9; attack e8 e9; next; block g9 d8; block g9 e8; fight")
            .life(),
        [100, 98]
    );
}

#[test]
fn the_log_tells_a_battle() {
    assert_eq!(
        board("ogre e8, *pawn g9")
            .play("attack e8 e9; next; block g9 e8; fight")
            .log(),
        [
            "ogre (e8) attacks Black's seat",
            "pawn (g9) blocks",
            "5/5 against 2/2: the attacker wins",
            "pawn (g9) is destroyed",
            "Black loses 5 life, and has 95"
        ]
    );
}
