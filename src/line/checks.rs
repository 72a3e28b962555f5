//! The line game's own checks, beyond the types and references that its schema describes.

use super::content::{CARDS_A_SIDE, CASTINGS};
use super::dice::Dice;
use super::schema::DEFENDING;
use crate::table::check::DocumentIndex;
use crate::table::check::codes::{DUPLICATE_ID, NO_EFFECT, OUT_OF_RANGE, UNUSED};
use crate::table::{Code, Finding, Path, Problem, Record};

static NO_BATTLE: Code = Code::error("no-battle", "A line game has no battle.");

#[cfg(test)]
pub static CODES: &[&Code] = &[&NO_BATTLE];

fn at_most(record: Record, list: &str, limit: usize, found: &mut Vec<Finding>) {
    if record.get(list).items().len() > limit {
        found.push(OUT_OF_RANGE.at(Path::field(list), format!("more than the limit of {limit}")));
    }
}

/// What cannot be read has an error of its own.
fn lacks(record: Record, dice: &str) -> bool {
    Dice::read(record, dice).is_none() && record.formula(dice).is_none()
}

pub fn unit(unit: Record, found: &mut Vec<Finding>) {
    at_most(unit, "spells", CASTINGS, found);
    if lacks(unit, "melee") && lacks(unit, "missile") && unit.ids("spells").next().is_none() {
        found.push(NO_EFFECT.at(
            Path::field("melee"),
            "with no attack and no spell, this unit can only defend",
        ));
    }
    if unit.get("hp").to_int() == Some(0) {
        found.push(OUT_OF_RANGE.at(Path::field("hp"), "a unit has at least 1 HP"));
    }
}

pub fn spell(spell: Record, found: &mut Vec<Finding>) {
    let condition = spell.text("condition").trim();
    let changes = ["disables", "armour", "to_hit", "to_damage"]
        .iter()
        .any(|field| spell.sets(field));
    if condition == DEFENDING {
        found.push(DUPLICATE_ID.at(
            Path::field("condition"),
            "`defending` is what a card that defends is called",
        ));
    } else if !condition.is_empty() && !changes {
        let message =
            "this condition changes nothing; set `disables`, `armour`, `to_hit` or `to_damage`";
        found.push(NO_EFFECT.at(Path::field("condition"), message));
    } else if condition.is_empty() && lacks(spell, "damage") && lacks(spell, "heal") {
        found.push(NO_EFFECT.at(
            Path::field("damage"),
            "this spell has no damage, healing or condition",
        ));
    }
}

pub fn battle(battle: Record, found: &mut Vec<Finding>) {
    at_most(battle, "party", CARDS_A_SIDE, found);
    at_most(battle, "foes", CARDS_A_SIDE, found);
}

pub fn project(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    if !lookup.is_complete() {
        return;
    }
    if lookup.document.named("battles").live().next().is_none() {
        problems.push(
            NO_BATTLE
                .at(Path::default(), "there is no battle to play")
                .in_table("battles"),
        );
    }
    problems.extend(lookup.unused("units", &["battles"], &UNUSED, "this unit is in no battle"));
    problems.extend(lookup.unused("spells", &["units"], &UNUSED, "no unit has this spell"));
}
