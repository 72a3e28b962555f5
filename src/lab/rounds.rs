//! Spreading games over threads, a round at a time, so that there is soon a result and it can be
//! stopped.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::statistics::ByLearner;
use super::{Failure, Lab};
use crate::table::words::grouped;

/// Rounds grow until they take this long. Another job gets the threads between two of them.
const ROUND: Duration = Duration::from_millis(80);
/// Enough that no thread waits long for the last.
const PIECES_PER_THREAD: u64 = 16;

/// Shared between a job and whoever waits for it.
#[derive(Default)]
pub struct Progress {
    done: AtomicU64,
    expected: AtomicU64,
    learnt: AtomicU64,
    to_learn: AtomicU64,
    stopped: AtomicBool,
}

impl Progress {
    /// Games played, and as many as are known to be needed.
    pub fn games(&self) -> (u64, u64) {
        let done = self.done.load(Relaxed);
        (done, self.expected.load(Relaxed).max(done))
    }

    /// At least so many games are still to come.
    pub fn expect_games(&self, games: u64) {
        self.expected
            .fetch_max(self.done.load(Relaxed).saturating_add(games), Relaxed);
    }

    pub fn count(&self, games: u64) {
        self.done.fetch_add(games, Relaxed);
    }

    /// While a bot is learning, the share that is done.
    pub fn learning(&self) -> Option<f32> {
        let done = self.learnt.load(Relaxed);
        let all = self.to_learn.load(Relaxed);
        (done < all).then(|| done as f32 / all as f32)
    }

    /// The share that is done of what is going on, and what that is.
    pub fn in_words(&self) -> (f32, String) {
        if let Some(done) = self.learning() {
            return (done, format!("Learning the game, {:.0}%", 100.0 * done));
        }
        let (done, expected) = self.games();
        if expected == 0 {
            return (0.0, "Getting ready".into());
        }
        (
            done as f32 / expected as f32,
            format!(
                "{} of {} games",
                grouped(done as i64),
                grouped(expected as i64)
            ),
        )
    }

    pub(super) fn expect_learning(&self, steps: u64) {
        self.to_learn.fetch_add(steps, Relaxed);
    }

    pub(super) fn count_learning(&self, steps: u64) {
        self.learnt.fetch_add(steps, Relaxed);
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }
}

/// What is kept of any number of games, in a size that does not grow with them.
pub(super) trait Tally: Send {
    fn merge(&mut self, later: Self);
}

impl Tally for ByLearner {
    fn merge(&mut self, later: Self) {
        ByLearner::merge(self, &later);
    }
}

impl<T: Tally> Tally for Vec<T> {
    fn merge(&mut self, later: Self) {
        for (tally, later) in self.iter_mut().zip(later) {
            tally.merge(later);
        }
    }
}

impl Lab<'_> {
    /// `play` is given each game's index, and plays `plays` games for it with tools that `fresh`
    /// has made.
    pub(super) fn in_rounds<Tools, T: Tally>(
        self,
        plays: u64,
        fresh: impl Fn() -> (Tools, T) + Sync,
        play: impl Fn(&mut Tools, &mut T, u64) + Sync,
        mut show: impl FnMut(&T),
    ) -> Result<T, Failure> {
        let games = self.batch.games;
        let threads = rayon::current_num_threads() as u64;
        self.progress.expect_games(games.saturating_mul(plays));
        let mut total = fresh().1;
        let mut start = 0;
        let mut size = 2 * threads;
        while start < games {
            let began = Instant::now();
            let count = size.min(games - start);
            let pieces = count.min(PIECES_PER_THREAD * threads);
            let piece = |piece: u64| {
                let (mut tools, mut tally) = fresh();
                let indices = start + count * piece / pieces..start + count * (piece + 1) / pieces;
                for index in indices.clone().take_while(|_| !self.progress.is_stopped()) {
                    play(&mut tools, &mut tally, index);
                }
                self.progress.count((indices.end - indices.start) * plays);
                tally
            };
            let round: Vec<_> = (0..pieces).into_par_iter().map(piece).collect();
            if self.progress.is_stopped() {
                return Err(Failure::Stopped);
            }
            for tally in round {
                total.merge(tally);
            }
            start += count;
            size = (size as f64
                * (ROUND.as_secs_f64() / began.elapsed().as_secs_f64()).clamp(0.5, 8.0))
                as u64;
            size = size.max(4 * threads);
            if start < games {
                show(&total);
            }
        }
        Ok(total)
    }
}
