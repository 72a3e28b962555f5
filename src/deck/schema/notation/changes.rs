//! What an upgrade, an act or a level changes, as `key=value`.

use crate::deck::schema::PLUS;
use crate::deck::schema::settings::{ACT_SETTINGS, LEVEL_SETTINGS};
use crate::language::grammar::Given;
use crate::table::scan::Piece;
use crate::table::spelling::{faithful_object, parse_pair, print_pair, set};
use crate::table::{Completions, Notation, NotationError, Shape, Value};
use std::sync::LazyLock;

pub static PLUS_LINE: ChangesLine = ChangesLine(&PLUS, "exhaust=false, innate");
pub static ACT_SETTINGS_LINE: ChangesLine = ChangesLine(&ACT_SETTINGS, "floors=15, elite_weight=8");
pub static LEVEL_SETTINGS_LINE: ChangesLine = ChangesLine(&LEVEL_SETTINGS, "rest_heal_percent=20");

/// It has the shape of the changes, and an example.
pub struct ChangesLine(&'static LazyLock<Shape>, &'static str);

impl Notation for ChangesLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        let mut changes = Value::Object(Vec::new());
        let mut given = Given::default();
        for word in Piece::whole(text).split(|c| matches!(c, ',' | ';' | '\n')) {
            let (key, value) = parse_pair(self.0, word).unwrap_or_else(|| {
                Err(word.error(format!(
                    "expected a field and its value, as in `{}`",
                    self.1
                )))
            })?;
            given.note(&key, word)?;
            set(self.0, &mut changes, &key, value);
        }
        Ok(changes)
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_object(self, self.0, value, |changes| {
            Some(
                changes
                    .pairs()
                    .iter()
                    .filter_map(|(key, value)| print_pair(self.0, key, value))
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        })
    }

    fn example(&self) -> &'static str {
        self.1
    }

    fn complete(&self, typed: &str) -> Completions {
        let here = Completions::at_end_of(typed);
        let starts_a_pair = typed[..here.start]
            .trim_end()
            .chars()
            .next_back()
            .is_none_or(|c| c == ',');
        Completions {
            words: self
                .0
                .fields
                .iter()
                .filter(|_| starts_a_pair)
                .map(|field| (field.name.into(), String::new()))
                .collect(),
            ..here
        }
    }
}
