//! Importing any number of sheets as one change to a project, with their rules text read.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::identity::RowIds;
use super::{Choices, Headers, Import, Sheet, SheetError};
use crate::table::rules_text::EditSource;
use crate::table::{Document, Edit, TableId, diff, references};

pub struct ProjectImport {
    before: Document,
    document: Document,
    source: EditSource,
}

impl ProjectImport {
    pub fn into(document: &Document, for_jengine: bool) -> Self {
        Self {
            before: document.clone(),
            document: document.clone(),
            source: EditSource {
                for_jengine,
                ..EditSource::default()
            },
        }
    }

    /// The project with the sheets so far, and none of their text read yet.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The rows of what is returned have gone into the project.
    pub fn add(
        &mut self,
        table: TableId,
        sheet: &Sheet,
        choices: &Choices,
    ) -> Result<Import, SheetError> {
        let headers = Headers::find(sheet, &self.document[table], choices);
        let mut import = Import::plan(sheet, &self.document[table], choices)?;
        if let Some(other) =
            headers.likelier_table(sheet, &self.document, &self.document[table], choices)
        {
            import
                .remarks
                .push(format!("These headers fit the table `{other}` better"));
        }
        let columns = headers.columns.into_iter().filter_map(|found| found.column);
        self.source
            .sheet_columns
            .extend(columns.map(|column| (table, column.name)));
        Edit::rearrange(&self.document, table, std::mem::take(&mut import.rows))
            .apply(&mut self.document);
        Ok(import)
    }

    /// Text is read last, since a card may name a status of a later sheet.
    pub fn finish(mut self) -> Document {
        self.turn_names_into_ids();
        if let Some(rules_text) = self.before.schema.rules_text {
            rules_text.read(&self.before, &mut self.document, &self.source);
        }
        self.document
    }

    /// People write `Wax Moth` where a row is to be named by its id, `wax_moth`.
    fn turn_names_into_ids(&mut self) {
        let document = self.document.clone();
        let mut written = FxHashMap::<_, Vec<&SmolStr>>::default();
        for (id, table) in document.tables() {
            let [_, changed] = diff::unshared(self.before[id].rows(), table.rows());
            for to in changed.iter().flat_map(|row| &row.analysis().references) {
                written.entry(to.table).or_default().push(&to.id);
            }
        }
        for (id, table) in document.tables() {
            let Some(names) = written.get(table.schema.name) else {
                continue;
            };
            let rows = RowIds::of(table);
            let meant: FxHashMap<_, _> = (names.iter())
                .filter(|name| !rows.has_id(name) && !table.schema.has_built_in(name))
                .filter_map(|name| Some(((*name).clone(), rows.find("", name).ok()??.into())))
                .collect();
            if !meant.is_empty() {
                references::follow(&self.document, id, &meant).apply(&mut self.document);
            }
        }
    }
}
