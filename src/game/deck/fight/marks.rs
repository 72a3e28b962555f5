//! What few fights need: counters, changes to single cards, and cards set aside.

use smallvec::SmallVec;

use super::{Card, Choice, Fight, Misfire, Who};
use crate::game::deck::content::{CardId, Cause, Name, RelicId};
use crate::game::deck::vocabulary::Lasts;

/// It lies behind a pointer, so that a fight which has none of it is copied without it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Extra {
    pub marks: SmallVec<[Mark; 8]>,
    pub aside: Vec<Card>,
    /// The cards that the last effect on cards concerned.
    pub last: Vec<Card>,
    /// Set when an action has stopped to ask.
    pub choice: Option<Box<Choice>>,
    /// What was under way when a cap was hit, the innermost first.
    pub blamed: Vec<Cause>,
    pub misfire: Option<Misfire>,
}

static NO_EXTRA: Extra = Extra {
    marks: SmallVec::new_const(),
    aside: Vec::new(),
    last: Vec::new(),
    choice: None,
    blamed: Vec::new(),
    misfire: None,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub on: Bearer,
    pub what: Marking,
    pub value: i32,
    pub lasts: Lasts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bearer {
    /// By its uid.
    Card(u32),
    Fighter(Who),
    Relic(RelicId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marking {
    Var(Name),
    Cost,
    Retained,
    /// The card is upgraded only for as long as this lasts.
    Upgraded,
}

impl Mark {
    pub(super) fn ends_with_a_play_of(&self, card: Card) -> bool {
        self.lasts == Lasts::UntilPlayed && self.on == Bearer::Card(card.uid)
    }
}

impl Fight {
    #[inline]
    pub(super) fn extra(&self) -> &Extra {
        self.extra.as_deref().unwrap_or(&NO_EXTRA)
    }

    pub(super) fn extra_mut(&mut self) -> &mut Extra {
        self.extra.get_or_insert_with(|| Box::new(NO_EXTRA.clone()))
    }

    pub fn marks(&self) -> &[Mark] {
        &self.extra().marks
    }

    pub(super) fn mark(&self, on: Bearer, what: Marking) -> Option<i32> {
        self.marks().iter().rfind(|mark| (mark.on, mark.what) == (on, what)).map(|mark| mark.value)
    }

    /// A counter has one value. A cost lies over those that last otherwise, which come back when it ends.
    pub(super) fn set_mark(&mut self, new: Mark) {
        let marks = &mut self.extra_mut().marks;
        marks.retain(|old| {
            (old.on, old.what) != (new.on, new.what) || new.what == Marking::Cost && old.lasts != new.lasts
        });
        marks.push(new);
    }

    /// Before a card's effects, which know no `last` cards yet and may give it a cost for its next play.
    #[inline(always)]
    pub(super) fn clear_the_way_for(&mut self, card: Card) {
        #[inline(never)]
        fn clear(extra: &mut Extra, card: Card) {
            extra.last.clear();
            extra.marks.retain(|mark| !(mark.ends_with_a_play_of(card) && mark.what == Marking::Cost));
        }
        if let Some(extra) = &mut self.extra {
            clear(extra, card);
        }
    }

    #[inline(always)]
    pub(super) fn expire(&mut self, is_over: impl Fn(&Mark) -> bool) {
        if self.extra.is_some() {
            self.end_marks(&is_over);
        }
    }

    #[inline(never)]
    fn end_marks(&mut self, is_over: &dyn Fn(&Mark) -> bool) {
        let extra = self.extra_mut();
        let ended: SmallVec<[Mark; 4]> = extra
            .marks
            .iter()
            .copied()
            .filter(|mark| mark.what == Marking::Upgraded && is_over(mark))
            .collect();
        extra.marks.retain(|mark| !is_over(mark));
        for mark in ended {
            if let Bearer::Card(uid) = mark.on
                && let Some(card) = self.find_mut(uid)
            {
                card.def = CardId(card.def.0 - 1);
            }
        }
    }

    /// The question that the last action stopped at.
    #[inline]
    pub fn take_choice(&mut self) -> Option<Box<Choice>> {
        self.extra.as_mut()?.choice.take()
    }
}
