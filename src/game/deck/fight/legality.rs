//! Which cards can be played, and at whom.

use super::facts::Reader;
use super::numbers::Query;
use super::source::{Occasion, Source};
use super::{Card, Fight, Misfire, Who};
use crate::game::Refusal;
use crate::game::deck::content::{Content, Interests};
use crate::game::deck::vocabulary::{Aim, Quantity};
use crate::game::deck::wording::Voice;

/// A card play that has been found legal.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    /// Its position in the hand.
    pub slot: usize,
    pub aim: Option<Who>,
}

pub(super) enum Obstacle {
    Unplayable,
    Costs(i32),
    Condition,
    Forbidden,
}

impl Fight {
    pub(super) fn obstacle(
        &self,
        content: &Content,
        card: Card,
        aim: Option<Who>,
    ) -> Result<Option<Obstacle>, Misfire> {
        let def = &content[card.def];
        if def.unplayable {
            return Ok(Some(Obstacle::Unplayable));
        }
        let cost = self.cost_of(content, card)?;
        let source = Source::of_card(card, aim, cost);
        let occasion =
            Occasion { amount: 1, card: Some(card), other: aim, cause: source.cause, ..Occasion::default() };
        Ok(if cost > self.counters.energy {
            Some(Obstacle::Costs(cost))
        } else if !Reader::new(content, self, &source).holds(def.play_if)? {
            Some(Obstacle::Condition)
        } else {
            (self.modified(content, &Query::new(Quantity::CardPlayable, Who::PLAYER, occasion))? <= 0)
                .then_some(Obstacle::Forbidden)
        })
    }

    /// What `card` costs, if nothing but that decides whether it can be played.
    #[inline(always)]
    pub(super) fn plain_cost(&self, content: &Content, card: Card) -> Option<i32> {
        content[card.def].plain_cost.filter(|_| !self.player().interests.meets(Interests::PRICING))
    }

    #[inline(always)]
    fn can_play_at(&self, content: &Content, card: Card, aim: Option<Who>) -> bool {
        self.plain_cost(content, card)
            .map_or_else(|| self.has_no_obstacle(content, card, aim), |cost| cost <= self.counters.energy)
    }

    /// A card with a faulty formula can be played, since that is how the fault is reported.
    #[cold]
    fn has_no_obstacle(&self, content: &Content, card: Card, aim: Option<Who>) -> bool {
        !matches!(self.obstacle(content, card, aim), Ok(Some(_)))
    }

    /// In a fight that is not over.
    #[inline(always)]
    pub fn can_play(&self, content: &Content, card: Card) -> bool {
        self.plain_cost(content, card)
            .map_or_else(|| self.has_some_play(content, card), |cost| cost <= self.counters.energy)
    }

    #[cold]
    fn has_some_play(&self, content: &Content, card: Card) -> bool {
        match content[card.def].aim {
            Aim::Enemy => self.living_enemies().any(|who| self.has_no_obstacle(content, card, Some(who))),
            _ => self.has_no_obstacle(content, card, None),
        }
    }

    /// Every way to play the card in `slot`.
    #[inline(always)]
    pub fn plays_of(&self, content: &Content, slot: usize) -> impl Iterator<Item = Play> + Clone {
        let card = self.hand[slot];
        let aimed = content[card.def].aim == Aim::Enemy;
        // The player's place stands for no aim.
        let places = if self.counters.ending.is_some() {
            0..0
        } else if aimed {
            1..self.fighters.len()
        } else {
            0..1
        };
        let aims = places.map(Who).filter(|who| self[*who].is_alive()).map(move |who| aimed.then_some(who));
        aims.filter(move |aim| self.can_play_at(content, card, *aim)).map(move |aim| Play { slot, aim })
    }

    /// `target` is an enemy's index. A card that needs one may go without while only one enemy lives.
    #[inline(always)]
    pub fn check_play(&self, content: &Content, uid: u32, target: Option<u32>) -> Result<Play, Refusal> {
        let slot = self.hand.iter().position(|card| card.uid == uid);
        let play =
            slot.and_then(|slot| Some(Play { slot, aim: self.aim_of(content, self.hand[slot], target)? }));
        play.filter(|play| self.can_play_at(content, self.hand[play.slot], play.aim))
            .ok_or_else(|| self.refusal(content, uid, target))
    }

    /// `None` if the card cannot be aimed so.
    #[inline(always)]
    fn aim_of(&self, content: &Content, card: Card, target: Option<u32>) -> Option<Option<Who>> {
        match target.map(|index| index as usize) {
            _ if content[card.def].aim != Aim::Enemy => Some(None),
            None => self.only_enemy().map(Some),
            Some(index) => self.enemy(index).filter(|who| self[*who].is_alive()).map(Some),
        }
    }

    #[cold]
    fn refusal(&self, content: &Content, uid: u32, target: Option<u32>) -> Refusal {
        let Some(card) = self.hand.iter().copied().find(|card| card.uid == uid) else {
            return Refusal(format!("no card with uid {uid} is in the hand"));
        };
        let (def, aim) = (&content[card.def], self.aim_of(content, card, target));
        let name = &def.label.name;
        Refusal(match (self.obstacle(content, card, aim.flatten()).ok().flatten(), target) {
            (Some(Obstacle::Unplayable), _) => format!("{name} cannot be played"),
            (Some(Obstacle::Costs(cost)), _) => {
                format!("{name} costs {cost} energy, and {} is left", self.counters.energy)
            }
            (_, None) if aim.is_none() => format!("{name} needs a target"),
            (_, Some(index)) if aim.is_none() && (index as usize) < self.enemies().len() => {
                format!("enemy {index} is dead")
            }
            (_, Some(index)) if aim.is_none() => format!("there is no enemy {index}"),
            (Some(Obstacle::Condition), _) if let Some(when) = def.play_if => {
                format!("{name} can only be played if {}", Voice::player(content).condition(when))
            }
            _ => format!("something forbids playing {name} now"),
        })
    }
}
