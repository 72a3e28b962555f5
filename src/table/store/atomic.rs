//! Writing files so that each is wholly old or wholly new, and no two writers cross.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::layout::real_path;
use super::lock::FolderLock;
use super::table_file::{check_size, file_name};

/// A temporary file's name is this and then so many random letters and digits.
const TEMPORARY_PREFIX: &str = ".deckbench-";
const TEMPORARY_LETTERS: usize = 6;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", .path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl WriteError {
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self {
            path: path.into(),
            cause,
        }
    }
}

/// Several files written together. What is read between [`Self::lock`] and [`Self::commit`] is
/// changed by no other Deckbench. Dropping it uncommitted leaves the disk as it was.
#[derive(Default)]
pub struct Transaction {
    /// New contents, flushed to disk beside their targets.
    staged: Vec<(TempPath, PathBuf)>,
    locks: Vec<FolderLock>,
    prepared_folders: BTreeSet<PathBuf>,
    created_folders: BTreeSet<PathBuf>,
}

impl Transaction {
    pub fn lock(folders: impl IntoIterator<Item = PathBuf>) -> Result<Self, WriteError> {
        // Every writer takes its locks in the same order, so two never wait for each other.
        let folders: BTreeSet<_> = folders
            .into_iter()
            .map(|folder| real_path(&folder))
            .collect();
        let mut transaction = Self::default();
        for folder in folders {
            transaction
                .create_folder(&folder)
                .map_err(WriteError::at(&folder))?;
            transaction
                .locks
                .push(FolderLock::take(&folder).map_err(WriteError::at(&folder))?);
            transaction
                .prepare_folder(&folder)
                .map_err(WriteError::at(&folder))?;
        }
        Ok(transaction)
    }

    pub fn stage(&mut self, target: &Path, bytes: &[u8]) -> Result<(), WriteError> {
        self.write_beside(target, bytes)
            .map_err(WriteError::at(target))
    }

    pub fn commit(mut self) -> Result<(), WriteError> {
        for (mut temporary, target) in self.staged.drain(..) {
            // Unlike `persist`, this replaces a file that Windows lets others go on reading.
            std::fs::rename(&temporary, &target).map_err(WriteError::at(&target))?;
            temporary.disable_cleanup(true);
        }
        Ok(())
    }

    fn write_beside(&mut self, target: &Path, bytes: &[u8]) -> io::Result<()> {
        // Renaming over a link would replace the link, and not the file that it stands for.
        let target = real_path(target);
        let old = std::fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other(
                "something that is not a file has that name",
            ));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        #[cfg(windows)]
        super::held::wait_until_replaceable(&target)?;
        let folder = folder_of(&target);
        self.prepare_folder(&folder)?;
        // Made like any new file, where a temporary one would be private to its owner.
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut file = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .rand_bytes(TEMPORARY_LETTERS)
            .make_in(folder, create)?;
        file.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        self.staged.push((file.into_temp_path(), target));
        Ok(())
    }

    fn create_folder(&mut self, folder: &Path) -> io::Result<()> {
        self.created_folders.extend(
            folder
                .ancestors()
                .take_while(|at| !at.exists())
                .map(PathBuf::from),
        );
        std::fs::create_dir_all(folder)
    }

    /// With the lock held, a temporary file can only be what a killed writer left behind.
    fn prepare_folder(&mut self, folder: &Path) -> io::Result<()> {
        if !self.prepared_folders.insert(folder.into()) {
            return Ok(());
        }
        self.create_folder(folder)?;
        for entry in std::fs::read_dir(folder)? {
            let path = entry?.path();
            if is_temporary(&file_name(&path)) {
                remove_if_there(&path);
            }
        }
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        self.staged.clear();
        self.locks.clear();
        // The deepest come first. Those that received a file are not empty, and so they stay.
        for folder in self.created_folders.iter().rev() {
            if let Err(error) = std::fs::remove_dir(folder)
                && !matches!(
                    error.kind(),
                    ErrorKind::DirectoryNotEmpty | ErrorKind::NotFound
                )
            {
                log::warn!("cannot remove {}: {error}", folder.display());
            }
        }
    }
}

fn is_temporary(name: &str) -> bool {
    name.strip_prefix(TEMPORARY_PREFIX).is_some_and(|letters| {
        letters.len() == TEMPORARY_LETTERS
            && letters.bytes().all(|letter| letter.is_ascii_alphanumeric())
    })
}

/// The folder that `file` is really in, after following links.
pub fn folder_of(file: &Path) -> PathBuf {
    let mut path = real_path(file);
    path.pop();
    path
}

/// Removes a file of our own that does no harm if it stays.
pub fn remove_if_there(file: &Path) {
    if let Err(error) = std::fs::remove_file(file)
        && error.kind() != ErrorKind::NotFound
    {
        log::warn!("cannot remove {}: {error}", file.display());
    }
}

/// Writes one file, unless it would be too large to open again.
pub fn write(target: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    check_size(target, bytes)?;
    write_any_size(target, bytes)
}

/// Writes a file that is read without a limit.
pub fn write_any_size(target: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let mut transaction = Transaction::lock([folder_of(target)])?;
    transaction.stage(target, bytes)?;
    transaction.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_bad_target_leaves_the_disk_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        std::fs::write(path("good"), "old").unwrap();
        std::fs::create_dir(path("bad")).unwrap();
        let mut transaction = Transaction::lock([path(""), path("new/out")]).unwrap();
        transaction.stage(&path("good"), b"new").unwrap();
        transaction
            .stage(&path("new/out/art/a.png"), b"new")
            .unwrap();
        assert_eq!(
            transaction.stage(&path("bad"), b"new").unwrap_err().path,
            path("bad")
        );
        drop(transaction);
        assert_eq!(std::fs::read_to_string(path("good")).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn what_a_killed_writer_left_goes_with_the_next_write() {
        let folder = tempfile::tempdir().unwrap();
        for name in [
            ".deckbench-aB3xY9",
            ".deckbench-lock",
            ".deckbench-my notes",
        ] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        write(&folder.path().join("a"), b"new").unwrap();
        let left: BTreeSet<_> = folder
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| file_name(&entry.unwrap().path()))
            .collect();
        assert_eq!(Vec::from_iter(left), [".deckbench-my notes", "a"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_its_files_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let real = folder.path().join("real");
        let link = folder.path().join("link");
        std::fs::write(&real, "old").unwrap();
        std::fs::set_permissions(&real, std::fs::Permissions::from_mode(0o660)).unwrap();
        symlink(&real, &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(std::fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o660);
    }
}
