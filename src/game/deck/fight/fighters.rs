//! Who is in a fight.

use crate::game::deck::content::{EnemyId, Interests, Scale};

/// The player, or an enemy. A dead enemy keeps its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Who(pub(super) u8);

impl Who {
    pub const PLAYER: Self = Self(0);

    #[inline(always)]
    pub fn enemy(index: usize) -> Self {
        Self(index as u8 + 1)
    }

    /// `None` for the player.
    pub fn enemy_index(self) -> Option<usize> {
        usize::from(self.0).checked_sub(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fighter {
    pub hp: i32,
    pub max_hp: i32,
    pub block: i32,
    /// Means nothing for the player.
    pub def: EnemyId,
    pub next_move: u32,
    /// How many times running `next_move` has been chosen.
    pub(super) streak: u32,
    /// Its next move was set for it, so it does not choose one.
    pub(super) bidden: bool,
    pub fate: Fate,
    /// Its own and those of all its statuses, together.
    pub(super) interests: Interests,
    /// Likewise, for each of [`Scale::QUANTITIES`].
    pub(super) scales: [Scale; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Standing,
    /// At 0 HP, while its `death` hooks fire.
    Dying,
    Dead,
    Fled,
}

impl Fighter {
    pub(super) fn new(def: EnemyId, hp: i32, max_hp: i32) -> Self {
        Self {
            hp,
            max_hp,
            block: 0,
            def,
            next_move: 0,
            streak: 0,
            bidden: false,
            fate: Fate::Standing,
            interests: Interests::default(),
            scales: Default::default(),
        }
    }

    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.hp > 0
    }

    pub(super) fn is_gone(&self) -> bool {
        matches!(self.fate, Fate::Dead | Fate::Fled)
    }
}

const INLINE: usize = 6;

/// The player and then the enemies. The first few always lie inline, so that reaching one of them is an
/// addition and no more.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fighters {
    len: u8,
    first: [Fighter; INLINE],
    #[expect(clippy::box_collection, reason = "one word is copied, and not three")]
    rest: Option<Box<Vec<Fighter>>>,
}

impl Fighters {
    #[inline]
    pub fn of(player: Fighter) -> Self {
        Self { len: 1, first: [player; INLINE], rest: None }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        if usize::from(self.len.max(other.len)) > INLINE {
            self.rest.clone_from(&other.rest);
        }
        (self.len, self.first) = (other.len, other.first);
    }

    #[inline(always)]
    pub fn len(&self) -> u8 {
        self.len
    }

    #[inline]
    pub fn push(&mut self, fighter: Fighter) -> Who {
        match self.first.get_mut(usize::from(self.len)) {
            Some(free) => *free = fighter,
            None => self.rest.get_or_insert_default().push(fighter),
        }
        self.len += 1;
        Who(self.len - 1)
    }
}

impl std::ops::Index<Who> for Fighters {
    type Output = Fighter;

    #[inline(always)]
    fn index(&self, Who(at): Who) -> &Fighter {
        #[cold]
        fn beyond(rest: Option<&Vec<Fighter>>, at: u8) -> &Fighter {
            &rest.map_or(&[][..], Vec::as_slice)[usize::from(at) - INLINE]
        }
        self.first.get(usize::from(at)).unwrap_or_else(|| beyond(self.rest.as_deref(), at))
    }
}

impl std::ops::IndexMut<Who> for Fighters {
    #[inline(always)]
    fn index_mut(&mut self, Who(at): Who) -> &mut Fighter {
        #[cold]
        fn beyond(rest: Option<&mut Vec<Fighter>>, at: u8) -> &mut Fighter {
            &mut rest.map_or(&mut [][..], Vec::as_mut_slice)[usize::from(at) - INLINE]
        }
        self.first.get_mut(usize::from(at)).unwrap_or_else(|| beyond(self.rest.as_deref_mut(), at))
    }
}
