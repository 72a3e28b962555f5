//! What happens to the player: starting out, entering a room, and coming out of a fight.

use super::{ForSale, Phase, Reward, Run, RunRules, Shop, Stream, map};
use crate::game::deck::DeckGame;
use crate::game::deck::content::{Does, Effect, EncounterId, Moment, RelicId};
use crate::game::deck::event::Event;
use crate::game::deck::fight::{CARD_LIMIT, Cap, Card, Ending, Fight, Opening, Who, gain};
use crate::game::deck::plan::Plan;
use crate::game::deck::vocabulary::{Pool, RoomKind, Target};
use crate::game::{Seed, Sink};

/// Works on a run for the length of one action.
pub(super) struct Journey<'a, S> {
    pub game: &'a DeckGame,
    pub run: &'a mut Run,
    pub events: &'a mut S,
}

impl Run {
    pub fn start(game: &DeckGame, seed: Seed, events: &mut impl Sink<Event>) -> Self {
        let mut run = Self {
            seed,
            hero: game.hero_for(seed),
            map: Vec::new(),
            rows_skipped: 0,
            trail: Vec::new(),
            phase: Phase::Map,
            fight: None,
            encounter: None,
            hp_lost: 0,
            turns: 0,
        };
        let mut journey = Journey { game, run: &mut run, events };
        match &game.plan {
            Plan::Fight(encounter) => journey.fight(*encounter),
            Plan::Run(rules) => {
                journey.run.map = map::generate(&rules.map, &mut journey.run.luck(Stream::Map));
                match game.first_floor {
                    Some(floor) => journey.run.rows_skipped = floor as usize - 1,
                    None => game.hero.relics.iter().for_each(|relic| journey.pick_up(*relic)),
                }
            }
        }
        run
    }
}

impl<S: Sink<Event>> Journey<'_, S> {
    pub fn enter(&mut self, rules: &RunRules, node: u32) {
        self.run.trail.push(node);
        self.run.fight = None;
        let room = &self.run.map[node as usize];
        let pool = match room.kind {
            RoomKind::Fight if room.row < rules.easy_rows => Some(Pool::Easy),
            RoomKind::Fight => Some(Pool::Normal),
            RoomKind::Elite => Some(Pool::Elite),
            RoomKind::Boss => Some(Pool::Boss),
            RoomKind::Rest | RoomKind::Shop | RoomKind::Treasure => None,
        };
        let encounter = pool.map(|pool| self.draw_encounter(&rules.encounters[pool as usize]));
        let (room, floor) = (room.kind, self.run.floor());
        self.events.emit(|| Event::Enter { node, room, floor, encounter });
        match (encounter, room) {
            (Some(encounter), _) => self.fight(encounter),
            (None, RoomKind::Shop) => self.run.phase = Phase::Shop(self.stock_shop(rules)),
            (None, RoomKind::Treasure) => {
                let (relic, gold) = self.find_relic(rules);
                self.run.phase = Phase::Treasure { relic, gold };
                self.receive(gold, relic);
            }
            (None, _) => self.run.phase = Phase::Rest,
        }
    }

    /// Not the one just fought, if there is another.
    fn draw_encounter(&self, pool: &[EncounterId]) -> EncounterId {
        let others = pool.iter().copied().filter(|encounter| Some(*encounter) != self.run.encounter);
        self.run.luck(Stream::Encounter).pick(others).unwrap_or(pool[0])
    }

    fn fight(&mut self, encounter: EncounterId) {
        let opening = Opening {
            hero: &self.run.hero,
            enemies: &self.game.content[encounter].enemies,
            on_top: &self.game.on_top,
            stacked: self.game.stacked,
            card_luck: self.run.luck(Stream::Cards),
            enemy_luck: self.run.luck(Stream::Enemies),
        };
        self.run.fight = Some(Fight::start(&self.game.content, opening, self.events));
        (self.run.encounter, self.run.phase) = (Some(encounter), Phase::Combat);
        self.follow_fight();
    }

    /// Brings the run up to date with its fight.
    #[inline]
    pub fn follow_fight(&mut self) {
        let Some(fight) = &self.run.fight else { return };
        (self.run.hero.hp, self.run.hero.gold) = (fight.player().hp, fight.counters.gold);
        let Some(ending) = fight.counters.ending else { return };
        self.run.hp_lost += fight.counters.hp_lost;
        self.run.turns += fight.counters.turn;
        match (&self.game.plan, self.run.room().map(|room| room.kind)) {
            (Plan::Run(rules), Some(room)) if ending == Ending::Victory && room != RoomKind::Boss => {
                self.reward(rules, room)
            }
            _ => self.end(ending),
        }
    }

    fn end(&mut self, ending: Ending) {
        self.run.phase = Phase::Over(ending);
        if matches!(self.game.plan, Plan::Run(_)) {
            self.events.emit(|| Event::RunOver { ending });
        }
    }

    fn reward(&mut self, rules: &RunRules, room: RoomKind) {
        let ((least, most), (relic, instead)) = match room {
            RoomKind::Elite => (rules.elite_gold, self.find_relic(rules)),
            _ => (rules.fight_gold, (None, 0)),
        };
        let mut luck = self.run.luck(Stream::Offers);
        let gold = luck.between(least, most) + instead;
        let offered = rules.offer_cards(rules.reward_cards, &mut luck);
        let cards = offered.into_iter().map(|(card, _)| self.run.hero.mint(card)).collect();
        self.run.phase = Phase::Reward(Reward { gold, relic, cards });
        self.receive(gold, relic);
    }

    /// A relic, or else the gold that stands in for one.
    fn find_relic(&self, rules: &RunRules) -> (Option<RelicId>, i32) {
        let relic = rules.offer_relic(&self.run.hero.relics, &mut self.run.luck(Stream::Relic));
        (relic, if relic.is_some() { 0 } else { rules.no_relic_gold })
    }

    fn stock_shop(&mut self, rules: &RunRules) -> Shop {
        let offered = rules.offer_cards(rules.shop_cards, &mut self.run.luck(Stream::Offers));
        let priced =
            |(card, tier): (_, usize)| ForSale::new(self.run.hero.mint(card), rules.card_prices[tier]);
        Shop {
            cards: offered.into_iter().map(priced).collect(),
            relic: self.find_relic(rules).0.map(|relic| ForSale::new(relic, rules.relic_price)),
            removal: ForSale::new((), rules.remove_price),
        }
    }

    pub fn receive(&mut self, gold: i32, relic: Option<RelicId>) {
        let amount = gain(&mut self.run.hero.gold, gold);
        if amount != 0 {
            self.events.emit(|| Event::Gold { amount });
        }
        if let Some(relic) = relic {
            self.run.hero.relics.push(relic);
            self.events.emit(|| Event::RelicGained { relic });
            self.pick_up(relic);
        }
    }

    pub fn gain_card(&mut self, card: Card) {
        if self.run.hero.deck.len() >= CARD_LIMIT {
            return self.end(Ending::Stall(Cap::Cards));
        }
        self.run.hero.deck.push(card);
        self.events.emit(|| Event::CardGained { card });
    }

    fn pick_up(&mut self, relic: RelicId) {
        for hook in self.game.content[relic].hooks.iter().filter(|hook| hook.on == Moment::Pickup) {
            if self.run.result().is_none() {
                self.events.emit(|| Event::Relic { relic });
            }
            hook.effects
                .iter()
                .filter(|effect| effect.target == Target::Doer)
                .for_each(|effect| self.outside_fight(effect));
        }
    }

    fn outside_fight(&mut self, effect: &Effect) {
        if self.run.result().is_some() {
            return;
        }
        // Out here nothing happens between the repeats, so they land as one.
        let total = effect.amount.with(0).saturating_mul(effect.times.into());
        let (hero, to) = (&mut self.run.hero, Who::PLAYER);
        match effect.does {
            Does::Gold => self.receive(total, None),
            Does::Heal => {
                let amount = self.heal(total);
                self.events.emit(|| Event::Heal { to, amount });
            }
            Does::LoseHp => {
                let amount = total.clamp(0, hero.hp);
                hero.hp -= amount;
                self.run.hp_lost += amount as u64;
                self.events.emit(|| Event::HpLoss { to, amount, cause: None });
                if hero.hp == 0 {
                    self.end(Ending::Defeat);
                }
            }
            Does::AddCard(def, _) => {
                for _ in 0..total.min((CARD_LIMIT + 1).saturating_sub(hero.deck.len()) as i32) {
                    let card = self.run.hero.mint(def);
                    self.gain_card(card);
                }
            }
            _ => {}
        }
    }

    /// Returns how much it really healed.
    pub fn heal(&mut self, amount: i32) -> i32 {
        let hero = &mut self.run.hero;
        let healed = amount.min(hero.max_hp - hero.hp).max(0);
        hero.hp += healed;
        healed
    }
}
