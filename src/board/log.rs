//! A duel in words. Both players may read all of it.

use super::BoardGame;
use super::action::{Action, Cheat, Ending, Event, Origin, Seen};
use super::content::{CardId, Content};
use super::duel::Duel;
use super::squares::Square;
use super::vocabulary::CardType;
use crate::engine::Keyword;
use crate::game::{Game, Line, Side, Tone};

pub fn colour(side: Side) -> &'static str {
    BoardGame::SIDES[side as usize]
}

/// `Sentry (c2)`, `Black's seat`
pub fn name(content: &Content, Seen { card, side, square }: Seen) -> String {
    if card == content.seat_card() {
        format!("{}'s seat", colour(side))
    } else {
        format!("{} ({square})", content[card].label.name)
    }
}

pub fn name_at(content: &Content, duel: &Duel, square: Square) -> String {
    duel.piece_at(square).map_or_else(
        || square.to_string(),
        |id| name(content, duel.seen(content, id)),
    )
}

pub fn caption(content: &Content, duel: &Duel, action: &Action) -> String {
    let at = |square| name_at(content, duel, square);
    let on = |square: Option<Square>| {
        square
            .map(|square| format!(" at {}", at(square)))
            .unwrap_or_default()
    };
    match *action {
        Action::Play(play) => format!(
            "Play {}{}",
            content[if play.boxed {
                content.box_card()
            } else {
                play.card
            }]
            .label
            .name,
            on(play.at)
        ),
        Action::Merge(god) => format!("Merge temples for {}", content[god].label.name),
        Action::Dismiss(piece) => format!("Dismiss {}", at(piece)),
        Action::Attack { piece, target } => format!("{} at {}", at(piece), at(target)),
        Action::Order { piece, position } => {
            format!(
                "{} attacks as number {}",
                at(piece),
                position.saturating_add(1)
            )
        }
        Action::Block { piece, attacker } => format!("{} blocks {}", at(piece), at(attacker)),
        Action::Hold(piece) => format!("{} holds", at(piece)),
        Action::Move { piece, to } => format!("{} to {to}", at(piece)),
        Action::Connect { trigger, .. } | Action::Point { trigger, .. } => {
            format!("Wire {}", at(trigger.piece))
        }
        Action::Fire {
            trigger,
            at: target,
        } => format!("Fire {}{}", at(trigger.piece), on(target)),
        Action::Switch { card, .. } => format!("Switch {}", content[card].label.name),
        Action::Give { card, to, .. } => format!("Give {} to {}", content[card].label.name, at(to)),
        Action::Next => format!(
            "{} ends the {} phase",
            colour(duel.side_to_act()),
            duel.phase.name()
        ),
        Action::Cheat(_) => "Cheat".into(),
    }
}

pub fn ending(content: &Content, ending: Ending) -> String {
    match ending {
        Ending::Won(side) => format!("{} wins", colour(side)),
        Ending::Draw => "A draw".into(),
        Ending::TurnLimit => "Stopped at the turn limit".into(),
        Ending::EndlessTurn => "Stopped in a turn that would not end".into(),
        Ending::Runaway(card) => {
            format!(
                "Stopped, since triggers around {} would not",
                content[card].label.name
            )
        }
        Ending::Fault(card) => {
            format!(
                "Stopped by a formula of {} that cannot be worked out",
                content[card].label.name
            )
        }
    }
}

pub fn line(content: &Content, event: &Event) -> Option<Line> {
    let piece_name = |piece| name(content, piece);
    let card_name = |card: CardId| &content[card].label.name;
    let hurt = |side| {
        if side == Side::First {
            Tone::Harm
        } else {
            Tone::Detail
        }
    };
    let tone_of = |origin| {
        if origin == Origin::Effect {
            Tone::Detail
        } else {
            Tone::Action
        }
    };
    let (tone, text) = match *event {
        Event::Turn { turn, side } => (Tone::Heading, format!("Turn {turn}, {}", colour(side))),
        Event::Gain { side, gained, .. } if gained.total() < 0 => (
            Tone::Detail,
            format!(
                "{} loses {}",
                colour(side),
                gained.to_string().replace('-', "")
            ),
        ),
        Event::Gain { side, gained, by } => {
            let source = if by == content.seat_card() {
                String::new()
            } else {
                format!(" from {}", card_name(by))
            };
            let lead = ["White gains ", "Black gains "][side];
            return Some(Line {
                text: format!("{lead}{gained}{source}"),
                tone: Tone::Detail,
                lead: Some(lead),
            });
        }
        Event::Placed { piece, origin } => (
            tone_of(origin),
            format!(
                "{} {} {}",
                colour(piece.side),
                ["places", "calls", "gets"][origin as usize],
                piece_name(piece)
            ),
        ),
        Event::Cast {
            card,
            side,
            at,
            origin,
        } => (
            tone_of(origin),
            format!(
                "{} {} {}{}",
                colour(side),
                if content[card].kind == CardType::Equipment {
                    "puts"
                } else {
                    "casts"
                },
                card_name(card),
                at.map(|at| format!(" on {}", piece_name(at)))
                    .unwrap_or_default()
            ),
        ),
        Event::Fails { card, at } => (
            Tone::Detail,
            format!("{} fails against {}", card_name(card), piece_name(at)),
        ),
        Event::Reflected { by } => (Tone::Detail, format!("{} reflects it", piece_name(by))),
        Event::Attacks { piece, target } => (
            Tone::Action,
            format!("{} attacks {}", piece_name(piece), piece_name(target)),
        ),
        Event::CalledOff { piece } => (
            Tone::Action,
            format!("{} has nothing left to attack", piece_name(piece)),
        ),
        Event::Blocks { piece } => (Tone::Detail, format!("{} blocks", piece_name(piece))),
        Event::Clash {
            powers, destroyed, ..
        } => {
            let [own, other] = powers.map(|powers| {
                powers.map_or("a box".into(), |[attack, defence]| {
                    format!("{attack}/{defence}")
                })
            });
            let outcome = [
                ["both live", "the attacker wins"],
                ["the defender wins", "both fall"],
            ][usize::from(destroyed[0])][usize::from(destroyed[1])];
            (Tone::Detail, format!("{own} against {other}: {outcome}"))
        }
        Event::Life {
            side,
            change: change @ ..0,
            life,
            ..
        } => (
            hurt(side),
            format!("{} loses {} life, and has {life}", colour(side), -change),
        ),
        Event::Life {
            side, change, life, ..
        } => (
            Tone::Detail,
            format!("{} gains {change} life, and has {life}", colour(side)),
        ),
        Event::Destroyed { piece } => (
            hurt(piece.side),
            format!("{} is destroyed", piece_name(piece)),
        ),
        Event::Left { piece } => (Tone::Detail, format!("{} leaves", piece_name(piece))),
        Event::Moved { piece, from } => (
            Tone::Action,
            format!(
                "{} moves from {from} to {}",
                card_name(piece.card),
                piece.square
            ),
        ),
        Event::Upkeep { piece, cost } => (
            Tone::Detail,
            format!("{} costs {cost} to keep", piece_name(piece)),
        ),
        Event::Triggered {
            piece,
            card,
            by_hand: true,
        } => (
            Tone::Action,
            format!(
                "{} fires {} ({})",
                colour(piece.side),
                card_name(card),
                piece.square
            ),
        ),
        // What a generator yields says it all.
        Event::Triggered { card, .. } if content[card].kind == CardType::Generator => {
            return None;
        }
        Event::Triggered { piece, card, .. } if card == piece.card => {
            (Tone::Detail, format!("{} goes off", piece_name(piece)))
        }
        Event::Triggered { piece, card, .. } => (
            Tone::Detail,
            format!("{} goes off on {}", card_name(card), piece_name(piece)),
        ),
        Event::Connected { piece } => (
            Tone::Action,
            format!("{} wires {}", colour(piece.side), piece_name(piece)),
        ),
        Event::Detached { piece, card } => (
            Tone::Detail,
            format!("{} loses {}", piece_name(piece), card_name(card)),
        ),
        Event::Switched { piece, card, on } => (
            Tone::Action,
            format!(
                "{} switches {} {}",
                piece_name(piece),
                card_name(card),
                if on { "on" } else { "off" }
            ),
        ),
        Event::Given { to, card } => (
            Tone::Action,
            format!("{} passes to {}", card_name(card), piece_name(to)),
        ),
        Event::Boxed { piece } => (
            Tone::Detail,
            format!("{} is put in a box", piece_name(piece)),
        ),
        Event::Opened { piece } => (
            Tone::Action,
            format!("A box opens on {}", piece_name(piece)),
        ),
        Event::Became { card, .. } if card == content.box_card() => return None,
        Event::Became { was, card } => (
            Tone::Detail,
            format!("{} turns into {}", piece_name(was), card_name(card)),
        ),
        Event::Leak { piece, leak } => (
            Tone::Detail,
            format!(
                "{} {leak}%",
                piece.map_or("Boxes leak".into(), |piece| format!(
                    "{} leaks",
                    piece_name(piece)
                ))
            ),
        ),
        Event::Cheat(side, cheat) => {
            let (side, has) = match cheat {
                Cheat::AddCard(card) => (side, format!("another {}", card_name(card))),
                Cheat::Resources(resources) => (side, resources.to_string()),
                Cheat::Life(side, life) => (side, format!("{life} life")),
            };
            (Tone::Action, format!("Cheat: {} has {has}", colour(side)))
        }
        Event::End(how) => (Tone::Heading, ending(content, how)),
    };
    Some(Line {
        text,
        tone,
        lead: None,
    })
}

pub fn facts(duel: &Duel) -> Vec<(String, String)> {
    let of = |side| {
        let player = &duel.players[side];
        let is_open = !duel.has_a_box(side);
        let numbers = [
            ("life", player.life),
            ("pieces", duel.pieces_of(side).count() as i32),
            ("energy", player.resources.energy),
            ("mana", player.resources.mana),
        ];
        numbers
            .into_iter()
            .take(if is_open { 4 } else { 2 })
            .map(move |(name, number)| (format!("{}'s {name}", colour(side)), number.to_string()))
    };
    Side::BOTH.into_iter().flat_map(of).collect()
}
