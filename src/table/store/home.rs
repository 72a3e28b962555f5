//! Deckbench's own folder, outside every project: backups, unsaved work, and what it has exported.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::atomic::{Transaction, WriteError};
use crate::table::{Digest, folder};

/// How many backups of one folder are kept.
pub const BACKUPS_KEPT: usize = 20;

/// Another number each time. In a browser every page starts with the same ones, so whatever runs
/// there brings its own seeds.
pub fn unpredictable() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0)
}

/// Returns the milliseconds since 1970.
pub fn now_in_millis() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_millis() as u64
}

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `DECKBENCH_HOME`, or the system's place for a program's data.
    pub fn of_user() -> Self {
        let chosen = std::env::var_os("DECKBENCH_HOME")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from);
        let usual = || {
            directories::ProjectDirs::from("", "", "Deckbench")
                .map(|dirs| dirs.data_local_dir().into())
        };
        Self(
            chosen
                .or_else(usual)
                .unwrap_or_else(|| std::env::temp_dir().join("deckbench")),
        )
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The place under `topic` for what is kept about `folder`.
    pub fn about(&self, topic: &str, folder: &Path) -> PathBuf {
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let name: String = super::table_file::file_name(&folder)
            .chars()
            .filter(|c| c.is_alphanumeric())
            .take(24)
            .collect();
        let digest = Digest::of(folder.as_os_str().as_encoded_bytes());
        self.0
            .join(topic)
            .join(format!("{name}-{}", digest.first(12)))
    }

    /// Keeps `files` as one backup of `folder`, lets the oldest go, and returns where it is.
    pub fn back_up(
        &self,
        topic: &str,
        folder: &Path,
        files: &[(String, Vec<u8>)],
    ) -> Result<PathBuf, WriteError> {
        let older = self.backups(topic, folder);
        let now = now_in_millis();
        // Later than every other, even if the clock was set back.
        let stamp = older
            .first()
            .map_or(now, |newest| now.max(newest.millis.saturating_add(1)));
        let place = self.about(topic, folder).join(stamp.to_string());
        let mut transaction = Transaction::lock([place.clone()])?;
        for (name, bytes) in files {
            transaction.stage(&place.join(name), bytes)?;
        }
        // A part of it would pass for a backup in which the other tables are empty.
        transaction
            .commit()
            .inspect_err(|_| remove_backup(&place))?;
        for old in older.iter().skip(BACKUPS_KEPT - 1) {
            remove_backup(&old.folder);
        }
        Ok(place)
    }

    /// Lists the backups, newest first.
    pub fn backups(&self, topic: &str, folder: &Path) -> Vec<Backup> {
        let entries = folder::entries(&self.about(topic, folder)).into_iter();
        let read = |entry: std::fs::DirEntry| {
            Some(Backup {
                millis: entry.file_name().to_str()?.parse().ok()?,
                folder: entry.path(),
            })
        };
        let mut backups: Vec<_> = entries.filter_map(read).collect();
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.millis));
        backups
    }
}

/// One that cannot be removed now goes with a later one.
fn remove_backup(folder: &Path) {
    if let Err(error) = std::fs::remove_dir_all(folder) {
        log::warn!("cannot remove the backup {}: {error}", folder.display());
    }
}

#[derive(Clone, Debug)]
pub struct Backup {
    /// When it was made, since 1970.
    pub millis: u64,
    pub folder: PathBuf,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backup_that_fails_is_not_listed() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let project = Path::new("game");
        assert!(
            home.back_up(
                "saves",
                project,
                &[("a".into(), Vec::new()), ("no\0name".into(), Vec::new())]
            )
            .is_err()
        );
        assert!(home.backups("saves", project).is_empty());
    }

    #[test]
    fn backups_rotate() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let project = Path::new("game");
        for round in 0..BACKUPS_KEPT + 3 {
            home.back_up(
                "saves",
                project,
                &[("a".into(), round.to_string().into_bytes())],
            )
            .unwrap();
        }
        let kept: Vec<_> = home
            .backups("saves", project)
            .iter()
            .map(|backup| std::fs::read_to_string(backup.folder.join("a")).unwrap())
            .collect();
        assert_eq!(
            kept,
            (3..BACKUPS_KEPT + 3)
                .rev()
                .map(|round| round.to_string())
                .collect::<Vec<_>>()
        );
    }
}
