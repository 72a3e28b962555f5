//! The ten by ten board, and sets of its squares as bits.

use crate::game::Side;

pub const SIDE: u8 = 10;

/// Ten for each row from white's, and one for each column from `a`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Square(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares(u128);

impl Square {
    pub fn at(column: u8, row: u8) -> Self {
        Self(row * SIDE + column)
    }

    /// The half of a seat that it goes by.
    pub fn seat(side: Side) -> Self {
        Self([4, 94][side])
    }

    pub fn column(self) -> u8 {
        self.0 % SIDE
    }

    pub fn row(self) -> u8 {
        self.0 / SIDE
    }

    /// Either half of a seat is the seat.
    pub fn whole(self) -> Self {
        if matches!(self.0, 5 | 95) {
            Self(self.0 - 1)
        } else {
            self
        }
    }

    /// Returns this square, or both halves if it is a seat.
    pub fn extent(self) -> Squares {
        Squares(if matches!(self.whole().0, 4 | 94) {
            3 << self.whole().0
        } else {
            1 << self.0
        })
    }

    /// Counts the distance in king's steps, whatever stands between.
    pub fn distance(self, to: Self) -> i32 {
        let span = |square: Self| {
            (
                square.whole().column(),
                square.whole().column() + u8::from(matches!(square.whole().0, 4 | 94)),
            )
        };
        let (a_left, a_right) = span(self);
        let (b_left, b_right) = span(to);
        a_left
            .saturating_sub(b_right)
            .max(b_left.saturating_sub(a_right))
            .max(self.row().abs_diff(to.row()))
            .into()
    }

    /// What is met first in each of the eight directions.
    pub fn in_sight(self, occupied: Squares) -> Squares {
        let ways = (-1..=1)
            .flat_map(|across| (-1..=1).map(move |up| (across, up)))
            .filter(|way| *way != (0, 0));
        let first = |(across, up)| {
            let step = |from: &Self| {
                let within =
                    |line: u8, by: i8| line.checked_add_signed(by).filter(|line| *line < SIDE);
                Some(Self::at(
                    within(from.column(), across)?,
                    within(from.row(), up)?,
                ))
            };
            std::iter::successors(step(&self), step).find(|square| occupied.has(*square))
        };
        ways.filter_map(first).collect()
    }
}

impl std::fmt::Display for Square {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column()), self.row())
    }
}

impl std::str::FromStr for Square {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        match name.trim().to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'j', row @ b'0'..=b'9'] => {
                Ok(Self::at(column - b'a', row - b'0').whole())
            }
            _ => Err(()),
        }
    }
}

impl serde::Serialize for Square {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Squares {
    pub const ALL: Self = Self((1 << 100) - 1);
    /// A bit at the start of each row.
    const FIRST_COLUMN: u128 = Self::ALL.0 / 1023;

    /// A side's four rows.
    pub fn territory(side: Side) -> Self {
        Self(((1 << 40) - 1) << [0, 60][side])
    }

    pub fn has(self, square: Square) -> bool {
        self.0 >> square.0 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These, and all that are a king's step from one.
    pub fn spread(self) -> Self {
        let row = self.0
            | (self.0 << 1 & Self::ALL.0 & !Self::FIRST_COLUMN)
            | (self.0 & !Self::FIRST_COLUMN) >> 1;
        Self((row | row << SIDE | row >> SIDE) & Self::ALL.0)
    }

    /// These, and what is up to `steps` from them along `open` squares.
    pub fn walk(self, steps: i32, open: Self) -> Self {
        let mut reached = self;
        for _ in 0..steps {
            let further = reached | reached.spread() & open;
            if std::mem::replace(&mut reached, further) == further {
                break;
            }
        }
        reached
    }

    /// A seat comes once.
    pub fn iter(self) -> impl Iterator<Item = Square> + Clone {
        let second_halves = 1 << 5 | 1 << 95;
        let mut left = self.0 & !second_halves | (self.0 & second_halves) >> 1;
        std::iter::from_fn(move || {
            let next = (left != 0).then(|| Square(left.trailing_zeros() as u8));
            left &= left.wrapping_sub(1);
            next
        })
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares
            .into_iter()
            .fold(Self(0), |all, square| all | square.extent())
    }
}

impl std::ops::BitOr for Squares {
    type Output = Self;

    fn bitor(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }
}

impl std::ops::BitAnd for Squares {
    type Output = Self;

    fn bitand(self, filter: Self) -> Self {
        Self(self.0 & filter.0)
    }
}

impl std::ops::Sub for Squares {
    type Output = Self;

    fn sub(self, less: Self) -> Self {
        Self(self.0 & !less.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_agree_with_distance_and_never_wrap_round_the_edge() {
        for from in Squares::ALL.iter() {
            let near: Squares = Squares::ALL
                .iter()
                .filter(|to| from.distance(*to) <= 2)
                .collect();
            assert_eq!(
                from.extent()
                    .walk(2, Squares::ALL)
                    .iter()
                    .collect::<Squares>(),
                near,
                "{from}"
            );
            assert_eq!(from.to_string().parse(), Ok(from));
        }
    }
}
