//! Letting bots learn before their games, on every thread, where it can be watched and stopped.

use std::cell::Cell;
use std::sync::Arc;

use rayon::prelude::*;

use super::player::Player;
use super::{Failure, Lab, Progress, Version};
use crate::game::script::Scripted;
use crate::game::{Bot, LearningProgress, Setup};

/// One learner's work is counted in so many steps.
const STEPS: u64 = 1000;

/// Passes one learner's progress on.
struct Reporter<'a> {
    progress: &'a Progress,
    reported: Cell<u64>,
}

impl LearningProgress for Reporter<'_> {
    fn goes_on(&self, done: f32) -> bool {
        let done = ((done * STEPS as f32) as u64).clamp(self.reported.get(), STEPS);
        self.progress
            .count_learning(done - self.reported.replace(done));
        !self.progress.is_stopped()
    }
}

impl Progress {
    /// Has each bot's learner of that number learn, unless it has already.
    pub fn teach<G: Scripted>(&self, pupils: &[(&impl Bot<G>, usize)]) -> Result<(), Failure> {
        let pupils: Vec<_> = pupils
            .iter()
            .filter(|(bot, learner)| !bot.has_learnt(*learner))
            .collect();
        self.expect_learning(STEPS * pupils.len() as u64);
        pupils
            .into_par_iter()
            .with_max_len(1)
            .try_for_each(|(bot, learner)| {
                let reporter = Reporter {
                    progress: self,
                    reported: Cell::new(0),
                };
                let goes_on = bot.learn(*learner, &reporter) && reporter.goes_on(1.0);
                if goes_on {
                    Ok(())
                } else {
                    Err(Failure::Stopped)
                }
            })
    }
}

impl Lab<'_> {
    /// A player that has learnt its game.
    pub(super) fn player<G: Scripted>(
        self,
        version: &Version,
        setup: &Setup,
        bot: &str,
    ) -> Result<Arc<Player<G>>, Failure> {
        let player = Player::new(version, setup, bot)?;
        self.teach(std::slice::from_ref(&player))?;
        Ok(player)
    }

    /// For a study that asks the learners what they know, however few games it has.
    pub(super) fn teach_every_learner<G: Scripted>(
        self,
        player: &Player<G>,
    ) -> Result<(), Failure> {
        self.progress.teach(
            &(0..player.bot.learners())
                .map(|learner| (&player.bot, learner))
                .collect::<Vec<_>>(),
        )
    }

    /// Only the learners that the batch has a game for learn.
    pub(super) fn teach<G: Scripted>(self, players: &[Arc<Player<G>>]) -> Result<(), Failure> {
        let mut pupils = Vec::new();
        for player in players {
            let learners = player.bot.learners();
            let first_games = (0..self.batch.games).take(learners);
            pupils.extend(first_games.map(|game| {
                (
                    &player.bot,
                    self.batch.seed.of_game(game).turn_among(learners),
                )
            }));
        }
        self.progress.teach(&pupils)
    }
}
