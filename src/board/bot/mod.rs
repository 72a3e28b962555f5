//! Players that play themselves. They know no card by name, and are given only what their side can
//! see.

mod follower;
mod greedy;
mod judge;
mod search;
mod shopping;
mod worth;

pub use follower::DIALECT;
use follower::Follower;
use judge::Judge;
use search::Intention;
pub use worth::Worth;

use super::BoardGame;
use super::action::Action;
use super::duel::Duel;
use crate::engine::{Keyword, Rng, Seed};
use crate::game::{Bot, Reasons, SetupError, Style};
use crate::language::profile::{Profile, Standing};

/// Apart from the game's own.
const STREAM: u32 = 1;

#[derive(Clone)]
pub struct BoardBot {
    style: Style,
    luck: Rng,
    whim: u64,
    intention: Intention,
    follower: Option<Box<Follower>>,
}

impl BoardBot {
    pub fn named(game: &BoardGame, name: &str) -> Result<Self, SetupError> {
        let style = Style::named(name);
        let follower = style
            .is_none()
            .then(|| Follower::of(&game.profiles, name).map(Box::new))
            .transpose()?;
        Ok(Self {
            style: style.unwrap_or(Style::Greedy),
            luck: Seed::FIXED.stream(STREAM, 0),
            whim: 0,
            intention: Intention::default(),
            follower,
        })
    }

    /// Each kind of action is as likely as any other, or the hundreds of ways to wire a box would
    /// drown the rest.
    fn at_random(&mut self, mut actions: Vec<Action>) -> Option<Action> {
        let mut kinds = Vec::new();
        for kind in actions.iter().map(std::mem::discriminant) {
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
        }
        let kind = self.luck.pick(kinds.into_iter())?;
        actions.retain(|action| std::mem::discriminant(action) == kind);
        self.luck.pick(actions.into_iter())
    }
}

impl Bot<BoardGame> for BoardBot {
    fn begin(&mut self, seed: Seed) {
        self.luck = seed.stream(STREAM, 0);
        self.whim = self.luck.below(u64::MAX);
        self.intention = Intention::default();
        if let Some(follower) = &mut self.follower {
            follower.forget();
        }
    }

    fn decide(&mut self, game: &BoardGame, duel: &Duel) -> Option<Action> {
        let side = duel.side_to_act();
        let duel = &duel
            .ending
            .is_none()
            .then(|| duel.seen_by(&game.content, side))?;
        let judge = Judge {
            content: &game.content,
            worth: game.worth(),
            duel,
            side,
            whim: self.whim,
        };
        match (&mut self.follower, self.style) {
            (Some(follower), _) => Some(follower.decide(&judge)),
            (None, Style::Greedy) => Some(judge.greedy()),
            (None, Style::Search) => Some(self.intention.next_action(&judge, &mut self.luck)),
            (None, Style::Random) => self.at_random(duel.actions(&game.content)),
        }
    }

    fn witness(&mut self, game: &BoardGame, _: &Duel, action: &Action) {
        if let Some(follower) = &mut self.follower {
            follower.witness(&game.content, action);
        }
    }

    fn profile(&self) -> Option<(&Profile, &[Standing])> {
        self.follower
            .as_ref()
            .map(|follower| (&*follower.profile, &follower.thought.standings[..]))
    }

    fn reasons(&self, game: &BoardGame, duel: &Duel) -> Option<Reasons> {
        let follower = self.follower.as_ref()?;
        let name = |each: &crate::language::profile::Move<Action>| {
            super::log::caption(&game.content, duel, &each.action)
        };
        Some(Reasons::of(
            &follower.profile,
            &follower.thought,
            duel.turn(),
            name,
        ))
    }
}
