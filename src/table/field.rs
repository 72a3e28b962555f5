//! The description of one field: what it holds, and how it is shown.

use std::ops::RangeInclusive;

use super::{Document, Notation, Record, Shape, Value, cell, words};

/// No game quantity goes beyond this, either way.
pub const QUANTITY_LIMIT: i32 = 1_000_000;
/// The most repeats, or copies, that one cell may ask for.
pub const REPEAT_LIMIT: i32 = 1_000;

#[derive(Clone)]
pub enum Kind {
    Text,
    /// Text that may run to several lines.
    Prose,
    Int(RangeInclusive<i32>),
    Flag,
    Keyword(&'static [&'static str], Strictness),
    /// The id of a row in the named table.
    Reference(&'static str),
    /// One item of the named list in the same record, given by its `id`, its `name` or its index.
    ItemOf(&'static str),
    /// The path of a picture, or the key by which a jengine game knows one.
    Picture,
    List(Box<Kind>),
    Record(Shape),
    /// Tests and groups of them, which the notation checks.
    Condition(&'static dyn Notation),
    /// What a profile's rule says to do, likewise.
    Order(&'static dyn Notation),
}

/// A word that no table lists: it exists by being written somewhere, as a tag does.
#[derive(Clone, Copy, PartialEq)]
pub struct CoinedName {
    pub noun: &'static str,
    /// Whether writing it here makes it exist, where elsewhere it is only asked for.
    pub coins: bool,
}

/// What becomes of a word that is not among a keyword's options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    Error,
    /// A warning, which ends with this consequence.
    Warning(&'static str),
    /// The options are only suggestions.
    Free,
    /// The options are the built-in rows of this table, and any other id in it will do too.
    OrRow(&'static str),
}

/// When a field is written out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// The field is written on every exported row.
    Always,
    /// The field is written only where it is set.
    IfSet,
    /// Never: another tool writes it, and it is only checked to mean nothing.
    Tolerated,
    /// Never: Deckbench keeps it on the row for itself.
    Bookkeeping,
}

impl Presence {
    /// Whether a designer ever sees the field.
    pub fn is_shown(self) -> bool {
        matches!(self, Self::Always | Self::IfSet)
    }
}

#[derive(Clone)]
pub struct Field {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// What an absent value means.
    pub default: Value,
    /// What the window shows for a default that is only a mark, as -1 is.
    pub default_in_words: Option<&'static str>,
    /// What a newly added row or item starts with, where the default would not do.
    pub sample: Option<Value>,
    pub required: bool,
    pub presence: Presence,
    /// Whether the rest of the record gives this field a meaning.
    pub applies: Option<fn(Record) -> bool>,
    /// On a number, this is the notation of the formulas that it may hold instead.
    pub notation: Option<&'static dyn Notation>,
    /// A form shows it only once it has been asked for.
    pub optional: bool,
    /// A jengine game knows nothing of it.
    pub extension: bool,
    /// How many of a keyword's options a jengine game knows, if not all.
    pub extended_after: Option<usize>,
    pub coinage: Option<CoinedName>,
    /// The game can write this text from the rest of the row.
    pub composed: bool,
    /// The field that this one is usually a changed copy of.
    pub varies: Option<&'static str>,
    /// What else the header of a sheet may call it.
    pub other_names: &'static [&'static str],
    pub shorthand: Option<Shorthand>,
    /// The field that a sheet's column goes to in the place of this one, if it holds prose.
    pub prose_field: Option<(&'static str, ProseTest)>,
    /// What the window calls it, where its name would not do.
    pub label: Option<&'static str>,
    /// What leaving it empty comes to, given the row and the record that it is in.
    pub blank_means: Option<BlankMeaning>,
    /// The button that adds it to a form, if it is optional and often wanted.
    pub invitation: Option<&'static str>,
    /// For a list, these are the items that one click adds, each with its button. Such a list can
    /// also be edited as JSON.
    pub presets: Vec<(&'static str, Value)>,
}

/// Reads a sheet's cell that says more than its own field, giving the text for each field that it
/// speaks of.
pub type Shorthand = fn(&str) -> Option<Vec<(&'static str, String)>>;

pub type BlankMeaning = fn(&Document, Record, Record) -> &'static str;

/// Tells whether a cell is prose.
pub type ProseTest = fn(&str) -> bool;

impl Kind {
    pub fn keyword(options: &'static [&'static str]) -> Self {
        Self::Keyword(options, Strictness::Error)
    }

    pub fn at_least(least: i32) -> Self {
        Self::Int(least..=QUANTITY_LIMIT)
    }

    pub fn list_of(item: Kind) -> Self {
        Self::List(Box::new(item))
    }

    /// Whether a list of these is typed with commas between them.
    pub fn is_a_word(&self) -> bool {
        matches!(self, Self::Reference(_) | Self::Text | Self::Keyword(..))
    }

    /// The value that says nothing.
    pub fn blank(&self) -> Value {
        match self {
            Self::Int(range) => 0.clamp(*range.start(), *range.end()).into(),
            Self::Flag => false.into(),
            Self::List(_) => Value::List(Vec::new()),
            Self::Record(_) | Self::Condition(_) | Self::Order(_) => Value::Null,
            _ => "".into(),
        }
    }

    /// What belongs here, to finish the sentence "expected …".
    pub fn expectation(&self) -> &'static str {
        match self {
            Self::Text | Self::Prose => "text",
            Self::Int(_) => "a whole number",
            Self::Flag => "true or false",
            Self::Keyword(..) => "a word",
            Self::Reference(_) => "an id",
            Self::ItemOf(_) => "a name",
            Self::Picture => "the path of a picture",
            Self::List(_) => "a list",
            Self::Record(_) => "an object",
            Self::Condition(_) => "a condition",
            Self::Order(_) => "an action",
        }
    }
}

impl Field {
    pub fn within(
        name: &'static str,
        range: RangeInclusive<i32>,
        default: i32,
        help: &'static str,
    ) -> Self {
        Self::new(name, Kind::Int(range), help).default(default)
    }

    pub fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self {
            name,
            help,
            default: kind.blank(),
            notation: if let Kind::Condition(notation) | Kind::Order(notation) = kind {
                Some(notation)
            } else {
                None
            },
            kind,
            default_in_words: None,
            sample: None,
            required: false,
            presence: Presence::Always,
            applies: None,
            optional: false,
            extension: false,
            extended_after: None,
            coinage: None,
            composed: false,
            varies: None,
            other_names: &[],
            shorthand: None,
            prose_field: None,
            label: None,
            blank_means: None,
            invitation: None,
            presets: Vec::new(),
        }
    }

    pub fn default(self, default: impl Into<Value>) -> Self {
        Self {
            default: default.into(),
            ..self
        }
    }

    pub fn meaning(self, words: &'static str) -> Self {
        Self {
            default_in_words: Some(words),
            ..self
        }
    }

    pub fn sample(self, sample: impl Into<Value>) -> Self {
        Self {
            sample: Some(sample.into()),
            ..self
        }
    }

    pub fn required(self) -> Self {
        Self {
            required: true,
            ..self
        }
    }

    pub fn presence(self, presence: Presence) -> Self {
        Self { presence, ..self }
    }

    pub fn optional(self) -> Self {
        Self {
            optional: true,
            presence: Presence::IfSet,
            ..self
        }
    }

    pub fn extension(self) -> Self {
        Self {
            extension: true,
            ..self.optional()
        }
    }

    pub fn extended_after(self, options: usize) -> Self {
        Self {
            extended_after: Some(options),
            ..self
        }
    }

    pub fn coins(self, noun: &'static str) -> Self {
        Self {
            coinage: Some(CoinedName { noun, coins: true }),
            ..self
        }
    }

    pub fn names_a(self, noun: &'static str) -> Self {
        Self {
            coinage: Some(CoinedName { noun, coins: false }),
            ..self
        }
    }

    pub fn composed(self) -> Self {
        Self {
            composed: true,
            ..self
        }
    }

    pub fn invited_by(self, button: &'static str) -> Self {
        Self {
            invitation: Some(button),
            ..self.optional()
        }
    }

    pub fn preset(mut self, button: &'static str, item: impl Into<Value>) -> Self {
        self.presets.push((button, item.into()));
        self
    }

    pub fn takes_formulas(&self) -> bool {
        matches!(self.kind, Kind::Int(_)) && self.notation.is_some()
    }

    pub fn only_if(self, applies: fn(Record) -> bool) -> Self {
        Self {
            applies: Some(applies),
            ..self
        }
    }

    pub fn notation(self, notation: &'static dyn Notation) -> Self {
        Self {
            notation: Some(notation),
            ..self
        }
    }

    pub fn varies(self, model: &'static str) -> Self {
        Self {
            varies: Some(model),
            ..self
        }
    }

    pub fn also_called(self, other_names: &'static [&'static str]) -> Self {
        Self {
            other_names,
            ..self
        }
    }

    pub fn shorthand(self, shorthand: Shorthand) -> Self {
        Self {
            shorthand: Some(shorthand),
            ..self
        }
    }

    pub fn or_prose_for(self, field: &'static str, is_prose: ProseTest) -> Self {
        Self {
            prose_field: Some((field, is_prose)),
            ..self
        }
    }

    pub fn labelled(self, label: &'static str) -> Self {
        Self {
            label: Some(label),
            ..self
        }
    }

    /// What the window calls it.
    pub fn label(&self) -> String {
        self.label
            .map_or_else(|| words::label(self.name), String::from)
    }

    /// A valid cell, for a message to show. `None` where nothing short would help.
    pub fn example(&self) -> Option<String> {
        let of_notation = self
            .notation
            .map(|notation| notation.example())
            .filter(|example| !example.is_empty());
        let sample = self
            .sample
            .as_ref()
            .map(|sample| cell::print_value(self, sample));
        let of_kind = match &self.kind {
            Kind::Int(range) => Some(3.clamp(*range.start(), *range.end()).to_string()),
            Kind::Flag => Some("true".into()),
            Kind::Picture => Some("art/sword.png".into()),
            Kind::List(item) if item.is_a_word() => Some("first, second".into()),
            Kind::Text | Kind::Reference(_) => Some("fire_bolt".into()),
            _ => None,
        };
        of_notation.map(String::from).or(sample).or(of_kind)
    }

    /// What is shown in the place of `text`, if that is only a mark.
    pub fn words_for(&self, text: &str) -> Option<&'static str> {
        self.default_in_words
            .filter(|_| text.parse().ok() == self.default.to_int())
    }

    /// Whether a valid row can leave this as `""`.
    pub fn may_be_blank(&self) -> bool {
        self.default.is_absent() && (!self.required || self.applies.is_some())
    }

    pub fn applies_to(&self, record: Record) -> bool {
        self.applies.is_none_or(|applies| applies(record))
    }
}
