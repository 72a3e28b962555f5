//! `key=value`, which spells any field that has no place of its own in a line.

use super::{faithful_object, set};
use crate::game::deck::schema::PLUS;
use crate::game::deck::subjects::{CONDITIONS, VOCABULARY};
use crate::table::scan::{Piece, spell};
use crate::table::{Completions, Field, Kind, Notation, NotationError, Shape, Value, cell};

/// What a notation makes of part of a line, with a fault placed in the whole.
fn parse_within(notation: &dyn Notation, part: Piece) -> Result<Value, NotationError> {
    notation.parse(part.text).map_err(|error| NotationError { at: part.error("").at + error.at, ..error })
}

/// `key=value`, `key=(what its cell would hold)`, or the name of a flag. `None` if it is none of those.
pub(super) fn parse_pair(shape: &Shape, word: Piece) -> Option<Result<(String, Value), NotationError>> {
    let Some((key, value)) = word.split_once('=') else {
        let flag = shape.field(word.text).filter(|field| matches!(field.kind, Kind::Flag))?;
        return Some(Ok((flag.name.into(), true.into())));
    };
    let value = match (shape.field(key.text), value.enclosed('(', ')')) {
        (Some(field), Some(inner)) if inner.text.is_empty() => Ok(field.kind.blank()),
        (Some(field @ Field { notation: Some(notation), .. }), Some(inner)) if !field.takes_formulas() => {
            parse_within(*notation, inner)
        }
        (Some(field), Some(inner)) => Ok(cell::parse(field, inner.text, &Value::Null)),
        _ if value.text.starts_with(['"', '[', '{']) => value.json(),
        _ => value.json().or(value.name()),
    };
    Some(key.name().and_then(|key| Ok((key.as_text().unwrap_or_default().into(), value?))))
}

/// `None` for a field at its default.
pub(super) fn print_pair(shape: &Shape, key: &str, value: &Value) -> Option<String> {
    let field = shape.field(key);
    let text = match (field.map(|field| (field, &field.kind)), value) {
        (Some((field, _)), _) if field.default == *value => return None,
        (Some((_, Kind::Flag)), Value::Bool(true)) => return Some(key.into()),
        (Some((field, Kind::List(_) | Kind::Record(_) | Kind::Condition(_))), _)
        | (Some((field, Kind::Int(_))), Value::Text(_)) => {
            format!("({})", cell::print_value(field, value))
        }
        (_, Value::Text(word)) if crate::table::json::parse(word).is_err() => spell(word),
        _ => value.to_string(),
    };
    Some(format!("{}={text}", spell(key)))
}

/// A number, a formula in brackets, or a formula that is a single subject.
pub(super) fn parse_amount(word: Piece) -> Option<Value> {
    let subject = || VOCABULARY.find(word.text.split('(').next()?).map(|_| word);
    let function =
        || ["min(", "max(", "roll(", "if("].iter().any(|start| word.text.starts_with(start)).then_some(word);
    let formula = word.enclosed('(', ')').or_else(subject).or_else(function);
    word.number()
        .or(formula.and_then(Piece::number))
        .map(Value::from)
        .or(formula.map(|formula| formula.text.into()))
}

pub(super) fn print_amount(value: &Value) -> Option<String> {
    match value {
        Value::Number(number) if number.is_i64() => Some(number.to_string()),
        Value::Text(formula) => {
            let whole = Piece::whole(formula);
            let stands_alone = whole.words().count() == 1
                && !formula.contains('=')
                && parse_amount(whole).as_ref() == Some(value);
            Some(if stands_alone { formula.to_string() } else { format!("({formula})") })
        }
        _ => None,
    }
}

/// Takes `if …` off the end of `line`, and gives it to `item` as its `when`.
pub(super) fn take_condition<'a>(line: Piece<'a>, item: &mut Value) -> Result<Piece<'a>, NotationError> {
    let Some((head, condition)) = line.split_at_word("if") else { return Ok(line) };
    *item.slot("when") = parse_within(&CONDITIONS, condition)?;
    Ok(head)
}

/// ` if …`, or nothing.
pub(super) fn print_condition(item: &Value) -> Option<String> {
    item.get("when").map_or(Some(String::new()), |when| Some(format!(" if {}", CONDITIONS.print(when)?)))
}

/// `exhaust=false, innate`
pub struct PlusLine;

impl Notation for PlusLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        let mut plus = Value::Object(Vec::new());
        for word in Piece::whole(text).split(|c| matches!(c, ',' | ';' | '\n')) {
            let (key, value) = parse_pair(&PLUS, word).unwrap_or_else(|| {
                Err(word.error("expected a field and its value, as in `exhaust=false`"))
            })?;
            set(&PLUS, &mut plus, &key, value);
        }
        Ok(plus)
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_object(self, &PLUS, value, |plus| {
            Some(
                plus.pairs()
                    .iter()
                    .filter_map(|(key, value)| print_pair(&PLUS, key, value))
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        })
    }

    fn example(&self) -> &'static str {
        "exhaust=false, innate"
    }

    fn complete(&self, typed: &str) -> Completions {
        let here = Completions::at_end_of(typed);
        let starts_a_pair = typed[..here.start].trim_end().chars().next_back().is_none_or(|c| c == ',');
        Completions {
            words: PLUS
                .fields
                .iter()
                .filter(|_| starts_a_pair)
                .map(|field| (field.name.into(), String::new()))
                .collect(),
            ..here
        }
    }
}
