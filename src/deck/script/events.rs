//! Events as JSON.

use serde_json::{Value as Json, json};

use super::state::{fighter_json, with};
use crate::deck::game::DeckGame;
use crate::engine::{Card, Ending, Event, FighterId, Listed, PotionId, RelicId, Run, Ware};

impl DeckGame {
    pub(super) fn event_as_json(&self, run: &Run, event: &Event) -> Option<Json> {
        let who = |who: FighterId| {
            run.fight
                .as_ref()
                .map_or("player".into(), |fight| fighter_json(fight, who))
        };
        let content = self.content();
        let card = |kind: &str, card: &Card| {
            json!({
                "kind": kind,
                "uid": card.uid,
                "card": content[card.def].label.id,
            })
        };
        let relic = |kind: &str, relic: &RelicId| {
            let id = &content[*relic].label.id;
            json!({ "kind": kind, "relic": id })
        };
        let potion = |kind: &str, potion: &PotionId| {
            let id = &content[*potion].label.id;
            json!({ "kind": kind, "potion": id })
        };
        Some(match event {
            Event::Turn { turn } => json!({ "kind": "turn", "turn": turn }),
            Event::Play {
                card: played,
                target,
            } => with(
                card("play", played),
                "target",
                target.map_or(json!(-1), who),
            ),
            Event::EnemyMove { who: doer, made } => {
                let chosen = &content[*made];
                json!({
                    "kind": "enemy_move",
                    "from": who(*doer),
                    "name": chosen.name,
                    "intent": chosen.intent,
                })
            }
            Event::Relic { relic: fired } => relic("relic", fired),
            Event::Damage {
                from,
                to,
                amount,
                blocked,
                ..
            } => {
                json!({
                    "kind": "damage",
                    "from": who(*from),
                    "to": who(*to),
                    "amount": amount,
                    "blocked": blocked,
                })
            }
            Event::Block { to, amount, .. } => {
                json!({ "kind": "block", "to": who(*to), "amount": amount })
            }
            Event::Status {
                to,
                status,
                amount,
                stacks,
            } => {
                json!({
                    "kind": "status",
                    "to": who(*to),
                    "status": content[*status].label.id,
                    "amount": amount,
                    "stacks": stacks,
                })
            }
            Event::Heal { to, amount } => {
                json!({ "kind": "heal", "to": who(*to), "amount": amount })
            }
            Event::HpLoss { to, amount, .. } => {
                json!({ "kind": "hp_loss", "to": who(*to), "amount": amount })
            }
            Event::Death { who: dead } => json!({ "kind": "death", "to": who(*dead) }),
            Event::Draw { card: drawn } => card("draw", drawn),
            Event::MaxHp { to, amount } => {
                json!({ "kind": "max_hp", "to": who(*to), "amount": amount })
            }
            Event::Summon {
                who: new,
                enemy,
                hp,
            } => {
                json!({
                    "kind": "summon",
                    "to": who(*new),
                    "enemy": content[*enemy].label.id,
                    "hp": hp,
                })
            }
            Event::Flee { who: gone } => json!({ "kind": "flee", "to": who(*gone) }),
            Event::SetMove { who: bidden, next } => {
                json!({ "kind": "set_move", "to": who(*bidden), "name": content[*next].name })
            }
            Event::MoveCard { card: moved, pile } => {
                with(card("move_card", moved), "pile", json!(pile))
            }
            Event::Cost {
                card: changed,
                cost,
            } => with(card("cost", changed), "cost", json!(cost)),
            Event::Repeat { card: again } => card("repeat", again),
            Event::Hook { who: doer, cause } => {
                json!({ "kind": "hook", "from": who(*doer), "name": content.name_of(*cause) })
            }
            Event::Var {
                cause, var, value, ..
            } => {
                json!({
                    "kind": "var",
                    "name": content.name_of(*cause),
                    "var": content[*var],
                    "value": value,
                })
            }
            Event::Shuffle => json!({ "kind": "shuffle" }),
            Event::Exhaust { card: gone } => card("exhaust", gone),
            Event::AddCard { card: added, pile } => {
                with(card("add_card", added), "pile", json!(pile))
            }
            Event::Energy { amount } => json!({ "kind": "energy", "amount": amount }),
            Event::Victory => json!({ "kind": "victory" }),
            Event::Defeat => json!({ "kind": "defeat" }),
            Event::Enter {
                node,
                room,
                floor,
                encounter,
            } => {
                let encounter = encounter.map(|encounter| &content[encounter].label.id);
                json!({
                    "kind": "enter",
                    "node": node,
                    "room": room,
                    "floor": floor,
                    "encounter": encounter,
                })
            }
            Event::RelicGained { relic: gained } => relic("relic_gained", gained),
            Event::CardGained { card: gained } => card("card_gained", gained),
            Event::Upgraded { card: upgraded } => card("upgraded", upgraded),
            Event::Bought { ware, price } => {
                let (bought, what) = match ware {
                    Ware::Card(ware) => (card("bought", ware), "card"),
                    Ware::Relic(ware) => (relic("bought", ware), "relic"),
                    Ware::Potion(ware) => (potion("bought", ware), "potion"),
                    Ware::Removal => (json!({ "kind": "bought" }), "remove"),
                };
                with(with(bought, "what", what.into()), "price", json!(price))
            }
            Event::Removed { card: removed } => card("removed", removed),
            Event::Rested { healed } => json!({ "kind": "rested", "amount": healed }),
            Event::RunOver { ending } => {
                json!({ "kind": "run_over", "victory": *ending == Ending::Victory })
            }
            Event::Collapse { who: down } => json!({ "kind": "collapse", "to": who(*down) }),
            Event::Slot {
                to,
                status,
                amount,
                stacks,
            } => json!({
                "kind": "slot",
                "to": who(*to),
                "status": content[*status].label.id,
                "amount": amount,
                "stacks": stacks,
            }),
            Event::Release { who: owner, status } => {
                json!({
                    "kind": "release",
                    "from": who(*owner),
                    "status": content[*status].label.id,
                })
            }
            Event::Slots { to, zone, slots } => {
                json!({
                    "kind": "slots",
                    "to": who(*to),
                    "zone": content[*zone].label.id,
                    "slots": slots,
                })
            }
            Event::Resource { resource, amount } => {
                json!({
                    "kind": "resource",
                    "resource": content[*resource].label.id,
                    "amount": amount,
                })
            }
            Event::Signal { name, amount } => {
                json!({ "kind": "signal", "name": content[*name], "amount": amount })
            }
            Event::ExtraTurn => json!({ "kind": "extra_turn" }),
            Event::Recruited { ally } => {
                json!({ "kind": "recruited", "enemy": content[*ally].label.id })
            }
            Event::RelicLost { relic: lost } => relic("relic_lost", lost),
            Event::PotionGained { potion: gained } => potion("potion_gained", gained),
            Event::PotionLost { potion: lost } => potion("potion_lost", lost),
            Event::PotionUsed {
                potion: used,
                target,
            } => with(
                potion("potion_used", used),
                "target",
                target.map_or(json!(-1), who),
            ),
            Event::ActEntered { act } => {
                json!({ "kind": "act", "act": act.number(), "id": content[*act].label.id })
            }
            Event::Met { event } => {
                json!({ "kind": "event", "event": content[*event].label.id })
            }
            Event::OptionTaken { option, outcome } => json!({
                "kind": "option",
                "id": content.listed_id(Listed::Option(*option)),
                "told": outcome.map(|at| &content[*option].outcomes[at].text),
            }),
            // A jengine game has no such events, and its scripts are to run unchanged.
            Event::EnemiesTurn | Event::BlockGone { .. } | Event::Gold { .. } | Event::Cheat(_) => {
                return None;
            }
        })
    }
}
