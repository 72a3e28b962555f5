//! What happened inside the games of a batch, row by row, and what was odd about them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::player::{Example, Player};
use super::rounds::Tally;
use super::summary::{Summary, Totals};
use super::{Failure, Lab, Listing, Version};
use crate::engine::{Keyword, Seed, Sink};
use crate::game::study::{
    Counter, Ledger, Oddity, OddityKind, PlaceInBatch, Reckoning, RowLabel, Section, Statistic,
    Studied,
};
use crate::game::{Bot, Setup, Style};
use crate::language::profile::Standing;
use crate::rule_sets::with_game;

/// So that memory does not grow with the games, however many different things go wrong in them.
const ODDITIES_KEPT: usize = 200;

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
    /// The rules of the bot's profile that never fired, each with its number.
    pub never_fired: Vec<String>,
    /// The commonest first.
    pub findings: Vec<Finding>,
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
        self.totals
            .add(seed, (result, self.ledger.now.action.into()));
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
            self.report_on(&Player::<G>::new(version, &self.batch.setup, &self.batch.bot)?, show)
        })
    }

    /// A report whose findings go on with the endless combos that no game came upon.
    pub fn loops(self, version: &Version, show: &mut dyn FnMut(Report)) -> Result<Report, Failure> {
        let batch = self.batch;
        with_game!(version.rule_set(), G => {
            let player = Player::<G>::new(version, &batch.setup, &batch.bot)?;
            let mut report = self.report_on(&player, show)?;
            // One fight is compiled with its own deck alone, and the hunt is for every card.
            let whole = version.prepare::<G>(&Setup { encounter: None, ..batch.setup.clone() }).ok();
            let game = whole.as_ref().unwrap_or(&player.game);
            for (oddity, setup) in game.possible_loops(&batch.setup, &|| self.progress.is_stopped()) {
                if report.findings.iter().all(|seen| seen.oddity != oddity) {
                    // A wiser bot would decline a combo that gains nothing.
                    let example =
                        Player::<G>::new(version, &setup, Style::Random.name())?.example(batch.seed, 0);
                    report.findings.push(Finding { oddity, games: 0, example });
                }
            }
            if self.progress.is_stopped() { Err(Failure::Stopped) } else { Ok(report) }
        })
    }

    fn report_on<G: Studied>(
        self,
        player: &Arc<Player<G>>,
        show: &mut dyn FnMut(Report),
    ) -> Result<Report, Failure> {
        let (batch, document, sections) =
            (self.batch, &player.version.document, player.game.sections());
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
                .filter(|listing| document.schema.id_of(listing.name).is_some())
            {
                let (table, ids) = (
                    listing.name,
                    document.named(listing.name).live().map(|row| row.id()),
                );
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
                never_fired,
                findings,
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
