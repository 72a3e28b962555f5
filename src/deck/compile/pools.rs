//! Pools, as this character and this stage of unlocks leave them.

use std::collections::BTreeMap;

use super::{Compiler, Job};
use crate::deck::offers::UNLOCKABLE;
use crate::deck::reading::is_for;
use crate::deck::vocabulary::Characters;
use crate::engine::{Label, PoolDef, PoolId, Shelf, Shelves};
use crate::table::{Record, Row};

/// The weight of the rows that a pool has asked for although their rarity is never offered.
const ASKED_FOR_WEIGHT: u32 = 100;

impl<'a> Compiler<'a> {
    /// Keeps out of the game whatever the unlocks after the first `earned` list.
    pub fn lock_all_but(&mut self, earned: usize) {
        let lookup = self.lookup;
        for unlock in lookup.document.named("unlocks").live().skip(earned) {
            self.read.push(unlock.key());
            for table in UNLOCKABLE {
                let rows = unlock
                    .record()
                    .ids(table)
                    .filter_map(|id| lookup.find(table, &id));
                self.locked.extend(rows.map(Row::key));
            }
        }
    }

    /// The rows that rewards and shops offer without a pool of their own.
    pub fn usual_rows(&self, table: &str) -> Vec<&'a Row> {
        let is_offered = |row: &&Row| {
            is_for(row, self.character)
                && self.offers.is_usual(row)
                && !self.locked.contains(&row.key())
        };
        self.lookup
            .document
            .named(table)
            .live()
            .filter(is_offered)
            .collect()
    }

    pub fn pool(&mut self, id: &str) -> Option<PoolId> {
        let row = self.lookup.find("pools", id).filter(|_| !id.is_empty())?;
        let (index, is_new) = self.claim(row, self.content.pools.len());
        if is_new {
            self.content.pools.push(PoolDef {
                label: Label::of(row.record()),
                ..PoolDef::default()
            });
            self.unfinished
                .push(Job::Pool(PoolId(index), Some(row.record())));
        }
        Some(PoolId(index))
    }

    pub(super) fn usual_pool(&mut self) -> PoolId {
        if !std::mem::replace(&mut self.wants_usual_pool, true) {
            self.unfinished.push(Job::Pool(PoolId::USUAL, None));
        }
        PoolId::USUAL
    }

    pub(super) fn fill_pool(&mut self, id: PoolId, pool: Option<Record<'a>>) {
        self.content.pools[id.0 as usize].cards = self.shelves(pool, "cards", Self::card);
        self.content.pools[id.0 as usize].relics = self.shelves(pool, "relics", Self::relic);
        self.content.pools[id.0 as usize].potions = self.shelves(pool, "potions", Self::potion);
    }

    /// A listed row has a shelf to itself, and the others one for each rarity.
    fn shelves<T>(
        &mut self,
        pool: Option<Record<'a>>,
        table: &str,
        compile: fn(&mut Self, &'a Row) -> T,
    ) -> Shelves<T> {
        let members = match pool {
            None => self
                .usual_rows(table)
                .into_iter()
                .map(|row| (row, None))
                .collect(),
            Some(pool) => {
                let takes_all = pool.keyword("characters") == Some(Characters::All);
                let mut members = self.offers.members(pool, table);
                members.retain(|(row, _)| {
                    (takes_all || is_for(row, self.character)) && !self.locked.contains(&row.key())
                });
                members
            }
        };
        let mut shelves = Vec::new();
        let mut by_rarity = BTreeMap::<_, Vec<_>>::new();
        for (row, weight) in members {
            let rarity = self.offers.rarity_of(row.record());
            match weight {
                Some(0) => {}
                Some(_) => shelves.push(Shelf {
                    rarity,
                    weight,
                    rows: vec![compile(self, row)],
                }),
                None => {
                    let own_odds = pool.and_then(|pool| self.offers.odds_of(pool, row.record()));
                    by_rarity
                        .entry((rarity, own_odds))
                        .or_default()
                        .push(compile(self, row));
                }
            }
        }
        // With one shelf there is nothing for the odds of its rarity to decide.
        let is_alone = pool.is_some() && shelves.len() + by_rarity.len() == 1;
        for ((rarity, own_odds), rows) in by_rarity {
            let has_odds =
                !is_alone && rarity.is_some_and(|rarity| self.offers.is_rarity_offered(rarity));
            shelves.push(Shelf {
                rarity,
                weight: own_odds.or((!has_odds).then_some(ASKED_FOR_WEIGHT)),
                rows,
            });
        }
        Shelves(shelves)
    }
}
