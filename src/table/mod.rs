//! Documents: schemas, rows, edits and undo, problems, and the files that hold them.
//!
//! Nothing here knows a game. A game describes its tables with a [`Schema`], and all else follows
//! from that.

pub mod bulk;
pub mod canonical;
pub mod cell;
pub mod check;
mod column;
pub mod conflict_markers;
pub mod content_file;
pub mod diff;
mod digest;
mod document;
mod edit;
#[cfg(not(target_family = "wasm"))]
pub mod export;
mod field;
pub mod folder;
pub mod git;
mod history;
pub mod json;
pub mod merge;
mod notation;
mod number;
pub mod own_columns;
mod path;
mod problem;
pub mod readiness;
mod record;
pub mod references;
mod row;
pub mod rows;
pub mod rules_text;
pub mod scan;
mod schema;
pub mod sheet;
pub mod spelling;
pub mod store;
pub mod suggest;
pub mod translations;
mod value;
pub mod words;

#[cfg(test)]
pub mod fixture;

pub use column::{COLUMN_LIMIT, Column};
pub use digest::Digest;
pub use document::{Document, IdSource, Table, Unreadable};
pub use edit::Edit;
pub use field::{CoinedName, Field, Kind, Presence, QUANTITY_LIMIT, REPEAT_LIMIT, Strictness};
pub use history::{Gesture, History};
pub use notation::{Completions, Mention, Names, Notation, NotationError};
pub use number::Number;
pub use path::{Path, Step};
pub use problem::{Code, Finding, Fix, Place, Problem, Severity};
pub use record::{Record, option_among};
pub use row::{Derived, Row, RowKey};
pub use schema::{Schema, Setting, Shape, TableId, TableSchema};
pub use value::Value;
