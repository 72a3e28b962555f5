//! The description of one field: what it holds, and how it is shown.

use std::ops::RangeInclusive;

use super::{Notation, Record, Shape, Value};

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
    /// One item of the named list in the same record, given by its `name` or its index.
    ItemOf(&'static str),
    /// The path of a PNG or JPEG.
    Picture,
    List(Box<Kind>),
    Record(Shape),
}

/// What becomes of a word that is not among a keyword's options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    Error,
    /// A warning, which ends with this consequence.
    Warning(&'static str),
    /// The options are only suggestions.
    Free,
}

/// When a field is written out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// On every exported row.
    Always,
    /// Only where it is set; the game has no use for it.
    IfSet,
    /// Never: another tool writes it, and it is only checked to mean nothing.
    Tolerated,
}

#[derive(Clone)]
pub struct Field {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// What an absent value means.
    pub default: Value,
    /// What a newly added row or item starts with, where the default would not do.
    pub sample: Option<Value>,
    pub required: bool,
    pub presence: Presence,
    /// Whether the rest of the record gives this field a meaning.
    pub applies: Option<fn(Record) -> bool>,
    pub notation: Option<&'static dyn Notation>,
    /// The field that this one is usually a changed copy of.
    pub varies: Option<&'static str>,
    /// What else the header of a sheet may call it.
    pub other_names: &'static [&'static str],
    pub shorthand: Option<Shorthand>,
}

/// Reads a sheet's cell that says more than its own field, giving the text for each field that it speaks of.
pub type Shorthand = fn(&str) -> Option<Vec<(&'static str, String)>>;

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

    /// The value that says nothing.
    pub fn blank(&self) -> Value {
        match self {
            Self::Int(range) => 0.clamp(*range.start(), *range.end()).into(),
            Self::Flag => false.into(),
            Self::List(_) => Value::List(Vec::new()),
            Self::Record(_) => Value::Null,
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
        }
    }
}

impl Field {
    pub fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self {
            name,
            help,
            default: kind.blank(),
            kind,
            sample: None,
            required: false,
            presence: Presence::Always,
            applies: None,
            notation: None,
            varies: None,
            other_names: &[],
            shorthand: None,
        }
    }

    pub fn default(self, default: impl Into<Value>) -> Self {
        Self { default: default.into(), ..self }
    }

    pub fn sample(self, sample: impl Into<Value>) -> Self {
        Self { sample: Some(sample.into()), ..self }
    }

    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub fn presence(self, presence: Presence) -> Self {
        Self { presence, ..self }
    }

    pub fn only_if(self, applies: fn(Record) -> bool) -> Self {
        Self { applies: Some(applies), ..self }
    }

    pub fn notation(self, notation: &'static dyn Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }

    pub fn varies(self, model: &'static str) -> Self {
        Self { varies: Some(model), ..self }
    }

    pub fn also_called(self, other_names: &'static [&'static str]) -> Self {
        Self { other_names, ..self }
    }

    pub fn shorthand(self, shorthand: Shorthand) -> Self {
        Self { shorthand: Some(shorthand), ..self }
    }

    /// Whether a valid row can leave this as `""`.
    pub fn may_be_blank(&self) -> bool {
        self.default.is_absent() && (!self.required || self.applies.is_some())
    }

    pub fn applies_to(&self, record: Record) -> bool {
        self.applies.is_none_or(|applies| applies(record))
    }
}
