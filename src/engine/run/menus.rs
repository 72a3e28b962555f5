//! The rooms that are menus: events and rest sites.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::rooms::{ActionResult, RunResolver};
use super::{ActRules, Phase, Plan, Rules, Run, RunRules, Stream};
use crate::engine::event::Event;
use crate::engine::fight::{OpenOption, RunTrigger};
use crate::engine::{
    Bill, Cause, Content, HookEvent, Listed, MenuId, Name, PageDef, Quantity, Refusal, Stage,
    UsualRest,
};

/// Where the player is in an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventVisit {
    pub event: MenuId,
    /// With none, all that is left is to read what has happened and go.
    pub page: Option<Name>,
    /// The text of the outcome that led here.
    pub told: SmolStr,
}

impl EventVisit {
    pub fn page<'c>(&self, content: &'c Content) -> Option<&'c PageDef> {
        content[self.event].page(self.page?)
    }
}

impl Run {
    fn all_options(&self, rules: &Rules) -> Vec<OpenOption> {
        let content = &*rules.content;
        let first_page = |menu: MenuId| (menu, content[menu].pages.first());
        let (menu, page) = match (&self.phase, &rules.plan) {
            (Phase::Event(visit), _) => (visit.event, visit.page(content)),
            (Phase::Rest, Plan::Run(rules)) => first_page(rules.rest_menu),
            (Phase::Reward(reward), Plan::Run(rules)) if !reward.cards.is_empty() => {
                first_page(rules.reward_menu)
            }
            _ => return Vec::new(),
        };
        page.map_or(Vec::new(), |page| {
            self.look(rules, |fight, content| {
                fight.open_options(content, menu, page)
            })
        })
    }

    /// What [`Action::Option`] chooses among. A rest site's usual two have actions of their own.
    pub fn options(&self, rules: &Rules) -> Vec<OpenOption> {
        let mut options = self.all_options(rules);
        options.retain(|open| rules.content[open.option].usual_rest.is_none());
        options
    }

    /// What one of a choice's list costs, which only an option does.
    pub fn bill_for(&self, rules: &Rules, listed: Listed) -> Bill {
        match (listed, self.combat()) {
            (Listed::Option(option), Some(fight)) => fight.option_bill(&rules.content, option),
            (Listed::Option(option), None) => {
                self.look(rules, |fight, content| fight.option_bill(content, option))
            }
            (Listed::Relic(_) | Listed::Potion(_), _) => Bill::new(),
        }
    }

    pub fn stage(&self) -> Stage {
        if self.phase == Phase::Combat {
            Stage::Fighting
        } else {
            Stage::BetweenFights
        }
    }

    pub fn offers(&self, rules: &Rules, usual: UsualRest) -> bool {
        self.all_options(rules)
            .iter()
            .any(|open| rules.content[open.option].usual_rest == Some(usual))
    }

    /// What a rest would heal now, before it stops at the maximum.
    pub fn rest_heal(&self, rules: &Rules) -> i32 {
        let Plan::Run(run_rules) = &rules.plan else {
            return 0;
        };
        self.ask(
            rules,
            Quantity::Healing,
            run_rules[self.act].rest_heal(self.hero.max_hp),
        )
    }
}

impl RunResolver<'_> {
    pub fn rest(&mut self, act: &ActRules) -> ActionResult {
        let amount = self.trigger(RunTrigger::Ask(
            Quantity::Healing,
            act.rest_heal(self.run.hero.max_hp),
        ))?;
        let hero = &mut self.run.hero;
        let healed = amount.min(hero.max_hp - hero.hp).max(0);
        hero.hp += healed;
        self.dialogue.emit(|| Event::Rested { healed });
        self.trigger(RunTrigger::Announce(HookEvent::Rested, healed))
            .map(drop)
    }

    pub fn draw_event(&self, act: &ActRules) -> Option<MenuId> {
        self.run.look(self.rules, |fight, content| {
            let can_come = |event: &&MenuId| {
                let def = &content[**event];
                (def.repeats || !self.run.history.events_met.contains(event))
                    && fight.holds(content, def.when)
            };
            let odds = act
                .events
                .iter()
                .filter(can_come)
                .map(|event| (*event, content[*event].weight));
            self.run.luck(Stream::Event).weighted(odds)
        })
    }

    pub fn meet(&mut self, event: MenuId) -> ActionResult {
        if !self.run.history.events_met.contains(&event) {
            self.run.history.events_met.push(event);
        }
        self.dialogue.emit(|| Event::Met { event });
        let page = self.rules.content[event].pages.first().map(|page| page.key);
        self.turn_to(EventVisit {
            event,
            page,
            told: SmolStr::default(),
        })
    }

    /// Opens the visit's page. With neither a page nor anything to tell, the event is over.
    pub fn turn_to(&mut self, visit: EventVisit) -> ActionResult {
        let page = visit.page(&self.rules.content);
        let cause = Cause::Menu(visit.event);
        self.run.history.interrupted = None;
        self.run.phase = if page.is_none() && visit.told.is_empty() {
            Phase::Map
        } else {
            Phase::Event(visit)
        };
        self.trigger(RunTrigger::Effects(
            cause,
            page.map_or(&[], |page| &page.effects),
        ))
        .map(drop)
    }

    pub fn take_option(&mut self, rules: &RunRules, index: u32) -> ActionResult {
        let content = &*self.rules.content;
        let options = self.run.options(self.rules);
        let open = options
            .get(index as usize)
            .ok_or_else(|| Refusal(format!("there is no option {index}")))?;
        if !open.is_affordable {
            return Err(Refusal(format!(
                "that costs {}, which is more than is left",
                content.bill_in_words(&open.bill)
            ))
            .into());
        }
        let taking = RunTrigger::TakeOption(open.option);
        let event = match &self.run.phase {
            Phase::Event(visit) => visit.event,
            Phase::Reward(_) => {
                return self.finish_offer(rules, |resolver| resolver.trigger(taking).map(drop));
            }
            _ => {
                self.trigger(taking)?;
                self.run.phase = Phase::Map;
                return Ok(());
            }
        };
        self.run.fight = None;
        let onward = self.play_trigger(taking)?.onward;
        let told = onward
            .outcome
            .map(|at| content[open.option].outcomes[at].text.clone());
        let visit = EventVisit {
            event,
            page: onward.next,
            told: told.unwrap_or_default(),
        };
        let Some(encounter) = onward.fight else {
            return self.turn_to(visit);
        };
        // What led to the fight has been told in the log, and is stale once that is over.
        self.run.history.interrupted = Some(Box::new(EventVisit {
            told: SmolStr::default(),
            ..visit
        }));
        self.start_fight(encounter)
    }
}
