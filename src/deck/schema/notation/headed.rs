//! An item that is a title, details in brackets, a condition, and after a colon its effects:
//! `Curl Up (defend, 3) if self.hp < 50%: block 5`.

use super::GRAMMAR;
use super::effects::parse_effects;
use crate::language::grammar::{Given, condition_of, take_condition};
use crate::table::scan::{Piece, spell};
use crate::table::spelling::{defaults, parse_pair, print_pair, set, text_of};
use crate::table::words::with_article;
use crate::table::{NotationError, Shape, Value};

#[derive(Clone, Copy)]
pub(super) struct Headed<'a> {
    pub shape: &'a Shape,
    /// The field that stands first.
    pub title: &'static str,
    pub example: &'static str,
}

impl Headed<'_> {
    pub fn parse(self, line: Piece) -> Result<Value, NotationError> {
        let Self {
            shape,
            title,
            example,
        } = self;
        let (heading, effects) = line.split_once(':').ok_or_else(|| {
            line.error(format!(
                "{} is its {title}, a colon and its effects, as in `{example}`",
                with_article(shape.noun)
            ))
        })?;
        let mut item = defaults(shape);
        let mut words = heading;
        if let Some((before, _)) = heading.split_once('(') {
            words = before;
            // A title may have any word in it, so a condition can only come after the brackets.
            let rest = take_condition(
                heading.slice(before.text.len(), heading.text.len()),
                &mut item,
            )?;
            let details = rest
                .enclosed('(', ')')
                .ok_or_else(|| rest.error("expected `)` before the colon"))?;
            let mut given = Given::default();
            for detail in details.split(|c| c == ',') {
                let (field, value) = self.parse_detail(detail, &item)?;
                given.note(&field, detail)?;
                set(shape, &mut item, &field, value);
            }
        }
        *item.slot(title) = words.name()?;
        *item.slot("effects") = parse_effects(effects)?;
        Ok(item)
    }

    /// A bare number is its weight, and a bare word its intent.
    fn parse_detail(self, detail: Piece, item: &Value) -> Result<(String, Value), NotationError> {
        let is_a_number = self.shape.field("weight").is_some()
            && (detail.number().is_some() || detail.text.contains('('));
        let weight = GRAMMAR.parse_amount(detail).filter(|_| is_a_number);
        match (
            parse_pair(self.shape, detail),
            weight,
            text_of(item, "intent"),
        ) {
            (Some(pair), ..) => pair,
            (None, Some(weight), _) => Ok(("weight".into(), weight)),
            (None, None, Some("")) => Ok(("intent".into(), detail.name()?)),
            (None, None, Some(_)) => {
                Err(detail
                    .error("a move has one intent; a formula for its weight goes in brackets"))
            }
            (None, None, None) => Err(detail.error(format!(
                "expected a field and its value, as in `next=start`; put a {} that has brackets in \
                 double quotes",
                self.title
            ))),
        }
    }

    /// An option's outcomes are left to its own notation.
    pub fn print(self, item: &Value) -> Option<String> {
        let title = text_of(item, self.title)?;
        let is_plain = title.trim() == title
            && title
                .chars()
                .all(|c| c.is_alphanumeric() || " _-'’!?.,%+".contains(c));
        let intent = text_of(item, "intent")
            .filter(|intent| !intent.is_empty())
            .map(spell);
        let rest = item
            .pairs()
            .iter()
            .filter_map(|(key, value)| match (key.as_str(), value) {
                (key, _) if key == self.title => None,
                ("intent" | "when" | "effects" | "outcomes", _) => None,
                ("weight", Value::Number(weight)) => {
                    (*value != 1.into()).then(|| weight.to_string())
                }
                _ => print_pair(self.shape, key, value),
            });
        let mut details = intent
            .into_iter()
            .chain(rest)
            .collect::<Vec<_>>()
            .join(", ");
        let condition = condition_of(item)?;
        if !details.is_empty() || !condition.is_empty() {
            details = format!(" ({details})");
        }
        let title = if is_plain { title.into() } else { spell(title) };
        let line = format!(
            "{title}{details}{condition}: {}",
            GRAMMAR.print_effects(item.get("effects")?)?
        );
        Some(line.trim().into())
    }
}
