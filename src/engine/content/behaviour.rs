//! What a row does by being there: its hooks and its modifiers.

use super::{Amount, ConditionId, Effect, HookEvent, HookTest, How, Quantity, Scope, Usual};
use crate::engine::keywords::Keyword;

#[derive(Clone, Default)]
pub struct Behaviour {
    pub hooks: Vec<Hook>,
    pub modifiers: Vec<Modifier>,
    pub interests: Interests,
    /// The same hooks, those of each event together and in their order.
    by_event: Vec<Hook>,
    /// Where each event's begin among those, and then where the last end. It is empty with no hooks.
    starts: Vec<u32>,
}

impl Behaviour {
    #[inline(always)]
    pub fn hooks_on(&self, event: HookEvent) -> &[Hook] {
        match self.starts.get(event as usize..event as usize + 2) {
            Some(&[first, end]) => &self.by_event[first as usize..end as usize],
            _ => &[],
        }
    }

    pub fn new(hooks: Vec<Hook>, modifiers: Vec<Modifier>) -> Self {
        let mut interests = Interests::default();
        for hook in &hooks {
            interests |= hook.on.into();
        }
        for modifier in &modifiers {
            interests |= modifier.of.into();
        }
        let mut by_event = hooks.clone();
        by_event.sort_by_key(|hook| hook.on as usize);
        let start_of = |event| by_event.partition_point(|hook| (hook.on as usize) < event) as u32;
        let events = if hooks.is_empty() {
            0
        } else {
            HookEvent::ALL.len() + 1
        };
        Self {
            starts: (0..events).map(start_of).collect(),
            by_event,
            hooks,
            modifiers,
            interests,
        }
    }
}

#[derive(Clone)]
pub struct Hook {
    pub on: HookEvent,
    /// Only a card's hook has one, and not if it answers what happens to that card itself.
    pub scope: Option<Scope>,
    pub when: Option<ConditionId>,
    /// The same condition, as a fight tests it.
    pub test: HookTest,
    pub effects: Vec<Effect>,
}

#[derive(Clone)]
pub struct Modifier {
    pub of: Quantity,
    pub how: How,
    pub amount: Amount,
    pub when: Option<ConditionId>,
    /// What happens each time that it really applies.
    pub effects: Vec<Effect>,
}

/// A status's only modifier, where that is so simple that it takes no working out.
#[derive(Clone, Copy, Default)]
pub enum Steady {
    AddsStacks,
    Percent(Usual),
    #[default]
    Not,
}

/// The events and quantities that something has a say in. One test of a bit skips all the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interests {
    events: u64,
    quantities: u64,
}

const _: () = assert!(
    HookEvent::ALL.len() <= u64::BITS as usize,
    "widen `Interests::events`"
);
const _: () = assert!(
    Quantity::ALL.len() <= u64::BITS as usize,
    "widen `Interests::quantities`"
);

impl Interests {
    pub const fn of(events: &[HookEvent], quantities: &[Quantity]) -> Self {
        match (events, quantities) {
            ([], []) => Self {
                events: 0,
                quantities: 0,
            },
            ([event, events @ ..], _) => {
                let mut all = Self::of(events, quantities);
                all.events |= 1 << *event as u32;
                all
            }
            ([], [quantity, quantities @ ..]) => {
                let mut all = Self::of(&[], quantities);
                all.quantities |= 1 << *quantity as u32;
                all
            }
        }
    }

    #[inline]
    pub fn hears(&self, event: HookEvent) -> bool {
        self.events & 1 << event as u32 != 0
    }

    #[inline]
    pub fn modifies(&self, quantity: Quantity) -> bool {
        self.quantities & 1 << quantity as u32 != 0
    }

    /// Whether the two have any in common.
    #[inline]
    pub fn meet(&self, other: Self) -> bool {
        self.events & other.events | self.quantities & other.quantities != 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventSet(u64);

impl EventSet {
    /// Adds the events that both hear of.
    #[inline(always)]
    pub fn add_common(&mut self, one: Interests, other: Interests) {
        self.0 |= one.events & other.events;
    }

    #[inline(always)]
    pub fn contains(self, event: HookEvent) -> bool {
        self.0 & 1 << event as u32 != 0
    }
}

impl From<HookEvent> for Interests {
    fn from(event: HookEvent) -> Self {
        Self {
            events: 1 << event as u32,
            quantities: 0,
        }
    }
}

impl From<Quantity> for Interests {
    fn from(quantity: Quantity) -> Self {
        Self {
            events: 0,
            quantities: 1 << quantity as u32,
        }
    }
}

impl std::ops::BitOrAssign for Interests {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.events |= other.events;
        self.quantities |= other.quantities;
    }
}
