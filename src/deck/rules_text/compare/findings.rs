//! Each kind of difference between a text and its row in words, with the fix for it.

use super::fact::Fact;
use super::{Comparison, of_face};
use crate::deck::checks::{CONTRADICTION, UNREAD};
use crate::deck::reading::is_a_card;
use crate::deck::rules_text::reading::{MissingRow, Unread};
use crate::deck::vocabulary::UsualKeyword;
use crate::engine::{AmountUse, Keyword};
use crate::table::sheet::id_from_name;
use crate::table::words::quoted;
use crate::table::{Finding, Fix, Path, Value, cell};

impl Comparison<'_> {
    pub(super) fn difference(&self, said: &Fact, done: &Fact) -> Option<Finding> {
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

    pub(super) fn missing_effect(&self, said: &Fact) -> Finding {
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

    pub(super) fn untold_effect(&self, done: &Fact) -> Finding {
        let mend = done.place.map(|place| {
            self.changed_effects(|effects| {
                effects.remove(place);
            })
        });
        let teller = if self.reading.is_from_columns {
            "no column tells"
        } else {
            "the text does not tell"
        };
        self.contradiction(format!("{teller} of the effect {}", self.line(done)), mend)
    }

    pub(super) fn missing_keywords(&self) -> Vec<Finding> {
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
    pub(super) fn stray_number(&self) -> Option<Finding> {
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

    pub(super) fn unread(&self, unread: &Unread) -> Finding {
        let sentence = &self.reader.text()[unread.span.clone()];
        let message = format!(
            "{} was not understood, so the {} does not do that",
            quoted(sentence),
            self.reader.row.shape.noun
        );
        let mut finding = UNREAD.at(self.path(), message);
        if let Some(missing) = &unread.missing {
            let fixes = missing.tables.iter().map(|table| creation(missing, table));
            finding.fixes.extend(fixes);
        }
        finding.fixed_by(Fix::Teach(unread.shape.as_str().into()))
    }

    pub(super) fn contradiction(&self, message: String, mend: Option<Fix>) -> Finding {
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

fn creation(missing: &MissingRow, table: &'static str) -> Fix {
    let mut row = Value::object([
        ("id", id_from_name(&missing.name).as_str().into()),
        ("name", missing.name.as_str().into()),
    ]);
    if missing.is_inflicted {
        *row.slot("debuff") = true.into();
    }
    let label = match table {
        "statuses" => "Create the status",
        "resources" => "Create the resource",
        "enemies" => "Create it under Enemies",
        _ => "Create the card",
    };
    Fix::Create { label, table, row }
}
