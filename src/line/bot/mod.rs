//! Players that play themselves. They know no unit by name, and roll no die of the battle's.

mod follower;
mod judge;
mod laying;
mod search;

pub use follower::DIALECT;
use follower::Follower;
use judge::Judge;

use super::LineGame;
use super::action::{Action, Event};
use super::battle::Battle;
use super::dice::Occasion;
use crate::engine::{Keyword, Rng, Seed, Sink};
use crate::game::{Bot, Reasons, SetupError, Style};
use crate::language::profile::{Profile, Standing};

#[derive(Clone)]
pub struct LineBot {
    style: Style,
    luck: Rng,
    follower: Option<Box<Follower>>,
}

impl LineBot {
    pub fn named(game: &LineGame, name: &str) -> Result<Self, SetupError> {
        let style = Style::named(name);
        let follower = style
            .is_none()
            .then(|| Follower::of(&game.profiles, name).map(Box::new))
            .transpose()?;
        Ok(Self {
            style: style.unwrap_or(Style::Greedy),
            luck: Seed::FIXED.stream(Occasion::Bot as u32, 0),
            follower,
        })
    }
}

impl Bot<LineGame> for LineBot {
    fn begin(&mut self, seed: Seed) {
        self.luck = seed.stream(Occasion::Bot as u32, 0);
        if let Some(follower) = &mut self.follower {
            follower.forget();
        }
    }

    fn decide(&mut self, game: &LineGame, battle: &Battle) -> Option<Action> {
        if self.style == Style::Random {
            let (mut seen, mut chosen) = (0, None);
            battle.each_action(&game.content, |action| {
                seen += 1;
                if seen == 1 || self.luck.index(seen) == 0 {
                    chosen = Some(action);
                }
            });
            return chosen;
        }
        let judge = Judge::new(&game.content, battle);
        if let Some(follower) = &mut self.follower {
            return follower.decide(&judge, battle);
        }
        let usual = judge
            .best_action(battle)
            .or_else(|| judge.best_lay(battle, |_| true).map(laying::action_of))?;
        Some(match self.style {
            Style::Search => search::search(&game.content, battle, usual, &mut self.luck),
            _ => usual,
        })
    }

    /// What it picks is legal, and so is not checked again.
    fn advance(
        &mut self,
        game: &LineGame,
        battle: &mut Battle,
        events: &mut impl Sink<Event>,
    ) -> u64 {
        let action = self
            .decide(game, battle)
            .expect("a bot acts until the game is over");
        battle.take(&game.content, &action, events);
        1
    }

    fn witness(&mut self, game: &LineGame, battle: &Battle, action: &Action) {
        if let Some(follower) = &mut self.follower {
            follower.witness(&game.content, battle, action);
        }
    }

    fn profile(&self) -> Option<(&Profile, &[Standing])> {
        self.follower
            .as_ref()
            .map(|follower| (&*follower.profile, &follower.thought.standings[..]))
    }

    fn reasons(&self, game: &LineGame, battle: &Battle) -> Option<Reasons> {
        Some(self.follower.as_ref()?.reasons(&game.content, battle))
    }
}
