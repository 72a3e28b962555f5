//! A run as JSON that names its rows by id, so that it outlives edits to the tables.
//!
//! A row's number serialises as `{"$card": 12}` and the like. One pass over the JSON then puts each
//! row's id in the place of its number, and one takes it back. So whatever a state comes to hold
//! is saved by id without another word here.

use std::collections::BTreeMap;
use std::convert::Infallible;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::asking::Attempt;
use super::{Phase, Plan, Rules, Run};
use crate::engine::action::Action;
use crate::engine::content::{
    CardId, Content, EncounterId, EnemyId, MoveId, Name, RelicId, RoomKind, StatusId,
};
use crate::engine::fight::restore::{Damage, check_cards, is_a_quantity, require};
use crate::engine::outcome::Refusal;
use crate::engine::pieces::{CHOICE_LIMIT, Card};
use crate::engine::sink::Silent;
use crate::engine::words::quoted;
use crate::engine::{ActId, MenuDef, MenuId, PotionId, Reward};

/// JavaScript and Lua would round a number from here up, so such a number is saved as text.
const EXACT_LIMIT: u64 = 1 << 53;
const LARGE_NUMBER: &str = "$number";

#[derive(Serialize, Deserialize)]
struct Saved {
    /// While a choice waits, this is the run before the action that asks.
    run: Run,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    asking: Option<Attempt>,
}

/// Gives each kind of row its tag, and the list of its ids in the order of their numbers.
macro_rules! saved_rows {
    ($($id:ident($int:ty) = $tag:literal, $ids:expr;)+) => {
        $(
            impl Serialize for $id {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    serializer.serialize_newtype_variant("Row", 0, $tag, &self.0)
                }
            }

            impl<'de> Deserialize<'de> for $id {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    #[derive(Deserialize)]
                    enum Row {
                        #[serde(rename = $tag)]
                        Number($int),
                    }
                    Row::deserialize(deserializer).map(|Row::Number(number)| Self(number))
                }
            }
        )+

        const ROW_IDS: &[(&str, fn(&Content) -> Vec<String>)] = &[$(($tag, $ids)),+];
    };
}

saved_rows! {
    CardId(u32) = "$card", |content| content.cards.iter().map(|card| card.spelt()).collect();
    EnemyId(u32) = "$enemy", |content| content.enemies.iter().map(|row| row.label.id.to_string()).collect();
    MoveId(u32) = "$move", move_ids;
    RelicId(u32) = "$relic", |content| content.relics.iter().map(|row| row.label.id.to_string()).collect();
    EncounterId(u32) = "$encounter", |content| content.encounters.iter().map(|row| row.label.id.to_string()).collect();
    StatusId(u16) = "$status", |content| content.statuses.iter().map(|row| row.label.id.to_string()).collect();
    PotionId(u32) = "$potion", |content| content.potions.iter().map(|row| row.label.id.to_string()).collect();
    ActId(u8) = "$act", |content| content.acts.iter().map(|row| row.label.id.to_string()).collect();
    MenuId(u32) = "$event", event_ids;
    Name(u32) = "$counter", |content| content.names.iter().map(|name| name.to_string()).collect();
}

/// No state holds a menu that is no event.
fn event_ids(content: &Content) -> Vec<String> {
    let id = |menu: &MenuDef| {
        if menu.is_event {
            menu.label.id.to_string()
        } else {
            String::new()
        }
    };
    content.menus.iter().map(id).collect()
}

/// `rat/curl_up`, by the move's id or else its name. A second move of that name is `rat/curl_up_2`.
fn move_ids(content: &Content) -> Vec<String> {
    let mut ids = vec![String::new(); content.moves.len()];
    for enemy in &content.enemies {
        let mut seen = BTreeMap::new();
        for at in enemy.moves.clone() {
            let [id, name] = content[MoveId(at)].keys;
            let key = as_an_id(&content[if id == Name::NONE { name } else { id }]);
            let count = seen
                .entry(key.clone())
                .and_modify(|count| *count += 1)
                .or_insert(1);
            let twin = if *count > 1 {
                format!("_{count}")
            } else {
                String::new()
            };
            ids[at as usize] = format!("{}/{key}{twin}", enemy.label.id);
        }
    }
    ids
}

/// An export gives a move that has no id one like this, and a save is to fit both.
fn as_an_id(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    match words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
    {
        id if id.is_empty() => "move".into(),
        id => id,
    }
}

/// Calls `change` on the value of each object such as `{"$card": …}`, with its tag.
fn for_each_tagged<E>(
    json: &mut Json,
    change: &mut impl FnMut(&str, &mut Json) -> Result<(), E>,
) -> Result<(), E> {
    match json {
        Json::Array(items) => items
            .iter_mut()
            .try_for_each(|item| for_each_tagged(item, change)),
        Json::Object(fields) => fields.iter_mut().try_for_each(|(key, value)| {
            if key.starts_with('$') {
                change(key, value)
            } else {
                for_each_tagged(value, change)
            }
        }),
        Json::Null | Json::Bool(_) | Json::Number(_) | Json::String(_) => Ok(()),
    }
}

fn for_each_value(json: &mut Json, change: fn(&mut Json)) {
    match json {
        Json::Array(items) => items
            .iter_mut()
            .for_each(|item| for_each_value(item, change)),
        Json::Object(fields) => fields
            .values_mut()
            .for_each(|value| for_each_value(value, change)),
        Json::Null | Json::Bool(_) | Json::Number(_) | Json::String(_) => {}
    }
    change(json);
}

/// Follows a change of id in a save. `rename` gives the new name of a row of the kind `noun`, if it
/// has one.
pub fn rename_in_save(save: &mut Json, noun: &str, rename: impl Fn(&str) -> Option<String>) {
    let Ok(()) = for_each_tagged::<Infallible>(save, &mut |tag, value| {
        let old = value.as_str().unwrap_or_default();
        let new = match old.split_once('/') {
            Some((enemy, own)) if tag == "$move" && noun == "enemy" => {
                rename(enemy).map(|new| format!("{new}/{own}"))
            }
            _ => rename(old).filter(|_| tag[1..] == *noun),
        };
        if let Some(new) = new {
            *value = new.into();
        }
        Ok(())
    });
}

fn damaged(cause: impl std::fmt::Display) -> Refusal {
    Refusal(format!("the save is damaged: {cause}"))
}

impl Run {
    pub fn save(&self, content: &Content) -> Json {
        let saved = match self.pending.as_deref() {
            Some(pending) => Saved {
                run: pending.before.clone(),
                asking: Some(pending.attempt.clone()),
            },
            None => Saved {
                run: self.clone(),
                asking: None,
            },
        };
        let mut json = json!(saved);
        let ids: BTreeMap<_, _> = ROW_IDS
            .iter()
            .map(|(tag, ids)| (*tag, ids(content)))
            .collect();
        let Ok(()) = for_each_tagged::<Infallible>(&mut json, &mut |tag, number| {
            *number = ids[tag][number.as_u64().unwrap_or_default() as usize]
                .as_str()
                .into();
            Ok(())
        });
        for_each_value(&mut json, |value| {
            if let Some(large) = value.as_u64().filter(|number| *number >= EXACT_LIMIT) {
                *value = json!({ LARGE_NUMBER: large.to_string() });
            }
        });
        json
    }

    /// Goes on from a save, on content that may have been edited since.
    pub fn load(rules: &Rules, save: &Json) -> Result<Self, Refusal> {
        let mut json = save.clone();
        for_each_value(&mut json, |value| {
            if let Some(Ok(large)) = value[LARGE_NUMBER].as_str().map(str::parse::<u64>) {
                *value = large.into();
            }
        });
        // Of two rows with one id, such as two that have none, the first is meant.
        let numbered = |ids: Vec<String>| {
            ids.into_iter()
                .enumerate()
                .map(|(number, id)| (id, number))
                .rev()
                .collect()
        };
        let numbers: BTreeMap<_, BTreeMap<_, _>> = ROW_IDS
            .iter()
            .map(|(tag, ids)| (*tag, numbered(ids(&rules.content))))
            .collect();
        for_each_tagged(&mut json, &mut |tag, value| {
            let (Some(numbers), Some(id)) = (numbers.get(tag), value.as_str()) else {
                return Err(damaged(format!("{} does not hold a row's id", quoted(tag))));
            };
            *value = match numbers.get(id) {
                Some(number) => (*number).into(),
                None if tag == "$counter" => Name::NONE.0.into(),
                None => {
                    return Err(Refusal(format!(
                        "the save needs the {} {}, which is gone",
                        &tag[1..],
                        quoted(id)
                    )));
                }
            };
            Ok(())
        })?;
        let Saved { mut run, asking } = serde_json::from_value(json).map_err(damaged)?;
        let is_at_the_start = asking
            .as_ref()
            .is_some_and(|attempt| attempt.action.is_none());
        run.restore(rules, is_at_the_start).map_err(damaged)?;
        let Some(Attempt { action, answers }) = asking else {
            return Ok(run);
        };
        require(
            answers.len() <= CHOICE_LIMIT as usize,
            "it has too many answers",
        )
        .map_err(damaged)?;
        let no_longer = |Refusal(reason)| {
            Refusal(format!(
                "the choice that the save waits for is gone: {reason}"
            ))
        };
        run.attempt(
            rules,
            Attempt {
                action,
                answers: Vec::new(),
            },
            &mut Silent,
        )
        .map_err(no_longer)?;
        for answer in answers {
            run.apply(rules, Action::Select { answer }, &mut Silent)
                .map_err(no_longer)?;
        }
        Ok(run)
    }

    /// Checks all that the rules rely on.
    fn restore(&mut self, rules: &Rules, is_at_the_start: bool) -> Result<(), Damage> {
        self.hero.restore()?;
        require(
            self.hp_lost < 1 << 60 && self.turns < 1 << 30 && self.triggers < 1 << 30,
            "a total is out of range",
        )?;
        self.check_offers()?;
        require(
            self.floors_before < 1 << super::FLOOR_BITS,
            "the player is off the map",
        )?;
        let holds_an_event =
            matches!(self.phase, Phase::Event(_)) || self.history.interrupted.is_some();
        require(
            !holds_an_event || self.next_rooms().next().is_some(),
            "its event is in no room",
        )?;
        if let Some(fight) = &mut self.fight {
            fight.restore(&rules.content)?;
            require(
                self.phase != Phase::Combat || fight.potions() == self.hero.potions,
                "its potions are not those of its fight",
            )?;
        }
        let is_fighting = self
            .fight
            .as_ref()
            .is_some_and(|fight| fight.counters.ending.is_none());
        require(
            is_fighting == (self.phase == Phase::Combat),
            "its phase does not fit its fight",
        )?;
        require(
            self.hero.hp > 0 || self.result().is_some(),
            "the player is dead, and the game is not over",
        )?;
        if is_at_the_start {
            let floors = if let Plan::Run(rules) = &rules.plan {
                rules.floors()
            } else {
                1
            };
            let is_fresh = self.phase == Phase::Map && self.map.is_empty() && self.trail.is_empty();
            return require(
                is_fresh && self.rows_skipped < floors,
                "it has started twice",
            );
        }
        match rules.plan {
            Plan::Run(_) => self.check_map(),
            Plan::Fight(_) => {
                let has_no_map =
                    self.map.is_empty() && self.trail.is_empty() && self.rows_skipped == 0;
                require(
                    has_no_map && matches!(self.phase, Phase::Combat | Phase::Over(_)),
                    "a single fight has a map",
                )
            }
        }
    }

    fn check_offers(&self) -> Result<(), Damage> {
        let mut offered: Vec<Card> = Vec::new();
        match &self.phase {
            Phase::Reward(reward) => offered.extend(&reward.cards),
            Phase::Shop(shop) => {
                offered.extend(
                    shop.cards
                        .iter()
                        .filter(|offer| !offer.sold)
                        .map(|offer| offer.ware),
                );
                let mut prices = shop
                    .cards
                    .iter()
                    .map(|offer| offer.price)
                    .chain(shop.relic.map(|offer| offer.price))
                    .chain(shop.potions.iter().map(|offer| offer.price));
                require(
                    prices.all(is_a_quantity) && is_a_quantity(shop.removal.price),
                    "a price is out of range",
                )?;
            }
            Phase::Map
            | Phase::Combat
            | Phase::Rest
            | Phase::Event(_)
            | Phase::Treasure { .. }
            | Phase::Over(_) => {}
        }
        check_cards(
            self.hero.deck.iter().copied().chain(offered),
            self.hero.next_uid,
        )
    }

    fn check_map(&self) -> Result<(), Damage> {
        let rooms = &*self.map;
        let top = rooms.last().map_or(0, |room| room.row);
        let is_in_order = rooms.is_sorted_by_key(|room| room.row) && top < 1000;
        let leads_up = |room: &super::Room| {
            let is_above = |next: &u32| {
                rooms
                    .get(*next as usize)
                    .is_some_and(|next| next.row == room.row + 1)
            };
            let ends_the_run = room.kind == RoomKind::Boss;
            room.col < 1000
                && room.next.iter().all(is_above)
                && room.next.is_empty() == ends_the_run
        };
        require(
            is_in_order && rooms.iter().all(leads_up),
            "its map leads nowhere",
        )?;
        let is_on_the_map =
            self.rows_skipped <= top && self.trail.iter().all(|id| (*id as usize) < rooms.len());
        require(is_on_the_map, "the player is off the map")?;
        let can_go_on = matches!(self.phase, Phase::Combat | Phase::Over(_))
            || matches!(
                self.phase,
                Phase::Reward(Reward {
                    next_act: Some(_),
                    ..
                })
            )
            || self.next_rooms().next().is_some();
        require(
            can_go_on
                && (self.phase != Phase::Combat
                    || !self.trail.is_empty()
                    || self.history.interrupted.is_some()),
            "the player is off the map",
        )
    }
}
