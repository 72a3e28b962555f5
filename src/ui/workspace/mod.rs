//! The open project: its document with undo, its problems, and its files if it has any yet.

mod incoming;
mod recovery;

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::game::scenario;
use crate::rule_sets::templates::Template;
use crate::table::check::{CheckContext, Checker, Report};
use crate::table::rules_text::EditSource;
use crate::table::store::{Home, Manifest, Risk, SaveError, Store};
use crate::table::translations;
use crate::table::{Column, Document, Edit, Gesture, History, Kind, Row, RowKey, TableId, Value};

pub struct Workspace {
    origin: Origin,
    history: History,
    /// How many of the history's revisions changed nothing but scenarios.
    scenario_revisions: u64,
    checker: Checker,
    report: Arc<Report>,
    saved_rows: FxHashMap<RowKey, Row>,
    /// The code of the language that previews and playtests are shown in.
    language: Option<String>,
}

enum Origin {
    /// Never saved.
    Memory {
        name: String,
        document: Document,
    },
    Disk(Box<Store>),
}

impl Workspace {
    pub fn of_template(template: &'static Template) -> Self {
        let name = if template.is_sample() {
            "Sample game"
        } else {
            "Untitled game"
        };
        Self::new(Origin::Memory {
            name: name.into(),
            document: template.document(),
        })
    }

    pub fn of_store(store: Store) -> Self {
        Self::new(Origin::Disk(Box::new(store)))
    }

    fn new(origin: Origin) -> Self {
        let history = History::new(origin.saved().clone());
        let mut workspace = Self {
            origin,
            history,
            scenario_revisions: 0,
            checker: Checker::default(),
            report: Arc::default(),
            saved_rows: FxHashMap::default(),
            language: None,
        };
        workspace.index_saved_rows();
        workspace.look_around();
        workspace
    }

    pub fn document(&self) -> &Document {
        self.history.document()
    }

    /// Goes up with every change that could bear on a game. Keeping a scenario is none.
    pub fn rules_revision(&self) -> u64 {
        self.history.revision() - self.scenario_revisions
    }

    /// `None` for the texts as they are written, and once the chosen language has been removed.
    pub fn language(&self) -> Option<&str> {
        let is_there = |code: &&str| {
            translations::languages(self.document())
                .iter()
                .any(|language| language.code == *code)
        };
        self.language.as_deref().filter(is_there)
    }

    pub fn show_in_language(&mut self, code: Option<String>) {
        self.language = code;
    }

    pub fn report(&self) -> &Arc<Report> {
        &self.report
    }

    /// Returns the project as it is now, for the lab.
    pub fn version(&self) -> crate::lab::Version {
        crate::lab::Version {
            document: self.document().clone(),
            problems: self.report.clone(),
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Returns the document as last saved, or as the template has it.
    pub fn saved(&self) -> &Document {
        self.origin.saved()
    }

    /// `None` for a row added since.
    pub fn saved_row(&self, key: RowKey) -> Option<&Row> {
        self.saved_rows.get(&key)
    }

    fn index_saved_rows(&mut self) {
        self.saved_rows = self
            .saved()
            .tables()
            .flat_map(|(_, table)| table.rows())
            .map(|row| (row.key(), row.clone()))
            .collect();
    }

    pub fn is_changed(&self, row: &Row) -> bool {
        self.saved_row(row.key()) != Some(row)
    }

    pub fn is_modified(&self) -> bool {
        self.document() != self.saved()
    }

    pub fn store(&self) -> Option<&Store> {
        match &self.origin {
            Origin::Disk(store) => Some(store),
            Origin::Memory { .. } => None,
        }
    }

    pub fn art_root(&self) -> Option<&Path> {
        self.store().map(|store| store.layout().art_root())
    }

    pub fn surroundings(&self) -> CheckContext {
        self.store().map(Store::surroundings).unwrap_or_default()
    }

    pub fn name(&self) -> String {
        match &self.origin {
            Origin::Memory { name, .. } => name.clone(),
            Origin::Disk(store) => store.layout().name(),
        }
    }

    /// Applies `edit`, and then reads whatever rules text it has changed.
    pub fn apply(&mut self, label: &str, edit: Edit, gesture: Option<Gesture>) {
        let edit = edit.with_text_read(self.document(), &self.edit_source());
        self.change_history(|history| history.apply(label, edit, gesture));
    }

    /// For an edit that brings whole rows as they are meant to be.
    pub fn apply_as_it_is(&mut self, label: &str, edit: Edit) {
        self.change_history(|history| history.apply(label, edit, None));
    }

    fn edit_source(&self) -> EditSource {
        EditSource {
            for_jengine: self.checker.is_for_jengine(),
            ..EditSource::default()
        }
    }

    /// Each key of a text is read into the row as it was before the first, so that nothing is lost
    /// to the half-typed states on the way.
    fn type_text(
        &mut self,
        table: TableId,
        key: RowKey,
        label: &str,
        gesture: Gesture,
        (column, typed): (Column, Value),
    ) {
        let source = self.edit_source();
        self.change_history(|history| {
            history.cancel(gesture);
            let document = history.document();
            let edit = document[table]
                .position(key)
                .map(|at| Edit::update(document, table, at, |row| column.copy(&typed, row)));
            let edit = edit.unwrap_or_default().with_text_read(document, &source);
            history.apply(label, edit, Some(gesture));
        });
    }

    /// Changes `row` as it is now. A setting that had no row gets one.
    pub fn update(
        &mut self,
        table: TableId,
        row: &Row,
        label: &str,
        gesture: Option<Gesture>,
        change: impl FnOnce(&mut Value),
    ) {
        let document = self.document();
        let rows = &self.document()[table];
        let edit = match rows.position(row.key()) {
            Some(at) => {
                let mut value = rows.rows()[at].value().clone();
                change(&mut value);
                if let Some((gesture, column)) =
                    gesture.zip(changed_prose(&rows.rows()[at], &value))
                {
                    return self.type_text(table, row.key(), label, gesture, (column, value));
                }
                Edit::update(document, table, at, |row| *row = value)
            }
            None if rows.schema.is_settings() => {
                let mut value = row.value().clone();
                change(&mut value);
                Edit::insert(
                    table,
                    rows.rows().len(),
                    Vec::from_iter((value != *row.value()).then(|| row.with_value(value))),
                )
            }
            None => return,
        };
        self.apply(label, edit, gesture);
    }

    /// Changes the history, for undo, redo, and ending or cancelling a gesture. The problems
    /// follow.
    pub fn change_history<T>(&mut self, change: impl FnOnce(&mut History) -> T) -> T {
        let before = self.history.revision();
        let earlier = self.document().clone();
        let outcome = change(&mut self.history);
        if self.history.revision() != before {
            let mut tables = self.history.document().tables();
            if tables.all(|(id, now)| now.schema.name == scenario::TABLE || *now == earlier[id]) {
                self.scenario_revisions += self.history.revision() - before;
            }
            self.report = Arc::new(self.checker.check(self.history.document()));
        }
        outcome
    }

    /// Checks afresh, for when pictures or the project's settings file may have changed.
    pub fn look_around(&mut self) {
        self.checker = crate::facade::checker(self.surroundings());
        self.report = Arc::new(self.checker.check(self.history.document()));
    }

    /// Does nothing for a project that has no folder yet.
    pub fn save(&mut self, home: &Home) -> Result<(), SaveError> {
        self.history.seal();
        let Origin::Disk(store) = &mut self.origin else {
            return Ok(());
        };
        let surroundings = store.surroundings();
        let broken = |document: &Document| {
            document
                .tables()
                .filter(|(_, table)| table.unreadable.is_some())
                .count()
        };
        let were_broken = broken(store.saved());
        let outcome = store.save(self.history.document(), home);
        // A file that has been mended on disk cannot be made unreadable again.
        if broken(store.saved()) < were_broken {
            self.history
                .forget_unless(|past| broken(past) <= broken(store.saved()));
        }
        self.index_saved_rows();
        // Saving mends a file that jengine would skip.
        if self.surroundings() != surroundings {
            self.look_around();
        }
        outcome
    }

    pub fn consent_to(&mut self, risk: Risk) {
        if let Origin::Disk(store) = &mut self.origin {
            store.consent_to(risk);
        }
    }

    pub fn save_as(&mut self, folder: &Path) -> Result<(), SaveError> {
        self.history.seal();
        self.origin = Origin::Disk(Box::new(Store::create(
            folder,
            self.document(),
            self.store(),
        )?));
        self.index_saved_rows();
        self.look_around();
        Ok(())
    }

    pub fn update_manifest(&mut self, change: impl FnOnce(&mut Manifest)) -> Result<(), SaveError> {
        if let Origin::Disk(store) = &mut self.origin {
            store.update_manifest(change)?;
            self.look_around();
        }
        Ok(())
    }
}

/// The field of prose in which `changed` differs from `row`.
fn changed_prose(row: &Row, changed: &Value) -> Option<Column> {
    let mut prose = row
        .record()
        .shape
        .fields
        .iter()
        .filter(|field| matches!(field.kind, Kind::Prose));
    prose
        .find(|field| row.value().get(field.name) != changed.get(field.name))
        .map(|field| Column::named(field.name))
}

impl Origin {
    fn saved(&self) -> &Document {
        match self {
            Self::Memory { document, .. } => document,
            Self::Disk(store) => store.saved(),
        }
    }
}
