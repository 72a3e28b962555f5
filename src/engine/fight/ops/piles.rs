//! Ops on the order of the draw pile.

use super::{AmountUse, Op, Reach, Role, Yields};
use crate::engine::fight::ops::{Landing, Query};
use crate::engine::fight::resolver::{Flow, Resolver};
use crate::engine::{Candidate, Choice, Event, FighterId, HookEvent, Pile, Quantity};

pub(super) const OPS: &[Op] = &[
    Op {
        name: "scry",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::Positive,
        tacit_amount: None,
        reach: Reach::Asks {
            noun: "card",
            purpose: " to discard from the top of your draw pile",
        },
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| phrase.by_player(format!("scry {}", phrase.size().words)),
        reads: &[("scry {quantity}", "scry {quantity}")],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |landing| Some(scry_query(landing)),
        land: scry,
    },
    Op {
        name: "shuffle",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| phrase.by_player("shuffle your discard pile into your draw pile".into()),
        reads: &[(
            "shuffle your discard pile into your draw_pile|deck",
            "shuffle",
        )],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, _| resolver.shuffle().map(|()| 0),
    },
];

fn scry_query(landing: &Landing) -> Query {
    Query::new(
        Quantity::CardsScried,
        FighterId::PLAYER,
        landing
            .source
            .event_info(landing.amount, landing.source.doer),
    )
}

/// The player looks at the top cards and discards any. No hook hears of those as discards.
fn scry(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let count = resolver.modify(scry_query(landing))?.max(0) as usize;
    resolver.spend_work_on_cards()?;
    let top: Vec<_> = resolver
        .fight
        .draw
        .iter()
        .rev()
        .take(count)
        .copied()
        .map(Candidate::Card)
        .collect();
    let seen = top.len();
    let choice = Choice {
        left: seen as u32,
        optional: true,
        ..Choice::of_one(top, landing.effect, landing.source)
    };
    let discarded: Vec<_> = resolver
        .ask(choice)?
        .into_iter()
        .filter_map(Candidate::card)
        .collect();
    for card in discarded.iter().copied() {
        resolver.fight.take(card.uid);
        let pile = resolver.put(card, Pile::Discard);
        resolver.emit(|| Event::MoveCard { card, pile });
    }
    resolver.remember(&discarded);
    resolver.announce(HookEvent::Scried, || {
        landing.source.event_info(seen as i32, landing.source.doer)
    })?;
    Ok(discarded.len() as i32)
}
