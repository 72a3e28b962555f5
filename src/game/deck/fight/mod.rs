//! One fight: its state, and the two actions that change it.

mod effects;
mod ending;
mod enemies;
mod errands;
mod facts;
mod fighters;
mod forecast;
mod health;
mod hooks;
mod legality;
mod marks;
mod numbers;
mod piles;
mod resolver;
mod select;
mod shortcut;
mod source;
mod turn;

pub use effects::gain;
pub use ending::{CARD_LIMIT, Cap, ENEMY_LIMIT, Ending, Misfire, NUMBER_LIMIT};
pub use errands::Errand;
use fighters::Fighters;
pub use fighters::{Fate, Fighter, Who};
pub use forecast::{Intent, Landing};
pub use legality::Play;
use marks::Extra;
pub use marks::{Bearer, Mark, Marking};
pub use numbers::{Term, Working};
pub use select::Choice;

use super::content::{CardId, Content, EnemyId, Interests, RelicId, StatusId};
use super::event::Event;
use super::vocabulary::{Pile, RoomKind};
use crate::game::{Few, Rng, Seed, Sink};

/// One copy of a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub uid: u32,
    pub def: CardId,
}

/// A status on a fighter. `stacks` is never 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Held {
    pub who: Who,
    pub status: StatusId,
    pub stacks: i32,
}

/// A fight is also played ahead, on a copy, to see what would happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Real,
    /// For previews and sparring: where the player would be asked, the first cards are taken.
    Practice,
    /// For bots: cards drawn are only counted, so that nothing hidden comes to light.
    Blind,
    /// For text and intents: nobody dies, so that every effect is reached.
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
    /// Before modifiers.
    usual_energy: i32,
    /// The card whose effects are under way.
    playing: Option<Card>,
    enemies_act: bool,
    between_fights: bool,
    /// The last enemy is there only for text to be measured against, and no formula counts it.
    has_a_phantom: bool,
    room: Option<RoomKind>,
    floor: u16,
    living_enemies: u32,
    cards: u32,
    next_uid: u32,
    work: u32,
    stacked: bool,
    mode: Mode,
    /// Those of the player, apart from statuses.
    own_interests: Interests,
    /// Shuffles and random targets. Enemies have their own, so a changed card leaves their rolls alone.
    card_luck: Rng,
    enemy_luck: Rng,
}

/// An ordinary fight lives inline; a larger one spills to the heap.
#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    pub counters: Counters,
    fighters: Fighters,
    /// Sorted by fighter, then by status.
    held: Few<Held, 12>,
    relics: Few<RelicId, 12>,
    hand: Few<Card, 10>,
    /// The top card is the last.
    draw: Few<Card, 32>,
    discard: Few<Card, 32>,
    exhausted: Few<Card, 8>,
    extra: Option<Box<Extra>>,
}

/// What the player brings into a fight, and carries through a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Hero {
    pub hp: i32,
    pub max_hp: i32,
    pub gold: i32,
    pub deck: Vec<Card>,
    pub relics: Vec<RelicId>,
    /// Those that last for the run.
    pub marks: Vec<Mark>,
    pub next_uid: u32,
}

impl Hero {
    pub fn new(hp: i32, max_hp: i32) -> Self {
        Self { hp, max_hp, gold: 0, deck: Vec::new(), relics: Vec::new(), marks: Vec::new(), next_uid: 1 }
    }

    /// The cost that an effect has given one of its cards for good.
    pub fn cost_set_for(&self, card: Card) -> Option<i32> {
        self.marks
            .iter()
            .rfind(|mark| (mark.on, mark.what) == (Bearer::Card(card.uid), Marking::Cost))
            .map(|mark| mark.value)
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
    /// Statuses that are being tried.
    pub statuses: &'a [StatusId],
    pub stacked: bool,
    pub room: Option<RoomKind>,
    pub floor: u32,
    pub card_luck: Rng,
    pub enemy_luck: Rng,
}

impl<'a> Opening<'a> {
    /// Of nothing but the hero, with the same luck every time.
    pub fn of(hero: &'a Hero) -> Self {
        let luck = Seed::given_or_fresh(1).stream(0, 0);
        Self {
            hero,
            enemies: &[],
            on_top: &[],
            statuses: &[],
            stacked: false,
            room: None,
            floor: 0,
            card_luck: luck.clone(),
            enemy_luck: luck,
        }
    }
}

impl Fight {
    /// It is built in `place`, being too large to move around.
    #[inline(always)]
    pub fn start(
        place: &mut Option<Self>,
        content: &Content,
        opening: &Opening,
        events: &mut impl Sink<Event>,
    ) {
        place
            .insert(Self::before(content, opening))
            .resolve(content, events, |resolver| resolver.open(opening));
    }

    /// Becomes a copy of `other`, in the memory that it has.
    #[inline(never)]
    pub fn copy_from(&mut self, other: &Self) {
        let Self { counters, fighters, held, relics, hand, draw, discard, exhausted, extra } = other;
        self.counters.clone_from(counters);
        self.fighters.copy_from(fighters);
        self.held.clone_from(held);
        self.relics.clone_from(relics);
        self.hand.clone_from(hand);
        self.draw.clone_from(draw);
        self.discard.clone_from(discard);
        self.exhausted.clone_from(exhausted);
        if self.extra.is_some() || extra.is_some() {
            self.extra.clone_from(extra);
        }
    }

    /// With only the player in it, and the deck as the draw pile.
    #[inline(always)]
    fn before(content: &Content, opening: &Opening) -> Self {
        let hero = opening.hero;
        let relics = || hero.relics.iter().map(|relic| &content[*relic]);
        let energy =
            relics().fold(content.rules.energy, |energy, relic| bounded(energy, relic.energy)).max(0);
        let counters = Counters {
            turn: 1,
            energy: 0,
            max_energy: energy,
            usual_energy: energy,
            gold: hero.gold,
            hp_lost: 0,
            ending: None,
            plays: 0,
            unseen: 0,
            playing: None,
            enemies_act: false,
            between_fights: false,
            has_a_phantom: false,
            room: opening.room,
            floor: opening.floor as u16,
            living_enemies: 0,
            cards: hero.deck.len() as u32,
            next_uid: hero.next_uid,
            work: 0,
            stacked: opening.stacked,
            mode: Mode::Real,
            own_interests: Interests::default(),
            card_luck: opening.card_luck.clone(),
            enemy_luck: opening.enemy_luck.clone(),
        };
        let mut fight = Self {
            counters,
            fighters: Fighters::of(Fighter::new(EnemyId::DUMMY, hero.hp, hero.max_hp)),
            held: Few::default(),
            relics: Few::default(),
            hand: Few::default(),
            draw: Few::default(),
            discard: Few::default(),
            exhausted: Few::default(),
            extra: None,
        };
        fight.relics.extend_from_slice(&hero.relics);
        fight.draw.extend_from_slice(&hero.deck);
        let of_cards = content.uses.from_hand | content.uses.from_anywhere | content.rules.tallies.interests;
        fight.take_interest(of_cards | relics().map(|relic| relic.behaviour.interests).collect());
        if fight.player().interests.meets(Interests::SCALING) {
            fight.take_stock(content, Who::PLAYER);
        }
        for mark in &hero.marks {
            fight.extra_mut().marks.push(*mark);
            fight.take_interest(if mark.what == Marking::Cost {
                Interests::PRICING
            } else {
                Interests::default()
            });
        }
        fight
    }

    /// The player's, for the rest of the fight.
    fn take_interest(&mut self, interests: Interests) {
        self.counters.own_interests = self.counters.own_interests | interests;
        self[Who::PLAYER].interests = self[Who::PLAYER].interests | interests;
    }

    #[inline]
    fn own_interests(&self, content: &Content, who: Who) -> Interests {
        if who == Who::PLAYER {
            self.counters.own_interests
        } else {
            content[self[who].def].behaviour.interests
        }
    }

    fn luck_of(&mut self, doer: Who) -> &mut Rng {
        if doer == Who::PLAYER { &mut self.counters.card_luck } else { &mut self.counters.enemy_luck }
    }

    #[inline(always)]
    pub fn play(&mut self, content: &Content, play: Play, events: &mut impl Sink<Event>) {
        self.resolve(content, events, |resolver| resolver.play(play));
    }

    #[inline]
    pub fn end_turn(&mut self, content: &Content, events: &mut impl Sink<Event>) {
        self.resolve(content, events, |resolver| resolver.end_turn());
    }

    /// To its end, or to a choice. `None` from `choose` ends the turn.
    #[inline(always)]
    pub fn play_out(
        &mut self,
        content: &Content,
        events: &mut impl Sink<Event>,
        mut choose: impl FnMut(&Self) -> Option<Play>,
    ) {
        self.resolve(content, events, |resolver| {
            loop {
                match choose(resolver.fight) {
                    Some(play) => resolver.play(play)?,
                    None => resolver.end_turn()?,
                }
            }
        });
    }

    /// Puts a new card in the hand.
    pub fn conjure(&mut self, content: &Content, card: CardId, events: &mut impl Sink<Event>) {
        self.resolve(content, events, |resolver| resolver.add_cards(card, Pile::Hand, 1).map(drop));
    }

    #[inline(always)]
    pub fn player(&self) -> &Fighter {
        &self[Who::PLAYER]
    }

    /// The fallen too.
    #[inline(always)]
    pub fn enemies(&self) -> impl ExactSizeIterator<Item = Who> + DoubleEndedIterator + Clone + use<> {
        (1..self.fighters.len()).map(Who)
    }

    /// By its index.
    #[inline(always)]
    pub fn enemy(&self, index: usize) -> Option<Who> {
        (index < usize::from(self.fighters.len()) - 1).then(|| Who::enemy(index))
    }

    #[inline(always)]
    pub fn living_enemies(&self) -> impl Iterator<Item = Who> + Clone {
        self.enemies().filter(|who| self[*who].is_alive())
    }

    #[inline(always)]
    pub fn only_enemy(&self) -> Option<Who> {
        if self.counters.living_enemies == 1 { self.living_enemies().next() } else { None }
    }

    pub fn stacks(&self, who: Who, status: StatusId) -> i32 {
        self.statuses(who).find(|held| held.status == status).map_or(0, |held| held.stacks)
    }

    pub fn set_aside(&self) -> &[Card] {
        &self.extra().aside
    }

    #[inline(always)]
    pub fn held(&self) -> &[Held] {
        &self.held
    }

    #[inline(always)]
    pub fn statuses(&self, who: Who) -> impl Iterator<Item = &Held> {
        self.held.iter().filter(move |held| held.who == who)
    }

    #[inline(always)]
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

    /// From the top.
    #[cfg(test)]
    pub fn draw_order(&self) -> Vec<Card> {
        self.draw.iter().rev().copied().collect()
    }

    #[cfg(test)]
    pub fn reorder_hidden(&mut self, luck: &mut Rng) {
        luck.shuffle(&mut self.draw);
        (self.counters.card_luck, self.counters.enemy_luck) = (luck.clone(), luck.clone());
    }
}

impl std::ops::Index<Who> for Fight {
    type Output = Fighter;

    #[inline(always)]
    fn index(&self, who: Who) -> &Fighter {
        &self.fighters[who]
    }
}

impl std::ops::IndexMut<Who> for Fight {
    #[inline(always)]
    fn index_mut(&mut self, who: Who) -> &mut Fighter {
        &mut self.fighters[who]
    }
}

/// `a + b`, kept within [`NUMBER_LIMIT`].
#[inline]
pub fn bounded(a: i32, b: i32) -> i32 {
    a.saturating_add(b).clamp(-NUMBER_LIMIT, NUMBER_LIMIT)
}
