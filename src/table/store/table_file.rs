//! The engine's `.data` format.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::atomic::WriteError;
use super::rewrite::keeping_layout;
use crate::table::check::codes;
use crate::table::words::{grouped, quoted};
use crate::table::{Row, Table, TableSchema, Unreadable, Value, conflict_markers, json};

pub const SIZE_LIMIT: u64 = 64 << 20;
pub const ROW_LIMIT: usize = 100_000;
pub const VERSION: i64 = 1;

pub fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

/// A user's file, within the size limit. `None` when there is no such file.
pub fn read_bytes(path: &Path) -> Result<Option<Vec<u8>>, Unreadable> {
    let refuse = |code, cause: String| Unreadable::new(code, &file_name(path), cause);
    let failed = |error: std::io::Error| refuse(&codes::UNREADABLE, error.to_string());
    let metadata = match std::fs::metadata(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
        other => other.map_err(failed)?,
    };
    // Opening a pipe would wait for ever.
    if !metadata.is_file() {
        return Err(refuse(&codes::UNREADABLE, "it is not a file".into()));
    }
    if metadata.len() > SIZE_LIMIT {
        return Err(refuse(
            &codes::LIMIT,
            format!("it is larger than the limit of {} MiB", SIZE_LIMIT >> 20),
        ));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    std::fs::File::open(path)
        .and_then(|file| file.take(SIZE_LIMIT).read_to_end(&mut bytes))
        .map_err(failed)?;
    Ok(Some(bytes))
}

/// Refuses contents that [`read_bytes`] would refuse.
pub fn check_size(file: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    if bytes.len() as u64 <= SIZE_LIMIT {
        return Ok(());
    }
    Err(would_not_open(
        file,
        &format!("it is larger than the limit of {} MiB", SIZE_LIMIT >> 20),
    ))
}

fn would_not_open(file: &Path, cause: &str) -> WriteError {
    WriteError::at(file)(std::io::Error::other(format!(
        "it would not open again, because {cause}"
    )))
}

/// Refuses a file of a format version that this release does not know.
pub fn check_version(file: &str, top: &Value) -> Result<(), Unreadable> {
    let Some(version) = top.get("version").filter(|version| !version.is_absent()) else {
        return Ok(());
    };
    let cause = match version.to_int() {
        Some(VERSION) => return Ok(()),
        Some(later @ 2..) => {
            format!(
                "it has version {later}, and this Deckbench reads version {VERSION}; get a newer one"
            )
        }
        _ => format!(
            "its `version` is {}, and must be {VERSION}",
            version.describe()
        ),
    };
    Err(Unreadable::new(&codes::VERSION, file, cause))
}

impl Table {
    /// Always gives a table; one that could not be read says why.
    pub fn from_bytes(schema: &'static TableSchema, file: &str, bytes: &[u8]) -> Self {
        let (text, table) = match json::decode(bytes) {
            Ok(text) => {
                let table = Self::from_text(schema, file, &text);
                (text, table)
            }
            // Such a file is nearly always Windows-1252, and reading it so gives the user something
            // to mend.
            Err(error) => (
                encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned(),
                Err(Unreadable::syntax(file, error)),
            ),
        };
        table.unwrap_or_else(|fault| {
            let fault = conflict_markers::conflict_in(file, &text).unwrap_or(fault);
            let mendable =
                [&codes::SYNTAX, &codes::UNREADABLE, &codes::CONFLICT].contains(&fault.code);
            Self::unreadable(
                schema,
                Unreadable {
                    text: mendable.then_some(text),
                    ..fault
                },
            )
        })
    }

    pub fn unreadable(schema: &'static TableSchema, fault: Unreadable) -> Self {
        Self {
            unreadable: Some(Arc::new(fault)),
            ..Self::empty(schema)
        }
    }

    pub fn from_text(
        schema: &'static TableSchema,
        file: &str,
        text: &str,
    ) -> Result<Self, Unreadable> {
        let not_a_table = |cause: String| Unreadable::new(&codes::UNREADABLE, file, cause);
        let mut header = match json::parse(text).map_err(|error| Unreadable::syntax(file, error))? {
            rows @ Value::List(_) => Value::object([("rows", rows)]),
            object @ Value::Object(_) => object,
            other => {
                return Err(not_a_table(format!(
                    "it holds {}, not a table",
                    other.describe()
                )));
            }
        };
        let mut keys = rustc_hash::FxHashSet::default();
        if let Some((key, _)) = header.pairs().iter().find(|(key, _)| !keys.insert(key)) {
            return Err(not_a_table(format!("it gives {} twice", quoted(key))));
        }
        check_version(file, &header)?;
        let is_table = ["schema", "rows"]
            .iter()
            .any(|key| header.get(key).is_some());
        let stray_rows = header
            .pairs()
            .iter()
            .find(|(key, value)| key != "rows" && !value.items().is_empty());
        match stray_rows.filter(|_| header.get("rows").is_none()) {
            Some((key, _)) => {
                return Err(not_a_table(format!(
                    "its rows must stand under `rows`, not {}",
                    quoted(key)
                )));
            }
            None if !is_table => return Err(not_a_table("it has no `rows`".into())),
            None => {}
        }
        let rows = match std::mem::take(header.slot("rows")) {
            Value::List(rows) => rows,
            absent if absent.is_absent() => Vec::new(),
            other => {
                return Err(not_a_table(format!(
                    "its `rows` must be a list, not {}",
                    other.describe()
                )));
            }
        };
        if rows.len() > ROW_LIMIT {
            let cause = format!(
                "it has more rows than the limit of {}",
                grouped(ROW_LIMIT as i64)
            );
            return Err(Unreadable::new(&codes::LIMIT, file, cause));
        }
        Ok(Self {
            header: Arc::new(completed(header, schema)),
            ..Self::of(schema, rows)
        })
    }

    /// The file's text in the engine's layout, with rows and keys in their order.
    pub fn to_text(&self) -> String {
        json::pretty(self)
    }

    /// The contents for `file`, laid out like its `old` contents. They are read back to be sure
    /// that they open.
    pub fn to_file(&self, file: &Path, old: Option<&[u8]>) -> Result<Vec<u8>, WriteError> {
        let mut value = Value::clone(&self.header);
        *value.slot("rows") = self.rows.iter().map(|row| row.value().clone()).collect();
        let text = keeping_layout(old, &value);
        check_size(file, text.as_bytes())?;
        match Self::from_text(self.schema, &file_name(file), &text) {
            Ok(_) => Ok(text.into_bytes()),
            Err(fault) => Err(would_not_open(file, &fault.cause)),
        }
    }
}

/// Adds what the engine requires, so that whatever is saved will load there.
fn completed(header: Value, schema: &TableSchema) -> Value {
    let title = header
        .get("schema")
        .and_then(Value::as_text)
        .filter(|title| !title.is_empty());
    let required = [
        ("schema", Value::from(title.unwrap_or(schema.title))),
        ("version", VERSION.into()),
    ];
    let missing = required
        .iter()
        .filter(|(key, _)| header.get(key).is_none())
        .map(|(key, _)| ((*key).into(), Value::Null));
    let mut header = Value::Object(missing.chain(header.pairs().iter().cloned()).collect());
    for (key, value) in required {
        *header.slot(key) = value;
    }
    header
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (key, value) in self.header.pairs() {
            match key.as_str() {
                "rows" => {
                    map.serialize_entry(key, &self.rows.iter().map(Row::value).collect::<Vec<_>>())?
                }
                _ => map.serialize_entry(key, value)?,
            }
        }
        map.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::fixture::SCHEMA;

    fn read(text: &str) -> Table {
        Table::from_bytes(&SCHEMA.tables[0], "pets.data", text.as_bytes())
    }

    #[test]
    fn a_file_in_the_engines_layout_is_written_back_unchanged() {
        let text = "{\n  \"version\": 1,\n  \"schema\": \"Animal\",\n  \"rows\": [\n    {\n      \"age\": \
                    6.0,\n      \"id\": \"é\",\n      \"age\": []\n    }\n  ],\n  \"mine\": true\n}\n";
        assert_eq!(read(text).to_text(), text);
    }

    #[test]
    fn a_bare_list_gains_the_engines_header() {
        assert_eq!(
            read(r#"[{"id":"a"}]"#).to_text(),
            read(r#"{"schema":"Pet","version":1,"rows":[{"id":"a"}]}"#).to_text()
        );
    }

    #[test]
    fn what_is_not_a_table_says_why() {
        let many = format!("[{}0]", "0,".repeat(ROW_LIMIT));
        for (text, code, cause) in [
            (
                r#"{"version":2,"rows":[]}"#,
                "unsupported-version",
                "version 2",
            ),
            (
                r#"{"version":"one","rows":[]}"#,
                "unsupported-version",
                "must be 1",
            ),
            (
                r#"{"schema":"Pet","rows":{}}"#,
                "unreadable-file",
                "must be a list",
            ),
            (
                r#"{"schema":"Pet","pets":[{"id":"a"}]}"#,
                "unreadable-file",
                "`pets`",
            ),
            (r#"{"rows":[],"rows":[]}"#, "unreadable-file", "twice"),
            (r#"{"rex":{"age":1}}"#, "unreadable-file", "no `rows`"),
            ("7", "unreadable-file", "not a table"),
            (many.as_str(), "limit", "100,000"),
        ] {
            let fault = read(text).unreadable.unwrap();
            assert_eq!(fault.code.name, code);
            assert!(fault.cause.contains(cause), "{fault}");
        }
    }

    #[test]
    fn a_huge_file_is_refused_unread() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(SIZE_LIMIT + 1).unwrap();
        assert!(
            read_bytes(file.path())
                .unwrap_err()
                .cause
                .contains("64 MiB")
        );
    }
}
