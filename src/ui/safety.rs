//! Seeing to it that nothing is lost: the recovery file, and changes that others make on disk.

use rustc_hash::FxHashSet;

use super::app::App;
use super::dialogs::{Conflicts, Recover};
use crate::table::diff;
use crate::table::merge::ConflictSite;
use crate::table::store::recovery::{AbandonedWork, RecoveryWriter};
use crate::table::store::table_file::file_name;
use crate::table::store::{DiskChange, Home};

pub struct Safety {
    keeper: RecoveryWriter,
    /// The revision that the recovery file is to hold; `None` while nothing is unsaved.
    kept: Option<u64>,
    /// The files may have changed, and are looked at once the user is not in the middle of
    /// something.
    pub disk_may_have_changed: bool,
    /// There are conflicts, and the key that ends what is being typed would answer the question
    /// unseen.
    waits_for_a_pause: bool,
}

impl Safety {
    pub fn new(home: &Home) -> Self {
        Self {
            keeper: RecoveryWriter::new(home),
            kept: None,
            disk_may_have_changed: false,
            waits_for_a_pause: false,
        }
    }

    /// For when another project takes the place of the open one, whose revisions mean nothing to
    /// it.
    pub fn forget(&mut self) {
        self.keeper.keep(None);
        self.kept = None;
    }
}

impl App {
    pub fn offer_lost_work(&mut self) {
        let orphans = AbandonedWork::all(&self.home);
        if !orphans.is_empty() {
            self.dialogs.open(Recover(orphans));
        }
    }

    pub fn recover(&mut self, orphan: AbandonedWork) {
        let Some(workspace) = super::workspace::Workspace::recovered(&orphan.stash) else {
            return self.report_failure(
                "Not brought back",
                &"It is of a rule set that this Deckbench lacks. It is kept for a newer one.",
            );
        };
        self.adopt(workspace);
        self.keep_safe(false);
        self.safety.keeper.succeed(orphan);
        self.safety.disk_may_have_changed = true;
        self.context.tell("Your unsaved work is back");
    }

    /// Once a frame.
    pub fn keep_safe(&mut self, is_in_a_field: bool) {
        self.safety.waits_for_a_pause &= is_in_a_field;
        let is_busy =
            self.dialogs.any_open() || self.editor.is_typing() || self.safety.waits_for_a_pause;
        if self.safety.disk_may_have_changed && !is_busy {
            self.context.gallery.refresh();
            let workspace = &mut self.context.workspace;
            let incoming = if is_in_a_field {
                workspace.incoming()
            } else {
                Vec::new()
            };
            self.safety.waits_for_a_pause = !workspace.conflicts_with(&incoming).is_empty();
            if !self.safety.waits_for_a_pause {
                self.merge_from_disk();
            }
        }
        let workspace = &self.context.workspace;
        let wanted =
            (workspace.is_modified() && !self.quitting).then(|| workspace.history().revision());
        if std::mem::replace(&mut self.safety.kept, wanted) != wanted {
            self.safety
                .keeper
                .keep(wanted.and_then(|_| workspace.unsaved()));
        }
        if let Some(cause) = self.safety.keeper.take_failure() {
            self.context.refuse(format!(
                "Unsaved work would not outlive a crash, so save often: {cause}"
            ));
        }
    }

    /// Returns whether that is done; if not, the user is being asked about conflicts.
    pub fn merge_from_disk(&mut self) -> bool {
        self.safety.disk_may_have_changed = false;
        let changes = self.context.workspace.incoming();
        let conflicts = self.context.workspace.conflicts_with(&changes);
        match (changes.is_empty(), conflicts.is_empty()) {
            (true, _) => self.context.workspace.look_around(),
            (false, true) => self.take_in(changes, &FxHashSet::default()),
            (false, false) => {
                self.dialogs.open(Conflicts::new(changes, conflicts));
                return false;
            }
        }
        true
    }

    pub fn take_in(&mut self, changes: Vec<DiskChange>, yielded: &FxHashSet<ConflictSite>) {
        let store = self.context.workspace.store();
        let names = |of: fn(&&DiskChange) -> bool| {
            let files = changes
                .iter()
                .filter(of)
                .filter_map(|change| Some(file_name(store?.file(change.table))));
            files.collect::<Vec<_>>().join(", ")
        };
        let all = names(|_| true);
        let gone = names(|change| change.is_deletion());
        let broken = names(|change| change.contents.unreadable.is_some());
        let backup = store.map_or(Ok(()), |store| store.back_up_saved(&self.home));
        let differences = self.context.workspace.take_in(changes, yielded);
        if let Err(error) = backup {
            self.context.refuse(format!(
                "{all} changed on disk, and no backup of the old rows could be made: {error}"
            ));
        } else if !broken.is_empty() {
            self.context.refuse(format!(
                "{broken} changed on disk, and cannot be read now. A backup has it as it was."
            ));
        } else if !differences.is_empty() {
            self.context.tell(format!(
                "{all} changed on disk: {}",
                diff::summary(&differences)
            ));
        } else if !gone.is_empty() && self.context.workspace.is_modified() {
            self.context.refuse(format!(
                "{gone} is gone from the disk. Its rows are still here; save to write them again."
            ));
        }
    }
}
