//! The board game: a duel of cards and pieces between two Seats of Power, on ten by ten squares.

pub mod action;
mod bot;
pub mod checks;
mod compile;
pub mod content;
pub mod duel;
mod generated_text;
pub mod log;
mod notation;
pub mod preview;
mod schema;
mod script;
pub mod squares;
mod study;
#[cfg(test)]
mod tests;
pub mod tournament;
pub mod vocabulary;
pub mod wording;

use std::sync::{Arc, OnceLock};

use action::{Action, Event};
use bot::{BoardBot, Worth};
use content::{CardId, Content, DeckId, Holding};
use duel::Duel;

use crate::engine::{GameResult, Refusal, Seed, Sink};
use crate::game::catalogue::{Catalogue, find};
use crate::game::preview::{Preview, PreviewInputs};
use crate::game::print::{Printable, Stack};
use crate::game::{
    FromTables, Game, HasBots, Line, Narrated, Previews, Setup, SetupError, Side, SideDetails,
    naming, pairing,
};
use crate::language::profile;
use crate::table::check::Report;
use crate::table::diff::Renaming;
use crate::table::words::quoted;
use crate::table::{Document, Row, Schema, Table, TableId};

/// Without a pairing, a batch goes through those of so many decks.
const DECKS_PAIRED: usize = 64;

#[derive(Clone)]
pub struct BoardGame {
    pub content: Arc<Content>,
    /// Those that a batch goes through.
    pairings: Vec<[DeckId; 2]>,
    /// What each side holds in the place of its deck's cards.
    hands: Option<[Vec<Holding>; 2]>,
    /// What white has on top.
    extra: Vec<CardId>,
    /// The cards that have no errors, if more may be asked for.
    pub reserves: Arc<[CardId]>,
    profiles: Table,
    worth: Arc<OnceLock<Worth>>,
}

impl BoardGame {
    fn pairing_for(&self, seed: Seed) -> [DeckId; 2] {
        self.pairings[seed.turn_among(self.pairings.len())]
    }

    fn worth(&self) -> &Worth {
        self.worth.get_or_init(|| Worth::of(&self.content))
    }

    fn card_named(&self, id: &str) -> Option<CardId> {
        self.reserves
            .iter()
            .copied()
            .chain(self.content.card_ids())
            .find(|card| self.content[*card].label.id == id)
    }
}

impl Game for BoardGame {
    type State = Duel;
    type Action = Action;
    type Event = Event;

    const SIDES: &'static [&'static str] = &["White", "Black"];
    const RULES_REVISION: u32 = 1;
    const HAS_SECRETS: bool = true;

    fn start(&self, seed: Seed, events: &mut impl Sink<Event>) -> Duel {
        let decks = self.pairing_for(seed);
        let hand = |side: Side| {
            (
                decks[side],
                &self
                    .hands
                    .as_ref()
                    .map_or(&self.content[decks[side]].cards, |hands| &hands[side])[..],
            )
        };
        let mut duel = Duel::start(&self.content, Side::BOTH.map(hand), seed, events);
        self.extra
            .iter()
            .for_each(|card| duel.players[Side::First].add(*card));
        duel
    }

    fn act(
        &self,
        duel: &mut Duel,
        action: &Action,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        duel.act(&self.content, action, events)
    }

    fn legal_actions(&self, duel: &Duel) -> Vec<Action> {
        duel.actions(&self.content)
    }

    fn result(duel: &Duel) -> Option<GameResult> {
        duel.result()
    }

    fn side_to_act(duel: &Duel) -> Side {
        duel.side_to_act()
    }
}

impl FromTables for BoardGame {
    fn schema() -> &'static Schema {
        &schema::SCHEMA
    }

    fn prepare(document: &Document, report: &Report, setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_a_kit("board")?;
        let details: SideDetails = setup.check_details()?;
        let rows = Catalogue::of(document);
        rows.require_sound(report, [])?;
        let named = |table, ids: &mut dyn Iterator<Item = &str>| {
            ids.map(|id| find(&rows.lookup, table, id.trim()))
                .collect::<Result<Vec<_>, _>>()
        };
        let decks = match setup
            .encounter
            .as_deref()
            .map(|pairing| (pairing, pairing.split_once(':')))
        {
            Some((_, Some((white, black)))) => named("decks", &mut [white, black].into_iter())?,
            Some((other, None)) => {
                return Err(SetupError::Request(format!(
                    "a pairing is two decks' ids, as in `white:black`, not {}",
                    quoted(other)
                )));
            }
            None => document.named("decks").live().take(DECKS_PAIRED).collect(),
        };
        let cards = |ids: &[String]| named("cards", &mut ids.iter().map(String::as_str));
        let extra = cards(&details.extra)?;
        let hands = details
            .hands
            .iter()
            .flatten()
            .map(|hand| cards(hand))
            .collect::<Result<Vec<_>, _>>()?;
        // A merger can bring any god into a game.
        let gods = document.named("gods").live().chain(
            document
                .named("cards")
                .live()
                .filter(|card| card.record().written("god").is_some()),
        );
        rows.require_sound(
            report,
            decks
                .iter()
                .chain(&extra)
                .chain(hands.iter().flatten())
                .copied()
                .chain(gods),
        )?;
        let ids: Vec<_> = decks.iter().map(|row| DeckId(rows.place(row))).collect();
        let card = |row: &Row| CardId(rows.place(row));
        let both_ways = ids
            .iter()
            .enumerate()
            .flat_map(|(at, a)| ids[..at].iter().flat_map(move |b| [[*b, *a], [*a, *b]]));
        let sound = document
            .named("cards")
            .rows()
            .iter()
            .filter(|row| setup.for_cheats && rows.errors_from(report, [*row]).is_empty());
        Ok(Self {
            content: Arc::new(compile::compile(&rows)),
            pairings: match ids[..] {
                [white, black] if setup.encounter.is_some() => vec![[white, black]],
                [only] => vec![[only; 2]],
                _ => both_ways.collect(),
            },
            hands: details.hands.as_ref().map(|_| {
                [0, 1].map(|side| Holding::gather(hands[side].iter().map(|row| (card(row), 1))))
            }),
            extra: extra.into_iter().map(card).collect(),
            reserves: sound.map(card).collect(),
            profiles: document.named(profile::TABLE).clone(),
            worth: Arc::default(),
        })
    }

    fn spelt_out(&self, setup: &Setup, seed: Seed) -> Setup {
        let [white, black] = self
            .pairing_for(seed)
            .map(|deck| &self.content[deck].label.id);
        Setup {
            encounter: Some(pairing(white, black)),
            ..setup.clone()
        }
        .with_extra(
            self.extra
                .iter()
                .map(|card| self.content[*card].label.id.to_string()),
        )
    }

    fn follow(setup: &mut Setup, renaming: &Renaming) {
        let mut details = setup.side_details();
        match renaming.schema.name {
            "cards" => naming::follow(
                details
                    .hands
                    .iter_mut()
                    .flatten()
                    .flatten()
                    .chain(&mut details.extra),
                renaming,
            ),
            "decks" => {
                let follow =
                    |deck: &str| naming::renamed(deck, renaming).unwrap_or_else(|| deck.into());
                let pairing = setup
                    .encounter
                    .as_ref()
                    .map(|pairing| pairing.split(':').map(follow).collect::<Vec<_>>());
                setup.encounter = pairing.map(|decks| decks.join(":"));
            }
            profile::TABLE => naming::follow(&mut setup.opponent, renaming),
            _ => {}
        }
        setup.set_details(&details);
    }

    fn subject(setup: &Setup) -> String {
        setup.encounter.clone().unwrap_or("every pairing".into())
    }
}

impl Narrated for BoardGame {
    fn facts(&self, duel: &Duel) -> Vec<(String, String)> {
        log::facts(duel)
    }

    fn describe(&self, _: &Duel, event: &Event) -> Option<Line> {
        log::line(&self.content, event)
    }
}

impl HasBots for BoardGame {
    type Bot = BoardBot;

    fn bot(&self, name: &str) -> Result<BoardBot, SetupError> {
        BoardBot::named(self, name)
    }
}

impl Previews for BoardGame {
    fn preview(document: &Document, table: TableId, row: &Row, _: &PreviewInputs) -> Preview {
        preview::of(document, table, row)
    }

    fn compose(document: &Document, table: TableId, row: &Row) -> Vec<(&'static str, String)> {
        let content = compile::compile(&Catalogue::of(document));
        let at = document[table].position(row.key());
        Vec::from_iter(at.map(|at| {
            (
                "text",
                wording::rules(&content, &content[CardId(at as u32)]),
            )
        }))
    }

    fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup> {
        preview::trial(document, table, row, base)
    }
}

impl Printable for BoardGame {
    fn generated_text(document: &Document) -> Vec<crate::table::rules_text::GeneratedText> {
        generated_text::of(document)
    }

    fn printable(document: &Document, language: Option<&str>) -> Result<Vec<Stack>, SetupError> {
        match language {
            Some(code) => Err(SetupError::unknown("language", code, [])),
            None => Ok(preview::stacks(document)),
        }
    }
}
