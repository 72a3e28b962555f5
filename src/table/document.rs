//! What the user typed: a project's tables, which may be wrong in any way.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::json::SyntaxError;
use super::{
    Code, CoinedName, Kind, Names, Record, Row, RowKey, Schema, Setting, Shape, TableId,
    TableSchema, Value,
};

/// Cheap to clone, so that a snapshot can go to another thread or stand for the saved state.
#[derive(Clone)]
pub struct Document {
    pub schema: &'static Schema,
    pub(super) tables: Vec<Table>,
}

#[derive(Clone)]
pub struct Table {
    pub schema: &'static TableSchema,
    /// The file's top-level keys in their order, with `rows` holding a place.
    pub(super) header: Arc<Value>,
    pub(super) rows: Arc<Vec<Row>>,
    /// Set when the file could not be read. The table then has no rows, and cannot be edited or
    /// saved.
    pub unreadable: Option<Arc<Unreadable>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable {
    pub code: &'static Code,
    pub file: String,
    pub cause: String,
    /// Line and column.
    pub position: Option<(usize, usize)>,
    /// The file's text, when mending it could help.
    pub text: Option<String>,
}

impl Unreadable {
    pub fn new(code: &'static Code, file: &str, cause: impl Into<String>) -> Self {
        Self {
            code,
            file: file.into(),
            cause: cause.into(),
            position: None,
            text: None,
        }
    }

    pub fn syntax(file: &str, error: SyntaxError) -> Self {
        let position = Some((error.line, error.column));
        Self {
            position,
            ..Self::new(&super::check::codes::SYNTAX, file, error.cause)
        }
    }
}

impl std::fmt::Display for Unreadable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.position {
            Some((line, column)) => write!(
                f,
                "{}, line {line}, column {column}: {}",
                self.file, self.cause
            ),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Unreadable {}

impl Document {
    /// Makes each table with `make`.
    pub fn build(schema: &'static Schema, make: impl FnMut(&'static TableSchema) -> Table) -> Self {
        Self {
            schema,
            tables: schema.tables.iter().map(make).collect(),
        }
    }

    pub fn tables(&self) -> impl Iterator<Item = (TableId, &Table)> {
        self.tables
            .iter()
            .enumerate()
            .map(|(index, table)| (TableId(index), table))
    }

    /// The id of a table that the schema itself names.
    pub fn id_of(&self, table: &str) -> TableId {
        self.schema
            .id_of(table)
            .unwrap_or_else(|| panic!("the schema has no table `{table}`"))
    }

    /// The table of this name, if the rule set has one.
    pub fn table(&self, name: &str) -> Option<&Table> {
        self.schema.id_of(name).map(|id| &self[id])
    }

    pub fn named(&self, table: &str) -> &Table {
        &self[self.id_of(table)]
    }

    /// The fault of the first table whose file could not be read.
    pub fn first_fault(&self) -> Option<&Unreadable> {
        self.tables()
            .find_map(|(_, table)| table.unreadable.as_deref())
    }

    /// Whether a setting counts, or some table has taken its place.
    pub fn heeds(&self, setting: &Setting) -> bool {
        setting
            .superseded_by
            .is_none_or(|table| self.named(table).live().next().is_none())
    }

    /// The settings that count although `table` has no row for them.
    pub fn defaults_in_force(&self, table: TableId) -> impl Iterator<Item = Row> {
        self[table]
            .implied_rows()
            .filter(move |row| self.heeds_row(table, row))
    }

    pub(super) fn heeds_row(&self, table: TableId, row: &Row) -> bool {
        self[table]
            .schema
            .setting(row.id())
            .is_some_and(|setting| self.heeds(setting))
    }

    /// Every name that could stand where `names` are wanted, each with what it is called.
    pub fn spell_out(&self, names: Names) -> Vec<(&str, &str)> {
        let mut all: Vec<_> = match names {
            Names::Words(words) => words.iter().map(|word| (*word, "")).collect(),
            Names::Rows(table) => {
                let table = self.named(table);
                let rows = table
                    .rows()
                    .iter()
                    .map(|row| (row.id().as_str(), row.title()));
                rows.chain(table.schema.built_in_ids().map(|id| (id, "")))
                    .collect()
            }
            Names::Coined(noun) => {
                let coined = self
                    .tables
                    .iter()
                    .flat_map(Table::rows)
                    .flat_map(|row| &row.analysis().coined);
                let wanted = coined.filter(|word| word.coinage == CoinedName { noun, coins: true });
                let built_in = self
                    .schema
                    .coined
                    .iter()
                    .filter(|(of, _)| *of == noun)
                    .map(|(_, word)| *word);
                built_in
                    .chain(wanted.map(|word| word.name.as_str()))
                    .map(|word| (word, ""))
                    .collect()
            }
        };
        let mut seen = FxHashSet::default();
        all.retain(|(name, _)| !name.is_empty() && seen.insert(*name));
        all
    }

    /// A valid value for a new row or list item: its samples, and the first row of whatever it must
    /// refer to.
    pub fn fresh(&self, kind: &Kind) -> Value {
        match kind {
            Kind::Record(shape) => self.fresh_record(shape),
            Kind::Reference(table) => self
                .named(table)
                .live()
                .next()
                .map_or("", |row| row.id())
                .into(),
            Kind::Keyword(options, _) => options.first().copied().unwrap_or_default().into(),
            Kind::List(item) => Value::List(vec![self.fresh(item)]),
            other => other.blank(),
        }
    }

    /// After one choice in `record` has changed: clears the fields that lost their meaning, and
    /// fills those now needed.
    pub fn reconcile(&self, shape: &Shape, record: &mut Value) {
        for field in shape
            .fields
            .iter()
            .filter(|field| field.presence.is_shown() && field.applies.is_some())
        {
            let now = Record {
                shape,
                value: record,
            };
            match (field.applies_to(now), now.written(field.name)) {
                (true, None) if field.required => {
                    *record.slot(field.name) = field
                        .sample
                        .clone()
                        .unwrap_or_else(|| self.fresh(&field.kind))
                }
                (false, Some(_)) if field.optional => record.remove(field.name),
                (false, Some(_)) => *record.slot(field.name) = field.default.clone(),
                _ => {}
            }
        }
    }

    pub fn fresh_record(&self, shape: &Shape) -> Value {
        Value::object(shape.exported().map(|field| {
            let value = match &field.sample {
                Some(sample) => sample.clone(),
                None if field.required && field.applies.is_none() => self.fresh(&field.kind),
                None => field.default.clone(),
            };
            (field.name, value)
        }))
    }
}

impl std::ops::Index<TableId> for Document {
    type Output = Table;

    fn index(&self, id: TableId) -> &Table {
        &self.tables[id.0]
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.tables == other.tables
    }
}

impl Table {
    pub fn empty(schema: &'static TableSchema) -> Self {
        Self::of(schema, [])
    }

    pub fn of(schema: &'static TableSchema, rows: impl IntoIterator<Item = Value>) -> Self {
        let header = [
            ("schema", schema.title.into()),
            ("version", 1.into()),
            ("rows", Value::Null),
        ];
        let rows = rows
            .into_iter()
            .map(|value| Row::new(schema, value))
            .collect();
        Self {
            schema,
            header: Arc::new(Value::object(header)),
            rows: Arc::new(rows),
            unreadable: None,
        }
    }

    /// The schema name that its file has, which need not be ours.
    pub fn title(&self) -> &str {
        self.header
            .get("schema")
            .and_then(Value::as_text)
            .unwrap_or(self.schema.title)
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The rows that are not drafts.
    pub fn live(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.is_draft())
    }

    pub fn position(&self, key: RowKey) -> Option<usize> {
        self.rows.iter().position(|row| row.key() == key)
    }

    pub fn row(&self, key: RowKey) -> Option<&Row> {
        self.position(key).map(|at| &self.rows[at])
    }

    /// The row with this id; a live one before a draft.
    pub fn find(&self, id: &str) -> Option<&Row> {
        self.rows
            .iter()
            .filter(|row| row.id() == id)
            .min_by_key(|row| row.is_draft())
    }

    /// Rows for the settings that the table leaves at their defaults.
    pub fn implied_rows(&self) -> impl Iterator<Item = Row> {
        let absent = self
            .schema
            .settings
            .iter()
            .filter(|setting| !self.live().any(|row| row.id() == setting.id));
        absent.map(|setting| Row::new(self.schema, setting.default_row()))
    }

    /// Hands out ids that no row has.
    pub fn id_source(&self) -> IdSource {
        IdSource::avoiding(self.rows.iter().map(|row| row.id().to_string()).collect())
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        let same_rows = Arc::ptr_eq(&self.rows, &other.rows) || self.rows == other.rows;
        same_rows && self.header == other.header && self.unreadable == other.unreadable
    }
}

pub struct IdSource {
    taken: FxHashSet<String>,
    /// The last number given to each stem, so that many ids of one stem do not each count up from
    /// 2.
    counted_to: FxHashMap<String, u64>,
}

impl IdSource {
    pub fn avoiding(taken: FxHashSet<String>) -> Self {
        Self {
            taken,
            counted_to: FxHashMap::default(),
        }
    }

    /// `wanted` if it is free, else the same with the next free number.
    pub fn take(&mut self, wanted: &str) -> String {
        let (stem, own) = match wanted.rsplit_once('_') {
            Some((stem, number)) if let Ok(number) = number.parse::<u32>() => {
                (stem, u64::from(number))
            }
            _ => (wanted, 1),
        };
        let number = self.counted_to.entry(stem.into()).or_default();
        let mut id = wanted.to_owned();
        while !self.taken.insert(id.clone()) {
            *number = own.max(*number) + 1;
            id = format!("{stem}_{number}");
        }
        id
    }
}
