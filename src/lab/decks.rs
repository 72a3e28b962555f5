//! The strongest decks that a run can reach, and the pairs that are worth more than their parts.
//!
//! The bot suggests what to try, from what it has learnt. Every figure comes from games.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::player::{Example, Player};
use super::rounds::Tally;
use super::statistics::ByLearner;
use super::summary::Totals;
use super::{Estimate, Failure, Lab, Summary, Version};
use crate::engine::{Outcome, Seed};
use crate::game::Bot;
use crate::game::study::{DeckBuilding, RowLabel, Studied};
use crate::rule_sets::with_game;

/// Sums are kept in whole numbers, so a logarithm is counted in so many parts.
const PARTS: f64 = 1e4;
const COMPANIONS_LISTED: usize = 4;

/// It serialises as `deckbench decks --json` prints it.
#[derive(Clone, serde::Serialize)]
pub struct BestDecks {
    /// Runs in which the bot takes what it likes.
    pub usual: Summary,
    /// The strongest first.
    pub archetypes: Vec<Archetype>,
    /// The greatest gain first. Their intervals are widened for their number.
    pub pairs: Vec<Synergy>,
}

#[derive(Clone, serde::Serialize)]
pub struct Archetype {
    pub core: Vec<RowLabel>,
    /// The cards that its winning decks most often hold beside the core and the starting deck.
    pub companions: Vec<RowLabel>,
    /// Of runs that start with the core.
    pub win_rate: Estimate,
    /// Of runs that go for the core, those that get all of it.
    pub comes_together: Estimate,
    /// Of the runs that got it. That favours runs that lasted long.
    pub win_rate_when_together: Option<Estimate>,
    /// A run that put the core together and won, or else one that won from the start with it.
    pub example: Option<Example>,
}

#[derive(Clone, serde::Serialize)]
pub struct Synergy {
    pub rows: [RowLabel; 2],
    /// The share of the last fight's HP that both save, beyond what each saves alone.
    pub saves: Estimate,
}

#[derive(Clone, Default)]
struct CoreTally {
    won_from_the_start: ByLearner,
    came_together: ByLearner,
    won_together: ByLearner,
    companions: BTreeMap<RowLabel, u64>,
    /// The first run that was won after putting it together, and after starting with it.
    examples: [Option<Seed>; 2],
}

struct DecksTally {
    usual: Totals,
    cores: Vec<CoreTally>,
    pairs: Vec<ByLearner>,
}

impl Tally for CoreTally {
    fn merge(&mut self, later: Self) {
        Tally::merge(&mut self.won_from_the_start, later.won_from_the_start);
        Tally::merge(&mut self.came_together, later.came_together);
        Tally::merge(&mut self.won_together, later.won_together);
        for (card, decks) in later.companions {
            *self.companions.entry(card).or_default() += decks;
        }
        for (own, later) in self.examples.iter_mut().zip(later.examples) {
            *own = own.or(later);
        }
    }
}

impl Tally for DecksTally {
    fn merge(&mut self, later: Self) {
        self.usual.merge(later.usual);
        self.cores.merge(later.cores);
        self.pairs.merge(later.pairs);
    }
}

/// One core, with a player that goes for it and one that starts with it.
struct Candidate<G: Studied> {
    core: Vec<RowLabel>,
    players: [Arc<Player<G>>; 2],
}

impl<G: Studied> Candidate<G> {
    fn new(plain: &Player<G>, core: Vec<RowLabel>) -> Option<Self> {
        let starting = plain.game.with_extras(&core)?;
        let mut bot = plain.bot.clone();
        bot.aim_for(&plain.game, &core);
        let game = plain.game.clone();
        Some(Self {
            core,
            players: [plain.with(game, bot), plain.in_game(starting)],
        })
    }

    fn play(&self, seed: Seed, tally: &mut CoreTally) {
        let [(aiming, cards), (starting, deck)] = self.players.each_ref().map(|player| {
            let mut cards = Vec::new();
            let played = player.play_and_look(&mut player.bot.clone(), seed, |state| {
                cards = player.game.cards_owned(state)
            });
            (played, cards)
        });
        let came_together = self.core.iter().all(|card| cards.contains(card));
        let [won_aiming, won_starting] =
            [aiming, starting].map(|played| played.result.outcome == Outcome::Win);
        tally
            .came_together
            .add(aiming.learner, came_together.into());
        if came_together {
            tally.won_together.add(aiming.learner, won_aiming.into());
        }
        tally
            .won_from_the_start
            .add(starting.learner, won_starting.into());
        for (example, is_one) in tally
            .examples
            .iter_mut()
            .zip([came_together && won_aiming, won_starting])
        {
            *example = example.or(is_one.then_some(seed));
        }
        for card in deck.into_iter().filter(|_| won_starting) {
            *tally.companions.entry(card).or_default() += 1;
        }
    }

    fn archetype(&self, tally: &CoreTally, starting_deck: &[RowLabel]) -> Archetype {
        let is_other =
            |(card, _): &(&RowLabel, _)| !self.core.contains(card) && !starting_deck.contains(card);
        let mut companions: Vec<_> = tally.companions.iter().filter(is_other).collect();
        companions.sort_by_key(|(_, decks)| std::cmp::Reverse(**decks));
        let mut examples = self.players.iter().zip(tally.examples);
        Archetype {
            core: self.core.clone(),
            companions: companions
                .iter()
                .take(COMPANIONS_LISTED)
                .map(|(card, _)| (*card).clone())
                .collect(),
            win_rate: tally.won_from_the_start.rate(),
            comes_together: tally.came_together.rate(),
            win_rate_when_together: (tally.came_together.rate().value > 0.0)
                .then(|| tally.won_together.rate()),
            example: examples.find_map(|(player, seed)| Some(player.example(seed?, 0))),
        }
    }
}

impl Lab<'_> {
    pub fn best_decks(
        self,
        version: &Version,
        show: &mut dyn FnMut(BestDecks),
    ) -> Result<BestDecks, Failure> {
        with_game!(version.rule_set(), G => self.best_decks_of::<G>(version, show))
    }

    fn best_decks_of<G: Studied>(
        self,
        version: &Version,
        show: &mut dyn FnMut(BestDecks),
    ) -> Result<BestDecks, Failure> {
        let plain = Player::<G>::new(version, &self.batch.setup, &self.batch.bot)?;
        self.teach_every_learner(&plain)?;
        let Some(building) = plain.game.deck_building(plain.bot.first()) else {
            return Err(Failure::request(
                "decks are only built in whole runs of a `deck` game, and by a bot that learns",
            ));
        };
        self.try_decks(&plain, &*building, show)
    }

    fn try_decks<G: Studied>(
        self,
        plain: &Player<G>,
        building: &dyn DeckBuilding,
        show: &mut dyn FnMut(BestDecks),
    ) -> Result<BestDecks, Failure> {
        let batch = self.batch;
        let candidates: Vec<_> = building
            .cores()
            .into_iter()
            .filter_map(|core| Candidate::new(plain, core))
            .collect();
        let pairs = building.pairs();
        let starting_deck = plain
            .game
            .cards_owned(&plain.game.start(batch.seed, &mut crate::engine::Silent));
        let fresh = || {
            let tally = DecksTally {
                usual: Totals::default(),
                cores: vec![CoreTally::default(); candidates.len()],
                pairs: vec![ByLearner::default(); pairs.len()],
            };
            (plain.bot.clone(), tally)
        };
        let play = |bot: &mut _, tally: &mut DecksTally, index| {
            let seed = batch.seed.of_game(index);
            let usual = plain.play(bot, seed);
            tally.usual.add(seed, usual);
            for (candidate, tally) in candidates.iter().zip(&mut tally.cores) {
                candidate.play(seed, tally);
            }
            for (gain, tally) in building.try_pairs(seed).into_iter().zip(&mut tally.pairs) {
                tally.add(usual.learner, (gain * PARTS).round() as i64);
            }
        };
        let result = |tally: &DecksTally| {
            let tried = candidates.iter().zip(&tally.cores);
            let mut archetypes: Vec<_> = tried
                .map(|(candidate, tally)| candidate.archetype(tally, &starting_deck))
                .collect();
            archetypes.sort_by(|a, b| b.win_rate.value.total_cmp(&a.win_rate.value));
            let synergy = |(rows, gains): (&[RowLabel; 2], &ByLearner)| {
                let gain = gains.mean(pairs.len());
                let share = |gain: f64| 1.0 - (-gain / PARTS).exp();
                Synergy {
                    rows: rows.clone(),
                    saves: Estimate {
                        value: share(gain.value),
                        ci: gain.ci.map(share),
                    },
                }
            };
            let mut pairs: Vec<_> = pairs.iter().zip(&tally.pairs).map(synergy).collect();
            pairs.retain(|pair| pair.saves.value > 0.0);
            pairs.sort_by(|a, b| b.saves.value.total_cmp(&a.saves.value));
            BestDecks {
                usual: tally.usual.summary::<G>(batch),
                archetypes,
                pairs,
            }
        };
        let plays = 1 + 2 * candidates.len() as u64;
        Ok(result(&self.in_rounds(plays, fresh, play, |tally| {
            show(result(tally))
        })?))
    }
}
