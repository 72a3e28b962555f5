//! What could come next in a formula or a condition that is being typed.

use super::Vocabulary;
use crate::table::Completions;

const FUNCTIONS: [(&str, &str); 4] = [
    ("min(", "the lesser of two"),
    ("max(", "the greater of two"),
    ("roll(", "a random number between two"),
    ("if(", "a condition, then two numbers"),
];

fn last_word(text: &str) -> &str {
    &text[Completions::at_end_of(text).start..]
}

impl<M> Vocabulary<M> {
    pub fn complete(&self, typed: &str) -> Completions {
        let here = Completions::at_end_of(typed);
        let before = typed[..here.start].trim_end();
        let open = before
            .rfind(['(', ')'])
            .filter(|at| before[*at..].starts_with('('));
        let tested = [" is", " is not"]
            .iter()
            .find_map(|test| before.strip_suffix(test));
        let word = tested
            .or(open.map(|at| &before[..at]))
            .and_then(|head| self.find(last_word(head.trim_end())));
        let filter = before.strip_suffix(':').map(last_word);
        match word {
            Some(word) if let Some(names) = word.about => here.among(names),
            Some(word)
                if let Some((_, names)) =
                    word.filters.iter().find(|(key, _)| Some(*key) == filter) =>
            {
                here.among(*names)
            }
            Some(word) if tested.is_none() && !word.filters.is_empty() => Completions {
                words: word
                    .filters
                    .iter()
                    .map(|(key, _)| (format!("{key}: "), String::new()))
                    .collect(),
                ..here
            },
            _ => {
                let subjects = self.0.iter().map(|word| {
                    let opening = if word.about.is_some() || !word.filters.is_empty() {
                        "("
                    } else {
                        ""
                    };
                    (
                        format!("{}{opening}", word.name),
                        word.phrase.replace("{}", "…"),
                    )
                });
                // After `self.` come that fighter's numbers, and then the names that need no brackets.
                let owner = typed[here.start..]
                    .split_once('.')
                    .map(|(owner, _)| format!("{owner}."));
                let tacit = self.0.iter().find(|word| {
                    word.is_tacit
                        && owner
                            .as_ref()
                            .is_some_and(|owner| word.name.starts_with(owner))
                });
                if let (Some(owner), Some(tacit)) = (&owner, tacit) {
                    let own = subjects.filter_map(|(name, phrase)| {
                        Some((name.strip_prefix(owner)?.to_owned(), phrase))
                    });
                    return Completions {
                        start: here.start + owner.len(),
                        words: own.collect(),
                        names: tacit.about,
                    };
                }
                Completions {
                    words: subjects
                        .chain(FUNCTIONS.map(|(name, help)| (name.into(), help.into())))
                        .collect(),
                    ..here
                }
            }
        }
    }
}
