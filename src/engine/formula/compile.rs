//! From a formula or a condition to its expression. Whatever is known beforehand is worked out here,
//! once.

use super::expression::{Span, Test, Tested};
use super::{Bound, Comparison, Condition, Expression, Formula, Operator};

/// The value of each subject that is sure to have it.
pub type Known<'a, S> = &'a dyn Fn(&S) -> Option<i32>;

impl<S: Clone> Formula<S> {
    pub fn compile(&self) -> Expression<S> {
        self.compile_knowing(&|_| None)
    }

    pub fn compile_knowing(&self, known: Known<S>) -> Expression<S> {
        match self {
            Self::Number(number) => Expression::Number(*number),
            Self::Subject(subject) => {
                known(subject).map_or_else(|| Expression::Read(subject.clone()), Expression::Number)
            }
            Self::Apply(operator, operands) => {
                let operands = operands.each_ref().map(|each| each.compile_knowing(known));
                let both = operands[0].constant().zip(operands[1].constant());
                // A fault is left for the game to come upon, since it may never do so.
                let result = both
                    .filter(|_| *operator != Operator::Roll)
                    .and_then(|(a, b)| operator.apply(a, b, |least, _| least).ok());
                result.map_or_else(
                    || Expression::Apply(*operator, Box::new(operands)),
                    Expression::Number,
                )
            }
            Self::If(condition, branches) => {
                let condition = condition.compile_knowing(known);
                let branch = |at: usize| branches[at].compile_knowing(known);
                match condition.constant() {
                    Some(holds) => branch(usize::from(holds == 0)),
                    None => Expression::If(Box::new([condition, branch(0), branch(1)])),
                }
            }
        }
    }
}

impl<S: Clone> Condition<S> {
    pub fn compile(&self) -> Expression<S> {
        self.compile_knowing(&|_| None)
    }

    pub fn compile_knowing(&self, known: Known<S>) -> Expression<S> {
        match self {
            Self::All(parts) => group(parts, 0, Expression::All, known),
            Self::Any(parts) => group(parts, 1, Expression::Any, known),
            Self::Not(inner) => opposite(inner.compile_knowing(known)),
            Self::Is(subject) => within(any_of(subject, known), Span::NOT_ZERO),
            Self::Test(Formula::Subject(subject), bounds) => {
                test(any_of(subject, known), bounds, known)
            }
            Self::Test(formula, bounds) => {
                test(Tested::Value(formula.compile_knowing(known)), bounds, known)
            }
        }
    }
}

/// The first part that comes to `decisive` settles the group.
fn group<S: Clone>(
    parts: &[Condition<S>],
    decisive: i32,
    join: fn(Vec<Expression<S>>) -> Expression<S>,
    known: Known<S>,
) -> Expression<S> {
    let mut open = Vec::new();
    for part in parts.iter().map(|part| part.compile_knowing(known)) {
        match part.constant() {
            None => open.push(part),
            Some(value) if value == decisive => {
                // The parts before it stay if they could roll or have a fault.
                if !open.iter().any(Expression::calculates) {
                    return part;
                }
                open.push(part);
                break;
            }
            Some(_) => {}
        }
    }
    match open.len() {
        0 => Expression::Number(1 - decisive),
        1 => open.remove(0),
        _ => join(open),
    }
}

fn any_of<S: Clone>(subject: &S, known: Known<S>) -> Tested<S> {
    match known(subject) {
        Some(value) => Tested::Value(Expression::Number(value)),
        None => Tested::AnyOf(subject.clone()),
    }
}

fn within<S>(tested: Tested<S>, span: Span) -> Expression<S> {
    match tested {
        Tested::AnyOf(subject) => Expression::Has(subject, span, true),
        Tested::Value(Expression::Number(value)) => Expression::Number(span.contains(value).into()),
        Tested::Value(value) => Expression::Within(Box::new(value), span),
    }
}

fn opposite<S>(condition: Expression<S>) -> Expression<S> {
    match condition {
        Expression::Has(subject, span, wanted) => Expression::Has(subject, span, !wanted),
        Expression::Within(value, span) if let Some(outside) = span.outside() => {
            Expression::Within(value, outside)
        }
        other => within(Tested::Value(other), Span::ZERO),
    }
}

fn test<S: Clone>(
    tested: Tested<S>,
    written: &[(Comparison, Bound<S>)],
    known: Known<S>,
) -> Expression<S> {
    let mut bounds = Vec::new();
    let mut percentages = Vec::new();
    for (comparison, bound) in written {
        match bound {
            Bound::Amount(amount) => bounds.push((*comparison, amount.compile_knowing(known))),
            Bound::Percent(percent) => percentages.push((*comparison, *percent)),
        }
    }
    let fixed = (bounds.iter()).try_fold(Comparison::ANYTHING, |allowed, (comparison, bound)| {
        Some(comparison.narrow(allowed, bound.constant()?.into()))
    });
    match fixed.and_then(|(least, most)| Span::between(least, most)) {
        Some(span) if percentages.is_empty() => within(tested, span),
        _ => Expression::Test(Box::new(Test {
            tested,
            bounds,
            percentages,
        })),
    }
}
