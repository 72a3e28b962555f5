//! The parts that one-line notations are made of: lists that read back the same, `key=value`, and
//! names with counts.

use super::scan::{Piece, spell};
use super::{
    Completions, Field, Kind, Names, Notation, NotationError, Record, Shape, Value, canonical, cell,
};

/// Joins the items' lines, but only if reading the result gives the same list back.
pub fn faithful_line(
    notation: &dyn Notation,
    shape: &Shape,
    list: &Value,
    separator: &str,
    print: impl Fn(&Value) -> Option<String>,
) -> Option<String> {
    let Value::List(written) = list else {
        return None;
    };
    let tidy = |items: &[Value]| -> Vec<Value> {
        items
            .iter()
            .map(|value| canonical::record(Record { shape, value }))
            .collect()
    };
    let items = written.iter().all(is_plain).then(|| tidy(written))?;
    let line = items
        .iter()
        .map(print)
        .collect::<Option<Vec<_>>>()?
        .join(separator);
    (tidy(notation.parse(&line).ok()?.items()) == items).then_some(line)
}

/// Prints a single object as a line, if reading that line gives the same object back.
pub fn faithful_object(
    notation: &dyn Notation,
    shape: &Shape,
    value: &Value,
    print: impl Fn(&Value) -> Option<String>,
) -> Option<String> {
    let tidy = |value: &Value| canonical::record(Record { shape, value });
    let line =
        print(&tidy(value)).filter(|_| matches!(value, Value::Object(_)) && is_plain(value))?;
    (tidy(&notation.parse(&line).ok()?) == tidy(value)).then_some(line)
}

/// The canonical form keeps only the first of a repeated key, so the rest would be lost unnoticed.
fn is_plain(value: &Value) -> bool {
    let is_first = |(key, inner): &(_, Value)| {
        value
            .get(smol_str::SmolStr::as_str(key))
            .is_some_and(|first| std::ptr::eq(first, inner))
    };
    value.pairs().len() <= 64
        && value
            .pairs()
            .iter()
            .all(|pair| is_first(pair) && is_plain(&pair.1))
        && value.items().iter().all(is_plain)
}

/// An item with every exported field at its default.
pub fn defaults(shape: &Shape) -> Value {
    Value::object(
        shape
            .exported()
            .map(|field| (field.name, field.default.clone())),
    )
}

/// Sets a field from a word, spelling a keyword as the schema does.
pub fn set(shape: &Shape, item: &mut Value, name: &str, value: Value) {
    let kind = shape
        .field(name)
        .map(|field| &field.kind)
        .filter(|kind| matches!(kind, Kind::Keyword(..)));
    *item.slot(name) = kind.map_or(value.clone(), |kind| canonical::value(kind, &value));
}

pub fn text_of<'a>(item: &'a Value, name: &str) -> Option<&'a str> {
    item.get(name)?.as_text()
}

pub fn number_of(item: &Value, name: &str) -> Option<i64> {
    item.get(name)?.to_int()
}

/// What a notation makes of part of a line, with a fault placed in the whole.
pub fn parse_within(notation: &dyn Notation, part: Piece) -> Result<Value, NotationError> {
    notation.parse(part.text).map_err(|error| NotationError {
        at: part.error("").at + error.at,
        ..error
    })
}

/// `key=value`, `key=(what its cell would hold)`, or the name of a flag. `None` if it is none of
/// those.
pub fn parse_pair(shape: &Shape, word: Piece) -> Option<Result<(String, Value), NotationError>> {
    let Some((key, value)) = word.split_once('=') else {
        let flag = shape
            .field(word.text)
            .filter(|field| matches!(field.kind, Kind::Flag))?;
        return Some(Ok((flag.name.into(), true.into())));
    };
    let value = match (shape.field(key.text), value.enclosed('(', ')')) {
        (Some(field), Some(inner)) if inner.text.is_empty() => Ok(field.kind.blank()),
        (
            Some(
                field @ Field {
                    notation: Some(notation),
                    ..
                },
            ),
            Some(inner),
        ) if !field.takes_formulas() => parse_within(*notation, inner),
        (Some(field), Some(inner)) => Ok(cell::parse(field, inner.text, &Value::Null)),
        _ if value.text.starts_with(['"', '[', '{']) => value.json(),
        _ => value.json().or(value.name()),
    };
    Some(
        key.name()
            .and_then(|key| Ok((key.as_text().unwrap_or_default().into(), value?))),
    )
}

/// `None` for a field at its default.
pub fn print_pair(shape: &Shape, key: &str, value: &Value) -> Option<String> {
    let field = shape.field(key);
    let text = match (field.map(|field| (field, &field.kind)), value) {
        (Some((field, _)), _) if field.default == *value => return None,
        (Some((_, Kind::Flag)), Value::Bool(true)) => return Some(key.into()),
        (Some((field, Kind::List(_) | Kind::Record(_) | Kind::Condition(_))), _)
        | (Some((field, Kind::Int(_))), Value::Text(_)) => {
            format!("({})", cell::print_value(field, value))
        }
        (_, Value::Text(word)) if super::json::parse(word).is_err() => spell(word),
        _ => value.to_string(),
    };
    Some(format!("{}={text}", spell(key)))
}

pub fn entries(text: &str) -> impl Iterator<Item = Piece<'_>> {
    Piece::whole(text).split(|c| matches!(c, ';' | ',' | '\n'))
}

/// An entry's one name, and its number if it has one, in either order. A name that starts with a
/// capital can have several words, as `Wax Moth` does.
pub fn name_and_count<'a>(
    entry: Piece<'a>,
    example: &str,
) -> Result<(Piece<'a>, i64), NotationError> {
    let count = |word: &Piece| word.number().or(word.repeat());
    let (counts, names): (Vec<_>, Vec<_>) = entry.words().partition(|word| count(word).is_some());
    let name = match (names.as_slice(), counts.as_slice()) {
        ([name], [] | [_]) => Some(*name),
        ([first, .., last], [] | [_]) if first.text.starts_with(char::is_uppercase) => {
            let start = entry.span().start;
            Some(entry.slice(first.span().start - start, last.span().end - start))
                .filter(|name| name.words().count() == names.len())
        }
        _ => None,
    };
    name.map(|name| (name, counts.first().and_then(count).unwrap_or(1)))
        .ok_or_else(|| entry.error(format!("expected a name and a number, as in `{example}`")))
}

pub fn complete_name(typed: &str, table: &'static str) -> Completions {
    let here = Completions::at_end_of(typed);
    let starts_an_entry = typed[..here.start]
        .trim_end()
        .chars()
        .next_back()
        .is_none_or(|c| matches!(c, ',' | ';'));
    if starts_an_entry {
        here.among(Names::Rows(table))
    } else {
        here
    }
}

/// Where the last part of `typed` starts, counting from `from`.
pub fn last_part(typed: &str, from: usize, is_separator: fn(char) -> bool) -> usize {
    let rest = Piece::whole(typed);
    let offset = rest.span().start;
    rest.outermost()
        .filter(|(_, c)| is_separator(*c))
        .map(|(at, _)| offset + at + 1)
        .fold(from, usize::max)
}
