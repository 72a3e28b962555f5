//! A project on disk: opening, saving, and saving elsewhere.

pub mod atomic;
mod file_names;
#[cfg(windows)]
mod held;
mod home;
mod jengine;
pub mod layout;
mod lock;
mod manifest;
mod outside;
pub mod recovery;
mod rewrite;
mod save;
pub mod table_file;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use atomic::{Transaction, WriteError};
pub use file_names::{FileNames, safe_stem};
pub use home::{Backup, Home, now_in_millis, unpredictable};
use layout::Layout;
pub use manifest::{MANIFEST, Manifest};
pub use outside::DiskChange;
pub use save::{Risk, SaveError};
use table_file::{file_name, read_bytes};

use super::check::{CheckContext, codes, pictures};
use super::words::quoted;
use super::{Digest, Document, Schema, Table, TableId, TableSchema, Unreadable};
use crate::table::folder;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("no project at {}: expected a folder with tables such as cards.data", .0.display())]
    NoProject(PathBuf),
    #[error("{MANIFEST} names the rule set {}, and this Deckbench has only: {known}", quoted(.game))]
    UnknownGame { game: String, known: String },
    /// Without `deckbench.json` there is no telling which files are the tables, so none is read.
    #[error("{0}")]
    Manifest(Unreadable),
}

/// The files of a project, and what was in them when they were last read or written.
#[derive(Clone)]
pub struct Store {
    layout: Layout,
    /// The manifest that `layout` came from.
    opened_with: Manifest,
    /// This is the manifest as it was last read.
    manifest: Result<Manifest, Unreadable>,
    saved: Document,
    /// There is one for each table, and it is `None` where there was no file to read.
    digests: Vec<Option<Digest>>,
    /// For each table, this says why a jengine game would not load its file.
    reasons_to_skip: Vec<Option<&'static str>>,
    accepted_risks: Vec<Risk>,
}

impl Store {
    /// The first of `schemas` is the rule set of a project that names none. Writes nothing.
    pub fn open(path: &Path, schemas: &[&'static Schema]) -> Result<Self, OpenError> {
        let no_project = || OpenError::NoProject(path.into());
        let folder =
            layout::project_folder(&layout::absolute(path), schemas).ok_or_else(no_project)?;
        // The folder may be one above the path that was given, so the message names it.
        let refusal = |fault: Unreadable| {
            OpenError::Manifest(Unreadable {
                file: folder.join(MANIFEST).display().to_string(),
                ..fault
            })
        };
        let manifest = Manifest::read(&folder).map_err(refusal)?;
        let schema = match manifest.game() {
            None => schemas
                .iter()
                .find(|schema| schema.is_default)
                .ok_or_else(no_project)?,
            Some(game) => schemas
                .iter()
                .find(|schema| schema.game == game)
                .ok_or_else(|| {
                    let known = schemas
                        .iter()
                        .map(|schema| schema.game)
                        .collect::<Vec<_>>()
                        .join(", ");
                    OpenError::UnknownGame { game, known }
                })?,
        };
        let layout = Layout::new(&folder, schema, &manifest).map_err(refusal)?;
        let mut digests = Vec::new();
        let mut reasons_to_skip = Vec::new();
        let saved = Document::build(schema, |table| {
            let (table, bytes) = read_table(table, &layout.files[digests.len()]);
            digests.push(bytes.as_deref().map(Digest::of));
            reasons_to_skip.push(bytes.as_deref().and_then(jengine::reason_to_skip));
            table
        });
        Ok(Self {
            reasons_to_skip,
            ..Self::new(layout, manifest, saved, digests)
        })
    }

    fn new(
        layout: Layout,
        manifest: Manifest,
        saved: Document,
        digests: Vec<Option<Digest>>,
    ) -> Self {
        Self {
            reasons_to_skip: vec![None; digests.len()],
            accepted_risks: Vec::new(),
            opened_with: manifest.clone(),
            manifest: Ok(manifest),
            layout,
            saved,
            digests,
        }
    }

    /// Writes `document` as a new project, taking along the pictures and other tables of the one
    /// that it is `from`.
    pub fn create(
        folder: &Path,
        document: &Document,
        from: Option<&Store>,
    ) -> Result<Self, SaveError> {
        let folder = layout::absolute(folder);
        let manifest = from
            .and_then(|store| store.manifest.clone().ok())
            .unwrap_or_default();
        let manifest = manifest.without_paths().naming(document.schema);
        let mut transaction = Transaction::lock([folder.clone()])?;
        let layout =
            Layout::new(&folder, document.schema, &manifest).map_err(SaveError::Unreadable)?;
        let mut files = from
            .map(|store| store.belongings(document, &layout))
            .transpose()?
            .unwrap_or_default();
        for ((id, table), file) in document.tables().zip(&layout.files) {
            let bytes = match (&table.unreadable, from) {
                (Some(_), Some(store)) => {
                    read_bytes(store.file(id)).map_err(SaveError::Unreadable)?
                }
                _ if table.schema.essential || !table.rows().is_empty() => {
                    Some(table.to_file(file, None)?)
                }
                _ => None,
            };
            files.extend(bytes.map(|bytes| (file.clone(), bytes)));
        }
        if manifest != Manifest::default() {
            files.push((folder.join(MANIFEST), manifest.to_file(None)));
        }
        let differs = |(file, bytes): &&(PathBuf, Vec<u8>)| {
            file.exists() && std::fs::read(file).ok().as_ref() != Some(bytes)
        };
        let tables = layout
            .files
            .iter()
            .cloned()
            .chain([folder.join(MANIFEST)])
            .find(|file| file.exists());
        if let Some(file) = tables
            .as_ref()
            .or(files.iter().find(differs).map(|(file, _)| file))
        {
            return Err(SaveError::Occupied {
                file: layout::relative(file, &folder),
                folder,
            });
        }
        for (file, bytes) in &files {
            transaction.stage(file, bytes)?;
        }
        transaction.commit()?;
        let written = |file| {
            files
                .iter()
                .find(|(path, _)| path == file)
                .map(|(_, bytes)| Digest::of(bytes))
        };
        let digests = layout.files.iter().map(written).collect();
        Ok(Self::new(layout, manifest, document.clone(), digests))
    }

    /// The pictures in use and the tables that we don't know, with their places in `new`.
    fn belongings(
        &self,
        document: &Document,
        new: &Layout,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, SaveError> {
        let rows = document.tables().flat_map(|(_, table)| table.rows());
        let pictures = pictures::named_by(rows).into_iter();
        let pictures = pictures.filter_map(|path| {
            Some((
                pictures::file_inside(self.layout.art_root(), path)?,
                new.art_root().join(path),
            ))
        });
        let neighbours = folder::entries(self.layout.tables_folder()).into_iter();
        let tables = neighbours
            .map(|entry| (entry.path(), new.tables_folder().join(entry.file_name())))
            .filter(|(old, copy)| {
                let is_table = old
                    .extension()
                    .is_some_and(|ending| ending == "data" || ending == "dataschema");
                is_table && !self.layout.files.contains(old) && !new.files.contains(copy)
            });
        let mut found = Vec::new();
        for (old, copy) in pictures.chain(tables).filter(|(old, _)| old.is_file()) {
            found.extend(
                read_bytes(&old)
                    .map_err(SaveError::Unreadable)?
                    .map(|bytes| (copy, bytes)),
            );
        }
        Ok(found)
    }

    /// Changes `deckbench.json` as it is on disk now. One that cannot be read is left alone.
    pub fn update_manifest(&mut self, change: impl FnOnce(&mut Manifest)) -> Result<(), SaveError> {
        let mut transaction = Transaction::lock([self.layout.folder.clone()])?;
        let before = Manifest::read(&self.layout.folder).map_err(SaveError::Unreadable)?;
        let mut manifest = before.clone();
        change(&mut manifest);
        if manifest != before {
            let file = self.layout.folder.join(MANIFEST);
            let old = read_bytes(&file).map_err(SaveError::Unreadable)?;
            transaction.stage(&file, &manifest.to_file(old.as_deref()))?;
            transaction.commit()?;
        }
        self.manifest = Ok(manifest);
        Ok(())
    }

    /// The path by which a row names `picture`. One from outside the project is first copied into
    /// `art`.
    pub fn adopt_picture(&self, picture: &Path) -> Result<String, SaveError> {
        let missing = || {
            Unreadable::new(
                &codes::UNREADABLE,
                &picture.display().to_string(),
                "there is no such file",
            )
        };
        let bytes = read_bytes(picture)
            .and_then(|bytes| bytes.ok_or_else(missing))
            .map_err(SaveError::Unreadable)?;
        let root = self.layout.art_root();
        let inside = layout::relative(picture, root);
        if pictures::file_inside(root, &inside).is_some() {
            return Ok(inside);
        }
        let art = root.join("art");
        if !layout::real_path(&art).starts_with(layout::real_path(root)) {
            let cause = std::io::Error::other("it is a link to a folder outside the project");
            return Err(WriteError::at(&art)(cause).into());
        }
        let name = file_name(picture).replace([':', '\\'], "_");
        let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
        let mut paths = (1..).map(|n: u32| {
            if n == 1 {
                format!("art/{name}")
            } else {
                format!("art/{stem}_{n}.{ending}")
            }
        });
        let is_free = |path: &String| {
            let is_the_same = |file: PathBuf| std::fs::read(file).is_ok_and(|old| old == bytes);
            root.join(path).symlink_metadata().is_err()
                || pictures::file_inside(root, path).is_some_and(is_the_same)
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

    pub fn surroundings(&self) -> CheckContext {
        let skipped = |(id, table): (TableId, &Table)| {
            let file = self.file(id);
            let is_read =
                self.targets_jengine() && table.schema.in_jengine && self.digests[id.0].is_some();
            let reason = if is_read && file.extension().is_none_or(|ending| ending != "data") {
                "its name does not end in .data; rename it".into()
            } else {
                format!(
                    "{}; saving the project in the window mends that",
                    self.skipped_by_jengine(id)?
                )
            };
            Some((
                table.schema.name,
                format!("a jengine game skips {}, because {reason}", file_name(file)),
            ))
        };
        CheckContext {
            art_root: Some(self.layout.art_root().into()),
            for_jengine: self.targets_jengine(),
            manifest: self.manifest.clone().err(),
            skipped_by_jengine: self.saved.tables().filter_map(skipped).collect(),
        }
    }

    fn targets_jengine(&self) -> bool {
        self.manifest()
            .and_then(Manifest::targets_jengine)
            .unwrap_or_else(|| self.layout.in_jengine_game())
    }

    /// Why the game that this project is for would skip a table's file until it is saved again.
    fn skipped_by_jengine(&self, id: TableId) -> Option<&'static str> {
        let table = &self.saved[id];
        self.reasons_to_skip[id.0].filter(|_| {
            table.schema.in_jengine && table.unreadable.is_none() && self.targets_jengine()
        })
    }
}

/// Reads a table, and also returns the file's contents if it has any that can be read.
fn read_table(schema: &'static TableSchema, file: &Path) -> (Table, Option<Vec<u8>>) {
    match read_bytes(file) {
        Ok(Some(bytes)) => (
            Table::from_bytes(schema, &file_name(file), &bytes),
            Some(bytes),
        ),
        Ok(None) => (Table::empty(schema), None),
        Err(fault) => (Table::unreadable(schema, fault), None),
    }
}
