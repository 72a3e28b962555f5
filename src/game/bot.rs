//! Players that play themselves, in any rule set.

use super::study::RowLabel;
use super::{Game, SetupError};
use crate::engine::{Keyword, Seed, Sink, keywords};
use crate::language::profile::{Choice, Move, Profile, Standing, Thought};

/// The bots that every project has. The first is the default.
pub const BOTS: &[&str] = Style::NAMES;

keywords! {
    /// The bots that every game has.
    Style {
        /// The quick one.
        Greedy = "greedy",
        /// The strong one.
        Search = "search",
        Random = "random",
    }
}

pub trait HasBots: Game {
    type Bot: Bot<Self>;

    /// One of [`BOTS`], or a profile.
    fn bot(&self, name: &str) -> Result<Self::Bot, SetupError>;
}

/// Whoever waits for a bot to learn.
pub trait LearningProgress {
    /// It is told the share that is done, and answers whether to go on.
    fn goes_on(&self, done: f32) -> bool;
}

pub struct Unwatched;

impl LearningProgress for Unwatched {
    fn goes_on(&self, _: f32) -> bool {
        true
    }
}

pub trait Bot<G: Game>: Clone + Send + Sync {
    /// Forgets the last game. Its own chance comes from `seed`, apart from the game's.
    fn begin(&mut self, seed: Seed);

    /// How many learners it is made of. A game is played by the one that [`Seed::turn_among`]
    /// picks.
    fn learners(&self) -> usize {
        0
    }

    /// Learns now what it would otherwise learn at its first decision. Returns `false` if it was
    /// stopped.
    fn learn(&self, _learner: usize, _progress: &dyn LearningProgress) -> bool {
        true
    }

    fn has_learnt(&self, _learner: usize) -> bool {
        true
    }

    /// From now on it plays `game` by what `teachers` learn of theirs, and learns nothing itself.
    fn take_lessons(&mut self, _game: &G, _teachers: &[&Self]) {}

    /// From now on it takes each of these cards when it can, until it has one.
    fn aim_for(&mut self, _game: &G, _cards: &[RowLabel]) {}

    /// A legal action, judged from what a player could see. `None` once the game is over.
    fn decide(&mut self, game: &G, state: &G::State) -> Option<G::Action>;

    /// Of an action that someone else has decided on, and that is about to be taken.
    fn witness(&mut self, _game: &G, _state: &G::State, _action: &G::Action) {}

    /// If it follows one: with how each rule stood in its last decision, which is empty if no rule
    /// was looked at.
    fn profile(&self) -> Option<(&Profile, &[Standing])> {
        None
    }

    /// Why it decided as it just has in `state`, if it can tell.
    fn reasons(&self, _game: &G, _state: &G::State) -> Option<Reasons> {
        None
    }

    /// Takes one action or more for one side, in a game that is not over, just as it would decide
    /// them, and returns how many.
    fn advance(&mut self, game: &G, state: &mut G::State, events: &mut impl Sink<G::Event>) -> u64 {
        take_one_action(self, game, state, events)
    }
}

/// The first of the highest.
#[inline]
pub fn best<T, S: PartialOrd>(scored: impl IntoIterator<Item = (T, S)>) -> Option<(T, S)> {
    scored
        .into_iter()
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}

#[inline(never)]
pub fn take_one_action<G: Game>(
    bot: &mut impl Bot<G>,
    game: &G,
    state: &mut G::State,
    events: &mut impl Sink<G::Event>,
) -> u64 {
    let action = bot
        .decide(game, state)
        .expect("a bot acts until the game is over");
    game.act(state, &action, events)
        .expect("a bot's actions are legal");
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
        let delay = if let Choice::Pass(seconds) = thought.choice {
            seconds
        } else {
            0.0
        };
        Self {
            lines: profile.explain(thought, name),
            turn,
            delay,
        }
    }
}
