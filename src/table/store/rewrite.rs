//! New contents for a JSON file in the layout that it has, so that one changed cell is one changed
//! line.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::de::{Deserializer as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::table::{Value, json};

/// What is unchanged keeps its very text, and what is new is laid out like its neighbours. Without
/// an old file that can be read, the layout is the engine's.
pub fn keeping_layout(old_file: Option<&[u8]>, new: &Value) -> String {
    let Some(Ok(text)) = old_file.map(json::decode) else {
        return json::pretty(new);
    };
    let Ok(old) = json::parse(&text) else {
        return json::pretty(new);
    };
    let body = text.trim();
    let start = text.len() - text.trim_start().len();
    let second_line = body.lines().nth(1).unwrap_or("  ");
    let mut writer = Writer {
        output: text[..start].to_owned(),
        indent: &second_line[..second_line.len() - second_line.trim_start().len()],
    };
    writer.value(
        body,
        &old,
        new,
        Some(if text.contains("\r\n") { "\r\n" } else { "\n" }),
    );
    writer.output + &text[start + body.len()..]
}

struct Writer<'a> {
    output: String,
    /// One level of indentation.
    indent: &'a str,
}

impl Writer<'_> {
    /// Writes `new` after the model of `old`, whose text is `text`. Any model gives the right
    /// value, and a close one gives few changed lines. `margin` is the line break and indentation
    /// before it, if it has a line of its own.
    fn value(&mut self, text: &str, old: &Value, new: &Value, margin: Option<&str>) {
        if old == new {
            return self.output.push_str(text);
        }
        let old_entries = entries(old);
        let new_entries = entries(new);
        if old_entries.is_empty()
            || new_entries.is_empty()
            || std::mem::discriminant(old) != std::mem::discriminant(new)
        {
            return self.fresh(new, margin);
        }
        let Ok(container) = Container::parse(text) else {
            return self.fresh(new, margin);
        };
        let last = old_entries.len() - 1;
        let by_name: FxHashMap<_, _> = old_entries
            .iter()
            .enumerate()
            .filter_map(|(at, entry)| Some((entry.name?, at)))
            .collect();

        self.output.push_str(&text[..1]);
        for (at, entry) in new_entries.iter().enumerate() {
            let namesake = match old_entries.get(at) {
                Some(old_entry) if old_entry.name == entry.name => Some(at),
                _ => entry.name.and_then(|name| by_name.get(name).copied()),
            };
            let model = namesake.unwrap_or(at.min(last));
            let separator = container.separator(if at == 0 { 0 } else { model.max(1).min(last) });
            if at > 0 && last == 0 {
                self.output.push(',');
            }
            self.output.push_str(separator);
            match (new, entry.name, namesake) {
                (Value::Object(_), Some(key), None) => {
                    self.output.push_str(&format!("{}: ", Value::from(key)));
                    self.fresh(entry.value, margin_in(separator));
                }
                _ => {
                    self.output.push_str(container.key(model));
                    let model_text = &text[container.values[model].clone()];
                    self.value(
                        model_text,
                        old_entries[model].value,
                        entry.value,
                        margin_in(separator),
                    );
                }
            }
        }
        self.output.push_str(&text[container.values[last].end..]);
    }

    fn fresh(&mut self, new: &Value, margin: Option<&str>) {
        let Some(margin) = margin else {
            return self.output.push_str(&new.to_string());
        };
        for (at, line) in json::pretty(new).lines().enumerate() {
            let content = line.trim_start_matches(' ');
            if at > 0 {
                self.output.push_str(margin);
            }
            self.output
                .push_str(&self.indent.repeat((line.len() - content.len()) / 2));
            self.output.push_str(content);
        }
    }
}

/// The last line break in `separator` and the indentation after it.
fn margin_in(separator: &str) -> Option<&str> {
    let start = separator.rfind("\r\n").or_else(|| separator.rfind('\n'))?;
    Some(&separator[start..]).filter(|margin| margin.trim().is_empty())
}

struct Entry<'a> {
    /// Its key in an object, or its `id` in a list.
    name: Option<&'a str>,
    value: &'a Value,
}

fn entries(container: &Value) -> Vec<Entry<'_>> {
    let pairs = container.pairs().iter().map(|(key, value)| Entry {
        name: Some(key.as_str()),
        value,
    });
    let items = container.items().iter().map(|value| Entry {
        name: value.get("id").and_then(Value::as_text),
        value,
    });
    pairs.chain(items).collect()
}

/// The text of a list or an object, and where each of its values stands.
struct Container<'a> {
    text: &'a str,
    values: Vec<Range<usize>>,
}

impl<'a> Container<'a> {
    fn parse(text: &'a str) -> serde_json::Result<Self> {
        let values = serde_json::Deserializer::from_str(text).deserialize_any(RawValues)?;
        let span = |value: &RawValue| {
            let start = value.get().as_ptr().addr() - text.as_ptr().addr();
            start..start + value.get().len()
        };
        Ok(Self {
            text,
            values: values.into_iter().map(span).collect(),
        })
    }

    /// The comma and the spaces before an entry.
    fn separator(&self, at: usize) -> &'a str {
        self.before_value(at).0
    }

    /// Returns a key with its quotes and its colon. It is empty in a list.
    fn key(&self, at: usize) -> &'a str {
        self.before_value(at).1
    }

    fn before_value(&self, at: usize) -> (&'a str, &'a str) {
        let start = if at == 0 { 1 } else { self.values[at - 1].end };
        let gap = &self.text[start..self.values[at].start];
        gap.split_at(gap.find('"').unwrap_or(gap.len()))
    }
}

struct RawValues;

impl<'de> Visitor<'de> for RawValues {
    type Value = Vec<&'de RawValue>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut values = Vec::new();
        while let Some(value) = list.next_element()? {
            values.push(value);
        }
        Ok(values)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut values = Vec::new();
        while let Some((IgnoredAny, value)) = object.next_entry()? {
            values.push(value);
        }
        Ok(values)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn rewritten(old: &str, new: &str) -> String {
        keeping_layout(Some(old.as_bytes()), &json::parse(new).unwrap())
    }

    #[test]
    fn only_what_changed_is_written_anew() {
        let old = "[\r\n\t{ \"id\" : \"\\u00e9\", \"n\": 1, \"x\": 1e3 },\r\n\t{ \"id\": \"b\", \"n\": 1.50 }\r\n]";
        let new = old.replace("\"n\": 1,", "\"n\": 2,");
        assert_eq!(rewritten(old, &new), new);
    }

    #[test]
    fn what_is_new_looks_like_its_neighbours() {
        assert_eq!(
            rewritten(
                "[\n  { \"id\": \"a\" }\n]\n",
                r#"[{"id":"new"},{"id":"a"}]"#
            ),
            "[\n  { \"id\": \"new\" },\n  { \"id\": \"a\" }\n]\n"
        );
        assert_eq!(
            rewritten("{\r\n\t\"a\": 1\r\n}\r\n", r#"{"a":1,"b":[2]}"#),
            "{\r\n\t\"a\": 1,\r\n\t\"b\": [\r\n\t\t2\r\n\t]\r\n}\r\n"
        );
    }

    fn values() -> impl Strategy<Value = Value> {
        let text = prop::sample::select(&["id", "a", "\"],\n"][..]);
        let leaf = prop_oneof![
            (0..3_i64).prop_map(Value::from),
            text.clone().prop_map(Value::from)
        ];
        leaf.prop_recursive(4, 40, 4, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::List),
                prop::collection::vec((text.clone(), inner), 0..4).prop_map(Value::object),
            ]
        })
    }

    proptest! {
        #![proptest_config(crate::table::fixture::seeded(1000))]

        #[test]
        fn any_rewrite_says_the_new_value_and_the_engines_layout_stays(old in values(), new in values()) {
            let engines = json::pretty(&old);
            prop_assert_eq!(keeping_layout(Some(engines.as_bytes()), &new), json::pretty(&new));
            for text in [old.to_string(), engines.replace(",\n", "\r\n,")] {
                prop_assert_eq!(&json::parse(&keeping_layout(Some(text.as_bytes()), &new)).unwrap(), &new);
            }
        }
    }
}
