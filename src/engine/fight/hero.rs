//! What the player brings into a fight, and carries through a run.

use serde::{Deserialize, Serialize};

use super::rare;
use crate::engine::content::{CardId, Content, EnemyId, Lasts, PotionId, RelicId};
use crate::engine::pieces::{Card, StateKind, StateOwner, TimedState};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    pub hp: i32,
    pub max_hp: i32,
    pub gold: i32,
    pub deck: Vec<Card>,
    pub relics: Vec<RelicId>,
    /// One for each slot.
    #[serde(default)]
    pub potions: Vec<Option<PotionId>>,
    /// The allies who start each fight beside the player, unhurt.
    #[serde(default)]
    pub companions: Vec<EnemyId>,
    /// The counters and costs that last for the run.
    pub states: Vec<TimedState>,
    pub next_uid: u32,
}

impl Hero {
    pub fn new(hp: i32, max_hp: i32) -> Self {
        Self {
            hp,
            max_hp,
            gold: 0,
            deck: Vec::new(),
            relics: Vec::new(),
            potions: Vec::new(),
            companions: Vec::new(),
            states: Vec::new(),
            next_uid: 1,
        }
    }

    /// The cost that an effect has given one of its cards for good.
    pub fn cost_set_for(&self, card: Card) -> Option<i32> {
        rare::value_of(&self.states, StateOwner::Card(card.uid), StateKind::Cost)
    }

    /// A new copy of `def`, not yet in the deck.
    pub fn mint(&mut self, def: CardId) -> Card {
        self.next_uid += 1;
        Card {
            uid: self.next_uid - 1,
            def,
        }
    }

    pub fn add_card(&mut self, def: CardId) {
        let card = self.mint(def);
        self.deck.push(card);
    }

    pub fn has_room_for_a_potion(&self) -> bool {
        self.potions.contains(&None)
    }

    pub fn can_upgrade(&self, content: &Content, card: Card) -> bool {
        can_upgrade(content, &self.states, card)
    }

    /// Upgrades the card at this place in the deck, which can be upgraded.
    pub fn upgrade(&mut self, content: &Content, at: usize) {
        let card = self.deck[at];
        if let Some(upgrade) = content[card.def].upgrade {
            self.deck[at].def = upgrade;
            return;
        }
        let further = further_upgrade(content, &self.states, card, Lasts::Run);
        self.states
            .retain(|state| (state.owner, state.kind) != (further.owner, further.kind));
        self.states.push(further);
    }
}

/// How many times `card` has been upgraded.
pub(super) fn upgrades(content: &Content, states: &[TimedState], card: Card) -> i32 {
    if !content[card.def].upgraded {
        return 0;
    }
    1 + rare::value_of(
        states,
        StateOwner::Card(card.uid),
        StateKind::FurtherUpgrades,
    )
    .unwrap_or(0)
}

pub(super) fn can_upgrade(content: &Content, states: &[TimedState], card: Card) -> bool {
    let def = &content[card.def];
    def.upgrade.is_some() || def.upgraded && upgrades(content, states, card) < def.most_upgrades
}

/// The state that upgrades an upgraded card once more.
pub(super) fn further_upgrade(
    content: &Content,
    states: &[TimedState],
    card: Card,
    lasts: Lasts,
) -> TimedState {
    TimedState {
        owner: StateOwner::Card(card.uid),
        kind: StateKind::FurtherUpgrades,
        value: upgrades(content, states, card),
        lasts,
    }
}
