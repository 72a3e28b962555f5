//! From a line to a formula or a condition, with every word looked up.

use super::clause::DEPTH_LIMIT;
use super::{Clause, Comparison, Condition, Formula, LIMIT, Term, Vocabulary, Word};
use crate::engine::formula::{Bound, Operator};
use crate::table::scan::Piece;
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::table::{Mention, Names, NotationError};

const LENGTH_LIMIT: usize = 1_000;
const FUNCTIONS: [&str; 4] = ["min", "max", "roll", "if"];

type Parsed<T> = Result<T, NotationError>;

/// The operators, from those that bind loosest.
const LEVELS: [&[(char, Operator)]; 2] = [
    &[
        ('+', Operator::Add),
        ('-', Operator::Subtract),
        ('−', Operator::Subtract),
    ],
    &[
        ('*', Operator::Multiply),
        ('×', Operator::Multiply),
        ('/', Operator::Divide),
        ('%', Operator::Remainder),
    ],
];

pub(super) fn whole(line: &str) -> Parsed<Piece<'_>> {
    match line.chars().nth(LENGTH_LIMIT) {
        Some(_) => Err(NotationError {
            at: LENGTH_LIMIT,
            cause: "longer than the limit of 1,000 characters".into(),
        }),
        None => Ok(Piece::whole(line)),
    }
}

impl<M> Vocabulary<M> {
    pub fn formula(&'static self, line: &str) -> Parsed<Formula<Term<M>>> {
        self.chain(whole(line)?, 0, 0)
    }

    pub fn condition(&'static self, line: &str) -> Parsed<Condition<Term<M>>> {
        self.clause(&Clause::parse(whole(line)?, 0)?, 0)
    }

    /// Operands with the operators of one level between them.
    fn chain(&'static self, line: Piece, level: usize, depth: usize) -> Parsed<Formula<Term<M>>> {
        let Some(operators) = LEVELS.get(level) else {
            return self.operand(line, depth);
        };
        let is_operator = |c: char| LEVELS.iter().copied().flatten().any(|(sign, _)| *sign == c);
        let mut pending = None;
        let mut from = 0;
        let joined = |pending: Option<(Formula<_>, _)>, right| match pending {
            Some((left, operator)) => Formula::Apply(operator, Box::new([left, right])),
            None => right,
        };
        for (at, c) in line.outermost() {
            // With no operand before it, a sign belongs to what follows.
            let follows_operand = line.text[..at].trim_end().ends_with(|c| !is_operator(c));
            if let Some((_, operator)) = operators
                .iter()
                .find(|(sign, _)| *sign == c && follows_operand)
            {
                pending = Some((
                    joined(pending, self.chain(line.slice(from, at), level + 1, depth)?),
                    *operator,
                ));
                from = at + c.len_utf8();
            }
        }
        Ok(joined(
            pending,
            self.chain(line.slice(from, line.text.len()), level + 1, depth)?,
        ))
    }

    fn operand(&'static self, line: Piece, depth: usize) -> Parsed<Formula<Term<M>>> {
        if depth > DEPTH_LIMIT {
            return Err(line.error(format!(
                "nested deeper than the limit of {DEPTH_LIMIT} levels"
            )));
        }
        if let Some(number) = line.number() {
            let within = i32::try_from(number)
                .ok()
                .filter(|number| (-LIMIT..=LIMIT).contains(number));
            return within
                .map(Formula::Number)
                .ok_or_else(|| line.error("beyond the limit of 1,000,000,000"));
        }
        if let Some(negated) = line.strip_prefix('-').or(line.strip_prefix('−')) {
            return Ok(Formula::Apply(
                Operator::Subtract,
                Box::new([Formula::Number(0), self.operand(negated, depth + 1)?]),
            ));
        }
        let (name, inside) = call(line)?;
        let inner = |piece| self.chain(piece, 0, depth + 1);
        let arguments: Vec<_> = inside
            .iter()
            .flat_map(|inside| inside.split(|c| c == ','))
            .collect();
        let operator = match name.text {
            "" => {
                return inside
                    .map_or_else(|| Err(line.error("expected a number or a subject")), inner);
            }
            "if" => {
                let [condition, then, otherwise] = arguments[..] else {
                    return Err(line.error(
                        "`if` takes a condition and two numbers, as in `if(fight.turn > 1, 8, 4)`",
                    ));
                };
                let condition = self.clause(&Clause::parse(condition, depth + 1)?, depth + 1)?;
                return Ok(Formula::If(
                    Box::new(condition),
                    Box::new([inner(then)?, inner(otherwise)?]),
                ));
            }
            "min" => Operator::Min,
            "max" => Operator::Max,
            "roll" => Operator::Roll,
            _ if let Some((word, about)) = self.find_tacit(line) => {
                return term(word, name, &[about]).map(Formula::Subject);
            }
            _ => return term(self.word(name)?, name, &arguments).map(Formula::Subject),
        };
        let [a, b] = arguments[..] else {
            return Err(line.error(format!(
                "`{0}` takes two numbers, as in `{0}(1, 6)`",
                name.text
            )));
        };
        Ok(Formula::Apply(operator, Box::new([inner(a)?, inner(b)?])))
    }

    fn word(&'static self, name: Piece) -> Parsed<&'static Word<M>> {
        self.find(name.text)
            .ok_or_else(|| match name.words().nth(1) {
                Some(second) => second.error(format!(
                    "expected +, -, * or / before {}",
                    quoted(second.text)
                )),
                None if name.text.starts_with(|c: char| c.is_ascii_digit()) => {
                    name.error(format!("{} is not a whole number", quoted(name.text)))
                }
                None => {
                    let names = || {
                        self.0
                            .iter()
                            .map(|word| word.name.as_str())
                            .chain(FUNCTIONS)
                    };
                    let meant = nearest(name.text, names())
                        .or(names().find(|known| known.rsplit('.').next() == Some(name.text)));
                    name.error(format!(
                        "{} is neither a number nor a subject{}",
                        quoted(name.text),
                        did_you_mean(meant)
                    ))
                }
            })
    }

    fn clause(&'static self, clause: &Clause<Piece>, depth: usize) -> Parsed<Condition<Term<M>>> {
        let each = |parts: &[Clause<Piece>]| {
            parts
                .iter()
                .map(|part| self.clause(part, depth))
                .collect::<Parsed<_>>()
        };
        match clause {
            Clause::All(parts) => each(parts).map(Condition::All),
            Clause::Any(parts) => each(parts).map(Condition::Any),
            Clause::Not(inner) => Ok(Condition::Not(Box::new(self.clause(inner, depth)?))),
            Clause::Test(subject, tests) => self.test(*subject, tests, depth),
        }
    }

    fn test(
        &'static self,
        subject: Piece,
        tests: &[(Comparison, Piece)],
        depth: usize,
    ) -> Parsed<Condition<Term<M>>> {
        let cells = tests
            .iter()
            .find(|(comparison, _)| *comparison == Comparison::Cells)
            .map(|(_, cells)| *cells);
        let tested = match (
            self.find(subject.text).filter(|word| word.about.is_some()),
            tests,
            cells,
        ) {
            (Some(word), _, Some(cells)) => Formula::Subject(term(word, subject, &[cells])?),
            (Some(word), [(Comparison::Is, name)], _) => {
                return term(word, subject, &[*name]).map(Condition::Is);
            }
            (None, _, Some(cells)) => {
                return Err(cells.error(format!("{} takes no `cells`", quoted(subject.text))));
            }
            _ => self.chain(subject, 0, depth)?,
        };
        let has_whole = matches!(&tested, Formula::Subject(term) if term.word.has_whole);
        let mut bounds = Vec::new();
        for (comparison, bound) in tests
            .iter()
            .filter(|(comparison, _)| *comparison != Comparison::Cells)
        {
            bounds.push(
                match bound
                    .strip_suffix('%')
                    .and_then(|percent| percent.text.parse::<i16>().ok())
                {
                    Some(percent) if has_whole => (*comparison, Bound::Percent(percent.into())),
                    Some(_) => {
                        return Err(
                            bound.error(format!("{} takes no percentage", quoted(subject.text)))
                        );
                    }
                    None => (*comparison, Bound::Amount(self.chain(*bound, 0, depth)?)),
                },
            );
        }
        bounds.extend(
            bounds
                .is_empty()
                .then_some((Comparison::Above, Bound::Amount(Formula::Number(0)))),
        );
        Ok(Condition::Test(tested, bounds))
    }
}

/// The name before the brackets, and what is inside them.
fn call(line: Piece) -> Parsed<(Piece, Option<Piece>)> {
    let Some((open, _)) = line.outermost().find(|(_, c)| *c == '(') else {
        return Ok((line, None));
    };
    let brackets = line.slice(open, line.text.len());
    match (brackets.enclosed('(', ')'), brackets.outermost().nth(1)) {
        (Some(inside), _) => Ok((line.slice(0, open), Some(inside))),
        (None, Some((at, _))) => Err(brackets
            .slice(at, brackets.text.len())
            .error("expected +, -, * or / here")),
        (None, None) => Err(brackets.error("this bracket is never closed")),
    }
}

fn term<M>(word: &'static Word<M>, name: Piece, arguments: &[Piece]) -> Parsed<Term<M>> {
    let mut term = Term {
        word,
        about: None,
        filters: Vec::new(),
    };
    for argument in arguments {
        match (argument.split_once(':'), word.about) {
            (None, Some(among)) if term.about.is_none() => {
                term.about = Some(mention(*argument, among)?)
            }
            (Some((key, value)), _)
                if let Some((key, among)) = word
                    .filters
                    .iter()
                    .find(|(known, _)| *known == key.text && term.filter(known).is_none()) =>
            {
                term.filters.push((key, mention(value, *among)?))
            }
            _ if word.filters.is_empty() => {
                return Err(argument.error(format!(
                    "`{}` does not take {}",
                    word.name,
                    quoted(argument.text)
                )));
            }
            _ => {
                let keys: Vec<_> = word
                    .filters
                    .iter()
                    .map(|(key, _)| format!("`{key}:`"))
                    .collect();
                return Err(argument.error(format!(
                    "`{}` takes each of {} once",
                    word.name,
                    keys.join(", ")
                )));
            }
        }
    }
    if word.about.is_some() && term.about.is_none() {
        return Err(name.error(format!(
            "`{0}` needs a name, as in `{0}(…)` or `{0} is …`",
            word.name
        )));
    }
    Ok(term)
}

fn mention(written: Piece, among: Names) -> Parsed<Mention> {
    let mut name = written.name()?.to_id().unwrap_or_default();
    if let Names::Words(words) = among {
        let unknown = || {
            let meant = nearest(&name, words.iter().copied());
            let advice = meant.map_or_else(
                || format!("; use one of {}", words.join(", ")),
                |_| did_you_mean(meant),
            );
            written.error(format!("unknown word {}{advice}", quoted(&name)))
        };
        name = (*words
            .iter()
            .find(|word| word.eq_ignore_ascii_case(&name))
            .ok_or_else(unknown)?)
        .into();
    }
    Ok(Mention {
        among,
        name,
        span: written.span(),
    })
}
