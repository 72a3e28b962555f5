//! Bringing the table of translations up to date with the texts, without losing a translation.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::{
    NAMES_ROW, SourceText, TABLE, cell, is_marked_outdated, languages, new_row, outdated_mark,
    source,
};
use crate::table::{Document, Edit, Row, Value};

/// Gives each text a row that has its source as it is now, and adds the languages with these codes.
pub fn update(document: &Document, added: &[String]) -> Edit {
    let mut codes: Vec<_> = languages(document)
        .into_iter()
        .map(|language| language.code)
        .collect();
    codes.extend(added.iter().map(SmolStr::new));
    let table = document
        .table(TABLE)
        .filter(|table| table.unreadable.is_none() && !codes.is_empty());
    let (Some(table), Some(collect)) = (table, document.schema.source_texts) else {
        return Edit::default();
    };
    let is_translated = |row: &&Row| codes.iter().any(|code| cell(row, code).is_some());
    let mut by_key = FxHashMap::default();
    let mut by_source = FxHashMap::default();
    for row in table.rows() {
        by_key.entry(row.id().as_str()).or_insert(row);
        if is_translated(&row) {
            by_source.entry(source(row)).or_insert(row);
        }
    }
    let reused = |old: Option<&Row>, value| match old {
        Some(old) if *old.value() == value => old.clone(),
        Some(old) => old.with_value(value),
        None => Row::new(table.schema, value),
    };

    let old_names = by_key.get(NAMES_ROW).copied();
    let mut rows = vec![reused(old_names, names_row(old_names, &codes))];
    for text in collect(document) {
        let old = by_key.get(text.key.as_str()).copied();
        let value = match old {
            Some(old) if source(old) == text.text => old.value().clone(),
            _ => changed_row(&text, old, by_source.get(&text.text).copied(), &codes),
        };
        rows.push(reused(old, value));
    }

    // A row whose text is gone stays for as long as it holds something that no other row does.
    let kept: FxHashSet<_> = rows.iter().map(Row::key).collect();
    let contents = |row: &Row| {
        let cells = row.value().pairs().iter();
        let own = cells
            .filter(|(key, _)| !["id", "source", "example", "outdated"].contains(&key.as_str()));
        own.filter_map(|(key, _)| Some((source(row), key.clone(), cell(row, key)?)))
            .collect::<Vec<_>>()
    };
    let carried: FxHashSet<_> = rows.iter().flat_map(contents).collect();
    let left_over = table.rows().iter().filter(|row| !kept.contains(&row.key()));
    rows.extend(
        left_over
            .filter(|row| contents(row).iter().any(|each| !carried.contains(each)))
            .cloned(),
    );
    if rows == table.rows() {
        return Edit::default();
    }
    Edit::rearrange(document, document.id_of(TABLE), rows)
}

fn names_row(old: Option<&Row>, codes: &[SmolStr]) -> Value {
    let fresh = || Value::object([("id", NAMES_ROW.into()), ("source", "English".into())]);
    let mut row = old.map_or_else(fresh, |old| old.value().clone());
    for code in codes {
        if row.get(code).is_none() {
            *row.slot(code) = "".into();
        }
    }
    row
}

/// The row for a text that is new or has changed. `twin` is a row that has the very same source.
pub(super) fn changed_row(
    text: &SourceText,
    old: Option<&Row>,
    twin: Option<&Row>,
    codes: &[SmolStr],
) -> Value {
    let mut row = old.map_or_else(|| new_row(text), |old| old.value().clone());
    *row.slot("source") = Value::Text(text.text.clone());
    let mut outdated = Vec::new();
    for code in codes {
        let in_twin = twin.and_then(|twin| Some((twin, cell(twin, code)?)));
        let (translation, is_outdated) = match (in_twin, old.and_then(|old| cell(old, code))) {
            (Some((twin, translation)), _) => {
                let is_outdated = is_marked_outdated(twin, code, &translation);
                (translation, is_outdated)
            }
            (None, Some(translation)) => (translation, true),
            (None, None) => continue,
        };
        outdated.extend(is_outdated.then(|| Value::Text(outdated_mark(code, &translation))));
        *row.slot(code) = Value::Text(translation);
    }
    row.remove("outdated");
    if !outdated.is_empty() {
        *row.slot("outdated") = Value::List(outdated);
    }
    row
}
