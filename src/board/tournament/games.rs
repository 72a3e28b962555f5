//! A match as a game: played by bots, handed to a person, or watched.

use super::{Match, Standings, Tournament, Winner};
use crate::board::content::{DeckId, Holding};
use crate::board::{BoardGame, pairing};
use crate::engine::{Outcome, Silent};
use crate::game::replay::{Playback, Replay};
use crate::game::{Bot, Game, Seats, Setup, SetupError, SideDetails};
use crate::table::words::quoted;

impl From<Outcome> for Winner {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::White,
            Outcome::Loss => Self::Black,
            Outcome::Draw | Outcome::Stall => Self::Draw,
        }
    }
}

impl Tournament {
    /// The game, its set-up, and white's bot.
    fn stage<'a>(
        &self,
        standings: &'a Standings,
        game: &Match,
    ) -> Result<(BoardGame, Setup, Option<&'a str>), SetupError> {
        let content = &self.game.content;
        let entrants = game.players.map(|at| &standings.players[at].entrant);
        // A player's first deck only gives it a name, so any will do for one that has gone since.
        let place = |id: &str| {
            content
                .decks
                .iter()
                .position(|deck| deck.label.id == id)
                .map_or(self.game.pairings[0][0], |at| DeckId(at as u32))
        };
        let decks = entrants.map(|entrant| place(&entrant.deck));
        let holding = |(id, count): (&String, &u32)| {
            let card = self
                .game
                .card_named(id)
                .filter(|card| self.game.reserves.contains(card));
            Ok((
                card.ok_or_else(|| {
                    SetupError::Request(format!(
                        "a match has the card {}, and the project no longer does",
                        quoted(id)
                    ))
                })?,
                *count,
            ))
        };
        let [white, black] = game.cards.each_ref().map(|cards| {
            cards
                .iter()
                .map(holding)
                .collect::<Result<Vec<_>, SetupError>>()
        });
        let hands = [white?, black?]
            .map(|cards| Holding::gather(cards.into_iter().filter(|(_, count)| *count > 0)));
        let setup = Setup {
            encounter: Some(pairing(
                &content[decks[0]].label.id,
                &content[decks[1]].label.id,
            )),
            opponent: entrants[1].bot.clone(),
            ..Setup::default()
        }
        .with_details(&SideDetails {
            hands: Some(game.cards.each_ref().map(|cards| {
                cards
                    .iter()
                    .flat_map(|(id, count)| std::iter::repeat_n(id.clone(), *count as usize))
                    .collect()
            })),
            ..SideDetails::default()
        });
        Ok((
            BoardGame {
                pairings: vec![decks],
                hands: Some(hands),
                ..self.game.clone()
            },
            setup,
            entrants[0].bot.as_deref(),
        ))
    }

    /// Returns the game's result, first playing the game if it is for two bots and has not been
    /// played.
    pub(super) fn verdict_by_bots(
        &self,
        standings: &Standings,
        game: &Match,
    ) -> Result<Option<Winner>, SetupError> {
        if game.verdict.is_some()
            || game
                .players
                .iter()
                .any(|at| standings.players[*at].entrant.bot.is_none())
        {
            return Ok(game.verdict);
        }
        let (board, setup, white) = self.stage(standings, game)?;
        let mut seats = Seats::new(&board, white.unwrap_or_default(), &setup)?;
        let mut duel = board.start(game.seed, &mut Silent);
        seats.begin(game.seed);
        while duel.ending.is_none() {
            seats.advance(&board, &mut duel, &mut Silent);
        }
        Ok(duel.result().map(|result| result.outcome.into()))
    }

    /// Whole if two bots play it, and otherwise with no action yet.
    pub fn replay(&self, standings: &Standings, game: &Match) -> Result<Replay, SetupError> {
        let (board, setup, white) = self.stage(standings, game)?;
        let mut replay = Replay::begin::<BoardGame>(&self.document, setup.clone(), game.seed);
        replay.bot = white.map(String::from);
        if let Some(white) = white.filter(|_| setup.opponent.is_some()) {
            replay.play_out(&board, Seats::new(&board, white, &setup)?);
        }
        Ok(replay)
    }

    /// Takes the verdict of the game that a person was to play, by playing `replay` again.
    pub fn record(&self, standings: &mut Standings, replay: &Replay) -> Result<Winner, SetupError> {
        let refusal = |reason: &str| SetupError::Request(reason.into());
        let awaited = standings
            .awaited()
            .ok_or_else(|| refusal("no game is waiting for a person"))?
            .clone();
        let (board, setup, _) = self.stage(standings, &awaited)?;
        if (replay.seed, replay.setup.side_details().hands)
            != (awaited.seed, setup.side_details().hands)
        {
            return Err(refusal("that replay is not of the game that is waiting"));
        }
        if let Some(cheat) = replay
            .actions
            .iter()
            .position(|command| command.name() == "cheat")
        {
            let number = cheat + 1;
            return Err(refusal(&format!(
                "action {number} is a cheat, and a game with cheats does not count"
            )));
        }
        let verdict = Playback::of(&board, replay.seed, &replay.actions)
            .state
            .result()
            .ok_or_else(|| refusal("that game is not over"))?
            .outcome
            .into();
        for game in standings
            .matches
            .iter_mut()
            .filter(|game| **game == awaited)
        {
            game.verdict = Some(verdict);
        }
        Ok(verdict)
    }
}
