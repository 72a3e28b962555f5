//! Holding what a text says against what its row does.
//!
//! A row can do the same thing in many ways, so only a plain difference is reported.

mod fact;
mod findings;

use fact::{Fact, fact};

use super::as_read::{self, AsRead};
use super::lexicon::Lexicon;
use super::reading::{Reader, Reading};
use crate::deck::checks::UNREAD;
use crate::deck::reading::is_a_card;
use crate::engine::Aim;
use crate::table::words::quoted;
use crate::table::{Finding, Record, Row, Value};

/// A text with more problems than this has one cause for them all.
const MOST_REPORTED: usize = 8;

pub fn findings(lexicon: &Lexicon, row: &Row) -> Vec<Finding> {
    let record = row.record();
    let was_read = as_read::was_read(row);
    let is_card = is_a_card(record);
    let has_plus = |field| is_card && record.sets(field);
    if record.text("text").is_empty() && !has_plus("plus_text") && !was_read {
        return Vec::new();
    }
    let reader = Reader {
        lexicon,
        row: record,
        upgraded: false,
        is_type_open: false,
        reads_columns: was_read,
    };
    let base = reader.read();
    let mut found = Comparison::of(reader, &base)
        .map(|comparison| comparison.findings(was_read))
        .unwrap_or_default();
    let may_differ = has_plus("plus_text") || has_plus("plus_effects") || is_card && base.has_pairs;
    // If the upgrade keeps a text that is wrong already, once is enough to say so.
    if may_differ && (found.is_empty() || has_plus("plus_text")) {
        let reader = Reader {
            upgraded: true,
            ..reader
        };
        let plus = reader.read();
        for finding in Comparison::of(reader, &plus)
            .map(|comparison| comparison.findings(was_read))
            .unwrap_or_default()
        {
            if found
                .iter()
                .all(|earlier| finding.code != &UNREAD || earlier.fixes != finding.fixes)
            {
                found.push(finding);
            }
        }
    }
    found.truncate(MOST_REPORTED);
    found
}

struct Comparison<'a> {
    reader: Reader<'a>,
    reading: &'a Reading,
    /// What the text says and no effect has been found for, and the other way round.
    said: Vec<Fact<'a>>,
    done: Vec<Fact<'a>>,
}

impl<'a> Comparison<'a> {
    /// `None` when the effects have errors of their own, which would make any comparison noise.
    fn of(reader: Reader<'a>, reading: &'a Reading) -> Option<Self> {
        let row = reader.row;
        let list = row.get(reader.field("effects", "plus_effects"));
        if list.as_text().is_some() || reader.text().trim().is_empty() && !reading.is_from_columns {
            return None;
        }
        let is_aimed = row.shape.field("target").is_some()
            && of_face(reader, "target").keyword("target") == Some(Aim::Enemy);
        let facts = |effects: &'a [Value], hooks: &'a [Value]| -> Option<Vec<Fact<'a>>> {
            let listed = effects
                .iter()
                .enumerate()
                .map(|(at, effect)| (Some(at), effect));
            let hooked = hooks
                .iter()
                .filter_map(|hook| hook.get("do"))
                .flat_map(Value::items)
                .map(|effect| (None, effect));
            listed
                .chain(hooked)
                .map(|(place, effect)| fact(reader, reader.effect(effect), place, is_aimed))
                .collect()
        };
        let said = facts(&reading.effects, &reading.hooks)?;
        let done = facts(list.items(), of_face(reader, "hooks").get("hooks").items())?;
        (done.len() <= 100).then_some(Self {
            reader,
            reading,
            said,
            done,
        })
    }

    fn findings(mut self, was_read: bool) -> Vec<Finding> {
        let mut found = self.missing_keywords();
        found.extend(self.pair_lasting_rules());
        self.drop_what_agrees();
        let is_whole = self.reading.unread.is_empty();
        for said in std::mem::take(&mut self.said) {
            let alike = self.done.iter().position(|done| done.is_like(&said));
            let of_that_op = || {
                self.done
                    .iter()
                    .position(|done| done.op.name == said.op.name && done.is_plain())
                    .filter(|_| is_whole)
            };
            match alike.or_else(of_that_op) {
                Some(at) => {
                    let done = self.done.remove(at);
                    found.extend(self.difference(&said, &done));
                }
                None => self.said.push(said),
            }
        }
        // What is left over on both sides may be two ways of saying one thing.
        let row = self.reader.row;
        let has_other_rules = ["modifiers", "options", "energy", "keywords", "other_costs"]
            .iter()
            .any(|field| row.sets(field));
        if !has_other_rules && self.done.iter().all(Fact::is_plain) {
            found.extend(self.said.iter().map(|said| self.missing_effect(said)));
        }
        if is_whole
            && self.said.is_empty()
            && self.reading.effects.len() + self.reading.hooks.len() + self.reading.keywords.len()
                > 0
        {
            let is_seen = |done: &&Fact| {
                done.place.is_some() && (done.op.in_jengine || done.op.yields_cards())
            };
            found.extend(
                self.done
                    .iter()
                    .filter(is_seen)
                    .map(|done| self.untold_effect(done)),
            );
        }
        // An effect that the designer has added may be what an unread sentence means.
        let has_added_one = || {
            !self.done.is_empty()
                && AsRead::of(row).is_typed(row, self.reader.field("effects", "plus_effects"))
        };
        let has_added_a_rule = || row.sets("modifiers") || AsRead::of(row).is_typed(row, "hooks");
        if was_read && !is_whole && !has_added_one() && !has_added_a_rule() {
            found.extend(self.reading.unread.iter().map(|unread| self.unread(unread)));
        } else if !has_other_rules && self.done.iter().all(Fact::is_plain) {
            found.extend(self.stray_number());
        }
        found
    }

    /// The status that a lasting rule gives can be any that is not otherwise spoken of.
    fn pair_lasting_rules(&mut self) -> Vec<Finding> {
        let mut found = Vec::new();
        for (at, rule) in &self.reading.lasting {
            self.said.retain(|said| said.place != Some(*at));
            let is_unspoken = |done: &Fact| {
                done.op.name == "apply" && !self.said.iter().any(|said| said.is_like(done))
            };
            match self.done.iter().position(is_unspoken) {
                Some(starter) => {
                    self.done.remove(starter);
                }
                None if self.done.iter().all(Fact::is_plain) => found.push(self.contradiction(
                    format!(
                        "the text says {}, but the card gives no status for that",
                        quoted(&rule.text)
                    ),
                    None,
                )),
                None => {}
            }
        }
        found
    }

    /// `Deal 6 damage twice` agrees with two effects of 6, too.
    fn drop_what_agrees(&mut self) {
        for said in self.said.clone() {
            let hits = |facts: &[Fact]| {
                facts
                    .iter()
                    .filter(|fact| fact.is_the_same_hit(&said))
                    .map(|fact| fact.times)
                    .sum::<Option<i64>>()
            };
            let conditions = |facts: &[Fact]| {
                facts
                    .iter()
                    .filter(|fact| fact.is_the_same_hit(&said) && fact.effect.sets("when"))
                    .count()
            };
            let is_there = self.done.iter().any(|done| done.is_the_same_hit(&said));
            if is_there
                && hits(&self.said) == hits(&self.done)
                && conditions(&self.said) <= conditions(&self.done)
            {
                self.said.retain(|fact| !fact.is_the_same_hit(&said));
                self.done.retain(|fact| !fact.is_the_same_hit(&said));
            }
        }
    }
}

/// The record that gives this face a field: the upgrade's changes, if they have it.
fn of_face<'a>(reader: Reader<'a>, field: &str) -> Record<'a> {
    let changes = if reader.upgraded {
        reader.row.inner("plus")
    } else {
        None
    };
    changes
        .filter(|changes| changes.written(field).is_some())
        .unwrap_or(reader.row)
}
