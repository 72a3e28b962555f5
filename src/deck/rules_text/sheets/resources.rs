//! The resources that a sheet's cards cost and gain.

use super::changed;
use crate::deck::rules_text::TABLES;
use crate::deck::rules_text::columns::currencies;
use crate::deck::rules_text::lexicon::Lexicon;
use crate::deck::rules_text::reading::Reader;
use crate::table::check::DocumentIndex;
use crate::table::sheet::id_from_name;
use crate::table::{Document, Edit, Row};

/// Makes a resource of Honey if cards have a `Honey cost` and some text says `Gain 2 Honey`. The
/// column alone might be anything, such as what the picture cost.
pub fn add_own_resources(before: &Document, document: &mut Document) {
    let cards = changed(before, document, document.id_of("cards"));
    let mut paid: Vec<_> = cards
        .flat_map(|(_, row, _)| currencies(row.record()))
        .collect();
    paid.sort_unstable();
    paid.dedup();
    let table = document.id_of("resources");
    if paid.is_empty() || document[table].unreadable.is_some() {
        return;
    }
    let lookup = DocumentIndex::of(document);
    let lexicon = Lexicon::of(&lookup);
    let schema = document[table].schema;
    let mut ids = document[table].id_source();
    let mut added = Vec::new();
    for row in TABLES
        .into_iter()
        .flat_map(|name| document.named(name).rows())
    {
        let reader = Reader {
            lexicon: &lexicon,
            row: row.record(),
            upgraded: false,
            is_type_open: false,
            reads_columns: false,
        };
        let text = reader.text().to_lowercase();
        if !paid.iter().any(|name| text.contains(name)) {
            continue;
        }
        for missing in reader
            .read()
            .unread
            .into_iter()
            .filter_map(|unread| unread.missing)
        {
            if missing.tables.contains(&schema.name)
                && let Ok(at) = paid.binary_search(&missing.name.to_lowercase())
            {
                paid.remove(at);
                let mut resource = document.fresh_record(&schema.shape);
                *resource.slot("id") = ids.take(&id_from_name(&missing.name)).as_str().into();
                *resource.slot("name") = missing.name.as_str().into();
                added.push(Row::new(schema, resource));
            }
        }
    }
    let edit = Edit::insert(table, document[table].rows().len(), added);
    drop(lexicon);
    edit.apply(document);
}
