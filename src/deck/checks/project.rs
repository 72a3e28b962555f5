//! The checks that look across rows.

use rustc_hash::FxHashSet;

use super::{
    EMPTY_POOL, FLEETING, NO_EFFECT, REVERSED_RANGE, UNOBTAINABLE, UNUSED_ENEMY, UNUSED_MOVE,
    UNUSED_STATUS,
};
use crate::deck::reading::{STATUS_LIMIT, is_op, target_of, tier_of};
use crate::engine::{CARD_LIMIT, HookEvent, Keyword, Place, Pool, Rarity, Target};
use crate::table::check::DocumentIndex;
use crate::table::check::codes::{IGNORED_FIELD, OUT_OF_RANGE};
use crate::table::words::grouped;
use crate::table::{Code, Path, Problem, Record, Row, Setting};

pub fn project(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    pools(lookup, problems);
    settings(lookup, problems);
    let too_many = lookup
        .document
        .named("statuses")
        .rows()
        .get(STATUS_LIMIT)
        .map(|_| {
            format!(
                "more statuses than the limit of {}",
                grouped(STATUS_LIMIT as i64)
            )
        });
    problems.extend(too_many.map(|message| {
        OUT_OF_RANGE
            .at(Path::default(), message)
            .in_table("statuses")
    }));
    // With a table unread, anything might be used there.
    if lookup.is_complete() {
        unused(lookup, problems);
        unobtainable(lookup, problems);
        unplayable(lookup, problems);
    }
}

fn pools(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let encounters = lookup.document.named("encounters");
    let filled: FxHashSet<_> = encounters
        .live()
        .filter_map(|row| row.record().keyword::<Pool>("pool"))
        .collect();
    for pool in Pool::ALL
        .iter()
        .filter(|pool| encounters.unreadable.is_none() && !filled.contains(pool))
    {
        let message = format!(
            "no encounter is in the `{}` pool, and a run needs one",
            pool.name()
        );
        problems.push(
            EMPTY_POOL
                .at(Path::default(), message)
                .in_table("encounters"),
        );
    }
}

fn settings(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let number = |id| {
        lookup
            .setting(id)
            .map(|row| row.record().int(Setting::VALUE))
    };
    let mut report = |ids: &[&str], code: &'static Code, message: String| {
        // The defaults agree with each other, so at least one of these has a row.
        let row = ids
            .iter()
            .find_map(|id| lookup.find("settings", id).filter(|row| !row.is_draft()));
        problems.extend(row.map(|row| {
            code.at(Path::field(Setting::VALUE), message)
                .in_row("settings", row)
        }));
    };
    for (least, most) in [
        ("fight_gold_min", "fight_gold_max"),
        ("elite_gold_min", "elite_gold_max"),
    ] {
        if number(least) > number(most) {
            report(
                &[most, least],
                &REVERSED_RANGE,
                format!("`{most}` is below `{least}`"),
            );
        }
    }
    for setting in lookup
        .document
        .named("settings")
        .schema
        .settings
        .iter()
        .filter(|setting| !lookup.document.heeds(setting))
    {
        report(
            &[setting.id],
            &NO_EFFECT,
            "the project has characters, and each has its own start".into(),
        );
    }
    if number("treasure_row")
        .zip(number("floors"))
        .is_some_and(|(row, floors)| row >= floors - 2)
    {
        let message =
            "`treasure_row` is not below the last row of rests, so there is no row of treasure";
        report(&["treasure_row", "floors"], &NO_EFFECT, message.into());
    }
    let deck = lookup
        .setting("starting_deck")
        .into_iter()
        .flat_map(|row| row.record().records(Setting::VALUE));
    if deck.map(|entry| entry.int("count") as usize).sum::<usize>() > CARD_LIMIT {
        report(
            &["starting_deck"],
            &OUT_OF_RANGE,
            format!(
                "more cards than the limit of {}",
                grouped(CARD_LIMIT as i64)
            ),
        );
    }
}

fn unused(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let users = ["encounters", "enemies", "cards", "relics", "statuses"];
    problems.extend(lookup.unused(
        "enemies",
        &users,
        &UNUSED_ENEMY,
        "this enemy is in no encounter",
    ));
    problems.extend(lookup.unused(
        "statuses",
        &users,
        &UNUSED_STATUS,
        "nothing gives this status",
    ));
}

pub fn waived(lookup: &DocumentIndex) -> Vec<&'static Code> {
    let retimed = lookup
        .find("statuses", "vulnerable")
        .is_some_and(|row| !row.is_draft());
    let mut others = ["cards", "relics", "statuses"]
        .into_iter()
        .flat_map(|table| lookup.document.named(table).live());
    let moves_are_set = others.any(|row| {
        row.analysis()
            .coined
            .iter()
            .any(|word| word.coinage.noun == "move")
    }) || lookup.document.named("enemies").live().any(bids_another);
    [(retimed, &FLEETING), (moves_are_set, &UNUSED_MOVE)]
        .into_iter()
        .filter(|(waived, _)| *waived)
        .map(|(_, code)| code)
        .collect()
}

fn bids_another(enemy: &Row) -> bool {
    let mut bids = false;
    if enemy
        .analysis()
        .coined
        .iter()
        .any(|word| word.coinage.noun == "move" && !word.coinage.coins)
    {
        enemy.record().visit(&Path::default(), &mut |part, _| {
            bids |= part.shape.noun == "effect"
                && is_op(part, "set_move")
                && target_of(part) != Target::Doer;
        });
    }
    bids
}

/// An unplayable card's effects happen only if something repeats them.
fn unplayable(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let live = |table| lookup.document.named(table).live();
    let is_idle = |card: &&Row| {
        let card = card.record();
        let has_effects =
            card.flag("unplayable") && (card.sets("effects") || card.sets("plus_effects"));
        has_effects && card.written("plus").is_none() && !repeats(card, true)
    };
    let idle: Vec<_> = live("cards").filter(is_idle).collect();
    let mut others = ["relics", "statuses", "enemies", "cards"]
        .into_iter()
        .flat_map(live);
    if idle.is_empty() || others.any(|row| repeats(row.record(), false)) {
        return;
    }
    for card in idle {
        let list = if card.record().sets("effects") {
            "effects"
        } else {
            "plus_effects"
        };
        let finding = IGNORED_FIELD.at(
            Path::field(list),
            "an unplayable card's effects never happen",
        );
        problems.push(finding.in_row("cards", card));
    }
}

/// Whether a row has a `repeat` that can reach a card which is never played: with `itself`, the
/// row.
fn repeats(row: Record, itself: bool) -> bool {
    let on_a_play = [
        HookEvent::BeforePlay,
        HookEvent::CardPlayed,
        HookEvent::AttackPlayed,
    ];
    let mut found = false;
    let mut look_into = |owner: Record, list: &str, event: Option<HookEvent>| {
        for effect in owner
            .shape
            .field(list)
            .into_iter()
            .flat_map(|_| owner.records(list))
        {
            found |= is_op(effect, "repeat")
                && match effect
                    .inner("cards")
                    .and_then(|cards| cards.keyword("pile"))
                {
                    Some(Place::This) => itself && event.is_some(),
                    Some(Place::Event) => event.is_some_and(|event| !on_a_play.contains(&event)),
                    _ => true,
                };
        }
    };
    look_into(row, "effects", None);
    look_into(row, "plus_effects", None);
    for hook in row.records("hooks") {
        look_into(hook, "do", hook.keyword("on"));
    }
    found
}

fn unobtainable(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    for (table, givers, message) in [
        (
            "cards",
            &["settings", "characters", "enemies", "relics", "statuses"][..],
            "this card is never offered, starts in no deck, and nothing adds it",
        ),
        (
            "relics",
            &["settings", "characters"],
            "this relic is never offered, and no run starts with it",
        ),
    ] {
        let given = lookup.used(table, givers);
        let rows = lookup.document.named(table).live();
        let (mut reached, out_of_reach): (Vec<&Row>, Vec<&Row>) =
            rows.partition(|row| tier_of(row.record()).is_some() || given.contains(row.id()));
        let mut unreached: FxHashSet<_> = out_of_reach.iter().map(|row| row.id()).collect();
        while let Some(row) = reached.pop() {
            let added = row
                .analysis()
                .references
                .iter()
                .filter(|to| to.table == table && unreached.remove(&to.id));
            reached.extend(added.filter_map(|to| lookup.find(table, &to.id)));
        }
        let message: std::sync::Arc<str> = message.into();
        // The warning of an unknown rarity says as much.
        let is_news = |row: &&&Row| row.record().keyword::<Rarity>("rarity").is_some();
        for row in out_of_reach
            .iter()
            .filter(|row| unreached.contains(row.id()))
            .filter(is_news)
        {
            problems.push(
                UNOBTAINABLE
                    .at(Path::field("rarity"), message.clone())
                    .in_row(table, row),
            );
        }
    }
}
