//! Files for the game, for a spreadsheet or for a printer: complete, and the same on every run.

mod dataschema;
mod deliver;
mod game_rows;
mod json_schema;
mod one_file;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use deliver::{Bundle, Delivery, Overwrite};
use game_rows::GameRows;

use super::check::{CheckContext, Checker, pictures};
use super::rules_text::GeneratedText;
use super::sheet::{Sheet, SheetError, delimited, xlsx};
use super::store::atomic::WriteError;
use super::store::table_file::{VERSION, check_size, read_bytes};
use super::store::{Home, MANIFEST, Manifest, Store, layout};
use super::words::grouped;
use super::{
    COLUMN_LIMIT, Document, Problem, Table, TableId, Unreadable, Value, content_file, json,
    translations,
};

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
    /// `png`: a picture of each card, and sheets for Tabletop Simulator.
    Png,
    /// `web`: the game, to be played in a browser.
    Web,
    /// `desktop`: the game, as a program for this kind of computer.
    Desktop,
}

impl Format {
    pub(crate) const ALL: [Self; 9] = [
        Self::Jengine,
        Self::Data,
        Self::Json,
        Self::Csv,
        Self::Xlsx,
        Self::Print,
        Self::Png,
        Self::Web,
        Self::Desktop,
    ];

    pub(crate) fn is_playable_build(self) -> bool {
        matches!(self, Self::Web | Self::Desktop)
    }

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
            Self::Png => "A picture of each card at 300 dpi, and sheets for Tabletop Simulator",
            Self::Web => "A folder for itch.io or any web host, which plays in a browser",
            Self::Desktop => "A folder with a program to double-click, for computers like this one",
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
            Self::Png => "png",
            Self::Web => "web",
            Self::Desktop => "desktop",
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
    /// What was asked for is not there, such as a language or the web player.
    #[error("{0}")]
    Request(String),
}

pub struct Export<'a> {
    pub document: &'a Document,
    /// `None` for a project that has not been saved yet.
    pub store: Option<&'a Store>,
    pub format: Format,
    pub folder: &'a Path,
    pub game: &'a dyn GameExports,
}

/// What an export needs beyond the tables. Only a game knows what its rows do, and how they look.
pub trait GameExports {
    /// What the blank texts should say.
    fn generated_text(&self, document: &Document) -> Vec<GeneratedText>;

    /// The rows of jengine's string table. There are none without translations.
    fn string_table(&self, document: &Document) -> Vec<Value>;

    /// The files of a format that shows the game: paper, pictures or a playable build.
    fn files(&self, export: &Export) -> Result<Bundle, ExportError>;
}

impl Export<'_> {
    pub fn write(&self, home: &Home, overwrite: Overwrite) -> Result<Delivery, ExportError> {
        let folder = layout::absolute(self.folder);
        let mut bundle = match self.format {
            Format::Csv | Format::Xlsx => {
                // Translators are to get the texts as they are now.
                let document = &mut self.document.clone();
                translations::update(document, &[]).apply(document);
                Export { document, ..*self }.sheet_files(&folder)?
            }
            Format::Print | Format::Png | Format::Web | Format::Desktop => {
                self.refuse_errors()?;
                self.game.files(self)?
            }
            Format::Jengine | Format::Data | Format::Json => {
                self.refuse_errors()?;
                let mut bundle = if self.format == Format::Json {
                    self.one_json_file()
                } else {
                    let document = &translations::with_only_texts_in_use(self.document);
                    Export { document, ..*self }.data_files(&self.rows(), &folder)?
                };
                self.add_pictures(&folder, &mut bundle)?;
                if self.format == Format::Jengine {
                    self.add_string_table(&folder, &mut bundle);
                }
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

    fn rows(&self) -> GameRows {
        GameRows::new(self.format, self.game.generated_text(self.document))
    }

    /// What `content.json` holds.
    pub fn content(&self) -> Value {
        let document = translations::with_only_texts_in_use(self.document);
        one_file::write(&document, &self.rows())
    }

    /// Where picture paths start.
    pub fn art_root(&self) -> Option<&Path> {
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
            _ => self.csv_files(folder)?,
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

    fn csv_files(&self, folder: &Path) -> Result<Bundle, ExportError> {
        let file = |table: &Table| format!("{}.csv", table.schema.name);
        let mut files = Vec::new();
        for table in self.sheets() {
            let name = file(table);
            let sheet = Sheet::of(table);
            let bytes = delimited::write(&sheet);
            check_size(&folder.join(&name), &bytes)?;
            sheet
                .check_cells()
                .map_err(|error| SheetError(format!("in {name}, {error}")))?;
            files.push((name, bytes));
        }
        let emptied = self
            .document
            .tables()
            .filter(|(_, table)| table.unreadable.is_none())
            .map(|(_, table)| file(table));
        Ok(Bundle {
            absent: emptied
                .filter(|name| files.iter().all(|(written, _)| written != name))
                .collect(),
            files,
            ..Bundle::default()
        })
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

    fn one_json_file(&self) -> Bundle {
        let mut bundle = Bundle::of(content_file::NAME, pretty(&self.content()));
        bundle.files.push((
            json_schema::FILE.into(),
            pretty(&json_schema::describe(self.document.schema)),
        ));
        bundle
    }

    fn add_string_table(&self, folder: &Path, bundle: &mut Bundle) {
        let assets = layout::jengine_assets(folder).unwrap_or(folder);
        let file = layout::relative(&assets.join("locale/strings.data"), folder);
        let rows = self.game.string_table(self.document);
        if rows.is_empty() {
            return bundle.absent.push(file);
        }
        let table = Value::object([
            ("schema", "Strings".into()),
            ("version", VERSION.into()),
            ("rows", Value::List(rows)),
        ]);
        bundle.files.push((file, pretty(&table)));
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
