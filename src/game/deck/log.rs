//! Events and effects in words, with the arithmetic behind every number.

use super::action::Cheat;
use super::content::{Content, Does, Effect, StatusId};
use super::event::Event;
use super::fight::{Card, Ending, Fight, Term, Who, Working};
use super::run::Run;
use super::vocabulary::{Pile, Target};
use crate::game::{Keyword, Line, Tone};
use crate::table::words::counted;

const DRAW: &str = "You draw ";

/// An enemy's name, numbered when it has a twin.
pub fn name_of(content: &Content, fight: &Fight, who: Who) -> String {
    let Some(index) = who.enemy_index() else { return "You".into() };
    let name = |at: usize| &content[fight.enemies()[at].def].label.name;
    let twins = |among: std::ops::Range<usize>| among.filter(|other| name(*other) == name(index)).count();
    if twins(0..fight.enemies().len()) == 1 {
        name(index).to_string()
    } else {
        format!("{} {}", name(index), twins(0..index + 1))
    }
}

/// `fight` is the one that the event happened in, if any. `None` for an event not worth a line.
pub fn line(content: &Content, fight: Option<&Fight>, event: &Event) -> Option<Line> {
    let name = |who: &Who| fight.map_or("You".into(), |fight| name_of(content, fight, *who));
    let does =
        |who: &Who, verb: &str| format!("{} {verb}{}", name(who), if *who == Who::PLAYER { "" } else { "s" });
    let card = |card: &Card| &content[card.def].label.name;
    let from = |cause: &Option<StatusId>| {
        cause.map(|status| format!(" from {}", content[status].label.id)).unwrap_or_default()
    };
    let harm =
        |to: &Who, amount: &i32| if *to == Who::PLAYER && *amount > 0 { Tone::Harm } else { Tone::Detail };
    let (tone, text) = match event {
        Event::Turn { turn } => (Tone::Heading, format!("Turn {turn}")),
        Event::Play { card: played, target } => (
            Tone::Deed,
            format!(
                "You play {}{}",
                card(played),
                target.map(|who| format!(" at {}", name(&who))).unwrap_or_default()
            ),
        ),
        Event::EnemyMove { who, enemy, index } => {
            let chosen = content[*enemy].moves[*index].name.as_str();
            (
                Tone::Deed,
                format!("{} uses {}", name(who), if chosen.is_empty() { "its move" } else { chosen }),
            )
        }
        Event::Relic { relic } => (Tone::Deed, format!("{} fires", content[*relic].label.name)),
        Event::Damage { to, amount, blocked, cause, working, .. } => {
            let blocked_note = if *blocked > 0 { format!(", {blocked} blocked") } else { String::new() };
            let sum = explain(content, working, amount + blocked);
            (
                harm(to, amount),
                format!("{} {amount} damage{}{blocked_note}{sum}", does(to, "take"), from(cause)),
            )
        }
        Event::Block { to, amount, cause, working } => (
            Tone::Detail,
            format!(
                "{} {amount} block{}{}",
                does(to, "gain"),
                from(cause),
                explain(content, working, *amount)
            ),
        ),
        Event::Status { to, status, amount, stacks } => {
            let now = if stacks == amount { String::new() } else { format!(", now {stacks}") };
            let verb = if *amount > 0 { "gain" } else { "lose" };
            (Tone::Detail, format!("{} {} {}{now}", does(to, verb), amount.abs(), content[*status].label.id))
        }
        Event::Heal { amount: 0, .. } => return None,
        Event::Heal { to, amount } => (Tone::Detail, format!("{} {amount} HP", does(to, "heal"))),
        Event::HpLoss { to, amount, cause } => {
            (harm(to, amount), format!("{} {amount} HP{}", does(to, "lose"), from(cause)))
        }
        Event::Death { who } => (Tone::Deed, does(who, "die")),
        Event::Draw { card: drawn } => (Tone::Detail, format!("{DRAW}{}", card(drawn))),
        Event::Shuffle => (Tone::Detail, "The discard pile becomes the draw pile".into()),
        Event::Exhaust { card: gone } => (Tone::Detail, format!("{} is exhausted", card(gone))),
        Event::AddCard { card: added, pile } => {
            (Tone::Detail, format!("{} goes to your {}", card(added), pile_name(*pile)))
        }
        Event::Energy { amount } => (Tone::Detail, format!("You {} energy", gain_or_lose(*amount))),
        Event::Gold { amount } => (Tone::Detail, format!("You {} gold", gain_or_lose(*amount))),
        Event::Victory => (Tone::Heading, "The fight is won".into()),
        Event::Defeat => match fight.and_then(|fight| fight.counters.ending) {
            Some(Ending::Stall(cap)) => (Tone::Heading, format!("The fight was {cap}")),
            _ => (Tone::Heading, "The fight is lost".into()),
        },
        Event::Enter { room, floor, encounter, .. } => {
            let what = encounter.map_or(room.name(), |encounter| &content[encounter].label.name);
            (Tone::Heading, format!("Floor {floor}: {what}"))
        }
        Event::RelicGained { relic } => (Tone::Deed, format!("You gain {}", content[*relic].label.name)),
        Event::CardGained { card: gained } => (Tone::Deed, format!("{} joins your deck", card(gained))),
        Event::Upgraded { card: upgraded } => (Tone::Deed, format!("You forge {}", card(upgraded))),
        Event::Bought { price, .. } => (Tone::Detail, format!("You pay {price} gold")),
        Event::Removed { card: removed } => (Tone::Deed, format!("{} leaves your deck", card(removed))),
        Event::Rested { healed } => (Tone::Deed, format!("You rest and heal {healed} HP")),
        Event::RunOver { ending } => (
            Tone::Heading,
            if *ending == Ending::Victory { "The run is won" } else { "The run is over" }.into(),
        ),
        Event::Cheat(cheat) => (Tone::Deed, format!("Cheat: {}", cheat_in_words(content, fight, cheat))),
        Event::EnemiesTurn => return None,
    };
    Some(Line { text, tone, lead: matches!(event, Event::Draw { .. }).then_some(DRAW) })
}

pub fn cheat_in_words(content: &Content, fight: Option<&Fight>, cheat: &Cheat) -> String {
    let whose = |target: &Option<u32>| match (target, fight) {
        (Some(index), Some(fight)) if (*index as usize) < fight.enemies().len() => {
            format!("{}'s", name_of(content, fight, Who::enemy(*index as usize)))
        }
        _ => "your".into(),
    };
    match cheat {
        Cheat::AddCard(card) => format!("add {}", content[*card].label.name),
        Cheat::AddRelic(relic) => format!("add {}", content[*relic].label.name),
        Cheat::Hp { target, amount } => format!("set {} HP to {amount}", whose(target)),
        Cheat::Status { target, status, amount } => {
            format!("set {} {} to {amount}", whose(target), content[*status].label.id)
        }
        Cheat::Energy(amount) => format!("set your energy to {amount}"),
        Cheat::Gold(amount) => format!("set your gold to {amount}"),
        Cheat::Jump { .. } => "jump to another room".into(),
    }
}

pub fn facts(content: &Content, run: &Run) -> Vec<(String, String)> {
    let fact = |name: &str, value: &dyn ToString| (name.to_owned(), value.to_string());
    let mut facts = vec![
        fact("Phase", &run.phase.name()),
        fact("Your HP", &run.hero.hp),
        fact("Gold", &run.hero.gold),
        fact("Cards in the deck", &run.hero.deck.len()),
    ];
    let Some(fight) = &run.fight else { return facts };
    facts.push(fact("Energy", &fight.counters.energy));
    facts.push(fact("Cards in hand", &fight.hand().len()));
    facts.push(fact("Incoming", &fight.intents(content).iter().map(|intent| intent.incoming).sum::<i64>()));
    for who in [Who::PLAYER].into_iter().chain((0..fight.enemies().len()).map(Who::enemy)) {
        let whose =
            if who == Who::PLAYER { "Your".into() } else { format!("{}'s", name_of(content, fight, who)) };
        facts.extend((who != Who::PLAYER).then(|| fact(&format!("{whose} HP"), &fight[who].hp)));
        facts.push(fact(&format!("{whose} block"), &fight[who].block));
        facts.extend(
            fight
                .statuses(who)
                .map(|held| fact(&format!("{whose} {}", content[held.status].label.id), &held.stacks)),
        );
    }
    facts
}

/// `(6 + 2 strength) × 1.5 vulnerable = 12` on a line of its own, or nothing for a number that nothing changed.
fn explain(content: &Content, working: &Working, result: i32) -> String {
    let (mut sum, mut product) = (String::new(), String::new());
    for (status, term) in &working.terms {
        let status = &content[*status].label.id;
        match term {
            Term::Plus(amount) => {
                sum += &format!(" {} {} {status}", if *amount < 0 { '−' } else { '+' }, amount.abs())
            }
            Term::Percent(percent) => product += &format!(" × {} {status}", f64::from(*percent) / 100.0),
        }
    }
    match (sum.is_empty(), product.is_empty()) {
        (true, true) => String::new(),
        (false, false) => format!("\n({}{sum}){product} = {result}", working.base),
        _ => format!("\n{}{sum}{product} = {result}", working.base),
    }
}

/// An effect as a phrase, such as `deal 6 damage 2 times to all enemies`, with `amount` as its number.
pub fn effect_in_words(content: &Content, effect: &Effect, amount: i32, by_player: bool) -> String {
    let whom = match (effect.target, by_player) {
        (Target::Doer, _) => None,
        (_, false) => Some("you"),
        (Target::Random, true) => Some("a random enemy"),
        (Target::All | Target::Opponent, true) => Some("all enemies"),
    };
    let itself = if by_player { "yourself" } else { "itself" };
    let give = |what: &str| match whom {
        Some(whom) if amount < 0 => format!("take {} {what} from {whom}", -amount),
        Some(whom) => format!("give {whom} {amount} {what}"),
        None => format!("{} {what}", gain_or_lose(amount)),
    };
    let for_player =
        |what: &str| if by_player { give(what) } else { format!("make you {} {what}", gain_or_lose(amount)) };
    let phrase = match effect.does {
        Does::Hit | Does::RawDamage => format!("deal {amount} damage to {}", whom.unwrap_or(itself)),
        Does::Block | Does::RawBlock => give("block"),
        Does::Apply(status) => give(&content[status].label.id),
        Does::Heal => format!("heal {}{amount} HP", whom.map(|whom| format!("{whom} ")).unwrap_or_default()),
        Does::LoseHp => {
            format!("{}lose {amount} HP", whom.map(|whom| format!("make {whom} ")).unwrap_or_default())
        }
        Does::Draw => format!(
            "{}draw {}",
            if by_player { "" } else { "make you " },
            counted(amount.max(0) as usize, "card")
        ),
        Does::Energy => for_player("energy"),
        Does::Gold => for_player("gold"),
        Does::AddCard(card, pile) => {
            format!("add {amount} {} to your {}", content[card].label.name, pile_name(pile))
        }
    };
    if effect.times > 1 { format!("{phrase} {} times", effect.times) } else { phrase }
}

fn gain_or_lose(amount: i32) -> String {
    format!("{} {}", if amount < 0 { "lose" } else { "gain" }, amount.abs())
}

pub fn pile_name(pile: Pile) -> &'static str {
    match pile {
        Pile::Discard => "discard pile",
        Pile::Draw => "draw pile",
        Pile::Hand => "hand",
    }
}
