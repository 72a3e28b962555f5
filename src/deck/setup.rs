//! The deck game's own part of a set-up.

use serde::{Deserialize, Serialize};

use crate::engine::{Content, FighterId, Hero, Lasts, Name, StateKind, StateOwner, TimedState};
use crate::game::{Setup, naming};
use crate::table::diff::Renaming;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DeckDetails {
    pub gold: Option<i32>,
    /// A run starts at this floor, with relics that were picked up on the way.
    pub from_floor: Option<u32>,
    /// The last relic is picked up as the game starts, even where the others are old.
    pub new_relic: bool,
    /// Fight these enemies, which need not form an encounter.
    pub enemies: Vec<String>,
    /// Cards beyond the deck that are drawn first.
    pub on_top: Vec<String>,
    /// Statuses that the fight opens with, to be tried.
    pub statuses: Vec<String>,
    /// The rows of the enemies who fight beside the player. Left out, the character's.
    pub companions: Option<Vec<String>>,
    /// The number of potion slots, where it is no longer the usual one.
    pub potion_slots: Option<usize>,
    /// The event that a run opens with, to try it.
    pub event: Option<String>,
    pub counters: Vec<RunCounter>,
}

/// A counter or a cost that lasts for the run. It is on a card, on a relic, or else on the player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunCounter {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub card: String,
    /// Which of the deck's copies of that card, from 1.
    pub copy: usize,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub relic: String,
    /// It is empty for the card's cost, and `+` for its upgrades beyond the first.
    pub counter: String,
    pub value: i32,
}

/// What comes before a zone's id in the name of the counter of its slots.
const SLOTS: &str = "slots of ";

impl RunCounter {
    pub fn all_of(content: &Content, hero: &Hero) -> Vec<Self> {
        let spell = |state: &TimedState| {
            let mut spelt = Self {
                copy: 1,
                value: state.value,
                ..Self::default()
            };
            match state.kind {
                StateKind::Counter(name) => spelt.counter = content[name].to_string(),
                StateKind::Cost => {}
                StateKind::FurtherUpgrades => spelt.counter = "+".into(),
                StateKind::Slots(zone) => spelt.counter = format!("{SLOTS}{}", content[zone]),
                StateKind::Retained | StateKind::Upgraded => return None,
                StateKind::TurnTally(_) | StateKind::FightTally(_) => return None,
            }
            match state.owner {
                StateOwner::Card(uid) => {
                    let at = hero.deck.iter().position(|card| card.uid == uid)?;
                    let def = &content[hero.deck[at].def];
                    spelt.card = def.label.id.to_string();
                    spelt.copy += hero.deck[..at]
                        .iter()
                        .filter(|card| content[card.def].key == def.key)
                        .count();
                }
                StateOwner::Relic(relic) => spelt.relic = content[relic].label.id.to_string(),
                StateOwner::Fighter(_) => {}
            }
            Some(spelt)
        };
        hero.states.iter().filter_map(spell).collect()
    }

    /// `None` if the hero has no such card or relic, or no row uses such a counter.
    pub fn state(&self, content: &Content, hero: &Hero) -> Option<TimedState> {
        let owner = if !self.card.is_empty() {
            let mut copies = hero
                .deck
                .iter()
                .filter(|card| content[card.def].label.id == self.card);
            StateOwner::Card(copies.nth(self.copy.saturating_sub(1))?.uid)
        } else if !self.relic.is_empty() {
            StateOwner::Relic(
                *hero
                    .relics
                    .iter()
                    .find(|relic| content[**relic].label.id == self.relic)?,
            )
        } else {
            StateOwner::Fighter(FighterId::PLAYER)
        };
        let name = |text: &str| {
            Some(Name(
                content.names.iter().position(|name| name == text)? as u32
            ))
        };
        let kind = match self.counter.as_str() {
            "" => StateKind::Cost,
            "+" => StateKind::FurtherUpgrades,
            counter if let Some(zone) = counter.strip_prefix(SLOTS) => {
                StateKind::Slots(name(zone)?)
            }
            counter => StateKind::Counter(name(counter)?),
        };
        Some(TimedState {
            owner,
            kind,
            value: crate::engine::bounded(self.value, 0),
            lasts: Lasts::Run,
        })
    }
}

impl Setup {
    pub(crate) fn deck_details(&self) -> DeckDetails {
        self.details()
    }

    /// A fight against these enemies, which need not form an encounter.
    #[cfg(test)]
    pub(crate) fn against(self, enemies: Vec<String>) -> Self {
        let details = DeckDetails {
            enemies,
            ..self.deck_details()
        };
        self.with_details(&details)
    }
}

pub fn is_single_fight(setup: &Setup) -> bool {
    setup.encounter.is_some() || !setup.deck_details().enemies.is_empty()
}

pub fn follow(setup: &mut Setup, renaming: &Renaming) {
    let mut details = setup.deck_details();
    let DeckDetails {
        enemies,
        on_top,
        statuses,
        counters,
        companions,
        event,
        ..
    } = &mut details;
    let names: Vec<&mut String> = match renaming.schema.name {
        "cards" => {
            let counted = counters.iter_mut().map(|counter| &mut counter.card);
            setup
                .deck
                .iter_mut()
                .flatten()
                .chain(on_top)
                .chain(counted)
                .collect()
        }
        "relics" => setup
            .relics
            .iter_mut()
            .flatten()
            .chain(counters.iter_mut().map(|each| &mut each.relic))
            .collect(),
        "statuses" => statuses.iter_mut().collect(),
        "loadouts" => setup.loadout.iter_mut().collect(),
        "characters" => setup.character.iter_mut().collect(),
        "enemies" => enemies
            .iter_mut()
            .chain(companions.iter_mut().flatten())
            .collect(),
        "potions" => setup.potions.iter_mut().flatten().collect(),
        "events" => event.iter_mut().collect(),
        "encounters" => setup.encounter.iter_mut().collect(),
        _ => Vec::new(),
    };
    naming::follow(names, renaming);
    setup.set_details(&details);
}
