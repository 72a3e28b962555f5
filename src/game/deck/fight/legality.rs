//! Which cards can be played, and at whom.

use super::facts::Reader;
use super::numbers::Query;
use super::source::{Occasion, Source};
use super::{Card, ENEMY_LIMIT, Fight, Misfire, Who};
use crate::game::Refusal;
use crate::game::deck::content::{Amount, Content, Interests};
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

    /// A card with a faulty formula can be played, since that is how the fault is reported.
    #[inline]
    fn can_play_at(&self, content: &Content, card: Card, aim: Option<Who>) -> bool {
        let def = &content[card.def];
        match def.cost {
            Amount::Fixed(cost)
                if def.play_if.is_none() && !self.player().interests.meets(Interests::PRICING) =>
            {
                !def.unplayable && cost <= self.counters.energy
            }
            _ => !matches!(self.obstacle(content, card, aim), Ok(Some(_))),
        }
    }

    #[inline]
    pub fn can_play(&self, content: &Content, card: Card) -> bool {
        let def = &content[card.def];
        let depends_on_aim = def.aim == Aim::Enemy
            && (def.play_if.is_some() || self.player().interests.meets(Interests::PRICING));
        self.counters.ending.is_none()
            && if depends_on_aim {
                self.living_enemies().any(|who| self.can_play_at(content, card, Some(who)))
            } else {
                self.can_play_at(content, card, None)
            }
    }

    /// Every way to play the card in `slot`.
    pub fn plays_of(&self, content: &Content, slot: usize) -> impl Iterator<Item = Play> + Clone {
        let card = self.hand[slot];
        let aimed = content[card.def].aim == Aim::Enemy;
        let aims = self
            .living_enemies()
            .take(if aimed { ENEMY_LIMIT } else { 1 })
            .map(move |enemy| aimed.then_some(enemy));
        aims.filter(move |aim| self.counters.ending.is_none() && self.can_play_at(content, card, *aim))
            .map(move |aim| Play { slot, aim })
    }

    /// `target` is an enemy's index. A card that needs one may go without while only one enemy lives.
    #[inline]
    pub fn check_play(&self, content: &Content, uid: u32, target: Option<u32>) -> Result<Play, Refusal> {
        let slot = self.hand.iter().position(|card| card.uid == uid);
        let play =
            slot.and_then(|slot| Some(Play { slot, aim: self.aim_of(content, self.hand[slot], target)? }));
        play.filter(|play| self.can_play_at(content, self.hand[play.slot], play.aim))
            .ok_or_else(|| self.refusal(content, uid, target))
    }

    /// `None` if the card cannot be aimed so.
    #[inline]
    fn aim_of(&self, content: &Content, card: Card, target: Option<u32>) -> Option<Option<Who>> {
        match target.map(|index| index as usize) {
            _ if content[card.def].aim != Aim::Enemy => Some(None),
            None => self.only_enemy().map(Some),
            Some(index) => {
                self.enemies().get(index).filter(|enemy| enemy.is_alive()).map(|_| Some(Who::enemy(index)))
            }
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
