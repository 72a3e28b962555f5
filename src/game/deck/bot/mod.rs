//! Players that play themselves. They know no card by name, and see only what a person would.

mod choices;
mod judge;
mod stand_ins;
mod worth;

pub use stand_ins::StandIns;
pub use worth::Worth;

use super::DeckGame;
use super::action::Action;
use super::fight::{Fight, Play};
use super::run::{Run, Stream};
use crate::game::{Bot, Few, Keyword, Rng, Seed, keywords};

keywords! {
    Style {
        /// Takes whichever single action looks best.
        Greedy = "greedy",
        /// Plays random cards for as long as it can.
        Random = "random",
    }
}

#[derive(Clone)]
pub struct DeckBot {
    style: Style,
    luck: Rng,
}

impl DeckBot {
    pub fn named(name: &str) -> Option<Self> {
        let style = *Style::ALL.iter().find(|style| style.name() == name)?;
        Some(Self { style, luck: Seed::given_or_fresh(1).stream(Stream::Bot as u32, 0) })
    }

    #[inline(always)]
    fn random_play(&mut self, game: &DeckGame, fight: &Fight) -> Action {
        let (content, mut playable) = (&*game.content, Few::<u8, 16>::default());
        for (slot, card) in fight.hand().iter().enumerate() {
            if fight.can_play(content, *card) {
                playable.push(slot as u8);
            }
        }
        if playable.is_empty() {
            return Action::EndTurn;
        }
        let slot = playable[self.luck.index(playable.len())].into();
        // A card that can be played at all can be played at the only enemy, and needs no aiming then.
        let play = if fight.living_count() == 1 {
            Some(Play { slot, aim: None })
        } else {
            self.luck.pick(fight.plays_of(content, slot))
        };
        play.map_or(Action::EndTurn, |play| Action::play(fight, play))
    }
}

impl Bot<DeckGame> for DeckBot {
    fn begin(&mut self, seed: Seed) {
        self.luck = seed.stream(Stream::Bot as u32, 0);
    }

    #[inline]
    fn decide(&mut self, game: &DeckGame, run: &Run) -> Option<Action> {
        let worth = || game.worth.get_or_init(|| Worth::of(game));
        match (self.style, run.combat().filter(|_| run.choice().is_none())) {
            (Style::Random, Some(fight)) => Some(self.random_play(game, fight)),
            (Style::Random, None) => self.luck.pick(run.legal_actions(game).into_iter()),
            (Style::Greedy, Some(fight)) => {
                let best = judge::best_play(&game.content, worth(), fight, &self.luck);
                Some(best.map_or(Action::EndTurn, |play| Action::play(fight, play)))
            }
            (Style::Greedy, None) => choices::choose(game, worth(), run),
        }
    }
}
