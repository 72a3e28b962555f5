//! What a game offers if it can read its rows' text into their other fields.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::check::{DocumentIndex, Report, codes};
use super::words::{counted, grouped};
use super::{Document, Edit, Fix, Path, Problem, Row, TableId};

/// The table in which a designer gives a meaning to the shape of a sentence. It has the fields
/// `text` and `effects`.
pub const PHRASES: &str = "phrases";

pub trait RulesText: Sync {
    /// Fills in whatever follows from the changes that `document` has since `before`.
    fn read(&self, before: &Document, document: &mut Document, source: &EditSource);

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
    /// The columns of the sheets that it imports. A blank under one of them is the sheet's own word.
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

/// How far the rows of one table that an import has brought are from being played.
#[derive(Default)]
pub struct Readiness {
    pub rows: usize,
    /// Those that have no error and do something.
    pub playable: usize,
    /// Those of the playable ones that have no unread sentence.
    pub whole: usize,
}

impl Readiness {
    pub fn of<'a>(rows: impl Iterator<Item = &'a Row>, report: &Report) -> Self {
        let mut readiness = Self::default();
        for problems in rows.map(|row| report.of_row(row.key())) {
            let does_nothing = |problem: &Problem| {
                problem.finding.code == &codes::NO_EFFECT
                    && problem.finding.path == Path::field("effects")
            };
            let is_playable = !problems
                .iter()
                .any(|problem| problem.is_error() || does_nothing(problem));
            readiness.rows += 1;
            readiness.playable += usize::from(is_playable);
            readiness.whole += usize::from(
                is_playable
                    && problems
                        .iter()
                        .all(|problem| unread_shape(problem).is_none()),
            );
        }
        readiness
    }

    pub fn in_words(&self, noun: &str) -> String {
        let whole = match self.playable - self.whole {
            0 => String::new(),
            partly => format!(", {} of them only in part", grouped(partly as i64)),
        };
        format!(
            "Playable: {} of {}{whole}",
            grouped(self.playable as i64),
            counted(self.rows, noun)
        )
    }
}

pub fn unread_shape(problem: &Problem) -> Option<&SmolStr> {
    problem.finding.fixes.iter().find_map(|fix| match fix {
        Fix::Teach(shape) => Some(shape),
        _ => None,
    })
}

/// The unread sentences that differ only in their numbers.
pub struct UnreadShape {
    /// Such as `Scry N`.
    pub shape: SmolStr,
    pub problems: Vec<Problem>,
}

impl UnreadShape {
    /// The commonest comes first.
    pub fn among<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Vec<Self> {
        let mut shapes: Vec<Self> = Vec::new();
        let mut places = FxHashMap::default();
        for (problem, shape) in problems
            .into_iter()
            .filter_map(|problem| Some((problem, unread_shape(problem)?)))
        {
            let at = *places.entry(shape.to_lowercase()).or_insert_with(|| {
                shapes.push(Self {
                    shape: shape.clone(),
                    problems: Vec::new(),
                });
                shapes.len() - 1
            });
            shapes[at].problems.push(problem.clone());
        }
        shapes.sort_by_key(|shape| std::cmp::Reverse(shape.problems.len()));
        shapes
    }

    /// `23 cards`
    pub fn count(&self, document: &Document) -> String {
        let table = self
            .problems
            .first()
            .map(|first| first.table)
            .filter(|table| self.problems.iter().all(|problem| problem.table == *table));
        counted(
            self.problems.len(),
            table.map_or("row", |table| document.named(table).schema.shape.noun),
        )
    }
}
