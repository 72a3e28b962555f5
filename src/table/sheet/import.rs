//! Merging a sheet's rows into a table.

use rustc_hash::FxHashMap;

use super::broken_rows::RowShapes;
use super::cells::says_the_same;
use super::headers::plain;
use super::identity::{RowIds, SharedName};
use super::type_rows::is_a_row_of_types;
use super::upgrades::{has_upgrades, write_upgrade};
use super::{Choices, Headers, Line, Sheet, SheetError, write_cells};
use crate::table::json::VALUE_LIMIT;
use crate::table::store::table_file::ROW_LIMIT;
use crate::table::words::{counted, quoted};
use crate::table::{Column, Kind, Row, Setting, Table, Value, rows};

const HEADERS_AGAIN: &str = "the headers again";
const TOTALS: &[&str] = &[
    "total",
    "totals",
    "subtotal",
    "grandtotal",
    "sum",
    "average",
];

/// What importing a sheet would do. Nothing has been changed yet.
pub struct Import {
    /// The table's rows afterwards: those that it had, in their order, and then the new ones.
    pub rows: Vec<Row>,
    pub skipped: Vec<Skipped>,
    /// Sentences on rows that were not read in the usual way.
    pub remarks: Vec<String>,
    /// How many of the sheet's rows are data.
    pub read: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    /// This is the row's number in a spreadsheet.
    pub row: usize,
    pub why: &'static str,
    /// Its first filled cell.
    pub text: String,
}

impl std::fmt::Display for Skipped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "row {}: {}, {}", self.row, self.why, quoted(&self.text))
    }
}

/// What became of one of the sheet's rows.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Merged,
    MergedAsUpgrade,
    Skipped(&'static str),
}

struct Merger<'a> {
    sheet: &'a Sheet,
    headers: &'a Headers,
    table: &'a Table,
    /// The places in the sheet of the id and the name.
    id_at: Option<usize>,
    name_at: Option<usize>,
    /// The place in the sheet of each of the table's fields but the id, and of each column of the
    /// user's own.
    field_columns: Vec<(usize, &'a Column)>,
    own_columns: FxHashMap<&'a str, (usize, &'a Column)>,
    ids: RowIds<'a>,
    rows: Vec<Row>,
    /// The position of each row that the sheet has added.
    added: FxHashMap<String, usize>,
    /// The rows of the sheet that have given each id so far, and the one that has given each id's
    /// upgrade.
    seen: FxHashMap<String, Vec<&'a Line>>,
    seen_upgrades: FxHashMap<String, &'a Line>,
    /// For the first row of each name that the sheet has several times, the ids of the others.
    namesakes: FxHashMap<String, Vec<String>>,
    /// A short cell such as `rat x1000` makes many, so the sheet's own size does not bound them.
    values_made: usize,
}

impl Import {
    pub fn plan(sheet: &Sheet, table: &Table, choices: &Choices) -> Result<Self, SheetError> {
        if let Some(fault) = &table.unreadable {
            return Err(SheetError(format!(
                "the table must be mended first: {fault}"
            )));
        }
        let headers = &Headers::find(sheet, table, choices);
        headers.check(table, choices)?;
        let mut merger = Merger::new(sheet, headers, table);
        let mut outcomes = merger.merge_all()?;
        if merger.rows.len() > ROW_LIMIT {
            return Err(SheetError::too_many(
                ROW_LIMIT,
                "rows, with those that the table has",
            ));
        }
        outcomes.sort_by_key(|(line, _)| line.number);

        let mut namesakes: Vec<_> = merger
            .namesakes
            .values()
            .flatten()
            .filter_map(|id| Some(merger.seen.get(id)?.first()?.number))
            .collect();
        namesakes.sort_unstable();
        let mut skipped = Vec::new();
        let mut short = Vec::new();
        let mut upgrades = Vec::new();
        let last_column = headers.columns.last().map_or(0, |found| found.at);
        for &(line, outcome) in &outcomes {
            if let Outcome::Skipped(why) = outcome {
                let text = line.filled().next().map_or("", |(_, text)| text).to_owned();
                skipped.push(Skipped {
                    row: line.number,
                    why,
                    text,
                });
                continue;
            }
            if outcome == Outcome::MergedAsUpgrade {
                upgrades.push(line.number);
            }
            if !sheet.reaches(line, last_column) {
                short.push(line.number);
            }
        }
        let remarks = [
            remark(&upgrades, "read as the upgrade of the row without the +"),
            remark(
                &namesakes,
                "another row has that name, so it has an id of its own",
            ),
            remark(
                &short,
                "fewer cells than headers, so the last columns stay as they were",
            ),
        ];
        let remarks = remarks.into_iter().flatten().collect();
        Ok(Self {
            rows: merger.rows,
            read: outcomes.len() - skipped.len(),
            skipped,
            remarks,
        })
    }
}

fn remark(row_numbers: &[usize], what: &str) -> Option<String> {
    match row_numbers {
        [] => None,
        [only] => Some(format!("Row {only}: {what}")),
        [first, rest @ ..] => Some(format!(
            "Row {first} and {}: {what}",
            counted(rest.len(), "other")
        )),
    }
}

impl<'a> Merger<'a> {
    fn new(sheet: &'a Sheet, headers: &'a Headers, table: &'a Table) -> Self {
        let mut field_columns = Vec::new();
        let mut own_columns = FxHashMap::default();
        for found in &headers.columns {
            let Some(column) = found.column.as_ref().filter(|column| !column.is_id()) else {
                continue;
            };
            let is_a_settings_value = table.schema.is_settings() && column.name == Setting::VALUE;
            if column.field(table.schema).is_some() || is_a_settings_value {
                field_columns.push((found.at, column));
            } else {
                own_columns.insert(column.name.as_str(), (found.at, column));
            }
        }
        Self {
            sheet,
            headers,
            table,
            id_at: headers.of("id"),
            name_at: headers.of("name"),
            field_columns,
            own_columns,
            ids: RowIds::of(table),
            rows: table.rows().to_vec(),
            added: FxHashMap::default(),
            seen: FxHashMap::default(),
            seen_upgrades: FxHashMap::default(),
            namesakes: FxHashMap::default(),
            values_made: 0,
        }
    }

    fn merge_all(&mut self) -> Result<Vec<(&'a Line, Outcome)>, SheetError> {
        let sheet = self.sheet;
        let shapes = RowShapes {
            sheet,
            headers: self.headers,
            schema: self.table.schema,
        };
        let reads_upgrades = has_upgrades(self.table.schema);
        let mut outcomes = Vec::new();
        // They wait until the end, since the row that one belongs to may come after it.
        let mut upgrades = Vec::new();
        let mut is_near_headers = true;
        for (index, line) in sheet.rows.iter().enumerate() {
            if index == self.headers.row || line.is_blank() {
                continue;
            }
            if let Some(why) = self.why_not_data(index, is_near_headers) {
                outcomes.push((line, Outcome::Skipped(why)));
                is_near_headers |= why == HEADERS_AGAIN;
                continue;
            }
            shapes.check(index, |line| self.is_in_table(line))?;
            if reads_upgrades && let Some(base) = self.base_of(line) {
                upgrades.push((line, base));
                is_near_headers = false;
                continue;
            }
            let outcome = self.merge(line)?;
            is_near_headers &= outcome != Outcome::Merged;
            outcomes.push((line, outcome));
        }
        for (line, (id, name)) in upgrades {
            outcomes.push((line, self.merge_upgrade(line, id, name)?));
        }
        Ok(outcomes)
    }

    fn id_in<'l>(&self, line: &'l Line) -> &'l str {
        self.id_at.map_or("", |at| line.cell(at))
    }

    fn name_in<'l>(&self, line: &'l Line) -> &'l str {
        self.name_at.map_or("", |at| line.cell(at))
    }

    fn is_in_table(&self, line: &Line) -> bool {
        let found = self.ids.find(self.id_in(line), self.name_in(line));
        matches!(found, Ok(Some(id)) if self.ids.has_id(&id))
    }

    fn why_not_data(&self, index: usize, is_near_headers: bool) -> Option<&'static str> {
        let line = &self.sheet.rows[index];
        let repeats_its_header = |(at, cell): (usize, &str)| {
            let word = plain(cell);
            !word.is_empty() && word == plain(self.sheet.cell(self.headers.row, at))
        };
        let has_one_cell = line.filled().nth(1).is_none();
        // A known id with its other cells left blank is a row whose fields are at their defaults.
        let has_known_id = self.ids.has_id(self.id_in(line));
        if index < self.headers.row {
            Some("a title")
        } else if line.filled().all(repeats_its_header) {
            Some(HEADERS_AGAIN)
        } else if has_known_id {
            None
        } else if has_one_cell && self.headers.columns.len() > 1 {
            Some("a section heading")
        } else if self.is_a_total(line) {
            Some("a row of totals")
        } else if is_near_headers && !has_one_cell && is_a_row_of_types(self.sheet, index) {
            Some("a row of type names")
        } else {
            None
        }
    }

    /// `Total`, with nothing after it but numbers. A card of that name has more to say, or is in
    /// the table.
    fn is_a_total(&self, line: &Line) -> bool {
        let mut cells = line.filled().map(|(_, cell)| cell);
        let word = cells.next().map(plain).unwrap_or_default();
        let is_number = |cell: &str| {
            cell.chars()
                .all(|c| c.is_ascii_digit() || ".,-% ".contains(c))
        };
        TOTALS.contains(&word.as_str())
            && !self.ids.has_id(&word)
            && !self.ids.has_name(&word)
            && cells.all(is_number)
    }

    /// The cells of `line` that can change the row `old`. There may be thousands of columns of the
    /// user's own, and a blank in one of those matters only if the row has something there.
    fn cells(&self, line: &'a Line, old: &Value) -> Vec<(&'a Column, &'a str)> {
        let headers = self.headers;
        let mut cells = Vec::new();
        for &(at, column) in &self.field_columns {
            if self.sheet.reaches(line, at) {
                cells.push((column, line.cell(at)));
            }
        }
        for (at, text) in &line.cells {
            if let Some(column) = headers.column_at(*at)
                && self.own_columns.contains_key(column.name.as_str())
            {
                cells.push((column, text.as_str()));
            }
        }
        for (key, _) in old.pairs() {
            if let Some(&(at, column)) = self.own_columns.get(key.as_str())
                && self.sheet.reaches(line, at)
                && line.cell(at).is_empty()
            {
                cells.push((column, ""));
            }
        }
        cells
    }

    /// A row of the table that has no id yet can only be known by all that it says.
    fn is_a_row_without_id(&self, line: &'a Line) -> bool {
        let says_it = |at: &usize| {
            let row = &self.rows[*at];
            self.cells(line, row.value())
                .iter()
                .all(|(column, text)| says_the_same(&column.text(row), text))
        };
        self.id_in(line).is_empty() && self.ids.positions("").iter().take(100).any(says_it)
    }

    fn find(&self, line: &Line, id: &str, name: &str) -> Result<Option<String>, SheetError> {
        self.ids.find(id, name).map_err(|SharedName| {
            SheetError(format!(
                "row {}: several rows of the table are called {}; give the id of the one that is meant",
                line.number,
                quoted(name.trim())
            ))
        })
    }

    fn position_of(&self, id: &str) -> Option<usize> {
        self.ids
            .positions(id)
            .first()
            .or(self.added.get(id))
            .copied()
    }

    fn merge(&mut self, line: &'a Line) -> Result<Outcome, SheetError> {
        if self.is_a_row_without_id(line) {
            return Ok(Outcome::Merged);
        }
        let written_id = self.id_in(line);
        let name = self.name_in(line);
        let Some(id) = self
            .find(line, written_id, name)?
            .or_else(|| self.ids.add(written_id, name))
        else {
            return Ok(Outcome::Skipped("no id or name"));
        };
        let id = if written_id.trim().is_empty() {
            self.among_namesakes(id, line)
        } else {
            id
        };
        // Where the table has an id twice, the sheet's second row with that id is its second.
        let earlier = self.seen.entry(id.clone()).or_default();
        let position = self.ids.positions(&id).get(earlier.len()).copied();
        if position.is_none()
            && let Some(first) = earlier.first()
        {
            return repeated(first, line, &id);
        }
        earlier.push(line);

        let schema = self.table.schema;
        let mut value = position.map_or_else(
            || rows::blank(schema, &id),
            |at| self.rows[at].value().clone(),
        );
        let cells = self.cells(line, &value);
        write_cells(schema, &mut value, &cells, self.sheet.separator);
        self.count_values(value.value_count())?;
        match position {
            Some(at) => self.replace(at, value),
            None => {
                self.added.insert(id, self.rows.len());
                self.rows.push(Row::new(schema, value));
            }
        }
        Ok(Outcome::Merged)
    }

    fn count_values(&mut self, more: usize) -> Result<(), SheetError> {
        self.values_made += more;
        if self.values_made > VALUE_LIMIT {
            return Err(SheetError::too_many(VALUE_LIMIT, "values in its cells"));
        }
        Ok(())
    }

    /// With no ids to tell them apart, the sheet's second row of a name is the table's second.
    fn among_namesakes(&mut self, first_id: String, line: &'a Line) -> String {
        let is_another = self
            .seen
            .get(&first_id)
            .and_then(|lines| lines.first())
            .is_some_and(|first| first.filled().ne(line.filled()));
        if !is_another {
            return first_id;
        }
        let name = self.name_in(line);
        let others = self.namesakes.entry(first_id.clone()).or_default();
        others.push(self.ids.namesake(&first_id, name, others.len()));
        others[others.len() - 1].clone()
    }

    fn replace(&mut self, at: usize, value: Value) {
        if value != *self.rows[at].value() {
            self.rows[at] = self.rows[at].with_value(value);
        }
    }

    /// The id and the name to look for, if `line` ends one of them in a `+` and is no row of the
    /// table's already.
    fn base_of(&self, line: &'a Line) -> Option<(&'a str, &'a str)> {
        let id = self.id_in(line).trim();
        let name = self.name_in(line).trim();
        if let Some(base_id) = id.strip_suffix('+') {
            return (!self.ids.has_id(id)).then_some((base_id, ""));
        }
        let base_name = name.strip_suffix('+')?.trim_end();
        if id.is_empty() {
            return (!self.ids.has_name(name)).then_some(("", base_name));
        }
        // An upgrade may have the very id of its base, and differ only in its name.
        let Ok(Some(known_id)) = self.ids.find(id, "") else {
            return None;
        };
        let known_name = Column::named("name").text(&self.rows[self.position_of(&known_id)?]);
        (known_name.to_lowercase() == base_name.to_lowercase()).then_some((id, ""))
    }

    /// Whether an upgrade's row leaves out what stays the same. A blank tick then stays the same
    /// too.
    fn gives_only_changes(&self, line: &Line, base_id: &str) -> bool {
        let Some(base) = self.seen.get(base_id).and_then(|lines| lines.first()) else {
            return false;
        };
        self.field_columns.iter().any(|(at, column)| {
            let kind = column.kind(self.table.schema);
            let is_usually_repeated = !matches!(kind, Kind::Flag | Kind::Picture)
                && !["name", "notes"].contains(&column.name.as_str());
            is_usually_repeated
                && line.cell(*at).trim().is_empty()
                && !base.cell(*at).trim().is_empty()
        })
    }

    /// With no row of that id or name to belong to, it is a row of its own.
    fn merge_upgrade(
        &mut self,
        line: &'a Line,
        id: &str,
        name: &str,
    ) -> Result<Outcome, SheetError> {
        let Some(id) = self.find(line, id, name)? else {
            return self.merge(line);
        };
        let mut namesakes =
            std::iter::once(&id).chain(self.namesakes.get(&id).into_iter().flatten());
        let id = namesakes
            .find(|id| !self.seen_upgrades.contains_key(*id))
            .unwrap_or(&id)
            .clone();
        let Some(at) = self.position_of(&id) else {
            return self.merge(line);
        };
        if let Some(first) = self.seen_upgrades.get(&id) {
            return repeated(first, line, &format!("{id}+"));
        }
        let mut value = self.rows[at].value().clone();
        let mut cells = self.cells(line, &value);
        if self.gives_only_changes(line, &id) {
            cells.retain(|(_, text)| !text.trim().is_empty());
        }
        self.seen_upgrades.insert(id, line);
        let count_before = value.value_count();
        write_upgrade(self.table.schema, &mut value, &cells, self.sheet.separator);
        self.count_values(value.value_count().saturating_sub(count_before))?;
        self.replace(at, value);
        Ok(Outcome::MergedAsUpgrade)
    }
}

/// For two of the sheet's rows that stand for one row of the table.
fn repeated(first: &Line, second: &Line, id: &str) -> Result<Outcome, SheetError> {
    if first.filled().eq(second.filled()) {
        return Ok(Outcome::Skipped("the same as an earlier row"));
    }
    Err(SheetError(format!(
        "rows {} and {} are both {}; give one of them another name or id",
        first.number,
        second.number,
        quoted(id)
    )))
}
