//! Enemies that a sheet gives as columns of numbers.

use super::changed;
use crate::deck::rules_text::as_read::AsRead;
use crate::deck::rules_text::columns::{BLOCK, HITS, NumberColumns};
use crate::table::rules_text::EditSource;
use crate::table::{Column, Document, Edit, Row, Value, cell};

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
