//! The line game's commands, state and events as JSON.

use serde_json::{Value as Json, json};

use super::action::{Action, ActionKind, CardAction, Ending, Event, Pass};
use super::battle::{Battle, CardId, Lead, Step};
use super::content::SpellId;
use super::{LineGame, log};
use crate::engine::{Keyword, Refusal};
use crate::game::Side;
use crate::game::script::{Command, Scripted};
use crate::table::words::quoted;

const COMMANDS: &[&str] = &[
    "lay", "done", "attack", "cast", "wait", "defend", "decline", "fix", "set_hp",
];

impl LineGame {
    fn id_of(&self, battle: &Battle, card: CardId) -> &str {
        battle
            .cards()
            .find(|known| *known == card)
            .map_or("", |card| &self.content[battle[card].unit].label.id)
    }

    /// Finds a card by its number, its `unit`, or both. Where they differ, an edit has moved it,
    /// and the unit holds.
    fn card(
        &self,
        battle: &Battle,
        command: &Command,
        field: &str,
        suits: impl Fn(CardId) -> bool,
    ) -> Result<CardId, Refusal> {
        let unit = command.word("unit");
        if unit.is_empty() {
            let number = command.index(field)?;
            return u8::try_from(number)
                .map(CardId)
                .map_err(|_| Refusal(format!("there is no card {number}")));
        }
        let number = command.optional_index(field)?;
        let named = battle
            .cards()
            .filter(|card| self.id_of(battle, *card) == unit);
        let best = named.min_by_key(|card| (number != Some(card.0.into()), !suits(*card)));
        best.ok_or_else(|| Refusal(format!("there is no {} in this battle", quoted(unit))))
    }

    fn card_json(&self, battle: &Battle, id: CardId) -> Json {
        let content = &*self.content;
        let card = &battle[id];
        let unit = &content[card.unit];
        let health = battle.health(content, id);
        json!({
            "card": id, "unit": unit.label.id, "name": log::name_of(content, battle, id), "side": card.side,
            "hp": health.hp, "max_hp": health.max_hp,
            "members": battle.members(id).iter().rev().map(|member| member.hp).collect::<Vec<_>>(),
            "ac": battle.ac(content, id), "cost": unit.cost, "acted": card.acted, "defending": card.defending,
            "conditions": battle.conditions(content, id).map(|condition| &condition.name).collect::<Vec<_>>(),
            "spells": battle.castings(content, id).map(|spell| &content[spell].label.id).collect::<Vec<_>>(),
        })
    }
}

fn phase(step: Step) -> &'static str {
    match step {
        Step::Laying(..) | Step::Laid => "laying",
        Step::Acting(turn) => turn.pass.name(),
        Step::Asking { .. } => "defence",
        Step::Over(Ending::Slain(Side::Second) | Ending::Fled(Side::Second)) => "victory",
        Step::Over(Ending::Stall) => "stall",
        Step::Over(_) => "defeat",
    }
}

impl Scripted for LineGame {
    fn read_action(&self, battle: &Battle, command: &Command) -> Result<Action, Refusal> {
        let card_action = |means| {
            let reaches = |target| {
                battle
                    .check(&self.content, &Action::Use(CardAction { means, target }))
                    .is_ok()
            };
            Ok(Action::Use(CardAction {
                means,
                target: self.card(battle, command, "target", reaches)?,
            }))
        };
        match command.name() {
            "lay" => self
                .card(battle, command, "card", |card| {
                    battle.hand(battle.side_to_act()).any(|held| held == card)
                })
                .map(Action::Lay),
            "done" => Ok(Action::Done),
            "attack" => card_action(
                if matches!(battle.step, Step::Acting(turn) if turn.pass == Pass::Missile) {
                    ActionKind::Missile
                } else {
                    ActionKind::Melee
                },
            ),
            "cast" => {
                let id = command.word("spell");
                let own = battle
                    .actor()
                    .into_iter()
                    .flat_map(|card| self.content[battle[card].unit].spells.iter().copied());
                let mut known = own.chain((0..self.content.spells.len() as u32).map(SpellId));
                let spell = known.find(|spell| self.content[*spell].label.id == id);
                card_action(ActionKind::Spell(spell.ok_or_else(|| {
                    Refusal(format!("there is no spell {}", quoted(id)))
                })?))
            }
            "wait" => Ok(Action::Wait),
            "defend" => Ok(Action::Defend),
            "decline" => Ok(Action::Decline),
            "fix" => Ok(Action::Fix(command.numbers("dice")?)),
            "set_hp" => Ok(Action::SetHp(
                self.card(battle, command, "card", |card| battle[card].alive > 0)?,
                command.amount("hp")?,
            )),
            _ => Err(command.unknown(COMMANDS)),
        }
    }

    fn write_action(&self, battle: &Battle, action: &Action) -> Command {
        Command::of(match action {
            Action::Lay(card) => {
                json!({ "cmd": "lay", "card": card, "unit": self.id_of(battle, *card) })
            }
            Action::Done => json!({ "cmd": "done" }),
            Action::Use(CardAction { means, target }) => {
                let spell = if let ActionKind::Spell(spell) = means {
                    Some(&self.content[*spell].label.id)
                } else {
                    None
                };
                json!({
                    "cmd": spell.map_or("attack", |_| "cast"), "spell": spell, "target": target,
                    "unit": self.id_of(battle, *target),
                })
            }
            Action::Wait => json!({ "cmd": "wait" }),
            Action::Defend => json!({ "cmd": "defend" }),
            Action::Decline => json!({ "cmd": "decline" }),
            Action::Fix(faces) => {
                json!({ "cmd": "fix", "dice": faces.iter().map(i32::to_string).collect::<Vec<_>>().join(" ") })
            }
            Action::SetHp(card, hp) => {
                json!({ "cmd": "set_hp", "card": card, "unit": self.id_of(battle, *card), "hp": hp })
            }
        })
    }

    fn caption(&self, battle: &Battle, action: &Action) -> String {
        log::caption(&self.content, battle, action)
    }

    fn state_json(&self, battle: &Battle) -> Json {
        let content = &*self.content;
        let option = |action: &Action| {
            let mut command = json!(self.write_action(battle, action));
            if let (Action::Use(card_action), Step::Acting(turn)) = (action, battle.step) {
                let roll = battle
                    .aim(content, turn.place, *card_action)
                    .map(|aim| battle.roll_for(content, battle.row[turn.place], aim));
                command["chance"] =
                    json!(roll.map(|roll| f64::from((roll.chance() * 100.0).round()) / 100.0));
            }
            command
        };
        let attack = match battle.step {
            Step::Asking {
                turn, card_action, ..
            } => {
                json!({ "card": battle.row[turn.place], "target": card_action.target, "pass": turn.pass })
            }
            _ => Json::Null,
        };
        let points = match battle.step {
            Step::Laying(side, Lead::Points) => Some(battle.points[side]),
            _ => None,
        };
        json!({
            "phase": phase(battle.step),
            "seed": battle.seed(),
            "battle": content[battle.lineup].label.id,
            "round": battle.round,
            "distance": battle.distance,
            "surprised": battle.caught_off_guard(),
            "side": battle.result().is_none().then(|| battle.side_to_act()),
            "points": points,
            "actor": battle.actor(),
            "attack": attack,
            "row": *battle.row,
            "cards": battle.cards().map(|card| self.card_json(battle, card)).collect::<Vec<_>>(),
            "legal": battle.actions(content).iter().map(option).collect::<Vec<_>>(),
        })
    }

    fn event_json(&self, _: &Battle, event: &Event) -> Option<Json> {
        let id = |spell: SpellId| &self.content[spell].label.id;
        Some(match *event {
            Event::Surprise { rolls, surprised } => {
                json!({ "kind": "surprise", "rolls": rolls, "surprised": surprised })
            }
            Event::Round { round, distance } => {
                json!({ "kind": "round", "round": round, "distance": distance })
            }
            Event::Initiative { rolls } => json!({ "kind": "initiative", "rolls": rolls }),
            Event::Lay { card, cost } => json!({ "kind": "lay", "card": card, "cost": cost }),
            Event::CardAction {
                card,
                card_action:
                    CardAction {
                        means: ActionKind::Spell(spell),
                        target,
                    },
            } => {
                json!({ "kind": "cast", "card": card, "spell": id(spell), "target": target })
            }
            Event::CardAction { card, card_action } => {
                json!({ "kind": card_action.means.pass(), "card": card, "target": card_action.target })
            }
            Event::Helpless { card } => json!({ "kind": "helpless", "card": card }),
            Event::Defend { card } => json!({ "kind": "defend", "card": card }),
            Event::Attack {
                card,
                roll,
                modifier,
                ac,
                needed,
                hit,
            } => {
                json!({
                    "kind": "attack_roll", "card": card, "roll": roll, "modifier": modifier, "ac": ac,
                    "needed": needed, "hit": hit,
                })
            }
            Event::Save {
                card,
                roll,
                modifier,
                needed,
                saved,
            } => {
                json!({
                    "kind": "save", "card": card, "roll": roll, "modifier": modifier, "needed": needed,
                    "saved": saved,
                })
            }
            Event::Damage {
                from, to, amount, ..
            } => {
                json!({ "kind": "damage", "from": from, "to": to, "amount": amount })
            }
            Event::Heal {
                from, to, amount, ..
            } => {
                json!({ "kind": "heal", "from": from, "to": to, "amount": amount })
            }
            Event::Condition { card, spell } => {
                json!({ "kind": "condition", "card": card, "spell": id(spell) })
            }
            Event::WearsOff { card, spell } => {
                json!({ "kind": "wears_off", "card": card, "spell": id(spell) })
            }
            Event::Death { card, left } => json!({ "kind": "death", "card": card, "left": left }),
            Event::Morale { side, roll, score } => {
                json!({ "kind": "morale", "side": side, "roll": roll, "score": score })
            }
            Event::End(ending) => {
                json!({ "kind": phase(Step::Over(ending)), "fled": matches!(ending, Ending::Fled(_)) })
            }
            Event::DiceFixed | Event::HpSet { .. } => return None,
        })
    }
}
