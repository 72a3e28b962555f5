//! What cards cost, which can be played, and at whom.

use super::Fight;
use super::modifiers::Query;
use super::rare::FormulaFault;
use super::source::{EventInfo, Source};
use super::subjects::{Reader, Speaker};
use crate::engine::content::{Aim, Amount, ConditionId, Content, Interests, Quantity};
use crate::engine::outcome::Refusal;
use crate::engine::pieces::{Card, FightSide, FighterId, StateKind, StateOwner};
use crate::engine::{Bill, Cause, ResourceId, Rng};

/// A card play that has been found legal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    /// The card's position in the hand.
    pub slot: usize,
    pub aim: Option<FighterId>,
}

pub(super) enum Obstacle {
    Unplayable,
    Costs(i32),
    Lacks(ResourceId, i32),
    Condition(ConditionId),
    Forbidden,
}

impl Fight {
    /// Whether anything makes a card's cost, or whether it can be played, worth a second look.
    #[inline]
    fn has_pricing(&self) -> bool {
        const PRICING: Interests = Interests::of(
            &[],
            &[
                Quantity::CardCost,
                Quantity::CardPlayable,
                Quantity::CardPlays,
            ],
        );
        // A fight may go on while all its enemies are down, with nobody to aim at.
        self.player().interests.meet(PRICING) || self.counters.living_enemies == 0
    }

    /// What `card` costs, if nothing but that decides whether it can be played.
    #[inline(always)]
    pub(super) fn plain_cost(&self, content: &Content, card: Card) -> Option<i32> {
        let def = &content[card.def];
        let printed = def.plain_cost.filter(|_| !self.has_pricing())?;
        if self.counters.has_set_costs && !def.unplayable {
            std::hint::cold_path();
            return Some(self.cost_set_for(card).unwrap_or(printed));
        }
        Some(printed)
    }

    #[inline]
    fn cost_set_for(&self, card: Card) -> Option<i32> {
        self.state(StateOwner::Card(card.uid), StateKind::Cost)
    }

    /// `None` if its formula is faulty.
    #[inline]
    pub fn cost_of(&self, content: &Content, card: Card) -> Option<i32> {
        match content[card.def].cost {
            Amount::Fixed(cost) if !self.has_pricing() && !self.counters.has_set_costs => {
                Some(cost)
            }
            _ => self.work_out_cost(content, card).ok(),
        }
    }

    #[inline(never)]
    fn work_out_cost(&self, content: &Content, card: Card) -> Result<i32, FormulaFault> {
        let cost = self.modified(content, &self.cost_query(content, card)?)?;
        Ok(self.payable(content, card, cost))
    }

    /// Nothing makes a card that costs X too dear.
    pub(super) fn payable(&self, content: &Content, card: Card, cost: i32) -> i32 {
        if content[card.def].costs_x {
            cost.min(self.counters.energy)
        } else {
            cost
        }
        .max(0)
    }

    pub(super) fn cost_query(&self, content: &Content, card: Card) -> Result<Query, FormulaFault> {
        // In a cost, X is all the energy that there is.
        let source = Source::of_card(card, None, self.counters.energy);
        let amount = match self.cost_set_for(card) {
            Some(set) => set,
            None => {
                let mut reader = Reader::new(content, self, &source);
                reader.is_costing = true;
                reader.amount(content[card.def].cost)?
            }
        };
        let info = EventInfo {
            amount,
            card: Some(card),
            cause: source.cause,
            ..EventInfo::NONE
        };
        Ok(Query::new(Quantity::CardCost, FighterId::PLAYER, info))
    }

    pub(super) fn obstacle(
        &self,
        content: &Content,
        card: Card,
        aim: Option<FighterId>,
    ) -> Result<Option<Obstacle>, FormulaFault> {
        let def = &content[card.def];
        let info = EventInfo {
            amount: i32::from(!def.unplayable),
            card: Some(card),
            other: aim,
            cause: Cause::Card(card.def),
            ..EventInfo::NONE
        };
        let is_allowed = self.modified(
            content,
            &Query::new(Quantity::CardPlayable, FighterId::PLAYER, info),
        )? > 0;
        if def.unplayable && !is_allowed {
            return Ok(Some(Obstacle::Unplayable));
        }
        let cost = self.work_out_cost(content, card)?;
        if cost > self.counters.energy {
            return Ok(Some(Obstacle::Costs(cost)));
        }
        let source = Source::of_card(card, aim, cost);
        if !def.other_costs.is_empty()
            && let Some((resource, amount)) =
                self.shortfall(content, &self.bill(content, &def.other_costs, &source)?)
        {
            return Ok(Some(Obstacle::Lacks(resource, amount)));
        }
        if !Reader::new(content, self, &source).holds(def.play_if)? {
            return Ok(def.play_if.map(Obstacle::Condition));
        }
        Ok((!is_allowed).then_some(Obstacle::Forbidden))
    }

    pub fn upgrades_of(&self, content: &Content, card: Card) -> i32 {
        super::hero::upgrades(content, self.states(), card)
    }

    /// What `card` costs beside energy.
    pub fn other_costs_of(&self, content: &Content, card: Card) -> Bill {
        let source = Source::of_card(card, None, self.cost_of(content, card).unwrap_or(0));
        self.bill(content, &content[card.def].other_costs, &source)
            .unwrap_or_default()
    }

    #[inline]
    fn can_play_at(&self, content: &Content, card: Card, aim: Option<FighterId>) -> bool {
        match self.plain_cost(content, card) {
            Some(cost) => cost <= self.counters.energy,
            None => self.has_no_obstacle(content, card, aim),
        }
    }

    /// A card with a faulty formula can be played, since that is how the fault is reported.
    #[inline(never)]
    fn has_no_obstacle(&self, content: &Content, card: Card, aim: Option<FighterId>) -> bool {
        !matches!(self.obstacle(content, card, aim), Ok(Some(_)))
    }

    /// Whether there is any way to play `card`, in a fight that is not over.
    #[inline]
    pub fn can_play(&self, content: &Content, card: Card) -> bool {
        match self.plain_cost(content, card) {
            Some(cost) => cost <= self.counters.energy,
            None => self.has_some_play(content, card),
        }
    }

    #[inline(never)]
    fn has_some_play(&self, content: &Content, card: Card) -> bool {
        self.aims(content[card.def].aim)
            .any(|aim| self.has_no_obstacle(content, card, aim))
    }

    #[inline]
    pub(super) fn aims(&self, aim: Aim) -> impl Iterator<Item = Option<FighterId>> + Clone {
        let is_aimed = aim == Aim::Enemy;
        // The player's own place stands for no aim.
        let places = if is_aimed {
            1..self.fighters().len() as u8
        } else {
            0..1
        };
        let can_be_aimed_at =
            |who: FighterId| self[who].is_alive() && self[who].side == FightSide::Enemies;
        let aims = places.map(move |place| is_aimed.then_some(FighterId(place)));
        aims.filter(move |aim| aim.is_none_or(can_be_aimed_at))
    }

    /// Every way to play the card in `slot`.
    #[inline]
    pub fn plays_of(&self, content: &Content, slot: usize) -> impl Iterator<Item = Play> + Clone {
        let card = self.hand[slot];
        let is_legal = move |aim: &_| {
            self.counters.ending.is_none()
                && !self.counters.turn_is_over
                && self.can_play_at(content, card, *aim)
        };
        self.aims(content[card.def].aim)
            .filter(is_legal)
            .map(move |aim| Play { slot, aim })
    }

    /// Every way to play any card of the hand.
    pub fn legal_plays(&self, content: &Content) -> impl Iterator<Item = Play> + Clone {
        (0..self.hand.len()).flat_map(move |slot| self.plays_of(content, slot))
    }

    /// Any card that can be played is as likely as any other, and then any of its aims. `None` if
    /// there is none.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn random_play(&self, content: &Content, luck: &mut Rng) -> Option<Play> {
        if self.has_pricing() || self.counters.has_set_costs || content.uses.conditional_cards {
            return self.random_play_at_any_price(content, luck);
        }
        let (cards, energy) = (&content.cards[..], self.counters.energy);
        let (slot, card) = self.random_slot(
            luck,
            #[inline(always)]
            move |card| {
                let cost = cards[card.def.0 as usize].plain_cost;
                cost.is_some() & (cost.unwrap_or(0) <= energy)
            },
        )?;
        if content[card.def].aim != Aim::Enemy {
            return Some(Play { slot, aim: None });
        }
        let count = usize::from(self.counters.living_enemies);
        let nth = if count == 1 { 0 } else { luck.index(count) };
        let aim = self.nth_living_enemy(nth);
        Some(Play { slot, aim })
    }

    #[inline(never)]
    fn random_play_at_any_price(&self, content: &Content, luck: &mut Rng) -> Option<Play> {
        let (slot, card) = self.random_slot(
            luck,
            #[inline(always)]
            move |card| self.can_play(content, card),
        )?;
        if content[card.def].aim != Aim::Enemy {
            return Some(Play { slot, aim: None });
        }
        match self.only_enemy() {
            None => luck.pick(self.plays_of(content, slot)),
            aim => Some(Play { slot, aim }),
        }
    }

    #[inline(always)]
    fn random_slot(
        &self,
        luck: &mut Rng,
        is_playable: impl Fn(Card) -> bool,
    ) -> Option<(usize, Card)> {
        let hand = &*self.hand;
        // A first guess is mostly playable, and then as likely as any other that is.
        let guess = luck.index(hand.len());
        let card = *hand.get(guess)?;
        if is_playable(card) {
            return Some((guess, card));
        }
        let slot = any_playable(hand, luck, is_playable)?;
        Some((slot, hand[slot]))
    }

    /// `target` is an enemy's index. A card that needs one may go without while only one lives.
    pub fn check_play(
        &self,
        content: &Content,
        uid: u32,
        target: Option<u32>,
    ) -> Result<Play, Refusal> {
        let Some(slot) = self.hand.iter().position(|card| card.uid == uid) else {
            return Err(Refusal(format!("no card with uid {uid} is in the hand")));
        };
        let card = self.hand[slot];
        let aim = self.aim_by_index(content, card, target);
        if let Ok(aim) = aim
            && self.can_play_at(content, card, aim)
        {
            return Ok(Play { slot, aim });
        }
        let name = &content[card.def].label.name;
        let obstacle = self.obstacle(content, card, aim.clone().unwrap_or_default());
        Err(match (obstacle, aim) {
            (Ok(Some(Obstacle::Unplayable)), _) => Refusal(format!("{name} cannot be played")),
            (Ok(Some(Obstacle::Costs(cost))), _) => Refusal(format!(
                "{name} costs {cost} energy, and {} is left",
                self.counters.energy
            )),
            (Ok(Some(Obstacle::Lacks(resource, amount))), _) => Refusal(format!(
                "{name} costs {amount} {}, and {} is left",
                content[resource].noun(),
                self.resource(content, resource)
            )),
            (_, Err(refusal)) => refusal,
            (Ok(Some(Obstacle::Condition(when))), _) => Refusal(format!(
                "{name} can only be played if {}",
                Speaker::player(content).condition(when)
            )),
            _ => Refusal(format!("something forbids playing {name} now")),
        })
    }

    fn aim_by_index(
        &self,
        content: &Content,
        card: Card,
        target: Option<u32>,
    ) -> Result<Option<FighterId>, Refusal> {
        let def = &content[card.def];
        (def.aim == Aim::Enemy)
            .then(|| self.enemy_by_index(&def.label.name, target))
            .transpose()
    }

    /// `name` is that of what is being aimed.
    pub(super) fn enemy_by_index(
        &self,
        name: &str,
        target: Option<u32>,
    ) -> Result<FighterId, Refusal> {
        let Some(index) = target else {
            return self
                .only_enemy()
                .ok_or_else(|| Refusal(format!("{name} needs a target")));
        };
        match self.enemy(index as usize) {
            Some(who) if self[who].is_alive() => Ok(who),
            Some(_) => Err(Refusal(format!("enemy {index} is dead"))),
            None => Err(Refusal(format!("there is no enemy {index}"))),
        }
    }
}

/// With none that is playable, it uses up no luck.
#[inline(always)]
fn any_playable(
    hand: &[Card],
    luck: &mut Rng,
    is_playable: impl Fn(Card) -> bool,
) -> Option<usize> {
    let (mut few, mut many) = ([0; 16], Vec::new());
    let slots = few.get_mut(..hand.len()).unwrap_or_else(|| {
        many.resize(hand.len(), 0);
        &mut many
    });
    // Nobody can foresee which cards are playable, so a branch on that would cost the most.
    let mut count = 0;
    for (slot, card) in hand.iter().enumerate() {
        slots[count] = slot as u8;
        count += usize::from(is_playable(*card));
    }
    (count > 0).then(|| slots[luck.index(count)].into())
}
