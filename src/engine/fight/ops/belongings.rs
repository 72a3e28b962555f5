//! Ops on relics and potions.

use super::{AmountUse, Op, Reach, Role, Yields};
use crate::engine::content::EffectField;
use crate::engine::fight::ops::Landing;
use crate::engine::fight::resolver::{Flow, Resolver};
use crate::engine::{
    Arguments, Candidate, Choice, Event, Listed, Name, POTION_LIMIT, Phrase, Pick, PoolId, bounded,
};

pub(super) const OPS: &[Op] = &[
    Op {
        name: "gain_relic",
        in_jengine: false,
        fields: &[
            EffectField::Relic,
            EffectField::From,
            EffectField::Rarity,
            EffectField::Pick,
            EffectField::Among,
        ],
        amount: AmountUse::Copies,
        tacit_amount: Some(1),
        reach: Reach::Asks {
            noun: "relic",
            purpose: " to gain",
        },
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| in_words(phrase, "gain", "relic"),
        reads: &[("{gain} {relics}", "gain_relic {relics}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: gain_relic,
    },
    Op {
        name: "lose_relic",
        in_jengine: false,
        fields: &[
            EffectField::Relic,
            EffectField::Rarity,
            EffectField::Pick,
            EffectField::Among,
        ],
        amount: AmountUse::Copies,
        tacit_amount: Some(1),
        reach: Reach::Asks {
            noun: "relic",
            purpose: " to lose",
        },
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| in_words(phrase, "lose", "relic"),
        reads: &[("lose {relics}", "lose_relic {relics}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: lose_relic,
    },
    Op {
        name: "gain_potion",
        in_jengine: false,
        fields: &[
            EffectField::Potion,
            EffectField::From,
            EffectField::Rarity,
            EffectField::Pick,
            EffectField::Among,
        ],
        amount: AmountUse::Copies,
        tacit_amount: Some(1),
        reach: Reach::Asks {
            noun: "potion",
            purpose: " to gain",
        },
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| in_words(phrase, "gain", "potion"),
        reads: &[("{gain} {potions}", "gain_potion {potions}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: gain_potion,
    },
    Op {
        name: "lose_potion",
        in_jengine: false,
        fields: &[
            EffectField::Potion,
            EffectField::Rarity,
            EffectField::Pick,
            EffectField::Among,
        ],
        amount: AmountUse::Copies,
        tacit_amount: Some(1),
        reach: Reach::Asks {
            noun: "potion",
            purpose: " to lose",
        },
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| in_words(phrase, "lose", "potion"),
        reads: &[("lose {potions}", "lose_potion {potions}")],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: lose_potion,
    },
    Op {
        name: "potion_slots",
        in_jengine: false,
        fields: &[],
        amount: AmountUse::NotZero,
        tacit_amount: Some(1),
        reach: Reach::Nobody,
        role: Role::Other,
        outlasts_fights: true,
        check: |_| None,
        words: |phrase| {
            phrase.by_player(phrase.gain_or_lose(if phrase.size().is_one {
                "potion slot"
            } else {
                "potion slots"
            }))
        },
        reads: &[
            ("{gain} {amount} potion slot~", "potion_slots {amount}"),
            ("lose {amount} potion slot~", "potion_slots -{amount}"),
        ],
        needs_the_living: false,
        yields: Yields::Other,
        shown: |_| None,
        land: potion_slots,
    },
];

/// `gain Anchor`, or `lose 2 random rare potions`.
fn in_words(phrase: &Phrase, verb: &str, noun: &str) -> String {
    let content = phrase.speaker.content;
    let Arguments {
        relic,
        potion,
        from,
        rarity,
        pick,
        among,
        ..
    } = phrase.effect.arguments;
    let named = relic
        .map(|relic| &content[relic].label)
        .or(potion.map(|potion| &content[potion].label));
    let things = match named {
        Some(label) if phrase.size().is_one => label.name.to_string(),
        Some(label) => phrase.size().of(&format!("of {}", label.name)),
        None => {
            let is_chosen = matches!(pick, Some(Pick::Choose | Pick::UpTo));
            let mut kind = String::from(if is_chosen || pick == Some(Pick::All) {
                ""
            } else {
                "random "
            });
            kind.extend(rarity.map(|rarity| format!("{} ", content[rarity])));
            let mut things = if pick == Some(Pick::All) {
                format!("all {kind}{noun}s")
            } else {
                phrase
                    .size()
                    .count(&format!("{kind}{noun}"), &format!("{kind}{noun}s"))
            };
            things.extend(is_chosen.then_some(" of your choice"));
            things.extend((among > 0).then(|| format!(" out of {among}")));
            things.extend(
                (from != PoolId::USUAL).then(|| format!(" from {}", content[from].label.name)),
            );
            things
        }
    };
    phrase.by_player(format!("{verb} {things}"))
}

/// Those of `rows` that the effect picks. The rows come in the order in which chance would take
/// them.
fn pick(resolver: &mut Resolver, landing: &Landing, mut rows: Vec<Listed>) -> Flow<Vec<Listed>> {
    let Arguments {
        rarity,
        pick,
        among,
        ..
    } = landing.effect.arguments;
    let content = resolver.content;
    resolver.spend_work(rows.len() as u32 / 16)?;
    let rarity_of = |row: &Listed| match *row {
        Listed::Relic(relic) => content[relic].rarity,
        Listed::Potion(potion) => content[potion].rarity,
        Listed::Option(_) => Name::NONE,
    };
    rows.retain(|row| rarity.is_none_or(|rarity| rarity == rarity_of(row)));
    if among > 0 {
        rows.truncate(among.into());
    }
    let count = rows.len().min(landing.amount.max(0) as usize);
    match pick.unwrap_or(Pick::Random) {
        Pick::All => {}
        Pick::Random | Pick::Top => rows.truncate(count),
        pick @ (Pick::Choose | Pick::UpTo) => {
            let candidates = rows
                .iter()
                .zip(0..)
                .map(|(row, at)| Candidate::Listed(*row, at))
                .collect();
            let choice = Choice {
                left: count as u32,
                optional: pick == Pick::UpTo,
                ..Choice::of_one(candidates, landing.effect, landing.source)
            };
            rows = resolver
                .ask(choice)?
                .into_iter()
                .map(|chosen| rows[chosen.number() as usize])
                .collect();
        }
    }
    Ok(rows)
}

/// The same for what the player has, which lies in the order owned.
fn pick_owned(
    resolver: &mut Resolver,
    landing: &Landing,
    mut rows: Vec<Listed>,
) -> Flow<Vec<Listed>> {
    let Arguments {
        pick: way, among, ..
    } = landing.effect.arguments;
    let is_by_chance = among > 0 || way.is_none_or(|way| way == Pick::Random);
    if is_by_chance && !resolver.fight.counters.stacked {
        resolver.fight.counters.card_luck.shuffle(&mut rows);
    }
    pick(resolver, landing, rows)
}

fn gain_relic(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let Arguments { relic, from, .. } = landing.effect.arguments;
    let mut relics = relic.map_or_else(
        || resolver.in_drawing_order(&resolver.content[from].relics),
        |relic| vec![relic],
    );
    relics.retain(|relic| !resolver.fight.relics.contains(relic));
    let mut gained = 0;
    for row in pick(
        resolver,
        landing,
        relics.into_iter().map(Listed::Relic).collect(),
    )? {
        if let Listed::Relic(relic) = row {
            gained += i32::from(resolver.gain_relic(relic)?);
        }
    }
    Ok(gained)
}

fn lose_relic(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let named = landing.effect.arguments.relic;
    let owned = resolver
        .fight
        .relics
        .iter()
        .copied()
        .filter(|relic| named.is_none_or(|named| named == *relic));
    let owned = owned.map(Listed::Relic).collect();
    let lost = pick_owned(resolver, landing, owned)?;
    for row in &lost {
        if let Listed::Relic(relic) = row {
            resolver.lose_relic(*relic);
        }
    }
    Ok(lost.len() as i32)
}

fn gain_potion(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let Arguments { potion, from, .. } = landing.effect.arguments;
    let copies = (landing.amount.max(0) as usize).min(POTION_LIMIT);
    let potions = potion.map_or_else(
        || resolver.in_drawing_order(&resolver.content[from].potions),
        |potion| vec![potion; copies],
    );
    let mut gained = 0;
    for row in pick(
        resolver,
        landing,
        potions.into_iter().map(Listed::Potion).collect(),
    )? {
        if let Listed::Potion(potion) = row {
            gained += i32::from(resolver.gain_potion(potion)?);
        }
    }
    Ok(gained)
}

fn lose_potion(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let named = landing.effect.arguments.potion;
    let held = resolver
        .fight
        .potions()
        .iter()
        .flatten()
        .copied()
        .filter(|potion| named.is_none_or(|named| named == *potion));
    let held = held.map(Listed::Potion).collect();
    let lost = pick_owned(resolver, landing, held)?;
    for row in &lost {
        if let Listed::Potion(potion) = *row
            && let Some(slot) = resolver
                .fight
                .potions()
                .iter()
                .position(|held| *held == Some(potion))
        {
            resolver.fight.set_potion(resolver.content, slot, None);
            resolver.emit(|| Event::PotionLost { potion });
        }
    }
    Ok(lost.len() as i32)
}

/// Empty slots go first. A potion in a slot that goes is lost.
fn potion_slots(resolver: &mut Resolver, landing: &Landing) -> Flow<i32> {
    let before = resolver.fight.potions().len() as i32;
    let after = bounded(before, landing.amount).clamp(0, POTION_LIMIT as i32);
    for _ in after..before {
        let potions = &mut resolver.fight.rare_mut().potions;
        let slot = potions
            .iter()
            .rposition(Option::is_none)
            .unwrap_or(potions.len() - 1);
        if let Some(potion) = potions.remove(slot) {
            resolver.emit(|| Event::PotionLost { potion });
        }
    }
    resolver
        .fight
        .rare_mut()
        .potions
        .resize(after as usize, None);
    Ok(after - before)
}
