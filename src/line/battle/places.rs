//! Sets of places along the row, or of cards, as bits.

/// A battle has at most 48 cards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Places(u64);

impl Places {
    pub fn has(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    pub fn set(&mut self, place: usize, is_in: bool) {
        self.0 = self.0 & !(1 << place) | u64::from(is_in) << place;
    }

    pub fn left_of(self, place: usize) -> Self {
        Self(self.0 & ((1 << place) - 1))
    }

    pub fn right_of(self, place: usize) -> Self {
        Self(self.0 & !1 << place)
    }

    pub fn between(self, a: usize, b: usize) -> Self {
        self.right_of(a.min(b)).left_of(a.max(b))
    }

    /// Keeps the nearest places, at most one on each side of `place`.
    pub fn nearest_to(self, place: usize) -> Self {
        let left = self.left_of(place).0;
        let right = self.right_of(place).0;
        Self(left.checked_ilog2().map_or(0, |highest| 1 << highest) | right & right.wrapping_neg())
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> Members {
        Members(self.0)
    }
}

#[derive(Clone)]
pub struct Members(u64);

impl Iterator for Members {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

impl DoubleEndedIterator for Members {
    fn next_back(&mut self) -> Option<usize> {
        let highest = self.0.checked_ilog2()?;
        self.0 ^= 1 << highest;
        Some(highest as usize)
    }
}
