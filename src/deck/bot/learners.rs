//! Who has learnt what. A bot is several learners, each of which learns when it is first needed.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::practice::{self, Knowledge};
use crate::deck::game::DeckGame;
use crate::game::{LearningProgress, Unwatched};

/// So many learn the same game with different luck, and take the games of a batch in turn. How
/// far they disagree tells how much of a figure is the luck of learning.
pub const LEARNERS: usize = 4;
/// How many games' learners are remembered.
const REMEMBERED: usize = 8;

pub struct Learner {
    game: DeckGame,
    source: Source,
    /// It is held while learning, so that two threads do not both do the work.
    at_work: Mutex<()>,
    knowledge: OnceLock<Knowledge>,
}

enum Source {
    Practice {
        number: usize,
        diligence: u64,
    },
    /// A learner of another version of the game.
    Carried(Arc<Learner>),
}

pub type Learners = Arc<[Arc<Learner>]>;

impl Learner {
    fn new(game: &DeckGame, source: Source) -> Arc<Self> {
        Arc::new(Self {
            game: game.clone(),
            source,
            at_work: Mutex::default(),
            knowledge: OnceLock::new(),
        })
    }

    /// Learning gives the same result every time, so remembering it changes no figure. It only
    /// spares each page of the lab, and the playtest, from learning the same tables again.
    pub fn all_of(game: &DeckGame, diligence: u64) -> Learners {
        static RECENT: Mutex<Vec<(u64, Learners)>> = Mutex::new(Vec::new());
        let fresh = || {
            (0..LEARNERS)
                .map(|number| Self::new(game, Source::Practice { number, diligence }))
                .collect()
        };
        if !game.extras.is_empty() {
            return fresh();
        }
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent.iter().position(|(known, learners)| {
            *known == diligence && learners[0].game.origin == game.origin
        });
        let entry = known.map_or_else(|| (diligence, fresh()), |place| recent.remove(place));
        // Those that were stopped before they learnt anything are not worth their place.
        recent.retain(|(_, learners)| {
            Arc::strong_count(learners) > 1 || learners.iter().any(|learner| learner.has_learnt())
        });
        recent.insert(0, entry);
        recent.truncate(REMEMBERED);
        recent[0].1.clone()
    }

    /// One that plays `game` by what this one learns of its own.
    pub fn carried_to(self: &Arc<Self>, game: &DeckGame) -> Arc<Self> {
        if Arc::ptr_eq(&self.game.rules.content, &game.rules.content) {
            return self.clone();
        }
        Self::new(game, Source::Carried(self.clone()))
    }

    pub fn has_learnt(&self) -> bool {
        self.knowledge.get().is_some()
    }

    /// Gives `None` if it is stopped, and then starts afresh when it is next asked.
    pub fn learn(&self, progress: &dyn LearningProgress) -> Option<&Knowledge> {
        let _at_work = self.at_work.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(knowledge) = self.knowledge.get() {
            return Some(knowledge);
        }
        let knowledge = match &self.source {
            Source::Practice { number, diligence } => {
                practice::learn(&self.game, *number, *diligence, progress)?
            }
            Source::Carried(other) => other
                .learn(progress)?
                .carried(other.game.content(), &self.game.rules),
        };
        Some(self.knowledge.get_or_init(|| knowledge))
    }

    #[inline]
    pub fn knowledge(&self) -> &Knowledge {
        self.knowledge
            .get()
            .or_else(|| self.learn(&Unwatched))
            .expect("learning that nobody watches is never stopped")
    }
}
