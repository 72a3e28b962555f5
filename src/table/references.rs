//! Who uses a row, and renaming it with every use following.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::words::quoted;
use super::{Document, Edit, Path, Row, Table, TableId, Value};

/// One place that refers to a row.
#[derive(Clone)]
pub struct Use {
    pub table: TableId,
    pub row: Row,
    pub path: Path,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RenameError {
    #[error("An id cannot be empty.")]
    Empty,
    #[error("Another {noun} already has the id {}.", quoted(.id))]
    Taken { noun: &'static str, id: String },
}

/// Every use of any id that `wanted` accepts in `table`, by rows and by settings left at their
/// defaults.
pub fn uses(document: &Document, table: TableId, wanted: impl Fn(&str) -> bool) -> Vec<Use> {
    let name = document[table].schema.name;
    let mut found = Vec::new();
    for (user, rows) in document.tables() {
        let implied: Vec<Row> = document.defaults_in_force(user).collect();
        for row in rows.rows().iter().chain(&implied) {
            let matching = row
                .analysis()
                .references
                .iter()
                .filter(|to| to.table == name && wanted(&to.id));
            found.extend(matching.map(|to| Use {
                table: user,
                row: row.clone(),
                path: to.path.clone(),
            }));
        }
    }
    found
}

/// Whether `row` could be given this id.
pub fn check_id(table: &Table, row: &Row, id: &str) -> Result<(), RenameError> {
    match id.trim() {
        "" => Err(RenameError::Empty),
        id if id != row.id() && table.find(id).is_some() => Err(RenameError::Taken {
            noun: table.schema.shape.noun,
            id: id.into(),
        }),
        _ => Ok(()),
    }
}

/// Gives the row at `at` a new id, with every use following.
pub fn rename(
    document: &Document,
    table: TableId,
    at: usize,
    new_id: &str,
) -> Result<Edit, RenameError> {
    let rows = document[table].rows();
    let new_id = new_id.trim();
    let old_id = rows[at].id();
    check_id(&document[table], &rows[at], new_id)?;
    let edit = Edit::update(document, table, at, |row| *row.slot("id") = new_id.into());
    // With two rows of one id, renaming one of them is the cure, and the uses stay with the other.
    if old_id.is_empty() || rows.iter().filter(|row| row.id() == old_id).count() > 1 {
        return Ok(edit);
    }
    let mut renamed = document.clone();
    edit.clone().apply(&mut renamed);
    Ok(edit.then(follow(
        &renamed,
        table,
        &[(old_id.clone(), new_id.into())].into_iter().collect(),
    )))
}

/// Points every use of an old id in `table` at its new one. A default setting that named one is
/// written out.
pub fn follow(document: &Document, table: TableId, renamed: &FxHashMap<SmolStr, SmolStr>) -> Edit {
    let name = document[table].schema.name;
    let repointed = |row: &Row| -> Option<Value> {
        let mut value = None;
        for to in row
            .analysis()
            .references
            .iter()
            .filter(|to| to.table == name)
        {
            if let Some(new_id) = renamed.get(&to.id).filter(|new_id| **new_id != to.id) {
                let slot = to
                    .path
                    .slot(value.get_or_insert_with(|| row.value().clone()));
                *slot = to.repointed(slot, new_id);
            }
        }
        if let Some((rules_text, value)) = document.schema.rules_text.zip(value.as_mut()) {
            rules_text.follow_rename(row.record(), value);
        }
        value
    };
    let mut edit = Edit::default();
    for (user, contents) in document
        .tables()
        .filter(|(_, contents)| contents.unreadable.is_none())
    {
        for (at, value) in contents
            .rows()
            .iter()
            .enumerate()
            .filter_map(|(at, row)| Some((at, repointed(row)?)))
        {
            edit = edit.then(Edit::update(document, user, at, |row| *row = value));
        }
        let written_out = document
            .defaults_in_force(user)
            .filter_map(|row| Some(row.with_value(repointed(&row)?)));
        edit = edit.then(Edit::insert(
            user,
            contents.rows().len(),
            written_out.collect(),
        ));
    }
    edit
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::table::fixture;

    const PETS: TableId = TableId(0);

    fn renamed(mut document: Document, at: usize, id: &str) -> Document {
        rename(&document, PETS, at, id)
            .unwrap()
            .apply(&mut document);
        document
    }

    #[test]
    fn uses_follow_in_the_form_that_they_had() {
        let document = renamed(fixture::document(), 1, "tim");
        let pets = document.named("homes").rows()[0]
            .value()
            .get("pets")
            .unwrap();
        assert_eq!(
            *pets,
            json!(["rex", { "table": "data/pets.data", "id": "tim" }]).into()
        );
        assert!(document.named("settings").rows().is_empty());
    }

    #[test]
    fn a_default_setting_is_written_out_to_follow() {
        let document = renamed(fixture::document(), 0, "max");
        assert_eq!(
            *document.named("settings").rows()[0].value(),
            json!({ "id": "mascot", "value": "max" }).into()
        );
        assert_eq!(fixture::check(&document).problems(), []);
    }

    #[test]
    fn renaming_one_of_two_twins_leaves_the_uses() {
        let document = renamed(
            fixture::with(json!({ "pets": [{ "id": "rex" }] })),
            2,
            "rex_2",
        );
        assert_eq!(uses(&document, PETS, |id| id == "rex").len(), 2);
    }

    #[test]
    fn an_empty_or_taken_id_is_refused() {
        let document = fixture::document();
        assert_eq!(
            rename(&document, PETS, 0, " ").err(),
            Some(RenameError::Empty)
        );
        assert!(matches!(
            rename(&document, PETS, 0, "tom"),
            Err(RenameError::Taken { .. })
        ));
    }
}
