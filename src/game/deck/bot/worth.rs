//! What statuses, cards and enemies are worth, found once per content by sparring with a dummy.

use std::sync::OnceLock;

use super::judge::Judge;
use crate::game::deck::DeckGame;
use crate::game::deck::content::{Amount, CardId, Content, Does, Effect, EnemyDef, EnemyId, StatusId};
use crate::game::deck::fight::{Fight, Held, Hero, Opening, Who};
use crate::game::deck::vocabulary::{CardType, Target};
use crate::game::{Seed, Silent};

/// No lasting effect is followed for more rounds than this.
pub const HORIZON: usize = 6;
/// Stacks are measured up to this many, either way. More count in proportion.
const STACKS: i32 = 16;
/// Enough that nobody falls, and little enough that an `f32` still sees one point.
const SPARRING_HP: i32 = 100_000;

/// For each length of fight: the damage that something adds, and the HP that it saves.
type ByRounds = [(f32, f32); HORIZON];

pub struct Worth {
    /// The damage that the player deals in a usual turn.
    pub pace: f32,
    /// What one energy usually buys.
    pub energy: f32,
    hit: i32,
    block: i32,
    /// For each status: on the player and on an enemy, by stacks.
    statuses: Vec<OnceLock<[Vec<ByRounds>; 2]>>,
    dangers: Vec<f32>,
    /// What playing each card gains, less what its energy would have bought.
    nets: Vec<f32>,
}

/// Gives the dummy an attack like those of the content's enemies.
pub fn arm_dummy(content: &mut Content) {
    let amount = mean(content.enemies.iter().map(danger).filter(|danger| *danger > 0.0)).unwrap_or(8.0);
    content.enemies[EnemyId::DUMMY.0 as usize].moves[0].effects =
        vec![effect(Does::Hit, amount.ceil() as i32, 1)];
}

fn mean(numbers: impl Iterator<Item = f32>) -> Option<f32> {
    let (count, sum) = numbers.fold((0.0, 0.0), |(count, sum), number| (count + 1.0, sum + number));
    (count > 0.0).then(|| sum / count)
}

fn effect(does: Does, amount: i32, times: u16) -> Effect {
    Effect {
        does,
        amount: Amount::Fixed(amount),
        times,
        target: if does == Does::Hit { Target::Opponent } else { Target::Doer },
    }
}

fn total(effects: &[Effect], does: Does) -> f32 {
    effects
        .iter()
        .filter(|effect| effect.does == does)
        .map(|effect| effect.amount.with(0).max(0) as f32 * f32::from(effect.times))
        .sum()
}

/// The damage of an enemy's average move.
fn danger(enemy: &EnemyDef) -> f32 {
    mean(enemy.moves.iter().map(|each| total(&each.effects, Does::Hit))).unwrap_or_default()
}

impl Worth {
    pub fn of(game: &DeckGame) -> Self {
        let content = &game.content;
        let per_energy = |does| {
            let cards = game.hero.deck.iter().map(|card| &content[card.def]);
            mean(
                cards
                    .map(|card| total(&card.effects, does) / card.cost.max(1) as f32)
                    .filter(|amount| *amount > 0.0),
            )
        };
        let hit = per_energy(Does::Hit).unwrap_or(6.0);
        let block = per_energy(Does::Block).unwrap_or(hit);
        let mut worth = Self {
            pace: hit * content.rules.energy.max(1) as f32,
            energy: 0.4 * hit + 0.5 * block,
            hit: hit.ceil() as i32 + 1,
            block: block.ceil() as i32 + 1,
            statuses: content.statuses.iter().map(|_| OnceLock::new()).collect(),
            dangers: content.enemies.iter().map(|enemy| danger(enemy).max(1.0)).collect(),
            nets: vec![0.0; content.cards.len()],
        };
        // Twice, so that a card which makes other cards is credited with them.
        for _ in 0..2 {
            worth.nets = (0..content.cards.len() as u32)
                .map(|card| worth.measure_card(content, CardId(card)))
                .collect();
        }
        worth
    }

    #[inline]
    pub fn danger(&self, enemy: EnemyId) -> f32 {
        self.dangers[enemy.0 as usize]
    }

    /// Below zero for a card that is worse than the starting ones.
    #[inline]
    pub fn net(&self, card: CardId) -> f32 {
        self.nets[card.0 as usize]
    }

    /// What the cards that `card` adds to the piles will be worth when they are drawn.
    pub fn clutter(&self, content: &Content, card: CardId) -> f32 {
        let added = content[card].effects.iter().filter_map(|effect| match effect.does {
            Does::AddCard(added, _) => Some(self.net(added) * effect.amount.with(0) as f32),
            _ => None,
        });
        0.5 * added.sum::<f32>()
    }

    /// The damage that a status adds, and the HP that it saves, over the next `rounds`.
    #[inline]
    pub fn status(&self, content: &Content, held: &Held, rounds: usize) -> (f32, f32) {
        let sides = self.statuses[usize::from(held.status.0)]
            .get_or_init(|| self.measure_status(content, held.status));
        let measured = held.stacks.clamp(-STACKS, STACKS);
        let (dealt, saved) =
            sides[usize::from(held.who != Who::PLAYER)][(measured + STACKS) as usize][rounds - 1];
        let scale = held.stacks as f32 / measured as f32;
        (dealt * scale, saved * scale)
    }

    fn measure_status(&self, content: &Content, status: StatusId) -> [Vec<ByRounds>; 2] {
        let plain = self.spar(content, Who::PLAYER, status, 0);
        [Who::PLAYER, Who::enemy(0)].map(|holder| {
            let difference = |with: ByRounds| {
                std::array::from_fn(|round| (with[round].0 - plain[round].0, with[round].1 - plain[round].1))
            };
            (-STACKS..=STACKS).map(|stacks| difference(self.spar(content, holder, status, stacks))).collect()
        })
    }

    /// The rest of this turn, and then usual turns: two hits, and a block on two turns in three.
    fn spar(&self, content: &Content, holder: Who, status: StatusId, stacks: i32) -> ByRounds {
        let mut fight = Fight::sandbox(content, &[EnemyId::DUMMY], SPARRING_HP);
        fight.give(content, holder, status, stacks);
        let (mut dealt, mut saved) = (0.0, 0.0);
        let mut weight = 1.0;
        std::array::from_fn(|round| {
            let (hp, enemy_hp) = (fight.player().hp, fight.enemies()[0].hp);
            let hits = effect(Does::Hit, self.hit, if round == 0 { 1 } else { 2 });
            fight.perform(content, &[hits, effect(Does::Block, self.block, (round % 3 != 0).into())]);
            // The judge counts the attack that is coming now by itself.
            let hp = if round == 0 { hp - fight.threat(content, Who::enemy(0)) as i32 } else { hp };
            fight.end_turn(content, &mut Silent);
            dealt += weight * (enemy_hp - fight.enemies()[0].hp) as f32;
            saved += weight * (fight.player().hp - hp) as f32;
            weight *= 0.9;
            (dealt, saved)
        })
    }

    fn measure_card(&self, content: &Content, card: CardId) -> f32 {
        let def = &content[card];
        if def.unplayable {
            return -self.energy;
        }
        let luck = Seed::given_or_fresh(1).stream(0, 0);
        let mut hero = Hero::new(SPARRING_HP / 2, SPARRING_HP);
        // Copies of itself stand for the rest of a hand and a deck, for its draws and energy to work on.
        hero.deck = (0..12).map(|_| hero.mint(card)).collect();
        let against = |enemies: &[EnemyId]| {
            let opening = Opening {
                hero: &hero,
                enemies,
                on_top: &[],
                stacked: true,
                card_luck: luck.clone(),
                enemy_luck: luck.clone(),
            };
            let mut fight = Fight::start(content, opening, &mut Silent);
            (0..enemies.len()).for_each(|index| fight[Who::enemy(index)].hp = SPARRING_HP / 2);
            fight.counters.energy = def.cost + 1;
            let judge = Judge::typical(content, self, enemies.len());
            let play = (!fight.hand().is_empty()).then(|| fight.plays_of(content, 0).next()).flatten();
            play.map_or(0.0, |play| judge.gain(&fight, judge.score(&fight), play, &luck).clamp(-1e4, 1e4))
        };
        let gain = 0.6 * against(&[EnemyId::DUMMY]) + 0.4 * against(&[EnemyId::DUMMY; 2]);
        let once_a_fight = def.exhaust || def.kind == CardType::Power;
        (gain - self.energy * def.cost as f32) * if once_a_fight { 0.7 } else { 1.0 }
    }
}
