//! Where effects come from, and what they know of the event that set them off.

use super::{Bearer, Card, Who};
use crate::game::deck::content::{Cause, StatusId};
use crate::game::deck::vocabulary::WareKind;

#[derive(Clone, Copy)]
pub(super) struct Source {
    pub doer: Who,
    /// Who "the other side" is, when that is one fighter.
    pub aim: Option<Who>,
    pub cause: Cause,
    /// Of the card, if the cause is one.
    pub uid: u32,
    /// Of the status, if the cause is one.
    pub stacks: i32,
    /// The energy paid for the card.
    pub spent: i32,
    pub event: Occasion,
    pub last: Last,
}

/// What a hook or a modifier is told.
#[derive(Clone, Copy, Default)]
pub(super) struct Occasion {
    pub amount: i32,
    pub card: Option<Card>,
    /// The other fighter that it concerns: the attacker, the victim, or the one that a card was aimed at.
    pub other: Option<Who>,
    pub status: Option<StatusId>,
    pub cause: Cause,
    pub ware: Option<WareKind>,
}

/// What the effects before this one in its list came to.
#[derive(Clone, Copy, Default)]
pub(super) struct Last {
    pub amount: i32,
    pub damage: i32,
    pub kills: i32,
    pub count: i32,
}

impl Source {
    #[inline(always)]
    pub fn new(doer: Who, cause: Cause) -> Self {
        Self {
            doer,
            aim: None,
            cause,
            uid: 0,
            stacks: 0,
            spent: 0,
            event: Occasion::default(),
            last: Last::default(),
        }
    }

    #[inline(always)]
    pub fn of_card(card: Card, aim: Option<Who>, spent: i32) -> Self {
        Self { aim, uid: card.uid, spent, ..Self::new(Who::PLAYER, Cause::Card(card.def)) }
    }

    #[inline(always)]
    pub fn own_card(&self) -> Option<Card> {
        if let Cause::Card(def) = self.cause { Some(Card { uid: self.uid, def }) } else { None }
    }

    /// What keeps its counters. A status shares those of its owner.
    pub fn bearer(&self) -> Bearer {
        match self.cause {
            Cause::Card(_) => Bearer::Card(self.uid),
            Cause::Relic(relic) => Bearer::Relic(relic),
            _ => Bearer::Fighter(self.doer),
        }
    }

    /// What others are told of something that this does.
    #[inline(always)]
    pub fn occasion(&self, amount: i32, other: Who) -> Occasion {
        Occasion {
            amount,
            card: self.own_card(),
            other: Some(other),
            cause: self.cause,
            ..Occasion::default()
        }
    }
}
