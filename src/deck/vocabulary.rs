//! The words of the deck game's tables that the engine does not need.

use std::sync::LazyLock;

use crate::engine::{HookEvent, OpId, keywords};

keywords! {
    /// When a relic fires.
    Trigger {
        CombatStart = "combat_start",
        FirstTurn = "first_turn",
        TurnStart = "turn_start",
        CombatEnd = "combat_end",
        AttackPlayed = "attack_played",
        Pickup = "pickup",
    }
    /// The built-in rows of each table of kinds, in their order.
    CardType { Attack = "attack", Skill = "skill", Power = "power", Status = "status", Curse = "curse" }
    Rarity {
        Common = "common",
        Uncommon = "uncommon",
        Rare = "rare",
        Starter = "starter",
        Basic = "basic",
        Special = "special",
    }
    /// Each is also a flag of a card, which gives it that keyword.
    UsualKeyword {
        Unplayable = "unplayable",
        Innate = "innate",
        Retain = "retain",
        Ethereal = "ethereal",
        Exhaust = "exhaust",
    }
    UsualResource { Energy = "energy", Gold = "gold", Hp = "hp", MaxHp = "max_hp" }
    /// Whose rows a pool takes, beside those that are everyone's.
    Characters { Own = "own", All = "all" }
}

impl From<Trigger> for HookEvent {
    fn from(trigger: Trigger) -> Self {
        match trigger {
            Trigger::CombatStart => Self::CombatStart,
            Trigger::FirstTurn => Self::FirstTurn,
            Trigger::TurnStart => Self::TurnStart,
            Trigger::CombatEnd => Self::CombatEnd,
            Trigger::AttackPlayed => Self::AttackPlayed,
            Trigger::Pickup => Self::Pickup,
        }
    }
}

/// The id of the page that a menu opens at.
pub const FIRST_PAGE: &str = "start";

/// Every op, with those that a jengine game knows first.
pub static OPS: LazyLock<Vec<OpId>> = LazyLock::new(|| {
    let mut ops: Vec<_> = OpId::all().collect();
    ops.sort_by_key(|op| !op.def().in_jengine);
    ops
});

/// The names of [`OPS`].
pub static OP_NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| OPS.iter().map(|op| op.def().name).collect());

/// The labels that the editor suggests for a move; any other will do as well.
pub const INTENTS: &[&str] = &[
    "attack",
    "defend",
    "buff",
    "debuff",
    "attack_defend",
    "attack_buff",
    "attack_debuff",
    "defend_buff",
    "defend_debuff",
];

/// What the editor suggests for a status. Any other of Lucide's icons will do as well.
pub const ICONS: &[&str] = &[
    "anchor",
    "anvil",
    "asterisk",
    "battery-charging",
    "biceps-flexed",
    "bomb",
    "clock",
    "cloud-fog",
    "crosshair",
    "droplet",
    "eye",
    "feather",
    "flame",
    "flask-conical",
    "footprints",
    "ghost",
    "heart",
    "heart-crack",
    "hourglass",
    "leaf",
    "link",
    "lock",
    "moon",
    "music",
    "repeat",
    "shield",
    "shield-off",
    "skull",
    "snowflake",
    "sparkles",
    "star",
    "sun",
    "swords",
    "trending-down",
    "wind",
    "zap",
];
