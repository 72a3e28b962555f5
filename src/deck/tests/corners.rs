//! Where two parts of the language meet, and what text says of that.

use super::kit::{Playing, Tables, words};
use crate::deck::DeckGame;
use crate::engine::{Action, Cheat, FighterId, Intent, RoomKind};
use crate::game::preview::Previews;
use crate::game::script::Scripted;
use crate::game::{HasBots, Setup};

fn with_relic(cells: &str) -> Tables {
    Tables::blank().with(&format!("relics charm: {cells}"))
}

fn charmed(setup: &mut Setup) {
    setup.relics = Some(words("charm"));
}

fn at_a_rest(tables: &Tables, for_cheats: bool) -> Playing {
    let setup = Setup {
        relics: Some(words("charm")),
        hp: Some(50),
        max_hp: Some(900),
        for_cheats,
        ..Setup::default()
    };
    let mut game = tables.start(&setup, 1);
    let node = game
        .run
        .map
        .iter()
        .position(|room| room.kind == RoomKind::Rest)
        .unwrap() as u32;
    game.act(&Action::Cheat(Cheat::Jump { node }));
    game
}

#[test]
fn a_draft_changes_no_roll_between_fights() {
    let tables = with_relic("hooks=rested: gold roll(1, 100000)")
        .with("relics idea: hooks=room_entered: gold 1 | draft=true");
    let [plain, with_cheats] =
        [false, true].map(|cheats| at_a_rest(&tables, cheats).act(&Action::Rest).run.hero.gold);
    assert_eq!(plain, with_cheats);
}

#[test]
fn a_rest_is_healing_and_a_counter_outlasts_it() {
    let mut game = at_a_rest(
        &with_relic("modifiers=healing set 7 | hooks=rested: add_var naps 1"),
        false,
    );
    assert_eq!(game.run.rest_heal(&game.game.rules), 7);
    let hero = &game.act(&Action::Rest).run.hero;
    assert_eq!((hero.hp, hero.states.len()), (57, 1));
}

#[test]
fn a_cost_that_was_set_for_good_shows_in_the_deck() {
    let game = at_a_rest(&with_relic("hooks=pickup: set_cost [deck] 4"), false);
    assert_eq!(game.game.state_json(&game.run)["deck"][0]["cost"], 4);
}

#[test]
fn last_holds_only_this_lists_cards_as_they_are_now() {
    let tables = Tables::blank()
        .card(
            "idle",
            "draw 1 if self.life < 50%; move_cards [last] >exhaust",
            &[],
        )
        .card(
            "hone",
            "upgrade [hand card=strike]; copy_cards [last] >hand",
            &[],
        );
    let mut game = tables.fight("idle hone strike", "dummy");
    assert_eq!(game.play("idle hone").piles(), [0, 2, 0]);
    assert!(
        game.fight()
            .hand()
            .iter()
            .map(|card| game.game.content()[card.def].upgraded)
            .eq([true, true])
    );
}

#[test]
fn the_dead_neither_act_nor_are_aimed_at() {
    let tables = Tables::blank().enemy(
        "wasp",
        1,
        "Wait:",
        &[
            ("starts_with", "poison 5"),
            ("hooks", "before_draw: damage 7"),
        ],
    );
    assert_eq!(
        tables.fight("strike", "wasp dummy").play("end").hp(),
        [70, 0, 100]
    );
    let tables = with_relic("hooks=enemy_died: play [hand top 1]").enemy("gnat", 1, "Wait:", &[]);
    assert_eq!(
        tables
            .fight_with("strike strike", "gnat dummy", charmed)
            .play("strike@0")
            .hp(),
        [70, 0, 94]
    );
}

#[test]
fn a_card_of_the_pool_is_made_to_be_played_or_moved_and_the_decks_top_is_not_in_hand() {
    let tables = Tables::blank()
        .card("jab", "damage 9", &[("tags", "a")])
        .card(
            "wish",
            "play [pool tag=a]; move_cards [pool tag=a] >hand; move_cards [deck top 1] >exhaust",
            &[],
        );
    let mut game = tables.fight("wish defend defend defend defend bash", "dummy");
    game.play("wish");
    assert_eq!(
        (game.hp()[1], game.hand().ends_with("jab"), game.piles()),
        (91, true, [0, 2, 1])
    );
}

#[test]
fn a_card_can_make_its_own_next_play_free() {
    let tables = Tables::blank().card(
        "echo",
        "set_cost [this] 0 lasts=until_played if fight.turn is 1",
        &[("cost", "1")],
    );
    let mut game = tables.fight("echo", "dummy");
    assert_eq!(
        ["echo", "end echo", "end echo"].map(|plays| game.play(plays).fight().counters.energy),
        [2, 3, 2]
    );
}

#[test]
fn text_says_what_lands() {
    for (effects, text, expected) in [
        ("damage (3 * enemies.count)", "{d}", "6"),
        (
            "lose_hp 10; damage (self.max_life - self.life)",
            "{d}",
            "10",
        ),
        ("apply dexterity 3; block 5 @player", "{b}", "8"),
        ("apply poison 3", "{m}", "4"),
        ("damage roll(10, 30)", "{d}", "20"),
    ] {
        let tables = with_relic("modifiers=status_given add 1 if event.status is poison").card(
            "a",
            effects,
            &[("text", text), ("target", "all")],
        );
        assert_eq!(
            tables
                .fight_with("a", "dummy dummy", charmed)
                .text("a", None),
            expected,
            "{effects}"
        );
    }
}

#[test]
fn text_gives_no_hidden_card_away() {
    let tables = Tables::blank().card(
        "peek",
        "draw 1; damage (10 * cards(pile: last, type: attack))",
        &[("text", "{d}"), ("innate", "true")],
    );
    let mut game = tables.fight_with(
        &format!("peek {}", "strike defend ".repeat(8)),
        "dummy",
        |setup| setup.stacked = false,
    );
    let said = game.text("peek", None);
    let mut luck = game.run.seed.stream(0, 0);
    for _ in 0..12 {
        game.run
            .fight
            .as_mut()
            .unwrap()
            .reorder_hidden(game.game.content(), &mut luck);
        assert_eq!(game.text("peek", None), said);
    }
}

#[test]
fn incoming_is_what_the_player_then_loses() {
    for (moves, pattern) in [
        ("Guard: block 9 | Ram: damage self.shield", "cycle"),
        (
            "A: damage roll(1, 20) | B: damage roll(1, 20) | C: damage roll(1, 20)",
            "random",
        ),
        ("Rage: damage 2 @self; damage 10", "cycle"),
    ] {
        let mut game = Tables::blank()
            .enemy("foe", 90, moves, &[("pattern", pattern)])
            .fight_with("strike", "foe foe", |setup| setup.max_hp = Some(900));
        for _ in 0..3 {
            let said = Intent::total(&game.fight().intents(game.game.content()));
            let before = game.fight()[FighterId::PLAYER].hp;
            assert_eq!(
                i64::from(before - game.play("end").hp()[0]),
                said,
                "{moves}"
            );
        }
    }
}

#[test]
fn the_largest_numbers_overflow_nothing() {
    let tables = Tables::blank()
        .card(
            "huge",
            &"damage 1000000 x1000; block 1000000 x1000; ".repeat(3),
            &[],
        )
        .card("echo", "damage self.shield", &[])
        .enemy(
            "titan",
            9,
            "A: damage (1000 * 1000000) x(1000 * 1000000)",
            &[],
        );
    let game = tables.fight("huge echo", &"titan ".repeat(10));
    assert!(game.game.state_json(&game.run)["combat"]["incoming"].as_i64() > Some(i32::MAX.into()));
    assert!(
        crate::game::Bot::decide(&mut game.game.bot("greedy").unwrap(), &game.game, &game.run)
            .is_some()
    );
}

#[test]
fn wording_keeps_signs_groups_and_filters() {
    for (cells, expected) in [
        (
            "hooks=rested: gold (-3 + fight.turn)",
            "gain gold equal to -3 plus the turn",
        ),
        ("hooks=turn_end: damage -3", "deal -3 damage"),
        (
            "hooks=turn_end: block (100 / (3 * fight.turn))",
            "100 divided by (3 times the turn)",
        ),
        (
            "hooks=turn_end: move_cards [aside] >discard",
            "discard all cards set aside",
        ),
        (
            "hooks=card_drawn: retain [event type=attack]",
            "retain that card (if it is an attack)",
        ),
        (
            "hooks=turn_end if not enemy.life < 10: block 1",
            "it is not so that an enemy's HP is below 10",
        ),
        (
            "modifiers=hit_dealt add (-fight.turn + 5)",
            "raised by minus the turn plus 5",
        ),
        ("modifiers=card_playable set 1", "card can be played"),
        (
            "modifiers=cards_gained set 0: gold 25",
            "does not join your deck; each time, gain 25 gold",
        ),
    ] {
        let document = with_relic(cells).0;
        let relics = document.id_of("relics");
        let text =
            &DeckGame::compose(&document, relics, document[relics].find("charm").unwrap())[0].1;
        assert!(text.contains(expected), "{cells}: {text}");
    }
}

#[test]
fn paper_has_a_formula_in_words() {
    let tables = Tables::blank().card(
        "slam",
        "damage (2 * self.shield) x(X)",
        &[("cost", "X"), ("text", "Deal {d}, {x} times.")],
    );
    assert_eq!(
        <DeckGame as crate::game::print::Printable>::printable(&tables.0, None).unwrap()[1].cards
            [3]
        .plain_text(),
        "Deal (twice your block), X times."
    );
}

#[test]
fn what_can_never_happen_is_pointed_out_and_nothing_else() {
    for (rows, expected) in [
        (
            "enemies rat: modifiers=card_cost add 1",
            &["no-effect at enemies › rat › modifiers[0].of"][..],
        ),
        (
            "relics ember_heart: hooks=rested: move_cards [deck] >exhaust",
            &["no-effect at relics › ember_heart › hooks[0].do[0].op"],
        ),
    ] {
        assert_eq!(Tables::blank().with(rows).problems(), expected);
    }
    let warnings = |call| {
        let moves = format!("Call: {call} | Big (attack, 0): damage 30");
        let tables = Tables::blank()
            .enemy("chief", 9, &moves, &[("pattern", "random")])
            .with("encounters rat_pair: enemies=chief, chief");
        tables.problems().len()
    };
    assert_eq!(["set_move Big @allies", "damage 1"].map(warnings), [0, 1]);
}
