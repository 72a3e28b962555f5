//! Trying the values of one number, and finding the one that meets a target.

mod parameter;

use std::ops::RangeInclusive;

pub use parameter::{TunedParameter, rows};
use rustc_hash::FxHashSet;

use super::player::{Example, Player};
use super::{Batch, Estimate, Failure, Lab, Summary, Version};
use crate::game::script::Scripted;
use crate::game::{Measure, SetupError};
use crate::rule_sets::with_game;
use crate::table::Problem;
use crate::table::words::grouped;

/// How often a range that was not given is widened in search of the target.
const WIDENINGS: u32 = 3;
pub const USUAL_POINTS: u32 = 9;

#[derive(Clone, PartialEq)]
pub struct Request {
    pub parameter: TunedParameter,
    /// `None` for one around its value.
    pub range: Option<RangeInclusive<i32>>,
    /// How many values are spread over the range.
    pub points: u32,
    pub measure: Measure,
    /// A rate is from 0 to 1.
    pub target: Option<f64>,
}

/// It serialises as `deckbench tune --json` prints it.
#[derive(Clone, serde::Serialize)]
pub struct Tuning {
    pub cell: String,
    pub current: i32,
    pub measure: Measure,
    pub target: Option<f64>,
    /// By value. All are played on the same seeds.
    pub points: Vec<Point>,
    /// The values with which the game cannot be played, each with the reason.
    pub refused: Vec<Refused>,
    pub answer: Option<Answer>,
}

#[derive(Clone, serde::Serialize)]
pub struct Point {
    pub value: i32,
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(skip)]
    pub example: Example,
}

#[derive(Clone, serde::Serialize)]
pub struct Refused {
    pub value: i32,
    pub reason: String,
}

#[derive(Clone, serde::Serialize)]
pub struct Answer {
    /// The one that came nearest to the target.
    pub value: i32,
    /// On fresh seeds, since the best of several tries flatters itself.
    pub confirmed: Summary,
    /// Whether the target lies in the interval of that.
    pub meets_target: bool,
    /// Whether some values came out above the target and some below.
    pub in_reach: bool,
}

impl Answer {
    /// Where no value reaches the target, the nearest is only the most extreme one that was tried.
    pub fn is_worth_applying(&self) -> bool {
        self.in_reach || self.meets_target
    }
}

impl Tuning {
    pub fn estimate(&self, point: &Point) -> Estimate {
        point.summary.estimate(self.measure)
    }

    /// Whether every value played just the same games.
    fn is_flat(&self) -> bool {
        self.points.len() > 1
            && self
                .points
                .windows(2)
                .all(|pair| pair[0].summary == pair[1].summary)
    }

    fn has_tried(&self, value: i32) -> bool {
        self.points.iter().any(|point| point.value == value)
            || self.refused.iter().any(|refused| refused.value == value)
    }

    /// Two neighbours with the target between them, as near to the current value as there are any.
    fn bracket(&self, target: f64) -> Option<(i32, i32)> {
        let miss = |point| self.estimate(point).value - target;
        let crossings = self
            .points
            .windows(2)
            .filter(|pair| miss(&pair[0]) * miss(&pair[1]) <= 0.0);
        crossings
            .map(|pair| (pair[0].value, pair[1].value))
            .min_by_key(|(low, high)| (low + high - 2 * self.current).abs())
    }

    /// One sentence on the answer.
    pub fn conclusion(&self) -> Option<String> {
        let answer = self.answer.as_ref()?;
        let measure = self.measure;
        let fresh = answer.confirmed.estimate(measure);
        let target = measure.level(self.target?);
        let gives = format!(
            "{} gives {} ({}) on fresh seeds",
            answer.value,
            measure.level(fresh.value),
            measure.interval(fresh)
        );
        Some(match (answer.meets_target, answer.in_reach) {
            _ if self.is_flat() => {
                format!("No value that was tried changes these games, and {gives}.")
            }
            (true, true) => format!("{gives}, which meets the target of {target}."),
            (true, false) => {
                format!("{gives}, which so few games cannot tell from the target of {target}.")
            }
            (false, true) => format!("{gives}. No whole number came nearer to {target}."),
            (false, false) => {
                format!("No value that was tried reaches {target}. The nearest, {gives}.")
            }
        })
    }
}

fn spread(range: &RangeInclusive<i32>, points: u32) -> Vec<i32> {
    let least = i64::from(*range.start());
    let span = i64::from(range.end() - range.start());
    let gaps = i64::from(points.max(2) - 1);
    let mut values: Vec<_> = (0..=gaps)
        .map(|at| (least + (span * at + gaps / 2) / gaps) as i32)
        .collect();
    values.dedup();
    values
}

struct Tuner<'a> {
    lab: Lab<'a>,
    version: &'a Version,
    parameter: &'a TunedParameter,
    tuning: Tuning,
    show: &'a mut dyn FnMut(Tuning),
}

impl Tuner<'_> {
    fn turned_to(&self, value: i32) -> Version {
        let mut document = self.version.document.clone();
        self.parameter
            .turn(&self.version.document, value)
            .apply(&mut document);
        Version::checked(document)
    }

    /// One fight looks only at its own rows, and a value must break no other.
    fn sound(&self, value: i32) -> Result<Version, SetupError> {
        let turned = self.turned_to(value);
        let known: FxHashSet<_> = self
            .version
            .problems
            .errors()
            .map(Problem::location)
            .collect();
        let new: Vec<_> = turned
            .problems
            .errors()
            .filter(|error| !known.contains(&error.location()))
            .cloned()
            .collect();
        if new.is_empty() {
            Ok(turned)
        } else {
            Err(SetupError::Content(new))
        }
    }

    /// Each value is played by what `teacher` has learnt, so that no luck of learning bends the
    /// curve.
    fn try_all<G: Scripted>(&mut self, teacher: &Player<G>, values: &[i32]) -> Result<(), Failure> {
        let batch = self.lab.batch;
        let values: Vec<_> = values
            .iter()
            .copied()
            .filter(|value| !self.tuning.has_tried(*value))
            .collect();
        self.lab
            .progress
            .expect_games(batch.games.saturating_mul(values.len() as u64));
        for value in values {
            match self
                .sound(value)
                .and_then(|turned| teacher.on_variant(&turned))
            {
                Ok(player) => {
                    let summary =
                        self.lab
                            .side_by_side(std::slice::from_ref(&player), None, |_| {})?[0]
                            .totals
                            .summary::<G>(batch);
                    self.tuning.points.push(Point {
                        value,
                        summary,
                        example: player.example(batch.seed, 0),
                    });
                    self.tuning.points.sort_by_key(|point| point.value);
                }
                Err(SetupError::Content(ref errors)) if let [first, ..] = &errors[..] => {
                    self.tuning.refused.push(Refused {
                        value,
                        reason: first.to_string(),
                    })
                }
                Err(error) => self.tuning.refused.push(Refused {
                    value,
                    reason: error.to_string(),
                }),
            }
            (self.show)(self.tuning.clone());
        }
        Ok(())
    }

    fn run<G: Scripted>(mut self, request: &Request) -> Result<Tuning, Failure> {
        let batch = self.lab.batch;
        let current = self.parameter.value;
        let teacher = self
            .lab
            .player::<G>(self.version, &batch.setup, &batch.bot)?;
        let mut range = request
            .range
            .clone()
            .unwrap_or_else(|| self.parameter.usual_range());
        self.try_all(&teacher, &spread(&range, request.points))?;
        self.try_all(
            &teacher,
            &Vec::from_iter(range.contains(&current).then_some(current)),
        )?;
        let Some(target) = request.target else {
            return Ok(self.tuning);
        };

        for _ in 0..if request.range.is_none() {
            WIDENINGS
        } else {
            0
        } {
            if self.tuning.bracket(target).is_none() {
                let reach = range.end() - range.start();
                range = self
                    .parameter
                    .within_limits(range.start() - reach..=range.end() + reach);
                self.try_all(&teacher, &[*range.start(), *range.end()])?;
            }
        }
        while let Some(middle) = self
            .tuning
            .bracket(target)
            .map(|(low, high)| low.midpoint(high))
            && !self.tuning.has_tried(middle)
        {
            self.try_all(&teacher, &[middle])?;
        }

        let tuning = &self.tuning;
        let miss = |point: &&Point| {
            (
                (tuning.estimate(point).value - target).abs(),
                (point.value - current).abs(),
            )
        };
        let nearest = tuning.points.iter().min_by(|a, b| {
            miss(a)
                .0
                .total_cmp(&miss(b).0)
                .then(miss(a).1.cmp(&miss(b).1))
        });
        let Some(value) = nearest.map(|point| {
            if tuning.is_flat() {
                current
            } else {
                point.value
            }
        }) else {
            return Ok(self.tuning);
        };
        let fresh = Batch {
            seed: batch.seed.apart(),
            ..batch.clone()
        };
        let confirmed = Lab {
            batch: &fresh,
            ..self.lab
        }
        .summary(&self.turned_to(value), &mut |_| {})?;
        let [low, high] = confirmed.estimate(request.measure).ci;
        let answer = Answer {
            value,
            confirmed,
            meets_target: (low..=high).contains(&target),
            in_reach: tuning.bracket(target).is_some(),
        };
        self.tuning.answer = Some(answer);
        Ok(self.tuning)
    }
}

impl Lab<'_> {
    pub fn tune(
        self,
        version: &Version,
        request: &Request,
        show: &mut dyn FnMut(Tuning),
    ) -> Result<Tuning, Failure> {
        let Request {
            parameter,
            measure,
            target,
            ..
        } = request;
        let cell = parameter.place(&version.document);
        if let Some(range) = &request.range {
            let [least, most] = [parameter.limits.start(), parameter.limits.end()]
                .map(|limit| grouped((*limit).into()));
            if !parameter.limits.contains(range.start()) || !parameter.limits.contains(range.end())
            {
                return Err(Failure::request(format!(
                    "{cell} can only be from {least} to {most}"
                )));
            }
            if range.is_empty() {
                return Err(Failure::request(format!(
                    "there is no value from {} to {}",
                    range.start(),
                    range.end()
                )));
            }
        }
        let tuning = Tuning {
            cell,
            current: parameter.value,
            measure: *measure,
            target: *target,
            points: Vec::new(),
            refused: Vec::new(),
            answer: None,
        };
        let tuner = Tuner {
            lab: self,
            version,
            parameter,
            tuning,
            show,
        };
        with_game!(version.rule_set(), G => tuner.run::<G>(request))
    }
}
