//! What could come next in a line that is being typed.

use super::effects::subject_of;
use crate::game::Keyword;
use crate::game::deck::subjects::VOCABULARY;
use crate::game::deck::vocabulary::{Op, Pick, Pile, Place, Target};
use crate::rules::grammar::is_in_a_phrase;
use crate::table::spelling::last_part;
use crate::table::{Completions, Names};

/// For effects that start at the byte `from`.
pub(super) fn effects(typed: &str, from: usize) -> Completions {
    let (part, here) =
        (&typed[last_part(typed, from, |c| matches!(c, ';' | '\n'))..], Completions::at_end_of(typed));
    let before = &part[..part.len().saturating_sub(typed.len() - here.start)];
    let selector = before.rsplit_once('[').map(|(_, inside)| inside).filter(|inside| !inside.contains(']'));
    let words: Vec<_> = selector.unwrap_or(before).split_whitespace().collect();
    let names = match (words.as_slice(), selector) {
        _ if is_in_a_phrase(selector.unwrap_or(before.rsplit(']').next().unwrap_or(before))) => {
            return VOCABULARY.complete(typed);
        }
        ([], Some(_)) => Names::Words(Place::NAMES),
        ([_], Some(_)) => Names::Words(Pick::NAMES),
        _ if before.ends_with('@') => Names::Words(Target::NAMES),
        _ if before.ends_with('>') => Names::Words(Pile::NAMES),
        ([], None) => Names::Words(Op::NAMES),
        ([op], None) => match subject_of(op) {
            Some("status") => Names::Rows("statuses"),
            Some("card") => Names::Rows("cards"),
            Some("enemy") => Names::Rows("enemies"),
            Some("move") => Names::Coined("move"),
            Some(_) => Names::Coined("counter"),
            None => return here,
        },
        _ => return here,
    };
    here.among(names)
}
