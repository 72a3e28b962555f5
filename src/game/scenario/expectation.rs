//! What a scenario expects: `phase = victory; hp = at least 50; win_rate = 25 to 80%`.

use super::actions::entries;
use crate::engine::Keyword;
use crate::game::{Measure, SetupError};
use crate::table::scan::Piece;
use crate::table::{Mention, Notation, NotationError, Path, Step, Value, cell};

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub of: Path,
    pub wanted: Wanted,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Exactly(String),
    /// Both ends included. Either may be infinite.
    Between(f64, f64),
}

impl Expectation {
    pub fn line(all: &[Self]) -> String {
        all.iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// `None` if it is about a state.
    pub fn measure(&self) -> Option<Measure> {
        Measure::named(&self.of.to_string())
    }

    /// Only the last of several names may be missing, or a typo would be found to be 0.
    pub fn check_path(&self, state: &Value) -> Result<(), SetupError> {
        let steps = self.of.steps();
        let mut part = Some(state);
        for step in &steps[..steps.len().saturating_sub(1).max(1).min(steps.len())] {
            part = match (step, part) {
                (Step::Key(key), Some(object @ Value::Object(_))) => {
                    let known = object.pairs().iter().map(|(key, _)| key.as_str());
                    Some(object.get(key).ok_or_else(|| {
                        SetupError::unknown("part of the state is called", key, known)
                    })?)
                }
                (Step::Index(at), Some(list)) => list.items().get(*at),
                _ => None,
            };
        }
        Ok(())
    }

    /// What is not there is 0, as a status with no stacks is.
    pub fn found_in(&self, state: &Value) -> String {
        self.of
            .get(state)
            .filter(|value| !value.is_absent())
            .map_or("0".into(), cell::print_plain)
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim_end_matches('%')
        .trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

impl Wanted {
    pub fn admits(&self, found: &str) -> bool {
        match self {
            Self::Exactly(text) => {
                text == found || number(text).is_some() && number(text) == number(found)
            }
            Self::Between(least, most) => {
                number(found).is_some_and(|found| (*least..=*most).contains(&found))
            }
        }
    }

    fn parse(piece: Piece) -> Result<Self, NotationError> {
        let bound = |text: &str| {
            number(text)
                .ok_or_else(|| piece.error("expected numbers, as in `25 to 80` or `at least 10`"))
        };
        Ok(match piece.text {
            text if let Some(least) = text.strip_prefix("at least ") => {
                Self::Between(bound(least)?, f64::INFINITY)
            }
            text if let Some(most) = text.strip_prefix("at most ") => {
                Self::Between(f64::NEG_INFINITY, bound(most)?)
            }
            text if let Some((least, most)) = text.split_once(" to ") => {
                match (bound(least)?, bound(most)?) {
                    (least, most) if least <= most => Self::Between(least, most),
                    _ => return Err(piece.error("the lower end must come first")),
                }
            }
            "" => return Err(piece.error("expected a value")),
            text => Self::Exactly(text.into()),
        })
    }
}

impl std::fmt::Display for Expectation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let of = &self.of;
        let unit = if self.measure() == Some(Measure::WinRate) {
            "%"
        } else {
            ""
        };
        match &self.wanted {
            Wanted::Exactly(text) => write!(f, "{of} = {text}"),
            Wanted::Between(least, f64::INFINITY) => write!(f, "{of} = at least {least}{unit}"),
            Wanted::Between(f64::NEG_INFINITY, most) => write!(f, "{of} = at most {most}{unit}"),
            Wanted::Between(least, most) => write!(f, "{of} = {least} to {most}{unit}"),
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Expectation>, NotationError> {
    let expectation = |entry: Piece| {
        let (of, wanted) = entry
            .split_once('=')
            .ok_or_else(|| entry.error("expected a name, `=` and a value, as in `hp = 50`"))?;
        Ok(Expectation {
            of: of.text.parse().map_err(|cause: String| of.error(cause))?,
            wanted: Wanted::parse(wanted)?,
        })
    };
    entries(text).map(expectation).collect()
}

pub(super) struct ExpectationsLine;

impl Notation for ExpectationsLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        parse(text).map(|_| text.into())
    }

    fn print(&self, value: &Value) -> Option<String> {
        value.as_text().map(String::from)
    }

    fn example(&self) -> &'static str {
        "phase = victory; hp = at least 50"
    }

    fn mentions(&self, line: &str) -> Result<Vec<Mention>, NotationError> {
        parse(line).map(|_| Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_reads_prints_and_judges() {
        let line = "win_rate = 25 to 80%; hp = at least 5; combat.enemies[0].hp = at most 2.5; phase = \
                    victory; gold = 7";
        let all = parse(line).unwrap();
        assert_eq!(Expectation::line(&all), line);
        for (each, (good, bad)) in all.iter().zip([
            ("80", "80.1"),
            ("5", "4"),
            ("0", "dead"),
            ("victory", "defeat"),
            ("7.0", "8"),
        ]) {
            assert!(
                each.wanted.admits(good) && !each.wanted.admits(bad),
                "{each}"
            );
        }
        assert!(
            ["hp", "hp =", "hp = 9 to 1", "hp = at least x", "a..b = 1"]
                .iter()
                .all(|line| parse(line).is_err())
        );
    }
}
