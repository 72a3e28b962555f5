//! Short numbers that tell positions apart by what a player can see of them.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::engine::{Card, Fight, FighterId, TimedState, mix};

/// The same for the same cards in any order.
#[inline]
fn of_pile(pile: &[Card]) -> u64 {
    pile.iter().fold(0, |sum, card| {
        sum.wrapping_add(mix(u64::from(card.def.0) + 1))
    })
}

fn of_state(state: &TimedState) -> u64 {
    let mut hasher = FxHasher::default();
    (state.owner, state.kind, state.value).hash(&mut hasher);
    mix(hasher.finish())
}

#[inline]
pub fn of_piles(fight: &Fight) -> u64 {
    let mut hasher = FxHasher::default();
    for pile in [fight.hand(), fight.cards_to_draw(), fight.discard_pile()] {
        hasher.write_u64(of_pile(pile));
    }
    hasher.finish()
}

/// The hand counts in its order, since a play names its card by its place there.
#[inline]
pub fn of_position(fight: &Fight) -> u64 {
    let mut hasher = FxHasher::default();
    let mut write =
        |high: i32, low: i32| hasher.write_i64((i64::from(high) << 32) ^ i64::from(low as u32));
    write(fight.counters.turn as i32, fight.counters.energy);
    write(fight.counters.gold, fight.exhaust_pile().len() as i32);
    for (slot, card) in (0..).zip(fight.hand()) {
        write(slot, card.def.0 as i32);
    }
    for who in fight.fighters() {
        write(fight[who].hp, fight[who].block);
        write(fight[who].next_move.0 as i32, fight[who].max_hp);
    }
    for held in fight.all_statuses() {
        write(
            (held.owner.number() << 16) as i32 | i32::from(held.status.0),
            held.stacks,
        );
    }
    for slotted in fight.slotted(FighterId::PLAYER) {
        write(slotted.status.0.into(), slotted.stacks);
    }
    // Which counter was set first makes no difference.
    let states = fight.states().iter().map(of_state);
    hasher.write_u64(states.fold(0, u64::wrapping_add));
    hasher.write_u64(of_pile(fight.cards_to_draw()));
    hasher.write_usize(fight.discard_pile().len());
    hasher.finish()
}
