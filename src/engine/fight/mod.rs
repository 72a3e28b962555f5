//! One fight: its state, and the actions that change it.

mod belongings;
mod between_fights;
mod choice;
mod costs;
mod effects;
mod fighters;
mod forecast;
mod health;
mod held;
mod hero;
mod hooks;
mod legality;
mod lookahead;
mod menus;
mod modifiers;
mod moves;
mod ops;
mod piles;
mod rare;
mod resolver;
pub(super) mod restore;
mod scales;
mod select;
mod shortcuts;
mod source;
mod statuses;
mod subjects;
mod targets;
mod turn;
mod zones;

pub use belongings::PotionUse;
pub(super) use between_fights::{RunTrigger, TriggerResult};
pub use choice::{Candidate, Choice, Listed};
pub use costs::Bill;
use fighters::Fighters;
pub use fighters::{Fate, Fighter};
pub use forecast::{Forecast, Intent};
pub use held::ActiveStatus;
use held::Statuses;
pub use hero::Hero;
pub use legality::Play;
pub(super) use menus::Onward;
pub use menus::OpenOption;
pub use ops::{AmountUse, Op, Phrase, Reach, Role, Usage, without_minus};
use rare::RareState;
pub(super) use resolver::Dialogue;
use serde::{Deserialize, Serialize};
pub use subjects::{Needs, Speaker, Takes};
pub use zones::Slotted;

use super::chance::{Rng, Seed};
use super::content::{
    CardId, Content, CounterSet, EnemyId, HookEvent, Interests, Pile, Quantity, RelicId, RoomKind,
    Stage, StatusId,
};
use super::inline_vec::InlineVec;
use super::pieces::{Card, Ending, FightSide, FighterId, bounded};
use crate::engine::ActId;

/// An ordinary fight lives inline; a larger one spills to the heap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
// The fighters are reached the most, and with no offset that takes an instruction less.
#[repr(C)]
pub struct Fight {
    fighters: Fighters,
    pub counters: Counters,
    statuses: Statuses,
    relics: InlineVec<RelicId, 12>,
    hand: InlineVec<Card, 10>,
    /// The top card is the last.
    draw: InlineVec<Card, 32>,
    discard: InlineVec<Card, 32>,
    exhausted: InlineVec<Card, 8>,
    rare: Option<Box<RareState>>,
}

/// Everything of a fixed size, so that a copy takes it in one go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counters {
    pub turn: u32,
    pub energy: i32,
    pub max_energy: i32,
    pub gold: i32,
    pub hp_lost: u64,
    pub ending: Option<Ending>,
    /// The cards played this turn.
    pub plays: u32,

    /// The card whose effects are under way.
    playing: Option<Card>,
    enemies_act: bool,
    stage: Stage,
    room: Option<RoomKind>,
    floor: u16,
    #[serde(default, skip_serializing_if = "ActId::is_first")]
    act: ActId,
    /// An effect has ended the turn, which happens once the card under way is done.
    #[serde(default)]
    turn_is_over: bool,
    #[serde(default)]
    has_extra_turn: bool,
    next_uid: u32,
    work: u32,
    /// What a look through the cards costs beyond one unit of work, since there are so many.
    #[serde(default, skip_serializing_if = "is_zero")]
    crowding: u8,
    stacked: bool,
    /// This gives the numbers for shuffles and random targets. Enemies have their own, so that a
    /// changed card leaves their rolls alone.
    card_luck: Rng,
    enemy_luck: Rng,
    #[serde(skip)]
    mode: Mode,
    /// An enemy that is there only for text to be measured against, and that no formula counts.
    #[serde(skip)]
    phantom: Option<FighterId>,
    #[serde(skip)]
    living_enemies: u8,
    #[serde(skip)]
    living_allies: u8,
    /// Each turn's energy, before modifiers.
    #[serde(skip)]
    usual_energy: i32,
    /// Some card has been given a cost.
    #[serde(skip)]
    has_set_costs: bool,
    /// Some card is retained, or has something until it is played.
    #[serde(skip)]
    marks_cards: bool,
    #[serde(skip)]
    counters_set: CounterSet,
    #[serde(skip)]
    seen: SeenInterests,
}

/// Every interest that any fighter has had. What is not among them needs no closer look.
#[derive(Clone, Copy, Debug, Default)]
struct SeenInterests(Interests);

impl PartialEq for SeenInterests {
    /// Those that nobody has any more make no difference to a fight, and the others are compared
    /// with the fighters.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

fn crowding(cards: usize) -> u8 {
    (cards / 64).min(u8::MAX.into()) as u8
}

/// A fight is also played ahead, on a copy, to see what would happen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Real,
    /// Where the player would be asked, the first candidates are taken. So it is in all below.
    Practice,

    /// The player cannot die, so that every enemy gets its turn.
    Intents,
    /// Nobody dies, so that every effect of a card is reached.
    CardText,
}

/// All that a fight starts from.
pub struct Opening<'a> {
    pub hero: &'a Hero,
    /// Those who fight beside the player, after the hero's companions.
    pub allies: &'a [EnemyId],
    pub enemies: &'a [EnemyId],
    /// Cards beyond the deck that are drawn first.
    pub on_top: &'a [CardId],
    /// Statuses that are being tried.
    pub statuses: &'a [StatusId],
    pub stacked: bool,
    pub room: Option<RoomKind>,
    pub floor: u32,
    pub act: ActId,
    pub card_luck: Rng,
    pub enemy_luck: Rng,
}

impl<'a> Opening<'a> {
    /// One with nothing but the hero, and the same luck every time.
    pub fn of(hero: &'a Hero) -> Self {
        let luck = Seed::FIXED.stream(0, 0);
        Self {
            hero,
            allies: &[],
            enemies: &[],
            on_top: &[],
            statuses: &[],
            stacked: false,
            room: None,
            floor: 0,
            act: ActId::default(),
            card_luck: luck.clone(),
            enemy_luck: luck,
        }
    }
}

impl Fight {
    /// A fight with only the player in it, and the deck as the draw pile. It is built in `place`,
    /// being too large to move around.
    #[inline]
    fn set_up<'f>(
        place: &'f mut Option<Self>,
        content: &Content,
        opening: &Opening,
    ) -> &'f mut Self {
        let hero = opening.hero;
        let fight = place.insert(Self {
            counters: Counters {
                turn: 1,
                energy: 0,
                max_energy: 0,
                gold: hero.gold,
                hp_lost: 0,
                ending: None,
                plays: 0,

                playing: None,
                enemies_act: false,
                stage: Stage::Fighting,
                room: opening.room,
                floor: opening.floor as u16,
                act: opening.act,
                turn_is_over: false,
                has_extra_turn: false,
                next_uid: hero.next_uid,
                work: 0,
                crowding: crowding(hero.deck.len()),
                stacked: opening.stacked,
                card_luck: opening.card_luck.clone(),
                enemy_luck: opening.enemy_luck.clone(),
                mode: Mode::Real,
                phantom: None,
                living_enemies: 0,
                living_allies: 0,
                usual_energy: 0,
                has_set_costs: false,
                marks_cards: false,
                seen: SeenInterests::default(),
                counters_set: CounterSet::default(),
            },
            fighters: Fighters::of(Fighter::player(hero.hp, hero.max_hp)),
            statuses: Statuses::default(),
            relics: InlineVec::default(),
            hand: InlineVec::default(),
            draw: InlineVec::default(),
            discard: InlineVec::default(),
            exhausted: InlineVec::default(),
            rare: None,
        });
        fight.relics.extend_from_slice(&hero.relics);
        fight.draw.extend_from_slice(&hero.deck);
        if !hero.states.is_empty() {
            fight.rare_mut().states.extend_from_slice(&hero.states);
        }
        if !hero.potions.is_empty() {
            fight.rare_mut().potions.extend_from_slice(&hero.potions);
        }
        if content.uses.card_history {
            fight.rare_mut().owned.clone_from(&hero.deck);
        }
        fight.count_belongings(content);
        fight.counters.max_energy = fight.counters.usual_energy;
        fight
    }

    /// Works out what follows from the player's belongings and cards.
    fn count_belongings(&mut self, content: &Content) {
        let mut energy = content.settings.energy;
        let mut interests = content.uses.tallies;
        interests |= content.uses.from_hand;
        interests |= content.uses.from_anywhere;
        for relic in self.relics.iter() {
            energy = bounded(energy, content[*relic].energy);
            interests |= content[*relic].behaviour.interests;
        }
        for level in &content.levels {
            interests |= level.behaviour.interests;
        }
        for potion in self.potions().iter().flatten() {
            interests |= content[*potion].behaviour.interests;
        }
        self.count_states();
        self.counters.usual_energy = energy.max(0);
        self[FighterId::PLAYER].own_interests |= interests;
        self.add_interests(FighterId::PLAYER, interests);
    }

    /// Adds the interests of something that is no plain status of `who`.
    #[inline(always)]
    fn add_interests(&mut self, who: FighterId, interests: Interests) {
        self[who].take_interests(interests);
        self[who].scales.take_others(interests);
        self.counters.seen.0 |= interests;
    }

    #[inline(always)]
    fn hears(&self, who: FighterId, event: HookEvent) -> bool {
        self.counters.seen.0.hears(event) && self[who].interests.hears(event)
    }

    #[inline(always)]
    fn modifies(&self, who: FighterId, of: Quantity) -> bool {
        self.counters.seen.0.modifies(of) && self[who].interests.modifies(of)
    }

    fn luck_of(&mut self, doer: FighterId) -> &mut Rng {
        match self[doer].side {
            FightSide::Player => &mut self.counters.card_luck,
            FightSide::Enemies => &mut self.counters.enemy_luck,
        }
    }

    #[inline]
    pub(super) fn start(
        place: &mut Option<Self>,
        content: &Content,
        opening: &Opening,
        dialogue: &mut Dialogue,
    ) {
        let fight = Self::set_up(place, content, opening);
        fight.resolve(content, dialogue, |resolver| resolver.open(opening));
    }

    /// Makes a play, or with `None` ends the turn.
    #[inline]
    pub(super) fn apply(&mut self, content: &Content, play: Option<Play>, dialogue: &mut Dialogue) {
        self.resolve(content, dialogue, |resolver| {
            resolver.play_or_end_turn(play)
        });
    }

    /// Applies what `choose` gives until the fight ends or asks.
    #[inline]
    pub(super) fn apply_all(
        &mut self,
        content: &Content,
        dialogue: &mut Dialogue,
        mut choose: impl FnMut(&Self) -> Option<Play>,
    ) {
        self.resolve(content, dialogue, |resolver| {
            loop {
                resolver.play_or_end_turn(choose(resolver.fight))?;
            }
        });
    }

    pub(super) fn apply_potion(
        &mut self,
        content: &Content,
        using: PotionUse,
        dialogue: &mut Dialogue,
    ) {
        self.resolve(content, dialogue, |resolver| {
            resolver.use_potion_in_a_turn(using)
        });
    }

    /// Puts a new card in the hand, as a cheat does.
    pub(super) fn conjure(&mut self, content: &Content, card: CardId, dialogue: &mut Dialogue) {
        self.resolve(content, dialogue, |resolver| {
            resolver.add_new(card, Pile::Hand).map(drop)
        });
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        let Self {
            counters,
            fighters,
            statuses,
            relics,
            hand,
            draw,
            discard,
            exhausted,
            rare,
        } = other;
        self.counters.clone_from(counters);
        let most_fighters = self.fighters().len().max(other.fighters().len());
        self.statuses.copy_from(statuses, most_fighters);
        self.fighters.copy_from(fighters);
        self.relics.clone_from(relics);
        self.hand.clone_from(hand);
        self.draw.clone_from(draw);
        self.discard.clone_from(discard);
        self.exhausted.clone_from(exhausted);
        match (&mut self.rare, rare) {
            (None, None) => {}
            (Some(own), Some(rare)) => own.copy_from(rare),
            (own, rare) => own.clone_from(rare),
        }
    }

    /// The stacks that `who` has, or had as it left the fight in this turn.
    #[inline]
    pub fn stacks(&self, who: FighterId, status: StatusId) -> i32 {
        let found = (self.statuses.of(who).iter()).find(|active| active.status == status);
        found.map_or(0, |active| active.stacks)
    }

    pub fn relics(&self) -> &[RelicId] {
        &self.relics
    }

    /// Those of every fighter who is still in the fight.
    #[inline]
    pub fn all_statuses(&self) -> impl Iterator<Item = &ActiveStatus> {
        self.fighters().flat_map(|who| self.statuses(who))
    }

    #[inline]
    pub fn statuses(&self, who: FighterId) -> impl Iterator<Item = &ActiveStatus> {
        if self[who].is_gone() {
            &[]
        } else {
            self.statuses.of(who)
        }
        .iter()
    }
}

impl std::ops::Index<FighterId> for Fight {
    type Output = Fighter;

    #[inline(always)]
    fn index(&self, who: FighterId) -> &Fighter {
        &self.fighters[who]
    }
}

impl std::ops::IndexMut<FighterId> for Fight {
    #[inline(always)]
    fn index_mut(&mut self, who: FighterId) -> &mut Fighter {
        &mut self.fighters[who]
    }
}
