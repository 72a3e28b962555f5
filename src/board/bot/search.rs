//! `search`: it starts from what `greedy` would do in a phase, and tries changes to that by playing
//! the duel on for a few turns.

use super::judge::Judge;
use crate::board::action::{Action, Phase, Play};
use crate::board::duel::{Duel, PieceId};
use crate::board::squares::Square;
use crate::engine::{Rng, Silent};
use crate::game::rollouts::{Rollout, best_by_rollouts};

/// Actions of one phase, in their order. `greedy` goes on from where they stop.
type Plan = Vec<Action>;

/// The rest of the last plan, which saves searching again for each of its actions.
#[derive(Clone, Default)]
pub struct Intention {
    rest: std::vec::IntoIter<Action>,
    /// What the bot will see next, unless a trap, a roll or a person changes the course of things.
    expected: Option<Box<Duel>>,
}

impl Intention {
    pub fn next_action(&mut self, judge: &Judge, luck: &mut Rng) -> Action {
        if self.rest.as_slice().is_empty() || self.expected.as_deref() != Some(judge.duel) {
            self.rest = judge.search(luck).into_iter();
        }
        let action = self.rest.next().unwrap_or(Action::Next);
        self.expected = Some(Box::new(judge.after(&action, |_| {})));
        action
    }
}

/// How hard one kind of choice is looked at.
#[derive(Clone, Copy)]
struct Effort {
    /// How many changes are tried.
    breadth: usize,
    /// How many turns are played, this one and both sides' counted.
    plies: u32,
}

/// A purchase takes some turns to pay for itself.
const PURCHASES: Effort = Effort {
    breadth: 4,
    plies: 8,
};
/// These stop before the bot's next turn, in which `greedy` would do what had just been turned
/// down.
const ATTACKS: Effort = Effort {
    breadth: 3,
    plies: 2,
};
const DEVICES: Effort = Effort {
    breadth: 3,
    plies: 2,
};
/// These reach to the next battle of the side whose turn it is.
const BLOCKS: Effort = Effort {
    breadth: 3,
    plies: 3,
};
const MOVES: Effort = Effort {
    breadth: 2,
    plies: 3,
};

/// So little is left to chance that the one imagined duel that each stage plays anyway is enough.
const BUDGET: u32 = 0;

impl Judge<'_> {
    fn search(&self, luck: &mut Rng) -> Plan {
        match self.duel.phase {
            Phase::Setup => {
                let plan = self.search_purchases(luck);
                match plan.last() {
                    Some(Action::Next) => self.search_orders(plan, ATTACKS, luck),
                    _ => plan,
                }
            }
            Phase::Defence => self.search_orders(self.greedy_orders(), BLOCKS, luck),
            Phase::Movement => self.search_orders(self.greedy_orders(), MOVES, luck),
            Phase::Firing => self.search_devices(luck),
            _ => vec![self.greedy()],
        }
    }

    /// One purchase, or else the attacks that end the phase.
    fn search_purchases(&self, luck: &mut Rng) -> Plan {
        let usual = self.purchase();
        let mut plans = Vec::from_iter(usual.map(|action| vec![action]));
        plans.push(self.greedy_orders());
        if self.duel.attacks.is_empty() {
            let mut prospects = self.purchases();
            prospects.sort_by(|a, b| b.score.total_cmp(&a.score));
            let mut cards = Vec::new();
            if let Some(Action::Play(Play { card, .. })) = usual {
                cards.push(card);
            }
            for prospect in prospects {
                if cards.len() < PURCHASES.breadth && !cards.contains(&prospect.card) {
                    cards.push(prospect.card);
                    plans.push(vec![self.placed(prospect.action)]);
                }
            }
        }
        self.best_plan(plans, PURCHASES, luck)
    }

    fn search_devices(&self, luck: &mut Rng) -> Plan {
        let mut prospects: Vec<_> = self.all_devices().collect();
        prospects.sort_by(|a, b| b.score.total_cmp(&a.score));
        let usual = self.greedy();
        let others = prospects
            .iter()
            .take(DEVICES.breadth)
            .map(|prospect| prospect.action)
            .chain([Action::Next])
            .filter(|action| *action != usual);
        let plans = [usual].into_iter().chain(others).map(|action| vec![action]);
        self.best_plan(plans.collect(), DEVICES, luck)
    }

    /// All the attacks, blocks or moves that `greedy` would make, and the end of the phase.
    fn greedy_orders(&self) -> Plan {
        let mut duel = self.duel.clone();
        let mut plan = Plan::new();
        while duel.ending.is_none() {
            let judge = Judge {
                duel: &duel,
                ..*self
            };
            let Some(order) = judge.order() else {
                break;
            };
            duel.take(self.content, &order, &mut Silent);
            plan.push(order);
        }
        plan.push(Action::Next);
        plan
    }

    /// Changes one piece's order at a time, and keeps each change that does better.
    fn search_orders(&self, mut plan: Plan, effort: Effort, luck: &mut Rng) -> Plan {
        for (id, piece) in self.own() {
            let given = plan
                .iter()
                .position(|action| ordered_piece(action) == Some(piece.square));
            let mut without = plan.clone();
            let usual = given.map(|at| without.remove(at));
            let place = given.unwrap_or(without.len() - 1);
            let mut plans = vec![plan];
            let others = self
                .orders_for(id)
                .into_iter()
                .filter(|order| Some(*order) != usual);
            for order in others.take(effort.breadth) {
                let mut changed = without.clone();
                changed.insert(place, order);
                plans.push(changed);
            }
            if usual.is_some() {
                plans.push(without);
            }
            plan = self.best_plan(plans, effort, luck);
        }
        // One piece's new move may have taken the square that another was to go to.
        let mut duel = self.duel.clone();
        plan.retain(|action| duel.act(self.content, action, &mut Silent).is_ok());
        plan
    }

    /// What the piece can be told to do in this phase, the likeliest first.
    fn orders_for(&self, id: PieceId) -> Vec<Action> {
        let duel = self.duel;
        let piece = duel[id].square;
        let mut orders = Vec::new();
        match duel.phase {
            Phase::Setup => self.attacks(id, |target, score| {
                let target = duel[target].square;
                orders.push((Action::Attack { piece, target }, score));
            }),
            Phase::Defence => self.blocks(id, |attack, score| {
                let attacker = duel[attack.piece].square;
                orders.push((Action::Block { piece, attacker }, score));
            }),
            _ => {
                let threats = self.threats();
                let worth = self.worth.of_piece(&duel[id]);
                for to in duel.destinations(id).unwrap_or_default().iter() {
                    let score = self.square(&duel[id].stats, worth, to, &threats);
                    orders.push((Action::Move { piece, to }, score));
                }
            }
        }
        orders.sort_by(|a, b| b.1.total_cmp(&a.1));
        orders.into_iter().map(|(order, _)| order).collect()
    }

    /// The first of `plans` is the one to beat.
    fn best_plan(&self, mut plans: Vec<Plan>, effort: Effort, luck: &mut Rng) -> Plan {
        let imagine = |seed| {
            (
                self.duel.guessed_by(self.content, self.side, seed),
                seed.get(),
            )
        };
        let choice = best_by_rollouts(&plans, BUDGET, luck, imagine, |(duel, whim), plan| {
            self.roll_out(duel.clone(), *whim, plan, effort.plies)
        });
        plans.swap_remove(choice)
    }

    fn roll_out(&self, mut duel: Duel, whim: u64, plan: &[Action], plies: u32) -> Rollout {
        let mut actions = 0;
        for action in plan {
            actions += u32::from(duel.act(self.content, action, &mut Silent).is_ok());
        }
        while duel.ending.is_none() && duel.ply < self.duel.ply + plies {
            let side = duel.side_to_act();
            // `greedy` never looks at the other hand, so only a box needs hiding from it.
            let seen = duel
                .has_a_box(side.other())
                .then(|| duel.seen_by(self.content, side));
            let judge = Judge {
                duel: seen.as_ref().unwrap_or(&duel),
                side,
                whim,
                ..*self
            };
            let action = judge.greedy();
            duel.take(self.content, &action, &mut Silent);
            actions += 1;
        }
        // A lead counts for less as it grows, so that one rout does not outweigh many close games.
        let lead = self.worth.of_duel(&duel, self.side);
        Rollout {
            score: lead / (lead.abs() + self.content.rules.life as f32),
            actions,
        }
    }
}

fn ordered_piece(action: &Action) -> Option<Square> {
    match *action {
        Action::Attack { piece, .. } | Action::Block { piece, .. } | Action::Move { piece, .. } => {
            Some(piece)
        }
        _ => None,
    }
}
