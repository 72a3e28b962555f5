//! What acts for the player beside statuses and cards: levels, relics and potions.

use super::Fight;
use super::modifiers::Query;
use super::resolver::{Flow, Resolver};
use super::source::{EventInfo, Source};
use crate::engine::content::{
    Aim, Behaviour, Cause, Content, HookEvent, Interests, LevelId, PotionId, Quantity, RelicId,
    Usable,
};
use crate::engine::event::Event;
use crate::engine::outcome::Refusal;
use crate::engine::pieces::{FighterId, RELIC_LIMIT, StateOwner};

const PLAYER: FighterId = FighterId::PLAYER;

/// A use of a potion that has been found legal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PotionUse {
    pub slot: usize,
    pub aim: Option<FighterId>,
}

impl Fight {
    /// Visits those that share any of `interests`, in the order in which they answer an event.
    #[inline]
    pub(super) fn for_each_belonging<'c>(
        &self,
        content: &'c Content,
        interests: Interests,
        mut visit: impl FnMut(Cause, &'c Behaviour),
    ) {
        for (at, level) in (0..).zip(&content.levels) {
            if level.behaviour.interests.meet(interests) {
                visit(Cause::Level(LevelId(at)), &level.behaviour);
            }
        }
        for &id in self.relics.iter() {
            if content[id].behaviour.interests.meet(interests) {
                visit(Cause::Relic(id), &content[id].behaviour);
            }
        }
        for &id in self.potions().iter().flatten() {
            if content[id].behaviour.interests.meet(interests) {
                visit(Cause::Potion(id), &content[id].behaviour);
            }
        }
    }

    /// One for each slot.
    #[inline]
    pub fn potions(&self) -> &[Option<PotionId>] {
        &self.rare().potions
    }

    /// Every way to use a potion in this turn.
    pub fn potion_uses(&self, content: &Content) -> impl Iterator<Item = PotionUse> {
        let held = self
            .potions()
            .iter()
            .enumerate()
            .filter_map(|(slot, potion)| Some((slot, &content[(*potion)?])));
        held.filter(|(_, potion)| potion.usable != Usable::Never)
            .flat_map(move |(slot, potion)| {
                self.aims(potion.aim)
                    .map(move |aim| PotionUse { slot, aim })
            })
    }

    /// `target` is an enemy's index, as for a card.
    pub fn check_potion_use(
        &self,
        content: &Content,
        slot: usize,
        potion: PotionId,
        target: Option<u32>,
    ) -> Result<PotionUse, Refusal> {
        let def = &content[potion];
        let aim = (def.aim == Aim::Enemy)
            .then(|| self.enemy_by_index(&def.label.name, target))
            .transpose()?;
        Ok(PotionUse { slot, aim })
    }

    /// Puts `potion` in a slot or empties that, and nothing hears of it.
    pub(in crate::engine) fn set_potion(
        &mut self,
        content: &Content,
        slot: usize,
        potion: Option<PotionId>,
    ) {
        if let Some(held) = self.rare_mut().potions.get_mut(slot) {
            *held = potion;
        }
        self.count_belongings(content);
    }
}

impl Resolver<'_> {
    pub(super) fn use_potion_in_a_turn(&mut self, using: PotionUse) -> Flow {
        self.use_potion(using)?;
        self.win_if_cleared()?;
        self.end_turn_if_over()
    }

    pub(super) fn use_potion(&mut self, PotionUse { slot, aim }: PotionUse) -> Flow {
        let Some(potion) = self.fight.potions().get(slot).copied().flatten() else {
            return Ok(());
        };
        self.fight.set_potion(self.content, slot, None);
        self.emit(|| Event::PotionUsed {
            potion,
            target: aim,
        });
        let cause = Cause::Potion(potion);
        let info = EventInfo {
            amount: 1,
            other: aim,
            cause,
            ..EventInfo::NONE
        };
        for _ in 0..self.modify(Query::new(Quantity::PotionUses, PLAYER, info))? {
            self.spend_work(1)?;
            self.run_effects(
                &self.content[potion].effects,
                &mut Source {
                    aim,
                    ..Source::new(PLAYER, cause)
                },
            )?;
        }
        self.announce(HookEvent::PotionUsed, || info)
    }

    /// Returns whether it found a slot, and nothing warded it off.
    pub(super) fn gain_potion(&mut self, potion: PotionId) -> Flow<bool> {
        if !self.fight.potions().contains(&None)
            || self.modify(Query::plain(Quantity::PotionsGained, PLAYER, 1))? <= 0
        {
            return Ok(false);
        }
        let Some(slot) = self.fight.potions().iter().position(Option::is_none) else {
            return Ok(false);
        };
        self.fight.set_potion(self.content, slot, Some(potion));
        self.emit(|| Event::PotionGained { potion });
        Ok(true)
    }

    /// Returns whether it is new, since nobody has two of one relic.
    pub(super) fn gain_relic(&mut self, relic: RelicId) -> Flow<bool> {
        if self.fight.relics.contains(&relic) || self.fight.relics.len() >= RELIC_LIMIT {
            return Ok(false);
        }
        self.fight.relics.push(relic);
        self.note_new_belongings();
        self.emit(|| Event::RelicGained { relic });
        self.fire_relic(HookEvent::Pickup, relic, &EventInfo::NONE)?;
        Ok(true)
    }

    pub(super) fn lose_relic(&mut self, relic: RelicId) {
        self.fight.relics.retain(|owned| *owned != relic);
        self.fight
            .rare_mut()
            .states
            .retain(|state| state.owner != StateOwner::Relic(relic));
        self.note_new_belongings();
        self.emit(|| Event::RelicLost { relic });
    }

    fn note_new_belongings(&mut self) {
        // Only a fight with rare state is looked through for what the hero has gained and lost.
        self.fight.rare_mut();
        self.fight.count_belongings(self.content);
    }
}
