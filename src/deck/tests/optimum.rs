//! How near the bots come to the best possible play, in fights small enough to solve.

use super::kit::{Tables, words};
use super::solver::least_hp_lost;
use crate::deck::DeckGame;
use crate::engine::{Seed, Silent};
use crate::game::{Bot, Game, HasBots, Setup};

const GAMES: u64 = 600;

/// Each is a deck and its enemies.
const FIGHTS: &[(&str, &str)] = &[
    ("strike strike strike defend defend defend bash", "bruiser"),
    (
        "strike strike strike strike defend defend defend",
        "hedgehog",
    ),
    (
        "strike strike strike strike defend defend defend",
        "bruiser fuse",
    ),
    ("strike strike strike strike defend defend", "bruiser nurse"),
    ("strike strike jab jab defend defend defend", "referee"),
    (
        "strike strike defend defend defend defend venom",
        "tortoise",
    ),
    ("strike strike strike defend defend defend might", "ox"),
    ("strike strike strike defend defend plate", "ox"),
    ("strike strike strike defend defend pact pact", "fuse fuse"),
];

fn tables() -> Tables {
    let power = [("cost", "2"), ("type", "power"), ("target", "self")];
    Tables::blank()
        .card("jab", "damage 2", &[])
        .card("venom", "apply poison 4", &[("cost", "1")])
        .card("might", "apply strength 3", &power)
        .card("plate", "apply metallicize 4", &power)
        .card("pact", "lose_hp 2; energy 2", &[("target", "self")])
        .enemy("bruiser", 30, "Hit: damage 12", &[])
        .enemy(
            "hedgehog",
            34,
            "Hit: damage 9",
            &[("starts_with", "thorns 2")],
        )
        .enemy("fuse", 17, "Fizz: block 0 | Bang: damage 22", &[])
        .enemy("nurse", 11, "Tend: heal 7 @allies", &[])
        .enemy(
            "referee",
            36,
            "Hit: damage 11",
            &[("hooks", "card_played: damage 1 @player raw")],
        )
        .enemy(
            "tortoise",
            32,
            "Shell: block 12; damage 6 | Snap: damage 16",
            &[],
        )
        .enemy("ox", 66, "Gore: damage 13", &[])
}

fn fight(tables: &Tables, deck: &str, enemies: &str) -> DeckGame {
    let setup = Setup {
        deck: Some(words(deck)),
        relics: Some(Vec::new()),
        hp: Some(400),
        ..Setup::default()
    };
    tables.prepare(&setup.against(words(enemies))).unwrap()
}

pub fn mean_hp_lost(game: &DeckGame, bot: &str) -> f64 {
    let mut bot = game.bot(bot).unwrap();
    let lost = |index| {
        let seed = Seed::FIXED.of_game(index);
        let mut run = game.start(seed, &mut Silent);
        bot.begin(seed);
        while run.result().is_none() {
            bot.advance(game, &mut run, &mut Silent);
        }
        run.hp_lost
    };
    (0..GAMES).map(lost).sum::<u64>() as f64 / GAMES as f64
}

#[test]
fn the_solver_agrees_with_a_fight_worked_out_on_paper() {
    // Five of six cards are drawn. The strike that kills is the one left behind once in six, and
    // then two blocks leave 2 of the 12, before the strike comes for certain.
    let tables =
        tables()
            .card("dud", "", &[("unplayable", "true")])
            .enemy("gnat", 6, "Hit: damage 12", &[]);
    let least = least_hp_lost(&fight(&tables, "strike defend defend dud dud dud", "gnat"));
    assert!((least - 2.0 / 6.0).abs() < 1e-9, "{least}");
}

/// With `--nocapture` it prints the figures that the manual gives.
#[test]
fn the_bots_that_learn_come_near_the_optimum_and_random_play_does_not() {
    let tables = tables();
    let mut totals = [0.0; 4];
    for (deck, enemies) in FIGHTS {
        let game = fight(&tables, deck, enemies);
        let [search, greedy, random] =
            ["search", "greedy", "random"].map(|bot| mean_hp_lost(&game, bot));
        let figures = [least_hp_lost(&game), search, greedy, random];
        println!("{enemies}: {figures:.2?}");
        assert!(greedy < random, "{enemies}: {figures:?}");
        for (total, figure) in totals.iter_mut().zip(figures) {
            *total += figure;
        }
    }
    let [_, search, greedy, random] = totals.map(|total| total / totals[0] - 1.0);
    println!("above the optimum: search {search:.3}, greedy {greedy:.3}, random {random:.3}");
    assert!((-0.03..0.12).contains(&search) && (-0.03..0.3).contains(&greedy) && random > 0.3);
}
