//! Putting an export or a report in its folder without harming anyone's work.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::ExportError;
use crate::table::store::Home;
use crate::table::store::atomic::{self, Transaction, WriteError};
use crate::table::{Digest, json};

/// What to do about a file at the destination that is not as Deckbench left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Refuse,
    AfterBackup,
}

/// The files of one export, by their paths from its folder.
#[derive(Default)]
pub struct Bundle {
    pub files: Vec<(String, Vec<u8>)>,
    /// Files that this format writes for other content, and that must not linger from an earlier
    /// export.
    pub absent: Vec<String>,
    /// The project's own tables, which hold more than an export does and so never count as an
    /// earlier one.
    pub sources: Vec<PathBuf>,
    /// Why each table or picture that is missing from `files` is missing.
    pub left_out: Vec<String>,
    /// What is in the files, but not as it should be.
    pub warnings: Vec<String>,
    /// The file that is to be started, if there is one.
    pub program: Option<String>,
    /// The files of an earlier export in this subfolder go, unless they are among `files`.
    /// A card that was cut must not stay in what is shared.
    pub replaces_all_in: Option<&'static str>,
}

#[derive(Debug, Default)]
pub struct Delivery {
    /// Every file of the export, written now or already the same.
    pub files: Vec<String>,
    /// Where the files that were overwritten are kept.
    pub backup: Option<PathBuf>,
    /// This holds the reason for each table or picture that was left out.
    pub left_out: Vec<String>,
    pub warnings: Vec<String>,
}

/// What we last wrote to a folder, by file.
type Ledger = BTreeMap<String, Digest>;

impl Bundle {
    pub fn of(name: &str, bytes: Vec<u8>) -> Self {
        Self {
            files: vec![(name.into(), bytes)],
            ..Self::default()
        }
    }

    pub fn deliver(
        self,
        folder: &Path,
        home: &Home,
        overwrite: Overwrite,
    ) -> Result<Delivery, ExportError> {
        let mut transaction = Transaction::lock([folder.to_owned()])?;
        let ledger_file = home.about("exports", folder).with_extension("json");
        // Without its ledger every file counts as someone else's, which errs on the safe side.
        let mut ledger = read_ledger(&ledger_file).unwrap_or_else(|error| {
            log::warn!("cannot read {}: {error}", ledger_file.display());
            Ledger::default()
        });
        let sources: Vec<_> = self
            .sources
            .iter()
            .filter_map(|file| file.canonicalize().ok())
            .collect();
        let is_ours = |name: &str, digest: &Digest| {
            let is_source = folder
                .join(name)
                .canonicalize()
                .is_ok_and(|file| sources.contains(&file));
            !is_source && ledger.get(name) == Some(digest)
        };

        let mut changed = Vec::new();
        let mut foreign = Vec::new();
        for (name, bytes) in &self.files {
            match digest_on_disk(&folder.join(name))? {
                Some(old) if old == Digest::of(bytes) => continue,
                Some(old) if !is_ours(name, &old) && old != Digest::of(b"") => {
                    foreign.push(name.clone())
                }
                _ => {}
            }
            changed.push((name, bytes));
        }
        if !foreign.is_empty() && overwrite == Overwrite::Refuse {
            return Err(ExportError::WouldOverwrite(foreign));
        }
        let mut stale = Vec::new();
        let is_replaced = |name: &&String| {
            self.replaces_all_in
                .is_some_and(|start| name.starts_with(start))
                && self.files.iter().all(|(written, _)| written != *name)
        };
        for name in self.absent.iter().chain(ledger.keys().filter(is_replaced)) {
            if digest_on_disk(&folder.join(name))?.is_some_and(|old| is_ours(name, &old)) {
                stale.push(folder.join(name));
            }
        }

        for (name, bytes) in changed {
            transaction.stage(&folder.join(name), bytes)?;
        }
        let backup = if foreign.is_empty() {
            None
        } else {
            Some(back_up(&foreign, folder, home)?)
        };
        transaction.commit()?;
        #[cfg(unix)]
        if let Some(program) = self.program.map(|name| folder.join(name)) {
            let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            std::fs::set_permissions(&program, executable).map_err(WriteError::at(&program))?;
        }
        for file in stale {
            std::fs::remove_file(&file).map_err(WriteError::at(&file))?;
        }

        ledger.extend(
            self.files
                .iter()
                .map(|(name, bytes)| (name.clone(), Digest::of(bytes))),
        );
        if let Err(error) = atomic::write_any_size(&ledger_file, json::pretty(&ledger).as_bytes()) {
            log::warn!("the next export will ask before it replaces this one: {error}");
        }
        let files = self.files.into_iter().map(|(name, _)| name).collect();
        Ok(Delivery {
            files,
            backup,
            left_out: self.left_out,
            warnings: self.warnings,
        })
    }
}

/// A folder that has never been exported to has an empty ledger.
fn read_ledger(file: &Path) -> std::io::Result<Ledger> {
    match std::fs::read(file) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Ledger::default()),
        bytes => Ok(serde_json::from_slice(&bytes?)?),
    }
}

fn digest_on_disk(file: &Path) -> Result<Option<Digest>, WriteError> {
    // Opening a pipe would wait for ever. Staging refuses whatever is not a file.
    if !file.is_file() {
        return Ok(None);
    }
    Digest::of_file(file)
        .map(Some)
        .map_err(WriteError::at(file))
}

fn back_up(names: &[String], folder: &Path, home: &Home) -> Result<PathBuf, WriteError> {
    let mut files = Vec::new();
    for name in names {
        let file = folder.join(name);
        let bytes = std::fs::read(&file).map_err(WriteError::at(&file))?;
        // A jengine game's pictures lie above its tables.
        files.push((name.trim_start_matches("../").to_owned(), bytes));
    }
    home.back_up("replaced", folder, &files)
}
