//! The deck game: climb a map of rooms, fight with a deck of cards, and make the deck better on the way.

pub mod action;
mod arrival;
mod bot;
pub mod checks;
mod commands;
mod compile;
pub mod content;
pub mod event;
pub mod fight;
pub mod loadouts;
pub mod log;
mod notation;
pub mod plan;
mod preview;
mod printable;
pub mod run;
mod schema;
mod script;
pub mod start;
pub mod statuses;
mod study;
mod subjects;
mod text;
pub mod vocabulary;
pub mod wording;

#[cfg(test)]
pub mod tests;

use std::sync::{Arc, OnceLock};

use action::Action;
use arrival::Arrival;
use bot::{DeckBot, Worth};
use content::{CardId, Content};
use event::Event;
use fight::{Hero, Who};
use plan::Plan;
use run::Run;

use super::preview::{CardFace, Knobs, Preview};
use super::print::Stack;
use super::{Game, GameResult, Line, Refusal, Seed, Setup, SetupError, Sink};
use crate::table::check::Report;
use crate::table::{Document, Row, Schema, TableId};

#[derive(Clone)]
pub struct DeckGame {
    pub content: Arc<Content>,
    pub plan: Plan,
    /// As the game starts.
    hero: Hero,
    /// Where a run starts that is already under way.
    first_floor: Option<u32>,
    arrival: Option<Arc<Arrival>>,
    extra: Option<Extra>,
    new_relic: bool,
    pub character: Option<content::Label>,
    on_top: Vec<CardId>,
    statuses: Vec<content::StatusId>,
    stacked: bool,
    profiles: crate::table::Table,
    stand_ins: bot::StandIns,
    /// What bots have worked out about this content.
    worth: Arc<OnceLock<Worth>>,
    trials: Arc<OnceLock<bot::Trials>>,
}

/// One more thing to start with, to learn what it is worth.
#[derive(Clone, Copy)]
enum Extra {
    Card(CardId),
    Relic(content::RelicId),
}

impl DeckGame {
    fn worth(&self) -> &Worth {
        self.worth.get_or_init(|| Worth::of(self))
    }

    #[inline]
    fn hero_for(&self, seed: Seed) -> Hero {
        let mut hero =
            self.arrival.as_ref().map_or_else(|| self.hero.clone(), |arrival| arrival.hero(seed, &self.hero));
        match self.extra {
            Some(Extra::Card(card)) => {
                let card = hero.mint(card);
                hero.deck.push(card);
            }
            Some(Extra::Relic(relic)) => hero.relics.push(relic),
            None => {}
        }
        hero
    }

    /// How many cards each fight has beyond the deck.
    pub fn cards_on_trial(&self) -> usize {
        self.on_top.len()
    }

    /// What `hero` has, as a set-up spells it.
    pub fn belongings(&self, hero: &Hero) -> Setup {
        Setup {
            deck: Some(hero.deck.iter().map(|card| self.content[card.def].spelt()).collect()),
            relics: Some(hero.relics.iter().map(|relic| self.content[*relic].label.id.to_string()).collect()),
            hp: Some(hero.hp.max(1)),
            max_hp: Some(hero.max_hp),
            character: self.character.as_ref().map(|label| label.id.to_string()),
            ..Setup::default()
        }
    }

    /// A card with its printed numbers, as it looks outside the hand.
    pub fn face(&self, card: CardId) -> CardFace {
        preview::printed_face(&self.content, card)
    }

    /// A card of the deck, with whatever it has gained in this run.
    pub fn face_of(&self, hero: &Hero, card: fight::Card) -> CardFace {
        let bare = Hero { marks: hero.marks.clone(), ..Hero::new(hero.hp.max(1), hero.max_hp) };
        preview::face(
            &self.content,
            &fight::Fight::practice(&self.content, &bare, &[content::EnemyId::DUMMY]),
            card,
            None,
        )
    }

    /// A card in the hand, with the numbers that would land now.
    pub fn face_in(&self, fight: &fight::Fight, card: fight::Card, pointed_at: Option<Who>) -> CardFace {
        preview::face(&self.content, fight, card, pointed_at)
    }
}

impl Game for DeckGame {
    type State = Run;
    type Action = Action;
    type Event = Event;
    type Bot = DeckBot;

    const SIDES: &'static [&'static str] = &["Player"];
    const WHOLE: &'static str = "a run";

    fn schema() -> &'static Schema {
        &schema::SCHEMA
    }

    fn prepare(document: &Document, report: &Report, setup: &Setup) -> Result<Self, SetupError> {
        plan::prepare(document, report, setup)
    }

    #[inline(always)]
    fn start(&self, seed: Seed, events: &mut impl Sink<Event>) -> Run {
        Run::start(self, seed, events)
    }

    #[inline(always)]
    fn act(&self, run: &mut Run, action: &Action, events: &mut impl Sink<Event>) -> Result<(), Refusal> {
        run.act(self, action, events)
    }

    #[cfg(test)]
    fn legal_actions(&self, run: &Run) -> Vec<Action> {
        run.legal_actions(self)
    }

    #[inline(always)]
    fn result(run: &Run) -> Option<GameResult> {
        run.result()
    }

    fn spelt_out(&self, setup: &Setup, seed: Seed) -> Setup {
        if setup.loadout.is_none() && setup.floor.is_none() && self.extra.is_none() {
            return setup.clone();
        }
        let hero = self.hero_for(seed);
        let Setup { deck, relics, hp, max_hp, character, .. } = self.belongings(&hero);
        Setup {
            deck,
            relics,
            hp,
            max_hp,
            character,
            gold: setup.floor.map(|_| hero.gold).or(setup.gold),
            from_floor: self.first_floor,
            new_relic: self.new_relic,
            loadout: None,
            floor: None,
            ..setup.clone()
        }
    }

    fn facts(&self, run: &Run) -> Vec<(String, String)> {
        log::facts(&self.content, run)
    }

    fn describe(&self, run: &Run, event: &Event) -> Option<Line> {
        log::line(&self.content, run.fight.as_ref(), event)
    }

    fn bot(&self, name: &str) -> Result<DeckBot, SetupError> {
        DeckBot::named(self, name)
    }

    fn preview(document: &Document, table: TableId, row: &Row, knobs: &Knobs) -> Preview {
        preview::of(document, table, row, knobs)
    }

    fn compose(document: &Document, table: TableId, row: &Row) -> Vec<(&'static str, String)> {
        preview::compose(document, table, row)
    }

    fn printable(document: &Document) -> Vec<Stack> {
        printable::stacks(document)
    }

    fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup> {
        preview::trial(document, table, row, base)
    }
}
