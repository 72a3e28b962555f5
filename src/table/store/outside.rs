//! What happened to a project's files while it was open, and the backups that undo it.

use super::atomic::WriteError;
use super::home::Backup;
use super::table_file::{file_name, read_bytes};
use super::{Home, Manifest, Store, jengine};
use crate::table::{Digest, Document, Edit, Table, TableId};

const BACKUPS: &str = "backups";
/// In a backup, this text takes the place of a table that could not be read. With no file at all it
/// would be restored as an empty one.
const UNREAD: &str = "This table could not be read.";

/// A table whose file is no longer as it was read or written.
#[derive(Clone)]
pub struct DiskChange {
    pub table: TableId,
    pub contents: Table,
    /// `None` when the file is gone.
    digest: Option<Digest>,
    reason_to_skip: Option<&'static str>,
}

impl DiskChange {
    pub fn is_deletion(&self) -> bool {
        self.digest.is_none()
    }
}

impl Store {
    /// A file that cannot be opened just now is not counted: someone may be in the middle of
    /// writing it.
    pub fn changes_on_disk(&self) -> Vec<DiskChange> {
        let change = |(table, saved): (TableId, &Table)| {
            let bytes = read_bytes(self.file(table)).ok()?;
            let digest = bytes.as_deref().map(Digest::of);
            let read = |bytes: Vec<u8>| {
                Table::from_bytes(saved.schema, &file_name(self.file(table)), &bytes)
            };
            (digest != self.digests[table.0]).then(|| DiskChange {
                table,
                reason_to_skip: bytes.as_deref().and_then(jengine::reason_to_skip),
                contents: bytes.map_or_else(|| Table::empty(saved.schema), read),
                digest,
            })
        };
        self.saved.tables().filter_map(change).collect()
    }

    /// From now on the file counts as holding `change`, and a save may replace it.
    pub fn accept(&mut self, change: DiskChange) {
        self.digests[change.table.0] = change.digest;
        self.reasons_to_skip[change.table.0] = change.reason_to_skip;
        Edit::replace_table(change.table, change.contents).apply(&mut self.saved);
    }

    /// Takes `earlier` for what was read, so that whatever the file has gained since shows as a
    /// change on disk.
    pub fn recall(&mut self, table: TableId, earlier: Table) {
        if earlier != self.saved[table] {
            self.accept(DiskChange {
                table,
                digest: Some(Digest::of(earlier.to_text().as_bytes())),
                contents: earlier,
                reason_to_skip: None,
            });
        }
    }

    pub fn reread_manifest(&mut self) {
        self.manifest = Manifest::read(&self.layout.folder);
    }

    /// Keeps the files as they are now.
    pub fn back_up_files(&self, home: &Home) -> Result<(), WriteError> {
        self.back_up(home, |table| {
            read_bytes(self.file(table)).unwrap_or_else(|error| {
                log::warn!("cannot back up {error}");
                Some(UNREAD.into())
            })
        })
    }

    /// Keeps the tables as they were last read or written, for when the files no longer have them.
    pub fn back_up_saved(&self, home: &Home) -> Result<(), WriteError> {
        self.back_up(home, |table| {
            let saved = &self.saved[table];
            Some(
                if saved.unreadable.is_none() {
                    saved.to_text()
                } else {
                    UNREAD.into()
                }
                .into_bytes(),
            )
        })
    }

    fn back_up(
        &self,
        home: &Home,
        bytes_of: impl Fn(TableId) -> Option<Vec<u8>>,
    ) -> Result<(), WriteError> {
        let files = self
            .saved
            .tables()
            .filter_map(|(id, table)| Some((format!("{}.data", table.schema.name), bytes_of(id)?)));

        home.back_up(BACKUPS, &self.layout.folder, &files.collect::<Vec<_>>())
            .map(drop)
    }

    /// Lists the backups, newest first.
    pub fn backups(&self, home: &Home) -> Vec<Backup> {
        home.backups(BACKUPS, &self.layout.folder)
    }
}

impl Backup {
    /// `current` with its tables as this backup has them. One that was broken then stays as it is
    /// now.
    pub fn restored_over(&self, current: &Document) -> Document {
        Document::build(current.schema, |schema| {
            let (then, _) =
                super::read_table(schema, &self.folder.join(format!("{}.data", schema.name)));
            let now = current.named(schema.name);
            if then.unreadable.is_some() {
                now.clone()
            } else {
                then.recognising(&[now])
            }
        })
    }
}
