//! What formulas and conditions can speak of. A subject is one entry of [`list`]: its name, what it
//! takes in brackets, its wording, and how it is read from a fight.

mod list;
mod reader;
mod speaker;

pub(super) use reader::Reader;
pub use speaker::Speaker;

use crate::engine::HookEvent;
use crate::engine::content::{Name, Subject, Whose};
use crate::engine::keywords::Keyword;
use crate::engine::pieces::FighterId;

pub struct SubjectDef {
    /// That of a fighter's number follows `self.`, `target.` and the like.
    pub name: &'static str,
    /// Its name in the tables of earlier releases, which are still read; empty if it had no other.
    pub stored_name: &'static str,
    /// The number in English. `{}` stands for the name in its brackets, `{a}` for that name with
    /// its article, and `{owns}` and `{has}` for the fighter.
    pub phrase: &'static str,
    /// That it is not 0, in English; empty if there is no short way to say so.
    pub claim: &'static str,
    pub takes: Takes,
    pub needs: Needs,
    /// It is a part of the fighter's maximum HP, and so can be tested against a percentage.
    pub has_whole: bool,
    reads: Reads,
}

/// What stands in a subject's brackets, and so which field of a [`Subject`] holds it.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Nothing,
    /// A status, as `status`.
    Status,
    /// The id of a row of this table, as `name`.
    Row(&'static str),
    /// A word of the designer's own, such as a tag, as `name`.
    Coined(&'static str),
    /// One of these words, as `option`.
    Word(&'static [&'static str]),
    /// An event that is to be counted, as `option`.
    Event,
    /// A pile and filters, as `place` and `filter`.
    Filters,
}

/// What there must be for a subject to be anything but 0.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Nothing,
    /// A status whose hook or modifier it is in.
    Status,
    /// A card that is being played.
    Card,
    /// A fighter that makes moves.
    Enemy,
    /// A hook or a modifier, which is told of an event.
    Event,
}

#[derive(Clone, Copy)]
enum Reads {
    Fight(fn(&Reader, &Subject) -> i32),
    /// Of several fighters a formula takes the sum, and a test holds if it holds for any.
    Fighter(fn(&Reader, &Subject, FighterId) -> i32),
}

impl SubjectDef {
    const fn new(name: &'static str, phrase: &'static str, reads: Reads) -> Self {
        Self {
            name,
            stored_name: "",
            phrase,
            claim: "",
            takes: Takes::Nothing,
            needs: Needs::Nothing,
            has_whole: false,
            reads,
        }
    }

    const fn stored_as(self, stored_name: &'static str) -> Self {
        Self {
            stored_name,
            ..self
        }
    }

    const fn claiming(self, claim: &'static str) -> Self {
        Self { claim, ..self }
    }

    const fn taking(self, takes: Takes, claim: &'static str) -> Self {
        Self {
            takes,
            claim,
            ..self
        }
    }

    const fn needing(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    const fn of_a_whole(self) -> Self {
        Self {
            has_whole: true,
            ..self
        }
    }

    /// The claim of a subject that counts events.
    pub fn claim_about(&self, event: HookEvent) -> String {
        match event.as_a_deed() {
            Some(deed) => self.claim.replace("there are {}", &deed),
            None => self.claim.replace("{}", event.def().counted),
        }
    }

    /// Whether it is `streak`, which says how many times running a move has been chosen.
    pub fn is_a_streak(&self) -> bool {
        self.name == "streak"
    }

    /// Whether it tells what the effects before this one came to.
    pub fn is_of_earlier_effects(&self) -> bool {
        self.name.starts_with("last.")
    }

    pub fn is_of_a_fighter(&self) -> bool {
        matches!(self.reads, Reads::Fighter(_))
    }
}

impl Subject {
    /// Every subject, with nothing in its brackets yet. A fighter's number comes once for each way
    /// to name the fighter.
    pub fn all() -> impl Iterator<Item = Self> {
        let defs = || {
            (0..list::SUBJECTS.len() as u8).map(|def| Self {
                def,
                ..Self::default()
            })
        };
        let of_fighters = Whose::ALL.iter().flat_map(move |whose| {
            let fits = |def: &SubjectDef| {
                def.is_of_a_fighter() && (def.needs != Needs::Enemy || *whose != Whose::Player)
            };
            defs()
                .filter(move |subject| fits(subject.def()))
                .map(|subject| Self {
                    whose: *whose,
                    ..subject
                })
        });
        of_fighters.chain(defs().filter(|subject| !subject.def().is_of_a_fighter()))
    }

    #[inline]
    pub fn def(&self) -> &'static SubjectDef {
        &list::SUBJECTS[usize::from(self.def)]
    }

    /// The counter that it reads, if it is sure to be 0 while nothing has set that.
    pub fn counter(&self) -> Option<Name> {
        // Of a fighter who is not there, not even `is 0` holds.
        let is_there = matches!(self.whose, Whose::Doer | Whose::Player);
        (self.def().takes == list::COUNTER && is_there).then_some(self.name)
    }

    /// Returns the name as a formula spells it, up to its brackets.
    pub fn name(&self) -> String {
        let def = self.def();
        if def.is_of_a_fighter() {
            format!("{}.{}", self.whose.name(), def.name)
        } else {
            def.name.into()
        }
    }
}
