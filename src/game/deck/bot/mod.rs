//! Players that play themselves. They know no card by name, and see only what a person would.

mod choices;
mod follower;
mod judge;
mod search;
mod stand_ins;
mod trials;
mod worth;

pub use follower::DIALECT;
use follower::Follower;
pub use stand_ins::StandIns;
pub use trials::Trials;
pub use worth::Worth;

use super::DeckGame;
use super::action::Action;
use super::content::Content;
use super::event::Event;
use super::fight::{Fight, Play};
use super::run::{Run, Stream};
use super::vocabulary::Aim;
use crate::game::{Bot, Few, Keyword, Reasons, Rng, Seed, SetupError, Sink, Style, take_one_action};
use crate::rules::profile::{Profile, Standing};

#[derive(Clone)]
pub struct DeckBot {
    style: Style,
    luck: Rng,
    /// Where plays are tried.
    scratch: Option<Box<Fight>>,
    /// With one, it is `greedy` only outside fights.
    follower: Option<Box<Follower>>,
}

impl DeckBot {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            luck: Seed::given_or_fresh(1).stream(Stream::Bot as u32, 0),
            scratch: None,
            follower: None,
        }
    }

    pub fn named(game: &DeckGame, name: &str) -> Result<Self, SetupError> {
        match Style::named(name) {
            Some(style) => Ok(Self::new(style)),
            None => {
                Ok(Self { follower: Some(Box::new(Follower::of(game, name)?)), ..Self::new(Style::Greedy) })
            }
        }
    }

    /// `None` ends the turn.
    #[inline(always)]
    fn next_play(&mut self, game: &DeckGame, fight: &Fight) -> Option<Play> {
        match self.style {
            Style::Random => self.random_play(&game.content, fight),
            Style::Search => search::best_play(&game.content, game.worth(), fight, &mut self.luck),
            Style::Greedy => {
                let scratch = self.scratch.get_or_insert_with(|| Box::new(fight.clone()));
                match &mut self.follower {
                    Some(follower) => follower.next_play(game, fight, &self.luck, scratch),
                    None => judge::best_play(&game.content, game.worth(), fight, &self.luck, scratch),
                }
            }
        }
    }

    #[inline(always)]
    fn random_play(&mut self, content: &Content, fight: &Fight) -> Option<Play> {
        let hand = fight.hand();
        // A first guess is mostly playable, and then as likely as any other that is.
        let mut slot = self.luck.index(hand.len());
        if !fight.can_play(content, *hand.get(slot)?) {
            let mut playable = Few::<u8, 16>::default();
            for (slot, card) in hand.iter().enumerate() {
                if fight.can_play(content, *card) {
                    playable.push(slot as u8);
                }
            }
            if playable.is_empty() {
                return None;
            }
            slot = playable[self.luck.index(playable.len())].into();
        }
        if content[hand[slot].def].aim != Aim::Enemy {
            return Some(Play { slot, aim: None });
        }
        match fight.only_enemy() {
            None => self.luck.pick(fight.plays_of(content, slot)),
            aim => Some(Play { slot, aim }),
        }
    }

    /// Its plays are legal as they are, so they need not go through the run as actions.
    fn fight_on(&mut self, game: &DeckGame, fight: &mut Fight, events: &mut impl Sink<Event>) -> u64 {
        let mut actions = 0;
        fight.play_out(&game.content, events, |fight| {
            actions += 1;
            self.next_play(game, fight)
        });
        actions
    }
}

impl Bot<DeckGame> for DeckBot {
    fn begin(&mut self, seed: Seed) {
        self.luck = seed.stream(Stream::Bot as u32, 0);
    }

    fn decide(&mut self, game: &DeckGame, run: &Run) -> Option<Action> {
        match (self.style, run.combat().filter(|_| run.choice().is_none())) {
            (_, Some(fight)) => {
                Some(self.next_play(game, fight).map_or(Action::EndTurn, |play| Action::play(fight, play)))
            }
            (Style::Random, None) => self.luck.pick(run.legal_actions(game).into_iter()),
            (_, None) => {
                self.follower.iter_mut().for_each(|follower| follower.thought.standings.clear());
                let tries_cards = self.style == Style::Search && run.combat().is_none();
                let trials = tries_cards.then(|| game.trials.get_or_init(|| Trials::of(game)));
                choices::choose(&choices::Taste { game, worth: game.worth(), trials }, run)
            }
        }
    }

    fn witness(&mut self, game: &DeckGame, run: &Run, action: &Action) {
        let Some((follower, fight)) = self.follower.as_mut().zip(run.combat()) else { return };
        match *action {
            Action::Play { uid, target } => {
                follower.witness(&game.content, fight, fight.check_play(&game.content, uid, target).ok())
            }
            Action::EndTurn => follower.witness(&game.content, fight, None),
            _ => {}
        }
    }

    fn profile(&self) -> Option<(&Profile, &[Standing])> {
        self.follower.as_ref().map(|follower| (&*follower.profile, &follower.thought.standings[..]))
    }

    fn reasons(&self, game: &DeckGame, run: &Run) -> Option<Reasons> {
        Some(self.follower.as_ref()?.reasons(&game.content, run.combat().filter(|_| run.choice().is_none())?))
    }

    #[inline]
    fn advance(&mut self, game: &DeckGame, run: &mut Run, events: &mut impl Sink<Event>) -> u64 {
        run.fight_through(game, events, |fight, events| self.fight_on(game, fight, events))
            .unwrap_or_else(|| take_one_action(self, game, run, events))
    }
}
