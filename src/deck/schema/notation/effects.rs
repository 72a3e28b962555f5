//! `damage 6 x2; apply weak 1 @all; move_cards [hand choose 2] >exhaust if self.hp < 50%`

use super::GRAMMAR;
use super::complete::names_in;
use crate::deck::schema::{EFFECT, SELECTOR};
use crate::engine::{EffectField, Keyword, OpId, Pick};
use crate::language::grammar::{Given, condition_of, take_condition};
use crate::table::scan::{Piece, spell};
use crate::table::spelling::{defaults, faithful_object, parse_pair, print_pair, set, text_of};
use crate::table::words::{quoted, with_article};
use crate::table::{Notation, NotationError, Value};

pub(super) fn parse_effects(line: Piece) -> Result<Value, NotationError> {
    line.split(|c| matches!(c, ';' | '\n'))
        .map(parse_effect)
        .collect()
}

/// The field that the first bare word after this op fills.
pub(super) fn subject_of(op: &str) -> Option<&'static str> {
    let mut names = OpId::named(op)?
        .def()
        .fields
        .iter()
        .map(|field| field.name());
    names.find(|name| EFFECT.field(name).and_then(names_in).is_some())
}

/// The amount that goes without saying.
fn tacit_amount(op: &str) -> Option<i64> {
    OpId::named(op)?.def().tacit_amount.map(i64::from)
}

fn parse_effect(line: Piece) -> Result<Value, NotationError> {
    let mut effect = defaults(&EFFECT);
    let mut words = take_condition(line, &mut effect)?.words();
    let first = words.next().filter(|first| first.number().is_none());
    let first =
        first.ok_or_else(|| line.error("an effect starts with what it does, as in `damage 6`"))?;
    set(&EFFECT, &mut effect, "op", first.name()?);
    let op = text_of(&effect, "op").unwrap_or_default().to_owned();
    let subject = subject_of(&op);
    let mut given = Given::default();
    given.note("op", first)?;
    for word in words {
        let (field, value) = parse_word(word, subject.filter(|subject| given.lacks(subject)))?;
        given.note(&field, word).map_err(|error| NotationError {
            cause: format!("{}; effects are separated by `;`", error.cause),
            ..error
        })?;
        set(&EFFECT, &mut effect, &field, value);
    }
    let is_needed = |subject: &&str| EFFECT.field(subject).is_some_and(|field| field.required);
    if let Some(subject) = subject
        .filter(|subject| given.lacks(subject))
        .filter(is_needed)
    {
        return Err(first.error(format!("`{op}` needs {}", with_article(subject))));
    }
    if given.lacks("cards") && OpId::named(&op).is_some_and(|op| op.def().has(EffectField::Cards)) {
        return Err(first.error(format!(
            "`{op}` needs its cards, as in `{op} [hand choose 1]`"
        )));
    }
    if given.lacks("amount") {
        *effect.slot("amount") = tacit_amount(&op)
            .ok_or_else(|| first.error(format!("{} needs a number", quoted(&op))))?
            .into();
    }
    Ok(effect)
}

/// `subject` is the field that is still waiting for a name.
fn parse_word(word: Piece, subject: Option<&str>) -> Result<(String, Value), NotationError> {
    let times = word
        .strip_prefix('x')
        .filter(|rest| rest.text.starts_with('('))
        .and_then(|word| GRAMMAR.parse_amount(word));
    let is_name =
        word.number().is_none() && !word.text.starts_with('(') && word.split_once('=').is_none();
    let (field, value) = if let Some(times) = word.repeat().map(Value::from).or(times) {
        ("times", times)
    } else if let Some(target) = word.strip_prefix('@') {
        ("target", target.name()?)
    } else if let Some(pile) = word.strip_prefix('>') {
        ("pile", pile.name()?)
    } else if word.text.starts_with('[') {
        (
            "cards",
            parse_selector(
                word.enclosed('[', ']')
                    .ok_or_else(|| word.error("this bracket is never closed"))?,
            )?,
        )
    } else if let Some(subject) = subject.filter(|_| is_name) {
        (subject, word.name()?)
    } else if let Some(pair) = parse_pair(&EFFECT, word) {
        return pair;
    } else {
        (
            "amount",
            GRAMMAR.parse_amount(word).ok_or_else(|| {
                word.error(format!(
                    "expected a whole number or a (formula), not {}",
                    quoted(word.text)
                ))
            })?,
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
    words.extend(
        effect
            .get("cards")
            .and_then(print_selector)
            .map(|cards| format!("[{cards}]")),
    );
    for (field, value) in effect.pairs() {
        let is_default = EFFECT
            .field(field)
            .is_some_and(|described| described.default == *value);
        words.push(match (field.as_str(), value) {
            ("op" | "when" | "cards", _) => continue,
            (field, Value::Text(_)) if Some(field) == subject => continue,
            ("amount", _) if is_default && tacit_amount(op) == Some(0) => continue,
            ("amount", _) if let Some(amount) = GRAMMAR.print_amount(value) => amount,
            _ if is_default => continue,
            ("times", Value::Number(times)) if times.is_i64() => format!("x{times}"),
            ("times", Value::Text(times)) => format!("x({times})"),
            ("target", Value::Text(target)) => format!("@{}", spell(target)),
            ("pile", Value::Text(pile)) => format!(">{}", spell(pile)),
            _ => print_pair(&EFFECT, field, value)?,
        });
    }
    Some(words.join(" ") + &condition_of(effect)?)
}

/// `hand choose 2 type=attack`
pub struct SelectorLine;

impl Notation for SelectorLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        parse_selector(Piece::whole(text))
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_object(self, &SELECTOR, value, print_selector)
    }

    fn example(&self) -> &'static str {
        "hand choose 1"
    }
}

fn parse_selector(line: Piece) -> Result<Value, NotationError> {
    let mut cards = defaults(&SELECTOR);
    let mut words = take_condition(line, &mut cards)?.words();
    set(
        &SELECTOR,
        &mut cards,
        "pile",
        words
            .next()
            .ok_or_else(|| line.error("expected a pile, as in `[hand]`"))?
            .name()?,
    );
    let mut given = Given::default();
    given.note("pile", line)?;
    for word in words {
        let (field, value) = match (parse_pair(&SELECTOR, word), GRAMMAR.parse_amount(word)) {
            (Some(pair), _) => pair?,
            (None, Some(count)) if Pick::named(word.text).is_none() => ("count".into(), count),
            _ => ("pick".into(), word.name()?),
        };
        given.note(&field, word)?;
        set(&SELECTOR, &mut cards, &field, value);
    }
    Ok(cards)
}

fn print_selector(cards: &Value) -> Option<String> {
    let pick = text_of(cards, "pick")?;
    let count = cards.get("count")?;
    let mut words = vec![spell(text_of(cards, "pile")?)];
    words.extend((pick != "all").then(|| spell(pick)));
    words.extend(
        (pick != "all" || *count != 1.into())
            .then(|| GRAMMAR.print_amount(count))
            .flatten(),
    );
    let rest = cards
        .pairs()
        .iter()
        .filter(|(key, _)| !matches!(key.as_str(), "pile" | "pick" | "count" | "when"));
    words.extend(rest.filter_map(|(key, value)| print_pair(&SELECTOR, key, value)));
    Some(words.join(" ") + &condition_of(cards)?)
}
