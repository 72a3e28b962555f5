//! Menus: pages of options. Events, rest sites and "choose one" cards are all made of these.

use smol_str::SmolStr;

use super::{Amount, Cause, ConditionId, Cost, Effect, EncounterId, Name, OptionId};
use crate::engine::rows::Label;

#[derive(Clone, Default)]
pub struct MenuDef {
    pub label: Label,
    pub key: Name,
    /// Whether it is a row of the events, and not of the menus.
    pub is_event: bool,
    /// It opens at the first.
    pub pages: Vec<PageDef>,
    /// These three say when an event comes up.
    pub when: Option<ConditionId>,
    pub weight: u32,
    pub repeats: bool,
}

#[derive(Clone)]
pub struct PageDef {
    pub key: Name,
    pub text: SmolStr,
    /// What happens as it opens.
    pub effects: Vec<Effect>,
    pub options: Vec<OptionId>,
}

#[derive(Clone)]
pub struct OptionDef {
    pub key: Name,
    /// What commands call it: its id, or else its text as the designer wrote it.
    pub id: SmolStr,
    pub text: SmolStr,
    /// The menu or the relic that it belongs to.
    pub cause: Cause,
    pub when: Option<ConditionId>,
    pub costs: Vec<Cost>,
    pub sequel: Sequel,
    /// One of these follows, by weight.
    pub outcomes: Vec<OutcomeDef>,
    /// Set if it stands for one of the two things that any rest site offers.
    pub usual_rest: Option<UsualRest>,
}

#[derive(Clone)]
pub struct OutcomeDef {
    pub text: SmolStr,
    pub weight: Amount,
    pub when: Option<ConditionId>,
    pub sequel: Sequel,
}

/// What follows from an option or an outcome, in this order.
#[derive(Clone)]
pub struct Sequel {
    pub effects: Vec<Effect>,
    pub fight: Option<EncounterId>,
    /// The key of a page of the same menu.
    pub next: Option<Name>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UsualRest {
    Heal,
    Upgrade,
}

impl MenuDef {
    pub fn page(&self, key: Name) -> Option<&PageDef> {
        self.pages.iter().find(|page| page.key == key)
    }
}
