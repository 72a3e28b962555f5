//! The checks that look across rows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    FLEETING, NO_EFFECT, REVERSED_RANGE, UNOBTAINABLE, UNUSED_ENEMY, UNUSED_MOVE, UNUSED_STATUS,
    run,
};
use crate::deck::checks::UNREACHED;
use crate::deck::offers::Offers;
use crate::deck::reading::{STATUS_LIMIT, is_op, target_of};
use crate::engine::{CARD_LIMIT, HookEvent, Place, Quantity, Target};
use crate::table::check::DocumentIndex;
use crate::table::check::codes::{IGNORED_FIELD, OUT_OF_RANGE};
use crate::table::words::grouped;
use crate::table::{Code, Derived, Path, Problem, Record, Row, Setting};

pub fn project(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    run::acts(lookup, problems);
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
        let offers = Offers::of(lookup.document);
        unobtainable(lookup, &offers, problems);
        run::empty_pools(lookup, &offers, problems);
        unplayable(lookup, problems);
        idle_relics(lookup, problems);
        idle_statuses(lookup, problems);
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
    for (least, most) in run::GOLD_RANGES {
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
        report(
            &["treasure_row", "floors"],
            &NO_EFFECT,
            run::NO_TREASURE.into(),
        );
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

/// The tables whose rows can bring another row into a game.
const USERS: [&str; 13] = [
    "cards",
    "settings",
    "characters",
    "encounters",
    "enemies",
    "relics",
    "statuses",
    "potions",
    "events",
    "menus",
    "acts",
    "levels",
    "keywords",
];

fn unused(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    problems.extend(lookup.unused("menus", &USERS, &UNREACHED, "nothing opens this menu"));
    problems.extend(lookup.unused(
        "enemies",
        &USERS,
        &UNUSED_ENEMY,
        "this enemy is in no encounter",
    ));
    problems.extend(lookup.unused(
        "statuses",
        &USERS,
        &UNUSED_STATUS,
        "nothing gives this status",
    ));
}

pub fn waived(lookup: &DocumentIndex) -> Vec<&'static Code> {
    let retimed = lookup
        .find("statuses", "vulnerable")
        .is_some_and(|row| !row.is_draft());
    let mut others = [
        "cards", "relics", "statuses", "potions", "menus", "levels", "keywords",
    ]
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

/// A relic that does nothing still has a use if a formula asks for it, as it may for a key.
fn idle_relics(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let is_idle = |relic: &&Row| {
        let acting = [
            "effects",
            "energy",
            "hooks",
            "modifiers",
            "options",
            "reward_pool",
        ];
        acting.into_iter().all(|field| !relic.record().sets(field))
    };
    let idle: Vec<_> = lookup
        .document
        .named("relics")
        .rows()
        .iter()
        .filter(is_idle)
        .collect();
    if idle.is_empty() {
        return;
    }
    let references = USERS
        .into_iter()
        .flat_map(|table| lookup.document.named(table).live())
        .flat_map(|row| &row.analysis().references);
    let asked_for: FxHashSet<_> = references
        .filter(|to| to.table == "relics" && to.within.is_some())
        .map(|to| &to.id)
        .collect();
    for relic in idle
        .into_iter()
        .filter(|relic| !asked_for.contains(relic.id()))
    {
        let finding = NO_EFFECT.at(
            Path::field("effects"),
            "with no effects and no energy this relic does nothing",
        );
        problems.push(finding.in_row("relics", relic));
    }
}

/// A status that has no rules still has a use if anything does more with it than give it.
fn idle_statuses(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let statuses = lookup.document.named("statuses");
    let is_idle = |status: &&Row| {
        let acting = ["hooks", "modifiers", "zone", "group"];
        acting.into_iter().all(|field| !status.record().sets(field))
            && !statuses.schema.has_built_in(status.id())
    };
    let idle: Vec<_> = statuses.live().filter(is_idle).collect();
    if idle.is_empty() {
        return;
    }
    let mut is_only_given = FxHashMap::default();
    for row in USERS
        .into_iter()
        .flat_map(|table| lookup.document.named(table).live())
    {
        for to in row
            .analysis()
            .references
            .iter()
            .filter(|to| to.table == "statuses")
        {
            let mut owner = to.path.clone();
            owner.pop();
            let op = owner
                .get(row.value())
                .and_then(|effect| effect.get("op")?.as_text());
            *is_only_given.entry(&to.id).or_insert(true) &=
                to.within.is_none() && op == Some("apply");
        }
    }
    for status in idle {
        if is_only_given.get(status.id()) == Some(&true) {
            let message =
                "with no hooks and no modifiers this status does nothing, and no formula reads it";
            problems.push(
                NO_EFFECT
                    .at(Path::field("hooks"), message)
                    .in_row("statuses", status),
            );
        }
    }
}

/// An unplayable card's effects happen only if something repeats them, or lets it be played.
struct Unplayable {
    /// It is such a card, and does not repeat itself.
    has_idle_effects: bool,
    can_set_others_off: bool,
}

impl Derived for Unplayable {
    fn of(row: &Row) -> Self {
        let row = row.record();
        let allows = |modifier: Record| {
            modifier.keyword("of") == Some(Quantity::CardPlayable)
                && modifier.get("amount").to_int() != Some(0)
        };
        let is_unplayable = row.shape.field("unplayable").is_some() && row.flag("unplayable");
        Self {
            has_idle_effects: is_unplayable
                && (row.sets("effects") || row.sets("plus_effects"))
                && row.written("plus").is_none()
                && !repeats(row, true),
            can_set_others_off: repeats(row, false)
                || row.sets("modifiers") && row.records("modifiers").any(allows),
        }
    }
}

fn unplayable(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let live = |table| lookup.document.named(table).live();
    let idle: Vec<_> = live("cards")
        .filter(|card| card.derived::<Unplayable>().has_idle_effects)
        .collect();
    let mut others = ["relics", "statuses", "enemies", "cards"]
        .into_iter()
        .flat_map(live);
    if idle.is_empty() || others.any(|row| row.derived::<Unplayable>().can_set_others_off) {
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

fn unobtainable(lookup: &DocumentIndex, offers: &Offers, problems: &mut Vec<Problem>) {
    for (table, message) in [
        (
            "cards",
            "this card is never offered, starts in no deck, and nothing adds it",
        ),
        (
            "relics",
            "this relic is never offered, and no run starts with it",
        ),
        (
            "potions",
            "this potion is never offered, and nothing gives it",
        ),
    ] {
        // Rows of its own table count only once they are reached themselves.
        let givers: Vec<_> = USERS.into_iter().filter(|user| *user != table).collect();
        let mut given = lookup.used(table, &givers);
        let pools = lookup.document.named("pools").live();
        given.extend(
            pools
                .flat_map(|pool| offers.members(pool.record(), table))
                .map(|(row, _)| row.id()),
        );
        let rows = lookup.document.named(table).live();
        let (mut reached, out_of_reach): (Vec<&Row>, Vec<&Row>) =
            rows.partition(|row| offers.is_usual(row) || given.contains(row.id()));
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
        let is_news = |row: &&&Row| offers.rarity_of(row.record()).is_some();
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
