//! Ops on who is in the fight, and on what they do next.

use super::{AmountUse, Landing, Op, Reach, Role, Usage, Yields};
use crate::engine::content::{Amount, EffectField, HookEvent, MoveId, Target};
use crate::engine::event::Event;
use crate::engine::fight::Fate;
use crate::engine::fight::resolver::{Flow, Resolver};
use crate::engine::fight::source::EventInfo;
use crate::engine::pieces::{ARRIVAL_LIMIT, Cap, ENEMY_LIMIT, FightSide, FighterId};
use crate::engine::words::with_article;

pub(super) const OPS: &[Op] = &[
    Op {
        name: "summon",
        in_jengine: false,
        fields: &[EffectField::Enemy],
        amount: AmountUse::AtLeastZero,
        tacit_amount: Some(0),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: false,
        check: |usage| {
            usage
                .by_player
                .then_some("brings in an enemy, which fights against the player")
        },
        words: |phrase| {
            let enemy = with_article(
                &phrase.speaker.content[phrase.effect.arguments.enemy]
                    .label
                    .name,
            );
            match phrase.effect.amount {
                Amount::Fixed(0) => format!("summon {enemy}"),
                _ => format!("summon {enemy} with {}", phrase.size().of("HP")),
            }
        },
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: summon,
    },
    Op {
        name: "flee",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: false,
        check: not_to_the_player,
        words: |phrase| phrase.by_target("flee".into()),
        needs_the_living: true,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, &Landing { to, .. }| {
            if to != FighterId::PLAYER && resolver.fight[to].fate == Fate::Standing {
                resolver.fight.take_off(to, Fate::Fled);
                resolver.emit(|| Event::Flee { who: to });
            }
            Ok(0)
        },
    },
    Op {
        name: "set_move",
        in_jengine: false,
        fields: &[EffectField::Move],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: false,
        check: not_to_the_player,
        words: |phrase| {
            phrase.by_target(format!(
                "switch to {}",
                phrase.speaker.content[phrase.effect.arguments.name]
            ))
        },
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: set_move,
    },
];

fn not_to_the_player(usage: &Usage) -> Option<&'static str> {
    let is_at_the_player =
        usage.target == Target::Player || usage.target == Target::Doer && usage.by_player;
    is_at_the_player.then_some("does nothing to the player; give it an enemy as its target")
}

/// An amount of 0 lets it roll its HP.
fn summon(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    if resolver.fight.counters.living_enemies as usize >= ENEMY_LIMIT {
        return Err(Cap::Enemies.into());
    }
    if resolver.fight.fighters().len() > ARRIVAL_LIMIT {
        return Err(Cap::Arrivals.into());
    }
    let enemy = landing.effect.arguments.enemy;
    let who = resolver.bring_in(
        enemy,
        FightSide::Enemies,
        Some(landing.amount).filter(|hp| *hp > 0),
    )?;
    let hp = resolver.fight[who].hp;
    resolver.emit(|| Event::Summon { who, enemy, hp });
    resolver.give_starting_statuses(who);
    resolver.tell(HookEvent::CombatStart, who, EventInfo::none)?;
    resolver.choose_move(who)?;
    Ok(1)
}

fn set_move(resolver: &mut Resolver, &Landing { effect, to, .. }: &Landing) -> Flow<i32> {
    let content = resolver.content;
    let mut moves = content[resolver.fight[to].def].moves.clone().map(MoveId);
    let named = moves.find(|each| content[*each].keys.contains(&effect.arguments.name));
    if let Some(next) = named.filter(|_| to != FighterId::PLAYER) {
        let fighter = &mut resolver.fight[to];
        fighter.next_move = next;
        fighter.streak = 1;
        fighter.bidden = true;
        resolver.emit(|| Event::SetMove { who: to, next });
    }
    Ok(0)
}
