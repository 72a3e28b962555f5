//! What a game tells the rules, for one decision.

use smallvec::SmallVec;

pub type FighterId = i32;

/// A game's own number for a spell, a state, a monster or a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(pub u32);

impl Name {
    /// Nothing has it.
    pub const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Spell,
    State,
    Monster,
    Race,
}

/// The fight as the one whose turn it is sees it. In a summon's turn that is the summon.
pub trait Arena {
    fn actor(&self) -> Fighter;

    /// The living, by rising id, with the actor among them.
    fn fighters(&self) -> impl Iterator<Item = Fighter>;

    /// A game may have some that a rule can name, and that no count includes.
    fn fighter(&self, id: FighterId) -> Option<Fighter> {
        self.fighters().find(|fighter| fighter.id == id)
    }
    /// Whether a fighter is in that state, or is of that monster or race.
    fn is(&self, fighter: FighterId, noun: Noun, name: Name) -> bool;

    /// Measures the distance from the actor. `None` in a game without places.
    fn distance(&self, fighter: FighterId) -> Option<i32>;

    /// The most that it could deal the actor where it stands.
    fn danger(&self, enemy: FighterId) -> f32;

    fn ap(&self) -> i32;
    fn mp(&self) -> Option<i32>;
    fn round(&self) -> i32;
    /// The actor's own, this one included.
    fn turn(&self) -> i32;
}

#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub id: FighterId,
    pub is_enemy: bool,
    pub life: i32,
    pub max_life: i32,
    pub shield: i32,
}

/// Something that the actor can do right now. `A` is the game's own form of it.
#[derive(Clone, Debug)]
pub struct Move<A> {
    pub action: A,
    pub spell: Name,
    pub is_weapon: bool,
    pub purposes: Purposes,
    pub reach: Reach,
    /// Above 0 if it is better than doing nothing.
    pub score: f32,
    /// The parts of the score that come from hitting each fighter.
    pub hits: SmallVec<[(FighterId, f32); 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Purposes {
    pub attacks: bool,
    pub heals: bool,
    pub buffs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    One(FighterId),
    /// All of them, or whichever chance picks.
    Enemies,
}

/// Somewhere that the actor could end its turn.
pub trait Place {
    /// How much the game likes it when no rule says otherwise.
    fn score(&self) -> f32;
    fn distance(&self, fighter: FighterId) -> i32;
    /// What the enemies could deal the actor there.
    fn danger(&self) -> f32;
    fn is_in_cover(&self) -> bool;
}
