//! `damage 3 @enemies within=2; cast patent`,
//! `turn_start: energy 2 | fired mana=2 @enemy: damage 3`, `well x3`

use super::schema::{DECK_ENTRY, EFFECT, TRIGGER};
use super::vocabulary::{Aim, Op, Reach, Subject, TriggerEvent, VOCABULARY};
use crate::engine::Keyword;
use crate::language::grammar::{Grammar, is_in_a_phrase, items};
use crate::table::scan::{Piece, spell};
use crate::table::spelling::{
    complete_name, entries, faithful_line, last_part, name_and_count, number_of, text_of,
};
use crate::table::{Completions, Names, Notation, NotationError, Value};

pub static GRAMMAR: Grammar<Subject> = Grammar {
    vocabulary: &VOCABULARY,
    effect: &EFFECT,
    example: "damage 3 @enemies; mana 1",
    parse_effects,
    print_effect,
    complete_effects,
};

/// The fields that an effect's bare words fill.
fn words_of(op: &str) -> &'static [&'static str] {
    match Op::named(&op.to_lowercase()) {
        Some(op) if op.has_card() => &["op", "card"],
        Some(op) if !op.has_amount() => &["op"],
        _ => &["op", "amount"],
    }
}

fn parse_effects(line: Piece) -> Result<Value, NotationError> {
    let effect = |effect: Piece| {
        GRAMMAR.parse_item(
            &EFFECT,
            effect,
            words_of(effect.words().next().map_or("", |op| op.text)),
            "damage 3 @enemies",
        )
    };
    line.split(|c| matches!(c, ';' | '\n'))
        .map(effect)
        .collect()
}

fn print_effect(effect: &Value) -> Option<String> {
    GRAMMAR.print_item(&EFFECT, effect, words_of(text_of(effect, "op")?))
}

fn complete_effects(typed: &str, from: usize) -> Completions {
    let here = Completions::at_end_of(typed);
    let before =
        &typed[last_part(typed, from, |c| matches!(c, ';' | '\n')).min(here.start)..here.start];
    match before.split_whitespace().collect::<Vec<_>>()[..] {
        _ if is_in_a_phrase(before) => VOCABULARY.complete(typed),
        _ if before.ends_with('@') => here.among(Names::Words(Reach::NAMES)),
        [] => here.among(Names::Words(Op::NAMES)),
        [op] if Op::named(op).is_some_and(Op::has_card) => here.among(Names::Rows("cards")),
        _ => here,
    }
}

pub struct TriggersLine;

impl Notation for TriggersLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        items(text)
            .map(|line| GRAMMAR.parse_item(&TRIGGER, line, &["on"], self.example()))
            .collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &TRIGGER, value, " | ", |trigger| {
            GRAMMAR.print_item(&TRIGGER, trigger, &["on"])
        })
    }

    fn example(&self) -> &'static str {
        "turn_start: energy 2"
    }

    fn complete(&self, typed: &str) -> Completions {
        let here = Completions::at_end_of(typed);
        let is_in_the_head = last_part(typed, 0, |c| c == '|') >= last_part(typed, 0, |c| c == ':');
        if is_in_the_head && typed[..here.start].ends_with('@') {
            return here.among(Names::Words(Aim::NAMES));
        }
        GRAMMAR.complete_item(typed, &[TriggerEvent::NAMES])
    }
}

pub struct DeckLine;

impl Notation for DeckLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        let entry = |entry| {
            let (card, count) = name_and_count(entry, "well x3")?;
            Ok(Value::object([
                ("card", card.name()?),
                ("count", count.into()),
            ]))
        };
        entries(text).map(entry).collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &DECK_ENTRY, value, ", ", |entry| {
            let card = spell(text_of(entry, "card")?);
            number_of(entry, "count").map(|count| {
                if count == 1 {
                    card
                } else {
                    format!("{card} x{count}")
                }
            })
        })
    }

    fn example(&self) -> &'static str {
        "well x3, sentry"
    }

    fn complete(&self, typed: &str) -> Completions {
        complete_name(typed, "cards")
    }
}
