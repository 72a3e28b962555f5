//! A bot with the game that it plays, and the games behind a figure.

use std::sync::Arc;

use super::Version;
use crate::engine::{GameResult, Seed, Silent};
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

    pub fn example(self: &Arc<Self>, seed: Seed, action: u32) -> Example {
        Example {
            recorder: self.clone(),
            seed,
            action: action as usize,
        }
    }

    /// One whole game, and how many actions it took.
    #[inline(always)]
    pub fn play(&self, bot: &mut Seats<G>, seed: Seed) -> (GameResult, u64) {
        bot.begin(seed);
        let (mut state, mut actions) = (self.game.start(seed, &mut Silent), 0);
        loop {
            if let Some(result) = G::result(&state) {
                return (result, actions);
            }
            actions += bot.advance(&self.game, &mut state, &mut Silent);
        }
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
    pub fn replay(&self) -> Replay {
        self.recorder.record(self.seed)
    }
}

impl serde::Serialize for Example {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({ "seed": self.seed, "action": self.action }).serialize(serializer)
    }
}
