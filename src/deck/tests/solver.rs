//! The least HP that a small fight can cost on average, by expectimax over every possible hand.
//!
//! It is exact for decks that draw only at the start of a turn, against enemies that roll nothing.

use rustc_hash::FxHashMap;

use crate::deck::DeckGame;
use crate::engine::{Card, CardId, Content, Fight, Seed, Silent};
use crate::game::Game;

/// A fight that lasts longer counts as costing [`NEVER_WON`].
const HORIZON: u32 = 11;
const NEVER_WON: f64 = 1000.0;

struct Solver<'a> {
    content: &'a Content,
    known: FxHashMap<Vec<i32>, f64>,
}

pub fn least_hp_lost(game: &DeckGame) -> f64 {
    let run = game.start(Seed::FIXED, &mut Silent);
    let mut solver = Solver {
        content: game.content(),
        known: FxHashMap::default(),
    };
    solver.before_seeing_the_hand(run.combat().unwrap(), &[])
}

fn kinds(pile: &[Card]) -> Vec<CardId> {
    let mut kinds: Vec<_> = pile.iter().map(|card| card.def).collect();
    kinds.sort();
    kinds
}

/// Every way to take `count` of the sorted `pool`, with how many sets of single cards give it.
fn hands(pool: &[CardId], count: usize) -> Vec<(Vec<CardId>, f64)> {
    let Some(first) = pool.first() else {
        return Vec::from_iter((count == 0).then(|| (Vec::new(), 1.0)));
    };
    let copies = pool.iter().filter(|card| *card == first).count();
    let mut all = Vec::new();
    let mut choices = 1.0;
    for taken in 0..=copies.min(count) {
        for (rest, ways) in hands(&pool[copies..], count - taken) {
            all.push(([&pool[..taken], &rest[..]].concat(), ways * choices));
        }
        choices *= (copies - taken) as f64 / (taken + 1) as f64;
    }
    all
}

/// All that the rest of the fight depends on. The player has HP to spare.
fn key(fight: &Fight) -> Vec<i32> {
    let mut key = vec![
        fight.counters.turn as i32,
        fight.counters.energy,
        fight.player().block,
    ];
    for who in fight.enemies() {
        key.extend([
            fight[who].hp,
            fight[who].block,
            fight[who].next_move.0 as i32,
        ]);
    }
    for held in fight.all_statuses() {
        key.extend([
            held.owner.number() as i32,
            held.status.0.into(),
            held.stacks,
        ]);
    }
    key.extend(fight.states().iter().map(|state| state.value));
    for pile in [fight.hand(), fight.cards_to_draw(), fight.discard_pile()] {
        key.push(-1);
        key.extend(kinds(pile).iter().map(|card| card.0 as i32));
    }
    key
}

impl Solver<'_> {
    /// `certain` were the last cards of the draw pile, and so are in the hand whatever the shuffle.
    fn before_seeing_the_hand(&mut self, fight: &Fight, certain: &[CardId]) -> f64 {
        let mut pool = kinds(&[fight.hand(), fight.cards_to_draw()].concat());
        for card in certain {
            pool.remove(pool.iter().position(|other| other == card).unwrap());
        }
        let hands = hands(&pool, fight.hand().len() - certain.len());
        let mut total = 0.0;
        for (hand, ways) in &hands {
            let mut dealt = fight.practice_copy();
            dealt.redeal(&[certain, hand].concat());
            total += ways * self.best(&dealt);
        }
        total / hands.iter().map(|(_, ways)| ways).sum::<f64>()
    }

    fn best(&mut self, fight: &Fight) -> f64 {
        if fight.counters.ending.is_some() {
            return if fight.player().is_alive() {
                0.0
            } else {
                NEVER_WON
            };
        }
        let key = key(fight);
        if let Some(known) = self.known.get(&key) {
            return *known;
        }
        let lost = |after: &Fight| (after.counters.hp_lost - fight.counters.hp_lost) as f64;
        let mut least = NEVER_WON;
        for play in fight.legal_plays(self.content) {
            let mut after = fight.clone();
            after.try_play(self.content, play, 0);
            if least > 0.0 {
                least = least.min(lost(&after) + self.best(&after));
            }
        }
        let mut after = fight.clone();
        after.try_ending_turn(self.content);
        if after.counters.ending.is_some() {
            least = least.min(lost(&after) + self.best(&after));
        } else if fight.counters.turn < HORIZON && lost(&after) < least {
            let left = kinds(fight.cards_to_draw());
            let certain = if left.len() < after.hand().len() {
                &left[..]
            } else {
                &[]
            };
            least = least.min(lost(&after) + self.before_seeing_the_hand(&after, certain));
        }
        self.known.insert(key, least);
        least
    }
}
