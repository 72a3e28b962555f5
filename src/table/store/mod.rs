//! A project on disk: opening, saving, and saving elsewhere.

pub mod atomic;
mod home;
pub mod layout;
mod manifest;
mod outside;
pub mod recovery;
pub mod table_file;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use atomic::{Staged, WriteError};
pub use home::{Backup, Digest, Home, now_in_millis};
use layout::Layout;
pub use manifest::{MANIFEST, Manifest};
pub use outside::DiskChange;
use table_file::{file_name, read_bytes};

use super::check::{Surroundings, codes, pictures};
use super::words::quoted;
use super::{Document, Edit, Schema, Table, TableId, TableSchema, Unreadable};

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("no project at {}: expected a folder with tables such as cards.data", .0.display())]
    NoProject(PathBuf),
    #[error("{MANIFEST} names the rule set {}, and this Deckbench has only: {known}", quoted(.game))]
    UnknownGame { game: String, known: String },
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{0} has changed on disk since it was read")]
    ChangedOnDisk(String),
    #[error("{} already holds {file}; choose an empty folder", .folder.display())]
    Occupied { folder: PathBuf, file: String },
    #[error("{0}")]
    Unreadable(Unreadable),
}

/// The files of a project, and what was in them when they were last read or written.
pub struct Store {
    layout: Layout,
    manifest: Result<Manifest, Unreadable>,
    saved: Document,
    /// For each table; `None` where there was no file to read.
    digests: Vec<Option<Digest>>,
}

impl Store {
    /// The first of `schemas` is the rule set of a project that names none. Writes nothing.
    pub fn open(path: &Path, schemas: &[&'static Schema]) -> Result<Self, OpenError> {
        let no_project = || OpenError::NoProject(path.into());
        let folder = layout::project_folder(&layout::absolute(path), schemas).ok_or_else(no_project)?;
        let manifest = Manifest::read(&folder);
        let readable = manifest.clone().unwrap_or_default();
        let schema = match readable.game() {
            // Whatever a broken manifest said, the tables that are there tell the game.
            None if manifest.is_err() => {
                let found = |schema| {
                    Layout::new(&folder, schema, &readable).files.iter().filter(|file| file.exists()).count()
                };
                schemas
                    .iter()
                    .max_by_key(|schema| (found(schema), schema.is_default))
                    .ok_or_else(no_project)?
            }
            None => schemas.iter().find(|schema| schema.is_default).ok_or_else(no_project)?,
            Some(game) => schemas.iter().find(|schema| schema.game == game).ok_or_else(|| {
                let known = schemas.iter().map(|schema| schema.game).collect::<Vec<_>>().join(", ");
                OpenError::UnknownGame { game, known }
            })?,
        };
        let layout = Layout::new(&folder, schema, &readable);
        let mut digests = Vec::new();
        let saved = Document::build(schema, |table| {
            let (table, digest) = read_table(table, &layout.files[digests.len()]);
            digests.push(digest);
            table
        });
        Ok(Self { layout, manifest, saved, digests })
    }

    /// Writes `document` as a new project, taking along the pictures and other tables of the one that it is
    /// `from`.
    pub fn create(folder: &Path, document: &Document, from: Option<&Store>) -> Result<Self, SaveError> {
        let folder = layout::absolute(folder);
        let manifest = from.and_then(|store| store.manifest.clone().ok()).unwrap_or_default();
        let manifest = manifest.without_paths().naming(document.schema);
        let layout = Layout::new(&folder, document.schema, &manifest);
        let mut files =
            from.map(|store| store.belongings(document, &layout)).transpose()?.unwrap_or_default();
        for ((id, table), file) in document.tables().zip(&layout.files) {
            let bytes = match (&table.unreadable, from) {
                (Some(_), Some(store)) => read_bytes(store.file(id)).map_err(SaveError::Unreadable)?,
                _ => {
                    (table.schema.essential || !table.rows().is_empty()).then(|| table.to_text().into_bytes())
                }
            };
            files.extend(bytes.map(|bytes| (file.clone(), bytes)));
        }
        if manifest != Manifest::default() {
            files.push((folder.join(MANIFEST), manifest.to_text().into_bytes()));
        }
        let differs = |(file, bytes): &&(PathBuf, Vec<u8>)| {
            file.exists() && std::fs::read(file).ok().as_ref() != Some(bytes)
        };
        let tables = layout.files.iter().cloned().chain([folder.join(MANIFEST)]).find(|file| file.exists());
        if let Some(file) = tables.as_ref().or(files.iter().find(differs).map(|(file, _)| file)) {
            return Err(SaveError::Occupied { file: layout::relative(file, &folder), folder });
        }
        atomic::write_all(files.iter().map(|(file, bytes)| (file.clone(), bytes.as_slice())))?;
        let written = |file| files.iter().find(|(path, _)| path == file).map(|(_, bytes)| Digest::of(bytes));
        let digests = layout.files.iter().map(written).collect();
        Ok(Self { layout, manifest: Ok(manifest), saved: document.clone(), digests })
    }

    /// The pictures in use and the tables that we don't know, with their places in `new`.
    fn belongings(&self, document: &Document, new: &Layout) -> Result<Vec<(PathBuf, Vec<u8>)>, SaveError> {
        let rows = document.tables().flat_map(|(_, table)| table.rows());
        let pictures = pictures::named_by(rows).into_iter();
        let pictures = pictures.map(|path| (self.layout.art_root().join(path), new.art_root().join(path)));
        let neighbours = std::fs::read_dir(self.layout.tables_folder()).into_iter().flatten().flatten();
        let tables = neighbours
            .map(|entry| (entry.path(), new.tables_folder().join(entry.file_name())))
            .filter(|(old, copy)| {
                let is_table =
                    old.extension().is_some_and(|ending| ending == "data" || ending == "dataschema");
                is_table && !self.layout.files.contains(old) && !new.files.contains(copy)
            });
        let mut found = Vec::new();
        for (old, copy) in pictures.chain(tables).filter(|(old, _)| old.is_file()) {
            found.extend(read_bytes(&old).map_err(SaveError::Unreadable)?.map(|bytes| (copy, bytes)));
        }
        Ok(found)
    }

    /// Writes the tables that differ from their files, after keeping the old ones in `home`.
    pub fn save(&mut self, document: &Document, home: &Home) -> Result<(), SaveError> {
        let changed =
            document.tables().filter(|(id, table)| table.unreadable.is_none() && **table != self.saved[*id]);
        let mut staged = Vec::new();
        for (id, table) in changed {
            let (file, text) = (self.file(id), table.to_text());
            let replacement = Staged::new(file, text.as_bytes())?;
            if self.changed_on_disk(id) {
                return Err(SaveError::ChangedOnDisk(file_name(file)));
            }
            staged.push((id, replacement, Digest::of(text.as_bytes())));
        }
        if !staged.is_empty() {
            // Losing the edits because there is no room for a backup would be the worse harm.
            self.back_up_files(home).ok();
        }
        for (id, replacement, digest) in staged {
            replacement.commit()?;
            self.digests[id.0] = Some(digest);
            Edit::replace_table(id, document[id].clone()).apply(&mut self.saved);
        }
        Ok(())
    }

    fn changed_on_disk(&self, table: TableId) -> bool {
        read_bytes(self.file(table)).ok().flatten().map(|bytes| Digest::of(&bytes)) != self.digests[table.0]
    }

    /// Changes `deckbench.json` as it is on disk now. One that cannot be read is left alone.
    pub fn update_manifest(&mut self, change: impl FnOnce(&mut Manifest)) -> Result<(), SaveError> {
        let before = Manifest::read(&self.layout.folder).map_err(SaveError::Unreadable)?;
        let mut manifest = before.clone();
        change(&mut manifest);
        if manifest != before {
            atomic::write(&self.layout.folder.join(MANIFEST), manifest.to_text().as_bytes())?;
        }
        self.manifest = Ok(manifest);
        Ok(())
    }

    /// The path by which a row names `picture`. One from outside the project is first copied into `art`.
    pub fn adopt_picture(&self, picture: &Path) -> Result<String, SaveError> {
        let missing =
            || Unreadable::new(&codes::UNREADABLE, &picture.display().to_string(), "there is no such file");
        let bytes =
            read_bytes(picture).and_then(|bytes| bytes.ok_or_else(missing)).map_err(SaveError::Unreadable)?;
        let root = self.layout.art_root();
        let inside = layout::relative(picture, root);
        if pictures::stays_inside(&inside) {
            return Ok(inside);
        }
        let name = file_name(picture).replace([':', '\\'], "_");
        let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
        let mut paths = (1..)
            .map(|n: u32| if n == 1 { format!("art/{name}") } else { format!("art/{stem}_{n}.{ending}") });
        let is_free = |path: &String| {
            !root.join(path).exists() || std::fs::read(root.join(path)).is_ok_and(|old| old == bytes)
        };
        let path = paths.find(is_free).expect("the numbers do not run out");
        atomic::write(&root.join(&path), &bytes)?;
        Ok(path)
    }

    pub fn saved(&self) -> &Document {
        &self.saved
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn manifest(&self) -> Option<&Manifest> {
        self.manifest.as_ref().ok()
    }

    pub fn file(&self, table: TableId) -> &Path {
        &self.layout.files[table.0]
    }

    pub fn surroundings(&self) -> Surroundings {
        let chosen = self.manifest().and_then(Manifest::targets_jengine);
        Surroundings {
            art_root: Some(self.layout.art_root().into()),
            for_jengine: chosen.unwrap_or_else(|| self.layout.in_jengine_game()),
            manifest: self.manifest.clone().err(),
        }
    }
}

fn read_table(schema: &'static TableSchema, file: &Path) -> (Table, Option<Digest>) {
    match read_bytes(file) {
        Ok(Some(bytes)) => (Table::from_bytes(schema, &file_name(file), &bytes), Some(Digest::of(&bytes))),
        Ok(None) => (Table::empty(schema), None),
        Err(fault) => (Table::unreadable(schema, fault), None),
    }
}
