//! Putting an export in its folder without harming anyone's work.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Bundle, ExportError};
use crate::table::json;
use crate::table::store::atomic::{self, Staged, WriteError};
use crate::table::store::table_file::read_bytes;
use crate::table::store::{Digest, Home};

/// What to do about a file at the destination that is not as an export left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Refuse,
    AfterBackup,
}

#[derive(Debug, Default)]
pub struct Delivery {
    /// Every file of the export, written now or already the same.
    pub files: Vec<String>,
    /// Where the files that were overwritten are kept.
    pub backup: Option<PathBuf>,
    /// For each table that has no sheet because its file cannot be read, the reason.
    pub left_out: Vec<String>,
}

/// What we last wrote to a folder, by file.
type Ledger = BTreeMap<String, Digest>;

/// `sources` are the project's own tables, which hold more than an export does and so never count as ours.
pub(super) fn deliver(
    bundle: Bundle,
    folder: &Path,
    sources: &[PathBuf],
    home: &Home,
    overwrite: Overwrite,
) -> Result<Delivery, ExportError> {
    let ledger_file = || home.about("exports", folder).with_extension("json");
    // Without its ledger every file counts as someone else's, which errs on the safe side.
    let mut ledger: Ledger = std::fs::read(ledger_file())
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .unwrap_or_default();
    let sources: Vec<_> = sources.iter().filter_map(|file| file.canonicalize().ok()).collect();
    let is_ours = |name: &str, bytes: &[u8]| {
        let is_source = folder.join(name).canonicalize().is_ok_and(|file| sources.contains(&file));
        !is_source && ledger.get(name) == Some(&Digest::of(bytes))
    };

    let (mut fresh, mut foreign) = (Vec::new(), Vec::new());
    for (name, bytes) in &bundle.files {
        match read_bytes(&folder.join(name)).map_err(ExportError::Unreadable)? {
            Some(old) if old == *bytes => continue,
            Some(old) if !is_ours(name, &old) => foreign.push((name.clone(), old)),
            _ => {}
        }
        fresh.push((name, bytes));
    }
    if !foreign.is_empty() && overwrite == Overwrite::Refuse {
        return Err(ExportError::WouldOverwrite(foreign.into_iter().map(|(name, _)| name).collect()));
    }
    let stale = |name: &&String| std::fs::read(folder.join(name)).is_ok_and(|old| is_ours(name, &old));
    let stale: Vec<_> = bundle.absent.iter().filter(stale).map(|name| folder.join(name)).collect();

    let staged: Result<Vec<_>, _> =
        fresh.iter().map(|(name, bytes)| Staged::new(&folder.join(name), bytes)).collect();
    let staged = staged?;
    for (name, _) in &mut foreign {
        // A jengine game's pictures lie above its tables.
        *name = name.trim_start_matches("../").to_owned();
    }
    let backup = (!foreign.is_empty()).then(|| home.back_up("replaced", folder, &foreign)).transpose()?;
    staged.into_iter().try_for_each(Staged::commit)?;
    stale.iter().try_for_each(|file| std::fs::remove_file(file).map_err(WriteError::at(file)))?;

    ledger.extend(bundle.files.iter().map(|(name, bytes)| (name.clone(), Digest::of(bytes))));
    // The export itself is done; without the ledger the next one merely asks.
    atomic::write(&ledger_file(), json::pretty(&ledger).as_bytes()).ok();
    Ok(Delivery {
        files: bundle.files.into_iter().map(|(name, _)| name).collect(),
        backup,
        left_out: Vec::new(),
    })
}
