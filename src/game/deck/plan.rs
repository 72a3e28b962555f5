//! From a set-up to a game that is ready to start.

use std::sync::Arc;

use super::arrival::Arrival;
use super::bot::StandIns;
use super::compile::Compiler;
use super::content::{CardId, EncounterId, Label};
use super::fight::{CARD_LIMIT, ENEMY_LIMIT, Hero};
use super::run::RunRules;
use super::start::Start;
use super::{DeckGame, loadouts};
use crate::game::catalogue::find;
use crate::game::{Setup, SetupError};
use crate::table::check::{Report, Survey};
use crate::table::words::{grouped, quoted};
use crate::table::{Document, Problem, QUANTITY_LIMIT, Severity};

#[derive(Clone)]
pub enum Plan {
    Fight(EncounterId),
    Run(Arc<RunRules>),
}

pub fn prepare(document: &Document, report: &Report, setup: &Setup) -> Result<DeckGame, SetupError> {
    if setup.opponent.is_some() || !setup.extra.is_empty() {
        return Err(SetupError::Request("a `deck` game has one player, and no opponent to choose".into()));
    }
    // A run may meet any row. A single fight needs only its own, but cannot tell what an unread file holds.
    let needs_a_run = !setup.is_single_fight() || setup.floor.is_some();
    let unread = |problem: &&Problem| {
        document.schema.id_of(problem.table).is_some_and(|id| document[id].unreadable.is_some())
    };
    refuse_if_any(report.errors().filter(|problem| needs_a_run || unread(problem)))?;

    let survey = Survey::of(document);
    let mut owned = Compiler::new(&survey);
    let compiler = &mut owned;
    let setup = with_loadout(compiler, setup)?;
    if let Some(id) = &setup.character {
        compiler.character = Some(find(&survey, "characters", id)?);
    }
    let first_floor = first_floor(compiler, &setup)?;
    let (hero, plan) = (hero(compiler, &setup)?, plan(compiler, &setup)?);
    let on_top = setup.on_top.iter().map(|card| named_card(compiler, card)).collect::<Result<_, _>>()?;
    let unknown = |id: &str| SetupError::unknown("status", id, []);
    let statuses = setup
        .statuses
        .iter()
        .map(|id| compiler.status(id).ok_or_else(|| unknown(id)))
        .collect::<Result<_, _>>()?;
    let climb = setup.floor.map(|floor| usual_run(compiler).map(|run| (floor, run))).transpose()?;
    // A draft's errors block nothing until the draft is played.
    let errors_of =
        |row| report.of_row(row).iter().filter(|problem| problem.finding.code.severity == Severity::Error);
    refuse_if_any(compiler.rows_read().iter().flat_map(|row| errors_of(*row)))?;
    if setup.for_cheats {
        let valid =
            |table| document.named(table).rows().iter().filter(|row| errors_of(row.key()).next().is_none());
        valid("cards").for_each(|row| _ = compiler.card(row));
        valid("relics").for_each(|row| _ = compiler.relic(row));
        valid("statuses").for_each(|row| _ = compiler.status(row.id()));
    }

    let character = owned.character.map(|row| Label::of(row.record()));
    let mut content = owned.finish();
    let stand_ins = StandIns::add_to(&mut content, &hero);
    let content = Arc::new(content);
    let game = |hero, plan| DeckGame {
        content: content.clone(),
        hero,
        plan,
        first_floor: None,
        arrival: None,
        character: character.clone(),
        on_top: Vec::new(),
        statuses: Vec::new(),
        stacked: false,
        stand_ins,
        extra: None,
        new_relic: false,
        profiles: document.named(crate::rules::profile::TABLE).clone(),
        worth: Arc::default(),
        trials: Arc::default(),
    };
    let arrival = climb
        .map(|(floor, (hero, plan))| Arrival::new(game(hero, plan), floor, setup.clone()).map(Arc::new))
        .transpose()?;
    let Setup { stacked, new_relic, .. } = setup;
    Ok(DeckGame { first_floor, arrival, on_top, statuses, stacked, new_relic, ..game(hero, plan) })
}

fn usual_run(compiler: &mut Compiler) -> Result<(Hero, Plan), SetupError> {
    Ok((hero(compiler, &Setup::default())?, plan(compiler, &Setup::default())?))
}

fn with_loadout(compiler: &mut Compiler, setup: &Setup) -> Result<Setup, SetupError> {
    let Some(id) = &setup.loadout else { return Ok(setup.clone()) };
    let row = find(compiler.survey(), "loadouts", id)?;
    compiler.note_read(row);
    Ok(setup.clone().or(loadouts::read(row.record())))
}

fn first_floor(compiler: &mut Compiler, setup: &Setup) -> Result<Option<u32>, SetupError> {
    let Some(floor) = setup.floor.or(setup.from_floor.filter(|_| !setup.is_single_fight())) else {
        return Ok(None);
    };
    let floors = compiler.number("floors") as u32;
    match (1..=floors).contains(&floor) {
        true => Ok(Some(floor)),
        false => Err(SetupError::Request(format!("there is no floor {floor}; a run has 1 to {floors}"))),
    }
}

fn plan(compiler: &mut Compiler, setup: &Setup) -> Result<Plan, SetupError> {
    let survey = compiler.survey();
    Ok(match &setup.encounter {
        _ if !setup.enemies.is_empty() => {
            let enemies: Vec<_> =
                setup.enemies.iter().map(|id| find(survey, "enemies", id)).collect::<Result<_, _>>()?;
            let names: Vec<_> =
                enemies.iter().take(ENEMY_LIMIT).map(|enemy| enemy.record().title()).collect();
            Plan::Fight(
                compiler.line_up(
                    Label { name: names.join(", ").into(), ..Label::default() },
                    enemies.into_iter(),
                ),
            )
        }
        Some(id) => Plan::Fight(compiler.encounter(find(survey, "encounters", id)?)),
        None => Plan::Run(Arc::new(compiler.run_rules())),
    })
}

fn refuse_if_any<'a>(errors: impl Iterator<Item = &'a Problem>) -> Result<(), SetupError> {
    let mut seen = rustc_hash::FxHashSet::default();
    let errors: Vec<_> = errors.filter(|error| seen.insert(std::ptr::from_ref(*error))).cloned().collect();
    if errors.is_empty() { Ok(()) } else { Err(SetupError::Content(errors)) }
}

/// `bash`, or `bash+` for its upgrade.
pub fn named_card(compiler: &mut Compiler, name: &str) -> Result<CardId, SetupError> {
    let survey = compiler.survey();
    let Some(id) = loadouts::upgraded_in(name, survey.document.named("cards")) else {
        return Ok(compiler.card(find(survey, "cards", name)?));
    };
    let base = compiler.card(find(survey, "cards", id)?);
    compiler
        .upgrade_of(base)
        .ok_or_else(|| SetupError::Request(format!("the card {} has no upgrade", quoted(id))))
}

fn hero(compiler: &mut Compiler, setup: &Setup) -> Result<Hero, SetupError> {
    let refuse = |reason: String| Err(SetupError::Request(reason));
    let (survey, start) = (compiler.survey(), Start::of(compiler.survey(), compiler.character));
    // A set-up that spells everything out plays whatever is wrong with the usual start.
    for (row, is_read) in
        start.rows().into_iter().zip([setup.max_hp.is_none(), setup.deck.is_none(), setup.relics.is_none()])
    {
        row.filter(|_| is_read).into_iter().for_each(|row| compiler.note_read(row));
    }
    let max_hp = setup.max_hp.unwrap_or_else(|| start.max_hp().max(setup.hp.unwrap_or(0)));
    let mut hero = Hero::new(setup.hp.unwrap_or(max_hp), max_hp);
    if hero.hp < 1 || max_hp > QUANTITY_LIMIT {
        return refuse(format!("HP must be from 1 to {}", grouped(QUANTITY_LIMIT.into())));
    }
    if hero.hp > max_hp {
        return refuse(format!("{} HP is more than the maximum of {max_hp}", hero.hp));
    }
    hero.gold =
        setup.gold.unwrap_or_else(|| compiler.number("starting_gold")).clamp(0, super::fight::NUMBER_LIMIT);

    let mut deck = Vec::new();
    match &setup.deck {
        Some(names) => {
            deck = names.iter().map(|name| named_card(compiler, name)).collect::<Result<_, _>>()?
        }
        None => {
            for entry in start.entries().take(CARD_LIMIT + 1) {
                let base = compiler.card(find(survey, "cards", &entry.id("card"))?);
                let card = compiler.upgrade_of(base).filter(|_| entry.flag("upgraded")).unwrap_or(base);
                deck.extend(std::iter::repeat_n(card, entry.int("count") as usize));
            }
        }
    }
    if deck.len() > CARD_LIMIT {
        return refuse(format!("the deck has more cards than the limit of {}", grouped(CARD_LIMIT as i64)));
    }
    hero.deck = deck.into_iter().map(|card| hero.mint(card)).collect();

    for id in setup.relics.clone().unwrap_or_else(|| start.relics()) {
        hero.relics.push(compiler.relic(find(survey, "relics", &id)?));
    }
    Ok(hero)
}
