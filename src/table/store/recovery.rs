//! Unsaved work, kept on disk in case the program does not get to ask about it.
//!
//! Each window has one file, and holds a lock beside it. The system lifts the lock when the process
//! ends in any way, so a file whose lock is free is one that nobody is looking after.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::home::now_in_millis;
use super::table_file::VERSION;
use super::{Home, atomic};
use crate::table::{Document, Table, TableSchema, folder};

const FOLDER: &str = "recovery";
/// However fast the edits come, they are written no more often than this.
const PAUSE: Duration = Duration::from_millis(300);

/// A project with changes that are in no file of its own.
pub struct Unsaved {
    /// `None` for one that was never saved.
    pub folder: Option<PathBuf>,
    pub name: String,
    pub saved: Document,
    pub edited: Document,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct RecoveryFile {
    version: i64,
    pub game: String,
    pub name: String,
    pub folder: Option<PathBuf>,
    /// When it was written, since 1970.
    pub millis: u64,
    /// The text of every table, so that the work outlives even its folder.
    edited: BTreeMap<String, String>,
    /// For the tables that were changed, this holds the text that they started from.
    saved: BTreeMap<String, String>,
}

impl RecoveryFile {
    fn of(unsaved: &Unsaved) -> Self {
        let readable = || {
            unsaved
                .edited
                .tables()
                .filter(|(_, table)| table.unreadable.is_none())
        };
        let text = |table: &Table| (table.schema.name.to_owned(), table.to_text());
        Self {
            version: VERSION,
            game: unsaved.edited.schema.game.into(),
            name: unsaved.name.clone(),
            // A path that is not Unicode cannot be written as JSON.
            folder: unsaved
                .folder
                .clone()
                .filter(|folder| folder.to_str().is_some()),
            millis: now_in_millis(),
            edited: readable().map(|(_, table)| text(table)).collect(),
            saved: readable()
                .filter(|(id, table)| **table != unsaved.saved[*id])
                .map(|(id, _)| text(&unsaved.saved[id]))
                .collect(),
        }
    }

    fn read(file: &Path) -> std::io::Result<Self> {
        Ok(serde_json::from_slice(&std::fs::read(file)?)?)
    }

    pub fn edited(&self, schema: &'static TableSchema) -> Option<Table> {
        read_table(schema, self.edited.get(schema.name)?)
    }

    /// `None` for a table that had no changes.
    pub fn saved(&self, schema: &'static TableSchema) -> Option<Table> {
        read_table(schema, self.saved.get(schema.name)?)
    }

    pub fn changed_tables(&self) -> Vec<&str> {
        self.saved.keys().map(String::as_str).collect()
    }
}

fn read_table(schema: &'static TableSchema, text: &str) -> Option<Table> {
    Table::from_text(schema, schema.name, text)
        .inspect_err(|error| log::warn!("cannot recover unsaved work: {error}"))
        .ok()
}

/// A file of unsaved work, and the right to it.
struct Claim {
    file: PathBuf,
    lock: File,
}

impl Claim {
    fn take(file: &Path) -> Option<Self> {
        let lock = std::fs::create_dir_all(file.parent()?)
            .and_then(|()| File::create(file.with_extension("lock")))
            .inspect_err(|error| log::warn!("cannot lock {}: {error}", file.display()))
            .ok()?;
        // Where the file system has no locks, work is better offered twice than never.
        let is_anothers = matches!(lock.try_lock(), Err(std::fs::TryLockError::WouldBlock));
        (!is_anothers).then(|| Self {
            file: file.into(),
            lock,
        })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Err(error) = self.lock.unlock() {
            log::warn!("cannot unlock {}: {error}", self.file.display());
        }
        atomic::remove_if_there(&self.file.with_extension("lock"));
    }
}

/// Work that a window left behind. Dropping this leaves it to be offered again.
pub struct AbandonedWork {
    pub stash: RecoveryFile,
    claim: Claim,
}

impl AbandonedWork {
    /// Lists the work that windows left behind, newest first.
    pub fn all(home: &Home) -> Vec<Self> {
        let files = folder::entries(&home.file(FOLDER))
            .into_iter()
            .map(|entry| entry.path());
        let read = |file: PathBuf| {
            let claim = Claim::take(&file)?;
            let stash = RecoveryFile::read(&file)
                .inspect_err(|error| log::warn!("cannot read {}: {error}", file.display()))
                .ok()?;
            (stash.version == VERSION).then_some(Self { stash, claim })
        };
        let mut orphans: Vec<_> = files
            .filter(|file| file.extension().is_some_and(|ending| ending == "json"))
            .filter_map(read)
            .collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.stash.millis));
        orphans
    }

    pub fn discard(self) {
        // One that stays is merely offered again.
        atomic::remove_if_there(&self.claim.file);
    }
}

enum Order {
    Keep(Option<Unsaved>),
    /// The work is this window's now; its old file goes once the new one is written.
    Succeed(Box<AbandonedWork>),
}

/// Keeps one window's file up to date, on a thread of its own.
pub struct RecoveryWriter {
    orders: Option<Sender<Order>>,
    writer: Option<JoinHandle<()>>,
    failure: Arc<Mutex<Option<String>>>,
}

impl RecoveryWriter {
    pub fn new(home: &Home) -> Self {
        let name = format!("{}-{:016x}.json", now_in_millis(), super::unpredictable());
        let file = home.file(FOLDER).join(name);
        let (orders, queue) = channel();
        let failure = Arc::<Mutex<_>>::default();
        let noted = failure.clone();
        let writer = std::thread::spawn(move || write_on_order(&queue, &file, &noted));
        Self {
            orders: Some(orders),
            writer: Some(writer),
            failure,
        }
    }

    /// `None` when nothing is unsaved.
    pub fn keep(&self, unsaved: Option<Unsaved>) {
        self.send(Order::Keep(unsaved));
    }

    /// Call this after the orphan's work has been given to [`Self::keep`].
    pub fn succeed(&self, orphan: AbandonedWork) {
        self.send(Order::Succeed(Box::new(orphan)));
    }

    /// Why the work could not be kept, the first time that it could not.
    pub fn take_failure(&self) -> Option<String> {
        self.failure
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
    }

    fn send(&self, order: Order) {
        if let Some(orders) = &self.orders
            && orders.send(order).is_err()
        {
            log::warn!("cannot keep unsaved work: the thread that writes it has stopped");
        }
    }
}

/// Writes what is still waiting, so that not even a panic loses the last keys.
impl Drop for RecoveryWriter {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(writer) = self.writer.take()
            && writer.join().is_err()
        {
            log::warn!("the thread that writes unsaved work ended in a panic");
        }
    }
}

fn write_on_order(queue: &Receiver<Order>, file: &Path, failure: &Mutex<Option<String>>) {
    let mut claim = None;
    let mut has_failed = false;
    let mut rested = Instant::now();
    let mut latest = None;
    let mut succeeded = Vec::new();
    while let Ok(first) = queue.recv() {
        let mut next = Ok::<_, RecvTimeoutError>(first);
        while let Ok(order) = next {
            match order {
                Order::Keep(unsaved) => latest = unsaved,
                Order::Succeed(orphan) => succeeded.push(orphan),
            }
            next = queue.recv_timeout(rested.saturating_duration_since(Instant::now()));
        }
        let outcome = match &latest {
            Some(unsaved) => {
                claim = claim.or_else(|| Claim::take(file));
                atomic::write_any_size(
                    file,
                    &serde_json::to_vec(&RecoveryFile::of(unsaved)).expect("every key is a string"),
                )
            }
            None => {
                atomic::remove_if_there(file);
                Ok(())
            }
        };
        match outcome {
            Ok(()) => {
                for orphan in succeeded.drain(..) {
                    orphan.discard();
                }
            }
            Err(error) => {
                log::warn!("cannot keep unsaved work: {error}");
                if !has_failed {
                    has_failed = true;
                    *failure.lock().unwrap_or_else(PoisonError::into_inner) =
                        Some(error.to_string());
                }
            }
        }
        rested = Instant::now() + PAUSE;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::table::fixture::{self, SCHEMA};

    fn unsaved() -> Option<Unsaved> {
        let edited = fixture::with(json!({ "pets": [{ "id": "new" }] }));
        Some(Unsaved {
            folder: None,
            name: "Zoo".into(),
            saved: fixture::document(),
            edited,
        })
    }

    #[test]
    fn work_that_was_left_behind_is_offered_to_one_window_until_it_is_taken_over() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        RecoveryWriter::new(&home).keep(unsaved());
        let orphan = AbandonedWork::all(&home).remove(0);
        assert_eq!(
            (
                orphan.stash.changed_tables(),
                orphan.stash.edited(&SCHEMA.tables[0]).unwrap().rows().len()
            ),
            (vec!["pets"], 3)
        );
        assert!(AbandonedWork::all(&home).is_empty());
        let heir = RecoveryWriter::new(&home);
        heir.keep(unsaved());
        heir.succeed(orphan);
        heir.keep(None);
        drop(heir);
        assert_eq!(std::fs::read_dir(home.file(FOLDER)).unwrap().count(), 0);
    }
}
