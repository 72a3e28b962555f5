//! Starting out, and going from one act to the next.

use super::rooms::{ActionResult, RunResolver};
use super::{Phase, Plan, RunRules, Stream, generate_map};
use crate::engine::content::{ActId, Cause, HookEvent, LevelId};
use crate::engine::event::Event;
use crate::engine::fight::RunTrigger;

impl RunResolver<'_> {
    pub fn set_out(&mut self) -> ActionResult {
        let content = &*self.rules.content;
        let skipped = self.run.rows_skipped;
        match &self.rules.plan {
            Plan::Run(rules) => {
                let act = if skipped == 0 {
                    self.first_open_act(0).unwrap_or_default()
                } else {
                    rules.act_of(skipped + 1)
                };
                self.lay_out(rules, act);
                self.run.rows_skipped = skipped.saturating_sub(rules[act].floors_before);
            }
            Plan::Fight(encounter) => self.run.act = content[*encounter].act,
        }
        let owned = self.run.hero.relics.len();
        // A pickup may take a relic away.
        let new_relics =
            self.run.hero.relics[owned.saturating_sub(self.run.new_relics as usize)..].to_vec();
        for relic in new_relics {
            self.trigger(RunTrigger::PickUp(relic))?;
        }
        match self.rules.plan {
            Plan::Fight(encounter) => self.start_fight(encounter),
            Plan::Run(_) if let Some(event) = self.rules.event => self.meet(event),
            Plan::Run(_) if skipped > 0 => Ok(()),
            Plan::Run(_) => {
                for (id, level) in (0..).map(LevelId).zip(&content.levels) {
                    self.trigger(RunTrigger::Effects(Cause::Level(id), &level.effects))?;
                }
                self.begin_act()
            }
        }
    }

    /// The first act from this place in the table whose condition holds.
    pub fn first_open_act(&self, from: usize) -> Option<ActId> {
        let mut acts = self.rules.content.acts.iter().enumerate().skip(from);
        let (at, _) = acts.find(|(_, act)| {
            act.when.is_none()
                || self
                    .run
                    .look(self.rules, |fight, content| fight.holds(content, act.when))
        })?;
        Some(ActId(at as u8))
    }

    pub fn enter_act(&mut self, rules: &RunRules, act: ActId) -> ActionResult {
        self.lay_out(rules, act);
        self.run.rows_skipped = 0;
        self.run.history.potion_drought = 0;
        self.begin_act()
    }

    pub fn lay_out(&mut self, rules: &RunRules, act: ActId) {
        let run = &mut *self.run;
        run.act = act;
        run.floors_before = rules[act].floors_before as u32;
        run.map = generate_map(
            &rules[act].map,
            &mut run.seed.stream(Stream::Map as u32, act.0.into()),
        );
        run.trail.clear();
        run.phase = Phase::Map;
    }

    fn begin_act(&mut self) -> ActionResult {
        let act = self.run.act;
        let def = &self.rules.content[act];
        // A project with no acts has one unnamed act, which is not announced.
        if !def.label.id.is_empty() {
            self.dialogue.emit(|| Event::ActEntered { act });
        }
        self.trigger(RunTrigger::Effects(Cause::Act(act), &def.effects))?;
        self.trigger(RunTrigger::Announce(
            HookEvent::ActEntered,
            act.number() as i32,
        ))
        .map(drop)
    }
}
