//! Writing files so that each is wholly old or wholly new.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", .path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl WriteError {
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { path: path.into(), cause }
    }
}

/// New contents, flushed to disk beside their target. Dropping it leaves the target as it was.
pub struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    pub fn new(target: &Path, bytes: &[u8]) -> Result<Self, WriteError> {
        Self::stage(target, bytes).map_err(WriteError::at(target))
    }

    fn stage(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        // Renaming over a link would replace the link, and not the file that it stands for.
        let target = target.canonicalize().unwrap_or_else(|_| target.into());
        let old = std::fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("something that is not a file has that name"));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Made like any new file, where a temporary one would be private to its owner.
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut file = tempfile::Builder::new().prefix(".deckbench-").make_in(folder, create)?;
        file.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        Ok(Self { temporary: file.into_temp_path(), target })
    }

    pub fn commit(self) -> Result<(), WriteError> {
        self.temporary.persist(&self.target).map_err(|failure| WriteError::at(&self.target)(failure.error))
    }
}

pub fn write(target: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    Staged::new(target, bytes)?.commit()
}

/// Stages every file before it replaces any.
pub fn write_all<'a>(files: impl IntoIterator<Item = (PathBuf, &'a [u8])>) -> Result<(), WriteError> {
    let staged: Result<Vec<_>, _> =
        files.into_iter().map(|(path, bytes)| Staged::new(&path, bytes)).collect();
    staged?.into_iter().try_for_each(Staged::commit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_bad_target_leaves_all_the_others_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (good, bad) = (folder.path().join("good"), folder.path().join("bad"));
        std::fs::write(&good, "old").unwrap();
        std::fs::create_dir(&bad).unwrap();
        let error = write_all([(good.clone(), &b"new"[..]), (bad.clone(), b"new")]).unwrap_err();
        assert_eq!((error.path, std::fs::read_to_string(good).unwrap()), (bad, "old".into()));
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_its_files_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        std::fs::write(&real, "old").unwrap();
        std::fs::set_permissions(&real, std::fs::Permissions::from_mode(0o660)).unwrap();
        symlink(&real, &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(std::fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o660);
    }
}
