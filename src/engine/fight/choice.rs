//! Questions to the player: which card, or which fighter?

use super::Mode;
use super::ops::Reach;
use super::resolver::{Flow, Halt, Resolver};
use super::source::Source;
use crate::engine::content::{Cause, Content, Effect, Place};
use crate::engine::pieces::{CHOICE_LIMIT, Cap, Card, FighterId};
use crate::engine::words::counted;

/// Which one of these? Several are chosen one after the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub candidates: Vec<Candidate>,
    /// The effect that asks, and the row that it belongs to.
    pub effect: Effect,
    pub cause: Cause,
    /// How many are still to be chosen, this one included.
    pub left: u32,
    /// Whether the player may stop here.
    pub optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Candidate {
    Card(Card),
    /// An enemy, with its index.
    Enemy(FighterId, u32),
}

impl Candidate {
    /// The number that an answer gives for it.
    pub fn number(self) -> u32 {
        match self {
            Self::Card(card) => card.uid,
            Self::Enemy(_, index) => index,
        }
    }

    pub fn card(self) -> Option<Card> {
        if let Self::Card(card) = self {
            Some(card)
        } else {
            None
        }
    }

    pub fn fighter(self) -> Option<FighterId> {
        if let Self::Enemy(who, _) = self {
            Some(who)
        } else {
            None
        }
    }
}

impl Choice {
    pub fn cards(&self) -> Vec<Card> {
        self.candidates
            .iter()
            .filter_map(|candidate| candidate.card())
            .collect()
    }

    /// Where its cards lie, if it is among cards.
    pub fn place(&self, content: &Content) -> Option<Place> {
        let is_among_cards = matches!(self.effect.op.def().reach, Reach::Cards { .. });
        is_among_cards.then(|| content[self.effect.arguments.cards].place)
    }

    /// `Choose 2 cards to discard`
    pub fn question(&self, content: &Content) -> String {
        let (Reach::Cards { purpose }, Some(place)) =
            (self.effect.op.def().reach, self.place(content))
        else {
            return "Choose an enemy".into();
        };
        let bound = if self.optional { "up to " } else { "" };
        let cards = counted(self.left as usize, "card");
        format!(
            "Choose {bound}{cards} to {}",
            purpose(&self.effect.arguments, place)
        )
    }
}

impl Resolver<'_> {
    /// Returns what the player has chosen, or unwinds the action until they have.
    pub(super) fn ask(&mut self, mut choice: Choice) -> Flow<Vec<Candidate>> {
        let leaves_no_choice = !choice.optional && choice.candidates.len() <= choice.left as usize;
        if leaves_no_choice || self.fight.counters.mode != Mode::Real {
            choice.candidates.truncate(choice.left as usize);
            return Ok(choice.candidates);
        }
        let mut chosen = Vec::new();
        while choice.left > 0 {
            let dialogue = &mut *self.dialogue;
            if dialogue.questions >= CHOICE_LIMIT as usize {
                return Err(Cap::Choices.into());
            }
            let Some(&answer) = dialogue.answers.get(dialogue.questions) else {
                self.fight.rare_mut().choice = Some(Box::new(choice));
                return Err(Halt::Asks);
            };
            dialogue.questions += 1;
            // All that happened up to the latest question was told when that was asked.
            if let Some(events) = &mut dialogue.events {
                events.clear();
            }
            let is_answer = |candidate: &Candidate| Some(candidate.number()) == answer;
            let Some(at) = choice.candidates.iter().position(is_answer) else {
                break;
            };
            chosen.push(choice.candidates.remove(at));
            choice.left -= 1;
        }
        Ok(chosen)
    }

    pub(super) fn ask_for_enemy(
        &mut self,
        effect: &Effect,
        source: &Source,
    ) -> Flow<Option<FighterId>> {
        let living = self
            .fight
            .enemies()
            .zip(0..)
            .filter(|(who, _)| self.fight[*who].is_alive());
        let candidates = living
            .map(|(who, index)| Candidate::Enemy(who, index))
            .collect();
        let choice = Choice {
            candidates,
            effect: *effect,
            cause: source.cause,
            left: 1,
            optional: false,
        };
        Ok(self
            .ask(choice)?
            .first()
            .and_then(|chosen| chosen.fighter()))
    }
}
