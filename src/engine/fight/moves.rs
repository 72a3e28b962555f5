//! Fighters that act by their moves: how they enter, choose and take their turn.

use smallvec::SmallVec;

use super::Fighter;
use super::modifiers::Query;
use super::resolver::{Flow, Focus, Resolver};
use super::source::{EventInfo, Source};
use crate::engine::Fight;
use crate::engine::content::{Cause, EnemyId, HookEvent, MoveDef, MoveId, Pattern, Quantity};
use crate::engine::event::Event;
use crate::engine::pieces::{FightSide, FighterId};

impl Resolver<'_> {
    /// It has `hp`, or else what it rolls.
    #[inline]
    pub(super) fn bring_in(
        &mut self,
        id: EnemyId,
        side: FightSide,
        hp: Option<i32>,
    ) -> Flow<FighterId> {
        let def = &self.content[id];
        let hp = hp.unwrap_or_else(|| {
            self.fight
                .counters
                .enemy_luck
                .between(def.hp_min, def.hp_max)
        });
        let who = self
            .fight
            .add_fighter(Fighter::new(self.content, id, side, hp));
        let mut hp = hp;
        if side == FightSide::Enemies {
            let info = EventInfo {
                amount: hp,
                other: Some(who),
                ..EventInfo::NONE
            };
            hp = self.modify(Query::new(Quantity::EnemyHp, FighterId::PLAYER, info))?;
        }
        let fighter = &mut self.fight[who];
        if fighter.is_alive() {
            fighter.max_hp = hp.max(1);
            fighter.hp = fighter.max_hp;
        }
        Ok(who)
    }

    pub(super) fn give_starting_statuses(&mut self, who: FighterId) -> Flow {
        for (status, amount) in &self.content[self.fight[who].def].starts_with {
            if self.fight[who].is_alive() {
                self.change_status(who, *status, *amount)?;
            }
        }
        Ok(())
    }

    pub(super) fn has_room_for_an_ally(&self) -> bool {
        self.fight.counters.living_allies < self.content.settings.ally_limit
    }

    pub(super) fn announce_arrival(&mut self, who: FighterId) -> Flow {
        if self.fight[who].side == FightSide::Player {
            return Ok(());
        }
        self.announce(HookEvent::EnemyEntered, || EventInfo {
            other: Some(who),
            ..EventInfo::NONE
        })
    }

    #[inline]
    pub(super) fn take_turn(&mut self, who: FighterId) -> Flow {
        self.tell(HookEvent::BeforeDraw, who, EventInfo::none)?;
        self.tell(HookEvent::TurnStart, who, EventInfo::none)?;
        let fighter = &mut self.fight[who];
        if fighter.acts() {
            fighter.bidden = false;
            let Fighter {
                def,
                next_move: made,
                side,
                ..
            } = *fighter;
            self.emit(|| Event::EnemyMove { who, made });
            let mut source = Source::new(who, Cause::Enemy(def));
            source.aim = if side == FightSide::Enemies && self.fight.counters.living_allies == 0 {
                Some(FighterId::PLAYER)
            } else {
                self.fight
                    .single_out(self.content[made].aim.unwrap_or(self.content[def].aim), who)
            };
            self.run_effects(&self.content[made].effects, &mut source)?;
        }
        self.tell(HookEvent::TurnEnd, who, EventInfo::none)?;
        self.choose_move(who)
    }

    pub(super) fn choose_move(&mut self, who: FighterId) -> Flow {
        let fighter = &self.fight[who];
        if !fighter.acts() || fighter.bidden {
            return Ok(());
        }
        let cause = Cause::Enemy(fighter.def);
        if self.content.uses.anything.modifies(Quantity::IntentsShown) {
            self.fight.note_move_seen(who);
        }
        let chosen = self.decide(who).map_err(|halt| self.blame(halt, cause))?;
        let fighter = &mut self.fight[who];
        fighter.streak = if chosen == fighter.next_move {
            fighter.streak + 1
        } else {
            1
        };
        fighter.next_move = chosen;
        Ok(())
    }

    #[inline]
    fn decide(&mut self, who: FighterId) -> Flow<MoveId> {
        let content = self.content;
        let Fighter {
            def,
            next_move: last,
            streak,
            ..
        } = self.fight[who];
        let enemy = &content[def];
        let bound = if streak == 0 {
            enemy.first_move
        } else {
            content[last].next
        };
        if let Some(bound) = bound
            && (streak == 0 || self.allows(who, &content[bound])?)
        {
            return Ok(bound);
        }
        let spent = (streak >= content[last].max_repeat).then_some(last);
        let first = enemy.moves.start;
        let end = enemy.moves.end;
        let nth = |at: usize| MoveId(first + at as u32);
        match enemy.pattern {
            Pattern::Cycle => {
                let start = if streak > 0 { last.0 + 1 } else { first };
                for each in (start..end).chain(first..start).map(MoveId) {
                    if self.allows(who, &content[each])? {
                        return Ok(each);
                    }
                }
                Ok(last)
            }
            Pattern::First => {
                for each in (first..end).map(MoveId).filter(|each| Some(*each) != spent) {
                    if self.weight(who, &content[each])? > 0 && self.allows(who, &content[each])? {
                        return Ok(each);
                    }
                }
                Ok(last)
            }
            Pattern::Random if !enemy.looks_around => {
                let spent = spent.map(|spent| (spent.0 - first) as usize);
                Ok(self
                    .fight
                    .counters
                    .enemy_luck
                    .among(&enemy.odds, spent)
                    .map_or(last, nth))
            }
            Pattern::Random => {
                let mut weights = SmallVec::<[u32; 8]>::new();
                for each in (first..end).map(MoveId) {
                    let is_open = Some(each) != spent && self.allows(who, &content[each])?;
                    weights.push(if is_open {
                        self.weight(who, &content[each])?
                    } else {
                        0
                    });
                }
                let luck = &mut self.fight.counters.enemy_luck;
                Ok(luck
                    .weighted(weights.iter().copied().enumerate())
                    .map_or(last, nth))
            }
        }
    }

    #[inline]
    fn allows(&mut self, who: FighterId, next: &MoveDef) -> Flow<bool> {
        if next.when.is_none() {
            return Ok(true);
        }
        self.holds(
            next.when,
            &Source::new(who, Cause::Enemy(self.fight[who].def)),
            Focus::Nothing,
        )
    }

    fn weight(&mut self, who: FighterId, next: &MoveDef) -> Flow<u32> {
        let source = Source::new(who, Cause::Enemy(self.fight[who].def));
        Ok(self.amount(next.weight, &source, Focus::Nothing)?.max(0) as u32)
    }
}

impl Fight {
    #[cold]
    fn note_move_seen(&mut self, who: FighterId) {
        let Fighter {
            next_move, streak, ..
        } = self[who];
        let seen = &mut self.rare_mut().moves_seen;
        seen.retain(|(other, ..)| *other != who);
        seen.push((who, next_move, streak));
    }
}
