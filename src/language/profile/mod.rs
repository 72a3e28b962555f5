//! Profiles: rules that tell a bot how to fight. A game supplies an [`Arena`] and its scored moves.

mod arena;
mod decide;
mod explain;
mod order;
mod subject;
mod table;
#[cfg(test)]
mod tests;

pub use arena::{Arena, Fighter, FighterId, Move, Name, Noun, Place, Purposes, Reach};
pub use decide::{Choice, Memory, Standing, Thought};
use order::Spell;
pub use order::{Order, Setting, Verb, WEAPON};
use subject::Subject;
pub use table::{Dialect, RULES, TABLE, sentences, table};

use super::Expression;
use crate::table::Record;

pub struct Profile {
    opening: Vec<(Spell<Name>, String)>,
    rules: Vec<Rule>,
    spells: Vec<(Spell<Name>, Expression<Subject<Name>>)>,
}

struct Rule {
    when: Option<Expression<Subject<Name>>>,
    order: Order<Name>,
    sentence: String,
}

impl Profile {
    /// `resolve` gives the game's number for a name, and [`Name::NONE`] for one that it has not.
    /// Whatever has an error is left out.
    pub fn read(row: Record, resolve: impl Fn(Noun, &str) -> Name) -> Self {
        let spell = |id: smol_str::SmolStr| Spell::named(id).resolve(&resolve);
        let condition = |owner: Record, in_spell| {
            let written = subject::read(owner, in_spell)?;
            let resolved = written.resolve(&mut |subject| Some(subject.resolve(&resolve)))?;
            Some(resolved.compile())
        };
        let rule = |rule: Record| {
            Some(Rule {
                when: condition(rule, false),
                order: Order::read(rule.get("do"))?.resolve(&resolve),
                sentence: table::sentence(rule),
            })
        };
        Self {
            opening: row
                .ids("opening")
                .map(|id| (spell(id.clone()), id.into()))
                .collect(),
            rules: row.records(RULES).filter_map(rule).collect(),
            spells: row
                .records("spells")
                .filter_map(|each| Some((spell(each.id("spell")), condition(each, true)?)))
                .collect(),
        }
    }

    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().map(|rule| rule.sentence.as_str())
    }
}
