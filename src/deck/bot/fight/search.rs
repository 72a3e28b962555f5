//! Searching one turn, in one guess at the hidden cards, for the plays that end it best.
//!
//! It is a beam search: of all positions after so many plays, only the most promising go on. So a
//! turn of twenty plays takes twenty steps, and not twenty factorial.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::fingerprint;
use super::value::Judge;
use crate::engine::{Card, CardId, Content, Fight, Play, StateOwner};

/// One search looks no further. A longer turn is searched again from there.
const LONGEST_LINE: usize = 10;
/// A play must save at least so much HP, or it is not worth making.
const LEAST_GAIN: f32 = 1e-3;
/// A position whose rules took so much work counts as one more, so that heavy content cannot
/// make learning endless. An ordinary turn takes far less, and counts the same whatever it took.
const HEAVY_WORK: u32 = 1000;

#[derive(Clone, Copy)]
pub struct Step {
    pub play: Play,
    pub card: CardId,
    /// The fingerprint of the position that it is made in.
    pub from: u64,
}

#[derive(Clone, Default)]
pub struct Line {
    pub steps: SmallVec<[Step; 6]>,
    pub cost: f32,
    /// The HP that is gone by the time that the enemies have answered it.
    pub hp_lost: u64,
    /// Whether anything that was tried drew or rolled, so that another guess might differ.
    pub met_chance: bool,
}

#[derive(Clone)]
struct Node {
    fight: Box<Fight>,
    /// Its last step's place in the trail.
    step: Option<usize>,
    cost: f32,
    /// In the whole fight, if the turn ends here.
    hp_lost: u64,
    /// What is hoped of it, with the plays that are still open.
    rank: f32,
}

impl Node {
    #[inline]
    fn weigh(&mut self, judge: &mut Judge, scratch: &mut Fight) {
        self.cost = judge.cost_of_ending(&self.fight, scratch);
        let is_over = self.fight.counters.ending.is_some();
        self.hp_lost = if is_over { &*self.fight } else { scratch }
            .counters
            .hp_lost;
    }
}

/// The memory that searches work in.
#[derive(Clone, Default)]
pub struct TurnSearch {
    /// How many positions it has weighed, ever.
    pub positions: u64,
    spare: Vec<Node>,
    beam: Vec<Node>,
    next: Vec<Node>,
    /// Each step that was tried, with the place of the one before it.
    trail: Vec<(Step, Option<usize>)>,
    seen: FxHashSet<u64>,
}

/// Of several copies of a card only the first is tried, unless cards may differ by their counters.
#[inline]
pub fn distinct_plays(content: &Content, fight: &Fight) -> impl Iterator<Item = Play> {
    let hand = fight.hand();
    let is_distinct = move |slot: &usize| {
        let card = hand[*slot];
        let has_state = |uid| {
            fight
                .states()
                .iter()
                .any(|state| state.owner == StateOwner::Card(uid))
        };
        let is_twin = |earlier: &Card| {
            earlier.def == card.def && !has_state(earlier.uid) && !has_state(card.uid)
        };
        !hand[..*slot].iter().any(is_twin)
    };
    (0..hand.len())
        .filter(is_distinct)
        .flat_map(|slot| fight.plays_of(content, slot))
}

impl TurnSearch {
    fn copy_of(&mut self, fight: &Fight) -> Node {
        let Some(mut node) = self.spare.pop() else {
            return Node {
                fight: Box::new(fight.clone()),
                step: None,
                cost: 0.0,
                hp_lost: 0,
                rank: 0.0,
            };
        };
        node.fight.copy_from(fight);
        node.step = None;
        node
    }

    /// `world` is a sample, in which nothing is hidden. `width` positions go on after each play.
    pub fn best_line(&mut self, judge: &mut Judge, world: &Fight, width: usize) -> Line {
        let mut scratch = self.copy_of(world);
        let mut root = self.copy_of(world);
        root.weigh(judge, &mut scratch.fight);
        self.positions += 1;
        self.trail.clear();
        self.seen.clear();
        let mut line = Line {
            cost: root.cost,
            hp_lost: root.hp_lost - world.counters.hp_lost,
            ..Line::default()
        };
        let mut last_step = None;
        let mut energy_worth: f32 = 0.0;
        let mut beam = std::mem::take(&mut self.beam);
        beam.push(root);
        for length in 1..=LONGEST_LINE {
            for parent in &beam {
                line.met_chance |= self.expand(judge, parent, &mut scratch.fight, width);
            }
            for node in &self.next {
                let cost = node.cost + LEAST_GAIN * length as f32;
                if cost < line.cost {
                    line.cost = cost;
                    line.hp_lost = node.hp_lost - world.counters.hp_lost;
                    last_step = node.step;
                }
                let spent = world.counters.energy - node.fight.counters.energy;
                if length == 1 && spent > 0 {
                    let gain = (beam[0].cost - node.cost).min(world.player().hp as f32);
                    energy_worth = energy_worth.max(gain / spent as f32);
                }
            }
            self.spare.append(&mut beam);
            self.keep_the_promising(judge.content, &mut beam, width, energy_worth);
            if beam.is_empty() {
                break;
            }
        }
        self.spare.append(&mut beam);
        self.spare.push(scratch);
        self.beam = beam;
        while let Some(place) = last_step {
            line.steps.insert(0, self.trail[place].0);
            last_step = self.trail[place].1;
        }
        line
    }

    /// Tries each play from `parent`. Returns whether any drew or rolled.
    #[inline]
    fn expand(
        &mut self,
        judge: &mut Judge,
        parent: &Node,
        scratch: &mut Fight,
        width: usize,
    ) -> bool {
        let content = judge.content;
        let mut from = None;
        let mut met_chance = false;
        for play in distinct_plays(content, &parent.fight) {
            let from = *from.get_or_insert_with(|| fingerprint::of_position(&parent.fight));
            // A play that asks a question is tried with each of the first few answers.
            for preferred in 0..width.max(3) {
                let mut child = self.copy_of(&parent.fight);
                let alternatives = child.fight.try_play(content, play, preferred);
                met_chance |= child.fight.took_chances_since(&parent.fight);
                if self.seen.insert(fingerprint::of_position(&child.fight)) {
                    child.weigh(judge, scratch);
                    child.step = Some(self.trail.len());
                    self.positions += 1 + u64::from(scratch.work_ahead() / HEAVY_WORK);
                    self.trail.push((
                        Step {
                            play,
                            card: parent.fight.hand()[play.slot].def,
                            from,
                        },
                        parent.step,
                    ));
                    self.next.push(child);
                } else {
                    self.spare.push(child);
                }
                if preferred + 1 >= alternatives {
                    break;
                }
            }
        }
        met_chance
    }

    /// Energy that is left can still be spent, and the better the more cards there are to choose
    /// from. Without allowing for that, a play that gives energy or cards would never go on.
    fn keep_the_promising(
        &mut self,
        content: &Content,
        beam: &mut Vec<Node>,
        width: usize,
        energy_worth: f32,
    ) {
        let is_a_dead_end = |node: &mut Node| {
            let fight = &node.fight;
            let playable = fight
                .hand()
                .iter()
                .filter(|card| fight.can_play(content, **card))
                .count() as f32;
            let energy = (fight.counters.energy as f32).min(2.0 * playable);
            node.rank = node.cost - (energy_worth + LEAST_GAIN) * (0.7 * energy + 0.3 * playable);
            playable == 0.0 || fight.counters.ending.is_some()
        };
        self.spare.extend(self.next.extract_if(.., is_a_dead_end));
        self.next.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        self.spare
            .extend(self.next.drain(width.min(self.next.len())..));
        beam.append(&mut self.next);
    }
}
