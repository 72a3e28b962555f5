//! What an upgrade changes, as `key=value`.

use crate::deck::schema::PLUS;
use crate::language::grammar::Given;
use crate::table::scan::Piece;
use crate::table::spelling::{faithful_object, parse_pair, print_pair, set};
use crate::table::{Completions, Notation, NotationError, Value};

/// `exhaust=false, innate`
pub struct PlusLine;

impl Notation for PlusLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        let mut plus = Value::Object(Vec::new());
        let mut given = Given::default();
        for word in Piece::whole(text).split(|c| matches!(c, ',' | ';' | '\n')) {
            let (key, value) = parse_pair(&PLUS, word).unwrap_or_else(|| {
                Err(word.error("expected a field and its value, as in `exhaust=false`"))
            })?;
            given.note(&key, word)?;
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
        let starts_a_pair = typed[..here.start]
            .trim_end()
            .chars()
            .next_back()
            .is_none_or(|c| c == ',');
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
