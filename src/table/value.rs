//! A JSON value exactly as the user wrote it.

use serde::ser::{Serialize, Serializer};
use smol_str::{SmolStr, ToSmolStr};

use super::Number;
use super::words::quoted;

/// Unlike `serde_json::Value`, an object is a list of pairs, so a repeated key survives to be
/// reported.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    Text(SmolStr),
    List(Vec<Value>),
    Object(Vec<(SmolStr, Value)>),
}

impl Value {
    pub fn object<K: Into<SmolStr>>(pairs: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Object(
            pairs
                .into_iter()
                .map(|(key, value)| (key.into(), value))
                .collect(),
        )
    }

    /// `null` and `""` both stand for a value that was left out.
    pub fn is_absent(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Text(text) => text.is_empty(),
            _ => false,
        }
    }

    /// How many values it is made of, with itself.
    pub fn value_count(&self) -> usize {
        let in_pairs = self.pairs().iter().map(|(_, value)| value);
        let inner = self.items().iter().chain(in_pairs);
        1 + inner.map(Self::value_count).sum::<usize>()
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list; none for anything else.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// The pairs of an object; none for anything else.
    pub fn pairs(&self) -> &[(SmolStr, Value)] {
        match self {
            Self::Object(pairs) => pairs,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.pairs()
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
    }

    /// The slot for `key`, made if need be. Repeats of the key go, since the caller is about to
    /// settle it.
    pub fn slot(&mut self, key: &str) -> &mut Value {
        if !matches!(self, Self::Object(_)) {
            *self = Self::Object(Vec::new());
        }
        let Self::Object(pairs) = self else {
            unreachable!("it was just made an object")
        };
        let mut seen = false;
        pairs.retain(|(name, _)| name != key || !std::mem::replace(&mut seen, true));
        let at = pairs
            .iter()
            .position(|(name, _)| name == key)
            .unwrap_or_else(|| {
                pairs.push((key.into(), Self::Null));
                pairs.len() - 1
            });
        &mut pairs[at].1
    }

    pub fn remove(&mut self, key: &str) {
        if let Self::Object(pairs) = self {
            pairs.retain(|(name, _)| name != key);
        }
    }

    /// Reads `6`, `6.0` and `"6"` alike. A whole number too large for `i64` saturates.
    pub fn to_int(&self) -> Option<i64> {
        let whole =
            |float: f64| (float.is_finite() && float.fract() == 0.0).then_some(float as i64);
        match self {
            Self::Number(number) => number.as_i64().or_else(|| whole(number.as_f64()?)),
            Self::Text(text) => text
                .trim()
                .parse()
                .ok()
                .or_else(|| whole(text.trim().parse().ok()?)),
            _ => None,
        }
    }

    pub fn to_flag(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Text(text) => text.trim().to_ascii_lowercase().parse().ok(),
            _ => None,
        }
    }

    /// The id in a reference, which may be text, a number, or jengine's `{ "table", "id" }`.
    pub fn to_id(&self) -> Option<SmolStr> {
        match self {
            Self::Text(id) => Some(id.clone()),
            Self::Number(id) => Some(id.to_smolstr()),
            Self::Object(_) => self.get("id").filter(|id| id.pairs().is_empty())?.to_id(),
            _ => None,
        }
    }

    /// This reference pointed at `id`, in the form that it has now.
    pub fn pointed_at(&self, id: &str) -> Value {
        if id.is_empty() || self.get("id").is_none() {
            return id.into();
        }
        let mut reference = self.clone();
        *reference.slot("id") = id.into();
        reference
    }

    /// A few words for a message: the value itself when it is short.
    pub fn describe(&self) -> String {
        match self {
            Self::Null => "nothing".into(),
            Self::Text(text) => quoted(text),
            Self::List(_) => "a list".into(),
            Self::Object(_) => "an object".into(),
            Self::Bool(_) | Self::Number(_) => self.to_string(),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Object(pairs) => {
                serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

/// Compact JSON.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}

impl From<serde_json::Value> for Value {
    fn from(value: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match value {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(flag),
            Json::Number(number) => Self::Number(number.into()),
            Json::String(text) => Self::Text(text.into()),
            Json::Array(items) => items.into_iter().map(Self::from).collect(),
            Json::Object(map) => {
                Self::object(map.into_iter().map(|(key, value)| (key, value.into())))
            }
        }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(Number::Integer(number))
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        i64::from(number).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn numbers_are_read_however_they_are_written() {
        for written in [
            json!(6),
            json!(6.0),
            json!("6"),
            json!(" 6.0 "),
            json!("+6"),
        ] {
            assert_eq!(Value::from(written).to_int(), Some(6));
        }
        for written in [
            json!(6.5),
            json!("six"),
            json!("NaN"),
            json!("inf"),
            json!(true),
            json!([6]),
        ] {
            assert_eq!(Value::from(written).to_int(), None);
        }
        assert_eq!(Value::from(json!(1e300)).to_int(), Some(i64::MAX));
    }

    #[test]
    fn a_reference_keeps_its_form() {
        let reference = Value::from(json!({ "table": "data/enemies.data", "id": "rat" }));
        assert_eq!(
            reference.pointed_at("bat"),
            json!({ "table": "data/enemies.data", "id": "bat" }).into()
        );
        assert_eq!(Value::from("rat").pointed_at("bat"), "bat".into());
    }

    #[test]
    fn setting_a_repeated_key_leaves_one() {
        let mut row = Value::object([("cost", 1.into()), ("name", "A".into()), ("cost", 2.into())]);
        *row.slot("cost") = 3.into();
        assert_eq!(row.to_string(), r#"{"cost":3,"name":"A"}"#);
    }
}
