//! What happened inside the games of a batch, row by row, and what was odd about them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::player::{Example, Played, Player};
use super::rounds::Tally;
use super::summary::{Summary, Totals};
use super::{Batch, Failure, Lab, Listing, Version};
use crate::engine::{Keyword, Seed, Sink};
use crate::game::playable::Recap;
use crate::game::replay::Replay;
use crate::game::study::{
    Counter, Ledger, Oddity, OddityKind, PlaceInBatch, Reckoning, RowLabel, Section, Statistic,
    Studied, Unused,
};
use crate::game::{Bot, Measure, Seats, Setup, Style};
use crate::language::profile::Standing;
use crate::rule_sets::with_game;

/// So that memory does not grow with the games, however many different things go wrong in them.
const ODDITIES_KEPT: usize = 200;

/// On how many seeds the bot is set against `random`.
const GAMES_AGAINST_RANDOM: u64 = 200;
/// A win rate that is so little higher is no better, and nor is HP lost that is such a share lower.
const NO_BETTER: f64 = 0.02;

const RULE_HELD: Counter = Counter(0);
const RULE_FIRED: Counter = Counter(1);
const RULES: &[Statistic] = &[
    Statistic::new(
        "fired",
        Reckoning::Total(RULE_FIRED),
        "The decisions that it made, or had a say in.",
    ),
    Statistic::new(
        "held",
        Reckoning::Total(RULE_HELD),
        "The decisions at which its condition held.",
    ),
    Statistic::new(
        "games",
        Reckoning::ShareOfGames(RULE_FIRED),
        "The games in which it fired.",
    ),
];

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

#[derive(Default)]
struct ReportTally {
    totals: Totals,
    ledger: Ledger,
    /// Of the bot's profile, if it has one.
    rules: Ledger,
    oddities: BTreeMap<(OddityKind, String), (Oddity, PlaceInBatch, u64)>,
}

impl ReportTally {
    fn note(&mut self, oddity: Oddity, first: PlaceInBatch, games: u64) {
        self.oddities
            .entry((oddity.kind, oddity.summary.clone()))
            .or_insert((oddity, first, 0))
            .2 += games;
        if self.oddities.len() > ODDITIES_KEPT {
            self.oddities.pop_last();
        }
    }

    fn play<G: Studied>(&mut self, game: &G, bot: &mut impl Bot<G>, seed: Seed, index: u64) {
        self.ledger.now = PlaceInBatch {
            game: index,
            action: 0,
        };
        bot.begin(seed);
        let clerk = &mut Bookkeeper {
            game,
            observer: G::Observer::default(),
            ledger: &mut self.ledger,
        };
        let mut state = game.start(seed, clerk);
        let result = loop {
            game.inspect(&mut clerk.observer, &state, clerk.ledger);
            if let Some(result) = G::result(&state) {
                break result;
            }
            clerk.ledger.now.action += 1;
            crate::game::take_one_action(bot, game, &mut state, clerk);
            self.rules.now = clerk.ledger.now;
            for (rule, standing) in
                (0..).zip(bot.profile().map_or(&[][..], |(_, standings)| standings))
            {
                let counters = [
                    (
                        RULE_HELD,
                        !matches!(standing, Standing::DoesNotHold | Standing::Waiting),
                    ),
                    (RULE_FIRED, *standing == Standing::Fired),
                ];
                counters
                    .into_iter()
                    .filter(|(_, counts)| *counts)
                    .for_each(|(counter, _)| self.rules.count(counter, rule));
            }
        };
        let learner = seed.turn_among(bot.learners());
        self.totals.add(
            seed,
            Played {
                result,
                actions: self.ledger.now.action.into(),
                learner,
            },
        );
        self.ledger.close_game(result.outcome);
        self.rules.close_game(result.outcome);
        for (oddity, action) in std::mem::take(&mut self.ledger.oddities) {
            self.note(
                oddity,
                PlaceInBatch {
                    game: index,
                    action,
                },
                1,
            );
        }
    }
}

impl Tally for ReportTally {
    fn merge(&mut self, later: Self) {
        self.totals.merge(later.totals);
        self.ledger.merge(&later.ledger);
        self.rules.merge(&later.rules);
        later
            .oddities
            .into_values()
            .for_each(|(oddity, first, games)| self.note(oddity, first, games));
    }
}

struct Bookkeeper<'a, G: Studied> {
    game: &'a G,
    observer: G::Observer,
    ledger: &'a mut Ledger,
}

impl<G: Studied> Sink<G::Event> for Bookkeeper<'_, G> {
    #[inline]
    fn emit(&mut self, event: impl FnOnce() -> G::Event) {
        self.game.observe(&mut self.observer, event(), self.ledger);
    }
}

impl Lab<'_> {
    pub fn report(
        self,
        version: &Version,
        show: &mut dyn FnMut(Report),
    ) -> Result<Report, Failure> {
        with_game!(version.rule_set(), G => {
            let player = self.player::<G>(version, &self.batch.setup, &self.batch.bot)?;
            let random_does_as_well = self.random_if_as_good(&player)?;
            let with_warning = |report| Report { random_does_as_well: random_does_as_well.clone(), ..report };
            self.report_on(&player, &mut |report| show(with_warning(report))).map(with_warning)
        })
    }

    /// A report whose findings go on with the endless combos that no game came upon.
    pub fn loops(self, version: &Version, show: &mut dyn FnMut(Report)) -> Result<Report, Failure> {
        let batch = self.batch;
        with_game!(version.rule_set(), G => {
            let player = self.player::<G>(version, &batch.setup, &batch.bot)?;
            let mut report = self.report_on(&player, show)?;
            // One fight is compiled with its own deck alone, and the hunt is for every card.
            let whole = version.prepare::<G>(&Setup { encounter: None, ..batch.setup.clone() }).ok();
            let game = whole.as_ref().unwrap_or(&player.game);
            let possible = game.possible_loops(&batch.setup, &|| self.progress.is_stopped());
            report.hunt_is_partial = possible.is_partial;
            for (oddity, setup) in possible.found {
                if report.findings.iter().all(|seen| seen.oddity != oddity) {
                    let example = example_of_loop::<G>(version, setup, batch.seed)?;
                    report.findings.push(Finding { oddity, games: 0, example });
                }
            }
            if self.progress.is_stopped() { Err(Failure::Stopped) } else { Ok(report) }
        })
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
            .expect(self.batch.games.saturating_add(2 * batch.games));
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

    /// Plays the batch for what people's runs are compared by.
    pub(super) fn recap<G: Studied>(self, version: &Version) -> Result<(Summary, Recap), Failure> {
        let batch = self.batch;
        let player = self.player::<G>(version, &batch.setup, &batch.bot)?;
        let books = self.in_rounds(
            1,
            || (player.bot.clone(), ReportTally::default()),
            |bot, books, index| books.play(&player.game, bot, batch.seed.of_game(index), index),
            |_| {},
        )?;
        Ok((
            books.totals.summary::<G>(batch),
            player.game.recap(&books.ledger),
        ))
    }

    /// What the bot leaves alone in the first few games.
    pub(super) fn unused_by<G: Studied>(self, player: &Player<G>, games: u64) -> Vec<Unused> {
        let mut books = ReportTally::default();
        let mut bot = player.bot.clone();
        for index in (0..games).take_while(|_| !self.progress.is_stopped()) {
            books.play(
                &player.game,
                &mut bot,
                self.batch.seed.of_game(index),
                index,
            );
        }
        player.game.unused(&books.ledger)
    }

    fn report_on<G: Studied>(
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

fn example_of_loop<G: Studied>(
    version: &Version,
    setup: Setup,
    seed: Seed,
) -> Result<Example, Failure> {
    let game: G = version.prepare(&setup)?;
    let mut replay = Replay::begin::<G>(&version.document, setup, seed);
    let mut actions = game.show_loop(seed).into_iter();
    replay.record(&game, |_| actions.next());
    Ok(Example::of(replay))
}

impl Report {
    /// What to say in place of "no loops", or beside those that were found.
    pub fn hunt_warning(&self) -> Option<&'static str> {
        self.hunt_is_partial.then_some(
            "There are too many cards to try every small deck, so there may be loops that were not found.",
        )
    }

    /// What to say before anything else, if the figures say little about the design.
    pub fn warning(&self) -> Option<String> {
        let random = self.random_does_as_well.as_ref()?;
        Some(format!(
            "Playing at random does as well as this bot: it wins {} and loses {} HP. Either choices make no \
             difference here, or the bot has missed what does.",
            Measure::WinRate.level(random.win_rate),
            Measure::HpLost.level(random.hp_lost.mean)
        ))
    }
}
