//! One table as the grid shows it: which rows, in what order, and what is selected. The file's
//! order is untouched.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use smol_str::SmolStr;

use crate::table::bulk::Range;
use crate::table::{Column, Kind, Row, RowKey, Table, TableId, Value};
use crate::ui::workspace::Workspace;

#[derive(Clone, Default, PartialEq)]
pub struct Query {
    pub search: String,
    /// For each column, this holds the words that may show.
    pub filters: BTreeMap<SmolStr, BTreeSet<String>>,
    pub only_problems: bool,
    pub only_changed: bool,
    /// The column, and whether it is descending.
    pub sort: Option<(Column, bool)>,
}

/// A place in the grid as it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub line: usize,
    pub column: usize,
}

#[derive(Default)]
pub struct TableView {
    pub query: Query,
    pub columns: Vec<Column>,
    /// For each line of the grid, this holds its row's position in the table.
    lines: Vec<(usize, RowKey)>,
    /// The revision, the query and the table's length that `lines` were made for.
    made_for: Option<(u64, Query, usize)>,
    pub cursor: Spot,
    /// The far corner of the selection.
    pub anchor: Spot,
    pub scroll_to_cursor: bool,
}

impl Query {
    pub fn narrows(&self) -> bool {
        !self.search.trim().is_empty()
            || !self.filters.is_empty()
            || self.only_problems
            || self.only_changed
    }

    fn admits(&self, words: &[String], row: &Row, workspace: &Workspace) -> bool {
        (!self.only_changed || workspace.is_changed(row))
            && (!self.only_problems || !workspace.report().of_row(row.key()).is_empty())
            && self
                .filters
                .iter()
                .all(|(column, allowed)| allowed.contains(&Column::named(column).text(row)))
            && words.iter().all(|word| mentions(row.value(), word))
    }
}

fn mentions(value: &Value, lower_case: &str) -> bool {
    match value {
        Value::Text(text) => {
            text.len() >= lower_case.len() / 2 && text.to_lowercase().contains(lower_case)
        }
        Value::Number(number) => lower_case
            .parse::<i64>()
            .is_ok_and(|wanted| number.as_i64() == Some(wanted)),
        Value::List(items) => items.iter().any(|item| mentions(item, lower_case)),
        Value::Object(pairs) => pairs.iter().any(|(_, value)| mentions(value, lower_case)),
        Value::Null | Value::Bool(_) => false,
    }
}

/// Numbers before words, and blanks last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Number(i64),
    Words(String),
    Parts(Vec<SortKey>),
    Blank,
}

impl SortKey {
    fn of(row: &Row, column: &Column) -> Self {
        let record = row.record();
        let Some(field) = record.shape.field(&column.name) else {
            return Self::of_value(row.value().get(&column.name).unwrap_or(&Value::Null));
        };
        let number = match field.kind {
            Kind::Keyword(..) => record.option(field.name).map(|at| at as i64),
            Kind::Flag => Some((!record.flag(field.name)).into()),
            _ => None,
        };
        number.map_or_else(|| Self::of_value(record.get(field.name)), Self::Number)
    }

    fn of_value(value: &Value) -> Self {
        match value {
            _ if value.is_absent() => Self::Blank,
            _ if let Some(number) = value.to_int() => Self::Number(number),
            Value::List(items) if items.is_empty() => Self::Blank,
            Value::List(items) => Self::Parts(items.iter().map(Self::of_value).collect()),
            Value::Object(pairs) => Self::Parts(
                pairs
                    .iter()
                    .map(|(_, value)| Self::of_value(value))
                    .collect(),
            ),
            other => Self::Words(crate::table::cell::print_plain(other).to_lowercase()),
        }
    }
}

impl TableView {
    /// While `held`, an edit does not move or hide any row. The selection stays on its rows.
    pub fn refresh(&mut self, workspace: &Workspace, table: TableId, held: bool) {
        let table = &workspace.document()[table];
        let revision = workspace.history().revision();
        let rows = table.rows();
        let same_query = self
            .made_for
            .as_ref()
            .is_some_and(|(_, query, _)| *query == self.query);
        let still_good = |(made_at, _, length): &(u64, Query, usize)| {
            *made_at == revision
                || held
                    && *length == rows.len()
                    && self.lines.iter().all(|(at, key)| rows[*at].key() == *key)
        };
        if same_query && self.made_for.as_ref().is_some_and(still_good) {
            return;
        }
        let [cursor_row, anchor_row] = [self.cursor, self.anchor].map(|spot| self.key(spot.line));
        let words: Vec<_> = self
            .query
            .search
            .to_lowercase()
            .split_whitespace()
            .map(String::from)
            .collect();
        // The row being worked on stays, even once an edit has taken it out of the filter.
        let shows = |row: &Row| {
            same_query && Some(row.key()) == cursor_row || self.query.admits(&words, row, workspace)
        };
        self.lines = rows
            .iter()
            .enumerate()
            .filter(|(_, row)| shows(row))
            .map(|(at, row)| (at, row.key()))
            .collect();
        match &self.query.sort {
            Some((column, false)) => self
                .lines
                .sort_by_cached_key(|(at, _)| SortKey::of(&rows[*at], column)),
            Some((column, true)) => self.lines.sort_by_cached_key(|(at, _)| {
                let key = SortKey::of(&rows[*at], column);
                (key == SortKey::Blank, std::cmp::Reverse(key))
            }),
            None => {}
        }
        self.follow_columns(table);
        self.made_for = Some((revision, self.query.clone(), rows.len()));

        let span = self.cursor.line.abs_diff(self.anchor.line);
        let lost = if same_query {
            self.cursor.line.min(self.anchor.line)
        } else {
            0
        };
        let cursor = cursor_row.and_then(|key| self.line_of(key)).unwrap_or(lost);
        // A range whose rows have come apart would take in rows that the user never chose.
        let together = |line: &usize| {
            line.abs_diff(cursor) == span && (span == 0 || self.query.sort.is_none() && same_query)
        };
        let anchor = anchor_row
            .and_then(|key| self.line_of(key))
            .filter(together)
            .unwrap_or(cursor);
        self.scroll_to_cursor |= cursor != self.cursor.line;
        self.cursor = self.clamped(Spot {
            line: cursor,
            ..self.cursor
        });
        self.anchor = self.clamped(Spot {
            line: anchor,
            ..self.anchor
        });
    }

    /// A column of the user's own keeps its place, whichever row comes to have it first.
    fn follow_columns(&mut self, table: &Table) {
        let before = std::mem::replace(&mut self.columns, table.columns());
        let leading = table.schema.leading;
        self.columns.sort_by_cached_key(|column| {
            let place = before
                .iter()
                .position(|known| known == column)
                .unwrap_or(before.len());
            (
                table.schema.trailing.contains(&column.name.as_str()),
                place,
                leading
                    .iter()
                    .position(|name| column.name == *name)
                    .unwrap_or(leading.len()),
            )
        });
        for spot in [&mut self.cursor, &mut self.anchor] {
            let now = before
                .get(spot.column)
                .and_then(|column| self.columns.iter().position(|known| known == column));
            spot.column = now.unwrap_or(spot.column);
        }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// The position in the table of the row on `line`.
    pub fn position(&self, line: usize) -> Option<usize> {
        self.lines.get(line).map(|(at, _)| *at)
    }

    pub fn key(&self, line: usize) -> Option<RowKey> {
        self.lines.get(line).map(|(_, key)| *key)
    }

    pub fn line_of(&self, key: RowKey) -> Option<usize> {
        self.lines.iter().position(|(_, shown)| *shown == key)
    }

    /// `None` if the row has gone since the last refresh.
    pub fn row<'a>(&self, table: &'a Table, line: usize) -> Option<&'a Row> {
        let (at, key) = self.lines.get(line)?;
        table
            .rows()
            .get(*at)
            .filter(|row| row.key() == *key)
            .or_else(|| table.row(*key))
    }

    fn clamped(&self, spot: Spot) -> Spot {
        Spot {
            line: spot.line.min(self.len().saturating_sub(1)),
            column: spot.column.min(self.columns.len().saturating_sub(1)),
        }
    }

    /// Moves the cursor, taking the selection's far corner along unless `extend`.
    pub fn go(&mut self, to: Spot, extend: bool) {
        self.cursor = self.clamped(to);
        if !extend {
            self.anchor = self.cursor;
        }
        self.scroll_to_cursor = true;
    }

    pub fn step(&mut self, lines: isize, columns: isize, extend: bool) {
        let Spot { line, column } = self.cursor;
        self.go(
            Spot {
                line: line.saturating_add_signed(lines),
                column: column.saturating_add_signed(columns),
            },
            extend,
        );
    }

    pub fn select_lines(&mut self, from: usize, to: usize) {
        self.anchor = self.clamped(Spot {
            line: from,
            column: usize::MAX,
        });
        self.cursor = self.clamped(Spot {
            line: to,
            column: 0,
        });
    }

    pub fn selected_lines(&self) -> RangeInclusive<usize> {
        self.cursor.line.min(self.anchor.line)..=self.cursor.line.max(self.anchor.line)
    }

    pub fn selected_columns(&self) -> RangeInclusive<usize> {
        self.cursor.column.min(self.anchor.column)..=self.cursor.column.max(self.anchor.column)
    }

    /// Returns as much of these lines and columns as the grid has.
    pub fn range(
        &self,
        table: TableId,
        lines: impl Iterator<Item = usize>,
        columns: impl Iterator<Item = usize>,
    ) -> Range {
        Range {
            table,
            positions: lines.filter_map(|line| self.position(line)).collect(),
            columns: columns
                .filter_map(|at| self.columns.get(at).cloned())
                .collect(),
        }
    }

    pub fn selection(&self, table: TableId) -> Range {
        self.range(table, self.selected_lines(), self.selected_columns())
    }

    pub fn is_selected(&self, spot: Spot) -> bool {
        self.selected_lines().contains(&spot.line) && self.selected_columns().contains(&spot.column)
    }

    /// Ascending, then descending, then as in the file.
    pub fn cycle_sort(&mut self, column: &Column) {
        self.query.sort = match self.query.sort.take() {
            Some((sorted, descending)) if sorted == *column => {
                (!descending).then_some((sorted, true))
            }
            _ => Some((column.clone(), false)),
        };
    }
}
