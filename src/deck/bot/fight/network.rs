//! A small neural network over sparse inputs, whose answer is a sum of positive parts.
//!
//! Each part is the exponential of one hidden layer's output. What a fight costs is mostly a
//! product (an enemy's HP, times its strength, over the deck's), so in that form what is learnt
//! against one enemy holds against the next. Exponentials come from `libm`, which gives the same
//! bits on every platform.

use super::super::rows::{ByRow, Counterparts};
use crate::engine::Rng;

const WIDTH: usize = 32;
/// How many inputs there can be about one row of the content.
const ASPECTS: usize = 8;
/// How many inputs there can be about no row.
const GENERAL: usize = 16;
/// No part grows beyond the exponential of this, whatever the inputs.
const LARGEST_EXPONENT: f32 = 16.0;
/// The output weights are fixed, and half of the hidden units count against. Only the first layer
/// learns, which is steadier on so few games.
const DIRECT_OUTPUT: f32 = 0.4;
const HIDDEN_OUTPUT: f32 = 0.33;
/// An input's hidden weights start at random, in a range this wide.
const STARTING_SPREAD: f32 = 0.5;
/// It keeps an input's first few steps small.
const STARTING_EXPERIENCE: f32 = 20.0;
/// Below this many HP, an error no longer counts for more the smaller the answer is.
const SMALL_COST: f32 = 2.0;
/// One surprise counts for no more than so many times the answer.
const LARGEST_ERROR: f32 = 4.0;

/// The first lane goes to the output as it is. The others are the hidden units.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Layer([f32; WIDTH]);

impl Layer {
    /// If two inputs both started at zero, learning would be slow to find that they need each
    /// other.
    fn random(luck: &mut Rng) -> Self {
        let mut lanes = std::array::from_fn(|_| (luck.fraction() - 0.5) * STARTING_SPREAD);
        lanes[0] = 0.0;
        Self(lanes)
    }
    #[inline]
    fn add(&mut self, other: &Self, times: f32) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own += times * other;
        }
    }

    /// Adds up in eight running sums, which the compiler can keep in vector registers.
    #[inline]
    fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; 8];
        for (own, other) in self
            .0
            .as_chunks::<8>()
            .0
            .iter()
            .zip(other.0.as_chunks::<8>().0)
        {
            for lane in 0..8 {
                sums[lane] += own[lane] * other[lane];
            }
        }
        sums.iter().sum()
    }

    #[inline]
    fn rectified(&self) -> Self {
        let mut lanes = self.0.map(|lane| if lane > 0.0 { lane } else { 0.0 });
        lanes[0] = self.0[0];
        Self(lanes)
    }
}

#[derive(Clone, Copy)]
pub enum Input {
    General(u8),
    /// A row, and which of its aspects.
    About(u32, u8),
}

impl Input {
    pub const fn general(number: usize) -> Self {
        assert!(number < GENERAL);
        Self::General(number as u8)
    }

    #[inline]
    pub fn about(row: usize, aspect: usize) -> Self {
        Self::About(row as u32, aspect as u8)
    }
}

/// One position, as the inputs that all parts share and those of each part.
#[derive(Clone, Default)]
pub struct Inputs {
    pub shared: Vec<(Input, f32)>,
    pub parts: Vec<Vec<(Input, f32)>>,
}

#[derive(Clone)]
pub struct Network {
    /// For each input about a row, its place in `weights`. One that has never been met has place 0,
    /// which is all zeros, so a row that no game meets changes no answer and takes no memory.
    places: ByRow<[u32; ASPECTS]>,
    weights: Vec<Layer>,
    /// The squared gradients so far, for each place. What has been met often moves slowly.
    experience: Vec<f32>,
    output: Layer,
    /// For the first weights of each input, in the order in which games meet them.
    luck: Rng,
}

impl Network {
    /// `leanings` are what the direct lane of some general inputs starts with.
    pub fn new(leanings: &[(Input, f32)], luck: &mut Rng) -> Self {
        let mut weights = vec![Layer::default()];
        weights.extend((0..GENERAL).map(|_| Layer::random(luck)));
        for (input, leaning) in leanings {
            if let Input::General(number) = input {
                weights[1 + usize::from(*number)].0[0] = *leaning / DIRECT_OUTPUT;
            }
        }
        let mut output = Layer(std::array::from_fn(|lane| {
            [1.0, -1.0][lane % 2] * HIDDEN_OUTPUT
        }));
        output.0[0] = DIRECT_OUTPUT;
        Self {
            places: ByRow::default(),
            experience: vec![0.0; weights.len()],
            weights,
            output,
            luck: luck.fork(),
        }
    }

    /// The same network, for content in which the rows have other numbers.
    pub fn carried(&self, counterparts: &Counterparts) -> Self {
        Self {
            places: counterparts.carry(&self.places),
            ..self.clone()
        }
    }

    #[inline]
    fn place(&self, input: Input) -> usize {
        match input {
            Input::General(number) => 1 + usize::from(number),
            Input::About(row, aspect) => self.places.at(row as usize)[usize::from(aspect)] as usize,
        }
    }

    /// Inlined, its sums are no longer kept in vector registers.
    #[inline(never)]
    pub fn with_inputs(&self, layer: &Layer, inputs: &[(Input, f32)]) -> Layer {
        let mut layer = *layer;
        for (input, amount) in inputs {
            layer.add(&self.weights[self.place(*input)], *amount);
        }
        layer
    }

    /// The answer of a part whose inputs have all been fed to `layer`.
    #[inline(never)]
    pub fn part(&self, layer: &Layer) -> f32 {
        libm::expf(layer.rectified().dot(&self.output).min(LARGEST_EXPONENT))
    }

    fn layers(&self, inputs: &Inputs) -> impl Iterator<Item = Layer> {
        let shared = self.with_inputs(&Layer::default(), &inputs.shared);
        inputs
            .parts
            .iter()
            .map(move |part| self.with_inputs(&shared, part))
    }

    pub fn answer(&self, inputs: &Inputs) -> f32 {
        self.layers(inputs).map(|layer| self.part(&layer)).sum()
    }

    /// Moves the answer towards `truth`. The error counts in proportion to the answer, so that
    /// a fight that costs 2 HP is learnt as well as one that costs 200.
    pub fn learn(&mut self, inputs: &Inputs, truth: f32, rate: f32) {
        let parts: smallvec::SmallVec<[_; 4]> = self
            .layers(inputs)
            .map(|layer| (layer, self.part(&layer)))
            .collect();
        let answer: f32 = parts.iter().map(|(_, part)| part).sum::<f32>() + f32::EPSILON;
        let error = ((answer - truth) / (answer + SMALL_COST)).max(-LARGEST_ERROR);
        let mut of_all = Layer::default();
        for ((layer, part), own) in parts.iter().zip(&inputs.parts) {
            let blame = error * part / answer;
            let is_active = |lane: usize| lane == 0 || layer.0[lane] > 0.0;
            let gradient = Layer(std::array::from_fn(|lane| {
                if is_active(lane) {
                    blame * self.output.0[lane]
                } else {
                    0.0
                }
            }));
            self.descend(own, &gradient, rate);
            of_all.add(&gradient, 1.0);
        }
        self.descend(&inputs.shared, &of_all, rate);
    }

    /// One step of AdaGrad, with one sum for each input.
    fn descend(&mut self, inputs: &[(Input, f32)], gradient: &Layer, rate: f32) {
        let size = gradient.dot(gradient);
        for (input, amount) in inputs {
            if let (Input::About(row, aspect), 0) = (*input, self.place(*input)) {
                self.places.entry(row as usize)[usize::from(aspect)] = self.weights.len() as u32;
                self.weights.push(Layer::random(&mut self.luck));
                self.experience.push(0.0);
            }
            let place = self.place(*input);
            let experience = &mut self.experience[place];
            *experience += size * amount * amount;
            let step = rate * amount / (*experience + STARTING_EXPERIENCE).sqrt();
            self.weights[place].add(gradient, -step);
        }
    }
}
