//! Files for the game: canonical, complete, and the same on every run.

mod dataschema;
mod deliver;
mod json_schema;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use deliver::{Delivery, Overwrite};

use super::check::{Checker, Surroundings, pictures};
use super::store::atomic::WriteError;
use super::store::table_file::{VERSION, read_bytes};
use super::store::{Home, Store, layout};
use super::{Document, Problem, Table, Unreadable, Value, canonical, json};

/// What an export writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// The tables that a jengine game loads, with their schemas. Refuses what that game would misplay
    Jengine,
    /// Every table in the same files, with Deckbench's extensions
    Data,
    /// One content.json and its JSON Schema, for Godot, Unity or the web
    Json,
}

impl Format {
    pub(crate) fn usual(surroundings: &Surroundings) -> Self {
        if surroundings.for_jengine { Self::Jengine } else { Self::Data }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Jengine => "jengine",
            Self::Data => "data",
            Self::Json => "json",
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
}

/// The files of one export, by their paths from its folder.
#[derive(Default)]
struct Bundle {
    files: Vec<(String, Vec<u8>)>,
    /// Files that this format writes for other content, and that must not linger from an earlier export.
    absent: Vec<String>,
}

impl Bundle {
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
}

impl Export<'_> {
    pub fn write(&self, home: &Home, overwrite: Overwrite) -> Result<Delivery, ExportError> {
        let folder = layout::absolute(self.folder);
        let mut surroundings = self.store.map(Store::surroundings).unwrap_or_default();
        surroundings.for_jengine = self.format == Format::Jengine;
        let errors: Vec<_> = Checker::new(surroundings).check(self.document).errors().cloned().collect();
        if !errors.is_empty() {
            return Err(ExportError::Problems(errors));
        }
        let mut bundle = match self.format {
            Format::Jengine | Format::Data => self.data_files(),
            Format::Json => self.one_json_file(),
        };
        self.add_pictures(&folder, &mut bundle)?;
        let sources: &[PathBuf] = self.store.map_or(&[], |store| &store.layout().files);
        deliver::deliver(bundle, &folder, sources, home, overwrite)
    }

    fn data_files(&self) -> Bundle {
        let mut bundle = Bundle::default();
        for (_, table) in self.document.tables() {
            let (data, schema) =
                (format!("{}.data", table.schema.name), format!("{}.dataschema", table.schema.name));
            if table.schema.in_jengine || (self.format == Format::Data && table.live().next().is_some()) {
                let header = [("schema", table.title().into()), ("version", VERSION.into())];
                bundle.add(data, &Value::object(header.into_iter().chain([("rows", canonical_rows(table))])));
                bundle.add(schema, &dataschema::describe(table));
            } else {
                bundle.absent.extend([data, schema]);
            }
        }
        bundle
    }

    fn one_json_file(&self) -> Bundle {
        let game = self.document.schema.game;
        let header =
            [("$schema", json_schema::FILE.into()), ("version", VERSION.into()), ("game", game.into())];
        let tables = self.document.tables().map(|(_, table)| match table.schema.is_settings() {
            true => (table.schema.name, every_setting(table)),
            false => (table.schema.name, canonical_rows(table)),
        });
        let mut bundle = Bundle::default();
        bundle.add("content.json", &Value::object(header.into_iter().chain(tables)));
        bundle.add(json_schema::FILE, &json_schema::describe(self.document.schema));
        bundle
    }

    fn add_pictures(&self, folder: &Path, bundle: &mut Bundle) -> Result<(), ExportError> {
        let Some(from) = self.store.map(|store| store.layout().art_root()) else { return Ok(()) };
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

/// A game outside jengine knows no defaults, so it gets every setting, by name.
fn every_setting(table: &Table) -> Value {
    Value::object(table.schema.settings.iter().map(|setting| {
        let (field, row) = (setting.field(), table.live().find(|row| row.id() == setting.id));
        let written = row.map_or(&field.default, |row| row.record().get(field.name));
        (setting.id, canonical::value(&field.kind, written))
    }))
}
