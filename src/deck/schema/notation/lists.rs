//! Names with counts: `strength 2; thorns 3`, and `strike x5, bash+`.

use super::GRAMMAR;
use crate::deck::offers::WEIGHTED;
use crate::deck::schema::run::POOL_ENTRIES;
use crate::deck::schema::{COST, DECK_ENTRY, LINE_UP_ROLL, STARTING_STATUS};
use crate::language::grammar::items;
use crate::table::scan::{Piece, spell};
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

/// `gold 50, hp (run.floor + 1)`
pub struct CostsLine;

impl Notation for CostsLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        let parse = |entry: Piece| {
            let words: Vec<_> = entry.words().collect();
            let (resource, amount) = match words[..] {
                [amount, resource] if amount.number().is_some() => {
                    (resource, GRAMMAR.parse_amount(amount))
                }
                [resource, amount] => (resource, GRAMMAR.parse_amount(amount)),
                _ => (entry, None),
            };
            let mut cost = defaults(&COST);
            *cost.slot("amount") = amount
                .ok_or_else(|| entry.error("expected a resource and how much, as in `gold 50`"))?;
            set(&COST, &mut cost, "resource", resource.name()?);
            Ok(cost)
        };
        entries(text).map(parse).collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &COST, value, ", ", |cost| {
            Some(format!(
                "{} {}",
                spell(text_of(cost, "resource")?),
                GRAMMAR.print_amount(cost.get("amount")?)?
            ))
        })
    }

    fn example(&self) -> &'static str {
        "gold 50, hp 3"
    }

    fn complete(&self, typed: &str) -> Completions {
        complete_name(typed, "resources")
    }
}

/// `strike 3, bash`, for the one of a pool's lists that has this place.
pub struct WeightedLine(pub usize);

impl Notation for WeightedLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        let parse = |entry| {
            let (row, weight) = name_and_count(entry, "anchor 3")?;
            Ok(Value::object([
                (WEIGHTED[self.0].1, row.name()?),
                ("weight", weight.into()),
            ]))
        };
        entries(text).map(parse).collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &POOL_ENTRIES[self.0], value, ", ", |entry| {
            let mut line = spell(text_of(entry, WEIGHTED[self.0].1)?);
            line.extend(
                Some(number_of(entry, "weight")?)
                    .filter(|weight| *weight != 1)
                    .map(|weight| format!(" {weight}")),
            );
            Some(line)
        })
    }

    fn example(&self) -> &'static str {
        "likely 3, unlikely"
    }

    fn complete(&self, typed: &str) -> Completions {
        complete_name(typed, WEIGHTED[self.0].0)
    }
}

/// `2 of rat / bat | 1 different of ogre / imp, imp`
pub struct RollsLine;

impl Notation for RollsLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        let parse = |line: Piece| {
            let unexpected = || line.error(format!("expected something like `{}`", self.example()));
            let (head, among) = line.split_at_word("of").ok_or_else(unexpected)?;
            let before_different = head
                .split_at_word("different")
                .filter(|(_, after)| after.text.is_empty());
            let count = before_different
                .map_or(head, |(count, _)| count)
                .number()
                .ok_or_else(unexpected)?;
            let entry = |entry: Piece| {
                let enemies = entry
                    .split(|c| c == ',')
                    .map(Piece::name)
                    .collect::<Result<_, _>>()?;
                Ok(Value::object([("enemies", enemies)]))
            };
            let among = among
                .split(|c| c == '/')
                .map(entry)
                .collect::<Result<_, _>>()?;
            Ok(Value::object([
                ("count", count.into()),
                ("different", before_different.is_some().into()),
                ("among", among),
            ]))
        };
        items(text).map(parse).collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        let entry = |entry: &Value| {
            let enemies = entry
                .get("enemies")?
                .items()
                .iter()
                .map(|id| id.as_text().map(spell));
            Some(enemies.collect::<Option<Vec<_>>>()?.join(", "))
        };
        faithful_line(self, &LINE_UP_ROLL, value, " | ", |roll| {
            let different = if roll.get("different")?.to_flag()? {
                " different"
            } else {
                ""
            };
            let among: Vec<_> = roll
                .get("among")?
                .items()
                .iter()
                .map(entry)
                .collect::<Option<_>>()?;
            Some(format!(
                "{}{different} of {}",
                number_of(roll, "count")?,
                among.join(" / ")
            ))
        })
    }

    fn example(&self) -> &'static str {
        "2 of rat / bat"
    }
}
