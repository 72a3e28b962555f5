//! A rule set's part of the JSON interface.

use serde_json::Value as Json;

pub use super::command::Command;
use super::{FromTables, HasBots, Narrated, Setup};
use crate::engine::{Refusal, Seed};
use crate::table::diff::Renaming;

pub trait Scripted: FromTables + HasBots + Narrated {
    fn read_action(&self, state: &Self::State, command: &Command) -> Result<Self::Action, Refusal>;

    /// A command that means this action, and still means it once the content has been edited.
    fn write_action(&self, state: &Self::State, action: &Self::Action) -> Command;

    /// A few words for an action that is about to be taken.
    fn caption(&self, state: &Self::State, action: &Self::Action) -> String;

    /// An object, to which the session adds `version`, `error` and `load_error`.
    fn state_json(&self, state: &Self::State) -> Json;

    /// `state` is as the action that caused `event` left it. `None` for an event that scripts are
    /// not told of.
    fn event_json(&self, state: &Self::State, event: &Self::Event) -> Option<Json>;

    /// `None` in a rule set whose games cannot be saved. The next five are for those that can.
    fn save(&self, _state: &Self::State) -> Option<Json> {
        None
    }

    fn load(&self, _saved: &Json) -> Result<Self::State, Refusal> {
        Err(no_saves::<Self>())
    }

    /// The seed of a state that has been loaded.
    fn seed_of(_state: &Self::State) -> Option<Seed> {
        None
    }

    /// Keeps as much of `setup` as a saved game still depends on.
    fn setup_to_go_on(setup: &Setup) -> Setup {
        setup.clone()
    }

    /// Whether all that went before is settled, so that an edit need not play it again.
    fn is_between_rooms(_state: &Self::State) -> bool {
        false
    }

    /// Keeps the names in a saved state those of their rows.
    fn follow_in_save(_saved: &mut Json, _renaming: &Renaming) {}
}

pub(super) fn no_saves<G: FromTables>() -> Refusal {
    Refusal(format!(
        "a `{}` game cannot be saved or loaded; record a replay instead",
        G::schema_to_play().game
    ))
}
