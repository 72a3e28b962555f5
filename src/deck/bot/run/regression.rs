//! Ridge regression over sparse inputs, by coordinate descent.

use std::hash::Hash;

use rustc_hash::FxHashMap;

const SWEEPS: usize = 25;

/// What a weight is taken to be before any sample, and how firmly: as firmly as by samples whose
/// squared inputs add up to `firmness`.
#[derive(Clone, Copy)]
pub struct Prior {
    pub weight: f32,
    pub firmness: f32,
}

struct Column<Term> {
    term: Term,
    /// Each sample that has the term, with how much of it.
    entries: Vec<(u32, f32)>,
}

/// Terms are solved for in the order in which they were first met, so the result does not depend
/// on how they are numbered.
pub struct Regression<Term> {
    places: FxHashMap<Term, usize>,
    columns: Vec<Column<Term>>,
    /// What is left to explain of each sample.
    pub residuals: Vec<f32>,
}

impl<Term: Copy + Eq + Hash> Regression<Term> {
    pub fn new(outcomes: Vec<f32>) -> Self {
        Self {
            places: FxHashMap::default(),
            columns: Vec::new(),
            residuals: outcomes,
        }
    }

    /// Samples are given in their order.
    pub fn add(&mut self, sample: usize, term: Term, amount: f32) {
        let place = *self.places.entry(term).or_insert(self.columns.len());
        if place == self.columns.len() {
            self.columns.push(Column {
                term,
                entries: Vec::new(),
            });
        }
        let entries = &mut self.columns[place].entries;
        match entries.last_mut() {
            Some((last, sum)) if *last as usize == sample => *sum += amount,
            _ => entries.push((sample as u32, amount)),
        }
    }

    pub fn solve(&mut self, prior: impl Fn(Term) -> Prior) -> Vec<(Term, f32)> {
        let mut weights = vec![0.0; self.columns.len()];
        for sweep in 0..=SWEEPS {
            for (column, weight) in self.columns.iter().zip(&mut weights) {
                let prior = prior(column.term);
                let mut pull = prior.firmness * (prior.weight - *weight);
                let mut firmness = prior.firmness;
                for (sample, amount) in &column.entries {
                    pull += amount * self.residuals[*sample as usize];
                    firmness += amount * amount;
                }
                let change = if sweep == 0 {
                    prior.weight
                } else {
                    pull / firmness
                };
                *weight += change;
                for (sample, amount) in &column.entries {
                    self.residuals[*sample as usize] -= change * amount;
                }
            }
        }
        self.columns
            .iter()
            .map(|column| column.term)
            .zip(weights)
            .collect()
    }
}
