//! The shop: what it stocks, and buying it.

use serde::{Deserialize, Serialize};

use super::rooms::{ActionResult, RunResolver};
use super::{ActRules, Phase, Stream};
use crate::engine::event::{Event, Ware};
use crate::engine::fight::RunTrigger;
use crate::engine::{
    Card, PotionId, Quantity, RarityTerms, Refusal, RelicId, Rng, Run, WareKind, bounded,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shop {
    pub cards: Vec<ForSale<Card>>,
    pub relic: Option<ForSale<RelicId>>,
    #[serde(default)]
    pub potions: Vec<ForSale<PotionId>>,
    pub removal: ForSale<()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForSale<T> {
    pub ware: T,
    pub price: i32,
    pub sold: bool,
}

impl<T: Copy> ForSale<T> {
    pub fn within_reach(&self, gold: i32) -> bool {
        !self.sold && self.price <= gold
    }

    fn buy(&mut self, gold: &mut i32, if_sold: &str) -> Result<Self, Refusal> {
        if self.sold {
            return Err(Refusal(if_sold.into()));
        }
        if self.price > *gold {
            return Err(Refusal(format!(
                "that costs {} gold, and {gold} is left",
                self.price
            )));
        }
        self.sold = true;
        *gold -= self.price;
        Ok(*self)
    }
}

impl RunResolver<'_> {
    pub fn stock_shop(&mut self, act: &ActRules) -> ActionResult<Shop> {
        let cards = self.stock_cards(act, act.shop.cards, &mut self.run.luck(Stream::Offers))?;
        let relic = self.stock_relic(act, &mut self.run.luck(Stream::Relic))?;
        let step = act
            .shop
            .remove_price_step
            .saturating_mul(self.run.history.removals.into());
        let removal = self.priced((), WareKind::Removal, bounded(act.shop.remove_price, step))?;
        let potions =
            self.stock_potions(act, act.shop.potions, &mut self.run.luck(Stream::Potion))?;
        Ok(Shop {
            cards,
            relic,
            potions,
            removal,
        })
    }

    fn stock_cards(
        &mut self,
        act: &ActRules,
        count: usize,
        luck: &mut Rng,
    ) -> ActionResult<Vec<ForSale<Card>>> {
        let content = &*self.rules.content;
        let drawn = content
            .shelves(act.shop.pool, |pool| &pool.cards)
            .draw_different(count, &content[self.run.act].rarities, luck);
        let priced = |(card, terms): (_, RarityTerms)| {
            let card = self.run.hero.mint(card);
            self.priced(card, WareKind::Card, terms.card_price)
        };
        drawn.into_iter().map(priced).collect()
    }

    fn stock_potions(
        &mut self,
        act: &ActRules,
        count: usize,
        luck: &mut Rng,
    ) -> ActionResult<Vec<ForSale<PotionId>>> {
        let content = &*self.rules.content;
        let drawn = content
            .shelves(act.shop.pool, |pool| &pool.potions)
            .draw_different(count, &content[self.run.act].rarities, luck);
        drawn
            .into_iter()
            .map(|(potion, terms)| self.priced(potion, WareKind::Potion, terms.potion_price))
            .collect()
    }

    fn stock_relic(
        &mut self,
        act: &ActRules,
        luck: &mut Rng,
    ) -> ActionResult<Option<ForSale<RelicId>>> {
        let drawn = self.draw_relic(act.shop.pool, luck);
        drawn
            .map(|(relic, terms)| self.priced(relic, WareKind::Relic, terms.relic_price))
            .transpose()
    }

    fn priced<T>(&mut self, ware: T, kind: WareKind, usual: i32) -> ActionResult<ForSale<T>> {
        let price = self.trigger(RunTrigger::Price(kind, usual))?;
        Ok(ForSale {
            ware,
            price,
            sold: false,
        })
    }

    /// `index` is a place in the shop, or for a removal a place in the deck.
    pub fn buy(&mut self, act: &ActRules, kind: WareKind, index: usize) -> ActionResult {
        let Run {
            phase: Phase::Shop(shop),
            hero,
            ..
        } = &mut *self.run
        else {
            return Ok(());
        };
        let missing = |what: &str| Refusal(format!("the shop has no {what}"));
        let (ware, price) = match kind {
            WareKind::Card => {
                let offer = shop
                    .cards
                    .get_mut(index)
                    .ok_or_else(|| missing(&format!("card {index}")))?;
                let bought = offer.buy(&mut hero.gold, "that card is sold")?;
                (Ware::Card(bought.ware), bought.price)
            }
            WareKind::Relic => {
                let offer = shop.relic.as_mut().ok_or_else(|| missing("relic"))?;
                let bought = offer.buy(&mut hero.gold, "the relic is sold")?;
                (Ware::Relic(bought.ware), bought.price)
            }
            WareKind::Potion => {
                let offer = shop
                    .potions
                    .get_mut(index)
                    .ok_or_else(|| missing(&format!("potion {index}")))?;
                let bought = offer.buy(&mut hero.gold, "that potion is sold")?;
                (Ware::Potion(bought.ware), bought.price)
            }
            WareKind::Removal => (
                Ware::Removal,
                shop.removal
                    .buy(&mut hero.gold, "a shop removes one card a visit")?
                    .price,
            ),
        };
        self.dialogue.emit(|| Event::Bought { ware, price });
        let bought = RunTrigger::Bought(kind, price);
        match ware {
            Ware::Card(card) => self
                .trigger(bought)
                .and_then(|_| self.trigger(RunTrigger::Gain(card)))
                .map(drop)?,
            Ware::Relic(relic) => self
                .trigger(bought)
                .and_then(|_| self.receive(0, Some(relic)))?,
            Ware::Potion(potion) => self
                .trigger(RunTrigger::GainPotion(potion))
                .and_then(|_| self.trigger(bought))
                .map(drop)?,
            Ware::Removal => {
                let card = hero.deck.remove(index);
                self.run.history.removals = self.run.history.removals.saturating_add(1);
                self.dialogue.emit(|| Event::Removed { card });
                self.trigger(bought)?;
                return self.trigger(RunTrigger::Removed(card)).map(drop);
            }
        }
        self.restock(act, kind, index)
    }

    fn restock(&mut self, act: &ActRules, kind: WareKind, index: usize) -> ActionResult {
        if self.trigger(RunTrigger::Ask(Quantity::ShopRestocks, 0))? == 0 {
            return Ok(());
        }
        let Phase::Shop(mut shop) = self.run.phase.clone() else {
            return Ok(());
        };
        let luck = &mut self.run.nth_luck(Stream::Restock, self.run.triggers);
        match kind {
            WareKind::Card => {
                shop.cards[index] = self
                    .stock_cards(act, 1, luck)?
                    .pop()
                    .unwrap_or(shop.cards[index])
            }
            WareKind::Potion => {
                shop.potions[index] = self
                    .stock_potions(act, 1, luck)?
                    .pop()
                    .unwrap_or(shop.potions[index])
            }
            WareKind::Relic => shop.relic = self.stock_relic(act, luck)?.or(shop.relic),
            WareKind::Removal => {}
        }
        self.run.phase = Phase::Shop(shop);
        Ok(())
    }
}
