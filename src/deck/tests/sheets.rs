//! The deck game's tables through edits, sheets and damaged files.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::kit::Tables;
use crate::deck::DeckGame;
use crate::deck::schema::notation::GRAMMAR;
use crate::game::preview::Previews;
use crate::game::{FromTables, Setup};
use crate::table::bulk::{Adjustment, Range, Rewrite, amounts_in};
use crate::table::check::Checker;
use crate::table::fixture::seeded;
use crate::table::sheet::{Choices, Import, Sheet, Workbook, delimited, xlsx};
use crate::table::{Document, Edit, Gesture, History, Notation, Table, TableId, references, rows};

const CARDS: TableId = TableId(0);

fn imported(table: &Table, bytes: Vec<u8>) -> Option<Table> {
    let sheet = Workbook::from_bytes(bytes)
        .ok()?
        .sheet(table.schema.name)
        .ok()?;
    Some(table.with_rows(Import::plan(&sheet, table, &Choices::new()).ok()?.rows))
}

fn sheets_of(table: &Table) -> [Vec<u8>; 2] {
    [
        delimited::write(&Sheet::of(table)),
        xlsx::write([table].into_iter()).unwrap(),
    ]
}

fn bytes_of(document: &Document) -> Vec<String> {
    document
        .tables()
        .map(|(_, table)| table.to_text())
        .collect()
}

#[test]
fn designers_shorthands_in_cost_set_other_fields() {
    let sheet = "Card Name,Mana\nTwin Fang,1 (0)\nWound,Unplayable\n";
    let cards = imported(&Tables::blank().0[CARDS], sheet.into()).unwrap();
    let fang = cards.find("twin_fang").unwrap().record();
    let wound = cards.find("wound").unwrap().record();
    assert_eq!(
        (
            fang.int("cost"),
            fang.int("plus_cost"),
            wound.flag("unplayable")
        ),
        (1, 0, true)
    );
}

fn text() -> impl Strategy<Value = String> {
    prop_oneof![
        select(
            &[
                "",
                "7",
                "007",
                "=1+1",
                "-x",
                "true",
                "rat",
                "strike",
                "a,b;c",
                "\"q\"",
                "two\nlines",
                "é火",
                "[1",
                "{\"op\":\"draw\"}"
            ][..]
        )
        .prop_map(String::from),
        super::properties::effects(),
    ]
}

/// One of each way in which the window changes a document.
fn some_edit(
    document: &Document,
    (kind, table, row, column, text): &(u8, Index, Index, Index, String),
) -> Edit {
    let filled: Vec<_> = document
        .tables()
        .filter(|(_, table)| !table.rows().is_empty() && !table.schema.is_settings())
        .collect();
    let Some((id, table)) = (!filled.is_empty()).then(|| *table.get(&filled)) else {
        return Edit::default();
    };
    let at = row.index(table.rows().len());
    let columns = table.columns();
    let range = Range {
        table: id,
        positions: (at..table.rows().len()).collect(),
        columns: columns[column.index(columns.len())..]
            .iter()
            .take(3)
            .cloned()
            .collect(),
    };
    let keys = [table.rows()[at].key()].into_iter().collect();
    let rewrite = Rewrite::of(document);
    match kind {
        0 => Edit::insert(id, at, vec![rows::fresh(document, id)]),
        1 => Edit::insert(id, at, rows::copies(document, id, &table.rows()[at..])),
        2 => rows::delete(document, id, &keys),
        3 => rows::move_to(document, id, &keys, column.index(table.rows().len() + 1)),
        4 => references::rename(document, id, at, text).unwrap_or_default(),
        5 => {
            rewrite
                .paste(&range, &delimited::from_clipboard(text).unwrap())
                .finish()
                .edit
        }
        6 => {
            rewrite
                .adjust(
                    &range,
                    Adjustment::Scale(1.5),
                    &amounts_in(document, &range),
                )
                .finish()
                .edit
        }
        7 => rewrite.fill_from(&range, &table.rows()[0]).finish().edit,
        _ => Edit::update(document, id, at, |row| {
            column.get(&columns).write(table.schema, row, text)
        }),
    }
}

fn damaged(mut bytes: Vec<u8>, blows: &[(Index, u8, u8)]) -> Vec<u8> {
    const PIECES: [&str; 12] = [
        "\"",
        ",",
        "\n",
        "{",
        "]",
        "null",
        "-1",
        "1e99",
        "[]",
        "{}",
        "99999999999",
        ";",
    ];
    for (place, kind, byte) in blows {
        let at = place.index(bytes.len() + 1);
        let word = at..at
            + bytes[at..]
                .iter()
                .take_while(|byte| byte.is_ascii_alphanumeric())
                .count();
        match kind {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, *byte),
            2 => bytes
                .iter_mut()
                .skip(at)
                .take(1)
                .for_each(|old| *old = *byte),
            _ => drop(bytes.splice(word, PIECES[usize::from(*byte) % PIECES.len()].bytes())),
        }
    }
    bytes
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_series_of_edits_undone_gives_back_the_first_bytes(
        steps in vec(
            (
                (0..11_u8, any::<Index>(), any::<Index>(), any::<Index>(), text()),
                proptest::option::of(0..2_u64),
            ),
            1..14,
        ),
    ) {
        let mut history = History::new(Tables::blank().0);
        let first = bytes_of(history.document());
        for (step, gesture) in &steps {
            history.apply("", some_edit(history.document(), step), gesture.map(Gesture));
        }
        let last = bytes_of(history.document());
        while history.undo().is_some() {}
        prop_assert_eq!(bytes_of(history.document()), first);
        while history.redo().is_some() {}
        prop_assert_eq!(bytes_of(history.document()), last);
    }

    #[test]
    fn effects_go_to_a_line_and_back(line in super::properties::effects()) {
        let effects = GRAMMAR.parse(&line).unwrap();
        prop_assert_eq!(GRAMMAR.parse(&GRAMMAR.print(&effects).unwrap()).unwrap(), effects);
    }

    #[test]
    fn a_table_goes_to_a_sheet_and_back(
        cells in vec((text(), text(), text(), super::properties::effects()), 1..4),
    ) {
        let tables =
            cells.iter().zip(0..).fold(Tables::blank(), |tables, ((name, cost, mine, effects), at)| {
                tables.card(
                    &format!("c{at}"),
                    effects.trim(),
                    &[("name", name.trim()), ("cost", cost.trim()), ("mine", mine.trim())],
                )
            });
        let cards = &tables.0[CARDS];
        for bytes in sheets_of(cards) {
            prop_assert_eq!(imported(cards, bytes.clone()).unwrap().to_text(), cards.to_text());
            prop_assert_eq!(
                Sheet::of(&imported(&Table::empty(cards.schema), bytes).unwrap()),
                Sheet::of(cards)
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_table_or_sheet_is_read_or_refused_and_what_is_read_can_be_saved(
        table in 0..4_usize,
        blows in vec((any::<Index>(), 0..12_u8, any::<u8>()), 1..4),
    ) {
        let clean = Tables::blank().0;
        let id = TableId(table);
        let from_file =
            Table::from_bytes(clean[id].schema, "file", &damaged(clean[id].to_text().into_bytes(), &blows));
        let from_sheets = sheets_of(&clean[id]).map(|bytes| imported(&clean[id], damaged(bytes, &blows)));
        for read in from_sheets.into_iter().flatten().chain([from_file]) {
            let mut document = clean.clone();
            Edit::replace_table(id, read.clone()).apply(&mut document);
            let report = Checker::default().check(&document);
            read.rows()
                .iter()
                .for_each(|row| drop(DeckGame::preview(&document, id, row, &Default::default())));
            prop_assert_eq!(
                DeckGame::prepare(&document, &report, &Setup::default()).is_ok(),
                report.errors().next().is_none()
            );
            prop_assert!(
                read.unreadable.is_some()
                    || Table::from_text(read.schema, "file", &read.to_text()).unwrap() == read
            );
        }
    }
}

#[test]
fn an_initial_or_a_longer_phrase_gets_one_problem_with_its_fix() {
    let report = Tables::blank()
        .card(
            "hail",
            "damage 1",
            &[("rarity", "C"), ("target", "All enemies")],
        )
        .report();
    let messages: Vec<_> = report
        .problems()
        .iter()
        .map(|problem| &*problem.finding.message)
        .collect();
    assert!(
        messages.len() == 2
            && messages[0].ends_with("`all`?")
            && messages[1].ends_with("`common`?"),
        "{messages:?}"
    );
}

#[test]
fn a_sheet_has_its_columns_in_the_order_of_the_grid() {
    let tables = super::kit::Tables::blank();
    let cards = tables.0.named("cards");
    let sheet = Sheet::of(cards);
    let headers: Vec<_> = sheet.rows[0].texts().collect();
    assert!(headers.starts_with(cards.schema.leading), "{headers:?}");
}
