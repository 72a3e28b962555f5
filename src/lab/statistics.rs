//! Means and intervals.

/// Half of a two-sided 95% interval, in standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;

/// A mean with its standard deviation.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// The arithmetic mean.
    pub mean: f64,
    /// The sample standard deviation; 0 for fewer than two games.
    pub sd: f64,
}

/// Whole-number sums, which come out the same in whatever order games finish.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    count: u64,
    sum: u128,
    squares: u128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, value: u64) {
        let value = u128::from(value);
        self.merge(Self { count: 1, sum: value, squares: value * value });
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }

    pub fn spread(&self) -> Spread {
        let count = self.count.max(1) as f64;
        let mean = self.sum as f64 / count;
        let variance = (self.squares as f64 - self.sum as f64 * mean).max(0.0) / (count - 1.0).max(1.0);
        Spread { mean, sd: variance.sqrt() }
    }
}

/// Wilson's 95% interval for a rate, which stays honest near 0 and 1.
pub fn rate_interval(hits: u64, trials: u64) -> [f64; 2] {
    if trials == 0 {
        return [0.0, 1.0];
    }
    let (hits_seen, n, z2) = (hits as f64, trials as f64, Z_95 * Z_95);
    let centre = (hits_seen + z2 / 2.0) / (n + z2);
    let half = Z_95 * (hits_seen * (n - hits_seen) / n + z2 / 4.0).sqrt() / (n + z2);
    [if hits == 0 { 0.0 } else { centre - half }, if hits == trials { 1.0 } else { centre + half }]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_matches_a_hand_calculation() {
        let mut moments = Moments::default();
        [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|value| moments.add(value));
        assert_eq!(moments.spread(), Spread { mean: 5.0, sd: (32.0_f64 / 7.0).sqrt() });
    }

    #[test]
    fn an_interval_matches_the_published_example() {
        // Newcombe (1998), table I: 81 of 263.
        let [low, high] = rate_interval(81, 263);
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4, "{low} {high}");
        assert_eq!((rate_interval(0, 20)[0], rate_interval(20, 20)[1]), (0.0, 1.0));
    }
}
