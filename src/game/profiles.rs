//! Profiles as bots, in any game.

use std::cell::RefCell;
use std::sync::Arc;

use smol_str::SmolStr;

use super::{BOTS, SetupError};
use crate::language::profile::{Memory, Name, Noun, Profile, TABLE, Thought};
use crate::table::check::codes;
use crate::table::words::quoted;
use crate::table::{Document, Finding, Path, Record, Severity, Table};

/// The built-in ones, and then each profile that is no draft.
pub fn bots(document: &Document) -> Vec<&str> {
    among(document.named(TABLE))
}

fn among(profiles: &Table) -> Vec<&str> {
    let ids = profiles
        .live()
        .map(|row| row.id().as_str())
        .filter(|id| !id.is_empty() && !BOTS.contains(id));
    BOTS.iter().copied().chain(ids).collect()
}

pub fn check(profile: Record, found: &mut Vec<Finding>) {
    if BOTS.contains(&profile.id("id").as_str()) {
        found.push(codes::DUPLICATE_ID.at(
            Path::field("id"),
            format!("a built-in bot is called {}", quoted(&profile.id("id"))),
        ));
    }
}

/// A draft too, unless it has errors.
pub fn read(
    profiles: &Table,
    id: &str,
    resolve: impl Fn(Noun, &str) -> Name,
) -> Result<Profile, SetupError> {
    let row = profiles
        .find(id)
        .ok_or_else(|| SetupError::unknown_bot(id, &among(profiles)))?;
    let errors = row
        .analysis()
        .findings
        .iter()
        .filter(|finding| finding.code.severity == Severity::Error);
    let errors: Vec<_> = errors
        .map(|finding| finding.clone().in_row(TABLE, row))
        .collect();
    if errors.is_empty() {
        Ok(Profile::read(row.record(), resolve))
    } else {
        Err(SetupError::Content(errors))
    }
}

/// The words that one profile uses, for a game that has no numbers of its own for them.
pub struct Glossary(Vec<SmolStr>);

/// A profile in the hands of one bot of such a game. `A` is the game's own form of a move.
#[derive(Clone)]
pub struct Follower<A> {
    pub profile: Arc<Profile>,
    pub glossary: Arc<Glossary>,
    pub memory: Memory,
    pub thought: Thought<A>,
}

impl<A> Follower<A> {
    pub fn of(profiles: &Table, id: &str) -> Result<Self, SetupError> {
        let glossary = RefCell::new(Glossary(Vec::new()));
        let profile = read(profiles, id, |_, word| {
            let mut glossary = glossary.borrow_mut();
            if glossary.name(word) == Name::NONE {
                glossary.0.push(word.into());
            }
            glossary.name(word)
        })?;
        Ok(Self {
            profile: Arc::new(profile),
            glossary: Arc::new(glossary.into_inner()),
            memory: Memory::default(),
            thought: Thought::default(),
        })
    }

    pub fn forget(&mut self) {
        self.memory = Memory::default();
    }
}

impl Glossary {
    pub fn name(&self, word: &str) -> Name {
        self.0
            .iter()
            .position(|known| known == word)
            .map_or(Name::NONE, |at| Name(at as u32))
    }

    pub fn word(&self, Name(at): Name) -> &str {
        self.0.get(at as usize).map_or("", SmolStr::as_str)
    }
}

/// Keeps a bot's name that of its profile.
pub fn follow(bot: &mut String, renaming: &crate::table::diff::Renaming) {
    if renaming.schema.name == crate::language::profile::TABLE && *bot == renaming.from {
        *bot = renaming.to.to_string();
    }
}
