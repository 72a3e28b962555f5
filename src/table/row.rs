//! One row of a table. Rows never change: an edit makes a new one, so snapshots share the rest.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;

use super::check::Analysis;
use super::{Record, TableSchema, Value};

/// A row's identity while the program runs. It outlives edits, renames and moves, and is never
/// stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowKey(u64);

#[derive(Clone)]
pub struct Row(Arc<Contents>);

struct Contents {
    key: RowKey,
    schema: &'static TableSchema,
    id: SmolStr,
    draft: bool,
    value: Value,
    analysis: OnceLock<Analysis>,
    derived: DerivedList,
}

/// Something that follows from one row alone, and that each edit needs of every row. Reading it
/// from 10,000 values anew would take much of a frame.
pub trait Derived: Any + Send + Sync {
    /// It must not ask `row` for anything else that is derived.
    fn of(row: &Row) -> Self;
}

type DerivedList = OnceLock<Box<DerivedLink<dyn Any + Send + Sync>>>;

struct DerivedLink<T: ?Sized> {
    next: DerivedList,
    value: T,
}

impl Row {
    pub fn new(schema: &'static TableSchema, value: Value) -> Self {
        static NEXT_KEY: AtomicU64 = AtomicU64::new(0);
        Self::keyed(
            RowKey(NEXT_KEY.fetch_add(1, Ordering::Relaxed)),
            schema,
            value,
        )
    }

    fn keyed(key: RowKey, schema: &'static TableSchema, value: Value) -> Self {
        let id = value.get("id").and_then(Value::to_id).unwrap_or_default();
        let draft = value
            .get("draft")
            .and_then(Value::to_flag)
            .unwrap_or_default();
        Self(Arc::new(Contents {
            key,
            schema,
            id,
            draft,
            value,
            analysis: OnceLock::new(),
            derived: OnceLock::new(),
        }))
    }

    /// Returns the same row with other contents.
    pub fn with_value(&self, value: Value) -> Self {
        Self::keyed(self.key(), self.0.schema, value)
    }

    pub fn key(&self) -> RowKey {
        self.0.key
    }

    /// Empty when the row has none.
    pub fn id(&self) -> &SmolStr {
        &self.0.id
    }

    /// Whether both are the very same version of a row, which is quicker to tell than equality.
    pub fn is(&self, other: &Row) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn is_draft(&self) -> bool {
        self.0.draft
    }

    pub fn value(&self) -> &Value {
        &self.0.value
    }

    pub fn record(&self) -> Record<'_> {
        Record {
            shape: self.0.schema.shape_of(self.id()),
            value: self.value(),
        }
    }

    /// What can be said of this row alone. It is worked out once, which is why a check after an
    /// edit is quick.
    pub fn analysis(&self) -> &Analysis {
        self.0
            .analysis
            .get_or_init(|| Analysis::of(self.0.schema, self.record()))
    }

    /// It is worked out when it is first asked for, and kept with the row.
    pub fn derived<T: Derived>(&self) -> &T {
        let mut list = &self.0.derived;
        loop {
            let link = list.get_or_init(|| {
                Box::new(DerivedLink {
                    next: OnceLock::new(),
                    value: T::of(self),
                })
            });
            match link.value.downcast_ref() {
                Some(value) => return value,
                None => list = &link.next,
            }
        }
    }

    /// Its `name`, or failing that its `id`.
    pub fn title(&self) -> &str {
        &self.derived::<Title>().0
    }
}

struct Title(SmolStr);

impl Derived for Title {
    fn of(row: &Row) -> Self {
        Self(row.record().title().into())
    }
}

/// Rows are equal when they would be saved alike.
impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.value() == other.value()
    }
}
