//! The player's words in another language. No rule depends on any of it.

mod dictionary;
mod message;
mod phrases;

pub use dictionary::Dictionary;
pub use message::{Plurals, placeholders, plural_choices};
pub use phrases::{GeneratedSentence, name_mark};
use smol_str::SmolStr;

use super::{Content, ResourceId};

/// Says one of the interface's texts in the speaker's language, with the arguments in the place of
/// `{1}`, `{2}` and so on. A test collects these texts for the translators.
macro_rules! say {
    ($speaker:expr, $english:literal $(, $argument:expr)* $(,)?) => {
        $speaker.dictionary().say($english, &[$(&$argument),*])
    };
}
pub(crate) use say;

/// What translated content needs to word its rules.
pub struct Translation {
    pub dictionary: Dictionary,
    /// The English content, with a [`name_mark`] in the place of each name. In what is generated
    /// from it, names can be told from the words around them.
    pub marked: Content,
    /// What each mark stands for.
    pub names: Vec<SmolStr>,
}

impl Content {
    pub fn dictionary(&self) -> &Dictionary {
        match &self.translation {
            Some(translation) => &translation.dictionary,
            None => Dictionary::english(),
        }
    }

    /// What `generate` says in English, in this content's language.
    pub fn worded(&self, generate: impl FnOnce(&Content) -> String) -> String {
        let Some(translation) = &self.translation else {
            return generate(self);
        };
        GeneratedSentence::all_in(&generate(&translation.marked), &translation.names)
            .iter()
            .map(|sentence| sentence.translated(&translation.dictionary))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// A resource as it stands after a number. Only English is known to want that in lower case.
    pub fn resource_noun(&self, resource: ResourceId) -> String {
        match self.translation {
            Some(_) => self[resource].label.name.to_string(),
            None => self[resource].noun(),
        }
    }
}
