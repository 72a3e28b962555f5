//! Finding a sheet's row of headers, and the field that each stands for.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::{Line, Sheet, SheetError, all_columns, letters, listed};
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::table::{Column, Document, Table};

/// The headers are looked for among this many rows that are not empty.
const ROWS_SEARCHED: usize = 30;

/// Where the user wants the column under each of some headers to go: a field's name, or `None` for
/// nowhere.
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
    /// Its cells are prose, which belongs in another field than its header names.
    Prose,
    Named,
    OtherName,
    Unknown,
}

/// Returns the header without case, spacing or punctuation. `+` is how designers write "upgraded",
/// so it counts.
pub(super) fn plain(header: &str) -> String {
    header
        .to_lowercase()
        .replace('+', "plus")
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}

struct Matcher<'a> {
    table: &'a Table,
    choices: &'a Choices,
    column_names: FxHashSet<SmolStr>,
    /// The table's columns, by the plain spelling of their names.
    by_plain_name: FxHashMap<String, Column>,
    /// Its fields, by the plain spelling of all that they may be called.
    by_other_name: FxHashMap<String, &'static str>,
}

impl<'a> Matcher<'a> {
    fn new(table: &'a Table, choices: &'a Choices) -> Self {
        let columns = all_columns(table);
        let mut by_plain_name = FxHashMap::default();
        for column in &columns {
            by_plain_name
                .entry(plain(&column.name))
                .or_insert_with(|| column.clone());
        }
        by_plain_name.remove("");
        let mut by_other_name = FxHashMap::default();
        for field in &table.schema.shape.fields {
            for name in std::iter::once(&field.name).chain(field.other_names) {
                by_other_name.entry(plain(name)).or_insert(field.name);
            }
        }
        let column_names = columns.into_iter().map(|column| column.name).collect();
        Self {
            table,
            choices,
            column_names,
            by_plain_name,
            by_other_name,
        }
    }

    /// The column of this name, in any case and spacing.
    fn named(&self, name: &str) -> Option<Column> {
        if self.column_names.contains(name) {
            return Some(Column::named(name));
        }
        self.by_plain_name.get(&plain(name)).cloned()
    }

    fn also_called(&self, header: &str) -> Option<Column> {
        let word = plain(header);
        // `Card Name` is `name`, and `Card` alone is too.
        let bare = word
            .strip_prefix(&plain(self.table.schema.shape.noun))
            .map(|rest| if rest.is_empty() { "name" } else { rest });
        let field = self
            .by_other_name
            .get(&word)
            .or_else(|| self.by_other_name.get(bare?))?;
        Some(Column::named(field))
    }

    fn destination(&self, at: usize, cell: &str) -> Destination {
        let header = if cell.trim().is_empty() {
            format!("column {}", letters(at))
        } else {
            cell.trim().to_owned()
        };
        let going = |column, claim| Destination {
            at,
            header: header.clone(),
            column,
            claim,
        };
        if let Some(choice) = self.choice_for(&header) {
            // The user's word is taken as it is, even if a header of that word would mean another
            // field.
            let column = choice.map(|name| self.named(name).unwrap_or_else(|| Column::named(name)));
            going(column, Claim::Chosen)
        } else if let Some(column) = self.named(cell).or_else(|| self.named(&header)) {
            going(Some(column), Claim::Named)
        } else if let Some(column) = self.also_called(&header) {
            going(Some(column), Claim::OtherName)
        } else {
            going(Some(Column::named(&header)), Claim::Unknown)
        }
    }

    fn choice_for(&self, header: &str) -> Option<Option<&str>> {
        let loosely = || {
            self.choices
                .iter()
                .find(|(chosen, _)| chosen.trim().to_lowercase() == header.to_lowercase())
        };
        self.choices
            .get_key_value(header)
            .or_else(loosely)
            .map(|(_, field)| field.as_deref())
    }

    fn recognised(&self, line: &Line) -> Vec<Destination> {
        let destinations = line.filled().map(|(at, cell)| self.destination(at, cell));
        destinations
            .filter(|found| found.claim != Claim::Unknown)
            .collect()
    }

    /// How much a row looks like the headers.
    fn likeness(&self, line: &Line) -> (bool, usize, usize) {
        let found = self.recognised(line);
        // Where nothing is recognised, any row of several cells is more likely than a title.
        let cells = if found.is_empty() {
            line.filled().take(2).count()
        } else {
            0
        };
        (
            found.iter().any(Destination::identifies),
            found.len(),
            cells,
        )
    }
}

impl Destination {
    /// A column under a header such as Effect may hold sentences, and is then the row's text. Or it
    /// may hold the names that the designer's own code has for them.
    fn follow_prose(&mut self, lines: &[Line], table: &Table) {
        const CELLS_LOOKED_AT: usize = 200;
        let field = self
            .column
            .as_ref()
            .and_then(|column| column.field(table.schema));
        let Some((prose_field, is_prose)) = field
            .and_then(|field| field.prose_field)
            .filter(|_| self.claim != Claim::Chosen)
        else {
            return;
        };
        let notation = field.and_then(|field| field.notation);
        let is_a_code = |cell: &str| {
            !cell.contains([' ', '{'])
                && notation.is_some_and(|notation| notation.parse(cell).is_err())
        };
        let filled = lines
            .iter()
            .map(|line| line.cell(self.at).trim())
            .filter(|cell| !cell.is_empty());
        let cells: Vec<_> = filled.take(CELLS_LOOKED_AT).collect();
        if 2 * cells.iter().filter(|cell| is_prose(cell)).count() > cells.len() {
            self.column = Some(Column::named(prose_field));
            self.claim = Claim::Prose;
        } else if cells.len() > 1
            && 2 * cells.iter().filter(|cell| is_a_code(cell)).count() > cells.len()
        {
            self.column = Some(Column::named(&format!("{} code", self.header)));
            self.claim = Claim::Unknown;
        }
    }

    fn goes_to(&self, name: &str) -> bool {
        self.column
            .as_ref()
            .is_some_and(|column| column.name == name)
    }

    fn identifies(&self) -> bool {
        self.goes_to("id") || self.goes_to("name")
    }
}

impl Headers {
    /// The best reading that there is. [`Self::check`] says whether it will do.
    pub fn find(sheet: &Sheet, table: &Table, choices: &Choices) -> Self {
        let matcher = Matcher::new(table, choices);
        let searched = sheet
            .rows
            .iter()
            .enumerate()
            .filter(|(_, line)| !line.is_blank())
            .take(ROWS_SEARCHED);
        let best =
            searched.max_by_key(|(at, line)| (matcher.likeness(line), std::cmp::Reverse(*at)));
        let row = best.map_or(0, |(at, _)| at);
        let in_use: FxHashSet<usize> = sheet
            .rows
            .iter()
            .skip(row)
            .flat_map(Line::filled)
            .map(|(at, _)| at)
            .collect();
        let mut in_use: Vec<_> = in_use.into_iter().collect();
        in_use.sort_unstable();
        // The second column under one header goes by that header with a 2.
        let mut copies = FxHashMap::<&str, usize>::default();
        let destination = |at: usize| {
            let header = sheet.cell(row, at);
            let copy = copies.entry(header.trim()).or_default();
            *copy += 1;
            match *copy {
                2.. if !header.trim().is_empty() => {
                    matcher.destination(at, &format!("{} {copy}", header.trim()))
                }
                _ => matcher.destination(at, header),
            }
        };
        let mut columns: Vec<_> = in_use.into_iter().map(destination).collect();
        for found in columns.iter_mut() {
            found.follow_prose(&sheet.rows[row + 1..], table);
        }
        settle_rivals(&mut columns);
        Self { row, columns }
    }

    /// Another table that knows clearly more of these headers than `table` does.
    pub fn likelier_table(
        &self,
        sheet: &Sheet,
        document: &Document,
        table: &Table,
        choices: &Choices,
    ) -> Option<&'static str> {
        let line = sheet.rows.get(self.row)?;
        let known_to = |table: &Table| Matcher::new(table, choices).recognised(line).len();
        let scores = document
            .tables()
            .map(|(_, other)| (known_to(other), other.schema.name));
        let (most, name) = scores.min_by_key(|(known, _)| std::cmp::Reverse(*known))?;
        (most >= known_to(table) + 2).then_some(name)
    }

    /// Where the sheet's column at this place goes.
    pub(super) fn column_at(&self, at: usize) -> Option<&Column> {
        let index = self
            .columns
            .binary_search_by_key(&at, |found| found.at)
            .ok()?;
        self.columns[index].column.as_ref()
    }

    /// The place in the sheet of the column that goes to the field `name`.
    pub fn of(&self, name: &str) -> Option<usize> {
        self.columns
            .iter()
            .find(|found| found.goes_to(name))
            .map(|found| found.at)
    }

    /// Whether a pasted range starts with headers, and so is a sheet and not just some cells.
    pub fn are_convincing(&self) -> bool {
        let known = self
            .columns
            .iter()
            .filter(|found| found.claim != Claim::Unknown)
            .count();
        self.columns.iter().any(Destination::identifies)
            && known >= 2
            && 2 * known >= self.columns.len()
    }

    /// Whether some column tells which of the table's rows is meant.
    pub(super) fn identify_rows(&self, table: &Table) -> bool {
        self.of("id").is_some()
            || self.of("name").is_some() && table.schema.shape.field("name").is_some()
    }

    pub fn check(&self, table: &Table, choices: &Choices) -> Result<(), SheetError> {
        let refuse = |cause: String| Err(SheetError(cause));
        let headers: Vec<_> = self
            .columns
            .iter()
            .map(|found| found.header.clone())
            .collect();
        if headers.is_empty() {
            return refuse("the sheet is empty".into());
        }
        let is_header = |chosen: &str| {
            headers
                .iter()
                .any(|header| header.to_lowercase() == chosen.trim().to_lowercase())
        };
        if let Some(absent) = choices.keys().find(|chosen| !is_header(chosen)) {
            let meant = did_you_mean(nearest(absent, headers.iter().map(String::as_str)));
            return refuse(format!(
                "there is no header {} among {}{meant}",
                quoted(absent),
                listed(&headers)
            ));
        }
        if !self.identify_rows(table) {
            return refuse(format!(
                "no column is the id or the name; the headers are {}. Map one of them to `id` or `name`",
                listed(&headers)
            ));
        }
        let mut taken = FxHashMap::default();
        for later in &self.columns {
            if let Some(column) = &later.column
                && let Some(earlier) = taken.insert(column, later)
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

/// Beside `Cost`, a `Mana` column is something of the designer's own.
fn settle_rivals(columns: &mut [Destination]) {
    let mut best_claims: FxHashMap<Column, Claim> = FxHashMap::default();
    for found in columns.iter() {
        if let Some(column) = &found.column {
            let best = best_claims.entry(column.clone()).or_insert(found.claim);
            *best = found.claim.min(*best);
        }
    }
    for found in columns {
        if let Some(wanted) = &found.column
            && best_claims[wanted] < found.claim
        {
            found.column = match Column::named(&found.header) {
                own if own != *wanted => Some(own),
                _ if best_claims[wanted] == Claim::Prose => {
                    Some(Column::named(&format!("{} 2", found.header)))
                }
                _ => None,
            };
            found.claim = Claim::Unknown;
        }
    }
}
