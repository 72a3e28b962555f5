//! Bytes to [`Value`] and back, with errors that say where and why.

use serde::de::{DeserializeSeed, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;

use super::Value;

pub const DEPTH_LIMIT: usize = 64;
/// The deepest that a typed value lies in its file: a condition in an effect of a hook of an upgrade.
const CELL_DEPTH: usize = 12;

/// Why a file's text cannot be read. Lines and columns count characters from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl SyntaxError {
    fn after(before: &str, cause: impl Into<String>) -> Self {
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            line: before.matches('\n').count() + 1,
            column: last_line.chars().count() + 1,
            cause: cause.into(),
        }
    }
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, SyntaxError> {
    // JSON starts with an ASCII character, so a zero in the first two bytes gives UTF-16 away.
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, 1..=255, ..] => (encoding_rs::UTF_16BE, 0),
        [1..=255, 0, ..] => (encoding_rs::UTF_16LE, 0),
        _ => (encoding_rs::UTF_8, 0),
    });
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    match decoder.decode_to_string_without_replacement(&bytes[mark..], &mut text, true).0 {
        encoding_rs::DecoderResult::InputEmpty => Ok(text),
        _ => Err(SyntaxError::after(&text, "these bytes are not Unicode; save the file as UTF-8")),
    }
}

pub fn parse(text: &str) -> Result<Value, SyntaxError> {
    parse_within(text, 0)
}

/// With room for the levels that a file puts round a cell, so that what is saved can be opened.
pub fn parse_cell(text: &str) -> Result<Value, SyntaxError> {
    parse_within(text, CELL_DEPTH)
}

fn parse_within(text: &str, depth: usize) -> Result<Value, SyntaxError> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = Nested { depth }.deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
    value.map_err(|error| explain(text, &error))
}

/// The engine's layout: two spaces, and a final newline.
pub fn pretty(value: &impl serde::Serialize) -> String {
    let mut text = serde_json::to_string_pretty(value).expect("every key is a string");
    text.push('\n');
    text
}

/// Names the mistakes that people make, where the parser only names the token that it wanted.
fn explain(text: &str, error: &serde_json::Error) -> SyntaxError {
    if text.trim().is_empty() {
        return SyntaxError::after("", "the file is empty");
    }
    if error.classify() == Category::Eof {
        return SyntaxError::after(text.trim_end(), "the text is cut off before its end");
    }
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    // Column 0 means that the offending character was the line break itself.
    let at = text.floor_char_boundary((line_start + error.column()).saturating_sub(1));
    let (before, rest) = text.split_at(at);
    let raw = error.to_string();
    let raw = raw.split(" at line ").next().unwrap_or_default();
    let cause = if ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| rest.starts_with(marker))
    {
        "a merge marker; the conflict here has not been resolved"
    } else if rest.starts_with(['/', '#']) {
        "a comment, which JSON does not allow; a row can have `notes` instead"
    } else if raw == "trailing comma" {
        let comma = before.rfind(',').unwrap_or(at);
        return SyntaxError::after(&text[..comma], "a trailing comma, which JSON does not allow");
    } else if rest.starts_with(['\'', '“', '”', '„']) {
        "text must stand in straight double quotes"
    } else if raw.starts_with("control character") {
        "a line break or tab inside quotes; close the quote, or write \\n or \\t"
    } else if raw == "expected value" || raw == "expected ident" {
        "expected a value: text in double quotes, a number, true, false, null, a list or an object"
    } else if raw == "trailing characters" {
        "more text after the end of the JSON"
    } else {
        raw
    };
    SyntaxError::after(before, cause)
}

#[derive(Clone, Copy)]
struct Nested {
    depth: usize,
}

impl Nested {
    fn deeper<E: serde::de::Error>(self) -> Result<Self, E> {
        if self.depth == DEPTH_LIMIT {
            return Err(E::custom(format!("nested deeper than the limit of {DEPTH_LIMIT} levels")));
        }
        Ok(Self { depth: self.depth + 1 })
    }
}

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Value;

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Nested {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(serde_json::Number::from_f64(number).map_or(Value::Null, Value::Number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        let mut pairs = Vec::new();
        while let Some(key) = object.next_key()? {
            pairs.push((key, object.next_value_seed(inner)?));
        }
        Ok(Value::Object(pairs))
    }
}

impl<'de> serde::Deserialize<'de> for Value {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Nested { depth: 0 }.deserialize(deserializer).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_common_mistake_is_named_and_located() {
        for (text, line, column, cause) in [
            ("{\n  // cards\n}", 2, 3, "comment"),
            ("[1,\n 2,\n]", 2, 3, "trailing comma"),
            ("{\n\"a\": 1,\n<<<<<<< HEAD\n}", 3, 1, "merge marker"),
            ("{\n\"é\": [1, 2\n", 2, 11, "cut off"),
            ("{\"é\": 'a'}", 1, 7, "double quotes"),
            ("{\"a\": \"b\n}", 1, 9, "line break"),
            ("{} {}", 1, 4, "more text"),
            ("[Strike]", 1, 2, "text in double quotes"),
            (" \n", 1, 1, "empty"),
        ] {
            let error = parse(text).unwrap_err();
            assert_eq!((error.line, error.column), (line, column), "{text}");
            assert!(error.cause.contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn nesting_stops_at_the_limit() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(parse(&nested(DEPTH_LIMIT)).is_ok());
        assert!(parse(&nested(200_000)).unwrap_err().cause.contains("64"));
    }

    #[test]
    fn every_unicode_encoding_reads_alike() {
        let text = "{\"name\": \"Épée 火\"}";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let marked = format!("\u{feff}{text}");
        for bytes in [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn bytes_that_are_not_unicode_are_located() {
        let error = decode(b"{\n\"name\": \"\xc9p\xe9e\"}").unwrap_err();
        assert_eq!((error.line, error.column), (2, 10));
    }

    #[test]
    fn a_repeated_key_survives() {
        let text = r#"{"cost":1,"cost":2.0}"#;
        assert_eq!(parse(text).unwrap().to_string(), text);
    }
}
