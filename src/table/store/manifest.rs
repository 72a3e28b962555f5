//! `deckbench.json`: which rule set a project uses, where its tables are, and where it was last
//! exported.

use std::path::Path;

use super::table_file::{self, VERSION};
use crate::table::check::codes;
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::table::{Schema, Unreadable, Value, json};

pub const MANIFEST: &str = "deckbench.json";

/// Held as written, so that keys from a later release survive.
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest(Value);

impl Default for Manifest {
    fn default() -> Self {
        Self(Value::object([("version", VERSION.into())]))
    }
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self, Unreadable> {
        let Some(bytes) = table_file::read_bytes(&folder.join(MANIFEST))? else {
            return Ok(Self::default());
        };
        let value = json::decode(&bytes).and_then(|text| json::parse(&text));
        let value = value.map_err(|error| Unreadable::syntax(MANIFEST, error))?;
        table_file::check_version(MANIFEST, &value)?;
        match Self::fault(&value) {
            Some(cause) => Err(Unreadable::new(&codes::UNREADABLE, MANIFEST, cause)),
            None => Ok(Self(value)),
        }
    }

    fn fault(value: &Value) -> Option<String> {
        let given = |key| value.get(key).filter(|given| !given.is_absent());
        let paths = |tables: &Value| {
            matches!(tables, Value::Object(_))
                && tables
                    .pairs()
                    .iter()
                    .all(|(_, path)| path.as_text().is_some())
        };
        if !matches!(value, Value::Object(_)) {
            Some(format!("it holds {}, not an object", value.describe()))
        } else if let Some(key) = [Some(value), given("tables")]
            .into_iter()
            .flatten()
            .find_map(repeated_key)
        {
            Some(format!("it gives {} twice", quoted(key)))
        } else if let Some((key, meant)) = misspelt_key(value) {
            Some(format!(
                "it has the key {}{}",
                quoted(key),
                did_you_mean(Some(meant))
            ))
        } else if given("game").is_some_and(|game| game.as_text().is_none()) {
            Some("its `game` must be the name of a rule set".into())
        } else if given("tables").is_some_and(|tables| !paths(tables)) {
            Some("its `tables` must give a path for each table's name".into())
        } else {
            let target = given("target")
                .filter(|target| !matches!(word(target).as_str(), "jengine" | "none"))?;
            Some(format!(
                "its `target` is {}; use {} or {}",
                target.describe(),
                quoted("jengine"),
                quoted("none")
            ))
        }
    }

    /// A path under a name that no table has would be ignored, and the wrong file used in its
    /// place.
    pub fn check_table_names(&self, schema: &Schema) -> Result<(), Unreadable> {
        let paths = self.0.get("tables").map_or(&[][..], Value::pairs);
        let Some((name, _)) = paths.iter().find(|(name, _)| schema.id_of(name).is_none()) else {
            return Ok(());
        };
        let meant = nearest(name, schema.tables.iter().map(|table| table.name));
        let cause = format!(
            "the {} game has no table {}{}",
            schema.game,
            quoted(name),
            did_you_mean(meant)
        );
        Err(Unreadable::new(&codes::UNREADABLE, MANIFEST, cause))
    }

    /// The contents for a file that now holds `old`.
    pub fn to_file(&self, old: Option<&[u8]>) -> Vec<u8> {
        super::rewrite::keeping_layout(old, &self.0).into_bytes()
    }

    pub fn game(&self) -> Option<String> {
        self.0.get("game").map(word).filter(|game| !game.is_empty())
    }

    /// Returns a table's path with forward slashes, which every system understands.
    pub fn table(&self, name: &str) -> Option<String> {
        let path = self
            .0
            .get("tables")?
            .get(name)?
            .as_text()
            .filter(|path| !path.is_empty())?;
        Some(path.replace('\\', "/"))
    }

    pub fn set_table(&mut self, name: &str, path: &str) {
        *self.0.slot("tables").slot(name) = path.into();
    }

    /// `None` leaves it to where the project lies.
    pub fn targets_jengine(&self) -> Option<bool> {
        self.0
            .get("target")
            .map(word)
            .filter(|target| !target.is_empty())
            .map(|target| target == "jengine")
    }

    /// It has the `format`, the `folder` as seen from the project, and any options.
    pub fn last_export(&self) -> Option<&Value> {
        self.0.get("export")
    }

    pub fn set_targets_jengine(&mut self, jengine: bool) {
        *self.0.slot("target") = if jengine { "jengine" } else { "none" }.into();
    }

    pub fn set_last_export(&mut self, export: Value) {
        *self.0.slot("export") = export;
    }

    /// Returns the manifest with the rule set written out, unless it goes without saying.
    pub fn naming(mut self, schema: &Schema) -> Self {
        if !schema.is_default {
            *self.0.slot("game") = schema.game.into();
        }
        self
    }

    /// For a copy of the project somewhere else, where these paths would mislead.
    pub fn without_paths(mut self) -> Self {
        self.0.remove("tables");
        self.0.remove("export");
        self
    }
}

fn repeated_key(object: &Value) -> Option<&str> {
    let mut seen = rustc_hash::FxHashSet::default();
    object
        .pairs()
        .iter()
        .map(|(key, _)| key.as_str())
        .find(|key| !seen.insert(*key))
}

/// Other keys are the user's own, but a slip in these two would send commands to the wrong files.
fn misspelt_key(manifest: &Value) -> Option<(&str, &'static str)> {
    let mut keys = manifest.pairs().iter().map(|(key, _)| key.as_str());
    keys.find_map(|key| match key {
        "game" | "tables" => None,
        _ if key.trim().eq_ignore_ascii_case("game") => Some((key, "game")),
        _ => Some((key, nearest(key, ["tables"])?)),
    })
}

fn word(value: &Value) -> String {
    value.as_text().unwrap_or_default().trim().to_lowercase()
}
