//! Whether a row's text agrees with its effects.

use super::{CONTRADICTION, IDLE_PLACEHOLDER, PLACEHOLDER};
use crate::deck::reading::op_of;
use crate::deck::statuses::Status;
use crate::deck::text::{Part, Placeholder, Template};
use crate::engine::{AmountUse, EffectField, Keyword, Role};
use crate::table::check::codes::BEYOND_JENGINE;
use crate::table::words::quoted;
use crate::table::{Finding, Fix, Path, Record};

/// A number that the effects really have, and the word that text would put beside it.
struct Fact {
    word: &'static str,
    number: i64,
    times: i64,
    role: Role,
    /// Nothing else in the row could be what a typed number is about.
    is_all_there_is: bool,
}

pub fn card(card: Record, found: &mut Vec<Finding>) {
    for field in ["text", "plus_text"] {
        unknown_placeholders(card.text(field), field, found);
        if Template::parse(card.text(field))
            .0
            .iter()
            .any(|part| matches!(part, Part::Number(Placeholder::Nth(_))))
        {
            found.push(BEYOND_JENGINE.at(
                Path::field(field),
                "a jengine game has no numbered placeholders",
            ));
        }
    }
    let text = card.text("text");
    let before = found.len();
    if let Some(facts) = facts(card, "effects") {
        compare(text, "text", &facts, found);
    }
    let has_plus_effects = card.records("plus_effects").next().is_some();
    let plus_facts = facts(
        card,
        if has_plus_effects {
            "plus_effects"
        } else {
            "effects"
        },
    );
    match (card.text("plus_text"), plus_facts) {
        // The upgrade keeps the text. If that is wrong already, once is enough to say so.
        ("", Some(facts)) if has_plus_effects && found.len() == before => {
            compare(text, "plus_text", &facts, found);
            for finding in &mut found[before..] {
                finding.message = format!(
                    "on the upgraded card, which keeps `text`: {}",
                    finding.message
                )
                .into();
            }
        }
        (plus_text, Some(facts)) => compare(plus_text, "plus_text", &facts, found),
        _ => {}
    }
}

pub fn relic(relic: Record, found: &mut Vec<Finding>) {
    let text = relic.text("text");
    if Template::parse(text)
        .0
        .iter()
        .any(|part| matches!(part, Part::Number(_)))
    {
        found.push(IDLE_PLACEHOLDER.at(
            Path::field("text"),
            "only a card's text has placeholders; type the number here",
        ));
    } else if let Some(mut facts) = facts(relic, "effects") {
        let number = i64::from(relic.int("energy")).abs();
        facts.extend((number != 0).then_some(Fact {
            word: "energy",
            number,
            times: 1,
            role: Role::Other,
            is_all_there_is: true,
        }));
        compare(text, "text", &facts, found);
    }
}

fn unknown_placeholders(text: &str, field: &str, found: &mut Vec<Finding>) {
    let Some(Part::Unknown(braces)) = Template::parse(text)
        .0
        .into_iter()
        .find(|part| matches!(part, Part::Unknown(_)))
    else {
        return;
    };
    let meant = match braces.trim_matches(['{', '}', ' ']).to_lowercase().as_str() {
        "d" | "dmg" | "damage" => Some("{d}"),
        "b" | "blk" | "block" => Some("{b}"),
        "x" | "times" | "hits" => Some("{x}"),
        "m" | "magic" | "amount" => Some("{m}"),
        _ => None,
    };
    let advice = meant.map_or(
        "use {d}, {x}, {b}, {m}, or {1} for the first effect".into(),
        |meant| format!("did you mean `{meant}`?"),
    );
    let mended = meant.map(|meant| {
        let spell = |part: &Part| match part {
            Part::Unknown(other) if *other == braces => meant.to_owned(),
            Part::Words(words) | Part::Unknown(words) => words.to_string(),
            Part::Number(placeholder) => placeholder.to_string(),
        };
        Fix::Set(
            Template::parse(text)
                .0
                .iter()
                .map(spell)
                .collect::<String>()
                .as_str()
                .into(),
        )
    });
    found.push(
        PLACEHOLDER
            .at(
                Path::field(field),
                format!("{} is no placeholder; {advice}", quoted(&braces)),
            )
            .fixed_by(mended),
    );
}

/// `None` when the effects have errors of their own, which would make any comparison noise.
fn facts(row: Record, list: &str) -> Option<Vec<Fact>> {
    let fact = |effect: Record| {
        let op = op_of(effect)?.def();
        // Text calls a status by its name, and anything else by the last word of its op.
        let word = if op.has(EffectField::Status) {
            effect.keyword("status").map_or("", Status::name)
        } else {
            op.name.rsplit('_').next().unwrap_or(op.name)
        };
        let number = i64::from(effect.int("amount"))
            .abs()
            .max((op.amount == AmountUse::Copies).into());
        let is_plain = ["amount", "times"]
            .iter()
            .all(|field| effect.get(field).to_int().is_some())
            && !effect.sets("when")
            && !word.is_empty();
        let is_all_there_is = is_plain
            && op.in_jengine
            && !["hooks", "modifiers", "play_if", "plus"]
                .iter()
                .any(|field| row.sets(field));
        Some(Fact {
            word,
            number,
            times: effect.int("times").max(1).into(),
            role: op.role,
            is_all_there_is,
        })
    };
    row.get(list)
        .as_text()
        .is_none()
        .then(|| row.records(list).map(fact).collect())?
}

fn compare(text: &str, field: &str, facts: &[Fact], found: &mut Vec<Finding>) {
    let template = Template::parse(text);
    let behind = |placeholder: Placeholder| placeholder.behind(facts.iter().map(|fact| fact.role));
    let placeholders = || {
        template.0.iter().filter_map(|part| {
            if let Part::Number(each) = part {
                Some(*each)
            } else {
                None
            }
        })
    };
    if let Some(idle) = placeholders().find(|placeholder| behind(*placeholder).is_none()) {
        let needed = match idle {
            Placeholder::Damage | Placeholder::Hits => "a `damage` effect",
            Placeholder::Block => "a `block` effect",
            Placeholder::Other => "an effect that is neither damage nor block",
            Placeholder::Nth(_) => "so many effects",
        };
        found.push(IDLE_PLACEHOLDER.at(
            Path::field(field),
            format!("{idle} shows 0, as it needs {needed}"),
        ));
    }
    let typed = if facts.iter().all(|fact| fact.is_all_there_is) {
        typed_numbers(text)
    } else {
        Vec::new()
    };
    let gives = |fact: &Fact, number: i64| {
        number == fact.number || number == fact.number.saturating_mul(fact.times)
    };
    let told = |index: usize| {
        let by_placeholder =
            placeholders().any(|each| each != Placeholder::Hits && behind(each) == Some(index));
        by_placeholder
            || typed
                .iter()
                .any(|(number, _)| gives(&facts[index], *number))
    };
    let contradiction = typed.iter().find_map(|(number, beside)| {
        let named = |word: &String| {
            facts
                .iter()
                .filter(|fact| fact.word == word)
                .collect::<Vec<_>>()
        };
        let about = beside.iter().map(named).find(|about| !about.is_empty());
        let (wrong, real) = match about {
            _ if beside.first().is_some_and(|word| word == "times") => (
                facts.iter().all(|fact| fact.times != *number),
                facts.iter().map(|fact| fact.times).max()?,
            ),
            Some(about) => (
                !about
                    .iter()
                    .any(|fact| gives(fact, *number) || fact.times == *number && fact.times > 1),
                about[0].number,
            ),
            // No word that we know, as in another language: only a number left untold makes this
            // one suspect.
            None => {
                let untold = (0..facts.len()).find(|index| !told(*index))?;
                (
                    !facts
                        .iter()
                        .any(|fact| gives(fact, *number) || fact.times == *number),
                    facts[untold].number,
                )
            }
        };
        wrong.then(|| format!("the text says {number}, but the effect has {real}"))
    });
    found.extend(contradiction.map(|message| CONTRADICTION.at(Path::field(field), message)));
}

/// Each plain number in `text`, with the words of its sentence after and before it, in lower case.
fn typed_numbers(text: &str) -> Vec<(i64, Vec<String>)> {
    /// No card says more; this keeps the comparison quick on any input.
    const MOST: usize = 32;
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let lower = text.to_lowercase();
    let mut numbers = Vec::new();
    for sentence in lower
        .split(". ")
        .flat_map(|sentence| sentence.split([';', '\n']))
    {
        let words: Vec<_> = sentence
            .split_whitespace()
            .map(|word| {
                word.trim_matches(|c: char| !c.is_alphanumeric() && !matches!(c, '%' | '{'))
            })
            .collect();
        for (at, word) in words.iter().enumerate() {
            let Ok(number) = word.parse() else { continue };
            let before = at.checked_sub(1).map(|before| words[before]);
            // "Heal 5 HP" is not about losing any.
            let after = words
                .get(at + 1)
                .copied()
                .filter(|after| *after != "hp" || before != Some("heal"));
            let before = before.map(|before| if before == "deal" { "damage" } else { before });
            numbers.push((
                number,
                after.into_iter().chain(before).map(String::from).collect(),
            ));
        }
    }
    numbers.truncate(MOST);
    numbers
}
