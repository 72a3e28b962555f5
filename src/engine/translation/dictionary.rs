//! One language's translations.

use std::fmt::Display;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::Plurals;

#[derive(Clone)]
pub struct Dictionary {
    pub plurals: Plurals,
    /// Each source text has its translations, with their keys.
    entries: FxHashMap<SmolStr, Vec<(SmolStr, SmolStr)>>,
}

impl Dictionary {
    pub fn new(plurals: Plurals) -> Self {
        Self {
            plurals,
            entries: FxHashMap::default(),
        }
    }

    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Dictionary> =
            LazyLock::new(|| Dictionary::new(Plurals::of("en").expect("English is known")));
        &ENGLISH
    }

    pub fn add(&mut self, key: SmolStr, source: SmolStr, translation: SmolStr) {
        self.entries
            .entry(source)
            .or_default()
            .push((key, translation));
    }

    /// Only a translation of this very text will do, and best the one under this key. So a text that
    /// has changed is never shown in its old words, and a row that is renamed keeps its translations.
    pub fn get(&self, key: &str, source: &str) -> Option<&SmolStr> {
        let all = self.entries.get(source)?;
        let own = all.iter().find(|(each, _)| each == key);
        own.or(all.first()).map(|(_, translation)| translation)
    }

    /// The translation, or else the source.
    pub fn translate<'a>(&'a self, key: &str, source: &'a str) -> &'a str {
        self.get(key, source).map_or(source, SmolStr::as_str)
    }

    pub fn say(&self, english: &str, arguments: &[&dyn Display]) -> String {
        let arguments: Vec<_> = arguments.iter().map(ToString::to_string).collect();
        match self.get("", english) {
            Some(translation) => self.plurals.fill(translation, &arguments),
            None => Self::english().plurals.fill(english, &arguments),
        }
    }
}
