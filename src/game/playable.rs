//! What a playable build is given, and the runs that its testers send back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::replay::Replay;
use super::study::{Ledger, Studied};
use crate::engine::Refusal;
use crate::table::store::table_file::VERSION;
use crate::table::{Digest, Value};

/// A build keeps its game in this folder: the file below, and the pictures.
pub const GAME_FOLDER: &str = "game";
pub const BUILD_FILE: &str = "game.json";
pub const RUNS_ENDING: &str = "runs";

#[derive(Serialize, Deserialize)]
pub struct Build {
    pub version: i64,
    pub title: String,
    /// That of the project's tables, by which the lab knows the runs of this build.
    pub digest: Digest,
    /// The revision of the rules that it was balanced on.
    pub rules: u32,
    /// The language that it starts in.
    pub language: Option<String>,
    /// As in `content.json`.
    pub content: Value,
}

#[derive(Serialize, Deserialize)]
pub struct RunsFile {
    version: i64,
    pub game: String,
    #[serde(default)]
    pub tester: String,
    pub runs: Vec<TesterRun>,
}

impl RunsFile {
    pub fn new(game: &str, tester: &str, runs: Vec<TesterRun>) -> Self {
        Self {
            version: VERSION,
            game: game.into(),
            tester: tester.into(),
            runs,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TesterRun {
    #[serde(default)]
    pub remark: String,
    /// It is kept beside the replay, which cannot be played again once the tables have changed.
    #[serde(default)]
    pub recap: Recap,
    pub replay: Replay,
}

/// What people and bots are compared by, for any number of games. Rows are counted by their ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recap {
    /// The highest that was entered.
    pub floor: u32,
    pub lost_on_floor: BTreeMap<u32, u64>,
    pub lost_to: BTreeMap<SmolStr, u64>,
    pub offered: BTreeMap<SmolStr, u64>,
    pub picked: BTreeMap<SmolStr, u64>,
}

impl Recap {
    /// Plays the replay again, and sets its outcome to what comes of that.
    pub fn of<G: Studied>(game: &G, replay: &mut Replay) -> Result<Self, Refusal> {
        let mut ledger = Ledger::default();
        let mut observer = G::Observer::default();
        let mut events = Vec::new();
        let mut state = game.start(replay.seed, &mut events);
        let mut commands = replay.actions.iter();
        loop {
            for event in events.drain(..) {
                game.observe(&mut observer, event, &mut ledger);
            }
            game.inspect(&mut observer, &state, &mut ledger);
            let Some(command) = commands.next() else {
                break;
            };
            if G::result(&state).is_some() {
                return Err(Refusal("it goes on after its end".into()));
            }
            let action = game.read_action(&state, command)?;
            game.act(&mut state, &action, &mut events)?;
        }
        replay.outcome = G::result(&state).map(|result| result.outcome);
        Ok(game.recap(&ledger))
    }

    pub fn merge(&mut self, other: &Self) {
        fn add<K: Ord + Clone>(sums: &mut BTreeMap<K, u64>, more: &BTreeMap<K, u64>) {
            for (key, count) in more {
                let sum = sums.entry(key.clone()).or_default();
                *sum = sum.saturating_add(*count);
            }
        }
        self.floor = self.floor.max(other.floor);
        add(&mut self.lost_on_floor, &other.lost_on_floor);
        add(&mut self.lost_to, &other.lost_to);
        add(&mut self.offered, &other.offered);
        add(&mut self.picked, &other.picked);
    }
}
