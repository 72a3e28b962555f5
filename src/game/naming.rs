//! How set-ups, commands and standings name a row: by its id, and an upgraded card with a `+` after
//! that.

use crate::table::diff::Renaming;

/// What follows `id` in `name`, if that is a name of its row.
pub fn ending<'a>(name: &'a str, id: &str) -> Option<&'a str> {
    name.strip_prefix(id)
        .filter(|ending| matches!(*ending, "" | "+"))
}

/// `name` as it is spelt now, if it names the renamed row.
pub fn renamed(name: &str, renaming: &Renaming) -> Option<String> {
    Some(format!("{}{}", renaming.to, ending(name, &renaming.from)?))
}

/// Brings each of `names` up to date.
pub fn follow<'a>(names: impl IntoIterator<Item = &'a mut String>, renaming: &Renaming) {
    for name in names {
        if let Some(new) = renamed(name, renaming) {
            *name = new;
        }
    }
}
