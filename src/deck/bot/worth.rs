//! What statuses, cards and enemies are worth, found once per content by sparring with a dummy.

use std::sync::OnceLock;

use super::judge::Judge;
use super::stand_ins::{StandIns, effect, mean, total};
use crate::deck::game::DeckGame;
use crate::engine::{
    ActiveStatus, Amount, Arguments, CardId, CardType, Content, Effect, EnemyId, Fight, FighterId,
    Hero, Seed, StatusId, Target,
};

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
    stand_ins: StandIns,
    /// The content, with the stand-ins in it.
    sparring: std::sync::Arc<Content>,
    /// For each status: on the player and on an enemy, by stacks.
    statuses: Vec<OnceLock<[Vec<ByRounds>; 2]>>,
    dangers: Vec<f32>,
    /// What playing each card gains, less what its energy would have bought.
    nets: Vec<f32>,
}

impl Worth {
    pub fn of(game: &DeckGame) -> Self {
        let mut sparring = game.content().clone();
        let stand_ins = StandIns::add_to(&mut sparring, &game.departure.hero);
        let sparring = std::sync::Arc::new(sparring);
        let content = &*sparring.clone();
        let mut worth = Self {
            pace: stand_ins.usual_hit * content.settings.energy.max(1) as f32,
            energy: 0.4 * stand_ins.usual_hit + 0.5 * stand_ins.usual_block,
            stand_ins,
            sparring,
            statuses: content.statuses.iter().map(|_| OnceLock::new()).collect(),
            dangers: (0..content.enemies.len() as u32)
                .map(|enemy| {
                    mean(
                        content
                            .moves_of(EnemyId(enemy))
                            .iter()
                            .map(|each| total(&each.effects, "damage")),
                    )
                    .unwrap_or(0.0)
                    .max(1.0)
                })
                .collect(),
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
        let added = content[card]
            .effects
            .iter()
            .filter_map(|effect| match effect.op.def().name {
                "add_card" => Some(
                    self.net(effect.arguments.card) * effect.amount.fixed().unwrap_or(1) as f32,
                ),
                _ => None,
            });
        0.5 * added.sum::<f32>()
    }

    /// The damage that a status adds, and the HP that it saves, over the next `rounds`.
    #[inline]
    pub fn status(&self, held: &ActiveStatus, rounds: usize) -> (f32, f32) {
        let sides = self.statuses[usize::from(held.status.0)]
            .get_or_init(|| self.measure_status(&self.sparring, held.status));
        let measured = held.stacks.clamp(-STACKS, STACKS);
        let (dealt, saved) = sides[usize::from(held.owner != FighterId::PLAYER)]
            [(measured + STACKS) as usize][rounds - 1];
        let scale = held.stacks as f32 / measured as f32;
        (dealt * scale, saved * scale)
    }

    fn measure_status(&self, content: &Content, status: StatusId) -> [Vec<ByRounds>; 2] {
        let plain = self.spar(content, false, status, 0);
        [false, true].map(|holder| {
            let difference = |with: ByRounds| {
                std::array::from_fn(|round| {
                    (
                        with[round].0 - plain[round].0,
                        with[round].1 - plain[round].1,
                    )
                })
            };
            (-STACKS..=STACKS)
                .map(|stacks| difference(self.spar(content, holder, status, stacks)))
                .collect()
        })
    }

    /// With `first` on top of a deck of stand-ins.
    fn sparring(&self, content: &Content, first: Option<CardId>, enemies: &[EnemyId]) -> Fight {
        let mut hero = Hero::new(SPARRING_HP / 2, SPARRING_HP);
        let StandIns { attack, skill, .. } = self.stand_ins;
        hero.deck = first
            .into_iter()
            .chain([attack, attack, skill].repeat(6))
            .map(|card| hero.mint(card))
            .collect();
        Fight::practice(content, &hero, enemies)
    }

    /// The rest of this turn, and then usual turns, in which the hand is played from the left. Now and then a
    /// card is discarded and one exhausted, since a deck that has use for that will do so.
    fn spar(&self, content: &Content, on_enemy: bool, status: StatusId, stacks: i32) -> ByRounds {
        let mut fight = self.sparring(content, None, &[EnemyId::DUMMY]);
        let dummy = fight.enemy(0).unwrap_or_default();
        fight.give(
            content,
            if on_enemy { dummy } else { FighterId::PLAYER },
            status,
            stacks,
        );
        fight.counters.energy = 1;
        let (mut dealt, mut saved, mut weight) = (0.0, 0.0, 1.0);
        std::array::from_fn(|round| {
            let (hp, enemy_hp) = (fight.player().hp, fight[dummy].hp);
            for _ in 0..content.settings.hand_limit {
                let Some(play) =
                    (0..fight.hand().len()).find_map(|slot| fight.plays_of(content, slot).next())
                else {
                    break;
                };
                fight.try_out(content, Some(play));
            }
            if fight.counters.ending.is_some() {
                return (dealt, saved);
            }
            fight.perform(content, &self.stand_ins.churn[round % 2..][..1]);
            // The judge counts the attack that is coming now by itself.
            let hp = if round == 0 {
                hp - (fight.threat(content, dummy) as i32 - fight.player().block).max(0)
            } else {
                hp
            };
            fight.try_out(content, None);
            dealt += weight * (enemy_hp - fight[dummy].hp) as f32;
            saved += weight * (fight.player().hp - hp) as f32;
            weight *= 0.9;
            (dealt, saved)
        })
    }

    fn measure_card(&self, content: &Content, card: CardId) -> f32 {
        let def = &content[card];
        if def.unplayable {
            return -self.energy
                * if def.kind == CardType::Curse {
                    1.5
                } else {
                    1.0
                };
        }
        let luck = Seed::FIXED.stream(0, 0);
        let against = |enemies: &[EnemyId], warm_up: &[Effect]| {
            let mut fight = self.sparring(content, Some(card), enemies);
            fight.perform(content, warm_up);
            let Some(slot) = fight.hand().iter().position(|held| held.def == card) else {
                return 0.0;
            };
            let cost = fight.cost_of(content, fight.hand()[slot]).unwrap_or(0);
            fight.counters.energy = def
                .cost
                .fixed()
                .map_or(cost.max(fight.counters.energy), |cost| cost + 1);
            let judge = Judge::typical(content, self);
            let gain = fight.plays_of(content, slot).next().map(|play| {
                judge
                    .gain(&fight, judge.score(&fight), play, &luck, &mut fight.clone())
                    .clamp(-1e4, 1e4)
            });
            gain.map_or(-0.5 * self.energy, |gain| gain - self.energy * cost as f32)
        };
        let mut net =
            0.6 * against(&[EnemyId::DUMMY], &[]) + 0.4 * against(&[EnemyId::DUMMY; 2], &[]);
        // One that depends on the fight is played when the time is right.
        if def.effects.iter().any(|effect| {
            effect.when.is_some()
                || matches!(
                    (effect.amount, effect.times),
                    (Amount::Formula(_), _) | (_, Amount::Formula(_))
                )
        }) {
            net = net.max(0.5 * (net + against(&[EnemyId::DUMMY], &self.warm_up(content))));
        }
        net * if def.exhaust || def.kind == CardType::Power {
            0.7
        } else {
            1.0
        }
    }

    /// Some block, and a little of each status that counts its stacks for something else.
    fn warm_up(&self, content: &Content) -> Vec<Effect> {
        let statuses = content.known_statuses().filter(|(_, status)| {
            status.behaviour.modifiers.is_empty()
                && (status.debuff || status.behaviour.hooks.is_empty())
        });
        let given = statuses.take(64).map(|(id, status)| {
            effect(
                "apply",
                Arguments {
                    status: id,
                    ..Arguments::default()
                },
                4,
                if status.debuff {
                    Target::Opponent
                } else {
                    Target::Doer
                },
            )
        });
        given
            .chain([effect(
                "block",
                Arguments {
                    raw: true,
                    ..Arguments::default()
                },
                2 * self.stand_ins.usual_block as i32,
                Target::Doer,
            )])
            .collect()
    }
}
