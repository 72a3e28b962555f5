//! Lists the files in a folder.

use std::fs::DirEntry;
use std::io::{self, ErrorKind};
use std::path::Path;

/// Lists what `folder` holds, in no order. A folder that is not there holds nothing, and any other
/// failure is logged.
pub fn entries(folder: &Path) -> Vec<DirEntry> {
    let warn = |error: &io::Error| {
        if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
            log::warn!("cannot list {}: {error}", folder.display());
        }
    };
    let Ok(listing) = std::fs::read_dir(folder).inspect_err(warn) else {
        return Vec::new();
    };
    listing
        .filter_map(|entry| entry.inspect_err(warn).ok())
        .collect()
}
