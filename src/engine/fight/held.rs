//! The statuses that each fighter holds.

use serde::{Deserialize, Serialize};

use super::fighters::INLINE;
use crate::engine::content::StatusId;
use crate::engine::inline_vec::InlineVec;
use crate::engine::pieces::FighterId;

/// A status on a fighter. `stacks` is never 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActiveStatus {
    pub owner: FighterId,
    pub status: StatusId,
    pub stacks: i32,
}

/// One fighter's, sorted by status.
pub(super) type StatusList = InlineVec<ActiveStatus, 6>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Vec<ActiveStatus>", from = "Vec<ActiveStatus>")]
pub(super) struct Statuses {
    first: [StatusList; INLINE],
    rest: Vec<StatusList>,
}

impl Statuses {
    #[inline(always)]
    pub fn of(&self, who: FighterId) -> &[ActiveStatus] {
        match self.first.get(who.number()) {
            Some(list) => list,
            None => {
                std::hint::cold_path();
                let list = self.rest.get(who.number() - INLINE);
                list.map_or(&[], |list| list)
            }
        }
    }

    /// A copy, to go through while they change.
    #[inline(always)]
    pub fn list_of(&self, who: FighterId) -> StatusList {
        match self.first.get(who.number()) {
            Some(list) => list.clone(),
            None => self.of(who).iter().copied().collect(),
        }
    }

    #[inline(always)]
    pub fn of_mut(&mut self, who: FighterId) -> &mut StatusList {
        #[cold]
        fn beyond(rest: &mut Vec<StatusList>, at: usize) -> &mut StatusList {
            rest.resize_with(rest.len().max(at + 1), StatusList::default);
            &mut rest[at]
        }
        match self.first.get_mut(who.number()) {
            Some(list) => list,
            None => beyond(&mut self.rest, who.number() - INLINE),
        }
    }

    /// They come by fighter, and then by status.
    pub fn iter(&self) -> impl Iterator<Item = &ActiveStatus> {
        let lists = self.first.iter().chain(&self.rest);
        lists.flat_map(|list| list.iter())
    }

    /// Neither has any beyond the first `fighters`.
    #[inline]
    pub fn copy_from(&mut self, other: &Self, fighters: usize) {
        for (own, list) in self.first.iter_mut().zip(&other.first).take(fighters) {
            own.clone_from(list);
        }
        if fighters > INLINE {
            self.rest.clone_from(&other.rest);
        }
    }
}

impl PartialEq for Statuses {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl From<Statuses> for Vec<ActiveStatus> {
    fn from(statuses: Statuses) -> Self {
        statuses.iter().copied().collect()
    }
}

impl From<Vec<ActiveStatus>> for Statuses {
    fn from(mut all: Vec<ActiveStatus>) -> Self {
        // The statuses may stand in another order in their table by now.
        all.sort_by_key(|active| active.status);
        let mut statuses = Self::default();
        for active in all {
            statuses.of_mut(active.owner).push(active);
        }
        statuses
    }
}
