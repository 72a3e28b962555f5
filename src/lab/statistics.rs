//! Means and intervals.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Estimate {
    pub value: f64,
    pub ci: [f64; 2],
}

impl Estimate {
    /// For a difference: whether its interval lies on one side of 0.
    pub fn is_detectable(&self) -> bool {
        self.ci[0] > 0.0 || self.ci[1] < 0.0
    }
}

/// The share of a distribution below the upper end of one of `among` intervals that all hold together
/// (Bonferroni).
fn upper_end(among: usize) -> f64 {
    1.0 - 0.025 / among.max(1) as f64
}

fn z(among: usize) -> f64 {
    Normal::standard().inverse_cdf(upper_end(among))
}

/// A mean with its standard deviation.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// The arithmetic mean.
    pub mean: f64,
    /// The sample standard deviation; 0 for fewer than two games.
    pub sd: f64,
}

impl Spread {
    /// Student's interval for the mean of `count` games, as one of `among` that hold together.
    pub(super) fn estimate(self, count: u64, among: usize) -> Estimate {
        // Far out the two distributions are one, and the library's inverse of Student's is slow.
        let student = StudentsT::new(0.0, 1.0, count.saturating_sub(1).max(1) as f64)
            .ok()
            .filter(|_| count < 10_000);
        let reach =
            student.map_or_else(|| z(among), |student| student.inverse_cdf(upper_end(among)));
        // One game has no spread, and cannot rule out 0.
        let half = if count < 2 {
            self.mean.abs()
        } else {
            reach * self.sd / (count as f64).sqrt()
        };
        Estimate {
            value: self.mean,
            ci: [self.mean - half, self.mean + half],
        }
    }
}

/// Whole-number sums, which come out the same in whatever order games finish.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    count: u64,
    sum: i128,
    squares: u128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, value: i64) {
        self.merge(Self {
            count: 1,
            sum: value.into(),
            squares: u128::from(value.unsigned_abs()).pow(2),
        });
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
        let variance =
            (self.squares as f64 - self.sum as f64 * mean).max(0.0) / (count - 1.0).max(1.0);
        Spread {
            mean,
            sd: variance.sqrt(),
        }
    }

    pub fn mean(&self, among: usize) -> Estimate {
        self.spread().estimate(self.count, among)
    }

    /// For paired games that each add 1, 0 or -1. The interval is Bonett and Price's, which counts one more
    /// pair that went each way, and so stays honest when few games differ.
    pub fn shift_in_rate(&self, among: usize) -> Estimate {
        let (net, differing, count) = (
            self.sum as f64,
            self.squares as f64 + 2.0,
            self.count as f64 + 2.0,
        );
        let half = z(among) * (differing - net * net / count).sqrt() / count;
        Estimate {
            value: self.spread().mean,
            ci: [
                (net / count - half).max(-1.0),
                (net / count + half).min(1.0),
            ],
        }
    }
}

/// Wilson's 95% interval for a rate, which stays honest near 0 and 1.
pub fn rate_interval(hits: u64, trials: u64) -> [f64; 2] {
    if trials == 0 {
        return [0.0, 1.0];
    }
    let (hits_seen, n, z) = (hits as f64, trials as f64, z(1));
    let z2 = z * z;
    let centre = (hits_seen + z2 / 2.0) / (n + z2);
    let half = z * (hits_seen * (n - hits_seen) / n + z2 / 4.0).sqrt() / (n + z2);
    [
        if hits == 0 { 0.0 } else { centre - half },
        if hits == trials { 1.0 } else { centre + half },
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_matches_a_hand_calculation() {
        let mut moments = Moments::default();
        [2, 4, 4, 4, 5, 5, 7, 9]
            .into_iter()
            .for_each(|value| moments.add(value));
        assert_eq!(
            moments.spread(),
            Spread {
                mean: 5.0,
                sd: (32.0_f64 / 7.0).sqrt()
            }
        );
    }

    #[test]
    fn a_small_sample_and_many_comparisons_widen_an_interval() {
        let half = |count, among| {
            Spread {
                mean: 0.0,
                sd: (count as f64).sqrt(),
            }
            .estimate(count, among)
            .ci[1]
        };
        // From tables of Student's and the normal distribution.
        for (got, wanted) in [
            (half(5, 1), 2.776),
            (half(1_000_000, 1), 1.960),
            (half(1_000_000, 50), 3.291),
        ] {
            assert!((got - wanted).abs() < 1e-3, "{got}");
        }
    }

    #[test]
    fn an_interval_matches_the_published_example() {
        // Newcombe (1998), table I: 81 of 263.
        let [low, high] = rate_interval(81, 263);
        assert!(
            (low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4,
            "{low} {high}"
        );
        assert_eq!(
            (rate_interval(0, 20)[0], rate_interval(20, 20)[1]),
            (0.0, 1.0)
        );
    }
}
