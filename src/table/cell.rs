//! A field as one piece of text, as it stands in the grid, the clipboard and a sheet.

use rustc_hash::FxHashMap;

use super::record::option_among;
use super::sheet::numbers::doubt_about;
use super::store::table_file::ROW_LIMIT;
use super::{Field, Kind, REPEAT_LIMIT, Record, Value, canonical, json};

/// One row's cells by the names of their columns, for going through many columns without a search
/// for each.
pub struct RowCells<'a> {
    record: Record<'a>,
    values: FxHashMap<&'a str, &'a Value>,
}

impl<'a> RowCells<'a> {
    pub fn of(record: Record<'a>) -> Self {
        // Of a repeated key the first counts, so it goes in last.
        let values = record
            .value
            .pairs()
            .iter()
            .rev()
            .map(|(key, value)| (key.as_str(), value))
            .collect();
        Self { record, values }
    }

    pub fn value(&self, column: &str) -> Option<&'a Value> {
        self.values.get(column).copied()
    }

    pub fn text(&self, column: &str) -> String {
        match self.record.shape.field(column) {
            Some(field) => print(self.record, field),
            None => self.value(column).map(print_plain).unwrap_or_default(),
        }
    }
}

/// What the cell shows. A wrong value shows as it was written.
pub fn print(record: Record, field: &Field) -> String {
    match field.kind {
        Kind::ItemOf(_) => print_plain(&canonical::field(record, field)),
        _ if field.required && record.written(field.name).is_none() => String::new(),
        _ => print_value(field, record.get(field.name)),
    }
}

pub fn print_value(field: &Field, value: &Value) -> String {
    let line = match (&field.kind, value) {
        (Kind::List(_), Value::List(items)) if items.is_empty() => Some(String::new()),
        (_, Value::List(_) | Value::Object(_))
            if let Some(notation) = field.notation.filter(|_| !field.takes_formulas()) =>
        {
            notation.print(value)
        }
        (Kind::List(item), Value::List(items)) if item.is_a_word() => print_ids(items),
        (Kind::Int(_), Value::Text(text)) if doubt_about(text).is_some() => None,
        (Kind::Int(_) | Kind::Flag | Kind::Keyword(..) | Kind::Reference(_), _) => {
            Some(print_plain(&canonical::value(&field.kind, value)))
        }
        _ => None,
    };
    line.unwrap_or_else(|| print_plain(value))
}

/// Text as it is, and anything else as JSON.
pub fn print_plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Text(text) => text.to_string(),
        other => other.to_string(),
    }
}

fn print_ids(items: &[Value]) -> Option<String> {
    let fits = |id: &str| {
        !id.is_empty()
            && id.trim() == id
            && !id.contains([',', ';', '\n', '[', '{'])
            && counted_id(id).is_none()
    };
    let ids: Option<Vec<_>> = items
        .iter()
        .map(|item| item.to_id().filter(|id| fits(id)))
        .collect();
    Some(ids?.join(", "))
}

/// The value for text that was typed over `old`. Blank means the default; what makes no sense is
/// kept as text, for the checks to point at.
pub fn parse(field: &Field, text: &str, old: &Value) -> Value {
    let word = text.trim();
    let understood = match &field.kind {
        Kind::Text | Kind::Prose => None,
        _ if word.is_empty() && field.required => Some("".into()),
        _ if word.is_empty() => Some(field.default.clone()),
        Kind::Int(_) if doubt_about(word).is_some() => None,
        Kind::Int(_) => Value::from(word)
            .to_int()
            .filter(|n| n.unsigned_abs() < 1 << 53)
            .map(Value::from),
        Kind::Flag => parse_flag(word).map(Value::from),
        Kind::Keyword(options, _) => {
            option_among(options, &word.replace([' ', '-'], "_")).map(|at| options[at].into())
        }
        Kind::Reference(_) => Some(old.pointed_at(word)),
        Kind::ItemOf(_) => None,
        Kind::Picture => Some(word.replace('\\', "/").as_str().into()),
        Kind::List(_) | Kind::Record(_) | Kind::Condition(_) | Kind::Order(_) => {
            parse_structure(field, word, old)
        }
    };
    understood.unwrap_or_else(|| text.into())
}

/// A spreadsheet writes `TRUE` in its user's language.
fn parse_flag(word: &str) -> Option<bool> {
    const YES: &str =
        "true yes y x 1 ✓ ✔ ☑ wahr ja vrai oui verdadero sí vero verdadeiro waar prawda истина";
    const NO: &str = "false no n - – 0 ☐ falsch nein faux non falso onwaar fałsz ложь";
    let word = word.to_lowercase();
    [(YES, true), (NO, false)]
        .into_iter()
        .find(|(words, _)| words.split(' ').any(|known| known == word))
        .map(|(_, flag)| flag)
}

fn parse_structure(field: &Field, text: &str, old: &Value) -> Option<Value> {
    let is_list = matches!(field.kind, Kind::List(_));
    let is_of_words =
        field.notation.is_none() && matches!(&field.kind, Kind::List(item) if item.is_a_word());
    // Python writes a list as `['Fire', 'Quick']`.
    if let Some(inside) = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .filter(|inside| is_of_words && !inside.contains(['"', '{', '[']))
    {
        let words = inside.split(',').map(|word| word.trim().trim_matches('\''));
        return Some(
            words
                .filter(|word| !word.is_empty())
                .map(Value::from)
                .collect(),
        );
    }
    if text.starts_with('{') || is_list && text.starts_with('[') {
        return json::parse_cell(text).ok().map(|value| match value {
            Value::Object(_) if is_list => Value::List(vec![value]),
            value => value,
        });
    }
    let parsed = match (&field.kind, field.notation) {
        (_, Some(notation)) => notation.parse(text).ok()?,
        (Kind::List(item), None) if item.is_a_word() => parse_words(item, text)?,
        _ => return None,
    };
    Some(keeping_forms(&field.kind, parsed, old))
}

/// `None` for more words than a table has rows, which a short text of many copies can ask for.
fn parse_words(item: &Kind, text: &str) -> Option<Value> {
    let mut words = Vec::new();
    let entries = text.split([',', ';', '\n']).map(str::trim);
    for entry in entries.filter(|entry| !entry.is_empty()) {
        let (id, copies) = counted_id(entry)
            .filter(|_| matches!(item, Kind::Reference(_)))
            .unwrap_or((entry, 1));
        words.extend(std::iter::repeat_n(Value::from(id), copies));
        if words.len() > ROW_LIMIT {
            return None;
        }
    }
    Some(Value::List(words))
}

/// `imp x2` and `2x imp`, as the id and its copies.
fn counted_id(entry: &str) -> Option<(&str, usize)> {
    let signs = ['x', 'X', '×'];
    let after = entry
        .rsplit_once(' ')
        .and_then(|(id, count)| Some((id, count.strip_prefix(signs)?)));
    let (id, count) = after.or_else(|| {
        entry
            .split_once(' ')
            .and_then(|(count, id)| Some((id, count.strip_suffix(signs)?)))
    })?;
    let copies = count
        .parse()
        .ok()
        .filter(|copies| (1..=REPEAT_LIMIT as usize).contains(copies))?;
    Some((id.trim(), copies))
}

/// Gives the references in `new` the form that those in `old` have.
fn keeping_forms(kind: &Kind, new: Value, old: &Value) -> Value {
    match (kind, new) {
        (Kind::Reference(_), Value::Text(id)) => old.pointed_at(&id),
        (Kind::List(item), Value::List(items)) => {
            let model = |at: usize| {
                old.items()
                    .get(at)
                    .or(old.items().last())
                    .unwrap_or(&Value::Null)
            };
            items
                .into_iter()
                .enumerate()
                .map(|(at, each)| keeping_forms(item, each, model(at)))
                .collect()
        }
        (Kind::Record(shape), Value::Object(pairs)) => {
            Value::object(pairs.into_iter().map(|(key, value)| {
                match (shape.field(&key), old.get(&key)) {
                    (Some(field), Some(old)) => (key, keeping_forms(&field.kind, value, old)),
                    _ => (key, value),
                }
            }))
        }
        (_, new) => new,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::table::fixture::{self, SCHEMA};

    fn typed(table: usize, name: &str, text: &str) -> Value {
        parse(
            SCHEMA.tables[table].shape.field(name).unwrap(),
            text,
            &Value::Null,
        )
    }

    #[test]
    fn typed_text_takes_the_fields_type_or_stays_text() {
        assert_eq!(typed(0, "age", " 7 "), 7.into());
        assert_eq!(typed(0, "age", ""), 1.into());
        assert_eq!(typed(0, "age", "old"), "old".into());
        assert_eq!(typed(0, "age", "2.000"), "2.000".into());
        assert_eq!(typed(0, "name", "007"), "007".into());
        assert_eq!(typed(0, "tame", "X"), true.into());
        assert_eq!(typed(0, "species", "Cat"), "cat".into());
        assert_eq!(
            typed(0, "tricks", r#"{"name":"sit"}"#),
            json!([{ "name": "sit" }]).into()
        );
        assert_eq!(
            typed(1, "pets", "rex,, tom ;rex"),
            json!(["rex", "tom", "rex"]).into()
        );
    }

    #[test]
    fn a_list_of_references_keeps_their_forms() {
        let document = fixture::document();
        let farm = document.named("homes").rows()[0].record();
        let pets = farm.shape.field("pets").unwrap();
        assert_eq!(print(farm, pets), "rex, tom");
        let swapped = parse(pets, "tom, rex", farm.get("pets"));
        assert_eq!(
            swapped,
            json!(["tom", { "table": "data/pets.data", "id": "rex" }]).into()
        );
    }

    #[test]
    fn a_list_of_too_many_copies_stays_text() {
        let text = "rex x1000;".repeat(101);
        assert_eq!(typed(1, "pets", &text), text.as_str().into());
    }
}
