//! Tournaments among bots, in which a person may take a seat: ladders, knock-outs and quests.

mod games;
mod rounds;
mod standings;

use std::collections::BTreeSet;

pub use standings::{ENDING, Entrant, Level, Match, PLAYER_ENDING, Standings, Winner};

use super::BoardGame;
use super::content::{Card, DeckId};
use super::schema::STANDARD;
use crate::engine::{Keyword, Seed, keywords};
use crate::game::catalogue::{Catalogue, find};
use crate::game::label::name_field;
use crate::game::{BOTS, FromTables, Setup, SetupError};
use crate::table::check::Report;
use crate::table::words::{counted, quoted};
use crate::table::{Document, Field, Kind, Record, Shape, TableSchema};

pub const TABLE: &str = "tournaments";
pub const PLAYER_LIMIT: usize = 256;
pub const ROUND_LIMIT: u32 = 10_000;

keywords! {
    Format {
        Ladder = "ladder", Knockout = "knockout", Extension = "extension_quest", Deck = "deck_quest",
        Card = "card_quest",
    }

    League {
        Hydrogen = "hydrogen", Helium = "helium", Carbon = "carbon", Nitrogen = "nitrogen", Oxygen = "oxygen",
        Silicium = "silicium", Iron = "iron", Copper = "copper", Silver = "silver", Gold = "gold",
    }
}

impl Format {
    pub fn of(tournament: Record) -> Self {
        tournament.keyword("format").unwrap_or(Self::Ladder)
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Ladder => {
                "Each meets the nearest level. A win gives a minor level and a card template."
            }
            Self::Knockout => "The loser is out. A draw is played again in the other colours.",
            Self::Extension => "Enough wins open a set of cards for every other tournament.",
            Self::Deck => "Each win gives two card templates, and no level.",
            Self::Card => "Whoever has won most in the end gets the prizes.",
        }
    }
}

pub fn table() -> TableSchema {
    let number = |name, most, default: i32, help| {
        Field::new(name, Kind::Int(1..=most), help).default(default)
    };
    let fields = vec![
        name_field("New Tournament"),
        Field::new(
            "format",
            Kind::keyword(Format::NAMES),
            "How it is played, and what it gives.",
        )
        .default("ladder"),
        Field::new(
            "decks",
            Kind::list_of(Kind::Reference("decks")),
            "Those that its bots enter with. Left empty, all.",
        ),
        number("copies", 64, 2, "How many bots enter with each deck."),
        number(
            "rounds",
            ROUND_LIMIT as i32,
            20,
            "A ladder or a deck quest can be played on beyond these.",
        )
        .only_if(|row| Format::of(row) != Format::Knockout),
        Field::new(
            "league",
            Kind::keyword(League::NAMES),
            "The one league that it covers. Left empty, all ten.",
        )
        .only_if(|row| Format::of(row) == Format::Ladder),
        Field::new(
            "adapt",
            Kind::Flag,
            "A bot takes each template that it wins into its deck.",
        ),
        Field::new("set", Kind::Text, "The set that it opens.")
            .names_a("set")
            .required()
            .only_if(|row| Format::of(row) == Format::Extension),
        number(
            "wins",
            ROUND_LIMIT as i32,
            10,
            "The wins that open the set.",
        )
        .only_if(|row| Format::of(row) == Format::Extension),
        Field::new(
            "prizes",
            Kind::list_of(Kind::Reference("cards")),
            "The templates that its winner gets.",
        )
        .required()
        .only_if(|row| Format::of(row) == Format::Card),
    ];
    TableSchema::new(TABLE, "Tournament", Shape::new("tournament", fields))
        .only_for_testing()
        .about("Ladders, knock-outs and quests among bots, to see which decks rise.")
}

/// A row of the table, with the game that its matches are.
#[derive(Clone)]
pub struct Tournament {
    id: String,
    pub format: Format,
    pub rounds: u32,
    decks: Vec<DeckId>,
    copies: u32,
    league: Option<League>,
    adapt: bool,
    set: String,
    wins: u32,
    prizes: Vec<String>,
    game: BoardGame,
    document: Document,
}

impl Tournament {
    /// With no id, this takes the first tournament.
    pub fn named(
        document: &Document,
        report: &Report,
        id: Option<&str>,
    ) -> Result<Self, SetupError> {
        if document.table(TABLE).is_none() {
            return Err(SetupError::Request(format!(
                "a `{}` game has no tournaments",
                document.schema.game
            )));
        }
        let rows = Catalogue::of(document);
        let first = || {
            document
                .named(TABLE)
                .live()
                .next()
                .ok_or_else(|| SetupError::Request(format!("there is no row in `{TABLE}`")))
        };
        let row = id.map_or_else(first, |id| find(&rows.lookup, TABLE, id))?;
        // Any card may be won.
        rows.require_sound(report, document.named("cards").live().chain([row]))?;
        let record = row.record();
        let named: Vec<_> = record
            .ids("decks")
            .filter_map(|deck| rows.number("decks", &deck))
            .collect();
        let decks = if named.is_empty() {
            document
                .named("decks")
                .live()
                .map(|deck| rows.place(deck))
                .collect()
        } else {
            named
        };
        let format = Format::of(record);
        Ok(Self {
            id: row.id().to_string(),
            format,
            rounds: if format == Format::Knockout {
                ROUND_LIMIT
            } else {
                record.int("rounds") as u32
            },
            decks: decks.into_iter().map(DeckId).collect(),
            copies: record.int("copies") as u32,
            league: record
                .keyword::<League>("league")
                .filter(|_| format == Format::Ladder),
            adapt: record.flag("adapt"),
            set: record.text("set").trim().into(),
            wins: record.int("wins") as u32,
            prizes: record.ids("prizes").map(String::from).collect(),
            game: BoardGame::prepare(document, report, &Setup::default().allowing_cheats())?,
            document: document.clone(),
        })
    }

    fn card(&self, id: &str) -> Option<&Card> {
        self.game
            .card_named(id)
            .filter(|card| self.game.reserves.contains(card))
            .map(|card| &self.game.content[card])
    }

    fn entrant(&self, deck: DeckId, name: String, bot: Option<String>) -> Entrant {
        let content = &self.game.content;
        let cards = content[deck]
            .cards
            .iter()
            .map(|holding| (content[holding.card].label.id.to_string(), holding.count));
        let templates = cards.clone().map(|(card, _)| card).collect();
        let deck = content[deck].label.id.to_string();
        let none = BTreeSet::new;
        Entrant {
            name,
            deck,
            bot,
            level: Level::default(),
            cards: cards.collect(),
            templates,
            prizes: none(),
            sets: none(),
        }
    }

    /// A person who starts with that deck.
    pub fn newcomer(&self, deck: &str) -> Result<Entrant, SetupError> {
        let ids = || {
            self.game
                .content
                .decks
                .iter()
                .map(|deck| deck.label.id.as_str())
        };
        let at = ids()
            .position(|id| id == deck)
            .ok_or_else(|| SetupError::unknown("deck", deck, ids()))?;
        Ok(self.entrant(DeckId(at as u32), "You".into(), None))
    }

    /// Returns the first standings, with the tournament's own bots and no game played.
    pub fn open(&self, seed: Seed) -> Result<Standings, SetupError> {
        let mut standings = Standings::new(&self.id, self.format, seed);
        for (deck, copy) in self
            .decks
            .iter()
            .flat_map(|deck| (1..=self.copies).map(move |copy| (*deck, copy)))
        {
            let row = &self.game.content[deck];
            let name = if self.copies == 1 {
                row.label.name.to_string()
            } else {
                format!("{} {copy}", row.label.name)
            };
            let mut entrant = self.entrant(
                deck,
                name,
                Some(
                    if row.profile.is_empty() {
                        BOTS[0]
                    } else {
                        &row.profile
                    }
                    .into(),
                ),
            );
            entrant.level = self.league.map(Level::first_of).unwrap_or_default();
            self.admit(&mut standings, entrant)?;
        }
        Ok(standings)
    }

    /// A name that is taken gets a number.
    pub fn admit(&self, standings: &mut Standings, mut entrant: Entrant) -> Result<(), SetupError> {
        let name = quoted(&entrant.name);
        let reason = match self.league {
            _ if standings.players.len() >= PLAYER_LIMIT => {
                format!("a tournament has at most {PLAYER_LIMIT} players")
            }
            _ if self.format == Format::Knockout && !standings.matches.is_empty() => {
                "a knock-out that has begun takes nobody in".into()
            }
            _ if entrant.bot.is_none() && standings.person().is_some() => {
                "a person has a seat in it already".into()
            }
            Some(league) if entrant.level.league() != league => {
                format!(
                    "{name} is at {}, and so not in the {} league",
                    entrant.level,
                    league.name()
                )
            }
            _ => {
                self.check_deck(&entrant)?;
                let is_free = |name: &String| {
                    standings
                        .players
                        .iter()
                        .all(|player| player.entrant.name != *name)
                };
                let numbered = (2..).map(|number| format!("{} ({number})", entrant.name));
                entrant.name = [entrant.name.clone()]
                    .into_iter()
                    .chain(numbered)
                    .find(is_free)
                    .unwrap_or_default();
                standings.seat(entrant);
                return Ok(());
            }
        };
        Err(SetupError::Request(reason))
    }

    /// A deck may hold any number of the cards whose templates its player owns.
    pub fn check_deck(&self, entrant: &Entrant) -> Result<(), SetupError> {
        let size = entrant
            .cards
            .values()
            .map(|count| u64::from(*count))
            .sum::<u64>();
        let limit = self.game.content.rules.deck_limit;
        let fault = match entrant
            .cards
            .keys()
            .find(|card| !entrant.templates.contains(*card))
        {
            Some(card) => format!("holds {}, whose template it does not own", quoted(card)),
            None if size > limit.into() => {
                format!(
                    "has {}, and the limit is {limit}",
                    counted(size as usize, "card")
                )
            }
            None => return Ok(()),
        };
        Err(SetupError::Request(format!(
            "the deck of {} {fault}",
            quoted(&entrant.name)
        )))
    }

    /// Promotion play takes the standard set, the sets that the player has opened, and its prizes.
    pub fn allows(&self, entrant: &Entrant, id: &str) -> bool {
        self.card(id).is_some_and(|card| {
            self.format != Format::Ladder || entrant.prizes.contains(id) || entrant.has_opened(card)
        })
    }

    /// Warns of cards that players hold and the project no longer has. They stay in the decks, in
    /// case they come back.
    pub fn warning(&self, standings: &Standings) -> Option<String> {
        let held = standings
            .players
            .iter()
            .flat_map(|player| player.entrant.cards.keys());
        let gone: BTreeSet<_> = held
            .filter(|card| self.card(card).is_none())
            .map(|card| quoted(card))
            .collect();
        let gone: Vec<_> = gone.into_iter().take(8).collect();
        (!gone.is_empty()).then(|| {
            format!(
                "Games are played without these, which are no cards now: {}.",
                gone.join(", ")
            )
        })
    }
}

impl Entrant {
    fn has_opened(&self, card: &Card) -> bool {
        card.set == STANDARD || self.sets.contains(card.set.as_str())
    }
}
