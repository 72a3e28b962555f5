//! The check that translations fit on their cards, which takes the fonts.

use egui::{Pos2, Rect};
use rustc_hash::FxHashMap;

use super::PIXELS_PER_POINT;
use super::raster::Canvas;
use crate::deck::translation::translated_cards;
use crate::game::preview::{Art, CardFace};
use crate::table::check::{DocumentIndex, codes};
use crate::table::rules_text::TextChecker;
use crate::table::translations::{self, TABLE};
use crate::table::{Path, Problem};
use crate::view::theme::DARK;
use crate::view::widgets::art::Gallery;
use crate::view::widgets::card::{self, Overflow};

#[derive(Default)]
pub struct TranslationsFit {
    /// A project with one language never needs it.
    canvas: Option<Canvas>,
    /// What the last check found of each face, since an edit changes few of them.
    known: FxHashMap<String, Overflow>,
}

impl TranslationsFit {
    fn measure(&mut self, face: &CardFace) -> Overflow {
        let canvas = self
            .canvas
            .get_or_insert_with(|| Canvas::new(PIXELS_PER_POINT));
        let rect = Rect::from_min_size(Pos2::ZERO, card::size(card::WIDTH));
        let bare = CardFace {
            art: Art::default(),
            ..face.clone()
        };
        let mut overflow = Overflow::default();
        canvas.shapes(rect.size(), &mut |painter| {
            overflow = card::paint(painter, &DARK, &mut Gallery::default(), rect, &bare, false);
        });
        overflow
    }
}

impl TextChecker for TranslationsFit {
    fn check(&mut self, lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
        let earlier = std::mem::take(&mut self.known);
        for language in translations::languages(lookup.document) {
            let mut reported = rustc_hash::FxHashSet::default();
            for card in translated_cards(lookup.document, &language) {
                let face = &card.face;
                let words = format!(
                    "{} {:?}",
                    card::spoken(face),
                    (&face.keywords, &face.cost, &face.second_cost)
                );
                let overflow = earlier
                    .get(&words)
                    .copied()
                    .unwrap_or_else(|| self.measure(face));
                self.known.insert(words, overflow);
                let parts = [
                    ("name", overflow.name, &card.name_key),
                    ("text", overflow.text, &card.text_key),
                ];
                for (field, _, key) in parts.into_iter().filter(|(_, overflows, _)| *overflows) {
                    let Some(key) = key.as_ref().filter(|key| reported.insert((*key).clone()))
                    else {
                        continue;
                    };
                    let message =
                        format!("in {} the {field} does not fit on the card", language.name);
                    // Generated text is translated by its phrases, and has no cell but the card's.
                    let (table, row, column) = match lookup.find(TABLE, key) {
                        Some(row) => (TABLE, Some(row), language.code.as_str()),
                        None => ("cards", lookup.find("cards", &face.art.id), field),
                    };
                    let finding = codes::TRANSLATION_OVERFLOW.at(Path::field(column), message);
                    problems.extend(row.map(|row| finding.in_row(table, row)));
                }
            }
        }
    }
}
