//! Saving tables without losing anyone's work.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::atomic::{Transaction, WriteError, folder_of};
use super::table_file::{file_name, read_bytes};
use super::{Home, MANIFEST, Manifest, Store};
use crate::table::merge::merge;
use crate::table::words::quoted;
use crate::table::{Digest, Document, Edit, Table, TableId, Unreadable};

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("nothing was saved: {0} has been deleted or broken since it was read")]
    ChangedOnDisk(String),
    #[error("nothing was saved: someone else has just changed {} in {file} too; try again", quoted(.row))]
    Conflict { file: String, row: String },
    #[error("nothing was saved: {MANIFEST} names other tables than when the project was opened")]
    TablesMoved,
    #[error("nothing was saved: {reason}")]
    NeedsConsent { risk: Risk, reason: String },
    #[error("{} already holds {file}; choose an empty folder", .folder.display())]
    Occupied { folder: PathBuf, file: String },
    #[error("{0}")]
    Unreadable(Unreadable),
}

/// Something that a save does only once the user has agreed to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    /// Writing where `deckbench.json` points outside the project. That file may be a stranger's.
    OutsideProject,
    NoBackup,
}

impl Store {
    /// The consent lasts until the project is closed.
    pub fn consent_to(&mut self, risk: Risk) {
        self.accepted_risks.push(risk);
    }

    /// Writes the tables that differ from their files, after keeping the old ones in `home`. What
    /// someone else has saved since they were read is merged in, or else nothing is written.
    pub fn save(&mut self, document: &Document, home: &Home) -> Result<(), SaveError> {
        let changed: Vec<_> = document
            .tables()
            .filter(|(id, table)| {
                table.unreadable.is_none()
                    && (**table != self.saved[*id] || self.skipped_by_jengine(*id).is_some())
            })
            .collect();
        if changed.is_empty() {
            return Ok(());
        }
        self.require_same_tables()?;
        for (id, _) in &changed {
            self.require_inside_project(*id)?;
        }

        let mut transaction =
            Transaction::lock(changed.iter().map(|(id, _)| folder_of(self.file(*id))))?;
        let mut digests = Vec::new();
        for (id, table) in &changed {
            digests.push(self.stage_table(*id, table, &mut transaction)?);
        }
        if let Err(error) = self.back_up_files(home) {
            self.require_consent(
                Risk::NoBackup,
                format!("no backup could be made first: {error}"),
            )?;
            log::warn!("saving without a backup: {error}");
        }
        transaction.commit()?;

        for ((id, table), digest) in changed.into_iter().zip(digests) {
            self.digests[id.0] = Some(digest);
            self.reasons_to_skip[id.0] = None;
            Edit::replace_table(id, table.clone()).apply(&mut self.saved);
        }
        Ok(())
    }

    /// Returns the digest to remember for the file.
    fn stage_table(
        &self,
        id: TableId,
        ours: &Table,
        transaction: &mut Transaction,
    ) -> Result<Digest, SaveError> {
        let file = self.file(id);
        let on_disk = read_bytes(file).map_err(SaveError::Unreadable)?;
        let on_disk = on_disk.as_deref();
        if on_disk.map(Digest::of) == self.digests[id.0] {
            let bytes = ours.to_file(file, on_disk)?;
            transaction.stage(file, &bytes)?;
            return Ok(Digest::of(&bytes));
        }
        let merged = self.merged_with_disk(id, ours, on_disk)?;
        transaction.stage(file, &merged.to_file(file, on_disk)?)?;
        // The caller has not seen the other side's changes, so they must go on showing as a change
        // on disk.
        Ok(Digest::of(ours.to_text().as_bytes()))
    }

    fn merged_with_disk(
        &self,
        id: TableId,
        ours: &Table,
        on_disk: Option<&[u8]>,
    ) -> Result<Table, SaveError> {
        let base = &self.saved[id];
        let file = file_name(self.file(id));
        let theirs = on_disk.map(|bytes| Table::from_bytes(base.schema, &file, bytes));
        let Some(theirs) = theirs.filter(|theirs| theirs.unreadable.is_none()) else {
            return Err(SaveError::ChangedOnDisk(file));
        };
        let merged = merge(
            base,
            ours,
            &theirs.recognising(&[base, ours]),
            &FxHashSet::default(),
        );
        match merged.conflicts.first() {
            Some(conflict) => Err(SaveError::Conflict {
                file,
                row: conflict.id.to_string(),
            }),
            None => Ok(merged.table),
        }
    }

    /// A window can stay open while a pull breaks `deckbench.json` or moves a table.
    fn require_same_tables(&self) -> Result<(), SaveError> {
        let now = Manifest::read(&self.layout.folder).map_err(SaveError::Unreadable)?;
        let schema = self.saved.schema;
        let same_game = now
            .game()
            .map_or(schema.is_default, |game| game == schema.game);
        let same_paths = schema
            .tables
            .iter()
            .all(|table| now.table(table.name) == self.opened_with.table(table.name));
        if same_game && same_paths {
            Ok(())
        } else {
            Err(SaveError::TablesMoved)
        }
    }

    fn require_inside_project(&self, id: TableId) -> Result<(), SaveError> {
        let name = self.saved[id].schema.name;
        if self.opened_with.table(name).is_none() || self.layout.contains(self.file(id)) {
            return Ok(());
        }
        let place = super::layout::real_path(self.file(id));
        let reason = format!(
            "{MANIFEST} puts `{name}` outside the project, in {}",
            place.display()
        );
        self.require_consent(Risk::OutsideProject, reason)
    }

    fn require_consent(&self, risk: Risk, reason: String) -> Result<(), SaveError> {
        if self.accepted_risks.contains(&risk) {
            Ok(())
        } else {
            Err(SaveError::NeedsConsent { risk, reason })
        }
    }
}
