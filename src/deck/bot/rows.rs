//! One number for each row of the content, so that what is learnt can be kept in plain lists.

use rustc_hash::FxHashMap;

use crate::engine::{
    CardId, Content, EncounterId, EnemyId, MoveId, Name, PotionId, RelicId, StatusId,
};

/// Where each kind of row starts. The cards come first.
#[derive(Clone, Copy)]
pub struct RowNumbers {
    relics: usize,
    enemies: usize,
    moves: usize,
    statuses: usize,
    names: usize,
    encounters: usize,
    potions: usize,
    pub count: usize,
}

impl RowNumbers {
    pub fn of(content: &Content) -> Self {
        let relics = content.cards.len();
        let enemies = relics + content.relics.len();
        let moves = enemies + content.enemies.len();
        let statuses = moves + content.moves.len();
        let names = statuses + content.statuses.len();
        let encounters = names + content.names.len();
        let potions = encounters + content.encounters.len();
        let count = potions + content.potions.len();
        Self {
            relics,
            enemies,
            moves,
            statuses,
            names,
            encounters,
            potions,
            count,
        }
    }

    pub fn card(self, id: CardId) -> usize {
        id.0 as usize
    }

    pub fn relic(self, id: RelicId) -> usize {
        self.relics + id.0 as usize
    }

    pub fn relic_at(self, row: usize) -> Option<RelicId> {
        (self.relics..self.enemies)
            .contains(&row)
            .then(|| RelicId((row - self.relics) as u32))
    }

    pub fn potion(self, id: PotionId) -> usize {
        self.potions + id.0 as usize
    }

    pub fn enemy(self, id: EnemyId) -> usize {
        self.enemies + id.0 as usize
    }

    pub fn enemy_move(self, id: MoveId) -> usize {
        self.moves + id.0 as usize
    }

    pub fn status(self, id: StatusId) -> usize {
        self.statuses + usize::from(id.0)
    }

    pub fn name(self, id: Name) -> usize {
        self.names + id.0 as usize
    }

    pub fn encounter(self, id: EncounterId) -> usize {
        self.encounters + id.0 as usize
    }
}

/// For each row of one content, the row with the same id in another.
pub struct Counterparts(Vec<Option<usize>>);

impl Counterparts {
    pub fn between(old: &Content, new: &Content) -> Self {
        let places: FxHashMap<_, _> = keys(new).into_iter().zip(0..).collect();
        Self(
            keys(old)
                .iter()
                .map(|key| places.get(key).copied())
                .collect(),
        )
    }

    pub fn of(&self, old_row: usize) -> Option<usize> {
        self.0[old_row]
    }

    /// Moves what is kept for each old row to its counterpart.
    pub fn carry<T: Copy + Default>(&self, old: &ByRow<T>) -> ByRow<T> {
        let mut carried = ByRow::default();
        for (row, place) in self.0.iter().enumerate() {
            if let Some((value, place)) = old.get(row).zip(*place) {
                *carried.entry(place) = *value;
            }
        }
        carried
    }
}

const PAGE: usize = 64;

/// A value for each row, which is the default until it is set. It is kept in pages, so that a bot
/// that meets ten rows of ten thousand takes memory for few more than ten.
#[derive(Clone, Default)]
pub struct ByRow<T>(Vec<Option<Box<[T; PAGE]>>>);

impl<T: Copy + Default> ByRow<T> {
    #[inline]
    fn get(&self, row: usize) -> Option<&T> {
        Some(&self.0.get(row / PAGE)?.as_ref()?[row % PAGE])
    }

    #[inline]
    pub fn at(&self, row: usize) -> T {
        self.get(row).copied().unwrap_or_default()
    }

    pub fn entry(&mut self, row: usize) -> &mut T {
        if self.0.len() <= row / PAGE {
            self.0.resize(row / PAGE + 1, None);
        }
        &mut self.0[row / PAGE].get_or_insert_with(|| Box::new([T::default(); PAGE]))[row % PAGE]
    }
}

/// What each row is called, in the order of their numbers.
fn keys(content: &Content) -> Vec<(&'static str, String)> {
    let mut moves = vec![String::new(); content.moves.len()];
    for enemy in &content.enemies {
        for (place, id) in enemy.moves.clone().enumerate() {
            moves[id as usize] = format!("{}/{place}", enemy.label.id);
        }
    }
    let mut keys = Vec::new();
    keys.extend(content.cards.iter().map(|row| ("card", row.spelt())));
    keys.extend(
        content
            .relics
            .iter()
            .map(|row| ("relic", row.label.id.to_string())),
    );
    keys.extend(
        content
            .enemies
            .iter()
            .map(|row| ("enemy", row.label.id.to_string())),
    );
    keys.extend(moves.into_iter().map(|key| ("move", key)));
    keys.extend(
        content
            .statuses
            .iter()
            .map(|row| ("status", row.label.id.to_string())),
    );
    keys.extend(content.names.iter().map(|name| ("name", name.to_string())));
    keys.extend(
        content
            .encounters
            .iter()
            .map(|row| ("encounter", row.label.id.to_string())),
    );
    keys.extend(
        content
            .potions
            .iter()
            .map(|row| ("potion", row.label.id.to_string())),
    );
    keys
}
