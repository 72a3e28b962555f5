//! What only a sheet brings: other engines' conventions, kinds and resources of its own, and
//! enemies as numbers.

mod cells;
mod enemies;
mod kinds;
mod resources;

pub use cells::{is_prose, line_breaks, target_shorthand};
pub use enemies::read_enemies;
pub use kinds::add_own_kinds;
pub use resources::add_own_resources;

use crate::table::{Document, Row, TableId, diff};

/// The rows of `table` that are new or changed since `before`, each with its place and its earlier
/// version.
fn changed<'a>(
    before: &'a Document,
    document: &'a Document,
    table: TableId,
) -> impl Iterator<Item = (usize, &'a Row, Option<&'a Row>)> {
    let rows = diff::with_earlier(before[table].rows(), document[table].rows()).enumerate();
    rows.filter(|(_, (row, old))| !old.is_some_and(|old| old.is(row)))
        .map(|(at, (row, old))| (at, row, old))
}
