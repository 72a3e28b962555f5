//! What could come next in a line that is being typed.

use super::effects::subject_of;
use crate::game::Keyword;
use crate::game::deck::subjects::VOCABULARY;
use crate::game::deck::vocabulary::{Op, Pick, Pile, Place, Target};
use crate::table::scan::Piece;
use crate::table::{Completions, Names};

/// Where the last part of `typed` starts, counting from `from`.
fn last_part(typed: &str, from: usize, is_separator: fn(char) -> bool) -> usize {
    let rest = Piece::whole(typed);
    let offset = rest.span().start;
    rest.outermost().filter(|(_, c)| is_separator(*c)).map(|(at, _)| offset + at + 1).fold(from, usize::max)
}

fn is_in_a_phrase(part: &str) -> bool {
    part.contains(" if ") || part.matches('(').count() > part.matches(')').count()
}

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

/// For items that have their effects after a colon. `heading` has the choices for each of the words before it.
pub(super) fn headed(typed: &str, heading: &[&'static [&'static str]]) -> Completions {
    let (item, here) = (last_part(typed, 0, |c| c == '|'), Completions::at_end_of(typed));
    let (body, before) = (last_part(typed, item, |c| c == ':'), &typed[item.min(here.start)..here.start]);
    match heading.get(before.split_whitespace().count()) {
        _ if body > item => effects(typed, body),
        _ if before.contains(" if ") || !heading.is_empty() && is_in_a_phrase(before) => {
            VOCABULARY.complete(typed)
        }
        Some(words) => here.among(Names::Words(words)),
        None => here,
    }
}
