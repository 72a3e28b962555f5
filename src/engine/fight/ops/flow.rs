//! Ops on the course of a turn, and on what rows tell each other and the player.

use super::{AmountUse, Op, Reach, Role, Yields};
use crate::engine::content::EffectField;
use crate::engine::fight::ops::Landing;
use crate::engine::fight::resolver::{Flow, Resolver};
use crate::engine::fight::source::EventInfo;
use crate::engine::{Amount, Event, HookEvent, Phrase};

pub(super) const OPS: &[Op] = &[
    Op {
        name: "end_turn",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| {
            if phrase.speaker.as_player {
                "end your turn"
            } else {
                "your turn ends"
            }
            .into()
        },
        reads: &[("end your|the turn", "end_turn")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, _| {
            let counters = &mut resolver.fight.counters;
            counters.turn_is_over |= !counters.enemies_act;
            Ok(0)
        },
    },
    Op {
        name: "extra_turn",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| phrase.by_player("take another turn after this one".into()),
        reads: &[("take another|an_extra turn after_this_one?", "extra_turn")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, _| {
            resolver.fight.counters.has_extra_turn = true;
            Ok(0)
        },
    },
    Op {
        name: "signal",
        in_jengine: false,
        fields: &[EffectField::Signal],
        amount: AmountUse::Any,
        tacit_amount: Some(0),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| match phrase.effect.amount {
            Amount::Fixed(0) => format!("signal {}", phrase.name()),
            amount => format!(
                "signal {} ({})",
                phrase.name(),
                phrase.speaker.amount(amount)
            ),
        },
        reads: &[
            ("signal {word}", "signal {word}"),
            ("signal {word} ( {quantity} )", "signal {word} {quantity}"),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: signal,
    },
    Op {
        name: "menu",
        in_jengine: false,
        fields: &[EffectField::Menu],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Asks {
            noun: "option",
            purpose: "",
        },
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: menu_in_words,
        reads: &[("choose one : {menu}", "menu {menu}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| {
            resolver
                .open_menu(landing.effect, landing.source)
                .map(|()| 0)
        },
    },
];

fn signal(
    resolver: &mut Resolver,
    &Landing {
        effect,
        source,
        amount,
        ..
    }: &Landing,
) -> Flow<i32> {
    let name = effect.arguments.name;
    resolver.emit(|| Event::Signal { name, amount });
    let info = || EventInfo {
        name,
        ..source.event_info(amount, source.aim.unwrap_or(source.doer))
    };
    resolver.announce(HookEvent::Signal, info)?;
    Ok(amount)
}

/// `choose one: Calm or Wrath`
fn menu_in_words(phrase: &Phrase) -> String {
    let content = phrase.speaker.content;
    let options = content[phrase.effect.arguments.menu]
        .pages
        .iter()
        .take(1)
        .flat_map(|page| &page.options);
    let texts: Vec<_> = options
        .map(|option| content[*option].text.trim_end_matches('.'))
        .collect();
    format!("choose one: {}", texts.join(" or "))
}
