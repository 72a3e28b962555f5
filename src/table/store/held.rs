//! Files that another program holds open, which Windows lets nobody replace.

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

const DELETE_ACCESS: u32 = 0x0001_0000;
const SHARING_VIOLATION: i32 = 32;
/// A virus scanner or a file sync lets go within this, and a spreadsheet does not.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(50);

/// Asking before any file is replaced keeps a save of several from stopping halfway.
pub fn wait_until_replaceable(file: &Path) -> io::Result<()> {
    let deadline = Instant::now() + PATIENCE;
    let is_held = || {
        let opened = File::options().access_mode(DELETE_ACCESS).open(file);
        opened.is_err_and(|error| error.raw_os_error() == Some(SHARING_VIOLATION))
    };
    while is_held() {
        if Instant::now() > deadline {
            return Err(io::Error::other(
                "another program has it open; close it there and try again",
            ));
        }
        std::thread::sleep(PAUSE);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::atomic::Transaction;
    use super::*;

    #[test]
    fn a_file_that_is_held_stops_a_save_before_any_is_replaced() {
        const SHARE_READ: u32 = 1;
        let folder = tempfile::tempdir().unwrap();
        let [free, held] = ["free", "held"].map(|name| folder.path().join(name));
        for file in [&free, &held] {
            std::fs::write(file, "old").unwrap();
        }
        let _holder = File::options()
            .read(true)
            .share_mode(SHARE_READ)
            .open(&held)
            .unwrap();

        let mut save = Transaction::lock([folder.path().into()]).unwrap();
        save.stage(&free, b"new").unwrap();
        let refusal = save.stage(&held, b"new").unwrap_err().to_string();
        drop(save);

        assert!(refusal.contains("another program has it open"), "{refusal}");
        assert_eq!(std::fs::read(&free).unwrap(), b"old");
    }
}
