mod bots;
mod boxes;
mod combat;
mod gods;
mod spells;
mod tables;
mod tournaments;
mod turns;

use serde_json::{Value as Json, json};

use super::action::{Event, Phase};
use super::duel::Duel;
use super::squares::Square;
use super::{BoardGame, log};
use crate::engine::{Seed, Silent};
use crate::game::script::{Command, Scripted};
use crate::game::{Game, Setup, Side};
use crate::rule_sets::kit::Tables;

/// Each side has 20 energy and 20 mana, and no income.
fn cast() -> Tables {
    Tables::empty::<BoardGame>().with(
        "settings starting_energy: value=20
         settings starting_mana: value=20
         settings black_bonus: value=0
         settings seat_energy: value=0
         settings seat_mana: value=0
         alignments wild: name=Wild
         alignments grove: parents=wild
         alignments tide: parents=wild
         alignments forge: name=Forge
         alignments steam: parents=tide, forge
         cards well: type=generator | energy=3 | defence=1 | triggers=turn_start: energy 2; mana 1
         cards pawn: energy=1 | attack=2 | defence=2 | move=2 | attack_range=1 | defence_range=1
         cards ogre: energy=5 | attack=5 | defence=5 | move=1 | attack_range=1 | defence_range=2
         cards wall: type=artifact | defence=6 | defence_range=2
         cards archer: attack=3 | defence=1 | attack_range=3
         cards hawk: attack=3 | defence=1 | move=3 | attack_range=1 | defence_range=1 | evaders=flying
         cards recruit: attack=4 | defence=1 | attack_range=9 | attack_delay=1
         cards kettle: attack=1 | defence=1 | attack_range=1 | alignments=steam
         cards spark: type=spell | mana=2 | target=enemy_seat | effects=damage 3
         cards bolt: type=spell | mana=1 | target=piece | effects=damage 4
         cards rage: type=powerup | attack=3 | duration=1
         cards bark: type=powerup | defence=2
         cards pike: type=equipment | attack=2
         decks one: cards=pawn",
    )
}

struct Playing {
    game: BoardGame,
    duel: Duel,
    /// These are the events of the last commands.
    events: Vec<Event>,
}

/// White's first turn, with pieces such as `pawn c3, *ogre c4`, of which black's have a `*` and a
/// boxed one a `?`. Both sides hold one of every card.
fn board_in(tables: &Tables, pieces: &str) -> Playing {
    let game: BoardGame = tables.game(&Setup::default().allowing_cheats()).unwrap();
    assert_eq!(
        game.reserves.len(),
        game.content.card_ids().count(),
        "{:?}",
        tables.problems()
    );
    let mut duel = game.start(Seed::FIXED, &mut Silent);
    for player in &mut duel.players {
        player.hand.retain(|_| false);
        game.content.card_ids().for_each(|card| player.add(card));
    }
    for (name, square) in pieces
        .split(',')
        .filter_map(|piece| piece.trim().split_once(' '))
    {
        let card = game.card_named(name.trim_matches(['*', '?'])).unwrap();
        let side = Side::BOTH[usize::from(name.contains('*'))];
        duel.put(
            &game.content,
            card,
            side,
            square.parse().unwrap(),
            name.contains('?'),
        );
    }
    Playing {
        game,
        duel,
        events: Vec::new(),
    }
}

fn board(pieces: &str) -> Playing {
    board_in(&cast(), pieces)
}

fn board_with(rows: &str, pieces: &str) -> Playing {
    board_in(&cast().with(rows), pieces)
}

/// `attack c3 c4`, `play pawn c3 boxed=true`: squares go to `piece` and `at`, or in a play to `at`
/// and `temple`.
fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut json = json!({ "cmd": words.next() });
    let mut squares = if json["cmd"] == "play" {
        ["at", "temple"]
    } else {
        ["piece", "at"]
    }
    .into_iter();
    for word in words {
        let (field, value) = word
            .split_once('=')
            .unwrap_or_else(|| match word.parse::<Square>() {
                Ok(_) => (squares.next().unwrap(), word),
                Err(()) => (
                    if json["cmd"] == "merge" {
                        "god"
                    } else {
                        "card"
                    },
                    word,
                ),
            });
        json[field] = value.into();
    }
    Command::of(json)
}

impl Playing {
    fn attempt(&mut self, line: &str) -> Result<(), String> {
        let action = self.game.read_action(&self.duel, &command(line));
        action
            .and_then(|action| self.game.act(&mut self.duel, &action, &mut self.events))
            .map_err(|refusal| refusal.0)
    }

    /// Beside the commands, `pass` ends phases up to the next turn, and `fight` up to the end of
    /// the battle.
    #[track_caller]
    fn play(&mut self, lines: &str) -> &mut Self {
        self.events.clear();
        for line in lines.split(';').map(str::trim) {
            let ply = self.duel.ply;
            let goes_on = |duel: &Duel| {
                let is_before_the_battle = matches!(duel.phase, Phase::Setup | Phase::Defence);
                duel.ply == ply && duel.ending.is_none() && (line == "pass" || is_before_the_battle)
            };
            match line {
                "pass" | "fight" => {
                    while goes_on(&self.duel) {
                        self.attempt("next").unwrap();
                    }
                }
                _ => assert_eq!(self.attempt(line), Ok(()), "{line}"),
            }
        }
        self
    }

    #[track_caller]
    fn refuses(&mut self, line: &str, reason: &str) -> &mut Self {
        let before = self.duel.clone();
        let refusal = self.attempt(line).expect_err(line);
        assert!(
            refusal.contains(reason) && self.duel == before,
            "{line}: {refusal}"
        );
        self
    }

    fn state(&self) -> Json {
        self.game.state_json(&self.duel)
    }

    /// Writes the pieces in the notation that [`board_in`] reads.
    fn pieces(&self) -> String {
        let pieces = self
            .duel
            .everyone()
            .filter(|(id, _)| !id.is_seat())
            .map(|(_, piece)| {
                let side = ["", "*"][piece.side];
                let boxed = if piece.boxed { "?" } else { "" };
                format!(
                    "{side}{boxed}{} {}",
                    self.game.content[piece.card].label.id, piece.square
                )
            });
        pieces.collect::<Vec<_>>().join(", ")
    }

    /// Attack and defence.
    fn power(&self, square: &str) -> [i32; 2] {
        let stats = self.duel[self.duel.piece_at(square.parse().unwrap()).unwrap()].stats;
        [stats.attack, stats.defence]
    }

    fn life(&self) -> [i32; 2] {
        self.duel.players.each_ref().map(|player| player.life)
    }

    /// White's energy and mana.
    fn purse(&self) -> [i32; 2] {
        let resources = self.duel.players[Side::First].resources;
        [resources.energy, resources.mana]
    }

    fn log(&self) -> Vec<String> {
        self.events
            .iter()
            .filter_map(|event| log::line(&self.game.content, event))
            .map(|line| line.text)
            .collect()
    }
}
