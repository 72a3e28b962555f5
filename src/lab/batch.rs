//! A bot playing many games, on every core.

use rayon::prelude::*;

use super::statistics::{Moments, Spread, rate_interval};
use crate::game::{Bot, Game, GameResult, Outcome, Seed, Silent};

/// How many stalled games have their seeds reported.
const STALLS_LISTED: usize = 10;
/// Games between two reports of progress.
const CHUNK: u64 = 32;

pub struct Batch<'a, G: Game> {
    pub game: &'a G,
    pub bot: &'a str,
    pub seed: Seed,
    pub games: u64,
}

/// What happened in a batch of games. It serialises as `deckbench sim --json` prints it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many games were played.
    pub games: u64,
    /// Games that the player won.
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
    /// The seed that repeats this batch.
    pub seed: u64,
    /// The seeds of the first stalled games.
    pub stall_seeds: Vec<u64>,
}

#[derive(Default)]
struct Totals {
    wins: u64,
    losses: u64,
    stalls: u64,
    actions: u64,
    hp_lost: Moments,
    turns: Moments,
    stall_seeds: Vec<u64>,
}

impl<G: Game> Batch<'_, G> {
    /// The same for any number of threads. `progress` hears of each few games as they finish.
    pub fn run(&self, progress: impl Fn(u64) + Sync) -> Result<Summary, crate::game::SetupError> {
        let bot = self.game.bot(self.bot)?;
        let play_chunk = |chunk: u64| {
            let (mut bot, mut totals) = (bot.clone(), Totals::default());
            let games = chunk * CHUNK..self.games.min((chunk * CHUNK).saturating_add(CHUNK));
            for seed in games.clone().map(|index| self.seed.of_game(index)) {
                let (result, actions) = play(self.game, &mut bot, seed);
                totals.add(seed, result, actions);
            }
            progress(games.end - games.start);
            totals
        };
        let totals = (0..self.games.div_ceil(CHUNK))
            .into_par_iter()
            .map(play_chunk)
            .reduce(Totals::default, Totals::merged);
        Ok(Summary {
            games: self.games,
            wins: totals.wins,
            losses: totals.losses,
            draws: self.games - totals.wins - totals.losses - totals.stalls,
            stalls: totals.stalls,
            win_rate: totals.wins as f64 / self.games.max(1) as f64,
            win_rate_ci: rate_interval(totals.wins, self.games),
            hp_lost: totals.hp_lost.spread(),
            turns: totals.turns.spread(),
            actions: totals.actions,
            bot: self.bot.into(),
            seed: self.seed.get(),
            stall_seeds: totals.stall_seeds,
        })
    }
}

/// One whole game, and how many actions it took.
fn play<G: Game>(game: &G, bot: &mut G::Bot, seed: Seed) -> (GameResult, u64) {
    bot.begin(seed);
    let (mut state, mut actions) = (game.start(seed, &mut Silent), 0);
    loop {
        if let Some(result) = G::result(&state) {
            return (result, actions);
        }
        actions += bot.advance(game, &mut state, &mut Silent);
    }
}

impl Totals {
    fn add(&mut self, seed: Seed, result: GameResult, actions: u64) {
        match result.outcome {
            Outcome::Win => self.wins += 1,
            Outcome::Loss => self.losses += 1,
            Outcome::Stall => {
                self.stalls += 1;
                self.stall_seeds.push(seed.get());
            }
        }
        self.actions += actions;
        self.hp_lost.add(result.hp_lost);
        self.turns.add(result.turns.into());
    }

    fn merged(mut self, later: Self) -> Self {
        self.wins += later.wins;
        self.losses += later.losses;
        self.stalls += later.stalls;
        self.actions += later.actions;
        self.hp_lost.merge(later.hp_lost);
        self.turns.merge(later.turns);
        self.stall_seeds.extend(later.stall_seeds);
        self.stall_seeds.truncate(STALLS_LISTED);
        self
    }
}
