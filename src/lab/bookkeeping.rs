//! Playing games while counting what happens in them.

use std::collections::BTreeMap;

use super::player::{Played, Player};
use super::rounds::Tally;
use super::summary::{Summary, Totals};
use super::{Failure, Lab, Version};
use crate::engine::{Seed, Sink};
use crate::game::Bot;
use crate::game::playable::Recap;
use crate::game::study::{
    Counter, Ledger, Oddity, OddityKind, PlaceInBatch, Reckoning, Statistic, Studied, Unused,
};
use crate::language::profile::Standing;

/// So that memory does not grow with the games, however many different things go wrong in them.
const ODDITIES_KEPT: usize = 200;

const RULE_HELD: Counter = Counter(0);
const RULE_FIRED: Counter = Counter(1);
pub const RULES: &[Statistic] = &[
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

#[derive(Default)]
pub struct ReportTally {
    pub totals: Totals,
    pub ledger: Ledger,
    /// Of the bot's profile, if it has one.
    pub rules: Ledger,
    pub oddities: BTreeMap<(OddityKind, String), (Oddity, PlaceInBatch, u64)>,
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

    pub fn play<G: Studied>(&mut self, game: &G, bot: &mut impl Bot<G>, seed: Seed, index: u64) {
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
                for (counter, _) in counters.into_iter().filter(|(_, counts)| *counts) {
                    self.rules.count(counter, rule);
                }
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
        for (oddity, first, games) in later.oddities.into_values() {
            self.note(oddity, first, games);
        }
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
}
