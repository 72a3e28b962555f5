//! The same seeds played in several ways. Whatever two games of a pair share drops out of their
//! difference.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::player::{Example, Played, Player};
use super::rounds::Tally;
use super::statistics::{ByLearner, Estimate};
use super::summary::{Summary, Totals};
use super::{Batch, Failure, Lab, Version};
use crate::engine::Seed;
use crate::game::script::Scripted;
use crate::game::{BOTS, Bot, Measure, profiles};
use crate::rule_sets::{RuleSet, with_game};

/// How many seeds show whether two versions need to be played differently.
const AUDITION_GAMES: u64 = 300;
/// A thread that has run out of seeds takes over some of another's players, but no fewer than this.
const PLAYERS_TOGETHER: usize = 4;

/// How one way of playing differs from the first. It serialises as part of what `compare --json`
/// prints.
#[derive(Clone)]
pub struct Contrast {
    /// By [`Measure`].
    shifts: [Estimate; 3],
    /// A game that is now won and was not, or failing that cost less HP; and one the other way
    /// round.
    pub better: Option<Example>,
    pub worse: Option<Example>,
}

#[derive(Clone, serde::Serialize)]
pub struct Comparison {
    pub before: Summary,
    pub after: Summary,
    #[serde(flatten)]
    pub contrast: Contrast,
    /// Whether the bot is one that learns.
    #[serde(skip)]
    pub has_learnt: bool,
}

/// One bot among several, with how it differs from the first. It serialises as `bots --json` prints
/// each.
#[derive(Clone, serde::Serialize)]
pub struct Entrant {
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    pub contrast: Contrast,
}

/// How each game of one batch went on one version, so that edit after edit is compared with it at
/// half the cost.
pub struct BaselineGames(Vec<OnceLock<Played>>);

impl BaselineGames {
    pub fn of(batch: &Batch) -> Self {
        Self((0..batch.games).map(|_| OnceLock::new()).collect())
    }
}

impl Contrast {
    pub fn shift(&self, measure: Measure) -> Estimate {
        self.shifts[measure as usize]
    }
}

impl serde::Serialize for Contrast {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        use crate::engine::Keyword;
        let mut map = serializer.serialize_map(None)?;
        for (name, shift) in Measure::NAMES.iter().zip(self.shifts) {
            map.serialize_entry(&format!("{name}_diff"), &shift.value)?;
            map.serialize_entry(&format!("{name}_diff_ci"), &shift.ci)?;
        }
        map.end()
    }
}

/// The games of one player, beside those of its baseline.
#[derive(Default)]
pub(super) struct Arm {
    pub totals: Totals,
    shifts: [ByLearner; 3],
    /// The first seeds that went better and worse: in their outcome, and in HP lost.
    turned: [[Option<Seed>; 2]; 2],
}

impl Arm {
    fn pair(&mut self, seed: Seed, baseline: Played, own: Played) {
        let shifts: [_; 3] = std::array::from_fn(|at| own.numbers()[at] - baseline.numbers()[at]);
        for (sums, shift) in self.shifts.iter_mut().zip(shifts) {
            sums.add(own.learner, shift);
        }
        for (seeds, gain) in self
            .turned
            .iter_mut()
            .zip([shifts[0], -shifts[1]])
            .filter(|(_, gain)| *gain != 0)
        {
            seeds[usize::from(gain < 0)].get_or_insert(seed);
        }
    }

    /// Its intervals hold together with those of `among` arms in all.
    pub fn contrast<G: Scripted>(&self, player: &Arc<Player<G>>, among: usize) -> Contrast {
        let [wins, hp_lost, turns] = &self.shifts;
        let [better, worse] = [0, 1].map(|way| {
            self.turned[0][way]
                .or(self.turned[1][way])
                .map(|seed| player.example(seed, 0))
        });
        Contrast {
            shifts: [
                wins.shift_in_rate(among),
                hp_lost.mean(among),
                turns.mean(among),
            ],
            better,
            worse,
        }
    }
}

impl Tally for Arm {
    fn merge(&mut self, later: Self) {
        self.totals.merge(later.totals);
        for (sums, later) in self.shifts.iter_mut().zip(&later.shifts) {
            ByLearner::merge(sums, later);
        }
        let seeds = self
            .turned
            .as_flattened_mut()
            .iter_mut()
            .zip(later.turned.as_flattened());
        for (seed, later) in seeds {
            *seed = seed.or(*later);
        }
    }
}

impl Lab<'_> {
    /// An arm for each player, set against the first.
    pub(super) fn side_by_side<G: Scripted>(
        self,
        players: &[Arc<Player<G>>],
        recall: Option<&BaselineGames>,
        show: impl FnMut(&[Arm]),
    ) -> Result<Vec<Arm>, Failure> {
        self.against_baselines(players, &vec![0; players.len()], recall, show)
    }

    /// An arm for each player, set against the one that `baselines` names, which comes no later. A
    /// player costs a game for each seed, unless it is the first and `recall` has that game.
    pub(super) fn against_baselines<G: Scripted>(
        self,
        players: &[Arc<Player<G>>],
        baselines: &[usize],
        recall: Option<&BaselineGames>,
        mut show: impl FnMut(&[Arm]),
    ) -> Result<Vec<Arm>, Failure> {
        // The others may share the first's learners, and would only wait for them.
        self.teach(&players[..1])?;
        self.teach(players)?;
        let fresh = || (Vec::new(), players.iter().map(|_| Arm::default()).collect());
        let play = |games: &mut Vec<Option<Played>>, arms: &mut Vec<Arm>, index| {
            let seed = self.batch.seed.of_game(index);
            let game_of = |(place, player): (usize, &Arc<Player<G>>)| {
                let play = || player.play(&mut player.bot.clone(), seed);
                let known = recall
                    .filter(|_| place == 0)
                    .and_then(|recall| recall.0.get(index as usize));
                let played = || known.map_or_else(play, |known| *known.get_or_init(play));
                (!self.progress.is_stopped()).then(played)
            };
            let all = players.par_iter().enumerate();
            all.with_min_len(PLAYERS_TOGETHER)
                .map(game_of)
                .collect_into_vec(games);
            for (place, arm) in arms.iter_mut().enumerate() {
                if let Some((played, baseline)) = games[place].zip(games[baselines[place]]) {
                    arm.totals.add(seed, played);
                    arm.pair(seed, baseline, played);
                }
            }
        };
        self.in_rounds(players.len() as u64, fresh, play, |arms| show(arms))
    }

    /// The batch's own bot, and then `others`; or with none given, every profile.
    pub fn contest(
        self,
        version: &Version,
        others: &[String],
        show: &mut dyn FnMut(Vec<Entrant>),
    ) -> Result<Vec<Entrant>, Failure> {
        let batch = self.batch;
        with_game!(version.rule_set(), G => {
            let profiles = profiles::bots(&version.document).split_off(BOTS.len());
            let others =
                if others.is_empty() { profiles } else { others.iter().map(String::as_str).collect() };
            let others = others.into_iter().filter(|name| *name != batch.bot);
            let names: Vec<_> = [batch.bot.as_str()].into_iter().chain(others).collect();
            let player = |name: &&str| Player::<G>::new(version, &batch.setup, name);
            let players = names.iter().map(player).collect::<Result<Vec<_>, _>>()?;
            let entrants = |arms: &[Arm]| {
                let entrant = |at: usize| Entrant {
                    summary: Summary { bot: names[at].into(), ..arms[at].totals.summary::<G>(batch) },
                    contrast: arms[at].contrast(&players[at], names.len() - 1),
                };
                (0..arms.len()).map(entrant).collect()
            };
            Ok(entrants(&self.side_by_side(&players, None, |arms| show(entrants(arms)))?))
        })
    }

    /// As [`Self::summary`], for a version that will be compared with.
    pub fn baseline(
        self,
        version: &Version,
        recall: &BaselineGames,
        show: &mut dyn FnMut(Summary),
    ) -> Result<Summary, Failure> {
        let batch = self.batch;
        with_game!(version.rule_set(), G => {
            let player = Player::<G>::new(version, &batch.setup, &batch.bot)?;
            let summary = |arms: &[Arm]| arms[0].totals.summary::<G>(batch);
            Ok(summary(&self.side_by_side(&[player], Some(recall), |arms| show(summary(arms)))?))
        })
    }

    /// Both versions are learnt. Unless that has taught different things, all those learners then
    /// play both versions, so that their luck drops out of the difference as the games' luck does.
    pub fn compare(
        self,
        before: &Version,
        after: &Version,
        show: &mut dyn FnMut(Comparison),
    ) -> Result<Comparison, Failure> {
        with_game!(rule_set_of(before, after)?, G => {
            let own = self.versions::<G>(before, after)?;
            self.teach(&own)?;
            let players = if self.need_different_play(&own)? {
                own
            } else {
                own.each_ref().map(|player| player.taught_by(&[&own[0], &own[1]]))
            };
            self.comparison(&players, None, show)
        })
    }

    /// A quick comparison, in which `after` is played by what was learnt of `before`. `recall` is
    /// of `before`.
    pub fn compare_without_learning(
        self,
        before: &Version,
        recall: &BaselineGames,
        after: &Version,
        show: &mut dyn FnMut(Comparison),
    ) -> Result<Comparison, Failure> {
        with_game!(rule_set_of(before, after)?, G => {
            let [before, after] = self.versions::<G>(before, after)?;
            let after = after.taught_by(&[&before]);
            self.comparison(&[before, after], Some(recall), show)
        })
    }

    fn versions<G: Scripted>(
        self,
        before: &Version,
        after: &Version,
    ) -> Result<[Arc<Player<G>>; 2], Failure> {
        let player = |version| Player::<G>::new(version, &self.batch.setup, &self.batch.bot);
        Ok([player(before)?, player(after)?])
    }

    fn comparison<G: Scripted>(
        self,
        players: &[Arc<Player<G>>; 2],
        recall: Option<&BaselineGames>,
        show: &mut dyn FnMut(Comparison),
    ) -> Result<Comparison, Failure> {
        let comparison = |arms: &[Arm]| Comparison {
            before: arms[0].totals.summary::<G>(self.batch),
            after: arms[1].totals.summary::<G>(self.batch),
            contrast: arms[1].contrast(&players[1], 1),
            has_learnt: players[1].bot.learners() > 0,
        };
        Ok(comparison(&self.side_by_side(players, recall, |arms| {
            show(comparison(arms))
        })?))
    }

    /// Whether the two versions go detectably better with their own learners than with each
    /// other's. A learner that was merely lucky gains on one version what it costs on the other.
    fn need_different_play<G: Scripted>(
        self,
        [before, after]: &[Arc<Player<G>>; 2],
    ) -> Result<bool, Failure> {
        if before.bot.learners() == 0 {
            return Ok(false);
        }
        let batch = Batch {
            games: self.batch.games.min(AUDITION_GAMES),
            seed: self.batch.seed.apart(),
            ..self.batch.clone()
        };
        let players = [
            before.clone(),
            after.clone(),
            before.taught_by(&[after]),
            after.taught_by(&[before]),
        ];
        let lab = Lab {
            batch: &batch,
            ..self
        };
        lab.teach(&players)?;
        let play = |(): &mut (), gains: &mut Vec<ByLearner>, index| {
            let games = players.each_ref().map(|player| {
                player
                    .play(&mut player.bot.clone(), batch.seed.of_game(index))
                    .numbers()
            });
            for (measure, gain) in gains.iter_mut().enumerate() {
                gain.add(
                    0,
                    games[0][measure] + games[1][measure] - games[2][measure] - games[3][measure],
                );
            }
        };
        let gains = lab.in_rounds(4, || ((), vec![ByLearner::default(); 2]), play, |_| {})?;
        Ok(gains.iter().any(|gain| gain.mean(4).is_detectable()))
    }
}

fn rule_set_of(before: &Version, after: &Version) -> Result<RuleSet, Failure> {
    if before.rule_set() == after.rule_set() {
        return Ok(after.rule_set());
    }
    let [before, after] = [before, after].map(|version| version.document.schema.game);
    Err(Failure::request(format!(
        "a `{before}` game cannot be compared with a `{after}` game"
    )))
}
