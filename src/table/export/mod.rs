//! Files for the game, for a spreadsheet or for a printer: complete, and the same on every run.

mod dataschema;
mod deliver;
mod game_rows;
mod json_schema;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use deliver::{Bundle, Delivery, Overwrite};
use game_rows::GameRows;
pub use game_rows::GeneratedText;

use super::check::{CheckContext, Checker, pictures};
use super::sheet::{Sheet, SheetError, delimited, xlsx};
use super::store::atomic::WriteError;
use super::store::table_file::{VERSION, check_size, read_bytes};
use super::store::{Home, MANIFEST, Manifest, Store, layout};
use super::words::grouped;
use super::{COLUMN_LIMIT, Document, Problem, Setting, Table, TableId, Unreadable, Value, json};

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
    pub(crate) const ALL: [Self; 6] = [
        Self::Jengine,
        Self::Data,
        Self::Json,
        Self::Csv,
        Self::Xlsx,
        Self::Print,
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|format| format.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn summary(self) -> &'static str {
        match self {
            Self::Jengine => {
                "The tables that a jengine game loads, with their schemas. Refuses what that game would \
                 misplay"
            }
            Self::Data => {
                "A .data file and its schema for every table, with all that Deckbench can express"
            }
            Self::Json => "One content.json and its JSON Schema, for Godot, Unity or the web",
            Self::Csv => "A file per table, to edit in a spreadsheet. Drafts and errors go along",
            Self::Xlsx => "One workbook with a sheet per table. Drafts and errors go along",
            Self::Print => "One HTML page of poker-size cards with cut marks, to print and play",
        }
    }

    pub(crate) fn usual(surroundings: &CheckContext) -> Self {
        if surroundings.for_jengine {
            Self::Jengine
        } else {
            Self::Data
        }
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
    #[error("nothing was written, because these files were edited or are not ours: {}", .0.join(", "))]
    WouldOverwrite(Vec<String>),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{0}")]
    Unreadable(Unreadable),
    #[error("nothing was exported: {0}")]
    Sheet(#[from] SheetError),
}

pub struct Export<'a> {
    pub document: &'a Document,
    /// `None` for a project that has not been saved yet.
    pub store: Option<&'a Store>,
    pub format: Format,
    pub folder: &'a Path,
    /// Makes the page of cards, given where picture paths start. Only a game knows how its cards
    /// look.
    pub printer: fn(&Document, Option<&Path>) -> String,
    /// Only a game knows what its rows do, and so what their blank texts should say.
    pub generated_text: fn(&Document) -> Vec<GeneratedText>,
}

impl Export<'_> {
    pub fn write(&self, home: &Home, overwrite: Overwrite) -> Result<Delivery, ExportError> {
        let folder = layout::absolute(self.folder);
        let mut bundle = match self.format {
            Format::Csv | Format::Xlsx => self.sheet_files(&folder)?,
            Format::Print => {
                self.refuse_errors()?;
                Bundle::of(
                    "print-and-play.html",
                    (self.printer)(self.document, self.art_root()).into_bytes(),
                )
            }
            Format::Jengine | Format::Data | Format::Json => {
                self.refuse_errors()?;
                let rows = GameRows::new(self.format, (self.generated_text)(self.document));
                let mut bundle = if self.format == Format::Json {
                    self.one_json_file(&rows)
                } else {
                    self.data_files(&rows, &folder)?
                };
                self.add_pictures(&folder, &mut bundle)?;
                bundle
            }
        };
        bundle.sources = self
            .store
            .map(|store| store.layout().files.clone())
            .unwrap_or_default();
        bundle.deliver(&folder, home, overwrite)
    }

    fn refuse_errors(&self) -> Result<(), ExportError> {
        let mut surroundings = self.store.map(Store::surroundings).unwrap_or_default();
        surroundings.for_jengine = self.format == Format::Jengine;
        let errors: Vec<_> = Checker::new(surroundings)
            .check(self.document)
            .errors()
            .cloned()
            .collect();
        if errors.is_empty() {
            Ok(())
        } else {
            Err(ExportError::Problems(errors))
        }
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

    /// Sheets are there to be imported again, so none may be past the limits of that.
    fn sheet_files(&self, folder: &Path) -> Result<Bundle, ExportError> {
        if let Some(table) = self.sheets().find(|table| table.has_too_many_columns()) {
            let limit = grouped(COLUMN_LIMIT as i64);
            let cause = format!(
                "`{}` has more columns than a sheet's limit of {limit}",
                table.schema.name
            );
            return Err(SheetError(cause).into());
        }
        let mut bundle = match self.format {
            Format::Xlsx => Bundle::of("tables.xlsx", xlsx::write(self.sheets())?),
            _ => self.csv_files(),
        };
        for (name, bytes) in &bundle.files {
            check_size(&folder.join(name), bytes)?;
        }
        let unread = self
            .document
            .tables()
            .filter_map(|(_, table)| table.unreadable.as_ref());
        bundle.left_out = unread.map(ToString::to_string).collect();
        Ok(bundle)
    }

    fn csv_files(&self) -> Bundle {
        let file = |table: &Table| format!("{}.csv", table.schema.name);
        let files: Vec<_> = self
            .sheets()
            .map(|table| (file(table), delimited::write(&Sheet::of(table))))
            .collect();
        let emptied = self
            .document
            .tables()
            .filter(|(_, table)| table.unreadable.is_none())
            .map(|(_, table)| file(table));
        Bundle {
            absent: emptied
                .filter(|name| files.iter().all(|(written, _)| written != name))
                .collect(),
            files,
            ..Bundle::default()
        }
    }

    fn data_files(&self, rows: &GameRows, folder: &Path) -> Result<Bundle, ExportError> {
        let mut bundle = Bundle::default();
        let mut manifest = Manifest::default().naming(self.document.schema);
        for (id, table) in self.document.tables() {
            let name = table.schema.name;
            let stem = self.name_in_jengine_game(id).unwrap_or_else(|| name.into());
            if stem != name && layout::jengine_assets(folder).is_none() {
                manifest.set_table(name, &format!("{stem}.data"));
            }
            bundle
                .absent
                .extend([format!("{name}.data"), format!("{name}.dataschema")]);
            if table.schema.essential
                || (self.format == Format::Data && table.live().next().is_some())
            {
                let data = Value::object([
                    ("schema", table.title().into()),
                    ("version", VERSION.into()),
                    (
                        "rows",
                        table
                            .live()
                            .map(|row| rows.row(table.schema, row.value()))
                            .collect(),
                    ),
                ]);
                let file = format!("{stem}.data");
                let bytes = pretty(&data);
                // The export is to open as a project.
                check_size(&folder.join(&file), &bytes)?;
                bundle.files.push((file, bytes));
                bundle.files.push((
                    format!("{stem}.dataschema"),
                    pretty(&dataschema::describe(table)),
                ));
            }
        }
        // Without it, the export would open as a project of another rule set, or with tables
        // missing.
        if manifest != Manifest::default() {
            bundle.files.push((MANIFEST.into(), manifest.to_file(None)));
        }
        bundle.absent.push(MANIFEST.into());
        bundle
            .absent
            .retain(|name| bundle.files.iter().all(|(written, _)| written != name));
        Ok(bundle)
    }

    /// A jengine game finds a table by its path, so an export for it keeps the names that the files
    /// have. The path has no ending, and starts at the folder that holds them all.
    fn name_in_jengine_game(&self, id: TableId) -> Option<String> {
        let store = self
            .store
            .filter(|_| self.format == Format::Jengine && self.document[id].schema.in_jengine)?;
        let tables = self
            .document
            .tables()
            .filter(|(_, table)| table.schema.in_jengine);
        let files: Vec<_> = tables
            .map(|(id, _)| layout::absolute(store.file(id)))
            .collect();
        let file = layout::absolute(store.file(id));
        let shared = file
            .ancestors()
            .skip(1)
            .find(|folder| files.iter().all(|file| file.starts_with(folder)))?;
        Some(layout::relative(&file.with_extension(""), shared))
    }

    fn one_json_file(&self, rows: &GameRows) -> Bundle {
        let mut content = Value::object([
            ("$schema", json_schema::FILE.into()),
            ("version", VERSION.into()),
            ("game", self.document.schema.game.into()),
        ]);
        for (_, table) in self
            .document
            .tables()
            .filter(|(_, table)| table.schema.is_needed_to_play())
        {
            *content.slot(table.schema.name) = if table.schema.is_settings() {
                every_setting(self.document, table, rows)
            } else {
                with_built_in(table, rows)
            };
        }
        let mut bundle = Bundle::of("content.json", pretty(&content));
        bundle.files.push((
            json_schema::FILE.into(),
            pretty(&json_schema::describe(self.document.schema)),
        ));
        bundle
    }

    fn add_pictures(&self, folder: &Path, bundle: &mut Bundle) -> Result<(), ExportError> {
        let Some(from) = self.art_root() else {
            return Ok(());
        };
        let to = layout::jengine_assets(folder).unwrap_or(folder);
        for path in pictures::named_by(self.document.tables().flat_map(|(_, table)| table.live())) {
            // A missing picture is only a warning.
            if let Some(file) = pictures::file_inside(from, path) {
                let bytes = read_bytes(&file).map_err(ExportError::Unreadable)?;
                bundle
                    .files
                    .extend(bytes.map(|bytes| (layout::relative(&to.join(path), folder), bytes)));
            } else if pictures::is_linked_out(from, path) {
                bundle.left_out.push(pictures::linked_out_message(path));
            }
        }
        Ok(())
    }
}

fn pretty(value: &impl serde::Serialize) -> Vec<u8> {
    json::pretty(value).into_bytes()
}

/// A game outside jengine knows no built-in rows, so it gets those that the table leaves as they
/// are.
fn with_built_in(table: &Table, rows: &GameRows) -> Value {
    let is_replaced = |row: &Value| {
        table
            .live()
            .any(|own| *own.id() == table.schema.record(row).id("id"))
    };
    let built_in = table.schema.built_in.iter().filter(|row| !is_replaced(row));
    built_in
        .chain(table.live().map(|row| row.value()))
        .map(|row| rows.row(table.schema, row))
        .collect()
}

/// A game outside jengine knows no defaults, so it gets every setting, by name. One whose place a
/// table has taken is left out, since its default may name rows that are not there.
fn every_setting(document: &Document, table: &Table, rows: &GameRows) -> Value {
    Value::object(
        table
            .schema
            .settings
            .iter()
            .filter(|setting| document.heeds(setting))
            .map(|setting| {
                let written = table.live().find(|row| row.id() == setting.id);
                let row = rows.row(
                    table.schema,
                    written.map_or(&setting.default_row(), |row| row.value()),
                );
                (
                    setting.id,
                    row.get(Setting::VALUE).cloned().unwrap_or_default(),
                )
            }),
    )
}
