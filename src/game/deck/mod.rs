//! The deck game: climb a map of rooms, fight with a deck of cards, and make the deck better on the way.

pub mod action;
mod bot;
pub mod checks;
mod compile;
pub mod content;
pub mod event;
pub mod fight;
pub mod log;
mod notation;
pub mod plan;
mod preview;
pub mod run;
mod schema;
mod script;
mod statuses;
mod text;
pub mod vocabulary;

#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use action::Action;
use bot::{DeckBot, Worth};
use content::{CardId, Content};
use event::Event;
use fight::{Hero, Who};
use plan::Plan;
use run::Run;

use super::preview::{CardFace, Knobs, Preview};
use super::{Game, GameResult, Line, Refusal, Seed, Setup, SetupError, Sink};
use crate::table::check::Report;
use crate::table::{Document, Row, Schema, TableId};

pub struct DeckGame {
    pub content: Content,
    pub plan: Plan,
    /// As the game starts.
    hero: Hero,
    on_top: Vec<CardId>,
    stacked: bool,
    /// What bots have worked out about this content.
    worth: OnceLock<Worth>,
}

impl DeckGame {
    /// A card with its printed numbers, as it looks outside the hand.
    pub fn face(&self, card: CardId) -> CardFace {
        preview::printed_face(&self.content, card)
    }

    /// A card in the hand, with the numbers that would land now.
    pub fn face_in(&self, fight: &fight::Fight, card: CardId, pointed_at: Option<Who>) -> CardFace {
        let def = &self.content[card];
        def.face(&fight.landing(&self.content, def, pointed_at))
    }
}

impl Game for DeckGame {
    type State = Run;
    type Action = Action;
    type Event = Event;
    type Bot = DeckBot;

    const BOTS: &'static [&'static str] = <bot::Style as super::Keyword>::NAMES;

    fn schema() -> &'static Schema {
        &schema::SCHEMA
    }

    fn prepare(document: &Document, report: &Report, setup: &Setup) -> Result<Self, SetupError> {
        plan::prepare(document, report, setup)
    }

    fn start(&self, seed: Seed, events: &mut impl Sink<Event>) -> Run {
        Run::start(self, seed, events)
    }

    #[inline]
    fn act(&self, run: &mut Run, action: &Action, events: &mut impl Sink<Event>) -> Result<(), Refusal> {
        run.act(self, action, events)
    }

    #[cfg(test)]
    fn legal_actions(&self, run: &Run) -> Vec<Action> {
        run.legal_actions(self)
    }

    fn result(run: &Run) -> Option<GameResult> {
        run.result()
    }

    fn describe(&self, run: &Run, event: &Event) -> Option<Line> {
        log::line(&self.content, run.fight.as_ref(), event)
    }

    fn bot(&self, name: &str) -> Result<DeckBot, SetupError> {
        DeckBot::named(name).ok_or_else(|| SetupError::unknown_bot(name, Self::BOTS))
    }

    fn preview(document: &Document, table: TableId, row: &Row, knobs: &Knobs) -> Preview {
        preview::of(document, table, row, knobs)
    }

    fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup> {
        preview::trial(document, table, row, base)
    }
}
