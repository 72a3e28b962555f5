//! Which texts an edit to a name or a phrase can affect, so that the others need not be read again.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::{columns, english, phrases};
use crate::table::{Derived, Document, Row, diff};

/// A set of words as a Bloom filter. A text that lacks a bit of a name cannot have that name in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct WordBits(u128);

/// The words of a row's texts, and those that its columns of costs name.
impl Derived for WordBits {
    fn of(row: &Row) -> Self {
        let texts = ["text", "plus_text"]
            .into_iter()
            .filter_map(|field| row.value().get(field)?.as_text());
        let currencies: Vec<_> = columns::currencies(row.record()).collect();
        let currencies = currencies.iter().map(String::as_str);
        Self::of_words(texts.chain(currencies).flat_map(words_of))
    }
}

impl WordBits {
    const NONE: Self = Self(0);

    /// A phrase's single letters and its numbers can stand for any number.
    fn of_phrase(text: &str) -> Self {
        Self::of_words(words_of(text).filter(|word| word.len() > 2 && word.parse::<u64>().is_err()))
    }

    fn of_words<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let bits = |word: &str| {
            // Without these letters at its end, a word is the same as its plural.
            let stem = word.trim_end_matches(['s', 'e', 'i', 'y', 'S', 'E', 'I', 'Y', '\'', '’']);
            let letters = stem
                .chars()
                .filter(|c| !is_an_apostrophe(*c))
                .flat_map(char::to_lowercase);
            let hash = letters.fold(1, |hash: u64, c| {
                (hash ^ u64::from(c)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            });
            [57, 50, 43]
                .into_iter()
                .fold(0, |bits: u128, shift| bits | 1 << ((hash >> shift) % 128))
        };
        Self(words.fold(0, |all, word| all | bits(word)))
    }
}

fn is_an_apostrophe(sign: char) -> bool {
    matches!(sign, '\'' | '’')
}

/// The runs of letters and those of digits. In a script without spaces each character is a word.
fn words_of(mut text: &str) -> impl Iterator<Item = &str> {
    let stands_alone = |c: char| c >= '\u{2e80}';
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let first = text.chars().next()?;
        let goes_on = |c: char| match first {
            _ if stands_alone(first) || stands_alone(c) => false,
            _ if first.is_numeric() => c.is_numeric(),
            _ => c.is_alphabetic() || is_an_apostrophe(c),
        };
        let rest = text[first.len_utf8()..].trim_start_matches(goes_on);
        let word = &text[..text.len() - rest.len()];
        text = rest;
        Some(word)
    })
}

/// The names and phrases that an edit has added, taken away or given another meaning.
pub struct ChangedWords(Vec<WordBits>);

impl ChangedWords {
    /// With more than these it is quicker to take every text as touched.
    const MOST: usize = 64;

    pub fn between(before: &Document, after: &Document) -> Self {
        let mut changed = Vec::new();
        for table in english::tables_of_names().chain([phrases::TABLE]) {
            let [old, new] = diff::unshared(before.named(table).rows(), after.named(table).rows())
                .map(|rows| rows.iter().flat_map(entries).collect::<FxHashSet<_>>());
            changed.extend(old.symmetric_difference(&new).map(|(words, _)| *words));
        }
        Self(if changed.len() > Self::MOST {
            vec![WordBits::NONE]
        } else {
            changed
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a text with these words may now read otherwise.
    pub fn touch(&self, WordBits(has): WordBits) -> bool {
        self.0
            .iter()
            .any(|WordBits(needed)| has & needed == *needed)
    }
}

/// The words that a row adds to the lexicon, each with all that its meaning depends on.
fn entries(row: &Row) -> Vec<(WordBits, String)> {
    let record = row.record();
    let value = |field| {
        row.value()
            .get(field)
            .map(ToString::to_string)
            .unwrap_or_default()
    };
    if record.shape.noun == phrases::NOUN {
        return vec![(
            WordBits::of_phrase(record.text("text")),
            value("text") + &value("effects") + &value("keywords") + &value("draft"),
        )];
    }
    let meaning = format!("{} {}", row.id(), value("debuff"));
    let tags = row
        .value()
        .get("tags")
        .into_iter()
        .flat_map(|tags| tags.items())
        .filter_map(|tag| tag.to_id());
    let words = [row.id().clone(), record.title().into()]
        .into_iter()
        .chain(tags);
    words
        .map(|name: SmolStr| {
            (
                WordBits::of_words(words_of(&name)),
                format!("{name} {meaning}"),
            )
        })
        .filter(|(bits, _)| *bits != WordBits::NONE)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_touches_the_texts_that_have_its_whole_words() {
        let touches = |name, text| {
            ChangedWords(vec![WordBits::of_words(words_of(name))])
                .touch(WordBits::of_words(words_of(text)))
        };
        for (name, text) in [
            ("Berry", "Add 2 BERRIES to your hand."),
            ("twin_fang", "Add a Twin Fang+."),
            ("Keeper's Key", "Gain a Keeper’s Key."),
            ("Zap 2", "Play Zap2."),
            ("火球", "获得一张火球。"),
        ] {
            assert!(touches(name, text), "{name}");
        }
        for name in ["D", "Dam", "Card 5", "Dagger", "火球"] {
            assert!(!touches(name, "Deal 6 damage. Draw 1 card."), "{name}");
        }
    }
}
