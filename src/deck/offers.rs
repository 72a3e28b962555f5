//! Which rows are offered: by their kinds, by a pool, and in an act.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::reading::word;
use super::vocabulary::Rarity;
use crate::table::{Derived, Document, Record, Row, RowKey};

/// The tables that a pool has rows of, each with the field that names a row in its list.
pub const WARES: [(&str, &str); 3] = [
    ("cards", "card"),
    ("relics", "relic"),
    ("potions", "potion"),
];

/// A pool's lists: those three, and the rarities that it has odds for.
pub const WEIGHTED: [(&str, &str); 4] = [WARES[0], WARES[1], WARES[2], ("rarities", "rarity")];

/// A row that is in force: a live one, or a built-in one that no live one has replaced.
#[derive(Clone)]
pub struct RowInForce<'a> {
    pub id: SmolStr,
    pub record: Record<'a>,
    pub key: Option<RowKey>,
}

/// The built-in rows come first. One that takes the place of a built-in row stands in its place.
pub fn rows_in_force<'a>(document: &'a Document, table: &str) -> Vec<RowInForce<'a>> {
    let table = document.named(table);
    let built_in = table
        .schema
        .built_in
        .iter()
        .map(|row| table.schema.record(row));
    let mut rows: Vec<_> = built_in
        .map(|record| RowInForce {
            id: record.id("id"),
            record,
            key: None,
        })
        .collect();
    let built_ins = rows.len();
    for row in table.live() {
        let own = RowInForce {
            id: row.id().clone(),
            record: row.record(),
            key: Some(row.key()),
        };
        match rows[..built_ins]
            .iter_mut()
            .find(|known| known.id == own.id)
        {
            Some(known) => *known = own,
            None => rows.push(own),
        }
    }
    rows
}

/// What a row is offered by.
struct Kinds {
    rarity: SmolStr,
    /// It is empty for anything but a card.
    card_type: SmolStr,
}

impl Derived for Kinds {
    fn of(row: &Row) -> Self {
        Self {
            rarity: word(row.record(), "rarity"),
            card_type: word(row.record(), "type"),
        }
    }
}

pub struct Offers<'a> {
    document: &'a Document,
    pub types: Vec<RowInForce<'a>>,
    pub rarities: Vec<RowInForce<'a>>,
    /// The rows that only their own pools offer.
    reserved: FxHashSet<RowKey>,
}

impl<'a> Offers<'a> {
    pub fn of(document: &'a Document) -> Self {
        let mut offers = Self {
            document,
            types: rows_in_force(document, "card_types"),
            rarities: rows_in_force(document, "rarities"),
            reserved: FxHashSet::default(),
        };
        let exclusive = document
            .named("pools")
            .live()
            .filter(|pool| pool.record().flag("exclusive"));
        let rows =
            exclusive.flat_map(|pool| WARES.map(|(table, _)| offers.members(pool.record(), table)));
        offers.reserved = rows.flatten().map(|(row, _)| row.key()).collect();
        offers
    }

    pub fn type_of(&self, card: Record) -> Option<&RowInForce<'a>> {
        let id = word(card, "type");
        self.types.iter().find(|kind| kind.id == id)
    }

    /// The place of its rarity among all rarities.
    pub fn rarity_of(&self, row: Record) -> Option<usize> {
        self.rarity_named(&word(row, "rarity"))
    }

    fn rarity_named(&self, id: &str) -> Option<usize> {
        self.rarities.iter().position(|rarity| rarity.id == id)
    }

    /// The first three have their odds in the settings, unless their rows say otherwise.
    pub fn is_rarity_offered(&self, rarity: usize) -> bool {
        let weight = self.rarities[rarity].record.int("weight");
        weight > 0 || weight < 0 && rarity <= Rarity::Rare as usize
    }

    fn is_type_offered(&self, row: &Row) -> bool {
        let id = &row.derived::<Kinds>().card_type;
        let kind = self.types.iter().find(|kind| kind.id == *id);
        id.is_empty() || kind.is_none_or(|kind| kind.record.flag("offered"))
    }

    /// Whether rewards and shops offer it without a pool of their own.
    pub fn is_usual(&self, row: &Row) -> bool {
        self.rarity_named(&row.derived::<Kinds>().rarity)
            .is_some_and(|rarity| self.is_rarity_offered(rarity))
            && self.is_type_offered(row)
            && !self.reserved.contains(&row.key())
    }

    /// A pool's rows of one table, for any character. Those that it lists have their weights.
    pub fn members(&self, pool: Record, table: &str) -> Vec<(&'a Row, Option<u32>)> {
        let field = WARES
            .iter()
            .find(|(of, _)| *of == table)
            .map_or("", |(_, field)| field);
        let listed = pool
            .records(table)
            .map(|entry| (entry.id(field), entry.int("weight") as u32));
        let weights: rustc_hash::FxHashMap<_, _> = listed.collect();
        let member = |row: &'a Row| match weights.get(row.id()) {
            Some(weight) => Some((row, Some(*weight))),
            None => self.fits(pool, row).then_some((row, None)),
        };
        self.document
            .named(table)
            .live()
            .filter_map(member)
            .collect()
    }

    /// The weight that a pool gives to the rarity of `row`, if it has odds of its own.
    pub fn odds_of(&self, pool: Record, row: Record) -> Option<u32> {
        let mut odds = pool.records("odds");
        odds.find(|entry| entry.id("rarity") == word(row, "rarity"))
            .map(|entry| entry.int("weight") as u32)
    }

    /// What a pool asks for by name it gets, even if that is never offered elsewhere.
    fn fits(&self, pool: Record, row: &Row) -> bool {
        let is_kept_away = self.reserved.contains(&row.key()) && !pool.flag("exclusive");
        let is_type_offered = self.is_type_offered(row);
        let row = row.record();
        let [kind, rarity, tag] = ["type", "rarity", "tag"]
            .map(|field| Some(word(pool, field)).filter(|word| !word.is_empty()));
        if kind.is_some() || tag.is_some() {
            return row.shape.field("type").is_some()
                && kind.is_none_or(|kind| kind == word(row, "type"))
                && tag.is_none_or(|tag| row.ids("tags").any(|own| own == tag))
                && rarity.is_none_or(|rarity| rarity == word(row, "rarity"));
        }
        let has_the_rarity = match rarity {
            Some(rarity) => rarity == word(row, "rarity"),
            None => {
                pool.flag("usual")
                    && self
                        .rarity_of(row)
                        .is_some_and(|rarity| self.is_rarity_offered(rarity))
            }
        };
        (has_the_rarity || self.odds_of(pool, row).is_some()) && is_type_offered && !is_kept_away
    }
}

/// The live rows of `table` that an act lists in the field of that name. An act that lists none,
/// and a project with no acts, has those that no act lists.
pub fn rows_of_act<'a>(document: &'a Document, act: Option<Record>, table: &str) -> Vec<&'a Row> {
    let own: FxHashSet<_> = act.into_iter().flat_map(|act| act.ids(table)).collect();
    let taken: FxHashSet<_> = document
        .named("acts")
        .live()
        .flat_map(|act| act.record().ids(table))
        .collect();
    let belongs = |row: &&Row| {
        if own.is_empty() {
            !taken.contains(row.id())
        } else {
            own.contains(row.id())
        }
    };
    document.named(table).live().filter(belongs).collect()
}

/// The tables whose rows an unlock can list.
pub const UNLOCKABLE: [&str; 4] = ["cards", "relics", "potions", "events"];
