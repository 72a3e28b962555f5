//! The checks that need only one row.

use super::{FLEETING, NO_EFFECT, NO_MOVE, REVERSED_RANGE, UNAIMED, UNUSED_MOVE, text};
use crate::game::Keyword;
use crate::game::deck::compile::target_of;
use crate::game::deck::fight::{CARD_LIMIT, ENEMY_LIMIT};
use crate::game::deck::statuses::Status;
use crate::game::deck::vocabulary::{Aim, Moment, Op, Pattern, Pile, Quantity, Target, Trigger};
use crate::table::check::codes::{IGNORED_FIELD, MISSING_REFERENCE, OUT_OF_RANGE};
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::{grouped, quoted};
use crate::table::{Finding, Fix, Path, REPEAT_LIMIT, Record};

pub fn effect(effect: Record, found: &mut Vec<Finding>) {
    let (Some(op), amount) = (Op::read(effect, "op"), effect.int("amount")) else { return };
    let at = || Path::field("amount");
    match op {
        Op::AddCard | Op::CopyCards if !(0..=REPEAT_LIMIT).contains(&amount) => {
            found.push(OUT_OF_RANGE.at(at(), format!("{amount} copies is outside the limit of 0 to 1,000")));
        }
        Op::Draw | Op::Heal | Op::LoseHp if amount < 0 => {
            let message = format!("`{}` does nothing with a negative amount", op.name());
            found.push(NO_EFFECT.at(at(), message).fixed_by(Fix::Set((-amount).into())));
        }
        _ => {}
    }
}

pub fn hook(hook: Record, found: &mut Vec<Finding>) {
    let outside = Moment::read(hook, "on").is_some_and(Moment::is_outside_fights);
    for (index, effect) in hook.records("do").enumerate().filter(|_| outside) {
        let stays_in_the_deck =
            |op: Op| op == Op::MoveCards && Pile::read(effect, "pile") != Some(Pile::Gone);
        if let Some(op) =
            Op::read(effect, "op").filter(|op| !op.works_outside_fights() || stays_in_the_deck(*op))
        {
            found.push(NO_EFFECT.at(
                Path::field("do").index(index).key("op"),
                format!("this `{}` makes no difference outside a fight", op.name()),
            ));
        }
    }
}

/// The player's numbers are changed only by what the player has, and between fights only by relics.
fn is_beyond(noun: &str, quantity: Quantity) -> bool {
    use Quantity::*;
    match quantity {
        Price | CardsGained => noun != "relic",
        Energy | HandSize | CardsDrawn | CardCost | CardPlayable | EnemyHp => noun == "enemy",
        _ => false,
    }
}

/// What makes sense in some tables only. `never` tells the events that this kind of row cannot hear of.
fn misplaced(row: Record, never: fn(Moment) -> bool, found: &mut Vec<Finding>) {
    let noun = row.shape.noun;
    row.visit(&Path::default(), &mut |part, path| {
        if let Some(on) =
            part.shape.field("on").and_then(|_| Moment::read(part, "on")).filter(|on| never(*on))
        {
            found.push(NO_EFFECT.at(path.key("on"), format!("`{}` never reaches this {noun}", on.name())));
        }
        if let Some(of) =
            part.shape.field("of").and_then(|_| Quantity::read(part, "of")).filter(|of| is_beyond(noun, *of))
        {
            found
                .push(NO_EFFECT.at(path.key("of"), format!("`{}` is never asked of this {noun}", of.name())));
        }
        for field in part.shape.fields.iter().filter(|field| noun != "status" && field.takes_formulas()) {
            let mut words = part
                .formula(field.name)
                .into_iter()
                .flat_map(|formula| formula.split(|c: char| " +-*/%,".contains(c)));
            if words.any(|word| word.trim_matches(['(', ')']) == "stacks") {
                let message = format!(
                    "only a status has `stacks`, so in a {noun} it is 0; `self.state(…)` reads those of any \
                     status"
                );
                found.push(NO_EFFECT.at(path.key(field.name), message));
            }
        }
    });
}

pub fn status(status: Record, found: &mut Vec<Finding>) {
    misplaced(status, Moment::is_outside_fights, found);
}

pub fn character(character: Record, found: &mut Vec<Finding>) {
    if character.records("deck").map(|entry| entry.int("count") as usize).sum::<usize>() > CARD_LIMIT {
        found.push(
            OUT_OF_RANGE.at(
                Path::field("deck"),
                format!("more cards than the limit of {}", grouped(CARD_LIMIT as i64)),
            ),
        );
    }
}

pub fn card(card: Record, found: &mut Vec<Finding>) {
    text::card(card, found);
    misplaced(card, |on| on == Moment::Pickup, found);
    let unaimed = Aim::read(card, "target").filter(|aim| matches!(aim, Aim::Player | Aim::Nothing));
    for list in ["effects", "plus_effects"] {
        let path = || Path::field(list);
        if card.flag("unplayable") && card.written("plus").is_none() && card.records(list).next().is_some() {
            found.push(IGNORED_FIELD.at(path(), "an unplayable card's effects never happen"));
        }
        fleeting_vulnerable(card, list, Path::default, |target| target == Target::Doer, found);
    }
    let is_aimed_anew = card.inner("plus").is_some_and(|plus| plus.written("target").is_some());
    let mut effects = card.records("effects").chain(card.records("plus_effects").filter(|_| !is_aimed_anew));
    if let Some(aim) = unaimed
        && let Some(op) = effects
            .find_map(|effect| Op::read(effect, "op").filter(|_| target_of(effect) == Target::Opponent))
    {
        let message =
            format!("a `{}` card is aimed at nobody, so its `{}` reaches every enemy", aim.name(), op.name());
        found.push(UNAIMED.at(Path::field("target"), message).fixed_by(Fix::Set("enemy".into())));
    }
}

pub fn enemy(enemy: Record, found: &mut Vec<Finding>) {
    let written = |field| enemy.written(field)?.to_int();
    if let (Some(least), Some(most)) = (written("hp_min"), written("hp_max"))
        && least > most
    {
        let message = format!("`hp_max` is {most}, which is below `hp_min`, {least}");
        found.push(REVERSED_RANGE.at(Path::field("hp_max"), message).fixed_by(Fix::Set(least.into())));
    }
    let moves = enemy.records("moves");
    misplaced(enemy, |on| on.is_outside_fights() || on == Moment::CombatEnd, found);
    let mut bidden = Vec::new();
    enemy.visit(&Path::default(), &mut |part, path| {
        let field = if part.shape.noun == "move" { "next" } else { "move" };
        let Some(name) = part.shape.field(field).and_then(|_| part.written(field)?.as_text()) else { return };
        let names = moves.clone().map(|each| each.text("name"));
        bidden.push(name);
        if (field == "next" || target_of(part) == Target::Doer) && names.clone().all(|known| known != name) {
            let meant = nearest(name, names);
            let message = format!("{} is not one of its moves{}", quoted(name), did_you_mean(meant));
            found.push(
                MISSING_REFERENCE
                    .at(path.key(field), message)
                    .fixed_by(meant.map(|name| Fix::Set(name.into()))),
            );
        }
    });
    let at_random = Pattern::read(enemy, "pattern") == Some(Pattern::Random);
    let weighs = |each: Record| each.int("weight") > 0 || bidden.contains(&each.text("name"));
    let can_pick = moves.clone().any(weighs);
    if at_random && !can_pick && moves.clone().next().is_some() {
        found.push(
            NO_MOVE.at(Path::field("moves"), "every move has weight 0, so a `random` enemy has none to pick"),
        );
    }
    let first = enemy.item("first_move");
    for (index, each) in moves.enumerate() {
        let path = || Path::field("moves").index(index);
        if at_random && can_pick && !weighs(each) && first != Some(index) {
            found.push(
                UNUSED_MOVE.at(
                    path().key("weight"),
                    "this move has weight 0 and is not the first, so it never comes",
                ),
            );
        }
        fleeting_vulnerable(each, "effects", path, |target| target != Target::Doer, found);
    }
}

pub fn relic(relic: Record, found: &mut Vec<Finding>) {
    text::relic(relic, found);
    misplaced(relic, |_| false, found);
    let has_effects = relic
        .written("effects")
        .is_some_and(|effects| effects.as_text().is_some() || !effects.items().is_empty());
    if relic.written("trigger").is_none() && has_effects {
        found.push(NO_EFFECT.at(Path::field("trigger"), "without a trigger its effects never happen"));
    } else if !has_effects && relic.int("energy") == 0 && !relic.sets("hooks") && !relic.sets("modifiers") {
        found.push(
            NO_EFFECT.at(Path::field("effects"), "with no effects and no energy this relic does nothing"),
        );
    }
    let trigger = Trigger::read(relic, "trigger");
    for (index, effect) in relic.records("effects").enumerate() {
        let Some(op) = Op::read(effect, "op") else { continue };
        let on_player = target_of(effect) == Target::Doer;
        let when = match trigger {
            Some(Trigger::Pickup) if !(op.works_outside_fights() && on_player) => "outside a fight",
            Some(Trigger::CombatEnd) if !(op.works_outside_fights() && on_player) || op == Op::AddCard => {
                "as a fight ends"
            }
            _ => continue,
        };
        let path = Path::field("effects").index(index).key("op");
        found.push(NO_EFFECT.at(path, format!("this `{}` makes no difference {when}", op.name())));
    }
    fleeting_vulnerable(relic, "effects", Path::default, |target| target == Target::Doer, found);
}

pub fn encounter(encounter: Record, found: &mut Vec<Finding>) {
    let count = encounter.get("enemies").items().len();
    if count > ENEMY_LIMIT {
        found.push(
            OUT_OF_RANGE
                .at(Path::field("enemies"), format!("{count} enemies is above the limit of {ENEMY_LIMIT}")),
        );
    }
}

pub fn loadout(loadout: Record, found: &mut Vec<Finding>) {
    let (hp, most) = (loadout.int("hp"), loadout.int("max_hp"));
    if most > 0 && hp > most {
        let message = format!("`hp` is {hp}, which is above `max_hp`, {most}");
        found.push(REVERSED_RANGE.at(Path::field("hp"), message).fixed_by(Fix::Set(most.into())));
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
        let vulnerable = Op::read(*effect, "op") == Some(Op::Apply)
            && Status::read(*effect, "status") == Some(Status::Vulnerable);
        vulnerable && is_player(target_of(*effect))
    });
    if let (Some((index, only)), None) = (given.next(), given.next())
        && only.int("amount") == 1
        && only.formula("times").is_none()
        && only.int("times") <= 1
    {
        let message = "1 vulnerable on the player runs out before the enemies' next turn; 2 lasts through it";
        found.push(
            FLEETING.at(path().key(list).index(index).key("amount"), message).fixed_by(Fix::Set(2.into())),
        );
    }
}
