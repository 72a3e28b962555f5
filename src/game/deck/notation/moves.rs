//! `Bite (attack): damage 6 | Curl Up (defend, 3): block 5`

use super::effects::{parse_effects, print_effect};
use super::{defaults, faithful_line, number_of, set, text_of};
use crate::game::deck::schema::MOVE;
use crate::table::scan::{Piece, spell};
use crate::table::{Notation, NotationError, Value};

pub struct MovesLine;

impl Notation for MovesLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        Piece::whole(text).split(|c| matches!(c, '|' | '\n')).map(parse_move).collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        // An effect with a repeated key would lose it unnoticed.
        let effects = value
            .items()
            .iter()
            .filter_map(|each| each.get("effects"))
            .filter(|effects| !effects.is_absent());
        effects.map(|effects| super::EffectsLine.print(effects).map(drop)).collect::<Option<()>>()?;
        faithful_line(self, &MOVE, value, " | ", print_move)
    }

    fn example(&self) -> &'static str {
        "Bite (attack): damage 6 | Curl (defend, 2): block 5"
    }
}

fn parse_move(line: Piece) -> Result<Value, NotationError> {
    let (heading, effects) = line
        .split_once(':')
        .ok_or_else(|| line.error("a move is its name, a colon and its effects, as in `Bite: damage 6`"))?;
    let mut parsed = defaults(&MOVE);
    let name = match heading.split_once('(') {
        Some((name, details)) => {
            let details =
                details.strip_suffix(')').ok_or_else(|| details.error("expected `)` before the colon"))?;
            for detail in details.split(|c| c == ',') {
                match detail.number() {
                    Some(weight) => set(&MOVE, &mut parsed, "weight", weight.into()),
                    None => set(&MOVE, &mut parsed, "intent", detail.name()?),
                }
            }
            name
        }
        None => heading,
    };
    *parsed.slot("name") = name.name()?;
    *parsed.slot("effects") = parse_effects(effects)?;
    Ok(parsed)
}

fn print_move(each: &Value) -> Option<String> {
    let name = text_of(each, "name")?;
    let plain = name.trim() == name && name.chars().all(|c| c.is_alphanumeric() || " _-'!?.".contains(c));
    let intent = Some(text_of(each, "intent")?).filter(|intent| !intent.is_empty()).map(spell);
    let weight =
        Some(number_of(each, "weight")?).filter(|weight| *weight != 1).map(|weight| weight.to_string());
    let details: Vec<_> = intent.into_iter().chain(weight).collect();
    let details = if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
    let effects: Option<Vec<_>> = each.get("effects")?.items().iter().map(print_effect).collect();
    let line = format!("{}{details}: {}", if plain { name.into() } else { spell(name) }, effects?.join("; "));
    Some(line.trim().into())
}
