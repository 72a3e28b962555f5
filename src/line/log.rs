//! A battle in words, with its dice.

use super::LineGame;
use super::action::{Action, ActionKind, CardAction, Ending, Event};
use super::battle::{Battle, CardId};
use super::content::{Content, SpellId};
use crate::game::{Game, Line, Side, Tone};
use crate::table::words::counted;

/// Names a card, with a number, if another card is of the same unit.
pub fn name_of(content: &Content, battle: &Battle, card: CardId) -> String {
    let name = &content[battle[card].unit].label.name;
    let twins = battle
        .cards()
        .filter(|other| battle[*other].unit == battle[card].unit);
    match twins.clone().count() {
        1 => name.to_string(),
        _ => format!(
            "{name} {}",
            twins.take_while(|twin| *twin != card).count() + 1
        ),
    }
}

fn the(side: Side) -> String {
    format!("The {}", LineGame::SIDES[side as usize].to_lowercase())
}

/// Its name and then `predicate`, whose first word is put in the plural for a mob.
pub fn clause(content: &Content, battle: &Battle, card: CardId, predicate: &str) -> String {
    let (verb, rest) = predicate.split_at(predicate.find(' ').unwrap_or(predicate.len()));
    let verb = match verb {
        _ if content[battle[card].unit].count == 1 => verb,
        "is" => "are",
        "does" => "do",
        _ => verb.trim_end_matches('s'),
    };
    format!("{} {verb}{rest}", name_of(content, battle, card))
}

/// `shoots Orcs`
pub fn card_action(
    content: &Content,
    battle: &Battle,
    CardAction { means, target }: CardAction,
) -> String {
    let target = name_of(content, battle, target);
    match means {
        ActionKind::Missile => format!("shoots {target}"),
        ActionKind::Melee => format!("attacks {target}"),
        ActionKind::Spell(spell) => format!("casts {} on {target}", content[spell].label.name),
    }
}

pub fn caption(content: &Content, battle: &Battle, action: &Action) -> String {
    let says = |predicate: &str| {
        battle
            .actor()
            .map(|card| clause(content, battle, card, predicate))
            .unwrap_or_default()
    };
    match action {
        Action::Lay(card) if battle.cards().any(|known| known == *card) => {
            format!("Lay {}", name_of(content, battle, *card))
        }
        Action::Use(used) if battle.cards().any(|known| known == used.target) => {
            says(&card_action(content, battle, *used))
        }
        Action::Done => "Spend no more points".into(),
        Action::Wait => says("waits"),
        Action::Defend => says("defends"),
        Action::Decline => says("does not defend"),
        _ => "Cheat".into(),
    }
}

pub fn ending(ending: Ending) -> String {
    match ending {
        Ending::Slain(Side::First) => "The party is slain".into(),
        Ending::Slain(Side::Second) => "The foes are slain".into(),
        Ending::Fled(Side::First) => "The party flees".into(),
        Ending::Fled(Side::Second) => "The foes flee".into(),
        Ending::Stall => "Stopped at the round limit".into(),
    }
}

/// `d20: 14 − 2 = 12`
fn d20(roll: i32, modifier: i32) -> String {
    match modifier {
        0 => format!("d20: {roll}"),
        _ => format!(
            "d20: {roll} {} {} = {}",
            if modifier < 0 { '-' } else { '+' },
            modifier.abs(),
            roll + modifier
        )
        .replace('-', "−"),
    }
}

pub fn line(content: &Content, battle: &Battle, event: &Event) -> Option<Line> {
    let name = |card| name_of(content, battle, card);
    let says = |card, predicate: String| clause(content, battle, card, &predicate);
    let condition = |spell: SpellId| {
        content[spell]
            .condition
            .as_ref()
            .map_or("", |condition| &condition.name)
    };
    let hurt = |card: CardId| {
        if battle[card].side == Side::First {
            Tone::Harm
        } else {
            Tone::Detail
        }
    };
    let (tone, text) = match *event {
        Event::Surprise { rolls, surprised } => {
            let who = ["The party is", "The foes are", "Neither side is"]
                [surprised.map_or(2, |side| side as usize)];
            let dice = rolls
                .map(|[party, foes]| format!(" (d6: {party} and {foes})"))
                .unwrap_or_default();
            (Tone::Detail, format!("{who} surprised{dice}"))
        }
        Event::Round { round, distance } => {
            (Tone::Heading, format!("Round {round}, at {distance} feet"))
        }
        Event::Initiative {
            rolls: [party, foes],
        } => {
            let points = counted(party.abs_diff(foes) as usize, "point");
            let outcome = if party == foes {
                "a tie".into()
            } else {
                format!(
                    "{points} for the {}",
                    if party > foes { "party" } else { "foes" }
                )
            };
            (
                Tone::Detail,
                format!("Initiative {party} to {foes}: {outcome}"),
            )
        }
        Event::Lay { card, cost } => {
            let price = cost
                .map(|cost| format!(" for {}", counted(cost as usize, "point")))
                .unwrap_or_default();
            (
                Tone::Action,
                format!(
                    "{} lay{} {}{price}",
                    the(battle[card].side),
                    if battle[card].side == Side::First {
                        "s"
                    } else {
                        ""
                    },
                    name(card)
                ),
            )
        }
        Event::CardAction {
            card,
            card_action: used,
        } => (Tone::Action, says(card, card_action(content, battle, used))),
        Event::Defend { card } => (Tone::Detail, says(card, "defends".into())),
        Event::Attack {
            roll,
            modifier,
            ac,
            needed,
            hit,
            ..
        } => {
            let natural = if hit == (roll + modifier >= needed) {
                ""
            } else {
                "natural "
            };
            (
                Tone::Detail,
                format!(
                    "{}, needs {needed} for AC {ac}: {natural}{}",
                    d20(roll, modifier),
                    if hit { "hit" } else { "miss" }
                ),
            )
        }
        Event::Helpless { card } => (
            Tone::Detail,
            says(card, "is helpless: hit without a roll".into()),
        ),
        Event::Save {
            roll,
            modifier,
            needed,
            saved,
            ..
        } => (
            Tone::Detail,
            format!(
                "{}, saves on {needed}: {}",
                d20(roll, modifier),
                if saved { "saved" } else { "failed" }
            ),
        ),
        Event::Damage {
            to, dice, amount, ..
        } => (hurt(to), says(to, format!("takes {amount} ({dice})"))),
        Event::Heal {
            to, dice, amount, ..
        } => (Tone::Detail, says(to, format!("heals {amount} ({dice})"))),
        Event::Condition { card, spell } => {
            (Tone::Detail, says(card, format!("is {}", condition(spell))))
        }
        Event::WearsOff { card, spell } => (
            Tone::Detail,
            says(card, format!("is no longer {}", condition(spell))),
        ),
        Event::Death { card, left: 0 } => (hurt(card), says(card, "is out of the fight".into())),
        Event::Death { card, left } => (hurt(card), says(card, format!("is down to {left}"))),
        Event::Morale { side, roll, score } => {
            let side = the(side).to_lowercase();
            (
                Tone::Detail,
                format!(
                    "Morale of {side}, 2d6: {roll} against {score}: {}",
                    if roll > score { "broken" } else { "it holds" }
                ),
            )
        }
        Event::DiceFixed => (Tone::Action, "Cheat: the next dice are fixed".into()),
        Event::HpSet { card, hp } => (Tone::Action, format!("Cheat: {hp} HP for {}", name(card))),
        Event::End(how) => (Tone::Heading, ending(how)),
    };
    Some(Line {
        text,
        tone,
        lead: None,
    })
}

pub fn facts(content: &Content, battle: &Battle) -> Vec<(String, String)> {
    let cards = battle.cards().flat_map(|card| {
        let name = name_of(content, battle, card);
        [
            (format!("{name}'s HP"), battle.health(content, card).hp),
            (format!("{name}'s AC"), battle.ac(content, card)),
        ]
    });
    let course = [
        ("Round".into(), battle.round as i32),
        ("Distance".into(), battle.distance),
    ];
    course
        .into_iter()
        .chain(cards)
        .map(|(name, number)| (name, number.to_string()))
        .collect()
}
