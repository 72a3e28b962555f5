//! Files for the game, for a spreadsheet or for a printer: complete, and the same on every run.

mod dataschema;
mod deliver;
mod json_schema;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use deliver::{Delivery, Overwrite};

use super::check::{Checker, Surroundings, pictures};
use super::sheet::{Sheet, SheetError, delimited, xlsx};
use super::store::atomic::WriteError;
use super::store::table_file::{VERSION, read_bytes};
use super::store::{Home, MANIFEST, Manifest, Store, layout};
use super::{Document, Problem, Table, Unreadable, Value, canonical, json};

/// What an export writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `jengine`: the tables that a jengine game loads.
    Jengine,
    /// `data`: a `.data` file and its schema for every table.
    Data,
    /// `json`: one file, with its JSON Schema.
    Json,
    /// `csv`: a sheet for each table.
    Csv,
    /// `xlsx`: one workbook.
    Xlsx,
    /// `print`: a page of cards to print.
    Print,
}

impl Format {
    pub(crate) const ALL: [Self; 6] =
        [Self::Jengine, Self::Data, Self::Json, Self::Csv, Self::Xlsx, Self::Print];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn summary(self) -> &'static str {
        match self {
            Self::Jengine => {
                "The tables that a jengine game loads, with their schemas. Refuses what that game would \
                 misplay"
            }
            Self::Data => "A .data file and its schema for every table, with all that Deckbench can express",
            Self::Json => "One content.json and its JSON Schema, for Godot, Unity or the web",
            Self::Csv => "A file per table, to edit in a spreadsheet. Drafts and errors go along",
            Self::Xlsx => "One workbook with a sheet per table. Drafts and errors go along",
            Self::Print => "One HTML page of poker-size cards with cut marks, to print and play",
        }
    }

    pub(crate) fn usual(surroundings: &Surroundings) -> Self {
        if surroundings.for_jengine { Self::Jengine } else { Self::Data }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Jengine => "jengine",
            Self::Data => "data",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Print => "print",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("nothing was exported, because of {}", Problem::listing(.0))]
    Problems(Vec<Problem>),
    #[error("nothing was exported: it would replace work that is not an export of ours: {}", .0.join(", "))]
    WouldOverwrite(Vec<String>),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{0}")]
    Unreadable(Unreadable),
    #[error("nothing was exported: {0}")]
    Sheet(#[from] SheetError),
}

/// The files of one export, by their paths from its folder.
#[derive(Default)]
struct Bundle {
    files: Vec<(String, Vec<u8>)>,
    /// Files that this format writes for other content, and that must not linger from an earlier export.
    absent: Vec<String>,
}

impl Bundle {
    fn of(name: &str, bytes: Vec<u8>) -> Self {
        Self { files: vec![(name.into(), bytes)], absent: Vec::new() }
    }

    fn add(&mut self, name: impl Into<String>, json: &impl serde::Serialize) {
        self.files.push((name.into(), json::pretty(json).into_bytes()));
    }
}

pub struct Export<'a> {
    pub document: &'a Document,
    /// `None` for a project that has not been saved yet.
    pub store: Option<&'a Store>,
    pub format: Format,
    pub folder: &'a Path,
    /// Makes the page of cards, given where picture paths start. Only a game knows how its cards look.
    pub printer: fn(&Document, Option<&Path>) -> String,
}

impl Export<'_> {
    pub fn write(&self, home: &Home, overwrite: Overwrite) -> Result<Delivery, ExportError> {
        let folder = layout::absolute(self.folder);
        let bundle = match self.format {
            Format::Csv => self.csv_files(),
            Format::Xlsx => Bundle::of("tables.xlsx", xlsx::write(self.sheets())?),
            Format::Print => {
                self.refuse_errors()?;
                Bundle::of("print-and-play.html", (self.printer)(self.document, self.art_root()).into_bytes())
            }
            Format::Jengine | Format::Data | Format::Json => {
                self.refuse_errors()?;
                let mut bundle =
                    if self.format == Format::Json { self.one_json_file() } else { self.data_files() };
                self.add_pictures(&folder, &mut bundle)?;
                bundle
            }
        };
        let sources: &[PathBuf] = self.store.map_or(&[], |store| &store.layout().files);
        let unread = self.document.tables().filter_map(|(_, table)| table.unreadable.as_ref());
        Ok(Delivery {
            left_out: unread.map(ToString::to_string).collect(),
            ..deliver::deliver(bundle, &folder, sources, home, overwrite)?
        })
    }

    fn refuse_errors(&self) -> Result<(), ExportError> {
        let mut surroundings = self.store.map(Store::surroundings).unwrap_or_default();
        surroundings.for_jengine = self.format == Format::Jengine;
        let errors: Vec<_> = Checker::new(surroundings).check(self.document).errors().cloned().collect();
        if errors.is_empty() { Ok(()) } else { Err(ExportError::Problems(errors)) }
    }

    fn art_root(&self) -> Option<&Path> {
        self.store.map(|store| store.layout().art_root())
    }

    /// The game's own tables get a sheet even when empty, for its headers.
    fn sheets(&self) -> impl Iterator<Item = &Table> {
        let tables = self.document.tables().map(|(_, table)| table);
        tables.filter(|table| {
            table.unreadable.is_none() && (table.schema.essential || !table.rows().is_empty())
        })
    }

    fn csv_files(&self) -> Bundle {
        let file = |table: &Table| format!("{}.csv", table.schema.name);
        let files: Vec<_> =
            self.sheets().map(|table| (file(table), delimited::write(&Sheet::of(table)))).collect();
        let emptied = self
            .document
            .tables()
            .filter(|(_, table)| table.unreadable.is_none())
            .map(|(_, table)| file(table));
        Bundle {
            absent: emptied.filter(|name| files.iter().all(|(written, _)| written != name)).collect(),
            files,
        }
    }

    fn data_files(&self) -> Bundle {
        let mut bundle = Bundle::default();
        for (_, table) in self.document.tables() {
            let (data, schema) =
                (format!("{}.data", table.schema.name), format!("{}.dataschema", table.schema.name));
            if table.schema.essential || (self.format == Format::Data && table.live().next().is_some()) {
                let header = [("schema", table.title().into()), ("version", VERSION.into())];
                bundle.add(data, &Value::object(header.into_iter().chain([("rows", canonical_rows(table))])));
                bundle.add(schema, &dataschema::describe(table));
            } else {
                bundle.absent.extend([data, schema]);
            }
        }
        // Without it, the export would open as a project of another rule set.
        if self.document.schema.is_default {
            bundle.absent.push(MANIFEST.into());
        } else {
            bundle.files.push((
                MANIFEST.into(),
                Manifest::default().naming(self.document.schema).to_text().into_bytes(),
            ));
        }
        bundle
    }

    fn one_json_file(&self) -> Bundle {
        let game = self.document.schema.game;
        let header =
            [("$schema", json_schema::FILE.into()), ("version", VERSION.into()), ("game", game.into())];
        let tables = self.document.tables().filter(|(_, table)| !table.schema.for_testing).map(
            |(_, table)| match table.schema.is_settings() {
                true => (table.schema.name, every_setting(table)),
                false => (table.schema.name, with_built_in(table)),
            },
        );
        let mut bundle = Bundle::default();
        bundle.add("content.json", &Value::object(header.into_iter().chain(tables)));
        bundle.add(json_schema::FILE, &json_schema::describe(self.document.schema));
        bundle
    }

    fn add_pictures(&self, folder: &Path, bundle: &mut Bundle) -> Result<(), ExportError> {
        let Some(from) = self.art_root() else { return Ok(()) };
        let to = layout::jengine_assets(folder).unwrap_or(folder);
        for path in pictures::named_by(self.document.tables().flat_map(|(_, table)| table.live())) {
            // A missing picture is only a warning.
            if let Some(bytes) = read_bytes(&from.join(path)).map_err(ExportError::Unreadable)? {
                bundle.files.push((layout::relative(&to.join(path), folder), bytes));
            }
        }
        Ok(())
    }
}

fn canonical_rows(table: &Table) -> Value {
    table.live().map(|row| canonical::record(row.record())).collect()
}

/// A game outside jengine knows no built-in rows, so it gets those that the table leaves as they are.
fn with_built_in(table: &Table) -> Value {
    let built_in = table.schema.built_in.iter().map(|row| table.schema.record(row));
    let left = built_in.filter(|row| table.live().all(|own| *own.id() != row.id("id")));
    left.chain(table.live().map(|row| row.record())).map(canonical::record).collect()
}

/// A game outside jengine knows no defaults, so it gets every setting, by name.
fn every_setting(table: &Table) -> Value {
    Value::object(table.schema.settings.iter().map(|setting| {
        let (field, row) = (setting.field(), table.live().find(|row| row.id() == setting.id));
        let written = row.map_or(&field.default, |row| row.record().get(field.name));
        (setting.id, canonical::value(&field.kind, written))
    }))
}
