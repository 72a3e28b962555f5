//! Playing what happens between fights, and looking at it without playing it.

use super::rooms::{ActionResult, RunResolver, Stop};
use super::{Plan, Rules, Run, Stream};
use crate::engine::content::{Content, Quantity};
use crate::engine::fight::{Fight, Opening, RunTrigger, TriggerResult};
use crate::engine::pieces::{Cap, Ending};
use crate::engine::words::grouped;

/// So many things can happen on one floor, outside its fights. It ends an event that has no way out.
const TRIGGER_LIMIT: u32 = 2_000;

impl Run {
    fn opening(&self, rules: &Rules) -> Opening<'_> {
        let floor = self.floor();
        Opening {
            room: self.room_kind(),
            floor,
            act: self.act,
            card_luck: self
                .seed
                .stream(Stream::Triggers as u32, floor << 20 | self.triggers),
            stacked: rules.stacked,
            ..Opening::of(&self.hero)
        }
    }

    /// Shows `look` the player as formulas see them between fights.
    pub fn look<T>(&self, rules: &Rules, look: impl FnOnce(&Fight, &Content) -> T) -> T {
        look(
            Fight::between_fights(&mut None, &rules.content, &self.opening(rules)),
            &rules.content,
        )
    }

    /// What modifiers would make of a number. Nothing is set off.
    pub fn ask(&self, rules: &Rules, quantity: Quantity, usual: i32) -> i32 {
        if !rules.content.uses.anything.modifies(quantity) {
            return usual;
        }
        self.look(rules, |fight, content| {
            fight.quantity(content, quantity, usual).max(0)
        })
    }
}

impl RunResolver<'_> {
    /// Returns the number that it asks about, if any.
    pub fn trigger(&mut self, trigger: RunTrigger) -> ActionResult<i32> {
        Ok(self.play_trigger(trigger)?.number)
    }

    pub fn play_trigger(&mut self, trigger: RunTrigger) -> ActionResult<TriggerResult> {
        let content = &self.rules.content;
        let run = &mut *self.run;
        let takes_a_turn = match (&self.rules.plan, trigger) {
            (_, RunTrigger::Ask(Quantity::Healing, _)) => false,
            (Plan::Run(rules), _) => trigger.concerns(rules.triggers),
            (Plan::Fight(_), _) => true,
        };
        run.triggers += u32::from(takes_a_turn);
        if !trigger.concerns(content.uses.anything) {
            return Ok(TriggerResult {
                number: trigger.usual(),
                ..TriggerResult::default()
            });
        }
        if run.triggers > TRIGGER_LIMIT {
            let limit = grouped(TRIGGER_LIMIT.into());
            run.why_stalled = Some(format!(
                "stopped at the cap of {limit} things that happen in one room"
            ));
            return Err(self.end(Ending::Stall(Cap::Choices)));
        }
        let mut place = None;
        let (after, result) = Fight::play_trigger(
            &mut place,
            content,
            &run.opening(self.rules),
            trigger,
            self.dialogue,
        );
        after.update(&mut run.hero);
        after.hand_back(content, &mut run.hero);
        run.hp_lost += after.counters.hp_lost;
        run.why_stalled = after.why_stalled(content);
        match (after.counters.ending, after.take_choice()) {
            (Some(ending), _) => Err(self.end(ending)),
            (None, Some(choice)) => Err(Stop::Asks(choice)),
            (None, None) => Ok(result),
        }
    }
}
