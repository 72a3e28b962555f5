//! Trying each action between fights on a copy of the run, and following it to the next room.

use crate::deck::bot::distinct_actions;
use crate::deck::bot::fight::{Effort, FightPlayer, FightValue};
use crate::engine::{Action, Ending, Hero, Phase, Rng, Rules, Run, Silent};
use crate::game::best;

/// An option may have outcomes, so it is tried so many times.
const TRIES_OF_AN_OPTION: usize = 4;
/// No action is followed through more questions and pages than this.
const DEEPEST: u32 = 3;
/// Nor are more copies of the run looked at for one try of it.
const MOST_COPIES: u32 = 150;
/// Of two ways to the same end the shorter is better, so that no bot circles through an event.
const COST_OF_A_STEP: f32 = 1e-5;
/// What the end of the run is worth beside any standing in it.
const DECISIVE: f32 = 1e4;
/// An imagined fight is given up after so many actions.
const LONGEST_FIGHT: usize = 300;

pub struct Foresight<'a> {
    pub rules: &'a Rules,
    pub fights: &'a FightValue,
    pub worth: &'a mut dyn FnMut(&Hero) -> f32,
}

impl Foresight<'_> {
    /// The action that leaves the best hero. Of equals it is the last, which is to go on without
    /// doing anything.
    pub fn best_action(&mut self, run: &Run, luck: &mut Rng) -> Option<Action> {
        let actions = distinct_actions(self.rules, run);
        if let [only] = actions[..] {
            return Some(only);
        }
        let luck = luck.fork();
        let worths = actions
            .into_iter()
            .rev()
            .map(|action| (action, self.expected_worth(run, action, &luck)));
        best(worths).map(|(action, _)| action)
    }

    /// On the map, a potion that is better used than kept.
    pub fn potion_worth_using(&mut self, run: &Run, luck: &mut Rng) -> Option<Action> {
        run.hero.potions.iter().flatten().next()?;
        let luck = luck.fork();
        let mut uses = run
            .legal_actions(self.rules)
            .into_iter()
            .filter(|action| matches!(action, Action::UsePotion { .. }));
        uses.find(|action| self.expected_worth(run, *action, &luck) > (self.worth)(&run.hero))
    }

    fn expected_worth(&mut self, run: &Run, action: Action, luck: &Rng) -> f32 {
        let is_in_a_menu = run.choice().is_some_and(|choice| choice.page.is_some());
        let tries = if is_in_a_menu || matches!(action, Action::Option { .. }) {
            TRIES_OF_AN_OPTION
        } else {
            1
        };
        let mut luck = luck.clone();
        let worths = (0..tries)
            .map(|_| self.worth_after(run, action, &luck.fork(), 0, &mut { MOST_COPIES }));
        worths.sum::<f32>() / tries as f32
    }

    /// If the action leads to a question or a page, it is worth as much as the best answer.
    fn worth_after(
        &mut self,
        run: &Run,
        action: Action,
        luck: &Rng,
        depth: u32,
        copies_left: &mut u32,
    ) -> f32 {
        let mut luck = luck.clone();
        let Ok(mut after) = run.imagine(self.rules, action, &mut luck) else {
            return -DECISIVE;
        };
        *copies_left = copies_left.saturating_sub(1);
        self.fight_out(&mut after, &mut luck);
        match after.phase {
            Phase::Over(Ending::Victory) => DECISIVE,
            Phase::Over(_) | Phase::Combat => -DECISIVE,
            _ if after.choice().is_none() && !matches!(after.phase, Phase::Event(_)) => {
                (self.worth)(&after.hero)
            }
            _ if depth >= DEEPEST || *copies_left == 0 => {
                (self.worth)(&after.hero) - COST_OF_A_STEP
            }
            _ => {
                let answers = distinct_actions(self.rules, &after).into_iter().rev();
                let worths = answers
                    .map(|answer| self.worth_after(&after, answer, &luck, depth + 1, copies_left));
                worths.fold(-DECISIVE, f32::max) - COST_OF_A_STEP
            }
        }
    }

    /// Plays any fight that an option has started.
    fn fight_out(&self, run: &mut Run, luck: &mut Rng) {
        let content = &self.rules.content;
        let mut player = FightPlayer::new(Effort::PRACTICE);
        for _ in 0..LONGEST_FIGHT {
            let Some(fight) = run.combat() else { return };
            let action = match run.choice() {
                Some(_) => player.answer(self.rules, self.fights, run, luck),
                None => Some(fight.action(player.next_play(content, self.fights, fight, luck))),
            };
            if action.is_none_or(|action| run.apply(self.rules, action, &mut Silent).is_err()) {
                return;
            }
        }
    }
}
