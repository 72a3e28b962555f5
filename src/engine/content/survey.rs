//! What is worked out from the rows once they are all there, so that a fight can skip the rest.

use super::{
    Amount, Behaviour, Content, Hook, HookEvent, How, Interests, Scope, StatusDef, StatusId,
    Steady, Subject, Usual,
};
use crate::engine::NUMBER_LIMIT;

/// What the content has anywhere, so that a fight can skip what it has not.
#[derive(Clone, Default)]
pub struct Uses {
    pub anything: Interests,
    pub of_cards: Interests,
    /// Those of relics, potions and levels.
    pub of_belongings: Interests,
    /// The hooks of cards that hear of other things than themselves while they are in the hand.
    pub from_hand: Interests,
    /// The hooks of cards that do so wherever they are.
    pub from_anywhere: Interests,
    /// The events that some formula counts.
    pub tallies: Interests,
    pub modifiers_with_effects: Interests,
    pub choices: bool,
    pub last_cards: bool,
    pub innate: bool,
    /// Whether more than its cost decides if some card can be played.
    pub conditional_cards: bool,
    /// Whether any card is ethereal or is always retained.
    pub lingering: bool,
    /// Whether anything looks at the card played before, or at the cards that the run owns.
    pub card_history: bool,
    pub refills: bool,
}

/// With more hooks than this that hear of gained statuses, every gain is taken to be heard.
const MOST_HOOKS_WEIGHED: usize = 32;

impl Content {
    pub fn survey(&mut self) {
        self.uses = self.all_uses();
        let gain_hooks = self.hooks_on_gains();
        let surveyed = self.known_statuses().map(|(id, status)| {
            let is_heard = |enemies_act| {
                let answers = |hook: &&Hook| self.may_answer(hook, id, enemies_act);
                gain_hooks
                    .as_ref()
                    .is_none_or(|hooks| hooks.iter().any(answers))
            };
            let heard = [false, true].map(is_heard);
            (
                id,
                self.steady_modifier(status),
                self.usual_decay(status),
                heard,
            )
        });
        for (id, steady, usual_decay, gain_is_heard) in surveyed.collect::<Vec<_>>() {
            let status = &mut self.statuses[usize::from(id.0)];
            status.steady = steady;
            status.gain_is_heard = gain_is_heard;
            if let Some(decay) = &mut status.decay {
                decay.usual = usual_decay;
            }
        }
    }

    fn behaviours(&self) -> impl Iterator<Item = &Behaviour> {
        (self.cards.iter().map(|card| &card.behaviour))
            .chain(self.enemies.iter().map(|enemy| &enemy.behaviour))
            .chain(self.statuses.iter().map(|status| &status.behaviour))
            .chain(self.behaviours_of_belongings())
    }

    fn behaviours_of_belongings(&self) -> impl Iterator<Item = &Behaviour> {
        (self.relics.iter().map(|relic| &relic.behaviour))
            .chain(self.potions.iter().map(|potion| &potion.behaviour))
            .chain(self.levels.iter().map(|level| &level.behaviour))
    }

    /// Those that were noted while compiling, and those that follow from the rows.
    fn all_uses(&self) -> Uses {
        let mut uses = self.uses.clone();
        uses.anything |= uses.tallies;
        uses.refills = self.resources.iter().any(|resource| resource.refill != 0);
        for behaviour in self.behaviours() {
            uses.anything |= behaviour.interests;
            for modifier in &behaviour.modifiers {
                if !modifier.effects.is_empty() {
                    uses.modifiers_with_effects |= modifier.of.into();
                }
            }
        }
        for behaviour in self.behaviours_of_belongings() {
            uses.of_belongings |= behaviour.interests;
        }
        for card in &self.cards {
            uses.of_cards |= card.behaviour.interests;
            uses.innate |= card.innate;
            uses.conditional_cards |= card.plain_cost.is_none();
            uses.lingering |= card.ethereal || card.retain;
            for hook in &card.behaviour.hooks {
                match hook.scope {
                    Some(Scope::Hand) => uses.from_hand |= hook.on.into(),
                    Some(Scope::Anywhere) => uses.from_anywhere |= hook.on.into(),
                    None => {}
                }
            }
        }
        uses
    }

    /// `None` if hooks are not all that hears of gained statuses, or there are too many to weigh.
    fn hooks_on_gains(&self) -> Option<Vec<&Hook>> {
        const GAIN: HookEvent = HookEvent::StatusGained;
        let decays = |status: &StatusDef| status.decay.is_some_and(|decay| decay.on == GAIN);
        let all = self.behaviours().flat_map(|behaviour| &behaviour.hooks);
        let hooks: Vec<_> = all.filter(|hook| hook.on == GAIN).collect();
        let is_all = !self.uses.tallies.hears(GAIN) && !self.statuses.iter().any(decays);
        (is_all && hooks.len() <= MOST_HOOKS_WEIGHED).then_some(hooks)
    }

    fn may_answer(&self, hook: &Hook, gained: StatusId, enemies_act: bool) -> bool {
        let known = |subject: &Subject| match subject.def().name {
            "event.status" => Some((subject.status == gained).into()),
            "fight.enemies_act" => Some(enemies_act.into()),
            _ => None,
        };
        (hook.when)
            .is_none_or(|when| self[when].parsed.compile_knowing(&known).constant() != Some(0))
    }

    fn usual_decay(&self, status: &StatusDef) -> Usual {
        let Some(decay) = status.decay.filter(|_| status.is_plain) else {
            return Usual::NONE;
        };
        let by = match decay.by {
            Amount::Fixed(by) => by.abs(),
            Amount::Stacks => NUMBER_LIMIT,
            Amount::Formula(_) => return Usual::NONE,
        };
        let holds = (decay.when).map_or(Usual::always(1), |when| self[when].calculation.usual);
        holds.map(|holds| holds * by)
    }

    fn steady_modifier(&self, status: &StatusDef) -> Steady {
        let [modifier] = &status.behaviour.modifiers[..] else {
            return Steady::Not;
        };
        let usual = match modifier.amount {
            _ if modifier.when.is_some() || !modifier.effects.is_empty() => return Steady::Not,
            Amount::Stacks if modifier.how == How::Add => return Steady::AddsStacks,
            Amount::Stacks => return Steady::Not,
            Amount::Fixed(amount) => Usual::always(amount),
            Amount::Formula(id) => self[id].calculation.usual,
        };
        match modifier.how {
            How::Percent => Steady::Percent(usual),
            _ => Steady::Not,
        }
    }
}
