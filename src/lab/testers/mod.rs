//! People's runs beside the bot's.

mod files;
mod tables;

use std::collections::BTreeMap;

pub use files::{SentRuns, is_a_runs_file};

use super::statistics::rate_interval;
use super::{Batch, Failure, Lab, Version};
use crate::engine::Outcome;
use crate::game::Setup;
use crate::game::playable::Recap;
use crate::game::replay::{Replay, digest};
use crate::game::study::Studied;
use crate::rule_sets::with_game;

/// It serialises as `deckbench testers --json` prints it.
#[derive(Clone, serde::Serialize)]
pub struct Testers {
    /// Those on the tables as they are now come first.
    pub groups: Vec<RunGroup>,
    pub skipped: Vec<String>,
}

/// The runs that had the same content, character and level.
#[derive(Clone, serde::Serialize)]
pub struct RunGroup {
    pub same_content: bool,
    /// A few letters that tell one version of the content from another.
    pub content: String,
    pub setup: Setup,
    pub people: Results,
    /// It plays the tables as they are now. `None` until it has, and if they no longer have that
    /// start.
    pub bot: Option<Results>,
    pub runs: Vec<ListedRun>,
}

#[derive(Clone, Default, serde::Serialize)]
pub struct Results {
    /// Those that were played to an end.
    pub games: u64,
    pub wins: u64,
    pub win_rate: Option<f64>,
    pub win_rate_ci: Option<[f64; 2]>,
    #[serde(flatten)]
    pub recap: Recap,
}

#[derive(Clone, serde::Serialize)]
pub struct ListedRun {
    pub file: String,
    pub number: usize,
    pub tester: String,
    pub remark: String,
    pub outcome: Option<Outcome>,
    pub floor: u32,
    #[serde(skip)]
    pub replay: Replay,
}

impl Results {
    fn add(&mut self, outcome: Option<Outcome>, recap: &Recap) {
        self.recap.merge(recap);
        self.games += u64::from(outcome.is_some());
        self.wins += u64::from(outcome == Some(Outcome::Win));
        if self.games > 0 {
            self.win_rate = Some(self.wins as f64 / self.games as f64);
            self.win_rate_ci = Some(rate_interval(self.wins, self.games));
        }
    }
}

impl Lab<'_> {
    /// The bot starts as each group of runs did, whatever the batch's own set-up.
    pub fn testers(
        self,
        version: &Version,
        sent: &SentRuns,
        show: &mut dyn FnMut(Testers),
    ) -> Result<Testers, Failure> {
        with_game!(version.rule_set(), G => self.testers_of::<G>(version, sent, show))
    }

    fn testers_of<G: Studied>(
        self,
        version: &Version,
        sent: &SentRuns,
        show: &mut dyn FnMut(Testers),
    ) -> Result<Testers, Failure> {
        version.prepare::<G>(&Setup::default())?;
        let mut found = people::<G>(version, sent);
        let mut played: Vec<(Setup, Results)> = Vec::new();
        for at in 0..found.groups.len() {
            show(found.clone());
            let setup = found.groups[at].setup.clone();
            let known = |played: &[(Setup, Results)]| {
                played
                    .iter()
                    .find(|(of, _)| *of == setup)
                    .map(|(_, bot)| bot.clone())
            };
            if known(&played).is_none() && version.prepare::<G>(&setup).is_ok() {
                let batch = &Batch {
                    setup: setup.clone(),
                    ..self.batch.clone()
                };
                let (summary, recap) = Lab { batch, ..self }.recap::<G>(version)?;
                let results = Results {
                    games: summary.games,
                    wins: summary.wins,
                    win_rate: Some(summary.win_rate),
                    win_rate_ci: Some(summary.win_rate_ci),
                    recap,
                };
                played.push((setup.clone(), results));
            }
            found.groups[at].bot = known(&played);
        }
        Ok(found)
    }
}

/// A run on today's content is played again, so that a file's own word counts only for older ones.
fn people<G: Studied>(version: &Version, sent: &SentRuns) -> Testers {
    let today = digest(&version.document);
    let mut skipped = sent.skipped.clone();
    let mut groups = BTreeMap::new();
    let mut games = BTreeMap::new();
    for each in &sent.runs {
        let mut replay = each.run.replay.clone();
        let same_content = replay.content == today && replay.was_played_by_the_rules_of::<G>();
        let scope = replay.setup.scope();
        let recap = if same_content {
            let game = games
                .entry(scope.clone())
                .or_insert_with(|| version.prepare::<G>(&replay.setup.allowing_cheats()));
            let game = game.as_ref().map_err(ToString::to_string);
            game.and_then(|game| Recap::of(game, &mut replay).map_err(|refusal| refusal.0))
        } else {
            Ok(each.run.recap.clone())
        };
        let recap = match recap {
            Ok(recap) => recap,
            Err(cause) => {
                skipped.push(each.skipped_because(format!("it cannot be played again: {cause}")));
                continue;
            }
        };
        let content = replay.content.short().to_owned();
        let group = groups
            .entry((!same_content, content.clone(), scope))
            .or_insert_with(|| RunGroup {
                same_content,
                content,
                setup: replay.setup.clone(),
                people: Results::default(),
                bot: None,
                runs: Vec::new(),
            });
        group.people.add(replay.outcome, &recap);
        group.runs.push(ListedRun {
            file: each.file.clone(),
            number: each.number,
            tester: each.tester.clone(),
            remark: each.run.remark.clone(),
            outcome: replay.outcome,
            floor: recap.floor,
            replay,
        });
    }
    Testers {
        groups: groups.into_values().collect(),
        skipped,
    }
}
