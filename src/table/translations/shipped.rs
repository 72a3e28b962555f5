//! The translations that go into a game's export.
//!
//! The table keeps the texts of drafts and of deleted rows, so that no translation is lost. Players
//! are not to find them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{NAMES_ROW, Origin, TABLE, source};
use crate::table::{Document, Edit};

/// `document`, with nothing in its translations that tells of a text which the game does not have.
pub fn with_only_texts_in_use(document: &Document) -> Document {
    let mut shipped = document.clone();
    let table = document
        .table(TABLE)
        .filter(|table| !table.rows().is_empty());
    let (Some(table), Some(collect)) = (table, document.schema.source_texts) else {
        return shipped;
    };
    let texts = collect(document);
    let sources: FxHashSet<_> = texts.iter().map(|text| &text.text).collect();
    let by_key: FxHashMap<_, _> = texts.iter().map(|text| (text.key.as_str(), text)).collect();
    let mut rows = Vec::new();
    for row in table.live() {
        if row.id() != NAMES_ROW && !sources.contains(&source(row)) {
            continue;
        }
        let mut value = row.value().clone();
        match by_key.get(row.id().as_str()).map(|text| &text.origin) {
            // The example that was collected may be a sentence of a draft.
            Some(Origin::Phrase { example }) => *value.slot("example") = example.as_str().into(),
            // It still serves the rows that have the same text, but its key names one that is gone.
            None if row.id() != NAMES_ROW => {
                *value.slot("id") = format!("shared.{}", rows.len()).as_str().into();
                value.remove("example");
            }
            _ => {}
        }
        rows.push(row.with_value(value));
    }
    Edit::rearrange(document, document.id_of(TABLE), rows).apply(&mut shipped);
    shipped
}
