//! From a set-up to a game that is ready to start.

use std::sync::OnceLock;

use super::DeckGame;
use super::compile::Compiler;
use super::content::{CardId, EncounterId, Label};
use super::fight::{CARD_LIMIT, ENEMY_LIMIT, Hero};
use super::run::RunRules;
use crate::game::{Setup, SetupError};
use crate::table::check::{Report, Survey};
use crate::table::words::{grouped, quoted};
use crate::table::{Document, Problem, QUANTITY_LIMIT, Row, Setting, Severity};

pub enum Plan {
    Fight(EncounterId),
    Run(Box<RunRules>),
}

pub fn prepare(document: &Document, report: &Report, setup: &Setup) -> Result<DeckGame, SetupError> {
    // A run may meet any row. A single fight needs only its own, but cannot tell what an unread file holds.
    let unread = |problem: &&Problem| {
        document.schema.id_of(problem.table).is_some_and(|id| document[id].unreadable.is_some())
    };
    refuse_if_any(report.errors().filter(|problem| !setup.is_single_fight() || unread(problem)))?;

    let survey = Survey::of(document);
    let mut compiler = Compiler::new(&survey);
    let hero = hero(&mut compiler, setup)?;
    let on_top = setup.on_top.iter().map(|card| named_card(&mut compiler, card)).collect::<Result<_, _>>()?;
    let plan = match &setup.encounter {
        _ if !setup.enemies.is_empty() => {
            let enemies: Vec<_> =
                setup.enemies.iter().map(|id| find(&survey, "enemies", id)).collect::<Result<_, _>>()?;
            let name = enemies
                .iter()
                .take(ENEMY_LIMIT)
                .map(|enemy| enemy.record().title())
                .collect::<Vec<_>>()
                .join(", ");
            Plan::Fight(
                compiler.line_up(Label { name: name.into(), ..Label::default() }, enemies.into_iter()),
            )
        }
        Some(id) => Plan::Fight(compiler.encounter(find(&survey, "encounters", id)?)),
        None => Plan::Run(Box::new(RunRules::compile(&mut compiler))),
    };
    let (mut content, read) = compiler.finish();
    // A draft's errors block nothing until the draft is played.
    let problems = read.iter().flat_map(|row| report.of_row(*row));
    refuse_if_any(problems.filter(|problem| problem.finding.code.severity == Severity::Error))?;
    super::bot::arm_dummy(&mut content);
    Ok(DeckGame { content, hero, plan, on_top, stacked: setup.stacked, worth: OnceLock::new() })
}

fn refuse_if_any<'a>(errors: impl Iterator<Item = &'a Problem>) -> Result<(), SetupError> {
    let mut seen = rustc_hash::FxHashSet::default();
    let errors: Vec<_> = errors.filter(|error| seen.insert(std::ptr::from_ref(*error))).cloned().collect();
    if errors.is_empty() { Ok(()) } else { Err(SetupError::Content(errors)) }
}

fn find<'a>(survey: &Survey<'a>, table: &str, id: &str) -> Result<&'a Row, SetupError> {
    let rows = survey.document.named(table);
    let unknown =
        || SetupError::unknown(rows.schema.shape.noun, id, rows.rows().iter().map(|row| row.id().as_str()));
    survey.find(table, id).ok_or_else(unknown)
}

/// `bash`, or `bash+` for its upgrade.
fn named_card(compiler: &mut Compiler, name: &str) -> Result<CardId, SetupError> {
    let survey = compiler.survey();
    let Some(id) = name.strip_suffix('+').filter(|_| survey.find("cards", name).is_none()) else {
        return Ok(compiler.card(find(survey, "cards", name)?));
    };
    let base = compiler.card(find(survey, "cards", id)?);
    compiler
        .upgrade_of(base)
        .ok_or_else(|| SetupError::Request(format!("the card {} has no upgrade", quoted(id))))
}

fn hero(compiler: &mut Compiler, setup: &Setup) -> Result<Hero, SetupError> {
    let refuse = |reason: String| Err(SetupError::Request(reason));
    let max_hp = setup.max_hp.unwrap_or_else(|| compiler.number("max_hp").max(setup.hp.unwrap_or(0)));
    let mut hero = Hero::new(setup.hp.unwrap_or(max_hp), max_hp);
    if hero.hp < 1 || max_hp > QUANTITY_LIMIT {
        return refuse(format!("HP must be from 1 to {}", grouped(QUANTITY_LIMIT.into())));
    }
    if hero.hp > max_hp {
        return refuse(format!("{} HP is more than the maximum of {max_hp}", hero.hp));
    }
    hero.gold = compiler.number("starting_gold");

    let survey = compiler.survey();
    let mut deck = Vec::new();
    match &setup.deck {
        Some(names) => {
            deck = names.iter().map(|name| named_card(compiler, name)).collect::<Result<_, _>>()?
        }
        None => {
            for entry in compiler.setting("starting_deck").records(Setting::VALUE).take(CARD_LIMIT + 1) {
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

    let default_relics =
        || compiler.setting("starting_relics").ids(Setting::VALUE).map(String::from).collect();
    for id in setup.relics.clone().unwrap_or_else(default_relics) {
        hero.relics.push(compiler.relic(find(survey, "relics", &id)?));
    }
    Ok(hero)
}

/// The default deck as a set-up spells it.
pub fn starting_deck(survey: &Survey) -> Vec<String> {
    let entries =
        survey.setting("starting_deck").into_iter().flat_map(|row| row.record().records(Setting::VALUE));
    let copies = entries.flat_map(|entry| {
        let name = format!("{}{}", entry.id("card"), if entry.flag("upgraded") { "+" } else { "" });
        std::iter::repeat_n(name, entry.int("count") as usize)
    });
    copies.take(CARD_LIMIT).collect()
}

pub fn starting_relics(survey: &Survey) -> Vec<String> {
    survey
        .setting("starting_relics")
        .into_iter()
        .flat_map(|row| row.record().ids(Setting::VALUE))
        .map(String::from)
        .collect()
}
