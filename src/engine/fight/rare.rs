//! What few fights need: counters, changes to single cards, cards set aside, and why one stalled.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Choice, Counters, Fight};
use crate::engine::content::{Cause, Content, CounterSet, Lasts, LineId, Name, Stage};
use crate::engine::formula::Fault;
use crate::engine::pieces::*;
use crate::engine::words::{grouped, quoted};
use crate::engine::{EnemyId, MoveId, PotionId, Slotted};

/// It lies behind a pointer, so that a fight which has none of it is copied without it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RareState {
    pub states: Vec<TimedState>,
    pub aside: Vec<Card>,
    /// The cards that the last effect on cards concerned.
    pub last: Vec<Card>,
    #[serde(default)]
    pub potions: SmallVec<[Option<PotionId>; 4]>,
    /// The statuses that lie in zones, the oldest first.
    #[serde(default)]
    pub slotted: Vec<Slotted>,
    /// These two are kept only for content that asks about them.
    #[serde(default)]
    pub previous: Option<Card>,
    #[serde(default)]
    pub owned: Vec<Card>,
    /// Those who have become the hero's companions.
    #[serde(default)]
    pub recruits: Vec<EnemyId>,
    /// Where intents can be hidden, each fighter's last move and its streak, which a player has seen.
    #[serde(default)]
    pub moves_seen: Vec<(FighterId, MoveId, u32)>,
    /// What has happened to the deck itself.
    #[serde(skip)]
    pub deck_changes: Vec<DeckChange>,
    /// It is set when an action has stopped to ask.
    #[serde(skip)]
    pub choice: Option<Box<Choice>>,
    /// What was under way when a cap was hit, the innermost first.
    #[serde(skip)]
    pub blamed: Vec<Cause>,
    #[serde(skip)]
    pub fault: Option<FormulaFault>,
}

static NOTHING_RARE: RareState = EMPTY;

const EMPTY: RareState = RareState {
    states: Vec::new(),
    aside: Vec::new(),
    last: Vec::new(),
    potions: SmallVec::new_const(),
    slotted: Vec::new(),
    previous: None,
    owned: Vec::new(),
    recruits: Vec::new(),
    moves_seen: Vec::new(),
    deck_changes: Vec::new(),
    choice: None,
    blamed: Vec::new(),
    fault: None,
};

impl RareState {
    /// Becomes a copy of `other` without allocating, which the derived `clone_from` would.
    pub(super) fn copy_from(&mut self, other: &Self) {
        let Self {
            states,
            aside,
            last,
            potions,
            slotted,
            previous,
            owned,
            recruits,
            moves_seen,
            deck_changes,
            choice,
            blamed,
            fault,
        } = other;
        copy_list(&mut self.states, states);
        self.potions.clone_from(potions);
        copy_list(&mut self.aside, aside);
        copy_list(&mut self.last, last);
        copy_list(&mut self.slotted, slotted);
        copy_list(&mut self.owned, owned);
        copy_list(&mut self.recruits, recruits);
        copy_list(&mut self.moves_seen, moves_seen);
        copy_list(&mut self.deck_changes, deck_changes);
        copy_list(&mut self.blamed, blamed);
        self.previous = *previous;
        self.choice.clone_from(choice);
        self.fault = *fault;
    }
}

/// Most of these lists are empty, and copying nothing would still be a call.
#[inline]
fn copy_list<T: Copy>(to: &mut Vec<T>, from: &[T]) {
    to.clear();
    if !from.is_empty() {
        to.extend_from_slice(from);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum DeckChange {
    Gained(Card),
    Lost(Card),
}

/// A formula or a condition that had no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormulaFault(pub LineId, pub Fault);

/// Of several costs, the latest counts.
#[inline(always)]
pub(super) fn value_of(states: &[TimedState], owner: StateOwner, kind: StateKind) -> Option<i32> {
    latest(states, owner, kind).map(|at| states[at].value)
}

#[inline(always)]
fn latest(mut states: &[TimedState], owner: StateOwner, kind: StateKind) -> Option<usize> {
    while let [earlier @ .., state] = states {
        if state.kind == kind && state.owner == owner {
            return Some(earlier.len());
        }
        states = earlier;
    }
    None
}

impl Counters {
    #[inline]
    fn forget_states(&mut self) {
        self.marks_cards = false;
        self.has_set_costs = false;
        self.counters_set = CounterSet::default();
    }

    #[inline]
    fn note_state(&mut self, state: &TimedState) {
        match state.kind {
            StateKind::Counter(name) => self.counters_set.insert(name),
            StateKind::Cost => self.has_set_costs = true,
            StateKind::Retained => self.marks_cards = true,
            _ => {}
        }
        self.marks_cards |= state.lasts == Lasts::UntilPlayed;
    }
}

impl TimedState {
    pub(super) fn ends_with_a_play_of(&self, card: Card) -> bool {
        self.lasts == Lasts::UntilPlayed && self.owner == StateOwner::Card(card.uid)
    }
}

impl Fight {
    #[inline]
    pub(super) fn rare(&self) -> &RareState {
        self.rare.as_deref().unwrap_or(&NOTHING_RARE)
    }

    #[inline]
    pub(super) fn rare_mut(&mut self) -> &mut RareState {
        #[cold]
        fn empty() -> Box<RareState> {
            Box::new(RareState {
                states: Vec::with_capacity(16),
                ..EMPTY
            })
        }
        self.rare.get_or_insert_with(empty)
    }

    #[inline]
    pub fn states(&self) -> &[TimedState] {
        &self.rare().states
    }

    #[inline(always)]
    pub(super) fn state(&self, owner: StateOwner, kind: StateKind) -> Option<i32> {
        value_of(&self.rare.as_ref()?.states, owner, kind)
    }

    /// A counter has one value. A cost or an upgrade lies over those that last otherwise, which
    /// come back when it ends.
    #[inline(always)]
    pub(super) fn set_state(&mut self, new: TimedState) {
        let lies_over = matches!(new.kind, StateKind::Cost | StateKind::FurtherUpgrades);
        self.counters.note_state(&new);
        let TimedState {
            owner, kind, lasts, ..
        } = new;
        let is_alike = move |old: &TimedState| old.owner == owner && old.kind == kind;
        let states = &mut self.rare_mut().states;
        match latest(states, owner, kind) {
            Some(at) if !lies_over => {
                states[at] = new;
                return;
            }
            // At the end it is found soonest, and a cost that was just set is asked for most.
            Some(at) if states[at].lasts == lasts => {
                states.remove(at);
            }
            Some(_) => states.retain(move |old| !is_alike(old) || old.lasts != lasts),
            None => {}
        }
        states.push(new);
    }

    /// Returns what the counter was, and what it is now.
    #[inline(always)]
    pub(super) fn change_counter(
        &mut self,
        owner: StateOwner,
        name: Name,
        lasts: Lasts,
        change: impl FnOnce(i32) -> i32,
    ) -> (i32, i32) {
        let mut state = TimedState {
            owner,
            kind: StateKind::Counter(name),
            value: 0,
            lasts: self.lasting(lasts),
        };
        self.counters.note_state(&state);
        let states = &mut self.rare_mut().states;
        let old = latest(states, owner, state.kind).map(|at| &mut states[at]);
        let before = old.as_ref().map_or(0, |old| old.value);
        state.value = change(before);
        match old {
            Some(old) => *old = state,
            None => states.push(state),
        }
        (before, state.value)
    }

    /// How long a change really lasts. With no fight left for it to last, it is for good.
    pub(super) fn lasting(&self, asked: Lasts) -> Lasts {
        if self.counters.stage == Stage::Fighting {
            asked
        } else {
            Lasts::Run
        }
    }

    /// Ends the states that `is_over` picks.
    #[inline]
    pub(super) fn expire(&mut self, content: &Content, is_over: impl Fn(&TimedState) -> bool) {
        if self.states().iter().any(&is_over) {
            self.end_states(content, is_over);
        }
    }

    #[inline(never)]
    fn end_states(&mut self, content: &Content, is_over: impl Fn(&TimedState) -> bool) {
        let mut states = std::mem::take(&mut self.rare_mut().states);
        self.counters.forget_states();
        states.retain(|state| {
            if !is_over(state) {
                self.counters.note_state(state);
                return true;
            }
            if let (StateKind::Upgraded, StateOwner::Card(uid)) = (state.kind, state.owner)
                && let Some(card) = self.find_mut(uid)
            {
                card.def = content.base_of(card.def);
            }
            false
        });
        self.rare_mut().states = states;
    }

    /// Sums up anew what the states are about.
    #[inline]
    pub(super) fn count_states(&mut self) {
        self.counters.forget_states();
        for state in self.rare.iter().flat_map(|rare| &rare.states) {
            self.counters.note_state(state);
        }
    }

    /// The question that the last action stopped at.
    #[inline]
    pub(in crate::engine) fn take_choice(&mut self) -> Option<Box<Choice>> {
        self.rare.as_mut()?.choice.take()
    }

    /// What was under way when it was stopped at a cap.
    pub fn blamed(&self) -> &[Cause] {
        &self.rare().blamed
    }

    /// For a stall, returns the end of the sentence "The fight was …".
    #[inline]
    pub fn why_stalled(&self, content: &Content) -> Option<String> {
        let Some(Ending::Stall(cap)) = self.counters.ending else {
            return None;
        };
        Some(self.stall_in_words(content, cap))
    }

    fn stall_in_words(&self, content: &Content, cap: Cap) -> String {
        let at_cap = |limit: u32, what: &str| {
            format!("stopped at the cap of {} {what}", grouped(limit.into()))
        };
        let faulty = |line: &str, fault: Fault| format!("stopped because {} {fault}", quoted(line));
        let reason = match cap {
            Cap::Turns => at_cap(TURN_LIMIT, "turns in one fight"),
            Cap::Plays => at_cap(PLAY_LIMIT, "cards played in one turn"),
            Cap::Cards => at_cap(CARD_LIMIT as u32, "cards"),
            Cap::Work => at_cap(WORK_LIMIT, "effects in one fight"),
            Cap::Depth => at_cap(DEPTH_LIMIT, "hooks and cards that set each other off"),
            Cap::Enemies => at_cap(ENEMY_LIMIT as u32, "living enemies"),
            Cap::Arrivals => at_cap(ARRIVAL_LIMIT as u32, "enemies in one fight"),
            Cap::Choices => at_cap(CHOICE_LIMIT, "choices in one action"),
            Cap::Formula => match self.rare().fault {
                Some(FormulaFault(line, fault)) => faulty(content.line(line), fault),
                None => "stopped by a formula".into(),
            },
        };
        // The chain is told from the outermost row, until it has come round once.
        let chain: Vec<_> = self.blamed().iter().rev().collect();
        let repeat = (0..chain.len()).find(|at| chain[..*at].contains(&chain[*at]));
        let round = &chain[..repeat.map_or(chain.len(), |at| at + 1)];
        let names: Vec<_> = round.iter().map(|cause| content.name_of(**cause)).collect();
        if names.is_empty() {
            reason
        } else {
            format!("{reason}, in {}", names.join(" → "))
        }
    }
}
