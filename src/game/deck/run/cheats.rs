//! Cheats. Like any action, one is refused before it changes anything.

use super::Phase;
use super::rooms::{Going, Journey};
use crate::game::deck::action::Cheat;
use crate::game::deck::event::Event;
use crate::game::deck::fight::{Errand, Who};
use crate::game::deck::plan::Plan;
use crate::game::{Refusal, Sink};
use crate::table::QUANTITY_LIMIT;
use crate::table::words::grouped;

impl<S: Sink<Event>> Journey<'_, S> {
    pub(super) fn cheat(&mut self, cheat: Cheat) -> Going {
        let who = self.check(cheat)?;
        self.events.emit(|| Event::Cheat(cheat));
        let (content, in_fight) = (&*self.game.content, self.run.combat().is_some());
        match (cheat, self.run.fight.as_mut().filter(|_| in_fight), &self.game.plan) {
            (Cheat::Jump { node }, fight, Plan::Run(rules)) => {
                let (hp_lost, turns) =
                    fight.map_or((0, 0), |fight| (fight.counters.hp_lost, fight.counters.turn));
                (self.run.hp_lost, self.run.turns) = (self.run.hp_lost + hp_lost, self.run.turns + turns);
                self.run.phase = Phase::Map;
                return self.enter(rules, node);
            }
            (Cheat::AddCard(card), Some(fight), _) => fight.conjure(content, card, self.events),
            (Cheat::Hp { amount, .. }, Some(fight), _) => {
                (fight[who].hp, fight[who].max_hp) = (amount, fight[who].max_hp.max(amount));
            }
            (Cheat::Status { status, amount, .. }, Some(fight), _) => {
                fight.give(content, who, status, amount - fight.stacks(who, status));
            }
            (Cheat::Energy(amount), Some(fight), _) => fight.counters.energy = amount,
            (Cheat::Gold(amount), Some(fight), _) => fight.counters.gold = amount,
            (Cheat::AddCard(card), None, _) => {
                let card = self.run.hero.mint(card);
                self.errand(Errand::Gain(card))?;
            }
            (Cheat::AddRelic(relic), ..) => self.receive(0, Some(relic))?,
            (Cheat::Hp { amount, .. }, None, _) => {
                (self.run.hero.hp, self.run.hero.max_hp) = (amount, self.run.hero.max_hp.max(amount))
            }
            (Cheat::Gold(amount), None, _) => self.run.hero.gold = amount,
            (Cheat::Status { .. } | Cheat::Energy(_) | Cheat::Jump { .. }, ..) => {
                unreachable!("`check` refuses these")
            }
        }
        if in_fight { self.follow_fight() } else { Ok(()) }
    }

    /// Returns whom it concerns.
    fn check(&self, cheat: Cheat) -> Result<Who, Refusal> {
        let refuse = |reason: &str| Err(Refusal(reason.into()));
        let fight = self.run.combat();
        let (target, least, amount) = match cheat {
            Cheat::Status { .. } | Cheat::Energy(_) if fight.is_none() => {
                return refuse("that can only be set in a fight");
            }
            Cheat::AddRelic(_) if fight.is_some() => {
                return refuse("a relic can only be added between fights");
            }
            Cheat::Jump { node } if node as usize >= self.run.map.len() => {
                return refuse(&format!("there is no room {node}"));
            }
            Cheat::AddCard(_) | Cheat::AddRelic(_) | Cheat::Jump { .. } => return Ok(Who::PLAYER),
            Cheat::Hp { target, amount } => (target, 1, amount),
            Cheat::Status { target, status, amount } => {
                (target, self.game.content[status].least.max(-QUANTITY_LIMIT), amount)
            }
            Cheat::Energy(amount) | Cheat::Gold(amount) => (None, 0, amount),
        };
        if !(least..=QUANTITY_LIMIT).contains(&amount) {
            return refuse(&format!(
                "that must be from {} to {}",
                grouped(least.into()),
                grouped(QUANTITY_LIMIT.into())
            ));
        }
        match target.map(|index| index as usize) {
            None => Ok(Who::PLAYER),
            Some(index)
                if fight.is_some_and(|fight| fight.enemy(index).is_some_and(|who| fight[who].is_alive())) =>
            {
                Ok(Who::enemy(index))
            }
            Some(index) => refuse(&format!("there is no living enemy {index}")),
        }
    }
}
