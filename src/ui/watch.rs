//! Hearing that files in the project's folders have changed.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// A pull or a paint program writes several times, so this waits until it has gone quiet.
const QUIET: Duration = Duration::from_millis(200);

pub struct Watcher {
    /// `None` where the system has no watching to spare. Files are then looked at when the window
    /// gets the focus.
    system: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    heard: Receiver<Instant>,
    last_heard: Option<Instant>,
}

impl Watcher {
    pub fn new(ctx: &egui::Context) -> Self {
        let (tell, heard) = channel();
        let ctx = ctx.clone();
        let system = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            match event {
                // Reading is an event too, and we read in answer to events.
                Ok(event) if event.kind.is_access() => return,
                Ok(_) => {}
                // A change may have been missed, so the files are looked at all the same.
                Err(error) => log::warn!("watching for changes on disk failed: {error}"),
            }
            // Nobody listens any more once the window has closed.
            if tell.send(Instant::now()).is_ok() {
                ctx.request_repaint_after(QUIET);
            }
        });
        let system =
            system.inspect_err(|error| log::warn!("cannot watch for changes on disk: {error}"));
        Self {
            system: system.ok(),
            folders: BTreeSet::new(),
            heard,
            last_heard: None,
        }
    }

    /// Each folder alone: a project may lie in a game's whole source tree.
    pub fn watch(&mut self, folders: BTreeSet<PathBuf>) {
        let Some(system) = &mut self.system else {
            return;
        };
        for folder in self.folders.difference(&folders) {
            if let Err(error) = system.unwatch(folder) {
                log::debug!("cannot stop watching {}: {error}", folder.display());
            }
        }
        for folder in folders.difference(&self.folders) {
            if let Err(error) = system.watch(folder, RecursiveMode::NonRecursive) {
                log::warn!("cannot watch {}: {error}", folder.display());
            }
        }
        self.folders = folders;
    }

    /// True once after each burst of changes.
    pub fn take_change(&mut self, ctx: &egui::Context) -> bool {
        self.last_heard = self.heard.try_iter().last().or(self.last_heard);
        let Some(last) = self.last_heard else {
            return false;
        };
        if let Some(wait) = QUIET.checked_sub(last.elapsed()) {
            ctx.request_repaint_after(wait);
            return false;
        }
        // A folder may have been made or replaced, so all are to be watched afresh.
        self.watch(BTreeSet::new());
        self.last_heard.take().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_written_file_is_heard_of() {
        let folder = tempfile::tempdir().unwrap();
        let ctx = egui::Context::default();
        let mut watcher = Watcher::new(&ctx);
        watcher.watch([folder.path().into()].into());
        assert!(!watcher.take_change(&ctx));
        std::fs::write(folder.path().join("cards.data"), "[]").unwrap();
        let heard = (0..600).any(|_| {
            std::thread::sleep(QUIET / 4);
            watcher.take_change(&ctx)
        });
        assert!(heard || watcher.system.is_none());
    }
}
