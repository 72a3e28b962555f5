//! Sentences that could be read if only the project had a row of the name that they use.

use super::Reader;
use crate::deck::rules_text::lexicon::WithRow;
use crate::deck::rules_text::meaning::Meaning;
use crate::deck::rules_text::tokens::{Sentence, Token};
use crate::engine::words::singular;

/// No more names are tried in a sentence, and no more words in a name.
const MOST_TRIED: usize = 3;

pub struct MissingRow {
    pub name: String,
    /// The tables that it could be a row of, the likeliest first.
    pub tables: &'static [&'static str],
    /// Whether the sentence gives it to the other side.
    pub is_inflicted: bool,
}

impl Reader<'_> {
    /// Only words that have capitals and follow a verb with a count are taken for a name.
    pub(super) fn missing_row(self, sentence: &Sentence) -> Option<MissingRow> {
        let tokens = &sentence.tokens;
        let has_a_capital =
            |token: &&Token| self.text()[token.span.clone()].starts_with(char::is_uppercase);
        let is_a_count =
            |token: &Token| token.number.is_some() || ["a", "an"].contains(&&*token.word);
        let starts = (2..tokens.len())
            .filter(|at| is_a_count(&tokens[at - 1]) && has_a_capital(&&tokens[*at]));
        for start in starts.take(MOST_TRIED) {
            let verb = tokens[start - 2].word.as_str();
            let is_inflicted = ["apply", "inflict"].contains(&verb);
            let (tables, can_be_plural): (&[_], _) = match verb {
                "summon" => (&["enemies"], true),
                "add" | "shuffle" | "put" => (&["cards"], true),
                "gain" | "lose" => (&["statuses", "resources"], false),
                _ => (&["statuses"], false),
            };
            let words = tokens[start..]
                .iter()
                .take(MOST_TRIED)
                .take_while(has_a_capital);
            for (end, last) in (start + 1..).zip(words) {
                let with_row = WithRow {
                    lexicon: self.lexicon,
                    table: tables[0],
                    name: start..end,
                };
                if Meaning::of(tokens, &with_row).is_none() {
                    continue;
                }
                // One that can be parsed already was left unread for another reason.
                if Meaning::of(tokens, self.lexicon).is_some() {
                    return None;
                }
                let name = &self.text()[tokens[start].span.start..last.span.end];
                let is_plural = can_be_plural
                    && (tokens[start - 1].number.as_ref()).is_some_and(|count| count.value != "1");
                return Some(MissingRow {
                    name: if is_plural {
                        singular(name)
                    } else {
                        name.into()
                    },
                    tables,
                    is_inflicted,
                });
            }
        }
        None
    }
}
