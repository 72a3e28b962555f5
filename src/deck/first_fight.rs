//! From a designer's sheets and nothing else to a project in which their cards can be played.

use rustc_hash::FxHashSet;

use crate::deck::vocabulary::Rarity;
use crate::engine::EncounterPool;
use crate::game::Setup;
use crate::table::check::{Checker, Report};
use crate::table::scan::spell;
use crate::table::{Column, Document, Edit, Row, TableId, Value, references, rows};

const STARTING_DECK: usize = 10;
const FIRST_FIGHTS_DECK: usize = 30;

/// What the sheets are imported into. A sheet's own Strike is not to merge with the template's.
pub fn without_cards(template: &Document) -> Document {
    let mut document = template.clone();
    Edit::rearrange(template, template.id_of("cards"), Vec::new()).apply(&mut document);
    document
}

/// Gives `document` a starting deck, and an encounter for each enemy that is in none. Returns a
/// fight with its cards.
pub fn complete(template: &Document, document: &mut Document) -> Setup {
    let report = Checker::default().check(document);
    let mut deck: Vec<_> = valid(document, &report, "cards")
        .filter(|card| card.record().sets("effects") && !card.record().flag("unplayable"))
        .cloned()
        .collect();
    // Those that do all that they say come first.
    deck.sort_by_key(|card| !report.of_row(card.key()).is_empty());
    if deck.is_empty() {
        let cards = document.id_of("cards");
        deck = template[cards]
            .rows()
            .iter()
            .filter(|card| document[cards].find(card.id()).is_none())
            .cloned()
            .collect();
        let own: Vec<_> = valid(document, &report, "cards").cloned().collect();
        Edit::insert(cards, 0, deck.clone()).apply(document);
        deck.extend(own);
    }
    if document.named("characters").rows().is_empty()
        && document.named("settings").find("starting_deck").is_none()
    {
        let cards = starting_deck(document, &report, &deck);
        add_row(document, "settings", "starting_deck", &[("value", &cards)]);
    }
    let encounter = add_encounters(template, document, &report);
    remove_stand_ins(template, document);
    let deck = deck
        .iter()
        .take(FIRST_FIGHTS_DECK)
        .map(|card| card.id().to_string());
    Setup {
        encounter,
        deck: Some(deck.collect()),
        ..Setup::default()
    }
}

fn valid<'a>(
    document: &'a Document,
    report: &'a Report,
    table: &str,
) -> impl Iterator<Item = &'a Row> {
    document.named(table).live().filter(|row| {
        !report
            .of_row(row.key())
            .iter()
            .any(|problem| problem.is_error())
    })
}

/// Copies of the starter cards, or else of the first that work. A starter that does nothing yet is
/// still meant to be in the deck.
fn starting_deck(document: &Document, report: &Report, working: &[Row]) -> String {
    let is_a_starter = |card: &&Row| {
        matches!(
            card.record().keyword("rarity"),
            Some(Rarity::Starter | Rarity::Basic)
        )
    };
    let mut chosen: Vec<_> = if working.iter().any(|card| is_a_starter(&card)) {
        valid(document, report, "cards")
            .filter(is_a_starter)
            .collect()
    } else {
        working.iter().collect()
    };
    chosen.truncate(STARTING_DECK);
    let entries = chosen
        .iter()
        .map(|card| format!("{} x{}", spell(card.id()), STARTING_DECK / chosen.len()));
    entries.collect::<Vec<_>>().join(", ")
}

/// Returns the encounter to start with: that of the sheets' weakest enemy, or else the first.
fn add_encounters(template: &Document, document: &mut Document, report: &Report) -> Option<String> {
    let is_idle = |enemy: &&Row| {
        template.named("enemies").row(enemy.key()).is_none()
            && report
                .of_row(enemy.key())
                .iter()
                .any(|problem| problem.finding.code.name == "unused-enemy")
    };
    let mut enemies: Vec<_> = valid(document, report, "enemies")
        .filter(is_idle)
        .cloned()
        .collect();
    enemies.sort_by_key(|enemy| enemy.record().int("hp_max"));
    let mut first = None;
    let mut ids = document.named("encounters").id_source();
    for (at, enemy) in enemies.iter().enumerate() {
        let id = ids.take(enemy.id());
        let pool = if 3 * at < enemies.len() {
            "easy"
        } else {
            "normal"
        };
        let line_up = Value::List(vec![enemy.id().as_str().into()]).to_string();
        add_row(
            document,
            "encounters",
            &id,
            &[
                ("name", enemy.record().title()),
                ("pool", pool),
                ("enemies", &line_up),
            ],
        );
        first.get_or_insert(id);
    }
    let own = || {
        valid(document, report, "encounters")
            .min_by_key(|row| template.named("encounters").row(row.key()).is_some())
    };
    first.or_else(|| own().map(|row| row.id().to_string()))
}

/// The template's encounters only fill the pools that the sheets leave empty, and its enemies go
/// with the last of them.
fn remove_stand_ins(template: &Document, document: &mut Document) {
    let is_a_stand_in = |table: TableId, row: &Row| {
        template[table]
            .row(row.key())
            .is_some_and(|old| old.is(row))
    };
    let encounters = document.id_of("encounters");
    let pool = |row: &Row| row.record().keyword::<EncounterPool>("pool");
    let (stand_ins, own): (Vec<_>, Vec<_>) =
        (document[encounters].live()).partition(|row| is_a_stand_in(encounters, row));
    let filled: FxHashSet<_> = own.into_iter().map(pool).collect();
    let needless = stand_ins
        .into_iter()
        .filter(|row| filled.contains(&pool(row)));
    remove_unused(document, encounters, needless.cloned().collect());

    let enemies = document.id_of("enemies");
    let stand_ins = document[enemies]
        .live()
        .filter(|row| is_a_stand_in(enemies, row));
    remove_unused(document, enemies, stand_ins.cloned().collect());
}

fn remove_unused(document: &mut Document, table: TableId, candidates: Vec<Row>) {
    let is_unused = |row: &&Row| references::uses(document, table, |id| id == row.id()).is_empty();
    let unused = candidates.iter().filter(is_unused).map(Row::key).collect();
    rows::delete(document, table, &unused).apply(document);
}

fn add_row(document: &mut Document, table: &str, id: &str, cells: &[(&str, &str)]) {
    let table = document.id_of(table);
    let schema = document[table].schema;
    let mut row = rows::blank(schema, id);
    for (column, text) in cells.iter() {
        Column::named(column).write(schema, &mut row, text);
    }
    Edit::insert(
        table,
        document[table].rows().len(),
        vec![Row::new(schema, row)],
    )
    .apply(document);
}
