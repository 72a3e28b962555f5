//! What a game is, and the games.
//!
//! A game turns tables into content, and content into states that change only through actions. Its rules do
//! no I/O and read no clock.

pub mod board;
mod catalogue;
pub mod deck;
mod few;
mod keywords;
mod label;
pub mod line;
mod naming;
pub mod preview;
pub mod print;
pub mod profiles;
pub mod replay;
mod rng;
pub mod scenario;
pub mod script;
mod setup;
mod sides;
mod sink;
pub mod stored;
pub mod study;
pub mod templates;

#[cfg(test)]
pub mod kit;
#[cfg(test)]
pub mod random_play;

pub use few::Few;
pub use keywords::Keyword;
pub(crate) use keywords::keywords;
pub use label::Label;
use preview::{Knobs, Preview};
use print::Stack;
pub use rng::{Odds, Rng, Seed};
pub use setup::{Setup, SetupError};
pub use sides::{Seats, Side, pairing};
pub use sink::{Answer, Silent, Sink};

use crate::rules::profile::{Choice, Move, Profile, Standing, Thought};
use crate::table::check::Report;
use crate::table::{Document, Row, Schema, TableId};

/// The bots that every project has. The first is the default.
pub const BOTS: &[&str] = Style::NAMES;

/// A value of this type is one rule set's compiled content together with a set-up: all that is fixed
/// across the games of a batch.
pub trait Game: Sized + Send + Sync + 'static {
    /// One game in progress.
    type State: Clone + PartialEq + std::fmt::Debug + Send;
    type Action: Clone + PartialEq + std::fmt::Debug + Send;
    type Event: Send;
    type Bot: Bot<Self>;

    /// What each side is called.
    const SIDES: &'static [&'static str];
    /// What is played when no encounter is named.
    const WHOLE: &'static str;
    /// Whether one side knows what the other must not be told.
    const HAS_SECRETS: bool = false;

    fn is_two_sided() -> bool {
        Self::SIDES.len() == 2
    }

    fn schema() -> &'static Schema;

    /// Compiles the rows that `setup` needs, unless `report` has errors in them.
    fn prepare(document: &Document, report: &Report, setup: &Setup) -> Result<Self, SetupError>;

    fn start(&self, seed: Seed, events: &mut impl Sink<Self::Event>) -> Self::State;

    /// A refused action changes nothing and reports nothing.
    fn act(
        &self,
        state: &mut Self::State,
        action: &Self::Action,
        events: &mut impl Sink<Self::Event>,
    ) -> Result<(), Refusal>;

    /// Empty once the game is over, and only then.
    #[cfg(test)]
    fn legal_actions(&self, state: &Self::State) -> Vec<Self::Action>;

    fn result(state: &Self::State) -> Option<GameResult>;

    fn side_to_act(_state: &Self::State) -> Side {
        Side::First
    }

    /// `setup` with whatever a loadout or a bot supplies for `seed` written out, so that it depends on neither.
    fn spelt_out(&self, setup: &Setup, seed: Seed) -> Setup;

    /// The numbers that a player would notice, by name, to tell how one state differs from another.
    fn facts(&self, state: &Self::State) -> Vec<(String, String)>;

    /// `state` is as the action that caused `event` left it. `None` for an event not worth a line.
    fn describe(&self, state: &Self::State, event: &Self::Event) -> Option<Line>;

    fn bot(&self, name: &str) -> Result<Self::Bot, SetupError>;

    /// Shows as much as it can of a row, whatever is wrong with it.
    fn preview(document: &Document, table: TableId, row: &Row, knobs: &Knobs) -> Preview;

    /// The text that a row's other fields call for, by the field that it goes in.
    fn compose(_document: &Document, _table: TableId, _row: &Row) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Everything that a test at a real table needs.
    fn printable(document: &Document) -> Vec<Stack>;

    /// `base`, changed so that `row` is met at once. `None` for a row that cannot be tried.
    fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup>;
}

pub trait Bot<G: Game>: Clone + Send + Sync {
    /// Forgets the last game. Its own chance comes from `seed`, apart from the game's.
    fn begin(&mut self, seed: Seed);

    /// A legal action, judged from what a player could see. `None` once the game is over.
    fn decide(&mut self, game: &G, state: &G::State) -> Option<G::Action>;

    /// Of an action that someone else has decided on, and that is about to be taken.
    fn witness(&mut self, _game: &G, _state: &G::State, _action: &G::Action) {}

    /// If it follows one: with how each rule stood in its last decision, which is empty if no rule was looked
    /// at.
    fn profile(&self) -> Option<(&Profile, &[Standing])> {
        None
    }

    /// Why it decided as it just has in `state`, if it can tell.
    fn reasons(&self, _game: &G, _state: &G::State) -> Option<Reasons> {
        None
    }

    /// Takes one action or more for one side, in a game that is not over, just as it would decide them, and
    /// returns how many.
    fn advance(&mut self, game: &G, state: &mut G::State, events: &mut impl Sink<G::Event>) -> u64 {
        take_one_action(self, game, state, events)
    }
}

/// The first of the highest.
#[inline]
pub fn best<T, S: PartialOrd>(scored: impl IntoIterator<Item = (T, S)>) -> Option<(T, S)> {
    scored.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best })
}

#[inline(never)]
pub fn take_one_action<G: Game>(
    bot: &mut impl Bot<G>,
    game: &G,
    state: &mut G::State,
    events: &mut impl Sink<G::Event>,
) -> u64 {
    let action = bot.decide(game, state).expect("a bot acts until the game is over");
    game.act(state, &action, events).expect("a bot's actions are legal");
    1
}

pub struct Reasons {
    pub lines: Vec<String>,
    /// Which turn it is, and for how many seconds that is to last before a watched bot acts.
    pub turn: u32,
    pub delay: f32,
}

impl Reasons {
    pub fn of<A>(
        profile: &Profile,
        thought: &Thought<A>,
        turn: u32,
        name: impl Fn(&Move<A>) -> String,
    ) -> Self {
        let delay = if let Choice::Pass(seconds) = thought.choice { seconds } else { 0.0 };
        Self { lines: profile.explain(thought, name), turn, delay }
    }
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
    Deed,
    Detail,
    /// The player loses HP.
    Harm,
    /// Why a bot does what follows.
    Reason,
}

/// Why an action is not allowed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// For the player, or the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Win,
    Loss,
    Draw,
    /// Stopped at a cap.
    Stall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    pub outcome: Outcome,
    /// Whatever was healed.
    pub hp_lost: u64,
    pub turns: u32,
}

keywords! {
    /// What a batch of games is judged by.
    Measure { WinRate = "win_rate", HpLost = "hp_lost", Turns = "turns" }

    /// The bots that every game has.
    Style {
        /// Takes whichever single action looks best.
        Greedy = "greedy",
        /// Looks several actions ahead.
        Search = "search",
        Random = "random",
    }
}

/// The rule sets, for code that learns which one it has only when a project is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSet {
    Deck,
    Line,
    Board,
}

/// Evaluates `$body` with `$game` naming the rule set's [`Game`] type.
macro_rules! with_game {
    ($rule_set:expr, $game:ident => $body:expr) => {
        match $rule_set {
            $crate::game::RuleSet::Deck => {
                type $game = $crate::game::deck::DeckGame;
                $body
            }
            $crate::game::RuleSet::Board => {
                type $game = $crate::game::board::BoardGame;
                $body
            }
            $crate::game::RuleSet::Line => {
                type $game = $crate::game::line::LineGame;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl RuleSet {
    pub const ALL: [Self; 3] = [Self::Deck, Self::Line, Self::Board];

    pub fn is_two_sided(self) -> bool {
        with_game!(self, G => G::is_two_sided())
    }

    pub fn schema(self) -> &'static Schema {
        with_game!(self, G => G::schema())
    }

    pub fn schemas() -> Vec<&'static Schema> {
        Self::ALL.map(Self::schema).to_vec()
    }

    pub fn of(document: &Document) -> Self {
        let described = |rule_set: &Self| rule_set.schema().game == document.schema.game;
        Self::ALL.into_iter().find(described).expect("every document is built from a rule set's schema")
    }
}
