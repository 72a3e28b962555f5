//! What the editor shows of a row, as plain data that any game can give.

use super::Setup;
use crate::table::{Document, Row, TableId};

pub trait Previews {
    /// Shows as much as it can of a row, whatever is wrong with it.
    fn preview(document: &Document, table: TableId, row: &Row, inputs: &PreviewInputs) -> Preview;

    /// The text that a row's other fields call for, by the field that it goes in.
    fn compose(_document: &Document, _table: TableId, _row: &Row) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// `base`, changed so that `row` is met at once. `None` for a row that cannot be tried.
    fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup>;
}

/// A dial under a preview, such as the player's strength.
#[derive(Clone, Debug, PartialEq)]
pub struct PreviewInput {
    pub name: String,
    /// Whether the input is on or off, where others are numbers.
    pub switch: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PreviewInputs {
    /// How each input is set; absent means 0.
    pub dials: std::collections::BTreeMap<String, i32>,
    /// The code of the language to show the row in.
    pub language: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    pub cards: Vec<CardFace>,
    /// Stands in the place of a second card that the row could have had.
    pub missing: Option<&'static str>,
    pub figures: Vec<Figure>,
    pub inputs: Vec<PreviewInput>,
    pub table: Option<PreviewTable>,
    pub sentences: Vec<String>,
    pub outline: Vec<OutlineLine>,
    pub map: Option<crate::engine::Map>,
}

/// One line of a tree, such as that of an event's pages and options.
#[derive(Clone, Debug, PartialEq)]
pub struct OutlineLine {
    pub depth: u8,
    pub title: String,
    pub detail: String,
}

/// A row's picture, and what its stand-in is drawn from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    pub path: String,
    pub id: String,
    /// A card's type, or what kind of row it is.
    pub kind: &'static str,
    /// The name of an icon, if the row has chosen one.
    pub icon: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardFace {
    pub name: String,
    /// `None` on a card that cannot be played, and empty on one that has no cost to show.
    pub cost: Option<String>,
    /// This is the cost in a second currency.
    pub second_cost: Option<String>,
    /// Such as `3/2`, on its picture.
    pub power: Option<String>,
    pub rarity: String,
    pub art: Art,
    pub text: Vec<Span>,
    /// Rules words under the text, such as "Exhaust".
    pub keywords: Vec<String>,
    /// Each of its keywords and statuses, with what that means.
    pub explanations: Vec<(String, String)>,
    /// The name of its type and the colours of its type and its rarity, where the designer has
    /// chosen them.
    pub type_name: Option<String>,
    pub type_colour: Option<[u8; 3]>,
    pub rarity_colour: Option<[u8; 3]>,
    pub upgraded: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    /// Bold, as a number is.
    Number,
    /// A keyword or an icon.
    Keyword,
    Raised,
    Lowered,
}

/// A portrait with a name and a line under it.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub name: String,
    pub art: Art,
    pub caption: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PreviewTable {
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl Span {
    /// Words that start with a digit or a sign are numbers.
    pub fn with_bold_numbers(text: &str) -> Vec<Self> {
        let span = |word: &str| {
            let is_number = word
                .trim_start_matches(['+', '-'])
                .starts_with(|c: char| c.is_ascii_digit());
            Self {
                text: word.into(),
                emphasis: if is_number {
                    Emphasis::Number
                } else {
                    Emphasis::Plain
                },
            }
        };
        text.split_inclusive([' ', '\n']).map(span).collect()
    }
}

impl CardFace {
    pub fn type_label(&self) -> String {
        self.type_name
            .clone()
            .unwrap_or_else(|| crate::table::words::label(self.art.kind))
    }

    pub fn plain_text(&self) -> String {
        self.text.iter().map(|span| span.text.as_str()).collect()
    }
}
