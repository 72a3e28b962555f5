//! What a position costs: the HP that has gone, and the HP that is likely to go.

use smallvec::SmallVec;

use super::super::rows::{ByRow, Counterparts, RowNumbers};
use super::features::{Features, LEANINGS};
use super::fingerprint;
use super::network::{Input, Layer, Network};
use crate::engine::{Content, Ending, Fight, FighterId, Rng};

/// HP that is healed counts a little less than HP that was never lost, so that no bot takes a
/// blow only to heal it.
const HEALING_WORTH: f32 = 0.8;
/// The HP that a bot would give to be rid of an enemy that is doing it no harm.
const USUAL_IMPATIENCE: f32 = 0.3;
/// From this turn on, a bot minds more and more that the enemies still stand.
const PATIENT_TURNS: u32 = 12;

/// What a bot has learnt of fights.
#[derive(Clone)]
pub struct FightValue {
    pub rows: RowNumbers,
    /// It answers with the HP that the rest of the fight will cost.
    pub network: Network,
    /// For each row, the HP that one stack of it, or holding it, goes on to heal.
    healing: ByRow<f32>,
    /// For each potion's row, the HP that it is worth keeping for.
    pub(super) potions: ByRow<f32>,
    pub hp_per_gold: f32,
}

/// The rows that might heal the player later, each with how much of it there is.
pub type HealingSources = Vec<(usize, f32)>;

impl FightValue {
    pub fn untrained(content: &Content, luck: &mut Rng) -> Self {
        let rows = RowNumbers::of(content);
        Self {
            rows,
            network: Network::new(LEANINGS, luck),
            healing: ByRow::default(),
            potions: ByRow::default(),
            hp_per_gold: 0.0,
        }
    }

    pub fn carried(&self, counterparts: &Counterparts, rows: RowNumbers) -> Self {
        Self {
            rows,
            network: self.network.carried(counterparts),
            healing: counterparts.carry(&self.healing),
            potions: counterparts.carry(&self.potions),
            hp_per_gold: self.hp_per_gold,
        }
    }

    pub fn features<'a>(&self, content: &'a Content, fight: &'a Fight) -> Features<'a> {
        Features {
            content,
            rows: self.rows,
            fight,
        }
    }

    fn own_statuses(&self, fight: &Fight) -> impl Iterator<Item = (usize, f32)> {
        fight
            .statuses(FighterId::PLAYER)
            .map(|held| (self.rows.status(held.status), held.stacks as f32))
    }

    /// The relics are among them so that no status gets the credit for what a relic heals.
    pub fn healing_sources(&self, fight: &Fight) -> HealingSources {
        let relics = fight
            .relics()
            .iter()
            .map(|relic| (self.rows.relic(*relic), 4.0));
        self.own_statuses(fight).chain(relics).collect()
    }

    /// One step of normalised least squares.
    pub fn learn_healing(&mut self, sources: &HealingSources, healed: f32, rate: f32) {
        let expected: f32 = sources
            .iter()
            .map(|(row, size)| self.healing.at(*row) * size)
            .sum();
        let norm: f32 = sources.iter().map(|(_, size)| size * size).sum::<f32>() + 16.0;
        for (row, size) in sources {
            *self.healing.entry(*row) += rate * (healed - expected) * size / norm;
        }
    }
}

/// The running totals of a fight, which only mean something as differences.
#[derive(Clone, Copy)]
pub struct FightTotals {
    pub lost: f64,
    /// Its rise between two moments is the HP that was healed.
    pub healed: f64,
    gold: f64,
    max_hp: f64,
}

impl FightTotals {
    pub fn of(fight: &Fight) -> Self {
        let lost = fight.counters.hp_lost as f64;
        Self {
            lost,
            healed: lost + f64::from(fight.player().hp),
            gold: fight.counters.gold.into(),
            max_hp: fight.player().max_hp.into(),
        }
    }
}

/// Weighs the positions that can follow from one, in HP. Less is better.
pub struct Judge<'a> {
    pub content: &'a Content,
    value: &'a FightValue,
    start: FightTotals,
    /// What it minds each HP that the enemies have left.
    impatience: f32,
    /// How many had entered the fight at the start.
    fighters: usize,
    /// The belongings that have been fed to the network, by their fingerprint.
    belongings: SmallVec<[(u64, Layer); 8]>,
    /// The memory in which inputs are gathered.
    inputs: Vec<(Input, f32)>,
}

impl<'a> Judge<'a> {
    pub fn new(content: &'a Content, value: &'a FightValue, start: &Fight) -> Self {
        let late = start.counters.turn.saturating_sub(PATIENT_TURNS).min(60);
        let largest = start
            .living_enemies()
            .map(|who| start[who].max_hp)
            .fold(1, i32::max);
        let impatience = USUAL_IMPATIENCE * libm::powf(1.2, late as f32) / largest as f32;
        Self {
            content,
            value,
            start: FightTotals::of(start),
            impatience,
            fighters: start.fighters().len(),
            belongings: SmallVec::new(),
            inputs: Vec::with_capacity(96),
        }
    }

    /// The cost of ending the turn in `fight`, which is played on in `scratch`.
    #[inline]
    pub fn cost_of_ending(&mut self, fight: &Fight, scratch: &mut Fight) -> f32 {
        if fight.counters.ending.is_some() {
            return self.cost(fight);
        }
        scratch.copy_from(fight);
        scratch.pass_round(self.content);
        self.cost(scratch)
    }

    /// `fight` is between two turns, or over.
    fn cost(&mut self, fight: &Fight) -> f32 {
        let now = FightTotals::of(fight);
        let gained = f64::from(HEALING_WORTH) * (now.healed - self.start.healed)
            + (now.max_hp - self.start.max_hp)
            + f64::from(self.value.hp_per_gold) * (now.gold - self.start.gold);
        let so_far = (now.lost - self.start.lost - gained) as f32;
        if fight.counters.ending == Some(Ending::Victory) {
            return so_far;
        }
        let player = fight.player();
        let loss = self.expected_loss(fight);
        let healing: f32 = self
            .value
            .own_statuses(fight)
            .map(|(row, stacks)| self.value.healing.at(row) * stacks)
            .sum();
        let healing = healing.clamp(0.0, loss + (player.max_hp - player.hp).max(0) as f32);
        // Those who have only just come do not count, or no bot would kill an enemy that leaves
        // others behind.
        let standing = fight
            .living_enemies()
            .filter(|who| who.number() < self.fighters);
        let left = standing.map(|who| fight[who].hp as f32 + 0.2 * fight[who].max_hp as f32);
        let delay = self.impatience * left.sum::<f32>();
        let cost = so_far + loss - HEALING_WORTH * healing + delay;
        // Of two ways to lose, the one that came nearer to winning is still the better.
        if fight.counters.ending.is_some() {
            2.0 * cost.max(0.0) + 10.0 * player.max_hp as f32
        } else {
            cost
        }
    }

    fn expected_loss(&mut self, fight: &Fight) -> f32 {
        let network = &self.value.network;
        let features = self.value.features(self.content, fight);
        let piles = fingerprint::of_piles(fight);
        let inputs = &mut self.inputs;
        let belongings = match self.belongings.iter().rfind(|(known, _)| *known == piles) {
            Some((_, layer)) => *layer,
            None => {
                inputs.clear();
                features.belongings(&mut |input, amount| inputs.push((input, amount)));
                let layer = network.with_inputs(&Layer::default(), inputs);
                self.belongings.push((piles, layer));
                layer
            }
        };
        inputs.clear();
        features.field(&mut |input, amount| inputs.push((input, amount)));
        let shared = network.with_inputs(&belongings, inputs);
        let part = |who| {
            inputs.clear();
            features.part(who, &mut |input, amount| inputs.push((input, amount)));
            network.part(&network.with_inputs(&shared, inputs))
        };
        features.parts().map(part).sum()
    }
}
