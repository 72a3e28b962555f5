//! Which row of a table a sheet's row stands for, and the id of one that is new.

use rustc_hash::{FxHashMap, FxHashSet};

use super::id_from_name;
use crate::table::document::IdSource;
use crate::table::{Column, Table};

/// The rows of a table, and those that a sheet has added to it so far.
pub struct RowIds<'a> {
    table: &'a Table,
    /// The positions in the table of the rows with each id, and with each name in lower case.
    by_id: FxHashMap<&'a str, Vec<usize>>,
    by_name: FxHashMap<String, Vec<usize>>,
    /// Each id as it is spelt, by its loose spelling.
    by_loose_id: FxHashMap<String, String>,
    by_name_key: FxHashMap<NameKey, String>,
    unused: IdSource,
}

/// A name as the id that it makes, with the signs that the id drops. `Fire!` is another name than
/// `Fire`.
#[derive(PartialEq, Eq, Hash)]
struct NameKey {
    id: String,
    signs: String,
}

/// Several of the table's rows have the name, and nothing says which is meant.
pub struct SharedName;

impl<'a> RowIds<'a> {
    pub fn of(table: &'a Table) -> Self {
        let mut by_id: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut known = Vec::new();
        for (at, row) in table.rows().iter().enumerate() {
            by_id.entry(row.id().as_str()).or_default().push(at);
            if !row.id().is_empty() {
                let name = Column::named("name").text(row);
                by_name
                    .entry(name.trim().to_lowercase())
                    .or_default()
                    .push(at);
                known.push((row.id().as_str(), signs_of(&name)));
            }
        }
        let settings = table.schema.settings.iter().map(|setting| setting.id);
        known.extend(
            table
                .schema
                .built_in_ids()
                .chain(settings)
                .map(|id| (id, String::new())),
        );

        let mut by_loose_id = FxHashMap::default();
        let mut by_name_key = FxHashMap::default();
        for (id, signs) in known {
            by_loose_id
                .entry(loose(id))
                .or_insert_with(|| id.to_owned());
            by_name_key
                .entry(NameKey {
                    id: loose(id),
                    signs,
                })
                .or_insert_with(|| id.to_owned());
        }
        let unused = IdSource::avoiding(by_loose_id.keys().cloned().collect::<FxHashSet<_>>());
        Self {
            table,
            by_id,
            by_name,
            by_loose_id,
            by_name_key,
            unused,
        }
    }

    /// Returns the positions of the table's rows that have exactly this id.
    pub fn positions(&self, id: &str) -> &[usize] {
        self.by_id.get(id).map_or(&[], Vec::as_slice)
    }

    pub fn has_id(&self, id: &str) -> bool {
        !id.is_empty() && self.by_id.contains_key(id)
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.by_name.contains_key(&name.trim().to_lowercase())
    }

    /// The id of the row that has this id, or this name if the id is blank.
    pub fn find(&self, id: &str, name: &str) -> Result<Option<String>, SharedName> {
        if let Some(exact) = [id, id.trim()].into_iter().find(|id| self.has_id(id)) {
            return Ok(Some(exact.into()));
        }
        if !id.trim().is_empty() {
            return Ok(self.by_loose_id.get(&loose(id)).cloned());
        }
        if name.trim().is_empty() {
            return Ok(None);
        }
        let by_key = self.by_name_key.get(&NameKey::of(name));
        match self
            .by_name
            .get(&name.trim().to_lowercase())
            .map(Vec::as_slice)
        {
            Some([only]) => Ok(Some(self.table.rows()[*only].id().to_string())),
            Some(_) if by_key.is_none() => Err(SharedName),
            _ => Ok(by_key.cloned()),
        }
    }

    /// The id of the row that comes `nth`, from 0, among the others with the name of the row
    /// `first_id`. Where the table has no more, it is a new one.
    pub fn namesake(&mut self, first_id: &str, name: &str, nth: usize) -> String {
        let named = self
            .by_name
            .get(&name.trim().to_lowercase())
            .into_iter()
            .flatten();
        let known = named
            .map(|at| self.table.rows()[*at].id())
            .filter(|id| *id != first_id)
            .nth(nth);
        known.map_or_else(|| self.unused.take(first_id), ToString::to_string)
    }

    /// The id of a row that [`Self::find`] does not know. `None` if it has neither an id nor a
    /// name.
    pub fn add(&mut self, id: &str, name: &str) -> Option<String> {
        let key = NameKey::of(name);
        let id = match id.trim() {
            "" if name.trim().is_empty() => return None,
            "" => self.unused.take(&key.id),
            written => {
                self.unused.take(&loose(written));
                written.to_owned()
            }
        };
        self.by_loose_id.insert(loose(&id), id.clone());
        self.by_name_key.entry(key).or_insert_with(|| id.clone());
        Some(id)
    }
}

impl NameKey {
    fn of(name: &str) -> Self {
        let id = id_from_name(&name.replace('+', " plus "));
        Self {
            id: if id.is_empty() { loose(name) } else { id },
            signs: signs_of(name),
        }
    }
}

/// A spreadsheet capitalises what is typed into it, and people write `Twin Fang` for `twin_fang`.
fn loose(id: &str) -> String {
    id.trim().to_lowercase().replace([' ', '\u{a0}', '-'], "_")
}

/// What a name has beside its letters and the marks that only join or part its words.
fn signs_of(name: &str) -> String {
    let is_sign = |c: &char| {
        !(c.is_alphanumeric()
            || c.is_whitespace()
            || "_-–—'‘’\"“”.,:\u{200b}\u{feff}".contains(*c)
            || ('\u{300}'..='\u{36f}').contains(c))
    };
    let minus = name.trim_start().starts_with(['-', '–']).then_some('-');
    minus
        .into_iter()
        .chain(name.chars().filter(is_sign))
        .collect()
}
