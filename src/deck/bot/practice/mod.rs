//! How a bot learns a game: by playing it against the rules, for a fixed amount of work.
//!
//! Work is counted in positions and never in time, so what is learnt depends only on what happens
//! in the games.

mod fights;
mod runs;
mod themes;

use fights::FightPractice;
use runs::{ROUNDS, RunPractice};

use super::fight::FightValue;
use super::rows::{Counterparts, RowNumbers};
use super::run::RunValue;
use crate::deck::game::DeckGame;
use crate::engine::{Content, Departure, Plan, Rng, Rules, Run, RunRules, Seed, Silent};
use crate::game::LearningProgress;

/// How many different starts are practised, where each game has its own.
const STARTS: usize = 48;
/// Starting a game counts as so much work, so that practice ends even if no game has a turn.
const WORK_TO_START: u64 = 30;
/// In positions. Runs take more for each card and relic that they offer.
const WORK_FOR_A_FIGHT: u64 = 60_000;
const WORK_FOR_RUNS: u64 = 150_000;
const WORK_PER_ROW: u64 = 6_000;
const MOST_WORK: u64 = 2_000_000;

/// All that one learner knows.
pub struct Knowledge {
    pub fights: FightValue,
    /// `None` if the game is a single fight.
    pub runs: Option<RunValue>,
}

impl Knowledge {
    /// What holds of the rows that `rules` share with `old`. Cards are tried afresh.
    pub fn carried(&self, old: &Content, rules: &Rules) -> Self {
        let counterparts = Counterparts::between(old, &rules.content);
        let fights = self
            .fights
            .carried(&counterparts, RowNumbers::of(&rules.content));
        let runs = self
            .runs
            .as_ref()
            .map(|runs| runs.carried(&counterparts, rules));
        Self { fights, runs }
    }
}

struct Practice<'a> {
    fights: FightPractice,
    starts: Vec<Departure>,
    luck: Rng,
    /// All the work that there is to do.
    work: u64,
    progress: &'a dyn LearningProgress,
}

/// `diligence` is the work, in percent of the usual. Gives `None` if it is stopped.
pub fn learn(
    game: &DeckGame,
    learner: usize,
    diligence: u64,
    progress: &dyn LearningProgress,
) -> Option<Knowledge> {
    let mut luck = Seed::FIXED.apart().stream(learner as u32, 0);
    // These seeds all fall to this learner, and so to the same one of a bot that makes the starts.
    let start = |place| game.departure_for(Seed::FIXED.apart().of_learner(learner, place as u64));
    let mut practice = Practice {
        fights: FightPractice::new(game.content(), luck.fork()),
        starts: (0..if game.arrival.is_some() { STARTS } else { 1 })
            .map(start)
            .collect(),
        luck,
        work: diligence,
        progress,
    };
    let runs = match &game.rules.plan {
        Plan::Fight(_) => {
            practice.one_fight(&game.rules)?;
            None
        }
        Plan::Run(run_rules) => Some(practice.whole_runs(&game.rules, run_rules)?),
    };
    Some(Knowledge {
        fights: practice.fights.value,
        runs,
    })
}

impl Practice<'_> {
    /// Lets `play` play games until `share` of all the work is done.
    fn until(&mut self, share: f32, mut play: impl FnMut(&mut Self, Departure, u64)) -> Option<()> {
        let goal = (f64::from(share) * self.work as f64) as u64;
        while self.fights.work() < goal {
            self.fights.progress = self.fights.work() as f32 / self.work as f32;
            if !self.progress.goes_on(self.fights.progress) {
                return None;
            }
            let departure = self.starts[self.luck.index(self.starts.len())].clone();
            self.fights.player.search.positions += WORK_TO_START;
            // The last game is played to its end, unless that alone takes too long.
            play(self, departure, goal + self.work / 4);
        }
        Some(())
    }

    fn one_fight(&mut self, rules: &Rules) -> Option<()> {
        self.work *= WORK_FOR_A_FIGHT / 100 * if self.starts.len() > 1 { 3 } else { 1 };
        self.until(1.0, |practice, departure, most_work| {
            let mut run = Run::start(
                rules,
                departure,
                Seed::drawn_from(&mut practice.luck),
                &mut Silent,
            );
            practice.fights.fight(rules, &mut run, most_work);
        })
    }

    fn whole_runs(&mut self, rules: &Rules, run_rules: &RunRules) -> Option<RunValue> {
        let mut runs = RunPractice::new(rules, run_rules, self.luck.fork());
        let rows = runs.themes.row_count() as u64;
        self.work *= (WORK_FOR_RUNS + WORK_PER_ROW * rows).min(MOST_WORK) / 100;
        for round in &ROUNDS {
            self.until(round.end, |practice, departure, most_work| {
                runs.play_run(&mut practice.fights, departure, most_work)
            })?;
            runs.end_round(&mut self.fights);
        }
        runs.value
    }
}
