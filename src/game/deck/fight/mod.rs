//! One fight: its state, and the two actions that change it.

mod effects;
mod forecast;
mod hooks;
mod numbers;
mod piles;
mod turn;

use smallvec::SmallVec;

pub use effects::gain;
pub use forecast::Intent;
pub use numbers::{Term, Working};

use super::content::{CardId, Content, EnemyId, Interests, RelicId, StatusId};
use super::event::Event;
use super::vocabulary::{Aim, Pile};
use crate::game::{Refusal, Rng, Sink};
use crate::table::words::grouped;

pub const ENEMY_LIMIT: usize = 32;
pub const CARD_LIMIT: usize = 10_000;
pub const TURN_LIMIT: u32 = 500;
pub const PLAY_LIMIT: u32 = 1_000;
/// How many times an effect may land in one fight.
pub const WORK_LIMIT: u32 = 1_000_000;
/// HP lost, block, stacks, energy and gold stop here, far from overflowing.
pub const NUMBER_LIMIT: i32 = 1_000_000_000;

/// One copy of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    pub uid: u32,
    pub def: CardId,
}

/// The player, or an enemy. A dead enemy keeps its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Who(u8);

impl Who {
    pub const PLAYER: Self = Self(0);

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
    streak: u32,
    /// Those of all its statuses together.
    interests: Interests,
}

impl Fighter {
    fn new(def: EnemyId, hp: i32, max_hp: i32) -> Self {
        Self { hp, max_hp, block: 0, def, next_move: 0, streak: 0, interests: Interests::default() }
    }

    pub fn is_alive(&self) -> bool {
        self.hp > 0
    }
}

/// A status on a fighter. `stacks` is never 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    pub who: Who,
    pub status: StatusId,
    pub stacks: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Victory,
    Defeat,
    Stall(Cap),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    Turns,
    Plays,
    Cards,
    Work,
}

impl std::fmt::Display for Cap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (limit, what) = match self {
            Self::Turns => (TURN_LIMIT, "turns in one fight"),
            Self::Plays => (PLAY_LIMIT, "cards played in one turn"),
            Self::Cards => (CARD_LIMIT as u32, "cards"),
            Self::Work => (WORK_LIMIT, "effects in one fight"),
        };
        write!(f, "stopped at the cap of {} {what}", grouped(limit.into()))
    }
}

/// A fight is also played ahead, on a copy, to see what would happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Real,
    /// For bots: cards drawn are only counted, so that nothing hidden comes to light.
    Blind,
    /// For text and intents: nobody loses HP, so that every effect is reached.
    Harmless,
}

/// Everything of a fixed size, so that a copy takes it in one go.
#[derive(Clone, Debug, PartialEq)]
pub struct Counters {
    pub turn: u32,
    pub energy: i32,
    pub max_energy: i32,
    pub gold: i32,
    pub hp_lost: u64,
    pub ending: Option<Ending>,
    /// Cards played this turn.
    pub plays: u32,
    /// Cards drawn while blind.
    pub unseen: u32,
    living_enemies: u32,
    cards: u32,
    next_uid: u32,
    work: u32,
    stacked: bool,
    mode: Mode,
    relic_interests: Interests,
    /// Shuffles and random targets. Enemies have their own, so a changed card leaves their rolls alone.
    card_luck: Rng,
    enemy_luck: Rng,
}

/// An ordinary fight lives inline; a larger one spills to the heap.
#[derive(Debug, PartialEq)]
pub struct Fight {
    pub counters: Counters,
    /// The player first.
    fighters: SmallVec<[Fighter; 6]>,
    /// Sorted by fighter, then by status.
    held: SmallVec<[Held; 12]>,
    relics: SmallVec<[RelicId; 12]>,
    hand: SmallVec<[Card; 10]>,
    /// The top card is the last.
    draw: SmallVec<[Card; 32]>,
    discard: SmallVec<[Card; 32]>,
    exhausted: SmallVec<[Card; 8]>,
}

/// What the player brings into a fight, and carries through a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Hero {
    pub hp: i32,
    pub max_hp: i32,
    pub gold: i32,
    pub deck: Vec<Card>,
    pub relics: Vec<RelicId>,
    pub next_uid: u32,
}

impl Hero {
    pub fn new(hp: i32, max_hp: i32) -> Self {
        Self { hp, max_hp, gold: 0, deck: Vec::new(), relics: Vec::new(), next_uid: 1 }
    }

    /// A new copy of `def`, not yet in the deck.
    pub fn mint(&mut self, def: CardId) -> Card {
        self.next_uid += 1;
        Card { uid: self.next_uid - 1, def }
    }
}

pub struct Opening<'a> {
    pub hero: &'a Hero,
    pub enemies: &'a [EnemyId],
    /// Cards beyond the deck that are drawn first.
    pub on_top: &'a [CardId],
    pub stacked: bool,
    pub card_luck: Rng,
    pub enemy_luck: Rng,
}

/// A card play that has been found legal.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    /// Its position in the hand.
    pub slot: usize,
    pub aim: Option<Who>,
}

/// Works on a fight for the length of one action.
struct Resolver<'a, S> {
    content: &'a Content,
    fight: &'a mut Fight,
    events: &'a mut S,
}

/// An `Err` unwinds the action at once, because the fight is over.
type Flow = Result<(), Ending>;

impl Fight {
    pub fn start(content: &Content, opening: Opening, events: &mut impl Sink<Event>) -> Self {
        let Opening { hero, enemies, on_top, stacked, card_luck, enemy_luck } = opening;
        let relics = || hero.relics.iter().map(|relic| &content[*relic]);
        let energy = relics().fold(content.rules.energy, |energy, relic| bounded(energy, relic.energy));
        let counters = Counters {
            turn: 1,
            energy: 0,
            max_energy: energy.max(0),
            gold: hero.gold,
            hp_lost: 0,
            ending: None,
            plays: 0,
            unseen: 0,
            living_enemies: enemies.len() as u32,
            cards: (hero.deck.len() + on_top.len()) as u32,
            next_uid: hero.next_uid,
            work: 0,
            stacked,
            mode: Mode::Real,
            relic_interests: relics()
                .flat_map(|relic| &relic.hooks)
                .map(|hook| Interests::hook(hook.on))
                .collect(),
            card_luck,
            enemy_luck,
        };
        let mut fight = Self {
            counters,
            fighters: smallvec::smallvec![Fighter::new(EnemyId::DUMMY, hero.hp, hero.max_hp)],
            held: SmallVec::new(),
            relics: SmallVec::from_slice(&hero.relics),
            hand: SmallVec::new(),
            draw: SmallVec::from_slice(&hero.deck),
            discard: SmallVec::new(),
            exhausted: SmallVec::new(),
        };
        fight.resolve(content, events, |resolver| resolver.open(enemies, on_top));
        fight
    }

    /// `target` is an enemy's index. A card that needs one may go without while only one enemy lives.
    pub fn check_play(&self, content: &Content, uid: u32, target: Option<u32>) -> Result<Play, Refusal> {
        let refuse = |reason: String| Err(Refusal(reason));
        let Some(slot) = self.hand.iter().position(|card| card.uid == uid) else {
            return refuse(format!("no card with uid {uid} is in the hand"));
        };
        let card = &content[self.hand[slot].def];
        let (name, energy) = (&card.label.name, self.counters.energy);
        if card.unplayable {
            return refuse(format!("{name} cannot be played"));
        }
        if card.cost > energy {
            return refuse(format!("{name} costs {} energy, and {energy} is left", card.cost));
        }
        let aim = match target.map(|index| index as usize) {
            _ if card.aim != Aim::Enemy => None,
            None if self.counters.living_enemies == 1 => self.living_enemies().next(),
            None => return refuse(format!("{name} needs a target")),
            Some(index) => match self.enemies().get(index) {
                Some(enemy) if enemy.is_alive() => Some(Who::enemy(index)),
                Some(_) => return refuse(format!("enemy {index} is dead")),
                None => return refuse(format!("there is no enemy {index}")),
            },
        };
        Ok(Play { slot, aim })
    }

    #[inline]
    pub fn can_play(&self, content: &Content, card: Card) -> bool {
        let def = &content[card.def];
        !def.unplayable && def.cost <= self.counters.energy && self.counters.ending.is_none()
    }

    /// Every way to play the card in `slot`, if it can be played.
    pub fn plays_of(&self, content: &Content, slot: usize) -> impl Iterator<Item = Play> + Clone {
        let card = self.hand[slot];
        let (playable, aimed) = (self.can_play(content, card), content[card.def].aim == Aim::Enemy);
        let aims = self.living_enemies().take(if aimed { ENEMY_LIMIT } else { 1 });
        aims.filter(move |_| playable).map(move |enemy| Play { slot, aim: aimed.then_some(enemy) })
    }

    pub fn play(&mut self, content: &Content, play: Play, events: &mut impl Sink<Event>) {
        self.resolve(content, events, |resolver| resolver.play(play));
    }

    pub fn end_turn(&mut self, content: &Content, events: &mut impl Sink<Event>) {
        self.resolve(content, events, |resolver| resolver.end_turn());
    }

    /// Puts a new card in the hand.
    pub fn conjure(&mut self, content: &Content, card: CardId, events: &mut impl Sink<Event>) {
        self.resolve(content, events, |resolver| resolver.add_cards(card, Pile::Hand, 1));
    }

    fn resolve<S: Sink<Event>>(
        &mut self,
        content: &Content,
        events: &mut S,
        work: impl FnOnce(&mut Resolver<S>) -> Flow,
    ) {
        if let Err(ending) = work(&mut Resolver { content, fight: self, events }) {
            self.counters.ending = Some(ending);
            events.emit(|| if ending == Ending::Victory { Event::Victory } else { Event::Defeat });
        }
    }

    pub fn player(&self) -> &Fighter {
        &self[Who::PLAYER]
    }

    pub fn enemies(&self) -> &[Fighter] {
        &self.fighters[1..]
    }

    pub fn living_enemies(&self) -> impl Iterator<Item = Who> + Clone {
        self.enemies()
            .iter()
            .enumerate()
            .filter(|(_, enemy)| enemy.is_alive())
            .map(|(index, _)| Who::enemy(index))
    }

    pub fn held(&self) -> &[Held] {
        &self.held
    }

    pub fn statuses(&self, who: Who) -> impl Iterator<Item = &Held> {
        self.held.iter().filter(move |held| held.who == who)
    }

    pub fn hand(&self) -> &[Card] {
        &self.hand
    }

    pub fn discard_pile(&self) -> &[Card] {
        &self.discard
    }

    pub fn exhaust_pile(&self) -> &[Card] {
        &self.exhausted
    }

    pub fn draw_count(&self) -> usize {
        self.draw.len()
    }

    /// What is in the draw pile, in an order that gives nothing away.
    pub fn draw_pile(&self) -> Vec<Card> {
        let mut cards = self.draw.to_vec();
        cards.sort_by_key(|card| (card.def, card.uid));
        cards
    }

    pub fn card_count(&self) -> u32 {
        self.counters.cards
    }

    #[cfg(test)]
    pub fn reorder_hidden(&mut self, luck: &mut Rng) {
        luck.shuffle(&mut self.draw);
        (self.counters.card_luck, self.counters.enemy_luck) = (luck.clone(), luck.clone());
    }
}

impl std::ops::Index<Who> for Fight {
    type Output = Fighter;

    #[inline]
    fn index(&self, who: Who) -> &Fighter {
        &self.fighters[usize::from(who.0)]
    }
}

impl std::ops::IndexMut<Who> for Fight {
    #[inline]
    fn index_mut(&mut self, who: Who) -> &mut Fighter {
        &mut self.fighters[usize::from(who.0)]
    }
}

/// By hand, because the derived one would copy each list an item at a time.
impl Clone for Fight {
    fn clone(&self) -> Self {
        Self {
            counters: self.counters.clone(),
            fighters: SmallVec::from_slice(&self.fighters),
            held: SmallVec::from_slice(&self.held),
            relics: SmallVec::from_slice(&self.relics),
            hand: SmallVec::from_slice(&self.hand),
            draw: SmallVec::from_slice(&self.draw),
            discard: SmallVec::from_slice(&self.discard),
            exhausted: SmallVec::from_slice(&self.exhausted),
        }
    }
}

/// `a + b`, kept within [`NUMBER_LIMIT`].
#[inline]
pub fn bounded(a: i32, b: i32) -> i32 {
    a.saturating_add(b).clamp(-NUMBER_LIMIT, NUMBER_LIMIT)
}
