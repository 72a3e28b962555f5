//! What a game offers if it can read its rows' text into their other fields.

use smol_str::SmolStr;

use super::check::DocumentIndex;
use super::{Document, Edit, Problem, Record, TableId, Value};

/// The table in which a designer gives a meaning to the shape of a sentence. It has the fields
/// `text` and `effects`.
pub const PHRASES: &str = "phrases";

pub trait RulesText: Sync {
    /// Fills in whatever follows from the changes that `document` has since `before`.
    fn read(&self, before: &Document, document: &mut Document, source: &EditSource);

    /// `after` is `before` with some ids renamed. What was read from its text must still count as
    /// read, and not as the designer's own.
    fn follow_rename(&self, before: Record, after: &mut Value);

    fn checker(&self) -> Box<dyn TextChecker>;
}

/// Finds where text and rules disagree. It is given one version of a document after another.
pub trait TextChecker: Send + Sync {
    fn check(&mut self, lookup: &DocumentIndex, problems: &mut Vec<Problem>);
}

/// What the player is shown where a row leaves a text blank.
pub struct GeneratedText {
    pub table: &'static str,
    pub row: SmolStr,
    pub field: &'static str,
    pub text: String,
}

/// Where an edit comes from.
#[derive(Default)]
pub struct EditSource {
    /// The columns of the sheets that it imports. A blank under one of them is the sheet's own
    /// word.
    pub sheet_columns: Vec<(TableId, SmolStr)>,
    /// Whether a jengine game must be able to play what is read.
    pub for_jengine: bool,
}

impl EditSource {
    pub fn is_a_sheet(&self) -> bool {
        !self.sheet_columns.is_empty()
    }

    pub fn gives(&self, table: TableId, field: &str) -> bool {
        self.sheet_columns
            .iter()
            .any(|(of, column)| *of == table && column == field)
    }
}

impl Edit {
    /// This edit of `before`, followed by whatever the texts that it changes say.
    pub fn with_text_read(self, before: &Document, source: &EditSource) -> Self {
        let Some(rules_text) = before.schema.rules_text.filter(|_| !self.is_empty()) else {
            return self;
        };
        let mut edited = before.clone();
        self.clone().apply(&mut edited);
        let mut read = edited.clone();
        rules_text.read(before, &mut read, source);
        self.then(Self::between(&edited, &read))
    }
}
