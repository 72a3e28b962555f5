//! The board, life, cards and pieces, resources, the phases and triggers.

use super::{board, board_in, board_with, cast};
use crate::board::action::Ending;
use crate::engine::Outcome;
use crate::game::Side;

#[test]
fn a_piece_goes_on_an_empty_square_of_its_own_four_rows() {
    let mut game = board("ogre a0");
    for square in ["a0", "e0", "f0", "c4", "c5", "c6"] {
        game.refuses(&format!("play pawn {square}"), "own four rows");
    }
    game.play("play pawn j3; pass")
        .refuses("play pawn c5", "own four rows")
        .play("play pawn a6");
    assert_eq!(game.pieces(), "ogre a0, pawn j3, *pawn a6");
}

#[test]
fn a_card_leaves_the_hand_and_is_paid_for() {
    let mut game = board_with("cards giant: energy=15 | mana=21", "");
    game.refuses("play giant a0", "cannot be paid")
        .play("play ogre a0; play spark");
    assert_eq!(
        game.refuses("play ogre a1", "not in hand").purse(),
        [15, 18]
    );
}

#[test]
fn a_seat_is_one_square_next_to_the_neighbours_of_both_halves() {
    let mut game = board("pawn d9, pawn g8, pawn h9");
    game.refuses("attack h9 f9", "attack range")
        .play("attack d9 f9; attack g8 e9; fight");
    assert_eq!(game.life(), [100, 96]);
}

#[test]
fn no_life_loses_both_at_once_is_a_draw_and_the_cap_is_a_stall() {
    let end = |lines: &str| {
        let rows = "settings life: value=3\nsettings turn_limit: value=2
                    cards doom: type=spell | effects=damage 9 @enemy_seat; damage 9 @own_seat";
        board_with(rows, "")
            .play(lines)
            .refuses("next", "is over")
            .duel
            .result()
            .unwrap()
            .outcome
    };
    assert_eq!(
        [
            "play spark",
            "pass; play spark",
            "play doom",
            "pass; pass; pass; pass"
        ]
        .map(end),
        [Outcome::Win, Outcome::Loss, Outcome::Draw, Outcome::Stall]
    );
}

#[test]
fn seats_and_generators_yield_in_their_own_harvest_and_it_carries_over() {
    let mut game = board_in(&cast().setting("seat_energy", "1"), "");
    assert_eq!(game.play("play well a0; pass").purse(), [18, 20]);
    assert_eq!(game.play("pass").purse(), [21, 21]);
    assert_eq!(game.play("pass; pass").purse(), [24, 22]);
}

#[test]
fn the_phases_come_in_order_and_each_action_has_its_own() {
    let mut game = board_with(
        "cards bell: type=artifact | triggers=fired open: life 1",
        "pawn c4, bell a0, *wall c6, *well c5",
    );
    let mut seen = Vec::new();
    game.refuses("move c4 c3", "movement phase")
        .refuses("fire a0", "firing phase")
        .play("attack c4 c5");
    for _ in 0..6 {
        let state = game.state();
        seen.push(format!(
            "{} {}",
            state["side"].as_str().unwrap(),
            state["phase"].as_str().unwrap()
        ));
        game.play("next");
    }
    assert_eq!(
        seen,
        [
            "first setup",
            "second defence",
            "first movement",
            "first wiring",
            "first firing",
            "second setup"
        ]
    );
    board("pawn c4, *wall c6, *well c5")
        .play("attack c4 c5; next")
        .refuses("play spark", "setup phase");
}

#[test]
fn a_piece_moves_once_over_empty_squares() {
    let mut game = board("pawn a0, wall a1, wall b1, pawn j0");
    game.play("fight")
        .refuses("move a0 a2", "cannot get there")
        .refuses("move a1 a2", "cannot move");
    game.play("move a0 c1")
        .refuses("move c1 c2", "moved already")
        .refuses("move j0 j3", "cannot get there");
}

#[test]
fn a_fired_trigger_costs_has_a_range_and_goes_off_once_a_turn() {
    let rows = "cards gun: type=artifact | triggers=fired energy=2 @enemy_piece range=3: damage 2";
    let mut game = board_with(rows, "gun c3, *pawn c6, *pawn d6, *pawn c7, wall a0");
    game.play("play pike a0; fight")
        .refuses("fire c3 c7", "pointed there")
        .play("fire c3 c6");
    game.refuses("fire c3 d6", "as often as it can");
    assert_eq!(
        (game.pieces().as_str(), game.purse()),
        ("gun c3, *pawn d6, *pawn c7, wall a0", [18, 20])
    );
}

#[test]
fn a_fired_trigger_switches_a_piece_into_another_mode() {
    let rows = "cards crab: attack=1 | triggers=fired: become fort\ncards fort: defence=9 | triggers=fired: become crab";
    let mut game = board_with(rows, "crab c3");
    assert_eq!(
        game.play("fight; fire c3")
            .refuses("fire c3", "as often")
            .power("c3"),
        [0, 9]
    );
    assert_eq!(game.play("pass; pass; fight; fire c3").pieces(), "crab c3");
}

#[test]
fn an_open_trigger_is_connected_when_it_is_new_or_in_the_wiring_phase() {
    let rows = "cards gun: type=artifact | triggers=fired @enemy_piece open: damage 9";
    let mut game = board_with(rows, "well a0, *pawn c6, *pawn h6");
    game.refuses("connect a0 on=moved", "not open")
        .play("play gun c3; connect c3 on=moved watch=h6; pass");
    assert_eq!(
        game.play("fight; move c6 c5; move h6 h5").pieces(),
        "well a0, *pawn c5, gun c3"
    );
    game.play("pass")
        .refuses("connect c3 on=turn_end", "wiring phase");
    assert_eq!(
        game.play("fight; connect c3 on=turn_end; point c3 c5; pass")
            .pieces(),
        "well a0, gun c3"
    );
}

#[test]
fn one_trigger_sets_off_another_that_is_connected_to_it() {
    let mut game = board_with(
        "cards bell: type=artifact | triggers=fired open: life 1",
        "bell a0, bell b0",
    );
    assert_eq!(
        game.play("fight; connect b0 on=triggered watch=a0; next; fire a0")
            .life(),
        [102, 100]
    );
}

#[test]
fn conditions_and_formulas_read_the_board() {
    let rows = "cards tithe: type=spell | effects=life (10 * friends(alignment:wild) + enemies(type:creature))
                cards clock: type=artifact | triggers=turn_end: count 1; damage 7 @enemy_seat if self.count >= 2";
    let mut game = board_with(rows, "kettle a0, clock b0, *pawn a9, *pawn b9, *wall c9");
    assert_eq!(game.play("play tithe; pass; pass").life(), [112, 100]);
    assert_eq!(game.play("pass").life(), [112, 93]);
}

#[test]
fn endless_triggers_and_impossible_formulas_stop_the_game_and_name_the_card() {
    let rows = "cards echo: type=spell | effects=cast echo; cast echo\ncards void: type=spell | effects=life (1 / friends)";
    for (card, ending) in [
        ("echo", Ending::Runaway as fn(_) -> _),
        ("void", Ending::Fault),
    ] {
        let mut game = board_with(rows, "");
        game.play(&format!("play {card}"));
        assert_eq!(game.duel.ending, game.game.card_named(card).map(ending));
        assert!(game.state()["stall"].as_str().unwrap().contains(card));
    }
}

#[test]
fn cheats_act_for_the_side_whose_turn_it_is() {
    let mut game = board("");
    game.play("pass; cheat kind=resources energy=1 mana=2; cheat kind=life side=first amount=3");
    assert_eq!(game.duel.players[Side::Second].resources.total(), 3);
    game.refuses("cheat kind=life side=first amount=0", "life must be")
        .play("play spark");
    assert_eq!(game.state()["phase"], "defeat");
}

#[test]
fn a_field_that_its_type_ignores_does_not_count() {
    board_with("cards spark: type=creature", "").refuses("play spark", "needs a square");
}

#[test]
fn the_log_tells_of_upkeep_and_of_what_a_player_fires() {
    let mut game = board_with(
        "cards bell: type=artifact | upkeep_mana=2 | triggers=fired: life 1",
        "bell a0",
    );
    let log = game.play("fight; fire a0; pass; pass").log();
    assert_eq!(
        [&log[0], &log[log.len() - 1]],
        ["White fires bell (a0)", "bell (a0) costs 2 mana to keep"]
    );
}
