//! The phrases that a designer teaches: the shape of a sentence, and what it does.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use smol_str::SmolStr;

use super::tokens::{Face, NUMBER_LETTERS, Token, sentences};
use crate::deck::reading::op_of;
use crate::deck::vocabulary::OP_NAMES;
use crate::table::scan::{Piece, spell};
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::table::{
    Completions, Field, Kind, Mention, Names, Notation, NotationError, Record, Row, Shape,
    Strictness, Value,
};

pub const TABLE: &str = crate::table::rules_text::PHRASES;
pub const NOUN: &str = "phrase";

/// A letter that stands for a number, by itself or after the `x` of a repeat.
static LETTER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"\b(x?)({})\b", NUMBER_LETTERS.join("|"))).expect("the pattern is valid")
});

pub struct Phrase {
    pattern: Vec<Wanted>,
    /// Its effects and keywords, as the grammar's rules give them.
    output: String,
}

enum Wanted {
    Word(SmolStr),
    Number { letter: &'static str },
}

impl Phrase {
    pub(super) fn of(row: &Row) -> Option<Self> {
        let record = row.record();
        let text = record.text("text");
        let wanted = |token: Token| match NUMBER_LETTERS
            .into_iter()
            .find(|letter| *letter == &text[token.span.clone()])
        {
            Some(letter) => Wanted::Number { letter },
            None => Wanted::Word(token.word),
        };
        let pattern = sentences(text, Face::PLAIN)
            .into_iter()
            .next()?
            .tokens
            .into_iter()
            .map(wanted)
            .collect();
        let keywords = record
            .ids("keywords")
            .map(|id| format!("; !keyword {}", spell(&id)));
        let output = format!("!taught; {}", record.text("effects").replace('\n', ";"))
            + &keywords.collect::<String>();
        Some(Self { pattern, output })
    }

    /// Where it ends, and its output.
    pub(super) fn matches(&self, tokens: &[Token], at: usize) -> Option<(usize, String)> {
        let here = tokens.get(at..at + self.pattern.len())?;
        let fits = |(wanted, token): (&Wanted, &Token)| match wanted {
            Wanted::Word(word) => *word == token.word,
            Wanted::Number { .. } => token.number.is_some(),
        };
        if !self.pattern.iter().zip(here).all(fits) {
            return None;
        }
        let number = |found: &Captures| {
            let place = self.pattern.iter().position(
                |wanted| matches!(wanted, Wanted::Number { letter } if *letter == &found[2]),
            );
            place.map_or(found[0].into(), |place| {
                format!("{}#{}#", &found[1], at + place)
            })
        };
        Some((
            at + here.len(),
            LETTER.replace_all(&self.output, number).into(),
        ))
    }
}

/// A line of effects in which letters stand for numbers.
pub struct PhraseLine {
    pub effects: &'static dyn Notation,
    pub effect: &'static LazyLock<Shape>,
}

impl Notation for PhraseLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        Ok(text.into())
    }

    fn print(&self, value: &Value) -> Option<String> {
        value.as_text().map(String::from)
    }

    fn example(&self) -> &'static str {
        "draw N; block M"
    }

    fn mentions(&self, line: &str) -> Result<Vec<Mention>, NotationError> {
        // A digit is as long as its letter, so every fault keeps its place.
        let numbered = LETTER.replace_all(line, "${1}1");
        let effects = self.effects.parse(&numbered)?;
        let mut found = Vec::new();
        for (written, value) in Piece::whole(&numbered)
            .split(|c| matches!(c, ';' | '\n'))
            .zip(effects.items())
        {
            let effect = Record {
                shape: self.effect,
                value,
            };
            if op_of(effect).is_none() {
                let word = effect.text("op");
                let meant = did_you_mean(nearest(word, OP_NAMES.iter().copied()));
                return Err(written.error(format!("no effect starts with {}{meant}", quoted(word))));
            }
            found.extend(
                effect
                    .shape
                    .fields
                    .iter()
                    .filter_map(|field| mention(effect, field, written)),
            );
        }
        Ok(found)
    }

    fn complete(&self, typed: &str) -> Completions {
        self.effects.complete(typed)
    }
}

/// The row that this field of an effect names, with its place in the line.
fn mention(effect: Record, field: &Field, written: Piece) -> Option<Mention> {
    let (Kind::Reference(table) | Kind::Keyword(_, Strictness::OrRow(table))) = field.kind else {
        return None;
    };
    let name = effect.written(field.name)?.to_id()?;
    let word = written
        .words()
        .skip(1)
        .find(|word| word.text == spell(&name))?;
    Some(Mention {
        among: Names::Rows(table),
        name,
        span: word.span(),
    })
}
