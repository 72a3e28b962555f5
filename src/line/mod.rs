//! The line game: old-school party combat, in which each character or mob is a card laid in one
//! row.

pub mod action;
pub mod battle;
mod bot;
pub mod checks;
pub mod content;
pub mod dice;
pub mod log;
pub mod preview;
mod schema;
mod script;
mod study;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use action::{Action, Event};
use battle::Battle;
use bot::LineBot;
use content::{CARDS_A_SIDE, Content, LineupId, UnitId};
use dice::DiceRoller;

use crate::engine::{GameResult, Refusal, Seed, Sink};
use crate::game::catalogue::{Catalogue, find};
use crate::game::preview::{Preview, PreviewInputs};
use crate::game::print::{Printable, Stack};
use crate::game::{
    FromTables, Game, HasBots, Line, Narrated, Previews, Setup, SetupError, Side, SideDetails,
    naming,
};
use crate::language::profile;
use crate::table::check::Report;
use crate::table::diff::Renaming;
use crate::table::{Document, Row, Schema, Table, TableId};

#[derive(Clone)]
pub struct LineGame {
    pub content: Arc<Content>,
    /// Those that a batch goes through.
    lineups: Vec<LineupId>,
    /// Units that join the party.
    extra: Vec<UnitId>,
    /// Those that have no errors, if more may be asked to join.
    reserves: Arc<[UnitId]>,
    profiles: Table,
}

impl LineGame {
    fn lineup_for(&self, seed: Seed) -> LineupId {
        self.lineups[seed.turn_among(self.lineups.len())]
    }
}

impl Game for LineGame {
    type State = Battle;
    type Action = Action;
    type Event = Event;

    const SIDES: &'static [&'static str] = &["Party", "Foes"];
    const RULES_REVISION: u32 = 2;

    fn start(&self, seed: Seed, events: &mut impl Sink<Event>) -> Battle {
        Battle::open(
            &self.content,
            self.lineup_for(seed),
            &self.extra,
            DiceRoller::new(seed),
            events,
        )
    }

    fn act(
        &self,
        battle: &mut Battle,
        action: &Action,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        battle.act(&self.content, action, events)
    }

    fn legal_actions(&self, battle: &Battle) -> Vec<Action> {
        battle.actions(&self.content)
    }

    fn result(battle: &Battle) -> Option<GameResult> {
        battle.result()
    }

    fn side_to_act(battle: &Battle) -> Side {
        battle.side_to_act()
    }
}

impl FromTables for LineGame {
    fn schema() -> &'static Schema {
        &schema::SCHEMA
    }

    fn prepare(document: &Document, report: &Report, setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_a_kit("line")?;
        let details: SideDetails = setup.check_details()?;
        let rows = Catalogue::of(document);
        rows.require_sound(report, [])?;
        let battles = match &setup.encounter {
            Some(id) => vec![find(&rows.lookup, "battles", id)?],
            None => document.named("battles").live().collect(),
        };
        let extra = details
            .extra
            .iter()
            .map(|id| find(&rows.lookup, "units", id))
            .collect::<Result<Vec<_>, _>>()?;
        if extra.len() > CARDS_A_SIDE {
            return Err(SetupError::Request(format!(
                "at most {CARDS_A_SIDE} units can join the party"
            )));
        }
        rows.require_sound(report, battles.iter().chain(&extra).copied())?;
        let sound = document
            .named("units")
            .live()
            .filter(|row| setup.for_cheats && rows.errors_from(report, [*row]).is_empty());
        Ok(Self {
            content: Arc::new(Content::compile(&rows)),
            lineups: battles
                .iter()
                .map(|row| LineupId(rows.place(row)))
                .collect(),
            extra: extra.iter().map(|row| UnitId(rows.place(row))).collect(),
            reserves: sound.map(|row| UnitId(rows.place(row))).collect(),
            profiles: document.named(profile::TABLE).clone(),
        })
    }

    fn spelt_out(&self, setup: &Setup, seed: Seed) -> Setup {
        Setup {
            encounter: Some(self.content[self.lineup_for(seed)].label.id.to_string()),
            ..setup.clone()
        }
        .with_extra(
            self.extra
                .iter()
                .map(|unit| self.content[*unit].label.id.to_string()),
        )
    }

    fn follow(setup: &mut Setup, renaming: &Renaming) {
        let mut details = setup.side_details();
        match renaming.schema.name {
            "battles" => naming::follow(&mut setup.encounter, renaming),
            "units" => naming::follow(&mut details.extra, renaming),
            profile::TABLE => naming::follow(&mut setup.opponent, renaming),
            _ => {}
        }
        setup.set_details(&details);
    }

    fn subject(setup: &Setup) -> String {
        setup.encounter.clone().unwrap_or("every battle".into())
    }
}

impl Narrated for LineGame {
    fn facts(&self, battle: &Battle) -> Vec<(String, String)> {
        log::facts(&self.content, battle)
    }

    fn describe(&self, battle: &Battle, event: &Event) -> Option<Line> {
        log::line(&self.content, battle, event)
    }
}

impl HasBots for LineGame {
    type Bot = LineBot;

    fn bot(&self, name: &str) -> Result<LineBot, SetupError> {
        LineBot::named(self, name)
    }
}

impl Previews for LineGame {
    fn preview(document: &Document, table: TableId, row: &Row, _: &PreviewInputs) -> Preview {
        preview::of(document, table, row)
    }

    fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup> {
        preview::trial(document, table, row, base)
    }
}

impl Printable for LineGame {
    fn printable(document: &Document, language: Option<&str>) -> Result<Vec<Stack>, SetupError> {
        match language {
            Some(code) => Err(SetupError::unknown("language", code, [])),
            None => Ok(preview::stacks(document)),
        }
    }
}
