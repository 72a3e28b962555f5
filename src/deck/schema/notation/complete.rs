//! What could come next in a line that is being typed.

use super::effects::subject_of;
use crate::deck::schema::EFFECT;
use crate::deck::subjects::VOCABULARY;
use crate::deck::vocabulary::OP_NAMES;
use crate::engine::{Keyword, Pick, Pile, Place, Target};
use crate::language::grammar::is_in_a_phrase;
use crate::table::spelling::last_part;
use crate::table::{Completions, Field, Kind, Names, Strictness};

/// Offers completions for effects that start at the byte `from`.
pub(super) fn effects(typed: &str, from: usize) -> Completions {
    let part = &typed[last_part(typed, from, |c| matches!(c, ';' | '\n'))..];
    let here = Completions::at_end_of(typed);
    let before = &part[..part.len().saturating_sub(typed.len() - here.start)];
    let selector = before
        .rsplit_once('[')
        .map(|(_, inside)| inside)
        .filter(|inside| !inside.contains(']'));
    let words: Vec<_> = selector.unwrap_or(before).split_whitespace().collect();
    let names = match (words.as_slice(), selector) {
        _ if is_in_a_phrase(selector.unwrap_or(before.rsplit(']').next().unwrap_or(before))) => {
            return VOCABULARY.complete(typed);
        }
        ([], Some(_)) => Names::Words(Place::NAMES),
        ([_], Some(_)) => Names::Words(Pick::NAMES),
        _ if before.ends_with('@') => Names::Words(Target::NAMES),
        _ if before.ends_with('>') => Names::Words(Pile::NAMES),
        ([], None) => Names::Words(&OP_NAMES),
        ([op], None) => match subject_of(op).and_then(|name| names_in(EFFECT.field(name)?)) {
            Some(names) => names,
            None => return here,
        },
        _ => return here,
    };
    here.among(names)
}

/// What a field that holds a name takes it from.
pub(super) fn names_in(field: &Field) -> Option<Names> {
    match field.kind {
        Kind::Reference(table) | Kind::Keyword(_, Strictness::OrRow(table)) => {
            Some(Names::Rows(table))
        }
        _ => field.coinage.map(|coinage| Names::Coined(coinage.noun)),
    }
}
