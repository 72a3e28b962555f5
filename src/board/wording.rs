//! A card's rules in English, from its row.

use super::content::{Card, Content, Effect, Resources, Stats, Trigger};
use super::vocabulary::{Aim, Op, Reach, Subject, TriggerEvent, Watch};
use crate::engine::Keyword;
use crate::language::{Phrasing, Term};
use crate::table::words::{capitalised, counted};

struct English<'a>(&'a Content);

impl English<'_> {
    fn fill(&self, words: &str, term: &Term<Subject>) -> String {
        let card = self
            .0
            .cards
            .iter()
            .map(|card| &card.label)
            .find(|label| label.id == term.name() && !label.id.is_empty());
        let name = match term.word.meaning {
            Subject::Pieces { .. } => format!(
                "{} {}s",
                term.filter("alignment").unwrap_or_default(),
                term.filter("type").unwrap_or("piece")
            ),
            _ => card.map_or(term.name(), |label| &label.name).to_owned(),
        };
        words.replace("{}", name.trim())
    }
}

impl Phrasing<Term<Subject>> for English<'_> {
    fn phrase(&self, term: &Term<Subject>) -> String {
        self.fill(&term.word.phrase, term)
    }

    fn claim(&self, term: &Term<Subject>) -> String {
        self.fill(&term.word.claim, term)
    }
}

fn aimed_at(aim: Aim) -> &'static str {
    [
        "the target",
        "a piece",
        "a piece of yours",
        "an enemy piece",
        "an enemy piece or seat",
        "your seat",
        "the enemy's seat",
        "a square of yours",
    ][aim as usize]
}

/// What `self`, `target` and `other` are called.
struct Names<'a>([&'a str; 3]);

fn effect(content: &Content, effect: &Effect, Names(names): &Names) -> String {
    let groups = [
        "your seat",
        "the enemy's seat",
        "each piece of yours",
        "each enemy piece",
        "each piece",
    ];
    let near = if effect.within > 0 {
        format!(" within {}", effect.within)
    } else {
        String::new()
    };
    let whom = effect.reach.map(|reach| {
        format!(
            "{}{near}",
            names
                .iter()
                .chain(&groups)
                .nth(reach as usize)
                .unwrap_or(&"")
        )
    });
    let amount = effect.amount.worded.in_words(&English(content));
    let card = &content[effect.card].label.name;
    let to = whom.as_deref().unwrap_or_default();
    let on = |joint: &str| {
        whom.as_ref()
            .map(|whom| format!(" {joint} {whom}"))
            .unwrap_or_default()
    };
    let (size, is_loss) = amount
        .strip_prefix('-')
        .map_or((amount.as_str(), false), |size| (size, true));
    let of = |noun: &str| {
        if size.parse::<u32>().is_ok() {
            format!("{size} {noun}")
        } else {
            format!("{noun} equal to {size}")
        }
    };
    let its = |noun: &str| {
        if to == "it" {
            format!("its {noun}")
        } else {
            format!("the {noun} of {to}")
        }
    };
    let words = match effect.op {
        Op::Energy | Op::Mana | Op::Life if effect.reach == Some(Reach::OwnSeat) => {
            format!(
                "{} {}",
                if is_loss { "lose" } else { "gain" },
                of(effect.op.name())
            )
        }
        Op::Energy | Op::Mana | Op::Life => {
            let who = if effect.reach == Some(Reach::EnemySeat) {
                "the enemy".into()
            } else {
                format!("the owner of {to}")
            };
            format!(
                "{who} {} {}",
                if is_loss { "loses" } else { "gains" },
                of(effect.op.name())
            )
        }
        Op::Damage => format!("deal {} to {to}", of("damage")),
        Op::Leak => format!(
            "{} {size}% {}",
            whom.as_ref()
                .map_or("all boxes leak".into(), |_| its("box") + " leaks"),
            if is_loss { "less" } else { "more" }
        ),
        Op::Count => format!(
            "{} {size} {} {}",
            if is_loss { "take" } else { "add" },
            if is_loss { "from" } else { "to" },
            its("count")
        ),
        Op::Cast => format!("cast {card}{}", on("on")),
        Op::Create => format!("create {card}{}", on("near")),
        Op::Become => format!("turn {to} into {card}"),
        Op::Destroy => format!("destroy {to}"),
        Op::Dispel => format!("remove {}", its("powerups")),
        Op::Box => format!("put {to} in a box"),
        Op::Open => format!("open {}", its("box")),
        Op::Reflect => "reflect that".into(),
        Op::Expire => "remove this".into(),
    };
    effect.when.as_ref().map_or(words.clone(), |when| {
        format!("{words} if {}", when.worded.in_words(&English(content)))
    })
}

fn effects(content: &Content, all: &[Effect], names: &Names) -> String {
    all.iter()
        .map(|each| effect(content, each, names))
        .collect::<Vec<_>>()
        .join(", then ")
}

/// `When a friend is attacked`. `who` is `None` for the trigger's own piece.
pub fn occasion(on: TriggerEvent, watch: Watch, who: Option<&str>) -> String {
    let who = who.unwrap_or(["it", "a friend", "an enemy", "your seat"][watch as usize]);
    let whose = if watch == Watch::Enemy {
        "enemy turn"
    } else {
        "turn"
    };
    match on {
        TriggerEvent::Fired => "Fire".into(),
        TriggerEvent::TurnStart => format!("Each {whose}"),
        TriggerEvent::TurnEnd => format!("After each {whose}"),
        TriggerEvent::Placed
        | TriggerEvent::Attacked
        | TriggerEvent::Destroyed
        | TriggerEvent::Targeted
        | TriggerEvent::Damaged
        | TriggerEvent::Triggered => format!("When {who} is {}", on.name()),
        TriggerEvent::Moved => format!("When {who} moves"),
        TriggerEvent::Destroys => format!("When {who} destroys a piece"),
        TriggerEvent::Attacks | TriggerEvent::Blocks => format!("When {who} {}", on.name()),
    }
}

/// What comes after its occasion.
pub fn consequence(content: &Content, trigger: &Trigger) -> String {
    let range = if trigger.range > 0 {
        format!(" within {}", trigger.range)
    } else {
        String::new()
    };
    let (target, range) = match (trigger.aim, trigger.watch) {
        (Aim::None, Watch::Itself) => ("it".into(), range),
        (Aim::None, _) => ("that one".into(), range),
        (aim, _) => (format!("{}{range}", aimed_at(aim)), String::new()),
    };
    let other = match trigger.on {
        TriggerEvent::Attacked | TriggerEvent::Blocks => "the attacker",
        TriggerEvent::Destroyed => "its destroyer",
        TriggerEvent::Targeted => "the caster",
        _ => "the other",
    };
    let cost = if trigger.cost == Resources::default() {
        String::new()
    } else {
        format!(", for {}", trigger.cost)
    };
    let when = trigger
        .when
        .as_ref()
        .map(|when| format!(", if {}", when.worded.in_words(&English(content))))
        .unwrap_or_default();
    let effects_in_words = effects(content, &trigger.effects, &Names(["it", &target, other]));
    let aside = if trigger.aim == Aim::None || effects_in_words.contains(&target) {
        String::new()
    } else {
        format!(" at {target}")
    };
    format!("{aside}{range}{when}{cost}: {effects_in_words}.")
}

/// `flying, indestructible`
pub fn traits(content: &Content, stats: &Stats) -> Vec<String> {
    let evaders = content
        .evaders
        .iter()
        .enumerate()
        .filter(|(bit, _)| stats.evaders >> bit & 1 == 1)
        .map(|(_, name)| name.to_string());
    let flags = [
        (stats.indestructible, "indestructible"),
        (stats.unblockable, "unblockable"),
        (stats.unbounded, "attacks any piece"),
    ];
    evaders
        .chain(
            flags
                .into_iter()
                .filter(|(is_so, _)| *is_so)
                .map(|(_, name)| name.into()),
        )
        .collect()
}

/// All but a piece's numbers, which its face shows.
pub fn rules(content: &Content, card: &Card) -> String {
    let stats = &card.stats;
    let mut traits = traits(content, &card.stats);
    let mut sentences = Vec::new();
    if card.kind.attaches() {
        let numbers = [
            (stats.attack, "attack"),
            (stats.defence, "defence"),
            (stats.movement, "move"),
            (stats.attack_range, "attack range"),
            (stats.defence_range, "defence range"),
        ];
        traits.splice(
            ..0,
            numbers
                .into_iter()
                .filter(|(bonus, _)| *bonus != 0)
                .map(|(bonus, name)| format!("{bonus:+} {name}")),
        );
        let lasting = if card.duration > 0 {
            format!(" for {}", counted(card.duration as usize, "turn"))
        } else {
            String::new()
        };
        sentences.push(format!(
            "On {}{lasting}{}{}.",
            aimed_at(card.aim),
            if traits.is_empty() { "" } else { ": " },
            traits.join(", ")
        ));
    } else if !traits.is_empty() {
        sentences.push(capitalised(&traits.join(", ")) + ".");
    }
    let target = if card.kind.attaches() {
        "it"
    } else {
        aimed_at(card.aim)
    };
    if let [first, rest @ ..] = &card.effects[..] {
        let later = Some(effects(
            content,
            rest,
            &Names(["the caster", "it", "the other"]),
        ))
        .filter(|_| !rest.is_empty());
        let first = effect(content, first, &Names(["the caster", target, "the other"]));
        let aside = if first.contains(target) || card.aim == Aim::None || card.kind.attaches() {
            String::new()
        } else {
            format!("At {target}: ")
        };
        sentences.push(capitalised(&format!(
            "{aside}{first}{}.",
            later
                .map(|later| format!(", then {later}"))
                .unwrap_or_default()
        )));
    }
    let trigger = |trigger: &Trigger| {
        format!(
            "{}{}{}",
            occasion(trigger.on, trigger.watch, None),
            if trigger.open { " (open)" } else { "" },
            consequence(content, trigger)
        )
    };
    sentences.extend(card.triggers.iter().map(trigger));
    let immune: Vec<_> = content
        .alignments
        .iter()
        .enumerate()
        .filter(|(bit, _)| card.fails_against.0 >> bit & 1 == 1)
        .map(|(_, each)| each.label.name.as_str())
        .collect();
    sentences
        .extend((!immune.is_empty()).then(|| format!("Fails against {}.", immune.join(" and "))));
    sentences
        .extend((card.upkeep != Resources::default()).then(|| format!("Upkeep: {}.", card.upkeep)));
    if let Some(god) = card.god.map(|god| &content[god]) {
        let offers: Vec<_> = god
            .offers
            .iter()
            .map(|(offer, _)| content[*offer].label.name.as_str())
            .collect();
        sentences.push(format!(
            "Reaches {}: {}.",
            god.label.name,
            offers.join(", ")
        ));
    }
    sentences.join(" ")
}
