//! What an enemy may do next, given its last move and how many times running it has made it.
//!
//! Most weights and conditions of moves ask about nothing else, so they are worked out the first
//! time that it comes to this, and not at every turn.

use std::sync::OnceLock;

use super::{Amount, Calculation, Content, EnemyId, LineId, MoveId, Pattern, Subject};
use crate::engine::formula::{Expression, Known};

/// Streaks below this have an outlook each. Longer ones share two: one while the move may go on, and
/// one when it may not.
const COUNTED: u32 = 3;

#[derive(Clone, Default)]
pub struct Outlooks([OnceLock<Outlook>; COUNTED as usize + 2]);

#[derive(Clone)]
#[repr(u8)]
pub enum Outlook {
    Certain(MoveId),
    /// The weights are known, and add up to `total`.
    Odds {
        weights: Vec<(MoveId, u64)>,
        total: u64,
    },
    /// It depends on the fight. The first of `tried` that is open is taken, or else one of `drawn`.
    Open {
        tried: Vec<Prospect>,
        drawn: Option<Vec<Prospect>>,
    },
}

/// A move is open if its weight is above 0 and its condition holds.
#[derive(Clone)]
pub struct Prospect {
    pub id: MoveId,
    pub weight: Pending,
    pub when: Pending,
}

#[derive(Clone)]
pub enum Pending {
    Known(i32),
    Open(Box<Calculation>),
}

impl Pending {
    fn of(
        line: LineId,
        streaks: Known<Subject>,
        compile: impl Fn(Known<Subject>) -> Expression<Subject>,
    ) -> Self {
        let calculation = Calculation::new(line, |known| {
            compile(&|subject| streaks(subject).or_else(|| known(subject)))
        });
        match calculation.expression.constant() {
            Some(value) => Self::Known(value),
            None => Self::Open(Box::new(calculation)),
        }
    }
}

impl Prospect {
    /// Its weight, or 0 if its condition fails. `None` if that depends on the fight.
    fn known_weight(&self) -> Option<u64> {
        match (&self.when, &self.weight) {
            (Pending::Known(0), Pending::Known(_)) => Some(0),
            (Pending::Known(_), Pending::Known(weight)) => Some((*weight).max(0) as u64),
            _ => None,
        }
    }
}

impl Content {
    /// `streak` is 0 before its first move.
    #[inline]
    pub(in crate::engine) fn outlook(&self, enemy: EnemyId, last: MoveId, streak: u32) -> &Outlook {
        let made = &self[last];
        let place = match streak {
            ..COUNTED => streak,
            _ => COUNTED + u32::from(streak >= made.max_repeat),
        };
        made.outlooks.0[place as usize].get_or_init(move || self.look_out(enemy, last, streak))
    }

    fn look_out(&self, enemy: EnemyId, last: MoveId, streak: u32) -> Outlook {
        let enemy = &self[enemy];
        if let Some(first) = enemy.first_move.filter(|_| streak == 0) {
            return Outlook::Certain(first);
        }
        let known = |subject: &Subject| match subject.def().is_a_streak() {
            false => None,
            true if self[last].keys.contains(&subject.name) => {
                (streak < COUNTED).then_some(streak as i32)
            }
            true => Some(0),
        };
        let weighed = |id| self.prospect(id, self[id].weight, &known);
        let unweighed = |id| self.prospect(id, Amount::Fixed(1), &known);
        let is_spent = |id: &MoveId| *id == last && streak >= self[last].max_repeat;
        let fresh = (enemy.moves.clone().map(MoveId)).filter(|id| !is_spent(id));

        let bound = self[last].next.filter(|_| streak > 0);
        let mut in_order: Box<dyn Iterator<Item = Prospect>> =
            Box::new(bound.into_iter().map(unweighed));
        match enemy.pattern {
            Pattern::Cycle => {
                let start = if streak > 0 {
                    last.0 + 1
                } else {
                    enemy.moves.start
                };
                let round = (start..enemy.moves.end).chain(enemy.moves.start..start);
                in_order = Box::new(in_order.chain(round.map(MoveId).map(unweighed)));
            }
            Pattern::First => in_order = Box::new(in_order.chain(fresh.clone().map(weighed))),
            Pattern::Random => {}
        }
        let mut tried = Vec::new();
        for prospect in in_order {
            match prospect.known_weight() {
                Some(0) => {}
                Some(_) if tried.is_empty() => return Outlook::Certain(prospect.id),
                _ => tried.push(prospect),
            }
        }
        if enemy.pattern != Pattern::Random {
            return Outlook::Open { tried, drawn: None };
        }

        let is_possible = |prospect: &Prospect| prospect.known_weight() != Some(0);
        let drawn: Vec<_> = fresh.map(weighed).filter(is_possible).collect();
        let weights: Option<Vec<_>> = (drawn.iter())
            .map(|prospect| Some((prospect.id, prospect.known_weight()?)))
            .collect();
        match weights {
            Some(weights) if tried.is_empty() => Outlook::Odds {
                total: weights.iter().map(|(_, weight)| weight).sum(),
                weights,
            },
            _ => Outlook::Open {
                tried,
                drawn: Some(drawn),
            },
        }
    }

    fn prospect(&self, id: MoveId, weight: Amount, streaks: Known<Subject>) -> Prospect {
        Prospect {
            id,
            weight: match weight {
                Amount::Fixed(weight) => Pending::Known(weight),
                Amount::Stacks => Pending::Known(0),
                Amount::Formula(id) => Pending::of(LineId::Formula(id), streaks, |known| {
                    self[id].parsed.compile_knowing(known)
                }),
            },
            when: self[id].when.map_or(Pending::Known(1), |id| {
                Pending::of(LineId::Condition(id), streaks, |known| {
                    self[id].parsed.compile_knowing(known)
                })
            }),
        }
    }
}
