//! Dice as they are written, `2d6+1`, and where their rolls come from.

use crate::engine::{InlineVec, Rng, Seed};
use crate::table::scan::Piece;
use crate::table::words::{grouped, quoted};
use crate::table::{Mention, Notation, NotationError, QUANTITY_LIMIT, Record, Value};

const MOST_DICE: i32 = 100;
const MOST_SIDES: i32 = 1000;

/// A plain number has no dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dice {
    pub count: i32,
    pub sides: i32,
    pub bonus: i32,
}

impl Dice {
    pub const fn of(count: i32, sides: i32) -> Self {
        Self {
            count,
            sides,
            bonus: 0,
        }
    }

    pub fn plus(self, bonus: i32) -> Self {
        Self {
            bonus: self.bonus + bonus,
            ..self
        }
    }

    pub fn parse(text: &str) -> Result<Self, NotationError> {
        let whole = Piece::whole(text);
        let number = |piece: Piece, most: i32, what: &str| match piece.text.parse() {
            Ok(number) if (0..=most).contains(&number) && !piece.text.starts_with('+') => {
                Ok(number)
            }
            _ if piece.text.is_empty() => {
                Err(piece.error(format!("expected {what}, as in `2d6+1`")))
            }
            _ => Err(piece.error(format!(
                "expected {what}, up to {}, not {}",
                grouped(most.into()),
                quoted(piece.text)
            ))),
        };
        let Some((count, rest)) = whole.split_once('d').or(whole.split_once('D')) else {
            return Ok(Self::default().plus(number(
                whole,
                QUANTITY_LIMIT,
                "dice such as `2d6+1`, or a number",
            )?));
        };
        let signed = [('+', 1), ('-', -1), ('−', -1), ('–', -1)]
            .into_iter()
            .find_map(|(sign, way)| Some((rest.split_once(sign)?, way)));
        let sides = signed.map_or(rest, |((sides, _), _)| sides);
        let dice = Self {
            count: if count.text.is_empty() {
                1
            } else {
                number(count, MOST_DICE, "a number of dice")?
            },
            sides: number(sides, MOST_SIDES, "a number of sides")?,
            bonus: signed.map_or(Ok(0), |((_, bonus), way)| {
                Ok(way * number(bonus, QUANTITY_LIMIT, "a number to add")?)
            })?,
        };
        match (dice.count, dice.sides) {
            (0, _) => Err(count.error("there must be at least one die")),
            (_, 0) => Err(sides.error("a die has at least one side")),
            _ => Ok(dice),
        }
    }

    /// `None` if the field is empty, 0 or wrong.
    pub fn read(record: Record, field: &str) -> Option<Self> {
        let dice = record
            .formula(field)
            .map_or(Some(Self::default().plus(record.int(field))), |text| {
                Self::parse(text).ok()
            });
        dice.filter(|dice| *dice != Self::default())
    }

    /// The least and the most. No roll counts for less than 1.
    pub fn range(self) -> [i32; 2] {
        [self.count, self.count * self.sides].map(|sum| (sum + self.bonus).max(1))
    }

    /// Works out the mean as if a roll could count for less than 1, which is near enough for a bot.
    pub fn rough_mean(self) -> f32 {
        ((self.count * (self.sides + 1)) as f32 / 2.0 + self.bonus as f32).max(1.0)
    }

    pub fn mean(self) -> f64 {
        let plain = f64::from(self.count * (self.sides + 1)) / 2.0 + f64::from(self.bonus);
        // Only the sums that fall short of 1 need their odds worked out.
        let short = (1 - self.bonus).clamp(0, self.count * self.sides + 1) as usize;
        let mut odds: Vec<f64> = (0..short)
            .map(|sum| f64::from(u8::from(sum == 0)))
            .collect();
        for _ in 0..self.count {
            let mut window = 0.0;
            let slide = |sum: usize| {
                let at = |back: usize| sum.checked_sub(back).map_or(0.0, |at| odds[at]);
                window += at(1) - at(self.sides as usize + 1);
                window / f64::from(self.sides)
            };
            odds = (0..short).map(slide).collect();
        }
        plain
            + (0..)
                .zip(odds)
                .map(|(sum, odds)| odds * f64::from(1 - sum - self.bonus))
                .sum::<f64>()
    }
}

impl std::fmt::Display for Dice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self {
                count: 0, bonus, ..
            } => write!(f, "{bonus}"),
            Self {
                count,
                sides,
                bonus: 0,
            } => write!(f, "{count}d{sides}"),
            Self {
                count,
                sides,
                bonus,
            } => write!(f, "{count}d{sides}{bonus:+}"),
        }
    }
}

pub struct DiceLine;

impl Notation for DiceLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        Dice::parse(text).map(|_| text.into())
    }

    fn print(&self, value: &Value) -> Option<String> {
        value.as_text().map(String::from)
    }

    fn example(&self) -> &'static str {
        ""
    }

    fn noun(&self) -> &'static str {
        "dice"
    }

    fn mentions(&self, line: &str) -> Result<Vec<Mention>, NotationError> {
        Dice::parse(line).map(|_| Vec::new())
    }
}

/// Each has rolls of its own, so that an edit to one card leaves all others' as they were.
#[derive(Clone, Copy)]
pub enum Occasion {
    Opening,
    HitPoints,
    Initiative,
    CardAction,
    Morale,
    Bot,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DiceRoller {
    seed: Seed,
    rng: Rng,
    /// Faces that come up before chance has a say, the next one last.
    fixed: InlineVec<i32, 4>,
}

impl DiceRoller {
    pub fn new(seed: Seed) -> Self {
        Self {
            seed,
            rng: seed.stream(Occasion::Opening as u32, 0),
            fixed: InlineVec::default(),
        }
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn shake_for(&mut self, occasion: Occasion, number: u32) {
        self.rng = self.seed.stream(occasion as u32, number);
    }

    pub fn fix(&mut self, faces: &[i32]) {
        self.fixed = faces.iter().copied().collect();
    }

    pub fn die(&mut self, sides: i32) -> i32 {
        if self.fixed.is_empty() {
            self.rng.between(1, sides)
        } else {
            self.fixed.remove(0).clamp(1, sides)
        }
    }

    /// The result is at least 1.
    pub fn roll(&mut self, dice: Dice) -> i32 {
        ((0..dice.count).map(|_| self.die(dice.sides)).sum::<i32>() + dice.bonus).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_read_as_people_write_them() {
        for (written, tidy) in [
            ("d6", "1d6"),
            (" 2D8 + 3 ", "2d8+3"),
            ("1d4−1", "1d4-1"),
            ("7", "7"),
        ] {
            assert_eq!(Dice::parse(written).unwrap().to_string(), tidy);
        }
    }

    #[test]
    fn a_mistake_is_placed_at_its_character() {
        for (written, at) in [
            ("2d", 2),
            ("0d6", 0),
            ("1d0", 2),
            ("1d6+", 4),
            ("1d6+x", 4),
            ("101d6", 0),
            ("six", 0),
            ("1d6+1d4", 4),
            ("1d6++1", 4),
        ] {
            assert_eq!(Dice::parse(written).unwrap_err().at, at, "{written}");
        }
    }

    #[test]
    fn the_mean_counts_no_roll_for_less_than_one() {
        let cases = [
            ("2d6+1", [3, 13], 8.0),
            ("1d4-2", [1, 2], 1.25),
            ("2d2-3", [1, 1], 1.0),
            ("2d4-3", [1, 5], 2.25),
            ("3d6-99", [1, 1], 1.0),
            ("5", [5, 5], 5.0),
        ];
        for (written, range, mean) in cases {
            let dice = Dice::parse(written).unwrap();
            assert!(
                dice.range() == range && (dice.mean() - mean).abs() < 1e-9,
                "{written}: {}",
                dice.mean()
            );
        }
    }
}
