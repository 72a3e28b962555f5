//! Ops that make, move, change and play cards.

use super::{AmountUse, Landing, Op, Phrase, Reach, Role, Usage, Yields};
use crate::engine::content::{
    Aim, Arguments, CardId, Content, EffectField, Lasts, Pile, Place, Stage,
};
use crate::engine::event::Event;
use crate::engine::fight::hero;
use crate::engine::fight::resolver::{Flow, Resolver};
use crate::engine::fight::select::{CardTest, Cards};
use crate::engine::fight::source::Source;
use crate::engine::pieces::{Card, FightSide, FighterId, StateKind, StateOwner, TimedState};

pub(super) const OPS: &[Op] = &[
    Op {
        name: "add_card",
        in_jengine: true,
        fields: &[EffectField::Card, EffectField::Pile, EffectField::Upgraded],
        amount: AmountUse::Copies,
        tacit_amount: Some(1),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: true,
        check: not_into_nowhere,
        words: |phrase| {
            let content = phrase.speaker.content;
            let Arguments { card, upgraded, .. } = phrase.effect.arguments;
            let name = &content[upgraded_if(content, card, upgraded)].label.name;
            format!(
                "add {} to {}",
                phrase.size().count(name, &format!("copies of {name}")),
                phrase.destination()
            )
        },
        reads: &[(
            "add|shuffle|put|create {amount} {copies_of}? {new_card} {into}",
            "add_card {new_card} {amount} {into}",
        )],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |_| None,
        land: |resolver, landing| {
            let mut added = Cards::new();
            add_copies(
                resolver,
                landing,
                landing.effect.arguments.card,
                landing.amount,
                &mut added,
            )?;
            resolver.remember(&added);
            Ok(added.len() as i32)
        },
    },
    Op {
        name: "move_cards",
        in_jengine: false,
        fields: &[EffectField::Cards, EffectField::Pile],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Cards {
            purpose: purpose_of_moving,
        },
        role: Role::Other,
        outlasts_fights: true,
        check: |usage| match usage.stage {
            _ if usage.place == Some(Place::Pool) => not_into_nowhere(usage),
            Stage::Won | Stage::BetweenFights if usage.pile != Pile::Gone => {
                Some("makes no difference outside a fight, unless it is `>gone`")
            }
            _ => None,
        },
        words: moving_in_words,
        reads: &[
            ("discard {held}", "move_cards [{held}] >discard"),
            ("exhaust {held}", "move_cards [{held}] >exhaust"),
            ("set aside {cards}", "move_cards [{cards}] >aside"),
            ("remove {cards}", "move_cards [{cards}] >gone"),
            (
                "put|place|return|move|shuffle {cards} {into}",
                "move_cards [{cards}] {into}",
            ),
            (
                "add|shuffle {offered} {into}",
                "move_cards [{offered}] {into}",
            ),
        ],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |_| None,
        land: move_cards,
    },
    Op {
        name: "copy_cards",
        in_jengine: false,
        fields: &[EffectField::Cards, EffectField::Pile, EffectField::Upgraded],
        amount: AmountUse::Copies,
        tacit_amount: Some(1),
        reach: Reach::Cards {
            purpose: |_, place| if place == Place::Pool { "gain" } else { "copy" }.into(),
        },
        role: Role::Other,
        outlasts_fights: true,
        check: not_into_nowhere,
        words: |phrase| {
            let kind = if phrase.effect.arguments.upgraded {
                "upgraded "
            } else {
                ""
            };
            let copies = phrase
                .size()
                .count(&format!("{kind}copy"), &format!("{kind}copies"));
            format!(
                "add {copies} of {} to {}",
                phrase.cards("in"),
                phrase.destination()
            )
        },
        reads: &[
            (
                "add|shuffle|put|create {amount} copy|copies of {cards} {into}",
                "copy_cards [{cards}] {amount} {into}",
            ),
            (
                "add {amount} copy|copies of {offered} {into}",
                "copy_cards [{offered}] {amount} {into}",
            ),
            (
                "add {amount} upgraded copy|copies of {cards} {into}",
                "copy_cards [{cards}] {amount} {into} upgraded",
            ),
        ],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |_| None,
        land: |resolver, landing| {
            resolver.for_each_selected(
                landing,
                |_, _| true,
                |resolver, model, copies, added| {
                    add_copies(resolver, landing, model.def, copies, added)
                },
            )
        },
    },
    Op {
        name: "upgrade",
        in_jengine: false,
        fields: &[EffectField::Cards, EffectField::Lasts],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Cards {
            purpose: |_, _| "upgrade".into(),
        },
        role: Role::Other,
        outlasts_fights: true,
        check: not_in_the_pool,
        words: |phrase| {
            format!(
                "upgrade {}{}",
                phrase.cards("in"),
                phrase.effect.arguments.lasts.in_words()
            )
        },
        reads: &[("upgrade {cards} {lasting}?", "upgrade [{cards}] {lasting}")],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |_| None,
        land: |resolver, landing| {
            resolver.for_each_selected(
                landing,
                |resolver, card| hero::can_upgrade(resolver.content, resolver.fight.states(), card),
                |resolver, card, _, concerned| {
                    concerned.push(upgrade(resolver, card, landing.effect.arguments.lasts));
                    Ok(())
                },
            )
        },
    },
    Op {
        name: "set_cost",
        in_jengine: false,
        fields: &[EffectField::Cards, EffectField::Lasts],
        amount: AmountUse::AtLeastZero,
        tacit_amount: None,
        reach: Reach::Cards {
            purpose: |_, _| "change the cost of".into(),
        },
        role: Role::Other,
        outlasts_fights: true,
        check: not_in_the_pool,
        words: |phrase| {
            let lasting = phrase.effect.arguments.lasts.in_words();
            format!(
                "make {} cost {}{lasting}",
                phrase.cards("in"),
                phrase.size().words
            )
        },
        reads: &[(
            "make? {cards} cost~ {quantity} {energy}? {lasting}?",
            "set_cost [{cards}] {quantity} {lasting}",
        )],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |_| None,
        land: |resolver, landing| {
            for_each_card(resolver, landing, |resolver, card, amount| {
                let cost = amount.max(0);
                let lasts = resolver.fight.lasting(landing.effect.arguments.lasts);
                set_on_card(resolver, card.uid, StateKind::Cost, cost, lasts);
                resolver.emit(|| Event::Cost { card, cost });
                Ok(card)
            })
        },
    },
    Op {
        name: "retain",
        in_jengine: false,
        fields: &[EffectField::Cards],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Cards {
            purpose: |_, _| "retain".into(),
        },
        role: Role::Other,
        outlasts_fights: false,
        check: not_in_the_pool,
        words: |phrase| format!("retain {}", phrase.cards("in")),
        reads: &[("retain {held} this_turn?", "retain [{held}]")],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |_| None,
        land: |resolver, landing| {
            for_each_card(resolver, landing, |resolver, card, _| {
                set_on_card(resolver, card.uid, StateKind::Retained, 1, Lasts::Turn);
                Ok(card)
            })
        },
    },
    Op {
        name: "play",
        in_jengine: false,
        fields: &[EffectField::Cards],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Cards {
            purpose: |_, _| "play".into(),
        },
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| format!("play {}", phrase.cards("from")),
        reads: &[("play {cards}", "play [{cards}]")],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |_| None,
        land: |resolver, landing| {
            for_each_card(resolver, landing, |resolver, mut card, _| {
                if is_from_the_pool(resolver, landing) {
                    card = resolver.add_new(card.def, Pile::Top)?;
                }
                resolver.nested(|resolver| play_for_free(resolver, card, landing.source))?;
                Ok(card)
            })
        },
    },
    Op {
        name: "repeat",
        in_jengine: false,
        fields: &[EffectField::Cards],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Cards {
            purpose: |_, _| "repeat".into(),
        },
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| format!("repeat {}", phrase.cards("in")),
        reads: &[("repeat {cards}", "repeat [{cards}]")],
        needs_the_living: false,
        yields: Yields::Cards,
        shown: |_| None,
        land: |resolver, landing| {
            for_each_card(resolver, landing, |resolver, card, _| {
                resolver.nested(|resolver| repeat(resolver, card, landing.source))?;
                Ok(card)
            })
        },
    },
];

fn not_into_nowhere(usage: &Usage) -> Option<&'static str> {
    (usage.pile == Pile::Gone && usage.stage == Stage::Fighting)
        .then_some("makes cards that are gone at once")
}

pub(super) fn not_in_the_pool(usage: &Usage) -> Option<&'static str> {
    (usage.place == Some(Place::Pool))
        .then_some("does nothing to the pool; move a card out of it first, and use `[last]`")
}

fn purpose_of_moving(arguments: &Arguments, place: Place) -> String {
    match arguments.pile {
        _ if place == Place::Pool => "take".into(),
        Pile::Discard => "discard".into(),
        Pile::Exhaust => "exhaust".into(),
        Pile::Aside => "set aside".into(),
        Pile::Gone => "remove".into(),
        Pile::Draw | Pile::Hand | Pile::Top | Pile::Bottom => {
            format!("move to {}", arguments.pile.in_words())
        }
    }
}

fn moving_in_words(phrase: &Phrase) -> String {
    let cards = phrase.cards("from");
    let is_new = phrase.speaker.content[phrase.effect.arguments.cards].place == Place::Pool;
    match phrase.effect.arguments.pile {
        _ if is_new => format!("add {cards} to {}", phrase.destination()),

        Pile::Discard if cards == "all cards from your hand" => "discard your hand".into(),
        Pile::Discard => format!("discard {}", cards.replace(" from your hand", "")),
        Pile::Exhaust => format!("exhaust {cards}"),
        Pile::Aside => format!("set aside {cards}"),
        Pile::Gone => format!("remove {cards}"),
        Pile::Top => format!("put {cards} on top of your draw pile"),
        Pile::Bottom => format!("put {cards} at the bottom of your draw pile"),
        Pile::Draw | Pile::Hand => format!("put {cards} into {}", phrase.destination()),
    }
}

/// `change` is given each selected card with its amount, and returns the card as it is afterwards.
pub(super) fn for_each_card(
    resolver: &mut Resolver,
    landing: &Landing,
    mut change: impl FnMut(&mut Resolver, Card, i32) -> Flow<Card>,
) -> Flow<i32> {
    resolver.for_each_selected(
        landing,
        |_, _| true,
        |resolver, card, amount, concerned| {
            concerned.push(change(resolver, card, amount)?);
            Ok(())
        },
    )
}

fn is_from_the_pool(resolver: &Resolver, landing: &Landing) -> bool {
    resolver.content[landing.effect.arguments.cards].place == Place::Pool
}

fn upgraded_if(content: &Content, card: CardId, upgraded: bool) -> CardId {
    content[card].upgrade.filter(|_| upgraded).unwrap_or(card)
}

#[inline(always)]
fn set_on_card(resolver: &mut Resolver, uid: u32, kind: StateKind, value: i32, lasts: Lasts) {
    resolver.fight.set_state(TimedState {
        owner: StateOwner::Card(uid),
        kind,
        value,
        lasts,
    });
}

#[inline]
fn add_copies(
    resolver: &mut Resolver,
    landing: &Landing,
    model: CardId,
    copies: i32,
    added: &mut Cards,
) -> Flow {
    let Arguments { pile, upgraded, .. } = landing.effect.arguments;
    let def = upgraded_if(resolver.content, model, upgraded);
    for _ in 0..copies {
        added.push(resolver.add_new(def, pile)?);
    }
    Ok(())
}

/// To move a card of the pool makes a new one.
fn move_cards(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let pile = landing.effect.arguments.pile;
    let makes_cards = is_from_the_pool(resolver, landing) && pile != Pile::Gone;
    // Between fights every pile is the deck.
    if resolver.fight.counters.stage == Stage::BetweenFights && pile != Pile::Gone && !makes_cards {
        return Ok(0);
    }
    let can_move: CardTest =
        if pile == Pile::Gone && resolver.fight.counters.stage != Stage::Fighting {
            |resolver, card| resolver.content[card.def].is_removable
        } else {
            |_, _| true
        };
    resolver.for_each_selected(landing, can_move, |resolver, mut card, _, concerned| {
        if makes_cards {
            card = resolver.add_new(card.def, pile)?;
        } else {
            resolver.move_card(card.uid, pile, landing.source.cause)?;
        }
        concerned.push(card);
        Ok(())
    })
}

fn upgrade(resolver: &mut Resolver, card: Card, lasts: Lasts) -> Card {
    let content = resolver.content;
    let lasts = resolver.fight.lasting(lasts);
    let Some(def) = content[card.def].upgrade else {
        let further = hero::further_upgrade(content, resolver.fight.states(), card, lasts);
        resolver.fight.set_state(further);
        resolver.emit(|| Event::Upgraded { card });
        return card;
    };
    let card = Card { def, ..card };
    if let Some(held) = resolver.fight.find_mut(card.uid) {
        *held = card;
    }
    resolver.emit(|| Event::Upgraded { card });
    // The fight's own copy of the card goes with the fight, so that needs no keeping track of.
    if lasts != Lasts::Fight {
        set_on_card(resolver, card.uid, StateKind::Upgraded, 1, lasts);
        let mut owned = resolver.fight.rare_mut().owned.iter_mut();
        if let Some(owned) = owned.find(|owned| lasts == Lasts::Run && owned.uid == card.uid) {
            *owned = card;
        }
    }
    card
}

/// The enemy that `source` concerns if it lives, or else one at random.
fn aim_for(resolver: &mut Resolver, card: Card, source: &Source) -> Option<FighterId> {
    if resolver.content[card.def].aim != Aim::Enemy {
        return None;
    }
    let fight = &mut *resolver.fight;
    let is_a_living_enemy =
        |who: &FighterId| fight[*who].side == FightSide::Enemies && fight[*who].is_alive();
    let concerned = source.aim.or(source.event.other).filter(is_a_living_enemy);
    concerned.or_else(|| fight.random_fighter(FightSide::Enemies, FighterId::PLAYER))
}

fn play_for_free(resolver: &mut Resolver, card: Card, source: &Source) -> Flow {
    if resolver.content[card.def].unplayable {
        return resolver.move_card(card.uid, Pile::Discard, source.cause);
    }
    let Some(taken) = resolver.fight.take(card.uid) else {
        return Ok(());
    };
    let aim = aim_for(resolver, taken.card, source);
    resolver.resolve_every_play(taken.card, aim, 0)
}

/// Does a card's effects alone, which is no play of it.
fn repeat(resolver: &mut Resolver, card: Card, source: &Source) -> Flow {
    let aim = aim_for(resolver, card, source);
    let spent = if source.event.card == Some(card) {
        source.event.amount
    } else {
        0
    };
    resolver.emit(|| Event::Repeat { card });
    resolver.run_effects(
        &resolver.content[card.def].effects,
        &mut Source::of_card(card, aim, spent),
    )
}
