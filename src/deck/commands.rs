//! Actions as the JSON commands that scripts send and replays keep.
//!
//! A command names its card beside the uid or index. After an edit the numbers may have shifted,
//! and the name says what was meant.

use serde_json::json;

use super::game::DeckGame;
use super::log::{cheat_in_words, name_of};
use crate::engine::{
    Action, Card, CardId, Cheat, Content, Keyword, Listed, MenuId, Phase, PotionId, Refusal,
    RelicId, Run, Stage, StatusId,
};
use crate::game::script::Command;
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;

const COMMANDS: [&str; 11] = [
    "choose", "play", "end_turn", "select", "pick", "rest", "buy", "leave", "option", "potion",
    "cheat",
];

/// Cards to choose from, each with the number that a command gives for it.
struct CardOptions {
    cards: Vec<(u32, Card)>,
    place: &'static str,
}

impl CardOptions {
    fn by_uid(cards: &[Card], place: &'static str) -> Self {
        Self {
            cards: cards.iter().map(|card| (card.uid, *card)).collect(),
            place,
        }
    }

    fn hand(run: &Run) -> Self {
        Self::by_uid(
            run.combat().map_or(&[], |fight| fight.hand()),
            "in the hand",
        )
    }

    fn deck(run: &Run) -> Self {
        Self::by_uid(&run.hero.deck, "in the deck")
    }

    fn asked(run: &Run) -> Self {
        Self::by_uid(
            &run.choice()
                .map(|choice| choice.cards())
                .unwrap_or_default(),
            "among the choices",
        )
    }

    fn offered(run: &Run) -> Self {
        let cards = match &run.phase {
            Phase::Reward(reward) => reward.cards.to_vec(),
            Phase::Shop(shop) => shop.cards.iter().map(|offer| offer.ware).collect(),
            _ => Vec::new(),
        };
        Self {
            cards: (0..).zip(cards).collect(),
            place: "on offer",
        }
    }

    /// The card that `action` is about, if any.
    fn subject(run: &Run, action: &Action) -> Option<CardId> {
        let (among, wanted) = match *action {
            Action::Play { uid, .. } => (Self::hand(run), uid),
            Action::Select { answer: Some(uid) } => (Self::asked(run), uid),
            Action::Upgrade { uid } | Action::Remove { uid } => (Self::deck(run), uid),
            Action::Pick { index: Some(index) } | Action::BuyCard { index } => {
                (Self::offered(run), index)
            }
            _ => return None,
        };
        among
            .cards
            .iter()
            .find(|(number, _)| *number == wanted)
            .map(|(_, card)| card.def)
    }
}

fn asks_for_a_fighter(run: &Run) -> bool {
    run.choice().is_some_and(|choice| choice.side().is_some())
}

/// The options, relics or potions that the waiting choice is among.
fn asked_list(run: &Run) -> Vec<(Listed, u32)> {
    run.choice()
        .map(|choice| choice.listed())
        .unwrap_or_default()
}

/// The number of the entry that `command` gives in `field`, or by its `id`. Each entry has its
/// number and its id.
fn number_by_id(
    entries: &[(u32, String)],
    command: &Command,
    field: &str,
    place: &str,
) -> Result<u32, Refusal> {
    let id = command.word("id");
    if id.is_empty() {
        return command.index(field);
    }
    let given = command.optional_index(field)?;
    let named = entries
        .iter()
        .filter(|(_, known)| known == id)
        .map(|(number, _)| *number);
    named
        .min_by_key(|number| Some(*number) != given)
        .ok_or_else(|| Refusal(format!("{} is not {place}", quoted(id))))
}

impl Content {
    /// An option that has no id goes by its text.
    pub fn listed_id(&self, listed: Listed) -> String {
        match listed {
            Listed::Option(option) => self[option].id.to_string(),
            Listed::Relic(relic) => self[relic].label.id.to_string(),
            Listed::Potion(potion) => self[potion].label.id.to_string(),
        }
    }
}

fn position_of(
    noun: &str,
    name: &str,
    known: impl Iterator<Item = String>,
) -> Result<u32, Refusal> {
    let known: Vec<_> = known.collect();
    let missing = || {
        Refusal(format!(
            "no valid {noun} {}{}",
            quoted(name),
            did_you_mean(nearest(name, known.iter().map(String::as_str)))
        ))
    };
    known
        .iter()
        .position(|each| each == name && !name.is_empty())
        .map(|at| at as u32)
        .ok_or_else(missing)
}

impl DeckGame {
    pub(super) fn action_of(&self, run: &Run, command: &Command) -> Result<Action, Refusal> {
        let refuse = |reason: String| Err(Refusal(reason));
        let card = |among: CardOptions, field| self.number_of_card(&among, command, field);
        let listed = |like: Action, field, place| {
            let entries = self
                .listed_for(run, like)
                .into_iter()
                .map(|(listed, number)| (number, self.content().listed_id(listed)));
            number_by_id(&entries.collect::<Vec<_>>(), command, field, place)
        };
        Ok(match command.name() {
            "choose" => Action::Choose {
                node: command.index("node")?,
            },
            "play" => Action::Play {
                uid: card(CardOptions::hand(run), "uid")?,
                target: command.optional_index("target")?,
            },
            "end_turn" => Action::EndTurn,
            "select" if asks_for_a_fighter(run) => Action::Select {
                answer: Some(command.index("target")?),
            },
            "select" if !asked_list(run).is_empty() => match command.number("option")? {
                Some(-1) => Action::Select { answer: None },
                _ => Action::Select {
                    answer: Some(listed(
                        Action::Select { answer: None },
                        "option",
                        "among the choices",
                    )?),
                },
            },
            "option" => Action::Option {
                index: listed(Action::Option { index: 0 }, "index", "among the options")?,
            },
            "potion" => {
                let slot = || {
                    listed(
                        Action::DiscardPotion { slot: 0 },
                        "slot",
                        "among your potions",
                    )
                };
                match command.word("kind") {
                    "use" | "" => Action::UsePotion {
                        slot: slot()?,
                        target: command.optional_index("target")?,
                    },
                    "discard" => Action::DiscardPotion { slot: slot()? },
                    "take" => Action::TakePotion,
                    other => {
                        return refuse(format!(
                            "`kind` is `use`, `discard` or `take`, not {}",
                            quoted(other)
                        ));
                    }
                }
            }
            "select" => match (command.number("uid")?, command.word("card")) {
                (None, "") => return refuse("`select` needs `uid`; -1 takes no more cards".into()),
                (Some(-1), _) => Action::Select { answer: None },
                _ => Action::Select {
                    answer: Some(card(CardOptions::asked(run), "uid")?),
                },
            },
            "pick" => match (command.number("index")?, command.word("card")) {
                (None, "") => return refuse("`pick` needs `index`; -1 takes no card".into()),
                (Some(-1), _) => Action::Pick { index: None },
                _ => Action::Pick {
                    index: Some(card(CardOptions::offered(run), "index")?),
                },
            },
            "rest" => match command.word("choice") {
                "heal" => Action::Rest,
                "upgrade" => Action::Upgrade {
                    uid: card(CardOptions::deck(run), "uid")?,
                },
                other => {
                    return refuse(format!(
                        "`choice` is `heal` or `upgrade`, not {}",
                        quoted(other)
                    ));
                }
            },
            "buy" => match command.word("kind") {
                "card" => Action::BuyCard {
                    index: card(CardOptions::offered(run), "index")?,
                },
                "relic" => Action::BuyRelic,
                "potion" => Action::BuyPotion {
                    index: listed(Action::BuyPotion { index: 0 }, "index", "on offer")?,
                },
                "remove" => Action::Remove {
                    uid: card(CardOptions::deck(run), "index")?,
                },
                other => {
                    return refuse(format!(
                        "`kind` is `card`, `relic`, `potion` or `remove`, not {}",
                        quoted(other)
                    ));
                }
            },
            "leave" => Action::Leave,
            "cheat" => Action::Cheat(self.cheat_of(command)?),
            _ => return Err(command.unknown(&COMMANDS)),
        })
    }

    /// The options, relics or potions that actions like this one choose among.
    fn listed_for(&self, run: &Run, action: Action) -> Vec<(Listed, u32)> {
        match (action, &run.phase) {
            (Action::Select { .. }, _) => asked_list(run),
            (Action::Option { .. }, _) => run
                .options(&self.rules)
                .iter()
                .map(|open| Listed::Option(open.option))
                .zip(0..)
                .collect(),
            (Action::UsePotion { .. } | Action::DiscardPotion { .. }, _) => {
                let slots = run.hero.potions.iter().zip(0..);
                slots
                    .filter_map(|(potion, slot)| Some((Listed::Potion((*potion)?), slot)))
                    .collect()
            }
            (Action::BuyPotion { .. }, Phase::Shop(shop)) => shop
                .potions
                .iter()
                .map(|offer| Listed::Potion(offer.ware))
                .zip(0..)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The one that `action` is about, if any.
    fn listed_in(&self, run: &Run, action: Action) -> Option<Listed> {
        let (Action::Select {
            answer: Some(wanted),
        }
        | Action::Option { index: wanted }
        | Action::BuyPotion { index: wanted }
        | Action::UsePotion { slot: wanted, .. }
        | Action::DiscardPotion { slot: wanted }) = action
        else {
            return None;
        };
        self.listed_for(run, action)
            .into_iter()
            .find(|(_, number)| *number == wanted)
            .map(|(listed, _)| listed)
    }

    fn number_of_card(
        &self,
        among: &CardOptions,
        command: &Command,
        field: &str,
    ) -> Result<u32, Refusal> {
        let name = command.word("card");
        let given = command.optional_index(field)?;
        if name.is_empty() {
            return command.index(field);
        }
        let copies = among
            .cards
            .iter()
            .filter(|(_, card)| self.content()[card.def].spelt() == name)
            .map(|(number, _)| *number);
        copies
            .min_by_key(|number| Some(*number) != given)
            .ok_or_else(|| Refusal(format!("{} is not {}", quoted(name), among.place)))
    }

    fn cheat_of(&self, command: &Command) -> Result<Cheat, Refusal> {
        let content = self.content();
        let target = command.optional_index("target")?;
        let amount = || command.amount("amount");
        Ok(match command.word("kind") {
            "card" => Cheat::AddCard(CardId(position_of(
                "card",
                command.word("card"),
                content.cards.iter().map(|card| card.spelt()),
            )?)),
            "relic" => Cheat::AddRelic(RelicId(position_of(
                "relic",
                command.word("relic"),
                content
                    .relics
                    .iter()
                    .map(|relic| relic.label.id.to_string()),
            )?)),
            "potion" => Cheat::AddPotion(PotionId(position_of(
                "potion",
                command.word("potion"),
                content
                    .potions
                    .iter()
                    .map(|potion| potion.label.id.to_string()),
            )?)),
            "event" => {
                let ids = content.menus.iter().map(|menu| {
                    if menu.is_event {
                        menu.label.id.to_string()
                    } else {
                        String::new()
                    }
                });
                Cheat::Event(MenuId(position_of("event", command.word("event"), ids)?))
            }
            "status" => {
                let known = content
                    .statuses
                    .iter()
                    .map(|status| status.label.id.to_string());
                Cheat::Status {
                    target,
                    status: StatusId(position_of("status", command.word("status"), known)? as u16),
                    amount: amount()?,
                }
            }
            "hp" => Cheat::Hp {
                target,
                amount: amount()?,
            },
            "energy" => Cheat::Energy(amount()?),
            "gold" => Cheat::Gold(amount()?),
            "jump" => Cheat::Jump {
                node: command.index("node")?,
            },
            other => {
                return Err(Refusal(format!(
                    "`kind` is `card`, `relic`, `potion`, `event`, `status`, `hp`, `energy`, `gold` or `jump`, not {}",
                    quoted(other)
                )));
            }
        })
    }

    pub(super) fn command_for(&self, run: &Run, action: &Action) -> Command {
        let content = self.content();
        let or_none = |index: Option<u32>| index.map_or(-1, i64::from);
        let card = CardOptions::subject(run, action).map(|card| content[card].spelt());
        let id = self
            .listed_in(run, *action)
            .map(|listed| content.listed_id(listed));
        Command::of(match *action {
            Action::Choose { node } => json!({ "cmd": "choose", "node": node }),
            Action::Play { uid, target } => {
                json!({ "cmd": "play", "uid": uid, "card": card, "target": or_none(target) })
            }
            Action::EndTurn => json!({ "cmd": "end_turn" }),
            Action::Select { answer } if asks_for_a_fighter(run) => {
                json!({ "cmd": "select", "target": answer })
            }
            Action::Select { answer } if !asked_list(run).is_empty() => {
                json!({ "cmd": "select", "option": or_none(answer), "id": id })
            }
            Action::Option { index } => json!({ "cmd": "option", "index": index, "id": id }),
            Action::UsePotion { slot, target } => {
                json!({ "cmd": "potion", "kind": "use", "slot": slot, "id": id, "target": or_none(target) })
            }
            Action::DiscardPotion { slot } => {
                json!({ "cmd": "potion", "kind": "discard", "slot": slot, "id": id })
            }
            Action::TakePotion => json!({ "cmd": "potion", "kind": "take" }),
            Action::BuyPotion { index } => {
                json!({ "cmd": "buy", "kind": "potion", "index": index, "id": id })
            }
            Action::Select { answer } => {
                json!({ "cmd": "select", "uid": or_none(answer), "card": card })
            }
            Action::Pick { index } => {
                json!({ "cmd": "pick", "index": or_none(index), "card": card })
            }
            Action::Rest => json!({ "cmd": "rest", "choice": "heal" }),
            Action::Upgrade { uid } => {
                json!({ "cmd": "rest", "choice": "upgrade", "uid": uid, "card": card })
            }
            Action::BuyCard { index } => {
                json!({ "cmd": "buy", "kind": "card", "index": index, "card": card })
            }
            Action::BuyRelic => json!({ "cmd": "buy", "kind": "relic" }),
            Action::Remove { uid } => {
                json!({ "cmd": "buy", "kind": "remove", "index": uid, "card": card })
            }
            Action::Leave => json!({ "cmd": "leave" }),
            Action::Cheat(cheat) => match cheat {
                Cheat::AddCard(card) => {
                    json!({ "cmd": "cheat", "kind": "card", "card": content[card].spelt() })
                }
                Cheat::AddRelic(relic) => {
                    json!({ "cmd": "cheat", "kind": "relic", "relic": content[relic].label.id })
                }
                Cheat::AddPotion(potion) => {
                    json!({ "cmd": "cheat", "kind": "potion", "potion": content[potion].label.id })
                }
                Cheat::Event(event) => {
                    json!({ "cmd": "cheat", "kind": "event", "event": content[event].label.id })
                }
                Cheat::Hp { target, amount } => {
                    json!({ "cmd": "cheat", "kind": "hp", "target": or_none(target), "amount": amount })
                }
                Cheat::Status {
                    target,
                    status,
                    amount,
                } => {
                    json!({
                        "cmd": "cheat", "kind": "status", "target": or_none(target),
                        "status": content[status].label.id, "amount": amount,
                    })
                }
                Cheat::Energy(amount) => {
                    json!({ "cmd": "cheat", "kind": "energy", "amount": amount })
                }
                Cheat::Gold(amount) => json!({ "cmd": "cheat", "kind": "gold", "amount": amount }),
                Cheat::Jump { node } => json!({ "cmd": "cheat", "kind": "jump", "node": node }),
            },
        })
    }

    pub(super) fn action_in_words(&self, run: &Run, action: &Action) -> String {
        let card = CardOptions::subject(run, action)
            .map_or("no card", |card| &self.content()[card].label.name);
        let enemy_name = |index: Option<u32>| {
            let fight = run.combat()?;
            Some(name_of(
                self.content(),
                fight,
                fight.enemy(index? as usize)?,
            ))
        };
        let listed = self
            .listed_in(run, *action)
            .map(|listed| self.content().listed_in_words(listed, Stage::Fighting).0);
        let potion = listed.unwrap_or("no potion");
        match *action {
            Action::Choose { node } => match run.map.get(node as usize) {
                Some(room) => format!(
                    "Enter the {} on floor {}",
                    room.kind.name(),
                    run.floors_before as usize + room.row + 1
                ),
                None => format!("Enter room {node}"),
            },
            Action::Play { target, .. } => match enemy_name(target) {
                Some(enemy) => format!("Play {card} at {enemy}"),
                None => format!("Play {card}"),
            },
            Action::Select { answer }
                if let Some((choice, fight)) = run
                    .choice()
                    .zip(run.combat())
                    .filter(|_| asks_for_a_fighter(run)) =>
            {
                let chosen = choice
                    .candidates
                    .iter()
                    .find(|candidate| Some(candidate.number()) == answer)
                    .and_then(|candidate| candidate.fighter());
                format!(
                    "Choose {}",
                    chosen.map_or("nobody".into(), |who| name_of(self.content(), fight, who))
                )
            }
            Action::Select { .. } | Action::Option { .. } if let Some(listed) = listed => {
                format!("Choose {listed}")
            }
            Action::Option { index } => format!("Choose option {index}"),
            Action::UsePotion { target, .. } => match enemy_name(target) {
                Some(enemy) => format!("Use {potion} at {enemy}"),
                None => format!("Use {potion}"),
            },
            Action::DiscardPotion { .. } => format!("Discard {potion}"),
            Action::TakePotion => "Take the potion".into(),
            Action::BuyPotion { .. } => format!("Buy {potion}"),
            Action::EndTurn => "End the turn".into(),
            Action::Select { .. } => format!("Choose {card}"),
            Action::Pick { .. } => format!("Take {card}"),
            Action::Rest => "Rest".into(),
            Action::Upgrade { .. } => format!("Upgrade {card}"),
            Action::BuyCard { .. } => format!("Buy {card}"),
            Action::BuyRelic => "Buy the relic".into(),
            Action::Remove { .. } => format!("Remove {card}"),
            Action::Leave => "Leave".into(),
            Action::Cheat(Cheat::Jump { node }) if let Some(room) = run.map.get(node as usize) => {
                format!(
                    "Cheat: jump to the {} on floor {}",
                    room.kind.name(),
                    run.floors_before as usize + room.row + 1
                )
            }
            Action::Cheat(cheat) => {
                format!(
                    "Cheat: {}",
                    cheat_in_words(self.content(), run.combat(), &cheat)
                )
            }
        }
    }
}
