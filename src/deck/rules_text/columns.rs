//! A designer's own columns of numbers, such as Damage, Hits and Block.

use smol_str::SmolStr;

use super::grammar::{Terminal, Words};
use super::lexicon::Lexicon;
use super::tokens::{Face, tokens, words_of};
use crate::table::{Names, Record, cell};

pub const DAMAGE: &[&str] = &["damage", "dmg", "attack damage"];
pub const HITS: &[&str] = &["hits", "hit count", "times", "damage times", "repeats"];
pub const BLOCK: &[&str] = &["block", "blk", "defend"];

/// The headers that stand for an effect, each with its line.
const EFFECTS: [(&[&str], &str); 7] = [
    (DAMAGE, "damage N"),
    (&["aoe", "aoe damage", "damage all"], "damage N @all"),
    (BLOCK, "block N"),
    (&["draw", "draw cards", "cards drawn"], "draw N"),
    (&["heal", "healing"], "heal N"),
    (&["energy gain", "gain energy", "mana gain"], "energy N"),
    (&["self damage", "hp loss", "lose hp"], "lose_hp N"),
];

/// Those of one face of a row, in their order: the words of each header, and its cell.
pub struct NumberColumns(Vec<(String, String)>);

/// `UpgradedDamageValue` as `damage`, and whether it is the upgrade's.
fn header_words(header: &str) -> (String, bool) {
    let mut spaced = String::new();
    for letter in header.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let mut words = words_of(&spaced);
    let is_of_the_upgrade =
        |word: &SmolStr| ["+", "plus", "upgrade", "upgraded"].contains(&word.as_str());
    let is_upgraded = words.iter().any(is_of_the_upgrade);
    words.retain(|word| {
        !is_of_the_upgrade(word)
            && !["(", ")", "base", "value", "amount", "apply", "stacks"].contains(&word.as_str())
    });
    (words.join(" "), is_upgraded)
}

impl NumberColumns {
    pub fn of(row: Record, upgraded: bool) -> Self {
        /// A sheet may have thousands of columns, and those of a card's numbers come early.
        const LOOKED_AT: usize = 64;
        let own = row
            .value
            .pairs()
            .iter()
            .filter(|(key, value)| !value.is_absent() && row.shape.field(key).is_none());
        let mut cells: Vec<_> = own
            .take(LOOKED_AT)
            .map(|(key, value)| (header_words(key), cell::print_plain(value)))
            .collect();
        cells.sort_by_key(|((_, is_upgraded), _)| *is_upgraded);
        let mut columns: Vec<(String, String)> = Vec::new();
        for ((header, is_upgraded), text) in cells {
            let text = match &tokens(
                &text,
                Face {
                    upgraded,
                    ..Face::PLAIN
                },
            )[..]
            {
                [only] if only.number.is_some() => only.word.to_string(),
                _ => text.trim().into(),
            };
            match columns.iter_mut().find(|(known, _)| *known == header) {
                _ if is_upgraded && !upgraded => {}
                Some((_, base)) if is_upgraded => *base = text,
                Some(_) => {}
                None => columns.push((header, text)),
            }
        }
        Self(columns)
    }

    pub fn cell(&self, headers: &[&str]) -> Option<&str> {
        self.0
            .iter()
            .find(|(header, _)| headers.contains(&header.as_str()))
            .map(|(_, text)| text.as_str())
    }

    /// `None` for a cell that is 0, or no whole number.
    pub fn number(&self, headers: &[&str]) -> Option<i32> {
        self.cell(headers)?
            .parse()
            .ok()
            .filter(|number| *number != 0)
    }

    /// The number for a placeholder such as `{damage}`, or `{d}` on a card that has no effects yet.
    pub fn named(&self, placeholder: &str) -> Option<SmolStr> {
        let (header, _) = header_words(placeholder.trim_start_matches('!'));
        let headers = match header.as_str() {
            "d" => DAMAGE,
            "b" => BLOCK,
            "x" => HITS,
            "m" => &["magic", "magic number"],
            other => &[other],
        };
        self.cell(headers)
            .filter(|text| text.parse::<u32>().is_ok())
            .map(SmolStr::new)
    }

    pub fn effects(&self, lexicon: &Lexicon) -> Vec<String> {
        let hits = self
            .number(HITS)
            .filter(|hits| *hits > 1)
            .map(|hits| format!(" x{hits}"))
            .unwrap_or_default();
        let effect = |(header, _): &(String, String)| {
            let number = self.number(&[header])?;
            let words = tokens(header, Face::PLAIN);
            let statuses = if words.is_empty() {
                Vec::new()
            } else {
                lexicon.matches(Terminal::Name(Names::Rows("statuses")), &words, 0)
            };
            if let Some((_, status)) = statuses.iter().find(|(end, _)| *end == words.len()) {
                return Some(format!("apply {status} {number}"));
            }
            let (_, line) = EFFECTS
                .iter()
                .find(|(headers, _)| headers.contains(&header.as_str()))?;
            Some(
                line.replace('N', &number.to_string())
                    + if line.starts_with("damage") {
                        &hits
                    } else {
                        ""
                    },
            )
        };
        self.0.iter().filter_map(effect).collect()
    }
}
