//! The board game's commands, state and events as JSON.

use serde_json::{Value as Json, json};

use super::action::{Action, Cheat, Ending, Event, Play, Seen, Source, TriggerOf};
use super::content::{CardId, Resources};
use super::duel::{Duel, Pair, PieceId};
use super::squares::Square;
use super::vocabulary::Watch;
use super::{BoardGame, log, wording};
use crate::engine::{Keyword, Refusal};
use crate::game::Side;
use crate::game::script::{Command, Scripted};
use crate::table::words::quoted;

const COMMANDS: &[&str] = &[
    "play", "merge", "dismiss", "attack", "order", "block", "hold", "move", "connect", "point",
    "fire", "switch", "give", "next", "cheat",
];

fn optional_square(command: &Command, field: &str) -> Result<Option<Square>, Refusal> {
    let unknown = |name| {
        Refusal(format!(
            "`{field}` is a square from a0 to j9, not {}",
            quoted(name)
        ))
    };
    Some(command.word(field))
        .filter(|name| !name.is_empty())
        .map(|name| name.parse().map_err(|()| unknown(name)))
        .transpose()
}

fn square(command: &Command, field: &str) -> Result<Square, Refusal> {
    optional_square(command, field)?.ok_or_else(|| {
        Refusal(format!(
            "{} needs the square `{field}`",
            quoted(command.name())
        ))
    })
}

fn phase(duel: &Duel) -> &'static str {
    duel.ending.map_or(duel.phase.name(), end)
}

fn end(ending: Ending) -> &'static str {
    match ending {
        Ending::Won(side) => ["victory", "defeat"][side],
        Ending::Draw => "draw",
        _ => "stall",
    }
}

impl BoardGame {
    fn id(&self, card: CardId) -> Option<&str> {
        Some(self.content[card].label.id.as_str()).filter(|id| !id.is_empty())
    }

    fn card(&self, command: &Command) -> Result<CardId, Refusal> {
        self.card_named(command.word("card"))
            .ok_or_else(|| Refusal(format!("there is no card {}", quoted(command.word("card")))))
    }

    fn read_cheat(&self, command: &Command) -> Result<Cheat, Refusal> {
        match command.word("kind") {
            "card" => Some(self.card(command)?)
                .filter(|card| self.reserves.contains(card))
                .map(Cheat::AddCard)
                .ok_or_else(|| Refusal("that card has errors".into())),
            "resources" => Ok(Cheat::Resources(Resources {
                energy: command.amount("energy")?,
                mana: command.amount("mana")?,
            })),
            "life" => Ok(Cheat::Life(
                command.keyword("side")?,
                command.amount("amount")?,
            )),
            _ => Err(Refusal(
                "a cheat's `kind` is `card`, `resources` or `life`".into(),
            )),
        }
    }

    fn seen_json(&self, Seen { card, side, square }: Seen) -> Json {
        json!({ "card": self.id(card), "side": side, "square": square })
    }

    fn piece_json(&self, duel: &Duel, id: PieceId) -> Json {
        let content = &*self.content;
        let piece = &duel[id];
        let bears = duel
            .borne_by(id)
            .map(|borne| json!({ "card": self.id(borne.card), "on": borne.is_on }));
        let mut json = json!({
            "square": piece.square, "side": piece.side, "card": self.id(piece.card), "boxed": piece.boxed,
            "leak": piece.boxed.then(|| duel.leaked(content, id)), "bears": bears.collect::<Vec<_>>(),
        });
        let wire = |(_, wire): (_, &super::duel::TriggerLink)| {
            let watch = match wire.source {
                Source::Any(watch) => json!(watch),
                Source::Piece(other) => json!(duel[other].square),
            };
            let card = wire.origin.and_then(|(card, _)| self.id(card));
            json!({
                "card": card, "on": wire.on, "watch": watch, "at": wire.target.map(|id| duel[id].square),
                "open": wire.is_open(content),
            })
        };
        if piece.card != content.box_card() {
            let stats = &piece.stats;
            let known = json!({
                "attack": stats.attack, "defence": stats.defence, "move": stats.movement,
                "attack_range": stats.attack_range,
                "defence_range": stats.defence_range, "traits": wording::traits(content, stats),
                "count": piece.count, "age": duel.age(id),
                "triggers": duel.wires_of(id).map(wire).collect::<Vec<_>>(),
            });
            for (key, value) in known.as_object().into_iter().flatten() {
                json[key] = value.clone();
            }
        }
        json
    }
}

impl Scripted for BoardGame {
    fn read_action(&self, duel: &Duel, command: &Command) -> Result<Action, Refusal> {
        let piece = || square(command, "piece");
        let at = || optional_square(command, "at");
        let trigger = || {
            Ok::<_, Refusal>(TriggerOf {
                piece: piece()?,
                number: command.optional_index("trigger")?.unwrap_or(0),
            })
        };
        Ok(match command.name() {
            "play" => {
                let card = self.card(command)?;
                let seat = duel
                    .landings(&self.content, card)
                    .and_then(|open| open.iter().next())
                    .filter(|_| self.content[card].aim.is_a_seat());
                Action::Play(Play {
                    card,
                    temple: optional_square(command, "temple")?,
                    at: at()?.or(seat),
                    boxed: command.flag("boxed"),
                })
            }
            "merge" => {
                let god = self
                    .content
                    .god_ids()
                    .find(|god| self.content[*god].label.id == command.word("god"));
                Action::Merge(god.ok_or_else(|| {
                    Refusal(format!("there is no god {}", quoted(command.word("god"))))
                })?)
            }
            "dismiss" => Action::Dismiss(piece()?),
            "attack" => Action::Attack {
                piece: piece()?,
                target: square(command, "at")?,
            },
            "order" => Action::Order {
                piece: piece()?,
                position: command.index("position")?,
            },
            "block" => Action::Block {
                piece: piece()?,
                attacker: square(command, "at")?,
            },
            "hold" => Action::Hold(piece()?),
            "move" => Action::Move {
                piece: piece()?,
                to: square(command, "at")?,
            },
            "connect" => {
                let source = match command.word("watch") {
                    "" => Source::Any(Watch::Itself),
                    name => name
                        .parse()
                        .map(Source::Piece)
                        .or_else(|()| command.keyword("watch").map(Source::Any))?,
                };
                Action::Connect {
                    trigger: trigger()?,
                    on: command.keyword("on")?,
                    source,
                }
            }
            "point" => Action::Point {
                trigger: trigger()?,
                at: at()?,
            },
            "fire" => Action::Fire {
                trigger: trigger()?,
                at: at()?,
            },
            "switch" => Action::Switch {
                piece: piece()?,
                card: self.card(command)?,
            },
            "give" => Action::Give {
                piece: piece()?,
                card: self.card(command)?,
                to: square(command, "at")?,
            },
            "next" => Action::Next,
            "cheat" => Action::Cheat(self.read_cheat(command)?),
            _ => return Err(command.unknown(COMMANDS)),
        })
    }

    fn write_action(&self, _: &Duel, action: &Action) -> Command {
        let wired = |cmd, TriggerOf { piece, number }, at: Option<Square>| {
            json!({
                "cmd": cmd, "piece": piece, "trigger": number, "at": at,
            })
        };
        Command::of(match *action {
            Action::Play(Play {
                card,
                temple,
                at,
                boxed,
            }) => {
                json!({
                    "cmd": "play", "card": self.id(card), "temple": temple, "at": at,
                    "boxed": boxed.then_some(true),
                })
            }
            Action::Merge(god) => json!({ "cmd": "merge", "god": self.content[god].label.id }),
            Action::Dismiss(piece) => json!({ "cmd": "dismiss", "piece": piece }),
            Action::Attack { piece, target } => {
                json!({ "cmd": "attack", "piece": piece, "at": target })
            }
            Action::Order { piece, position } => {
                json!({ "cmd": "order", "piece": piece, "position": position })
            }
            Action::Block { piece, attacker } => {
                json!({ "cmd": "block", "piece": piece, "at": attacker })
            }
            Action::Hold(piece) => json!({ "cmd": "hold", "piece": piece }),
            Action::Move { piece, to } => json!({ "cmd": "move", "piece": piece, "at": to }),
            Action::Connect {
                trigger,
                on,
                source,
            } => {
                let mut command = wired("connect", trigger, None);
                command["on"] = json!(on);
                command["watch"] = match source {
                    Source::Any(watch) => json!(watch),
                    Source::Piece(square) => json!(square),
                };
                command
            }
            Action::Point { trigger, at } => wired("point", trigger, at),
            Action::Fire { trigger, at } => wired("fire", trigger, at),
            Action::Switch { piece, card } => {
                json!({ "cmd": "switch", "piece": piece, "card": self.id(card) })
            }
            Action::Give { piece, card, to } => {
                json!({ "cmd": "give", "piece": piece, "card": self.id(card), "at": to })
            }
            Action::Next => json!({ "cmd": "next" }),
            Action::Cheat(Cheat::AddCard(card)) => {
                json!({ "cmd": "cheat", "kind": "card", "card": self.id(card) })
            }
            Action::Cheat(Cheat::Resources(Resources { energy, mana })) => {
                json!({ "cmd": "cheat", "kind": "resources", "energy": energy, "mana": mana })
            }
            Action::Cheat(Cheat::Life(side, amount)) => {
                json!({ "cmd": "cheat", "kind": "life", "side": side, "amount": amount })
            }
        })
    }

    fn caption(&self, duel: &Duel, action: &Action) -> String {
        log::caption(&self.content, duel, action)
    }

    /// Shows the duel as the side that is to act sees it, and in the end as white does.
    fn state_json(&self, duel: &Duel) -> Json {
        let viewer = if duel.ending.is_some() {
            Side::First
        } else {
            duel.side_to_act()
        };
        let duel = &duel.seen_by(&self.content, viewer);
        let player = |side: Side| {
            let player = &duel.players[side];
            let is_open = side == viewer || !duel.has_a_box(side);
            let hand = player
                .hand
                .iter()
                .map(|holding| json!({ "card": self.id(holding.card), "count": holding.count }));
            json!({
                "deck": self.content[player.deck].label.id, "life": player.life,
                "energy": is_open.then_some(player.resources.energy),
                "mana": is_open.then_some(player.resources.mana),
                "cards": player.cards_in_hand(), "hand": (side == viewer).then(|| hand.collect::<Vec<_>>()),
                "seat": self.piece_json(duel, PieceId::seat(side)),
            })
        };
        let pairs = |pairs: &[Pair]| {
            pairs
                .iter()
                .map(|pair| json!({ "piece": duel[pair.piece].square, "at": duel[pair.against].square }))
                .collect::<Vec<_>>()
        };
        let stall = duel.ending.filter(|ending| end(*ending) == "stall");
        let pieces = duel
            .everyone()
            .filter(|(id, _)| !id.is_seat())
            .map(|(id, _)| self.piece_json(duel, id));
        json!({
            "phase": phase(duel), "seed": duel.seed, "turn": duel.turn(),
            "side": duel.ending.is_none().then_some(viewer),
            "stall": stall.map(|ending| log::ending(&self.content, ending)),
            "leak": duel.leak_of(None), "players": Side::BOTH.map(player),
            "pieces": pieces.collect::<Vec<_>>(),
            "attacks": pairs(&duel.attacks), "blocks": pairs(&duel.blocks),
        })
    }

    fn event_json(&self, _: &Duel, event: &Event) -> Option<Json> {
        let seen = |piece| self.seen_json(piece);
        let about = |kind: &str, piece| json!({ "kind": kind, "piece": self.seen_json(piece) });
        let with_card = |kind: &str, piece, card| json!({ "kind": kind, "piece": seen(piece), "card": self.id(card) });
        Some(match *event {
            Event::Turn { turn, side } => json!({ "kind": "turn", "turn": turn, "side": side }),
            Event::Gain { side, gained, .. } => {
                json!({ "kind": "gain", "side": side, "energy": gained.energy, "mana": gained.mana })
            }
            Event::Cast { card, side, at, .. } => {
                json!({ "kind": "cast", "card": self.id(card), "side": side, "piece": at.map(seen) })
            }
            Event::Attacks { piece, target } => {
                json!({ "kind": "attack", "piece": seen(piece), "target": seen(target) })
            }
            Event::Clash {
                pieces, destroyed, ..
            } => {
                json!({ "kind": "clash", "pieces": pieces.map(seen), "destroyed": destroyed })
            }
            Event::Life {
                side, change, life, ..
            } => {
                json!({ "kind": "life", "side": side, "amount": change, "life": life })
            }
            Event::Moved { piece, from } => {
                json!({ "kind": "moved", "piece": seen(piece), "from": from })
            }
            Event::Leak { piece, leak } => {
                json!({ "kind": "leak", "piece": piece.map(seen), "leak": leak })
            }
            Event::Placed { piece, .. } => about("placed", piece),
            Event::Reflected { by } => about("reflected", by),
            Event::CalledOff { piece } => about("called_off", piece),
            Event::Blocks { piece } => about("block", piece),
            Event::Destroyed { piece } => about("destroyed", piece),
            Event::Left { piece } => about("left", piece),
            Event::Connected { piece } => about("wired", piece),
            Event::Boxed { piece } => about("boxed", piece),
            Event::Opened { piece } => about("opened", piece),
            Event::Fails { card, at } => with_card("fails", at, card),
            Event::Upkeep { piece, .. } => about("upkeep", piece),
            Event::Triggered { piece, card, .. } => with_card("triggered", piece, card),
            Event::Detached { piece, card } => with_card("detached", piece, card),
            Event::Switched { piece, card, .. } => with_card("switched", piece, card),
            Event::Given { to, card } => with_card("given", to, card),
            Event::Became { was, card } => with_card("became", was, card),
            Event::End(ending) => json!({ "kind": end(ending) }),
            Event::Cheat(..) => return None,
        })
    }
}
