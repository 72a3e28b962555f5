//! From a set-up to a game that is ready to start.

use std::sync::{Arc, LazyLock};

use super::arrival::Arrival;
use super::compile::Compiler;
use super::game::DeckGame;
use super::setup::{self, DeckDetails, RunCounter, is_single_fight};
use super::start::Start;
use super::{loadouts, rules_text, schema, translation};
use crate::engine::{
    CARD_LIMIT, Departure, ENEMY_LIMIT, Hero, Label, NUMBER_LIMIT, POTION_LIMIT, Plan, Rules, Seed,
};
use crate::game::catalogue::find;
use crate::game::{FromTables, Setup, SetupError};
use crate::table::check::{DocumentIndex, Report};
use crate::table::diff::Renaming;
use crate::table::words::{counted, grouped};
use crate::table::{Document, Problem, QUANTITY_LIMIT, Schema, Severity};

/// As `new_relics`, this has every starting relic count as just gained.
const ALL_RELICS_NEW: u32 = u32::MAX;

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| Schema {
    rules_text: Some(&rules_text::DeckText),
    source_texts: Some(translation::source_texts),
    ..schema::tables()
});

static SCHEMA_TO_PLAY: LazyLock<Schema> = LazyLock::new(schema::tables);

impl FromTables for DeckGame {
    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn schema_to_play() -> &'static Schema {
        &SCHEMA_TO_PLAY
    }

    fn prepare(document: &Document, report: &Report, setup: &Setup) -> Result<Self, SetupError> {
        prepare(document, report, setup, None)
    }

    fn prepare_variant(
        &self,
        document: &Document,
        report: &Report,
        setup: &Setup,
    ) -> Result<Self, SetupError> {
        prepare(document, report, setup, self.climb.as_deref())
    }

    fn in_language(mut self, document: &Document, code: &str) -> Result<Self, SetupError> {
        let dictionary = translation::dictionary(document, code)?;
        if let Some(character) = &mut self.character {
            let key = format!("characters.{}.name", character.id);
            character.name = dictionary.translate(&key, &character.name).into();
        }
        self.rules.content = Arc::new(self.content().clone().in_language(dictionary));
        Ok(self)
    }

    fn spelt_out(&self, setup: &Setup, seed: Seed) -> Setup {
        if setup.loadout.is_none() && setup.floor.is_none() && self.extras.is_empty() {
            return setup.clone();
        }
        let Departure {
            hero, new_relics, ..
        } = self.departure_for(seed);
        let mut spelt = Setup {
            encounter: setup.encounter.clone(),
            level: setup.level,
            unlocks: setup.unlocks,
            stacked: setup.stacked,
            ..self.belongings(&hero)
        };
        let asked = setup.deck_details();
        let carried = spelt.deck_details();
        spelt.set_details(&DeckDetails {
            companions: carried.companions,
            potion_slots: carried.potion_slots,
            gold: setup.floor.map(|_| hero.gold).or(asked.gold),
            from_floor: self.first_floor,
            new_relic: new_relics == 1,
            counters: RunCounter::all_of(self.content(), &hero),
            ..asked
        });
        spelt
    }

    fn follow(setup: &mut Setup, renaming: &Renaming) {
        setup::follow(setup, renaming);
    }

    fn is_one_fight(setup: &Setup) -> bool {
        is_single_fight(setup)
    }

    fn subject(setup: &Setup) -> String {
        let enemies = setup.deck_details().enemies;
        if enemies.is_empty() {
            setup.encounter.clone().unwrap_or("a run".into())
        } else {
            enemies.join(" and ")
        }
    }
}

impl DeckGame {
    /// The number of a run's last floor.
    pub fn floors(lookup: &DocumentIndex) -> usize {
        Compiler::new(lookup).floors()
    }
}

/// The bot that climbs to a late floor learns `known_climb` if there is one, and not these tables.
fn prepare(
    document: &Document,
    report: &Report,
    setup: &Setup,
    known_climb: Option<&DeckGame>,
) -> Result<DeckGame, SetupError> {
    if setup.opponent.is_some() {
        return Err(SetupError::Request(
            "a `deck` game has one player, and no opponent to choose".into(),
        ));
    }
    setup.check_details::<DeckDetails>()?;
    // A run may meet any row. A single fight needs only its own, but cannot tell what an unread
    // file holds.
    let is_one_fight = is_single_fight(setup);
    let needs_a_run = !is_one_fight || setup.floor.is_some();
    let unread = |problem: &&Problem| {
        document
            .table(problem.table)
            .is_some_and(|table| table.unreadable.is_some())
    };
    refuse_if_any(
        report
            .errors()
            .filter(|problem| needs_a_run || unread(problem)),
    )?;

    let origin = Arc::new((document.clone(), setup.clone()));
    let lookup = DocumentIndex::of(document);
    let mut compiler = Compiler::new(&lookup);
    let setup = with_loadout(&mut compiler, setup)?;
    let details = setup.deck_details();
    if let Some(id) = &setup.character {
        compiler.character = Some(find(&lookup, "characters", id)?);
    }
    apply_level_and_unlocks(&mut compiler, &setup)?;
    let first_floor = setup.floor.or(details.from_floor.filter(|_| !is_one_fight));
    check_floor(&mut compiler, first_floor)?;
    let mut hero = hero(&mut compiler, &setup)?;
    let plan = plan(&mut compiler, &setup)?;
    let on_top = details
        .on_top
        .iter()
        .map(|card| compiler.named_card(card))
        .collect::<Result<_, _>>()?;
    let status = |id: &String| {
        compiler
            .status(id)
            .ok_or_else(|| SetupError::unknown("status", id, []))
    };
    let statuses = details
        .statuses
        .iter()
        .map(status)
        .collect::<Result<_, _>>()?;
    let event = details
        .event
        .as_ref()
        .map(|id| find(&lookup, "events", id))
        .transpose()?;
    let event = event.map(|row| compiler.menu(row));
    let climb = setup
        .floor
        .map(|floor| usual_run(&mut compiler).map(|run| (floor, run)))
        .transpose()?;
    require_sound_rows(&mut compiler, report, setup.for_cheats, !is_one_fight)?;

    let character = compiler.character.map(|row| Label::of(row.record()));
    let content = Arc::new(compiler.finish());
    hero.states = details
        .counters
        .iter()
        .filter_map(|counter| counter.state(&content, &hero))
        .collect();
    let is_a_whole_run = !is_one_fight && first_floor.is_none();
    let mut game = DeckGame {
        rules: Rules {
            content,
            plan,
            stacked: setup.stacked,
            on_top,
            statuses,
            event,
        },
        character,
        departure: Departure {
            hero,
            rows_skipped: first_floor
                .filter(|_| !is_one_fight)
                .map_or(0, |floor| floor as usize - 1),
            new_relics: if is_a_whole_run {
                ALL_RELICS_NEW
            } else {
                details.new_relic.into()
            },
        },
        first_floor,
        arrival: None,
        climb: None,
        extras: Vec::new(),
        origin,
        profiles: document.named(crate::language::profile::TABLE).clone(),
    };
    if let Some((floor, usual_run)) = climb {
        add_arrival(&mut game, usual_run, floor, setup, known_climb)?;
    }
    Ok(game)
}

fn apply_level_and_unlocks(compiler: &mut Compiler, setup: &Setup) -> Result<(), SetupError> {
    let document = compiler.lookup().document;
    let rows = |table| document.named(table).live().count();
    let within = |asked: u32, noun: &str, table| match rows(table) {
        most if asked as usize <= most => Ok(asked as usize),
        most => Err(SetupError::Request(format!(
            "there is no {noun} {asked}; the project has {}",
            counted(most, noun)
        ))),
    };
    compiler.raise_to(within(setup.level.unwrap_or(0), "level", "levels")?);
    if let Some(earned) = setup.unlocks {
        compiler.lock_all_but(within(earned, "unlock", "unlocks")?);
    }
    Ok(())
}

/// Has a bot climb to `floor` in the usual run, so that `game` starts with the hero who arrives.
fn add_arrival(
    game: &mut DeckGame,
    (hero, plan): (Hero, Plan),
    floor: u32,
    setup: Setup,
    known_climb: Option<&DeckGame>,
) -> Result<(), SetupError> {
    let content = game.rules.content.clone();
    let climb = DeckGame {
        rules: Rules {
            content,
            plan,
            stacked: false,
            on_top: Vec::new(),
            statuses: Vec::new(),
            event: None,
        },
        departure: Departure {
            hero,
            rows_skipped: 0,
            new_relics: ALL_RELICS_NEW,
        },
        first_floor: None,
        // No game is prepared from a floor of 0, so this stands for the climb to its own.
        origin: Arc::new((
            game.origin.0.clone(),
            Setup {
                floor: Some(0),
                ..game.origin.1.clone()
            },
        )),
        ..game.clone()
    };
    game.climb = Some(Arc::new(climb.clone()));
    let arrival = Arrival::new(climb, known_climb, floor)?;
    let given = game.departure.hero.clone();
    game.arrival = Some(Arc::new(move |seed| arrival.hero(seed, &setup, &given)));
    Ok(())
}

/// Refuses errors in the rows that have been compiled. For cheats, it then compiles all the rows
/// that have none.
fn require_sound_rows(
    compiler: &mut Compiler,
    report: &Report,
    for_cheats: bool,
    is_a_run: bool,
) -> Result<(), SetupError> {
    // A draft's errors block nothing until the draft is played.
    let errors_of = |row| {
        report
            .of_row(row)
            .iter()
            .filter(|problem| problem.finding.code.severity == Severity::Error)
    };
    refuse_if_any(compiler.rows_read().iter().flat_map(|row| errors_of(*row)))?;
    if for_cheats {
        let document = compiler.lookup().document;
        let valid = |table| {
            document
                .named(table)
                .rows()
                .iter()
                .filter(|row| errors_of(row.key()).next().is_none())
        };
        for row in valid("cards") {
            compiler.card(row);
        }
        for row in valid("relics") {
            compiler.relic(row);
        }
        for row in valid("potions") {
            compiler.potion(row);
        }
        // An event is met from a map, and may start any fight.
        for row in valid("events").filter(|_| is_a_run) {
            compiler.menu(row);
        }
        for row in valid("statuses") {
            compiler.status(row.id());
        }
    }
    Ok(())
}

fn usual_run(compiler: &mut Compiler) -> Result<(Hero, Plan), SetupError> {
    Ok((
        hero(compiler, &Setup::default())?,
        plan(compiler, &Setup::default())?,
    ))
}

fn with_loadout(compiler: &mut Compiler, setup: &Setup) -> Result<Setup, SetupError> {
    let Some(id) = &setup.loadout else {
        return Ok(setup.clone());
    };
    let row = find(compiler.lookup(), "loadouts", id)?;
    compiler.note_read(row);
    Ok(loadouts::filled_from(setup, loadouts::read(row.record())))
}

fn check_floor(compiler: &mut Compiler, floor: Option<u32>) -> Result<(), SetupError> {
    let Some(floor) = floor else { return Ok(()) };
    let floors = compiler.floors() as u32;
    if !(1..=floors).contains(&floor) {
        return Err(SetupError::Request(format!(
            "there is no floor {floor}; a run has 1 to {floors}"
        )));
    }
    Ok(())
}

fn plan(compiler: &mut Compiler, setup: &Setup) -> Result<Plan, SetupError> {
    let lookup = compiler.lookup();
    let ids = setup.deck_details().enemies;
    if !ids.is_empty() {
        let enemies: Vec<_> = ids
            .iter()
            .map(|id| find(lookup, "enemies", id))
            .collect::<Result<_, _>>()?;
        let names: Vec<_> = enemies
            .iter()
            .take(ENEMY_LIMIT)
            .map(|enemy| enemy.record().title())
            .collect();
        let label = Label {
            name: names.join(", ").into(),
            ..Label::default()
        };
        return Ok(Plan::Fight(compiler.line_up(label, enemies.into_iter())));
    }
    Ok(match &setup.encounter {
        Some(id) => Plan::Fight(compiler.encounter(find(lookup, "encounters", id)?)),
        None => Plan::Run(Arc::new(compiler.run_rules())),
    })
}

fn refuse_if_any<'a>(errors: impl Iterator<Item = &'a Problem>) -> Result<(), SetupError> {
    let mut seen = rustc_hash::FxHashSet::default();
    let errors: Vec<_> = errors
        .filter(|error| seen.insert(std::ptr::from_ref(*error)))
        .cloned()
        .collect();
    if errors.is_empty() {
        Ok(())
    } else {
        Err(SetupError::Content(errors))
    }
}

fn hero(compiler: &mut Compiler, setup: &Setup) -> Result<Hero, SetupError> {
    let refuse = |reason: String| Err(SetupError::Request(reason));
    let lookup = compiler.lookup();
    let start = Start::of(lookup, compiler.character);
    // A set-up that spells everything out plays whatever is wrong with the usual start.
    let are_read = [
        setup.max_hp.is_none(),
        setup.deck.is_none(),
        setup.relics.is_none(),
    ];
    for (row, is_read) in start.rows().into_iter().zip(are_read) {
        if let Some(row) = row.filter(|_| is_read) {
            compiler.note_read(row);
        }
    }
    let max_hp = setup
        .max_hp
        .unwrap_or_else(|| start.max_hp().max(setup.hp.unwrap_or(0)));
    let mut hero = Hero::new(setup.hp.unwrap_or(max_hp), max_hp);
    if hero.hp < 1 || max_hp > QUANTITY_LIMIT {
        return refuse(format!(
            "HP must be from 1 to {}",
            grouped(QUANTITY_LIMIT.into())
        ));
    }
    if hero.hp > max_hp {
        return refuse(format!(
            "{} HP is more than the maximum of {max_hp}",
            hero.hp
        ));
    }
    hero.gold = setup
        .deck_details()
        .gold
        .unwrap_or_else(|| compiler.number("starting_gold"))
        .clamp(0, NUMBER_LIMIT);

    let mut deck = Vec::new();
    match &setup.deck {
        Some(names) => {
            deck = names
                .iter()
                .map(|name| compiler.named_card(name))
                .collect::<Result<_, _>>()?
        }
        None => {
            for entry in start.entries().take(CARD_LIMIT + 1) {
                let base = compiler.card(find(lookup, "cards", &entry.id("card"))?);
                let card = compiler
                    .upgrade_of(base)
                    .filter(|_| entry.flag("upgraded"))
                    .unwrap_or(base);
                deck.extend(std::iter::repeat_n(card, entry.int("count") as usize));
            }
        }
    }
    if deck.len() > CARD_LIMIT {
        return refuse(format!(
            "the deck has more cards than the limit of {}",
            grouped(CARD_LIMIT as i64)
        ));
    }
    for card in deck {
        hero.add_card(card);
    }
    for id in setup.relics.clone().unwrap_or_else(|| start.relics()) {
        hero.relics
            .push(compiler.relic(find(lookup, "relics", &id)?));
    }
    let details = setup.deck_details();
    for id in details
        .companions
        .unwrap_or_else(|| start.companions())
        .iter()
        .take(ENEMY_LIMIT)
    {
        hero.companions
            .push(compiler.enemy(find(lookup, "enemies", id)?));
    }
    for id in setup.potions.iter().flatten() {
        hero.potions
            .push(Some(compiler.potion(find(lookup, "potions", id)?)));
    }
    if hero.potions.len() > POTION_LIMIT {
        return refuse(format!(
            "the player can hold no more than {POTION_LIMIT} potions"
        ));
    }
    if lookup.document.named("potions").live().next().is_some() {
        let slots = details
            .potion_slots
            .unwrap_or_else(|| compiler.number("potion_slots") as usize);
        hero.potions
            .resize(slots.clamp(hero.potions.len(), POTION_LIMIT), None);
    }
    Ok(hero)
}
