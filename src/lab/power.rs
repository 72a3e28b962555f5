//! What a row causes: the same seeds with one more of it at the start, and without.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::compare::{Arm, Contrast};
use super::player::Player;
use super::{Batch, Failure, Lab, Summary, Version};
use crate::game::study::{Neglect, RowLabel, Studied};
use crate::game::{Bot, Measure, Seats, SetupError};
use crate::rule_sets::with_game;
use crate::table::{Document, cell};

/// In how many games the bot must leave a card unplayed for the card to count as not judged.
const GAMES_WATCHED: u64 = 40;
/// Fewer rows than this do not show what is usual for their rarity.
const FEWEST_PEERS: usize = 5;
/// Best decks take up to twice as many players as the rows do. Beyond so many games in all, each
/// of them gets fewer games than was asked for.
const GAMES_IN_BEST_DECKS: u64 = 30_000;

/// It serialises as `deckbench power --json` prints it.
#[derive(Clone, serde::Serialize)]
pub struct Power {
    pub without: Summary,
    pub measure: Measure,
    /// The most helpful first, and those not judged last. Their intervals are widened for their
    /// number.
    pub ranking: Vec<RowPower>,
}

#[derive(Clone, serde::Serialize)]
pub struct RowPower {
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
    pub games: u64,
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

impl RowPower {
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
        let by = |a: &RowPower, b: &RowPower, measure| b.help(measure).total_cmp(&a.help(measure));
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

/// The players of the games in best decks, each with the one that it is set against.
struct BestDeckPlayers<G: Studied> {
    players: Vec<Arc<Player<G>>>,
    baselines: Vec<usize>,
    /// Where each company plays by itself.
    companies: BTreeMap<Vec<RowLabel>, usize>,
    /// For each row that has a company: that company, and where it plays with the row.
    places: BTreeMap<RowLabel, (Vec<RowLabel>, usize)>,
}

impl<G: Studied> BestDeckPlayers<G> {
    fn new() -> Self {
        Self {
            players: Vec::new(),
            baselines: Vec::new(),
            companies: BTreeMap::new(),
            places: BTreeMap::new(),
        }
    }

    fn add(
        &mut self,
        plain: &Arc<Player<G>>,
        row: &RowLabel,
        company: Vec<RowLabel>,
    ) -> Option<()> {
        let without = plain.game.with_extras(&company)?;
        let with = without.with_extra(row)?;
        let baseline = *self.companies.entry(company.clone()).or_insert_with(|| {
            self.baselines.push(self.players.len());
            self.players.push(plain.in_game(without));
            self.players.len() - 1
        });
        self.places
            .insert(row.clone(), (company, self.players.len()));
        self.baselines.push(baseline);
        self.players.push(plain.in_game(with));
        Some(())
    }
}

/// How many games each of so many `players` in best decks gets, when the rows by themselves get
/// `games`.
fn games_in_best_decks(players: usize, games: u64) -> u64 {
    let share = GAMES_IN_BEST_DECKS / players.max(1) as u64;
    share.clamp(games.div_ceil(5), games)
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
        with_game!(version.rule_set(), G => self.power_of::<G>(version, only, measure, show))
    }

    fn power_of<G: Studied>(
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
        let mut players = vec![plain.clone()];
        let mut tried = Vec::new();
        let mut decks = BestDeckPlayers::new();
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
            players.push(plain.with(game, bot));
            let company = building.as_ref().map(|decks| decks.best_company(&row));
            if let Some(company) = company.filter(|company| !company.is_empty()) {
                decks.add(&plain, &row, company);
            }
            tried.push(row);
        }
        self.teach(&players)?;
        let judged: Vec<bool> = (tried.par_iter().zip(&players[1..]))
            .map(|(row, player)| self.is_played_by(player, row))
            .collect();
        let ranked = |arms: &[Arm]| {
            let effect = |(at, row): (usize, &RowLabel)| RowPower {
                row: row.clone(),
                kind: RowKind::of(&version.document, row),
                contrast: arms[at + 1].contrast(&players[at + 1], tried.len()),
                judged: judged[at],
                beside_peers: None,
                in_best_deck: None,
            };
            let mut power = Power {
                without: arms[0].totals.summary::<G>(batch),
                measure,
                ranking: tried.iter().enumerate().map(effect).collect(),
            };
            power.rank_by(measure);
            power
        };
        let in_decks = Batch {
            games: games_in_best_decks(decks.players.len(), batch.games),
            ..batch.clone()
        };
        let all_games = batch.games.saturating_mul(players.len() as u64);
        let all_in_decks = in_decks.games.saturating_mul(decks.players.len() as u64);
        self.progress
            .expect_games(all_games.saturating_add(all_in_decks));
        let power = ranked(&self.side_by_side(&players, None, |arms| show(ranked(arms)))?);
        if decks.players.is_empty() {
            return Ok(power);
        }
        show(power.clone());
        let completed = |arms: &[Arm]| {
            let mut power = power.clone();
            for effect in &mut power.ranking {
                effect.in_best_deck = decks.places.get(&effect.row).map(|(with, at)| InBestDeck {
                    with: with.clone(),
                    games: arms[*at].totals.summary::<G>(&in_decks).games,
                    contrast: arms[*at].contrast(&decks.players[*at], tried.len()),
                });
            }
            power
        };
        let lab = Lab {
            batch: &in_decks,
            ..self
        };
        let show = |arms: &[Arm]| show(completed(arms));
        let arms = lab.against_baselines(&decks.players, &decks.baselines, None, show)?;
        Ok(completed(&arms))
    }

    fn is_played_by<G: Studied>(self, player: &Player<G>, row: &RowLabel) -> bool {
        let unused = self.unused_by(player, self.batch.games.min(GAMES_WATCHED));
        !unused
            .iter()
            .any(|unused| unused.row == *row && unused.reason == Neglect::NeverPlayed)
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

#[cfg(test)]
mod tests {
    use super::games_in_best_decks;

    #[test]
    fn only_many_best_decks_get_fewer_games_and_never_under_a_fifth() {
        let games = [2, 60, 500].map(|players| games_in_best_decks(players, 1000));
        assert_eq!(games, [1000, 500, 200]);
    }
}
