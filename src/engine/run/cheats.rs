//! Cheats. Like any action, one is refused before it changes anything.

use super::rooms::{ActionResult, RunResolver};
use super::{Phase, Plan};
use crate::engine::action::Cheat;
use crate::engine::event::Event;
use crate::engine::fight::RunTrigger;
use crate::engine::outcome::Refusal;
use crate::engine::pieces::FighterId;
use crate::engine::words::grouped;

/// No cheat sets a number beyond this, either way.
const CHEAT_LIMIT: i32 = 1_000_000;

impl RunResolver<'_> {
    pub(super) fn cheat(&mut self, cheat: Cheat) -> ActionResult {
        let who = self.check(cheat)?;
        self.dialogue.emit(|| Event::Cheat(cheat));
        let content = &*self.rules.content;
        let run = &mut *self.run;
        let in_fight = run.phase == Phase::Combat;
        match (cheat, run.fight.as_mut().filter(|_| in_fight)) {
            (Cheat::Jump { node }, fight) => {
                if let Some(fight) = fight {
                    run.hp_lost += fight.counters.hp_lost;
                    run.turns += fight.counters.turn;
                }
                run.phase = Phase::Map;
                let Plan::Run(rules) = &self.rules.plan else {
                    return Ok(());
                };
                return self.enter(rules, node);
            }
            (Cheat::AddPotion(potion), _) => {
                let slot = run
                    .hero
                    .potions
                    .iter()
                    .position(Option::is_none)
                    .unwrap_or_default();
                self.set_potion(slot, Some(potion));
                self.dialogue.emit(|| Event::PotionGained { potion });
            }
            (Cheat::Event(event), _) => return self.meet(event),
            (Cheat::AddRelic(relic), _) => self.receive(0, Some(relic))?,
            (Cheat::AddCard(card), Some(fight)) => fight.conjure(content, card, self.dialogue),
            (Cheat::AddCard(card), None) => {
                let card = run.hero.mint(card);
                self.trigger(RunTrigger::Gain(card))?;
            }
            (Cheat::Hp { amount, .. }, Some(fight)) => {
                fight[who].hp = amount;
                fight[who].max_hp = fight[who].max_hp.max(amount);
            }
            (Cheat::Hp { amount, .. }, None) => {
                run.hero.hp = amount;
                run.hero.max_hp = run.hero.max_hp.max(amount);
            }
            (Cheat::Gold(amount), Some(fight)) => fight.counters.gold = amount,
            (Cheat::Gold(amount), None) => run.hero.gold = amount,
            (Cheat::Status { status, amount, .. }, Some(fight)) => {
                fight.give(content, who, status, amount - fight.stacks(who, status));
            }
            (Cheat::Energy(amount), Some(fight)) => fight.counters.energy = amount,
            (Cheat::Status { .. } | Cheat::Energy(_), None) => {}
        }
        if in_fight {
            self.follow_fight()
        } else {
            Ok(())
        }
    }

    /// Returns whom it concerns.
    fn check(&self, cheat: Cheat) -> Result<FighterId, Refusal> {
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
            Cheat::AddPotion(_) if !self.run.hero.has_room_for_a_potion() => {
                return refuse("no potion slot is free");
            }
            Cheat::Event(_) if self.run.phase != Phase::Map => {
                return refuse("an event can only be met from the map");
            }
            Cheat::AddCard(_)
            | Cheat::AddRelic(_)
            | Cheat::AddPotion(_)
            | Cheat::Event(_)
            | Cheat::Jump { .. } => {
                return Ok(FighterId::PLAYER);
            }
            Cheat::Hp { target, amount } => (target, 1, amount),
            Cheat::Status {
                target,
                status,
                amount,
            } => (
                target,
                self.rules.content[status].least.max(-CHEAT_LIMIT),
                amount,
            ),
            Cheat::Energy(amount) | Cheat::Gold(amount) => (None, 0, amount),
        };
        if !(least..=CHEAT_LIMIT).contains(&amount) {
            return refuse(&format!(
                "that must be from {} to {}",
                grouped(least.into()),
                grouped(CHEAT_LIMIT.into())
            ));
        }
        let Some(index) = target else {
            return Ok(FighterId::PLAYER);
        };
        let living = fight.and_then(|fight| {
            fight
                .enemy(index as usize)
                .filter(|who| fight[*who].is_alive())
        });
        living.ok_or_else(|| Refusal(format!("there is no living enemy {index}")))
    }
}
