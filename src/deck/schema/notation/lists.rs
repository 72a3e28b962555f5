//! Names with counts: `strength 2; thorns 3`, and `strike x5, bash+`.

use crate::deck::schema::{DECK_ENTRY, STARTING_STATUS};
use crate::table::scan::spell;
use crate::table::spelling::{
    complete_name, defaults, entries, faithful_line, name_and_count, number_of, set, text_of,
};
use crate::table::{Completions, Notation, NotationError, Value};

pub struct StatusesLine;

impl Notation for StatusesLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        let parse = |entry| {
            let (status, amount) = name_and_count(entry, "strength 2")?;
            let mut item = defaults(&STARTING_STATUS);
            set(&STARTING_STATUS, &mut item, "status", status.name()?);
            *item.slot("amount") = amount.into();
            Ok(item)
        };
        entries(text).map(parse).collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        let print = |item: &Value| {
            Some(format!(
                "{} {}",
                spell(text_of(item, "status")?),
                number_of(item, "amount")?
            ))
        };
        faithful_line(self, &STARTING_STATUS, value, "; ", print)
    }

    fn example(&self) -> &'static str {
        "strength 2; thorns 3"
    }

    fn complete(&self, typed: &str) -> Completions {
        complete_name(typed, "statuses")
    }
}

pub struct DeckLine;

impl Notation for DeckLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        let parse = |entry| {
            let (card, count) = name_and_count(entry, "strike x5")?;
            let base = card.strip_suffix('+');
            let fields = [
                ("card", base.unwrap_or(card).name()?),
                ("count", count.into()),
                ("upgraded", base.is_some().into()),
            ];
            Ok(Value::object(fields))
        };
        entries(text).map(parse).collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &DECK_ENTRY, value, ", ", |item| {
            let plus = if item.get("upgraded")?.to_flag()? {
                "+"
            } else {
                ""
            };
            let count = Some(number_of(item, "count")?)
                .filter(|count| *count != 1)
                .map(|count| format!(" x{count}"));
            Some(format!(
                "{}{plus}{}",
                spell(text_of(item, "card")?),
                count.unwrap_or_default()
            ))
        })
    }

    fn example(&self) -> &'static str {
        "strike x5, defend x4, bash+"
    }

    fn complete(&self, typed: &str) -> Completions {
        complete_name(typed, "cards")
    }
}
