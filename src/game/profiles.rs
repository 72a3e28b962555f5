//! Profiles as bots, in any game.

use super::{Game, SetupError};
use crate::rules::profile::{Name, Noun, Profile, TABLE};
use crate::table::check::codes;
use crate::table::words::quoted;
use crate::table::{Document, Finding, Path, Record, Severity, Table};

/// The built-in ones, and then each profile that is no draft.
pub fn bots<G: Game>(document: &Document) -> Vec<&str> {
    let profiles = document
        .named(TABLE)
        .live()
        .map(|row| row.id().as_str())
        .filter(|id| !id.is_empty() && !G::BOTS.contains(id));
    G::BOTS.iter().copied().chain(profiles).collect()
}

pub fn check<G: Game>(profile: Record, found: &mut Vec<Finding>) {
    if G::BOTS.contains(&profile.id("id").as_str()) {
        found.push(
            codes::DUPLICATE_ID
                .at(Path::field("id"), format!("a built-in bot is called {}", quoted(&profile.id("id")))),
        );
    }
}

/// A draft too, unless it has errors.
pub fn read<G: Game>(
    profiles: &Table,
    id: &str,
    resolve: impl Fn(Noun, &str) -> Name,
) -> Result<Profile, SetupError> {
    let known =
        || G::BOTS.iter().copied().chain(profiles.live().map(|row| row.id().as_str())).collect::<Vec<_>>();
    let row = profiles.find(id).ok_or_else(|| SetupError::unknown_bot(id, &known()))?;
    let errors = row.analysis().findings.iter().filter(|finding| finding.code.severity == Severity::Error);
    let errors: Vec<_> = errors.map(|finding| finding.clone().in_row(TABLE, row)).collect();
    if errors.is_empty() {
        Ok(Profile::read(row.record(), resolve))
    } else {
        Err(SetupError::Content(errors))
    }
}
