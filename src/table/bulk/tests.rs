use serde_json::json;

use super::*;
use crate::table::sheet::delimited::from_clipboard;
use crate::table::{diff, fixture};

const PETS: TableId = TableId(0);

fn range(positions: &[usize], columns: &str) -> Range {
    Range {
        table: PETS,
        positions: positions.to_vec(),
        columns: columns.split(' ').map(Column::named).collect(),
    }
}

/// The differences that it makes, once it is seen that undoing takes them all back.
fn changes(before: &Document, rewrite: impl FnOnce(Rewrite) -> Rewrite) -> Vec<String> {
    let Rewritten { edit, document, .. } = rewrite(Rewrite::of(before)).finish();
    let mut after = before.clone();
    let undo = edit.apply(&mut after);
    assert!(after == document);
    undo.apply(&mut after);
    assert!(after == *before);
    diff::between(before, &document)
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn pasted(positions: &[usize], columns: &str, text: &str) -> Vec<String> {
    changes(&fixture::document(), |rewrite| {
        rewrite.paste(&range(positions, columns), &from_clipboard(text).unwrap())
    })
}

#[test]
fn one_cell_is_repeated_over_the_range() {
    assert_eq!(
        pasted(&[1, 0], "age", "4"),
        ["pets › rex › age: 1 → 4", "pets › tom › age: 1 → 4"]
    );
}

#[test]
fn rows_past_the_end_are_added_with_ids_of_their_own() {
    assert_eq!(
        pasted(&[1], "name", "Tom\nRex\nOld Blue\n\n"),
        [
            "pets › rex_2: added",
            "pets › old_blue: added",
            "pets › new_pet: added"
        ]
    );
}

#[test]
fn a_pasted_id_renames_unless_it_is_taken_or_only_changes_places() {
    assert_eq!(
        pasted(&[1], "id", "tim"),
        [
            "pets › tim › id: tom → tim",
            "homes › farm › pets: rex, tom → rex, tim"
        ]
    );
    assert_eq!(
        pasted(&[1], "id name", "rex\tRex"),
        ["pets › tom › name: Tom → Rex"]
    );
    assert_eq!(
        pasted(&[0, 1], "id", "tom\nrex"),
        ["pets › tom › id: rex → tom", "pets › rex › id: tom → rex"]
    );
}

#[test]
fn filling_leaves_the_ids_and_reverting_gives_back_the_bytes() {
    let saved = fixture::document();
    let all = range(&[0, 1], "id name species");
    let filled = Rewrite::of(&saved)
        .fill_from(&all, &saved[PETS].rows()[0])
        .finish()
        .document;
    assert_eq!(
        *filled[PETS].rows()[1].value(),
        json!({ "id": "tom", "name": "Rex" }).into()
    );
    let reverted = Rewrite::of(&filled)
        .revert(&all, |row| saved[PETS].row(row.key()))
        .finish()
        .document;
    assert_eq!(reverted[PETS].to_text(), saved[PETS].to_text());
}

#[test]
fn numbers_are_adjusted_within_their_limits() {
    let document = fixture::with(
        json!({ "pets": [{ "id": "a", "name": "7", "age": "50", "weight": 3 }, { "id": "b", "age": "old" }] }),
    );
    let adjusted = |by: &str| {
        changes(&document, |rewrite| {
            rewrite.adjust(
                &range(&[2, 3], "name age weight"),
                Adjustment::parse(by).unwrap(),
                &Default::default(),
            )
        })
        .join("; ")
        .replace("pets › a › ", "")
    };
    assert_eq!(adjusted("+15%"), "age: 50 → 58");
    assert_eq!(adjusted("x 0,5"), "age: 50 → 25; weight: 3 → 2");
    assert_eq!(adjusted("-60"), "age: 50 → 0; weight: 3 → -57");
    assert_eq!(
        ["", "/0", "nan", "+", "2x"].map(Adjustment::parse),
        [None; 5]
    );
}

#[test]
fn replacing_in_every_table_renames_each_use_once() {
    let document = fixture::document();
    let replaced = |pattern: Pattern| {
        let everywhere = document
            .tables()
            .map(|(table, _)| Range::whole(&document, table));
        changes(&document, |rewrite| {
            everywhere.fold(rewrite, |rewrite, range| {
                rewrite.replace(&range, &pattern.compile().unwrap())
            })
        })
    };
    let pattern = |find: &str, with: &str| Pattern {
        find: find.into(),
        with: with.into(),
        ..Pattern::default()
    };
    assert_eq!(
        replaced(Pattern {
            match_case: true,
            ..pattern("tom", "tom_$1")
        }),
        [
            "pets › tom_$1 › id: tom → tom_$1",
            "homes › farm › pets: rex, tom → rex, tom_$1"
        ]
    );
    assert_eq!(
        replaced(Pattern {
            whole_words: true,
            ..pattern("re", "x")
        }),
        [""; 0]
    );
    assert_eq!(
        replaced(Pattern {
            is_regex: true,
            match_case: true,
            ..pattern("^R(.+)", "${1}it")
        }),
        ["pets › rex › name: Rex → exit"]
    );
    assert_eq!(
        Pattern {
            is_regex: true,
            ..pattern("(", "")
        }
        .compile()
        .err()
        .unwrap(),
        "unclosed group"
    );
}

#[test]
fn each_use_follows_its_own_row_through_a_chain_of_renames() {
    assert!(
        pasted(&[0, 1], "id", "tom\ntim")
            .contains(&"homes › farm › pets: rex, tom → tom, tim".into())
    );
}
