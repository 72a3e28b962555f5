//! Ops on the slots of a zone. `apply` is what fills them.

use super::{AmountUse, Op, Reach, Role, Yields};
use crate::engine::content::EffectField;
use crate::engine::fight::ops::Landing;
use crate::engine::fight::resolver::{Flow, Resolver};
use crate::engine::fight::source::EventInfo;
use crate::engine::{
    Event, HookEvent, Phrase, Slotted, StateKind, StateOwner, TimedState, bounded,
};

pub(super) const OPS: &[Op] = &[
    Op {
        name: "release",
        in_jengine: false,
        fields: &[EffectField::Zone],
        amount: AmountUse::Copies,
        tacit_amount: Some(1),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| format!("release {}", the_first(phrase)),
        reads: &[("release|evoke {slots}", "release {slots}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| {
            for_the_first(resolver, landing, |resolver, slotted| {
                resolver.leave_zone(slotted, true)
            })
        },
    },
    Op {
        name: "drop",
        in_jengine: false,
        fields: &[EffectField::Zone],
        amount: AmountUse::Copies,
        tacit_amount: Some(1),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| format!("remove {}", the_first(phrase)),
        reads: &[("remove {slots}", "drop {slots}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| {
            for_the_first(resolver, landing, |resolver, slotted| {
                resolver.leave_zone(slotted, false)
            })
        },
    },
    Op {
        name: "trigger",
        in_jengine: false,
        fields: &[EffectField::Zone, EffectField::Event],
        amount: AmountUse::Copies,
        tacit_amount: Some(1),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| format!("trigger {}", the_first(phrase)),
        reads: &[("trigger {slots}", "trigger {slots}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| {
            for_the_first(resolver, landing, |resolver, slotted| {
                let event = landing
                    .effect
                    .arguments
                    .event
                    .unwrap_or(HookEvent::Released);
                resolver.tell_slotted(event, slotted, &EventInfo::NONE)
            })
        },
    },
    Op {
        name: "requeue",
        in_jengine: false,
        fields: &[EffectField::Zone],
        amount: AmountUse::Copies,
        tacit_amount: Some(1),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| format!("release {} and put it back last", the_first(phrase)),
        reads: &[("release {slots} and put it back last", "requeue {slots}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| {
            for_the_first(resolver, landing, |resolver, slotted| {
                resolver.leave_zone(slotted, true)?;
                let zone = landing.effect.arguments.zone;
                resolver
                    .enter_zone(slotted.owner, zone, slotted.status, slotted.stacks)
                    .map(drop)
            })
        },
    },
    Op {
        name: "slots",
        in_jengine: false,
        fields: &[EffectField::Zone, EffectField::Lasts],
        amount: AmountUse::NotZero,
        tacit_amount: Some(1),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| {
            let slots = if phrase.size().is_one {
                "slot"
            } else {
                "slots"
            };
            format!(
                "{} in {}",
                phrase.gain_or_lose(slots),
                phrase.zone(phrase.effect.arguments.zone)
            )
        },
        reads: &[
            (
                "{gain} {amount} slot~ in your {zone}",
                "slots {zone} {amount}",
            ),
            ("{gain} {amount} {zone} slot~", "slots {zone} {amount}"),
            (
                "lose {amount} slot~ in your {zone}",
                "slots {zone} -{amount}",
            ),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: slots,
    },
];

/// `the first of your orbs`
fn the_first(phrase: &Phrase) -> String {
    let zone = phrase.zone(phrase.effect.arguments.zone);
    match phrase.size() {
        size if size.is_one => format!("the first of {zone}"),
        size if size.words.contains(' ') => format!("as many of {zone} as {}", size.words),
        size => format!("the first {} of {zone}", size.words),
    }
}

/// Calls `change` for as many of the first slots as the amount says. Returns how many those were.
fn for_the_first(
    resolver: &mut Resolver,
    landing: &Landing,
    change: impl Fn(&mut Resolver, Slotted) -> Flow,
) -> Flow<i32> {
    let Landing {
        effect, to, amount, ..
    } = *landing;
    let in_zone = resolver
        .fight
        .in_zone(resolver.content, to, effect.arguments.zone);
    let first: Vec<_> = in_zone
        .take(amount.max(0) as usize)
        .map(|slotted| slotted.uid)
        .collect();
    for uid in &first {
        // Those before it may have changed it, or pushed it out.
        let slotted = resolver
            .fight
            .slotted(to)
            .find(|slotted| slotted.uid == *uid);
        if let Some(slotted) = slotted {
            change(resolver, slotted)?;
        }
    }
    Ok(first.len() as i32)
}

/// What lies in a slot that goes is removed, and not released.
fn slots(
    resolver: &mut Resolver,
    &Landing {
        effect, to, amount, ..
    }: &Landing,
) -> Flow<i32> {
    let content = resolver.content;
    let zone = effect.arguments.zone;
    let before = resolver.fight.slots(content, to, zone);
    let slots = bounded(before, amount).clamp(0, content[zone].most_slots);
    resolver.fight.set_state(TimedState {
        owner: StateOwner::Fighter(to),
        kind: StateKind::Slots(content[zone].key),
        value: slots - content[zone].slots,
        lasts: resolver.fight.lasting(effect.arguments.lasts),
    });
    resolver.emit(|| Event::Slots { to, zone, slots });
    let homeless: Vec<_> = resolver
        .fight
        .in_zone(content, to, zone)
        .skip(slots as usize)
        .collect();
    for slotted in homeless {
        resolver.leave_zone(slotted, false)?;
    }
    Ok(slots - before)
}
