//! Counting what happens in one game.

use super::loops::LoopDetector;
use super::sections::*;
use crate::engine::{
    ActId, Card, Cause, Content, Ending, Event, Listed, OptionId, Phase, Rules, Run,
};
use crate::game::study::Ledger;

#[derive(Default)]
pub struct Observer {
    /// As it was before the last action. `None` until the game has been looked at.
    hp: Option<i32>,
    /// The action that led into this room.
    entered: u32,
    fight: Stage,
    offers: Stage,
    offered: Vec<Card>,
    /// The options that could be taken when the game was last looked at.
    options: Vec<OptionId>,
    act: Option<ActId>,
    loop_detector: LoopDetector,
}

/// So that what a room has is counted once.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Ahead,
    Begun,
    Over,
}

impl Observer {
    #[inline]
    pub fn hear(&mut self, content: &Content, event: Event, ledger: &mut Ledger) {
        let row_of = |card: Card| content.base_of(card.def).0;
        let now = ledger.now.action;
        match event {
            Event::Enter { floor, .. } => {
                self.entered = now;
                self.fight = Stage::Ahead;
                self.offers = Stage::Ahead;
                self.offered.clear();
                ledger.count(FLOOR_REACHED, floor);
                ledger.add(FLOOR_HP, floor, self.hp.unwrap_or_default() as u64, now);
            }
            Event::Turn { turn } => {
                // An event can hold one fight after another.
                if turn == 1 && self.fight == Stage::Over {
                    self.fight = Stage::Ahead;
                }
                self.loop_detector.new_turn(turn, now)
            }
            Event::Draw { card } => ledger.count(CARD_DRAWN, row_of(card)),
            Event::Play { card, .. } => {
                ledger.count(CARD_PLAYED, row_of(card));
                self.loop_detector.played(card);
            }
            // Shown from before the choice.
            Event::CardGained { card } if self.offered.contains(&card) => {
                ledger.add(CARD_PICKED, row_of(card), 1, now.saturating_sub(1))
            }
            Event::RelicGained { relic } if self.hp.is_some() => ledger.count(RELIC_HELD, relic.0),
            Event::PotionGained { potion } => ledger.count(POTION_GAINED, potion.0),
            Event::PotionUsed { potion, .. } => ledger.count(POTION_USED, potion.0),
            Event::Met { event } => ledger.count(EVENT_MET, event.0),
            Event::OptionTaken { option, .. } => {
                // A menu that leaves no choice is never seen waiting.
                if !self.options.contains(&option) {
                    self.options.push(option);
                }
                for open in self.options.drain(..) {
                    ledger.count(OPTION_OFFERED, open.0);
                }
                if let Cause::Relic(relic) = content[option].cause {
                    ledger.count(RELIC_FIRED, relic.0);
                }
                ledger.add(OPTION_TAKEN, option.0, 1, now.saturating_sub(1));
            }
            Event::Slot { status, amount, .. } if amount > 0 => {
                ledger.count(STATUS_GAINED, status.0.into())
            }
            Event::Relic { relic } => ledger.count(RELIC_FIRED, relic.0),
            Event::Summon { enemy, .. } => ledger.count(ENEMY_MET, enemy.0),
            Event::Damage {
                from,
                to,
                cause: Cause::Enemy(enemy),
                amount,
                ..
            } if from != to => ledger.add(ENEMY_DAMAGE, enemy.0, amount as u64, now),
            Event::Status {
                status,
                stacks,
                amount,
                ..
            } if stacks.abs() > (stacks - amount).abs() => {
                ledger.count(STATUS_GAINED, status.0.into())
            }
            _ => {}
        }
    }

    pub fn look(&mut self, rules: &Rules, run: &Run, ledger: &mut Ledger) {
        let content = &*rules.content;
        if self.act.replace(run.act) != Some(run.act) {
            ledger.count(ACT_REACHED, run.act.0.into());
        }
        if run.phase != Phase::Combat || run.choice().is_some() || !self.options.is_empty() {
            self.look_at_options(rules, run, ledger);
        }
        if self.hp.replace(run.hero.hp).is_none() {
            for relic in run.hero.relics.iter() {
                ledger.count(RELIC_HELD, relic.0);
            }
        }
        if run.choice().is_some() {
            return;
        }
        self.look_at_fight(content, run, ledger);
        self.loop_detector.look(content, run, self.entered, ledger);
        match &run.phase {
            Phase::Reward(reward) if self.offers == Stage::Ahead => {
                self.offer(content, reward.cards.to_vec(), ledger)
            }
            Phase::Shop(shop) if self.offers == Stage::Ahead => self.offer(
                content,
                shop.cards.iter().map(|offer| offer.ware).collect(),
                ledger,
            ),
            Phase::Over(ending) if *ending != Ending::Victory => {
                ledger.add(ACT_ENDED, run.act.0.into(), 1, self.entered);
                ledger.add(FLOOR_ENDED, run.floor(), 1, self.entered)
            }
            _ => {}
        }
    }

    fn look_at_options(&mut self, rules: &Rules, run: &Run, ledger: &mut Ledger) {
        let mut open: Vec<_> = run
            .options(rules)
            .iter()
            .filter(|open| open.is_affordable)
            .map(|open| open.option)
            .collect();
        if let Some(choice) = run.choice() {
            let option = |(listed, _)| {
                if let Listed::Option(option) = listed {
                    Some(option)
                } else {
                    None
                }
            };
            open = choice.listed().into_iter().filter_map(option).collect();
        }
        // Those that have gone without any being taken were passed over, for a rest or a card.
        if open.is_empty() {
            for option in self.options.iter() {
                ledger.count(OPTION_OFFERED, option.0);
            }
        }
        self.options = open;
    }

    fn offer(&mut self, content: &Content, cards: Vec<Card>, ledger: &mut Ledger) {
        for card in cards.iter() {
            ledger.count(CARD_OFFERED, content.base_of(card.def).0);
        }
        self.offered = cards;
        self.offers = Stage::Over;
    }

    fn look_at_fight(&mut self, content: &Content, run: &Run, ledger: &mut Ledger) {
        let Some((fight, encounter)) = run.fight.as_ref().zip(run.encounter) else {
            return;
        };
        if self.fight == Stage::Ahead {
            self.fight = Stage::Begun;
            ledger.count(FIGHTS, encounter.0);
            for enemy in run
                .line_up(content, encounter)
                .iter()
                .chain(&content[encounter].allies)
                .chain(&run.hero.companions)
            {
                ledger.count(ENEMY_MET, enemy.0);
            }
        }
        if let Some(ending) = fight.counters.ending.filter(|_| self.fight == Stage::Begun) {
            self.fight = Stage::Over;
            ledger.add(
                FIGHT_HP_LOST,
                encounter.0,
                fight.counters.hp_lost,
                self.entered,
            );
            ledger.add(
                FIGHT_TURNS,
                encounter.0,
                fight.counters.turn.into(),
                self.entered,
            );
            if ending == Ending::Defeat {
                ledger.add(FIGHT_DEATHS, encounter.0, 1, self.entered);
            }
        }
    }
}
