//! What a row causes: the same seeds with one more of it at the start, and without.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::compare::{Arm, Contrast};
use super::player::Player;
use super::{Failure, Lab, Summary, Version};
use crate::game::study::{Neglect, RowLabel, Studied};
use crate::game::{Bot, Measure, Seats, SetupError};
use crate::rule_sets::with_game;
use crate::table::{Document, cell};

/// In how many games the bot must leave a card unplayed for the card to count as not judged.
const GAMES_WATCHED: u64 = 40;
/// Fewer rows than this do not show what is usual for their rarity.
const FEWEST_PEERS: usize = 5;

/// It serialises as `deckbench power --json` prints it.
#[derive(Clone, serde::Serialize)]
pub struct Power {
    pub without: Summary,
    pub measure: Measure,
    /// The most helpful first, and those not judged last. Their intervals are widened for their
    /// number.
    pub ranking: Vec<Effect>,
}

#[derive(Clone, serde::Serialize)]
pub struct Effect {
    #[serde(flatten)]
    pub row: RowLabel,
    #[serde(flatten)]
    pub kind: RowKind,
    /// In the starting deck.
    #[serde(flatten)]
    pub contrast: Contrast,
    /// `false` for a card that the bot never played, whose figures are those of a blank card.
    pub judged: bool,
    pub beside_peers: Option<Outlier>,
    pub in_best_deck: Option<InBestDeck>,
}

/// Each is empty if the row has no such field.
#[derive(Clone, serde::Serialize)]
pub struct RowKind {
    pub cost: String,
    pub rarity: String,
    pub r#type: String,
}

#[derive(Clone, serde::Serialize)]
pub struct InBestDeck {
    /// What both sides of the comparison start with, beyond the starting deck.
    pub with: Vec<RowLabel>,
    #[serde(flatten)]
    pub contrast: Contrast,
}

/// Of the rows of the same table and rarity.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outlier {
    FarStronger,
    FarWeaker,
}

impl RowKind {
    fn of(document: &Document, row: &RowLabel) -> Self {
        let record = document
            .named(row.table)
            .find(&row.id)
            .map(|row| row.record());
        let text = |name| {
            record
                .and_then(|record| Some(cell::print(record, record.shape.field(name)?)))
                .unwrap_or_default()
        };
        Self {
            cost: text("cost"),
            rarity: text("rarity"),
            r#type: text("type"),
        }
    }
}

impl Effect {
    /// Empty where no effect can be told from chance.
    pub fn verdict(&self, measure: Measure) -> &'static str {
        let shift = self.contrast.shift(measure);
        match self.beside_peers {
            _ if !self.judged => "not judged",
            Some(Outlier::FarStronger) => "far above its peers",
            Some(Outlier::FarWeaker) => "far below its peers",
            None if !shift.is_detectable() => "",
            None if shift.value * measure.direction() > 0.0 => "helps",
            None => "harms",
        }
    }

    fn help(&self, measure: Measure) -> f64 {
        measure.direction() * self.contrast.shift(measure).value
    }
}

impl Power {
    pub fn rank_by(&mut self, measure: Measure) {
        let by = |a: &Effect, b: &Effect, measure| b.help(measure).total_cmp(&a.help(measure));
        self.ranking.sort_by(|a, b| {
            b.judged
                .cmp(&a.judged)
                .then(by(a, b, measure))
                .then(by(a, b, Measure::HpLost))
        });
        self.measure = measure;
        self.flag_outliers();
    }

    /// A row is far from its peers if it lies beyond Tukey's fences, and surely outside their
    /// middle half.
    fn flag_outliers(&mut self) {
        let measure = self.measure;
        let mut peers = BTreeMap::<_, Vec<f64>>::new();
        for effect in self.ranking.iter().filter(|effect| effect.judged).rev() {
            peers
                .entry((effect.row.table, effect.kind.rarity.clone()))
                .or_default()
                .push(effect.help(measure));
        }
        for effect in &mut self.ranking {
            let peers = peers.get(&(effect.row.table, effect.kind.rarity.clone()));
            let peers = peers.filter(|peers| effect.judged && peers.len() >= FEWEST_PEERS);
            let ends = effect
                .contrast
                .shift(measure)
                .ci
                .map(|end| end * measure.direction());
            let help = effect.help(measure);
            effect.beside_peers = peers.and_then(|peers| {
                let low = peers[peers.len() / 4];
                let high = peers[peers.len() - 1 - peers.len() / 4];
                let reach = 1.5 * (high - low);
                if help > high + reach && ends.iter().all(|end| *end > high) {
                    Some(Outlier::FarStronger)
                } else {
                    (help < low - reach && ends.iter().all(|end| *end < low))
                        .then_some(Outlier::FarWeaker)
                }
            });
        }
    }
}

/// One row, and where its games are among the players.
struct Trial {
    row: RowLabel,
    kind: RowKind,
    alone: usize,
    in_company: Option<(Vec<RowLabel>, usize)>,
}

/// The players of the study, each with the one that it is set against.
struct Lineup<G: Studied> {
    players: Vec<Arc<Player<G>>>,
    baselines: Vec<usize>,
}

impl<G: Studied> Lineup<G> {
    fn add(&mut self, player: Arc<Player<G>>, baseline: usize) -> usize {
        self.players.push(player);
        self.baselines.push(baseline);
        self.players.len() - 1
    }

    /// Adds `row` in `company`, and that company alone unless it is among the `known`.
    fn add_in_company(
        &mut self,
        row: &RowLabel,
        company: &[RowLabel],
        known: &mut BTreeMap<Vec<RowLabel>, usize>,
    ) -> Option<usize> {
        let plain = self.players[0].clone();
        let without = plain.game.with_extras(company)?;
        let with = plain.in_game(without.with_extra(row)?);
        let baseline = *known
            .entry(company.to_vec())
            .or_insert_with(|| self.add(plain.in_game(without), 0));
        Some(self.add(with, baseline))
    }
}

impl Lab<'_> {
    /// `only` has ids and names of tables; with none, every row that can be added is tried.
    pub fn power(
        self,
        version: &Version,
        only: &[String],
        measure: Measure,
        show: &mut dyn FnMut(Power),
    ) -> Result<Power, Failure> {
        with_game!(version.rule_set(), G => self.power_in::<G>(version, only, measure, show))
    }

    fn power_in<G: Studied>(
        self,
        version: &Version,
        only: &[String],
        measure: Measure,
        show: &mut dyn FnMut(Power),
    ) -> Result<Power, Failure> {
        let batch = self.batch;
        let plain = Player::<G>::new(version, &batch.setup.allowing_cheats(), &batch.bot)?;
        let rows = named(G::extras(&version.document, &batch.setup), only)?;
        self.teach_every_learner(&plain)?;
        let building = plain.game.deck_building(plain.bot.first());
        let mut lineup = Lineup {
            players: vec![plain.clone()],
            baselines: vec![0],
        };
        let mut companies = BTreeMap::new();
        let mut trials = Vec::new();
        for row in rows {
            let Some(game) = plain.game.with_extra(&row) else {
                continue;
            };
            // A bot meets every card in the runs that it learns from, but in one fight only its
            // deck.
            let bot = match building {
                None if plain.bot.learners() > 0 => Seats::new(&game, &batch.bot, &batch.setup)?,
                _ => plain.bot.clone(),
            };
            let alone = lineup.add(plain.with(game, bot), 0);
            let company = building
                .as_ref()
                .map(|building| building.best_company(&row))
                .filter(|company| !company.is_empty());
            let in_company = company.and_then(|company| {
                Some((
                    lineup.add_in_company(&row, &company, &mut companies)?,
                    company,
                ))
            });
            trials.push(Trial {
                kind: RowKind::of(&version.document, &row),
                row,
                alone,
                in_company: in_company.map(|(place, company)| (company, place)),
            });
        }
        let Lineup { players, baselines } = lineup;
        self.teach(&players)?;
        let is_played = |trial: &Trial| {
            let unused = self.unused_by(&players[trial.alone], batch.games.min(GAMES_WATCHED));
            !unused
                .iter()
                .any(|unused| unused.row == trial.row && unused.reason == Neglect::NeverPlayed)
        };
        let judged: Vec<bool> = trials.par_iter().map(is_played).collect();
        let power = |arms: &[Arm]| {
            let contrast = |place: usize| arms[place].contrast(&players[place], trials.len());
            let ranking = trials.iter().zip(&judged).map(|(trial, judged)| Effect {
                row: trial.row.clone(),
                kind: trial.kind.clone(),
                contrast: contrast(trial.alone),
                judged: *judged,
                beside_peers: None,
                in_best_deck: trial.in_company.as_ref().map(|(with, place)| InBestDeck {
                    with: with.clone(),
                    contrast: contrast(*place),
                }),
            });
            let mut power = Power {
                without: arms[0].totals.summary::<G>(batch),
                measure,
                ranking: ranking.collect(),
            };
            power.rank_by(measure);
            power
        };
        Ok(power(&self.against_baselines(
            &players,
            &baselines,
            None,
            |arms| show(power(arms)),
        )?))
    }
}

fn named(mut rows: Vec<RowLabel>, only: &[String]) -> Result<Vec<RowLabel>, SetupError> {
    let is_named = |row: &RowLabel, name: &String| row.id == *name || row.table == name;
    if let Some(unknown) = only
        .iter()
        .find(|name| !rows.iter().any(|row| is_named(row, name)))
    {
        let known = rows.iter().flat_map(|row| [row.id.as_str(), row.table]);
        return Err(SetupError::unknown(
            "row to start with is called",
            unknown,
            known,
        ));
    }
    rows.retain(|row| only.is_empty() || only.iter().any(|name| is_named(row, name)));
    Ok(rows)
}
