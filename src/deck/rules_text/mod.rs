//! Rules text, read into effects and checked against them.
//!
//! Text is cut into sentences of [`tokens`]. The [`grammar`] of [`english`] and the project's own
//! [`lexicon`] turn a sentence into a [`meaning`], and a [`reading`] is what a whole text says.
//! [`fill`] writes that into a row, and [`compare`] holds it against what a row has.

mod as_read;
mod changed_words;
mod checker;
mod columns;
mod compare;
mod english;
mod fill;
mod grammar;
mod lexicon;
mod made_statuses;
mod meaning;
pub mod phrases;
mod reading;
mod sheets;
mod tokens;

pub use as_read::field as as_read_field;
pub use sheets::{is_prose, line_breaks, target_shorthand};

use crate::table::rules_text::{EditSource, RulesText, TextChecker};
use crate::table::{Document, Record, Value};

/// The tables whose text is read.
const TABLES: [&str; 3] = ["cards", "relics", "potions"];

pub struct DeckText;

impl RulesText for DeckText {
    fn read(&self, before: &Document, document: &mut Document, source: &EditSource) {
        if source.is_a_sheet() {
            sheets::add_own_kinds(before, document);
            sheets::add_own_resources(before, document);
            sheets::read_enemies(before, document, source);
        }
        fill::changed_rows(before, document, source);
    }

    fn follow_rename(&self, before: Record, after: &mut Value) {
        as_read::follow_rename(before, after);
    }

    fn checker(&self) -> Box<dyn TextChecker> {
        Box::<checker::RulesTextChecker>::default()
    }
}
