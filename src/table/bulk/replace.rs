//! Find and replace, in the text that cells show.

use regex::{NoExpand, Regex, RegexBuilder};

use super::{Range, Rewrite};
use crate::table::{Column, Kind, Row};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pattern {
    pub find: String,
    pub with: String,
    pub match_case: bool,
    pub whole_words: bool,
    /// `find` is a regular expression, and `with` may name its groups as `$1`.
    pub is_regex: bool,
}

pub struct Replacement<'a> {
    pattern: &'a Pattern,
    regex: Regex,
}

impl Pattern {
    /// The error says what is wrong with a regular expression.
    pub fn compile(&self) -> Result<Replacement<'_>, String> {
        let body = if self.is_regex {
            self.find.clone()
        } else {
            regex::escape(&self.find)
        };
        let source = if self.whole_words {
            format!(r"\b{{start-half}}(?:{body})\b{{end-half}}")
        } else {
            body
        };
        let cause = |error: regex::Error| {
            error
                .to_string()
                .lines()
                .last()
                .unwrap_or_default()
                .trim_start_matches("error: ")
                .to_owned()
        };
        Ok(Replacement {
            pattern: self,
            regex: RegexBuilder::new(&source)
                .case_insensitive(!self.match_case)
                .build()
                .map_err(cause)?,
        })
    }
}

impl Replacement<'_> {
    /// The cell's text, if it holds what is sought. A tick box holds no text.
    pub fn found_in(&self, row: &Row, column: &Column) -> Option<String> {
        let is_flag = row
            .record()
            .shape
            .field(&column.name)
            .is_some_and(|field| matches!(field.kind, Kind::Flag));
        (!is_flag && !self.pattern.find.is_empty())
            .then(|| column.text(row))
            .filter(|text| self.regex.is_match(text))
    }

    fn apply(&self, text: &str) -> String {
        let with = self.pattern.with.as_str();
        if self.pattern.is_regex {
            self.regex.replace_all(text, with)
        } else {
            self.regex.replace_all(text, NoExpand(with))
        }
        .into_owned()
    }
}

impl Rewrite<'_> {
    pub fn replace(self, range: &Range, replacement: &Replacement) -> Self {
        let schema = self.document[range.table].schema;
        // A setting's id says which setting it is, and is not the user's to choose.
        let columns = || {
            range
                .columns
                .iter()
                .filter(|column| !(column.is_id() && schema.is_settings()))
        };
        self.each(range, |row, value| {
            for (column, text) in
                columns().filter_map(|column| Some((column, replacement.found_in(row, column)?)))
            {
                column.write(schema, value, &replacement.apply(&text));
            }
        })
    }
}
