//! A round: who meets whom, and what the winners get.

use rayon::prelude::*;

use super::{Entrant, Format, Level, Match, ROUND_LIMIT, Standings, Tournament, Winner};
use crate::engine::Rng;
use crate::game::SetupError;

/// A knock-out's tie is settled by lot after so many draws.
const GAMES_A_TIE: usize = 3;

#[derive(Clone, Copy)]
enum Stream {
    Pairing,
    Prizes,
}

impl Standings {
    fn luck(&self, stream: Stream) -> Rng {
        self.seed.stream(stream as u32, self.round)
    }

    fn is_in_mid_round(&self) -> bool {
        self.matches.iter().any(|game| game.round > self.round)
    }

    fn active(&self) -> Vec<usize> {
        (0..self.players.len())
            .filter(|at| !self.players[*at].finished)
            .collect()
    }
}

impl Tournament {
    pub fn is_over(&self, standings: &Standings) -> bool {
        let has_an_end = matches!(self.format, Format::Extension | Format::Card);
        !standings.is_in_mid_round()
            && (standings.active().len() < 2
                || standings.round >= if has_an_end { self.rounds } else { ROUND_LIMIT })
    }

    /// Up to so many, for as long as `goes_on` says so after each.
    pub fn play_rounds(
        &self,
        standings: &mut Standings,
        rounds: u32,
        mut goes_on: impl FnMut(&Standings) -> bool,
    ) -> Result<(), SetupError> {
        for _ in 0..rounds {
            if !self.play_round(standings)? || !goes_on(standings) {
                break;
            }
        }
        Ok(())
    }

    /// Plays the next round, or what is left of this one. Returns whether that is over, which it is
    /// not while a person has yet to play.
    pub fn play_round(&self, standings: &mut Standings) -> Result<bool, SetupError> {
        if standings.format != self.format {
            return Err(SetupError::Request(
                "these standings are of another format than the tournament has now".into(),
            ));
        }
        if self.is_over(standings) {
            return Ok(false);
        }
        if !standings.is_in_mid_round() {
            standings
                .players
                .iter()
                .try_for_each(|player| self.check_deck(&player.entrant))?;
            standings
                .matches
                .retain(|_| self.format == Format::Knockout);
            for players in self.pair(standings) {
                self.schedule(standings, players);
            }
        }
        loop {
            let verdicts: Vec<_> = standings
                .matches
                .par_iter()
                .map(|game| self.verdict_by_bots(standings, game))
                .collect::<Result<_, _>>()?;
            for (game, verdict) in standings.matches.iter_mut().zip(verdicts) {
                game.verdict = verdict;
            }
            let Some(tie) = self.tie_to_replay(standings) else {
                break;
            };
            self.schedule(standings, tie);
        }
        let is_over = standings.awaited().is_none();
        is_over.then(|| self.settle(standings));
        Ok(is_over)
    }

    /// White first. One that is left over sits the round out.
    fn pair(&self, standings: &Standings) -> Vec<[usize; 2]> {
        let mut luck = standings.luck(Stream::Pairing);
        let mut players = standings.active();
        let rank = |at: &usize| {
            if self.format == Format::Ladder {
                standings.players[*at].entrant.level.0
            } else {
                standings.players[*at].wins
            }
        };
        if self.format == Format::Knockout {
            // The draw is made once, and byes leave a power of two.
            let mut bracket: Vec<_> = (0..standings.players.len()).collect();
            standings
                .seed
                .stream(Stream::Pairing as u32, 0)
                .shuffle(&mut bracket);
            bracket.retain(|at| players.contains(at));
            players = bracket.split_off(players.len().next_power_of_two() - players.len());
        } else {
            luck.shuffle(&mut players);
            players.truncate(players.len() / 2 * 2);
            players.sort_by_key(rank);
        }
        let colours = |pair: &[usize; 2]| {
            if luck.index(2) == 0 {
                *pair
            } else {
                [pair[1], pair[0]]
            }
        };
        players.as_chunks().0.iter().map(colours).collect()
    }

    fn schedule(&self, standings: &mut Standings, players: [usize; 2]) {
        let deck = |at: usize| {
            let entrant = &standings.players[at].entrant;
            entrant
                .cards
                .iter()
                .filter(|(card, _)| self.allows(entrant, card))
                .map(|(card, count)| (card.clone(), *count))
                .collect()
        };
        let round = standings.round + 1;
        let seed = standings
            .seed
            .of_game(u64::from(round) << 32 | standings.matches.len() as u64);
        standings.matches.push(Match {
            round,
            players,
            seed,
            cards: players.map(deck),
            verdict: None,
        });
    }

    /// Returns the players of a tie that must be played again, with the colours changed.
    fn tie_to_replay(&self, standings: &Standings) -> Option<[usize; 2]> {
        let games = || {
            standings
                .matches
                .iter()
                .filter(|game| game.round > standings.round && self.format == Format::Knockout)
        };
        let is_open = |last: &&Match| {
            let tie = || games().filter(|game| game.players.contains(&last.players[0]));
            tie().all(|game| game.verdict == Some(Winner::Draw)) && tie().count() < GAMES_A_TIE
        };
        games()
            .rfind(is_open)
            .map(|game| [game.players[1], game.players[0]])
    }

    fn settle(&self, standings: &mut Standings) {
        let mut luck = standings.luck(Stream::Prizes);
        let round = standings.round + 1;
        let games: Vec<_> = standings
            .matches
            .iter()
            .filter(|game| game.round == round)
            .map(|game| (game.players, game.verdict))
            .collect();
        for (at, (players, verdict)) in games.iter().copied().enumerate() {
            let is_last_of_its_tie = self.format == Format::Knockout
                && games[at + 1..]
                    .iter()
                    .all(|(later, _)| !later.contains(&players[0]));
            let winner = match verdict {
                Some(Winner::White) => 0,
                Some(Winner::Black) => 1,
                _ if is_last_of_its_tie => luck.index(2),
                _ => {
                    for at in players {
                        standings.players[at].draws += 1;
                    }
                    continue;
                }
            };
            let loser = &mut standings.players[players[1 - winner]];
            loser.losses += 1;
            loser.finished = self.format == Format::Knockout;
            let winner = &mut standings.players[players[winner]];
            winner.wins += 1;
            winner.won_in.push(round);
            winner.finished = self.reward(&mut winner.entrant, winner.wins, &mut luck);
        }
        standings.round = round;
        if self.format == Format::Card && round == self.rounds {
            let first = standings.ranking()[0];
            let winner = &mut standings.players[first];
            winner.finished = true;
            winner.entrant.prizes.extend(self.prizes.iter().cloned());
            for prize in self.prizes.iter() {
                self.grant(&mut winner.entrant, prize);
            }
        }
    }

    /// Gives an entrant the reward for a win. Returns whether the player has then finished.
    fn reward(&self, entrant: &mut Entrant, wins: u32, luck: &mut Rng) -> bool {
        match self.format {
            Format::Ladder => {
                entrant.level = Level(entrant.level.0 + 1);
                self.give_a_template(entrant, luck);
                return entrant.level >= Level::TOP
                    || self
                        .league
                        .is_some_and(|league| entrant.level.league() != league);
            }
            Format::Deck => {
                for _ in 0..2 {
                    self.give_a_template(entrant, luck);
                }
            }
            Format::Extension if wins >= self.wins => {
                entrant.sets.insert(self.set.clone());
                return true;
            }
            Format::Extension | Format::Knockout | Format::Card => {}
        }
        false
    }

    /// A new one, of its major level or below, from a set that is open to it.
    fn give_a_template(&self, entrant: &mut Entrant, luck: &mut Rng) {
        let live = self
            .document
            .named("cards")
            .rows()
            .iter()
            .zip(&self.game.content.cards)
            .filter(|(row, _)| !row.is_draft());
        let is_new = |id: &str| !entrant.templates.contains(id);
        let open = live.map(|(_, card)| card).filter(|card| {
            card.level <= entrant.level.major()
                && entrant.has_opened(card)
                && is_new(&card.label.id)
        });
        if let Some(card) = luck.pick(open) {
            self.grant(entrant, &card.label.id);
        }
    }

    /// In a full deck, a bot that adapts gives up a copy of the card that it has most of.
    fn grant(&self, entrant: &mut Entrant, template: &str) {
        if !entrant.templates.insert(template.into()) || !self.adapt || entrant.bot.is_none() {
            return;
        }
        if entrant.cards.values().sum::<u32>() >= self.game.content.rules.deck_limit {
            if let Some(count) = entrant.cards.values_mut().max() {
                *count -= 1;
            }
            entrant.cards.retain(|_, count| *count > 0);
        }
        entrant.cards.insert(template.into(), 1);
    }
}
