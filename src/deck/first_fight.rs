//! From a designer's sheets and nothing else to a project in which their cards can be played.

use crate::deck::vocabulary::Rarity;
use crate::game::Setup;
use crate::table::check::{Checker, Report};
use crate::table::scan::spell;
use crate::table::{Column, Document, Edit, Row, Value, rows};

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
        add_row(
            document,
            "settings",
            "starting_deck",
            &[("value", &starting_deck(&deck))],
        );
    }
    let encounter = add_encounters(template, document, &report);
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

/// Copies of the starter cards, or else of the first ones.
fn starting_deck(cards: &[Row]) -> String {
    let is_a_starter = |card: &&Row| {
        matches!(
            card.record().keyword("rarity"),
            Some(Rarity::Starter | Rarity::Basic)
        )
    };
    let has_starters = cards.iter().any(|card| is_a_starter(&card));
    let chosen: Vec<_> = cards
        .iter()
        .filter(|card| !has_starters || is_a_starter(card))
        .take(STARTING_DECK)
        .collect();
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
