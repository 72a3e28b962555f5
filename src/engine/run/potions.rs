//! Using, discarding and taking potions, in any phase.

use super::rooms::{ActionResult, RunResolver};
use super::{Phase, Rules, Run};
use crate::engine::action::Action;
use crate::engine::event::Event;
use crate::engine::fight::RunTrigger;
use crate::engine::{Content, Fight, PotionId, PotionUse, Quantity, Refusal, Reward, Usable};

impl Run {
    pub fn can_gain_a_potion(&self, rules: &Rules) -> bool {
        self.hero.has_room_for_a_potion() && self.ask(rules, Quantity::PotionsGained, 1) > 0
    }

    pub(super) fn potion_actions(&self, content: &Content) -> Vec<Action> {
        let held = || {
            (0..)
                .zip(&self.hero.potions)
                .filter_map(|(slot, potion)| Some((slot, (*potion)?)))
        };
        let mut actions: Vec<_> = held()
            .map(|(slot, _)| Action::DiscardPotion { slot })
            .collect();
        match self.combat() {
            Some(fight) => actions.extend(
                fight
                    .potion_uses(content)
                    .map(|using| fight.potion_action(using)),
            ),
            None => {
                let usable =
                    held().filter(|(_, potion)| content[*potion].usable == Usable::Anywhere);
                actions.extend(usable.map(|(slot, _)| Action::UsePotion { slot, target: None }));
            }
        }
        actions
    }

    fn potion_in(&self, slot: u32) -> Result<PotionId, Refusal> {
        let held = self.hero.potions.get(slot as usize).copied().flatten();
        held.ok_or_else(|| Refusal(format!("there is no potion in slot {slot}")))
    }
}

impl Fight {
    pub fn potion_action(&self, PotionUse { slot, aim }: PotionUse) -> Action {
        let target = aim
            .and_then(|who| self.enemy_index(who))
            .map(|index| index as u32);
        Action::UsePotion {
            slot: slot as u32,
            target,
        }
    }
}

impl RunResolver<'_> {
    pub fn use_potion(&mut self, slot: u32, target: Option<u32>) -> ActionResult {
        let content = &*self.rules.content;
        let potion = self.run.potion_in(slot)?;
        let refuse =
            |reason: &str| Err(Refusal(format!("{} {reason}", content[potion].label.name)).into());
        let is_in_a_fight = self.run.phase == Phase::Combat;
        match (
            content[potion].usable,
            self.run.fight.as_mut().filter(|_| is_in_a_fight),
        ) {
            (Usable::Never, _) => refuse("works by itself, and cannot be used"),
            (Usable::Fight, None) => refuse("can only be used in a fight"),
            (Usable::Anywhere, None) => {
                self.trigger(RunTrigger::UsePotion(slot as usize)).map(drop)
            }
            (_, Some(fight)) => {
                let using = fight.check_potion_use(content, slot as usize, potion, target)?;
                fight.apply_potion(content, using, self.dialogue);
                self.follow_fight()
            }
        }
    }

    pub fn discard_potion(&mut self, slot: u32) -> ActionResult {
        let potion = self.run.potion_in(slot)?;
        self.set_potion(slot as usize, None);
        self.dialogue.emit(|| Event::PotionLost { potion });
        Ok(())
    }

    pub fn set_potion(&mut self, slot: usize, potion: Option<PotionId>) {
        self.run.hero.potions[slot] = potion;
        if let Some(fight) = &mut self.run.fight {
            fight.set_potion(&self.rules.content, slot, potion);
        }
    }

    pub fn require_a_free_slot(&self) -> Result<(), Refusal> {
        match self.run.can_gain_a_potion(self.rules) {
            true => Ok(()),
            false if self.run.hero.has_room_for_a_potion() => {
                Err(Refusal("something forbids gaining potions".into()))
            }
            false => Err(Refusal("no potion slot is free".into())),
        }
    }

    pub fn take_potion(&mut self) -> ActionResult {
        let has_room = self.require_a_free_slot();
        let Phase::Reward(Reward {
            potion: Some(potion),
            potion_waits: waits @ true,
            ..
        }) = &mut self.run.phase
        else {
            return Err(Refusal("no potion is waiting to be taken".into()).into());
        };
        has_room?;
        *waits = false;
        let potion = *potion;
        self.trigger(RunTrigger::GainPotion(potion)).map(drop)
    }
}
