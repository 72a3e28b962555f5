//! The statuses that are made for cards whose text goes on after they are played.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::as_read::{self, AsRead};
use super::reading::{LastingRule, Reading};
use crate::engine::Keyword;
use crate::table::check::DocumentIndex;
use crate::table::{Edit, IdSource, Row, Value, rows};

const TABLE: &str = "statuses";

type UserCounts = FxHashMap<SmolStr, usize>;

pub struct MadeStatuses<'a> {
    lookup: &'a DocumentIndex<'a>,
    ids: IdSource,
    /// How many rows use each status. It is worked out only if a card is read a second time.
    users: LazyCell<UserCounts, Box<dyn FnOnce() -> UserCounts + 'a>>,
    /// The rows that take the place of older ones. `None` deletes one.
    replaced: FxHashMap<SmolStr, Option<Row>>,
    added: Vec<Row>,
}

fn statuses_used_by(row: &Row) -> FxHashSet<&SmolStr> {
    row.analysis()
        .references
        .iter()
        .filter(|to| to.table == TABLE)
        .map(|to| &to.id)
        .collect()
}

impl<'a> MadeStatuses<'a> {
    pub fn of(lookup: &'a DocumentIndex<'a>) -> Self {
        let table = lookup.document.named(TABLE);
        let ids = table
            .rows()
            .iter()
            .map(|row| row.id().as_str())
            .chain(table.schema.built_in_ids());
        let count_users = move || {
            let mut users = FxHashMap::default();
            for id in lookup
                .document
                .tables()
                .flat_map(|(_, table)| table.rows())
                .flat_map(statuses_used_by)
            {
                *users.entry(id.clone()).or_default() += 1;
            }
            users
        };
        Self {
            lookup,
            ids: IdSource::avoiding(ids.map(String::from).collect()),
            users: LazyCell::new(Box::new(count_users)),
            replaced: FxHashMap::default(),
            added: Vec::new(),
        }
    }

    /// Gives each lasting rule of the card's faces a status, in the place of those that an earlier
    /// reading made for it.
    pub fn make<'r>(&mut self, card: &Row, faces: impl Iterator<Item = &'r mut Reading>) {
        let mut old = self.made_for(card);
        let mut made: Vec<(LastingRule, SmolStr)> = Vec::new();
        for reading in faces {
            for (at, rule) in &reading.lasting {
                let is_the_same = |(other, _): &&(LastingRule, _)| {
                    (&other.hook, other.until) == (&rule.hook, rule.until)
                };
                let id = made
                    .iter()
                    .find(is_the_same)
                    .map(|(_, id)| id.clone())
                    .unwrap_or_else(|| self.add(card, rule, old.pop()));
                made.push((rule.clone(), id.clone()));
                *reading.effects[*at].slot("status") = Value::Text(id);
            }
        }
        self.replaced
            .extend(old.into_iter().map(|row| (row.id().clone(), None)));
    }

    /// Those that nobody has changed or given another use. They are in reverse order, so that
    /// `pop` gives the first.
    fn made_for(&self, card: &Row) -> Vec<&'a Row> {
        if !as_read::was_read(card) {
            return Vec::new();
        }
        let is_untouched = |status: &&Row| {
            as_read::was_read(status)
                && ["hooks", "modifiers"]
                    .iter()
                    .all(|name| !AsRead::of(status.record()).is_typed(status.record(), name))
        };
        let used = statuses_used_by(card)
            .into_iter()
            .filter_map(|id| self.lookup.find(TABLE, id));
        let mut own: Vec<_> = used
            .filter(is_untouched)
            .filter(|status| self.users.get(status.id()) == Some(&1))
            .collect();
        own.sort_by_key(|status| std::cmp::Reverse(status.id()));
        own
    }

    fn add(&mut self, card: &Row, rule: &LastingRule, old: Option<&Row>) -> SmolStr {
        let schema = self.lookup.document.named(TABLE).schema;
        let mut value = old.map_or_else(
            || rows::blank(schema, &self.ids.take(card.id())),
            |old| old.value().clone(),
        );
        let mut note = AsRead::of(schema.record(&value));
        note.take_back(schema, &mut value);
        let mut cells = vec![
            ("name", card.record().title().into()),
            ("text", rule.text.as_str().into()),
            ("hooks", Value::List(vec![rule.hook.clone()])),
        ];
        cells.extend(rule.until.into_iter().flat_map(|event| {
            [
                ("decay", event.name().into()),
                ("decay_by", "stacks".into()),
            ]
        }));
        for (name, cell) in cells {
            if !schema.record(&value).sets(name) {
                note.write(schema, &mut value, name, cell);
            }
        }
        note.store(&mut value);
        let row = old.map_or_else(
            || Row::new(schema, value.clone()),
            |old| old.with_value(value.clone()),
        );
        let id = row.id().clone();
        match old {
            Some(_) => {
                self.replaced.insert(id.clone(), Some(row));
            }
            None => self.added.push(row),
        }
        id
    }

    pub fn finish(mut self) -> Edit {
        let document = self.lookup.document;
        let table = document.id_of(TABLE);
        if document[table].unreadable.is_some() {
            return Edit::default();
        }
        let kept = document[table].rows().iter().filter_map(|row| {
            self.replaced
                .remove(row.id())
                .unwrap_or_else(|| Some(row.clone()))
        });
        Edit::rearrange(document, table, kept.chain(self.added).collect())
    }
}
