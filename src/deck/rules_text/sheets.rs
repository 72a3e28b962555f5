//! What only a sheet brings: other engines' conventions, kinds of its own, and enemies as numbers.

use std::sync::LazyLock;

use regex_lite::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::TABLES;
use super::as_read::AsRead;
use super::columns::{BLOCK, HITS, NumberColumns};
use crate::deck::vocabulary::{OP_NAMES, UsualKeyword};
use crate::engine::{Keyword, OpId};
use crate::table::rules_text::EditSource;
use crate::table::sheet::id_from_name;
use crate::table::suggest::nearest;
use crate::table::{Column, Document, Edit, Row, TableId, Value, cell, diff};

/// A column with more kinds than this holds something else.
const KIND_LIMIT: usize = 40;

/// Whether a cell under a header such as Effect is rules text, and no line of effects.
pub fn is_prose(cell: &str) -> bool {
    let words: Vec<_> = cell.split_whitespace().collect();
    let [first, rest @ ..] = &words[..] else {
        return false;
    };
    if first.starts_with(['[', '{']) && cell.contains('"')
        || cell.contains(['@', '=']) && !cell.contains('<')
    {
        return false;
    }
    let is_capitalised = !first.starts_with(|c: char| c.is_ascii_lowercase());
    let is_a_noun = |word: &&str| {
        word.starts_with(char::is_alphabetic)
            && !["if", "raw"].contains(word)
            && !word.starts_with(['x', 'X'])
    };
    let counts_something =
        matches!(rest, [number, noun, ..] if number.parse::<u32>().is_ok() && is_a_noun(noun));
    let op = first.to_lowercase();
    let is_an_op = OpId::named(op.trim_end_matches(';')).is_some()
        || nearest(&op, OP_NAMES.iter().copied()).is_some() && rest.len() < 2;
    let is_a_sentence = cell.trim_end().ends_with(['.', '。', '!']);
    let is_one_code_word =
        rest.is_empty() && first.is_ascii() && UsualKeyword::named(&op).is_none();
    is_a_sentence
        || counts_something && !cell.contains(';') && (is_capitalised || op != "apply")
        || !is_an_op && !is_one_code_word && (is_capitalised || rest.len() > 1)
}

/// Game engines' sheets have `\n` or `<br>` where a line ends.
pub fn line_breaks(text: &str) -> Option<String> {
    static BREAK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r" ?(?:\\r)?\\n ?| ?(?i:<br ?/?>) ?| NL ").expect("the pattern is valid")
    });
    BREAK
        .is_match(text)
        .then(|| BREAK.replace_all(text, "\n").into())
}

/// Other engines' words for what a card is aimed at.
pub fn target_shorthand(text: &str) -> Option<Vec<(&'static str, String)>> {
    let word: String = text
        .to_lowercase()
        .chars()
        .filter(|c| c.is_alphabetic())
        .collect();
    let aim = match word.as_str() {
        "allenemy" | "allenemies" | "enemies" | "aoe" | "everyone" | "enemyall" => "all",
        "singleenemy" | "single" | "oneenemy" | "selfandenemy" | "anyenemy" | "opponent"
        | "target" => "enemy",
        "player" | "myself" | "caster" => "self",
        "random" | "randomenemy" | "notarget" => "none",
        _ => return None,
    };
    Some(vec![("target", aim.into())])
}

/// The rows of `table` that are new or changed since `before`, each with its place and its earlier
/// version.
fn changed<'a>(
    before: &'a Document,
    document: &'a Document,
    table: TableId,
) -> impl Iterator<Item = (usize, &'a Row, Option<&'a Row>)> {
    let rows = diff::with_earlier(before[table].rows(), document[table].rows()).enumerate();
    rows.filter(|(_, (row, old))| !old.is_some_and(|old| old.is(row)))
        .map(|(at, (row, old))| (at, row, old))
}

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

const HP: &[&str] = &["hp", "health", "life", "hit points"];
const ATTACK: &[&str] = &["attack", "atk", "damage", "dmg", "attack damage"];

/// `12-16` or `12`, as its least and its most.
fn range(text: &str) -> Option<[u32; 2]> {
    let (least, most) = text
        .split_once(['-', '–', '~'])
        .or(text.split_once(" to "))
        .unwrap_or((text, text));
    Some([least.trim().parse().ok()?, most.trim().parse().ok()?])
}

/// Gives enemies their HP from one column, and moves from their attack and block.
pub fn read_enemies(before: &Document, document: &mut Document, source: &EditSource) {
    let table = document.id_of("enemies");
    let schema = document[table].schema;
    let read = |(at, row, _): (usize, &Row, _)| {
        let columns = NumberColumns::of(row.record(), false);
        Edit::update(document, table, at, |value| {
            let has_its_own = ["hp_min", "hp_max"]
                .iter()
                .any(|field| source.gives(table, field));
            if let Some(ends) = columns.cell(HP).and_then(range).filter(|_| !has_its_own) {
                for (field, end) in ["hp_min", "hp_max"].into_iter().zip(ends) {
                    *value.slot(field) = i64::from(end).into();
                }
            }
            for (blank, given) in [("hp_min", "hp_max"), ("hp_max", "hp_min")] {
                if schema.record(value).written(blank).is_none()
                    && !source.gives(table, blank)
                    && let Some(end) = schema.record(value).written(given).cloned()
                {
                    *value.slot(blank) = end;
                }
            }
            let mut note = AsRead::of(row.record());
            let line = moves(&columns);
            if let Some(field) = Column::named("moves")
                .field(schema)
                .filter(|_| !line.is_empty() && !note.is_typed(row.record(), "moves"))
            {
                note.write(
                    schema,
                    value,
                    "moves",
                    cell::parse(field, &line, &Value::Null),
                );
                note.store(value);
            }
        })
    };
    changed(before, document, table)
        .map(read)
        .collect::<Edit>()
        .apply(document);
}

/// An attack is `6`, `5-8` or `6x2`.
fn moves(columns: &NumberColumns) -> String {
    let attack = columns.cell(ATTACK).and_then(|text| {
        let (size, hits) = match text.split_once(['x', 'X', '×']) {
            Some((size, hits)) => (size, hits.trim().parse().ok()?),
            None => (text, columns.number(HITS).unwrap_or(1)),
        };
        let amount = match range(size)? {
            [0, 0] => return None,
            [least, most] if least == most => least.to_string(),
            [least, most] => format!("roll({least}, {most})"),
        };
        Some(format!("Attack (attack): damage {amount} x{hits}"))
    });
    let defence = columns
        .number(BLOCK)
        .map(|block| format!("Defend (defend): block {block}"));
    attack
        .into_iter()
        .chain(defence)
        .collect::<Vec<_>>()
        .join(" | ")
}
