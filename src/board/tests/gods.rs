//! Temples, avatars and divine interference, with the template's pantheon.

use super::{Playing, board_in};
use crate::rule_sets::kit::Tables;

fn rich(pieces: &str) -> Playing {
    let tables = Tables::of("board")
        .setting("seat_energy", "0")
        .setting("seat_mana", "0");
    board_in(
        &tables
            .setting("starting_energy", "100")
            .setting("starting_mana", "100"),
        pieces,
    )
}

#[test]
fn a_temple_comes_from_a_card_from_a_spell_or_from_merging() {
    let mut game = rich("hearth_altar h0, clock_chapel i0");
    game.play("play salt_shrine a0")
        .refuses("merge old_thicket", "each of that god's lesser");
    game.refuses("merge yewen", "no temples merge")
        .play("play consecration b0; merge old_thicket");
    game.refuses("merge root", "each of that god's lesser")
        .play("merge founder");
    assert!(
        game.pieces().contains("green_cathedral b0") && game.pieces().contains("great_foundry h0")
    );
    assert_eq!(game.play("merge root").pieces(), "root_temple b0");
}

#[test]
fn a_temple_answers_one_call_a_turn_for_what_its_god_offers() {
    let mut game = rich("hearth_altar a0, boar j0");
    game.refuses("play white_stag b0 a0", "cannot be called there")
        .refuses("play salamander b0 j0", "cannot be called");
    game.play("play pillar_of_fire e9 a0")
        .refuses("play salamander b0 a0", "one call a turn");
    assert_eq!(
        game.play("pass; pass; play pillar_of_fire e9 a0").life(),
        [100, 84]
    );
}

#[test]
fn an_avatar_costs_to_call_and_to_keep_and_leaves_unpaid() {
    let mut game = rich("yew_ring a0");
    let [energy, mana] = game.play("play white_stag b0 a0").purse();
    assert!(energy < 100 && mana < 100);
    assert_eq!(
        game.play("pass; pass")
            .refuses("play white_stag c0 a0", "already")
            .purse(),
        [energy, mana - 1]
    );
    assert_eq!(
        game.play("cheat kind=resources energy=9 mana=0; pass; pass")
            .pieces(),
        "yew_ring a0"
    );
}

#[test]
fn a_half_god_comes_in_person_to_the_temple_of_the_god_that_it_serves() {
    let mut game = rich("hearth_altar a0, *hearth_altar a9");
    game.play("play brannock b0 a0; pass")
        .refuses("play brannock b9 a9", "already");
    game.play("pass; dismiss b0; pass; play brannock b9 a9; pass; play undertow b9");
    game.refuses("play brannock b0 a0", "was destroyed");
}

#[test]
fn roots_avatar_destroys_any_piece_unblocked_and_cannot_be_destroyed() {
    let mut game = rich("root_temple a0, *walking_hill j9, *oak_warden i9, *hound a9");
    game.play("play avatar_of_root b0 a0; pass; play undertow b0; pass")
        .refuses("attack b0 e9", "attack range");
    game.play("attack b0 j9; next");
    assert_eq!(
        game.pieces(),
        "root_temple a0, *oak_warden i9, *hound a9, avatar_of_root b0"
    );
}

#[test]
fn roots_commands_destroy_every_enemy_piece_and_win_at_once() {
    let mut game = rich("root_temple a0, hound b0, *walking_hill j9, *?windmill i9");
    assert_eq!(
        game.play("play command_of_destruction temple=a0").pieces(),
        "root_temple a0, hound b0"
    );
    assert_eq!(
        game.play("pass; pass; play command_of_shutdown temple=a0")
            .state()["phase"],
        "victory"
    );
}
