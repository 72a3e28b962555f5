//! Choosing among a few candidates by playing each of them on in imagined games.
//!
//! All candidates are played in the same imagined games, so that luck falls out of their
//! differences. The budget is spent in stages, and each stage drops the worse half.

use crate::engine::{Rng, Seed};

/// After so many imagined games, a challenger that is clearly no better is dropped at once.
const GAMES_BEFORE_DROPPING: u32 = 32;
/// A challenger is clearly no better if so many standard errors would not put it ahead.
const DROPPING_MARGIN: f32 = 1.5;
/// By how many standard errors the winner must lead. The best of several looks better than it is.
const WINNING_MARGIN: f32 = 0.8;

/// What came of one candidate in one imagined game.
pub struct Rollout {
    /// Higher is better for the side that chooses.
    pub score: f32,
    /// How many actions were played. The budget counts these, so that a long game gets fewer
    /// rollouts and not more time.
    pub actions: u32,
}

/// A candidate other than the first, with what it has gained over the first so far.
struct Challenger {
    index: usize,
    games: u32,
    sum: f32,
    sum_of_squares: f32,
}

impl Challenger {
    fn record(&mut self, gain: f32) {
        self.games += 1;
        self.sum += gain;
        self.sum_of_squares += gain * gain;
    }

    /// The mean gain, moved by so many standard errors.
    fn gain(&self, standard_errors: f32) -> f32 {
        let games = self.games as f32;
        let mean = self.sum / games;
        let variance = (self.sum_of_squares - self.sum * mean).max(0.0) / (games - 1.0).max(1.0);
        mean + standard_errors * (variance / games).sqrt()
    }
}

/// The index of the best candidate. The first is what the quick bot would do, and it is kept unless
/// another beats it by more than chance.
///
/// `imagine` makes up all that the chooser cannot know, from a seed. `budget` is in actions.
/// Each stage finishes the imagined game that it has begun, and plays one even with no budget.
pub fn best_by_rollouts<Candidate, Imagined>(
    candidates: &[Candidate],
    budget: u32,
    luck: &mut Rng,
    imagine: impl Fn(Seed) -> Imagined,
    play: impl Fn(&Imagined, &Candidate) -> Rollout,
) -> usize {
    let mut challengers: Vec<_> = (1..candidates.len())
        .map(|index| Challenger {
            index,
            games: 0,
            sum: 0.0,
            sum_of_squares: 0.0,
        })
        .collect();
    let stages = challengers.len().next_power_of_two().ilog2() + 1;
    for _ in 0..stages {
        let mut spent = 0;
        while !challengers.is_empty() && spent <= budget / stages {
            let imagined = imagine(Seed::FIXED.of_game(luck.below(u64::MAX)));
            let usual = play(&imagined, &candidates[0]);
            spent += usual.actions.max(1);
            for challenger in &mut challengers {
                let rollout = play(&imagined, &candidates[challenger.index]);
                challenger.record(rollout.score - usual.score);
                spent += rollout.actions;
            }
            challengers.retain(|each| {
                each.games < GAMES_BEFORE_DROPPING || each.gain(DROPPING_MARGIN) > 0.0
            });
        }
        challengers.sort_by(|a, b| b.sum.total_cmp(&a.sum));
        challengers.truncate(challengers.len().div_ceil(2));
    }
    match challengers.first() {
        Some(winner) if winner.gain(-WINNING_MARGIN) > 0.0 => winner.index,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Each candidate scores its own number, with luck that all share and a little of its own.
    /// Returns the choice, and how many actions it took.
    fn choose(means: &[f32], budget: u32) -> (usize, u32) {
        let spent = Cell::new(0);
        let play = |seed: &Seed, mean: &f32| {
            spent.set(spent.get() + 10);
            let shared = seed.stream(0, 0).between(-1000, 1000);
            let own = seed.stream(1, mean.to_bits()).between(-3, 3);
            Rollout {
                score: mean + (shared + own) as f32,
                actions: 10,
            }
        };
        let mut luck = Seed::FIXED.stream(0, 0);
        let choice = best_by_rollouts(means, budget, &mut luck, |seed| seed, play);
        (choice, spent.get())
    }

    #[test]
    fn a_small_edge_is_found_under_much_luck_and_within_the_budget() {
        let (choice, spent) = choose(&[0.0, -2.0, 0.5, 1.0, 2.0, -1.0, 0.2], 10_000);
        assert_eq!(choice, 4);
        assert!(spent < 10_300, "{spent}");
    }

    #[test]
    fn the_first_is_kept_and_the_budget_saved_when_nothing_is_better() {
        let (choice, spent) = choose(&[1.0, 1.0, -5.0], 100_000);
        assert_eq!(choice, 0);
        assert!(spent < 2000, "{spent}");
        assert_eq!(choose(&[1.0], 100_000), (0, 0));
    }

    #[test]
    fn every_candidate_is_tried_however_small_the_budget() {
        assert_eq!(choose(&[0.0, 1.0, 2.0, 3.0, 50.0], 0).0, 4);
    }
}
