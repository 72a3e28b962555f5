//! Turns rows into content, taking only those that are asked for and what they refer to.
//!
//! It never fails: whatever is wrong in a row is left out, so that a preview can show the rest. It
//! notes every row that it reads, and a game is only started if none of those has an error.

mod effects;
mod formulas;
mod rows;
mod run;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::reading::{is_for, tier_of};
use crate::engine::{CardId, Content, EnemyId, Name, StatusId};
use crate::table::check::DocumentIndex;
use crate::table::{Record, Row, RowKey, Setting};

pub struct Compiler<'a> {
    lookup: &'a DocumentIndex<'a>,
    content: Content,
    /// Whose cards and relics are offered, beside those that are everyone's.
    pub character: Option<&'a Row>,
    /// The index that each compiled row has in its list.
    indices: FxHashMap<RowKey, u32>,
    status_rows: FxHashMap<&'a str, (StatusId, Record<'a>, Option<RowKey>)>,
    names: FxHashMap<SmolStr, Name>,
    /// Rows that have a place and are still to be filled in. A chain of rows that name rows can be
    /// any length.
    unfinished: Vec<Job<'a>>,
    wants_pool: bool,
    read: Vec<RowKey>,
}

enum Job<'a> {
    Card(CardId, Record<'a>),
    Enemy(EnemyId, Record<'a>),
    Status(StatusId, Record<'a>),
    Pool,
}

impl<'a> Compiler<'a> {
    pub fn new(lookup: &'a DocumentIndex<'a>) -> Self {
        let mut compiler = Self {
            lookup,
            content: Content::default(),
            character: lookup.document.named("characters").live().next(),
            indices: FxHashMap::default(),
            status_rows: FxHashMap::default(),
            names: FxHashMap::default(),
            unfinished: Vec::new(),
            wants_pool: false,
            read: Vec::new(),
        };
        compiler.name("");
        compiler.place_dummy();
        compiler.place_statuses();
        compiler.content.settings.energy = compiler.number("energy");
        compiler.content.settings.draw = compiler.number("draw");
        compiler.content.settings.hand_limit = compiler.number("hand_limit") as usize;
        compiler
    }

    pub fn lookup(&self) -> &'a DocumentIndex<'a> {
        self.lookup
    }

    /// The rows that have been read so far, with all that they refer to.
    pub fn rows_read(&mut self) -> &[RowKey] {
        while let Some(job) = self.unfinished.pop() {
            match job {
                Job::Card(id, card) => self.fill_card(id, card),
                Job::Enemy(id, enemy) => self.fill_enemy(id, enemy),
                Job::Status(id, status) => self.fill_status(id, status),
                Job::Pool => {
                    self.content.pool = self
                        .offered("cards")
                        .map(|(_, row)| self.card(row))
                        .collect()
                }
            }
        }
        &self.read
    }

    pub fn finish(mut self) -> Content {
        self.rows_read();
        self.content.take_stock();
        self.content
    }

    /// The cards or relics that this character's rewards and shops offer, each with its tier.
    pub fn offered(&self, table: &str) -> impl Iterator<Item = (usize, &'a Row)> + use<'a> {
        let character = self.character;
        self.lookup
            .document
            .named(table)
            .live()
            .filter(move |row| is_for(row, character))
            .filter_map(|row| Some((tier_of(row.record())?, row)))
    }

    pub fn setting(&mut self, id: &str) -> Record<'a> {
        let row = self
            .lookup
            .setting(id)
            .unwrap_or_else(|| panic!("the schema has no setting `{id}`"));
        self.read.push(row.key());
        row.record()
    }

    pub fn number(&mut self, setting: &str) -> i32 {
        self.setting(setting).int(Setting::VALUE)
    }

    /// The row of a table that only the set-up reads.
    pub fn note_read(&mut self, row: &Row) {
        self.read.push(row.key());
    }

    /// The row's index, and whether it is new and so has yet to be put there.
    fn claim(&mut self, row: &Row, next: usize) -> (u32, bool) {
        let index = *self.indices.entry(row.key()).or_insert(next as u32);
        let is_new = index as usize == next;
        self.read.extend(is_new.then(|| row.key()));
        (index, is_new)
    }

    fn name(&mut self, text: &str) -> Name {
        *self.names.entry(text.into()).or_insert_with(|| {
            self.content.names.push(text.into());
            Name(self.content.names.len() as u32 - 1)
        })
    }
}
