//! The log: a file in Deckbench's own folder, which the window and every command add to.

use std::fs::{self, File};
use std::io::{self, LineWriter, Write};
use std::path::PathBuf;

use simplelog::{ConfigBuilder, LevelFilter, WriteLogger};

use crate::table::store::Home;

/// A log of this many bytes takes the place of the older one, and a new one is begun.
const SIZE_LIMIT: u64 = 256 * 1024;

/// Sends all warnings and errors from now on to the user's log, those of libraries too.
pub fn start_log() {
    let config = ConfigBuilder::new().set_time_format_rfc2822().build();
    let file = LineWriter::new(LogFile::of(&Home::of_user()));
    if let Err(error) = WriteLogger::init(LevelFilter::Warn, config, file) {
        log::warn!("The log was not started: {error}");
    }
}

/// It is opened for each write, so several programs can share it, and one with nothing to say makes
/// no file.
pub struct LogFile {
    pub path: PathBuf,
    older: PathBuf,
}

impl LogFile {
    pub fn of(home: &Home) -> Self {
        Self {
            path: home.file("deckbench.log"),
            older: home.file("deckbench.old.log"),
        }
    }

    /// Every line that is kept, the oldest first.
    pub fn lines(&self) -> io::Result<Vec<String>> {
        let mut lines = Vec::new();
        for path in [&self.older, &self.path] {
            match fs::read(path) {
                Ok(bytes) => {
                    lines.extend(String::from_utf8_lossy(&bytes).lines().map(String::from))
                }
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
        }
        Ok(lines)
    }
}

impl Write for LogFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder)?;
        }
        if self
            .path
            .metadata()
            .is_ok_and(|file| file.len() >= SIZE_LIMIT)
        {
            fs::rename(&self.path, &self.older)?;
        }
        // Messages quote the user's files, and an escape code would steer a terminal that shows the
        // log.
        let kept = &bytes[..bytes.len().min(SIZE_LIMIT as usize)];
        let text =
            String::from_utf8_lossy(kept).replace(|c: char| c.is_control() && c != '\n', " ");
        File::options()
            .create(true)
            .append(true)
            .open(&self.path)?
            .write_all(text.as_bytes())?;
        Ok(kept.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_keeps_its_newest_lines_in_order_and_does_not_grow_without_bound() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = LogFile::of(&Home::at(folder.path().join("home")));
        assert!(log.lines().unwrap().is_empty());
        let line = |number: usize| format!("{number:01023}");
        for number in 0..1100 {
            log.write_all(format!("{}\n", line(number)).as_bytes())
                .unwrap();
        }
        assert_eq!(
            log.lines().unwrap(),
            (768..1100).map(line).collect::<Vec<_>>()
        );
        assert_eq!(fs::read_dir(folder.path().join("home")).unwrap().count(), 2);
    }

    #[test]
    fn the_log_holds_no_escape_codes() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = LogFile::of(&Home::at(folder.path()));
        log.write_all(b"no row \x1b[2J\n").unwrap();
        assert_eq!(log.lines().unwrap(), ["no row  [2J"]);
    }
}
