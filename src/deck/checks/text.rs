//! Whether the placeholders of a text have something to show.

use super::{IDLE_PLACEHOLDER, PLACEHOLDER};
use crate::deck::reading::op_of;
use crate::deck::text::{Part, Placeholder, Template};
use crate::table::check::codes::BEYOND_JENGINE;
use crate::table::words::quoted;
use crate::table::{Finding, Fix, Path, Record};

pub fn card(card: Record, found: &mut Vec<Finding>) {
    for field in ["text", "plus_text"] {
        unknown_placeholders(card.text(field), field, found);
        if Template::parse(card.text(field))
            .0
            .iter()
            .any(|part| matches!(part, Part::Number(Placeholder::Nth(_)) | Part::Pair(_)))
        {
            found.push(BEYOND_JENGINE.at(
                Path::field(field),
                "a jengine game has no numbered placeholders",
            ));
        }
    }
    let base = idle_placeholder(card, "text", "effects");
    let plus_effects = if card.sets("plus_effects") {
        "plus_effects"
    } else {
        "effects"
    };
    let plus = match card.text("plus_text") {
        "" if base.is_some() => None,
        "" => idle_placeholder(card, "text", plus_effects)
            .map(|message| format!("on the upgraded card, which keeps `text`: {message}")),
        _ => idle_placeholder(card, "plus_text", plus_effects),
    };
    for (field, message) in [("text", base), ("plus_text", plus)] {
        found.extend(message.map(|message| IDLE_PLACEHOLDER.at(Path::field(field), message)));
    }
}

pub fn relic(relic: Record, found: &mut Vec<Finding>) {
    let text = relic.text("text");
    if Template::parse(text)
        .0
        .iter()
        .any(|part| matches!(part, Part::Number(_) | Part::Pair(_)))
    {
        found.push(IDLE_PLACEHOLDER.at(
            Path::field("text"),
            "only a card's text has placeholders; type the number here",
        ));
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
            Part::Pair(pair) => pair.to_string(),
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

/// `None` also when the effects have errors of their own.
fn idle_placeholder(card: Record, text: &str, list: &str) -> Option<String> {
    if !card.text(text).contains('{') || card.get(list).as_text().is_some() {
        return None;
    }
    let roles: Vec<_> = card
        .records(list)
        .map(|effect| Some(op_of(effect)?.def().role))
        .collect::<Option<_>>()?;
    let idle = Template::parse(card.text(text))
        .0
        .into_iter()
        .find_map(|part| match part {
            Part::Number(placeholder)
                if placeholder
                    .place_among_roles(roles.iter().copied())
                    .is_none() =>
            {
                Some(placeholder)
            }
            _ => None,
        })?;
    let needed = match idle {
        Placeholder::Damage | Placeholder::Hits => "a `damage` effect",
        Placeholder::Block => "a `block` effect",
        Placeholder::Other => "an effect that is neither damage nor block",
        Placeholder::Nth(_) => "so many effects",
    };
    Some(format!("{idle} shows 0, as it needs {needed}"))
}
