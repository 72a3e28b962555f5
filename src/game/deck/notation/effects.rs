//! `damage 6 x2; apply weak 1 @all; add_card slimed 2 >draw`

use super::{defaults, faithful_line, set, text_of};
use crate::game::deck::schema::EFFECT;
use crate::table::scan::{Piece, spell};
use crate::table::words::quoted;
use crate::table::{Notation, NotationError, Value};

pub struct EffectsLine;

impl Notation for EffectsLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        parse_effects(Piece::whole(text))
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &EFFECT, value, "; ", print_effect)
    }

    fn example(&self) -> &'static str {
        "damage 6 x2; apply weak 1 @all"
    }
}

pub(super) fn parse_effects(line: Piece) -> Result<Value, NotationError> {
    line.split(|c| matches!(c, ';' | '\n')).map(parse_effect).collect()
}

/// The field that a bare word after this op fills.
fn subject_of(op: &str) -> Option<&'static str> {
    match op {
        "apply" => Some("status"),
        "add_card" => Some("card"),
        _ => None,
    }
}

fn parse_effect(line: Piece) -> Result<Value, NotationError> {
    let mut words = line.words();
    let first = words.next().unwrap_or(line);
    if first.number().is_some() {
        return Err(first.error("an effect starts with what it does, as in `damage 6`"));
    }
    let mut effect = defaults(&EFFECT);
    set(&EFFECT, &mut effect, "op", first.name()?);
    let op = text_of(&effect, "op").unwrap_or_default().to_owned();
    let subject = subject_of(&op);
    let mut given = vec!["op".into()];
    for word in words {
        let (field, value) = parse_word(word, subject)?;
        if given.contains(&field) {
            return Err(
                word.error(format!("{} is given twice; effects are separated by `;`", quoted(&field)))
            );
        }
        set(&EFFECT, &mut effect, &field, value);
        given.push(field);
    }
    let lacks = |field: &str| !given.iter().any(|name| name == field);
    match subject {
        Some(subject) if lacks(subject) => return Err(first.error(format!("`{op}` needs a {subject}"))),
        Some(_) if lacks("amount") => *effect.slot("amount") = 1.into(),
        None if lacks("amount") => return Err(first.error(format!("{} needs a number", quoted(&op)))),
        _ => {}
    }
    Ok(effect)
}

fn parse_word(word: Piece, subject: Option<&str>) -> Result<(String, Value), NotationError> {
    let (field, value) = if let Some(amount) = word.number() {
        ("amount", amount.into())
    } else if let Some(times) = word.repeat() {
        ("times", times.into())
    } else if let Some(target) = word.strip_prefix('@') {
        ("target", target.name()?)
    } else if let Some(pile) = word.strip_prefix('>') {
        ("pile", pile.name()?)
    } else if let Some((field, value)) = word.split_once('=') {
        let value = if value.text.starts_with(['"', '[', '{']) {
            value.json()
        } else {
            value.json().or(value.name())
        };
        return Ok((field.name()?.as_text().unwrap_or_default().into(), value?));
    } else {
        (
            subject
                .ok_or_else(|| word.error(format!("expected a whole number, not {}", quoted(word.text))))?,
            word.name()?,
        )
    };
    Ok((field.into(), value))
}

/// `effect` is in canonical form.
pub(super) fn print_effect(effect: &Value) -> Option<String> {
    let op = text_of(effect, "op")?;
    let subject = subject_of(op);
    let mut words = vec![spell(op)];
    words.extend(subject.and_then(|field| text_of(effect, field)).map(spell));
    for (field, value) in effect.pairs() {
        let is_default = EFFECT.field(field).is_some_and(|described| described.default == *value);
        words.push(match (field.as_str(), value) {
            ("op", _) => continue,
            (field, Value::Text(_)) if Some(field) == subject => continue,
            ("amount", Value::Number(amount)) if amount.is_i64() => amount.to_string(),
            _ if is_default => continue,
            ("times", Value::Number(times)) if times.is_i64() => format!("x{times}"),
            ("target", Value::Text(target)) => format!("@{}", spell(target)),
            ("pile", Value::Text(pile)) => format!(">{}", spell(pile)),
            (field, Value::Text(word)) if crate::table::json::parse(word).is_err() => {
                format!("{}={}", spell(field), spell(word))
            }
            (field, value) => format!("{}={value}", spell(field)),
        });
    }
    Some(words.join(" "))
}
