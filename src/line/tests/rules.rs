use super::{cast, meeting, open, row, row_in};
use crate::rule_sets::kit::Tables;

fn rolled(tables: Tables, party: &str, foes: &str) -> Tables {
    meeting(tables, party, foes).with("battles test: distance= | surprised=")
}

#[test]
fn six_points_lay_a_magic_user_and_then_a_fighter_and_melee_cannot_reach_the_caster() {
    let mut game = open(&meeting(cast(), "mage, fighter", "orc, troll"), &[8, 2]);
    assert_eq!(game.state()["points"], 6);
    assert_eq!(game.play("lay mage").state()["points"], 2);
    game.play("lay fighter; lay orc; lay troll; wait; wait; wait");
    assert_eq!(
        (game.now().as_str(), game.chances(None).as_str()),
        ("melee: orc", "fighter 55")
    );
    assert_eq!(
        game.attempt("attack mage"),
        Err("mage is not the nearest enemy on either side of orc".into())
    );
}

#[test]
fn a_side_that_alone_is_surprised_lays_last_and_neither_acts_nor_defends() {
    let mut game = open(
        &rolled(cast(), "fighter, archer", "orc, troll"),
        &[2, 3, 1, 1],
    );
    assert_eq!(
        (game.now().as_str(), &game.state()["surprised"]),
        ("laying: second", &"first".into())
    );
    assert_eq!(game.play("lay orc").now(), "laying: second");
    assert_eq!(
        game.play("lay troll; lay archer; lay fighter").now(),
        "melee: orc"
    );
    assert_eq!(game.play("fix 10; attack archer").hp(), [10, 30, 7, 10]);
    assert!(
        game.play("wait")
            .log()
            .contains("Round 2, at 0 feet\nInitiative")
    );
}

#[test]
fn with_both_or_neither_surprised_initiative_is_rolled() {
    for dice in [[1, 2], [3, 6]] {
        let game = open(
            &rolled(cast(), "fighter", "orc"),
            &[&dice[..], &[1, 1, 3, 9]].concat(),
        );
        assert!(
            game.state()["surprised"].is_null() && game.log().contains("6 points for the foes"),
            "{}",
            game.log()
        );
    }
}

#[test]
fn the_distance_is_rolled_closes_each_round_and_keeps_melee_back() {
    let mut game = open(&rolled(cast(), "archer", "orc"), &[3, 3, 5, 4, 9, 1]);
    assert_eq!(game.battle.distance, 90);
    assert!(
        game.play("lay archer; lay orc; wait")
            .log()
            .contains("Round 2, at 50 feet")
    );
    assert!(game.idle_until(3).battle.distance == 10 && !game.log().contains("attacks"));
    let slowly = open(
        &rolled(cast().setting("closing", "10"), "archer", "orc"),
        &[3, 3, 5, 4],
    )
    .idle_until(3)
    .battle
    .distance;
    assert_eq!(slowly, 70);
    for (feet, now) in [("40", "melee: fighter"), ("41", "laying")] {
        let mut game = open(
            &meeting(cast(), "fighter", "orc").row("battles", "test", &[("distance", feet)]),
            &[9, 1],
        );
        assert!(game.play("lay fighter; lay orc").now().starts_with(now));
    }
}

#[test]
fn a_tie_is_rolled_again_and_the_winner_has_the_difference() {
    let game = open(&meeting(cast(), "fighter", "orc"), &[5, 5, 4, 7]);
    assert_eq!(
        (game.now().as_str(), &game.state()["points"]),
        ("laying: second", &3.into())
    );
}

#[test]
fn the_winner_lays_what_it_can_pay_for_and_then_the_sides_alternate() {
    let tables = meeting(cast(), "mage, fighter, knight, archer", "orc, troll");
    let mut game = open(&tables, &[4, 1]);
    assert_eq!(
        game.attempt("lay mage"),
        Err("mage costs 4 points, and the side has 3".into())
    );
    let turns = ["fighter", "orc", "mage", "troll", "knight"]
        .map(|unit| game.play(&format!("lay {unit}")).now());
    assert_eq!(
        turns,
        ["second", "first", "second", "first", "first"].map(|side| format!("laying: {side}"))
    );
    assert_eq!(open(&tables, &[10, 1]).play("done").now(), "laying: second");
    assert_eq!(open(&tables, &[2, 1]).now(), "laying: second");
    assert!(open(&tables, &[2, 1]).attempt("done").is_err());
}

#[test]
fn a_monster_costs_its_own_or_what_the_settings_say() {
    let costs = |tables: Tables| {
        let state = open(&meeting(tables, "mage", "orc, troll"), &[]).state();
        [0, 1, 2].map(|card| state["cards"][card]["cost"].as_i64().unwrap())
    };
    assert_eq!(costs(cast()), [4, 2, 2]);
    assert_eq!(
        costs(
            cast()
                .with("units orc: cost=0\nunits mage: cost=7")
                .setting("cost_per_hit_die", "1")
        ),
        [7, 0, 8]
    );
}

#[test]
fn the_row_is_laid_each_round_or_once() {
    assert!(
        row("fighter *orc")
            .play("wait; wait")
            .now()
            .starts_with("laying")
    );
    let mut once = row_in(cast().setting("lay_each_round", "false"), "*orc fighter");
    assert_eq!(
        (once.play("wait; wait").now().as_str(), once.battle.round),
        ("melee: orc", 2)
    );
}

#[test]
fn missiles_come_before_magic_and_magic_before_melee_each_from_the_left() {
    let mut game = row("*orc mage archer");
    let mut order = vec![game.now()];
    order.extend((0..4).map(|_| game.play("wait").now()));
    assert_eq!(
        order,
        [
            "missile: archer",
            "magic: mage",
            "melee: orc",
            "melee: mage",
            "melee: archer"
        ]
    );
}

#[test]
fn a_card_acts_once_a_round() {
    let mut game = row("archer *orc");
    assert_eq!(game.play("attack orc; decline").now(), "melee: orc");
    assert_eq!(game.play("wait").battle.round, 2);
}

#[test]
fn melee_reaches_the_nearest_living_enemy_each_way_past_any_friend() {
    let mut game = row_in(
        cast().with("units orc: hp=3"),
        "*troll *orc knight fighter archer *goblins",
    );
    assert_eq!(
        game.play("wait; wait; wait").chances(None),
        "orc 55, goblins 55"
    );
    assert_eq!(
        game.play("fix 10; attack orc; decline").chances(None),
        "troll 55, goblins 55"
    );
}

#[test]
fn a_missile_loses_two_for_each_living_enemy_that_it_passes() {
    assert_eq!(
        row("archer *orc fighter *troll *goblins").chances(None),
        "orc 55, troll 45, goblins 35"
    );
    for (face, left) in [(11, 30), (12, 27)] {
        assert_eq!(
            row("archer *orc *troll")
                .play(&format!("fix {face}; attack troll; decline; decline"))
                .hp()[2],
            left
        );
    }
}

#[test]
fn a_spell_is_aimed_at_a_penalty_or_saved_against_with_a_bonus() {
    let game = row("mage *orc *goblins *troll");
    assert_eq!(game.chances(Some("bolt")), "orc 55, goblins 45, troll 35");
    assert_eq!(game.chances(Some("blast")), "orc 70, goblins 60, troll 50");
    assert_eq!(game.chances(Some("dart")), "orc 100");
    assert_eq!(game.chances(Some("sleep")), "orc 75, goblins 65");
    for (face, left) in [(12, 24), (13, 27)] {
        assert_eq!(
            row("mage *orc *troll")
                .play(&format!("fix {face}; cast blast troll"))
                .hp()[2],
            left
        );
    }
}

#[test]
fn a_spell_is_used_up() {
    let mut game = row_in(cast().setting("lay_each_round", "false"), "mage *troll");
    game.play("cast dart troll; wait");
    assert_eq!(
        game.attempt("cast dart troll"),
        Err("mage has no dart to cast".into())
    );
    assert_eq!(
        game.state()["cards"][0]["spells"].as_array().unwrap().len(),
        4
    );
}

#[test]
fn healing_reaches_the_nearest_friend_each_way_and_the_caster_only_if_its_row_says_so() {
    let mut game = row_in(
        cast().with("units priest: spells=cure, ward"),
        "knight fighter *orc priest archer",
    );
    game.play("hurt knight 1; hurt fighter 8; hurt priest 1; hurt archer 1; wait");
    assert_eq!(game.chances(Some("cure")), "fighter 100, archer 100");
    assert_eq!(
        game.chances(Some("ward")),
        "priest 100, fighter 100, archer 100"
    );
    assert_eq!(game.play("cast cure fighter").hp(), [1, 10, 10, 1, 1]);
}

#[test]
fn defending_gives_two_ac_for_the_round_and_is_the_cards_action() {
    let mut game = row("*orc *troll fighter");
    assert_eq!(
        game.play("fix 11; attack fighter").now(),
        "defence: fighter"
    );
    assert!(
        game.play("defend")
            .log()
            .contains("d20: 11, needs 12 for AC 7: miss")
    );
    assert_eq!(game.chances(None), "fighter 45");
    assert_eq!(
        (
            game.play("fix 1 1; attack fighter").battle.round,
            &game.state()["cards"][0]["ac"]
        ),
        (2, &9.into())
    );
    let mut free = row_in(
        cast().setting("defending_is_action", "false"),
        "*orc fighter",
    );
    assert_eq!(free.play("attack fighter; defend").now(), "melee: fighter");
}

#[test]
fn a_card_that_has_acted_is_not_asked_and_neither_is_one_that_must_save() {
    assert_eq!(
        row("fighter *orc")
            .play("attack orc; decline; attack fighter")
            .battle
            .round,
        2
    );
    assert_eq!(row("mage *orc").play("cast blast orc").now(), "melee: orc");
}

#[test]
fn shields_in_between_cover_a_friend_and_add_up() {
    let ac_of_the_orc = |tables, answers: &str| {
        let mut game = row_in(tables, "archer *fighter *priest *knight *orc");
        assert_eq!(game.play("attack orc").now(), "defence: fighter");
        game.play(answers).log().split("for AC ").nth(1).unwrap()[..1].to_owned()
    };
    assert_eq!(
        ac_of_the_orc(cast(), "defend; decline; decline; decline"),
        "7"
    );
    assert_eq!(
        ac_of_the_orc(cast(), "decline; defend; decline; decline"),
        "9"
    );
    assert_eq!(ac_of_the_orc(cast(), "defend; defend; defend; defend"), "3");
    assert_eq!(
        ac_of_the_orc(
            cast().setting("cover_adds_up", "false"),
            "defend; defend; defend; decline"
        ),
        "7"
    );
    assert_eq!(
        ac_of_the_orc(
            cast().setting("cover_needs_shield", "false"),
            "decline; defend; decline; decline"
        ),
        "7"
    );
}

#[test]
fn a_shield_does_not_cover_against_an_attack_from_behind() {
    let mut game = row("*archer fighter orc *archer");
    assert_eq!(
        game.play("fix 1; attack orc; defend; decline")
            .chances(None),
        "orc 55, fighter 35"
    );
}

#[test]
fn a_twenty_always_hits_a_one_never_does_and_a_hit_does_at_least_one() {
    let hopeless = cast().with("units orc: ac=-20\nunits fighter: melee=1d4-9");
    assert_eq!(
        row_in(hopeless.clone(), "fighter *orc")
            .play("fix 20; attack orc; decline")
            .hp(),
        [10, 9]
    );
    assert_eq!(
        row_in(hopeless, "fighter *orc")
            .play("fix 19; attack orc; decline")
            .hp(),
        [10, 10]
    );
    let mut certain = row_in(cast().with("units fighter: thac0=1"), "fighter *orc");
    assert!(
        certain
            .play("fix 1; attack orc; decline")
            .log()
            .contains("natural miss")
    );
}

#[test]
fn each_of_a_mob_has_its_own_hp_and_attack_and_damage_falls_on_one_at_a_time() {
    let tables = cast().with("units goblins: hp=1d6 | morale=12");
    let rolled = open(&meeting(tables, "fighter", "goblins"), &[1, 2, 3, 4]);
    assert_eq!(
        rolled.state()["cards"][1]["members"],
        serde_json::json!([4, 3, 2, 1])
    );
    let mut game = row_in(cast().with("units goblins: morale=12"), "troll *goblins");
    assert_eq!(game.play("fix 10 1; attack goblins; decline").hp(), [30, 6]);
    assert!(
        game.play("fix 10 10 9; attack troll")
            .log()
            .matches("d20")
            .count()
            == 3
            && game.log().matches("takes 3").count() == 2
    );
}

#[test]
fn an_area_spell_reaches_every_member() {
    assert_eq!(
        row("mage *goblins").play("fix 1; cast blast goblins").now(),
        "victory: over"
    );
    assert_eq!(
        row("mage *goblins").play("fix 1 1; cast dart goblins").hp(),
        [4, 6]
    );
}

#[test]
fn a_condition_changes_a_card_until_it_wears_off() {
    let tables = cast().setting("lay_each_round", "false");
    let mut game = row_in(tables.clone(), "mage *orc");
    assert_eq!(
        (
            game.play("fix 15; cast sleep orc").battle.round,
            game.now().as_str()
        ),
        (2, "magic: mage")
    );
    assert!(
        game.play("wait; fix 1; attack orc")
            .log()
            .contains("orc is no longer asleep")
    );
    assert_eq!(
        row_in(tables.clone(), "mage *orc")
            .play("fix 16; cast sleep orc")
            .now(),
        "melee: orc"
    );
    let mut game = row_in(tables, "mage *orc");
    assert_eq!(game.play("cast ward mage").chances(None), "mage 40");
    assert_eq!(
        game.play("wait; wait; fix 9; attack orc; decline").hp(),
        [4, 5]
    );
}

#[test]
fn morale_is_tested_at_the_first_death_and_at_half_and_then_no_more() {
    let mut game = row_in(
        cast()
            .with("units goblins: count=6")
            .setting("lay_each_round", "false"),
        "fighter *goblins",
    );
    let tests = [(); 5].map(|()| {
        game.play("fix 10 3 4; attack goblins; decline; wait")
            .log()
            .contains("Morale")
    });
    assert_eq!(tests, [true, false, true, false, false]);
    let mut game = row("fighter *goblins");
    assert!(
        game.play("fix 10 4 4; attack goblins; decline")
            .log()
            .ends_with("8 against 7: broken\nThe foes flee\n")
    );
    assert_eq!(game.now(), "victory: over");
    assert!(
        !row("fighter *goblins *orc")
            .play("fix 10; attack goblins; decline")
            .log()
            .contains("Morale")
    );
}

#[test]
fn melee_hits_a_helpless_card_without_a_roll_until_it_wakes() {
    let tables = cast()
        .with("units orc: ac=-20")
        .setting("lay_each_round", "false");
    let mut game = row_in(tables, "archer mage *orc");
    assert_eq!(
        game.play("wait; fix 1; cast sleep orc").chances(None),
        "orc 100"
    );
    let log = game.play("fix 1; attack orc").log();
    assert!(
        log.contains("orc is helpless: hit without a roll") && !log.contains("d20"),
        "{log}"
    );
    assert_eq!(game.hp(), [10, 4, 7]);
    assert_eq!(game.now(), "missile: archer");
    assert_eq!(game.chances(None), "orc 5");
    assert_eq!(game.idle_until(3).play("wait; wait").now(), "melee: archer");
    assert_eq!(game.chances(None), "orc 5");
}

#[test]
fn the_helpless_count_as_down_for_morale_and_lend_none_of_their_own() {
    let tables = cast().with("units orc: count=4");
    let log = row_in(tables, "mage *orc *goblins")
        .play("fix 1 4 4; cast sleep orc")
        .log();
    assert!(
        log.ends_with("8 against 7: broken\nThe foes flee\n"),
        "{log}"
    );
    // One sleeper in five is neither a death nor half the side.
    assert!(
        !row("mage *orc *goblins")
            .play("fix 1; cast sleep orc")
            .log()
            .contains("Morale")
    );
}

#[test]
fn half_a_side_is_tested_once_however_often_it_sleeps_and_the_first_death_still_counts() {
    let tables = cast()
        .with("units orc: count=4 | hp=2 | morale=7\nunits mage: spells=sleep, sleep, dart")
        .setting("lay_each_round", "false");
    let mut game = row_in(tables, "mage *orc *goblins");
    assert!(
        game.play("fix 1 1 1; cast sleep orc")
            .log()
            .contains("it holds")
    );
    assert!(
        !game
            .idle_until(3)
            .play("fix 1; cast sleep orc")
            .log()
            .contains("Morale")
    );
    assert!(
        game.idle_until(4)
            .play("fix 1 1; cast dart orc")
            .log()
            .contains("it holds")
    );
}

#[test]
fn a_side_that_is_all_helpless_cannot_flee() {
    let mut game = row("mage fighter *goblins");
    let log = game
        .play("fix 1 6 6; cast sleep goblins; attack goblins")
        .log();
    assert!(
        log.contains("down to 3") && !log.contains("Morale"),
        "{log}"
    );
}

#[test]
fn a_battle_that_cannot_end_stalls() {
    let mut game = row_in(cast().setting("round_limit", "3"), "fighter *orc");
    assert_eq!(
        (game.idle_until(9).now().as_str(), game.battle.round),
        ("stall: over", 3)
    );
}

#[test]
fn the_log_speaks_of_a_mob_in_the_plural() {
    let mut game = super::row("fighter *goblins");
    game.play("fix 20; attack goblins; decline");
    let lines = game
        .events
        .iter()
        .filter_map(|event| crate::line::log::line(&game.game.content, &game.battle, event));
    let log = lines.map(|line| line.text).collect::<Vec<_>>().join("; ");
    assert!(
        log.contains("fighter attacks goblins")
            && log.contains("goblins take 3 (3); goblins are down to 3"),
        "{log}"
    );
}
