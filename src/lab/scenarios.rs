//! Running a project's scenarios.

use smol_str::SmolStr;

use super::{Batch, Failure, Lab, Progress, Summary, Version};
use crate::game::replay::{Playback, Replay};
use crate::game::scenario::{Expectation, Play, Scenario, TABLE, Wanted};
use crate::game::study::Studied;
use crate::game::{BOTS, Measure, SetupError};
use crate::rule_sets::with_game;
use crate::table::{Document, Path, Row, Severity, Value};

/// It serialises as `deckbench test --json` prints it.
#[derive(Clone, serde::Serialize)]
pub struct ScenarioResult {
    pub id: SmolStr,
    pub name: String,
    pub passed: bool,
    /// Why it could not be played to its end.
    pub error: Option<String>,
    pub checks: Vec<Check>,
    /// For one that has actions.
    #[serde(skip)]
    pub replay: Option<Replay>,
    /// Its `expect` with the values that were found, if that would make it pass.
    #[serde(skip)]
    pub accepted: Option<String>,
}

#[derive(Clone, serde::Serialize)]
pub struct Check {
    pub expected: String,
    pub found: String,
    pub passed: bool,
}

/// Those with the ids in `only`, or else all that are not drafts.
pub fn run(
    version: &Version,
    only: &[String],
    progress: &Progress,
    show: &mut dyn FnMut(Vec<ScenarioResult>),
) -> Result<Vec<ScenarioResult>, Failure> {
    let table = version.document.named(TABLE);
    let unread = version
        .problems
        .errors()
        .filter(|problem| problem.table == TABLE && problem.row().is_none());
    if let Some(problem) = unread.into_iter().next() {
        return Err(SetupError::Content(vec![problem.clone()]).into());
    }
    let find = |id: &String| {
        table.find(id).ok_or_else(|| {
            SetupError::unknown(
                "scenario",
                id,
                table.rows().iter().map(|row| row.id().as_str()),
            )
        })
    };
    let rows: Vec<_> = if only.is_empty() {
        table.live().collect()
    } else {
        only.iter().map(find).collect::<Result<_, _>>()?
    };
    progress.expect_games(
        rows.iter()
            .map(|row| row.record().int("games") as u64)
            .sum(),
    );
    let mut verdicts = Vec::new();
    for row in rows {
        let mut verdict = ScenarioResult {
            id: row.id().clone(),
            name: row.record().title().into(),
            passed: false,
            error: None,
            checks: Vec::new(),
            replay: None,
            accepted: None,
        };
        match with_game!(version.rule_set(), G => verdict.fill::<G>(version, row, progress)) {
            Ok(()) => verdict.passed = verdict.checks.iter().all(|check| check.passed),
            Err(Failure::Setup(error)) => verdict.error = Some(error.to_string()),
            Err(Failure::Stopped) => return Err(Failure::Stopped),
        }
        verdicts.push(verdict);
        show(verdicts.clone());
    }
    Ok(verdicts)
}

impl ScenarioResult {
    /// What went wrong, and what a batch measured.
    pub fn details(&self) -> impl Iterator<Item = String> {
        let shown = self
            .checks
            .iter()
            .filter(|check| !check.passed || self.replay.is_none());
        self.error
            .clone()
            .into_iter()
            .chain(shown.map(|check| format!("expected {}, found {}", check.expected, check.found)))
    }

    fn fill<G: Studied>(
        &mut self,
        version: &Version,
        row: &Row,
        progress: &Progress,
    ) -> Result<(), Failure> {
        let errors = version
            .problems
            .of_row(row.key())
            .iter()
            .filter(|problem| problem.finding.code.severity == Severity::Error);
        if let Some(problem) = errors.into_iter().next() {
            return Err(Failure::request(problem.to_string()));
        }
        let Scenario {
            setup,
            seed,
            play,
            mut expectations,
        } = Scenario::read::<G>(row.record());
        if expectations.is_empty() {
            return Err(Failure::request("it expects nothing"));
        }
        let check = |expectation: &Expectation, found: &str| Check {
            expected: expectation.to_string(),
            found: found.into(),
            passed: expectation.wanted.admits(found),
        };
        match play {
            Play::Batch { bot, games } => {
                let batch = Batch {
                    setup,
                    seed,
                    games,
                    bot: if bot.is_empty() { BOTS[0].into() } else { bot },
                };
                let summary = Lab {
                    batch: &batch,
                    progress,
                }
                .summary(version, &mut |_| {})?;
                for (expectation, measure) in expectations
                    .iter()
                    .filter_map(|each| Some((each, each.measure()?)))
                {
                    let estimate = summary.estimate(measure);
                    let found = format!(
                        "{} ({}) by {}",
                        measure.level(estimate.value),
                        measure.interval(estimate),
                        batch.bot
                    );
                    self.checks.push(Check {
                        found,
                        ..check(
                            expectation,
                            &format!("{:.9}", estimate.value * measure.scale()),
                        )
                    });
                }
            }
            Play::Actions(commands) => {
                let game: G = version.prepare(&setup.allowing_cheats())?;
                let playback = Playback::of(&game, seed, &commands);
                let mut replay = Replay::begin::<G>(&version.document, setup, seed);
                replay.actions = commands;
                self.replay = Some(replay);
                if let Some(refusal) = playback.refusal {
                    return Err(Failure::request(format!(
                        "action {} is no longer possible: {refusal}",
                        playback.captions.len() + 1
                    )));
                }
                let state = Value::from(game.state_json(&playback.state));
                for expectation in &mut expectations {
                    expectation.check_path(&state)?;
                    let found = expectation.found_in(&state);
                    self.checks.push(check(expectation, &found));
                    if !expectation.wanted.admits(&found) {
                        expectation.wanted = Wanted::Exactly(found);
                    }
                }
                self.accepted = self
                    .checks
                    .iter()
                    .any(|check| !check.passed)
                    .then(|| Expectation::line(&expectations));
            }
        }
        Ok(())
    }
}

/// The fields of a scenario that expects `batch` to keep coming out about as it has: within twice
/// the interval.
pub fn band_around(document: &Document, batch: &Batch, summary: &Summary) -> Value {
    use crate::engine::Keyword;
    let measure = Measure::usual(document, &batch.setup);
    let estimate = summary.estimate(measure);
    let [low, high] = estimate
        .ci
        .map(|end| (2.0 * end - estimate.value) * measure.scale());
    let most = if measure == Measure::WinRate {
        100.0
    } else {
        f64::MAX
    };
    let expectations = vec![Expectation {
        of: Path::field(measure.name()),
        wanted: Wanted::Between(low.floor().max(0.0), high.ceil().min(most)),
    }];
    let play = Play::Batch {
        bot: batch.bot.clone(),
        games: summary.games.min(crate::table::QUANTITY_LIMIT as u64),
    };
    let scenario = Scenario {
        setup: batch.setup.clone(),
        seed: batch.seed,
        play,
        expectations,
    };
    with_game!(crate::rule_sets::RuleSet::of(document), G => scenario.write::<G>(document))
}
