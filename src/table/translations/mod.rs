//! The table of translations: a row for each text that players read, and a column for each
//! language.

mod check;
mod shipped;
mod update;

pub use check::check;
pub use shipped::with_only_texts_in_use;
use smol_str::SmolStr;
pub use update::update;

use super::{Digest, Document, Field, Kind, Presence, Row, Shape, Table, TableSchema, Value};
use crate::engine::{Dictionary, Plurals, placeholders, plural_choices};

pub const TABLE: &str = "translations";
pub const NOUN: &str = "translation";
/// The row that names the languages, as in jengine's string table.
pub const NAMES_ROW: &str = "_name";

pub fn table() -> TableSchema {
    let fields = vec![
        Field::new("source", Kind::Prose, "The text as it was when it was collected."),
        Field::new("example", Kind::Text, "For a phrase, one sentence that is made from it.")
            .presence(Presence::IfSet),
        Field::new(
            "outdated",
            Kind::list_of(Kind::Text),
            "The languages whose translation is of an earlier source. Changing a translation settles that.",
        )
        .optional(),
    ];
    TableSchema::new(TABLE, "Translation", Shape::new(NOUN, fields))
        .trailed_by(&["example", "outdated", "notes", "draft"])
        .in_section("Your own kinds")
        .about("Your game's words in other languages. Add a language to collect them here.")
}

/// A text that players read.
pub struct SourceText {
    pub key: String,
    pub text: SmolStr,
    pub origin: Origin,
}

pub enum Origin {
    Cell {
        table: &'static str,
        row: SmolStr,
        field: &'static str,
    },
    /// A sentence of generated text.
    Phrase { example: String },
    /// A word of the playable build's own, such as a button's.
    Interface,
}

impl SourceText {
    /// For a text that belongs to no row, and so has a key made from its words.
    pub fn named_by_its_words(text: &str, origin: Origin) -> Self {
        let kind = match origin {
            Origin::Interface => "interface",
            Origin::Phrase { .. } | Origin::Cell { .. } => "phrase",
        };
        let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(4).collect();
        Self {
            key: format!(
                "{kind}.{}_{}",
                words.join("_").to_lowercase(),
                fingerprint(text)
            ),
            text: text.into(),
            origin,
        }
    }
}

fn fingerprint(text: &str) -> String {
    Digest::of(text.as_bytes()).short().into()
}

pub struct Language {
    pub code: SmolStr,
    pub name: SmolStr,
    pub plurals: Plurals,
}

/// The key of a row's text. `path` leads from the row to the text, as `moves.2.name` does.
pub fn text_key(table: &str, row: &str, path: &str) -> String {
    format!("{table}.{row}.{path}")
}

/// `None` unless `code` is a language with at most a script and a region. Unicode takes almost any
/// word after a language for a variant, which would make a language of `de_notes` and ship it.
fn plurals_of(code: &str) -> Option<Plurals> {
    const SCRIPTS: &str = "arab cyrl deva guru hans hant hebr jpan kore latn mong";
    let is_script_or_region = |part: &str| {
        let is_script = |script: &str| script.eq_ignore_ascii_case(part);
        part.len() == 2
            || part.bytes().all(|byte| byte.is_ascii_digit())
            || SCRIPTS.split(' ').any(is_script)
    };
    Plurals::of(code).filter(|_| code.split(['-', '_']).skip(1).all(is_script_or_region))
}

/// A language is a column that is headed by its code. Any other is the designer's own.
pub fn languages(document: &Document) -> Vec<Language> {
    let Some(table) = document.table(TABLE) else {
        return Vec::new();
    };
    let names = table.find(NAMES_ROW);
    let mut seen = rustc_hash::FxHashSet::default();
    let columns = table
        .rows()
        .iter()
        .flat_map(|row| &row.analysis().extra_keys);
    columns
        .filter(|code| seen.insert(*code))
        .filter_map(|code| {
            Some(Language {
                plurals: plurals_of(code)?,
                name: names
                    .and_then(|row| cell(row, code))
                    .unwrap_or(code.clone()),
                code: code.clone(),
            })
        })
        .collect()
}

/// What the language that the tables are written in is called.
pub fn source_language(document: &Document) -> SmolStr {
    let names = document
        .table(TABLE)
        .and_then(|table| table.find(NAMES_ROW));
    names
        .and_then(|row| cell(row, "source"))
        .unwrap_or("English".into())
}

fn cell(row: &Row, column: &str) -> Option<SmolStr> {
    let value = row.value().get(column)?;
    let text = value.as_text().map(SmolStr::new).or(value.to_id())?;
    Some(text).filter(|text| !text.trim().is_empty())
}

fn source(row: &Row) -> SmolStr {
    cell(row, "source").unwrap_or_default()
}

/// What `outdated` holds for a translation. It stops counting as soon as the translation changes.
fn outdated_mark(code: &str, translation: &str) -> SmolStr {
    format!("{code}:{}", fingerprint(translation)).into()
}

fn is_marked_outdated(row: &Row, code: &str, translation: &str) -> bool {
    row.record()
        .ids("outdated")
        .any(|mark| mark == outdated_mark(code, translation))
}

impl Language {
    /// Codes are the same in capitals and in small letters.
    pub fn has_code(&self, code: &str) -> bool {
        self.code.eq_ignore_ascii_case(code)
    }

    /// The translations that can be trusted. The others would show wrong numbers or old rules.
    pub fn dictionary(&self, document: &Document) -> Dictionary {
        let mut dictionary = Dictionary::new(self.plurals.clone());
        for row in document.table(TABLE).into_iter().flat_map(Table::live) {
            let source = source(row);
            if let Some(translation) = cell(row, &self.code)
                && !is_marked_outdated(row, &self.code, &translation)
                && self.fault_in(&source, &translation).is_none()
            {
                dictionary.add(row.id().clone(), source, translation);
            }
        }
        dictionary
    }

    /// What is wrong with a translation's placeholders.
    fn fault_in(&self, source: &str, translation: &str) -> Option<String> {
        let wanted = placeholders(source);
        let given = placeholders(translation);
        if let Some(name) = wanted.difference(&given).next() {
            return Some(format!("it lacks the source's `{{{name:.20}}}`"));
        }
        let choices = plural_choices(translation);
        let mut named = given
            .into_iter()
            .chain(choices.iter().map(|(name, _)| *name));
        if let Some(name) = named.find(|name| !wanted.contains(name)) {
            return Some(format!("the source has no `{{{name:.20}}}`"));
        }
        let examples = self.plurals.examples();
        let (name, forms) = choices
            .into_iter()
            .find(|(_, forms)| *forms != examples.len())?;
        let numbers: Vec<_> = examples.iter().map(ToString::to_string).collect();
        Some(format!(
            "the word after `{{{name}:` has {}, and this language needs {}: for {}",
            super::words::counted(forms, "form"),
            examples.len(),
            numbers.join(", then for ")
        ))
    }
}

/// Why a language cannot be added under this code.
pub fn objection(code: &str) -> Option<String> {
    match code {
        "id" => Some("`id` is the name of the first column; write Indonesian as `id-ID`".into()),
        _ if plurals_of(code).is_some() => None,
        _ => Some(format!(
            "{} is not the code of a language, such as `de` or `pt-BR`",
            super::words::quoted(code)
        )),
    }
}

fn new_row(text: &SourceText) -> Value {
    let mut row = Value::object([
        ("id", text.key.as_str().into()),
        ("source", Value::Text(text.text.clone())),
    ]);
    if let Origin::Phrase { example } = &text.origin {
        *row.slot("example") = example.as_str().into();
    }
    row
}
