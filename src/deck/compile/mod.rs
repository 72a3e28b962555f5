//! Turns rows into content, taking only those that are asked for and what they refer to.
//!
//! It never fails: whatever is wrong in a row is left out, so that a preview can show the rest. It
//! notes every row that it reads, and a game is only started if none of those has an error.

mod cards;
mod effects;
mod formulas;
mod kinds;
mod menus;
mod pools;
mod rows;
mod run;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::deck::offers::{Offers, RowInForce};
use crate::engine::{
    CardId, Content, EnemyId, MenuId, Name, PoolDef, PoolId, PotionId, RelicId, StatusId,
};
use crate::table::check::DocumentIndex;
use crate::table::{Record, Row, RowKey, Setting};

pub struct Compiler<'a> {
    lookup: &'a DocumentIndex<'a>,
    content: Content,
    /// Whose cards and relics are offered, beside those that are everyone's.
    pub character: Option<&'a Row>,
    offers: Offers<'a>,
    /// The levels in force, and the act whose settings are being read.
    levels: Vec<Record<'a>>,
    act: Option<Record<'a>>,
    /// The rows that the unlocks keep out of this game.
    locked: FxHashSet<RowKey>,
    /// In the order of the content's.
    keyword_rows: Vec<RowInForce<'a>>,
    resource_keys: Vec<Option<RowKey>>,
    /// The built-in menus that have been compiled.
    usual_menus: FxHashMap<SmolStr, MenuId>,
    /// The index that each compiled row has in its list.
    indices: FxHashMap<RowKey, u32>,
    status_rows: FxHashMap<&'a str, (StatusId, Record<'a>, Option<RowKey>)>,
    names: FxHashMap<SmolStr, Name>,
    /// Rows that have a place and are still to be filled in. A chain of rows that name rows can be
    /// any length.
    unfinished: Vec<Job<'a>>,
    wants_offered_cards: bool,
    wants_usual_pool: bool,
    /// The effect that is being compiled speaks of `last.damage` or the like.
    asks_about_earlier_effects: bool,
    read: Vec<RowKey>,
}

enum Job<'a> {
    Card(CardId, Record<'a>),
    Enemy(EnemyId, Record<'a>),
    Status(StatusId, Record<'a>),
    Relic(RelicId, Record<'a>),
    Potion(PotionId, Record<'a>),
    Menu(MenuId, Record<'a>),
    /// With no row, it is the usual pool.
    Pool(PoolId, Option<Record<'a>>),
    OfferedCards,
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
            wants_offered_cards: false,
            wants_usual_pool: false,
            asks_about_earlier_effects: false,
            offers: Offers::of(lookup.document),
            levels: Vec::new(),
            act: None,
            locked: FxHashSet::default(),
            keyword_rows: Vec::new(),
            resource_keys: Vec::new(),
            usual_menus: FxHashMap::default(),
            read: Vec::new(),
        };
        compiler.name("");
        compiler.place_dummy();
        compiler.place_kinds();
        compiler.place_statuses();
        compiler.content.pools.push(PoolDef::default());
        compiler.read_settings();
        compiler
    }

    /// Reads what the settings say of fights, as the levels leave it.
    fn read_settings(&mut self) {
        self.content.settings.energy = self.number("energy");
        self.content.settings.draw = self.number("draw");
        self.content.settings.hand_limit = self.number("hand_limit") as usize;
        self.content.settings.ally_limit = self.number("ally_limit") as u8;
        self.place_acts();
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
                Job::Relic(id, relic) => self.fill_relic(id, relic),
                Job::Potion(id, potion) => self.fill_potion(id, potion),
                Job::Menu(id, menu) => self.fill_menu(id, menu),
                Job::Pool(id, pool) => self.fill_pool(id, pool),
                Job::OfferedCards => {
                    let rows = self.usual_rows("cards");
                    self.content.offered_cards =
                        rows.into_iter().map(|row| self.card(row)).collect();
                }
            }
        }
        &self.read
    }

    pub fn finish(mut self) -> Content {
        self.rows_read();
        self.content.survey();
        self.content
    }

    /// The record and the field that give a setting its value: those of the highest level that
    /// changes it, else of the act, else of the settings.
    fn source_of(&self, setting: &'static str) -> (Record<'a>, &'static str) {
        let changers = self.levels.iter().rev().chain(&self.act);
        let mut changes = changers.filter_map(|row| row.inner("settings"));
        match changes.find(|changes| {
            changes.written(setting).is_some() && changes.shape.field(setting).is_some()
        }) {
            Some(changes) => (changes, setting),
            None => (self.setting_row(setting).record(), Setting::VALUE),
        }
    }

    fn setting_row(&self, id: &str) -> &'a Row {
        self.lookup
            .setting(id)
            .unwrap_or_else(|| panic!("the schema has no setting `{id}`"))
    }

    pub fn number(&mut self, setting: &'static str) -> i32 {
        self.read.push(self.setting_row(setting).key());
        self.glance_at(setting)
    }

    /// The same for a setting that this game may never come to, so that an error in it stops
    /// nothing.
    fn glance_at(&self, setting: &'static str) -> i32 {
        let (record, field) = self.source_of(setting);
        record.int(field)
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
