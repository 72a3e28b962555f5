//! Formulas and conditions as cells.

use std::sync::LazyLock;

use super::{Clause, Term, Vocabulary, parse};
use crate::table::{Completions, Mention, Notation, NotationError, Value};

pub struct Formulas<M: 'static>(pub &'static LazyLock<Vocabulary<M>>);

pub struct Conditions<M: 'static>(pub &'static LazyLock<Vocabulary<M>>);

fn collect_into<M>(found: &mut Vec<Mention>) -> impl FnMut(&Term<M>) -> Option<()> {
    |term| {
        found.extend(
            term.about
                .iter()
                .chain(term.filters.iter().map(|(_, mention)| mention))
                .cloned(),
        );
        Some(())
    }
}

impl<M: Send + Sync> Notation for Formulas<M> {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        Ok(text.into())
    }

    fn print(&self, value: &Value) -> Option<String> {
        value.as_text().map(String::from)
    }

    fn example(&self) -> &'static str {
        ""
    }

    fn mentions(&self, line: &str) -> Result<Vec<Mention>, NotationError> {
        let mut found = Vec::new();
        self.0.formula(line)?.resolve(&mut collect_into(&mut found));
        Ok(found)
    }

    fn complete(&self, typed: &str) -> Completions {
        self.0.complete(typed)
    }
}

pub(super) const EXPECTED_TESTS: &str = r#"expected tests such as {"self.life": {"below": "30%"}}, or `all`, `any` or `not`; a test is `below`, `above`, `is`, `atLeast` or `atMost`"#;

impl<M: Send + Sync> Notation for Conditions<M> {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        parse_condition(text)
    }

    fn print(&self, value: &Value) -> Option<String> {
        print_condition(value)
    }

    fn example(&self) -> &'static str {
        "self.hp < 50%"
    }

    fn expectation(&self) -> &'static str {
        EXPECTED_TESTS
    }

    fn mentions(&self, line: &str) -> Result<Vec<Mention>, NotationError> {
        let mut found = Vec::new();
        if !line.trim().is_empty() {
            self.0
                .condition(line)?
                .resolve(&mut collect_into(&mut found));
        }
        Ok(found)
    }

    fn complete(&self, typed: &str) -> Completions {
        self.0.complete(typed)
    }
}

pub(super) fn parse_condition(text: &str) -> Result<Value, NotationError> {
    Ok(Clause::parse(parse::whole(text)?, 0)?.owned().to_json())
}

/// A line may be stored as it is. One that is made from JSON must read back the same.
pub(super) fn print_condition(value: &Value) -> Option<String> {
    if let Some(line) = value.as_text() {
        return Some(line.into());
    }
    let clause = Clause::from_json(value)?.simplified();
    let line = clause.to_string();
    let read_back = parse::whole(&line).and_then(|whole| Clause::parse(whole, 0));
    // One that cannot be read back is still the best way to show where it goes wrong.
    let is_faithful = read_back.map_or(!line.is_empty() || value.pairs().is_empty(), |read| {
        read.owned() == clause
    });
    is_faithful.then_some(line)
}
