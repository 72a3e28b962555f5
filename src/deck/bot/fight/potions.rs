//! When to use a potion: once it saves more than it is known to save at its better moments.

use super::{FightPlayer, FightValue, Judge};
use crate::engine::{
    Content, Fight, FighterId, Plan, PotionId, PotionUse, Rng, RoomKind, Rules, Run,
};

/// A potion is tried against no more enemies than this.
const MOST_AIMS: usize = 3;
/// What a potion is worth lies so far up among the savings that it has been seen to offer.
const CHOOSINESS: f32 = 0.85;
/// The least that any potion is thought to be worth, in HP.
const LEAST_WORTH: f32 = 1.0;

/// What one use of a potion would save in this turn.
pub struct PotionTrial {
    pub potion: PotionId,
    pub using: PotionUse,
    pub saving: f32,
}

impl FightValue {
    pub fn potion_worth(&self, potion: PotionId) -> f32 {
        self.potions.at(self.rows.potion(potion)).max(LEAST_WORTH)
    }

    /// One step of expectile regression.
    pub fn learn_potion(&mut self, trial: &PotionTrial, fight: &Fight) {
        let worth = self.potions.entry(self.rows.potion(trial.potion));
        let error = trial
            .saving
            .clamp(0.0, 0.5 * fight[FighterId::PLAYER].max_hp as f32)
            - *worth;
        *worth += 0.15
            * error
            * if error > 0.0 {
                CHOOSINESS
            } else {
                1.0 - CHOOSINESS
            };
    }

    /// The use that is worth making now, if any.
    pub fn best_use(&self, rules: &Rules, run: &Run, trials: &[PotionTrial]) -> Option<PotionUse> {
        let thrift = thrift(rules, run);
        let gains = trials.iter().map(|trial| {
            (
                trial.using,
                trial.saving - thrift * self.potion_worth(trial.potion),
            )
        });
        crate::game::best(gains)
            .filter(|(_, gain)| *gain > 0.0)
            .map(|(using, _)| using)
    }
}

/// How much of its worth a potion has by being kept. There is little to keep it for in the last
/// fight, or while it blocks the last slot.
fn thrift(rules: &Rules, run: &Run) -> f32 {
    let is_at_a_boss = run.room().is_some_and(|room| room.kind == RoomKind::Boss);
    match &rules.plan {
        Plan::Fight(_) => 0.3,
        Plan::Run(_) if is_at_a_boss => 0.3,
        Plan::Run(_) if !run.hero.has_room_for_a_potion() => 0.6,
        Plan::Run(_) => 1.0,
    }
}

impl FightPlayer {
    /// The use that is worth making now, if any. Trying a potion takes a search, so it is tried
    /// only where enough is at stake: in a turn that would hurt, or as a costly fight begins.
    pub fn next_potion(
        &mut self,
        rules: &Rules,
        value: &FightValue,
        run: &Run,
        luck: &mut Rng,
    ) -> Option<PotionUse> {
        let content = &*rules.content;
        let fight = run.combat().filter(|fight| fight.counters.plays == 0)?;
        fight.potion_uses(content).next()?;
        self.plan_ahead(content, value, fight, luck);
        let hurt = 2.0 * self.plan.hp_lost as f32;
        let at_stake = if hurt >= fight.player().hp as f32 {
            f32::INFINITY
        } else if fight.counters.turn == 1 {
            hurt.max(self.plan.cost / 2.0)
        } else {
            hurt
        };
        let thrift = thrift(rules, run);
        let could_pay = |potion| thrift * value.potion_worth(potion) < at_stake;
        let trials = self.try_potions(content, value, fight, could_pay, luck);
        value.best_use(rules, run, &trials)
    }

    /// The best use of each potion that `is_wanted`. Potions are weighed only as a turn starts.
    pub fn try_potions(
        &mut self,
        content: &Content,
        value: &FightValue,
        fight: &Fight,
        is_wanted: impl Fn(PotionId) -> bool,
        luck: &mut Rng,
    ) -> Vec<PotionTrial> {
        let mut trials = Vec::<PotionTrial>::new();
        let is_wanted = |using: &PotionUse| fight.potions()[using.slot].is_some_and(&is_wanted);
        let uses: Vec<_> = fight.potion_uses(content).filter(is_wanted).collect();
        if fight.counters.plays > 0 || uses.is_empty() {
            return trials;
        }
        let world = fight.sample(content, luck);
        let mut judge = Judge::new(content, value, fight);
        let without = self.search.best_line(&mut judge, &world, 1).cost;
        for uses in uses.chunk_by(|a, b| a.slot == b.slot) {
            let Some(potion) = fight.potions()[uses[0].slot]
                .filter(|potion| trials.iter().all(|trial| trial.potion != *potion))
            else {
                continue;
            };
            let savings = uses.iter().take(MOST_AIMS).map(|using| {
                let mut after = world.clone();
                after.try_potion(content, *using);
                (
                    *using,
                    without - self.search.best_line(&mut judge, &after, 1).cost,
                )
            });
            trials.extend(
                crate::game::best(savings).map(|(using, saving)| PotionTrial {
                    potion,
                    using,
                    saving,
                }),
            );
        }
        trials
    }
}
