//! Bytes to [`Value`] and back, with errors that say where and why.

use std::cell::Cell;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;

use super::words::grouped;
use super::{Number, Value};

pub const DEPTH_LIMIT: usize = 64;
/// A value of two bytes takes many times that in memory, so a limit on a file's size is not enough.
/// No file that is laid out for reading has so many within its size.
pub const VALUE_LIMIT: usize = 8_000_000;
/// The deepest that a typed value lies in its file: a condition in an effect of a hook of an
/// upgrade.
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
    match decoder
        .decode_to_string_without_replacement(&bytes[mark..], &mut text, true)
        .0
    {
        encoding_rs::DecoderResult::InputEmpty => Ok(text),
        _ => Err(SyntaxError::after(
            &text,
            "these bytes are not Unicode; save the file as UTF-8",
        )),
    }
}

/// For text that a program hands over, which is UTF-8.
pub fn utf8(bytes: &[u8]) -> Result<&str, SyntaxError> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        SyntaxError::after(&before, "these bytes are not UTF-8")
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

pub fn parse(text: &str) -> Result<Value, SyntaxError> {
    parse_within(text, 0, VALUE_LIMIT)
}

/// Refuses a text that has more than so many `values`, counting those in lists and objects.
pub fn parse_at_most(text: &str, values: usize) -> Result<Value, SyntaxError> {
    parse_within(text, 0, values)
}

/// With room for the levels that a file puts round a cell, so that what is saved can be opened.
pub fn parse_cell(text: &str) -> Result<Value, SyntaxError> {
    parse_within(text, CELL_DEPTH, VALUE_LIMIT)
}

fn parse_within(text: &str, depth: usize, value_limit: usize) -> Result<Value, SyntaxError> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let literals = NumberLiterals {
        unsearched: Cell::new(text),
        passed: Cell::new(0),
    };
    let nested = Nested {
        depth,
        literals: &literals,
        values_read: &Cell::new(0),
        value_limit,
    };
    let value = nested
        .deserialize(&mut reader)
        .map_err(|error| explain(text, &error))?;
    match reader.end() {
        Ok(()) => Ok(value),
        Err(error) => {
            let (before, rest) = split_at_error(text, &error);
            Err(SyntaxError::after(
                before,
                foreign_text(rest).unwrap_or("more text after the end of the JSON"),
            ))
        }
    }
}

/// The engine's layout: two spaces, and a final newline.
pub fn pretty(value: &impl serde::Serialize) -> String {
    let mut text = serde_json::to_string_pretty(value).expect("every key is a string");
    text.push('\n');
    text
}

/// Names the mistakes that people make, by the text at which the parser stopped.
fn explain(text: &str, error: &serde_json::Error) -> SyntaxError {
    if text.trim().is_empty() {
        return SyntaxError::after("", "the file is empty");
    }
    let (before, rest) = split_at_error(text, error);
    let cause = match error.classify() {
        Category::Eof => {
            return SyntaxError::after(text.trim_end(), "the text is cut off before its end");
        }
        Category::Data | Category::Io => {
            // Only our own limits give such an error, and the parser has added its place to it.
            let message = error.to_string();
            let limit = message.split(" at line ").next().unwrap_or_default();
            return SyntaxError::after(before, limit);
        }
        Category::Syntax if let Some(cause) = foreign_text(rest) => cause,
        Category::Syntax => match (
            before.trim_end().strip_suffix(','),
            rest.chars().next().unwrap_or(' '),
        ) {
            (Some(before), ']' | '}') => {
                return SyntaxError::after(before, "a trailing comma, which JSON does not allow");
            }
            _ if before.ends_with('\\') => "a backslash inside quotes must be written twice",
            (_, '\'' | '“' | '”' | '„') => "text must stand in straight double quotes",
            (_, '\n' | '\r' | '\t') => {
                "a line break or tab inside quotes; close the quote, or write \\n or \\t"
            }
            (None, '"' | '{' | '[') => "a comma or a colon is missing before this",
            (_, letter) if letter.is_alphabetic() => {
                "expected text in double quotes, a number, true or false"
            }
            (_, other) => {
                &format!("JSON cannot have {other:?} here; check the quotes, commas and brackets")
            }
        },
    };
    SyntaxError::after(before, cause)
}

fn split_at_error<'a>(text: &'a str, error: &serde_json::Error) -> (&'a str, &'a str) {
    let line_start: usize = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum();
    // Column 0 means that the offending character was the line break itself.
    text.split_at(text.floor_char_boundary((line_start + error.column()).saturating_sub(1)))
}

/// What people and their tools put into a file, though it is not JSON at all.
fn foreign_text(rest: &str) -> Option<&'static str> {
    if ["<<<<<<<", "=======", ">>>>>>>", "|||||||"]
        .iter()
        .any(|marker| rest.starts_with(marker))
    {
        Some("a merge marker; the conflict here has not been resolved")
    } else if rest.starts_with(['/', '#']) {
        Some("a comment, which JSON does not allow; a row can have `notes` instead")
    } else {
        None
    }
}

/// Follows the parser from number to number, since it hands over an `f64` and not the digits.
#[derive(Default)]
struct NumberLiterals<'a> {
    unsearched: Cell<&'a str>,
    /// How many numbers the parser has read in `unsearched`. Most files have only integers, and
    /// need no search.
    passed: Cell<usize>,
}

impl<'a> NumberLiterals<'a> {
    fn pass(&self) {
        self.passed.set(self.passed.get() + 1);
    }

    /// The text of the number that the parser has just read.
    fn current(&self) -> Option<&'a str> {
        static STRING_OR_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#""(?:[^"\\]|\\.)*"|-?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"#)
                .expect("the pattern is valid")
        });
        let text = self.unsearched.get();
        let mut numbers = STRING_OR_NUMBER
            .find_iter(text)
            .filter(|found| !found.as_str().starts_with('"'));
        let found = numbers.nth(self.passed.take())?;
        self.unsearched.set(&text[found.end()..]);
        Some(found.as_str())
    }
}

#[derive(Clone, Copy)]
struct Nested<'a, 'text> {
    depth: usize,
    literals: &'a NumberLiterals<'text>,
    values_read: &'a Cell<usize>,
    value_limit: usize,
}

impl Nested<'_, '_> {
    fn deeper<E: serde::de::Error>(self) -> Result<Self, E> {
        if self.depth == DEPTH_LIMIT {
            return Err(E::custom(format!(
                "nested deeper than the limit of {DEPTH_LIMIT} levels"
            )));
        }
        Ok(Self {
            depth: self.depth + 1,
            ..self
        })
    }
}

impl<'de> DeserializeSeed<'de> for Nested<'_, '_> {
    type Value = Value;

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.values_read.set(self.values_read.get() + 1);
        if self.values_read.get() > self.value_limit {
            return Err(serde::de::Error::custom(format!(
                "more values than the limit of {}",
                grouped(self.value_limit as i64)
            )));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Nested<'_, '_> {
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
        self.literals.pass();
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        self.literals.pass();
        Ok(serde_json::Value::from(number).into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(match self.literals.current() {
            Some(literal) => Value::Number(Number::Literal(literal.into())),
            None => serde_json::Value::from(number).into(),
        })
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
        pairs.shrink_to_fit();
        Ok(Value::Object(pairs))
    }
}

impl<'de> serde::Deserialize<'de> for Value {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Nested {
            depth: 0,
            literals: &NumberLiterals::default(),
            values_read: &Cell::new(0),
            value_limit: VALUE_LIMIT,
        }
        .deserialize(deserializer)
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
            ("{\"a\": 1\n \"b\": 2}", 2, 2, "comma"),
            ("[\"art\\x.png\"]", 1, 7, "backslash"),
            ("{}\n>>>>>>> theirs", 2, 1, "merge marker"),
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
    fn reading_stops_at_the_limit_on_values() {
        let text = "[1,\n{\"a\": 2}]";
        assert!(parse_at_most(text, 4).is_ok());
        let error = parse_at_most(text, 3).unwrap_err();
        assert_eq!(
            (error.line, error.cause.as_str()),
            (2, "more values than the limit of 3")
        );
    }

    #[test]
    fn every_unicode_encoding_reads_alike() {
        let text = "{\"name\": \"Épée 火\"}";
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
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
    fn a_number_keeps_its_digits() {
        let text = r#"{"1.5":[7,"\"2.5\\",123456789012345678901234,-3,1.50,18446744073709551615,1E-3,-0]}"#;
        assert_eq!(parse(text).unwrap().to_string(), text);
    }

    #[test]
    fn a_repeated_key_survives() {
        let text = r#"{"cost":1,"cost":2.0}"#;
        assert_eq!(parse(text).unwrap().to_string(), text);
    }
}
