//! The chance of winning a run from each floor, by health and strength.
//!
//! Practice notes what each room did to the player. Working back from the last floor through those
//! notes gives the chance from anywhere, and with it what HP is worth beside a better deck.

use crate::engine::{Keyword, RoomKind};

const HEALTHS: usize = 11;
const STRENGTHS: usize = 13;
/// The table reaches so far to either side of the usual strength.
const STRENGTH_REACH: f32 = 1.8;
/// Strength is measured on HP lost plus a constant, so real losses change a little faster than it
/// says.
const STEEPNESS: f32 = 1.2;
/// How many visits from the nearest floors stand for a room.
const VISITS_PER_ROOM: usize = 48;

/// All that the outlook knows of a player.
#[derive(Clone, Copy, Default)]
pub struct HealthAndStrength {
    /// HP as a share of the maximum.
    pub health: f32,
    /// It takes in the maximum HP, since twice the HP is as good as half the losses.
    pub strength: f32,
}

/// What one room did to the player. HP is a share of the maximum.
#[derive(Clone, Copy)]
pub struct Visit {
    pub floor: usize,
    pub kind: RoomKind,
    /// In a room without a fight, whether the player went for HP or for strength.
    pub was_careful: bool,
    pub was_a_fight: bool,
    pub strength: f32,
    pub lost: f32,
    pub healed: f32,
    pub strength_gained: f32,
}

/// The logarithm of the chance of winning.
#[derive(Clone)]
struct ChanceTable {
    usual_strength: f32,
    cells: [[f32; STRENGTHS]; HEALTHS],
}

#[derive(Clone)]
struct Floor {
    /// On entering whichever room it turns out to have.
    any_room: ChanceTable,
    rooms: Vec<(RoomKind, ChanceTable)>,
}

#[derive(Clone, Default)]
pub struct Outlook {
    /// By floor, from 0. There is none for a floor that practice never came to.
    floors: Vec<Option<Floor>>,
}

impl ChanceTable {
    fn filled(usual_strength: f32, chance: impl Fn(HealthAndStrength) -> f32) -> Self {
        let cell = |health: usize, strength: usize| {
            chance(HealthAndStrength {
                health: (health as f32 / (HEALTHS - 1) as f32).max(0.01),
                strength: usual_strength
                    + STRENGTH_REACH * (2.0 * strength as f32 / (STRENGTHS - 1) as f32 - 1.0),
            })
        };
        let cells =
            std::array::from_fn(|health| std::array::from_fn(|strength| cell(health, strength)));
        Self {
            usual_strength,
            cells,
        }
    }

    /// Between the cells it is a straight line, which goes on beyond the weakest.
    fn at(&self, standing: HealthAndStrength) -> f32 {
        let locate = |place: f32, count: usize| {
            let place = place.min((count - 1) as f32);
            let below = (place as usize).min(count - 2);
            (below, place - below as f32)
        };
        let strength = (standing.strength - self.usual_strength) / STRENGTH_REACH;
        let (row, up) = locate(standing.health * (HEALTHS - 1) as f32, HEALTHS);
        let (column, across) = locate((strength + 1.0) / 2.0 * (STRENGTHS - 1) as f32, STRENGTHS);
        let along = |row: &[f32; STRENGTHS]| row[column] + across * (row[column + 1] - row[column]);
        (1.0 - up) * along(&self.cells[row]) + up * along(&self.cells[row + 1])
    }
}

/// The logarithm of the mean of chances that are given as logarithms.
fn mean_chance(chances: impl Iterator<Item = f32>) -> f32 {
    let chances: smallvec::SmallVec<[f32; VISITS_PER_ROOM]> = chances.collect();
    let best = chances.iter().copied().fold(f32::MIN, f32::max);
    let sum: f32 = chances.iter().map(|chance| libm::expf(chance - best)).sum();
    best + libm::logf(sum / chances.len() as f32)
}

impl Visit {
    /// The logarithm of the chance of winning, if the room goes for `standing` as it went then.
    fn chance(&self, standing: HealthAndStrength, onward: Option<&ChanceTable>) -> f32 {
        let scale = if self.was_a_fight {
            libm::expf(STEEPNESS * (self.strength - standing.strength))
        } else {
            1.0
        };
        let lost = self.lost * scale;
        // Death comes by degrees, so that a few dozen visits give a smooth table, and so that of
        // two hopeless decks the stronger is still the better.
        let danger = (lost / standing.health).min(1e4);
        let squared = danger * danger;
        let survival = -libm::log1pf(squared * squared * squared * squared);
        let after = HealthAndStrength {
            health: ((standing.health - lost).max(0.02) + self.healed).min(1.0),
            strength: standing.strength + self.strength_gained,
        };
        survival + onward.map_or(0.0, |table| table.at(after))
    }
}

impl Outlook {
    pub fn learn(visits: &[Visit]) -> Self {
        let last = visits.iter().map(|visit| visit.floor).max().unwrap_or(0);
        let mut floors = vec![None; last + 1];
        let mut onward: Option<ChanceTable> = None;
        for floor in (0..=last).rev() {
            let here: Vec<_> = visits.iter().filter(|visit| visit.floor == floor).collect();
            if here.is_empty() {
                continue;
            }
            let usual = here.iter().map(|visit| visit.strength).sum::<f32>() / here.len() as f32;
            let mut nearest: Vec<_> = visits.iter().collect();
            nearest.sort_by_key(|visit| visit.floor.abs_diff(floor));
            let mut rooms = Vec::new();
            let mut shares = Vec::new();
            for kind in RoomKind::ALL {
                let count = here.iter().filter(|visit| visit.kind == *kind).count();
                if count > 0 {
                    rooms.push((*kind, room_table(&nearest, *kind, usual, onward.as_ref())));
                    shares.push(count as f32 / here.len() as f32);
                }
            }
            let any_room = ChanceTable::filled(usual, |standing| {
                let chances = rooms.iter().map(|(_, table)| table.at(standing));
                let best = chances.clone().fold(f32::MIN, f32::max);
                best + libm::logf(
                    chances
                        .zip(&shares)
                        .map(|(chance, share)| share * libm::expf(chance - best))
                        .sum(),
                )
            });
            onward = Some(any_room.clone());
            floors[floor] = Some(Floor { any_room, rooms });
        }
        Self { floors }
    }

    fn floor(&self, floor: usize) -> Option<&Floor> {
        self.floors.iter().skip(floor).flatten().next()
    }

    /// How good it is to come to `floor` so, in a room of `kind` if that is known. Where the run
    /// is as good as won, more health and strength are still a little better.
    pub fn worth(&self, floor: usize, kind: Option<RoomKind>, standing: HealthAndStrength) -> f32 {
        let chance = self.floor(floor).map_or(0.0, |floor| {
            let room = floor.rooms.iter().find(|(known, _)| Some(*known) == kind);
            room.map_or(&floor.any_room, |(_, table)| table)
                .at(standing)
        });
        chance + 0.01 * (standing.health + standing.strength)
    }

    /// How much stronger the player usually is on `later` than on `floor`.
    pub fn growth(&self, floor: usize, later: usize) -> f32 {
        let usual = |floor| self.floor(floor).map(|floor| floor.any_room.usual_strength);
        usual(later)
            .zip(usual(floor))
            .map_or(0.0, |(later, now)| later - now)
    }
}

/// In a room without a fight, the player goes for HP or for strength, whichever is better then.
fn room_table(
    nearest: &[&Visit],
    kind: RoomKind,
    usual_strength: f32,
    onward: Option<&ChanceTable>,
) -> ChanceTable {
    let ways = [false, true].map(|is_careful| {
        let is_like = |visit: &&&Visit| {
            visit.kind == kind && (visit.was_careful && !visit.was_a_fight) == is_careful
        };
        nearest
            .iter()
            .filter(is_like)
            .take(VISITS_PER_ROOM)
            .collect::<Vec<_>>()
    });
    ChanceTable::filled(usual_strength, |standing| {
        let tried = ways.iter().filter(|visits| !visits.is_empty());
        let chances = tried
            .map(|visits| mean_chance(visits.iter().map(|visit| visit.chance(standing, onward))));
        chances.fold(f32::MIN, f32::max)
    })
}
