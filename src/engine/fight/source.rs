//! Where effects come from, and what they know of the event that set them off.

use crate::engine::Name;
use crate::engine::content::{Cause, Effect, StatusId, Target, WareKind};
use crate::engine::pieces::{Card, FighterId, StateOwner};

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub doer: FighterId,
    /// Who "the other side" is, when that is one fighter.
    pub aim: Option<FighterId>,
    pub cause: Cause,
    /// The uid of the card, or of the slot, that it comes from.
    pub uid: u32,
    /// The status's stacks, if the cause is a status.
    pub stacks: i32,
    /// The energy paid for the card.
    pub spent: i32,
    pub event: &'a EventInfo,
    pub last: LastEffects,
}

/// What a hook or a modifier is told.
#[derive(Clone, Copy)]
pub(super) struct EventInfo {
    pub amount: i32,
    pub card: Option<Card>,
    /// The other fighter that it concerns: the attacker, the victim, or whom a card was aimed at.
    pub other: Option<FighterId>,
    pub status: Option<StatusId>,
    pub cause: Cause,
    pub ware: Option<WareKind>,
    /// The signal, the option or the group that it is about.
    pub name: Name,
}

impl EventInfo {
    pub const NONE: Self = Self {
        amount: 0,
        card: None,
        other: None,
        status: None,
        cause: Cause::Rules,
        ware: None,
        name: Name::NONE,
    };

    #[inline]
    pub fn none() -> Self {
        Self::NONE
    }
}

/// What the effects before this one in its list came to.
#[derive(Clone, Copy, Default)]
pub(super) struct LastEffects {
    pub amount: i32,
    pub damage: i32,
    pub kills: i32,
    pub count: i32,
}

impl Source<'_> {
    #[inline]
    pub fn new(doer: FighterId, cause: Cause) -> Self {
        let last = LastEffects::default();
        Self {
            doer,
            aim: None,
            cause,
            uid: 0,
            stacks: 0,
            spent: 0,
            event: &EventInfo::NONE,
            last,
        }
    }

    #[inline]
    pub fn of_card(card: Card, aim: Option<FighterId>, spent: i32) -> Self {
        Self {
            aim,
            uid: card.uid,
            spent,
            ..Self::new(FighterId::PLAYER, Cause::Card(card.def))
        }
    }

    #[inline]
    pub fn own_card(&self) -> Option<Card> {
        if let Cause::Card(def) = self.cause {
            Some(Card { uid: self.uid, def })
        } else {
            None
        }
    }

    /// Whom a target means, if that takes no search.
    #[inline(always)]
    pub fn evident_target(&self, target: Target) -> Option<FighterId> {
        match target {
            Target::Doer => Some(self.doer),
            Target::Opponent => self.aim,
            Target::Player => Some(FighterId::PLAYER),
            _ => None,
        }
    }

    /// Whose counter an effect changes as it lands on `to`. Without a target, the counter is kept
    /// on the card, relic or fighter that does it.
    #[inline(always)]
    pub fn counter_owner(&self, effect: &Effect, to: FighterId) -> StateOwner {
        if effect.arguments.names_a_target {
            StateOwner::Fighter(to)
        } else {
            self.state_owner()
        }
    }

    /// What keeps its counters. A status shares those of its owner.
    pub fn state_owner(&self) -> StateOwner {
        match self.cause {
            Cause::Card(_) => StateOwner::Card(self.uid),
            Cause::Relic(relic) => StateOwner::Relic(relic),
            Cause::Status(_)
            | Cause::Enemy(_)
            | Cause::Potion(_)
            | Cause::Level(_)
            | Cause::Menu(_)
            | Cause::Act(_)
            | Cause::Rules => StateOwner::Fighter(self.doer),
        }
    }

    /// What others are told of something that this does.
    #[inline]
    pub fn event_info(&self, amount: i32, other: FighterId) -> EventInfo {
        EventInfo {
            amount,
            card: self.own_card(),
            other: Some(other),
            cause: self.cause,
            ..EventInfo::NONE
        }
    }
}
