//! Unsaved work, on its way to the recovery file and back.

use std::path::PathBuf;

use super::{Origin, Workspace};
use crate::rule_sets::RuleSet;
use crate::table::store::Store;
use crate::table::store::recovery::{RecoveryFile, Unsaved};
use crate::table::{Document, Edit, Schema, Table};

impl Workspace {
    pub fn unsaved(&self) -> Option<Unsaved> {
        self.is_modified().then(|| Unsaved {
            folder: self.store().map(|store| store.layout().folder.clone()),
            name: self.name(),
            saved: self.saved().clone(),
            edited: self.document().clone(),
        })
    }

    /// The project as it was left, with the edits as one step. What its files have gained since
    /// shows as a change on disk. `None` for a rule set that this release lacks.
    pub fn recovered(stash: &RecoveryFile) -> Option<Self> {
        let schema = RuleSet::schemas()
            .into_iter()
            .find(|schema| schema.game == stash.game)?;
        let mut workspace = Self::new(origin_of(stash, schema));
        let saved = workspace.saved();
        let edited = Document::build(schema, |table| {
            let base = saved.named(table.name);
            let counts =
                workspace.store().is_none() || stash.changed_tables().contains(&table.name);
            stash
                .edited(table)
                .filter(|_| counts)
                .map_or_else(|| base.clone(), |edited| edited.recognising(&[base]))
        });
        workspace.apply_as_it_is("Bring back unsaved work", Edit::between(saved, &edited));
        Some(workspace)
    }
}

fn origin_of(stash: &RecoveryFile, schema: &'static Schema) -> Origin {
    let open = |folder: &PathBuf| {
        Store::open(folder, &[schema])
            .inspect_err(|error| {
                log::warn!("unsaved work is recovered without its folder: {error}")
            })
            .ok()
    };
    let Some(mut store) = stash.folder.as_ref().and_then(open) else {
        // If its folder has gone, all of it is unsaved.
        let base = |table| {
            stash
                .saved(table)
                .or_else(|| stash.edited(table))
                .filter(|_| stash.folder.is_none())
        };
        let document = Document::build(schema, |table| {
            base(table).unwrap_or_else(|| Table::empty(table))
        });
        return Origin::Memory {
            name: stash.name.clone(),
            document,
        };
    };
    for table in &schema.tables {
        if let Some(earlier) = stash.saved(table) {
            store.recall(store.saved().id_of(table.name), earlier);
        }
    }
    Origin::Disk(Box::new(store))
}
