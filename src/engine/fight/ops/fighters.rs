//! Ops on who is in the fight, and on what they do next.

use super::{AmountUse, Landing, Op, Reach, Role, Usage, Yields};
use crate::engine::content::{Amount, EffectField, HookEvent, MoveId, Target};
use crate::engine::event::Event;
use crate::engine::fight::Fate;
use crate::engine::fight::resolver::{Flow, Resolver};
use crate::engine::fight::source::EventInfo;
use crate::engine::pieces::{ARRIVAL_LIMIT, Cap, ENEMY_LIMIT, FightSide, FighterId};
use crate::engine::words::with_article;
use crate::engine::{Arguments, Lasts, Stage};

pub(super) const OPS: &[Op] = &[
    Op {
        name: "summon",
        in_jengine: false,
        fields: &[
            EffectField::Enemy,
            EffectField::Side,
            EffectField::Lasts,
            EffectField::Ahead,
        ],
        amount: AmountUse::AtLeastZero,
        tacit_amount: Some(0),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: true,
        check: |usage| {
            let is_in_vain =
                usage.stage != Stage::Fighting && usage.side == Some(FightSide::Enemies);
            is_in_vain.then_some("brings in an enemy when there is no fight")
        },
        words: |phrase| {
            let enemy = with_article(
                &phrase.speaker.content[phrase.effect.arguments.enemy]
                    .label
                    .name,
            );
            let arguments = phrase.effect.arguments;
            let role = match (arguments.side, phrase.speaker.as_player) {
                (Some(FightSide::Enemies), true) => " against you",
                (Some(FightSide::Player), false) => " on your side",
                _ if arguments.lasts == Lasts::Run => " as a companion",
                _ => "",
            };
            match phrase.effect.amount {
                Amount::Fixed(0) => format!("summon {enemy}{role}"),
                _ => format!("summon {enemy}{role} with {}", phrase.size().of("HP")),
            }
        },
        reads: &[
            ("summon a|an {enemy} {role}?", "summon {enemy} {role}"),
            (
                "summon a|an {enemy} {role}? with {amount} {hp}",
                "summon {enemy} {amount} {role}",
            ),
            ("summon {number} {enemy}", "summon {enemy} x{number}"),
        ],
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
        reads: &[("make {whom} flee", "flee {whom}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, &Landing { to, .. }| {
            let fighter = &resolver.fight[to];
            if to != FighterId::PLAYER && (fighter.fate == Fate::Standing || fighter.is_down()) {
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
        reads: &[("make {whom} switch to {move}", "set_move {move} {whom}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: set_move,
    },
    Op {
        name: "choose_move",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: false,
        check: not_to_the_player,
        words: |phrase| phrase.by_target("choose another move".into()),
        reads: &[("make {whom} choose another move", "choose_move {whom}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, &Landing { to, .. }| {
            if to != FighterId::PLAYER {
                resolver.fight[to].bidden = false;
                resolver.choose_move(to)?;
                let next = resolver.fight[to].next_move;
                resolver.emit(|| Event::SetMove { who: to, next });
            }
            Ok(0)
        },
    },
    Op {
        name: "collapse",
        in_jengine: false,
        fields: &[EffectField::Holds],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: false,
        check: |usage| {
            (usage.by_player || usage.event != Some(HookEvent::Death))
                .then_some("works only in the `death` hook of an enemy or an ally")
        },
        words: |_| "collapse instead".into(),
        reads: &[("collapse instead", "collapse")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: collapse,
    },
];

fn not_to_the_player(usage: &Usage) -> Option<&'static str> {
    let is_at_the_player =
        usage.target == Target::Player || usage.target == Target::Doer && usage.by_player;
    is_at_the_player.then_some("does nothing to the player; give it an enemy as its target")
}

/// An amount of 0 lets it roll its HP.
fn summon(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let Arguments {
        enemy, side, lasts, ..
    } = landing.effect.arguments;
    let side = side.unwrap_or(resolver.fight[landing.source.doer].side);
    let is_fighting = resolver.fight.counters.stage == Stage::Fighting;
    if side == FightSide::Player {
        if resolver.fight.lasting(lasts) == Lasts::Run
            && resolver.fight.rare().recruits.len() < ENEMY_LIMIT
        {
            resolver.fight.rare_mut().recruits.push(enemy);
            resolver.emit(|| Event::Recruited { ally: enemy });
        }
        if !resolver.has_room_for_an_ally() {
            return Ok(0);
        }
    } else if usize::from(resolver.fight.counters.living_enemies) >= ENEMY_LIMIT {
        return Err(Cap::Enemies.into());
    }
    if !is_fighting {
        return Ok(0);
    }
    if resolver.fight.fighters().len() > ARRIVAL_LIMIT {
        return Err(Cap::Arrivals.into());
    }
    let who = resolver.bring_in(enemy, side, Some(landing.amount).filter(|hp| *hp > 0))?;
    resolver.fight[who].is_ahead = landing.effect.arguments.ahead;
    let hp = resolver.fight[who].hp;
    resolver.emit(|| Event::Summon { who, enemy, hp });
    resolver.give_starting_statuses(who)?;
    resolver.announce_arrival(who)?;
    resolver.tell(HookEvent::CombatStart, who, EventInfo::none)?;
    resolver.choose_move(who)?;
    Ok(1)
}

fn collapse(resolver: &mut Resolver, &Landing { effect, to, .. }: &Landing) -> Flow<i32> {
    let fighter = &mut resolver.fight[to];
    if to == FighterId::PLAYER || fighter.fate != Fate::Dying || fighter.is_alive() {
        return Ok(0);
    }
    fighter.fate = if effect.arguments.holds {
        Fate::Undefeated
    } else {
        Fate::Down
    };
    fighter.block = 0;
    let side = fighter.side;
    *resolver.fight.living_count(side) -= 1;
    resolver.emit(|| Event::Collapse { who: to });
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
