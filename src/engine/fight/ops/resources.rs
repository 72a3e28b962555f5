//! Ops on what the player has to spend.

use super::{AmountUse, Op, Reach, Role, Yields};
use crate::engine::EffectField;

pub(super) const OPS: &[Op] = &[
    Op {
        name: "draw",
        in_jengine: true,
        fields: &[],
        amount: AmountUse::Positive,
        tacit_amount: None,
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| {
            let size = phrase.size();
            phrase.by_player(format!(
                "draw {}",
                size.of(if size.is_one { "card" } else { "cards" })
            ))
        },
        reads: &[
            ("draw {amount} card~", "draw {amount}"),
            ("draw {number} more|additional|extra card~", "draw {number}"),
            ("draw {number}", "draw {number}"),
            (
                "draw cards? until you have {number} cards? in your? hand",
                "draw (max(0, {number} - cards(pile: hand)))",
            ),
        ],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |_| None,
        land: |resolver, landing| resolver.draw(landing.amount, landing.source.cause),
    },
    Op {
        name: "energy",
        in_jengine: true,
        fields: &[],
        amount: AmountUse::NotZero,
        tacit_amount: None,
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| phrase.by_player(phrase.gain_or_lose("energy")),
        reads: &[
            ("{gain} {amount} {energy}", "energy {amount}"),
            ("restore|recover {amount} {energy}", "energy {amount}"),
            ("lose {amount} {energy}", "energy -{amount}"),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| Ok(resolver.gain_energy(landing.amount)),
    },
    Op {
        name: "gold",
        in_jengine: true,
        fields: &[],
        amount: AmountUse::NotZero,
        tacit_amount: None,
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| phrase.by_player(phrase.gain_or_lose("gold")),
        reads: &[
            ("{gain} {amount} {gold}", "gold {amount}"),
            ("lose {amount} {gold}", "gold -{amount}"),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| resolver.gain_gold(landing.amount, landing.source),
    },
    Op {
        name: "gain",
        in_jengine: false,
        fields: &[EffectField::Resource],
        amount: AmountUse::NotZero,
        tacit_amount: Some(1),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| {
            let noun = phrase.speaker.content[phrase.effect.arguments.resource].noun();
            phrase.by_player(phrase.gain_or_lose(&noun))
        },
        reads: &[
            (
                "{gain} {amount} {own_resource}",
                "gain {own_resource} {amount}",
            ),
            (
                "lose {amount} {own_resource}",
                "gain {own_resource} -{amount}",
            ),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| {
            resolver.gain_resource(
                landing.effect.arguments.resource,
                landing.amount,
                landing.source,
            )
        },
    },
];
