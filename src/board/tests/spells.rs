//! Spells, alignments, powerups and equipment.

use super::{board, board_with};

#[test]
fn a_spell_strikes_a_seat_past_any_guard_and_a_piece_whose_defence_it_meets() {
    let mut game = board("*wall d9, *pawn a9");
    game.play("play spark")
        .refuses("play bolt", "needs a square")
        .play("play bolt a9; pass; play bolt d9");
    assert_eq!(
        (game.life(), game.pieces().as_str()),
        ([100, 97], "*wall d9")
    );
}

#[test]
fn pieces_and_spells_make_spells_for_nothing() {
    let rows = "cards storm: type=spell | effects=cast spark; cast spark
                cards spire: type=artifact | triggers=turn_end: cast storm";
    let mut game = board_with(rows, "spire a0");
    assert_eq!(
        (game.play("pass").life(), game.purse()),
        ([100, 94], [20, 20])
    );
}

#[test]
fn a_blast_reaches_those_near_its_target() {
    let rows = "cards blast: type=spell | target=enemy_piece | effects=damage 2 @all within=1";
    assert_eq!(
        board_with(rows, "pawn c5, *pawn c6, *ogre d6, *pawn c8")
            .play("play blast c6")
            .pieces(),
        "*ogre d6, *pawn c8"
    );
}

#[test]
fn a_mirror_turns_back_a_spell_or_an_attack() {
    let rows = "cards pool: type=artifact | triggers=targeted watch=seat: reflect
                cards ward: type=powerup | triggers=attacked: reflect; expire";
    assert_eq!(
        board_with(rows, "*pool a9").play("play spark").life(),
        [97, 100]
    );
    let mut game = board_with(rows, "well c5, *ogre c6, *pawn d6");
    assert_eq!(
        game.play("play ward c5; pass; attack c6 c5; fight")
            .pieces(),
        "well c5, *pawn d6"
    );
    assert_eq!(
        game.play("pass; pass; attack d6 c5; fight").pieces(),
        "*pawn d6"
    );
}

#[test]
fn a_spell_fails_against_an_alignment_through_every_line_of_its_parents() {
    let survives = |alignment: &str, card: &str| {
        let mut game = board_with(
            &format!("cards bolt: fails_against={alignment}"),
            &format!("*{card} a9"),
        );
        !game.play("play bolt a9").pieces().is_empty()
    };
    for alignment in ["steam", "tide", "wild", "forge", "neutral"] {
        assert!(survives(alignment, "kettle"), "{alignment}");
    }
    assert!(
        !survives("grove", "kettle") && !survives("wild", "pawn") && survives("neutral", "pawn")
    );
}

#[test]
fn a_powerup_lasts_for_its_turns_or_for_good_and_can_be_removed() {
    let mut game = board_with(
        "cards purge: type=spell | target=piece | effects=dispel",
        "pawn a0, *pawn a9",
    );
    game.refuses("play rage a9", "cannot be cast there");
    assert_eq!(
        game.play("play rage a0; play bark a0; pass").power("a0"),
        [5, 4]
    );
    assert_eq!(game.play("pass").power("a0"), [2, 4]);
    assert_eq!(
        game.play("play pike a0; pass; play purge a0").power("a0"),
        [2, 2]
    );
}

#[test]
fn powerups_together_can_have_a_side_effect() {
    let rows = "cards rage: effects=destroy if target.state is bark";
    assert_eq!(
        board_with(rows, "pawn a0").play("play rage a0").pieces(),
        "pawn a0"
    );
    assert_eq!(
        board_with(rows, "pawn a0")
            .play("play bark a0; play rage a0")
            .pieces(),
        ""
    );
}

#[test]
fn equipment_is_switched_and_passed_to_a_neighbour_with_its_triggers() {
    let mut game = board_with(
        "cards pike: triggers=turn_end: life self.attack",
        "pawn a0, ogre b1, pawn a2",
    );
    game.play("play pike a0; play bark a0")
        .refuses("switch a0 bark", "no such equipment");
    assert_eq!(
        (
            game.play("switch a0 pike; pass; pass").power("a0"),
            game.life()
        ),
        ([2, 4], [100, 100])
    );
    game.play("switch a0 pike")
        .refuses("give a0 pike a2", "next to")
        .play("give a0 pike b1");
    game.refuses("give b1 pike a2", "once a turn").play("pass");
    assert_eq!(
        (game.power("a0"), game.power("b1"), game.life()),
        ([2, 4], [7, 5], [107, 100])
    );
}
