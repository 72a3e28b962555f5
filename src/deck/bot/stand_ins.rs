//! What a bot spars with: a dummy that hits like the content's enemies, and cards like those of the starting
//! deck.

use crate::engine::{
    Aim, Amount, Arguments, CardDef, CardId, CardType, Content, Effect, Filter, Hero, NUMBER_LIMIT,
    OpId, Pick, Pile, Place, Purpose, Selector, SelectorId, Target,
};

#[derive(Clone, Copy)]
pub struct StandIns {
    /// What one energy of the starting deck deals, and blocks.
    pub usual_hit: f32,
    pub usual_block: f32,
    pub attack: CardId,
    pub skill: CardId,
    /// Discarding a card, and exhausting one.
    pub churn: [Effect; 2],
}

pub(super) fn mean(numbers: impl Iterator<Item = f32>) -> Option<f32> {
    let (count, sum) = numbers.fold((0.0, 0.0), |(count, sum), number| {
        (count + 1.0, sum + number)
    });
    (count > 0.0).then(|| sum / count)
}

pub(super) fn effect(op: &str, arguments: Arguments, amount: i32, target: Target) -> Effect {
    let op = OpId::named(op).expect("the bots name only ops that there are");
    Effect {
        op,
        arguments,
        amount: Amount::Fixed(amount),
        times: Amount::Fixed(1),
        target,
        when: None,
        is_remembered: false,
    }
}

/// A formula is guessed at.
pub(super) fn total(effects: &[Effect], does: &str) -> f32 {
    let size = |effect: &Effect| {
        effect.amount.fixed().unwrap_or(6).max(0) as f32 * effect.times.fixed().unwrap_or(2) as f32
    };
    effects
        .iter()
        .filter(|effect| effect.op.def().name == does && !effect.arguments.raw)
        .map(size)
        .sum::<f32>()
        .min(NUMBER_LIMIT as f32)
}

impl StandIns {
    /// `content` is the bots' own copy.
    pub fn add_to(content: &mut Content, hero: &Hero) -> Self {
        let dangers = (0..content.enemies.len() as u32).filter_map(|enemy| {
            mean(
                content
                    .moves_of(crate::engine::EnemyId(enemy))
                    .iter()
                    .map(|each| total(&each.effects, "damage")),
            )
        });
        let danger = mean(dangers.filter(|danger| *danger > 0.0)).unwrap_or(8.0);
        let blow = &mut content.moves[0];
        (blow.purposes, blow.effects) = (
            vec![Purpose::Attack],
            vec![effect(
                "damage",
                Arguments::default(),
                danger.ceil() as i32,
                Target::Opponent,
            )],
        );
        let per_energy = |does| {
            let cards = hero.deck.iter().map(|card| &content[card.def]);
            mean(
                cards
                    .map(|card| {
                        total(&card.effects, does) / card.cost.fixed().unwrap_or(2).max(1) as f32
                    })
                    .filter(|amount| *amount > 0.0),
            )
        };
        let usual_hit = per_energy("damage").unwrap_or(6.0);
        let usual_block = per_energy("block").unwrap_or(usual_hit);
        let mut card = |kind, aim, does| {
            content.cards.push(CardDef {
                kind,
                aim,
                cost: Amount::Fixed(1),
                plain_cost: Some(1),
                effects: vec![does],
                ..CardDef::default()
            });
            CardId(content.cards.len() as u32 - 1)
        };
        let attack = card(
            CardType::Attack,
            Aim::Enemy,
            effect(
                "damage",
                Arguments::default(),
                usual_hit.ceil() as i32 + 1,
                Target::Opponent,
            ),
        );
        let skill = card(
            CardType::Skill,
            Aim::Player,
            effect(
                "block",
                Arguments::default(),
                usual_block.ceil() as i32,
                Target::Doer,
            ),
        );
        let leftmost = SelectorId(content.selectors.len() as u32);
        content.selectors.push(Selector {
            place: Place::Hand,
            filter: Filter::default(),
            when: None,
            among: 0,
            pick: Pick::Top,
            count: Amount::Fixed(1),
        });
        let churn = [Pile::Discard, Pile::Exhaust].map(|pile| {
            effect(
                "move_cards",
                Arguments {
                    cards: leftmost,
                    pile,
                    ..Arguments::default()
                },
                0,
                Target::Doer,
            )
        });
        Self {
            usual_hit,
            usual_block,
            attack,
            skill,
            churn,
        }
    }
}
