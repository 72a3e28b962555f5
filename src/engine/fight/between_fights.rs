//! What happens to the player between fights. It is played as a fight with no enemies, so that
//! hooks, modifiers and formulas are the same there as anywhere.

use super::modifiers::Query;
use super::rare::DeckChange;
use super::resolver::{Dialogue, Flow, Resolver};
use super::source::EventInfo;
use super::{Fight, Hero, Opening};
use crate::engine::content::{
    Content, HookEvent, Interests, Lasts, Quantity, RelicId, Stage, WareKind,
};
use crate::engine::fight::source::Source;
use crate::engine::fight::subjects::Reader;
use crate::engine::pieces::{CARD_LIMIT, Cap, Card, FighterId, StateKind, StateOwner};
use crate::engine::{Cause, ConditionId, Effect, Onward, OptionId, PotionId, PotionUse};

/// Something in a run that hooks or modifiers may answer.
#[derive(Clone, Copy)]
pub(in crate::engine) enum RunTrigger<'c> {
    PickUp(RelicId),
    Gain(Card),
    GainPotion(PotionId),
    GainGold(i32),
    Removed(Card),
    UsePotion(usize),
    /// This holds the event's amount.
    Announce(HookEvent, i32),
    Bought(WareKind, i32),
    /// It asks what a ware of this price really costs.
    Price(WareKind, i32),
    /// It asks what modifiers make of this number.
    Ask(Quantity, i32),
    Effects(Cause, &'c [Effect]),
    TakeOption(OptionId),
}

/// What a trigger has come to.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct TriggerResult {
    /// The number that it asked about, or how much was gained.
    pub number: i32,
    pub onward: Onward,
}

impl RunTrigger<'_> {
    /// Whether anything with these interests answers it. Some triggers are always played.
    pub fn concerns(self, interests: Interests) -> bool {
        match self {
            Self::PickUp(_)
            | Self::Gain(_)
            | Self::GainPotion(_)
            | Self::UsePotion(_)
            | Self::TakeOption(_) => true,
            Self::GainGold(_) => {
                interests.hears(HookEvent::GoldGained) || interests.modifies(Quantity::GoldGained)
            }
            Self::Removed(_) => interests.hears(HookEvent::CardRemoved),
            Self::Announce(event, _) => interests.hears(event),
            Self::Bought(..) => interests.hears(HookEvent::Bought),
            Self::Price(..) => interests.modifies(Quantity::Price),
            Self::Ask(quantity, _) => interests.modifies(quantity),
            Self::Effects(_, effects) => !effects.is_empty(),
        }
    }

    /// The number that it asks about, before any modifier.
    pub fn usual(self) -> i32 {
        if let Self::Price(_, usual) | Self::Ask(_, usual) = self {
            usual
        } else {
            0
        }
    }
}

impl Fight {
    /// Plays `trigger` in `place`. Returns that fight as it ends, and what the trigger came to.
    pub(in crate::engine) fn play_trigger<'f>(
        place: &'f mut Option<Self>,
        content: &Content,
        opening: &Opening,
        trigger: RunTrigger,
        dialogue: &mut Dialogue,
    ) -> (&'f mut Self, TriggerResult) {
        let fight = Self::between_fights(place, content, opening);
        let mut result = TriggerResult::default();
        fight.resolve(content, dialogue, |resolver| {
            result.number = resolver.trigger(trigger, &mut result.onward)?.max(0);
            Ok(())
        });
        (fight, result)
    }

    pub(in crate::engine) fn between_fights<'f>(
        place: &'f mut Option<Self>,
        content: &Content,
        opening: &Opening,
    ) -> &'f mut Self {
        let fight = Self::set_up(place, content, opening);
        fight.counters.stage = Stage::BetweenFights;
        fight
    }

    /// Whether a condition holds for the player. A faulty one does not.
    pub(in crate::engine) fn holds(&self, content: &Content, when: Option<ConditionId>) -> bool {
        let source = Source::new(FighterId::PLAYER, Cause::Rules);
        Reader::new(content, self, &source)
            .holds(when)
            .unwrap_or(false)
    }

    /// Gives the hero the HP, the gold, the relics and the potions that the player has now.
    #[inline]
    pub(in crate::engine) fn update(&self, hero: &mut Hero) {
        hero.hp = self.player().hp;
        hero.max_hp = self.player().max_hp;
        hero.gold = self.counters.gold;
        if let Some(rare) = &self.rare {
            (*self.relics).clone_into(&mut hero.relics);
            rare.potions[..].clone_into(&mut hero.potions);
        }
    }

    /// Gives the hero whatever else outlasts this fight.
    pub(in crate::engine) fn hand_back(&self, content: &Content, hero: &mut Hero) {
        hero.states.clear();
        let Some(rare) = &self.rare else { return };
        hero.companions.extend(&rare.recruits);
        hero.companions.truncate(content.settings.ally_limit.into());
        for change in &rare.deck_changes {
            match *change {
                DeckChange::Gained(card) => hero.deck.push(card),
                DeckChange::Lost(lost) => hero.deck.retain(|card| card.uid != lost.uid),
            }
            hero.next_uid = self.counters.next_uid;
        }
        for state in rare.states.iter().filter(|state| state.lasts == Lasts::Run) {
            match state.owner {
                StateOwner::Card(uid) => match hero.deck.iter_mut().find(|card| card.uid == uid) {
                    Some(card) if state.kind == StateKind::Upgraded => {
                        card.def = content[card.def].upgrade.unwrap_or(card.def);
                    }
                    Some(_) => hero.states.push(*state),
                    None => {}
                },
                StateOwner::Fighter(FighterId::PLAYER) | StateOwner::Relic(_) => {
                    hero.states.push(*state)
                }
                StateOwner::Fighter(_) => {}
            }
        }
    }
}

impl Resolver<'_> {
    fn trigger(&mut self, trigger: RunTrigger, onward: &mut Onward) -> Flow<i32> {
        let about = |amount, ware| EventInfo {
            amount,
            ware,
            ..EventInfo::NONE
        };
        let ask = |of, info| Query::new(of, FighterId::PLAYER, info);
        match trigger {
            RunTrigger::PickUp(relic) => {
                self.fire_relic(HookEvent::Pickup, relic, &EventInfo::NONE)?
            }
            RunTrigger::Gain(_) if self.fight.card_count() >= CARD_LIMIT => {
                return Err(Cap::Cards.into());
            }
            RunTrigger::Gain(card) => self.gain_card(card)?,
            RunTrigger::GainPotion(potion) => return self.gain_potion(potion).map(i32::from),
            RunTrigger::GainGold(amount) => {
                return self.gain_gold(amount, &Source::new(FighterId::PLAYER, Cause::Rules));
            }
            RunTrigger::Removed(card) => {
                self.announce_card(HookEvent::CardRemoved, card, Cause::Rules)?
            }
            RunTrigger::UsePotion(slot) => self.use_potion(PotionUse { slot, aim: None })?,
            RunTrigger::Announce(event, amount) => self.announce(event, || about(amount, None))?,
            RunTrigger::Effects(cause, effects) => {
                self.run_effects(effects, &mut Source::new(FighterId::PLAYER, cause))?
            }
            RunTrigger::TakeOption(option) => {
                *onward = self.take_option(
                    option,
                    &Source::new(FighterId::PLAYER, self.content[option].cause),
                )?;
            }
            RunTrigger::Bought(ware, price) => {
                self.announce(HookEvent::Bought, || about(price, Some(ware)))?
            }
            RunTrigger::Ask(quantity, usual) => {
                return self.modify(ask(quantity, about(usual, None)));
            }
            RunTrigger::Price(ware, price) => {
                return self.modify(ask(Quantity::Price, about(price, Some(ware))));
            }
        }
        Ok(0)
    }
}
