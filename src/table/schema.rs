//! The one description of a game's tables, which drives the editor, the checks and the exports.

use super::check::DocumentIndex;
use super::rules_text::RulesText;
use super::translations::SourceText;
use super::{Code, Document, Field, Finding, Kind, Presence, Problem, Record, Value};
use crate::table::Strictness;

/// Every table of one rule set.
pub struct Schema {
    /// The rule set's name in `deckbench.json`.
    pub game: &'static str,
    /// Whether a project that names no rule set is of this one.
    pub is_default: bool,
    pub tables: Vec<TableSchema>,
    /// The checks that need more than one row.
    pub check: fn(&DocumentIndex, &mut Vec<Problem>),
    /// The warnings about single rows that other rows have made groundless.
    pub waived: fn(&DocumentIndex) -> Vec<&'static Code>,
    /// Set if the game reads its rows' text into their other fields.
    pub rules_text: Option<&'static dyn RulesText>,
    /// Set if the game can be translated. It gives all that its players can come to read.
    pub source_texts: Option<fn(&Document) -> Vec<SourceText>>,
    /// Words that the game itself has coined, each after its noun.
    pub coined: &'static [(&'static str, &'static str)],
}

/// A table's position in its [`Schema`], and so in a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TableId(pub usize);

pub struct TableSchema {
    /// The file's name without `.data`.
    pub name: &'static str,
    /// The `schema` that a new file names.
    pub title: &'static str,
    /// What it is for, said where it is empty.
    pub about: &'static str,
    pub shape: Shape,
    /// The columns that the grid shows first, where the order of the files would bury them.
    pub leading: &'static [&'static str],
    /// The fields that stand after the designer's own columns, where those are what the table is
    /// for.
    pub trailing: &'static [&'static str],
    /// When there are any, each row is one of these, and a row that is absent has its default.
    pub settings: Vec<Setting>,
    /// Whether a jengine game reads this table.
    pub in_jengine: bool,
    /// Whether every project has its file, even with no rows.
    pub essential: bool,
    /// Whether it only serves playtesting, and is no part of the game.
    pub for_testing: bool,
    /// Whether a set-up can name its rows, so that whatever plays the game needs it even if it is
    /// for testing.
    pub in_set_ups: bool,
    /// Rows that every project has without writing them. A row of the same id takes the place of
    /// one.
    pub built_in: Vec<Value>,
    /// Set if its rows are kinds, such as rarities. A name that is none of them is then taken as an
    /// unknown word, this strictly, and a built-in one may be written in any case.
    pub holds_kinds: Option<Strictness>,
    /// Where the window lists it.
    pub section: &'static str,
    /// Set if its rows may name rows that are not there, at the price of a warning; these names
    /// need none.
    pub loose_names: Option<&'static [&'static str]>,
}

/// The fields of a row, or of an object inside one.
#[derive(Clone)]
pub struct Shape {
    /// What one of these is called in a message.
    pub noun: &'static str,
    pub fields: Vec<Field>,
    /// The checks that need nothing but this record. Paths start from the record.
    pub check: Option<fn(Record, &mut Vec<Finding>)>,
    /// What one of these says, in words, for the form to show over its fields.
    pub sentence: Option<fn(Record) -> String>,
}

/// A row of a settings table: its id decides what its `value` holds.
pub struct Setting {
    pub id: &'static str,
    pub group: &'static str,
    pub shape: Shape,
    /// Once this table has a row, the setting counts for nothing.
    pub superseded_by: Option<&'static str>,
}

impl Schema {
    pub fn id_of(&self, table: &str) -> Option<TableId> {
        self.tables
            .iter()
            .position(|schema| schema.name == table)
            .map(TableId)
    }
}

impl TableSchema {
    /// Every row also has an `id`, `notes` and `draft`.
    pub fn new(name: &'static str, title: &'static str, mut shape: Shape) -> Self {
        let id = Field::new(
            "id",
            Kind::Text,
            "What other rows and your game call it. Unique in this table.",
        );
        shape
            .fields
            .insert(0, id.required().also_called(&["key", "identifier", "slug"]));
        shape.fields.extend([
            Field::new("notes", Kind::Prose, "Anything that you want to remember.")
                .also_called(&["note"])
                .presence(Presence::IfSet),
            Field::new(
                "draft",
                Kind::Flag,
                "Left out of games and exports; its problems block nothing.",
            )
            .presence(Presence::IfSet),
        ]);
        Self {
            name,
            title,
            about: "",
            shape,
            leading: &[],
            trailing: &[],
            settings: Vec::new(),
            in_jengine: false,
            essential: false,
            for_testing: false,
            in_set_ups: false,
            built_in: Vec::new(),
            holds_kinds: None,
            section: "",
            loose_names: None,
        }
    }

    /// A table with a row for each of the given fields, which come in named groups.
    pub fn settings(groups: Vec<(&'static str, Vec<Field>)>) -> Self {
        let holding = |value| Self::new("settings", "Setting", Shape::new("setting", vec![value]));
        let settings = groups.into_iter().flat_map(|(group, fields)| {
            fields.into_iter().map(move |field| Setting {
                id: field.name,
                group,
                superseded_by: None,
                shape: holding(Field {
                    name: Setting::VALUE,
                    ..field
                })
                .shape,
            })
        });
        let mut table = holding(Field::new(Setting::VALUE, Kind::Text, ""));
        // An unknown setting's value has no known kind, so it is kept like any extra field.
        table
            .shape
            .fields
            .retain(|field| field.name != Setting::VALUE);
        Self {
            settings: settings.collect(),
            ..table
        }
    }

    pub fn read_by_jengine(self) -> Self {
        Self {
            in_jengine: true,
            ..self.essential()
        }
    }

    pub fn essential(self) -> Self {
        Self {
            essential: true,
            ..self
        }
    }

    pub fn only_for_testing(self) -> Self {
        Self {
            for_testing: true,
            ..self
        }
    }

    pub fn named_by_set_ups(self) -> Self {
        Self {
            in_set_ups: true,
            ..self
        }
    }

    pub fn is_needed_to_play(&self) -> bool {
        !self.for_testing || self.in_set_ups
    }

    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub fn led_by(self, leading: &'static [&'static str]) -> Self {
        Self { leading, ..self }
    }

    pub fn trailed_by(self, trailing: &'static [&'static str]) -> Self {
        Self { trailing, ..self }
    }

    pub fn with_built_in(self, built_in: Vec<Value>) -> Self {
        Self { built_in, ..self }
    }

    pub fn of_kinds(self, strictness: Strictness) -> Self {
        Self {
            holds_kinds: Some(strictness),
            ..self
        }
    }

    pub fn in_section(self, section: &'static str) -> Self {
        Self { section, ..self }
    }

    pub fn built_in_ids(&self) -> impl Iterator<Item = &str> {
        self.built_in
            .iter()
            .filter_map(|row| row.get("id")?.as_text())
    }

    pub fn has_built_in(&self, id: &str) -> bool {
        self.built_in_ids().any(|known| known == id)
    }

    pub fn superseded_by(mut self, table: &'static str, settings: &[&str]) -> Self {
        let named = self
            .settings
            .iter_mut()
            .filter(|setting| settings.contains(&setting.id));
        for setting in named {
            setting.superseded_by = Some(table);
        }
        self
    }

    pub fn is_settings(&self) -> bool {
        !self.settings.is_empty()
    }

    pub fn setting(&self, id: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.id == id)
    }

    pub fn record<'a>(&'a self, row: &'a Value) -> Record<'a> {
        Record {
            shape: self.shape_of(&row.get("id").and_then(Value::to_id).unwrap_or_default()),
            value: row,
        }
    }

    pub fn shape_of(&self, id: &str) -> &Shape {
        self.setting(id)
            .map_or(&self.shape, |setting| &setting.shape)
    }
}

impl Shape {
    pub fn new(noun: &'static str, fields: Vec<Field>) -> Self {
        Self {
            noun,
            fields,
            check: None,
            sentence: None,
        }
    }

    pub fn checked_by(self, check: fn(Record, &mut Vec<Finding>)) -> Self {
        Self {
            check: Some(check),
            ..self
        }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Whether it has a list of records that are shown as sentences.
    pub fn lists_sentences(&self) -> bool {
        let is_a_sentence =
            |item: &Kind| matches!(item, Kind::Record(shape) if shape.sentence.is_some());
        self.fields
            .iter()
            .any(|field| matches!(&field.kind, Kind::List(item) if is_a_sentence(item)))
    }

    /// Every field that can mean something to a game.
    pub fn game_fields(&self) -> impl Iterator<Item = &Field> {
        let is_the_designers = |field: &Field| matches!(field.name, "notes" | "draft");
        self.fields
            .iter()
            .filter(move |field| field.presence.is_shown() && !is_the_designers(field))
    }

    /// The fields that every exported record has.
    pub fn exported(&self) -> impl Iterator<Item = &Field> {
        self.fields
            .iter()
            .filter(|field| field.presence == Presence::Always)
    }
}

impl Setting {
    pub const VALUE: &'static str = "value";

    pub fn field(&self) -> &Field {
        self.shape
            .field(Self::VALUE)
            .expect("a setting is built around its value")
    }

    /// The row that stands in when the table has none for this setting.
    pub fn default_row(&self) -> Value {
        Value::object([
            ("id", self.id.into()),
            (Self::VALUE, self.field().default.clone()),
        ])
    }
}
