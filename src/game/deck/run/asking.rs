//! Actions that stop to ask the player.
//!
//! The rules are written straight through, as if every answer were at hand. When one is not, the action unwinds
//! and the run is left as it stood then, for the player to look at. An answer puts the run back to before the
//! action and plays it again, with all the answers so far.

use super::Run;
use super::rooms::{Journey, Stop};
use crate::game::deck::DeckGame;
use crate::game::deck::action::Action;
use crate::game::deck::event::Event;
use crate::game::deck::fight::Choice;
use crate::game::{Answer, Refusal, Sink};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pending {
    choice: Choice,
    attempt: Attempt,
}

#[derive(Clone, Debug, PartialEq)]
struct Attempt {
    before: Run,
    /// `None` for the start of the game.
    action: Option<Action>,
    answers: Vec<Answer>,
    /// How many of its events have been told already.
    told: usize,
}

/// Passes on only the events that are new, and has the answers ready.
struct Again<'a, S> {
    sink: &'a mut S,
    answers: std::slice::Iter<'a, Answer>,
    told: usize,
    seen: usize,
}

impl<S: Sink<Event>> Sink<Event> for Again<'_, S> {
    #[inline]
    fn emit(&mut self, event: impl FnOnce() -> Event) {
        self.seen += 1;
        if self.seen > self.told {
            self.sink.emit(event);
        }
    }

    fn is_listening(&self) -> bool {
        self.sink.is_listening()
    }

    fn answer(&mut self) -> Option<Answer> {
        self.answers.next().copied()
    }
}

impl Run {
    /// While there is one, the only action is to answer it.
    #[inline(always)]
    pub fn choice(&self) -> Option<&Choice> {
        self.pending.as_ref().map(|pending| &pending.choice)
    }

    /// For content in which something may ask.
    #[inline(never)]
    pub(super) fn act_or_ask(
        &mut self,
        game: &DeckGame,
        action: Option<&Action>,
        sink: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let mut attempt = match (action, self.choice()) {
            (Some(Action::Select { uid }), Some(choice)) => {
                check(choice, *uid)?;
                let Some(Pending { mut attempt, .. }) = self.pending.take().map(|pending| *pending) else {
                    return Ok(());
                };
                attempt.answers.push(*uid);
                self.clone_from(&attempt.before);
                attempt
            }
            (_, Some(_)) => return Err(Refusal("a card must be chosen first, with `select`".into())),
            (_, None) => {
                Attempt { before: self.clone(), action: action.cloned(), answers: Vec::new(), told: 0 }
            }
        };
        let events = &mut Again { sink, answers: attempt.answers.iter(), told: attempt.told, seen: 0 };
        let mut journey = Journey { game, run: self, events };
        let outcome = match &attempt.action {
            Some(action) => journey.act(action),
            None => journey.set_out(),
        };
        match outcome {
            Err(Stop::Refused(refusal)) => return Err(refusal),
            Err(Stop::Asks(choice)) => {
                attempt.told = events.seen;
                self.pending = Some(Box::new(Pending { choice: *choice, attempt }));
            }
            Ok(()) | Err(Stop::Over) => {}
        }
        Ok(())
    }
}

fn check(choice: &Choice, answer: Answer) -> Result<(), Refusal> {
    match answer {
        None if !choice.optional => Err(Refusal("this choice cannot be declined".into())),
        Some(uid) if choice.cards.iter().all(|card| card.uid != uid) => {
            Err(Refusal(format!("no card with uid {uid} is among the choices")))
        }
        _ => Ok(()),
    }
}
