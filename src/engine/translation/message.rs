//! Placeholders such as `{d}`, and words that agree with them, such as `{d:card|cards}`.

use std::collections::BTreeSet;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

/// The order in which a translator writes the forms of a word, which is Unicode's.
const CATEGORIES: [PluralCategory; 6] = [
    PluralCategory::ZERO,
    PluralCategory::ONE,
    PluralCategory::TWO,
    PluralCategory::FEW,
    PluralCategory::MANY,
    PluralCategory::OTHER,
];

/// Every form that a game's numbers can need is met by this one.
const LARGEST_EXAMPLE: i64 = 200;

/// How one language's words agree with whole numbers.
#[derive(Clone)]
pub struct Plurals {
    rules: PluralRules,
    /// The categories that whole numbers have, each with its smallest number.
    forms: Vec<(usize, i64)>,
}

impl Plurals {
    /// `None` unless `code` is that of a known language, such as `de` or `pt-BR`.
    pub fn of(code: &str) -> Option<Self> {
        let whole: LanguageIdentifier = code.parse().ok()?;
        let bare = LanguageIdentifier::from_parts(whole.language, None, None, &[]);
        let rules = [whole, bare]
            .into_iter()
            .find_map(|language| PluralRules::create(language, PluralRuleType::CARDINAL).ok())?;
        let mut forms: Vec<_> = (0..=LARGEST_EXAMPLE)
            .map(|number| (category(&rules, number), number))
            .collect();
        forms.sort_unstable();
        forms.dedup_by_key(|(category, _)| *category);
        Some(Self { rules, forms })
    }

    /// A number for each form that a word must have, in their order.
    pub fn examples(&self) -> Vec<i64> {
        self.forms.iter().map(|(_, number)| *number).collect()
    }

    /// Whatever is not a number, such as `X`, takes the last form.
    fn choose<'a>(&self, forms: &'a str, number: &str) -> &'a str {
        let wanted = number
            .parse()
            .ok()
            .map(|number| category(&self.rules, number));
        let place = self
            .forms
            .iter()
            .position(|(each, _)| Some(*each) == wanted);
        let chosen = place.and_then(|place| forms.split('|').nth(place));
        chosen.or(forms.rsplit('|').next()).unwrap_or_default()
    }

    /// Chooses each word's form by the value of its placeholder, and leaves the placeholders.
    pub fn agree(&self, text: &str, value: impl Fn(&str) -> Option<String>) -> String {
        rewrite(text, |name, forms| {
            Some(self.choose(forms?, &value(name)?).into())
        })
    }

    /// Puts in the arguments, counted from 1. A word that agrees with an argument which is itself a
    /// placeholder goes on agreeing with that.
    pub fn fill(&self, text: &str, arguments: &[String]) -> String {
        rewrite(text, |name, forms| {
            let argument = arguments.get(name.parse::<usize>().ok()?.checked_sub(1)?)?;
            let inner = argument
                .strip_prefix('{')
                .and_then(|rest| rest.strip_suffix('}'));
            Some(match (forms, inner) {
                (None, _) => argument.clone(),
                (Some(forms), Some(inner)) => format!("{{{inner}:{forms}}}"),
                (Some(forms), None) => self.choose(forms, argument).into(),
            })
        })
    }
}

fn category(rules: &PluralRules, number: i64) -> usize {
    let found = rules.select(number.unsigned_abs()).ok();
    let place = CATEGORIES
        .iter()
        .position(|each| Some(each) == found.as_ref());
    place.unwrap_or(CATEGORIES.len() - 1)
}

/// Gives `replace` the name and any forms in each pair of braces. `None` leaves them as they are.
fn rewrite<'a>(
    text: &'a str,
    mut replace: impl FnMut(&'a str, Option<&'a str>) -> Option<String>,
) -> String {
    let mut pieces = text.split('{');
    let mut rewritten = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let replaced = piece.split_once('}').and_then(|(inside, rest)| {
            let new = match inside.split_once(':') {
                Some((name, forms)) => replace(name, Some(forms)),
                None => replace(inside, None),
            };
            Some(new? + rest)
        });
        rewritten += &replaced.unwrap_or_else(|| format!("{{{piece}"));
    }
    rewritten
}

/// The names of those that show a value.
pub fn placeholders(text: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    rewrite(text, |name, forms| {
        names.extend(forms.is_none().then_some(name));
        None
    });
    names
}

/// Each word that agrees with a placeholder, as that one's name and the number of its forms.
pub fn plural_choices(text: &str) -> Vec<(&str, usize)> {
    let mut choices = Vec::new();
    rewrite(text, |name, forms| {
        choices.extend(forms.map(|forms| (name, forms.split('|').count())));
        None
    });
    choices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_its_own_forms() {
        let examples = |code| Plurals::of(code).map(|plurals| plurals.examples());
        assert_eq!(examples("de-AT"), Some(vec![1, 0]));
        assert_eq!(examples("ru"), Some(vec![1, 2, 0]));
        assert_eq!(examples("ja"), Some(vec![0]));
        assert_eq!([examples("comment"), examples("max")], [None, None]);

        let russian = Plurals::of("ru").unwrap();
        let cards = |number: &str| russian.fill("{1} {1:карта|карты|карт}", &[number.into()]);
        assert_eq!(
            ["21", "3", "11", "X", "{m}"].map(cards),
            [
                "21 карта",
                "3 карты",
                "11 карт",
                "X карт",
                "{m} {m:карта|карты|карт}"
            ]
        );
    }

    #[test]
    fn stray_braces_stay_as_they_are() {
        let english = Plurals::of("en").unwrap();
        assert_eq!(
            english.fill("{ {1} {0} {2}} {1", &["{2}".into()]),
            "{ {2} {0} {2}} {1"
        );
    }
}
