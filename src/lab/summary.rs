//! The plainest study: how a batch of games came out.

use super::player::Played;
use super::rounds::Tally;
use super::statistics::{ByLearner, Estimate, Spread};
use super::{Batch, Failure, Lab, Version};
use crate::engine::{Outcome, Seed};
use crate::game::{BOTS, Game, Measure};
use crate::rule_sets::with_game;

/// How many stalled games have their seeds reported.
const STALLS_LISTED: usize = 10;

/// What happened in a batch of games. It serialises as `deckbench sim --json` prints it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many games were played.
    pub games: u64,
    /// Games that the player, or the first side, won.
    pub wins: u64,
    /// Games that the player lost.
    pub losses: u64,
    /// Games that neither side won.
    pub draws: u64,
    /// Games that were stopped at a cap.
    pub stalls: u64,
    /// Wins as a share of all games.
    pub win_rate: f64,
    /// The 95% interval of the win rate.
    pub win_rate_ci: [f64; 2],
    /// The HP lost in a game, whatever was healed.
    pub hp_lost: Spread,
    /// The player's turns in a game.
    pub turns: Spread,
    /// The commands that the bot gave, in all games together.
    pub actions: u64,
    /// The bot that played.
    pub bot: String,
    /// In a game of two sides, the bot that played the second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    /// The seed that repeats this batch.
    pub seed: u64,
    /// The seeds of the first stalled games.
    pub stall_seeds: Vec<u64>,
    /// What was played, unless it was the whole game: ` of lantern_room from floor 12`.
    #[serde(skip)]
    pub(crate) scope: String,
    /// What the luck of learning multiplies the intervals of the HP lost and of the turns by.
    #[serde(skip)]
    pub(crate) widenings: [f64; 2],
}

impl Summary {
    pub(crate) fn estimate(&self, measure: Measure) -> Estimate {
        match measure {
            Measure::WinRate => Estimate {
                value: self.win_rate,
                ci: self.win_rate_ci,
            },
            Measure::HpLost => self
                .hp_lost
                .estimate(self.games, 1)
                .widened(self.widenings[0]),
            Measure::Turns => self
                .turns
                .estimate(self.games, 1)
                .widened(self.widenings[1]),
        }
    }
}

#[derive(Default)]
pub(super) struct Totals {
    games: u64,
    wins: u64,
    losses: u64,
    stalls: u64,
    actions: u64,
    numbers: [ByLearner; 3],
    stall_seeds: Vec<u64>,
}

impl Totals {
    #[inline]
    pub fn add(&mut self, seed: Seed, played: Played) {
        let Played {
            result,
            actions,
            learner,
        } = played;
        match result.outcome {
            Outcome::Win => self.wins += 1,
            Outcome::Loss => self.losses += 1,
            Outcome::Draw => {}
            Outcome::Stall => {
                self.stalls += 1;
                self.stall_seeds
                    .extend((self.stall_seeds.len() < STALLS_LISTED).then_some(seed.get()));
            }
        }
        self.games += 1;
        self.actions += actions;
        for (sums, number) in self.numbers.iter_mut().zip(played.numbers()) {
            sums.add(learner, number);
        }
    }

    pub fn summary<G: Game>(&self, batch: &Batch) -> Summary {
        let [wins, hp_lost, turns] = &self.numbers;
        Summary {
            games: self.games,
            wins: self.wins,
            losses: self.losses,
            draws: self.games - self.wins - self.losses - self.stalls,
            stalls: self.stalls,
            win_rate: self.wins as f64 / self.games.max(1) as f64,
            win_rate_ci: wins.rate().ci,
            hp_lost: hp_lost.all().spread(),
            turns: turns.all().spread(),
            widenings: [hp_lost.widening(), turns.widening()],
            actions: self.actions,
            bot: batch.bot.clone(),
            opponent: G::is_two_sided()
                .then(|| batch.setup.opponent.as_deref().unwrap_or(BOTS[0]).into()),
            seed: batch.seed.get(),
            stall_seeds: self.stall_seeds.clone(),
            scope: batch.setup.scope(),
        }
    }
}

impl Tally for Totals {
    fn merge(&mut self, later: Self) {
        self.games += later.games;
        self.wins += later.wins;
        self.losses += later.losses;
        self.stalls += later.stalls;
        self.actions += later.actions;
        for (own, later) in self.numbers.iter_mut().zip(&later.numbers) {
            own.merge(later);
        }
        self.stall_seeds.extend(later.stall_seeds);
        self.stall_seeds.truncate(STALLS_LISTED);
    }
}

impl Lab<'_> {
    pub fn summary(
        self,
        version: &Version,
        show: &mut dyn FnMut(Summary),
    ) -> Result<Summary, Failure> {
        let batch = self.batch;
        with_game!(version.rule_set(), G => {
            let player = &*self.player::<G>(version, &batch.setup, &batch.bot)?;
            let play = |bot: &mut _, totals: &mut Totals, index| {
                let seed = batch.seed.of_game(index);
                totals.add(seed, player.play(bot, seed));
            };
            let fresh = || (player.bot.clone(), Totals::default());
            let totals = self.in_rounds(1, fresh, play, |so_far| show(so_far.summary::<G>(batch)))?;
            Ok(totals.summary::<G>(batch))
        })
    }
}
