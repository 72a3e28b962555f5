//! The one spelling of a value, so that rows which mean the same are exported as the same bytes.

use super::record::option_among;
use super::{Field, Kind, Presence, Record, Value};

/// Every field in the schema's order, then the user's own in the alphabet's. What is wrong stays as
/// written.
pub fn record(record: Record) -> Value {
    if !matches!(record.value, Value::Object(_)) {
        return record.value.clone();
    }
    let known = record.shape.fields.iter().filter_map(|described| {
        let value = field(record, described);
        let kept = match described.presence {
            Presence::Always => true,
            Presence::IfSet => value != described.default,
            Presence::Tolerated | Presence::Bookkeeping => false,
        };
        kept.then(|| (described.name.into(), value))
    });
    let extra = record
        .value
        .pairs()
        .iter()
        .filter(|(key, _)| record.shape.field(key).is_none());
    Value::Object(known.chain(sorted_pairs(extra)).collect())
}

pub fn field(record: Record, field: &Field) -> Value {
    let written = record.get(field.name);
    let Kind::ItemOf(list) = field.kind else {
        return value(&field.kind, written);
    };
    let Some(index) = record.item(field.name) else {
        return if written.to_int() == Some(-1) {
            "".into()
        } else {
            written.clone()
        };
    };
    let item = &record.get(list).items()[index];
    // An id stays an id, since a game may know the item by nothing else.
    let spellings = [
        item.get("id").filter(|id| *id == written),
        item.get("name"),
        item.get("id"),
    ];
    let leads_there =
        |word: &&Value| !word.is_absent() && record.find_item(list, word) == Some(index);
    spellings
        .into_iter()
        .flatten()
        .find(leads_there)
        .cloned()
        .unwrap_or_else(|| index.to_string().as_str().into())
}

pub fn value(kind: &Kind, written: &Value) -> Value {
    let tidy = match kind {
        Kind::Int(_) => written.to_int().map(Value::from),
        Kind::Flag => written.to_flag().map(Value::from),
        Kind::Keyword(options, _) => written.as_text().map(|word| {
            option_among(options, word)
                .map_or(word.trim(), |at| options[at])
                .into()
        }),
        Kind::Condition(_) if written.is_absent() || *written == Value::Object(Vec::new()) => {
            Some(Value::Null)
        }
        Kind::Condition(notation) | Kind::Order(notation) => notation
            .print(written)
            .and_then(|line| notation.parse(&line).ok()),
        Kind::Record(_) if written.is_absent() => Some(Value::Null),
        Kind::Reference(_) => written.to_id().map(Value::Text),
        Kind::List(item) if let Value::List(items) = written => {
            Some(items.iter().map(|each| value(item, each)).collect())
        }
        Kind::Record(shape) => Some(record(Record {
            shape,
            value: written,
        })),
        _ => None,
    };
    tidy.unwrap_or_else(|| written.clone())
}

fn sorted_pairs<'a>(
    pairs: impl Iterator<Item = &'a (smol_str::SmolStr, Value)>,
) -> Vec<(smol_str::SmolStr, Value)> {
    let mut pairs: Vec<_> = pairs
        .map(|(key, value)| (key.clone(), sorted(value)))
        .collect();
    pairs.sort_by(|a, b| a.0.cmp(&b.0));
    pairs
}

fn sorted(value: &Value) -> Value {
    match value {
        Value::Object(pairs) => Value::Object(sorted_pairs(pairs.iter())),
        Value::List(items) => items.iter().map(sorted).collect(),
        plain => plain.clone(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::table::{Value, fixture};

    fn canonical(row: serde_json::Value) -> Value {
        super::record(fixture::with(json!({ "pets": [row] })).named("pets").rows()[2].record())
    }

    #[test]
    fn loose_spellings_become_one() {
        let loose = json!({ "zoo": { "b": 1, "a": 2 }, "age": "6", "species": " CAT ", "id": "a", "name": null,
            "tricks": [{ "name": "sit", "treats": 2.0 }], "best_trick": 0, "draft": false, "colour": "red" });
        let tidy = json!({ "id": "a", "name": "", "species": "cat", "age": 6, "tame": false,
            "tricks": [{ "name": "sit", "treats": 2 }], "best_trick": "sit", "photo": "",
            "colour": "red", "zoo": { "a": 2, "b": 1 } });
        assert_eq!(canonical(loose), tidy.clone().into());
        assert_eq!(canonical(tidy.clone()), tidy.into());
    }

    #[test]
    fn an_index_stays_when_a_name_would_point_elsewhere() {
        let row = canonical(
            json!({ "id": "a", "tricks": [{ "name": "sit" }, { "name": "sit" }], "best_trick": 1 }),
        );
        assert_eq!(row.get("best_trick"), Some(&"1".into()));
    }
}
