//! What the workbench needs of a rule set, as a trait for each concern, and all that it builds on
//! those traits: set-ups, sessions, saves, replays and scenarios.
//!
//! | Trait | Concern |
//! |---|---|
//! | [`Game`] | The rules: states, legal actions and events |
//! | [`FromTables`] | The tables, and compiling them for a set-up |
//! | [`HasBots`] | Players that play themselves |
//! | [`Narrated`] | The log |
//! | [`Previews`] | What the editor shows of a row, and how a row is tried |
//! | [`print::Printable`] | Paper |
//! | [`script::Scripted`] | JSON commands, states and saves |
//! | [`study::Studied`] | What the lab counts |

mod bot;
pub mod catalogue;
mod command;
pub mod label;
pub mod naming;
mod narration;
pub mod playable;
pub mod preview;
pub mod print;
pub mod profiles;
pub mod replay;
pub mod rollouts;
mod save;
pub mod scenario;
pub mod script;
pub mod session;
mod setup;
mod sides;
pub mod stored;
pub mod study;
pub mod timeline;

pub use bot::{
    BOTS, Bot, HasBots, LearningProgress, Reasons, Style, Unwatched, best, take_one_action,
};
pub use narration::{Line, Narrated, Tone};
pub use preview::Previews;
pub use setup::{FromTables, Setup, SetupError};
pub use sides::{Seats, Side, SideDetails, pairing};

use crate::engine::{GameResult, Keyword, Refusal, Seed, Sink, keywords};
use crate::table::store::unpredictable;
use crate::table::{Record, option_among};

/// A value of this type is one rule set's compiled content together with a set-up: all that is
/// fixed across the games of a batch. Its rules do no I/O and read no clock.
pub trait Game: Clone + Sized + Send + Sync + 'static {
    /// One game in progress.
    type State: Clone + PartialEq + std::fmt::Debug + Send;
    type Action: Clone + PartialEq + std::fmt::Debug + Send;
    type Event: Send;

    /// What each side is called.
    const SIDES: &'static [&'static str];
    /// It goes up with each release in which the same seed and actions can give another game.
    const RULES_REVISION: u32;
    /// Whether one side knows what the other must not be told.
    const HAS_SECRETS: bool = false;

    fn is_two_sided() -> bool {
        Self::SIDES.len() == 2
    }

    fn start(&self, seed: Seed, events: &mut impl Sink<Self::Event>) -> Self::State;

    /// A refused action changes nothing and reports nothing.
    fn act(
        &self,
        state: &mut Self::State,
        action: &Self::Action,
        events: &mut impl Sink<Self::Event>,
    ) -> Result<(), Refusal>;

    /// Every action that would be accepted, cheats aside. There is none once the game is over, and
    /// only then.
    fn legal_actions(&self, state: &Self::State) -> Vec<Self::Action>;

    fn result(state: &Self::State) -> Option<GameResult>;

    fn side_to_act(_state: &Self::State) -> Side {
        Side::First
    }
}

keywords! {
    /// What a batch of games is judged by.
    Measure { WinRate = "win_rate", HpLost = "hp_lost", Turns = "turns" }
}

impl Seed {
    pub(crate) const LARGEST_FRESH: u64 = 999_999_999;

    /// The seed with this number, or for 0 a new one that is short enough to read out.
    pub fn given_or_fresh(given: u64) -> Self {
        let number = if given == 0 {
            1 + unpredictable() % Self::LARGEST_FRESH
        } else {
            given
        };
        Self::new(number).unwrap_or(Self::FIXED)
    }
}

impl Record<'_> {
    /// The value of a field that was described with [`Keyword::NAMES`].
    pub fn keyword<K: Keyword>(self, field: &str) -> Option<K> {
        option_among(K::NAMES, self.text(field)).map(|at| K::ALL[at])
    }
}
