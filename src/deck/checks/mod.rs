//! The deck game's own checks, beyond the types and references that its schema describes.

mod behaviour;
mod kinds;
mod menus;
mod project;
mod rows;
mod run;
mod text;

pub use kinds::{coloured, keyword, resource};
pub use menus::{event, menu};
pub use project::{project, waived};
pub use rows::{card, character, encounter, enemy, loadout, relic, status};
pub use run::{act, level, potion};

use crate::table::Code;
use crate::table::check::codes::NO_EFFECT;

static PLACEHOLDER: Code = Code::error(
    "unknown-placeholder",
    "Braces in a card's text that hold no placeholder.",
);
static EMPTY_POOL: Code = Code::error("empty-pool", "A pool has no encounter.");
static REVERSED_RANGE: Code = Code::error("reversed-range", "A minimum is above its maximum.");
static NO_MOVE: Code = Code::error(
    "impossible-moves",
    "A `random` enemy has no move with any weight.",
);
static IDLE_PLACEHOLDER: Code =
    Code::warning("idle-placeholder", "A placeholder has no effect behind it.");
pub(super) static CONTRADICTION: Code = Code::warning(
    "text-contradicts-effects",
    "The text and the effects differ: in a number, a status, a target, a keyword, or a whole effect.",
);
pub(super) static UNREAD: Code = Code::warning(
    "unread-sentence",
    "A sentence of rules text was not understood, so the row does not do what it says.",
);
static UNAIMED: Code = Code::warning(
    "unaimed-effect",
    "A card that is aimed at no enemy reaches all of them.",
);

static FLEETING: Code = Code::warning(
    "fleeting-vulnerable",
    "1 vulnerable on the player is gone before the enemies' next turn.",
);
static UNUSED_MOVE: Code = Code::warning("unused-move", "A move is never chosen.");
static UNUSED_ENEMY: Code = Code::warning(
    "unused-enemy",
    "An enemy is in no encounter, and nothing summons it.",
);
static UNUSED_STATUS: Code = Code::warning("unused-status", "Nothing gives a status.");
static UNOBTAINABLE: Code = Code::warning(
    "unobtainable",
    "The player can never get a card, a relic or a potion.",
);
static UNREACHED: Code = Code::warning(
    "unreached",
    "No run comes to a page, an event, a menu or an encounter.",
);

#[cfg(test)]
pub static CODES: &[&Code] = &[
    &PLACEHOLDER,
    &EMPTY_POOL,
    &REVERSED_RANGE,
    &NO_MOVE,
    &IDLE_PLACEHOLDER,
    &CONTRADICTION,
    &UNREAD,
    &UNAIMED,
    &FLEETING,
    &UNUSED_MOVE,
    &UNUSED_ENEMY,
    &UNUSED_STATUS,
    &UNOBTAINABLE,
    &UNREACHED,
];
