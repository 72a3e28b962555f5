//! What the player may do in each phase. Every refusal comes before the first change.

use super::rooms::{ActionResult, RunResolver};
use super::{ForSale, Phase, Plan, Rules, Run};
use crate::engine::action::Action;
use crate::engine::content::WareKind;
use crate::engine::event::{Event, Ware};
use crate::engine::fight::{Fight, Play, RunTrigger};
use crate::engine::outcome::Refusal;

impl Fight {
    /// The action that makes a play, or with `None` ends the turn.
    pub fn action(&self, play: Option<Play>) -> Action {
        let Some(Play { slot, aim }) = play else {
            return Action::EndTurn;
        };
        let target = aim
            .and_then(|who| self.enemy_index(who))
            .map(|index| index as u32);
        Action::Play {
            uid: self.hand()[slot].uid,
            target,
        }
    }
}

impl Run {
    /// Every action that would be accepted, cheats aside. There is none once the game is over, and
    /// only then.
    pub fn legal_actions(&self, rules: &Rules) -> Vec<Action> {
        let content = &rules.content;
        let hero = &self.hero;
        let mut legal = Vec::new();
        if let Some(choice) = self.choice() {
            legal.extend(choice.candidates.iter().map(|candidate| Action::Select {
                answer: Some(candidate.number()),
            }));
            legal.extend(choice.optional.then_some(Action::Select { answer: None }));
            return legal;
        }
        match &self.phase {
            Phase::Map => legal.extend(self.next_rooms().map(|node| Action::Choose { node })),
            Phase::Combat => {
                if let Some(fight) = &self.fight {
                    legal.extend(
                        fight
                            .legal_plays(content)
                            .map(|play| fight.action(Some(play))),
                    );
                    legal.push(Action::EndTurn);
                }
            }
            Phase::Reward(reward) => {
                legal.extend(
                    (0..reward.cards.len() as u32).map(|index| Action::Pick { index: Some(index) }),
                );
                legal.push(Action::Pick { index: None });
            }
            Phase::Rest => {
                let upgradable = hero
                    .deck
                    .iter()
                    .filter(|card| content[card.def].upgrade.is_some());
                legal.extend(upgradable.map(|card| Action::Upgrade { uid: card.uid }));
                legal.push(Action::Rest);
            }
            Phase::Shop(shop) => {
                let affordable = (0..)
                    .zip(&shop.cards)
                    .filter(|(_, card)| card.within_reach(hero.gold));
                legal.extend(affordable.map(|(index, _)| Action::BuyCard { index }));
                if shop
                    .relic
                    .is_some_and(|relic| relic.within_reach(hero.gold))
                {
                    legal.push(Action::BuyRelic);
                }
                if shop.removal.within_reach(hero.gold) {
                    legal.extend(
                        hero.deck
                            .iter()
                            .map(|card| Action::Remove { uid: card.uid }),
                    );
                }
                legal.push(Action::Leave);
            }
            Phase::Treasure { .. } => legal.push(Action::Leave),
            Phase::Over(_) => {}
        }
        legal
    }
}

impl RunResolver<'_> {
    pub fn act(&mut self, action: Action) -> ActionResult {
        let content = &self.rules.content;
        let refuse = |reason: String| Err(Refusal(reason).into());
        let Run {
            phase, hero, fight, ..
        } = &mut *self.run;
        let place_in_deck = |uid: u32| {
            let at = hero.deck.iter().position(|card| card.uid == uid);
            at.ok_or_else(|| Refusal(format!("no card with uid {uid} is in the deck")))
        };
        match (action, &mut *phase, &self.rules.plan) {
            (_, Phase::Over(_), _) => return refuse("the game is over".into()),
            (Action::Select { .. }, ..) => return refuse("there is no choice to make".into()),
            (Action::Cheat(cheat), ..) => self.cheat(cheat)?,
            (Action::Play { uid, target }, Phase::Combat, _) if let Some(fight) = fight => {
                let play = fight.check_play(content, uid, target)?;
                fight.apply(content, Some(play), self.dialogue);
                self.follow_fight()?;
            }
            (Action::EndTurn, Phase::Combat, _) if let Some(fight) = fight => {
                fight.apply(content, None, self.dialogue);
                self.follow_fight()?;
            }
            (Action::Choose { node }, Phase::Map, Plan::Run(rules)) => {
                if !self.run.can_enter(node) {
                    return refuse(format!("room {node} cannot be reached from here"));
                }
                self.enter(rules, node)?;
            }
            // The fight is forgotten, so that a save from the map needs none of its rows.
            (Action::Pick { index: None }, Phase::Reward(_), _) => {
                *phase = Phase::Map;
                *fight = None;
            }
            (Action::Pick { index: Some(index) }, Phase::Reward(reward), _) => {
                let Some(&card) = reward.cards.get(index as usize) else {
                    return refuse(format!("the reward has no card {index}"));
                };
                *phase = Phase::Map;
                *fight = None;
                self.trigger(RunTrigger::Gain(card))?;
            }
            (Action::Rest, Phase::Rest, Plan::Run(rules)) => {
                *phase = Phase::Map;
                self.rest(rules)?;
            }
            (Action::Upgrade { uid }, Phase::Rest, _) => {
                let at = place_in_deck(uid)?;
                let def = &content[hero.deck[at].def];
                let Some(upgrade) = def.upgrade else {
                    return refuse(format!("{} cannot be upgraded", def.label.name));
                };
                hero.deck[at].def = upgrade;
                *phase = Phase::Map;
                self.dialogue.emit(|| Event::Upgraded {
                    card: hero.deck[at],
                });
            }
            (Action::BuyCard { index }, Phase::Shop(shop), _) => {
                let Some(offer) = shop.cards.get_mut(index as usize) else {
                    return refuse(format!("the shop has no card {index}"));
                };
                let ForSale {
                    ware: card, price, ..
                } = buy(offer, &mut hero.gold, "that card is sold")?;
                self.dialogue.emit(|| Event::Bought {
                    ware: Ware::Card(card),
                    price,
                });
                self.trigger(RunTrigger::Bought(WareKind::Card, price))?;
                self.trigger(RunTrigger::Gain(card))?;
            }
            (Action::BuyRelic, Phase::Shop(shop), _) => {
                let Some(offer) = &mut shop.relic else {
                    return refuse("the shop has no relic".into());
                };
                let ForSale {
                    ware: relic, price, ..
                } = buy(offer, &mut hero.gold, "the relic is sold")?;
                self.dialogue.emit(|| Event::Bought {
                    ware: Ware::Relic(relic),
                    price,
                });
                self.trigger(RunTrigger::Bought(WareKind::Relic, price))?;
                self.receive(0, Some(relic))?;
            }
            (Action::Remove { uid }, Phase::Shop(shop), _) => {
                let at = place_in_deck(uid)?;
                let price = buy(
                    &mut shop.removal,
                    &mut hero.gold,
                    "a shop removes one card a visit",
                )?
                .price;
                let card = hero.deck.remove(at);
                self.dialogue.emit(|| Event::Bought {
                    ware: Ware::Removal,
                    price,
                });
                self.dialogue.emit(|| Event::Removed { card });
                self.trigger(RunTrigger::Bought(WareKind::Removal, price))?;
            }
            (Action::Leave, Phase::Shop(_) | Phase::Treasure { .. }, _) => *phase = Phase::Map,
            (_, phase, _) => {
                return refuse(format!("that cannot be done in the {} phase", phase.name()));
            }
        }
        Ok(())
    }
}

fn buy<T: Copy>(
    offer: &mut ForSale<T>,
    gold: &mut i32,
    if_sold: &str,
) -> Result<ForSale<T>, Refusal> {
    if offer.sold {
        return Err(Refusal(if_sold.into()));
    }
    if offer.price > *gold {
        return Err(Refusal(format!(
            "that costs {} gold, and {gold} is left",
            offer.price
        )));
    }
    offer.sold = true;
    *gold -= offer.price;
    Ok(*offer)
}
