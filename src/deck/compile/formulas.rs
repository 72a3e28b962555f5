//! Formulas and conditions.

use super::Compiler;
use crate::deck::subjects::{CONDITIONS, VOCABULARY};
use crate::engine::formula::Formula;
use crate::engine::{
    Amount, Calculation, ConditionId, Filter, FormulaId, HookEvent, Keyword, LineId, Needs,
    Subject, Takes, Written,
};
use crate::language::Term;
use crate::table::{Notation, Record};

impl Compiler<'_> {
    pub(super) fn amount(&mut self, record: Record, field: &str) -> Amount {
        record
            .formula(field)
            .and_then(|line| self.formula(line))
            .unwrap_or_else(|| Amount::Fixed(record.int(field)))
    }

    fn formula(&mut self, line: &str) -> Option<Amount> {
        let parsed = VOCABULARY
            .formula(line)
            .ok()?
            .resolve(&mut |term| self.subject(term))?;
        if matches!(&parsed, Formula::Subject(subject) if subject.def().needs == Needs::Status) {
            return Some(Amount::Stacks);
        }
        let id = FormulaId(self.content.formulas.len() as u32);
        self.content.formulas.push(Written {
            line: line.trim().into(),
            calculation: Calculation::new(LineId::Formula(id), |known| {
                parsed.compile_knowing(known)
            }),
            parsed,
        });
        Some(Amount::Formula(id))
    }

    /// Whether `amount` is the energy spent and nothing else.
    pub(super) fn is_x(&self, amount: Amount) -> bool {
        let Amount::Formula(id) = amount else {
            return false;
        };
        matches!(&self.content[id].parsed, Formula::Subject(subject) if subject.def().needs == Needs::Card)
    }

    pub(super) fn condition(&mut self, record: Record, field: &str) -> Option<ConditionId> {
        let line = CONDITIONS.print(record.written(field)?)?;
        let parsed = VOCABULARY
            .condition(&line)
            .ok()?
            .resolve(&mut |term| self.subject(term))?;
        let id = ConditionId(self.content.conditions.len() as u32);
        self.content.conditions.push(Written {
            line: line.into(),
            calculation: Calculation::new(LineId::Condition(id), |known| {
                parsed.compile_knowing(known)
            }),
            parsed,
        });
        Some(id)
    }

    fn subject(&mut self, term: &Term<Subject>) -> Option<Subject> {
        let mut subject = term.word.meaning;
        let name = term.name();
        self.asks_about_earlier_effects |= subject.def().is_of_earlier_effects();
        match subject.def().takes {
            Takes::Nothing => {}
            Takes::Status => subject.status = self.status(name)?,
            Takes::Row(table) => subject.name = self.row_name(table, name),
            Takes::Coined(_) => subject.name = self.name(name),
            Takes::Word(words) => {
                subject.option = words.iter().position(|word| *word == name)? as u8
            }
            Takes::Event => {
                // Only what is asked about is ever counted.
                let event = HookEvent::named(name)?;
                self.content.uses.tallies |= event.into();
                subject.option = event as u8;
            }
            Takes::Filters => {
                subject.place = self.place(
                    term.filter("pile")
                        .and_then(Keyword::named)
                        .unwrap_or_default(),
                );
                subject.filter = Filter {
                    kind: term
                        .filter("type")
                        .map(|id| self.row_name("card_types", id)),
                    rarity: term
                        .filter("rarity")
                        .map(|id| self.row_name("rarities", id)),
                    tag: term.filter("tag").map(|tag| self.name(tag)),
                    key: term.filter("id").map(|id| self.name(id)),
                };
            }
        }
        Some(subject)
    }
}
