//! The words that the deck game's tables use.

use crate::game::keywords;

keywords! {
    Op {
        Damage = "damage",
        Block = "block",
        Apply = "apply",
        Draw = "draw",
        Energy = "energy",
        Heal = "heal",
        LoseHp = "lose_hp",
        AddCard = "add_card",
        Gold = "gold",
    }

    /// An effect's `target`.
    Target { Doer = "self", Opponent = "opponent", All = "all", Random = "random" }

    /// Where an added card goes.
    Pile { Discard = "discard", Draw = "draw", Hand = "hand" }

    CardType { Attack = "attack", Skill = "skill", Power = "power", Status = "status" }

    /// A card's `target`.
    Aim { Enemy = "enemy", Player = "self", All = "all", Nothing = "none" }

    Rarity {
        Common = "common",
        Uncommon = "uncommon",
        Rare = "rare",
        Starter = "starter",
        Basic = "basic",
        Special = "special",
    }

    Pattern { Random = "random", Cycle = "cycle" }

    /// When a relic fires.
    Trigger {
        CombatStart = "combat_start",
        FirstTurn = "first_turn",
        TurnStart = "turn_start",
        CombatEnd = "combat_end",
        AttackPlayed = "attack_played",
        Pickup = "pickup",
    }

    Pool { Easy = "easy", Normal = "normal", Elite = "elite", Boss = "boss" }

    RoomKind {
        Fight = "fight",
        Elite = "elite",
        Rest = "rest",
        Shop = "shop",
        Treasure = "treasure",
        Boss = "boss",
    }
}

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

impl Op {
    /// Whether it happens to a fighter, where the others always concern the player.
    pub fn has_target(self) -> bool {
        matches!(self, Self::Damage | Self::Block | Self::Apply | Self::Heal | Self::LoseHp)
    }

    pub fn works_outside_fights(self) -> bool {
        matches!(self, Self::Heal | Self::LoseHp | Self::Gold | Self::AddCard)
    }
}

impl Rarity {
    /// The rarities that rewards and shops offer. Tables of weights and prices are in this order.
    pub const OFFERED: [Self; 3] = [Self::Common, Self::Uncommon, Self::Rare];

    pub fn tier(self) -> Option<usize> {
        Self::OFFERED.iter().position(|offered| *offered == self)
    }
}
