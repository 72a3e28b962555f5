//! Adding, duplicating, deleting and moving whole rows.

use rustc_hash::FxHashSet;

use super::{Document, Edit, Kind, Presence, Record, Row, RowKey, TableId, TableSchema, Value};

/// A valid row with a fresh id, not yet in the table.
pub fn fresh(document: &Document, table: TableId) -> Row {
    let schema = document[table].schema;
    let mut value = document.fresh_record(&schema.shape);
    for field in schema
        .shape
        .fields
        .iter()
        .filter(|field| field.presence == Presence::Bookkeeping)
    {
        if let Some(sample) = &field.sample {
            *value.slot(field.name) = sample.clone();
        }
    }
    *value.slot("id") = document[table]
        .id_source()
        .take(&format!("new_{}", schema.shape.noun))
        .as_str()
        .into();
    Row::new(schema, value)
}

/// A row with every field at its default, for a sheet to fill in.
pub fn blank(schema: &TableSchema, id: &str) -> Value {
    let fields = schema.shape.exported().filter(|field| field.name != "id");
    let unset = fields.map(|field| {
        (
            field.name,
            if field.required {
                "".into()
            } else {
                field.default.clone()
            },
        )
    });
    Value::object([("id", id.into())].into_iter().chain(unset))
}

/// Copies of `rows` with fresh ids, not yet in the table.
pub fn copies<'a>(
    document: &Document,
    table: TableId,
    rows: impl IntoIterator<Item = &'a Row>,
) -> Vec<Row> {
    let mut ids = document[table].id_source();
    let copy = |row: &Row| {
        let mut value = row.value().clone();
        if matches!(value, Value::Object(_)) {
            *value.slot("id") = ids
                .take(if row.id().is_empty() { "row" } else { row.id() })
                .as_str()
                .into();
        }
        Row::new(document[table].schema, value)
    };
    rows.into_iter().map(copy).collect()
}

pub fn delete(document: &Document, table: TableId, doomed: &FxHashSet<RowKey>) -> Edit {
    let kept = document[table]
        .rows()
        .iter()
        .filter(|row| !doomed.contains(&row.key()));
    Edit::rearrange(document, table, kept.cloned().collect())
}

/// Moves `moved`, in their order, to just before the row that is now at `before`.
pub fn move_to(
    document: &Document,
    table: TableId,
    moved: &FxHashSet<RowKey>,
    before: usize,
) -> Edit {
    let rows = document[table].rows();
    let (head, tail) = rows.split_at(before.min(rows.len()));
    let is_moved = |row: &&Row| moved.contains(&row.key());
    let order = (head.iter().filter(|row| !is_moved(row)))
        .chain(rows.iter().filter(is_moved))
        .chain(tail.iter().filter(|row| !is_moved(row)));
    Edit::rearrange(document, table, order.cloned().collect())
}

/// Keeps a field that gives an item by its index on that item, once the list has been put in
/// another order.
pub fn follow_items(before: Record, after: &mut Value) {
    for field in &before.shape.fields {
        let Kind::ItemOf(list) = field.kind else {
            continue;
        };
        let is_by_index = before.get(field.name).to_int().is_some()
            && after.get(field.name) == before.value.get(field.name);
        let name = before
            .item(field.name)
            .and_then(|at| before.get(list).items()[at].get("name"))
            .filter(|_| is_by_index);
        let items = after.get(list).map_or(&[][..], Value::items);
        let is_there = |item: &Value| name.is_some() && item.get("name") == name;
        if !before
            .item(field.name)
            .and_then(|at| items.get(at))
            .is_some_and(is_there)
            && let Some(at) = items.iter().position(is_there)
        {
            *after.slot(field.name) = (at as i64).into();
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::table::fixture;

    const PETS: TableId = TableId(0);

    fn ids(document: &Document) -> Vec<&str> {
        document[PETS]
            .rows()
            .iter()
            .map(|row| row.id().as_str())
            .collect()
    }

    #[test]
    fn added_and_copied_rows_are_valid_and_have_ids_of_their_own() {
        let mut document = fixture::document();
        for table in [PETS, PETS, TableId(1)] {
            Edit::insert(table, 0, vec![fresh(&document, table)]).apply(&mut document);
        }
        Edit::insert(
            PETS,
            4,
            copies(&document, PETS, &document[PETS].rows()[..3]),
        )
        .apply(&mut document);
        assert_eq!(
            ids(&document),
            [
                "new_pet_2",
                "new_pet",
                "rex",
                "tom",
                "new_pet_3",
                "new_pet_4",
                "rex_2"
            ]
        );
        assert_eq!(fixture::check(&document).problems(), []);
    }

    #[test]
    fn rows_move_together_and_back() {
        let mut document = fixture::with(json!({ "pets": [{ "id": "a" }, { "id": "b" }] }));
        let moved = [0, 2]
            .map(|at| document[PETS].rows()[at].key())
            .into_iter()
            .collect();
        let undo = move_to(&document, PETS, &moved, 4).apply(&mut document);
        assert_eq!(ids(&document), ["tom", "b", "rex", "a"]);
        undo.apply(&mut document);
        delete(&document, PETS, &moved).apply(&mut document);
        assert_eq!(ids(&document), ["tom", "b"]);
    }
}
