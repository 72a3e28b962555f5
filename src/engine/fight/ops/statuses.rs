//! Ops that end statuses, or change the one whose hook they are in.

use super::{AmountUse, Op, Reach, Role, Yields};
use crate::engine::content::EffectField;
use crate::engine::fight::ops::Landing;
use crate::engine::fight::resolver::{Flow, Resolver};
use crate::engine::{Cause, Origin};

pub(super) const OPS: &[Op] = &[
    Op {
        name: "cleanse",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| phrase.by_target("lose all debuffs".into()),
        reads: &[
            ("lose|remove|cleanse all of? your? debuffs", "cleanse"),
            ("make {whom} lose all debuffs", "cleanse {whom}"),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: cleanse,
    },
    Op {
        name: "leave",
        in_jengine: false,
        fields: &[EffectField::Group],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| phrase.by_target(format!("leave the current {}", phrase.name())),
        reads: &[
            ("leave|exit the_current|your {group}", "leave {group}"),
            (
                "make {whom} leave the current {group}",
                "leave {group} {whom}",
            ),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, &Landing { effect, to, .. }| {
            let group = effect.arguments.name;
            let has_left = resolver.end_group(to, group)?;
            if has_left {
                resolver.tell_of_group(to, group, None)?;
            }
            Ok(has_left.into())
        },
    },
    Op {
        name: "charge",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::NotZero,
        tacit_amount: Some(1),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: false,
        check: |usage| {
            (usage.row != Origin::Status)
                .then_some("changes the status that it belongs to, and this row is no status")
        },
        words: |phrase| {
            let size = phrase.size();
            format!(
                "{} this by {}",
                if size.is_negative { "lower" } else { "raise" },
                size.words
            )
        },
        reads: &[
            ("raise this by {quantity}", "charge {quantity}"),
            ("lower this by {quantity}", "charge -{quantity}"),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: charge,
    },
];

/// A buff that has gone below zero counts as a debuff.
fn cleanse(resolver: &mut Resolver, &Landing { to, .. }: &Landing) -> Flow<i32> {
    let content = resolver.content;
    let held = resolver
        .fight
        .statuses(to)
        .filter(|held| content[held.status].debuff == (held.stacks > 0));
    let debuffs: Vec<_> = held.map(|held| held.status).collect();
    for status in &debuffs {
        resolver.change_status(to, *status, -resolver.fight.stacks(to, *status))?;
    }
    Ok(debuffs.len() as i32)
}

fn charge(
    resolver: &mut Resolver,
    &Landing {
        source, to, amount, ..
    }: &Landing,
) -> Flow<i32> {
    match source.cause {
        Cause::Status(status) if resolver.content[status].zone.is_some() => {
            resolver.charge_slot(source.uid, amount)
        }
        Cause::Status(status) => resolver.change_status(to, status, amount),
        _ => Ok(0),
    }
}
