//! Changes that someone else has made to the project's files, merged with the unsaved edits.

use rustc_hash::FxHashSet;

use super::{Origin, Workspace};
use crate::table::diff::{self, Difference};
use crate::table::merge::{Conflict, ConflictSite, merge};
use crate::table::store::atomic::WriteError;
use crate::table::store::{DiskChange, Home};
use crate::table::{Document, Edit};

impl Workspace {
    /// The tables that have changed on disk. One that is broken there while it has edits here is
    /// left out: there is nothing to merge with, and the edits must stay.
    pub fn incoming(&mut self) -> Vec<DiskChange> {
        if let Origin::Disk(store) = &mut self.origin {
            store.reread_manifest();
        }
        let saved = self.saved();
        let ours = self.document();
        let mut changes = self
            .store()
            .map(|store| store.changes_on_disk())
            .unwrap_or_default();
        changes.retain(|change| {
            change.contents.unreadable.is_none() || ours[change.table] == saved[change.table]
        });
        for change in &mut changes {
            change.contents = change
                .contents
                .recognising(&[&saved[change.table], &ours[change.table]]);
        }
        changes
    }

    pub fn conflicts_with(&self, changes: &[DiskChange]) -> Vec<Conflict> {
        let of = |change: &DiskChange| {
            merge(
                &self.saved()[change.table],
                &self.document()[change.table],
                &change.contents,
                &FxHashSet::default(),
            )
            .conflicts
        };
        changes
            .iter()
            .filter(|change| !is_a_loss(change))
            .flat_map(of)
            .collect()
    }

    /// Conflicts go our way, except at `yielded`. Returns what it did to the document.
    pub fn take_in(
        &mut self,
        changes: Vec<DiskChange>,
        yielded: &FxHashSet<ConflictSite>,
    ) -> Vec<Difference> {
        let base = self.saved().clone();
        let before = self.document().clone();
        let conflicts = self
            .conflicts_with(&changes)
            .into_iter()
            .map(|conflict| conflict.site);
        let kept: FxHashSet<_> = conflicts.filter(|site| !yielded.contains(site)).collect();
        self.history.rebase(|ours| {
            let mut merged: Document = ours.clone();
            for DiskChange {
                table, contents, ..
            } in changes.iter().filter(|change| !is_a_loss(change))
            {
                let yielding = |sites| merge(&base[*table], &ours[*table], contents, &sites);
                // An earlier step may clash with theirs where the last does not, and undo must not
                // take theirs back.
                let ours_first = yielding(FxHashSet::default());
                let clashes = ours_first
                    .conflicts
                    .into_iter()
                    .map(|conflict| conflict.site);
                let lost: FxHashSet<_> = clashes.filter(|site| !kept.contains(site)).collect();
                let contents = if lost.is_empty() {
                    ours_first.table
                } else {
                    yielding(lost).table
                };
                Edit::replace_table(*table, contents).apply(&mut merged);
            }
            merged
        });
        self.accept(changes);
        diff::between(&before, self.document())
    }

    /// Lets the next save replace the files as they are now, merging nothing.
    pub fn overrule_the_disk(&mut self, home: &Home) -> Result<(), WriteError> {
        self.store()
            .iter()
            .try_for_each(|store| store.back_up_files(home))?;
        let mut changes = self
            .store()
            .map(|store| store.changes_on_disk())
            .unwrap_or_default();
        changes.retain(|change| self.document()[change.table] != self.saved()[change.table]);
        self.accept(changes);
        Ok(())
    }

    fn accept(&mut self, changes: Vec<DiskChange>) {
        if let Origin::Disk(store) = &mut self.origin {
            for change in changes {
                store.accept(change);
            }
        }
        self.index_saved_rows();
        self.look_around();
    }
}

/// A table that every project needs does not go with its file: its rows stay, as unsaved work.
fn is_a_loss(change: &DiskChange) -> bool {
    change.is_deletion() && change.contents.schema.essential
}
