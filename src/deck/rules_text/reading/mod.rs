//! What a whole text says on one face of a row. A sentence is read whole or not at all, and one
//! that could mean two things is not read.

mod effects;
mod missing_rows;
mod triggers;

use std::ops::Range;

pub use missing_rows::MissingRow;
use smol_str::SmolStr;
pub use triggers::LastingRule;

use super::columns::NumberColumns;
use super::lexicon::Lexicon;
use super::meaning::Meaning;
use super::tokens::{Face, Sentence, Written, sentences};
use crate::deck::reading::{is_a_card, is_a_relic, op_of};
use crate::deck::text::Placeholder;
use crate::table::{Record, Value};

/// Of a text that is longer than any card's, the rest is not read.
const SENTENCE_LIMIT: usize = 32;

/// The words that put what follows under a condition, off until later, or in doubt.
const HEDGES: &[&str] = &[
    "if", "when", "whenever", "while", "unless", "until", "at", "on", "upon", "after", "each",
    "every", "next", "choose", "either", "may", "not", "no", "for", "per", "instead", "once",
    "roll", "flip",
];

#[derive(Default)]
pub struct Reading {
    pub effects: Vec<Value>,
    pub hooks: Vec<Value>,
    /// What goes on after a card is played, each with the place of the effect that starts it.
    pub lasting: Vec<(usize, LastingRule)>,
    pub keywords: Vec<String>,
    pub play_if: Option<Value>,
    pub unread: Vec<Unread>,
    pub numbers: Vec<NumberInText>,
    /// Whether an effect or a condition is about the enemy that it is aimed at.
    pub is_aimed: bool,
    /// Whether the text has a number for the upgrade.
    pub has_pairs: bool,
    /// Where those numbers stand in the sentences that were read.
    pub pairs_read: Vec<Range<usize>>,
    pub is_from_columns: bool,
}

pub struct Unread {
    pub span: Range<usize>,
    pub shape: String,
    pub numbers: Vec<SmolStr>,
    pub has_a_placeholder: bool,
    pub missing: Option<MissingRow>,
}

/// A number that a placeholder could stand for.
pub struct NumberInText {
    pub span: Range<usize>,
    /// The place of its effect.
    pub effect: usize,
    pub is_times: bool,
}

/// One face of a row that is to be read.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub lexicon: &'a Lexicon<'a>,
    pub row: Record<'a>,
    pub upgraded: bool,
    /// Nobody has said which type of card it is.
    pub is_type_open: bool,
    /// Whether its columns of numbers count where its text gives no effects.
    pub reads_columns: bool,
}

impl<'a> Reader<'a> {
    /// The field of this face: the upgrade's own, if it has one.
    pub fn field(self, base: &'static str, upgraded: &'static str) -> &'static str {
        if self.upgraded && self.row.sets(upgraded) {
            upgraded
        } else {
            base
        }
    }

    pub fn text(self) -> &'a str {
        self.row.text(self.field("text", "plus_text"))
    }

    pub fn effect(self, value: &'a Value) -> Record<'a> {
        self.row.item_of("effects", value)
    }

    /// The number that a placeholder shows now, or that of the column which it names.
    fn placeholder(self, name: &str) -> Option<SmolStr> {
        let of_an_effect = Placeholder::named(name).and_then(|placeholder| {
            let mut effects = self.row.records(self.field("effects", "plus_effects"));
            let roles = effects.clone().filter_map(op_of).map(|op| op.def().role);
            let effect = effects.nth(placeholder.place_among_roles(roles)?)?;
            let field = placeholder.field();
            Some(match effect.formula(field) {
                Some(formula) => format!("({formula})").into(),
                None => effect
                    .int(field)
                    .abs()
                    .max((field == "times").into())
                    .to_string()
                    .into(),
            })
        });
        of_an_effect.or_else(|| NumberColumns::of(self.row, self.upgraded).named(name))
    }

    pub fn read(self) -> Reading {
        let text = self.text();
        let face = Face {
            upgraded: self.upgraded,
            placeholder: &|name| self.placeholder(name),
        };
        let sentences = sentences(text, face);
        let meanings: Vec<_> = sentences
            .iter()
            .take(SENTENCE_LIMIT)
            .map(|sentence| Meaning::of(&sentence.tokens, self.lexicon))
            .collect();
        let home = self.home_of_triggers(&meanings);
        let mut reading = Reading::default();
        let mut is_under_a_heading = false;
        let mut can_go_on = true;
        for (at, sentence) in sentences.iter().enumerate().take(SENTENCE_LIMIT + 1) {
            let numbers = || {
                sentence
                    .tokens
                    .iter()
                    .filter_map(|token| token.number.as_ref())
            };
            let pairs = sentence.tokens.iter().filter(|token| token.is_a_pair());
            reading.has_pairs |= pairs.clone().next().is_some();
            let meaning = meanings.get(at).and_then(Option::as_ref).filter(|meaning| {
                (!is_under_a_heading || meaning.is_only_keywords())
                    && (can_go_on || !meaning.follows)
            });
            let was_read =
                meaning.is_some_and(|meaning| self.add(&mut reading, meaning, home).is_some());
            can_go_on = was_read
                && meaning.is_some_and(|meaning| {
                    meaning.condition.is_none() && meaning.trigger.is_none()
                });
            if was_read {
                reading
                    .pairs_read
                    .extend(pairs.map(|pair| pair.span.clone()));
            } else {
                is_under_a_heading |= is_a_heading(sentence);
                reading.unread.push(Unread {
                    span: sentence.span(),
                    shape: sentence.shape(text),
                    numbers: numbers().map(|number| number.value.clone()).collect(),
                    has_a_placeholder: numbers()
                        .any(|number| number.written == Written::Placeholder),
                    missing: self.missing_row(sentence),
                });
            }
        }
        // A column does not say under which condition its number counts.
        let is_hedged = sentences
            .iter()
            .flat_map(|sentence| &sentence.tokens)
            .any(|token| HEDGES.contains(&token.word.as_str()));
        if self.reads_columns
            && !is_hedged
            && reading.effects.is_empty()
            && reading.hooks.is_empty()
        {
            self.add_columns(&mut reading);
        }
        reading
    }

    /// `None` if the row cannot do what it means, and `reading` is then as it was.
    fn add(self, reading: &mut Reading, meaning: &Meaning, home: triggers::Home) -> Option<()> {
        let is_card = is_a_card(self.row);
        if !is_card && (!meaning.keywords.is_empty() || meaning.play_if.is_some()) {
            return None;
        }
        match (&meaning.play_if, &meaning.trigger) {
            (Some(_), _) if reading.play_if.is_some() => return None,
            (Some(condition), _) => {
                let line = Meaning::filled(condition, |place| meaning.number(place));
                reading.play_if = Some(self.parse("play_if", &line)?);
            }
            (None, Some(trigger)) => self.add_trigger(reading, meaning, trigger, home)?,
            (None, None) if meaning.effects.is_empty() => {}
            (None, None) if is_a_relic(self.row) => return None,
            (None, None) => self.add_effects(reading, meaning)?,
        }
        reading.keywords.extend_from_slice(&meaning.keywords);
        Some(())
    }

    fn add_columns(self, reading: &mut Reading) {
        let effects = NumberColumns::of(self.row, self.upgraded).effects(self.lexicon);
        let meaning = Meaning {
            effects,
            ..Meaning::default()
        };
        reading.is_from_columns = !meaning.effects.is_empty()
            && !is_a_relic(self.row)
            && self.add_effects(reading, &meaning).is_some();
    }

    /// What this face costs by its columns such as `Honey cost`.
    pub fn costs_in_columns(self) -> Vec<Value> {
        let line = NumberColumns::of(self.row, self.upgraded).costs(self.lexicon);
        let costs = self.parse("other_costs", &line.join(", "));
        costs
            .map(|costs| costs.items().to_vec())
            .unwrap_or_default()
    }

    /// What `line` is in a field of the row.
    fn parse(self, field: &str, line: &str) -> Option<Value> {
        self.row.shape.field(field)?.notation?.parse(line).ok()
    }

    /// The item that `line` is in a field that holds a list.
    fn parse_one(self, field: &str, line: &str) -> Option<Value> {
        self.parse(field, line)?.items().first().cloned()
    }
}

/// Whether the sentences after this one may be a part of it, as they are after `Choose one:`.
fn is_a_heading(sentence: &Sentence) -> bool {
    let first = sentence.tokens.first().map_or("", |token| &token.word);
    let has = |word: &str| sentence.tokens.iter().any(|token| token.word == word);
    has(":")
        || ["choose", "either", "roll", "flip"].contains(&first)
        || !sentence.is_closed && HEDGES.contains(&first)
}

/// Whether a line of effects uses the number X. An id such as `mark_X` does not count.
fn mentions_x(line: &str) -> bool {
    line.split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(|word| word == "X")
}
