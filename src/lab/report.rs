//! What happened inside the games of a batch, row by row, and what was odd about them.

use std::sync::Arc;

use super::bookkeeping::{RULES, ReportTally};
use super::player::{Example, Player};
use super::summary::Summary;
use super::{Batch, Failure, Lab, Listing, Version};
use crate::engine::Keyword;
use crate::game::study::{Oddity, PlaceInBatch, RowLabel, Section, Studied, Unused};
use crate::game::{Bot, Measure, Seats, Style};
use crate::rule_sets::with_game;

/// On how many seeds the bot is set against `random`.
const GAMES_AGAINST_RANDOM: u64 = 200;
/// A win rate that is so little higher is no better, and nor is HP lost that is such a share lower.
const NO_BETTER: f64 = 0.02;

#[derive(Clone)]
pub struct Report {
    pub summary: Summary,
    pub listings: Vec<Listing>,
    /// The names of those that were left out for having no entries.
    pub(super) empty_listings: Vec<&'static str>,
    /// Rows that these games could have come upon, and did not.
    pub never_seen: Vec<RowLabel>,
    /// Rows that the bot came upon and left alone, so that their figures say nothing of them.
    pub not_judged: Vec<Unused>,
    /// What the `random` bot made of the first seeds, if that is as much as this bot did.
    pub random_does_as_well: Option<Summary>,
    /// The rules of the bot's profile that never fired, each with its number.
    pub never_fired: Vec<String>,
    /// The commonest first.
    pub findings: Vec<Finding>,
    /// The hunt for loops had more decks than it could try.
    pub hunt_is_partial: bool,
}

#[derive(Clone, serde::Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub oddity: Oddity,
    /// 0 for a combo that is possible, but that no game came upon.
    pub games: u64,
    pub example: Example,
}

impl Lab<'_> {
    pub fn report(
        self,
        version: &Version,
        show: &mut dyn FnMut(Report),
    ) -> Result<Report, Failure> {
        with_game!(version.rule_set(), G => self.report_of::<G>(version, show))
    }

    fn report_of<G: Studied>(
        self,
        version: &Version,
        show: &mut dyn FnMut(Report),
    ) -> Result<Report, Failure> {
        let player = self.player::<G>(version, &self.batch.setup, &self.batch.bot)?;
        let random_does_as_well = self.random_if_as_good(&player)?;
        let with_warning = |report| Report {
            random_does_as_well: random_does_as_well.clone(),
            ..report
        };
        self.report_on(&player, &mut |report| show(with_warning(report)))
            .map(with_warning)
    }

    fn random_if_as_good<G: Studied>(
        self,
        player: &Arc<Player<G>>,
    ) -> Result<Option<Summary>, Failure> {
        let random = Style::Random.name();
        if self.batch.bot == random {
            return Ok(None);
        }
        let batch = Batch {
            games: self.batch.games.min(GAMES_AGAINST_RANDOM),
            bot: random.into(),
            ..self.batch.clone()
        };
        self.progress
            .expect_games(self.batch.games.saturating_add(2 * batch.games));
        let players = [
            player.clone(),
            player.with(
                player.game.clone(),
                Seats::new(&player.game, random, &batch.setup)?,
            ),
        ];
        let arms = Lab {
            batch: &batch,
            ..self
        }
        .side_by_side(&players, None, |_| {})?;
        let [own, random] = [0, 1].map(|arm| arms[arm].totals.summary::<G>(&batch));
        let wins_more = own.win_rate > random.win_rate + NO_BETTER;
        let loses_less = own.hp_lost.mean < (1.0 - NO_BETTER) * random.hp_lost.mean;
        let is_about_hp = Measure::usual(&player.version.document, &batch.setup) == Measure::HpLost;
        let is_better = wins_more || is_about_hp && loses_less;
        Ok((!is_better).then_some(random))
    }

    pub(super) fn report_on<G: Studied>(
        self,
        player: &Arc<Player<G>>,
        show: &mut dyn FnMut(Report),
    ) -> Result<Report, Failure> {
        let batch = self.batch;
        let document = &player.version.document;
        let sections = player.game.sections();
        let sentences = (0..).zip(
            player
                .bot
                .profile()
                .into_iter()
                .flat_map(|(profile, _)| profile.sentences()),
        );
        let entries = sentences.map(|(at, sentence): (u32, _)| {
            (
                at,
                (at + 1).to_string().into(),
                format!("{}. {sentence}", at + 1).into(),
            )
        });
        let rules = Section {
            name: "rules",
            noun: "rule",
            entries: entries.collect(),
            statistics: RULES,
        };
        let example = |at: PlaceInBatch| player.example(batch.seed.of_game(at.game), at.action);
        let report = |books: &ReportTally| {
            let summary = books.totals.summary::<G>(batch);
            let mut listings: Vec<_> = sections
                .iter()
                .map(|section| Listing::of(section, &books.ledger, summary.games, example))
                .collect();
            let mut never_seen = Vec::new();
            for listing in listings
                .iter_mut()
                .filter(|listing| document.table(listing.name).is_some())
            {
                let table = listing.name;
                let ids = document.named(listing.name).live().map(|row| row.id());
                let ids: rustc_hash::FxHashSet<_> = ids.collect();
                let unseen = listing
                    .entries
                    .extract_if(.., |entry| !entry.was_seen())
                    .filter(|entry| ids.contains(&entry.id));
                never_seen.extend(unseen.map(|entry| RowLabel {
                    table,
                    id: entry.id,
                    name: entry.name,
                }));
            }
            let rules = Listing::of(&rules, &books.rules, summary.games, example);
            let never_fired = rules
                .entries
                .iter()
                .filter(|entry| entry.cells[0].example.is_none())
                .map(|entry| entry.name.to_string())
                .collect();
            listings.push(rules);
            let empty_listings = listings
                .extract_if(.., |listing| listing.entries.is_empty())
                .map(|listing| listing.name)
                .collect();
            let found = books
                .oddities
                .values()
                .map(|(oddity, first, games)| Finding {
                    oddity: oddity.clone(),
                    games: *games,
                    example: example(*first),
                });
            let mut findings: Vec<_> = found.collect();
            findings.sort_by_key(|finding| std::cmp::Reverse(finding.games));
            Report {
                summary,
                listings,
                empty_listings,
                never_seen,
                not_judged: player.game.unused(&books.ledger),
                random_does_as_well: None,
                never_fired,
                findings,
                hunt_is_partial: false,
            }
        };
        let play = |bot: &mut _, books: &mut ReportTally, index| {
            books.play(&player.game, bot, batch.seed.of_game(index), index)
        };
        Ok(report(&self.in_rounds(
            1,
            || (player.bot.clone(), ReportTally::default()),
            play,
            |books| show(report(books)),
        )?))
    }
}

impl Report {
    /// What to say in place of "no loops", or beside those that were found.
    pub fn hunt_warning(&self) -> Option<&'static str> {
        self.hunt_is_partial.then_some(
            "There are too many cards to try every small deck, so there may be loops that were not \
             found.",
        )
    }

    /// What to say before anything else, if the figures say little about the design.
    pub fn warning(&self) -> Option<String> {
        let random = self.random_does_as_well.as_ref()?;
        Some(format!(
            "Playing at random does as well as this bot: it wins {} and loses {} HP. Either \
             choices make no difference here, or the bot has missed what does.",
            Measure::WinRate.level(random.win_rate),
            Measure::HpLost.level(random.hp_lost.mean)
        ))
    }
}
