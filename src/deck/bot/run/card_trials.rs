//! What one card does for a turn, found by putting it into hands from real fights.
//!
//! Whole fights tell what a card is worth only after hundreds of them. A few dozen turns, each
//! searched with the card and without, give a good first guess, also of a card that is new or has
//! just been edited.

use std::sync::{Arc, OnceLock};

use super::super::fight::{Effort, FightValue, Judge, TurnSearch};
use super::super::rows::{Counterparts, RowNumbers};
use crate::engine::{CardId, Content, Fight, Rules, Run, Seed};

/// One turn counts for no more than so many usual ones, either way.
const LARGEST_SWING: f32 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct CardTrial {
    /// What it saves beside an average card of those decks, in usual turns.
    pub gain: f32,
    /// Whether it is gone for the fight once it has been played.
    pub is_spent: bool,
}

pub struct CardTrials {
    content: Arc<Content>,
    pub value: FightValue,
    /// The games that the turns come from, kept so that they can be carried to other content.
    runs: Vec<Run>,
    /// Each with the cost of its best line.
    turns: Vec<(Fight, f32)>,
    /// What playing a turn saves on average, beside passing it.
    usual_turn: f32,
    /// A card is tried when it is first asked about, so that a large pool costs only what is met.
    results: Vec<OnceLock<CardTrial>>,
}

impl CardTrials {
    /// Each of `runs` stands at the start of a turn.
    pub fn new(content: &Arc<Content>, value: FightValue, runs: Vec<Run>) -> Self {
        let mut search = TurnSearch::default();
        let mut turns = Vec::new();
        let mut saved = 0.0;
        for (place, fight) in (0..).zip(runs.iter().filter_map(Run::combat)) {
            let world = fight.sample(content, &mut Seed::FIXED.stream(0, place));
            let mut judge = Judge::new(content, &value, &world);
            let cost = search
                .best_line(&mut judge, &world, Effort::PRACTICE.width)
                .cost;
            let passing = judge.cost_of_ending(&world, &mut world.clone());
            if !world.hand().is_empty() {
                saved += (passing - cost).min(world.player().hp as f32);
                turns.push((world, cost));
            }
        }
        Self {
            content: content.clone(),
            usual_turn: (saved / turns.len().max(1) as f32).max(0.1),
            value,
            runs,
            turns,
            results: vec![OnceLock::new(); content.cards.len()],
        }
    }

    /// The same turns under other rules, but for those that need a row that is gone.
    pub fn carried(&self, counterparts: &Counterparts, rules: &Rules) -> Self {
        let value = self
            .value
            .carried(counterparts, RowNumbers::of(&rules.content));
        let runs = self
            .runs
            .iter()
            .filter_map(|run| Run::load(rules, &run.save(&self.content)).ok());
        Self::new(&rules.content, value, runs.collect())
    }

    pub fn of(&self, card: CardId) -> CardTrial {
        *self.results[card.0 as usize].get_or_init(|| self.try_card(card))
    }

    fn try_card(&self, def: CardId) -> CardTrial {
        let content = &*self.content;
        let mut search = TurnSearch::default();
        let mut total = 0.0;
        let mut is_spent = None;
        for (place, (turn, usual_cost)) in self.turns.iter().enumerate() {
            let mut world = turn.clone();
            let slot = place % world.hand().len();
            let card = world.replace_in_hand(slot, def);
            let mut judge = Judge::new(content, &self.value, turn);
            let cost = search
                .best_line(&mut judge, &world, Effort::PRACTICE.width)
                .cost;
            total += ((usual_cost - cost) / self.usual_turn).clamp(-LARGEST_SWING, LARGEST_SWING);
            let play = world.plays_of(content, slot).next();
            if let Some(play) = play.filter(|_| is_spent.is_none()) {
                world.try_play(content, play, 0);
                if world.counters.ending.is_none() {
                    is_spent = Some(world.card_in_circulation(card.uid).is_none());
                }
            }
        }
        CardTrial {
            gain: total / self.turns.len().max(1) as f32,
            is_spent: is_spent == Some(true),
        }
    }
}
