//! Chance that is the same on every platform and in every release.
//!
//! The generator is xoshiro256++, seeded by SplitMix64. Ranges and shuffles are worked out here,
//! because a library may change how it does those from one version to the next, and every replay
//! would change with it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// Seeds stay below this, so that JavaScript and Lua hold them exactly.
const SEED_BOUND: u64 = 1 << 53;
/// In a batch, a seed's remainder by this goes up by one from game to game.
const COUNTED: u64 = 1 << 20;

/// What decides all chance in one game. Never 0, which stands for "pick one".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Seed(u64);

impl Seed {
    /// The seed of whatever is to come out the same every time, such as a preview.
    pub const FIXED: Self = Self(1);

    /// Gives `None` for 0.
    pub fn new(number: u64) -> Option<Self> {
        (number != 0).then_some(Self(number))
    }

    pub fn drawn_from(luck: &mut Rng) -> Self {
        Self(luck.below(u64::MAX) + 1)
    }

    pub fn get(self) -> u64 {
        self.0
    }

    /// The seed of one game of a batch. The first is the batch's own, so a batch of one repeats a
    /// game.
    pub fn of_game(self, index: u64) -> Self {
        let scrambled = (mix(mix(self.0) ^ index) % (SEED_BOUND / COUNTED - 1) + 1) * COUNTED;
        if index == 0 {
            self
        } else {
            Self(scrambled + self.0.wrapping_add(index) % COUNTED)
        }
    }

    /// Which of so many things this game has. The games of a batch go through them in turn.
    pub fn turn_among(self, count: usize) -> usize {
        (self.0 % COUNTED) as usize % count.max(1)
    }

    /// The seed of the `nth` game of its batch that falls to `learner`, of four or of eight.
    pub fn of_learner(self, learner: usize, nth: u64) -> Self {
        self.of_game(8 * (nth + 1) + learner as u64 - self.turn_among(8) as u64)
    }

    /// One that is no game of this one's batch.
    pub fn apart(self) -> Self {
        self.of_game(u64::MAX)
    }

    /// An independent stream for one purpose, so that using more of one leaves the others as they
    /// were.
    pub fn stream(self, purpose: u32, index: u32) -> Rng {
        let label = u64::from(purpose) << 32 | u64::from(index);
        Rng(Xoshiro256PlusPlus::seed_from_u64(mix(mix(self.0) ^ label)))
    }
}

impl<'de> serde::Deserialize<'de> for Seed {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        std::num::NonZeroU64::deserialize(deserializer).map(|seed| Self(seed.get()))
    }
}

impl std::fmt::Display for Seed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// Scrambles the bits of a number, as SplitMix64 does.
pub fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// Uniform in `0..bound`, to within `bound` parts in 2^64. Gives 0 for a bound of 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// Uniform from 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    /// Another stream, which has nothing to do with the rest of this one.
    pub fn fork(&mut self) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(self.0.next_u64()))
    }

    /// Both ends included. Gives `least` if they are the wrong way round.
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        let span = (i64::from(most) - i64::from(least)).max(0) as u64 + 1;
        (i64::from(least) + self.below(span) as i64) as i32
    }

    pub fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count();
        items.nth(self.index(count))
    }

    /// `None` when no item has any weight.
    pub fn weighted<T>(&mut self, items: impl Iterator<Item = (T, u32)> + Clone) -> Option<T> {
        let items = items.map(|(item, weight)| (item, u64::from(weight)));
        self.weighted_within(items.clone().map(|(_, weight)| weight).sum(), items)
    }

    /// The same, for weights that are known to add up to `total`.
    #[inline]
    pub fn weighted_within<T>(
        &mut self,
        total: u64,
        items: impl Iterator<Item = (T, u64)>,
    ) -> Option<T> {
        let mut roll = self.below(total);
        for (item, weight) in items {
            let Some(rest) = roll.checked_sub(weight) else {
                return Some(item);
            };
            roll = rest;
        }
        None
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // A copy stays in registers.
        let mut luck = self.clone();
        let mut left = items;
        while left.len() > 1 {
            let last = left.len() - 1;
            left.swap(last, luck.index(last + 1));
            left = &mut left[..last];
        }
        *self = luck;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_order_is_as_likely_as_any_other() {
        let mut rng = Seed(1).stream(0, 0);
        let mut seen = std::collections::BTreeMap::new();
        for _ in 0..6000 {
            let mut items = [0, 1, 2];
            rng.shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert!(
            seen.len() == 6 && seen.values().all(|count| (880..1120).contains(count)),
            "{seen:?}"
        );
    }

    #[test]
    fn weights_are_followed_and_zero_is_never_picked() {
        let mut rng = Seed(2).stream(0, 0);
        let mut counts = [0; 3];
        for _ in 0..4000 {
            counts[rng.weighted([(0, 3), (1, 0), (2, 1)].into_iter()).unwrap()] += 1;
        }
        assert!(
            (2880..3120).contains(&counts[0]) && counts[1] == 0,
            "{counts:?}"
        );
        assert_eq!(rng.weighted([(0, 0)].into_iter()), None);
    }

    #[test]
    fn neighbouring_batches_share_no_games() {
        let seeds: std::collections::HashSet<_> = (1..=4)
            .flat_map(|seed| (0..500).map(move |game| Seed(seed).of_game(game)))
            .collect();
        assert_eq!(seeds.len(), 2000);
        assert_eq!(
            [0, 1, 2, 3].map(|game| Seed(7).of_game(game).turn_among(3)),
            [1, 2, 0, 1]
        );
        assert!(seeds.iter().all(|seed| (1..SEED_BOUND).contains(&seed.0)));
    }
}
