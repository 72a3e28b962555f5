//! Means and intervals.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Estimate {
    pub value: f64,
    pub ci: [f64; 2],
}

impl Estimate {
    pub(super) fn widened(self, times: f64) -> Self {
        let ci = self.ci.map(|end| end + (times - 1.0) * (end - self.value));
        Self { ci, ..self }
    }

    /// For a difference: whether its interval lies on one side of 0.
    pub fn is_detectable(&self) -> bool {
        self.ci[0] > 0.0 || self.ci[1] < 0.0
    }
}

/// The share of a distribution below the upper end of one of `among` intervals that all hold
/// together (Bonferroni).
fn upper_end(among: usize) -> f64 {
    1.0 - 0.025 / among.max(1) as f64
}

fn z(among: usize) -> f64 {
    Normal::standard().inverse_cdf(upper_end(among))
}

fn student(freedom: f64, among: usize) -> f64 {
    // Far out the two distributions are one, and the library's inverse of Student's is slow.
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(student) if freedom < 10_000.0 => student.inverse_cdf(upper_end(among)),
        _ => z(among),
    }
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
        let reach = student(count.saturating_sub(1).max(1) as f64, among);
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
    /// How many of the numbers were other than 0.
    nonzero: u64,
    sum: i128,
    squares: u128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, value: i64) {
        self.merge(Self {
            count: 1,
            nonzero: u64::from(value != 0),
            sum: value.into(),
            squares: u128::from(value.unsigned_abs()).pow(2),
        });
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.nonzero += other.nonzero;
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

    /// Student's interval is far too narrow when all but a few of the numbers are 0, as the changes
    /// in paired games are. So only those few count as degrees of freedom, and as in Bonett and
    /// Price's interval there is one more of their size each way.
    pub fn mean(&self, among: usize) -> Estimate {
        let usual = self.spread().estimate(self.count, among);
        if self.nonzero == 0 || self.nonzero == self.count {
            return usual;
        }
        let nonzero = self.nonzero as f64;
        let count = self.count as f64;
        let for_freedom = student(nonzero, among) / student(count - 1.0, among);
        usual.widened(for_freedom * (1.0 + 2.0 / nonzero - 2.0 / count).sqrt())
    }

    /// For paired games that each add 1, 0 or -1. The interval is Bonett and Price's, which counts
    /// one more pair that went each way, and so stays honest when few games differ.
    pub fn shift_in_rate(&self, among: usize) -> Estimate {
        let net = self.sum as f64;
        let differing = self.squares as f64 + 2.0;
        let count = self.count as f64 + 2.0;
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

/// The most learners that play one batch: those of two versions.
const MOST_LEARNERS: usize = 8;

/// A number from each game, kept apart by the learner that played it.
///
/// Learners of the same game differ by their luck, and no number of games averages that away. So an
/// interval is widened by as much as the learners differ beyond what their games' luck explains.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByLearner([Moments; MOST_LEARNERS]);

impl ByLearner {
    #[inline]
    pub fn add(&mut self, learner: usize, value: i64) {
        self.0[learner % MOST_LEARNERS].add(value);
    }

    pub fn merge(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            own.merge(other);
        }
    }

    pub fn all(&self) -> Moments {
        let mut all = Moments::default();
        for moments in self.0 {
            all.merge(moments);
        }
        all
    }

    /// How many times wider a 95% interval must be. The variances add up, and the degrees of
    /// freedom are Satterthwaite's.
    ///
    /// One of many intervals is widened by the same factor. Four learners tell nothing of the far
    /// tail, where Student's figure would hide even the largest effect.
    pub fn widening(&self) -> f64 {
        let groups: Vec<_> = self.0.iter().filter(|group| group.count > 1).collect();
        let learners = groups.len() as f64;
        let all = self.all();
        let of_games = all.spread().sd.powi(2) / all.count as f64;
        if learners < 2.0 || of_games == 0.0 {
            return 1.0;
        }
        let mean = groups.iter().map(|group| group.spread().mean).sum::<f64>() / learners;
        let between = groups
            .iter()
            .map(|group| (group.spread().mean - mean).powi(2))
            .sum::<f64>()
            / (learners - 1.0);
        let within = groups
            .iter()
            .map(|group| group.spread().sd.powi(2) / group.count as f64)
            .sum::<f64>()
            / learners;
        let of_learning = (between - within).max(0.0) / learners;
        let total = of_games + of_learning;
        let freedom = (learners - 1.0) * (total / of_learning).powi(2);
        (total / of_games).sqrt() * student(freedom, 1) / z(1)
    }

    pub fn mean(&self, among: usize) -> Estimate {
        self.all().mean(among).widened(self.widening())
    }

    pub fn shift_in_rate(&self, among: usize) -> Estimate {
        let shift = self.all().shift_in_rate(among).widened(self.widening());
        Estimate {
            ci: shift.ci.map(|end| end.clamp(-1.0, 1.0)),
            ..shift
        }
    }

    /// For games that each add 1 or 0.
    pub fn rate(&self) -> Estimate {
        let all = self.all();
        let rate = Estimate {
            value: all.spread().mean,
            ci: rate_interval(all.sum as u64, all.count),
        };
        Estimate {
            ci: rate
                .widened(self.widening())
                .ci
                .map(|end| end.clamp(0.0, 1.0)),
            ..rate
        }
    }
}

/// Wilson's 95% interval for a rate, which stays honest near 0 and 1.
pub fn rate_interval(hits: u64, trials: u64) -> [f64; 2] {
    if trials == 0 {
        return [0.0, 1.0];
    }
    let hits_seen = hits as f64;
    let n = trials as f64;
    let z = z(1);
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
    fn a_change_in_only_a_few_games_is_not_taken_for_certain() {
        let change = |differing| {
            let mut games = Moments::default();
            for game in 0..1000 {
                games.add(if game < differing { 5 } else { 0 });
            }
            games.mean(1)
        };
        // Four games go the same way by chance one time in eight.
        assert!(!change(4).is_detectable() && change(10).is_detectable());
        assert_eq!(change(0).ci, [0.0, 0.0]);
    }

    #[test]
    fn learners_that_disagree_widen_an_interval_and_those_that_agree_do_not() {
        let rate = |wins_in_500: [i64; 4]| {
            let mut games = ByLearner::default();
            for (learner, wins) in wins_in_500.into_iter().enumerate() {
                (0..500).for_each(|game| games.add(learner, i64::from(game < wins)));
            }
            games.rate().ci
        };
        assert_eq!(rate([248, 252, 245, 255]), rate_interval(1000, 2000));
        // Student's interval for these four rates alone is 0.5 plus or minus 0.184.
        let [low, high] = rate([200, 300, 200, 300]);
        assert!(
            (0.30..0.33).contains(&low) && (0.67..0.70).contains(&high),
            "{low} {high}"
        );
    }

    #[test]
    fn a_gain_that_every_learner_makes_stands_out_among_a_hundred_rows() {
        let shift = |gains_in_100: [i64; 4]| {
            let mut games = ByLearner::default();
            for (learner, gains) in gains_in_100.into_iter().enumerate() {
                // Ten games of each learner are turned into losses, and as many more into wins.
                let turned = |game| i64::from(game < gains + 10) - i64::from(game >= 90);
                (0..100).for_each(|game| games.add(learner, turned(game)));
            }
            games.shift_in_rate(100)
        };
        assert!(shift([22, 48, 26, 44]).is_detectable());
        assert!(!shift([0, 60, 0, 0]).is_detectable());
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
