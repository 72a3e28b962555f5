//! A game in words, for the playtest's log.

use super::Game;

pub trait Narrated: Game {
    /// The numbers that a player would notice, by name, to tell how one state differs from another.
    fn facts(&self, state: &Self::State) -> Vec<(String, String)>;

    /// `state` is as the action that caused `event` left it. `None` for an event not worth a line.
    fn describe(&self, state: &Self::State, event: &Self::Event) -> Option<Line>;
}

/// One line of a playtest's log.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub tone: Tone,
    /// Lines in a row that start with these words read as one list.
    pub lead: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// A new floor or turn.
    Heading,
    /// Someone does something; what follows from it is detail.
    Action,
    Detail,
    /// The player loses HP.
    Harm,
    /// Why a bot does what follows.
    Reason,
}
