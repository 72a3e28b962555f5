//! Rows as a game gets them: complete, in one spelling, and with nothing that is the designer's
//! alone.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::Format;
use crate::table::document::IdSource;
use crate::table::rules_text::GeneratedText;
use crate::table::sheet::id_from_name;
use crate::table::{Kind, Record, Shape, TableSchema, Value, canonical, translations};

pub struct GameRows {
    format: Format,
    /// They are keyed by table and row id.
    texts: FxHashMap<(&'static str, SmolStr), Vec<GeneratedText>>,
}

impl GameRows {
    pub fn new(format: Format, generated: Vec<GeneratedText>) -> Self {
        let mut texts = FxHashMap::<_, Vec<_>>::default();
        for text in generated {
            texts
                .entry((text.table, text.row.clone()))
                .or_default()
                .push(text);
        }
        Self { format, texts }
    }

    pub fn row(&self, table: &TableSchema, written: &Value) -> Value {
        let record = table.record(written);
        let mut row = written.clone();
        for generated in self
            .texts
            .get(&(table.name, record.id("id")))
            .into_iter()
            .flatten()
        {
            if record.text(generated.field).trim().is_empty() {
                *row.slot(generated.field) = generated.text.as_str().into();
            }
        }
        for_each_record(record.shape, &mut row, &|shape, value| {
            value.remove("notes");
            give_items_ids(shape, value);
            if self.format.is_playable_build() {
                keep_only_what_is_played(shape, value);
            }
            if self.format == Format::Jengine {
                adapt_to_jengine(shape, value);
            }
        });
        let mut row = canonical::record(Record {
            shape: record.shape,
            value: &row,
        });
        if self.format == Format::Json {
            for_each_record(record.shape, &mut row, &write_every_field);
        }
        row
    }
}

/// Changes `value`, and then every record inside it.
fn for_each_record(shape: &Shape, value: &mut Value, change: &impl Fn(&Shape, &mut Value)) {
    if matches!(value, Value::Object(_)) {
        change(shape, value);
    }
    let Value::Object(pairs) = value else { return };
    for (key, inner) in pairs {
        match (shape.field(key).map(|field| &field.kind), inner) {
            (Some(Kind::Record(shape)), inner) => for_each_record(shape, inner, change),
            (Some(Kind::List(kind)), Value::List(items)) => {
                if let Kind::Record(shape) = &**kind {
                    for item in items.iter_mut() {
                        for_each_record(shape, item, change);
                    }
                }
            }
            _ => {}
        }
    }
}

/// An item that can have an id and a name, as an enemy's move can, gets the first from the second.
fn give_items_ids(shape: &Shape, value: &mut Value) {
    for field in &shape.fields {
        let Kind::List(kind) = &field.kind else {
            continue;
        };
        let Kind::Record(item_shape) = &**kind else {
            continue;
        };
        let has_both = ["id", "name"].map(|name| item_shape.field(name).is_some()) == [true; 2];
        if !has_both || value.get(field.name).is_none() {
            continue;
        }
        let Value::List(items) = value.slot(field.name) else {
            continue;
        };
        // An id outranks a name, so a new id must not be the name of another item.
        let taken = items
            .iter()
            .flat_map(|item| [item.get("id"), item.get("name")])
            .flatten();
        let mut owners = FxHashMap::<String, usize>::default();
        for word in taken.filter_map(Value::to_id) {
            *owners.entry(word.into()).or_default() += 1;
        }
        let mut ids = IdSource::avoiding(owners.keys().cloned().collect());
        for item in items
            .iter_mut()
            .filter(|item| item.get("id").is_none_or(Value::is_absent))
        {
            let name = item
                .get("name")
                .and_then(Value::as_text)
                .unwrap_or_default();
            let wanted = id_from_name(name);
            // A number would be taken for an index.
            let id = if wanted.is_empty() || Value::from(wanted.as_str()).to_int().is_some() {
                ids.take(&id_from_name(item_shape.noun))
            } else if wanted == name && owners.get(name) == Some(&1) {
                wanted
            } else {
                ids.take(&wanted)
            };
            *item.slot("id") = id.as_str().into();
        }
    }
}

/// The engine knows an item by its id, and its editor refuses an odd value even where it means
/// nothing.
fn adapt_to_jengine(shape: &Shape, value: &mut Value) {
    for field in &shape.fields {
        let record = Record { shape, value };
        if record.written(field.name).is_some() && !field.applies_to(record) {
            *value.slot(field.name) = field.default.clone();
        } else if let Kind::ItemOf(list) = field.kind
            && let Some(index) = record.item(field.name)
            && let Some(id) = record.get(list).items()[index].get("id")
            && record.find_item(list, id) == Some(index)
        {
            let id = id.clone();
            *value.slot(field.name) = id;
        }
    }
}

/// A game outside jengine knows no defaults.
fn write_every_field(shape: &Shape, value: &mut Value) {
    let record = Record { shape, value };
    let known = shape
        .game_fields()
        .map(|field| (SmolStr::from(field.name), record.get(field.name).clone()));
    let own = record
        .value
        .pairs()
        .iter()
        .filter(|(key, _)| shape.field(key).is_none())
        .cloned();
    *value = Value::Object(known.chain(own).collect());
}

/// A column of the designer's own may hold anything, and is not for testers' eyes.
fn keep_only_what_is_played(shape: &Shape, value: &mut Value) {
    let is_a_language =
        |key| shape.noun == translations::NOUN && translations::objection(key).is_none();
    let played = value
        .pairs()
        .iter()
        .filter(|(key, _)| shape.field(key).is_some() || is_a_language(key));
    *value = Value::Object(played.cloned().collect());
}
