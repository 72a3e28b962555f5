//! What the player may do in each phase. Every refusal comes before the first change.

use super::rooms::{ActionResult, RunResolver};
use super::{Phase, Plan, Rules, Run};
use crate::engine::action::Action;
use crate::engine::content::WareKind;
use crate::engine::event::Event;
use crate::engine::fight::{Fight, Play, RunTrigger};
use crate::engine::outcome::Refusal;
use crate::engine::{Quantity, RunRules, Shop, UsualRest};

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
        if self.result().is_some() {
            return legal;
        }
        legal.extend(self.potion_actions(content));
        let affordable = (0..)
            .zip(self.options(rules))
            .filter(|(_, open)| open.is_affordable);
        let options: Vec<_> = affordable
            .map(|(index, _)| Action::Option { index })
            .collect();
        legal.extend(&options);
        match &self.phase {
            Phase::Map => legal.extend(
                self.open_rooms(rules)
                    .into_iter()
                    .map(|node| Action::Choose { node }),
            ),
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
                    (reward.potion_waits && self.can_gain_a_potion(rules))
                        .then_some(Action::TakePotion),
                );
                legal.extend(
                    (0..reward.cards.len() as u32).map(|index| Action::Pick { index: Some(index) }),
                );
                legal.push(Action::Pick { index: None });
            }
            Phase::Rest => {
                let before = legal.len();
                if self.offers(rules, UsualRest::Upgrade) {
                    let upgradable = hero
                        .deck
                        .iter()
                        .filter(|card| hero.can_upgrade(content, **card));
                    legal.extend(upgradable.map(|card| Action::Upgrade { uid: card.uid }));
                }
                legal.extend(self.offers(rules, UsualRest::Heal).then_some(Action::Rest));
                legal
                    .extend((options.is_empty() && legal.len() == before).then_some(Action::Leave));
            }
            Phase::Shop(shop) => {
                self.list_purchases(rules, shop, &mut legal);
                legal.push(Action::Leave);
            }
            Phase::Event(_) => legal.extend(options.is_empty().then_some(Action::Leave)),
            Phase::Treasure { .. } => legal.push(Action::Leave),
            Phase::Over(_) => {}
        }
        legal
    }

    fn list_purchases(&self, rules: &Rules, shop: &Shop, legal: &mut Vec<Action>) {
        let gold = self.hero.gold;
        let cards = (0..)
            .zip(&shop.cards)
            .filter(|(_, card)| card.within_reach(gold));
        legal.extend(cards.map(|(index, _)| Action::BuyCard { index }));
        legal.extend(
            shop.relic
                .filter(|relic| relic.within_reach(gold))
                .map(|_| Action::BuyRelic),
        );
        if self.can_gain_a_potion(rules) {
            let potions = (0..)
                .zip(&shop.potions)
                .filter(|(_, potion)| potion.within_reach(gold));
            legal.extend(potions.map(|(index, _)| Action::BuyPotion { index }));
        }
        if shop.removal.within_reach(gold) {
            let removable = self
                .hero
                .deck
                .iter()
                .filter(|card| rules.content[card.def].is_removable);
            legal.extend(removable.map(|card| Action::Remove { uid: card.uid }));
        }
    }
}

fn refuse<T>(reason: String) -> ActionResult<T> {
    Err(Refusal(reason).into())
}

impl RunResolver<'_> {
    pub fn act(&mut self, action: Action) -> ActionResult {
        let content = &self.rules.content;
        let Run { phase, fight, .. } = &mut *self.run;
        match (action, &*phase, &self.rules.plan) {
            (_, Phase::Over(_), _) => refuse("the game is over".into()),
            (Action::Select { .. }, ..) => refuse("there is no choice to make".into()),
            (Action::Cheat(cheat), ..) => self.cheat(cheat),
            (Action::UsePotion { slot, target }, ..) => self.use_potion(slot, target),
            (Action::DiscardPotion { slot }, ..) => self.discard_potion(slot),
            (Action::Play { uid, target }, Phase::Combat, _) if let Some(fight) = fight => {
                let play = fight.check_play(content, uid, target)?;
                fight.apply(content, Some(play), self.dialogue);
                self.follow_fight()
            }
            (Action::EndTurn, Phase::Combat, _) if let Some(fight) = fight => {
                fight.apply(content, None, self.dialogue);
                self.follow_fight()
            }
            (_, _, Plan::Run(rules)) => self.act_between_fights(rules, action),
            (_, _, Plan::Fight(_)) => self.refuse_in_this_phase(),
        }
    }

    fn refuse_in_this_phase(&self) -> ActionResult {
        refuse(format!(
            "that cannot be done in the {} phase",
            self.run.phase.name()
        ))
    }

    fn act_between_fights(&mut self, rules: &RunRules, action: Action) -> ActionResult {
        let content = &self.rules.content;
        let act = &rules[self.run.act];
        match (action, &self.run.phase) {
            (Action::Choose { node }, Phase::Map) => {
                if !self.run.open_rooms(self.rules).contains(&node) {
                    return refuse(format!("room {node} cannot be reached from here"));
                }
                if self.run.next_rooms().all(|next| next != node) {
                    self.trigger(RunTrigger::Ask(Quantity::AnyRoom, 0))?;
                }
                self.enter(rules, node)
            }
            (Action::Pick { index: None }, Phase::Reward(_)) => {
                self.finish_offer(rules, |_| Ok(()))
            }
            (Action::Pick { index: Some(index) }, Phase::Reward(reward)) => {
                let Some(&card) = reward.cards.get(index as usize) else {
                    return refuse(format!("the reward has no card {index}"));
                };
                self.finish_offer(rules, |resolver| {
                    resolver.trigger(RunTrigger::Gain(card)).map(drop)
                })
            }
            (Action::TakePotion, Phase::Reward(_)) => self.take_potion(),
            (Action::Option { index }, Phase::Event(_) | Phase::Rest | Phase::Reward(_)) => {
                self.take_option(rules, index)
            }
            (Action::Rest, Phase::Rest) => {
                if !self.run.offers(self.rules, UsualRest::Heal) {
                    return refuse("this rest site offers no healing".into());
                }
                self.run.phase = Phase::Map;
                self.rest(act)
            }
            (Action::Upgrade { uid }, Phase::Rest) => {
                let at = self.place_in_deck(uid)?;
                let card = self.run.hero.deck[at];
                if !self.run.hero.can_upgrade(content, card)
                    || !self.run.offers(self.rules, UsualRest::Upgrade)
                {
                    return refuse(format!(
                        "{} cannot be upgraded",
                        content[card.def].label.name
                    ));
                }
                self.run.hero.upgrade(content, at);
                self.run.phase = Phase::Map;
                self.dialogue.emit(|| Event::Upgraded {
                    card: self.run.hero.deck[at],
                });
                Ok(())
            }
            (Action::BuyCard { index }, Phase::Shop(_)) => {
                self.buy(act, WareKind::Card, index as usize)
            }
            (Action::BuyRelic, Phase::Shop(_)) => self.buy(act, WareKind::Relic, 0),
            (Action::BuyPotion { index }, Phase::Shop(_)) => {
                self.require_a_free_slot()?;
                self.buy(act, WareKind::Potion, index as usize)
            }
            (Action::Remove { uid }, Phase::Shop(_)) => {
                let at = self.place_in_deck(uid)?;
                let def = &content[self.run.hero.deck[at].def];
                if !def.is_removable {
                    return refuse(format!("{} cannot be removed", def.label.name));
                }
                self.buy(act, WareKind::Removal, at)
            }
            (Action::Leave, Phase::Event(_) | Phase::Rest)
                if !self.run.legal_actions(self.rules).contains(&action) =>
            {
                refuse("one of the options must be taken".into())
            }
            (
                Action::Leave,
                Phase::Shop(_) | Phase::Treasure { .. } | Phase::Event(_) | Phase::Rest,
            ) => {
                self.run.phase = Phase::Map;
                Ok(())
            }
            _ => self.refuse_in_this_phase(),
        }
    }

    fn place_in_deck(&self, uid: u32) -> Result<usize, Refusal> {
        let at = self.run.hero.deck.iter().position(|card| card.uid == uid);
        at.ok_or_else(|| Refusal(format!("no card with uid {uid} is in the deck")))
    }
}
