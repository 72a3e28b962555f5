//! One writer at a time in a folder, across every window and command line.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

/// It lies in the folder itself, so that every user finds it, and it is there only during a write.
const FILE: &str = ".deckbench-lock";
/// A writer that takes longer than this has probably been suspended.
const PATIENCE: Duration = Duration::from_secs(20);
const PAUSE: Duration = Duration::from_millis(5);

/// The system lifts the lock when its process ends in any way.
pub struct FolderLock {
    path: PathBuf,
    _locked: Handle,
}

impl FolderLock {
    /// Waits for the writer that has it now.
    pub fn take(folder: &Path) -> io::Result<Self> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            if let Some(lock) = Self::try_take(folder)? {
                return Ok(lock);
            }
            std::thread::sleep(PAUSE);
        }
        Err(io::Error::other(
            "another Deckbench is still writing there; try again",
        ))
    }

    fn try_take(folder: &Path) -> io::Result<Option<Self>> {
        let path = folder.join(FILE);
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            // Some network drives have no locks, and people must still be able to save there.
            Err(TryLockError::Error(error)) => {
                log::warn!("cannot lock {}: {error}", path.display())
            }
        }
        // The last writer may have removed the file since it was opened, and then its lock excludes
        // nobody.
        let locked = Handle::from_file(file)?;
        match Handle::from_path(&path) {
            Ok(current) if current == locked => Ok(Some(Self {
                path,
                _locked: locked,
            })),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(None),
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        super::atomic::remove_if_there(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_has_one_writer_and_no_file_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let first = FolderLock::take(folder.path()).unwrap();
        assert!(FolderLock::try_take(folder.path()).unwrap().is_none());
        drop(first);
        assert!(FolderLock::try_take(folder.path()).unwrap().is_some());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
