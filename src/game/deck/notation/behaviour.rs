//! `hp_lost if self.life < 50%: set_move Split | death: …`, and `hit_dealt add stacks | …`

use std::sync::LazyLock;

use super::effects::{parse_effects, print_effects};
use super::pairs::{parse_amount, parse_pair, print_amount, print_condition, print_pair, take_condition};
use super::{complete, defaults, faithful_line, set, text_of};
use crate::game::Keyword;
use crate::game::deck::schema::{CARD_HOOK, HOOK, MODIFIER};
use crate::game::deck::vocabulary::{How, Moment, Quantity, Scope};
use crate::table::scan::{Piece, spell};
use crate::table::{Completions, Notation, NotationError, Shape, Value};

pub static HOOKS: HooksLine = HooksLine(&HOOK);
pub static CARD_HOOKS: HooksLine = HooksLine(&CARD_HOOK);

pub struct HooksLine(&'static LazyLock<Shape>);

pub struct ModifiersLine;

/// An item that is a few words, perhaps a condition, and after a colon its effects. `words` are the fields
/// that its bare words fill, in order.
fn parse_item(shape: &Shape, line: Piece, words: &[&str], example: &str) -> Result<Value, NotationError> {
    let (mut item, mut fields) = (defaults(shape), words.iter());
    let unexpected = |place: Piece| place.error(format!("expected something like `{example}`"));
    let (head, effects) = line.split_once(':').map_or((line, None), |(head, effects)| (head, Some(effects)));
    for word in take_condition(head, &mut item)?.words() {
        let (field, value) = match parse_pair(shape, word) {
            Some(pair) => pair?,
            None => match fields.next().copied().filter(|field| shape.field(field).is_some()) {
                Some("amount") => ("amount".into(), parse_amount(word).ok_or_else(|| unexpected(word))?),
                Some(field) => (field.into(), word.name()?),
                None => return Err(unexpected(word)),
            },
        };
        set(shape, &mut item, &field, value);
    }
    if effects.is_none() && shape.field("do").is_some_and(|field| field.required)
        || fields.any(|field| *field == "amount")
    {
        return Err(unexpected(line));
    }
    if let Some(effects) = effects {
        *item.slot("do") = parse_effects(effects)?;
    }
    Ok(item)
}

fn print_item(shape: &Shape, item: &Value, words: &[&str]) -> Option<String> {
    let word = |field: &&str| {
        if *field == "amount" { print_amount(item.get(field)?) } else { text_of(item, field).map(spell) }
    };
    let rest =
        item.pairs().iter().filter(|(key, _)| !words.contains(&key.as_str()) && key != "when" && key != "do");
    let head: Vec<_> = words
        .iter()
        .filter_map(word)
        .chain(rest.filter_map(|(key, value)| print_pair(shape, key, value)))
        .collect();
    let effects = item
        .get("do")
        .map_or(Some(String::new()), |effects| Some(format!(": {}", print_effects(effects)?)))?;
    Some(format!("{}{}{effects}", head.join(" "), print_condition(item)?).trim_end().into())
}

fn items(text: &str) -> impl Iterator<Item = Piece<'_>> {
    Piece::whole(text).split(|c| matches!(c, '|' | '\n'))
}

impl Notation for HooksLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        items(text).map(|line| parse_item(self.0, line, &["on", "scope"], self.example())).collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, self.0, value, " | ", |hook| print_item(self.0, hook, &["on", "scope"]))
    }

    fn example(&self) -> &'static str {
        "turn_end if self.shield is 0: block 3"
    }

    fn complete(&self, typed: &str) -> Completions {
        complete::headed(
            typed,
            &[Moment::NAMES, if self.0.field("scope").is_some() { Scope::NAMES } else { &[] }],
        )
    }
}

impl Notation for ModifiersLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        items(text)
            .map(|line| parse_item(&MODIFIER, line, &["of", "how", "amount"], self.example()))
            .collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &MODIFIER, value, " | ", |modifier| {
            print_item(&MODIFIER, modifier, &["of", "how", "amount"])
        })
    }

    fn example(&self) -> &'static str {
        "hit_dealt add 2 if self.life < 50%"
    }

    fn complete(&self, typed: &str) -> Completions {
        complete::headed(typed, &[Quantity::NAMES, How::NAMES])
    }
}
