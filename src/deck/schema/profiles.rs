//! The words that a profile can use in the deck game.

use crate::language::profile::{Dialect, WEAPON};
use crate::table::Names;

pub static DIALECT: Dialect = Dialect {
    spells: "cards",
    states: Names::Rows("statuses"),
    monsters: Names::Rows("enemies"),
    races: Names::Coined("race"),
    own_words: &[WEAPON],
    lacks: &[
        "self.mp",
        "ally.state",
        "ally.life",
        "enemies.within",
        "allies.within",
        "target.distance",
        "retreat",
        "approach",
        "keepDistance",
        "lowestLifeAlly",
        "closestEnemy",
    ],
};
