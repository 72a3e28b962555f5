//! The same seeds played in several ways. Whatever two games of a pair share drops out of their difference.

use std::sync::{Arc, OnceLock};

use super::player::{Example, Player};
use super::rounds::Tally;
use super::statistics::{Estimate, Moments};
use super::summary::{Summary, Totals};
use super::{Batch, Failure, Lab, Version};
use crate::engine::{GameResult, Outcome, Seed};
use crate::game::script::Scripted;
use crate::game::{BOTS, Measure, Seats, profiles};
use crate::rule_sets::with_game;

/// How one way of playing differs from the first. It serialises as part of what `compare --json` prints.
#[derive(Clone)]
pub struct Contrast {
    /// By [`Measure`].
    shifts: [Estimate; 3],
    /// A game that is now won and was not, or failing that cost less HP; and one the other way round.
    pub better: Option<Example>,
    pub worse: Option<Example>,
}

#[derive(Clone, serde::Serialize)]
pub struct Comparison {
    pub before: Summary,
    pub after: Summary,
    #[serde(flatten)]
    pub contrast: Contrast,
}

/// One bot among several, with how it differs from the first. It serialises as `bots --json` prints each.
#[derive(Clone, serde::Serialize)]
pub struct Entrant {
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    pub contrast: Contrast,
}

/// How each game of one batch went on one version, so that edit after edit is compared with it at half the
/// cost.
pub struct BaselineGames(Vec<OnceLock<(GameResult, u64)>>);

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

/// The games of one player, beside those of the first.
#[derive(Default)]
pub(super) struct Arm {
    pub totals: Totals,
    shifts: [Moments; 3],
    /// The first seeds that went better and worse: in their outcome, and in HP lost.
    turned: [[Option<Seed>; 2]; 2],
}

impl Arm {
    fn pair(&mut self, seed: Seed, first: GameResult, own: GameResult) {
        let numbers = |result: GameResult| {
            [
                i64::from(result.outcome == Outcome::Win),
                result.hp_lost as i64,
                result.turns.into(),
            ]
        };
        let shifts: [_; 3] = std::array::from_fn(|at| numbers(own)[at] - numbers(first)[at]);
        self.shifts
            .iter_mut()
            .zip(shifts)
            .for_each(|(moments, shift)| moments.add(shift));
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
        self.shifts
            .iter_mut()
            .zip(later.shifts)
            .for_each(|(moments, later)| moments.merge(later));
        let seeds = self
            .turned
            .as_flattened_mut()
            .iter_mut()
            .zip(later.turned.as_flattened());
        seeds.for_each(|(seed, later)| *seed = seed.or(*later));
    }
}

impl Lab<'_> {
    /// An arm for each player. A player costs a game for each seed, unless it is the first and `recall` has
    /// that game.
    pub(super) fn side_by_side<G: Scripted>(
        self,
        players: &[Arc<Player<G>>],
        recall: Option<&BaselineGames>,
        mut show: impl FnMut(&[Arm]),
    ) -> Result<Vec<Arm>, Failure> {
        let fresh = || {
            players
                .iter()
                .map(|player| (player.bot.clone(), Arm::default()))
                .unzip()
        };
        let play = |bots: &mut Vec<Seats<G>>, arms: &mut Vec<Arm>, index| {
            let (seed, mut first) = (self.batch.seed.of_game(index), None);
            for ((player, bot), arm) in players
                .iter()
                .zip(bots)
                .zip(arms)
                .take_while(|_| !self.progress.is_stopped())
            {
                let (result, actions) = match recall
                    .filter(|_| first.is_none())
                    .and_then(|recall| recall.0.get(index as usize))
                {
                    Some(known) => *known.get_or_init(|| player.play(bot, seed)),
                    None => player.play(bot, seed),
                };
                arm.totals.add(seed, (result, actions));
                arm.pair(seed, *first.get_or_insert(result), result);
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

    pub fn compare(
        self,
        before: &Version,
        after: &Version,
        show: &mut dyn FnMut(Comparison),
    ) -> Result<Comparison, Failure> {
        self.compare_recalling(before, None, after, show)
    }

    /// `recall` is of `before`.
    pub fn compare_recalling(
        self,
        before: &Version,
        recall: Option<&BaselineGames>,
        after: &Version,
        show: &mut dyn FnMut(Comparison),
    ) -> Result<Comparison, Failure> {
        if before.rule_set() != after.rule_set() {
            let [before, after] = [before, after].map(|version| version.document.schema.game);
            return Err(Failure::request(format!(
                "a `{before}` game cannot be compared with a `{after}` game"
            )));
        }
        let batch = self.batch;
        with_game!(after.rule_set(), G => {
            let player = |version| Player::<G>::new(version, &batch.setup, &batch.bot);
            let players = [player(before)?, player(after)?];
            let comparison = |arms: &[Arm]| Comparison {
                before: arms[0].totals.summary::<G>(batch),
                after: arms[1].totals.summary::<G>(batch),
                contrast: arms[1].contrast(&players[1], 1),
            };
            Ok(comparison(&self.side_by_side(&players, recall, |arms| show(comparison(arms)))?))
        })
    }
}
