//! The checks of acts, levels and potions, and of the pools that a run needs.

use rustc_hash::FxHashSet;

use super::{EMPTY_POOL, REVERSED_RANGE, UNREACHED, behaviour};
use crate::deck::offers::{Offers, WARES, rows_of_act};
use crate::deck::reading::{ACT_LIMIT, FLOOR_LIMIT, op_of};
use crate::engine::{EncounterPool, Keyword, Origin, RoomKind, Usable};
use crate::table::check::DocumentIndex;
use crate::table::check::codes::{MISSING_VALUE, NO_EFFECT, OUT_OF_RANGE};
use crate::table::words::{quoted, with_article};
use crate::table::{Finding, Fix, Path, Problem, Record, Row, Setting};

pub const GOLD_RANGES: [(&str, &str); 3] = [
    ("fight_gold_min", "fight_gold_max"),
    ("elite_gold_min", "elite_gold_max"),
    ("boss_gold_min", "boss_gold_max"),
];

pub const NO_TREASURE: &str =
    "`treasure_row` is not below the last row of rests, so there is no row of treasure";

pub fn potion(potion: Record, found: &mut Vec<Finding>) {
    behaviour::check(potion, Origin::Potion, found);
    let usable = potion.keyword::<Usable>("usable");
    let works_outside = |effect: Record| op_of(effect).is_some_and(|op| op.def().outlasts_fights);
    let (field, reason) = match usable {
        Some(Usable::Never) if potion.sets("effects") => {
            ("usable", "it is never used, so its effects never happen")
        }
        Some(Usable::Anywhere)
            if potion.sets("effects") && !potion.records("effects").any(works_outside) =>
        {
            (
                "usable",
                "none of its effects makes a difference outside a fight",
            )
        }
        _ if ["effects", "hooks", "modifiers"]
            .into_iter()
            .any(|field| potion.sets(field)) =>
        {
            return;
        }
        _ => ("effects", "with no effects this potion does nothing"),
    };
    found.push(NO_EFFECT.at(Path::field(field), reason));
}

pub fn level(level: Record, found: &mut Vec<Finding>) {
    behaviour::check(level, Origin::Level, found);
    changed_settings(level, found);
    if !["effects", "hooks", "modifiers", "settings"]
        .into_iter()
        .any(|field| level.sets(field))
    {
        found.push(NO_EFFECT.at(
            Path::field("modifiers"),
            "this level changes nothing, unless a formula reads `run.level`",
        ));
    }
}

fn rooms_of(act: Record) -> Vec<Option<RoomKind>> {
    act.ids("rooms")
        .map(|word| RoomKind::named(&word.trim().to_lowercase()))
        .collect()
}

pub fn act(act: Record, found: &mut Vec<Finding>) {
    behaviour::check(act, Origin::Act, found);
    changed_settings(act, found);
    let rooms = rooms_of(act);
    let boss = rooms.iter().position(|room| *room == Some(RoomKind::Boss));
    if rooms.len() > FLOOR_LIMIT {
        found.push(OUT_OF_RANGE.at(
            Path::field("rooms"),
            format!("more floors than the limit of {FLOOR_LIMIT}"),
        ));
    } else if boss != rooms.len().checked_sub(1) {
        found.push(MISSING_VALUE.at(
            Path::field("rooms"),
            "an act's last room is `boss`, and no other is",
        ));
    }
}

fn changed_settings(row: Record, found: &mut Vec<Finding>) {
    let Some(changes) = row.inner("settings") else {
        return;
    };
    for (key, _) in changes
        .value
        .pairs()
        .iter()
        .filter(|(key, _)| changes.shape.field(key).is_none())
    {
        let message = format!(
            "{} cannot change a setting {}",
            with_article(row.shape.noun),
            quoted(key)
        );
        found.push(NO_EFFECT.at(Path::field("settings").key(key), message));
    }
    for (least, most) in GOLD_RANGES {
        let [low, high] =
            [least, most].map(|field| changes.written(field).and_then(|value| value.to_int()));
        if low.zip(high).is_some_and(|(low, high)| low > high) {
            found.push(REVERSED_RANGE.at(
                Path::field("settings").key(most),
                format!("`{most}` is below `{least}`"),
            ));
        }
    }
}

/// Whether a map of these rooms can come to need a pool. Only a map that is laid out room by room
/// can do without any.
fn needs(rooms: &[Option<RoomKind>], pool: EncounterPool) -> bool {
    let has = |room| rooms.is_empty() || rooms.contains(&None) || rooms.contains(&Some(room));
    match pool {
        EncounterPool::Easy | EncounterPool::Normal => has(RoomKind::Fight) || has(RoomKind::Event),
        EncounterPool::Elite => has(RoomKind::Elite),
        EncounterPool::Boss => true,
        EncounterPool::Event => false,
    }
}

/// An act that is made shorter can end below the project's row of treasure.
fn lost_treasure(lookup: &DocumentIndex, act: &Row) -> Option<Problem> {
    let own = |id| act.record().inner("settings")?.written(id)?.to_int();
    let in_force =
        |id| own(id).or_else(|| Some(lookup.setting(id)?.record().int(Setting::VALUE).into()));
    let has_a_say = own("floors").or(own("treasure_row")).is_some() && !act.record().sets("rooms");
    let last_row = in_force("floors")? - 3;
    (has_a_say && in_force("treasure_row")? > last_row).then(|| {
        let fix = Fix::Elsewhere {
            label: "Move the treasure",
            path: Path::field("settings").key("treasure_row"),
            value: (last_row.max(0) * 2 / 3).into(),
        };
        let finding = NO_EFFECT.at(Path::field("settings"), NO_TREASURE);
        finding.fixed_by(fix).in_row("acts", act)
    })
}

pub fn acts(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let document = lookup.document;
    if document.named("encounters").unreadable.is_some()
        || document.named("acts").unreadable.is_some()
    {
        return;
    }
    let mut acts: Vec<_> = document
        .named("acts")
        .live()
        .map(Some)
        .take(ACT_LIMIT + 1)
        .collect();
    if acts.len() > ACT_LIMIT {
        problems.push(
            OUT_OF_RANGE
                .at(
                    Path::default(),
                    format!("more acts than the limit of {ACT_LIMIT}"),
                )
                .in_table("acts"),
        );
    }
    acts.extend(acts.is_empty().then_some(None));
    let mut met = FxHashSet::default();
    for act in acts {
        let record = act.map(Row::record);
        let encounters = rows_of_act(document, record, "encounters");
        let filled: FxHashSet<_> = encounters
            .iter()
            .filter_map(|row| row.record().keyword::<EncounterPool>("pool"))
            .collect();
        let rooms = record.map(rooms_of).unwrap_or_default();
        problems.extend(act.and_then(|act| lost_treasure(lookup, act)));
        for pool in EncounterPool::ALL
            .iter()
            .filter(|pool| needs(&rooms, **pool) && !filled.contains(pool))
        {
            let message = |whose| {
                format!(
                    "no encounter{whose} is in the `{}` pool, and a run needs one",
                    pool.name()
                )
            };
            problems.push(match act {
                Some(act) => EMPTY_POOL
                    .at(Path::field("encounters"), message(" of this act"))
                    .in_row("acts", act),
                None => EMPTY_POOL
                    .at(Path::default(), message(""))
                    .in_table("encounters"),
            });
        }
        let is_drawn = |row: &&Row| row.record().keyword("pool") != Some(EncounterPool::Event);
        met.extend(
            encounters
                .into_iter()
                .filter(is_drawn)
                .chain(rows_of_act(document, record, "events"))
                .map(Row::key),
        );
    }
    let started = lookup.used("encounters", &["events"]);
    for (table, message) in [
        (
            "encounters",
            "no act has this encounter, and no event starts it",
        ),
        ("events", "no act has this event"),
    ] {
        let is_met = |row: &&Row| {
            met.contains(&row.key()) || table == "encounters" && started.contains(row.id())
        };
        let unmet = document.named(table).live().filter(|row| !is_met(row));
        problems
            .extend(unmet.map(|row| UNREACHED.at(Path::field("id"), message).in_row(table, row)));
    }
}

pub fn empty_pools(lookup: &DocumentIndex, offers: &Offers, problems: &mut Vec<Problem>) {
    for pool in lookup.document.named("pools").live() {
        if WARES
            .iter()
            .all(|(table, _)| offers.members(pool.record(), table).is_empty())
        {
            problems.push(
                NO_EFFECT
                    .at(Path::field("cards"), "no row is in this pool")
                    .in_row("pools", pool),
            );
        }
    }
}
