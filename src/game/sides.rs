//! Games of two sides, and the bots that sit at them.

use super::study::RowLabel;
use super::{BOTS, Bot, HasBots, LearningProgress, Reasons, Setup, SetupError};
use crate::engine::{Seed, Sink, keywords};
use crate::language::profile::{Profile, Standing};

keywords! {
    /// A win is the first's. A game for one player has no second.
    #[derive(Default)]
    Side { #[default] First = "first", Second = "second" }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl<T> std::ops::Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> std::ops::IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// What a set-up of two sides has beyond the public fields.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct SideDetails {
    /// Rows that the first side has beyond its own.
    pub extra: Vec<String>,
    /// The cards that each side holds, in the place of its deck's.
    pub hands: Option<[Vec<String>; 2]>,
}

impl Setup {
    pub(crate) fn side_details(&self) -> SideDetails {
        self.details()
    }

    /// Returns this set-up with `extra` added to what the first side has.
    pub(crate) fn with_extra(&self, extra: impl IntoIterator<Item = String>) -> Self {
        self.clone().with_details(&SideDetails {
            extra: Vec::from_iter(extra),
            ..self.side_details()
        })
    }
}

/// The encounter of two rows, such as decks.
pub fn pairing(first: &str, second: &str) -> String {
    format!("{first}:{second}")
}

/// A bot for each side, which together play a whole game.
pub struct Seats<G: HasBots> {
    first: G::Bot,
    second: Option<G::Bot>,
    /// Who made the last decision.
    last: Side,
}

impl<G: HasBots> Clone for Seats<G> {
    fn clone(&self) -> Self {
        Self {
            first: self.first.clone(),
            second: self.second.clone(),
            last: self.last,
        }
    }
}

impl<G: HasBots> Seats<G> {
    pub fn new(game: &G, first: &str, setup: &Setup) -> Result<Self, SetupError> {
        let second = G::is_two_sided()
            .then(|| game.bot(setup.opponent.as_deref().unwrap_or(BOTS[0])))
            .transpose()?;
        Ok(Self {
            first: game.bot(first)?,
            second,
            last: Side::First,
        })
    }

    pub fn first(&self) -> &G::Bot {
        &self.first
    }

    fn acting(&mut self, state: &G::State) -> &mut G::Bot {
        self.last = G::side_to_act(state);
        match (self.last, &mut self.second) {
            (Side::Second, Some(second)) => second,
            _ => &mut self.first,
        }
    }
}

impl<G: HasBots> Bot<G> for Seats<G> {
    fn begin(&mut self, seed: Seed) {
        self.first.begin(seed);
        if let Some(second) = &mut self.second {
            second.begin(seed.apart());
        }
    }

    fn learners(&self) -> usize {
        self.first.learners()
    }

    fn learn(&self, learner: usize, progress: &dyn LearningProgress) -> bool {
        self.first.learn(learner, progress)
    }

    fn has_learnt(&self, learner: usize) -> bool {
        self.first.has_learnt(learner)
    }

    fn take_lessons(&mut self, game: &G, teachers: &[&Self]) {
        let teachers: Vec<_> = teachers.iter().map(|seats| &seats.first).collect();
        self.first.take_lessons(game, &teachers);
    }

    fn aim_for(&mut self, game: &G, cards: &[RowLabel]) {
        self.first.aim_for(game, cards);
    }

    fn decide(&mut self, game: &G, state: &G::State) -> Option<G::Action> {
        self.acting(state).decide(game, state)
    }

    fn witness(&mut self, game: &G, state: &G::State, action: &G::Action) {
        self.acting(state).witness(game, state, action);
    }

    /// The first side's.
    fn profile(&self) -> Option<(&Profile, &[Standing])> {
        let (profile, standings) = self.first.profile()?;
        Some((
            profile,
            if self.last == Side::First {
                standings
            } else {
                &[]
            },
        ))
    }

    fn reasons(&self, game: &G, state: &G::State) -> Option<Reasons> {
        self.second
            .as_ref()
            .filter(|_| self.last == Side::Second)
            .unwrap_or(&self.first)
            .reasons(game, state)
    }

    fn advance(&mut self, game: &G, state: &mut G::State, events: &mut impl Sink<G::Event>) -> u64 {
        self.acting(state).advance(game, state, events)
    }
}
