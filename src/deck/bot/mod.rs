//! Players that play themselves. They know no card by name, and see only what a person would.

mod choices;
mod follower;
mod judge;
mod search;
mod stand_ins;
mod trials;
mod worth;

use std::sync::{Arc, OnceLock};

use follower::Follower;
use trials::Trials;
use worth::Worth;

use super::game::DeckGame;
use crate::engine::{
    Action, Aim, Content, Event, Fight, InlineVec, Keyword, Play, Rng, Run, Seed, Sink, Stream,
};
use crate::game::{Bot, HasBots, Reasons, SetupError, Style, take_one_action};
use crate::language::profile::{Profile, Standing};

#[derive(Clone)]
pub struct DeckBot {
    style: Style,
    luck: Rng,
    knowledge: Arc<Knowledge>,
    /// Where plays are tried.
    scratch: Option<Box<Fight>>,
    /// With one, it is `greedy` only outside fights.
    follower: Option<Box<Follower>>,
}

impl DeckBot {
    pub fn new(game: &DeckGame, style: Style) -> Self {
        let knowledge = Knowledge {
            game: game.clone(),
            worth: OnceLock::new(),
            trials: OnceLock::new(),
        };
        let luck = Seed::FIXED.stream(Stream::Player as u32, 0);
        Self {
            style,
            luck,
            knowledge: Arc::new(knowledge),
            scratch: None,
            follower: None,
        }
    }

    /// `None` ends the turn.
    #[inline(always)]
    fn next_play(&mut self, game: &DeckGame, fight: &Fight) -> Option<Play> {
        match self.style {
            Style::Random => self.random_play(game.content(), fight),
            Style::Search => search::best_play(
                game.content(),
                self.knowledge.worth(),
                fight,
                &mut self.luck,
            ),
            Style::Greedy => {
                let scratch = self.scratch.get_or_insert_with(|| Box::new(fight.clone()));
                match &mut self.follower {
                    Some(follower) => {
                        follower.next_play(game, self.knowledge.worth(), fight, &self.luck, scratch)
                    }
                    None => judge::best_play(
                        game.content(),
                        self.knowledge.worth(),
                        fight,
                        &self.luck,
                        scratch,
                    ),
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
            let mut playable = InlineVec::<u8, 16>::default();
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
}

/// What the bots of one game have worked out about its content.
struct Knowledge {
    game: DeckGame,
    worth: OnceLock<Worth>,
    trials: OnceLock<Trials>,
}

impl Knowledge {
    fn worth(&self) -> &Worth {
        self.worth.get_or_init(|| Worth::of(&self.game))
    }
}

impl HasBots for DeckGame {
    type Bot = DeckBot;

    fn bot(&self, name: &str) -> Result<DeckBot, SetupError> {
        Ok(match Style::named(name) {
            Some(style) => DeckBot::new(self, style),
            None => DeckBot {
                follower: Some(Box::new(Follower::of(self, name)?)),
                ..DeckBot::new(self, Style::Greedy)
            },
        })
    }
}

impl Bot<DeckGame> for DeckBot {
    fn begin(&mut self, seed: Seed) {
        self.luck = seed.stream(Stream::Player as u32, 0);
    }

    fn decide(&mut self, game: &DeckGame, run: &Run) -> Option<Action> {
        match (self.style, run.combat().filter(|_| run.choice().is_none())) {
            (_, Some(fight)) => Some(fight.action(self.next_play(game, fight))),
            (Style::Random, None) => self.luck.pick(run.legal_actions(&game.rules).into_iter()),
            (_, None) => {
                self.follower
                    .iter_mut()
                    .for_each(|follower| follower.thought.standings.clear());
                let tries_cards = self.style == Style::Search && run.combat().is_none();
                let trials = tries_cards.then(|| {
                    self.knowledge
                        .trials
                        .get_or_init(|| Trials::of(&self.knowledge.game))
                });
                choices::choose(
                    &choices::Taste {
                        game,
                        worth: self.knowledge.worth(),
                        trials,
                    },
                    run,
                )
            }
        }
    }

    fn witness(&mut self, game: &DeckGame, run: &Run, action: &Action) {
        let Some((follower, fight)) = self.follower.as_mut().zip(run.combat()) else {
            return;
        };
        match *action {
            Action::Play { uid, target } => follower.witness(
                game.content(),
                fight,
                fight.check_play(game.content(), uid, target).ok(),
            ),
            Action::EndTurn => follower.witness(game.content(), fight, None),
            _ => {}
        }
    }

    fn profile(&self) -> Option<(&Profile, &[Standing])> {
        self.follower
            .as_ref()
            .map(|follower| (&*follower.profile, &follower.thought.standings[..]))
    }

    fn reasons(&self, game: &DeckGame, run: &Run) -> Option<Reasons> {
        Some(self.follower.as_ref()?.reasons(
            game.content(),
            run.combat().filter(|_| run.choice().is_none())?,
        ))
    }

    #[inline]
    fn advance(&mut self, game: &DeckGame, run: &mut Run, events: &mut impl Sink<Event>) -> u64 {
        let mut actions = 0;
        let has_fought = run.fight_through(&game.rules, events, |fight| {
            actions += 1;
            self.next_play(game, fight)
        });
        if has_fought {
            actions
        } else {
            take_one_action(self, game, run, events)
        }
    }
}
