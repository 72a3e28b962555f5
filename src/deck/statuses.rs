//! The nine statuses that every project has. They are rows like any other, and the engine knows
//! none by name.

use crate::engine::{StatusId, keywords};

keywords! {
    /// In the order of their rows, which is the order in which their hooks fire.
    Status {
        Strength = "strength",
        Dexterity = "dexterity",
        Vulnerable = "vulnerable",
        Weak = "weak",
        Frail = "frail",
        Poison = "poison",
        Thorns = "thorns",
        Metallicize = "metallicize",
        Ritual = "ritual",
    }
}

impl Status {
    pub fn id(self) -> StatusId {
        StatusId(self as u16)
    }

    pub fn is_debuff(self) -> bool {
        matches!(
            self,
            Self::Vulnerable | Self::Weak | Self::Frail | Self::Poison
        )
    }
}
