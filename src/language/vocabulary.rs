//! The subjects that a game lets formulas and conditions speak of.

use crate::table::scan::Piece;
use crate::table::{Mention, Names};

/// `M` is what a word means to the game.
pub struct Vocabulary<M>(pub Vec<Word<M>>);

/// Every subject reads as a number. One that is about a name, as `self.state(weak)` is, can also be
/// tested with `is`, which holds when that number is not 0.
pub struct Word<M> {
    pub name: String,
    /// A second spelling, which is read but never suggested.
    pub other_name: Option<String>,
    /// Its own part of the name may be left out, so that `self.weak` is `self.state(weak)`.
    pub is_tacit: bool,
    pub meaning: M,
    /// The number in English, with `{}` for the name.
    pub phrase: String,
    /// The `is` test in English.
    pub claim: String,
    /// What the name that it needs is taken from.
    pub about: Option<Names>,
    /// Those that it may be given, as in `cards(tag: fire)`.
    pub filters: Vec<(&'static str, Names)>,
    /// Whether it is a part of some whole, and so can be tested against a percentage.
    pub has_whole: bool,
}

/// A subject as it was written.
pub struct Term<M: 'static> {
    pub word: &'static Word<M>,
    pub about: Option<Mention>,
    pub filters: Vec<(&'static str, Mention)>,
}

impl<M> Vocabulary<M> {
    pub fn find(&self, name: &str) -> Option<&Word<M>> {
        self.0.iter().find(|word| {
            let mut names = std::iter::once(&word.name).chain(&word.other_name);
            names.any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    /// The word that is left out of `self.weak`, and the name that stands in its place.
    pub fn find_tacit<'a>(&self, written: Piece<'a>) -> Option<(&Word<M>, Piece<'a>)> {
        let (owner, name) = written.split_once('.')?;
        let is_one_word = name.words().count() == 1 && !name.text.contains(['.', '(']);
        let has_that_owner = |word: &&Word<M>| {
            word.is_tacit
                && word
                    .name
                    .split_once('.')
                    .is_some_and(|(known, _)| known.eq_ignore_ascii_case(owner.text))
        };
        let word = self
            .0
            .iter()
            .find(has_that_owner)
            .filter(|_| is_one_word && self.find(written.text).is_none())?;
        Some((word, name))
    }
}

impl<M> Word<M> {
    pub fn new(name: impl Into<String>, meaning: M, phrase: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            other_name: None,
            is_tacit: false,
            meaning,
            phrase: phrase.into(),
            claim: String::new(),
            about: None,
            filters: Vec::new(),
            has_whole: false,
        }
    }

    pub fn about(self, names: Names, claim: impl Into<String>) -> Self {
        Self {
            about: Some(names),
            claim: claim.into(),
            ..self
        }
    }

    pub fn claiming(self, claim: &str) -> Self {
        Self {
            claim: claim.into(),
            ..self
        }
    }

    pub fn filtered_by(self, filters: Vec<(&'static str, Names)>) -> Self {
        Self { filters, ..self }
    }

    pub fn of_a_whole(self) -> Self {
        Self {
            has_whole: true,
            ..self
        }
    }
}

impl<M> Term<M> {
    /// Empty if it is about none.
    pub fn name(&self) -> &str {
        self.about.as_ref().map_or("", |about| &about.name)
    }

    pub fn filter(&self, key: &str) -> Option<&str> {
        self.filters
            .iter()
            .find(|(given, _)| *given == key)
            .map(|(_, mention)| mention.name.as_str())
    }
}
