//! What each card, relic, potion and status says where its text is blank.

use super::compile::Compiler;
use super::wording::{card_text, relic_in_words, status_in_words};
use crate::deck::wording::potion_in_words;
use crate::table::check::DocumentIndex;
use crate::table::rules_text::GeneratedText;
use crate::table::{Document, Row};

pub fn of(document: &Document) -> Vec<GeneratedText> {
    let lookup = DocumentIndex::of(document);
    let mut compiler = Compiler::new(&lookup);
    let blank = |table| {
        document
            .named(table)
            .live()
            .filter(|row| row.record().text("text").trim().is_empty())
    };
    let cards: Vec<_> = blank("cards")
        .map(|row| (row, compiler.card(row)))
        .collect();
    let relics: Vec<_> = blank("relics")
        .map(|row| (row, compiler.relic(row)))
        .collect();
    let statuses: Vec<_> = blank("statuses")
        .filter_map(|row| Some((row, compiler.status(row.id())?)))
        .collect();
    let potions: Vec<_> = blank("potions")
        .map(|row| (row, compiler.potion(row)))
        .collect();
    let content = compiler.finish();

    let mut texts = Vec::new();
    let mut add = |table, row: &Row, field, text| {
        texts.push(GeneratedText {
            table,
            row: row.id().clone(),
            field,
            text,
        });
    };
    for (row, card) in cards {
        let text = card_text(&content, card);
        let upgraded = content[card]
            .upgrade
            .map(|upgrade| card_text(&content, upgrade));
        if let Some(upgraded) = upgraded.filter(|upgraded| *upgraded != text) {
            add("cards", row, "plus_text", upgraded);
        }
        add("cards", row, "text", text);
    }
    for (row, relic) in relics {
        add(
            "relics",
            row,
            "text",
            relic_in_words(&content, relic).join(" "),
        );
    }
    for (row, potion) in potions {
        add("potions", row, "text", potion_in_words(&content, potion));
    }
    for (row, status) in statuses {
        add(
            "statuses",
            row,
            "text",
            status_in_words(&content, status).join(" "),
        );
    }
    texts
}
