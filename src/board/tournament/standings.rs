//! Where a tournament stands, and a player that moves from one to another, as they are saved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Format, League, PLAYER_LIMIT, ROUND_LIMIT};
use crate::engine::{Keyword, Seed};
use crate::game::naming::renamed;
use crate::game::stored;
use crate::table::Unreadable;
use crate::table::diff::Renaming;
use crate::table::store::atomic::WriteError;
use crate::table::store::table_file::VERSION;

pub const ENDING: &str = "standings";
pub const PLAYER_ENDING: &str = "player";

/// The wins since 0:0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Level(pub u32);

/// All that a player takes along.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// The one that it started with.
    pub deck: String,
    /// `None` for a person.
    pub bot: Option<String>,
    pub level: Level,
    /// Its deck now.
    pub cards: BTreeMap<String, u32>,
    pub templates: BTreeSet<String>,
    /// The templates that card quests gave it.
    pub prizes: BTreeSet<String>,
    /// Those that it has opened.
    pub sets: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    #[serde(flatten)]
    pub entrant: Entrant,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    /// It is out, has outgrown the league, or has done its quest.
    pub finished: bool,
    /// The rounds that it won, from 1.
    pub won_in: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub round: u32,
    /// White and black, by their places among the players.
    pub players: [usize; 2],
    pub seed: Seed,
    /// What each held.
    pub cards: [BTreeMap<String, u32>; 2],
    pub verdict: Option<Winner>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    White,
    Black,
    Draw,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    version: i64,
    /// The id of its row.
    pub tournament: String,
    pub format: Format,
    pub seed: Seed,
    /// The rounds that are over.
    pub round: u32,
    pub players: Vec<Standing>,
    /// Those of the latest round, and of a knock-out all.
    pub matches: Vec<Match>,
}

#[derive(Serialize, Deserialize)]
struct PlayerFile {
    version: i64,
    player: Entrant,
}

impl Level {
    /// A major level has those from 0 to 16.
    pub const MINORS: u32 = 17;
    const MAJORS_A_LEAGUE: u32 = 5;
    /// 51:0, beyond the Gold league.
    pub const TOP: Self = Self(51 * Self::MINORS);

    pub fn first_of(league: League) -> Self {
        Self(league as u32 * Self::MAJORS_A_LEAGUE * Self::MINORS)
    }

    pub fn major(self) -> u32 {
        self.0 / Self::MINORS
    }

    pub fn league(self) -> League {
        *League::ALL
            .get((self.major() / Self::MAJORS_A_LEAGUE) as usize)
            .unwrap_or(&League::Gold)
    }
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.major(), self.0 % Self::MINORS)
    }
}

impl From<Level> for String {
    fn from(level: Level) -> Self {
        level.to_string()
    }
}

impl TryFrom<String> for Level {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let numbers = text.split_once(':').and_then(|(major, minor)| {
            Some([major.parse::<u8>().ok()?, minor.parse().ok()?].map(u32::from))
        });
        let level = numbers
            .filter(|[_, minor]| *minor < Self::MINORS)
            .map(|[major, minor]| Self(major * Self::MINORS + minor));
        level
            .filter(|level| *level <= Self::TOP)
            .ok_or("a level is from 0:0 to 51:0, with at most 16 after the colon")
    }
}

impl Entrant {
    pub fn read(file: &Path) -> Result<Self, Unreadable> {
        stored::read(file, "a player").map(|PlayerFile { player, .. }| player)
    }

    pub fn write(&self, file: &Path) -> Result<(), WriteError> {
        stored::write(
            file,
            "a player",
            &PlayerFile {
                version: VERSION,
                player: self.clone(),
            },
        )
    }
}

impl Standings {
    /// The columns of the ranking, in the window and in the terminal.
    pub const HEADERS: [&str; 7] = [
        "Player",
        "Standing",
        "Level",
        "Won",
        "Lost",
        "Drawn",
        "Templates",
    ];

    pub(super) fn new(tournament: &str, format: Format, seed: Seed) -> Self {
        Self {
            version: VERSION,
            tournament: tournament.into(),
            format,
            seed,
            round: 0,
            players: Vec::new(),
            matches: Vec::new(),
        }
    }

    pub(super) fn seat(&mut self, entrant: Entrant) {
        let finished = self.format == Format::Ladder && entrant.level >= Level::TOP;
        self.players.push(Standing {
            entrant,
            wins: 0,
            losses: 0,
            draws: 0,
            finished,
            won_in: Vec::new(),
        });
    }

    pub fn read(file: &Path) -> Result<Self, Unreadable> {
        let standings: Self = stored::read(file, "a tournament's standings")?;
        let Self {
            players,
            matches,
            round,
            ..
        } = &standings;
        let is_whole = |game: &Match| {
            let is_small = |cards: &BTreeMap<_, u32>| {
                cards.values().map(|count| u64::from(*count)).sum::<u64>() <= 1000
            };
            game.players.iter().all(|at| *at < players.len())
                && game.players[0] != game.players[1]
                && game.cards.iter().all(is_small)
        };
        let fault = match () {
            () if players.len() > PLAYER_LIMIT || matches.len() > 4 * PLAYER_LIMIT => {
                "it has more players or matches than a tournament can"
            }
            () if players
                .iter()
                .flat_map(|each| [each.wins, each.losses, each.draws])
                .chain([*round])
                .any(|count| count > 3 * ROUND_LIMIT) =>
            {
                "it counts more rounds than a tournament can have"
            }
            () if !matches.iter().all(is_whole) => {
                "one of its matches has players or cards that cannot be"
            }
            () => return Ok(standings),
        };
        Err(stored::refusal(file, fault))
    }

    pub fn write(&self, file: &Path) -> Result<(), WriteError> {
        stored::write(file, "a tournament's standings", self)
    }

    pub fn follow(&mut self, renaming: &Renaming) {
        let new = |name: String| renamed(&name, renaming).unwrap_or(name);
        let rename = |name: &mut String| *name = new(std::mem::take(name));
        let entrants = self.players.iter_mut().map(|player| &mut player.entrant);
        match renaming.schema.name {
            "decks" => {
                for entrant in entrants {
                    rename(&mut entrant.deck);
                }
            }
            "profiles" => entrants
                .flat_map(|entrant| &mut entrant.bot)
                .for_each(rename),
            super::TABLE => rename(&mut self.tournament),
            "cards" => {
                let mut decks: Vec<_> = self
                    .matches
                    .iter_mut()
                    .flat_map(|game| &mut game.cards)
                    .collect();
                for Entrant {
                    cards,
                    templates,
                    prizes,
                    ..
                } in entrants
                {
                    for set in [templates, prizes] {
                        *set = std::mem::take(set).into_iter().map(new).collect();
                    }
                    decks.push(cards);
                }
                for deck in decks {
                    *deck = std::mem::take(deck)
                        .into_iter()
                        .map(|(card, count)| (new(card), count))
                        .collect();
                }
            }
            _ => {}
        }
    }

    pub fn person(&self) -> Option<usize> {
        self.players
            .iter()
            .position(|player| player.entrant.bot.is_none())
    }

    /// The game that the round is waiting for a person to play.
    pub fn awaited(&self) -> Option<&Match> {
        self.matches.iter().find(|game| {
            game.verdict.is_none()
                && game
                    .players
                    .iter()
                    .any(|at| self.players[*at].entrant.bot.is_none())
        })
    }

    /// Places among the players, the best first.
    pub fn ranking(&self) -> Vec<usize> {
        let rank = |player: &Standing| match self.format {
            Format::Ladder => (player.entrant.level.0, player.wins),
            Format::Knockout => (
                player.won_in.last().copied().unwrap_or(0),
                u32::from(!player.finished),
            ),
            _ => (player.wins, u32::MAX - player.losses),
        };
        let mut places: Vec<_> = (0..self.players.len()).collect();
        places.sort_by_key(|at| std::cmp::Reverse(rank(&self.players[*at])));
        places
    }

    /// For each deck that players started with: their mean wins after each round, from round 0. The
    /// best comes first.
    pub fn rise_of_decks(&self) -> Vec<(&str, Vec<f64>)> {
        let decks: BTreeSet<_> = self
            .players
            .iter()
            .map(|player| player.entrant.deck.as_str())
            .collect();
        let rise = |deck| {
            let players = self
                .players
                .iter()
                .filter(|player| player.entrant.deck == deck);
            let wins_by = |round| {
                players
                    .clone()
                    .map(|player| player.won_in.partition_point(|won| *won <= round))
                    .sum::<usize>()
            };
            (
                deck,
                (0..=self.round)
                    .map(|round| wins_by(round) as f64 / players.clone().count() as f64)
                    .collect::<Vec<_>>(),
            )
        };
        let mut rises: Vec<_> = decks.into_iter().map(rise).collect();
        rises.sort_by(|a, b| b.1[self.round as usize].total_cmp(&a.1[self.round as usize]));
        rises
    }

    /// What a player has come to, beyond its wins.
    pub fn fate(&self, player: &Standing) -> String {
        let entrant = &player.entrant;
        match self.format {
            Format::Ladder => {
                crate::table::words::label(entrant.level.league().name())
                    + if player.finished { ", outgrown" } else { "" }
            }
            Format::Knockout if player.finished => "Out".into(),
            Format::Knockout if self.players.iter().filter(|each| !each.finished).count() == 1 => {
                "Winner".into()
            }
            Format::Extension if player.finished => "Opened the set".into(),
            Format::Card if player.finished => "Won the prize".into(),
            _ => String::new(),
        }
    }

    /// `Rush 1 won against Wall 2`
    pub fn account(&self, game: &Match) -> String {
        let [white, black] = game.players.map(|at| &self.players[at].entrant.name);
        let verb = game.verdict.map_or("against", |verdict| {
            ["won against", "lost to", "drew with"][verdict as usize]
        });
        format!("{white} {verb} {black}")
    }
}
