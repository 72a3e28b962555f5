//! Ops on a fighter's HP, block and statuses.

use super::{AmountUse, Landing, Op, Reach, Role, Yields};
use crate::engine::content::{EffectField, HookEvent, Quantity};
use crate::engine::event::Event;
use crate::engine::fight::modifiers::Query;
use crate::engine::fight::resolver::{Flow, Resolver};
use crate::engine::fight::source::EventInfo;
use crate::engine::pieces::gain;

pub(super) const OPS: &[Op] = &[
    Op {
        name: "damage",
        in_jengine: true,
        fields: &[EffectField::Raw],
        amount: AmountUse::AtLeastZero,
        tacit_amount: None,
        reach: Reach::Opponent,
        role: Role::Damage,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| match phrase.whom() {
            None => format!("take {}", phrase.size().of("damage")),
            Some(_) => format!("deal {}{}", phrase.size().of("damage"), phrase.to_whom()),
        },
        reads: &[
            (
                "deal~|do|does|inflict~ {amount} {damage} {to}? again?",
                "damage {amount} {to}",
            ),
            (
                "deal~ {amount} {damage} {repeats} {to}",
                "damage {amount} {repeats} {to}",
            ),
            (
                "deal~ {damage} {to} equal to {formula}",
                "damage {formula} {to}",
            ),
            ("deal~ {amount} {damage} back", "damage {amount} @attacker"),
            (
                "deal~|attack_for|hit_for {number} {to}?",
                "damage {number} {to}",
            ),
            (
                "deal~|attack|hit {whom} for? {amount} {damage}",
                "damage {amount} {whom}",
            ),
            ("take {amount} {damage}", "damage {amount} @self raw"),
            ("{whom} take~ {amount} {damage}", "damage {amount} {whom}"),
        ],
        needs_the_living: true,
        yields: Yields::HpTaken,
        shown: |landing| (!landing.effect.arguments.raw).then(|| hit_query(landing)),
        land: damage,
    },
    Op {
        name: "block",
        in_jengine: true,
        fields: &[EffectField::Raw],
        amount: AmountUse::AtLeastZero,
        tacit_amount: None,
        reach: Reach::Doer,
        role: Role::Block,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| phrase.by_target(format!("gain {}", phrase.size().of("block"))),
        reads: &[
            ("{gain} {amount} {block}", "block {amount}"),
            ("add {amount} {block}", "block {amount}"),
            ("block~ for? {number} {damage}?", "block {number}"),
            (
                "make? {whom} {gain} {amount} {block}",
                "block {amount} {whom}",
            ),
            (
                "give|grant {whom} {amount} {block}",
                "block {amount} {whom}",
            ),
            (
                "give|grant|apply {amount} {block} {to}",
                "block {amount} {to}",
            ),
            ("double your current? {block}", "block self.block raw"),
        ],
        needs_the_living: true,
        yields: Yields::Other,
        shown: |landing| {
            (!landing.effect.arguments.raw).then(|| own_query(Quantity::BlockGained, landing))
        },
        land: block,
    },
    Op {
        name: "apply",
        in_jengine: true,
        fields: &[EffectField::Status],
        amount: AmountUse::NotZero,
        tacit_amount: Some(1),
        reach: Reach::ByStatus,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| {
            let def = &phrase.speaker.content[phrase.effect.arguments.status];
            let status = &def.label.name;
            if let Some(zone) = def.zone {
                let stacks = if phrase.size().is_one {
                    String::new()
                } else {
                    format!(" ({})", phrase.size().words)
                };
                return format!("add {status}{stacks} to {}", phrase.zone(zone));
            }
            if phrase.whom().is_none() || phrase.size().is_negative {
                return phrase.by_target(phrase.gain_or_lose(status));
            }
            // Only a debuff goes to the other side without saying.
            let to_whom = match phrase.whom() {
                Some(whom) if !def.debuff => format!(" to {whom}"),
                _ => phrase.to_whom(),
            };
            format!("apply {}{to_whom}", phrase.size().of(status))
        },
        reads: &[
            (
                "apply|applies|inflict~ {amount} {stacks}? {status} {to}?",
                "apply {status} {amount} {to}",
            ),
            (
                "apply|applies|inflict~ {status} {number} {to}?",
                "apply {status} {number} {to}",
            ),
            (
                "give|grant {amount} {stacks}? {status} {to}",
                "apply {status} {amount} {to}",
            ),
            (
                "give|grant {whom} {amount} {stacks}? {status}",
                "apply {status} {amount} {whom}",
            ),
            (
                "{gain} {amount} {stacks}? {status}",
                "apply {status} {amount} @self",
            ),
            (
                "lose {amount} {stacks}? {status}",
                "apply {status} -{amount} @self",
            ),
            (
                "make? {whom} {gain} {amount} {stacks}? {status}",
                "apply {status} {amount} {whom}",
            ),
            (
                "make? {whom} lose~ {amount} {stacks}? {status}",
                "apply {status} -{amount} {whom}",
            ),
            (
                "double your {status}",
                "apply {status} self.state({status}) @self",
            ),
            (
                "double the|an enemy's|target's {status}",
                "apply {status} target.state({status}) @opponent",
            ),
            ("add {status} to your {zone}", "apply {status} 1 @self"),
            (
                "add {status} ( {number} ) to your {zone}",
                "apply {status} {number} @self",
            ),
        ],
        needs_the_living: true,
        yields: Yields::Other,
        // Text shows it as it is given, whatever the other end then makes of it.
        shown: |landing| {
            Some(Query {
                of_other: None,
                ..status_query(landing)
            })
        },
        land: apply,
    },
    Op {
        name: "heal",
        in_jengine: true,
        fields: &[],
        amount: AmountUse::Positive,
        tacit_amount: None,
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| phrase.by_target(format!("heal {}", phrase.size().of("HP"))),
        reads: &[
            (
                "heal~|restore~|recover~|regain~ for? {amount} {hp} {to}?",
                "heal {amount} {to}",
            ),
            ("heal~ {whom}? for? {number} {hp}?", "heal {number} {whom}"),
            ("make? {whom} heal~ {amount} {hp}", "heal {amount} {whom}"),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |landing| Some(own_query(Quantity::Healing, landing)),
        land: |resolver, landing| resolver.heal(landing.source, landing.to, landing.amount),
    },
    Op {
        name: "lose_hp",
        in_jengine: true,
        fields: &[],
        amount: AmountUse::Positive,
        tacit_amount: None,
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| phrase.by_target(format!("lose {}", phrase.size().of("HP"))),
        reads: &[
            ("lose {amount} {hp}", "lose_hp {amount}"),
            (
                "make? {whom} lose~ {amount} {hp}",
                "lose_hp {amount} {whom}",
            ),
        ],
        needs_the_living: true,
        yields: Yields::HpTaken,
        shown: |_| None,
        land: |resolver, landing| resolver.lose_hp(landing.source, landing.to, landing.amount),
    },
    Op {
        name: "max_hp",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::NotZero,
        tacit_amount: None,
        reach: Reach::Doer,
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| phrase.by_target(phrase.gain_or_lose("maximum HP")),
        reads: &[
            ("{gain} {amount} {max_hp}", "max_hp {amount}"),
            ("lose {amount} {max_hp}", "max_hp -{amount}"),
            (
                "raise|increase your? {max_hp} by {number}",
                "max_hp {number}",
            ),
            (
                "make {whom} gain {amount} {max_hp}",
                "max_hp {amount} {whom}",
            ),
            (
                "make {whom} lose {amount} {max_hp}",
                "max_hp -{amount} {whom}",
            ),
        ],
        needs_the_living: true,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, landing| Ok(resolver.gain_max_hp(landing.to, landing.amount)),
    },
    Op {
        name: "lose_block",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::None,
        tacit_amount: Some(0),
        reach: Reach::Opponent,
        role: Role::Other,
        outlasts_fights: false,
        check: |_| None,
        words: |phrase| phrase.by_target("lose all block".into()),
        reads: &[
            ("lose all your? {block}", "lose_block @self"),
            ("make? {whom} lose~ all {block}", "lose_block {whom}"),
            ("remove all {block} from {whom}", "lose_block {whom}"),
        ],
        needs_the_living: true,
        yields: Yields::Other,
        shown: |_| None,
        land: |resolver, &Landing { to, .. }| {
            let lost = std::mem::take(&mut resolver.fight[to].block);
            resolver.emit(|| Event::BlockGone { who: to, kept: 0 });
            Ok(lost)
        },
    },
];

#[inline]
fn hit_query(
    &Landing {
        source, to, amount, ..
    }: &Landing,
) -> Query {
    let dealt = Query::new(
        Quantity::HitDealt,
        source.doer,
        source.event_info(amount, to),
    );
    Query {
        of_other: Some(Quantity::HitTaken),
        ..dealt
    }
}

/// The query of a number that only the modifiers of whoever gets it change.
#[inline]
fn own_query(
    of: Quantity,
    &Landing {
        source, to, amount, ..
    }: &Landing,
) -> Query {
    Query::new(of, to, source.event_info(amount, source.doer))
}

#[inline]
fn status_query(
    &Landing {
        effect,
        source,
        to,
        amount,
    }: &Landing,
) -> Query {
    let info = EventInfo {
        status: Some(effect.arguments.status),
        ..source.event_info(amount, to)
    };
    Query {
        of_other: Some(Quantity::StatusReceived),
        ..Query::new(Quantity::StatusGiven, source.doer, info)
    }
}

/// Block absorbs raw damage too, but nothing modifies or answers it as a hit.
fn damage(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let Landing {
        effect, source, to, ..
    } = *landing;
    let from = source.doer;
    let is_hit = !effect.arguments.raw;
    let mut breakdown = None;
    let fight = &*resolver.fight;
    let size = match fight[from].scales.hit_size(
        &fight[to].scales,
        landing.amount,
        fight.counters.counters_set,
    ) {
        _ if !is_hit => landing.amount,
        Some(size) if resolver.takes_shortcuts => size,
        _ => {
            breakdown = resolver.explain(|| hit_query(landing));
            resolver.modify(hit_query(landing))?
        }
    };
    let size = resolver
        .modify_own(Quantity::DamageTaken, (to, from), size, source)?
        .max(0);
    let victim = &mut resolver.fight[to];
    let blocked = size.min(victim.block);
    victim.block -= blocked;
    let mut rest = size - blocked;
    if is_hit && rest > 0 {
        rest = resolver.modify_own(Quantity::HitUnblocked, (from, to), rest, source)?;
    }
    let loss = resolver.take_hp(source, to, rest)?;
    resolver.emit(move || Event::Damage {
        from,
        to,
        amount: loss.amount,
        blocked,
        size,
        cause: source.cause,
        breakdown,
    });
    // Even a killing hit is answered, so the dead are buried afterwards.
    if is_hit && from != to {
        resolver.tell(HookEvent::DamageDealt, from, || {
            source.event_info(loss.taken, to)
        })?;
        resolver.tell(HookEvent::Attacked, to, || {
            source.event_info(loss.taken, from)
        })?;
    }
    if blocked > 0 && resolver.fight[to].block == 0 && from != to {
        resolver.tell(HookEvent::BlockBroken, from, || {
            source.event_info(blocked, to)
        })?;
    }
    resolver.after_loss(source, to, loss.taken)?;
    Ok(loss.taken)
}

fn block(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let Landing {
        effect, source, to, ..
    } = *landing;
    let mut size = landing.amount;
    let mut breakdown = None;
    if !effect.arguments.raw {
        breakdown = resolver.explain(|| own_query(Quantity::BlockGained, landing));
        size = resolver.modify_own(Quantity::BlockGained, (to, source.doer), size, source)?;
    }
    let amount = gain(&mut resolver.fight[to].block, size.max(0));
    resolver.emit(|| Event::Block {
        to,
        amount,
        cause: source.cause,
        breakdown,
    });
    if amount > 0 {
        resolver.tell(HookEvent::BlockGained, to, || {
            source.event_info(amount, source.doer)
        })?;
    }
    Ok(amount)
}

fn apply(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let Landing {
        effect, source, to, ..
    } = *landing;
    let status = effect.arguments.status;
    let amount = resolver.modify(status_query(landing))?;
    // A modifier's own effects may have killed it.
    if !resolver.fight[to].is_alive() {
        return Ok(0);
    }
    let gained = resolver.change_status(to, status, amount)?;
    if gained > 0 && resolver.fight.gain_may_be_heard(&resolver.content[status]) {
        let info = || EventInfo {
            status: Some(status),
            ..source.event_info(gained, source.doer)
        };
        resolver.tell(HookEvent::StatusGained, to, info)?;
    }
    if gained != 0 && to != source.doer {
        let info = || EventInfo {
            status: Some(status),
            ..source.event_info(gained, to)
        };
        resolver.tell(HookEvent::StatusGiven, source.doer, info)?;
    }
    Ok(gained)
}
