//! What the player may do in each phase. Every refusal comes before the first change.

use super::rooms::{Going, Journey, Stop};
use super::{ForSale, Phase, Run};
use crate::game::deck::DeckGame;
use crate::game::deck::action::Action;
use crate::game::deck::event::{Event, Ware};
use crate::game::deck::fight::{Card, Errand, Fight};
use crate::game::deck::plan::Plan;
use crate::game::deck::vocabulary::WareKind;
use crate::game::{Refusal, Sink};

impl Run {
    #[inline(always)]
    pub fn act(
        &mut self,
        game: &DeckGame,
        action: &Action,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        if game.content.uses.choices {
            return self.act_or_ask(game, Some(action), events);
        }
        match (Journey { game, run: self, events }).act(action) {
            Err(Stop::Refused(refusal)) => Err(refusal),
            _ => Ok(()),
        }
    }

    /// Lets `fight_on` play the fight that is going on, unless there is none or something in it may ask.
    #[inline(always)]
    pub fn fight_through<S: Sink<Event>, T>(
        &mut self,
        game: &DeckGame,
        events: &mut S,
        fight_on: impl FnOnce(&mut Fight, &mut S) -> T,
    ) -> Option<T> {
        let is_open = matches!(self.phase, Phase::Combat) && !game.content.uses.choices;
        let outcome = fight_on(self.fight.as_mut().filter(|_| is_open)?, events);
        Journey { game, run: self, events }.follow_fight().ok();
        Some(outcome)
    }

    pub fn legal_actions(&self, game: &DeckGame) -> Vec<Action> {
        let (content, hero) = (&game.content, &self.hero);
        if let Some(choice) = self.choice() {
            let answers =
                choice.cards.iter().map(|card| Some(card.uid)).chain(choice.optional.then_some(None));
            return answers.map(|uid| Action::Select { uid }).collect();
        }
        match (&self.phase, &self.fight) {
            (Phase::Map, _) => self.next_rooms().map(|node| Action::Choose { node }).collect(),
            (Phase::Combat, Some(fight)) => {
                let plays = (0..fight.hand().len()).flat_map(|slot| fight.plays_of(content, slot));
                plays.map(|play| Action::play(fight, play)).chain([Action::EndTurn]).collect()
            }
            (Phase::Reward(reward), _) => (0..reward.cards.len() as u32)
                .map(Some)
                .chain([None])
                .map(|index| Action::Pick { index })
                .collect(),
            (Phase::Rest, _) => {
                let upgradable = hero.deck.iter().filter(|card| content[card.def].upgrade.is_some());
                upgradable.map(|card| Action::Upgrade { uid: card.uid }).chain([Action::Rest]).collect()
            }
            (Phase::Shop(shop), _) => {
                let cards = (0..).zip(&shop.cards).filter(|(_, card)| card.within_reach(hero.gold));
                let relic =
                    shop.relic.filter(|relic| relic.within_reach(hero.gold)).map(|_| Action::BuyRelic);
                let removable = hero.deck.iter().filter(|_| shop.removal.within_reach(hero.gold));
                (cards.map(|(index, _)| Action::BuyCard { index }))
                    .chain(relic)
                    .chain(removable.map(|card| Action::Remove { uid: card.uid }))
                    .chain([Action::Leave])
                    .collect()
            }
            (Phase::Treasure { .. }, _) => vec![Action::Leave],
            (Phase::Combat | Phase::Over(_), _) => Vec::new(),
        }
    }
}

impl<S: Sink<Event>> Journey<'_, S> {
    #[inline(always)]
    pub fn act(&mut self, action: &Action) -> Going {
        let (content, in_combat) = (&self.game.content, matches!(self.run.phase, Phase::Combat));
        match (action, &mut self.run.fight) {
            (Action::Play { uid, target }, Some(fight)) if in_combat => {
                fight.play(content, fight.check_play(content, *uid, *target)?, self.events)
            }
            (Action::EndTurn, Some(fight)) if in_combat => fight.end_turn(content, self.events),
            _ => return self.choose(action),
        }
        self.follow_fight()
    }

    #[inline(never)]
    fn choose(&mut self, action: &Action) -> Going {
        let refuse = |reason: String| Err(Refusal(reason).into());
        let Run { phase, hero, .. } = &mut *self.run;
        let in_deck = |uid: u32| {
            let at = hero.deck.iter().position(|card| card.uid == uid);
            at.ok_or_else(|| Refusal(format!("no card with uid {uid} is in the deck")))
        };
        match (action, &mut *phase, &self.game.plan) {
            (_, Phase::Over(_), _) => return refuse("the game is over".into()),
            (Action::Select { .. }, ..) => return refuse("there is no choice to make".into()),
            (Action::Cheat(cheat), ..) => return self.cheat(*cheat),
            (Action::Choose { node }, Phase::Map, Plan::Run(rules)) => {
                if !self.run.can_enter(*node) {
                    return refuse(format!("room {node} cannot be reached from here"));
                }
                self.enter(rules, *node)?;
            }
            (Action::Pick { index }, Phase::Reward(reward), _) => {
                let offered = |index: u32| {
                    reward
                        .cards
                        .get(index as usize)
                        .ok_or_else(|| Refusal(format!("the reward has no card {index}")))
                };
                let card = index.map(offered).transpose()?.copied();
                *phase = Phase::Map;
                card.map(|card| self.errand(Errand::Gain(card))).transpose()?;
            }
            (Action::Rest, Phase::Rest, Plan::Run(rules)) => {
                *phase = Phase::Map;
                let healed = self.rest(rules)?;
                self.events.emit(|| Event::Rested { healed });
                self.errand(Errand::Rested(healed))?;
            }
            (Action::Upgrade { uid }, Phase::Rest, _) => {
                let at = in_deck(*uid)?;
                let (card, def) = (hero.deck[at], &self.game.content[hero.deck[at].def]);
                let Some(def) = def.upgrade else {
                    return refuse(format!("{} cannot be upgraded", def.label.name));
                };
                hero.deck[at] = Card { def, ..card };
                *phase = Phase::Map;
                self.events.emit(|| Event::Upgraded { card: hero.deck[at] });
            }
            (Action::BuyCard { index }, Phase::Shop(shop), _) => {
                let Some(offer) = shop.cards.get_mut(*index as usize) else {
                    return refuse(format!("the shop has no card {index}"));
                };
                let (card, price) = buy(offer, &mut hero.gold, "that card is sold")?;
                self.events.emit(|| Event::Bought { ware: Ware::Card(card), price });
                self.errand(Errand::Bought(WareKind::Card, price))?;
                self.errand(Errand::Gain(card))?;
            }
            (Action::BuyRelic, Phase::Shop(shop), _) => {
                let Some(offer) = &mut shop.relic else { return refuse("the shop has no relic".into()) };
                let (relic, price) = buy(offer, &mut hero.gold, "the relic is sold")?;
                self.events.emit(|| Event::Bought { ware: Ware::Relic(relic), price });
                self.errand(Errand::Bought(WareKind::Relic, price))?;
                self.receive(0, Some(relic))?;
            }
            (Action::Remove { uid }, Phase::Shop(shop), _) => {
                let at = in_deck(*uid)?;
                let ((), price) = buy(&mut shop.removal, &mut hero.gold, "a shop removes one card a visit")?;
                let card = hero.deck.remove(at);
                self.events.emit(|| Event::Bought { ware: Ware::Removal, price });
                self.events.emit(|| Event::Removed { card });
                self.errand(Errand::Bought(WareKind::Removal, price))?;
            }
            (Action::Leave, Phase::Shop(_) | Phase::Treasure { .. }, _) => *phase = Phase::Map,
            (_, phase, _) => return refuse(format!("that cannot be done in the {} phase", phase.name())),
        }
        Ok(())
    }
}

fn buy<T: Copy>(offer: &mut ForSale<T>, gold: &mut i32, if_sold: &str) -> Result<(T, i32), Refusal> {
    if offer.sold {
        return Err(Refusal(if_sold.into()));
    }
    if offer.price > *gold {
        return Err(Refusal(format!("that costs {} gold, and {gold} is left", offer.price)));
    }
    offer.sold = true;
    *gold -= offer.price;
    Ok((offer.ware, offer.price))
}
