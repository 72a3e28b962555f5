//! Choices between fights: each is tried on a copy of the run, and the player that comes out of it
//! is valued as learnt. No choice is known by its name, so a new kind of room needs nothing here.

mod card_trials;
mod outlook;
mod regression;
mod strength;

use std::sync::Arc;

pub use card_trials::CardTrials;
pub use outlook::{Outlook, Standing, Visit};
pub use strength::{Bout, DeckStrength, Future, Pair};

use super::rows::{ByRow, Counterparts, RowNumbers};
use crate::engine::{Action, Content, Ending, Hero, Phase, Rng, Rules, Run};
use crate::game::best;

/// The share of a partner's offers that a bot counts on being able to take.
const OFFERS_TAKEN: f32 = 0.6;
/// Shops have only so much to sell, so no heap of gold counts for more strength than this.
const MOST_FROM_GOLD: f32 = 0.5;

/// What lies ahead of a player who leaves a floor.
#[derive(Clone, Copy, Default)]
pub struct Ahead {
    /// How long the fights are, with those that cost most counting most.
    pub length: f32,
    /// The share of a run's card offers.
    pub offers: f32,
    /// The strength that one gold will buy.
    pub gold_worth: f32,
}

/// What a bot has learnt of runs.
#[derive(Clone)]
pub struct RunValue {
    pub trials: Arc<CardTrials>,
    pub strength: DeckStrength,
    pub outlook: Outlook,
    /// By floor.
    pub ahead: Vec<Ahead>,
    /// For each row, how often a whole run offers it.
    pub offered: ByRow<f32>,
}

impl RunValue {
    pub fn carried(&self, counterparts: &Counterparts, rules: &Rules) -> Self {
        let rows = RowNumbers::of(&rules.content);
        Self {
            trials: Arc::new(self.trials.carried(counterparts, rules)),
            strength: self.strength.carried(counterparts, rows),
            outlook: self.outlook.clone(),
            ahead: self.ahead.clone(),
            offered: counterparts.carry(&self.offered),
        }
    }

    /// A card that needs another counts for as much as the other is still likely to come.
    pub fn standing(&self, content: &Content, hero: &Hero, floor: u32) -> Standing {
        let ahead = self
            .ahead
            .get(floor as usize)
            .or(self.ahead.last())
            .copied()
            .unwrap_or_default();
        let copies = |row: usize| OFFERS_TAKEN * self.offered.at(row) * ahead.offers;
        let future = Future {
            length: ahead.length,
            copies: &copies,
        };
        let max_hp = hero.max_hp.max(1) as f32;
        Standing {
            health: hero.hp as f32 / max_hp,
            strength: self.strength.of(content, &self.trials, hero, future)
                + libm::logf(max_hp)
                + (ahead.gold_worth * hero.gold as f32).min(MOST_FROM_GOLD),
        }
    }

    /// `bonus` is strength beyond what was learnt, for a bot that is told what deck to go for.
    pub fn decide(
        &self,
        rules: &Rules,
        run: &Run,
        luck: &mut Rng,
        bonus: impl Fn(&Hero) -> f32,
    ) -> Option<Action> {
        if run.phase == Phase::Map && run.choice().is_none() {
            return self
                .best_room(&rules.content, run)
                .map(|node| Action::Choose { node });
        }
        let floor = run.floor();
        best_action(rules, run, luck, &mut |hero| {
            let mut standing = self.standing(&rules.content, hero, floor);
            standing.strength += bonus(hero);
            let next_rooms = run.next_rooms().map(|id| Some(run.map[id as usize].kind));
            let worths =
                next_rooms.map(|kind| self.outlook.worth(floor as usize + 1, kind, standing));
            worths
                .reduce(f32::max)
                .unwrap_or(standing.health + standing.strength)
        })
    }

    /// The first room of the path whose rooms are best beside what their floors usually hold.
    fn best_room(&self, content: &Content, run: &Run) -> Option<u32> {
        let first = run.next_rooms().min()?;
        if run.next_rooms().count() == 1 {
            return Some(first);
        }
        let next_floor = run.floor() as usize + 1;
        let now = self.standing(content, &run.hero, run.floor());
        let mut onward = vec![0.0; run.map.len()];
        for id in (first as usize..run.map.len()).rev() {
            let room = &run.map[id];
            let floor = room.row + 1;
            // The further off a room is, the less today's health says of the health there.
            let known = libm::powf(0.7, floor.saturating_sub(next_floor) as f32);
            let then = Standing {
                health: known * now.health + (1.0 - known) * 0.7,
                strength: now.strength + self.outlook.growth(next_floor, floor),
            };
            let advantage = self.outlook.worth(floor, Some(room.kind), then)
                - self.outlook.worth(floor, None, then);
            let beyond = room
                .next
                .iter()
                .map(|next| onward[*next as usize])
                .reduce(f32::max);
            onward[id] = advantage + 0.9 * beyond.unwrap_or(0.0);
        }
        best(run.next_rooms().map(|id| (id, onward[id as usize]))).map(|(id, _)| id)
    }
}

/// The action that leaves the hero that `worth` likes best. Of equals it is the last, which is
/// to go on without doing anything.
pub fn best_action(
    rules: &Rules,
    run: &Run,
    luck: &mut Rng,
    worth: &mut impl FnMut(&Hero) -> f32,
) -> Option<Action> {
    let actions = super::distinct_actions(rules, run);
    if let [only] = actions[..] {
        return Some(only);
    }
    let luck = luck.fork();
    let worths = actions
        .into_iter()
        .rev()
        .map(|action| (action, worth_after(rules, run, action, &luck, worth)));
    best(worths).map(|(action, _)| action)
}

/// If the action asks a question, it is worth as much as its best answer.
fn worth_after(
    rules: &Rules,
    run: &Run,
    action: Action,
    luck: &Rng,
    worth: &mut impl FnMut(&Hero) -> f32,
) -> f32 {
    let Ok(after) = run.imagine(rules, action, &mut luck.clone()) else {
        return f32::MIN;
    };
    match after.phase {
        Phase::Over(Ending::Victory) => f32::MAX,
        Phase::Over(_) => f32::MIN,
        _ if after.choice().is_some() && run.choice().is_none() => {
            let answers = super::distinct_actions(rules, &after).into_iter();
            answers
                .map(|answer| worth_after(rules, &after, answer, luck, worth))
                .fold(f32::MIN, f32::max)
        }
        _ => worth(&after.hero),
    }
}
