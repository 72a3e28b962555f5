//! What a player sees between two turns, as inputs of the network.
//!
//! An input says that a row is there, and how much of it. None says what the row does. The factors
//! only bring each input to a size of about 1.

use std::sync::OnceLock;

use super::super::rows::RowNumbers;
use super::network::{Input, Inputs};
use crate::engine::{Card, Content, Fight, FightSide, FighterId, StateKind, StateOwner};

const ALWAYS: Input = Input::general(0);
const TURN: Input = Input::general(1);
const OWN_BLOCK: Input = Input::general(2);
const DECK_SIZE: Input = Input::general(3);
const LEFT_TO_DRAW: Input = Input::general(4);
const ENEMY_COUNT: Input = Input::general(5);
const ALL_ENEMY_HP: Input = Input::general(6);
const IS_THE_PLAYER: Input = Input::general(7);
const ENEMY_HP: Input = Input::general(8);
const ENEMY_HEALTH: Input = Input::general(9);
const ENEMY_BLOCK: Input = Input::general(10);
const CARDS_KEPT: Input = Input::general(11);
const OTHERS_HP: Input = Input::general(12);

/// What the inputs for the cards of a deck add up to.
const WHOLE_DECK: f32 = 3.2;

/// Before anything is learnt, an enemy is taken to cost more the more HP it has.
pub const LEANINGS: &[(Input, f32)] = &[(ALWAYS, 2.0), (ENEMY_HP, 0.8), (IS_THE_PLAYER, -3.0)];

enum CardAspect {
    InDeck,
    InNextHand,
    Counter,
    Cost,
}

enum RelicAspect {
    Held,
    Counter,
}

enum EnemyAspect {
    Itself,
    OwnHealth,
    Present,
    Health,
    Ally,
}

/// Of a status, or of a counter on a fighter. Each is two inputs.
#[derive(Clone, Copy)]
enum Holder {
    Player = 0,
    Enemy = 2,
    Ally = 4,
}

pub struct Features<'a> {
    pub content: &'a Content,
    pub rows: RowNumbers,
    pub fight: &'a Fight,
}

/// Keeps the sign, and makes a million not much more than a hundred.
#[inline]
fn squashed(number: i32) -> f32 {
    let logarithm = |size: usize| libm::logf(1.0 + size as f32);
    static SMALL: OnceLock<[f32; 128]> = OnceLock::new();
    let small = SMALL.get_or_init(|| std::array::from_fn(logarithm));
    let size = number.unsigned_abs() as usize;
    let squashed = small.get(size).copied().unwrap_or_else(|| logarithm(size));
    squashed.copysign(number as f32)
}

impl Features<'_> {
    pub fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::default();
        let mut share = |input, amount| inputs.shared.push((input, amount));
        self.belongings(&mut share);
        self.field(&mut share);
        for who in self.parts() {
            let mut part = Vec::with_capacity(12);
            self.part(who, &mut |input, amount| part.push((input, amount)));
            inputs.parts.push(part);
        }
        inputs
    }

    /// Those to whom a part of the cost is put down: each enemy, and the player for whatever harm
    /// their own statuses do.
    pub fn parts(&self) -> impl Iterator<Item = FighterId> {
        let has_statuses = self.fight.statuses(FighterId::PLAYER).next().is_some();
        self.fight
            .enemies()
            .filter(|who| self.fight[*who].acts())
            .chain(has_statuses.then_some(FighterId::PLAYER))
    }

    /// The cards and the relics, which most plays leave as they are.
    pub fn belongings(&self, feed: &mut impl FnMut(Input, f32)) {
        let fight = self.fight;
        let about = |card: &Card, aspect: CardAspect| {
            Input::about(self.rows.card(card.def), aspect as usize)
        };
        let to_draw = fight.cards_to_draw().len() as f32;
        let discarded = fight.discard_pile().len() as f32;
        let kept = fight.hand().len() as f32;
        let hand_size = self.content.settings.draw as f32;
        let share = WHOLE_DECK / (to_draw + discarded + kept).max(hand_size).max(1.0);
        let piles = [
            (fight.hand(), 1.0),
            (fight.cards_to_draw(), (hand_size / to_draw).min(1.0)),
            (
                fight.discard_pile(),
                ((hand_size - to_draw) / discarded).min(1.0),
            ),
        ];
        for (pile, chance_to_come) in piles {
            for card in pile {
                feed(about(card, CardAspect::InDeck), share);
                if chance_to_come > 0.0 {
                    feed(about(card, CardAspect::InNextHand), 0.4 * chance_to_come);
                }
            }
        }

        feed(ALWAYS, 1.0);
        feed(
            DECK_SIZE,
            libm::logf((to_draw + discarded + kept + 1.0) / 12.0),
        );
        feed(LEFT_TO_DRAW, to_draw.min(15.0) / 15.0);
        feed(CARDS_KEPT, kept.min(10.0) / 5.0);
        for relic in fight.relics() {
            feed(
                Input::about(self.rows.relic(*relic), RelicAspect::Held as usize),
                0.5,
            );
        }
    }

    /// All else that every part shares.
    #[inline]
    pub fn field(&self, feed: &mut impl FnMut(Input, f32)) {
        let fight = self.fight;
        feed(TURN, fight.counters.turn.min(30) as f32 / 15.0);
        if fight.player().block > 0 {
            feed(OWN_BLOCK, squashed(fight.player().block) / 2.0);
        }
        self.holdings(FighterId::PLAYER, Holder::Player, feed);
        let is_a_group = fight.only_enemy().is_none();
        for who in fight
            .fighters()
            .skip(1)
            .filter(|who| fight[*who].is_alive())
        {
            let row = self.rows.enemy(fight[who].def);
            if fight[who].side == FightSide::Player {
                feed(
                    Input::about(row, EnemyAspect::Ally as usize),
                    self.health(who).sqrt(),
                );
                self.holdings(who, Holder::Ally, feed);
                feed(
                    Input::about(self.rows.enemy_move(fight[who].next_move), 1),
                    0.5,
                );
            } else if is_a_group {
                feed(Input::about(row, EnemyAspect::Present as usize), 0.5);
                feed(
                    Input::about(row, EnemyAspect::Health as usize),
                    0.5 * self.health(who),
                );
            }
        }
        if is_a_group {
            feed(
                ENEMY_COUNT,
                squashed(fight.living_enemies().count() as i32 - 1),
            );
        }
        feed(
            ALL_ENEMY_HP,
            0.5 * libm::logf((self.all_enemy_hp() + 3.0) / 30.0),
        );
        for state in fight.states() {
            let input = match (state.owner, state.kind) {
                (StateOwner::Relic(relic), _) => {
                    Input::about(self.rows.relic(relic), RelicAspect::Counter as usize)
                }
                (StateOwner::Card(uid), kind @ (StateKind::Counter(_) | StateKind::Cost)) => {
                    let Some(card) = fight.card_in_circulation(uid) else {
                        continue;
                    };
                    if kind == StateKind::Cost {
                        let saved = self.content[card.def].cost.fixed().unwrap_or(0) - state.value;
                        feed(
                            Input::about(self.rows.card(card.def), CardAspect::Cost as usize),
                            squashed(saved),
                        );
                        continue;
                    }
                    Input::about(self.rows.card(card.def), CardAspect::Counter as usize)
                }
                _ => continue,
            };
            feed(input, squashed(state.value) / 2.0);
        }
    }

    #[inline]
    pub fn part(&self, who: FighterId, feed: &mut impl FnMut(Input, f32)) {
        if who == FighterId::PLAYER {
            return feed(IS_THE_PLAYER, 1.0);
        }
        let enemy = &self.fight[who];
        let row = self.rows.enemy(enemy.def);
        let health = self.health(who);
        feed(Input::about(row, EnemyAspect::Itself as usize), 1.0);
        feed(
            Input::about(row, EnemyAspect::OwnHealth as usize),
            2.0 * health - 1.0,
        );
        feed(Input::about(self.rows.enemy_move(enemy.next_move), 0), 1.0);
        feed(ENEMY_HP, libm::logf((enemy.hp as f32 + 3.0) / 30.0));
        feed(ENEMY_HEALTH, 2.0 * health - 1.0);
        if enemy.block > 0 {
            feed(
                ENEMY_BLOCK,
                2.0 * enemy.block as f32 / (enemy.block as f32 + enemy.hp as f32),
            );
        }
        if self.fight.only_enemy().is_none() {
            feed(
                OTHERS_HP,
                2.0 * (1.0 - enemy.hp as f32 / self.all_enemy_hp().max(1.0)),
            );
        }
        self.holdings(who, Holder::Enemy, feed);
    }

    /// A fighter's statuses and counters. Each is given by its size, and by how that compares
    /// with the fighter's HP or, for the player, with a handful.
    #[inline]
    fn holdings(&self, who: FighterId, holder: Holder, feed: &mut impl FnMut(Input, f32)) {
        let yardstick = if who == FighterId::PLAYER {
            1.0
        } else {
            self.fight[who].hp as f32
        };
        let mut feed_both = |row: usize, count: i32| {
            let size = count as f32;
            feed(Input::about(row, holder as usize), squashed(count) * 0.6);
            feed(
                Input::about(row, holder as usize + 1),
                if who == FighterId::PLAYER { 1.0 } else { 2.0 } * size / (size.abs() + yardstick),
            );
        };
        for held in self.fight.statuses(who) {
            feed_both(self.rows.status(held.status), held.stacks);
        }
        for slotted in self.fight.slotted(who) {
            feed_both(self.rows.status(slotted.status), slotted.stacks);
        }
        for state in self.fight.states() {
            if let StateKind::Counter(name) | StateKind::Slots(name) = state.kind
                && state.owner == StateOwner::Fighter(who)
            {
                feed_both(self.rows.name(name), state.value);
            }
        }
    }

    fn health(&self, who: FighterId) -> f32 {
        self.fight[who].hp as f32 / self.fight[who].max_hp.max(1) as f32
    }

    fn all_enemy_hp(&self) -> f32 {
        self.fight
            .living_enemies()
            .map(|who| self.fight[who].hp as f32)
            .sum()
    }
}
