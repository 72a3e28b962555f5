//! What jengine's loader asks of a game's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::layout::{existing, jengine_assets};
use super::table_file::{VERSION, read_bytes};
use crate::table::{Schema, folder, json};

/// Why the engine would skip a file that Deckbench can read. Writing the file again mends each of
/// these.
pub fn reason_to_skip(bytes: &[u8]) -> Option<&'static str> {
    #[derive(serde::Deserialize)]
    struct Header {
        schema: String,
        version: i64,
    }
    if encoding_rs::Encoding::for_bom(bytes).is_some() {
        return Some("it starts with a byte-order mark");
    }
    if bytes.iter().take(2).any(|byte| *byte == 0) {
        return Some("it is not UTF-8");
    }
    match serde_json::from_slice::<Header>(bytes) {
        Ok(header) if header.version == VERSION && !header.schema.is_empty() => None,
        _ => Some("it needs a `schema` name and the number 1 as its `version`"),
    }
}

/// A game may give its tables any names. For each table that `folder` lacks under the usual name,
/// these are the files whose `schema` says that they hold it.
pub fn renamed_tables(folder: &Path, schema: &Schema) -> BTreeMap<&'static str, Vec<PathBuf>> {
    let tables = schema.tables.iter().filter(|table| table.in_jengine);
    let lacking: Vec<_> = tables
        .clone()
        .filter(|table| existing(&folder.join(table.name)).is_none())
        .collect();
    // Outside a game only a whole set counts, so that a spare copy never takes the place of a
    // deleted table.
    let needed = if jengine_assets(folder).is_some() {
        1
    } else {
        tables.count().max(1)
    };
    let mut found = BTreeMap::<_, Vec<_>>::new();
    if lacking.len() < needed {
        return found;
    }
    let mut files: Vec<_> = folder::entries(folder)
        .into_iter()
        .map(|entry| entry.path())
        .collect();
    files.retain(|file| file.extension().is_some_and(|ending| ending == "data"));
    files.sort();
    for file in files {
        let title = schema_name(&file);
        if let Some(table) = lacking
            .iter()
            .find(|table| title.as_deref() == Some(table.title))
        {
            found.entry(table.name).or_default().push(file);
        }
    }
    if found.len() < needed {
        found.clear();
    }
    found
}

/// It is searched for and not parsed, so that a table with a syntax error is still found, and
/// reported.
fn schema_name(file: &Path) -> Option<String> {
    static SCHEMA: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""schema"\s*:\s*"([^"]*)""#).expect("the pattern is valid"));
    let bytes = read_bytes(file)
        .inspect_err(|error| log::warn!("cannot tell whether it is a table: {error}"))
        .ok()??;
    let text =
        json::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
    Some(SCHEMA.captures(&text)?[1].to_owned())
}
