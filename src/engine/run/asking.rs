//! Applying an action, which may stop to ask the player.
//!
//! The rules are written straight through, as if every answer were at hand. When one is not, the
//! action unwinds and the run is left as it stood then, for the player to look at. An answer puts
//! the run back to before the action and plays it again, with all the answers so far.

use serde::{Deserialize, Serialize};

use super::rooms::{ActionResult, RunResolver, Stop};
use super::{Departure, Map, Phase, Rules, Run};
use crate::engine::action::{Action, Answer};
use crate::engine::chance::{Rng, Seed};
use crate::engine::event::Event;
use crate::engine::fight::{Choice, Dialogue, Fight, Play};
use crate::engine::outcome::Refusal;
use crate::engine::run::History;
use crate::engine::sink::{Silent, Sink};
use crate::engine::{ActId, FightSide};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pending {
    pub choice: Choice,
    pub before: Run,
    pub attempt: Attempt,
}

/// An action, with the answers that it has been given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Attempt {
    /// `None` for the start of the game.
    pub action: Option<Action>,
    pub answers: Vec<Answer>,
}

impl Run {
    #[inline]
    pub fn start(
        rules: &Rules,
        departure: Departure,
        seed: Seed,
        events: &mut impl Sink<Event>,
    ) -> Self {
        let mut run = Self {
            seed,
            hero: departure.hero,
            act: ActId::default(),
            floors_before: 0,
            map: Map::default(),
            rows_skipped: departure.rows_skipped,
            trail: Vec::new(),
            phase: Phase::Map,
            fight: None,
            encounter: None,
            hp_lost: 0,
            turns: 0,
            why_stalled: None,
            new_relics: departure.new_relics,
            triggers: 0,
            history: History::default(),
            pending: None,
        };
        let start = Attempt {
            action: None,
            answers: Vec::new(),
        };
        run.attempt(rules, start, events)
            .expect("only an action can be refused");
        run
    }

    /// While there is one, the only action is to answer it.
    #[inline]
    pub fn choice(&self) -> Option<&Choice> {
        self.pending.as_ref().map(|pending| &pending.choice)
    }

    /// A refused action changes nothing and reports nothing.
    pub fn apply(
        &mut self,
        rules: &Rules,
        action: Action,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let Some(choice) = self.choice() else {
            return self.attempt(
                rules,
                Attempt {
                    action: Some(action),
                    answers: Vec::new(),
                },
                events,
            );
        };
        let Action::Select { answer } = action else {
            return Err(Refusal("a choice must be made first, with `select`".into()));
        };
        check_answer(choice, answer)?;
        let Some(pending) = self.pending.take() else {
            return Ok(());
        };
        let Pending {
            before,
            mut attempt,
            ..
        } = *pending;
        attempt.answers.push(answer);
        *self = before;
        self.attempt(rules, attempt, events)
    }

    /// How a legal action could turn out, for all that the player knows. What it draws or rolls
    /// comes from `luck`.
    pub fn imagine(&self, rules: &Rules, action: Action, luck: &mut Rng) -> Result<Self, Refusal> {
        let (Some(pending), Action::Select { answer }) = (&self.pending, action) else {
            let mut copy = self.clone();
            copy.seed = Seed::drawn_from(luck);
            copy.apply(rules, action, &mut Silent)?;
            return Ok(copy);
        };
        // What led up to the question has been seen, so it is played again as it really went.
        let mut dialogue = Dialogue {
            answers: [&pending.attempt.answers[..], &[answer]].concat(),
            imagined: Some(Box::new(luck.fork())),
            ..Dialogue::default()
        };
        let mut copy = pending.before.clone();
        copy.resolve_or_ask(rules, pending.attempt.action, &mut dialogue)?;
        Ok(copy)
    }

    /// Applies the plays that `choose` gives until the fight is over, with `None` to end a turn.
    /// That saves looking each one up again. Returns `false`, having done nothing, if there is no
    /// fight or the content has choices.
    #[inline]
    pub fn fight_through(
        &mut self,
        rules: &Rules,
        events: &mut impl Sink<Event>,
        choose: impl FnMut(&Fight) -> Option<Play>,
    ) -> bool {
        let is_open = matches!(self.phase, Phase::Combat) && !rules.content.uses.choices;
        let Some(fight) = self.fight.as_mut().filter(|_| is_open) else {
            return false;
        };
        let mut dialogue = Dialogue::new(events.is_listening());
        fight.apply_all(&rules.content, &mut dialogue, choose);
        let going = RunResolver {
            rules,
            run: self,
            dialogue: &mut dialogue,
        }
        .follow_fight();
        debug_assert!(matches!(going, Ok(()) | Err(Stop::Over)));
        pass_on(&mut dialogue, events);
        true
    }

    #[inline]
    pub(super) fn attempt(
        &mut self,
        rules: &Rules,
        Attempt { action, answers }: Attempt,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let mut dialogue = Dialogue {
            answers,
            ..Dialogue::new(events.is_listening())
        };
        if rules.content.uses.choices {
            self.resolve_or_ask(rules, action, &mut dialogue)?;
        } else if let Err(Stop::Refused(refusal)) = self.resolve(rules, action, &mut dialogue) {
            return Err(refusal);
        }
        pass_on(&mut dialogue, events);
        Ok(())
    }

    #[inline(never)]
    fn resolve_or_ask(
        &mut self,
        rules: &Rules,
        action: Option<Action>,
        dialogue: &mut Dialogue,
    ) -> Result<(), Refusal> {
        let before = self.clone();
        match self.resolve(rules, action, dialogue) {
            Err(Stop::Refused(refusal)) => return Err(refusal),
            Err(Stop::Asks(choice)) => {
                let attempt = Attempt {
                    action,
                    answers: std::mem::take(&mut dialogue.answers),
                };
                self.pending = Some(Box::new(Pending {
                    choice: *choice,
                    before,
                    attempt,
                }));
            }
            Ok(()) | Err(Stop::Over) => {}
        }
        Ok(())
    }

    fn resolve(
        &mut self,
        rules: &Rules,
        action: Option<Action>,
        dialogue: &mut Dialogue,
    ) -> ActionResult {
        let mut resolver = RunResolver {
            rules,
            run: self,
            dialogue,
        };
        match action {
            Some(action) => resolver.act(action),
            None => resolver.set_out(),
        }
    }
}

#[inline]
fn pass_on(dialogue: &mut Dialogue, sink: &mut impl Sink<Event>) {
    if sink.is_listening() {
        for event in dialogue.events.take().unwrap_or_default() {
            sink.emit(|| event);
        }
    }
}

fn check_answer(choice: &Choice, answer: Answer) -> Result<(), Refusal> {
    match answer {
        None if !choice.optional => Err(Refusal("this choice cannot be declined".into())),
        Some(number)
            if choice
                .candidates
                .iter()
                .all(|candidate| candidate.number() != number) =>
        {
            let what = match choice.side() {
                Some(FightSide::Enemies) => "enemy",
                Some(FightSide::Player) => "ally",
                None if choice.cards().is_empty() => "option",
                None => "card with uid",
            };
            Err(Refusal(format!("no {what} {number} is among the choices")))
        }
        _ => Ok(()),
    }
}
