//! What happens to the player: starting out, entering a room, and coming out of a fight.

use super::{ForSale, Map, Phase, Reward, Run, RunRules, Shop, Stream, map};
use crate::game::deck::DeckGame;
use crate::game::deck::content::{EncounterId, RelicId};
use crate::game::deck::event::Event;
use crate::game::deck::fight::{Choice, Ending, Errand, Fight, Opening, gain};
use crate::game::deck::plan::Plan;
use crate::game::deck::vocabulary::{Pool, RoomKind, WareKind};
use crate::game::{Refusal, Seed, Silent, Sink};

/// Works on a run for the length of one action.
pub(super) struct Journey<'a, S> {
    pub game: &'a DeckGame,
    pub run: &'a mut Run,
    pub events: &'a mut S,
}

/// Why an action goes no further.
pub(super) enum Stop {
    Refused(Refusal),
    Asks(Box<Choice>),
    Over,
}

pub(super) type Going<T = ()> = Result<T, Stop>;

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Run {
    /// What a rest would heal now, before it stops at the maximum.
    pub fn rest_heal(&self, game: &DeckGame) -> i32 {
        let Plan::Run(rules) = &game.plan else { return 0 };
        let (usual, mut run) = (rules.rest_heal(self.hero.max_hp), self.clone());
        Journey { game, run: &mut run, events: &mut Silent }.errand(Errand::Healing(usual)).unwrap_or(usual)
    }

    #[inline(always)]
    pub fn start(game: &DeckGame, seed: Seed, events: &mut impl Sink<Event>) -> Self {
        let mut run = Self {
            seed,
            hero: game.hero_for(seed),
            map: Map::default(),
            rows_skipped: 0,
            trail: Vec::new(),
            phase: Phase::Map,
            fight: None,
            encounter: None,
            hp_lost: 0,
            turns: 0,
            why_stalled: None,
            errands: 0,
            pending: None,
        };
        // Nothing can be refused yet, and the run's phase says if it is over already.
        if game.content.uses.choices {
            run.act_or_ask(game, None, events).ok();
        } else {
            Journey { game, run: &mut run, events }.set_out().ok();
        }
        run
    }
}

impl<S: Sink<Event>> Journey<'_, S> {
    pub fn set_out(&mut self) -> Going {
        let rules = match &self.game.plan {
            Plan::Fight(encounter) => {
                if self.game.new_relic {
                    self.pick_up_the_last(1)?;
                }
                return self.fight(*encounter);
            }
            Plan::Run(rules) => rules,
        };
        self.run.map = map::generate(&rules.map, &mut self.run.luck(Stream::Map));
        self.run.rows_skipped = self.game.first_floor.map_or(0, |floor| floor as usize - 1);
        self.pick_up_the_last(if self.game.first_floor.is_none() {
            usize::MAX
        } else {
            self.game.new_relic.into()
        })
    }

    fn pick_up_the_last(&mut self, relics: usize) -> Going {
        let owned = self.run.hero.relics.len();
        (owned.saturating_sub(relics)..owned)
            .try_for_each(|at| self.errand(Errand::PickUp(self.run.hero.relics[at])).map(drop))
    }

    pub fn enter(&mut self, rules: &RunRules, node: u32) -> Going {
        self.run.trail.push(node);
        (self.run.fight, self.run.errands) = (None, 0);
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
        self.errand(Errand::EnterRoom)?;
        match (encounter, room) {
            (Some(encounter), _) => return self.fight(encounter),
            (None, RoomKind::Shop) => self.run.phase = Phase::Shop(self.stock_shop(rules)?),
            (None, RoomKind::Treasure) => {
                let (relic, gold) = self.find_relic(rules);
                self.run.phase = Phase::Treasure { relic, gold };
                self.receive(gold, relic)?;
            }
            (None, _) => self.run.phase = Phase::Rest,
        }
        Ok(())
    }

    /// Not the one just fought, if there is another.
    fn draw_encounter(&self, pool: &[EncounterId]) -> EncounterId {
        let others = pool.iter().copied().filter(|encounter| Some(*encounter) != self.run.encounter);
        self.run.luck(Stream::Encounter).pick(others).unwrap_or(pool[0])
    }

    fn fight(&mut self, encounter: EncounterId) -> Going {
        let def = &self.game.content[encounter];
        let opening = Opening {
            hero: &self.run.hero,
            enemies: &def.enemies,
            on_top: &self.game.on_top,
            statuses: &self.game.statuses,
            stacked: self.game.stacked,
            room: Some(self.run.room().map_or(def.room, |room| room.kind)),
            floor: self.run.floor(),
            card_luck: self.run.luck(Stream::Cards),
            enemy_luck: self.run.luck(Stream::Enemies),
        };
        Fight::start(&mut self.run.fight, &self.game.content, &opening, self.events);
        (self.run.encounter, self.run.phase) = (Some(encounter), Phase::Combat);
        self.follow_fight()
    }

    /// Brings the run up to date with its fight.
    #[inline(always)]
    pub fn follow_fight(&mut self) -> Going {
        let Run { fight: Some(fight), hero, .. } = &mut *self.run else { return Ok(()) };
        (hero.hp, hero.max_hp, hero.gold) = (fight.player().hp, fight.player().max_hp, fight.counters.gold);
        match fight.counters.ending {
            Some(ending) => self.leave_fight(ending),
            None => fight.take_choice().map_or(Ok(()), |choice| Err(Stop::Asks(choice))),
        }
    }

    #[inline(never)]
    fn leave_fight(&mut self, ending: Ending) -> Going {
        let Run { fight: Some(fight), hero, hp_lost, turns, why_stalled, .. } = &mut *self.run else {
            return Ok(());
        };
        (*hp_lost, *turns) = (*hp_lost + fight.counters.hp_lost, *turns + fight.counters.turn);
        *why_stalled = fight.why_stalled(&self.game.content);
        fight.hand_back(&self.game.content, hero);
        match (&self.game.plan, self.run.room().map(|room| room.kind)) {
            (Plan::Run(rules), Some(room)) if ending == Ending::Victory && room != RoomKind::Boss => {
                self.reward(rules, room)
            }
            _ => Err(self.end(ending)),
        }
    }

    /// Returns the number that it asks about, if any.
    pub fn errand(&mut self, errand: Errand) -> Going<i32> {
        let content = &self.game.content;
        let takes_a_turn = match (&self.game.plan, errand) {
            (_, Errand::Healing(_)) => false,
            (Plan::Run(rules), _) => errand.concerns(rules.errands),
            (Plan::Fight(_), _) => true,
        };
        self.run.errands += u32::from(takes_a_turn);
        if !errand.concerns(content.uses.anything) {
            return Ok(errand.usual());
        }
        let (floor, room) = (self.run.floor(), self.run.room().map(|room| room.kind));
        let card_luck = self.run.seed.stream(Stream::Errands as u32, floor << 20 | self.run.errands);
        let opening =
            Opening { room, floor, card_luck, stacked: self.game.stacked, ..Opening::of(&self.run.hero) };
        let (mut after, price) = Fight::run_errand(content, &opening, errand, self.events);
        let hero = &mut self.run.hero;
        (hero.hp, hero.max_hp, hero.gold) = (after.player().hp, after.player().max_hp, after.counters.gold);
        after.hand_back(content, hero);
        self.run.hp_lost += after.counters.hp_lost;
        self.run.why_stalled = after.why_stalled(content);
        match (after.counters.ending, after.take_choice()) {
            (Some(ending), _) => Err(self.end(ending)),
            (None, Some(choice)) => Err(Stop::Asks(choice)),
            (None, None) => Ok(price),
        }
    }

    fn end(&mut self, ending: Ending) -> Stop {
        self.run.phase = Phase::Over(ending);
        if matches!(self.game.plan, Plan::Run(_)) {
            self.events.emit(|| Event::RunOver { ending });
        }
        Stop::Over
    }

    fn reward(&mut self, rules: &RunRules, room: RoomKind) -> Going {
        let ((least, most), (relic, instead)) = match room {
            RoomKind::Elite => (rules.elite_gold, self.find_relic(rules)),
            _ => (rules.fight_gold, (None, 0)),
        };
        let mut luck = self.run.luck(Stream::Offers);
        let gold = luck.between(least, most) + instead;
        let offered = rules.offer_cards(rules.reward_cards, &mut luck);
        let cards = offered.into_iter().map(|(card, _)| self.run.hero.mint(card)).collect();
        self.run.phase = Phase::Reward(Reward { gold, relic, cards });
        self.receive(gold, relic)
    }

    /// A relic, or else the gold that stands in for one.
    fn find_relic(&self, rules: &RunRules) -> (Option<RelicId>, i32) {
        let relic = rules.offer_relic(&self.run.hero.relics, &mut self.run.luck(Stream::Relic));
        (relic, if relic.is_some() { 0 } else { rules.no_relic_gold })
    }

    fn stock_shop(&mut self, rules: &RunRules) -> Going<Shop> {
        let mut cards = Vec::new();
        for (card, tier) in rules.offer_cards(rules.shop_cards, &mut self.run.luck(Stream::Offers)) {
            let card = self.run.hero.mint(card);
            cards.push(self.priced(card, WareKind::Card, rules.card_prices[tier])?);
        }
        let relic = self
            .find_relic(rules)
            .0
            .map(|relic| self.priced(relic, WareKind::Relic, rules.relic_price))
            .transpose()?;
        Ok(Shop { cards, relic, removal: self.priced((), WareKind::Removal, rules.remove_price)? })
    }

    fn priced<T>(&mut self, ware: T, kind: WareKind, usual: i32) -> Going<ForSale<T>> {
        Ok(ForSale::new(ware, self.errand(Errand::Price(kind, usual))?))
    }

    pub fn receive(&mut self, gold: i32, relic: Option<RelicId>) -> Going {
        let amount = gain(&mut self.run.hero.gold, gold);
        if amount != 0 {
            self.events.emit(|| Event::Gold { amount });
        }
        let Some(relic) = relic else { return Ok(()) };
        self.run.hero.relics.push(relic);
        self.events.emit(|| Event::RelicGained { relic });
        self.errand(Errand::PickUp(relic)).map(drop)
    }

    /// Returns how much it really healed.
    pub fn rest(&mut self, rules: &RunRules) -> Going<i32> {
        let amount = self.errand(Errand::Healing(rules.rest_heal(self.run.hero.max_hp)))?;
        let hero = &mut self.run.hero;
        let healed = amount.min(hero.max_hp - hero.hp).max(0);
        hero.hp += healed;
        Ok(healed)
    }
}
