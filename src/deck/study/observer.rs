//! Counting what happens in one game.

use super::loops::LoopDetector;
use super::sections::*;
use crate::engine::{Card, Cause, Content, Ending, Event, FighterId, Phase, Run};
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
            Event::Turn { turn } => self.loop_detector.new_turn(turn, now),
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
            Event::Relic { relic } => ledger.count(RELIC_FIRED, relic.0),
            Event::Summon { enemy, .. } => ledger.count(ENEMY_MET, enemy.0),
            Event::Damage {
                to: FighterId::PLAYER,
                cause: Cause::Enemy(enemy),
                amount,
                ..
            } => ledger.add(ENEMY_DAMAGE, enemy.0, amount as u64, now),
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

    pub fn look(&mut self, content: &Content, run: &Run, ledger: &mut Ledger) {
        if self.hp.replace(run.hero.hp).is_none() {
            run.hero
                .relics
                .iter()
                .for_each(|relic| ledger.count(RELIC_HELD, relic.0));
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
                ledger.add(FLOOR_ENDED, run.floor(), 1, self.entered)
            }
            _ => {}
        }
    }

    fn offer(&mut self, content: &Content, cards: Vec<Card>, ledger: &mut Ledger) {
        cards
            .iter()
            .for_each(|card| ledger.count(CARD_OFFERED, content.base_of(card.def).0));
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
            content[encounter]
                .enemies
                .iter()
                .for_each(|enemy| ledger.count(ENEMY_MET, enemy.0));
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
