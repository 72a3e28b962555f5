//! Holding what a text says against what its row does.
//!
//! A row can do the same thing in many ways, so only a plain difference is reported.

use smol_str::SmolStr;

use super::as_read;
use super::as_read::AsRead;
use super::lexicon::Lexicon;
use super::reading::{Reader, Reading, Unread};
use crate::deck::checks::{CONTRADICTION, UNREAD};
use crate::deck::reading::{is_a_card, op_of};
use crate::deck::statuses::Status;
use crate::deck::vocabulary::UsualKeyword;
use crate::engine::{Aim, AmountUse, Keyword, Op, Target};
use crate::table::sheet::id_from_name;
use crate::table::words::quoted;
use crate::table::{Finding, Fix, Path, Record, Row, Value, cell};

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

/// An effect, as far as text tells of it.
#[derive(Clone)]
struct Fact<'a> {
    effect: Record<'a>,
    op: &'static Op,
    /// The status, card, resource or enemy that it names, with the pile that it fills.
    subject: [SmolStr; 2],
    target: Target,
    /// These are `None` for a formula.
    amount: Option<i64>,
    times: Option<i64>,
    /// Its place among the row's effects, unless it belongs to a hook.
    place: Option<usize>,
}

impl Fact<'_> {
    fn is_like(&self, other: &Self) -> bool {
        self.op.name == other.op.name && self.subject == other.subject
    }

    fn is_the_same_hit(&self, other: &Self) -> bool {
        self.is_like(other) && self.target == other.target && self.amount == other.amount
    }

    /// Whether it could only be what it looks like, and is no part of some larger mechanism.
    fn is_plain(&self) -> bool {
        let is_own_status = self.op.name == "apply" && Status::named(&self.subject[0]).is_none();
        self.op.in_jengine
            && self.place.is_some()
            && self.amount.is_some()
            && self.times.is_some()
            && !self.effect.sets("when")
            && !is_own_status
    }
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
                Some(starter) => drop(self.done.remove(starter)),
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

    fn difference(&self, said: &Fact, done: &Fact) -> Option<Finding> {
        let differ = |said: Option<i64>, done: Option<i64>| {
            said.zip(done).filter(|(said, done)| said != done)
        };
        let is_the_total = said.times == Some(1)
            && said.amount
                == done
                    .amount
                    .zip(done.times)
                    .map(|(amount, times)| amount.saturating_mul(times));
        // An unread sentence may be what changes the number.
        let is_certain = done.is_plain() || self.reading.unread.is_empty();
        let teller = self.teller();
        let (message, fields): (_, &[_]) = if !done.is_like(said) {
            (
                format!(
                    "{teller} {}, but the effect is {}",
                    self.line(said),
                    self.line(done)
                ),
                &["status", "card", "pile", "target", "amount"],
            )
        } else if let Some((said, done)) =
            differ(said.amount, done.amount).filter(|_| !is_the_total)
        {
            (
                format!("{teller} {said}, but the effect has {done}"),
                &["amount"],
            )
        } else if let Some((said, done)) = differ(said.times, done.times).filter(|_| !is_the_total)
        {
            (
                format!("{teller} {said} times, but the effect has {done}"),
                &["times"],
            )
        } else if said.target != done.target {
            (
                format!(
                    "{teller} {}, but the effect reaches {}",
                    said.target.in_words(),
                    done.target.in_words()
                ),
                &["target"],
            )
        } else if said.effect.sets("when") && done.is_plain() {
            (
                format!(
                    "the text has a condition, but {} always happens",
                    self.line(done)
                ),
                &["when"],
            )
        } else {
            return None;
        };
        let mend = done.place.map(|place| {
            self.changed_effects(|effects| {
                for field in fields {
                    *effects[place].slot(field) = said.effect.get(field).clone();
                }
            })
        });
        is_certain.then(|| self.contradiction(message, mend))
    }

    fn missing_effect(&self, said: &Fact) -> Finding {
        let place = said
            .place
            .or(self.reader.row.sets("trigger").then_some(usize::MAX));
        let mend = place.map(|place| {
            self.changed_effects(|effects| {
                effects.insert(place.min(effects.len()), said.effect.value.clone())
            })
        });
        self.contradiction(
            format!(
                "{} {}, but no effect does that",
                self.teller(),
                self.line(said)
            ),
            mend,
        )
    }

    fn untold_effect(&self, done: &Fact) -> Finding {
        let mend = done
            .place
            .map(|place| self.changed_effects(|effects| drop(effects.remove(place))));
        let teller = if self.reading.is_from_columns {
            "no column tells"
        } else {
            "the text does not tell"
        };
        self.contradiction(format!("{teller} of the effect {}", self.line(done)), mend)
    }

    fn missing_keywords(&self) -> Vec<Finding> {
        let missing = |id: &String| {
            let listed = of_face(self.reader, "keywords");
            let (owner, field, value) = match UsualKeyword::named(id) {
                _ if listed.ids("keywords").any(|known| known == *id) => return None,
                Some(flag) if of_face(self.reader, flag.name()).flag(flag.name()) => return None,
                Some(flag) => (of_face(self.reader, flag.name()), flag.name(), true.into()),
                None => (
                    listed,
                    "keywords",
                    listed
                        .get("keywords")
                        .items()
                        .iter()
                        .cloned()
                        .chain([id.as_str().into()])
                        .collect(),
                ),
            };
            let is_the_upgrades =
                self.reader.upgraded && (self.reader.row.sets("plus_text") || !is_a_card(owner));
            let path = if is_the_upgrades {
                Path::field("plus").key(field)
            } else {
                Path::field(field)
            };
            let mend = Fix::Elsewhere {
                label: "Give it the keyword",
                path,
                value,
            };
            Some(self.contradiction(
                format!(
                    "the text says {}, but the card lacks that keyword",
                    quoted(id)
                ),
                Some(mend),
            ))
        };
        self.reading.keywords.iter().filter_map(missing).collect()
    }

    /// In a sentence of another language, a number that no effect has is suspect if an effect's own
    /// goes untold.
    fn stray_number(&self) -> Option<Finding> {
        let numbers: Vec<i64> = self
            .reading
            .unread
            .iter()
            .flat_map(|unread| &unread.numbers)
            .filter_map(|number| number.parse().ok())
            .collect();
        let gives = |fact: &Fact, number: i64| {
            let [amount, times] = [fact.amount, fact.times].map(|part| part.unwrap_or(1).abs());
            number == amount || number == amount.saturating_mul(times)
        };
        let untold = self.done.iter().find(|done| {
            done.op.amount != AmountUse::Copies
                && !numbers.iter().any(|number| gives(done, *number))
        })?;
        let stray = numbers.iter().find(|number| {
            !self
                .done
                .iter()
                .any(|done| gives(done, **number) || done.times == Some(**number))
        })?;
        let mend = untold.place.map(|place| {
            self.changed_effects(|effects| {
                *effects[place].slot("amount") =
                    (*stray * untold.amount.unwrap_or(1).signum()).into()
            })
        });
        Some(self.contradiction(
            format!(
                "the text says {stray}, but the effect has {}",
                untold.amount?.abs()
            ),
            mend,
        ))
    }

    fn unread(&self, unread: &Unread) -> Finding {
        let sentence = &self.reader.text()[unread.span.clone()];
        let message = format!(
            "{} was not understood, so the {} does not do that",
            quoted(sentence),
            self.reader.row.shape.noun
        );
        let status = unread
            .missing_status
            .as_ref()
            .map(|(name, is_debuff)| Fix::Create {
                table: "statuses",
                row: Value::object([
                    ("id", id_from_name(name).as_str().into()),
                    ("name", name.as_str().into()),
                    ("debuff", (*is_debuff).into()),
                ]),
            });
        UNREAD
            .at(self.path(), message)
            .fixed_by(Fix::Teach(unread.shape.as_str().into()))
            .fixed_by(status)
    }

    fn contradiction(&self, message: String, mend: Option<Fix>) -> Finding {
        let keeps_the_text = self.reader.upgraded
            && !self.reader.row.sets("plus_text")
            && !self.reading.is_from_columns;
        let message = if keeps_the_text {
            format!("on the upgraded card, which keeps `text`: {message}")
        } else {
            message
        };
        let rewrite = (!self.reading.is_from_columns).then_some(Fix::Compose {
            has_own_words: !self.reading.unread.is_empty(),
        });
        CONTRADICTION
            .at(self.path(), message)
            .fixed_by(mend)
            .fixed_by(rewrite)
    }

    fn changed_effects(&self, change: impl FnOnce(&mut Vec<Value>)) -> Fix {
        let mut effects = self
            .reader
            .row
            .get(self.reader.field("effects", "plus_effects"))
            .items()
            .to_vec();
        change(&mut effects);
        let path = Path::field(if self.reader.upgraded {
            "plus_effects"
        } else {
            "effects"
        });
        Fix::Elsewhere {
            label: "Change the effects",
            path,
            value: Value::List(effects),
        }
    }

    fn path(&self) -> Path {
        Path::field(if self.reader.upgraded {
            "plus_text"
        } else {
            "text"
        })
    }

    fn teller(&self) -> &'static str {
        if self.reading.is_from_columns {
            "a column says"
        } else {
            "the text says"
        }
    }

    fn line(&self, fact: &Fact) -> String {
        let line =
            self.reader.row.shape.field("effects").map(|field| {
                cell::print_value(field, &Value::List(vec![fact.effect.value.clone()]))
            });
        quoted(&line.unwrap_or_default())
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

fn fact<'a>(
    reader: Reader<'a>,
    effect: Record<'a>,
    place: Option<usize>,
    is_aimed: bool,
) -> Option<Fact<'a>> {
    let op = op_of(effect)?.def();
    let named = ["status", "card", "resource", "enemy"]
        .into_iter()
        .filter(|name| op.fields.iter().any(|field| field.name() == *name));
    let pile = Some(effect.text("pile"))
        .filter(|pile| *pile != "discard")
        .unwrap_or_default();
    let target = match reader.target(effect) {
        Target::Player => Target::Doer,
        Target::Opponent | Target::Attacker | Target::All if place.is_none() => Target::All,
        Target::Opponent if !is_aimed => Target::All,
        target => target,
    };
    let number = |field| effect.get(field).to_int();
    Some(Fact {
        effect,
        op,
        subject: [
            named
                .map(|name| effect.id(name).to_lowercase())
                .collect::<String>()
                .into(),
            pile.into(),
        ],
        target,
        amount: number("amount").map(|amount| {
            if op.amount == AmountUse::Copies {
                amount.max(1)
            } else {
                amount
            }
        }),
        times: number("times").map(|times| times.max(1)),
        place,
    })
}
