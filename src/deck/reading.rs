//! What both the checks and the compiler read from a row.

use smol_str::SmolStr;

use super::statuses::Status;
use super::vocabulary::OPS;
use crate::engine::{OpId, Target};
use crate::table::{Record, Row, canonical};

/// A project has no more statuses than this.
pub const STATUS_LIMIT: usize = 10_000;

/// A project has no more acts than this, which keeps every floor's number below 4,096.
pub const ACT_LIMIT: usize = 40;
pub const FLOOR_LIMIT: usize = 100;
const _: () = assert!(ACT_LIMIT * FLOOR_LIMIT < 1 << crate::engine::FLOOR_BITS);

/// The nouns of these tables' shapes, by which their rows are told apart.
pub const CARD_NOUN: &str = "card";
pub const RELIC_NOUN: &str = "relic";

pub fn is_a_card(record: Record) -> bool {
    record.shape.noun == CARD_NOUN
}

pub fn is_a_relic(record: Record) -> bool {
    record.shape.noun == RELIC_NOUN
}

pub fn op_of(effect: Record) -> Option<OpId> {
    effect.option("op").map(|at| OPS[at])
}

/// Whether an effect has the op of this name.
pub fn is_op(effect: Record, name: &str) -> bool {
    op_of(effect).is_some_and(|op| op.def().name == name)
}

/// Whom an effect reaches.
pub fn target_given(effect: Record, gives_a_debuff: bool) -> Target {
    let Some(op) = op_of(effect).map(OpId::def) else {
        return Target::Doer;
    };
    effect
        .keyword("target")
        .filter(|_| op.has_target())
        .unwrap_or(op.usual_target(gives_a_debuff))
}

/// Whom an effect reaches, as far as its own row can tell: a status that is not built in counts as
/// no debuff.
pub fn target_of(effect: Record) -> Target {
    target_given(
        effect,
        effect.keyword("status").is_some_and(Status::is_debuff),
    )
}

/// The place of the move that has this id, or else this name.
pub fn move_called(enemy: Record, called: &str) -> Option<usize> {
    let place_by = |field| {
        enemy
            .records("moves")
            .position(|each| each.id(field) == called)
    };
    place_by("id")
        .or_else(|| place_by("name"))
        .filter(|_| !called.is_empty())
}

/// Whether a card or a relic names that character, or none.
pub fn is_for(row: &Row, character: Option<&Row>) -> bool {
    row.record().written("character").is_none()
        || Some(&row.record().id("character")) == character.map(Row::id)
}

/// A keyword as its schema spells it, or any other word as it is written.
pub fn word(record: Record, field: &str) -> SmolStr {
    let field = record.shape.field(field);
    field
        .and_then(|field| canonical::field(record, field).to_id())
        .unwrap_or_default()
}

/// `#c03030` as its three parts.
pub fn colour(text: &str) -> Option<[u8; 3]> {
    let digits = text
        .trim()
        .strip_prefix('#')
        .filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}
