//! The map: paths that climb side by side, merge where they meet, and never cross.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::rules::MapRules;
use crate::engine::chance::Rng;
use crate::engine::content::RoomKind;

/// Its id is its position in the map, which goes row by row from the bottom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub row: usize,
    pub col: usize,
    pub kind: RoomKind,
    pub next: SmallVec<[u32; 4]>,
}

/// It is shared, since it never changes and a run is often copied. A single fight has none, and
/// pays for none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Map(Option<Arc<[Room]>>);

impl std::ops::Deref for Map {
    type Target = [Room];

    fn deref(&self) -> &[Room] {
        self.0.as_deref().unwrap_or_default()
    }
}

/// The lane of each path on one row. Paths keep their order from left to right, which is why none
/// cross.
type Lanes = SmallVec<[usize; 8]>;

pub fn generate_map(rules: &MapRules, luck: &mut Rng) -> Map {
    let mut rooms: Vec<Room> = Vec::with_capacity(rules.floors * rules.paths);
    let mut lanes = starting_lanes(rules, luck);
    let mut below: SmallVec<[u32; 8]> = SmallVec::new();
    for row in 0..rules.floors {
        if row == rules.floors - 1 {
            lanes.fill(rules.lanes / 2);
        } else if row > 0 {
            climb(&mut lanes, rules.lanes, luck);
        }
        let first = rooms.len();
        for (path, col) in lanes.iter().copied().enumerate() {
            if rooms[first..].last().is_none_or(|room| room.col != col) {
                rooms.push(Room {
                    row,
                    col,
                    kind: RoomKind::Fight,
                    next: SmallVec::new(),
                });
            }
            let id = rooms.len() as u32 - 1;
            match below.get_mut(path) {
                Some(from) => {
                    let next = &mut rooms[std::mem::replace(from, id) as usize].next;
                    next.extend((next.last() != Some(&id)).then_some(id));
                }
                None => below.push(id),
            }
        }
        for id in first..rooms.len() {
            rooms[id].kind = kind_of(id, &rooms, rules, luck);
        }
    }
    Map(Some(rooms.into()))
}

/// Paths start in as many different lanes as they can, so that the run opens with a choice.
fn starting_lanes(rules: &MapRules, luck: &mut Rng) -> Lanes {
    let mut all: Lanes = (0..rules.lanes).collect();
    luck.shuffle(&mut all);
    let mut lanes: Lanes = all.iter().copied().cycle().take(rules.paths).collect();
    lanes.sort_unstable();
    lanes
}

fn climb(lanes: &mut Lanes, width: usize, luck: &mut Rng) {
    let before = lanes.clone();
    for (path, lane) in lanes.iter_mut().enumerate() {
        // Paths lean towards each other: the player only has a choice where they meet and part.
        let others = before
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != path);
        let nearest = others
            .map(|(_, other)| *other)
            .min_by_key(|other| other.abs_diff(*lane));
        let step = match (luck.index(5), nearest) {
            (3.., Some(nearest)) if nearest != *lane => {
                if nearest < *lane {
                    0
                } else {
                    2
                }
            }
            (3.., _) => 2 * luck.index(2),
            (step, _) => step,
        };
        *lane = (*lane + step).saturating_sub(1).min(width - 1);
    }
    // Two that would cross take each other's lane, which is no further for either.
    lanes.sort_unstable();
}

fn kind_of(id: usize, rooms: &[Room], rules: &MapRules, luck: &mut Rng) -> RoomKind {
    let row = rooms[id].row;
    let rests = rules.floors.saturating_sub(2);
    match row {
        _ if let Some(Some(kind)) = rules.rooms.get(row) => return *kind,
        _ if !rules.rooms.is_empty() => {}
        0 => return RoomKind::Fight,
        _ if row > rests => return RoomKind::Boss,
        _ if row == rests => return RoomKind::Rest,
        _ if row == rules.treasure_row => return RoomKind::Treasure,
        _ => {}
    }
    let below = rooms[..id]
        .iter()
        .rev()
        .take_while(|room| room.row + 1 >= row);
    let before: SmallVec<[RoomKind; 4]> = below
        .filter(|room| room.next.contains(&(id as u32)))
        .map(|room| room.kind)
        .collect();
    let allowed = |kind: &RoomKind| match kind {
        RoomKind::Fight | RoomKind::Event => true,
        _ if before.contains(kind) => false,
        RoomKind::Elite => row >= rules.first_elite_row,
        RoomKind::Rest => row >= rules.first_rest_row && row + 1 < rests,
        _ => true,
    };
    luck.weighted(
        rules
            .room_weights
            .iter()
            .copied()
            .filter(|(kind, _)| allowed(kind)),
    )
    .unwrap_or(RoomKind::Fight)
}
