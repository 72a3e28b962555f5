//! A condition's shape, before any of its words are looked up. It is stored as JSON and typed as a
//! line.

use crate::engine::formula::Comparison;
use crate::table::scan::Piece;
use crate::table::{NotationError, Value};

/// Brackets and groups go no deeper than this.
pub(super) const DEPTH_LIMIT: usize = 24;

/// `T` holds a subject or a bound.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause<T = String> {
    All(Vec<Clause<T>>),
    Any(Vec<Clause<T>>),
    Not(Box<Clause<T>>),
    Test(T, Vec<(Comparison, T)>),
}

impl Comparison {
    /// The one that `text` starts with, its length, and whether it is denied.
    fn at_start_of(text: &str, after_a_space: bool) -> Option<(Self, usize, bool)> {
        let signs = [
            ("<=", Self::AtMost),
            (">=", Self::AtLeast),
            ("≤", Self::AtMost),
            ("≥", Self::AtLeast),
            ("==", Self::Is),
            ("!=", Self::Is),
            ("<", Self::Below),
            (">", Self::Above),
            ("=", Self::Is),
        ];
        let words = [
            ("is not", Self::Is),
            ("is", Self::Is),
            ("cells", Self::Cells),
        ];
        let is_word = |word: &str| {
            after_a_space
                && text
                    .strip_prefix(word)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        };
        let found = signs
            .into_iter()
            .find(|(sign, _)| text.starts_with(sign))
            .or(words.into_iter().find(|(word, _)| is_word(word)));
        found.map(|(written, comparison)| {
            (
                comparison,
                written.len(),
                matches!(written, "!=" | "is not"),
            )
        })
    }
}

impl<'a> Clause<Piece<'a>> {
    /// `or` binds loosest, then `and`, then `not`.
    pub fn parse(line: Piece<'a>, depth: usize) -> Result<Self, NotationError> {
        if depth > DEPTH_LIMIT {
            return Err(line.error(format!(
                "nested deeper than the limit of {DEPTH_LIMIT} levels"
            )));
        }
        for (word, group) in [("or", Self::Any as fn(_) -> _), ("and", Self::All)] {
            let mut parts = Vec::new();
            let mut rest = line;
            while let Some((part, after)) = rest.split_at_word(word) {
                parts.push(part);
                rest = after;
            }
            if !parts.is_empty() {
                return parts
                    .into_iter()
                    .chain([rest])
                    .map(|part| Self::parse(part, depth + 1))
                    .collect::<Result<_, _>>()
                    .map(group);
            }
        }
        match (line.split_at_word("not"), line.enclosed('(', ')')) {
            (Some((before, inner)), _) if before.text.is_empty() => {
                Ok(Self::Not(Box::new(Self::parse(inner, depth + 1)?)))
            }
            (_, Some(inner)) => Self::parse(inner, depth + 1),
            _ => Self::parse_test(line),
        }
    }

    fn parse_test(line: Piece<'a>) -> Result<Self, NotationError> {
        let mut pieces = Vec::new();
        let mut comparisons = Vec::new();
        let mut from = 0;
        let mut denied = false;
        for (at, _) in line.outermost() {
            let found = Comparison::at_start_of(&line.text[at..], line.text[..at].ends_with(' '));
            if let Some((comparison, length, denies)) = found.filter(|_| at >= from) {
                pieces.push(line.slice(from, at));
                comparisons.push(comparison);
                from = at + length;
                denied = denied || denies;
            }
        }
        pieces.push(line.slice(from, line.text.len()));
        if let Some(empty) = pieces.iter().find(|piece| piece.text.is_empty()) {
            return Err(empty.error("something is missing here; a test is like `fight.turn > 2`"));
        }
        if (1..comparisons.len()).any(|at| denied || comparisons[..at].contains(&comparisons[at])) {
            return Err(line.error("join these tests with `and`"));
        }
        let test = Self::Test(
            pieces[0],
            comparisons
                .into_iter()
                .zip(pieces[1..].iter().copied())
                .collect(),
        );
        Ok(if denied {
            Self::Not(Box::new(test))
        } else {
            test
        })
    }

    pub fn owned(&self) -> Clause {
        match self {
            Self::All(parts) => Clause::All(parts.iter().map(Self::owned).collect()),
            Self::Any(parts) => Clause::Any(parts.iter().map(Self::owned).collect()),
            Self::Not(inner) => Clause::Not(Box::new(inner.owned())),
            // A number alone asks whether there is any of it.
            Self::Test(subject, tests) if tests.is_empty() => {
                Clause::Test(subject.text.into(), vec![(Comparison::Above, "0".into())])
            }
            Self::Test(subject, tests) => Clause::Test(
                subject.text.into(),
                tests
                    .iter()
                    .map(|(comparison, bound)| (*comparison, bound.text.into()))
                    .collect(),
            ),
        }
    }
}

impl Clause {
    /// `None` if it is not shaped like a condition.
    pub fn from_json(value: &Value) -> Option<Self> {
        let Value::Object(pairs) = value else {
            return None;
        };
        let group = |list: &Value| match list {
            Value::List(parts) => parts
                .iter()
                .map(Self::from_json)
                .collect::<Option<Vec<_>>>(),
            _ => None,
        };
        let test = |(key, bound): &(smol_str::SmolStr, Value)| {
            let comparison = Comparison::ALL
                .into_iter()
                .find(|known| known.key().eq_ignore_ascii_case(&key.replace('_', "")))?;
            let text = bound
                .to_int()
                .map(|number| number.to_string())
                .or(bound.to_id().map(String::from))?;
            // An id such as `cave bat` would not read as one name.
            let is_name = comparison == Comparison::Is
                && !text.contains(['(', '"', '+', '*', '/', '%'])
                && text.contains(' ')
                && !text.contains(" - ");
            Some((
                comparison,
                if is_name {
                    Value::from(text.as_str()).to_string()
                } else {
                    text
                },
            ))
        };
        let part = |(key, inner): &(smol_str::SmolStr, Value)| match key.as_str() {
            "all" => group(inner).map(Self::All),
            "any" => group(inner).map(Self::Any),
            "not" => Some(Self::Not(Box::new(Self::from_json(inner)?))),
            _ if inner.pairs().is_empty() => None,
            subject => Some(Self::Test(
                subject.into(),
                inner.pairs().iter().map(test).collect::<Option<_>>()?,
            )),
        };
        let mut parts = pairs.iter().map(part).collect::<Option<Vec<_>>>()?;
        if parts.len() == 1 {
            parts.pop()
        } else {
            Some(Self::All(parts))
        }
    }

    pub fn to_json(&self) -> Value {
        let bound = |text: &String| {
            text.parse::<i64>()
                .ok()
                .filter(|number| number.to_string() == *text)
                .map_or_else(|| text.as_str().into(), Value::from)
        };
        Value::object([match self {
            Self::All(parts) => ("all", parts.iter().map(Self::to_json).collect()),
            Self::Any(parts) => ("any", parts.iter().map(Self::to_json).collect()),
            Self::Not(inner) => ("not", inner.to_json()),
            Self::Test(subject, tests) => (
                subject.as_str(),
                Value::object(
                    tests
                        .iter()
                        .map(|(comparison, text)| (comparison.key(), bound(text))),
                ),
            ),
        }])
    }

    /// Removes the groups of one, which a line has no way to spell.
    pub fn simplified(self) -> Self {
        match self {
            Self::All(mut parts) | Self::Any(mut parts) if parts.len() == 1 => {
                parts.swap_remove(0).simplified()
            }
            Self::All(parts) => Self::All(parts.into_iter().map(Self::simplified).collect()),
            Self::Any(parts) => Self::Any(parts.into_iter().map(Self::simplified).collect()),
            Self::Not(inner) => Self::Not(Box::new(inner.simplified())),
            test => test,
        }
    }

    fn bracketed(&self) -> String {
        if matches!(self, Self::All(_) | Self::Any(_)) {
            format!("({self})")
        } else {
            self.to_string()
        }
    }
}

impl std::fmt::Display for Clause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let joined = |parts: &[Self], word| {
            parts
                .iter()
                .map(Self::bracketed)
                .collect::<Vec<_>>()
                .join(word)
        };
        match self {
            Self::All(parts) => f.write_str(&joined(parts, " and ")),
            Self::Any(parts) => f.write_str(&joined(parts, " or ")),
            Self::Not(inner) => match &**inner {
                Self::Test(subject, tests) if let [(Comparison::Is, name)] = tests.as_slice() => {
                    write!(f, "{subject} is not {name}")
                }
                _ => write!(f, "not {}", inner.bracketed()),
            },
            Self::Test(subject, tests) => {
                f.write_str(subject)?;
                tests
                    .iter()
                    .try_for_each(|(comparison, bound)| write!(f, " {} {bound}", comparison.sign()))
            }
        }
    }
}
