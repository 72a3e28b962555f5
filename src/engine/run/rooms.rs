//! Entering a room, and coming out of a fight.

use super::{Phase, Plan, Rules, Run, RunRules, Stream};
use crate::engine::content::{EncounterId, EncounterPool, RoomKind};
use crate::engine::event::Event;
use crate::engine::fight::{Choice, Dialogue, Fight, Opening, RunTrigger};
use crate::engine::outcome::Refusal;
use crate::engine::pieces::Ending;
use crate::engine::{ActRules, Content, EnemyId, HookEvent, Quantity, Room};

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
    /// The enemies that the current fight began with.
    pub fn line_up(&self, content: &Content, encounter: EncounterId) -> Vec<EnemyId> {
        content[encounter].line_up(&mut self.luck(Stream::LineUp))
    }
}

impl RunResolver<'_> {
    pub fn enter(&mut self, rules: &RunRules, node: u32) -> ActionResult {
        self.run.trail.push(node);
        self.run.fight = None;
        self.run.triggers = 0;
        self.run.history.interrupted = None;
        let act = &rules[self.run.act];
        let Room {
            row,
            kind: mut room,
            ..
        } = self.run.map[node as usize];
        let mut event = None;
        self.run.history.surprise = None;
        if room == RoomKind::Event {
            let surprise = self.roll_surprise(act)?;
            event = self.draw_event(act).filter(|_| surprise.is_none());
            self.run.history.surprise = surprise.or(event.is_none().then_some(RoomKind::Fight));
            room = self.run.history.surprise.unwrap_or(room);
        }
        let encounter = self.draw_encounter(act, room, row);
        let floor = self.run.floor();
        self.dialogue.emit(|| Event::Enter {
            node,
            room,
            floor,
            encounter,
        });
        self.trigger(RunTrigger::Announce(HookEvent::RoomEntered, 0))?;
        match event {
            Some(event) => self.meet(event),
            None => self.open_room(act, room, encounter),
        }
    }

    fn open_room(
        &mut self,
        act: &ActRules,
        room: RoomKind,
        encounter: Option<EncounterId>,
    ) -> ActionResult {
        match (encounter, room) {
            (Some(encounter), _) => return self.start_fight(encounter),
            (None, RoomKind::Shop) => self.run.phase = Phase::Shop(self.stock_shop(act)?),
            (None, RoomKind::Treasure) => return self.open_treasure(act),
            (None, _) => self.run.phase = Phase::Rest,
        }
        Ok(())
    }

    /// What an event room turns out to be, if it is no event.
    fn roll_surprise(&mut self, act: &ActRules) -> ActionResult<Option<RoomKind>> {
        let quantities = [
            Quantity::EventTreasureChance,
            Quantity::EventShopChance,
            Quantity::EventFightChance,
        ];
        let mut roll = self.run.luck(Stream::Event).fork().between(0, 99);
        for ((room, usual), quantity) in act.event_surprises.into_iter().zip(quantities) {
            roll -= self.trigger(RunTrigger::Ask(quantity, usual))?;
            if roll < 0 {
                return Ok(Some(room));
            }
        }
        Ok(None)
    }

    /// It is not the one just fought, if there is another. `None` for a room that has no fight.
    fn draw_encounter(&self, act: &ActRules, room: RoomKind, row: usize) -> Option<EncounterId> {
        let pool = match room {
            RoomKind::Fight if row < act.easy_rows => EncounterPool::Easy,
            RoomKind::Fight => EncounterPool::Normal,
            RoomKind::Elite => EncounterPool::Elite,
            RoomKind::Boss => EncounterPool::Boss,
            RoomKind::Rest | RoomKind::Shop | RoomKind::Treasure | RoomKind::Event => return None,
        };
        let pool = &act.encounters[pool as usize];
        let others = pool
            .iter()
            .filter(|encounter| Some(**encounter) != self.run.encounter);
        let odds = others.map(|encounter| (*encounter, self.rules.content[*encounter].weight));
        self.run
            .luck(Stream::Encounter)
            .weighted(odds)
            .or(pool.first().copied())
    }

    pub fn start_fight(&mut self, encounter: EncounterId) -> ActionResult {
        let Rules {
            content,
            on_top,
            statuses,
            stacked,
            ..
        } = self.rules;
        let def = &content[encounter];
        let rolled = (!def.rolls.is_empty()).then(|| self.run.line_up(content, encounter));
        let opening = Opening {
            hero: &self.run.hero,
            allies: &def.allies,
            enemies: rolled.as_ref().unwrap_or(&def.enemies),
            on_top,
            statuses,
            stacked: *stacked,
            room: Some(self.run.room_kind().unwrap_or(def.room)),
            floor: self.run.floor(),
            act: self.run.act,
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
        match &self.rules.plan {
            Plan::Run(rules) if ending == Ending::Victory => self.collect_winnings(rules),
            _ => Err(self.end(ending)),
        }
    }

    pub fn end(&mut self, ending: Ending) -> Stop {
        self.run.phase = Phase::Over(ending);
        if matches!(self.rules.plan, Plan::Run(_)) {
            self.dialogue.emit(|| Event::RunOver { ending });
        }
        Stop::Over
    }
}
