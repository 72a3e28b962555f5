//! Finding a sheet's row of headers, and the field that each stands for.

use std::collections::BTreeMap;

use super::{Sheet, SheetError, letters, listed};
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::table::{Column, Table};

/// The headers are looked for among this many rows that are not empty.
const ROWS_SEARCHED: usize = 30;

/// Where the user wants the column under each of some headers to go: a field's name, or `None` for nowhere.
pub type Choices = BTreeMap<String, Option<String>>;

pub struct Headers {
    /// Their place among the sheet's rows.
    pub row: usize,
    /// One for each column that has a header or holds anything.
    pub columns: Vec<Destination>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Destination {
    /// The column's place in the sheet.
    pub at: usize,
    pub header: String,
    /// `None` for a column that is left out.
    pub column: Option<Column>,
    claim: Claim,
}

/// Why a header goes where it does, the best reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Chosen,
    Named,
    OtherName,
    Unknown,
}

/// Without case, spacing or punctuation. `+` is how designers write "upgraded", so it counts.
pub(super) fn plain(header: &str) -> String {
    header.to_lowercase().replace('+', "plus").chars().filter(|c| c.is_alphanumeric()).collect()
}

struct Matcher<'a> {
    table: &'a Table,
    known: Vec<Column>,
    choices: &'a Choices,
}

impl Matcher<'_> {
    fn by_name(&self, header: &str) -> Option<(Column, Claim)> {
        let (schema, word) = (self.table.schema, plain(header));
        let exact = self.known.iter().find(|column| column.name == header);
        if let Some(column) =
            exact.or_else(|| self.known.iter().find(|column| !word.is_empty() && plain(&column.name) == word))
        {
            return Some((column.clone(), Claim::Named));
        }
        // `Card Name` is `name`, and `Card` alone is too.
        let bare = word
            .strip_prefix(&plain(schema.shape.noun))
            .map(|rest| if rest.is_empty() { "name" } else { rest });
        let answers = |word: &str| {
            schema.shape.fields.iter().find(|field| {
                plain(field.name) == word || field.other_names.iter().any(|name| plain(name) == word)
            })
        };
        answers(&word).or_else(|| answers(bare?)).map(|field| (Column::named(field.name), Claim::OtherName))
    }

    fn destination(&self, at: usize, cell: &str) -> Destination {
        let header =
            if cell.trim().is_empty() { format!("column {}", letters(at)) } else { cell.trim().to_owned() };
        let named = self.by_name(cell).or_else(|| self.by_name(&header));
        let (column, claim) = match (self.choice_for(&header), named) {
            (Some(field), _) => (
                field.map(|field| {
                    self.by_name(field).map_or_else(|| Column::named(field), |(column, _)| column)
                }),
                Claim::Chosen,
            ),
            (None, Some((column, claim))) => (Some(column), claim),
            (None, None) => (Some(Column::named(&header)), Claim::Unknown),
        };
        Destination { at, header, column, claim }
    }

    fn choice_for(&self, header: &str) -> Option<Option<&str>> {
        let loosely =
            || self.choices.iter().find(|(chosen, _)| chosen.trim().to_lowercase() == header.to_lowercase());
        self.choices.get_key_value(header).or_else(loosely).map(|(_, field)| field.as_deref())
    }

    /// How much a row looks like the headers.
    fn likeness(&self, cells: &[String]) -> (bool, usize, usize) {
        let filled = || cells.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty());
        let found: Vec<_> = filled()
            .map(|(at, cell)| self.destination(at, cell))
            .filter(|found| found.claim != Claim::Unknown)
            .collect();
        // Where nothing is recognised, any row of several cells is more likely than a title.
        (
            found.iter().any(Destination::identifies),
            found.len(),
            if found.is_empty() { filled().count().min(2) } else { 0 },
        )
    }
}

impl Destination {
    fn goes_to(&self, name: &str) -> bool {
        self.column.as_ref().is_some_and(|column| column.name == name)
    }

    fn identifies(&self) -> bool {
        self.goes_to("id") || self.goes_to("name")
    }
}

impl Headers {
    /// The best reading that there is. [`Self::check`] says whether it will do.
    pub fn find(sheet: &Sheet, table: &Table, choices: &Choices) -> Self {
        let matcher = Matcher { table, known: table.columns(), choices };
        let filled = sheet
            .rows
            .iter()
            .enumerate()
            .filter(|(_, cells)| cells.iter().any(|cell| !cell.trim().is_empty()));
        let best = filled
            .take(ROWS_SEARCHED)
            .max_by_key(|(at, cells)| (matcher.likeness(cells), std::cmp::Reverse(*at)));
        let row = best.map_or(0, |(at, _)| at);
        let in_use = |at: &usize| (row..sheet.rows.len()).any(|row| !sheet.cell(row, *at).trim().is_empty());
        let mut columns: Vec<_> = (0..sheet.width())
            .filter(in_use)
            .map(|at| matcher.destination(at, sheet.cell(row, at)))
            .collect();
        // Beside `Cost`, a `Mana` column is something of the designer's own.
        for at in 0..columns.len() {
            let rival =
                |other: &Destination| other.column == columns[at].column && other.claim < columns[at].claim;
            if columns[at].column.is_some() && columns.iter().any(rival) {
                let own = Column::named(&columns[at].header);
                (columns[at].column, columns[at].claim) =
                    (Some(own).filter(|own| Some(own) != columns[at].column.as_ref()), Claim::Unknown);
            }
        }
        Self { row, columns }
    }

    /// The place in the sheet of the column that goes to the field `name`.
    pub fn of(&self, name: &str) -> Option<usize> {
        self.columns.iter().find(|found| found.goes_to(name)).map(|found| found.at)
    }

    /// Whether a pasted range starts with headers, and so is a sheet and not just some cells.
    pub fn are_convincing(&self) -> bool {
        let known = self.columns.iter().filter(|found| found.claim != Claim::Unknown).count();
        self.columns.iter().any(Destination::identifies) && known >= 2 && 2 * known >= self.columns.len()
    }

    pub fn check(&self, table: &Table, choices: &Choices) -> Result<(), SheetError> {
        let refuse = |cause: String| Err(SheetError(cause));
        let headers: Vec<_> = self.columns.iter().map(|found| found.header.clone()).collect();
        if headers.is_empty() {
            return refuse("the sheet is empty".into());
        }
        let is_header =
            |chosen: &str| headers.iter().any(|header| header.to_lowercase() == chosen.trim().to_lowercase());
        if let Some(absent) = choices.keys().find(|chosen| !is_header(chosen)) {
            let meant = did_you_mean(nearest(absent, headers.iter().map(String::as_str)));
            return refuse(format!(
                "there is no header {} among {}{meant}",
                quoted(absent),
                listed(&headers)
            ));
        }
        if !self.columns.iter().any(|found| {
            found.goes_to("id") || found.goes_to("name") && table.schema.shape.field("name").is_some()
        }) {
            return refuse(format!(
                "no column is the id or the name; the headers are {}. Map one of them to `id` or `name`",
                listed(&headers)
            ));
        }
        for (index, later) in self.columns.iter().enumerate() {
            if let Some(column) = &later.column
                && let Some(earlier) =
                    self.columns[..index].iter().find(|earlier| earlier.column == later.column)
            {
                let [first, second] = [earlier, later]
                    .map(|found| format!("{} ({})", quoted(&found.header), letters(found.at)));
                return refuse(format!(
                    "the columns {first} and {second} could both be {}. Map one of them elsewhere, or \
                     rename it",
                    quoted(&column.name)
                ));
            }
        }
        Ok(())
    }
}
