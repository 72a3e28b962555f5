//! `search`: each legal action is tried by fighting the battle on with imagined dice.

use super::judge::Judge;
use super::laying::action_of;
use crate::engine::{Outcome, Rng, Silent};
use crate::game::Side;
use crate::game::rollouts::{Rollout, best_by_rollouts};
use crate::line::action::Action;
use crate::line::battle::{Battle, Step};
use crate::line::content::Content;

/// How many actions all the rollouts of one decision may take.
const BUDGET: u32 = 12_000;
/// How many rounds a rollout lasts, with the present one. Later ones add more luck than insight.
const ROUNDS: u32 = 3;
/// With more cards than this still to be laid, `greedy`'s way of laying is too slow for a rollout.
const MOST_CARDS_LAID_WITH_CARE: usize = 10;
/// What a win adds to the score, in which all of a side's HP count for 1.
const VICTORY: f32 = 0.3;

/// `usual` is what `greedy` would do.
pub fn search(content: &Content, battle: &Battle, usual: Action, luck: &mut Rng) -> Action {
    let mut candidates = battle.actions(content);
    candidates.retain(|action| *action != usual);
    candidates.insert(0, usual);
    let choice = best_by_rollouts(
        &candidates,
        BUDGET,
        luck,
        |seed| battle.with_other_dice(seed),
        |imagined, action| roll_out(content, imagined, action),
    );
    candidates.swap_remove(choice)
}

fn roll_out(content: &Content, start: &Battle, first: &Action) -> Rollout {
    let mut battle = start.clone();
    battle.take(content, first, &mut Silent);
    let mut actions = 1;
    while battle.result().is_none() && battle.round < start.round + ROUNDS {
        // The cards are sized up once a round, which saves much of a rollout's time.
        let judge = Judge::new(content, &battle);
        let round = battle.round;
        while battle.round == round {
            let action = match battle.step {
                // A lay is only as good as the answers to it, so this round's row is laid with
                // care.
                Step::Laying(..) if round == start.round && has_few_to_lay(&battle) => {
                    judge.best_lay(&battle, |_| true).map(action_of)
                }
                Step::Laying(side, lead) => Some(action_of(judge.sturdiest(&battle, side, lead))),
                _ => judge.best_action(&battle),
            };
            let Some(action) = action else {
                break;
            };
            battle.take(content, &action, &mut Silent);
            actions += 1;
        }
    }
    let score = score_for_the_party(content, &battle);
    Rollout {
        score: match start.side_to_act() {
            Side::First => score,
            Side::Second => -score,
        },
        actions,
    }
}

fn has_few_to_lay(battle: &Battle) -> bool {
    let [party, foes] = Side::BOTH.map(|side| battle.hand(side).count());
    party + foes <= MOST_CARDS_LAID_WITH_CARE
}

/// The margin counts beside the outcome, because it tells two actions apart in far fewer rollouts.
fn score_for_the_party(content: &Content, battle: &Battle) -> f32 {
    let [party, foes] = Side::BOTH.map(|side| share_of_hp_left(content, battle, side));
    match battle.result().map(|result| result.outcome) {
        Some(Outcome::Win) => VICTORY + party,
        Some(Outcome::Loss) => -VICTORY - foes,
        _ => party - foes,
    }
}

fn share_of_hp_left(content: &Content, battle: &Battle, side: Side) -> f32 {
    let mut left = 0.0;
    let mut whole = 0.0;
    for card in battle.cards().filter(|card| battle[*card].side == side) {
        let health = battle.health(content, card);
        left += health.hp as f32;
        whole += health.max_hp as f32;
    }
    left / whole.max(1.0)
}
