//! One command of a script, a replay or a scenario.

use serde_json::Value as Json;

use super::naming;
use crate::engine::{Keyword, Refusal, Seed};
use crate::table::diff::Renaming;
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::table::{Value, cell, json};

/// The commands that every rule set has.
const SHARED: [&str; 5] = ["new_run", "auto", "legal", "save", "load"];

/// The largest save has fewer values, and a save is copied as it is loaded.
const VALUE_LIMIT: usize = 1_000_000;

/// One line of input, with its fields read as tolerantly as a table's.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Command {
    fields: Value,
}

impl Command {
    /// Fields that are `null` are left out.
    pub fn of(json: Json) -> Self {
        Self {
            fields: Value::object(
                Value::from(json)
                    .pairs()
                    .iter()
                    .filter(|(_, value)| *value != Value::Null)
                    .cloned(),
            ),
        }
    }

    pub(super) fn parse(line: &str) -> Result<Self, Refusal> {
        let unread = |error: json::SyntaxError| {
            Refusal(format!(
                "not a JSON command: column {}: {}",
                error.column, error.cause
            ))
        };
        let line = line.trim_start_matches('\u{feff}');
        if line.trim().is_empty() {
            return Err(Refusal("not a JSON command: the line is empty".into()));
        }
        let command = Self {
            fields: json::parse_at_most(line, VALUE_LIMIT).map_err(unread)?,
        };
        if command.name().is_empty() {
            Err(Refusal("a command is an object with a `cmd`".into()))
        } else {
            Ok(command)
        }
    }

    pub fn name(&self) -> &str {
        self.word("cmd")
    }

    pub fn arguments(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.fields
            .pairs()
            .iter()
            .filter(|(key, _)| key != "cmd")
            .map(|(key, value)| (key.as_str(), value))
    }

    pub fn number(&self, field: &str) -> Result<Option<i64>, Refusal> {
        let Some(value) = self.fields.get(field).filter(|value| !value.is_absent()) else {
            return Ok(None);
        };
        value.to_int().map(Some).ok_or_else(|| {
            Refusal(format!(
                "`{field}` must be a whole number, not {}",
                value.describe()
            ))
        })
    }

    /// A number that counts from 0; -1 or nothing gives `None`.
    pub fn optional_index(&self, field: &str) -> Result<Option<u32>, Refusal> {
        let index = self.number(field)?.filter(|number| *number != -1);
        index
            .map(|index| {
                u32::try_from(index).map_err(|_| Refusal(format!("there is no {field} {index}")))
            })
            .transpose()
    }

    pub fn index(&self, field: &str) -> Result<u32, Refusal> {
        self.optional_index(field)?
            .ok_or_else(|| Refusal(format!("{} needs `{field}`", quoted(self.name()))))
    }

    pub fn amount(&self, field: &str) -> Result<i32, Refusal> {
        let number = self
            .number(field)?
            .ok_or_else(|| Refusal(format!("{} needs `{field}`", quoted(self.name()))))?;
        Ok(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    pub fn flag(&self, field: &str) -> bool {
        self.fields
            .get(field)
            .and_then(|value| value.to_flag())
            .unwrap_or_default()
    }

    pub fn keyword<K: Keyword>(&self, field: &str) -> Result<K, Refusal> {
        K::named(self.word(field))
            .ok_or_else(|| Refusal(format!("`{field}` is one of {}", K::NAMES.join(", "))))
    }

    /// A list of numbers, or a text of them.
    pub fn numbers(&self, field: &str) -> Result<Vec<i32>, Refusal> {
        let text = self
            .fields
            .get(field)
            .map(cell::print_plain)
            .unwrap_or_default();
        let words = text
            .split([' ', ',', '[', ']'])
            .filter(|word| !word.is_empty());
        words
            .map(|word| {
                word.parse().map_err(|_| {
                    Refusal(format!(
                        "`{field}` holds whole numbers, not {}",
                        quoted(word)
                    ))
                })
            })
            .collect()
    }

    /// The refusal of a command that is none of a game's own.
    pub fn unknown(&self, own: &[&str]) -> Refusal {
        let meant = nearest(self.name(), own.iter().copied().chain(SHARED));
        Refusal(format!(
            "no command {}{}",
            quoted(self.name()),
            did_you_mean(meant)
        ))
    }

    pub fn word(&self, field: &str) -> &str {
        self.fields
            .get(field)
            .and_then(Value::as_text)
            .unwrap_or_default()
    }

    /// A command names a row under its table's noun, as in `"card": "bash+"`.
    pub fn names(&self, noun: &str, id: &str) -> bool {
        naming::ending(self.word(noun), id).is_some()
    }

    pub fn follow(&mut self, renaming: &Renaming) {
        let noun = renaming.schema.shape.noun;
        if let Some(name) =
            naming::renamed(self.word(noun), renaming).filter(|_| !renaming.from.is_empty())
        {
            *self.fields.slot(noun) = name.as_str().into();
        }
    }

    pub(super) fn json(&self, field: &str) -> Json {
        serde_json::json!(self.fields.get(field))
    }

    pub(super) fn seed(&self) -> Result<Seed, Refusal> {
        let exact = match self.fields.get("seed") {
            Some(Value::Number(number)) => number.as_u64(),
            _ => None,
        };
        let seed = exact.or(u64::try_from(self.number("seed")?.unwrap_or_default()).ok());
        seed.map(Seed::given_or_fresh)
            .ok_or_else(|| Refusal("a seed cannot be negative".into()))
    }
}

impl From<Value> for Command {
    fn from(fields: Value) -> Self {
        Self { fields }
    }
}

impl std::fmt::Display for Command {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.fields.fmt(f)
    }
}
