//! Who is in a fight, and on which side.

use serde::{Deserialize, Serialize};

use super::Fight;
use super::scales::Scales;
use crate::engine::content::{Content, EnemyId, EventSet, Interests, MoveDef, MoveId};
use crate::engine::pieces::{ARRIVAL_LIMIT, FightSide, FighterId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub side: FightSide,
    pub hp: i32,
    pub max_hp: i32,
    pub block: i32,
    pub fate: Fate,
    /// It stands in front of the others on its side, and acts before them.
    #[serde(default)]
    pub is_ahead: bool,
    /// The player has the dummy's, and its move.
    pub def: EnemyId,
    pub next_move: MoveId,
    /// How many times running `next_move` has been chosen.
    pub(super) streak: u32,
    /// Its next move was set for it, so it does not choose one.
    pub(super) bidden: bool,
    /// Those of its row, or of the player's belongings and cards.
    #[serde(skip)]
    pub(super) own_interests: Interests,
    /// Its own and those of all its statuses, together.
    #[serde(skip)]
    pub(super) interests: Interests,
    /// The events that more than one of them hear of, so that the order matters.
    #[serde(skip)]
    pub(super) shared: EventSet,
    #[serde(skip)]
    pub(super) scales: Scales,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Standing,
    /// It is at 0 HP, while its `death` hooks fire.
    Dying,
    /// It has collapsed: it is at 0 HP and cannot be reached, but makes its moves and may rise.
    Down,
    /// The same, and the fight is not won while it lies there.
    Undefeated,
    Dead,
    Fled,
}

impl Fighter {
    pub(super) fn player(hp: i32, max_hp: i32) -> Self {
        Self {
            side: FightSide::Player,
            hp,
            max_hp,
            block: 0,
            fate: Fate::Standing,
            is_ahead: false,
            def: EnemyId::DUMMY,
            next_move: MoveId(0),
            streak: 0,
            bidden: false,
            own_interests: Interests::default(),
            interests: Interests::default(),
            shared: EventSet::default(),
            scales: Scales::default(),
        }
    }

    pub(super) fn new(content: &Content, def: EnemyId, side: FightSide, hp: i32) -> Self {
        let enemy = &content[def];
        let next_move = MoveId(enemy.moves.start);
        let mut scales = Scales::default();
        scales.take_others(enemy.behaviour.interests);
        Self {
            side,
            def,
            next_move,
            scales,
            own_interests: enemy.behaviour.interests,
            interests: enemy.behaviour.interests,
            ..Self::player(hp, hp)
        }
    }

    /// Adds the interests of one more thing that it has.
    #[inline(always)]
    pub(super) fn take_interests(&mut self, interests: Interests) {
        self.shared.add_common(self.interests, interests);
        self.interests |= interests;
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.hp > 0
    }

    #[inline]
    pub fn is_down(&self) -> bool {
        matches!(self.fate, Fate::Down | Fate::Undefeated)
    }

    /// Whether it still makes moves.
    #[inline]
    pub fn acts(&self) -> bool {
        self.is_alive() || self.is_down()
    }

    #[inline]
    pub(super) fn is_gone(&self) -> bool {
        matches!(self.fate, Fate::Dead | Fate::Fled)
    }
}

impl Fight {
    #[inline]
    pub fn player(&self) -> &Fighter {
        &self[FighterId::PLAYER]
    }

    /// Everyone who has entered so far, the player first.
    #[inline]
    pub fn fighters(
        &self,
    ) -> impl ExactSizeIterator<Item = FighterId> + DoubleEndedIterator + Clone + use<> {
        (0..self.fighters.len).map(FighterId)
    }

    /// The enemies in their order, the fallen too.
    #[inline]
    pub fn enemies(&self) -> impl DoubleEndedIterator<Item = FighterId> + Clone {
        self.fighters()
            .filter(|who| self[*who].side == FightSide::Enemies)
    }

    /// The player's allies in their order, the fallen too.
    pub fn allies(&self) -> impl DoubleEndedIterator<Item = FighterId> + Clone {
        self.fighters()
            .skip(1)
            .filter(|who| self[*who].side == FightSide::Player)
    }

    pub fn ally_index(&self, who: FighterId) -> Option<usize> {
        self.allies().position(|ally| ally == who)
    }

    /// An enemy by its index, which is how actions and scripts name it.
    pub fn enemy(&self, index: usize) -> Option<FighterId> {
        self.enemies().nth(index)
    }

    /// `None` for a fighter on the player's side.
    pub fn enemy_index(&self, who: FighterId) -> Option<usize> {
        self.enemies().position(|enemy| enemy == who)
    }

    #[inline]
    pub fn living_on(&self, side: FightSide) -> impl Iterator<Item = FighterId> + Clone {
        let first = u8::from(side == FightSide::Enemies);
        let candidates = (first..self.fighters.len).map(FighterId);
        candidates.filter(move |who| self[*who].is_alive() && self[*who].side == side)
    }

    #[inline]
    pub fn living_enemies(&self) -> impl Iterator<Item = FighterId> + Clone {
        self.living_on(FightSide::Enemies)
    }

    #[inline(always)]
    pub(super) fn nth_living_enemy(&self, mut nth: usize) -> Option<FighterId> {
        // Mostly there are no allies and no fallen.
        if self.fighters.len == 1 + self.counters.living_enemies {
            return Some(FighterId(1 + nth as u8));
        }
        for who in (1..self.fighters.len).map(FighterId) {
            if self[who].is_alive() && self[who].side == FightSide::Enemies {
                let Some(further) = nth.checked_sub(1) else {
                    return Some(who);
                };
                nth = further;
            }
        }
        None
    }

    #[inline]
    pub fn only_enemy(&self) -> Option<FighterId> {
        if self.counters.living_enemies == 1 {
            self.living_enemies().next()
        } else {
            None
        }
    }

    pub fn next_move<'a>(&self, content: &'a Content, who: FighterId) -> &'a MoveDef {
        &content[self[who].next_move]
    }

    /// How many are on their feet on a side, the player not counted.
    #[inline]
    pub(super) fn living_count(&mut self, side: FightSide) -> &mut u8 {
        match side {
            FightSide::Player => &mut self.counters.living_allies,
            FightSide::Enemies => &mut self.counters.living_enemies,
        }
    }

    #[inline]
    pub(super) fn add_fighter(&mut self, fighter: Fighter) -> FighterId {
        *self.living_count(fighter.side) += 1;
        self.counters.seen.0 |= fighter.interests;
        self.fighters.push(fighter)
    }

    /// Its statuses do nothing from here on. Formulas can read them until the turn ends.
    pub(super) fn take_off(&mut self, who: FighterId, fate: Fate) {
        if !self[who].is_down() {
            *self.living_count(self[who].side) -= 1;
        }
        let gone = &mut self[who];
        gone.hp = 0;
        gone.block = 0;
        gone.own_interests = Interests::default();
        gone.interests = Interests::default();
        gone.shared = EventSet::default();
        gone.scales = Scales::default();
        gone.fate = fate;
    }
}

pub(super) const INLINE: usize = 6;

/// The first few fighters always lie inline, so that reaching one of them is an addition and no
/// more.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Vec<Fighter>", try_from = "Vec<Fighter>")]
#[repr(C)]
pub(super) struct Fighters {
    first: [Fighter; INLINE],
    len: u8,
    rest: Vec<Fighter>,
}

impl Fighters {
    #[inline]
    pub fn of(player: Fighter) -> Self {
        Self {
            len: 1,
            first: [player; INLINE],
            rest: Vec::new(),
        }
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        if usize::from(self.len.max(other.len)) > INLINE {
            self.rest.clone_from(&other.rest);
        }
        self.len = other.len;
        let inline = usize::from(self.len).min(INLINE);
        self.first[..inline].copy_from_slice(&other.first[..inline]);
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (FighterId, &Fighter)> {
        let inline = &self.first[..usize::from(self.len).min(INLINE)];
        let all = inline.iter().chain(&self.rest).enumerate();
        all.map(|(at, fighter)| (FighterId(at as u8), fighter))
    }

    /// Both, if they lie inline.
    #[inline(always)]
    pub fn near(&self, one: FighterId, other: FighterId) -> Option<(&Fighter, &Fighter)> {
        Some((
            self.first.get(one.number())?,
            self.first.get(other.number())?,
        ))
    }

    #[inline]
    fn push(&mut self, fighter: Fighter) -> FighterId {
        match self.first.get_mut(usize::from(self.len)) {
            Some(free) => *free = fighter,
            None => self.rest.push(fighter),
        }
        self.len += 1;
        FighterId(self.len - 1)
    }
}

impl PartialEq for Fighters {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl From<Fighters> for Vec<Fighter> {
    fn from(fighters: Fighters) -> Self {
        fighters.iter().map(|(_, fighter)| *fighter).collect()
    }
}

impl TryFrom<Vec<Fighter>> for Fighters {
    type Error = &'static str;

    fn try_from(list: Vec<Fighter>) -> Result<Self, Self::Error> {
        let (player, others) = list.split_first().ok_or("a fight has no player")?;
        if others.len() > ARRIVAL_LIMIT {
            return Err("a fight has too many fighters");
        }
        let mut fighters = Self::of(*player);
        for fighter in others {
            fighters.push(*fighter);
        }
        Ok(fighters)
    }
}

impl std::ops::Index<FighterId> for Fighters {
    type Output = Fighter;

    #[inline(always)]
    fn index(&self, who: FighterId) -> &Fighter {
        if who.number() < INLINE {
            return &self.first[who.number()];
        }
        std::hint::cold_path();
        &self.rest[who.number() - INLINE]
    }
}

impl std::ops::IndexMut<FighterId> for Fighters {
    #[inline(always)]
    fn index_mut(&mut self, who: FighterId) -> &mut Fighter {
        if who.number() < INLINE {
            return &mut self.first[who.number()];
        }
        std::hint::cold_path();
        &mut self.rest[who.number() - INLINE]
    }
}
