//! Playing fights: each turn is searched by the rules, and where it ends is valued as learnt.

mod features;
pub mod fingerprint;
pub mod network;
mod potions;
mod search;
mod value;

pub use search::{Line, TurnSearch, distinct_plays};
use smallvec::SmallVec;
pub use value::{FightTotals, FightValue, HealingSources, Judge};

use crate::engine::{Action, CardId, Content, Fight, Play, Rng, Rules, Run};
use crate::game::best;

/// A turn that has gone on for so many plays is ended, since it is a loop that wins nothing.
const MOST_PLAYS: u32 = 150;

/// How hard a bot thinks about one turn.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How many positions the search follows up after each play.
    pub width: usize,
    /// How many guesses at the draw pile and the dice it searches, if they matter.
    pub guesses: usize,
}

impl Effort {
    pub const PRACTICE: Self = Self {
        width: 2,
        guesses: 1,
    };
    pub const QUICK: Self = Self {
        width: 3,
        guesses: 1,
    };
    pub const THOROUGH: Self = Self {
        width: 6,
        guesses: 4,
    };
}

#[derive(Clone)]
pub struct FightPlayer {
    effort: Effort,
    pub search: TurnSearch,
    /// The rest of the line that is being played. It holds for as long as the fight does as
    /// foreseen.
    plan: Line,
}

impl FightPlayer {
    pub fn new(effort: Effort) -> Self {
        Self {
            effort,
            search: TurnSearch::default(),
            plan: Line::default(),
        }
    }

    pub fn forget_plan(&mut self) {
        self.plan.steps.clear();
    }

    /// `None` ends the turn.
    pub fn next_play(
        &mut self,
        content: &Content,
        value: &FightValue,
        fight: &Fight,
        luck: &mut Rng,
    ) -> Option<Play> {
        if fight.counters.plays >= MOST_PLAYS {
            return None;
        }
        let is_as_foreseen = self.plan.steps.first().is_some_and(|step| {
            step.from == fingerprint::of_position(fight)
                && fight
                    .plays_of(content, step.play.slot)
                    .any(|play| play == step.play)
        });
        if !is_as_foreseen {
            distinct_plays(content, fight).next()?;
            self.plan = self.plan_turn(&mut Judge::new(content, value, fight), fight, luck);
        }
        (!self.plan.steps.is_empty()).then(|| self.plan.steps.remove(0).play)
    }

    /// Plans the turn now, and returns the cards that the plan plays.
    pub fn plan_ahead(
        &mut self,
        content: &Content,
        value: &FightValue,
        fight: &Fight,
        luck: &mut Rng,
    ) -> SmallVec<[CardId; 6]> {
        self.plan = self.plan_turn(&mut Judge::new(content, value, fight), fight, luck);
        self.plan.steps.iter().map(|step| step.card).collect()
    }

    fn plan_turn(&mut self, judge: &mut Judge, fight: &Fight, luck: &mut Rng) -> Line {
        let Effort { width, guesses } = self.effort;
        let content = judge.content;
        let world = fight.sample(content, luck);
        let line = self.search.best_line(judge, &world, width);
        if !line.met_chance || guesses == 1 {
            return line;
        }
        let mut worlds = vec![world];
        let mut lines = vec![line];
        let opening = |line: &Line| line.steps.first().map(|step| step.play);
        for _ in 1..guesses {
            let world = fight.sample(content, luck);
            lines.push(self.search.best_line(judge, &world, width));
            worlds.push(world);
        }
        // Each opening that is best in some guess is tried in the others.
        let mut totals = Vec::new();
        for (at, candidate) in lines.iter().enumerate() {
            let first = opening(candidate);
            if lines[..at].iter().any(|earlier| opening(earlier) == first) {
                continue;
            }
            let mut total = 0.0;
            for (world, line) in worlds.iter().zip(&lines) {
                total += if opening(line) == first {
                    line.cost
                } else {
                    self.cost_after(judge, world, first)
                };
            }
            totals.push((at, -total));
        }
        let mut line = lines.swap_remove(best(totals).map_or(0, |(at, _)| at));
        line.steps.truncate(1);
        line
    }

    /// The cost of the best turn that opens with `first`, or with `None` of ending it now.
    fn cost_after(&mut self, judge: &mut Judge, world: &Fight, first: Option<Play>) -> f32 {
        let mut after = world.clone();
        let Some(play) = first else {
            return judge.cost_of_ending(world, &mut after);
        };
        after.try_play(judge.content, play, 0);
        self.search.best_line(judge, &after, self.effort.width).cost
    }

    /// Answers the question that a fight is waiting on, by how the turn would go on.
    pub fn answer(
        &mut self,
        rules: &Rules,
        value: &FightValue,
        run: &Run,
        luck: &mut Rng,
    ) -> Option<Action> {
        let content = &*rules.content;
        let mut judge = Judge::new(content, value, run.fight.as_ref()?);
        // There is a search for each answer, so each is narrower than that of a turn.
        let width = self.effort.width.div_ceil(3);
        let guesses: Vec<_> = (0..self.effort.guesses.min(3))
            .map(|_| luck.fork())
            .collect();
        let mut saving = |action: Action| {
            let mut total = 0.0;
            for guess in &guesses {
                let luck = &mut guess.clone();
                let world = run
                    .imagine(rules, action, luck)
                    .ok()?
                    .fight?
                    .sample(content, luck);
                total -= self.search.best_line(&mut judge, &world, width).cost;
            }
            Some((action, total))
        };
        let answers = super::distinct_actions(rules, run)
            .into_iter()
            .filter_map(&mut saving);
        best(answers).map(|(action, _)| action)
    }
}
