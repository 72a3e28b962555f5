//! Simulation beside exact calculation.

use super::{cast, meeting};
use crate::engine::{Outcome, Seed};
use crate::game::{Game, Setup};
use crate::line::LineGame;
use crate::line::action::{Action, Event};
use crate::line::battle::Battle;
use crate::rule_sets::kit::Tables;

/// Nobody defends or waits, and the winner of the initiative is laid first.
fn fight(tables: &Tables, games: u64, mut each: impl FnMut(&Battle, &[Event])) {
    let game: LineGame = tables.game(&Setup::default()).unwrap();
    for index in 0..games {
        let mut events = Vec::new();
        let mut battle = game.start(Seed::given_or_fresh(5).of_game(index), &mut events);
        while battle.result().is_none() {
            let actions = battle.actions(&game.content);
            let action = if actions[0] == Action::Defend {
                &Action::Decline
            } else {
                &actions[0]
            };
            game.act(&mut battle, action, &mut events).unwrap();
        }
        each(&battle, &events);
    }
}

#[track_caller]
fn assert_agrees(hits: u32, tries: u32, exact: f64) {
    let rate = f64::from(hits) / f64::from(tries);
    let error = (exact * (1.0 - exact) / f64::from(tries)).sqrt();
    assert!(
        tries >= 4000 && (rate - exact).abs() < 3.5 * error,
        "{rate} of {tries}, and not {exact}"
    );
}

#[test]
fn hit_rates_agree_with_the_sum() {
    for (thac0, ac, exact) in [(19, 9, 0.55), (17, 2, 0.3), (19, -9, 0.05), (5, 9, 0.95)] {
        let tables = meeting(cast(), "archer", "orc").with(&format!(
            "units archer: thac0={thac0}\nunits orc: ac={ac} | hp=9999 | melee= | spells=cure"
        ));
        let mut hits = 0;
        let mut tries = 0;
        fight(&tables, 50, |_, events| {
            for event in events {
                if let Event::Attack { hit, .. } = event {
                    hits += u32::from(*hit);
                    tries += 1;
                }
            }
        });
        assert_agrees(hits, tries, exact);
    }
}

/// The chance that the party wins from each pair of HP, where either is as likely to strike first
/// in a round.
fn exact_duel(hp: [usize; 2], hit: [f64; 2], die: [usize; 2]) -> f64 {
    let blow = |side: usize| {
        (0..=die[side]).map(move |damage| {
            (
                damage,
                if damage == 0 {
                    1.0 - hit[side]
                } else {
                    hit[side] / die[side] as f64
                },
            )
        })
    };
    let mut wins = vec![vec![0.0; hp[1] + 1]; hp[0] + 1];
    for (own, foe) in (1..=hp[0]).flat_map(|own| (1..=hp[1]).map(move |foe| (own, foe))) {
        let rounds = blow(0)
            .flat_map(|dealt| blow(1).map(move |taken| (dealt, taken)))
            .skip(1);
        let sum: f64 = rounds
            .map(|((dealt, p), (taken, q))| {
                p * q
                    * match (dealt >= foe, taken >= own) {
                        (true, true) => 0.5,
                        (true, false) => 1.0,
                        (false, true) => 0.0,
                        (false, false) => wins[own - taken][foe - dealt],
                    }
            })
            .sum();
        wins[own][foe] = sum / (1.0 - (1.0 - hit[0]) * (1.0 - hit[1]));
    }
    wins[hp[0]][hp[1]]
}

#[test]
fn a_duels_win_rate_agrees_with_the_sum() {
    let tables = meeting(cast(), "fighter", "orc")
        .with("units fighter: hp=8 | ac=4 | melee=1d8 | cost=0\nunits orc: hp=9 | ac=6 | melee=1d6 | cost=0");
    let mut wins = 0;
    fight(&tables, 8000, |battle, _| {
        wins += u32::from(battle.result().unwrap().outcome == Outcome::Win)
    });
    assert_agrees(wins, 8000, exact_duel([8, 9], [0.4, 0.3], [8, 6]));
}
