//! `Bite (attack): damage 6 | Curl Up (defend, 3): block 5`

use super::GRAMMAR;
use super::effects::parse_effects;
use crate::deck::schema::MOVE;
use crate::language::grammar::{Given, condition_of, take_condition};
use crate::table::scan::{Piece, spell};
use crate::table::spelling::{defaults, faithful_line, parse_pair, print_pair, set, text_of};
use crate::table::{Completions, Notation, NotationError, Value};

pub struct MovesLine;

impl Notation for MovesLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        Piece::whole(text)
            .split(|c| matches!(c, '|' | '\n'))
            .map(parse_move)
            .collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &MOVE, value, " | ", print_move)
    }

    fn example(&self) -> &'static str {
        "Bite (attack): damage 6 | Curl (defend, 2): block 5"
    }

    fn complete(&self, typed: &str) -> Completions {
        GRAMMAR.complete_item(typed, &[])
    }
}

fn parse_move(line: Piece) -> Result<Value, NotationError> {
    let (heading, effects) = line.split_once(':').ok_or_else(|| {
        line.error("a move is its name, a colon and its effects, as in `Bite: damage 6`")
    })?;
    let mut parsed = defaults(&MOVE);
    let name = match heading.split_once('(') {
        Some((name, _)) => {
            // A name may have any word in it, so a condition can only come after the brackets.
            let rest = take_condition(
                heading.slice(name.text.len(), heading.text.len()),
                &mut parsed,
            )?;
            let details = rest
                .enclosed('(', ')')
                .ok_or_else(|| rest.error("expected `)` before the colon"))?;
            let mut given = Given::default();
            for detail in details.split(|c| c == ',') {
                let (field, value) = match (
                    parse_pair(&MOVE, detail),
                    GRAMMAR
                        .parse_amount(detail)
                        .filter(|_| detail.number().is_some() || detail.text.contains('(')),
                ) {
                    (Some(pair), _) => pair?,
                    (None, Some(weight)) => ("weight".into(), weight),
                    (None, None) if text_of(&parsed, "intent") != Some("") => {
                        return Err(detail.error(
                            "a move has one intent; a formula for its weight goes in brackets",
                        ));
                    }
                    (None, None) => ("intent".into(), detail.name()?),
                };
                given.note(&field, detail)?;
                set(&MOVE, &mut parsed, &field, value);
            }
            name
        }
        None => heading,
    };
    *parsed.slot("name") = name.name()?;
    *parsed.slot("effects") = parse_effects(effects)?;
    Ok(parsed)
}

fn print_move(each: &Value) -> Option<String> {
    let name = text_of(each, "name")?;
    let plain = name.trim() == name
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || " _-'!?.".contains(c));
    let intent = Some(text_of(each, "intent")?)
        .filter(|intent| !intent.is_empty())
        .map(spell);
    let rest = each
        .pairs()
        .iter()
        .filter_map(|(key, value)| match (key.as_str(), value) {
            ("name" | "intent" | "when" | "effects", _) => None,
            ("weight", Value::Number(weight)) => (*value != 1.into()).then(|| weight.to_string()),
            _ => print_pair(&MOVE, key, value),
        });
    let details = intent
        .into_iter()
        .chain(rest)
        .collect::<Vec<_>>()
        .join(", ");
    let condition = condition_of(each)?;
    let details = if details.is_empty() && condition.is_empty() {
        details
    } else {
        format!(" ({details})")
    };
    let line = format!(
        "{}{details}{condition}: {}",
        if plain { name.into() } else { spell(name) },
        GRAMMAR.print_effects(each.get("effects")?)?
    );
    Some(line.trim().into())
}
