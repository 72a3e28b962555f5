//! A bot with the game that it plays, and the games behind a figure.

use std::sync::Arc;

use super::Version;
use crate::engine::{GameResult, Outcome, Seed, Silent};
use crate::game::replay::Replay;
use crate::game::script::Scripted;
use crate::game::{Bot, Seats, Setup, SetupError};

pub(super) struct Player<G: Scripted> {
    pub game: G,
    pub bot: Seats<G>,
    pub bot_name: String,
    pub version: Version,
    pub setup: Setup,
}

impl<G: Scripted> Player<G> {
    pub fn new(version: &Version, setup: &Setup, bot: &str) -> Result<Arc<Self>, SetupError> {
        let game: G = version.prepare(setup)?;
        Ok(Arc::new(Self {
            bot: Seats::new(&game, bot, setup)?,
            bot_name: bot.into(),
            game,
            version: version.clone(),
            setup: setup.clone(),
        }))
    }

    /// The same player on other tables, which it plays without learning them.
    pub fn on_variant(&self, version: &Version) -> Result<Arc<Self>, SetupError> {
        let game = self
            .game
            .prepare_variant(&version.document, &version.problems, &self.setup)?;
        let untaught = Self {
            bot: Seats::new(&game, &self.bot_name, &self.setup)?,
            bot_name: self.bot_name.clone(),
            game,
            version: version.clone(),
            setup: self.setup.clone(),
        };
        Ok(untaught.taught_by(&[self]))
    }

    pub fn example(self: &Arc<Self>, seed: Seed, action: u32) -> Example {
        Example {
            recorder: self.clone(),
            seed,
            action: action as usize,
        }
    }

    /// The same player in another game, which it plays by what it has learnt of its own.
    pub fn in_game(&self, game: G) -> Arc<Self> {
        self.with(game, self.bot.clone())
    }

    pub fn with(&self, game: G, bot: Seats<G>) -> Arc<Self> {
        Arc::new(Self {
            game,
            bot,
            bot_name: self.bot_name.clone(),
            version: self.version.clone(),
            setup: self.setup.clone(),
        })
    }

    /// It plays its own game by what `teachers` have learnt of theirs.
    pub fn taught_by(&self, teachers: &[&Self]) -> Arc<Self> {
        let mut bot = self.bot.clone();
        bot.take_lessons(
            &self.game,
            &teachers
                .iter()
                .map(|teacher| &teacher.bot)
                .collect::<Vec<_>>(),
        );
        self.with(self.game.clone(), bot)
    }

    #[inline]
    pub fn play(&self, bot: &mut Seats<G>, seed: Seed) -> Played {
        self.play_and_look(bot, seed, |_| {})
    }

    /// `look` is shown the game as it ends.
    #[inline]
    pub fn play_and_look(
        &self,
        bot: &mut Seats<G>,
        seed: Seed,
        look: impl FnOnce(&G::State),
    ) -> Played {
        bot.begin(seed);
        let mut state = self.game.start(seed, &mut Silent);
        let mut actions = 0;
        loop {
            if let Some(result) = G::result(&state) {
                look(&state);
                return Played {
                    result,
                    actions,
                    learner: seed.turn_among(bot.learners()),
                };
            }
            actions += bot.advance(&self.game, &mut state, &mut Silent);
        }
    }
}

/// One whole game.
#[derive(Clone, Copy)]
pub(super) struct Played {
    pub result: GameResult,
    pub actions: u64,
    pub learner: usize,
}

impl Played {
    /// One for each [`Measure`](crate::game::Measure).
    #[inline]
    pub fn numbers(self) -> [i64; 3] {
        let GameResult {
            outcome,
            hp_lost,
            turns,
        } = self.result;
        [
            i64::from(outcome == Outcome::Win),
            hp_lost as i64,
            turns.into(),
        ]
    }
}

impl Recorder for Replay {
    fn record(&self, _: Seed) -> Replay {
        self.clone()
    }
}

trait Recorder: Send + Sync {
    fn record(&self, seed: Seed) -> Replay;
}

impl<G: Scripted> Recorder for Player<G> {
    fn record(&self, seed: Seed) -> Replay {
        let Self {
            game,
            version,
            setup,
            ..
        } = self;
        let mut replay = Replay::begin::<G>(&version.document, game.spelt_out(setup, seed), seed);
        replay.play_out(game, self.bot.clone());
        replay.bot = Some(self.bot_name.clone());
        replay
    }
}

/// One game of a batch. Only its seed is kept, and it is played again when it is asked for.
#[derive(Clone)]
pub struct Example {
    recorder: Arc<dyn Recorder>,
    pub seed: Seed,
    /// How many actions come before the part that it is an example of.
    pub action: usize,
}

impl Example {
    pub(super) fn of(replay: Replay) -> Self {
        Self {
            seed: replay.seed,
            action: 0,
            recorder: Arc::new(replay),
        }
    }
    pub fn replay(&self) -> Replay {
        self.recorder.record(self.seed)
    }
}

impl serde::Serialize for Example {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({ "seed": self.seed, "action": self.action }).serialize(serializer)
    }
}
