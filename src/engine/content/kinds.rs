//! A designer's own kinds, compiled: keywords, resources and zones, and how types and rarities look.

use smol_str::SmolStr;

use super::{Amount, Lasts, Name, ResourceId};
use crate::engine::rows::Label;

/// What a kind is called and coloured. No rule depends on it.
#[derive(Clone, Default)]
pub struct Look {
    pub name: SmolStr,
    pub colour: Option<[u8; 3]>,
}

#[derive(Clone, Default)]
pub struct CardLooks {
    pub kind: Look,
    pub rarity: Look,
}

/// Its rules have become those of each card that has it.
#[derive(Clone, Default)]
pub struct KeywordDef {
    pub label: Label,
    pub key: Name,
    pub text: SmolStr,
}

/// Anything that a card or an option can cost.
#[derive(Clone)]
pub struct ResourceDef {
    pub label: Label,
    pub key: Name,
    pub icon: SmolStr,
    pub colour: Option<[u8; 3]>,
    pub kept_as: KeptAs,
    /// What there is before any has been gained or spent, and again once that has run out.
    pub start: i32,
    pub refill: i32,
    pub most: i32,
    pub lasts: Lasts,
}

#[derive(Clone, Copy, PartialEq)]
pub enum KeptAs {
    Energy,
    Gold,
    Hp,
    MaxHp,
    /// A counter on the player, under the resource's id.
    Counter,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub resource: ResourceId,
    pub amount: Amount,
}

#[derive(Clone)]
pub struct ZoneDef {
    pub label: Label,
    pub key: Name,
    pub slots: i32,
    pub most_slots: i32,
}

impl ResourceDef {
    /// Its name as it stands in a sentence.
    pub fn noun(&self) -> String {
        match self.kept_as {
            KeptAs::Hp | KeptAs::MaxHp => self.label.name.replace("Max", "max"),
            KeptAs::Energy | KeptAs::Gold | KeptAs::Counter => self.label.name.to_lowercase(),
        }
    }
}
