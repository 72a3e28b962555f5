//! Questions to the player: which card, fighter, option, relic or potion?

use super::Mode;
use super::ops::Reach;
use super::resolver::{Flow, Halt, Resolver};
use super::source::Source;
use crate::engine::content::{Cause, Content, Effect, Place};
use crate::engine::pieces::{CHOICE_LIMIT, Cap, Card, FighterId};
use crate::engine::words::counted;
use crate::engine::{FightSide, MenuId, Name, OptionId, PotionId, RelicId};
use crate::engine::{Pick, say};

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
    /// The page whose options these are.
    pub page: Option<(MenuId, Name)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Candidate {
    Card(Card),
    /// An enemy or an ally, with its index on its side.
    Fighter(FighterId, FightSide, u32),
    /// One of a list, with its place there.
    Listed(Listed, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Listed {
    Option(OptionId),
    Relic(RelicId),
    Potion(PotionId),
}

impl Candidate {
    /// The number that an answer gives for it.
    pub fn number(self) -> u32 {
        match self {
            Self::Card(card) => card.uid,
            Self::Fighter(.., index) | Self::Listed(_, index) => index,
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
        if let Self::Fighter(who, ..) = self {
            Some(who)
        } else {
            None
        }
    }
}

impl Choice {
    pub(super) fn of_one(candidates: Vec<Candidate>, effect: &Effect, source: &Source) -> Self {
        Self {
            candidates,
            effect: *effect,
            cause: source.cause,
            left: 1,
            optional: false,
            page: None,
        }
    }

    /// The side whose fighters it is among, if it is among fighters.
    pub fn side(&self) -> Option<FightSide> {
        match self.candidates.first()? {
            Candidate::Fighter(_, side, _) => Some(*side),
            Candidate::Card(_) | Candidate::Listed(..) => None,
        }
    }

    /// The options, relics or potions that it is among, each with the number that answers it.
    pub fn listed(&self) -> Vec<(Listed, u32)> {
        let listed = |candidate: &Candidate| match *candidate {
            Candidate::Listed(listed, index) => Some((listed, index)),
            Candidate::Card(_) | Candidate::Fighter(..) => None,
        };
        self.candidates.iter().filter_map(listed).collect()
    }

    pub fn cards(&self) -> Vec<Card> {
        self.candidates
            .iter()
            .filter_map(|candidate| candidate.card())
            .collect()
    }

    /// Where its cards lie, if it is among cards.
    pub fn place(&self, content: &Content) -> Option<Place> {
        let is_among_cards = matches!(self.effect.op.def().reach, Reach::Cards { .. });
        (is_among_cards && self.side().is_none())
            .then(|| content[self.effect.arguments.cards].place)
    }

    /// `Choose 2 cards to discard`
    pub fn question(&self, content: &Content) -> String {
        let among_things = |content: &Content| {
            question_about(&self.effect, self.optional, self.left as usize, content)
                .unwrap_or_default()
        };
        match self.side() {
            Some(FightSide::Player) => say!(content, "Choose an ally"),
            Some(FightSide::Enemies) => say!(content, "Choose an enemy"),
            None => content.worded(among_things),
        }
    }

    /// Each way in which `effect` may come to ask, for the translators.
    pub fn possible_questions(effect: &Effect, content: &Content) -> Vec<String> {
        let ways: &[bool] = match effect.op.def().reach {
            Reach::Cards { .. } => match content[effect.arguments.cards].pick {
                Pick::Choose => &[false],
                Pick::UpTo => &[true],
                Pick::All | Pick::Random | Pick::Top => &[],
            },
            _ => &[false, true],
        };
        ways.iter()
            .filter_map(|optional| question_about(effect, *optional, 2, content))
            .collect()
    }
}

fn question_about(
    effect: &Effect,
    optional: bool,
    count: usize,
    content: &Content,
) -> Option<String> {
    let bound = if optional { "up to " } else { "" };
    let some = |noun| format!("Choose {bound}{}", counted(count, noun));
    match effect.op.def().reach {
        Reach::Cards { purpose } => {
            let place = content[effect.arguments.cards].place;
            Some(format!(
                "{} to {}",
                some("card"),
                purpose(&effect.arguments, place)
            ))
        }
        Reach::Asks { noun, purpose } => Some(format!("{}{purpose}", some(noun))),
        _ => None,
    }
}

impl Resolver<'_> {
    /// Returns what the player has chosen, or unwinds the action until they have.
    pub(super) fn ask(&mut self, mut choice: Choice) -> Flow<Vec<Candidate>> {
        let leaves_no_choice = !choice.optional && choice.candidates.len() <= choice.left as usize;
        if leaves_no_choice {
            return Ok(choice.candidates);
        }
        if self.fight.counters.mode != Mode::Real {
            if self.dialogue.alternatives == 0 && !choice.candidates.is_empty() {
                let count = choice.candidates.len();
                self.dialogue.alternatives = count;
                choice
                    .candidates
                    .rotate_left(self.dialogue.preferred % count);
            }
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
            let is_the_last = dialogue.questions == dialogue.answers.len();
            let imagined = dialogue.imagined.take_if(|_| is_the_last);
            let is_imagined = imagined.is_some();
            if let Some(mut luck) = imagined {
                self.fight.become_sample(self.content, &mut luck);
            }
            let is_answer = |candidate: &Candidate| Some(candidate.number()) == answer;
            let Some(at) = choice.candidates.iter().position(is_answer) else {
                break;
            };
            chosen.push(choice.candidates.remove(at));
            choice.left -= 1;
            if is_imagined {
                let owed = if choice.optional {
                    0
                } else {
                    choice.left as usize
                };
                chosen.extend(choice.candidates.iter().take(owed));
                break;
            }
        }
        Ok(chosen)
    }
}
