//! What is wrong with a project, where, and how it might be mended.

use std::sync::Arc;

use serde::ser::SerializeMap;
use smol_str::SmolStr;

use super::{Path, Row, RowKey, Unreadable, Value};

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// A likely mistake. The project still plays and exports.
    Warning,
    /// The project cannot be played or exported until this is mended.
    Error,
}

/// A kind of problem. Scripts match on its name, so that never changes.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    pub severity: Severity,
    /// Its line in the manual.
    pub meaning: &'static str,
}

impl Code {
    pub const fn error(name: &'static str, meaning: &'static str) -> Self {
        Self {
            name,
            severity: Severity::Error,
            meaning,
        }
    }

    pub const fn warning(name: &'static str, meaning: &'static str) -> Self {
        Self {
            name,
            severity: Severity::Warning,
            meaning,
        }
    }

    pub fn at(&'static self, path: Path, message: impl Into<Arc<str>>) -> Finding {
        Finding {
            code: self,
            path,
            message: message.into(),
            fixes: Vec::new(),
        }
    }
}

/// A problem inside a row, before it is known which row.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub code: &'static Code,
    pub path: Path,
    pub message: Arc<str>,
    /// The ways to mend it, the likeliest first.
    pub fixes: Vec<Fix>,
}

/// What mends a problem. The first three change what lies at its path.
#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    Set(Value),
    Remove,
    RenameKey(&'static str),
    /// Sets another part of the row.
    Elsewhere {
        label: &'static str,
        path: Path,
        value: Value,
    },
    /// Adds a row that has these fields.
    Create {
        label: &'static str,
        table: &'static str,
        row: Value,
    },
    /// Writes the row's text anew from its other fields.
    Compose {
        /// Whether the text says more than a game can, so that the change is to be shown first.
        has_own_words: bool,
    },
    /// Asks what the sentences of this shape do.
    Teach(SmolStr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub table: &'static str,
    pub place: Place,
    /// Shared, since a check after an edit finds nearly all that the last one did.
    pub finding: Arc<Finding>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Table,
    Text {
        line: usize,
        column: usize,
    },
    Row {
        key: RowKey,
        id: SmolStr,
        draft: bool,
    },
}

impl Finding {
    pub fn fixed_by(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fixes.extend(fix.into());
        self
    }

    pub fn in_row(self, table: &'static str, row: &Row) -> Problem {
        Problem::in_row(table, row, self.into())
    }

    pub fn in_table(self, table: &'static str) -> Problem {
        Problem {
            table,
            place: Place::Table,
            finding: self.into(),
        }
    }
}

impl Fix {
    /// Adds a row where it is plain from the problem what kind of row that is.
    pub fn create(table: &'static str, row: Value) -> Self {
        let label = "Create it";
        Self::Create { label, table, row }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Set(value) if value.is_absent() => "Clear it".into(),
            Self::Set(value) => match value.to_id() {
                Some(word) if word.chars().count() <= 24 => format!("Use {word}"),
                _ => "Correct it".into(),
            },
            Self::Remove => "Remove it".into(),
            Self::Elsewhere { label, .. } | Self::Create { label, .. } => (*label).into(),
            Self::Compose { .. } => "Rewrite the text".into(),
            Self::Teach(_) => "Teach it".into(),
            Self::RenameKey(name) => format!("Rename to {name}"),
        }
    }

    /// A fix that needs more than its row changes nothing here.
    pub fn apply(&self, path: &Path, row: &mut Value) {
        match self {
            Self::Elsewhere { path, value, .. } => *path.slot(row) = value.clone(),
            Self::Create { .. } | Self::Compose { .. } | Self::Teach(_) => {}
            Self::Set(value) => *path.slot(row) = value.clone(),
            Self::Remove => path.remove(row),
            Self::RenameKey(name) => {
                let Some(value) = path.get(row).cloned() else {
                    return;
                };
                path.remove(row);
                let mut parent = path.clone();
                parent.pop();
                *parent.key(name).slot(row) = value;
            }
        }
    }
}

impl Problem {
    pub fn in_row(table: &'static str, row: &Row, finding: Arc<Finding>) -> Self {
        Self {
            table,
            place: Place::Row {
                key: row.key(),
                id: row.id().clone(),
                draft: row.is_draft(),
            },
            finding,
        }
    }

    pub fn in_file(table: &'static str, fault: &Unreadable) -> Self {
        let place = fault
            .position
            .map_or(Place::Table, |(line, column)| Place::Text { line, column });
        Self {
            table,
            place,
            finding: fault.code.at(Path::default(), fault.to_string()).into(),
        }
    }

    /// `2 errors:` and then the first few, a line each.
    pub fn listing(errors: &[Problem]) -> String {
        const LISTED: usize = 50;
        let mut lines = vec![format!("{}:", super::words::counted(errors.len(), "error"))];
        lines.extend(errors.iter().take(LISTED).map(|error| format!("  {error}")));
        lines.extend(
            (errors.len() > LISTED).then(|| format!("  and {} more", errors.len() - LISTED)),
        );
        lines.join("\n")
    }

    pub fn in_draft(&self) -> bool {
        matches!(self.place, Place::Row { draft: true, .. })
    }

    /// A draft's errors count as warnings, since they block nothing.
    pub fn severity(&self) -> Severity {
        if self.in_draft() {
            Severity::Warning
        } else {
            self.finding.code.severity
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    pub fn row(&self) -> Option<RowKey> {
        match self.place {
            Place::Row { key, .. } => Some(key),
            _ => None,
        }
    }

    /// `cards › bash › effects[0].card`
    pub fn location(&self) -> String {
        let Place::Row { id, .. } = &self.place else {
            return self.table.into();
        };
        let id = if id.is_empty() { "(no id)" } else { id };
        match self.finding.path.steps() {
            [] => format!("{} › {id}", self.table),
            _ => format!("{} › {id} › {}", self.table, self.finding.path),
        }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.location(), self.finding.message)
    }
}

impl serde::Serialize for Problem {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("severity", &self.severity())?;
        map.serialize_entry("code", self.finding.code.name)?;
        map.serialize_entry("table", self.table)?;
        match &self.place {
            Place::Table => {}
            Place::Text { line, column } => {
                map.serialize_entry("line", line)?;
                map.serialize_entry("column", column)?;
            }
            Place::Row { id, draft, .. } => {
                map.serialize_entry("row", id)?;
                map.serialize_entry("path", &self.finding.path.to_string())?;
                if *draft {
                    map.serialize_entry("draft", draft)?;
                }
            }
        }
        map.serialize_entry("message", &self.finding.message)?;
        map.end()
    }
}
