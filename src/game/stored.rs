//! Files beside the tables, such as replays: JSON with a version.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::table::check::codes;
use crate::table::store::atomic::{self, WriteError};
use crate::table::store::table_file::{check_version, file_name, read_bytes};
use crate::table::{Unreadable, json};

pub fn refusal(file: &Path, cause: impl Into<String>) -> Unreadable {
    Unreadable::new(&codes::UNREADABLE, &file_name(file), cause)
}

/// `what` is such as `a replay`.
pub fn read<T: DeserializeOwned>(file: &Path, what: &str) -> Result<T, Unreadable> {
    parse(
        file,
        &read_bytes(file)?.ok_or_else(|| refusal(file, "there is no such file"))?,
        what,
    )
}

pub fn parse<T: DeserializeOwned>(file: &Path, bytes: &[u8], what: &str) -> Result<T, Unreadable> {
    let name = &file_name(file);
    let text = json::decode(bytes).map_err(|error| Unreadable::syntax(name, error))?;
    check_version(
        name,
        &json::parse(&text).map_err(|error| Unreadable::syntax(name, error))?,
    )?;
    serde_json::from_str(&text).map_err(|error| refusal(file, format!("it is not {what}: {error}")))
}

pub fn write<T: Serialize + DeserializeOwned>(
    file: &Path,
    what: &str,
    contents: &T,
) -> Result<(), WriteError> {
    write_text::<T>(file, what, &json::pretty(contents))
}

/// Replaces an earlier `T`, but no other file.
pub fn write_text<T: DeserializeOwned>(
    file: &Path,
    what: &str,
    text: &str,
) -> Result<(), WriteError> {
    let is_one = |bytes: &[u8]| bytes.is_empty() || parse::<T>(file, bytes, what).is_ok();
    if file.is_file() && !read_bytes(file).is_ok_and(|old| old.as_deref().is_none_or(is_one)) {
        return Err(WriteError::at(file)(std::io::Error::other(format!(
            "it holds something that is not {what}"
        ))));
    }
    atomic::write(file, text.as_bytes())
}
