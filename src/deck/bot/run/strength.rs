//! How strong a deck is: what its fights cost, learnt from the fights of many decks.
//!
//! Strength is the logarithm of how many times less HP a deck loses. So 0.1 more is about a tenth
//! fewer HP lost, in every fight to come.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::super::rows::{ByRow, Counterparts, RowNumbers};
use super::card_trials::CardTrials;
use super::regression::{Prior, Regression};
use crate::engine::{Content, EncounterId, Hero, StateKind};

/// How many pairs are learnt, of all that seem to be worth more than their parts.
const PAIRS_KEPT: usize = 24;

/// One fight that was played to learn from.
pub struct PracticeFight {
    pub hero: Hero,
    pub encounter: EncounterId,
    /// Less what was healed.
    pub hp_lost: f32,
    pub turns: u32,
    /// The round of practice. The bot fights better in each, which is not the deck's doing.
    pub round: usize,
}

/// How one fight went, beside the others against its encounter.
struct FightScore {
    strength: f32,
    /// The fights that cost most decide a run, so they count most.
    emphasis: f32,
}

/// Two rows, each a card or a relic, that are worth more together.
#[derive(Clone, Copy)]
pub struct Pair {
    pub rows: [usize; 2],
    pub strength: f32,
    /// What it gains for each unit of a fight's length.
    in_long_fights: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Term {
    General(General),
    Row(usize, Aspect),
    Pair(usize),
    PairInLongFights(usize),
    Encounter(EncounterId),
    Round(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum General {
    TrialGain,
    SpentTrialGain,
    SpentCards,
    Upgrades,
    Relics,
    Size,
    Counters,
    LongSpentGain,
    /// It stays last, since `GENERAL_TERMS` counts up to it.
    Companions,
}

const GENERAL_TERMS: usize = General::Companions as usize + 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Aspect {
    /// Of the deck, for a card.
    Share,
    /// The same, times how long the fight is.
    ShareInLongFights,
    /// Having one at all, so that a second copy may be worth less than the first.
    Held,
}

#[derive(Clone)]
pub struct DeckStrength {
    rows: RowNumbers,
    general: [f32; GENERAL_TERMS],
    by_row: ByRow<[f32; 3]>,
    /// The best first.
    pub pairs: Vec<Pair>,
    /// For each encounter's row, the logarithm of how many times longer it is than the usual one.
    lengths: ByRow<f32>,
}

/// What is still to come in a run, as far as it bears on what a card is worth.
#[derive(Clone, Copy)]
pub struct Future<'a> {
    /// Of the fights ahead, as [`DeckStrength::length_of`] has it.
    pub length: f32,
    /// How many more copies of a row the player can count on being offered.
    pub copies: &'a dyn Fn(usize) -> f32,
}

impl Future<'_> {
    pub fn nothing_but(length: f32) -> Future<'static> {
        Future {
            length,
            copies: &|_| 0.0,
        }
    }
}

/// Each card, upgraded or not, and each relic, with how many of it there are.
type Counts = SmallVec<[(usize, f32); 32]>;

fn counts(content: &Content, rows: RowNumbers, hero: &Hero) -> Counts {
    let cards = hero
        .deck
        .iter()
        .map(|card| rows.card(content.base_of(card.def)));
    let mut counts = Counts::new();
    for row in cards.chain(hero.relics.iter().map(|relic| rows.relic(*relic))) {
        match counts.iter_mut().find(|(known, _)| *known == row) {
            Some((_, count)) => *count += 1.0,
            None => counts.push((row, 1.0)),
        }
    }
    counts
}

/// How much two rows meet. Each further copy adds less.
fn togetherness([first, second]: [f32; 2]) -> f32 {
    9.0 * first / (first + 4.0) * second / (second + 4.0)
}

impl DeckStrength {
    /// It goes by the card trials alone.
    pub fn untrained(rows: RowNumbers) -> Self {
        let mut general = [0.0; GENERAL_TERMS];
        for term in [General::TrialGain, General::SpentTrialGain, General::Relics] {
            general[term as usize] = prior(Term::General(term)).weight;
        }
        Self {
            rows,
            general,
            by_row: ByRow::default(),
            pairs: Vec::new(),
            lengths: ByRow::default(),
        }
    }

    pub fn carried(&self, counterparts: &Counterparts, rows: RowNumbers) -> Self {
        let carry = |pair: &Pair| {
            let [first, second] = pair.rows.map(|row| counterparts.of(row));
            Some(Pair {
                rows: [first?, second?],
                ..*pair
            })
        };
        Self {
            rows,
            general: self.general,
            by_row: counterparts.carry(&self.by_row),
            pairs: self.pairs.iter().filter_map(carry).collect(),
            lengths: counterparts.carry(&self.lengths),
        }
    }

    pub fn length_of(&self, encounter: EncounterId) -> f32 {
        self.lengths.at(self.rows.encounter(encounter))
    }

    pub fn of(&self, content: &Content, trials: &CardTrials, hero: &Hero, future: Future) -> f32 {
        let mut strength = 0.0;
        self.terms(content, trials, hero, future, &mut |term, amount| {
            strength += amount
                * match term {
                    Term::General(term) => self.general[term as usize],
                    Term::Row(row, aspect) => self.by_row.at(row)[aspect as usize],
                    Term::Pair(place) => self.pairs[place].strength,
                    Term::PairInLongFights(place) => self.pairs[place].in_long_fights,
                    Term::Encounter(_) | Term::Round(_) => 0.0,
                };
        });
        strength
    }

    fn terms(
        &self,
        content: &Content,
        trials: &CardTrials,
        hero: &Hero,
        future: Future,
        add: &mut impl FnMut(Term, f32),
    ) {
        // A card's share is given in the hands that it is in: 1 if it is in every hand.
        let hand_size = content.settings.draw.max(1) as f32;
        let size = (hero.deck.len() as f32).max(hand_size);
        let share = hand_size / size;
        let mut general = |term, amount| add(Term::General(term), amount);
        general(General::Size, libm::logf(size / 14.0));
        general(General::Relics, hero.relics.len() as f32);
        if !hero.companions.is_empty() {
            general(General::Companions, hero.companions.len() as f32);
        }
        for card in &hero.deck {
            let trial = trials.of(card.def);
            if trial.is_spent {
                general(General::SpentTrialGain, share * trial.gain);
                general(General::LongSpentGain, share * trial.gain * future.length);
                general(General::SpentCards, share);
            } else {
                general(General::TrialGain, share * trial.gain);
            }
            if content[card.def].upgraded {
                general(General::Upgrades, share);
            }
        }
        for state in hero.states.iter().filter(|state| {
            matches!(
                state.kind,
                StateKind::Counter(_) | StateKind::FurtherUpgrades | StateKind::Slots(_)
            )
        }) {
            general(
                General::Counters,
                share * libm::logf(1.0 + state.value.max(0) as f32),
            );
        }
        let counts = counts(content, self.rows, hero);
        for (row, count) in &counts {
            let is_a_card = *row < content.cards.len();
            let share = if is_a_card { share * count } else { 0.5 };
            add(Term::Row(*row, Aspect::Share), share);
            add(
                Term::Row(*row, Aspect::ShareInLongFights),
                share * future.length,
            );
            if is_a_card {
                add(Term::Row(*row, Aspect::Held), share / count);
            }
        }
        let count_of = |row| {
            counts
                .iter()
                .find(|(known, _)| *known == row)
                .map_or(0.0, |(_, count)| *count)
        };
        for (place, pair) in self.pairs.iter().enumerate() {
            let held = pair.rows.map(count_of);
            if held != [0.0; 2] {
                let hoped = pair.rows.map(future.copies);
                let amount =
                    togetherness([held[0] + hoped[0], held[1] + hoped[1]]) - togetherness(hoped);
                if amount > 0.0 {
                    add(Term::Pair(place), amount);
                    add(Term::PairInLongFights(place), amount * future.length);
                }
            }
        }
    }

    /// Fits the rows one by one, looks for pairs in what that leaves unexplained, and fits again.
    pub fn learn(content: &Content, trials: &CardTrials, bouts: &[PracticeFight]) -> Self {
        let mut strength = Self::untrained(RowNumbers::of(content));
        let outcomes = strength.score_fights(bouts);
        let residuals = strength.fit(content, trials, bouts, &outcomes);
        strength.pairs = strength.likely_pairs(content, bouts, &residuals);
        strength.fit(content, trials, bouts, &outcomes);
        strength.pairs.retain(|pair| pair.strength > 0.0);
        strength
            .pairs
            .sort_by(|a, b| b.strength.total_cmp(&a.strength));
        strength
    }

    /// Notes how long each encounter is. Returns how each bout went.
    fn score_fights(&mut self, bouts: &[PracticeFight]) -> Vec<FightScore> {
        let mut sums = vec![(0.0, 0.0, 0.0); self.rows.count];
        for bout in bouts {
            let (count, lost, turns) = &mut sums[self.rows.encounter(bout.encounter)];
            *count += 1.0;
            *lost += bout.hp_lost.abs();
            *turns += bout.turns as f32;
        }
        let count = bouts.len().max(1) as f32;
        let usual_loss = bouts.iter().map(|bout| bout.hp_lost.abs()).sum::<f32>() / count + 0.1;
        let usual_turns = bouts.iter().map(|bout| bout.turns as f32).sum::<f32>() / count;
        let healed = bouts
            .iter()
            .map(|bout| (-bout.hp_lost).max(0.0))
            .sum::<f32>()
            / count;
        let mut outcomes = Vec::new();
        for bout in bouts {
            let row = self.rows.encounter(bout.encounter);
            let (count, lost, turns) = sums[row];
            *self.lengths.entry(row) = libm::logf(turns / count / usual_turns);
            // The logarithm needs something to stand on when a fight costs nothing.
            let footing = 0.25 * (lost / count + usual_loss) + 2.0 * healed;
            let cost = (bout.hp_lost + footing).max(0.3 * footing) / (lost / count + footing);
            let stake = (lost / count / usual_loss).clamp(0.25, 4.0);
            outcomes.push(FightScore {
                strength: -libm::logf(cost),
                emphasis: libm::powf(stake, 0.35),
            });
        }
        outcomes
    }

    fn fit(
        &mut self,
        content: &Content,
        trials: &CardTrials,
        bouts: &[PracticeFight],
        outcomes: &[FightScore],
    ) -> Vec<f32> {
        let mut regression = Regression::new(
            outcomes
                .iter()
                .map(|outcome| outcome.emphasis * outcome.strength)
                .collect(),
        );
        for (sample, bout) in bouts.iter().enumerate() {
            let mut add =
                |term, amount| regression.add(sample, term, outcomes[sample].emphasis * amount);
            add(Term::Encounter(bout.encounter), 1.0);
            add(Term::Round(bout.round), 1.0);
            let future = Future::nothing_but(self.length_of(bout.encounter));
            self.terms(content, trials, &bout.hero, future, &mut add);
        }
        for (term, weight) in regression.solve(prior) {
            match term {
                Term::General(term) => self.general[term as usize] = weight,
                Term::Row(row, aspect) => self.by_row.entry(row)[aspect as usize] = weight,
                Term::Pair(place) => self.pairs[place].strength = weight,
                Term::PairInLongFights(place) => self.pairs[place].in_long_fights = weight,
                Term::Encounter(_) | Term::Round(_) => {}
            }
        }

        regression.residuals
    }

    /// The pairs whose decks most surely did better than their rows alone explain.
    fn likely_pairs(
        &self,
        content: &Content,
        bouts: &[PracticeFight],
        residuals: &[f32],
    ) -> Vec<Pair> {
        let mut places = FxHashMap::default();
        let mut evidence: Vec<([usize; 2], f32, f32)> = Vec::new();
        for (bout, residual) in bouts.iter().zip(residuals) {
            let counts = counts(content, self.rows, &bout.hero);
            // A deck of very many kinds says next to nothing about any two of them.
            let counts = &counts[counts.len().saturating_sub(40)..];
            for (at, (first, first_count)) in counts.iter().enumerate() {
                for (second, second_count) in &counts[..at] {
                    let key = (*first.min(second), *first.max(second));
                    let place = *places.entry(key).or_insert(evidence.len());
                    if place == evidence.len() {
                        evidence.push(([*second, *first], 0.0, 0.0));
                    }
                    let amount = togetherness([*first_count, *second_count]);
                    evidence[place].1 += amount * residual;
                    evidence[place].2 += amount * amount;
                }
            }
        }
        let sureness = |(_, sum, squares): &([usize; 2], f32, f32)| sum / (squares + 3.0).sqrt();
        evidence.sort_by(|a, b| sureness(b).total_cmp(&sureness(a)));
        evidence
            .iter()
            .take(PAIRS_KEPT)
            .map(|(rows, ..)| Pair {
                rows: *rows,
                strength: 0.0,
                in_long_fights: 0.0,
            })
            .collect()
    }
}

fn prior(term: Term) -> Prior {
    let (weight, firmness) = match term {
        Term::General(General::TrialGain | General::SpentTrialGain) => (1.0, 0.5),
        Term::General(General::Relics | General::Companions) => (0.1, 0.5),
        Term::General(_) => (0.0, 0.5),
        Term::Row(_, Aspect::Share) => (0.0, 4.0),
        Term::Row(_, Aspect::ShareInLongFights) => (0.0, 5.0),
        Term::Row(_, Aspect::Held) => (0.0, 30.0),
        // These were picked from thousands for doing well, so some of that was luck.
        Term::Pair(_) | Term::PairInLongFights(_) => (0.0, 20.0),
        Term::Encounter(_) | Term::Round(_) => (0.0, 0.1),
    };
    Prior { weight, firmness }
}
