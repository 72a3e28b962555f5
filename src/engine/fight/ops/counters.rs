//! Ops on counters.

use super::{AmountUse, Landing, Op, Phrase, Reach, Role, Yields};
use crate::engine::content::EffectField;
use crate::engine::event::Event;
use crate::engine::fight::resolver::Resolver;
use crate::engine::pieces::{StateKind, StateOwner, TimedState, bounded};

pub(super) const OPS: &[Op] = &[
    Op {
        name: "set_var",
        in_jengine: false,
        fields: &[EffectField::Var, EffectField::Lasts],
        amount: AmountUse::Any,
        tacit_amount: Some(1),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| {
            let amount = phrase.speaker.amount(phrase.effect.amount);
            format!(
                "set {} to {amount}{}",
                counter(phrase),
                phrase.effect.arguments.lasts.in_words()
            )
        },
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| Ok(change(resolver, landing, |_| landing.amount)),
    },
    Op {
        name: "add_var",
        in_jengine: false,
        fields: &[EffectField::Var, EffectField::Lasts],
        amount: AmountUse::NotZero,
        tacit_amount: Some(1),
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| {
            let size = phrase.size();
            let verb = if size.is_negative { "lower" } else { "raise" };
            format!(
                "{verb} {} by {}{}",
                counter(phrase),
                size.words,
                phrase.effect.arguments.lasts.in_words()
            )
        },
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| {
            Ok(change(resolver, landing, |before| {
                bounded(before, landing.amount)
            }))
        },
    },
];

/// `its heat counter`
fn counter(phrase: &Phrase) -> String {
    let owner = match phrase.whom() {
        None => "its".into(),
        Some("you") => "your".into(),
        Some(whom) => format!("{whom}'s"),
    };
    format!(
        "{owner} {} counter",
        phrase.speaker.content[phrase.effect.arguments.name]
    )
}

/// Without a target, the counter is kept on the card, relic or fighter that does this.
fn change(resolver: &mut Resolver, landing: &Landing, new_value: impl FnOnce(i32) -> i32) -> i32 {
    let Landing {
        effect, source, to, ..
    } = *landing;
    let owner = if effect.arguments.names_a_target {
        StateOwner::Fighter(to)
    } else {
        source.state_owner()
    };
    let var = effect.arguments.name;
    let kind = StateKind::Counter(var);
    let before = resolver.fight.state(owner, kind).unwrap_or(0);
    let value = new_value(before);
    let lasts = resolver.fight.lasting(effect.arguments.lasts);
    resolver.fight.set_state(TimedState {
        owner,
        kind,
        value,
        lasts,
    });
    resolver.emit(|| Event::Var {
        on: owner,
        cause: source.cause,
        var,
        value,
    });
    value - before
}
