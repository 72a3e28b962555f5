//! Choices between fights: each is tried on a copy of the run, and the player that comes out of it
//! is valued as learnt. No choice is known by its name, so a new kind of room needs nothing here.

mod card_trials;
mod foresight;
mod outlook;
mod regression;
mod strength;

use std::sync::Arc;

pub use card_trials::CardTrials;
pub use foresight::Foresight;
pub use outlook::{HealthAndStrength, Outlook, Visit};
pub use strength::{DeckStrength, Future, Pair, PracticeFight};

use super::rows::{ByRow, Counterparts, RowNumbers};
use crate::engine::{Action, Content, Hero, Phase, Rng, Rules, Run};
use crate::game::best;

/// The share of a partner's offers that a bot counts on being able to take.
const OFFERS_TAKEN: f32 = 0.6;
/// Shops have only so much to sell, so no heap of gold counts for more strength than this.
const MOST_FROM_GOLD: f32 = 0.5;

/// The share of a potion's worth that a bot counts on getting out of it.
const POTIONS_USED_WELL: f32 = 0.8;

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
    pub fn standing(&self, content: &Content, hero: &Hero, floor: u32) -> HealthAndStrength {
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
        let potions: f32 = hero
            .potions
            .iter()
            .flatten()
            .map(|potion| self.trials.value.potion_worth(*potion))
            .sum();
        HealthAndStrength {
            health: (hero.hp as f32 + POTIONS_USED_WELL * potions) / max_hp,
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
        let floor = run.floor();
        let mut worth = |hero: &Hero| {
            let mut standing = self.standing(&rules.content, hero, floor);
            standing.strength += bonus(hero);
            let worth = |kind| self.outlook.worth(floor as usize + 1, kind, standing);
            let next_rooms = run.next_rooms().map(|id| Some(run.map[id as usize].kind));
            next_rooms
                .map(worth)
                .reduce(f32::max)
                .unwrap_or_else(|| worth(None))
        };
        let mut foresight = Foresight {
            rules,
            fights: &self.trials.value,
            worth: &mut worth,
        };
        if run.phase != Phase::Map || run.choice().is_some() {
            return foresight.best_action(run, luck);
        }
        let room = || {
            self.best_room(rules, run)
                .map(|node| Action::Choose { node })
        };
        foresight.potion_worth_using(run, luck).or_else(room)
    }

    /// The first room of the path whose rooms are best beside what their floors usually hold.
    fn best_room(&self, rules: &Rules, run: &Run) -> Option<u32> {
        let content = &rules.content;
        let open = run.open_rooms(rules);
        let first = *open.iter().min()?;
        if open.len() == 1 {
            return Some(first);
        }
        let next_floor = run.floor() as usize + 1;
        let now = self.standing(content, &run.hero, run.floor());
        let mut onward = vec![0.0; run.map.len()];
        for id in (first as usize..run.map.len()).rev() {
            let room = &run.map[id];
            let floor = run.floors_before as usize + room.row + 1;
            // The further off a room is, the less today's health says of the health there.
            let known = libm::powf(0.7, floor.saturating_sub(next_floor) as f32);
            let then = HealthAndStrength {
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
        best(open.into_iter().map(|id| (id, onward[id as usize]))).map(|(id, _)| id)
    }
}
