//! Keeping the names that a page holds in step with the tables.

use super::workspace::Workspace;
use crate::table::Document;
use crate::table::diff::{self, Renaming};

/// The tables as they were last looked at, with their revision.
pub struct Renames(Document, u64);

impl Renames {
    pub fn from_now_on(document: &Document) -> Self {
        Self(document.clone(), 0)
    }

    /// Takes the renames made since the last call. Comparing large tables takes a while, so it is
    /// done only if they are `wanted`.
    pub fn take(&mut self, workspace: &Workspace, wanted: bool) -> Vec<Renaming> {
        let document = workspace.document();
        let revision = workspace.history().revision();
        if self.1 == revision {
            return Vec::new();
        }
        let Self(before, _) = std::mem::replace(self, Self(document.clone(), revision));
        if wanted {
            diff::renamings(&before, document)
        } else {
            Vec::new()
        }
    }
}
