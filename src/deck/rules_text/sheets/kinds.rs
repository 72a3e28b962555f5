//! The card types, rarities and keywords that a sheet names in its own way.

use rustc_hash::{FxHashMap, FxHashSet};

use super::changed;
use crate::deck::rules_text::TABLES;
use crate::deck::vocabulary::UsualKeyword;
use crate::engine::Keyword;
use crate::table::sheet::id_from_name;
use crate::table::suggest::nearest;
use crate::table::{Document, Edit, Row, TableId, Value};

/// A column with more kinds than this holds something else.
const KIND_LIMIT: usize = 40;

/// Makes rows of the types and rarities that a sheet has and the project lacks. A near miss that
/// only one row has is left to be a problem, since it is more likely a slip.
pub fn add_own_kinds(before: &Document, document: &mut Document) {
    for (field, kinds) in [("type", "card_types"), ("rarity", "rarities")] {
        let kinds = document.id_of(kinds);
        let schema = document[kinds].schema;
        let known: Vec<_> = schema
            .built_in_ids()
            .chain(document[kinds].rows().iter().map(|row| row.id().as_str()))
            .collect();
        let mut added: Vec<Row> = Vec::new();
        let mut uses = FxHashMap::<&str, usize>::default();
        for (_, row, _) in TABLES
            .into_iter()
            .flat_map(|name| changed(before, document, document.id_of(name)))
        {
            *uses
                .entry(
                    row.value()
                        .get(field)
                        .and_then(Value::as_text)
                        .unwrap_or_default()
                        .trim(),
                )
                .or_default() += 1;
        }
        let mut edit = Edit::default();
        for table in TABLES.map(|name| document.id_of(name)) {
            for (at, row, old) in changed(before, document, table) {
                let is_new = |value: &&Value| {
                    row.record().shape.field(field).is_some()
                        && old.is_none_or(|old| old.value().get(field) != Some(value))
                };
                let Some(name) = row
                    .value()
                    .get(field)
                    .filter(is_new)
                    .and_then(Value::as_text)
                    .map(str::trim)
                else {
                    continue;
                };
                let id = id_from_name(name);
                let is_a_slip = || {
                    id.len() < 3 && id.is_ascii()
                        || name.starts_with('#')
                        || uses[name] == 1
                            && nearest(&id, known.iter().copied())
                                .is_some_and(|near| strsim::osa_distance(&id, near) == 1)
                };
                if !known.contains(&id.as_str()) && added.iter().all(|row| *row.id() != id) {
                    if known.contains(&name)
                        || is_a_slip()
                        || added.len() == KIND_LIMIT
                        || document[kinds].unreadable.is_some()
                    {
                        continue;
                    }
                    added.push(Row::new(schema, new_kind(document, kinds, &id, name)));
                }
                edit = edit.then(Edit::update(document, table, at, |row| {
                    *row.slot(field) = id.as_str().into()
                }));
            }
        }
        edit.then(Edit::insert(kinds, document[kinds].rows().len(), added))
            .apply(document);
    }
    spell_keywords_as_ids(before, document);
}

fn new_kind(document: &Document, kinds: TableId, id: &str, name: &str) -> Value {
    let mut row = document.fresh_record(&document[kinds].schema.shape);
    *row.slot("id") = id.into();
    *row.slot("name") = name.into();
    if row.get("weight").is_some()
        && ["token", "curse", "status", "none", "starting", "event"].contains(&id)
    {
        *row.slot("weight") = 0.into();
    }
    row
}

/// A sheet has `Exhaust` where a card lists `exhaust`.
fn spell_keywords_as_ids(before: &Document, document: &mut Document) {
    let cards = document.id_of("cards");
    let own: FxHashSet<_> = document
        .named("keywords")
        .rows()
        .iter()
        .map(|row| row.id().as_str())
        .collect();
    let spelt = |keyword: &Value| {
        let id = keyword
            .as_text()
            .filter(|name| !own.contains(name))
            .map(id_from_name);
        id.filter(|id| own.contains(id.as_str()) || UsualKeyword::named(id).is_some())
            .map_or(keyword.clone(), |id| id.as_str().into())
    };
    let respell = |(at, row, _): (usize, &Row, _)| {
        let keywords = row
            .value()
            .get("keywords")
            .map(Value::items)
            .filter(|keywords| !keywords.is_empty())?;
        Some(Edit::update(document, cards, at, |row| {
            *row.slot("keywords") = keywords.iter().map(spelt).collect()
        }))
    };
    changed(before, document, cards)
        .filter_map(respell)
        .collect::<Edit>()
        .apply(document);
}
