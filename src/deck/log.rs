//! Events in words, with the arithmetic behind every number.

use crate::engine::{
    Breakdown, Card, Cause, Cheat, Content, Ending, Event, Fight, FighterId, How, Intent, Keyword,
    ModifierTerm, Pile, Run, StateOwner,
};
use crate::game::{Line, Tone};
use crate::table::words::{capitalised, counted};

const DRAW: &str = "You draw ";

/// An enemy's name, numbered when it has a twin.
pub fn name_of(content: &Content, fight: &Fight, who: FighterId) -> String {
    if who == FighterId::PLAYER {
        return "You".into();
    }
    let name = |who: FighterId| &content[fight[who].def].label.name;
    let twins = || {
        fight
            .fighters()
            .skip(1)
            .filter(|other| name(*other) == name(who))
    };
    if twins().count() == 1 {
        name(who).to_string()
    } else {
        format!(
            "{} {}",
            name(who),
            twins().filter(|other| *other <= who).count()
        )
    }
}

/// `fight` is the one that the event happened in, if any. `None` for an event not worth a line.
pub fn line(content: &Content, fight: Option<&Fight>, event: &Event) -> Option<Line> {
    let (tone, text) = Narrator { content, fight }.words(event)?;
    Some(Line {
        text,
        tone,
        lead: matches!(event, Event::Draw { .. }).then_some(DRAW),
    })
}

struct Narrator<'a> {
    content: &'a Content,
    fight: Option<&'a Fight>,
}

impl Narrator<'_> {
    fn words(&self, event: &Event) -> Option<(Tone, String)> {
        let Self { content, fight } = *self;
        Some(match event {
            Event::Turn { turn } => (Tone::Heading, format!("Turn {turn}")),
            Event::Play {
                card: played,
                target,
            } => (
                Tone::Action,
                format!("You play {}{}", self.card(played), self.aim(target)),
            ),
            Event::EnemyMove { who, made } => {
                let chosen = match content[*made].name.as_str() {
                    "" => "its move",
                    name => name,
                };
                (Tone::Action, format!("{} uses {chosen}", self.name(who)))
            }
            Event::Relic { relic } => (
                Tone::Action,
                format!("{} fires", content[*relic].label.name),
            ),
            Event::Hook { who, cause } => (
                Tone::Action,
                format!(
                    "{} reacts",
                    if *who == FighterId::PLAYER {
                        content.name_of(*cause).into()
                    } else {
                        self.name(who)
                    }
                ),
            ),
            Event::Damage {
                to,
                amount,
                blocked,
                size,
                cause,
                breakdown,
                ..
            } => {
                let taken = format!("{} {amount} damage", self.does(to, "take"));
                let notes = damage_notes(*amount, *blocked, *size);
                let sum = explain(content, breakdown.as_deref(), *size);
                (
                    harm(to, amount),
                    format!("{taken}{}{notes}{sum}", self.origin(cause)),
                )
            }
            Event::Block {
                to,
                amount,
                cause,
                breakdown,
            } => (
                Tone::Detail,
                format!(
                    "{} {amount} block{}{}",
                    self.does(to, "gain"),
                    self.origin(cause),
                    explain(content, breakdown.as_deref(), *amount)
                ),
            ),
            Event::Status {
                to,
                status,
                amount,
                stacks,
            } => {
                let now = if stacks == amount {
                    String::new()
                } else {
                    format!(", now {stacks}")
                };
                let verb = if *amount > 0 { "gain" } else { "lose" };
                (
                    Tone::Detail,
                    format!(
                        "{} {} {}{now}",
                        self.does(to, verb),
                        amount.abs(),
                        content.status_name(*status)
                    ),
                )
            }
            Event::Heal { amount: 0, .. } => return None,
            Event::Heal { to, amount } => (
                Tone::Detail,
                format!("{} {amount} HP", self.does(to, "heal")),
            ),
            Event::HpLoss {
                to, amount, cause, ..
            } => (
                harm(to, amount),
                format!(
                    "{} {amount} HP{}",
                    self.does(to, "lose"),
                    self.origin(cause)
                ),
            ),
            Event::Death { who } => (Tone::Action, self.does(who, "die")),
            Event::Draw { card: drawn } => (Tone::Detail, format!("{DRAW}{}", self.card(drawn))),
            Event::Shuffle => (
                Tone::Detail,
                "The discard pile becomes the draw pile".into(),
            ),
            Event::Exhaust { card: gone } => {
                (Tone::Detail, format!("{} is exhausted", self.card(gone)))
            }
            Event::MoveCard {
                card: gone,
                pile: Pile::Gone,
            } => (
                Tone::Detail,
                format!("{} leaves the fight", self.card(gone)),
            ),
            Event::AddCard { card: moved, pile } | Event::MoveCard { card: moved, pile } => (
                Tone::Detail,
                format!("{} goes to {}", self.card(moved), pile.in_words()),
            ),
            Event::Cost {
                card: changed,
                cost,
            } => (
                Tone::Detail,
                format!("{} now costs {cost}", self.card(changed)),
            ),
            Event::Repeat { card: again } => {
                (Tone::Action, format!("{} happens again", self.card(again)))
            }
            Event::MaxHp { to, amount } => (
                Tone::Detail,
                format!(
                    "{} {} maximum HP",
                    self.does(to, if *amount < 0 { "lose" } else { "gain" }),
                    amount.abs()
                ),
            ),
            Event::Summon { who, hp, .. } => (
                Tone::Detail,
                format!("{} joins the fight with {hp} HP", self.name(who)),
            ),
            Event::Flee { who } => (Tone::Action, self.does(who, "flee")),
            Event::SetMove { who, next } => (
                Tone::Detail,
                format!("{} turns to {}", self.name(who), content[*next].name),
            ),
            Event::BlockGone { .. } => return None,
            Event::Var {
                on,
                cause,
                var,
                value,
            } => {
                let bearer = if let StateOwner::Fighter(who) = on {
                    self.name(who)
                } else {
                    content.name_of(*cause).into()
                };
                (
                    Tone::Detail,
                    format!("{bearer}: {} is now {value}", content[*var]),
                )
            }
            Event::Energy { amount } => (
                Tone::Detail,
                format!("You {} energy", gain_or_lose(*amount)),
            ),
            Event::Gold { amount } => (Tone::Detail, format!("You {} gold", gain_or_lose(*amount))),
            Event::Victory => (Tone::Heading, "The fight is won".into()),
            Event::Defeat => match fight.and_then(|fight| fight.why_stalled(content)) {
                Some(why) => (Tone::Heading, format!("The fight was {why}")),
                _ => (Tone::Heading, "The fight is lost".into()),
            },
            Event::Enter {
                room,
                floor,
                encounter,
                ..
            } => {
                let what =
                    encounter.map_or(room.name(), |encounter| &content[encounter].label.name);
                (Tone::Heading, format!("Floor {floor}: {what}"))
            }
            Event::RelicGained { relic } => (
                Tone::Action,
                format!("You gain {}", content[*relic].label.name),
            ),
            Event::CardGained { card: gained } => (
                Tone::Action,
                format!("{} joins your deck", self.card(gained)),
            ),
            Event::Upgraded { card: upgraded } => {
                (Tone::Action, format!("You forge {}", self.card(upgraded)))
            }
            Event::Bought { price, .. } => (Tone::Detail, format!("You pay {price} gold")),
            Event::Removed { card: removed } => (
                Tone::Action,
                format!("{} leaves your deck", self.card(removed)),
            ),
            Event::Rested { healed } => (Tone::Action, format!("You rest and heal {healed} HP")),
            Event::RunOver { ending } => (
                Tone::Heading,
                if *ending == Ending::Victory {
                    "The run is won"
                } else {
                    "The run is over"
                }
                .into(),
            ),
            Event::Cheat(cheat) => (
                Tone::Action,
                format!("Cheat: {}", cheat_in_words(content, fight, cheat)),
            ),
            Event::EnemiesTurn => return None,
            Event::Collapse { who } => (Tone::Action, self.does(who, "collapse")),
            Event::Slot {
                to,
                status,
                amount,
                stacks,
            } => {
                let slotted = content.status_name(*status);
                match stacks {
                    0 => return None,
                    _ if stacks == amount => {
                        (Tone::Detail, format!("{} {slotted}", self.does(to, "gain")))
                    }
                    _ => (
                        Tone::Detail,
                        format!("{} is now at {stacks}", capitalised(&slotted)),
                    ),
                }
            }
            Event::Release { status, .. } => (
                Tone::Action,
                format!("{} is released", content[*status].label.name),
            ),
            Event::Slots { zone, slots, .. } => (
                Tone::Detail,
                format!(
                    "{}: now {}",
                    content[*zone].label.name,
                    counted(*slots as usize, "slot")
                ),
            ),
            Event::Resource { amount: 0, .. } => return None,
            Event::Resource { resource, amount } => (
                Tone::Detail,
                format!(
                    "You {} {}",
                    gain_or_lose(*amount),
                    content[*resource].noun()
                ),
            ),
            Event::Signal { name, .. } => (
                Tone::Detail,
                format!("The signal {} is sent", content[*name]),
            ),
            Event::ExtraTurn => (Tone::Action, "You take another turn".into()),
            Event::Recruited { ally } => (
                Tone::Action,
                format!("{} joins you for the run", content[*ally].label.name),
            ),
            Event::RelicLost { relic } => (
                Tone::Action,
                format!("You lose {}", content[*relic].label.name),
            ),
            Event::PotionGained { potion } => (
                Tone::Action,
                format!("You gain {}", content[*potion].label.name),
            ),
            Event::PotionLost { potion } => (
                Tone::Action,
                format!("You lose {}", content[*potion].label.name),
            ),
            Event::PotionUsed { potion, target } => {
                let at = self.aim(target);
                (
                    Tone::Action,
                    format!("You use {}{at}", content[*potion].label.name),
                )
            }
            Event::ActEntered { act } => (
                Tone::Heading,
                format!("Act {}: {}", act.number(), content[*act].label.name),
            ),
            Event::Met { event } => (Tone::Action, content[*event].label.name.to_string()),
            Event::OptionTaken { option, outcome } => {
                let option = &content[*option];
                let told = outcome
                    .map(|at| format!("\n{}", option.outcomes[at].text))
                    .unwrap_or_default();
                (Tone::Action, format!("You choose “{}”{told}", option.text))
            }
        })
    }

    fn name(&self, who: &FighterId) -> String {
        self.fight
            .map_or("You".into(), |fight| name_of(self.content, fight, *who))
    }

    /// `You take`, or `Rat takes`.
    fn does(&self, who: &FighterId, verb: &str) -> String {
        let ending = if *who == FighterId::PLAYER { "" } else { "s" };
        format!("{} {verb}{ending}", self.name(who))
    }

    fn card(&self, card: &Card) -> &str {
        &self.content[card.def].label.name
    }

    /// ` from poison`. Only a status is named.
    fn origin(&self, cause: &Cause) -> String {
        match cause {
            Cause::Status(status) => format!(" from {}", self.content.status_name(*status)),
            _ => String::new(),
        }
    }

    /// ` at Rat`, or nothing.
    fn aim(&self, target: &Option<FighterId>) -> String {
        target
            .map(|who| format!(" at {}", self.name(&who)))
            .unwrap_or_default()
    }
}

fn harm(to: &FighterId, amount: &i32) -> Tone {
    if *to == FighterId::PLAYER && *amount > 0 {
        Tone::Harm
    } else {
        Tone::Detail
    }
}

/// What became of the rest of a hit of `size`, of which `amount` was taken.
fn damage_notes(amount: i32, blocked: i32, size: i32) -> String {
    let mut notes = String::new();
    if blocked > 0 {
        notes += &format!(", {blocked} blocked");
    }
    if amount + blocked != size {
        notes += &format!(", in place of {}", size - blocked);
    }
    notes
}

pub fn cheat_in_words(content: &Content, fight: Option<&Fight>, cheat: &Cheat) -> String {
    let whose = |target: &Option<u32>| {
        let enemy = fight
            .zip(*target)
            .and_then(|(fight, index)| Some((fight, fight.enemy(index as usize)?)));
        enemy.map_or("your".into(), |(fight, who)| {
            format!("{}'s", name_of(content, fight, who))
        })
    };
    match cheat {
        Cheat::AddCard(card) => format!("add {}", content[*card].label.name),
        Cheat::AddRelic(relic) => format!("add {}", content[*relic].label.name),
        Cheat::AddPotion(potion) => format!("add {}", content[*potion].label.name),
        Cheat::Event(event) => format!("meet {}", content[*event].label.name),
        Cheat::Hp { target, amount } => format!("set {} HP to {amount}", whose(target)),
        Cheat::Status {
            target,
            status,
            amount,
        } => {
            format!(
                "set {} {} to {amount}",
                whose(target),
                content[*status].label.id
            )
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
    let Some(fight) = &run.fight else {
        return facts;
    };
    facts.push(fact("Energy", &fight.counters.energy));
    facts.push(fact("Cards in hand", &fight.hand().len()));
    facts.push(fact("Incoming", &Intent::total(&fight.intents(content))));
    for who in fight.fighters() {
        let whose = if who == FighterId::PLAYER {
            "Your".into()
        } else {
            format!("{}'s", name_of(content, fight, who))
        };
        facts.extend(
            (who != FighterId::PLAYER).then(|| fact(&format!("{whose} HP"), &fight[who].hp)),
        );
        facts.push(fact(&format!("{whose} block"), &fight[who].block));
        facts.extend(fight.statuses(who).map(|held| {
            fact(
                &format!("{whose} {}", content[held.status].label.id),
                &held.stacks,
            )
        }));
    }
    facts
}

/// `(6 + 2 strength) × 1.5 vulnerable = 12` on a line of its own, or nothing for a number that
/// nothing changed.
fn explain(content: &Content, breakdown: Option<&Breakdown>, result: i32) -> String {
    let Some(breakdown) = breakdown else {
        return String::new();
    };
    let mut sum = String::new();
    let mut product = String::new();
    let mut bounds = String::new();
    for ModifierTerm { cause, how, amount } in breakdown.terms.iter().copied() {
        let name = if let Cause::Status(status) = cause {
            content.status_name(status)
        } else {
            content.name_of(cause).into()
        };
        match how {
            How::Add => {
                sum += &format!(
                    " {} {} {name}",
                    if amount < 0 { '−' } else { '+' },
                    amount.abs()
                )
            }
            How::Percent => product += &format!(" × {} {name}", f64::from(amount) / 100.0),
            How::Set | How::AtLeast | How::AtMost => {
                bounds += &format!(", {} {amount} by {name}", how.name().replace('_', " "))
            }
        }
    }
    let sum = if sum.is_empty() || product.is_empty() {
        format!("{}{sum}", breakdown.base)
    } else {
        format!("({}{sum})", breakdown.base)
    };
    format!("\n{sum}{product}{bounds} = {result}")
}

fn gain_or_lose(amount: i32) -> String {
    format!(
        "{} {}",
        if amount < 0 { "lose" } else { "gain" },
        amount.abs()
    )
}
