//! What happens to the player: starting out, entering a room, and coming out of a fight.

use super::{ForSale, Phase, Plan, Reward, Rules, Run, RunRules, Shop, Stream, map};
use crate::engine::content::{EncounterId, Pool, RelicId, RoomKind, WareKind};
use crate::engine::event::Event;
use crate::engine::fight::{Choice, Dialogue, Fight, Opening, RunTrigger};
use crate::engine::outcome::Refusal;
use crate::engine::pieces::{Ending, gain};

/// A run being changed by one action.
pub(super) struct RunResolver<'a> {
    pub rules: &'a Rules,
    pub run: &'a mut Run,
    pub dialogue: &'a mut Dialogue,
}

/// Why an action goes no further.
pub(super) enum Stop {
    Refused(Refusal),
    Asks(Box<Choice>),
    Over,
}

pub(super) type ActionResult<T = ()> = Result<T, Stop>;

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Run {
    /// What a rest would heal now, before it stops at the maximum.
    pub fn rest_heal(&self, rules: &Rules) -> i32 {
        let Plan::Run(run_rules) = &rules.plan else {
            return 0;
        };
        let usual = run_rules.rest_heal(self.hero.max_hp);
        let mut resolver = RunResolver {
            rules,
            run: &mut self.clone(),
            dialogue: &mut Dialogue::default(),
        };
        resolver
            .trigger(RunTrigger::Healing(usual))
            .unwrap_or(usual)
    }
}

impl RunResolver<'_> {
    pub fn set_out(&mut self) -> ActionResult {
        if let Plan::Run(rules) = &self.rules.plan {
            self.run.map =
                map::generate(&rules.map, &mut self.run.seed.stream(Stream::Map as u32, 0));
        }
        let owned = self.run.hero.relics.len();
        for at in owned.saturating_sub(self.run.new_relics)..owned {
            self.trigger(RunTrigger::PickUp(self.run.hero.relics[at]))?;
        }
        match self.rules.plan {
            Plan::Fight(encounter) => self.start_fight(encounter),
            Plan::Run(_) => Ok(()),
        }
    }

    pub fn enter(&mut self, rules: &RunRules, node: u32) -> ActionResult {
        self.run.trail.push(node);
        self.run.fight = None;
        self.run.triggers = 0;
        let room = &self.run.map[node as usize];
        let pool = match room.kind {
            RoomKind::Fight if room.row < rules.easy_rows => Some(Pool::Easy),
            RoomKind::Fight => Some(Pool::Normal),
            RoomKind::Elite => Some(Pool::Elite),
            RoomKind::Boss => Some(Pool::Boss),
            RoomKind::Rest | RoomKind::Shop | RoomKind::Treasure => None,
        };
        let room = room.kind;
        let encounter = pool.map(|pool| self.draw_encounter(&rules.encounters[pool as usize]));
        let floor = self.run.floor();
        self.dialogue.emit(|| Event::Enter {
            node,
            room,
            floor,
            encounter,
        });
        self.trigger(RunTrigger::EnterRoom)?;
        match (encounter, room) {
            (Some(encounter), _) => return self.start_fight(encounter),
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

    /// It is not the one just fought, if there is another.
    fn draw_encounter(&self, pool: &[EncounterId]) -> EncounterId {
        let others = pool
            .iter()
            .copied()
            .filter(|encounter| Some(*encounter) != self.run.encounter);
        self.run
            .luck(Stream::Encounter)
            .pick(others)
            .unwrap_or(pool[0])
    }

    fn start_fight(&mut self, encounter: EncounterId) -> ActionResult {
        let Rules {
            content,
            on_top,
            statuses,
            stacked,
            ..
        } = self.rules;
        let def = &content[encounter];
        let opening = Opening {
            hero: &self.run.hero,
            allies: &[],
            enemies: &def.enemies,
            on_top,
            statuses,
            stacked: *stacked,
            room: Some(self.run.room().map_or(def.room, |room| room.kind)),
            floor: self.run.floor(),
            card_luck: self.run.luck(Stream::Cards),
            enemy_luck: self.run.luck(Stream::Enemies),
        };
        Fight::start(&mut self.run.fight, content, &opening, self.dialogue);
        self.run.encounter = Some(encounter);
        self.run.phase = Phase::Combat;
        self.follow_fight()
    }

    /// Brings the run up to date with its fight.
    #[inline]
    pub fn follow_fight(&mut self) -> ActionResult {
        let Some(fight) = &mut self.run.fight else {
            return Ok(());
        };
        fight.update(&mut self.run.hero);
        match fight.counters.ending {
            Some(ending) => self.leave_fight(ending),
            None => fight
                .take_choice()
                .map_or(Ok(()), |choice| Err(Stop::Asks(choice))),
        }
    }

    fn leave_fight(&mut self, ending: Ending) -> ActionResult {
        let run = &mut *self.run;
        let Some(fight) = &run.fight else {
            return Ok(());
        };
        run.hp_lost += fight.counters.hp_lost;
        run.turns += fight.counters.turn;
        run.why_stalled = fight.why_stalled(&self.rules.content);
        fight.hand_back(&self.rules.content, &mut run.hero);
        match (&self.rules.plan, run.room().map(|room| room.kind)) {
            (Plan::Run(rules), Some(room))
                if ending == Ending::Victory && room != RoomKind::Boss =>
            {
                self.reward(rules, room)
            }
            _ => Err(self.end(ending)),
        }
    }

    /// Returns the number that it asks about, if any.
    pub fn trigger(&mut self, trigger: RunTrigger) -> ActionResult<i32> {
        let content = &self.rules.content;
        let run = &mut *self.run;
        let takes_a_turn = match (&self.rules.plan, trigger) {
            (_, RunTrigger::Healing(_)) => false,
            (Plan::Run(rules), _) => trigger.concerns(rules.triggers),
            (Plan::Fight(_), _) => true,
        };
        run.triggers += u32::from(takes_a_turn);
        if !trigger.concerns(content.uses.anything) {
            return Ok(trigger.usual());
        }
        let floor = run.floor();
        let opening = Opening {
            room: run.room().map(|room| room.kind),
            floor,
            card_luck: run
                .seed
                .stream(Stream::Triggers as u32, floor << 20 | run.triggers),
            stacked: self.rules.stacked,
            ..Opening::of(&run.hero)
        };
        let mut place = None;
        let (after, answer) =
            Fight::play_trigger(&mut place, content, &opening, trigger, self.dialogue);
        after.update(&mut run.hero);
        after.hand_back(content, &mut run.hero);
        run.hp_lost += after.counters.hp_lost;
        run.why_stalled = after.why_stalled(content);
        match (after.counters.ending, after.take_choice()) {
            (Some(ending), _) => Err(self.end(ending)),
            (None, Some(choice)) => Err(Stop::Asks(choice)),
            (None, None) => Ok(answer),
        }
    }

    fn end(&mut self, ending: Ending) -> Stop {
        self.run.phase = Phase::Over(ending);
        if matches!(self.rules.plan, Plan::Run(_)) {
            self.dialogue.emit(|| Event::RunOver { ending });
        }
        Stop::Over
    }

    fn reward(&mut self, rules: &RunRules, room: RoomKind) -> ActionResult {
        let is_elite = room == RoomKind::Elite;
        let (least, most) = if is_elite {
            rules.elite_gold
        } else {
            rules.fight_gold
        };
        let (relic, instead) = if is_elite {
            self.find_relic(rules)
        } else {
            (None, 0)
        };
        let mut luck = self.run.luck(Stream::Offers);
        let gold = luck.between(least, most) + instead;
        let offered = rules.offer_cards(rules.reward_cards, &mut luck);
        let cards = offered
            .into_iter()
            .map(|(card, _)| self.run.hero.mint(card))
            .collect();
        self.run.phase = Phase::Reward(Reward { gold, relic, cards });
        self.receive(gold, relic)
    }

    /// A relic, or else the gold that stands in for one.
    fn find_relic(&self, rules: &RunRules) -> (Option<RelicId>, i32) {
        let relic = rules.offer_relic(&self.run.hero.relics, &mut self.run.luck(Stream::Relic));
        (
            relic,
            if relic.is_some() {
                0
            } else {
                rules.no_relic_gold
            },
        )
    }

    fn stock_shop(&mut self, rules: &RunRules) -> ActionResult<Shop> {
        let mut cards = Vec::new();
        for (card, tier) in rules.offer_cards(rules.shop_cards, &mut self.run.luck(Stream::Offers))
        {
            let card = self.run.hero.mint(card);
            cards.push(self.priced(card, WareKind::Card, rules.card_prices[tier])?);
        }
        let (relic, _) = self.find_relic(rules);
        let relic = relic
            .map(|relic| self.priced(relic, WareKind::Relic, rules.relic_price))
            .transpose()?;
        Ok(Shop {
            cards,
            relic,
            removal: self.priced((), WareKind::Removal, rules.remove_price)?,
        })
    }

    fn priced<T>(&mut self, ware: T, kind: WareKind, usual: i32) -> ActionResult<ForSale<T>> {
        Ok(ForSale::new(
            ware,
            self.trigger(RunTrigger::Price(kind, usual))?,
        ))
    }

    pub fn receive(&mut self, gold: i32, relic: Option<RelicId>) -> ActionResult {
        let amount = gain(&mut self.run.hero.gold, gold);
        if amount != 0 {
            self.dialogue.emit(|| Event::Gold { amount });
        }
        let Some(relic) = relic else { return Ok(()) };
        self.run.hero.relics.push(relic);
        self.dialogue.emit(|| Event::RelicGained { relic });
        self.trigger(RunTrigger::PickUp(relic)).map(drop)
    }

    pub fn rest(&mut self, rules: &RunRules) -> ActionResult {
        let amount = self.trigger(RunTrigger::Healing(rules.rest_heal(self.run.hero.max_hp)))?;
        let hero = &mut self.run.hero;
        let healed = amount.min(hero.max_hp - hero.hp).max(0);
        hero.hp += healed;
        self.dialogue.emit(|| Event::Rested { healed });
        self.trigger(RunTrigger::Rested(healed)).map(drop)
    }
}
