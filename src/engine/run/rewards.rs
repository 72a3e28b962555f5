//! What a won fight and a treasure room give.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::rooms::{ActionResult, RunResolver};
use super::{ActRules, Phase, RewardRules, RunRules, Stream};
use crate::engine::event::Event;
use crate::engine::fight::RunTrigger;
use crate::engine::{
    ActId, Card, CardId, Cause, Content, Ending, PoolDef, PoolId, PotionId, Quantity, RarityTerms,
    RelicId, Rng, RoomKind, Shelves, gain,
};

/// A reward has no more cards than this, and a fight no more card rewards.
const OFFER_LIMIT: i32 = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reward {
    /// The gold and the relic have been given already.
    pub gold: i32,
    pub relic: Option<RelicId>,
    /// It has been given too, unless it is marked as waiting for a slot.
    #[serde(default)]
    pub potion: Option<PotionId>,
    #[serde(default)]
    pub potion_waits: bool,
    pub cards: SmallVec<[Card; 4]>,
    /// How many more offers of cards follow this one.
    #[serde(default)]
    pub further_offers: u8,
    /// After a boss, the act that comes next.
    #[serde(default)]
    pub next_act: Option<ActId>,
}

impl Content {
    /// One kind of a pool's rows, or the usual ones if it has none of that kind.
    pub fn shelves<T: Copy + PartialEq>(
        &self,
        pool: PoolId,
        kind: fn(&PoolDef) -> &Shelves<T>,
    ) -> &Shelves<T> {
        Some(kind(&self[pool]))
            .filter(|shelves| !shelves.is_empty())
            .unwrap_or(kind(&self[PoolId::USUAL]))
    }
}

impl RunResolver<'_> {
    pub fn collect_winnings(&mut self, rules: &RunRules) -> ActionResult {
        let content = &*self.rules.content;
        let won = self
            .run
            .encounter
            .map_or(&[][..], |encounter| &content[encounter].reward);
        if !won.is_empty() {
            // Its questions are asked outside the fight.
            self.run.phase = Phase::Map;
            self.trigger(RunTrigger::Effects(Cause::Rules, won))?;
        }
        if let Some(visit) = self.run.history.interrupted.clone() {
            return self.turn_to(*visit);
        }
        let act = &rules[self.run.act];
        let room = self.run.room().map(|room| room.kind);
        let mut next_act = None;
        if room == Some(RoomKind::Boss) {
            next_act = self.first_open_act(self.run.act.number() as usize);
            if next_act.is_none() {
                return Err(self.end(Ending::Victory));
            }
        }
        let terms = self.reward_rules(act);
        let (relic, instead) = if room == Some(RoomKind::Elite) {
            self.find_relic(act, terms.pool)
        } else {
            (None, 0)
        };
        let mut luck = self.run.luck(Stream::Offers);
        let gold = luck.between(terms.gold.0, terms.gold.1) + instead;
        let offers = self
            .trigger(RunTrigger::Ask(Quantity::CardRewards, 1))?
            .min(OFFER_LIMIT);
        let cards = if offers > 0 {
            self.offer_cards(act, &mut luck)?
        } else {
            SmallVec::new()
        };
        let potion = self.find_potion(act, terms.pool)?;
        let potion_waits = potion.is_some() && !self.run.hero.has_room_for_a_potion();
        let further_offers = (offers - 1).max(0) as u8;
        self.run.phase = Phase::Reward(Reward {
            gold,
            relic,
            potion,
            potion_waits,
            cards,
            further_offers,
            next_act,
        });
        if let Some(potion) = potion.filter(|_| !potion_waits) {
            self.trigger(RunTrigger::GainPotion(potion))?;
        }
        self.receive(gold, relic)
    }

    fn reward_rules<'r>(&self, act: &'r ActRules) -> &'r RewardRules {
        match self.run.room().map(|room| room.kind) {
            Some(RoomKind::Elite) => &act.elite_reward,
            Some(RoomKind::Boss) => &act.boss_reward,
            _ => &act.fight_reward,
        }
    }

    fn offer_cards(&mut self, act: &ActRules, luck: &mut Rng) -> ActionResult<SmallVec<[Card; 4]>> {
        let content = &*self.rules.content;
        let count = self
            .trigger(RunTrigger::Ask(Quantity::RewardCards, act.reward_cards))?
            .min(OFFER_LIMIT);
        let mut pool = self.reward_rules(act).pool;
        if self.run.room_kind() != Some(RoomKind::Boss) {
            pool = self
                .run
                .hero
                .relics
                .iter()
                .rev()
                .find_map(|relic| content[*relic].reward_pool)
                .unwrap_or(pool);
        }
        let drawn = content.shelves(pool, |pool| &pool.cards).draw_different(
            count as usize,
            &content[self.run.act].rarities,
            luck,
        );
        let mint = |(card, _): (CardId, _)| {
            let upgrade = content[card]
                .upgrade
                .filter(|_| luck.between(1, 100) <= act.upgraded_percent);
            self.run.hero.mint(upgrade.unwrap_or(card))
        };
        Ok(drawn.into_iter().map(mint).collect())
    }

    /// Goes on from an offer of cards, once `settle` has done whatever the player took of it.
    pub fn finish_offer(
        &mut self,
        rules: &RunRules,
        settle: impl FnOnce(&mut Self) -> ActionResult,
    ) -> ActionResult {
        let Phase::Reward(mut reward) = std::mem::replace(&mut self.run.phase, Phase::Map) else {
            return Ok(());
        };
        // The fight is forgotten, so that a save from the map needs none of its rows.
        self.run.fight = None;
        settle(self)?;
        if reward.further_offers > 0 {
            let mut luck = self
                .run
                .nth_luck(Stream::Offers, reward.further_offers.into());
            reward.cards = self.offer_cards(&rules[self.run.act], &mut luck)?;
            reward.further_offers -= 1;
            self.run.phase = Phase::Reward(reward);
        } else if let Some(act) = reward.next_act {
            self.enter_act(rules, act)?;
        }
        Ok(())
    }

    /// The chance falls with each potion that is found, and rises with each fight that gives none.
    fn find_potion(&mut self, act: &ActRules, pool: PoolId) -> ActionResult<Option<PotionId>> {
        let content = &*self.rules.content;
        let potions = content.shelves(pool, |pool| &pool.potions);
        if potions.is_empty() {
            return Ok(None);
        }
        let usual = act.potion_percent
            + i32::from(self.run.history.potion_drought) * act.potion_percent_step;
        let chance = self.trigger(RunTrigger::Ask(Quantity::PotionChance, usual))?;
        let mut luck = self.run.luck(Stream::Potion);
        let is_found = luck.between(1, 100) <= chance
            && self.run.ask(self.rules, Quantity::PotionsGained, 1) > 0;
        let drought = &mut self.run.history.potion_drought;
        *drought = drought.saturating_add(if is_found { -1 } else { 1 });
        let drawn = potions.draw(&[], &content[self.run.act].rarities, &mut luck);
        Ok(drawn.filter(|_| is_found).map(|(potion, _)| potion))
    }

    /// A relic, or else the gold that stands in for one.
    fn find_relic(&self, act: &ActRules, pool: PoolId) -> (Option<RelicId>, i32) {
        match self.draw_relic(pool, &mut self.run.luck(Stream::Relic)) {
            Some((relic, _)) => (Some(relic), 0),
            None => (None, act.no_relic_gold),
        }
    }

    pub fn draw_relic(&self, pool: PoolId, luck: &mut Rng) -> Option<(RelicId, RarityTerms)> {
        let content = &*self.rules.content;
        content.shelves(pool, |pool| &pool.relics).draw(
            &self.run.hero.relics,
            &content[self.run.act].rarities,
            luck,
        )
    }

    pub fn open_treasure(&mut self, act: &ActRules) -> ActionResult {
        let (relic, gold) = self.find_relic(act, act.treasure_pool);
        self.run.phase = Phase::Treasure { relic, gold };
        self.receive(gold, relic)
    }

    pub fn receive(&mut self, gold: i32, relic: Option<RelicId>) -> ActionResult {
        let gaining = RunTrigger::GainGold(gold);
        if gold > 0 {
            self.trigger(gaining)?;
        }
        // A trigger that nothing answers is not played.
        if gold > 0 && !gaining.concerns(self.rules.content.uses.anything) {
            let amount = gain(&mut self.run.hero.gold, gold);
            self.dialogue.emit(|| Event::Gold { amount });
        }
        let Some(relic) = relic else { return Ok(()) };
        self.run.hero.relics.push(relic);
        self.dialogue.emit(|| Event::RelicGained { relic });
        self.trigger(RunTrigger::PickUp(relic)).map(drop)
    }
}
