//! What each card says where its text is blank.

use super::compile::compile;
use super::wording;
use crate::game::catalogue::Catalogue;
use crate::table::Document;
use crate::table::rules_text::GeneratedText;

pub fn of(document: &Document) -> Vec<GeneratedText> {
    let content = compile(&Catalogue::of(document));
    let mut texts = Vec::new();
    for (row, card) in document.named("cards").rows().iter().zip(&content.cards) {
        if !row.is_draft() {
            let text = wording::rules(&content, card);
            texts.push(GeneratedText {
                table: "cards",
                row: row.id().clone(),
                field: "text",
                text,
            });
        }
    }
    texts
}
