//! Planning a whole turn: every order of play that a budget allows, over sampled draws.

use rustc_hash::FxHashSet;

use super::judge::{Judge, PATIENCE, distinct_plays};
use super::worth::Worth;
use crate::engine::{Content, Fight, Play, Rng, mix};

/// The plays that one decision may try out. Past its share, a line is only followed to its end.
const NODES: usize = 600;
/// A play that sets off so many effects counts for one more.
const WORK_PER_NODE: usize = 32;
/// The draws that a turn is planned on, if it draws or rolls anything.
const SAMPLES: usize = 4;

/// The play that starts the best turn. `None` if it is best ended now.
pub fn best_play(content: &Content, worth: &Worth, fight: &Fight, luck: &mut Rng) -> Option<Play> {
    let mut options: Vec<_> = distinct_plays(content, fight)
        .map(|play| (play, 0.0))
        .collect();
    let share = NODES.checked_div(SAMPLES * options.len())?;
    let judge = Judge::new(content, worth, fight);
    let mut planner = Planner {
        content,
        judge: &judge,
        seen: FxHashSet::default(),
        nodes: 0,
        took_chances: false,
    };
    let as_it_is = f64::from(judge.score(fight));
    for _ in 0..SAMPLES {
        let world = fight.sample(luck);
        for (play, gain) in &mut options {
            planner.seen.clear();
            planner.nodes = share;
            *gain += f64::from(planner.best_after(&world, *play, Line::default())) - as_it_is;
        }
        if !planner.took_chances {
            break;
        }
    }
    let gaining = options.into_iter().filter(|(_, gain)| *gain > 0.0);
    crate::game::best(gaining).map(|(play, _)| play)
}

struct Planner<'a> {
    content: &'a Content,
    judge: &'a Judge<'a>,
    /// The same cards to the same score are taken to be the same position, in whatever order they came.
    seen: FxHashSet<(u64, u32)>,
    nodes: usize,
    took_chances: bool,
}

/// The plays that have led to a position.
#[derive(Clone, Copy, Default)]
struct Line {
    /// A sum over its cards.
    fingerprint: u64,
    aftermath: f32,
}

impl Planner<'_> {
    /// The best score at which the turn could stop, once `play` is made.
    fn best_after(&mut self, before: &Fight, play: Play, line: Line) -> f32 {
        let (mut after, card) = (before.clone(), before.hand()[play.slot]);
        after.try_out(self.content, Some(play));
        self.nodes = self
            .nodes
            .saturating_sub(1 + after.work_since(before) as usize / WORK_PER_NODE);
        self.took_chances |= after.took_chances_since(before);
        let line = Line {
            fingerprint: line
                .fingerprint
                .wrapping_add(mix(u64::from(card.def.0) + 1)),
            aftermath: line.aftermath + self.judge.aftermath(before, &after, card),
        };
        let mut best = self.judge.score(&after) + line.aftermath;
        let is_open = after.counters.ending.is_none() && after.counters.plays < PATIENCE;
        if is_open && self.seen.insert((line.fingerprint, best.to_bits())) {
            for next in distinct_plays(self.content, &after) {
                best = best.max(self.best_after(&after, next, line));
                if self.nodes == 0 {
                    break;
                }
            }
        }
        best
    }
}
