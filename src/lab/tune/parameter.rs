//! One number in the tables that can be turned.

use std::ops::RangeInclusive;

use smol_str::SmolStr;

use crate::game::SetupError;
use crate::table::words::{self, quoted};
use crate::table::{Document, Edit, Kind, Path, Record, Row, Shape, Step, TableId};

#[derive(Clone, Debug, PartialEq)]
pub struct TunedParameter {
    pub table: TableId,
    pub row: SmolStr,
    pub path: Path,
    /// Its path in the words of the form, such as `Moves 2 › Effects 1 › Amount`.
    pub label: String,
    pub value: i32,
    pub limits: RangeInclusive<i32>,
    /// The other end of its range, such as `hp_max` for `hp_min`, which keeps its distance.
    pub partner: Option<Partner>,
    /// What the number is of, where its path does not say.
    pub about: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Partner {
    pub row: SmolStr,
    pub path: Path,
    pub label: String,
    value: i32,
}

/// The rows of a table, and the settings that it leaves at their defaults.
pub fn rows(document: &Document, table: TableId) -> Vec<Row> {
    document[table]
        .live()
        .cloned()
        .chain(document.defaults_in_force(table))
        .collect()
}

fn other_end(name: &str) -> Option<String> {
    let swap = |from, to| name.strip_suffix(from).map(|stem| format!("{stem}{to}"));
    swap("_min", "_max").or_else(|| swap("_max", "_min"))
}

fn label_of(mut shape: &Shape, path: &Path) -> String {
    let mut label = String::new();
    for step in path.steps() {
        match step {
            Step::Index(index) => label += &format!(" {}", index + 1),
            Step::Key(name) => {
                if !label.is_empty() {
                    label += " › ";
                }
                let field = shape.field(name);
                label += &field.map_or_else(|| words::label(name), |field| field.label());
                match field.map(|field| &field.kind) {
                    Some(Kind::Record(inner)) => shape = inner,
                    Some(Kind::List(item)) if let Kind::Record(inner) = &**item => shape = inner,
                    _ => {}
                }
            }
        }
    }
    label
}

impl TunedParameter {
    /// Every number of a row that means something and is no formula.
    pub fn all(document: &Document, table: TableId, row: &Row) -> Vec<Self> {
        let mut parameters = Vec::new();
        let other_setting = other_end(row.id()).filter(|_| document[table].schema.is_settings());
        let other_setting = other_setting.and_then(|id| {
            rows(document, table)
                .into_iter()
                .find(|other| *other.id() == id)
        });
        let mut gather = |record: Record, at: &Path| {
            for field in record
                .shape
                .fields
                .iter()
                .filter(|field| field.presence.is_shown() && field.applies_to(record))
            {
                let is_there = record.get(field.name).to_int().is_some()
                    && (!field.optional || record.written(field.name).is_some());
                let (Kind::Int(limits), true) = (&field.kind, is_there) else {
                    continue;
                };
                let partner = match (
                    &other_setting,
                    other_end(field.name).filter(|name| record.shape.field(name).is_some()),
                ) {
                    (Some(other), _) => Some(Partner {
                        row: other.id().clone(),
                        path: at.key(field.name),
                        label: words::label(other.id()),
                        value: other.record().int(field.name),
                    }),
                    (None, Some(name)) => Some(Partner {
                        row: row.id().clone(),
                        path: at.key(&name),
                        label: label_of(record.shape, &Path::field(&name)),
                        value: record.int(&name),
                    }),
                    (None, None) => None,
                };
                // The first few words of an item tell it from its neighbours.
                let words = record
                    .value
                    .pairs()
                    .iter()
                    .filter_map(|(_, value)| value.as_text())
                    .filter(|word| !word.is_empty());
                let about = words
                    .take(if at.steps().is_empty() { 0 } else { 2 })
                    .collect::<Vec<_>>()
                    .join(" ");
                let path = at.key(field.name);
                let value = record.int(field.name);
                let limits = limits.clone();
                parameters.push(Self {
                    table,
                    row: row.id().clone(),
                    label: label_of(row.record().shape, &path),
                    path,
                    value,
                    limits,
                    partner,
                    about,
                });
            }
        };
        gather(row.record(), &Path::default());
        row.record().visit(&Path::default(), &mut gather);
        parameters
    }

    /// `path` may be left out where the row has one number, as a setting has.
    pub fn named(
        document: &Document,
        table: &str,
        id: &str,
        path: Option<&str>,
    ) -> Result<Self, SetupError> {
        let tables = document.schema.tables.iter().map(|table| table.name);
        let table = document
            .schema
            .id_of(table)
            .ok_or_else(|| SetupError::unknown("table", table, tables))?;
        let rows = rows(document, table);
        let unknown = || {
            SetupError::unknown(
                document[table].schema.shape.noun,
                id,
                rows.iter().map(|row| row.id().as_str()),
            )
        };
        let mut parameters = Self::all(
            document,
            table,
            rows.iter().find(|row| row.id() == id).ok_or_else(unknown)?,
        );
        let paths: Vec<_> = parameters
            .iter()
            .map(|parameter| parameter.path.to_string())
            .collect();
        let at = path.map_or((parameters.len() == 1).then_some(0), |path| {
            paths.iter().position(|known| known == path)
        });
        at.map(|at| parameters.swap_remove(at)).ok_or_else(|| {
            SetupError::Request(match path {
                _ if paths.is_empty() => format!("{} has no number to tune", quoted(id)),
                Some(path) => {
                    format!(
                        "{} has no number at {}; it has {}",
                        quoted(id),
                        quoted(path),
                        paths.join(", ")
                    )
                }
                None => format!("say which number of {}: {}", quoted(id), paths.join(", ")),
            })
        })
    }

    /// `enemies › rat › hp_min`
    pub fn place(&self, document: &Document) -> String {
        let schema = document[self.table].schema;
        let path = if schema.is_settings() && self.path.steps().len() == 1 {
            String::new()
        } else {
            format!(" › {}", self.path)
        };
        format!("{} › {}{path}", schema.name, self.row)
    }

    /// `Rat › HP min`, as the window says it.
    pub fn title(&self, document: &Document) -> String {
        let table = &document[self.table];
        if table.schema.is_settings() && self.path.steps().len() == 1 {
            return words::label(&self.row);
        }
        let row = table.find(&self.row);
        let name = row.map_or(self.row.as_str(), |row| row.record().title());
        format!("{name} › {}", self.label)
    }

    /// `, with hp_max following`, or nothing.
    pub fn partner_note(&self) -> String {
        let name = |partner: &Partner| {
            if partner.row == self.row {
                partner.path.to_string()
            } else {
                partner.row.to_string()
            }
        };
        self.partner
            .as_ref()
            .map(|partner| format!(", with {} following", name(partner)))
            .unwrap_or_default()
    }

    /// The edit that sets it, and moves its partner as far.
    pub fn turn(&self, document: &Document, value: i32) -> Edit {
        let partner = self.partner.iter().map(|partner| {
            (
                &partner.row,
                &partner.path,
                partner.value + value - self.value,
            )
        });
        let mut turned = document.clone();
        for (id, path, value) in [(&self.row, &self.path, value)].into_iter().chain(partner) {
            let table = &turned[self.table];
            let edit = match table
                .rows()
                .iter()
                .position(|row| row.id() == id && !row.is_draft())
            {
                Some(at) => Edit::update(&turned, self.table, at, |row| {
                    *path.slot(row) = value.into()
                }),
                None => {
                    let written_out =
                        table
                            .implied_rows()
                            .filter(|row| row.id() == id)
                            .map(|row| {
                                let mut fields = row.value().clone();
                                *path.slot(&mut fields) = value.into();
                                row.with_value(fields)
                            });
                    Edit::insert(self.table, table.rows().len(), written_out.collect())
                }
            };
            edit.apply(&mut turned);
        }
        Edit::between(document, &turned)
    }

    /// From half of it to one and a half times, and at least four either way.
    pub fn usual_range(&self) -> RangeInclusive<i32> {
        let reach = (self.value.abs() / 2).max(4);
        self.within_limits(self.value - reach..=self.value + reach)
    }

    /// A number that is not negative now is not made so unasked, since that often means something
    /// else.
    pub fn within_limits(&self, range: RangeInclusive<i32>) -> RangeInclusive<i32> {
        let least = *self
            .limits
            .start()
            .max(if self.value < 0 { &i32::MIN } else { &0 });
        (*range.start()).max(least)..=(*range.end()).min(*self.limits.end())
    }
}
