//! The checks that need only one row.

use super::{FLEETING, NO_EFFECT, NO_MOVE, REVERSED_RANGE, UNAIMED, UNUSED_MOVE, behaviour, text};
use crate::deck::reading::{is_op, move_called, op_of, target_of};
use crate::deck::statuses::Status;
use crate::deck::vocabulary::CardType;
use crate::engine::{Aim, CARD_LIMIT, ENEMY_LIMIT, HookEvent, Keyword, Origin, Pattern, Target};
use crate::table::check::codes::{DUPLICATE_ID, MISSING_REFERENCE, MISSING_VALUE, OUT_OF_RANGE};
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::{grouped, quoted};
use crate::table::{Finding, Fix, Path, Record};

pub fn status(status: Record, found: &mut Vec<Finding>) {
    behaviour::check(status, Origin::Status, found);
    if status.sets("zone") && status.sets("group") {
        found.push(NO_EFFECT.at(
            Path::field("group"),
            "a status in a zone has slots of its own, so it ends no other",
        ));
    }
    for (at, hook) in status.records("hooks").enumerate() {
        if hook.keyword("on") == Some(HookEvent::Released) && !status.sets("zone") {
            found.push(NO_EFFECT.at(
                Path::field("hooks").index(at).key("on"),
                "only a status in a zone is released; any other hears `ended`",
            ));
        }
    }
}

pub fn character(character: Record, found: &mut Vec<Finding>) {
    behaviour::check_for_strays(character, found);
    if character
        .records("deck")
        .map(|entry| entry.int("count") as usize)
        .sum::<usize>()
        > CARD_LIMIT
    {
        found.push(OUT_OF_RANGE.at(
            Path::field("deck"),
            format!(
                "more cards than the limit of {}",
                grouped(CARD_LIMIT as i64)
            ),
        ));
    }
}

pub fn card(card: Record, found: &mut Vec<Finding>) {
    text::card(card, found);
    behaviour::check(card, Origin::Card, found);
    let is_a_burden = matches!(
        card.keyword("type"),
        Some(CardType::Status | CardType::Curse)
    );
    if !is_a_burden
        && !card.flag("unplayable")
        && !card.sets("effects")
        && !card.sets("hooks")
        && !card.sets("keywords")
    {
        found.push(NO_EFFECT.at(
            Path::field("effects"),
            "with no effects this card does nothing when it is played",
        ));
    }
    for list in ["effects", "plus_effects"] {
        fleeting_vulnerable(
            card,
            list,
            Path::default,
            |target| target == Target::Doer,
            found,
        );
    }
    let unaimed = card
        .keyword("target")
        .filter(|aim| matches!(aim, Aim::Player | Aim::Nothing));
    let is_aimed_anew = card
        .inner("plus")
        .is_some_and(|plus| plus.written("target").is_some());
    let mut effects = card
        .records("effects")
        .chain(card.records("plus_effects").filter(|_| !is_aimed_anew));
    if let Some(aim) = unaimed
        && let Some(op) = effects
            .find_map(|effect| op_of(effect).filter(|_| target_of(effect) == Target::Opponent))
    {
        let message = format!(
            "a `{}` card is aimed at nobody, so its `{}` reaches every enemy",
            aim.name(),
            op.def().name
        );
        found.push(
            UNAIMED
                .at(Path::field("target"), message)
                .fixed_by(Fix::Set("enemy".into())),
        );
    }
}

pub fn enemy(enemy: Record, found: &mut Vec<Finding>) {
    let written = |field| enemy.written(field)?.to_int();
    if let (Some(least), Some(most)) = (written("hp_min"), written("hp_max"))
        && least > most
    {
        let message = format!("`hp_max` is {most}, which is below `hp_min`, {least}");
        found.push(
            REVERSED_RANGE
                .at(Path::field("hp_max"), message)
                .fixed_by(Fix::Set(least.into())),
        );
    }
    let moves = enemy.records("moves");
    behaviour::check(enemy, Origin::Enemy, found);
    for (index, each) in moves.clone().enumerate() {
        let id = each.id("id");
        if !id.is_empty() && move_called(enemy, &id) != Some(index) {
            let message = format!("an earlier move has the id {}", quoted(&id));
            found.push(DUPLICATE_ID.at(Path::field("moves").index(index).key("id"), message));
        }
    }
    let mut bidden = Vec::new();
    enemy.visit(&Path::default(), &mut |part, path| {
        let field = if part.shape.noun == "move" {
            "next"
        } else {
            "move"
        };
        let Some(name) = part
            .shape
            .field(field)
            .and_then(|_| part.written(field)?.as_text())
        else {
            return;
        };
        let names = moves.clone().map(|each| each.text("name"));
        bidden.push(name);
        if (field == "next" || target_of(part) == Target::Doer)
            && move_called(enemy, name).is_none()
        {
            let meant = nearest(name, names);
            let message = format!(
                "{} is not one of its moves{}",
                quoted(name),
                did_you_mean(meant)
            );
            found.push(
                MISSING_REFERENCE
                    .at(path.key(field), message)
                    .fixed_by(meant.map(|name| Fix::Set(name.into()))),
            );
        }
    });
    let at_random = enemy.keyword::<Pattern>("pattern") == Some(Pattern::Random);
    let weighs = |each: Record| {
        each.int("weight") > 0
            || ["id", "name"]
                .iter()
                .any(|key| bidden.contains(&each.text(key)))
    };
    let can_pick = moves.clone().any(weighs);
    if at_random && !can_pick && moves.clone().next().is_some() {
        found.push(NO_MOVE.at(
            Path::field("moves"),
            "every move has weight 0, so a `random` enemy has none to pick",
        ));
    }
    let first = enemy.item("first_move");
    for (index, each) in moves.enumerate() {
        let path = || Path::field("moves").index(index);
        if at_random && can_pick && !weighs(each) && first != Some(index) {
            found.push(UNUSED_MOVE.at(
                path().key("weight"),
                "this move has weight 0 and is not the first, so it never comes",
            ));
        }
        fleeting_vulnerable(
            each,
            "effects",
            path,
            |target| target != Target::Doer,
            found,
        );
    }
}

pub fn relic(relic: Record, found: &mut Vec<Finding>) {
    text::relic(relic, found);
    behaviour::check(relic, Origin::Relic, found);
    let has_effects = relic
        .written("effects")
        .is_some_and(|effects| effects.as_text().is_some() || !effects.items().is_empty());
    if relic.written("trigger").is_none() && has_effects {
        found.push(NO_EFFECT.at(
            Path::field("trigger"),
            "without a trigger its effects never happen",
        ));
    }
    fleeting_vulnerable(
        relic,
        "effects",
        Path::default,
        |target| target == Target::Doer,
        found,
    );
}

pub fn encounter(encounter: Record, found: &mut Vec<Finding>) {
    behaviour::check(encounter, Origin::Act, found);
    if !encounter.sets("enemies") && !encounter.sets("rolls") {
        found.push(MISSING_VALUE.at(Path::field("enemies"), "this encounter needs `enemies`"));
    }
    let count = encounter.get("enemies").items().len();
    if count > ENEMY_LIMIT {
        found.push(OUT_OF_RANGE.at(
            Path::field("enemies"),
            format!("{count} enemies is above the limit of {ENEMY_LIMIT}"),
        ));
    }
}

pub fn loadout(loadout: Record, found: &mut Vec<Finding>) {
    let hp = loadout.int("hp");
    let most = loadout.int("max_hp");
    if most > 0 && hp > most {
        let message = format!("`hp` is {hp}, which is above `max_hp`, {most}");
        found.push(
            REVERSED_RANGE
                .at(Path::field("hp"), message)
                .fixed_by(Fix::Set(most.into())),
        );
    }
}

fn fleeting_vulnerable(
    owner: Record,
    list: &str,
    path: impl Fn() -> Path,
    is_player: fn(Target) -> bool,
    found: &mut Vec<Finding>,
) {
    let mut given = owner.records(list).enumerate().filter(|(_, effect)| {
        let vulnerable = is_op(*effect, "apply")
            && effect.keyword::<Status>("status") == Some(Status::Vulnerable);
        vulnerable && is_player(target_of(*effect))
    });
    if let (Some((index, only)), None) = (given.next(), given.next())
        && only.int("amount") == 1
        && only.formula("times").is_none()
        && only.int("times") <= 1
    {
        let message =
            "1 vulnerable on the player runs out before the enemies' next turn; 2 lasts through it";
        found.push(
            FLEETING
                .at(path().key(list).index(index).key("amount"), message)
                .fixed_by(Fix::Set(2.into())),
        );
    }
}
