//! Whether a turn can go on for ever, found by searching for its longest line of play.

use rustc_hash::FxHashSet;

use crate::deck::bot::{distinct_plays, fingerprint};
use crate::engine::{CardId, Content, Fight, Play};

/// So many plays in one turn are taken to be endless.
pub const ENDLESS: usize = 200;
/// How many positions go on after each play.
const WIDTH: usize = 6;

/// The longest line that is found against enemies who cannot die, up to `enough` plays. Those
/// positions go on that have most energy and cards left.
pub fn longest_line(
    content: &Content,
    fight: &Fight,
    is_allowed: impl Fn(CardId) -> bool,
    enough: usize,
) -> Vec<Play> {
    // Each play that was tried, with the place of the one before it.
    let mut trail: Vec<(Play, Option<usize>)> = Vec::new();
    let mut beam = vec![(fight.against_the_undying(), None)];
    for _ in 0..enough {
        let mut seen = FxHashSet::default();
        let mut next = Vec::new();
        for (before, step) in &beam {
            for play in distinct_plays(content, before)
                .filter(|play| is_allowed(before.hand()[play.slot].def))
            {
                let mut after = before.clone();
                after.try_play(content, play, 0);
                if after.counters.ending.is_none() && seen.insert(fingerprint::of_position(&after))
                {
                    next.push((after, Some(trail.len())));
                    trail.push((play, *step));
                }
            }
        }
        if next.is_empty() {
            break;
        }
        next.sort_by_key(|(after, _)| {
            std::cmp::Reverse(i64::from(after.counters.energy) + after.hand().len() as i64)
        });
        next.truncate(WIDTH);
        beam = next;
    }
    let steps = std::iter::successors(beam[0].1, |step| trail[*step].1);
    let mut line: Vec<_> = steps.map(|step| trail[step].0).collect();
    line.reverse();
    line
}

pub fn is_endless(content: &Content, fight: &Fight, is_allowed: impl Fn(CardId) -> bool) -> bool {
    longest_line(content, fight, is_allowed, ENDLESS).len() == ENDLESS
}
