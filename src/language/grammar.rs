//! Lines of effects in any game: amounts that may be formulas, `if`, and items with their effects
//! after a colon.

use std::sync::LazyLock;

use super::Vocabulary;
use super::notation::{parse_condition, print_condition};
use crate::table::scan::{Piece, spell};
use crate::table::spelling::{
    defaults, faithful_line, last_part, parse_pair, print_pair, set, text_of,
};
use crate::table::words::quoted;
use crate::table::{Completions, Names, Notation, NotationError, Shape, Value};

/// A grammar also serves as the notation for a list of effects.
pub struct Grammar<M: 'static> {
    pub vocabulary: &'static LazyLock<Vocabulary<M>>,
    pub effect: &'static LazyLock<Shape>,
    pub example: &'static str,
    pub parse_effects: fn(Piece) -> Result<Value, NotationError>,
    /// Prints one effect that is in canonical form.
    pub print_effect: fn(&Value) -> Option<String>,
    /// Offers completions for effects that start at the given byte.
    pub complete_effects: fn(&str, usize) -> Completions,
}

impl<M: Send + Sync> Notation for Grammar<M> {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        (self.parse_effects)(Piece::whole(text))
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, self.effect, value, "; ", self.print_effect)
    }

    fn example(&self) -> &'static str {
        self.example
    }

    fn complete(&self, typed: &str) -> Completions {
        (self.complete_effects)(typed, 0)
    }
}

/// The fields that the words of one item have filled, so that a second word cannot silently take
/// the place of the first.
#[derive(Default)]
pub struct Given(Vec<String>);

impl Given {
    pub fn note(&mut self, field: &str, word: Piece) -> Result<(), NotationError> {
        if !self.lacks(field) {
            return Err(word.error(format!("{} is given twice", quoted(field))));
        }
        self.0.push(field.into());
        Ok(())
    }

    pub fn lacks(&self, field: &str) -> bool {
        self.0.iter().all(|given| given != field)
    }
}

/// Takes `if …` off the end of `line`, and gives it to `item` as its `when`.
pub fn take_condition<'a>(line: Piece<'a>, item: &mut Value) -> Result<Piece<'a>, NotationError> {
    let Some((head, condition)) = line.split_at_word("if") else {
        return Ok(line);
    };
    let in_place = |error: NotationError| NotationError {
        at: condition.error("").at + error.at,
        ..error
    };
    *item.slot("when") = parse_condition(condition.text).map_err(in_place)?;
    Ok(head)
}

/// ` if …`, or nothing.
pub fn condition_of(item: &Value) -> Option<String> {
    item.get("when").map_or(Some(String::new()), |when| {
        Some(format!(" if {}", print_condition(when)?))
    })
}

pub fn is_in_a_phrase(part: &str) -> bool {
    part.contains(" if ") || part.matches('(').count() > part.matches(')').count()
}

pub fn items(text: &str) -> impl Iterator<Item = Piece<'_>> {
    Piece::whole(text).split(|c| matches!(c, '|' | '\n'))
}

impl<M> Grammar<M> {
    /// A number, a formula in brackets, or a formula that is a single subject.
    pub fn parse_amount(&self, word: Piece) -> Option<Value> {
        let subject = || {
            let named = self.vocabulary.find(word.text.split('(').next()?);
            (named.is_some() || self.vocabulary.find_tacit(word).is_some()).then_some(word)
        };
        let function = || {
            ["min(", "max(", "roll(", "if("]
                .iter()
                .any(|start| word.text.starts_with(start))
                .then_some(word)
        };
        let formula = word.enclosed('(', ')').or_else(subject).or_else(function);
        word.number()
            .or(formula.and_then(Piece::number))
            .map(Value::from)
            .or(formula.map(|formula| formula.text.into()))
    }

    pub fn print_amount(&self, value: &Value) -> Option<String> {
        match value {
            Value::Number(number) if number.is_i64() => Some(number.to_string()),
            Value::Text(formula) => {
                let whole = Piece::whole(formula);
                let stands_alone = whole.words().count() == 1
                    && !formula.contains('=')
                    && self.parse_amount(whole).as_ref() == Some(value);
                Some(if stands_alone {
                    formula.to_string()
                } else {
                    format!("({formula})")
                })
            }
            _ => None,
        }
    }

    pub fn print_effects(&self, effects: &Value) -> Option<String> {
        Some(
            effects
                .items()
                .iter()
                .map(self.print_effect)
                .collect::<Option<Vec<_>>>()?
                .join("; "),
        )
    }

    /// An item that is a few words, perhaps a condition, and after a colon its effects. `words` are
    /// the fields that its bare words fill, in order, and `@` marks its target.
    pub fn parse_item(
        &self,
        shape: &Shape,
        line: Piece,
        words: &[&str],
        example: &str,
    ) -> Result<Value, NotationError> {
        let mut item = defaults(shape);
        let mut fields = words.iter();
        let unexpected = |place: Piece| place.error(format!("expected something like `{example}`"));
        let (head, effects) = line
            .split_once(':')
            .filter(|_| shape.field("do").is_some())
            .map_or((line, None), |(head, effects)| (head, Some(effects)));
        let mut given = Given::default();
        for word in take_condition(head, &mut item)?.words() {
            let target = word
                .strip_prefix('@')
                .filter(|_| shape.field("target").is_some());
            let (field, value) = match (target, parse_pair(shape, word)) {
                (Some(target), _) => ("target".into(), target.name()?),
                (_, Some(pair)) => pair?,
                _ => match fields
                    .next()
                    .copied()
                    .filter(|field| shape.field(field).is_some())
                {
                    Some("amount") => (
                        "amount".into(),
                        self.parse_amount(word).ok_or_else(|| unexpected(word))?,
                    ),
                    Some(field) => (field.into(), word.name()?),
                    None => return Err(unexpected(word)),
                },
            };
            given.note(&field, word)?;
            set(shape, &mut item, &field, value);
        }
        if effects.is_none() && shape.field("do").is_some_and(|field| field.required)
            || fields.any(|field| *field == "amount")
        {
            return Err(unexpected(line));
        }
        if let Some(effects) = effects {
            *item.slot("do") = (self.parse_effects)(effects)?;
        }
        Ok(item)
    }

    pub fn print_item(&self, shape: &Shape, item: &Value, words: &[&str]) -> Option<String> {
        let word = |field: &&str| {
            if *field == "amount" {
                self.print_amount(item.get(field)?)
            } else {
                text_of(item, field).map(spell)
            }
        };
        let rest = item
            .pairs()
            .iter()
            .filter(|(key, _)| !words.contains(&key.as_str()) && key != "when" && key != "do");
        let pairs = rest.filter_map(|(key, value)| {
            Some(print_pair(shape, key, value)?.replacen(
                "target=",
                "@",
                usize::from(key == "target"),
            ))
        });
        let head: Vec<_> = words.iter().filter_map(word).chain(pairs).collect();
        let effects = item.get("do").map_or(Some(String::new()), |effects| {
            Some(format!(": {}", self.print_effects(effects)?))
        })?;
        Some(
            format!("{}{}{effects}", head.join(" "), condition_of(item)?)
                .trim_end()
                .into(),
        )
    }

    /// `heading` has the choices for each of the words before an item's colon.
    pub fn complete_item(&self, typed: &str, heading: &[&'static [&'static str]]) -> Completions {
        let item = last_part(typed, 0, |c| c == '|');
        let here = Completions::at_end_of(typed);
        let body = last_part(typed, item, |c| c == ':');
        let before = &typed[item.min(here.start)..here.start];
        match heading.get(before.split_whitespace().count()) {
            _ if body > item => (self.complete_effects)(typed, body),
            _ if before.contains(" if ") || !heading.is_empty() && is_in_a_phrase(before) => {
                self.vocabulary.complete(typed)
            }
            Some(words) => here.among(Names::Words(words)),
            None => here,
        }
    }
}
