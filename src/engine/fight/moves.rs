//! Fighters that act by their moves: how they enter, choose and take their turn.

use super::Fighter;
use super::modifiers::Query;
use super::resolver::{Flow, Focus, Resolver};
use super::source::{EventInfo, Source};
use crate::engine::content::{
    Cause, EnemyId, HookEvent, Interests, MoveId, Outlook, Pending, Prospect, Quantity,
};
use crate::engine::event::Event;
use crate::engine::pieces::{FightSide, FighterId};
use crate::engine::{Fight, InlineVec};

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

    #[inline]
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

    #[inline(never)]
    pub(super) fn take_turn(&mut self, who: FighterId) -> Flow {
        const STARTS: Interests =
            Interests::of(&[HookEvent::BeforeDraw, HookEvent::TurnStart], &[]);
        if self.fight[who].interests.meet(STARTS) {
            self.tell(HookEvent::BeforeDraw, who, EventInfo::none)?;
            self.tell(HookEvent::TurnStart, who, EventInfo::none)?;
        }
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

    /// With no move open, it makes its last one again.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn choose_move(&mut self, who: FighterId) -> Flow {
        let content = self.content;
        let fighter = &self.fight[who];
        if !fighter.acts() || fighter.bidden {
            return Ok(());
        }
        let (def, last, streak) = (fighter.def, fighter.next_move, fighter.streak);
        if content.uses.anything.modifies(Quantity::IntentsShown) {
            self.fight.note_move_seen(who);
        }
        let chosen = match content.outlook(def, last, streak) {
            Outlook::Certain(next) => *next,
            Outlook::Odds { weights, total } => {
                let luck = &mut self.fight.counters.enemy_luck;
                luck.weighted_within(*total, weights.iter().copied())
                    .unwrap_or(last)
            }
            Outlook::Open { tried, drawn } => {
                let source = Source::new(who, Cause::Enemy(def));
                match self.look_around(&source, tried, drawn.as_deref()) {
                    Ok(chosen) => chosen.unwrap_or(last),
                    Err(halt) => return Err(self.blame(halt, source.cause)),
                }
            }
        };
        let fighter = &mut self.fight[who];
        fighter.streak = if chosen == last { streak + 1 } else { 1 };
        fighter.next_move = chosen;
        Ok(())
    }

    #[inline(never)]
    fn look_around(
        &mut self,
        source: &Source,
        tried: &[Prospect],
        drawn: Option<&[Prospect]>,
    ) -> Flow<Option<MoveId>> {
        for prospect in tried {
            if self.weight(prospect, source)? > 0 && self.allows(prospect, source)? {
                return Ok(Some(prospect.id));
            }
        }
        let Some(drawn) = drawn else { return Ok(None) };
        let mut weights = InlineVec::<(MoveId, u32), 8>::default();
        let mut total = 0;
        for prospect in drawn {
            if self.allows(prospect, source)? {
                let weight = self.weight(prospect, source)?;
                weights.push((prospect.id, weight));
                total += u64::from(weight);
            }
        }
        let weights = weights.iter().map(|(id, weight)| (*id, u64::from(*weight)));
        Ok((self.fight.counters.enemy_luck).weighted_within(total, weights))
    }

    #[inline(always)]
    fn allows(&mut self, prospect: &Prospect, source: &Source) -> Flow<bool> {
        match &prospect.when {
            Pending::Known(holds) => Ok(*holds != 0),
            Pending::Open(condition) => self.test(condition, source, Focus::Nothing),
        }
    }

    #[inline(always)]
    fn weight(&mut self, prospect: &Prospect, source: &Source) -> Flow<u32> {
        let weight = match &prospect.weight {
            Pending::Known(weight) => *weight,
            Pending::Open(formula) => self.work_out(formula, source, Focus::Nothing)?,
        };
        Ok(weight.max(0) as u32)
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
