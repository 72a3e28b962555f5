//! Formulas and conditions in words.

use super::{Bound, Comparison, Condition, Formula, Operator};

/// How a game says its subjects.
pub trait Phrasing<S> {
    /// Words the subject as a number: `your block`.
    fn phrase(&self, subject: &S) -> String;

    /// That it is not 0, as in `the target has poison`; empty if there is no short way to say so.
    fn claim(&self, subject: &S) -> String;
}

impl<S> Formula<S> {
    pub fn in_words(&self, phrasing: &impl Phrasing<S>) -> String {
        let (operator, both) = match self {
            Self::Number(number) => return number.to_string(),
            Self::Subject(subject) => return phrasing.phrase(subject),
            Self::If(condition, both) => {
                let [then, otherwise] = both.each_ref().map(|branch| branch.in_words(phrasing));
                return format!(
                    "{then} if {}, or else {otherwise}",
                    condition.in_words(phrasing)
                );
            }
            Self::Apply(operator, both) => (operator, both),
        };
        let is_sum = |formula: &Self| {
            matches!(
                formula,
                Self::Apply(Operator::Add | Operator::Subtract, _) | Self::If(..)
            )
        };
        let [a, b] = both.each_ref().map(|operand| operand.in_words(phrasing));
        let tight = |words: &String, at: usize| {
            if is_sum(&both[at]) {
                format!("({words})")
            } else {
                words.clone()
            }
        };
        let is_product = matches!(
            both[1],
            Self::Apply(
                Operator::Multiply | Operator::Divide | Operator::Remainder,
                _
            )
        );
        let divisor = if is_product {
            format!("({b})")
        } else {
            tight(&b, 1)
        };
        match (operator, a.as_str(), b.as_str()) {
            (Operator::Add, ..) => format!("{a} plus {b}"),
            (Operator::Subtract, "0", _) => format!("minus {}", tight(&b, 1)),
            (Operator::Subtract, ..) => format!("{a} minus {}", tight(&b, 1)),
            (Operator::Multiply, "2", _) => format!("twice {}", tight(&b, 1)),
            (Operator::Multiply, ..) => format!("{} times {}", tight(&a, 0), tight(&b, 1)),
            (Operator::Divide, _, "2") => format!("half of {}", tight(&a, 0)),
            (Operator::Divide, ..) => format!("{} divided by {divisor}", tight(&a, 0)),
            (Operator::Remainder, ..) => format!("{} modulo {divisor}", tight(&a, 0)),
            (Operator::Min, ..) => format!("the lesser of {a} and {b}"),
            (Operator::Max, ..) => format!("the greater of {a} and {b}"),
            (Operator::Roll, ..) => format!("a roll from {a} to {b}"),
        }
    }
}

impl<S> Condition<S> {
    pub fn in_words(&self, phrasing: &impl Phrasing<S>) -> String {
        let joined = |parts: &[Self], word| {
            let part = |part: &Self| match part {
                Self::All(_) | Self::Any(_) => format!("({})", part.in_words(phrasing)),
                _ => part.in_words(phrasing),
            };
            parts.iter().map(part).collect::<Vec<_>>().join(word)
        };
        match self {
            Self::All(parts) => joined(parts, " and "),
            Self::Any(parts) => joined(parts, " or "),
            Self::Not(inner) => denied(
                &inner.in_words(phrasing),
                matches!(**inner, Self::Is(_) | Self::Test(..)),
            ),
            Self::Is(subject) => phrasing.claim(subject),
            Self::Test(Formula::Subject(subject), bounds)
                if matches!(
                    bounds[..],
                    [(Comparison::Above, Bound::Amount(Formula::Number(0)))]
                ) && !phrasing.claim(subject).is_empty() =>
            {
                phrasing.claim(subject)
            }
            Self::Test(Formula::Subject(subject), bounds)
                if matches!(
                    bounds[..],
                    [(Comparison::Is, Bound::Amount(Formula::Number(0)))]
                ) && !phrasing.claim(subject).is_empty() =>
            {
                denied(&phrasing.claim(subject), true)
            }
            Self::Test(tested, bounds) => {
                let bounds = bounds.iter().map(|(comparison, bound)| {
                    let bound = match bound {
                        Bound::Amount(amount) => amount.in_words(phrasing),
                        Bound::Percent(percent) => format!("{percent}%"),
                    };
                    if *comparison == Comparison::Is {
                        bound
                    } else {
                        format!("{} {bound}", comparison.in_words())
                    }
                });
                format!(
                    "{} is {}",
                    tested.in_words(phrasing),
                    bounds.collect::<Vec<_>>().join(" and ")
                )
            }
        }
    }
}

/// The opposite of `claim`.
pub fn denied(claim: &str, is_one_test: bool) -> String {
    let verbs = [
        ("you've ", "you haven't "),
        (" have a ", " have no "),
        (" have an ", " have no "),
        (" is ", " is not "),
        (" are ", " are not "),
        (" has ", " has no "),
        (" have ", " have no "),
    ];
    // "An enemy is not weak" would say less than that none is.
    let is_simple = is_one_test && !claim.starts_with("an ");
    match verbs
        .into_iter()
        .find(|(verb, _)| is_simple && claim.contains(verb))
    {
        Some((verb, denial)) => claim.replacen(verb, denial, 1),
        None => format!("it is not so that {claim}"),
    }
}
