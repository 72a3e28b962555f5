//! Enemies coming, going, and choosing their moves.

use smallvec::SmallVec;

use super::ending::ARRIVAL_LIMIT;
use super::numbers::Query;
use super::resolver::{Flow, Resolver};
use super::source::{Occasion, Source};
use super::{Cap, ENEMY_LIMIT, Fate, Fight, Fighter, Who};
use crate::game::Sink;
use crate::game::deck::content::{Cause, EnemyId, Move, Name};
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::{Moment, Pattern, Quantity};

impl Fight {
    pub(super) fn take_off(&mut self, who: Who, fate: Fate) {
        self.counters.living_enemies -= 1;
        self.held.retain(|held| held.who != who);
        let gone = &mut self[who];
        (gone.hp, gone.block, gone.interests, gone.scales, gone.fate) =
            (0, 0, Default::default(), Default::default(), fate);
    }

    /// A living one that is not the doer.
    pub(super) fn random_enemy(&mut self, doer: Who) -> Option<Who> {
        let others = self.living_enemies().filter(|who| *who != doer).count();
        let nth = self.luck_of(doer).index(others);
        self.living_enemies().filter(|who| *who != doer).nth(nth)
    }

    #[inline(always)]
    fn plan(&mut self, who: Who, chosen: usize) {
        let fighter = &mut self[who];
        fighter.streak = if chosen == fighter.next_move as usize { fighter.streak + 1 } else { 1 };
        fighter.next_move = chosen as u32;
    }
}

impl<S: Sink<Event>> Resolver<'_, S> {
    /// With `hp`, or else with what it rolls.
    #[inline]
    pub(super) fn bring_in(&mut self, id: EnemyId, hp: Option<i32>) -> Flow<Who> {
        let enemy = &self.content[id];
        let hp = hp.unwrap_or_else(|| self.fight.counters.enemy_luck.between(enemy.hp_min, enemy.hp_max));
        let who = self.fight.fighters.push(Fighter {
            interests: enemy.behaviour.interests,
            scales: enemy.behaviour.scales,
            ..Fighter::new(id, hp, hp)
        });
        self.fight.counters.living_enemies += 1;
        let hp = self
            .modify(Query::new(
                Quantity::EnemyHp,
                Who::PLAYER,
                Occasion { amount: hp, other: Some(who), ..Occasion::default() },
            ))?
            .max(1);
        if self.fight[who].is_alive() {
            (self.fight[who].hp, self.fight[who].max_hp) = (hp, hp);
        }
        Ok(who)
    }

    pub(super) fn give_starting_statuses(&mut self, who: Who) {
        for (status, amount) in &self.content[self.fight[who].def].starts_with {
            self.add_status(who, *status, *amount);
        }
    }

    pub(super) fn summon(&mut self, id: EnemyId, hp: i32) -> Flow<i32> {
        if self.fight.counters.living_enemies as usize >= ENEMY_LIMIT {
            return Err(Cap::Enemies.into());
        }
        if self.fight.enemies().len() >= ARRIVAL_LIMIT {
            return Err(Cap::Arrivals.into());
        }
        let who = self.bring_in(id, Some(hp).filter(|hp| *hp > 0))?;
        let hp = self.fight[who].hp;
        self.events.emit(|| Event::Summon { who, enemy: id, hp });
        self.give_starting_statuses(who);
        self.tell(Moment::CombatStart, who, Occasion::default)?;
        self.choose_move(who)?;
        Ok(1)
    }

    pub(super) fn flee(&mut self, who: Who) -> i32 {
        if who != Who::PLAYER && self.fight[who].fate == Fate::Standing {
            self.fight.take_off(who, Fate::Fled);
            self.events.emit(|| Event::Flee { who });
        }
        0
    }

    pub(super) fn set_move(&mut self, who: Who, name: Name) -> i32 {
        let enemy = self.fight[who].def;
        let Some(index) =
            self.content[enemy].moves.iter().position(|each| each.key == name).filter(|_| who != Who::PLAYER)
        else {
            return 0;
        };
        let fighter = &mut self.fight[who];
        (fighter.next_move, fighter.streak, fighter.bidden) = (index as u32, 1, true);
        self.events.emit(|| Event::SetMove { who, enemy, index });
        0
    }

    #[inline(always)]
    pub(super) fn enemy_turn(&mut self, who: Who) -> Flow {
        self.tell(Moment::BeforeDraw, who, Occasion::default)?;
        self.tell(Moment::TurnStart, who, Occasion::default)?;
        let Fighter { def, next_move, .. } = self.fight[who];
        if self.fight[who].is_alive() {
            self.fight[who].bidden = false;
            self.events.emit(|| Event::EnemyMove { who, enemy: def, index: next_move as usize });
            self.deeds(&self.content[def].moves[next_move as usize].effects, || {
                Source::new(who, Cause::Enemy(def))
            })?;
        }
        self.tell(Moment::TurnEnd, who, Occasion::default)?;
        self.choose_move(who)
    }

    #[inline(always)]
    pub(super) fn choose_move(&mut self, who: Who) -> Flow {
        if self.fight[who].is_alive() && !self.fight[who].bidden {
            let chosen =
                self.decide(who).map_err(|halt| self.blame(halt, Cause::Enemy(self.fight[who].def)))?;
            self.fight.plan(who, chosen);
        }
        Ok(())
    }

    #[inline(always)]
    fn decide(&mut self, who: Who) -> Flow<usize> {
        let Fighter { def, next_move, streak, .. } = self.fight[who];
        let (enemy, last) = (&self.content[def], next_move as usize);
        let moves = &enemy.moves;
        match if streak == 0 { enemy.first_move } else { moves[last].next } {
            Some(bound) if streak == 0 || self.allows(who, &moves[bound])? => {
                return Ok(bound);
            }
            _ => {}
        }
        let is_spent = |at: usize| at == last && streak >= moves[last].max_repeat;
        if enemy.pattern != Pattern::Random {
            let start = if enemy.pattern == Pattern::Cycle && streak > 0 { last + 1 } else { 0 };
            for at in (start..moves.len()).chain(0..start.min(moves.len())) {
                let is_passed =
                    enemy.pattern == Pattern::First && (is_spent(at) || self.weight(who, &moves[at])? == 0);
                if !is_passed && self.allows(who, &moves[at])? {
                    return Ok(at);
                }
            }
            return Ok(last);
        }
        if !enemy.looks_around {
            let spent = is_spent(last).then_some(last);
            return Ok(self.fight.counters.enemy_luck.among(&enemy.odds, spent).unwrap_or(last));
        }
        let mut weights = SmallVec::<[u32; 8]>::new();
        for (at, each) in moves.iter().enumerate() {
            let is_open = !is_spent(at) && self.allows(who, each)?;
            weights.push(if is_open { self.weight(who, each)? } else { 0 });
        }
        Ok(self.fight.counters.enemy_luck.weighted(weights.iter().copied().enumerate()).unwrap_or(last))
    }

    #[inline(always)]
    fn allows(&mut self, who: Who, next: &Move) -> Flow<bool> {
        if next.when.is_none() {
            Ok(true)
        } else {
            self.holds(next.when, &Source::new(who, Cause::Enemy(self.fight[who].def)), None, None)
        }
    }

    fn weight(&mut self, who: Who, next: &Move) -> Flow<u32> {
        Ok(self.amount(next.weight, &Source::new(who, Cause::Enemy(self.fight[who].def)), None, None)?.max(0)
            as u32)
    }
}
