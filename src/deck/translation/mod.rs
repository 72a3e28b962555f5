//! The deck game in another language: its texts for the translators, and theirs put in.

mod collect;
mod slots;

use std::sync::Arc;

pub use collect::{source_texts, string_table};
use rustc_hash::FxHashMap;
use slots::for_each_text;
use smol_str::SmolStr;

use super::compile::Compiler;
use super::faces;
use super::wording::{card_text, potion_in_words, relic_in_words, status_in_words};
use crate::engine::{
    CardId, Content, Dictionary, PotionId, RelicId, StatusId, Translation, name_mark,
};
use crate::game::SetupError;
use crate::game::preview::CardFace;
use crate::table::check::DocumentIndex;
use crate::table::translations::Language;
use crate::table::{Document, translations};

pub fn dictionary(document: &Document, code: &str) -> Result<Dictionary, SetupError> {
    let languages = translations::languages(document);
    let codes = languages.iter().map(|language| language.code.as_str());
    match languages.iter().find(|language| language.has_code(code)) {
        Some(language) => Ok(language.dictionary(document)),
        None if code.eq_ignore_ascii_case("en") => Ok(Dictionary::english().clone()),
        None => Err(SetupError::unknown("language", code, codes)),
    }
}

/// Every row that is no draft, whether or not a game could come upon it.
pub fn compile_all_rows(document: &Document) -> Content {
    let lookup = DocumentIndex::of(document);
    let mut compiler = Compiler::new(&lookup);
    let live = |table| document.named(table).live();
    for row in live("cards") {
        compiler.card(row);
    }
    for row in live("relics") {
        compiler.relic(row);
    }
    for row in live("potions") {
        compiler.potion(row);
    }
    for row in live("statuses") {
        compiler.status(row.id());
    }
    for row in live("enemies") {
        compiler.enemy(row);
    }
    for row in live("encounters") {
        compiler.encounter(row);
    }
    for row in live("events").chain(live("menus")) {
        compiler.menu(row);
    }
    for row in live("levels") {
        compiler.add_level(row);
    }
    compiler.run_rules();
    compiler.finish()
}

pub struct TranslatedCard {
    pub face: CardFace,
    /// The keys of its name and its text, if they are other than in the tables.
    pub name_key: Option<String>,
    pub text_key: Option<String>,
}

/// Every card and upgrade, as it looks in this language.
pub fn translated_cards(document: &Document, language: &Language) -> Vec<TranslatedCard> {
    let source = compile_all_rows(document);
    let content = source.clone().in_language(language.dictionary(document));
    let card = |id: CardId| {
        let [own, base] = [id, source.base_of(id)].map(|id| &source[id]);
        let key = |path: &str| translations::text_key("cards", &own.label.id, path);
        let has_own_name =
            own.upgraded && own.label.name.strip_suffix('+') != Some(&base.label.name);
        let name_path = if has_own_name { "plus.name" } else { "name" };
        let text_path = if own.text == base.text {
            "text"
        } else {
            "plus_text"
        };
        TranslatedCard {
            face: faces::printed(&content, id),
            name_key: (content[id].label.name != own.label.name).then(|| key(name_path)),
            text_key: (content.card_template(id) != source.card_template(id))
                .then(|| key(text_path)),
        }
    };
    (0..content.cards.len() as u32)
        .map(CardId)
        .map(card)
        .collect()
}

impl Compiler<'_> {
    pub fn finish_in(self, dictionary: Option<Dictionary>) -> Content {
        match dictionary {
            Some(dictionary) => self.finish().in_language(dictionary),
            None => self.finish(),
        }
    }
}

impl Content {
    /// Whatever has no translation stays as it is.
    pub fn in_language(mut self, dictionary: Dictionary) -> Self {
        self.forget_generated_texts();
        let (marked, names) = self.marked(&dictionary);
        for_each_text(&mut self, &mut |slot| {
            if let Some(translation) = slot.translation(&dictionary) {
                *slot.text = translation;
            }
        });
        self.translation = Some(Arc::new(Translation {
            dictionary,
            marked,
            names,
        }));
        self
    }

    /// A text that says just what would be generated, as an export's does, is translated by its
    /// phrases. Statuses come first, since a card's text can quote one.
    fn forget_generated_texts(&mut self) {
        for at in 0..self.statuses.len() {
            if self.statuses[at].text == status_in_words(self, StatusId(at as u16)).join(" ") {
                self.statuses[at].text = SmolStr::default();
            }
        }
        for at in 0..self.cards.len() {
            if self.cards[at].text == card_text(self, CardId(at as u32)) {
                self.cards[at].text = SmolStr::default();
            }
        }
        for at in 0..self.relics.len() {
            if self.relics[at].text == relic_in_words(self, RelicId(at as u32)).join(" ") {
                self.relics[at].text = SmolStr::default();
            }
        }
        for at in 0..self.potions.len() {
            if self.potions[at].text == potion_in_words(self, PotionId(at as u32)) {
                self.potions[at].text = SmolStr::default();
            }
        }
    }

    /// A copy with marks for its names, and what each mark stands for. Equal names get equal marks,
    /// since the wording compares them.
    fn marked(&self, dictionary: &Dictionary) -> (Self, Vec<SmolStr>) {
        let mut marked = self.clone();
        let mut names = Vec::new();
        let mut numbers = FxHashMap::default();
        for_each_text(&mut marked, &mut |slot| {
            if slot.is_a_name {
                let number = *numbers.entry(slot.text.clone()).or_insert_with(|| {
                    names.push(slot.translation(dictionary).unwrap_or(slot.text.clone()));
                    names.len() - 1
                });
                *slot.text = name_mark(number);
            }
        });
        (marked, names)
    }
}
