//! Ops on counters.

use super::{AmountUse, Landing, Op, Phrase, Reach, Role, Yields};
use crate::engine::Cause;
use crate::engine::content::EffectField;
use crate::engine::event::Event;
use crate::engine::fight::resolver::{Flow, Resolver};
use crate::engine::pieces::{StateOwner, bounded};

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
        reads: &[(
            "set {counter} to {quantity} {lasting}?",
            "set_var {counter} {quantity} {lasting}",
        )],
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
        reads: &[
            (
                "raise {counter} by {quantity} {lasting}?",
                "add_var {counter} {quantity} {lasting}",
            ),
            (
                "lower {counter} by {quantity} {lasting}?",
                "add_var {counter} -{quantity} {lasting}",
            ),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| {
            Ok(change(resolver, landing, |before| {
                bounded(before, landing.amount)
            }))
        },
    },
    Op {
        name: "mark",
        in_jengine: false,
        fields: &[EffectField::Var, EffectField::Cards, EffectField::Lasts],
        amount: AmountUse::NotZero,
        tacit_amount: Some(1),
        reach: Reach::Cards {
            purpose: |_, _| "mark".into(),
        },
        role: Role::Other,
        outlasts_fights: true,
        check: super::cards::not_in_the_pool,
        words: |phrase| {
            let size = phrase.size();
            let lasting = phrase.effect.arguments.lasts.in_words();
            let [verb, joint] = if size.is_negative {
                ["take", "from"]
            } else {
                ["put", "on"]
            };
            format!(
                "{verb} {} {joint} {}{lasting}",
                size.of(&phrase.name()),
                phrase.cards("in")
            )
        },
        reads: &[
            (
                "put {amount} {known_counter} on {cards} {lasting}?",
                "mark {known_counter} [{cards}] {amount} {lasting}",
            ),
            (
                "take {amount} {known_counter} from {cards} {lasting}?",
                "mark {known_counter} [{cards}] -{amount} {lasting}",
            ),
        ],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |_| None,
        land: mark,
    },
];

/// `its heat counter`
fn counter(phrase: &Phrase) -> String {
    let owner = match phrase.whom() {
        None if phrase.effect.arguments.names_a_target => {
            phrase.speaker.choose(["your", "its"]).into()
        }
        None => "its".into(),
        Some("you") => "your".into(),
        Some(whom) => format!("{whom}'s"),
    };
    format!(
        "{owner} {} counter",
        phrase.speaker.content[phrase.effect.arguments.name]
    )
}

fn change(resolver: &mut Resolver, landing: &Landing, new_value: impl FnOnce(i32) -> i32) -> i32 {
    let Landing {
        effect, source, to, ..
    } = *landing;
    let owner = source.counter_owner(effect, to);
    let var = effect.arguments.name;
    let (before, value) =
        (resolver.fight).change_counter(owner, var, effect.arguments.lasts, new_value);
    resolver.emit(move || Event::Var {
        on: owner,
        cause: source.cause,
        var,
        value,
    });
    value - before
}

/// Adds to a counter on each selected card.
fn mark(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let var = landing.effect.arguments.name;
    super::cards::for_each_card(resolver, landing, |resolver, card, amount| {
        let owner = StateOwner::Card(card.uid);
        let lasts = landing.effect.arguments.lasts;
        let (_, value) =
            (resolver.fight).change_counter(owner, var, lasts, |before| bounded(before, amount));
        resolver.emit(|| Event::Var {
            on: owner,
            cause: Cause::Card(card.def),
            var,
            value,
        });
        Ok(card)
    })
}
